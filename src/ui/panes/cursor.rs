//! What the tool under the pointer would do.

use egui::{Align2, Color32, Rect, Stroke, Ui, Vec2, vec2};

use crate::editor::{Editor, Ink, Tab};
use crate::grid::{Coord, Hex};
use crate::map::{Class, Plane};
use crate::survey::end_problem;
use crate::ui::canvas::Sight;
use crate::ui::studio::Studio;
use crate::ui::theme::ON_MAP;
use crate::ui::widgets::WHOLE_PICTURE;

/// Ghosts are drawn from one picture of this size, in points.
const GHOST_SIDE: f32 = 96.0;
const MOST_GHOSTS: usize = 130;

pub(super) fn show(ui: &Ui, editor: &Editor, studio: &mut Studio, sight: &Sight, hex: Hex) {
    let (tab, tools, painter) = (editor.tab(), &editor.tools, ui.painter_at(sight.rect));
    let (map, layer) = (tab.document.map(), tab.layer());
    let mut hexes = tools.footprint(map, layer, hex, ui.input(|input| input.modifiers.shift));
    hexes.sort_unstable();
    hexes.dedup();
    let ink = tools.ink(map, layer);
    if tools.is_inked() && !tools.is_busy() && hexes.len() <= MOST_GHOSTS {
        let picture = studio.ink(ui.ctx(), map, layer, &ink, GHOST_SIDE);
        for at in &hexes {
            let rect = Rect::from_center_size(sight.centre(*at), Vec2::splat(2.0 * sight.camera.radius));
            painter.image(picture, rect, WHOLE_PICTURE, Color32::from_white_alpha(150));
        }
    }
    sight.outline(&painter, hexes, Stroke::new(1.5, ON_MAP.cursor));
    if let (Ink::Object(Class::Connection, _), Some(at), true) =
        (ink, sight.grid.coord_within(hex), tools.is_inked())
    {
        let (text, is_sound) = connection_ends(editor, at);
        let anchor = sight.centre(at) + vec2(sight.camera.radius + 12.0, 0.0);
        sight.plate(
            &painter,
            anchor,
            Align2::LEFT_CENTER,
            text,
            if is_sound { ON_MAP.text } else { ON_MAP.partial },
        );
    }
}

/// A line for each end of the connection that a click would place, and whether both can be stood on.
fn connection_ends(editor: &Editor, at: Coord) -> (String, bool) {
    let (map, placing) = (editor.tab().document.map(), &editor.tools.placing);
    let Some(upper) = placing.upper_end(map, editor.tab().layer()) else {
        return ("The map has one layer".into(), false);
    };
    let ends = [("From", upper), ("Down to", upper + 1)].map(|(way, layer)| {
        let hex = map.hex(layer, at);
        let plane = if hex.hollow || hex.state.is_none() { Plane::Terrain } else { Plane::State };
        let (remark, is_sound) = match end_problem(map, layer, at) {
            _ if placing.would_hollow(map, layer, at) => (", will be hollowed", true),
            Some(_) => (", blocked", false),
            None => ("", true),
        };
        let ground = plane.name(map.rules(), hex.content[plane].as_str());
        (format!("{way} {}: {ground}{remark}", map.layers()[layer].kind.name), is_sound)
    });
    (format!("{}\n{}", ends[0].0, ends[1].0), ends[0].1 && ends[1].1)
}

/// Shows where an undo or a redo acted.
pub(super) fn flash(ui: &Ui, tab: &Tab, sight: &Sight) {
    if let Some(flash) = &tab.flash {
        let colour = ON_MAP.focus.gamma_multiply(0.6 * flash.strength);
        sight.fill(&ui.painter_at(sight.rect), flash.hexes.iter().copied(), colour);
    }
}
