//! The editor without its window.
//!
//! An [`Editor`] is a handful of parts, and each part owns its state: the `tabs` with their documents and workspaces,
//! the `tools`, the `files` and the `jobs`. Work that involves several parts is a function in `actions`.
//!
//! The window reads the editor and sends it `requests`, among them the `commands` of the menus. Nothing here waits for
//! a job, plays a siege or syncs a file on the window's thread, until [`Editor::shut_down`].

mod actions;
mod allowed_scripts;
mod clipboard;
mod commands;
mod context;
mod dialog;
mod document;
mod examples;
mod file_name;
mod files;
mod find_form;
mod frame;
mod glossary;
mod help;
mod ink_lists;
mod jobs;
mod layer_shortcuts;
mod layout;
mod panel;
mod preference_store;
mod preferences;
mod queries;
mod requests;
mod seen_file;
mod shared;
mod tab_id;
mod tabs;
#[cfg(test)]
pub(crate) mod tests;
mod tools;
mod tour;
mod workspaces;

use std::path::PathBuf;
use std::sync::Arc;

use clipboard::Clipboard;
use files::Files;
use help::Help;
use preference_store::PreferenceStore;
use requests::queue::RequestQueue;
use tabs::Tabs;
use tools::toolbox::Toolbox;
use tour::Tour;

use crate::error::Error;
use crate::rules::Rules;

pub(crate) use commands::Command;
pub(crate) use commands::edit_menu::Turning;
pub(crate) use commands::menus::{GESTURES, Menu, MenuSection, menus};
pub(crate) use commands::view_3d_menu::ViewPreset;
pub(crate) use context::EditorContext;
pub(crate) use dialog::{Dialog, NewMap, TextPrompt};
pub(crate) use document::Document;
pub(crate) use document::recipe_history::RecipeTuning;
pub(crate) use examples::{EXAMPLES, Example};
pub(crate) use files::file_dialog_kind::FileDialogKind;
pub(crate) use files::file_write::FileWrite;
pub(crate) use files::loaded_map::LoadedMap;
pub(crate) use find_form::FindForm;
pub(crate) use glossary::{GLOSSARY, Term};
pub(crate) use help::{HelpLookup, HelpSubject};
pub(crate) use ink_lists::InkLists;
pub(crate) use jobs::{Derived, Job, JobKind, JobProgress, Jobs, Wake};
pub(crate) use layout::model::{
    LayoutEdit, MIN_GROUP_LENGTH, PanelLayout, Place, Side, TabGroup, group_lengths,
};
pub(crate) use panel::Panel;
pub(crate) use preferences::{Preferences, Scrolling, WindowSizes};
pub(crate) use requests::balance::BalanceRequest;
pub(crate) use requests::dialog::DialogRequest;
pub(crate) use requests::field::FieldRequest;
pub(crate) use requests::file::FileRequest;
pub(crate) use requests::generate::GenerateRequest;
pub(crate) use requests::help::HelpRequest;
pub(crate) use requests::map_edit::MapEdit;
pub(crate) use requests::objects::ObjectRequest;
pub(crate) use requests::plan_edit::PlanEdit;
pub(crate) use requests::preference::PreferenceRequest;
pub(crate) use requests::ruleset::RulesetRequest;
pub(crate) use requests::script::ScriptRequest;
pub(crate) use requests::siege::SiegeRequest;
pub(crate) use requests::tool::ToolRequest;
pub(crate) use requests::turns::TurnsRequest;
pub(crate) use requests::view::ViewRequest;
pub(crate) use shared::Shared;
pub(crate) use tab_id::TabId;
pub(crate) use tabs::camera::Camera;
pub(crate) use tabs::import_export_setup::ImportExportSetup;
pub(crate) use tabs::ruleset_form::editable_mods;
pub(crate) use tabs::script_consent::ScriptQuestion;
pub(crate) use tabs::scripts::{ConsoleLineKind, ScriptForm};
pub(crate) use tabs::tab::Tab;
pub(crate) use tabs::view_3d::PaneContent;
pub(crate) use tools::common::behaviour::ToolContext;
pub(crate) use tools::common::entry_inks::ink_of_entry;
pub(crate) use tools::common::ink::Ink;
pub(crate) use tools::common::object_changes::MAX_COUNT;
pub(crate) use tools::common::operation::{HeldKeys, ObjectAction, ObjectChange};
pub(crate) use tools::common::options_form::OptionsForm;
pub(crate) use tools::common::palette::palette;
pub(crate) use tools::common::palette_categories::{PaletteCategory, best_match, palette_categories};
pub(crate) use tools::common::settings::{Filter, MAX_RADIUS, Settings};
pub(crate) use tools::common::tool_info::ToolGroup;
pub(crate) use tools::toolbox::GestureTrail;
pub(crate) use tools::toolbox::gestures::PointerEvent;
pub(crate) use tools::{Tool, ToolOptions};
pub(crate) use tour::TourStage;
pub(crate) use workspaces::Workspace;
pub(crate) use workspaces::generate::seed_gallery::GalleryCard;
pub(crate) use workspaces::generate::{Generator, RecipePart};
pub(crate) use workspaces::paint::chosen_item::ChosenItem;
pub(crate) use workspaces::paint::field_links::Link;
pub(crate) use workspaces::paint::field_pick::{PickOrder, PickTarget};
pub(crate) use workspaces::paint::object_summary::{Common, ObjectSummary};
pub(crate) use workspaces::paint::object_table::{ObjectColumn, ObjectFilter, ObjectQuery, ObjectRow};
pub(crate) use workspaces::siege::clause_place::{ClauseItem, ClausePick, ClausePlace};
pub(crate) use workspaces::siege::lab::AdviceTarget;
pub(crate) use workspaces::siege::lab_page::LabPage;
pub(crate) use workspaces::siege::playback::{Direction, Playback, SPEEDS};
pub(crate) use workspaces::siege::route_query::{RouteQuery, RouteResult};
pub(crate) use workspaces::siege::sweeping::RunningSweep;

