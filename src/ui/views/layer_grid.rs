//! Arranges several layers side by side within one view, each in a cell with its own canvas.

use egui::{Align2, Rect, StrokeKind, Ui, vec2};

use crate::editor::Tab;
use crate::grid::Grid;
use crate::id::Id;
use crate::map::Map;
use crate::ui::render::Viewport;
use crate::ui::theme::{Colours, ON_MAP};

/// Divides `area` into `count` equal cells, in as many columns as show the map largest.
pub(super) fn cells(area: Rect, count: usize, grid: Grid) -> impl Iterator<Item = Rect> {
    let [low, high] = grid.bounds();
    let size =
        move |columns: usize| (area.size() / vec2(columns as f32, count.div_ceil(columns) as f32)).floor();
    let scale = |columns: &usize| (size(*columns) / vec2(high.x - low.x, high.y - low.y)).min_elem();
    let columns = (1..=count).max_by(|one, other| scale(one).total_cmp(&scale(other))).unwrap_or(1);
    (0..count).map(move |cell| {
        let offset = size(columns) * vec2((cell % columns) as f32, (cell / columns) as f32);
        Rect::from_min_size(area.min + offset, size(columns))
    })
}

/// Lists the layers that a preview of `map` shows, each with its cell of `area`.
pub(super) fn preview_cells(tab: &Tab, map: &Map, area: Rect) -> Vec<(Id, Rect)> {
    let layers = tab.previewed_layers(map);
    let ids = layers.iter().map(|layer| map.layer(*layer).id().clone());
    ids.zip(cells(area, layers.len(), map.grid())).collect()
}

/// Frames a cell, and names its layer at the top right, where no other caption goes.
pub(super) fn frame_cell(ui: &Ui, viewport: &Viewport, layer_name: String, is_current: bool) {
    let painter = ui.painter_at(viewport.rect);
    let colours = Colours::of(ui);
    let frame_colour = if is_current { colours.accent } else { colours.line };
    painter.rect_stroke(viewport.rect, 0, (1.0, frame_colour), StrokeKind::Inside);
    let text_colour = if is_current { ON_MAP.focus } else { ON_MAP.text };
    viewport.plate(&painter, viewport.rect.right_top(), Align2::RIGHT_TOP, layer_name, text_colour);
}
