//! The view of what the workspace would make of the map: the generator's new world, or the siege as far as it has
//! played.

use egui::{Align2, Rect, Stroke, Ui};

use super::bars::{self, BAR_HEIGHT};
use super::layer_grid;
use super::marks::{
    generator_marks, lab_marks, motion_marks, order_marks, region_marks, shared_marks, siege_marks,
};
use super::view::{DrawPhase, HoveredHex, InputPhase, View};
use crate::editor::{
    EditorContext, Generator, PaneContent, PointerEvent, SiegeRequest, TurnsRequest, ViewRequest, Workspace,
};
use crate::id::Id;
use crate::ui::render::{ArtCache, Canvas, LayerDrawing, legend};
use crate::ui::theme::{Colours, ON_MAP};

#[derive(Default)]
pub(super) struct PreviewView {
    /// There is one canvas for each layer in view.
    canvases: Vec<Canvas>,
}

impl View for PreviewView {
    fn name(&self) -> &'static str {
        "Preview pane"
    }

    fn toolbar(&mut self, ui: &mut Ui, editor: EditorContext<'_>, _: &mut ArtCache) {
        bars::preview_header(ui, editor);
    }

    /// A click in a layer's cell, or on a layer in 3D, makes that the previewed layer.
    fn take_input(&mut self, ui: &mut Ui, editor: EditorContext<'_>, rect: Rect, input: &mut InputPhase) {
        let tab = editor.tab();
        let map = tab.previewed_map().unwrap_or(tab.document.map());
        let cells = layer_grid::preview_cells(tab, map, rect);
        self.canvases.resize_with(cells.len(), Canvas::default);
        let mut pointer = None;
        for (index, (layer, cell)) in cells.iter().enumerate() {
            let name =
                if cells.len() == 1 { self.name().into() } else { format!("{} preview pane", layer.title()) };
            let model = tab.model(PaneContent::Preview, map, map.layer_index(layer).unwrap_or(map.surface()));
            let canvas_input =
                input.interact(ui, &mut self.canvases[index], &name, input.viewport(*cell, model));
            let other_layer = canvas_input.other_layer.map(|layer| map.layer(layer).id());
            for event in canvas_input.events {
                let (PointerEvent::Press(hex, _) | PointerEvent::Pick(hex)) = event else { continue };
                if cells.len() > 1 || other_layer.is_some() {
                    editor.send(ViewRequest::SetPreviewLayer(None));
                    editor.send(ViewRequest::SelectLayer(other_layer.unwrap_or(layer).clone()));
                }
                let at = input.grid.coord(hex);
                if let PointerEvent::Press(_, held) = event {
                    if let Some(at) = at {
                        editor.send(SiegeRequest::ClickPreview(at, held));
                    }
                } else {
                    editor.send(ViewRequest::SetFocus(at));
                    if let Some(at) =
                        at.filter(|_| tab.workspace() == Workspace::Siege && tab.document.plan().is_timed())
                    {
                        editor.send(TurnsRequest::ChooseAt(at));
                    }
                }
            }
            pointer = pointer.or(canvas_input.hover);
        }
        bars::view_3d_controls(ui, editor, rect, PaneContent::Preview);
        let hover =
            pointer.and_then(|hex| input.grid.coord(hex)).map(|at| HoveredHex { at, in_preview: true });
        input.hover = input.hover.or(hover);
    }

    fn draw(
        &mut self,
        ui: &Ui,
        editor: EditorContext<'_>,
        art: &mut ArtCache,
        rect: Rect,
        phase: &DrawPhase,
    ) {
        let tab = editor.tab();
        // The cells are found again, since a new world or another layer may have come since the input.
        let cells = layer_grid::preview_cells(tab, tab.previewed_map().unwrap_or(tab.document.shown()), rect);
        self.canvases.resize_with(cells.len(), Canvas::default);
        for (index, cell) in cells.iter().enumerate() {
            self.draw_cell(ui, editor, art, index, cell, phase);
        }
        let edge = Stroke::new(2.0, Colours::of(ui).line);
        ui.painter().vline(rect.left(), rect.top() - BAR_HEIGHT..=rect.bottom(), edge);
    }

    fn forget_textures(&mut self) {
        for canvas in &mut self.canvases {
            canvas.forget_textures();
        }
    }
}

