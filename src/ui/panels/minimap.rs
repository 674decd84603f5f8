//! The whole layer in small, with the part that is in view. A click or a drag goes there.

use egui::{Rect, Role, Sense, Stroke, StrokeKind, Ui, WidgetInfo, vec2};

use crate::editor::{Camera, Editor};
use crate::grid::Point;
use crate::ui::render::{ArtCache, Canvas, LayerDrawing, Viewport};
use crate::ui::theme::ON_MAP;
use crate::ui::views::previewed_map;

const TALLEST: f32 = 170.0;

pub(in crate::ui) struct Minimap(pub Canvas);

impl Minimap {
    pub fn show(&mut self, ui: &mut Ui, editor: &mut Editor, art: &mut ArtCache) {
        let (grid, width) = (editor.tab().document.map().grid(), ui.available_width());
        let [low, high] = grid.bounds();
        let (rect, response) = ui.allocate_exact_size(
            vec2(width, (width * (high - low).y / (high - low).x).clamp(40.0, TALLEST)),
            Sense::click_and_drag(),
        );
        response.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, "Overview of the layer"));
        let response = response.on_hover_text("Click or drag, to look there");
        let mut camera = Camera::default();
        camera.frame(grid, Point::new(rect.width(), rect.height()));
        let viewport = Viewport::new(rect, camera, grid);
        if let Some(position) = response.interact_pointer_pos() {
            editor.tab_mut().camera.look_at(camera.point(viewport.offset_from_centre(position)));
        }
        let tab = editor.tab();
        let map = previewed_map(tab).filter(|_| !tab.shows_map()).unwrap_or(tab.document.map());
        let drawing = LayerDrawing {
            selection: Some(tab.document.selection()),
            ..LayerDrawing::bare(editor, map, map.layer_index(tab.layer_id()).unwrap_or_default())
        };
        self.0.draw_hexes(ui, art, &drawing, &viewport);
        let shift = grid.nearest_point(tab.camera.centre, camera.centre) - tab.camera.centre;
        let [top_left, bottom_right] = tab.camera.corners().map(|corner| viewport.to_screen(corner + shift));
        let in_view = Rect::from_min_max(top_left, bottom_right).expand(1.0);
        if !in_view.contains_rect(rect.shrink2(rect.size() * 0.05)) {
            ui.painter_at(rect).rect_stroke(in_view, 0, Stroke::new(1.5, ON_MAP.cursor), StrokeKind::Middle);
        }
    }
}
