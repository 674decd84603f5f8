//! The open maps. A tab is one document, with its workspaces and the user's view of it.
//!
//! There is always at least one tab, and exactly one is in front.

pub(crate) mod camera;
pub(crate) mod choosing_and_revealing;
pub(crate) mod compared_map;
pub(crate) mod export;
pub(crate) mod import_export_setup;
pub(crate) mod import_export_state;
pub(crate) mod layers_in_view;
mod models;
pub(crate) mod refresh;
pub(crate) mod region_outlines;
pub(crate) mod ruleset_form;
pub(crate) mod script_consent;
pub(crate) mod scripts;
pub(crate) mod tab;
pub(crate) mod traced_picture;
pub(crate) mod undo;
pub(crate) mod unsaved_work;
pub(crate) mod view_3d;
pub(crate) mod view_settings;
pub(crate) mod workspace_switching;

use std::path::Path;

use tab::Tab;

use super::document::Document;
use super::tab_id::TabId;

pub(crate) struct Tabs {
    list: Vec<Tab>,
    current: usize,
    newest_id: TabId,
}

impl Tabs {
    pub fn new(document: Document) -> Self {
        Self { list: vec![Tab::new(TabId::default(), document)], current: 0, newest_id: TabId::default() }
    }

    pub fn all(&self) -> &[Tab] {
        &self.list
    }

    pub fn all_mut(&mut self) -> &mut [Tab] {
        &mut self.list
    }

    pub fn ids(&self) -> Vec<TabId> {
        self.list.iter().map(|tab| tab.id).collect()
    }

    pub fn current(&self) -> &Tab {
        &self.list[self.current]
    }

    pub fn current_mut(&mut self) -> &mut Tab {
        &mut self.list[self.current]
    }

    /// The tab after the one in front. After the last comes the first.
    pub fn next(&self) -> &Tab {
        &self.list[(self.current + 1) % self.list.len()]
    }

    pub fn get(&self, id: TabId) -> Option<&Tab> {
        self.list.iter().find(|tab| tab.id == id)
    }

    pub fn get_mut(&mut self, id: TabId) -> Option<&mut Tab> {
        self.list.iter_mut().find(|tab| tab.id == id)
    }

    /// The tabs whose maps were read from the file at `path`, or saved to it.
    pub fn with_file<'a>(&'a self, path: &'a Path) -> impl Iterator<Item = &'a Tab> {
        self.list.iter().filter(move |tab| tab.document.path.as_deref() == Some(path))
    }

    fn index_of(&self, id: TabId) -> Option<usize> {
        self.list.iter().position(|tab| tab.id == id)
    }

    pub fn select(&mut self, id: TabId) {
        self.current = self.index_of(id).unwrap_or(self.current);
    }

    /// Opens a document in a new tab in front. That takes the place of the `replaced` tab, or else goes last.
    pub fn open(&mut self, document: Document, replaced: Option<TabId>) -> &mut Tab {
        self.newest_id.0 += 1;
        let tab = Tab::new(self.newest_id, document);
        if let Some(index) = replaced.and_then(|id| self.index_of(id)) {
            self.list[index] = tab;
            self.current = index;
        } else {
            self.list.push(tab);
            self.current = self.list.len() - 1;
        }
        self.current_mut()
    }

    /// Removes a tab, unless it is the only one.
    pub fn remove(&mut self, id: TabId) {
        let Some(index) = self.index_of(id).filter(|_| self.list.len() > 1) else { return };
        self.list.remove(index);
        if self.current > index || self.current == self.list.len() {
            self.current -= 1;
        }
    }
}
