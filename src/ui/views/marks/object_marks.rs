//! Marks the selected objects, their partners under a symmetry, and the marquee.
//!
//! A few objects get outlines. Many get plain squares, and past a limit only every so many do, so that a frame stays cheap.

use egui::{Color32, Mesh, Painter, Rect, Stroke, StrokeKind, Vec2};

use crate::editor::EditorContext;
use crate::grid::{CHUNK_SIDE, Coord, Hex, Point, Symmetry};
use crate::map::LayerIndex;
use crate::ui::render::Viewport;
use crate::ui::theme::ON_MAP;

const MAX_OUTLINED: usize = 300;
const MAX_MARKED: usize = 20_000;

/// Objects of other layers are marked faintly, since an edit reaches them too.
pub(in crate::ui::views) fn selected_objects(
    painter: &Painter,
    editor: EditorContext<'_>,
    viewport: &Viewport,
    layer: LayerIndex,
) {
    let document = &editor.tab().document;
    let selected = document.shown_objects();
    let [_, chunk_rows] = viewport.chunk_lines();
    let first_from =
        |chunk_row: u32| selected.partition_point(|object| object.at.row < chunk_row * CHUNK_SIDE);
    let bands: Vec<_> =
        chunk_rows.into_iter().map(|row| &selected[first_from(row)..first_from(row + 1)]).collect();
    let stride = bands.iter().map(|band| band.len()).sum::<usize>() / MAX_MARKED + 1;
    let mut here = Vec::new();
    let mut elsewhere = Vec::new();
    for object in bands.into_iter().flat_map(|band| band.iter().step_by(stride)) {
        let hexes = if document.shown().touches(object, layer) { &mut here } else { &mut elsewhere };
        if hexes.last() != Some(&object.at) && viewport.sees(object.at) {
            hexes.push(object.at);
        }
    }
    if editor.tools.settings.symmetry != Symmetry::Off
        && selected.len() <= MAX_OUTLINED
        && !editor.tools.is_busy()
    {
        let partners = editor.tools.object_group(editor.tab()).members.into_iter();
        elsewhere.extend(partners.filter(|member| !member.is_selected).map(|member| member.object.at));
    }
    mark(painter, viewport, &elsewhere, Stroke::new(1.5, ON_MAP.focus.gamma_multiply(0.55)));
    mark(painter, viewport, &here, Stroke::new(2.5, ON_MAP.focus));
}

fn mark(painter: &Painter, viewport: &Viewport, hexes: &[Coord], stroke: Stroke) {
    if hexes.len() <= MAX_OUTLINED {
        for at in hexes {
            viewport.outline(painter, [*at], stroke);
        }
        return;
    }
    let size = Vec2::splat((1.2 * viewport.camera.radius).max(2.0));
    let colour = stroke.color.gamma_multiply(0.55);
    let mut mesh = Mesh::default();
    for at in hexes {
        mesh.add_colored_rect(Rect::from_center_size(viewport.centre(*at), size), colour);
    }
    painter.add(mesh);
}

/// Draws a box that holds the centres of just those hexes whose columns and rows lie between the two corners.
pub(in crate::ui::views) fn marquee(painter: &Painter, viewport: &Viewport, corners: [Hex; 2]) {
    let grid = viewport.grid;
    let layout = grid.layout();
    // The box runs down the middle of the zigzag that the shifted lines make.
    let stagger = (layout.centre(grid.hex_of_offset([1, 1])) - layout.spacing()) / 2.0;
    let [one, other] = corners.map(|corner| {
        let [column, row] = grid.offset(corner);
        viewport.to_screen(Point::new(column as f32, row as f32) * layout.spacing() + stagger)
    });
    let margin = Vec2::from(layout.spacing().to_array()) * viewport.camera.radius / 2.0;
    let rect = Rect::from_two_pos(one, other).expand2(margin);
    painter.rect_stroke(rect, 0, (3.0, Color32::from_black_alpha(110)), StrokeKind::Middle);
    painter.rect(rect, 0, ON_MAP.focus.gamma_multiply(0.12), (1.5, ON_MAP.cursor), StrokeKind::Middle);
}
