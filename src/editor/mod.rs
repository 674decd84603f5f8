//! The editor without its window: open maps, history, tools, commands and background work.

mod actions;
mod commands;
mod dialog;
mod document;
mod examples;
mod files;
mod focus;
mod jobs;
mod layer_shortcuts;
mod preferences;
mod shared;
mod tabs;
#[cfg(test)]
pub(crate) mod tests;
mod tools;
mod tour;
mod workspaces;

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::mpsc::Receiver;

use actions::clipboard::Clipping;
use actions::external_changes::Watcher;
use actions::mods::Ruleset;
use actions::opening::Task;
use actions::stamps::StampLibrary;
use files::recovery::{Recovery, RecoveryCopy};
use files::tab_state::KeptState;
use files::tab_state::store::StateStore;
use tools::toolbox::Toolbox;
use tour::Tour;
use workspaces::paint::object_table;

use crate::error::Error;
use crate::grid::{Coord, Grid};
use crate::id::Id;
use crate::map::{LayerIndex, Map};
use crate::rules::Rules;
use crate::siege::Plan;
use crate::survey::{self, NetworkNumbers, Overlay};

pub(crate) use actions::opening::LoadedMap;
pub(crate) use commands::Command;
pub(crate) use commands::edit_menu::Turning;
pub(crate) use commands::menus::{GESTURES, menus};
pub(crate) use dialog::{Dialog, NewMap, TextPrompt};
pub(crate) use document::Document;
pub(crate) use examples::{EXAMPLES, Example};
pub(crate) use files::file_dialog_kind::FileDialogKind;
pub(crate) use focus::{Chosen, DockTab, LabPage, Scrolling, TabId, Workspace};
pub(crate) use jobs::{Derived, Job, JobKind, JobProgress, Jobs, Wake};
pub(crate) use preferences::{Preferences, WindowSizes};
pub(crate) use shared::Shared;
pub(crate) use tabs::camera::Camera;
pub(crate) use tabs::import_export_setup::ImportExportSetup;
pub(crate) use tabs::tab::Tab;
pub(crate) use tools::Tool;
pub(crate) use tools::common::behaviour::ToolContext;
pub(crate) use tools::common::ink::{Ink, PaletteSection, palette};
pub(crate) use tools::common::operation::HeldKeys;
pub(crate) use tools::common::options_form::OptionsForm;
pub(crate) use tools::common::settings::{Filter, MAX_RADIUS};
pub(crate) use tools::common::tool_info::ToolGroup;
pub(crate) use tools::toolbox::GestureTrail;
pub(crate) use tools::toolbox::gestures::PointerEvent;
pub(crate) use tour::TourStage;
pub(crate) use workspaces::generate::seed_gallery::GalleryCard;
pub(crate) use workspaces::generate::{Generator, RecipePart};
pub(crate) use workspaces::paint::object_table::OBJECT_COLUMNS;
pub(crate) use workspaces::siege::lab::{AdviceTarget, RouteResult};
pub(crate) use workspaces::siege::preview::suppose_tech;

/// A line for the status bar, which stays until the user does something else.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Notice {
    pub text: String,
    pub is_warning: bool,
}

pub(crate) struct Editor {
    /// For a map that names no mod.
    rules: Arc<Rules>,
    /// The first is that one.
    rulesets: Vec<Ruleset>,
    /// Never empty.
    tabs: Vec<Tab>,
    current: usize,
    newest_tab: TabId,
    pub tools: Toolbox,
    /// The last is the one on top.
    pub dialogs: Vec<Dialog>,
    pub notice: Option<Notice>,
    preferences: Preferences,
    /// Where preferences, stamps and copies of unsaved work are kept, if anywhere.
    home: Option<PathBuf>,
    tasks: Vec<Task>,
    /// Hangs up when the last write that was started has ended.
    last_write: Option<Receiver<()>>,
    watcher: Watcher,
    recovery: Option<Recovery>,
    state_store: Option<StateStore>,
    /// What the store has of each tab whose map has a file.
    kept_states: Vec<KeptState>,
    /// Read when it is first wanted.
    library: Option<StampLibrary>,
    clipping: Option<Clipping>,
    /// Text that the window has yet to put on the system's clipboard.
    pub for_system_clipboard: Option<String>,
    quitting: bool,
    /// The map that is being saved only so that its plan can be.
    plan_awaits: Option<TabId>,
    tour: Option<Tour>,
    jobs: Jobs,
}

