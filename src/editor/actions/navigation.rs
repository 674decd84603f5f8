//! Running commands, moving through the history, and switching the workspace.

use crate::editor::Editor;
use crate::editor::commands::Command;
use crate::editor::focus::Workspace;
use crate::editor::workspaces::generate::Generator;
use crate::id::Id;

impl Editor {
    pub fn run(&mut self, command: Command) {
        if command.ends_gesture(self) {
            self.end_gesture();
        }
        command.run(self);
    }

    /// Switches a layer's lock or its visibility, whichever layer is the current one.
    pub fn toggle_layer(&mut self, layer: &Id, lock: bool) {
        self.end_gesture();
        let view = &mut self.tab_mut().view;
        if lock { view.toggle_locked(layer.clone()) } else { view.toggle_hidden(layer.clone()) }
    }

    pub fn undo(&mut self) {
        self.travel(true);
    }

    pub fn redo(&mut self) {
        self.travel(false);
    }

    fn travel(&mut self, back: bool) {
        let tab = self.tab_mut();
        if let Some(edit) = if back { tab.document.undo() } else { tab.document.redo() } {
            tab.flash_changes(&edit);
            if let Some(other) = tab.document.travelled_recipe(back) {
                tab.generator.get_or_insert_with(|| Generator::new(&edit.after)).swap(other);
            }
            self.tell(format!("{}: {}", if back { "Undone" } else { "Redone" }, edit.name));
        }
    }

    /// Undoes or redoes until so many steps are done.
    pub fn travel_to(&mut self, done: usize) {
        self.end_gesture();
        let (now, _) = self.tab().document.history().position();
        (0..now.abs_diff(done)).for_each(|_| self.travel(done < now));
    }

    pub fn enter(&mut self, workspace: Workspace) {
        if workspace == self.tab().workspace {
            return;
        }
        let has_selection = !self.tab().document.selection().is_empty();
        if workspace == Workspace::Generate {
            self.generator().only_selection = has_selection;
        }
        let tab = self.tab_mut();
        (tab.workspace, tab.preview_layer, tab.covers_controls) = (workspace, None, false);
        // The pane is about to be halved, and the place being worked on should stay in it.
        let grid = tab.document.map().grid();
        tab.focus
            .filter(|at| workspace == Workspace::Siege && grid.contains(*at))
            .into_iter()
            .for_each(|at| tab.camera.keep_near(grid.centre(at)));
        let Some(generator) = &mut tab.generator else { return };
        generator.rest();
        // With the surface kept, what is new is out of sight from up there.
        let is_kept = generator.spec.recipe.layer(&tab.layer).is_some_and(|layer| layer.kept);
        if workspace == Workspace::Generate && is_kept && tab.layer() == tab.document.map().surface() {
            let map = tab.document.map();
            tab.layer = map.layer(map.floors().next().unwrap_or(tab.layer())).id().clone();
        }
    }
}
