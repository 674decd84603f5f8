//! The view of the map that is being edited. It is the only view that passes the pointer on to the tool.

use std::sync::Arc;

use egui::{Align2, Color32, ColorImage, Mesh, Rect, TextureHandle, TextureOptions, Ui};

use super::hex_menu::HexMenu;
use super::marks::{
    editing_marks, field_marks, generator_marks, lab_marks, object_marks, region_marks, shared_marks,
};
use super::view::{DrawPhase, HoveredHex, InputPhase, View};
use super::{bars, layer_grid};
use crate::editor::{EditorContext, PaneContent, PointerEvent, Tab, ViewRequest};
use crate::grid::{Hex, Point};
use crate::map::LayerIndex;
use crate::ui::render::{ArtCache, Canvas, LayerDrawing, Viewport, legend};
use crate::ui::theme::ON_MAP;
use crate::ui::widgets::WHOLE_PICTURE;

#[derive(Default)]
pub(super) struct MapView {
    /// The layers in view in this frame, each with its cell.
    cells: Vec<(LayerIndex, Rect)>,
    /// There is one canvas for each cell.
    canvases: Vec<Canvas>,
    /// The layer and the hex under the pointer. The hex may lie off the map.
    pointer: Option<(LayerIndex, Hex)>,
    /// The picture being traced, with its texture.
    tracing: Option<(Arc<image::RgbaImage>, TextureHandle)>,
    menu: HexMenu,
}

impl View for MapView {
    fn name(&self) -> &'static str {
        "Map pane"
    }

    fn toolbar(&mut self, ui: &mut Ui, editor: EditorContext<'_>, art: &mut ArtCache) {
        bars::tool_options(ui, editor, art);
    }

    /// A click in a layer's cell, or on a layer in 3D, makes that the current layer.
    fn take_input(&mut self, ui: &mut Ui, editor: EditorContext<'_>, rect: Rect, input: &mut InputPhase) {
        let map = editor.tab().document.map();
        let layers = editor.tab().layers_in_view();
        self.cells = layers.iter().copied().zip(layer_grid::cells(rect, layers.len(), input.grid)).collect();
        self.canvases.resize_with(self.cells.len(), Canvas::default);
        self.pointer = None;
        self.menu.show(ui, editor);
        let mut current_layer = editor.tab().layer();
        for (index, &(layer, cell)) in self.cells.iter().enumerate() {
            let name = if layers.len() == 1 {
                self.name().into()
            } else {
                format!("{} pane", map.layer(layer).kind.name)
            };
            let viewport = input.viewport(cell, editor.tab().model(PaneContent::Map, map, layer));
            let canvas_input = input.interact(ui, &mut self.canvases[index], &name, viewport.clone());
            let layer = canvas_input.other_layer.unwrap_or(layer);
            for event in canvas_input.events {
                if matches!(event, PointerEvent::Press(..) | PointerEvent::Pick(_)) && layer != current_layer
                {
                    editor.send(ViewRequest::SelectLayer(map.layer(layer).id().clone()));
                    // In 3D the layers move when another becomes current, so the click does no more than that.
                    if viewport.is_3d() {
                        continue;
                    }
                    current_layer = layer;
                }
                self.menu.pass_on(ui, editor, event);
            }
            if let Some(hex) = canvas_input.hover.filter(|_| layer == current_layer) {
                self.menu.take_key(ui, editor, hex, viewport.to_screen(input.grid.layout().centre(hex)));
            }
            self.pointer = self.pointer.or(canvas_input.hover.map(|hex| (layer, hex)));
        }
        bars::view_3d_controls(ui, editor, rect, PaneContent::Map);
        let Some((layer, hex)) = self.pointer else { return };
        if layer == current_layer {
            input.tool_hover = Some(hex);
        }
        if let Some(at) = input.grid.coord(hex) {
            input.hover = Some(HoveredHex { at, in_preview: false });
        }
    }

    fn draw(&mut self, ui: &Ui, editor: EditorContext<'_>, art: &mut ArtCache, _: Rect, phase: &DrawPhase) {
        let map = editor.tab().document.shown();
        for index in 0..self.cells.len() {
            let (layer, cell) = self.cells[index];
            // A button of a bar may have put another map in place, which the next frame will show.
            if map.grid() != phase.grid || !map.has_layer(layer) {
                continue;
            }
            let viewport = &phase.viewport(cell, editor.tab().model(PaneContent::Map, map, layer));
            self.draw_cell(ui, editor, art, index, viewport, phase);
            if let Some(pick) = &editor.tab().siege.pick {
                viewport.plate(
                    &ui.painter_at(cell),
                    cell.center_top(),
                    Align2::CENTER_TOP,
                    pick.hint(),
                    ON_MAP.focus,
                );
            } else if editor.tab().paint.pick.is_some() {
                let hover =
                    self.pointer.filter(|(pointed_layer, _)| *pointed_layer == layer).map(|(_, hex)| hex);
                field_marks::pick(&ui.painter_at(cell), editor.tab(), viewport, hover);
            } else if let Some((pointed_layer, hex)) = self.pointer
                && pointed_layer == layer
            {
                editing_marks::tool_cursor(ui, editor, art, viewport, layer, hex);
            }
        }
    }

    fn forget_textures(&mut self) {
        for canvas in &mut self.canvases {
            canvas.forget_textures();
        }
    }

    fn hide(&mut self) {
        self.canvases.clear();
    }
}

