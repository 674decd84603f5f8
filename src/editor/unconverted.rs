//! Methods that send one request and return when it has run, for the parts of the window that do not send their own.

use std::path::Path;
use std::sync::Arc;

use super::Editor;
use super::actions::{opening, reloading, switching_tabs, undo_steps};
use super::commands::Command;
use super::dialog::TextPrompt;
use super::dock_tab::DockTab;
use super::document::Document;
use super::document::plan_file::SavedPlan;
use super::examples::Example;
use super::files::file_dialog_kind::FileDialogKind;
use super::files::file_write::FileWrite;
use super::files::loaded_map::LoadedMap;
use super::jobs::JobKind;
use super::preferences::Preferences;
use super::requests::Request;
use super::requests::dialog::DialogRequest;
use super::requests::file::FileRequest;
use super::requests::generate::GenerateRequest;
use super::requests::map_edit::MapEdit;
use super::requests::plan_edit::PlanEdit;
use super::requests::siege::SiegeRequest;
use super::requests::tool::ToolRequest;
use super::requests::view::ViewRequest;
use super::tab_id::TabId;
use super::tabs::import_export_setup::ImportExportSetup;
use super::tools::common::ink::Ink;
use super::tools::toolbox::gestures::PointerEvent;
use super::workspaces::generate::Generator;
use super::workspaces::paint::chosen_item::ChosenItem;
use crate::error::Result;
use crate::file::Replacement;
use crate::grid::{Coord, Grid};
use crate::id::{Id, PlayerId};
use crate::map::{LayerIndex, Map, Object, Player, Region, Reshape, Stamp};
use crate::siege::{Countermeasure, Plan, PlanPart};
use crate::survey::Problem;

#[allow(dead_code)]

impl Editor {
    pub fn request(&mut self, request: impl Into<Request>) {
        self.send(request);
        loop {
            self.run_requests();
            if !self.has_waiting_requests() {
                return;
            }
            std::thread::sleep(std::time::Duration::from_micros(100));
        }
    }

    /// Ends the gesture, and does nothing else.
    pub fn commit_gesture(&mut self) {
        self.request(Command::Finish);
    }

    pub fn edit(&mut self, name: &str, change: impl FnOnce(&mut Map)) -> bool {
        self.commit_gesture();
        undo_steps::edit(self, name, change)
    }

    pub fn generator(&mut self) -> &mut Generator {
        self.tab_mut().generator_mut()
    }

    pub fn add_tab(&mut self, document: Document) {
        self.commit_gesture();
        switching_tabs::add_tab(self, document);
    }

    pub fn open_example(&mut self, example: Example, plan: Plan) {
        self.commit_gesture();
        opening::open_example(self, example, plan);
    }

    pub fn look_at_files(&mut self) {
        reloading::check_files(self);
        self.update(0.0);
    }

    pub fn run(&mut self, command: Command) {
        self.request(command);
    }

    pub fn point(&mut self, event: PointerEvent) {
        self.request(ToolRequest::Pointer(event));
    }

    pub fn choose_ink(&mut self, ink: Ink) {
        self.request(ToolRequest::ChooseInk(ink));
    }

    pub fn take_up(&mut self, stamp: Arc<Stamp>) {
        self.request(ToolRequest::TakeUpStamp(stamp));
    }

    pub fn paste_text(&mut self, text: &str) {
        self.request(ToolRequest::PasteText(text.into()));
    }

    pub fn select_tab(&mut self, index: usize) {
        self.request(ViewRequest::SelectTab(self.tabs()[index].id));
    }

    pub fn select_layer(&mut self, layer: LayerIndex) {
        self.request(ViewRequest::SelectLayer(self.tab().document.map().layer(layer).id().clone()));
    }

    pub fn choose(&mut self, item: ChosenItem) {
        self.request(ViewRequest::Choose(item));
    }

    pub fn stop_jobs(&mut self, kind: JobKind) {
        self.request(ViewRequest::StopJobs(kind));
    }

    pub fn set_players(&mut self, players: Vec<Player>) {
        self.request(MapEdit::SetPlayers(players));
    }

    pub fn reshape(&mut self, reshape: Reshape) {
        self.request(MapEdit::Reshape(reshape));
    }

    pub fn add_layer(&mut self, id: &Id) {
        self.request(MapEdit::AddLayer(id.clone()));
    }

    pub fn delete_chosen(&mut self) {
        self.request(MapEdit::DeleteChosen);
    }

    pub fn change_object(&mut self, old: &Object, new: Object, field: &str) {
        self.request(MapEdit::ChangeObject {
            old: Box::new(old.clone()),
            new: Box::new(new),
            field: field.into(),
        });
    }

    pub fn click_preview(&mut self, at: Coord) {
        self.request(SiegeRequest::ClickPreview(at));
    }

    pub fn reload_recipe(&mut self) {
        self.request(GenerateRequest::ReloadRecipe);
    }

