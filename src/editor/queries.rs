//! What the window can ask about the editor as a whole. The parts answer all other questions themselves.

use std::path::PathBuf;
use std::sync::Arc;

use super::Editor;
use super::actions::{closing, scripts};
use super::files::mod_stamps::ModStamps;
use super::files::recovery_copy::RecoveryCopy;
use super::files::stamp_library::StampLibrary;
use super::jobs::Jobs;
use super::layout::model::PanelLayout;
use super::panel::Panel;
use super::preferences::Preferences;
use super::tabs::scripts::ScriptForm;
use super::tabs::tab::Tab;
use super::tools::common::ink::Ink;
use super::tour::TourStage;
use super::workspaces::Workspace;
use super::workspaces::siege::lab_page::LabPage;
use crate::error::Error;
use crate::id::Id;
use crate::rules::Rules;
use crate::script::{Purpose, Script, mod_scripts};

impl Editor {
    /// Whether the views outline regions. A player whom the map is viewed as knows of none.
    pub fn shows_regions(&self) -> bool {
        let tab = self.tab();
        let is_painting_one = || matches!(self.tools.ink(tab.document.map(), tab.layer()), Ink::Region(_));
        tab.viewer().is_none() && self.preferences().shows_regions || is_painting_one()
    }

    /// The tab in front.
    pub fn tab(&self) -> &Tab {
        self.tabs.current()
    }

    pub fn tabs(&self) -> &[Tab] {
        self.tabs.all()
    }

    pub fn jobs(&self) -> &Jobs {
        &self.jobs
    }

    pub fn preferences(&self) -> &Preferences {
        self.preferences.current()
    }

    /// The rules for a map that names no mod.
    pub fn rules(&self) -> &Arc<Rules> {
        self.files.rulesets.general()
    }

    /// The mods of the command line, which apply to every map.
    pub fn general_mods(&self) -> Vec<PathBuf> {
        self.rules().mod_paths()
    }

    /// Why the current map's mods are not in use as they now are on the disk.
    pub fn mod_error(&self) -> Option<&Error> {
        self.files.rulesets.error_for(&self.tab().document)
    }

    /// Why the script of a form cannot run now, if it cannot.
    pub fn objection_to_script(&self, form: &ScriptForm) -> Option<&'static str> {
        scripts::objection(self, form)
    }

    /// The mods' scripts that are commands, each with its name, title and description.
    pub fn script_commands(&self) -> Vec<(Id, String, String)> {
        let mut commands = Vec::new();
        for (applied, file) in mod_scripts(self.tab().document.map().rules()) {
            let (title, description) = match Script::of_mod_file(file) {
                Ok(script) if !script.is_for(Purpose::Command) => continue,
                Ok(script) if script.description.is_empty() => {
                    (script.title, format!("A script of {}", applied.name))
                }
                Ok(script) => (script.title, script.description),
                Err(error) => (file.name.title(), error.to_string()),
            };
            commands.push((file.name.clone(), title + "…", description));
        }
        commands
    }

    /// The unsaved work that an editor which was killed has left behind.
    pub fn recovery_copies(&self) -> &[RecoveryCopy] {
        self.files.recovery.as_ref().map_or(&[], |recovery| &recovery.recovery_copies)
    }

    pub fn is_recovery_postponed(&self) -> bool {
        self.files.recovery.as_ref().is_some_and(|recovery| recovery.is_postponed)
    }

    pub fn stamp_library(&self) -> &StampLibrary {
        self.files.stamp_library()
    }

    /// The stamps that the current map's mods bring.
    pub fn mod_stamps(&self) -> &[ModStamps] {
        self.files.rulesets.stamps_for(&self.tab().document)
    }

    /// Where the panels are in the workspace that is in view.
    pub fn layout(&self) -> &PanelLayout {
        self.preferences().layouts.of(self.tab().workspace)
    }

    /// Whether the contents of a panel are in view.
    pub fn shows(&self, panel: Panel) -> bool {
        self.layout().shown().contains(&panel)
    }

    /// The page of the siege lab that marks its answers on the map. Of several in view, it is the one that was last
    /// asked for. The Plan page has the map only while no other is in view.
    pub fn page(&self) -> Option<LabPage> {
        let shown = self.layout().shown();
        let last_asked_for = self.tab().siege.lab.page;
        let pages = LabPage::ALL.into_iter().filter(|page| shown.contains(&page.panel()));
        pages.max_by_key(|page| (*page != LabPage::Plan, *page == last_asked_for))
    }

    /// Whether a click on the preview adds a step to the plan. Otherwise it asks why the hex fell.
    pub fn is_aiming(&self) -> bool {
        self.tab().workspace == Workspace::Siege
            && self.tab().siege.preview.aims
            && !self.tab().document.plan().is_timed()
            && (self.shows(Panel::Plan) || self.page().is_none())
    }

    /// The stage of the tour, if the tour is on the map in front.
    pub fn tour(&self) -> Option<TourStage> {
        self.tour.filter(|tour| tour.tab == self.tab().id).map(|tour| tour.stage)
    }

    /// Whether background work will still change what is on screen.
    pub fn is_working(&self) -> bool {
        self.jobs.is_working(self.tab().id) || self.tab().scripts.is_busy() || self.has_waiting_requests()
    }

    /// Whether something on screen is moving.
    pub fn is_animating(&self) -> bool {
        let tab = self.tab();
        tab.flash.is_some() || tab.workspace == Workspace::Siege && tab.siege.preview.playback.is_moving()
    }

    /// Whether the user has asked to quit, and nothing is left to ask or to write.
    pub fn is_done(&self) -> bool {
        self.is_quitting && !self.has_file_work() && !closing::has_unsaved_work(self)
    }

    /// Whether a file is being read or written, or the outcome of that may still be in the queue.
    pub(super) fn has_file_work(&self) -> bool {
        !self.files.tasks.is_empty() || self.has_waiting_requests()
    }
}
