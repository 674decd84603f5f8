//! The editor's dealings with the disk: the files being read and written, the files being watched, and Doline's own
//! folder with its stamps, tab states and recovery copies.

pub(crate) mod file_dialog_kind;
pub(crate) mod file_write;
pub(crate) mod loaded_map;
pub(crate) mod mod_stamps;
pub(crate) mod outcome;
pub(crate) mod recovery;
pub(crate) mod recovery_copy;
pub(crate) mod rulesets;
pub(crate) mod saved_parts;
pub(crate) mod stamp_library;
pub(crate) mod tab_state;
pub(crate) mod tasks;
pub(crate) mod watcher;

use std::cell::OnceCell;
use std::path::PathBuf;
use std::sync::Arc;

use recovery::Recovery;
use rulesets::Rulesets;
use stamp_library::StampLibrary;
use tab_state::TabStates;
use tasks::FileTasks;
use watcher::Watcher;

use super::jobs::Jobs;
use super::tab_id::TabId;
use super::tabs::Tabs;
use super::tabs::tab::Tab;
use crate::rules::Rules;

pub(crate) struct Files {
    /// Doline's own folder, if the system has one.
    pub home: Option<PathBuf>,
    pub tasks: FileTasks,
    pub watcher: Watcher,
    pub rulesets: Rulesets,
    pub recovery: Option<Recovery>,
    pub tab_states: Option<TabStates>,
    /// The library is read when it is first wanted.
    stamp_library: OnceCell<StampLibrary>,
    /// The tab whose map is being saved only so that its plan can be saved next.
    pub plan_awaiting_map: Option<TabId>,
}

impl Files {
    pub fn new(rules: Arc<Rules>, home: Option<PathBuf>, jobs: Jobs) -> Self {
        Self {
            watcher: Watcher::new(Arc::clone(jobs.wake())),
            tasks: FileTasks::new(jobs),
            rulesets: Rulesets::new(rules),
            recovery: home.as_deref().map(Recovery::new),
            tab_states: home.as_deref().map(TabStates::new),
            stamp_library: OnceCell::new(),
            plan_awaiting_map: None,
            home,
        }
    }

    pub fn stamp_folder(&self) -> Option<PathBuf> {
        self.home.as_ref().map(|home| home.join("stamps"))
    }

    pub fn stamp_library(&self) -> &StampLibrary {
        self.stamp_library
            .get_or_init(|| StampLibrary::load(self.stamp_folder().as_deref(), self.rulesets.general()))
    }

    /// Has the library read again when it is next wanted.
    pub fn forget_stamp_library(&mut self) {
        self.stamp_library.take();
    }

    /// Whether the tab's scratch plan and recipe are kept in Doline's folder. They are known by the map's file.
    pub fn keeps_state_of(&self, tab: &Tab) -> bool {
        self.tab_states.is_some() && tab.document.path.is_some()
    }

    /// Tells the watcher of the files of every open map, recipe and mod.
    pub fn watch(&self, tabs: &Tabs) {
        let mut files = Vec::new();
        for tab in tabs.all() {
            files.extend(tab.document.path.clone().map(|path| (path, tab.seen_on_disk)));
            files.extend(tab.generator.as_ref().and_then(|generator| generator.source.file.clone()));
            files.extend(tab.generator.iter().flat_map(|generator| generator.followed_files.clone()));
        }
        files.extend(self.rulesets.files().cloned());
        self.watcher.set_files(files);
    }
}