    pub fn open(&mut self, path: &Path) {
        self.request(FileRequest::Open(path.to_owned()));
    }

    pub fn new_map(&mut self, grid: Grid) {
        self.request(FileRequest::NewMap(grid));
    }

    pub fn file_chosen(&mut self, kind: FileDialogKind, path: &Path, is_confirmed: bool) {
        self.request(FileRequest::FileChosen { kind, path: path.to_owned(), is_confirmed });
    }

    pub fn discard(&mut self, tab: TabId) {
        self.request(FileRequest::CloseWithoutSaving(tab));
    }

    pub fn take_answer(&mut self, prompt: TextPrompt, text: &str) {
        self.request(DialogRequest::AnswerPrompt(prompt, text.into()));
    }
    pub fn point_out(&mut self, layer: Option<LayerIndex>, hexes: Vec<Coord>) {
        self.request(SiegeRequest::PointOut { layer, hexes });
    }

    pub fn view_layer(&mut self, id: &Id) {
        self.request(ViewRequest::SelectLayer(id.clone()));
    }

    pub fn show_dock(&mut self, dock: Option<DockTab>) {
        self.request(ViewRequest::ShowDock(dock));
    }

    pub fn replay(&mut self, run: u64) {
        self.request(SiegeRequest::Replay(run));
    }

    pub fn go_to(&mut self, layer: &Id, at: Coord) {
        self.request(ViewRequest::GoTo { layer: layer.clone(), at });
    }

    pub fn write_over(&mut self, tab: TabId, write: FileWrite, files: &[Replacement]) {
        self.request(FileRequest::Overwrite { tab, write, files: files.to_vec() });
    }

    pub fn travel_to(&mut self, steps: usize) {
        self.request(ViewRequest::GoToHistoryPosition(steps));
    }

    pub fn toggle_layer(&mut self, layer: &Id, lock: bool) {
        self.request(if lock {
            ViewRequest::ToggleLayerLock(layer.clone())
        } else {
            ViewRequest::ToggleLayerHidden(layer.clone())
        });
    }

    pub fn take_sketch(&mut self, setup: &ImportExportSetup, map: Map) {
        self.request(FileRequest::ApplySetup { setup: Box::new(setup.clone()), result: Box::new(map) });
    }

    pub fn take_plan(&mut self, plan: Plan, _: Option<SavedPlan>) {
        self.request(SiegeRequest::UsePlan(Box::new(plan)));
    }

    pub fn take_advice(&mut self, measure: &Countermeasure, owner: &PlayerId) {
        self.request(SiegeRequest::TakeAdvice { measure: measure.clone(), owner: owner.clone() });
    }

    pub fn settle_recipe(&mut self, tab: TabId, saves: bool) {
        self.request(if saves {
            FileRequest::SaveRecipeAndClose(tab)
        } else {
            FileRequest::DropRecipeAndClose(tab)
        });
    }

    pub fn save(&mut self, tab: TabId, _: bool) {
        self.request(FileRequest::SaveMapAndClose(tab));
    }

    pub fn remove_from_plan(&mut self, part: &PlanPart) {
        self.request(PlanEdit::RemoveUnfitPart(part.clone()));
    }

    pub fn receive(&mut self, loaded: Result<LoadedMap>) {
        self.request(FileRequest::ShowLoaded(Box::new(loaded)));
    }

    pub fn next_stop(&mut self) {
        self.request(ViewRequest::NextTourStage);
    }

    pub fn end_tour(&mut self) {
        self.request(ViewRequest::EndTour);
    }

    pub fn keep_own_version(&mut self, _: TabId) {
        self.request(FileRequest::KeepOwnVersion);
    }

    pub fn keep_mapping(&mut self) {
        self.request(FileRequest::SaveMapping);
    }

    pub fn go_to_problem(&mut self, problem: &Problem, map: &Map) {
        self.request(ViewRequest::GoToProblem {
            problem: Box::new(problem.clone()),
            found_on: Box::new(map.clone()),
        });
    }

    pub fn discard_recovery_copies(&mut self) {
        self.request(FileRequest::DiscardRecoveryCopies);
    }

    pub fn delete_stamp(&mut self, path: &Path) {
        self.request(FileRequest::DeleteStamp(path.to_owned()));
    }

    pub fn close(&mut self, tab: TabId) {
        self.request(FileRequest::Close(tab));
    }

    pub fn change_region(&mut self, region: Region, field: &str) {
        self.request(MapEdit::ChangeRegion { region: Box::new(region), field: field.into() });
    }

    pub fn change_preferences(&mut self, change: impl FnOnce(&mut Preferences)) {
        self.preferences.change(change);
    }

    pub fn objection(&self, prompt: TextPrompt, text: &str) -> Option<String> {
        prompt.objection(text, self.tab().document.map().grid())
    }
}