/// A line for the status bar, which stays until the user does something else.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Notice {
    pub text: String,
    pub is_warning: bool,
}

pub(crate) struct Editor {
    tabs: Tabs,
    pub tools: Toolbox,
    files: Files,
    jobs: Jobs,
    requests: RequestQueue,
    preferences: PreferenceStore,
    clipboard: Clipboard,
    /// The last dialog is the one on top.
    pub dialogs: Vec<Dialog>,
    /// The dialog that waits while the value of a field is picked on the map, and the layer that was current before.
    dialog_set_aside: Option<(Dialog, crate::id::Id)>,
    pub notice: Option<Notice>,
    pub help: Help,
    tour: Option<Tour>,
    /// Whether the user has asked to quit, and is being asked about unsaved work.
    is_quitting: bool,
}

impl Editor {
    /// `home` is the folder for preferences, stamps and recovery copies. Without one, none of them is kept.
    pub fn new(rules: Arc<Rules>, home: Option<PathBuf>, wake: Wake) -> Self {
        let jobs = Jobs::new(Arc::clone(&wake));
        let (preferences, preferences_error) = PreferenceStore::open(home.clone());
        let mut editor = Self {
            tabs: Tabs::new(Document::blank(&rules)),
            tools: Toolbox::new(jobs.clone()),
            files: Files::new(rules, home, jobs.clone()),
            jobs,
            requests: RequestQueue::default(),
            preferences,
            clipboard: Clipboard::default(),
            dialogs: Vec::new(),
            dialog_set_aside: None,
            notice: None,
            help: Help::default(),
            tour: None,
            is_quitting: false,
        };
        // The offer to restore unsaved work must not lie behind a dialog.
        if editor.recovery_copies().is_empty() {
            editor.dialogs.push(Dialog::Welcome);
        }
        if let Some(error) = preferences_error {
            editor.warn(format!("Your preferences could not be read: {error}"));
        }
        editor
    }

    /// The tab in front.
    fn tab_mut(&mut self) -> &mut Tab {
        self.tabs.current_mut()
    }

    fn tell(&mut self, text: impl Into<String>) {
        self.notice = Some(Notice { text: text.into(), is_warning: false });
    }

    fn warn(&mut self, text: impl Into<String>) {
        self.notice = Some(Notice { text: text.into(), is_warning: true });
    }

    /// Shows an error in a dialog, and abandons the larger action that the failed work belonged to.
    fn fail(&mut self, title: &'static str, error: Error) {
        self.back_out();
        self.dialogs.push(Dialog::Failure { title, error });
    }

    /// Cancels a pending quit, and a pending save of a plan after its map.
    fn back_out(&mut self) {
        self.is_quitting = false;
        self.files.plan_awaiting_map = None;
    }

    fn close_welcome(&mut self) {
        self.dialogs.retain(|dialog| *dialog != Dialog::Welcome);
    }
}
