//! Shorthands with which a test drives the editor. Most send one request, and return when it has run.
//!
//! A request that starts a job returns before that job has ended. [`Editor::settle`] waits for the jobs.

use std::path::Path;
use std::sync::Arc;
use std::time::{Duration, Instant};

use super::prelude::MAX_WAIT;
use crate::editor::actions::{opening, reloading, switching_tabs, undo_steps};
use crate::editor::requests::Request;
use crate::editor::{
    ChosenItem, Command, DialogRequest, Document, Editor, Example, FileDialogKind, FileRequest,
    GenerateRequest, Generator, HeldKeys, Ink, JobKind, MapEdit, ObjectChange, ObjectRequest, PointerEvent,
    SiegeRequest, Tab, TabId, TextPrompt, ToolRequest, ViewRequest,
};
use crate::grid::{Coord, Grid};
use crate::id::Id;
use crate::map::{LayerIndex, Map, Object, Player, Reshape, Stamp};
use crate::siege::Plan;

impl Editor {
    /// Sends a request, and runs the queue until it is empty.
    pub fn request(&mut self, request: impl Into<Request>) {
        self.send(request);
        let started = Instant::now();
        loop {
            self.run_requests();
            if !self.has_waiting_requests() {
                return;
            }
            assert!(started.elapsed() < MAX_WAIT, "gave up waiting for a request after {MAX_WAIT:?}");
            std::thread::sleep(Duration::from_micros(100));
        }
    }

    /// Ends the gesture, and does nothing else.
    pub fn commit_gesture(&mut self) {
        self.request(Command::Finish);
    }

    /// The tab in front, for a test of the window that sets up what no request can.
    pub fn tab_to_set_up(&mut self) -> &mut Tab {
        self.tab_mut()
    }

    /// Gives up quitting and saving, as cancelling their dialogs would.
    pub fn cancel_quitting_and_saving(&mut self) {
        self.back_out();
    }

    /// Changes the map as one undo step, and returns false if a lock refuses that.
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

    /// Checks the open files for changes at once, without waiting for the watcher.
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

    /// Selects one object, and changes it as the inspector does.
    pub fn change_object(&mut self, object: &Arc<Object>, change: ObjectChange) {
        self.tab_mut().select_objects(&[Arc::clone(object)].into_iter().collect());
        self.request(ObjectRequest::Change(change));
    }

    pub fn click_preview(&mut self, at: Coord) {
        self.request(SiegeRequest::ClickPreview(at, HeldKeys::default()));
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
}