impl Editor {
    pub fn new(rules: Arc<Rules>, home: Option<PathBuf>, wake: Wake) -> Self {
        let jobs = Jobs::new(Arc::clone(&wake));
        let preferences = home.as_deref().map(Preferences::load);
        let recovery = home.as_deref().map(Recovery::new);
        // The offer of lost work must not lie behind a dialog.
        let welcome =
            recovery.as_ref().is_none_or(|it| it.recovery_copies.is_empty()).then_some(Dialog::Welcome);
        let mut editor = Self {
            tabs: vec![Tab::new(TabId::default(), Self::blank_document(&rules))],
            rulesets: vec![Ruleset::general(&rules)],
            rules,
            current: 0,
            newest_tab: TabId::default(),
            tools: Toolbox::new(jobs.clone()),
            dialogs: Vec::from_iter(welcome),
            notice: None,
            preferences: Preferences::default(),
            state_store: home.as_deref().map(StateStore::new),
            kept_states: Vec::new(),
            home,
            tasks: Vec::new(),
            last_write: None,
            watcher: Watcher::new(Arc::clone(&wake)),
            recovery,
            library: None,
            clipping: None,
            for_system_clipboard: None,
            quitting: false,
            plan_awaits: None,
            tour: None,
            jobs,
        };
        match preferences {
            Some(Ok(preferences)) => editor.preferences = preferences,
            Some(Err(error)) => {
                // The next change of a preference writes over the file.
                let _ =
                    error.file.as_ref().map(|file| std::fs::copy(file, file.with_extension("unread.ron")));
                editor.warn(format!("Preferences were not read: {error}"));
            }
            None => {}
        }
        editor
    }

    fn blank_document(rules: &Arc<Rules>) -> Document {
        Document::new(Map::new(Grid::default(), rules), Plan::default())
    }

    pub fn rules(&self) -> &Arc<Rules> {
        &self.rules
    }

    pub fn preferences(&self) -> &Preferences {
        &self.preferences
    }

    pub fn recovery_copies(&self) -> &[RecoveryCopy] {
        self.recovery.as_ref().map_or(&[], |recovery| &recovery.recovery_copies)
    }

    pub fn discard_recovery_copies(&mut self) {
        self.recovery.iter_mut().for_each(Recovery::discard_recovery_copies);
    }

    /// The tab of the dock that is open, if one is.
    pub fn dock(&self) -> Option<DockTab> {
        let (tab, chosen) = (self.tab(), self.preferences.dock.filter(|dock| *dock != DockTab::Workspace));
        if tab.workspace == Workspace::Paint {
            chosen
        } else {
            chosen.filter(|_| tab.covers_controls).or(Some(DockTab::Workspace))
        }
    }

    pub fn show_dock(&mut self, dock: Option<DockTab>) {
        let dock = dock.filter(|dock| *dock != DockTab::Workspace);
        self.tab_mut().covers_controls = dock.is_some();
        self.change_preferences(|preferences| preferences.dock = dock);
    }

    pub fn change_preferences(&mut self, change: impl FnOnce(&mut Preferences)) {
        let before = self.preferences.clone();
        change(&mut self.preferences);
        if self.preferences != before
            && let Some(Err(error)) = self.home.as_deref().map(|home| self.preferences.save(home))
        {
            self.warn(format!("Preferences were not kept: {error}"));
        }
    }

    pub fn tabs(&self) -> &[Tab] {
        &self.tabs
    }

    pub fn tab(&self) -> &Tab {
        &self.tabs[self.current]
    }

    pub fn tab_mut(&mut self) -> &mut Tab {
        &mut self.tabs[self.current]
    }

    fn index_of(&self, id: TabId) -> Option<usize> {
        self.tabs.iter().position(|tab| tab.id == id)
    }

    pub fn select_tab(&mut self, index: usize) {
        self.end_gesture();
        self.tools.forget_anchor();
        self.tab_mut().view.symmetry = self.tools.settings.symmetry;
        self.current = index.min(self.tabs.len() - 1);
        self.tools.settings.symmetry = self.tab().view.symmetry;
    }

