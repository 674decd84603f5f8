//! A pane that shows one layer of a map, at a cost that depends on the pane and not on the map.

mod art_cache;
mod flat_colour_texture;
mod gpu_texture;
mod keyboard_input;
mod layer_drawing;
mod layer_renderer;
mod map_labels;
mod pointer_input;
mod shared_gpu_state;
mod stack_texture;
mod viewport;

pub(super) use art_cache::{ArtCache, upload_picture};
use egui::{Rect, Role, Sense, Ui, WidgetInfo};
pub(super) use layer_drawing::LayerDrawing;
use layer_renderer::Sheet;
pub(super) use map_labels::legend;
use pointer_input::Grip;
pub(super) use pointer_input::InputMode;
pub(super) use shared_gpu_state::Graphics;
pub(super) use viewport::Viewport;

use crate::editor::{Camera, PointerEvent};
use crate::grid::{Grid, Hex, Point};

/// What the user did in a pane this frame.
#[derive(Default)]
pub(super) struct Handling {
    pub pointer: Vec<PointerEvent>,
    pub hover: Option<Hex>,
}

#[derive(Default)]
pub(super) struct Canvas {
    /// Made when it is first drawn.
    sheet: Option<Sheet>,
    grip: Grip,
    caret: keyboard_input::Caret,
    is_overview: bool,
}

impl Canvas {
    /// One that always shows the whole map.
    pub fn overview() -> Self {
        Self { is_overview: true, ..Self::default() }
    }

    /// `name` is what a screen reader calls the pane.
    pub fn interact(
        &mut self,
        ui: &Ui,
        name: &str,
        rect: Rect,
        grid: Grid,
        camera: &mut Camera,
        mode: InputMode,
    ) -> Handling {
        let response = ui.interact(rect, ui.scope_id().with(name), Sense::click_and_drag());
        response.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, name));
        camera.frame(grid, Point::new(rect.width(), rect.height()));
        let mut viewport = Viewport::new(rect, *camera, grid);
        let (mut pointer, hover) = self.grip.read(ui, &mut viewport, mode);
        let hover = self.caret.read(&response, &mut viewport, &mut pointer).or(hover);
        *camera = viewport.camera;
        Handling { pointer, hover }
    }

    pub fn draw_hexes(
        &mut self,
        ui: &Ui,
        art: &mut ArtCache,
        drawing: &LayerDrawing<'_>,
        viewport: &Viewport,
    ) {
        if let Some(graphics) = art.graphics.as_mut() {
            let sheet = self.sheet.get_or_insert_with(|| Sheet::new(graphics, drawing, self.is_overview));
            drawing.with_scene(|scene| sheet.paint(ui, graphics, &mut art.tiles, drawing, scene, viewport));
        }
    }

    pub fn draw(&mut self, ui: &Ui, art: &mut ArtCache, drawing: &LayerDrawing<'_>, viewport: &Viewport) {
        self.draw_hexes(ui, art, drawing, viewport);
        let painter = ui.painter_at(viewport.rect);
        map_labels::marks(&painter, viewport, drawing);
        drawing.with_scene(|scene| {
            map_labels::beacons(&painter, viewport, scene);
            map_labels::names(&painter, viewport, scene);
        });
    }

    /// Frees its textures, whose stacks also mean nothing once the art has started again.
    pub fn forget(&mut self) {
        self.sheet = None;
    }
}
