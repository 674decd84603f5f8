//! What each command does.

use std::hash::{BuildHasher, RandomState};

use super::table::{Command, Turning};
use crate::editor::Editor;
use crate::editor::dialog::{Dialog, NewMap, TextPrompt};
use crate::editor::files::file_dialog_kind::FileDialogKind;
use crate::editor::focus::Workspace;
use crate::editor::jobs::JobKind;
use crate::editor::tools::Tool;
use crate::editor::tools::common::operation::OperationKind;
use crate::editor::tools::common::settings::MAX_RADIUS;
use crate::editor::workspaces::generate::Generator;
use crate::grid::{HexSet, HexTransform, Point};
use crate::id::Id;
use crate::map::Reshape;
use crate::siege::Loss;

const ZOOM_STEP: f32 = 1.4;
/// In points.
const SCROLL_STEP: f32 = 60.0;

fn toggle(set: &mut std::collections::BTreeSet<Id>, id: Id) {
    if !set.remove(&id) {
        set.insert(id);
    }
}

impl Editor {
    pub fn run(&mut self, command: Command) {
        if !command.spares_gesture() {
            self.end_gesture();
        }
        match self.disabled_reason(command) {
            Some(_) if matches!(command, Command::Cancel | Command::Finish) => {}
            Some(disabled_reason) => self.tell(disabled_reason),
            None => {
                self.notice = None;
                self.dispatch(command);
            }
        }
    }

