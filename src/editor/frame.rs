//! What the editor does by itself in each frame, and when its window closes.
//!
//! A frame calls [`Editor::update`] first, then runs the user's requests, and calls [`Editor::refresh`] before it draws
//! what depends on them.

use super::Editor;
use super::actions::tour::advance_tour;
use super::actions::{
    autosave, balancing, clipboard, closing, finding, mods, navigation, pinning, recipes, reloading,
};
use super::dialog::Dialog;
use super::jobs::JobKind;
use super::panel::Panel;
use super::requests::file::FileRequest;
use super::requests::script::ScriptRequest;
use super::requests::siege::SiegeRequest;
use crate::error::Result;

impl Editor {
    /// Takes in the results of jobs, and moves the animations on by `seconds`.
    pub fn update(&mut self, seconds: f32) {
        let tab = self.tabs.current_mut();
        self.tools.use_radius_of_ink(tab.document.map(), tab.layer());
        self.tools.poll(tab);
        if let Some(advice) = tab.siege.lab.take_applied_advice() {
            self.send(SiegeRequest::AdviceReady(Box::new(advice)));
        }
        clipboard::take_tool_report(self);
        for outcome in self.files.tasks.take_outcomes() {
            self.send(outcome);
        }
        self.tab_mut().scripts.poll();
        if self.tab().scripts.ended.is_some() && !self.has_waiting_requests() {
            self.send(ScriptRequest::Finish);
        }
        self.run_requests();

        // The editor's own write changes a file too, so the check waits until that write has been taken in.
        if !self.has_file_work() && self.files.watcher.take_has_changed() {
            reloading::check_files(self);
        }
        recipes::follow_named_files(self);
        self.files.watch(&self.tabs);
        mods::load_named_mods(self);
        if !self.has_waiting_requests() && self.files.rulesets.has_newer_rules_for(&self.tabs) {
            self.send(FileRequest::UseNewestRules);
        }
        if !self.has_file_work()
            && let Some(tab) = closing::next_tab_to_ask_about(self)
        {
            self.send(FileRequest::Close(tab));
        }
        self.run_requests();
        self.tab_mut().animate(seconds);
    }

    /// Makes an undo step of what the requests have done to the recipe. `is_under_way` says that the user is still
    /// dragging or typing, so that further changes join the same step.
    pub fn record_recipe_changes(&mut self, is_under_way: bool) {
        self.tab_mut().record_recipe_changes(is_under_way);
    }

    /// Starts the jobs that bring the previews, the panels and Doline's own files up to date with the documents.
    pub fn refresh(&mut self) {
        autosave::keep_work_safe(self);
        advance_tour(self);
        pinning::finish_pinning_result(self);
        balancing::finish_opening_case(self);
        finding::refresh(self);
        // The name of a new label is typed in the inspector.
        if self.tab().paint.wants_name {
            navigation::raise_panel(self, Panel::Inspector);
        }
        let shown = self.layout().shown();
        let setup = self
            .dialogs
            .iter()
            .find_map(|dialog| if let Dialog::ImportExport(setup) = dialog { Some(setup) } else { None });
        let tab = self.tabs.current_mut();
        tab.siege.preview.playback.set_stepped(self.preferences.current().reduces_motion);
        let jobs = self.jobs.starter(JobKind::Minor).for_tab(tab.id);
        tab.refresh(&shown, setup, &self.preferences.current().mods_with_allowed_scripts, &jobs);
    }

    /// Text that the window must put on the system's clipboard.
    pub fn take_clipboard_text(&mut self) -> Option<String> {
        self.clipboard.take_outgoing_text()
    }

    /// Writes all that is not yet on the disk, and waits for it. The window has gone by now, in good order or not.
    /// Unsaved work is left as recovery copies, to be offered at the next start.
    pub fn shut_down(&mut self) -> Result<()> {
        self.run_requests();
        let work = autosave::flush(self, closing::has_unsaved_work(self));
        let preferences = self.preferences.flush();
        work.and(preferences)
    }
}
