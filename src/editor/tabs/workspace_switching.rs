//! Taking a tab from one workspace to another.

use super::tab::Tab;
use crate::editor::workspaces::Workspace;

impl Tab {
    pub fn enter(&mut self, workspace: Workspace) {
        if workspace == self.workspace {
            return;
        }
        self.workspace = workspace;
        self.preview_layer = None;
        if let Some(generator) = &mut self.generator {
            generator.clear_previews();
        }
        match workspace {
            Workspace::Paint => {}
            Workspace::Generate => self.prepare_to_generate(),
            Workspace::Siege => {
                // The map's pane is about to be halved, and the place being worked on should stay in it.
                let grid = self.document.map().grid();
                if let Some(at) = self.focus.filter(|at| grid.contains(*at)) {
                    self.camera.centre_if_in_view(grid.centre(at));
                }
            }
        }
    }

    fn prepare_to_generate(&mut self) {
        let has_selection = !self.document.selection().is_empty();
        let layer = self.layer.clone();
        let generator = self.generator_mut();
        generator.only_selection = has_selection;
        // If the surface is kept as it is, nothing new could be seen from up there.
        let is_layer_kept = generator.spec.recipe.layer(&layer).is_some_and(|layer| layer.kept);
        let map = self.document.map();
        if is_layer_kept
            && self.layer() == map.surface()
            && let Some(floor) = map.floors().next()
        {
            self.layer = map.layer(floor).id().clone();
        }
    }

    /// Starts playing the plan that the document was opened with, on the top floor and with its targets in view.
    pub fn play_opened_plan(&mut self) {
        let map = self.document.map();
        let plan = self.document.plan();
        self.layer = map.layer(map.floors().next().unwrap_or_default()).id().clone();
        self.workspace = Workspace::Siege;
        self.siege.preview.play_from(0);
        if plan.is_timed() {
            // The armies are all over the map, and most are on its surface.
            self.layer = map.layer(map.surface()).id().clone();
            return self.camera.fit();
        }
        self.fit_targets_and_beat();
    }

    /// Fits the view to the targets of the plan's steps, and to the events of the beat that the preview stands at.
    pub(super) fn fit_targets_and_beat(&mut self) {
        /// The margin round those hexes, in hex radii.
        const MARGIN: f32 = 13.0;
        let map = self.document.map();
        let targets =
            self.document.plan().steps.iter().flat_map(|step| step.at.hexes(map).unwrap_or_default());
        let places = self.siege.preview.timeline().current_events().iter().filter_map(|event| event.place());
        self.camera.fit_points(targets.copied().chain(places).map(|at| map.grid().centre(at)), MARGIN);
    }
}