    /// It takes the place of a blank map that nobody has touched.
    pub fn add_tab(&mut self, document: Document) {
        self.end_gesture();
        let old = &self.tab().document;
        let untouched = old.history().next_undo().or(old.history().next_redo()).is_none();
        let is_tuned = self.tab().generator.as_ref().is_some_and(Generator::holds_work);
        let blank = untouched
            && !is_tuned
            && !old.is_modified()
            && old.path.is_none()
            && *old.map() == *Self::blank_document(&self.rules).map();
        if !blank {
            self.tabs.push(Tab::new(TabId::default(), Self::blank_document(&self.rules)));
        }
        self.replace_tab(if blank { self.current } else { self.tabs.len() - 1 }, document);
    }

    /// A document that comes with a plan opens on that plan, playing.
    fn replace_tab(&mut self, index: usize, document: Document) {
        self.end_gesture();
        self.store_tab_states();
        self.newest_tab.0 += 1;
        let mut tab = Tab::new(self.newest_tab, document);
        tab.view.symmetry = self.tools.settings.symmetry;
        let map = tab.document.map();
        if !tab.document.plan().steps.is_empty() && !tab.document.is_modified() {
            tab.layer = map.layer(map.floors().next().unwrap_or_default()).id().clone();
            tab.workspace = Workspace::Siege;
            tab.siege.play_from(0);
            let targets =
                tab.document.plan().steps.iter().flat_map(|step| step.at.hexes(map).unwrap_or_default());
            tab.camera.aim_at(targets.map(|at| map.grid().centre(*at)), 13.0);
        }
        let description = Some(tab.document.plan().description.clone()).filter(|text| !text.is_empty());
        (self.tabs[index], self.notice) = (tab, description.map(|text| Notice { text, is_warning: false }));
        self.select_tab(index);
    }

    pub fn new_map(&mut self, grid: Grid) {
        self.add_tab(Document::new(Map::new(grid, &self.rules), Plan::default()));
    }

    pub fn select_layer(&mut self, layer: LayerIndex) {
        self.end_gesture();
        let tab = self.tab_mut();
        tab.layer = tab.document.map().layer(layer).id().clone();
        tab.preview_layer =
            tab.preview_layer.take().filter(|_| tab.workspace == Workspace::Siege && tab.shows_map());
        self.follow_ink();
    }

    /// A layer that only the new world has can be looked at, but not painted.
    pub fn view_layer(&mut self, id: &Id) {
        match self.tab().document.map().layer_index(id) {
            Some(layer) => self.select_layer(layer),
            None => self.tab_mut().preview_layer = Some(id.clone()),
        }
    }

    pub fn choose_ink(&mut self, ink: Ink) {
        self.end_gesture();
        let tab = &self.tabs[self.current];
        self.tools.choose_ink(tab.document.map(), tab.layer(), ink);
        self.notice = None;
    }

    /// Each layer has its own ink, and each kind of ink its own radius.
    fn follow_ink(&mut self) {
        let tab = &self.tabs[self.current];
        self.tools.use_radius_of_ink(tab.document.map(), tab.layer());
    }

    pub fn point(&mut self, pointer: PointerEvent) {
        if self.tools.starts_gesture(pointer) {
            self.end_gesture();
        }
        let tab = &mut self.tabs[self.current];
        if let PointerEvent::Press(hex, _) | PointerEvent::Pick(hex) = pointer {
            tab.focus = tab.document.map().grid().coord(hex).or(tab.focus);
            self.notice = None;
        }
        self.tools.handle(tab, pointer);
        self.hear_tools();
    }

    fn hear_tools(&mut self) {
        let news = self.tools.take_report();
        news.copied.into_iter().for_each(|clipping| self.keep_clipping(clipping));
        news.warning.into_iter().for_each(|warning| self.warn(warning));
    }

    pub fn click_preview(&mut self, at: Coord) {
        self.end_gesture();
        let is_aiming = self.is_aiming();
        let tab = self.tab_mut();
        tab.focus = Some(at);
        if is_aiming {
            let layer = tab.previewed_layer().clone();
            tab.siege.aim(&mut tab.document, &layer, at);
        }
        self.notice = None;
    }

    /// Comes before anything else that reads or changes the map on the user's behalf.
    fn end_gesture(&mut self) {
        self.record_recipe_changes(false);
        while !self.tools.finish(&mut self.tabs[self.current]) {
            std::thread::yield_now();
        }
        self.hear_tools();
    }