    fn dispatch(&mut self, command: Command) {
        use Command as C;
        let (deletes_chosen, copies_chosen) = (self.deletes_chosen(), self.copies_chosen());
        let tab = &mut self.tabs[self.current];
        let (id, beat, layer) = (tab.id, tab.siege.timeline().beat(), tab.layer_id().clone());
        let map = tab.document.map().clone();
        let settings = &mut self.tools.settings;
        match command {
            C::New => self.dialogs.push(Dialog::NewMap(NewMap::default())),
            C::Open => self.ask_for_file(FileDialogKind::Open),
            C::Save => self.save(id, false),
            C::SaveAs => self.ask_for_file(FileDialogKind::SaveMap { tab: id, then_close: false }),
            C::SavePlan => self.ask_for_plan_file(),
            C::Import => self.ask_for_file(FileDialogKind::Import),
            C::ImportPicture => self.ask_for_file(FileDialogKind::Relief),
            C::TileMeanings => self.ask_about_tiles(),
            C::Export(ending) => self.ask_for_file(FileDialogKind::Export { tab: id, ending }),
            C::ExportPicture => self.ask_for_picture(),
            C::ExportFilm => self.ask_for_file(FileDialogKind::Animation { tab: id }),
            C::ExportAgain => {
                if let Some(export) = tab.exchanges.last_export.clone() {
                    self.export(self.current, export);
                }
            }
            C::ExportOnSave => {
                tab.exchanges.last_export.iter_mut().for_each(|export| export.on_every_save ^= true);
                self.remember_export(self.current);
            }
            C::EngineNames => self.change_preferences(|it| it.export_options.engine_names ^= true),
            C::CompareWithFile => self.ask_for_file(FileDialogKind::CompareWith),
            C::Merge => self.ask_for_file(FileDialogKind::MergeBase),
            C::Reload => self.reload(id, true),
            C::Restore => self.restore_recovery_copies(),
            C::Close => self.close(id),
            C::Quit => self.quit(),

            C::Undo | C::Redo => self.travel(command == C::Undo),
            C::Cancel => self.let_go(),
            // Any command ends the gesture, and this one does no more.
            C::Finish => {}
            C::Delete if deletes_chosen => self.delete_chosen(),
            C::Copy if copies_chosen => self.copy_chosen(),
            C::Cut if copies_chosen => {
                self.copy_chosen();
                self.delete_chosen();
            }
            C::Cut => self.tools.apply_to_selection(tab, OperationKind::CutSelection),
            C::Copy => self.tools.apply_to_selection(tab, OperationKind::CopySelection),
            C::Delete => self.tools.apply_to_selection(tab, OperationKind::DeleteSelection),
            C::Paste => self.clipping.clone().into_iter().for_each(|clipping| self.take_up(clipping.stamp)),
            C::Turn(Turning::Clockwise) => self.tools.turn(tab, HexTransform::clockwise(1)),
            C::Turn(Turning::Anticlockwise) => self.tools.turn(tab, HexTransform::clockwise(5)),
            C::Turn(Turning::LeftToRight) => {
                self.tools.turn(tab, HexTransform::left_to_right(map.grid().layout()))
            }
            C::Turn(Turning::TopToBottom) => {
                self.tools.turn(tab, HexTransform::top_to_bottom(map.grid().layout()))
            }
            C::SelectAll => tab.document.select(HexSet::new(map.grid()).inverted()),
            C::SelectNone => tab.document.select(HexSet::new(map.grid())),
            C::InvertSelection => tab.document.select(tab.document.selection().inverted()),
            C::ThroughAll => settings.through_all ^= true,
            C::KeepStamp => self.dialogs.push(Dialog::Prompt(TextPrompt::StampName, String::new())),
            C::NameRegion => self.dialogs.push(Dialog::Prompt(TextPrompt::RegionName, String::new())),
            C::Crop => self.dialogs.extend(
                tab.document
                    .selection()
                    .bounds()
                    .map(|block| Dialog::Reshape(Reshape::crop(map.grid(), block))),
            ),

            C::Tool(tool) => self.take_tool(tool),
            C::SmallerBrush => settings.radius = settings.radius.saturating_sub(1),
            C::LargerBrush => settings.radius = (settings.radius + 1).min(MAX_RADIUS),
            C::Symmetry(symmetry) => settings.symmetry = symmetry,

            C::CentreSymmetry => tab.centre_symmetry(),

            C::Workspace(workspace) => self.enter(workspace),
            C::NextTab => self.select_tab((self.current + 1) % self.tabs.len()),
            C::Dock(dock) => self.show_dock(Some(dock).filter(|_| self.dock() != Some(dock))),
            C::ZoomIn => tab.camera.zoom(ZOOM_STEP, Point::ZERO),
            C::ZoomOut => tab.camera.zoom(1.0 / ZOOM_STEP, Point::ZERO),
            C::ResetZoom => tab.camera.reset_zoom(),
            C::Fit => tab.camera.fit(),
            C::GoToHex => self.dialogs.push(Dialog::Prompt(TextPrompt::Hex, String::new())),
            C::Overlay(overlay) => tab.view.overlay = overlay,
            C::SideBySide => tab.view.side_by_side ^= true,
            C::Trace => self.ask_for_file(FileDialogKind::Trace),
            C::StopTracing => (tab.view.tracing, tab.view.awaited_tracing) = (None, None),
            C::Grid => self.change_preferences(|it| it.grid ^= true),
            C::LeftPanel => self.change_preferences(|it| it.left_panel ^= true),
            C::RightPanel => self.change_preferences(|it| it.right_panel ^= true),
            C::Scroll(right, down) => tab.camera.pan(-SCROLL_STEP * Point::new(right.into(), down.into())),
            C::Scrolling(scrolling) => self.change_preferences(|it| it.scrolling = scrolling),
            C::Minimap => self.change_preferences(|it| it.minimap ^= true),
            C::ShowAbove => self.change_preferences(|it| it.shows_above ^= true),
            C::ShowBelow => self.change_preferences(|it| it.shows_below ^= true),
            C::LightTheme => self.change_preferences(|it| it.light_theme ^= true),
            C::LargerInterface => {
                self.change_preferences(|it| it.sizes.percent = it.sizes.percent.saturating_add(25).min(300))
            }
            C::SmallerInterface => {
                self.change_preferences(|it| it.sizes.percent = it.sizes.percent.saturating_sub(25).max(75))
            }

            C::Layer(layer) => self.select_layer(map.layer_index(&layer.into()).unwrap_or_default()),
            C::LayerUp | C::LayerDown => {
                let next = tab.next_layer(command == C::LayerDown).cloned();
                next.into_iter().for_each(|layer| self.view_layer(&layer));
            }
            C::HideLayer => toggle(&mut tab.view.hidden, layer),
            C::LockLayer => toggle(&mut tab.view.locked, layer),
            C::RemoveLayer => self.remove_layer(),
            C::Players => self.dialogs.push(Dialog::Players(map.metadata().players.clone())),
            C::Reshape => self.dialogs.push(Dialog::Reshape(Reshape::none(map.grid()))),
            C::Properties => {
                let properties = map.layer(tab.layer()).properties.as_ref().clone();
                self.dialogs.push(Dialog::Properties(Box::new(map.metadata().clone()), properties));
            }

            C::Rewind => tab.siege.seek(0),
            C::StepBack => tab.siege.seek(beat - 1),
            C::Play => tab.siege.play_or_pause(),
            C::StepForward => tab.siege.seek(beat + 1),
            C::SkipToEnd => tab.siege.seek(usize::MAX),
            C::NewSeed if tab.workspace == Workspace::Paint || tab.document.draft.is_some() => {
                self.tools.roll_again()
            }
            C::NewSeed => self.roll_seed(),
            C::ClearPlan => tab.document.edit_plan("Clear the plan", |plan| *plan = plan.cleared()),
            C::Page(page) => self.show_page(page),
            C::WorstRun => {
                let worst = tab.lab.odds.current().map(|it| it.after.histogram(Loss::Columns).worst());
                worst.into_iter().for_each(|(_, run)| self.replay(run));
            }
            C::KeepBaseline => self.keep_baseline(),
            C::AdviseSelection => self.advise_selection(),
            C::PinResult => self.pin_result(),
            C::PinOdds => self.pin_odds(),
            C::PinWaysIn => self.pin_ways_in(),
            C::ExportLog => self.ask_for_file(FileDialogKind::Log { tab: id }),
            C::ExportReport => self.ask_for_file(FileDialogKind::Report { tab: id }),
            C::Compare => tab.shows_maps[tab.workspace as usize] ^= true,
            C::Apply => self.apply_preview(),

            C::Mods => self.dialogs.push(Dialog::Mods),
            C::AddMod => self.ask_for_file(FileDialogKind::Mod),
            C::OpenRecipe => self.ask_for_file(FileDialogKind::Recipe),
            C::SaveRecipe => self.ask_for_file(FileDialogKind::SaveRecipe { tab: id, then_close: false }),
            C::RevertRecipe => self.generator().revert(),
            C::Gallery => self.generator().shows_gallery ^= true,
            C::Alone => self.generator().shows_part_alone ^= true,
            C::Pin => {
                let generator = self.generator();
                generator.toggle_pin(generator.spec.seed);
            }
            C::StopGenerating => self.stop_jobs(JobKind::Generator),
            C::LockHexes | C::UnlockHexes => self.lock_selection(command == C::LockHexes),

            C::Tour => self.begin_tour(),
            C::Welcome => self.dialogs.push(Dialog::Welcome),
            C::Keys => self.dialogs.push(Dialog::Keys(None)),
            C::SearchCommands => self.dialogs.push(Dialog::CommandSearch { search: String::new(), row: 0 }),
        }
    }

