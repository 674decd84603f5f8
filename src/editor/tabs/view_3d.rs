//! Which of a tab's panes are in 3D, and how the map is opened up in them.

use serde::{Deserialize, Serialize};

use crate::editor::workspaces::Workspace;
use crate::solid::Cutaway;

/// One of the two things that can be shown flat or in 3D.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum PaneContent {
    Map,
    /// The preview, and the kept run that it is compared with.
    Preview,
}

/// The tab's state stores this, under these field names.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct View3d {
    pub map: bool,
    pub preview: bool,
    /// Each workspace has its own cutaway, since painting needs the current layer bare and a siege needs all of them.
    paint: Cutaway,
    generate: Cutaway,
    siege: Cutaway,
}

impl Default for View3d {
    fn default() -> Self {
        let whole = Cutaway::default();
        Self {
            map: false,
            preview: false,
            paint: Cutaway { peels: true, ..whole },
            generate: Cutaway { gap: 16.0, ..whole },
            siege: Cutaway { cuts: true, ..whole },
        }
    }
}

impl View3d {
    pub fn is_on(&self, content: PaneContent) -> bool {
        match content {
            PaneContent::Map => self.map,
            PaneContent::Preview => self.preview,
        }
    }

    pub fn toggle(&mut self, content: PaneContent) {
        match content {
            PaneContent::Map => self.map ^= true,
            PaneContent::Preview => self.preview ^= true,
        }
    }

    pub fn cutaway(&self, workspace: Workspace) -> Cutaway {
        match workspace {
            Workspace::Paint => self.paint,
            Workspace::Generate => self.generate,
            Workspace::Siege => self.siege,
        }
    }

    pub fn cutaway_mut(&mut self, workspace: Workspace) -> &mut Cutaway {
        match workspace {
            Workspace::Paint => &mut self.paint,
            Workspace::Generate => &mut self.generate,
            Workspace::Siege => &mut self.siege,
        }
    }
}
