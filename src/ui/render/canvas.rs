//! The widget that shows one layer of a map, and takes the pointer and the keyboard over it.

use egui::{Role, Sense, Ui, WidgetInfo};

use super::keyboard_input::KeyboardCursor;
use super::layer_renderer::LayerRenderer;
use super::pointer_input::PointerDrag;
use super::{ArtCache, InputMode, LayerDrawing, Viewport, map_labels};
use crate::editor::PointerEvent;
use crate::grid::{Hex, Point};

/// What the user did in a canvas in this frame.
pub(in crate::ui) struct CanvasInput {
    pub events: Vec<PointerEvent>,
    /// The hex under the keyboard's cursor, or else under the pointer. It may lie off the map.
    pub hover: Option<Hex>,
}

#[derive(Default)]
pub(in crate::ui) struct Canvas {
    /// The renderer is made when the canvas is first drawn.
    renderer: Option<LayerRenderer>,
    drag: PointerDrag,
    cursor: KeyboardCursor,
    is_overview: bool,
}

impl Canvas {
    /// Makes a canvas that always shows the whole map, and so needs smaller textures.
    pub fn overview() -> Self {
        Self { is_overview: true, ..Self::default() }
    }

    /// Reads this frame's input, and moves the camera of `viewport`. A screen reader calls the canvas `name`.
    pub fn interact(&mut self, ui: &Ui, name: &str, viewport: &mut Viewport, mode: InputMode) -> CanvasInput {
        let rect = viewport.rect;
        let response = ui.interact(rect, ui.scope_id().with(name), Sense::click_and_drag());
        response.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, name));
        viewport.camera.frame(viewport.grid, Point::new(rect.width(), rect.height()));
        let (mut events, under_pointer) = self.drag.read(ui, viewport, mode);
        let under_cursor = self.cursor.read(&response, viewport, &mut events);
        CanvasInput { events, hover: under_cursor.or(under_pointer) }
    }

    /// Draws the hexes without any text. Without a graphics driver it draws nothing.
    pub fn draw_hexes(
        &mut self,
        ui: &Ui,
        art: &mut ArtCache,
        drawing: &LayerDrawing<'_>,
        viewport: &Viewport,
    ) {
        if let Some(graphics) = art.graphics.as_mut() {
            let renderer =
                self.renderer.get_or_insert_with(|| LayerRenderer::new(graphics, drawing, self.is_overview));
            drawing
                .with_scene(|scene| renderer.paint(ui, graphics, &mut art.tiles, drawing, scene, viewport));
        }
    }

    /// Draws the hexes, and over them the overlay's numbers and the names of objects.
    pub fn draw(&mut self, ui: &Ui, art: &mut ArtCache, drawing: &LayerDrawing<'_>, viewport: &Viewport) {
        self.draw_hexes(ui, art, drawing, viewport);
        let painter = ui.painter_at(viewport.rect);
        map_labels::overlay_marks(&painter, viewport, drawing);
        drawing.with_scene(|scene| {
            map_labels::tokens(&painter, viewport, scene, art);
            map_labels::stack_counts(&painter, viewport, scene);
            map_labels::object_names(&painter, viewport, scene);
        });
        super::layer_key::draw(&painter, viewport, drawing);
    }

    /// Frees the textures. The stacks in them name tiles, so this must follow each reset of the [`ArtCache`].
    pub fn forget_textures(&mut self) {
        self.renderer = None;
    }
}