    /// Switches a layer's lock or its visibility, whichever layer is the current one.
    pub fn toggle_layer(&mut self, layer: &Id, lock: bool) {
        self.end_gesture();
        let view = &mut self.tab_mut().view;
        toggle(if lock { &mut view.locked } else { &mut view.hidden }, layer.clone());
    }

    /// Escape goes back one thing at a time: the gesture, the stamp, the chosen object, the selection.
    fn let_go(&mut self) {
        if self.tools.is_busy() {
            return self.tools.cancel(&mut self.tabs[self.current]);
        }
        self.end_gesture();
        let tab = &mut self.tabs[self.current];
        if self.tools.tool() == Tool::Stamp {
            self.tools.set_tool(Tool::Brush);
        } else if tab.chosen().is_some() {
            tab.chosen = None;
        } else {
            tab.document.select(HexSet::new(tab.document.map().grid()));
        }
    }

    fn take_tool(&mut self, tool: Tool) {
        if let Some(dock) = self.tools.activate(tool) {
            self.show_dock(Some(dock));
        }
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

    fn roll_seed(&mut self) {
        let seed = RandomState::new().hash_one(0) % 1_000_000;
        let tab = self.tab_mut();
        match (tab.workspace, &mut tab.generator) {
            (Workspace::Generate, Some(generator)) => generator.spec.seed = seed,
            _ => tab.document.edit_plan("Roll a new seed", |plan| (plan.seed, plan.run) = (seed, 0)),
        }
    }

    fn apply_preview(&mut self) {
        let tab = self.tab_mut();
        let plan = tab.document.plan().clone();
        if tab.workspace == Workspace::Siege {
            // The map now holds what the steps did, and must not suffer them twice.
            let (map, toll) = (tab.siege.timeline().map().clone(), tab.siege.timeline().losses());
            if self.apply("Apply the siege", map, plan.cleared()) {
                self.tell(format!("Applied to the map: {toll}"));
            }
        } else if let Some(world) = tab.generator.as_ref().and_then(|it| it.current_world(tab.document.map()))
        {
            let world = world.clone();
            if !self.apply("Generate", world, plan) {
                return;
            }
            let tab = self.tab_mut();
            tab.layer = tab.previewed_layer().clone();
            tab.generator.iter_mut().for_each(|generator| generator.warning = None);
            self.enter(Workspace::Paint);
            self.tell("The new world is on the map; Undo takes it back");
        }
    }
}
