//! When a command cannot run, and whether it is in force.

use super::table::Command;
use crate::editor::Editor;
use crate::editor::jobs::JobKind;

fn unless(possible: bool, reason: &'static str) -> Option<&'static str> {
    (!possible).then_some(reason)
}

impl Editor {
    /// Why `command` cannot run now, if it cannot.
    pub fn disabled_reason(&self, command: Command) -> Option<&'static str> {
        use Command::*;
        let (tab, tools) = (self.tab(), &self.tools);
        let (history, map) = (tab.document.history(), tab.document.map());
        let selected = unless(!tab.document.selection().is_empty(), "Nothing is selected");
        let unlocked = unless(
            tools.settings.through_all || !tab.is_locked(tab.layer()),
            "The layer is locked or hidden",
        );
        match command {
            Undo => unless(history.next_undo().is_some() || tools.is_busy(), "There is nothing to undo"),
            Redo => unless(history.next_redo().is_some(), "There is nothing to redo"),
            Finish => unless(tools.is_busy(), "No path is under way"),
            Cancel
                if tools.is_busy()
                    || tools.tool() == crate::editor::Tool::Stamp
                    || tab.chosen().is_some() =>
            {
                None
            }
            Delete if self.deletes_chosen() => None,
            Copy | Cut if self.copies_chosen() => None,
            Turn(_) if tools.holds_stamp() => None,
            Cancel | Copy | SelectNone | KeepStamp | NameRegion | Crop | LockHexes | UnlockHexes
            | AdviseSelection => selected,
            WorstRun => unless(tab.lab.odds.current().is_some(), "Open the Odds of a plan first"),
            PinOdds => unless(
                tab.lab.odds.current().is_some_and(|it| it.after.runs() == tab.document.plan().runs),
                "Open the Odds of a plan, and let them finish",
            ),
            PinWaysIn => unless(
                self.final_ways_in().is_some(),
                "Open Ways in, with the preview at the end of the siege",
            ),
            Cut | Delete | Turn(_) => selected.or(unlocked),
            Paste => unless(self.clipping.is_some(), "Nothing has been copied in this window"),
            ExportAgain | ExportOnSave => {
                unless(tab.exchanges.last_export.is_some(), "The map has not been exported yet")
            }
            TileMeanings => {
                unless(tab.exchanges.foreign_tiles.is_some(), "This is for a Tiled map with tiles of its own")
            }
            Reload => unless(tab.document.path.is_some(), "The map has no file"),
            Restore => unless(!self.recovery_copies().is_empty(), "No unsaved work was left behind"),
            StopTracing => unless(tab.view.tracing.is_some(), "No picture is being traced"),
            NextTab => unless(self.tabs.len() > 1, "Only one map is open"),
            Layer(id) => unless(map.layer_index(&id.into()).is_some(), "The map has no such layer"),
            LayerUp => unless(tab.next_layer(false).is_some(), "This is the top layer"),
            LayerDown => unless(tab.next_layer(true).is_some(), "This is the lowest layer"),
            RemoveLayer => unless(tab.layer() != map.surface(), "Every map has a surface"),
            NewSeed => unless(
                tab.workspace != crate::editor::Workspace::Paint || tools.tool().info().is_random,
                "This tool has no dice",
            ),
            Compare => {
                unless(tab.workspace != crate::editor::Workspace::Paint, "This is for Generate and Siege")
            }
            SaveRecipe | RevertRecipe | Gallery | Pin | Alone | StopGenerating => {
                let generator =
                    tab.generator.as_ref().filter(|_| tab.workspace == crate::editor::Workspace::Generate);
                generator.map_or(Some("This is for the Generate workspace"), |generator| match command {
                    RevertRecipe => unless(generator.is_edited(), "The recipe has not been changed"),
                    Alone => unless(generator.chosen().is_some(), "Choose a pass or a field first"),
                    StopGenerating => {
                        unless(self.jobs.is_running(JobKind::Generator, tab.id), "Nothing is being generated")
                    }
                    _ => None,
                })
            }
            _ => self.preview_obstacle(command),
        }
    }

    fn preview_obstacle(&self, command: Command) -> Option<&'static str> {
        use Command::*;
        let tab = self.tab();
        let (document, timeline) = (&tab.document, tab.siege.timeline());
        let has_steps =
            unless(!document.plan().steps.is_empty(), "The plan is empty: click the siege preview to fire");
        let playable =
            unless(tab.workspace == crate::editor::Workspace::Siege, "This is for the Siege workspace")
                .or(has_steps);
        match (command, tab.workspace) {
            (SavePlan, _) => has_steps.filter(|_| document.plan().expect.is_empty()),
            (ClearPlan | KeepBaseline | PinResult | ExportFilm | ExportLog | ExportReport, _) => has_steps,
            (Play, _) => playable,
            (Rewind | StepBack, _) => playable.or(unless(timeline.beat() > 0, "This is the start")),
            (StepForward | SkipToEnd, _) => {
                playable.or(unless(timeline.beat() < timeline.last_beat(), "This is the end"))
            }
            (Apply, crate::editor::Workspace::Paint) => Some("This is for Generate and Siege"),
            (Apply, crate::editor::Workspace::Siege) => has_steps
                .or(unless(tab.siege.is_current(document), "The siege is still being worked out"))
                .or(unless(timeline.beat() > 0, "Nothing has happened yet at this point")),
            (Apply, crate::editor::Workspace::Generate) => unless(
                tab.generator.as_ref().is_some_and(|it| it.current_world(document.map()).is_some()),
                "The world is not ready",
            ),
            _ => None,
        }
    }

    /// Whether a command that switches or chooses something is in force. `None` for the others.
    pub fn is_on(&self, command: Command) -> Option<bool> {
        let (tab, preferences) = (self.tab(), &self.preferences);
        Some(match command {
            Command::Tool(tool) => self.tools.tool() == tool,
            Command::Workspace(workspace) => tab.workspace == workspace,
            Command::Symmetry(symmetry) => self.tools.settings.symmetry == symmetry,
            Command::Overlay(overlay) => tab.view.overlay == overlay,
            Command::Dock(dock) => self.dock() == Some(dock),
            Command::Page(page) => self.page() == Some(page),
            Command::ThroughAll => self.tools.settings.through_all,
            Command::SideBySide => tab.view.side_by_side,
            Command::HideLayer => tab.is_hidden(tab.layer()),
            Command::LockLayer => tab.view.locked.contains(tab.layer_id()),
            Command::Compare => tab.shows_map(),
            Command::LeftPanel => preferences.left_panel,
            Command::RightPanel => preferences.right_panel,
            Command::ExportOnSave => tab.exchanges.last_export.as_ref().is_some_and(|it| it.on_every_save),
            Command::Gallery => tab.generator.as_ref().is_some_and(|it| it.shows_gallery),
            Command::Alone => tab.generator.as_ref().is_some_and(|it| it.previewed_part().is_some()),
            Command::Pin => tab.generator.as_ref().is_some_and(|it| it.pins.contains(&it.spec.seed)),
            Command::EngineNames => preferences.export_options.engine_names,
            Command::Scrolling(scrolling) => preferences.scrolling == scrolling,
            Command::Grid => preferences.grid,
            Command::Minimap => preferences.minimap,
            Command::ShowAbove => preferences.shows_above,
            Command::ShowBelow => preferences.shows_below,
            Command::LightTheme => preferences.light_theme,
            _ => return None,
        })
    }
}
