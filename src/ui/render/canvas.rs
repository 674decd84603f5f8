//! The widget that shows a map, flat or in 3D, and takes the pointer and the keyboard over it.

use std::rc::Rc;

use egui::{Painter, Role, Sense, Ui, WidgetInfo};

use super::keyboard_input::KeyboardCursor;
use super::layer_renderer::LayerRenderer;
use super::pointer_input::PointerDrag;
use super::solid::{SolidFrame, SolidRenderer};
use super::{ArtCache, CanvasInput, InputMode, LayerDrawing, Viewport, map_labels};
use crate::editor::Playback;
use crate::solid::Model;

/// The counts of stacks and the key to the layers, which the map's view draws over its outlines of objects.
#[must_use]
pub(in crate::ui) struct TopMarks {
    counts: Vec<map_labels::StackCount>,
}

impl TopMarks {
    pub fn draw(self, painter: &Painter, viewport: &Viewport, drawing: &LayerDrawing<'_>) {
        map_labels::stack_counts(painter, viewport, &self.counts);
        if !viewport.is_3d() {
            super::layer_key::draw(painter, viewport, drawing);
        }
    }
}

#[derive(Default)]
pub(in crate::ui) struct Canvas {
    /// Each renderer is made when the canvas first needs it, and freed when it needs the other.
    renderer: Option<LayerRenderer>,
    solid_renderer: Option<SolidRenderer>,
    drag: PointerDrag,
    /// In 3D, the model as it was when the drag began. A tool changes the ground under the pointer, and must not follow that.
    model_at_press: Option<Rc<Model>>,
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
        if let Some(model) = &mut viewport.model
            && let Some(old) = self
                .model_at_press
                .take()
                .filter(|old| old.current == model.current && old.map.grid() == viewport.grid)
        {
            *model = old;
        }
        let mut input = self.drag.read(ui, viewport, mode);
        self.model_at_press = viewport.model.clone().filter(|_| self.drag.is_for_tool());
        if let Some(under_cursor) = self.cursor.read(&response, viewport, &mut input.events) {
            input.hover = Some(under_cursor);
            input.other_layer = None;
        }
        input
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
    /// In 3D, what `playback` has in motion is drawn among the layers.
    pub fn draw(
        &mut self,
        ui: &Ui,
        art: &mut ArtCache,
        drawing: &LayerDrawing<'_>,
        viewport: &Viewport,
        playback: Option<&Playback>,
    ) -> TopMarks {
        if let Some(model) = &viewport.model {
            self.renderer = None;
            if let Some(graphics) = art.graphics.as_mut() {
                let frame = SolidFrame { model, drawing, viewport, playback };
                self.solid_renderer.get_or_insert_default().paint(ui, graphics, &mut art.tiles, frame);
            }
        } else {
            self.solid_renderer = None;
            self.draw_hexes(ui, art, drawing, viewport);
        }
        let painter = ui.painter_at(viewport.rect);
        map_labels::overlay_marks(&painter, viewport, drawing);
        drawing.with_scene(|scene| {
            let landmarks = map_labels::landmarks_in_view(&painter, viewport, scene);
            map_labels::tokens(&painter, viewport, scene, &landmarks.tokens, art);
            map_labels::object_names(&painter, viewport, scene, &landmarks.names);
            TopMarks { counts: map_labels::place_counts(viewport, scene, &landmarks.stacks) }
        })
    }

    /// Frees the textures. The stacks in them name tiles, so this must follow each reset of the [`ArtCache`].
    pub fn forget_textures(&mut self) {
        self.renderer = None;
        self.solid_renderer = None;
    }
}