impl PreviewView {
    fn draw_cell(
        &mut self,
        ui: &Ui,
        editor: EditorContext<'_>,
        art: &mut ArtCache,
        index: usize,
        (layer_id, cell): &(Id, Rect),
        phase: &DrawPhase,
    ) {
        let painter = ui.painter_at(*cell);
        let tab = editor.tab();
        let is_siege = tab.workspace() == Workspace::Siege;
        let generator = tab.generator.as_ref().filter(|_| tab.workspace() == Workspace::Generate);
        let Some(map) = tab.previewed_map().filter(|map| map.grid() == phase.grid) else {
            let failure = generator.and_then(Generator::failure);
            let is_waiting = generator.is_some() && !tab.scripts.awaited.is_empty();
            let status = if is_waiting {
                "The recipe has scripts. Click Allow, above, to generate the world"
            } else {
                "Working…"
            };
            let text = failure.map_or_else(|| status.into(), |error| error.to_string());
            phase.viewport(*cell, None).plate(
                &painter,
                cell.center(),
                Align2::CENTER_CENTER,
                text,
                ON_MAP.text,
            );
            return;
        };
        let layer = map.layer_index(layer_id).unwrap_or_else(|| map.surface());
        let viewport = &phase.viewport(*cell, tab.model(PaneContent::Preview, map, layer));
        let mut drawing = LayerDrawing::with_view_settings(editor, map, layer);
        // The networks were numbered on the map, and say nothing of the preview.
        drawing.options.networks = None;
        drawing.options.field = generator.and_then(|generator| generator.part_preview()?.field.clone());
        // A siege's preview that is shown alone also takes the colours that the map would have.
        let heatmap_of_map = || tab.heatmap(editor.page()).filter(|_| is_siege && !tab.shows_map());
        drawing.options.heatmap = tab.siege.lab.heatmap(editor.page(), true).or_else(heatmap_of_map);
        let playback = is_siege.then_some(&tab.siege.preview.playback);
        let top_marks = self.canvases[index].draw(ui, art, &drawing, viewport, playback);
        top_marks.draw(&painter, viewport, &drawing);
        // In a siege, the names of regions would cover the collapse.
        if generator.is_some() {
            let outlines = tab.generated_outlines.for_map(map);
            region_marks::outlines_and_names(&painter, editor, viewport, outlines, map.layer(layer).id());
        }
        if drawing.options.heatmap.is_some() && index == 0 {
            legend(&painter, *cell, &drawing);
        }
        if let Some(generator) = generator {
            generator_marks::locked_regions(&painter, tab, viewport, layer_id);
            generator_marks::scope_and_caption(&painter, generator, viewport);
        }
        shared_marks::targets_and_hover(&painter, tab, map, viewport, phase);
        shared_marks::tour_hexes(&painter, editor, viewport, true);
        if is_siege {
            let hover = phase.hover.filter(|hover| hover.in_preview).map(|hover| hover.at);
            siege_marks::playback(&painter, editor, viewport, layer, hover);
            motion_marks::draw(&painter, editor, art, viewport, &tab.siege.preview.playback, layer);
            order_marks::draw(&painter, editor, viewport, layer, hover);
            siege_marks::caption_and_aim(&painter, editor, viewport, layer, hover);
            lab_marks::open_page(&painter, editor, viewport, layer, true);
        }
        if self.canvases.len() > 1 {
            layer_grid::frame_cell(
                ui,
                viewport,
                map.layer(layer).kind.name.clone(),
                layer_id == tab.previewed_layer(),
            );
        }
    }
}
