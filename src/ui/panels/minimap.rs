//! The minimap: the whole layer in small, with an outline of the part that is in view.
//!
//! A click or a drag on the minimap moves the view.

use egui::{Rect, Role, Sense, Stroke, StrokeKind, Ui, WidgetInfo, vec2};

use crate::editor::{Camera, EditorContext, ViewRequest};
use crate::grid::Point;
use crate::ui::render::{ArtCache, Canvas, LayerDrawing, Viewport};
use crate::ui::theme::ON_MAP;

const MIN_HEIGHT: f32 = 40.0;

pub(in crate::ui) struct Minimap {
    canvas: Canvas,
}

impl Default for Minimap {
    fn default() -> Self {
        Self { canvas: Canvas::overview() }
    }
}

impl Minimap {
    /// Drops what has been drawn, so that the next frame draws it afresh.
    pub fn forget_textures(&mut self) {
        self.canvas.forget_textures();
    }

    pub fn show(&mut self, ui: &mut Ui, editor: EditorContext<'_>, art: &mut ArtCache) {
        let tab = editor.tab();
        let grid = tab.document.map().grid();
        let [low, high] = grid.bounds();
        let width = ui.available_width();
        let height = (width * (high - low).y / (high - low).x).min(ui.available_height()).max(MIN_HEIGHT);
        let (rect, response) = ui.allocate_exact_size(vec2(width, height), Sense::click_and_drag());
        response.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, "Overview of the layer"));
        let response = response.on_hover_text("Click or drag to move the view");

        let mut overview_camera = Camera::default();
        overview_camera.frame(grid, Point::new(rect.width(), rect.height()));
        let viewport = Viewport::new(rect, overview_camera, grid);
        let mut main_camera = tab.camera;
        if let Some(position) = response.interact_pointer_pos() {
            main_camera.look_at(overview_camera.point(viewport.offset_from_centre(position)));
            if main_camera != tab.camera {
                editor.send(ViewRequest::SetCamera(main_camera));
            }
        }

        let map = tab.previewed_map().filter(|_| !tab.shows_map()).unwrap_or(tab.document.map());
        let layer = map.layer_index(tab.layer_id()).unwrap_or_default();
        let drawing = LayerDrawing {
            selection: Some(tab.document.selection()),
            ..LayerDrawing::bare(editor, map, layer)
        };
        self.canvas.draw_hexes(ui, art, &drawing, &viewport);

        // On a map that wraps, the main camera may be over another repeat of the map than the one drawn here.
        let shift = grid.nearest_point(main_camera.centre, overview_camera.centre) - main_camera.centre;
        let [top_left, bottom_right] = main_camera.corners().map(|corner| viewport.to_screen(corner + shift));
        let in_view = Rect::from_min_max(top_left, bottom_right).expand(1.0);
        if !in_view.contains_rect(rect.shrink2(rect.size() * 0.05)) {
            ui.painter_at(rect).rect_stroke(in_view, 0, Stroke::new(1.5, ON_MAP.cursor), StrokeKind::Middle);
        }
    }
}
