//! The editor without its window: open maps, history, tools, commands and background work.

mod camera;
mod command;
mod dialog;
mod dispatch;
mod document;
mod examples;
mod files;
mod generator;
mod history;
mod ink;
mod job;
mod preferences;
mod siege_preview;
mod tab;
#[cfg(test)]
mod tests;
mod tools;

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::mpsc::Receiver;

pub(crate) use camera::Camera;
pub(crate) use command::{Command, GESTURES, MENUS};
pub(crate) use dialog::{Dialog, NewMap};
pub(crate) use document::Document;
pub(crate) use examples::EXAMPLES;
pub(crate) use files::{Loaded, Purpose};
pub(crate) use ink::{Ink, Shelf, palette};
pub(crate) use job::{Job, Wake};
use preferences::Preferences;
pub(crate) use siege_preview::{Action, suppose_tech, supposed_techs};
pub(crate) use tab::{Tab, TabId, Workspace};
pub(crate) use tools::{Erases, LARGEST_RADIUS, Pointer, Tool, Toolbox};

use crate::error::Error;
use crate::grid::{Coord, Grid};
use crate::map::{Map, Player};
use crate::rules::Rules;
use crate::siege::Plan;

/// A line for the status bar, which stays until the user does something else.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Notice {
    pub text: String,
    pub is_warning: bool,
}

pub(crate) struct Editor {
    rules: Arc<Rules>,
    /// Never empty.
    tabs: Vec<Tab>,
    current: usize,
    newest_tab: TabId,
    pub tools: Toolbox,
    /// The last is the one on top.
    pub dialogs: Vec<Dialog>,
    pub notice: Option<Notice>,
    preferences: Preferences,
    /// Where preferences are kept, if anywhere.
    home: Option<PathBuf>,
    tasks: Vec<files::Task>,
    /// Hangs up when the last write that was started has ended.
    last_write: Option<Receiver<()>>,
    quitting: bool,
    wake: Wake,
}