    pub fn tell(&mut self, text: impl Into<String>) {
        self.notice = Some(Notice { text: text.into(), is_warning: false });
    }

    pub fn warn(&mut self, text: impl Into<String>) {
        self.notice = Some(Notice { text: text.into(), is_warning: true });
    }

    pub fn fail(&mut self, title: &'static str, error: Error) {
        self.end_gesture();
        self.back_out();
        self.dialogs.push(Dialog::Failure { title, error });
    }

    /// Takes in files that were read or written, and moves animations on by `seconds`.
    pub fn update(&mut self, seconds: f32) {
        const FLASH_SECONDS: f32 = 0.5;
        self.collect_tasks();
        self.go_on_quitting();
        self.follow_mods();
        self.watch_files();
        self.follow_ink();
        self.tools.poll(&mut self.tabs[self.current]);
        self.hear_tools();
        let tab = &mut self.tabs[self.current];
        if let Some(flash) = &mut tab.flash {
            flash.strength -= seconds / FLASH_SECONDS;
        }
        tab.flash.take_if(|flash| flash.strength <= 0.0);
        tab.siege.play_on(seconds);
    }

    /// Brings the previews, the surveys and the copies of unsaved work in step, or starts the work that will.
    pub fn follow_changes(&mut self) {
        self.keep_work_safe();
        self.follow_tour();
        self.finish_pinning();
        let (dock, page) = (self.dock(), self.page());
        let tab = &mut self.tabs[self.current];
        let minor = &self.jobs.starter(JobKind::Minor).for_tab(tab.id);
        let checks = &minor.with_kind(JobKind::MapCheck);
        let (map, layers) = (tab.document.map(), tab.layers_in_view());
        match (tab.workspace, &mut tab.generator) {
            (Workspace::Siege, _) => tab.siege.follow(&tab.document, &minor.with_kind(JobKind::Siege)),
            (Workspace::Generate, Some(generator)) => {
                generator.follow(&tab.document, &minor.with_kind(JobKind::Generator))
            }
            _ => {}
        }
        if tab.workspace != Workspace::Siege {
            tab.siege.suspend();
        }
        tab.problems.refresh(map, &(), checks, |map, (), progress| survey::problems(map, progress));
        tab.plan_problems.refresh(map, tab.document.plan(), minor, |map, plan, _| Ok(plan.problems(map)));
        let listed = (dock == Some(DockTab::Objects)).then(|| (map, tab.query.clone()));
        tab.listing.refresh_or_clear(listed, minor, |map, query, _| Ok(object_table::rows(map, query)));
        let compared = (dock == Some(DockTab::Fairness)).then_some((map, ()));
        tab.fairness.refresh_or_clear(compared, checks, |map, (), progress| survey::fairness(map, progress));
        let numbered = (tab.view.overlay == Some(Overlay::Networks)).then(|| (tab.document.shown(), layers));
        tab.networks.refresh_or_clear(numbered, minor, |map, layers, _| {
            Ok(layers.iter().map(|layer| (*layer, Arc::new(NetworkNumbers::of(map, *layer)))).collect())
        });
        let shows_changes = dock == Some(DockTab::Changes) || tab.view.overlay == Some(Overlay::Changes);
        let sketch = self
            .dialogs
            .iter()
            .find_map(|it| if let Dialog::ImportExport(sketch) = it { Some(sketch) } else { None });
        tab.exchanges.follow(&tab.document, shows_changes, sketch, minor);
        tab.lab.follow(
            page,
            tab.view.overlay == Some(Overlay::Risk),
            &tab.document,
            tab.siege.timeline(),
            &minor.with_kind(JobKind::Lab),
        );
    }

    pub fn jobs(&self) -> &Jobs {
        &self.jobs
    }

    pub fn stop_jobs(&mut self, kind: JobKind) {
        self.jobs.stop(kind, self.tab().id);
    }

    /// Whether background work will still change what is on screen.
    pub fn is_working(&self) -> bool {
        self.jobs.is_working(self.tab().id)
    }

    /// Whether something on screen is moving.
    pub fn is_animating(&self) -> bool {
        let tab = self.tab();
        tab.flash.is_some()
            || tab.workspace == Workspace::Siege && (tab.siege.is_playing() || tab.siege.phase() < 1.0)
    }
}
