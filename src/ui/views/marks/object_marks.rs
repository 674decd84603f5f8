//! Marks the selected objects, their partners under a symmetry, and the marquee.
//!
//! A few objects get outlines. Many get plain squares, and past a limit only a sample of them is marked, so that a frame stays cheap.

use std::sync::Arc;

use egui::{Color32, Mesh, Painter, Rect, Shape, Stroke, Vec2};

use crate::editor::Camera;
use crate::editor::EditorContext;
use crate::grid::{CHUNK_SIDE, Coord, Hex, Point, Symmetry};
use crate::id::Id;
use crate::map::{LayerIndex, ObjectSet};
use crate::solid::Block;
use crate::ui::render::Viewport;
use crate::ui::theme::ON_MAP;

const MAX_OUTLINED: usize = 300;
const MAX_MARKED: usize = 20_000;
const BOLD_STROKE: Stroke = Stroke { width: 2.5, color: ON_MAP.focus };

/// Objects of other layers are marked faintly, since an edit reaches them too.
pub(in crate::ui::views) fn selected_objects(
    painter: &Painter,
    editor: EditorContext<'_>,
    viewport: &Viewport,
    layer: LayerIndex,
) {
    let document = &editor.tab().document;
    let selected = document.shown_objects();
    if selected.len() > MAX_OUTLINED {
        return many_objects(painter, editor, viewport, layer);
    }
    let [here, mut elsewhere] = hexes_in_view(editor, viewport, layer);
    if editor.tools.settings.symmetry != Symmetry::Off && !editor.tools.is_busy() {
        let partners = editor.tools.object_group(editor.tab()).members.into_iter();
        elsewhere.extend(partners.filter(|member| !member.is_selected).map(|member| member.object.at));
    }
    for (hexes, stroke) in [(elsewhere, faint_stroke()), (here, BOLD_STROKE)] {
        for at in hexes {
            viewport.outline(painter, [at], stroke);
        }
    }
}

fn faint_stroke() -> Stroke {
    Stroke::new(1.5, ON_MAP.focus.gamma_multiply(0.55))
}

/// The hexes in view that have a selected object: those on `layer`, and those on other layers.
fn hexes_in_view(editor: EditorContext<'_>, viewport: &Viewport, layer: LayerIndex) -> [Vec<Coord>; 2] {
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
    [here, elsewhere]
}

/// The marks of many objects, with all that they depend on.
#[derive(Clone)]
struct CachedMarks {
    objects: ObjectSet,
    layer: Id,
    view: (Rect, Camera, Option<(Block, f32)>),
    squares: Arc<Mesh>,
    outlined: Vec<(Coord, Stroke)>,
}

/// Reading many objects takes long, so their marks are cached until they or the view change.
fn many_objects(painter: &Painter, editor: EditorContext<'_>, viewport: &Viewport, layer: LayerIndex) {
    let document = &editor.tab().document;
    let objects = document.shown_objects();
    let layer_id = document.shown().layer(layer).id();
    let view =
        (viewport.rect, viewport.camera, viewport.model.as_ref().map(|model| (model.block, model.gap)));
    let id = egui::Id::unique(("marks of many objects", layer.get()));
    let cached = painter.ctx().data(|data| data.get_temp::<CachedMarks>(id));
    let cached = cached.filter(|cached| {
        cached.objects.is_copy_of(objects) && cached.layer == *layer_id && cached.view == view
    });
    let marks = cached.unwrap_or_else(|| {
        let [here, elsewhere] = hexes_in_view(editor, viewport, layer);
        let size = Vec2::splat((1.2 * viewport.camera.radius).max(2.0));
        let mut squares = Mesh::default();
        let mut outlined = Vec::new();
        for (hexes, stroke) in [(elsewhere, faint_stroke()), (here, BOLD_STROKE)] {
            if hexes.len() <= MAX_OUTLINED {
                outlined.extend(hexes.into_iter().map(|at| (at, stroke)));
                continue;
            }
            squares.reserve_vertices(4 * hexes.len());
            squares.reserve_triangles(2 * hexes.len());
            let colour = stroke.color.gamma_multiply(0.55);
            for at in hexes {
                squares.add_colored_rect(Rect::from_center_size(viewport.centre(at), size), colour);
            }
        }
        CachedMarks {
            objects: objects.clone(),
            layer: layer_id.clone(),
            view,
            squares: Arc::new(squares),
            outlined,
        }
    });
    painter.add(Shape::Mesh(Arc::clone(&marks.squares)));
    for (at, stroke) in &marks.outlined {
        viewport.outline(painter, [*at], *stroke);
    }
    painter.ctx().data_mut(|data| data.insert_temp(id, marks));
}

/// Draws a box that holds the centres of just those hexes whose columns and rows lie between the two corners.
pub(in crate::ui::views) fn marquee(painter: &Painter, viewport: &Viewport, corners: [Hex; 2]) {
    let grid = viewport.grid;
    let layout = grid.layout();
    // The box runs down the middle of the zigzag that the shifted lines make.
    let stagger = (layout.centre(grid.hex_of_offset([1, 1])) - layout.spacing()) / 2.0;
    let [one, other] = corners.map(|corner| {
        let [column, row] = grid.offset(corner);
        Point::new(column as f32, row as f32) * layout.spacing() + stagger
    });
    let (low, high) = (one.min(other) - layout.spacing() / 2.0, one.max(other) + layout.spacing() / 2.0);
    let outline = Vec::from(
        [low, low.with_x(high.x), high, low.with_y(high.y)].map(|corner| viewport.to_screen(corner)),
    );
    painter.add(Shape::closed_line(outline.clone(), (3.0, Color32::from_black_alpha(110))));
    painter.add(Shape::convex_polygon(outline, ON_MAP.focus.gamma_multiply(0.12), (1.5, ON_MAP.cursor)));
}
