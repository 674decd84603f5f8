//! The view of run "A", the siege that the user has kept to compare the preview with. It can only be looked at.

use egui::{Rect, Ui};

use super::marks::{lab_marks, motion_marks, shared_marks};
use super::view::{DrawPhase, InputPhase, View};
use super::{bars, layer_grid};
use crate::editor::{EditorContext, PaneContent, Playback, Tab};
use crate::id::Id;
use crate::siege::Timeline;
use crate::ui::render::{ArtCache, Canvas, LayerDrawing};

/// Gives the kept run, if there is one and it was played on a map of the present shape.
pub(super) fn baseline(tab: &Tab) -> Option<&Timeline> {
    let run = tab.siege.baseline_playback.as_ref().map(Playback::timeline)?;
    (run.map().grid() == tab.document.map().grid()).then_some(run)
}

#[derive(Default)]
pub(super) struct BaselineView {
    /// The layers in view in this frame, each with its cell.
    cells: Vec<(Id, Rect)>,
    /// There is one canvas for each cell.
    canvases: Vec<Canvas>,
}

impl View for BaselineView {
    fn name(&self) -> &'static str {
        "Pane of A"
    }

    fn toolbar(&mut self, ui: &mut Ui, editor: EditorContext<'_>, art: &mut ArtCache) {
        bars::tool_options(ui, editor, art);
    }

    fn take_input(&mut self, ui: &mut Ui, editor: EditorContext<'_>, rect: Rect, input: &mut InputPhase) {
        let tab = editor.tab();
        self.cells =
            baseline(tab).map_or_else(Vec::new, |run| layer_grid::preview_cells(tab, run.map(), rect));
        self.canvases.resize_with(self.cells.len(), Canvas::default);
        for (index, (layer, cell)) in self.cells.iter().enumerate() {
            let name = if self.cells.len() == 1 {
                self.name().into()
            } else {
                format!("{} pane of A", layer.title())
            };
            let map = baseline(tab).map_or(tab.document.map(), Timeline::map);
            let model = tab.model(PaneContent::Preview, map, map.layer_index(layer).unwrap_or(map.surface()));
            input.interact(ui, &mut self.canvases[index], &name, input.viewport(*cell, model));
        }
    }

    fn draw(&mut self, ui: &Ui, editor: EditorContext<'_>, art: &mut ArtCache, _: Rect, phase: &DrawPhase) {
        let Some(run) = baseline(editor.tab()).filter(|run| run.map().grid() == phase.grid) else { return };
        let map = run.map();
        for (canvas, (layer, cell)) in self.canvases.iter_mut().zip(&self.cells) {
            let painter = ui.painter_at(*cell);
            let layer = map.layer_index(layer).unwrap_or_else(|| map.surface());
            let viewport = &phase.viewport(*cell, editor.tab().model(PaneContent::Preview, map, layer));
            let mut drawing = LayerDrawing::with_view_settings(editor, map, layer);
            drawing.options.overlay = None;
            let top_marks =
                canvas.draw(ui, art, &drawing, viewport, editor.tab().siege.baseline_playback.as_ref());
            top_marks.draw(&painter, viewport, &drawing);
            shared_marks::targets_and_hover(&painter, editor.tab(), map, viewport, phase);
            if let Some(playback) = &editor.tab().siege.baseline_playback {
                lab_marks::cascade_arrows(&painter, playback, viewport);
                motion_marks::draw(&painter, editor, art, viewport, playback, layer);
            }
            lab_marks::open_page(&painter, editor, viewport, layer, false);
            if self.cells.len() > 1 {
                layer_grid::frame_cell(ui, viewport, map.layer(layer).kind.name.clone(), false);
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