impl Editor {
    pub fn new(rules: Arc<Rules>, home: Option<PathBuf>, wake: Wake) -> Self {
        let preferences = home.as_deref().map(Preferences::load);
        let mut editor = Self {
            tabs: vec![Tab::new(TabId::default(), Self::blank_document(&rules))],
            rules,
            current: 0,
            newest_tab: TabId::default(),
            tools: Toolbox::default(),
            dialogs: vec![Dialog::Welcome],
            notice: None,
            preferences: Preferences::default(),
            home,
            tasks: Vec::new(),
            last_write: None,
            quitting: false,
            wake,
        };
        match preferences {
            Some(Ok(preferences)) => editor.preferences = preferences,
            Some(Err(error)) => editor.warn(format!("Preferences were not read: {error}")),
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

    fn change_preferences(&mut self, change: impl FnOnce(&mut Preferences)) {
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
        self.current = index.min(self.tabs.len() - 1);
    }

    /// It takes the place of a blank map that nobody has touched.
    pub fn add_tab(&mut self, document: Document) {
        self.end_gesture();
        let old = &self.tab().document;
        let untouched = old.history().next_undo().or(old.history().next_redo()).is_none();
        let blank = untouched && old.path.is_none() && *old.map() == *Self::blank_document(&self.rules).map();
        if !blank {
            self.tabs.push(Tab::new(TabId::default(), Self::blank_document(&self.rules)));
        }
        self.replace_tab(if blank { self.current } else { self.tabs.len() - 1 }, document);
    }

    /// A document that comes with a plan opens on that plan, playing.
    fn replace_tab(&mut self, index: usize, document: Document) {
        self.newest_tab.0 += 1;
        let mut tab = Tab::new(self.newest_tab, document);
        let map = tab.document.map();
        if !tab.document.plan().steps.is_empty() {
            tab.layer = map.layers()[map.floors().next().unwrap_or_default()].id().clone();
            tab.workspace = Workspace::Siege;
            tab.siege.play_from(0);
            let targets = tab
                .document
                .plan()
                .steps
                .iter()
                .flat_map(|step| step.target().hexes(map).unwrap_or_default());
            tab.camera.aim_at(targets.map(|at| map.grid().centre(*at)));
        }
        (self.tabs[index], self.notice) = (tab, None);
        self.select_tab(index);
    }

    pub fn new_map(&mut self, grid: Grid) {
        self.add_tab(Document::new(Map::new(grid, &self.rules), Plan::default()));
    }

    pub fn select_layer(&mut self, layer: usize) {
        self.end_gesture();
        let tab = self.tab_mut();
        tab.layer = tab.document.map().layers()[layer].id().clone();
        tab.preview_layer = tab.preview_layer.take().filter(|_| tab.workspace == Workspace::Siege);
    }

    pub fn choose_ink(&mut self, ink: Ink) {
        self.end_gesture();
        let tab = &self.tabs[self.current];
        self.tools.choose(tab.document.map(), tab.layer(), ink);
        self.notice = None;
    }

    pub fn point(&mut self, pointer: Pointer) {
        let tab = &mut self.tabs[self.current];
        if let Pointer::Press { hex, .. } | Pointer::Pick(hex) = pointer {
            tab.focus = tab.document.map().grid().coord_within(hex).or(tab.focus);
            self.notice = None;
        }
        let layer = tab.layer();
        self.tools.handle(&mut tab.document, layer, pointer);
    }

    pub fn click_preview(&mut self, at: Coord) {
        let tab = self.tab_mut();
        tab.focus = Some(at);
        if tab.workspace == Workspace::Siege {
            let layer = tab.previewed_layer().clone();
            tab.siege.aim(&mut tab.document, &layer, at);
        }
        self.notice = None;
    }

    fn end_gesture(&mut self) {
        self.point(Pointer::Release);
    }

    /// Those who are no longer listed lose their hexes and objects, and their place in the plan.
    pub fn set_players(&mut self, players: Vec<Player>) {
        let document = &mut self.tab_mut().document;
        let (mut map, mut plan) = (document.map().clone(), document.plan().clone());
        for gone in &document.map().about().players {
            if players.iter().all(|player| player.id != gone.id) {
                map.disown(&gone.id);
                plan.techs.remove(&gone.id);
            }
        }
        map.about_mut().players = players;
        document.apply("Change the players", map, plan);
    }

    pub fn tell(&mut self, text: impl Into<String>) {
        self.notice = Some(Notice { text: text.into(), is_warning: false });
    }

    pub fn warn(&mut self, text: impl Into<String>) {
        self.notice = Some(Notice { text: text.into(), is_warning: true });
    }

    pub fn fail(&mut self, title: &'static str, error: Error) {
        self.end_gesture();
        self.quitting = false;
        self.dialogs.push(Dialog::Failure { title, error });
    }

    /// Takes in files that were read or written, and moves animations on by `seconds`.
    pub fn update(&mut self, seconds: f32) {
        const FLASH_SECONDS: f32 = 0.5;
        self.collect_tasks();
        self.go_on_quitting();
        let tab = &mut self.tabs[self.current];
        if let Some(flash) = &mut tab.flash {
            flash.strength -= seconds / FLASH_SECONDS;
        }
        tab.flash.take_if(|flash| flash.strength <= 0.0);
        tab.siege.play_on(seconds);
    }

    /// Brings the preview in step with the document, or starts the work that will.
    pub fn update_preview(&mut self) {
        let tab = &mut self.tabs[self.current];
        match (tab.workspace, &mut tab.generator) {
            (Workspace::Siege, _) => tab.siege.follow(&tab.document, &self.wake),
            (Workspace::Generate, Some(generator)) => generator.update(tab.document.map(), &self.wake),
            _ => {}
        }
    }

    /// Whether something on screen is moving.
    pub fn is_animating(&self) -> bool {
        let tab = self.tab();
        tab.flash.is_some()
            || tab.workspace == Workspace::Siege && (tab.siege.is_playing() || tab.siege.phase() < 1.0)
    }

    /// Whether background work will still change what is on screen.
    pub fn is_working(&self) -> bool {
        let tab = self.tab();
        !self.tasks.is_empty()
            || tab.workspace == Workspace::Siege && tab.siege.is_running()
            || tab.generator.as_ref().is_some_and(|generator| generator.progress().is_some())
    }
}