impl MapView {
    fn draw_cell(
        &mut self,
        ui: &Ui,
        editor: EditorContext<'_>,
        art: &mut ArtCache,
        index: usize,
        viewport: &Viewport,
        phase: &DrawPhase,
    ) {
        let (layer, cell) = self.cells[index];
        let painter = ui.painter_at(cell);
        let tab = editor.tab();
        let map = tab.document.shown();
        let layer_name = &map.layer(layer).kind.name;
        if tab.is_hidden(layer) {
            let text = format!("{layer_name} is hidden");
            viewport.plate(&painter, cell.center(), Align2::CENTER_CENTER, text, ON_MAP.text);
            return;
        }
        let mut drawing = LayerDrawing::with_view_settings(editor, map, layer);
        drawing.selection = Some(tab.document.shown_selection());
        drawing.options.symmetry = editor.tools.settings.symmetry;
        drawing.options.heatmap = tab.heatmap(editor.page());
        let top_marks = self.canvases[index].draw(ui, art, &drawing, viewport, None);
        self.draw_tracing(ui, tab, viewport);
        region_marks::outlines_and_names(
            &painter,
            editor,
            viewport,
            tab.outlines.for_map(map),
            map.layer(layer).id(),
        );
        shared_marks::targets_and_hover(&painter, tab, map, viewport, phase);
        shared_marks::tour_hexes(&painter, editor, viewport, false);
        object_marks::selected_objects(&painter, editor, viewport, layer);
        top_marks.draw(&painter, viewport, &drawing);
        field_marks::links(&painter, tab, viewport, layer);
        editing_marks::fixed_marks(&painter, editor, viewport, layer);
        generator_marks::locked_regions(&painter, tab, viewport, map.layer(layer).id());
        lab_marks::open_page(&painter, editor, viewport, layer, false);
        if index == 0 {
            legend(&painter, cell, &drawing);
        }
        if self.cells.len() > 1 {
            layer_grid::frame_cell(ui, viewport, layer_name.clone(), layer == tab.layer());
        }
    }

    fn draw_tracing(&mut self, ui: &Ui, tab: &Tab, viewport: &Viewport) {
        let tracing = tab.view.tracing.as_ref();
        self.tracing
            .take_if(|(loaded, _)| tracing.is_none_or(|tracing| !Arc::ptr_eq(loaded, &tracing.picture)));
        let Some(tracing) = tracing else { return };
        let (_, texture) = self.tracing.get_or_insert_with(|| {
            let size = [tracing.picture.width(), tracing.picture.height()].map(|side| side as usize);
            let pixels = ColorImage::from_rgba_unmultiplied(size, &tracing.picture);
            (Arc::clone(&tracing.picture), ui.ctx().load_texture("", pixels, TextureOptions::LINEAR))
        });
        let [low, high] = tracing.corners(viewport.grid.bounds());
        let centre = (low + high) / 2.0;
        let shift = viewport.grid.nearest_point(centre, viewport.camera.centre) - centre;
        let mut mesh = Mesh::with_texture(texture.id());
        let on_map = Rect::from_min_max((low + shift).to_array().into(), (high + shift).to_array().into());
        mesh.add_rect_with_uv(on_map, WHOLE_PICTURE, Color32::WHITE.gamma_multiply(tracing.place.opacity));
        for vertex in &mut mesh.vertices {
            vertex.pos = viewport.to_screen(Point::new(vertex.pos.x, vertex.pos.y));
        }
        ui.painter_at(viewport.rect).add(mesh);
    }
}
