//! Where the panels are: a layout for each workspace, which the preferences keep.
//!
//! `model` is one layout with its edits, and `standard` is the layout that each workspace starts with. Nothing here
//! knows the size of the window.

pub(crate) mod model;
pub(crate) mod old_preferences;
pub(crate) mod standard;
#[cfg(test)]
mod tests;

use serde::{Deserialize, Serialize};

use super::workspaces::Workspace;
use model::{LayoutEdit, PanelLayout};

/// The layouts that the user has changed. The other workspaces have their standard layout.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Layouts {
    paint: Option<PanelLayout>,
    generate: Option<PanelLayout>,
    siege: Option<PanelLayout>,
}

impl Layouts {
    pub fn of(&self, workspace: Workspace) -> &PanelLayout {
        let changed = match workspace {
            Workspace::Paint => &self.paint,
            Workspace::Generate => &self.generate,
            Workspace::Siege => &self.siege,
        };
        changed.as_ref().unwrap_or_else(|| standard::layout(workspace))
    }

    fn changed_mut(&mut self, workspace: Workspace) -> &mut Option<PanelLayout> {
        match workspace {
            Workspace::Paint => &mut self.paint,
            Workspace::Generate => &mut self.generate,
            Workspace::Siege => &mut self.siege,
        }
    }

    pub fn edit(&mut self, workspace: Workspace, edit: &LayoutEdit) {
        let mut layout = self.of(workspace).clone();
        layout.apply(edit);
        *self.changed_mut(workspace) = (layout != *standard::layout(workspace)).then_some(layout);
    }

    pub fn reset(&mut self, workspace: Workspace) {
        *self.changed_mut(workspace) = None;
    }

    /// Makes layouts that were read from a file sound.
    pub fn repair(&mut self) {
        for workspace in Workspace::ALL {
            if let Some(layout) = self.changed_mut(workspace) {
                layout.repair(standard::layout(workspace));
            }
        }
    }
}
