//! Marks what the tool would do at the pointer, the gesture under way and the cross-section's line.

use std::ops::RangeInclusive;

use egui::{Align2, Color32, Painter, Rect, Stroke, Ui, Vec2, vec2};

use crate::editor::{EditorContext, GestureTrail, Panel};
use crate::grid::{Coord, Hex};
use crate::map::LayerIndex;
use crate::survey::connection_end_blockage;
use crate::ui::render::{ArtCache, Viewport};
use crate::ui::theme::ON_MAP;
use crate::ui::widgets::WHOLE_PICTURE;

/// A ghost is a faint picture of the ink on a hex that a click would paint. All are scaled from this size, in points.
const GHOST_SIDE: f32 = 96.0;
const MAX_GHOSTS: usize = 130;
const MAX_OUTLINED: usize = 5000;

/// Shows what a click at `hex` would do.
pub(in crate::ui::views) fn tool_cursor(
    ui: &Ui,
    editor: EditorContext<'_>,
    art: &mut ArtCache,
    viewport: &Viewport,
    layer: LayerIndex,
    hex: Hex,
) {
    let tab = editor.tab();
    let tools = &editor.tools;
    let painter = ui.painter_at(viewport.rect);
    if layer != tab.layer() || tab.is_hidden(layer) {
        return;
    }
    let map = tab.document.map();
    let viewport = viewport.around(hex);
    let mut hexes = tools.footprint(tab, hex, ui.input(|input| input.modifiers.shift));
    hexes.truncate(MAX_OUTLINED);
    hexes.sort_unstable();
    hexes.dedup();
    let ink = tools.ink(map, layer);
    let tool = tools.tool();
    if tool.info().uses_ink()
        && tools.behaviour().previews_ink()
        && !tools.is_busy()
        && hexes.len() <= MAX_GHOSTS
    {
        let picture = art.ink_swatch(ui.ctx(), map, layer, &ink, GHOST_SIDE);
        let filter_admits = tools.settings.filter_test(map, layer);
        for at in hexes.iter().filter(|at| filter_admits(**at)) {
            let rect =
                Rect::from_center_size(viewport.centre(*at), Vec2::splat(2.0 * viewport.camera.radius));
            painter.image(picture, rect, WHOLE_PICTURE, Color32::from_white_alpha(150));
        }
    }
    viewport.outline(&painter, hexes, Stroke::new(1.5, ON_MAP.cursor));
    if !tab.document.stamp_losses().is_empty() {
        let text = format!(
            "Click twice to place the stamp here. It will remove:\n{}",
            tab.document.stamp_losses().join("\n")
        );
        viewport.plate(&painter, viewport.rect.left_top(), Align2::LEFT_TOP, text, ON_MAP.partial);
    }
    let ends = tools.joined_layers(map, layer);
    if let Some((ends, at)) = ends.zip(viewport.grid.coord(hex)) {
        let (text, is_passable) = connection_ends(editor, ends, at);
        let anchor = viewport.centre(at) + vec2(viewport.camera.radius + 12.0, 0.0);
        viewport.plate(
            &painter,
            anchor,
            Align2::LEFT_CENTER,
            text,
            if is_passable { ON_MAP.text } else { ON_MAP.partial },
        );
    }
}

/// Gives a line of text for each layer that a click would join, and whether a unit could stand on all of them.
fn connection_ends(
    editor: EditorContext<'_>,
    layers: RangeInclusive<LayerIndex>,
    at: Coord,
) -> (String, bool) {
    let map = editor.tab().document.map();
    let placing = &editor.tools.settings.placing;
    let mut is_passable = true;
    let mut lines = Vec::new();
    for layer in layers.start().through(*layers.end()) {
        let remark = if placing.would_hollow(map, layer, at) {
            ", will be hollowed"
        } else if connection_end_blockage(map, layer, at).is_some() {
            is_passable = false;
            ", blocked"
        } else {
            ""
        };
        let way = if layer == *layers.start() { "From" } else { "Down to" };
        lines.push(format!("{way} {}: {}{remark}", map.layer(layer).kind.name, map.ground_name(layer, at)));
    }
    (lines.join("\n"), is_passable)
}

/// Draws the marks that do not follow the pointer.
pub(in crate::ui::views) fn fixed_marks(
    painter: &Painter,
    editor: EditorContext<'_>,
    viewport: &Viewport,
    layer: LayerIndex,
) {
    let tab = editor.tab();
    let layout = viewport.grid.layout();
    let on_screen =
        |hexes: &[Hex]| hexes.iter().map(|hex| viewport.to_screen(layout.centre(*hex))).collect::<Vec<_>>();
    if let Some(flash) = &tab.flash {
        let hexes = flash.hexes.iter().copied().filter(|at| viewport.grid.contains(*at));
        viewport.fill(painter, hexes, ON_MAP.focus.gamma_multiply(0.6 * flash.strength));
    }
    if editor.shows(Panel::Section) {
        let ends = on_screen(&tab.section_line());
        painter.line(ends.clone(), Stroke::new(3.5, Color32::from_black_alpha(120)));
        painter.line(ends.clone(), Stroke::new(1.5, ON_MAP.focus));
        for (end, name) in ends.into_iter().zip(["A", "B"]).filter(|(end, _)| viewport.rect.contains(*end)) {
            viewport.plate(painter, end, Align2::CENTER_CENTER, name.into(), ON_MAP.focus);
        }
    }
    if layer == tab.layer() {
        let touched = tab.document.touched();
        if touched.len() < MAX_OUTLINED {
            viewport.outline(
                painter,
                touched.iter().copied(),
                Stroke::new(1.2, ON_MAP.cursor.gamma_multiply(0.8)),
            );
        }
        match editor.tools.trail() {
            GestureTrail::None => {}
            GestureTrail::Line(points) => {
                painter.line(on_screen(points), Stroke::new(1.5, ON_MAP.cursor));
            }
            GestureTrail::Marquee(corners) => super::object_marks::marquee(painter, viewport, corners),
            GestureTrail::Dots(points) => {
                for point in on_screen(points) {
                    painter.circle(point, 4.0, ON_MAP.focus, (1.0, Color32::BLACK));
                }
            }
        }
    }
}
