//! The questions that the editor can put to the user. `ui` draws them.

use std::path::PathBuf;

use super::{Purpose, TabId};
use crate::error::Error;
use crate::grid::{Grid, Layout, Wrap};
use crate::map::Player;

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Dialog {
    Welcome,
    Keys,
    NewMap(NewMap),
    /// A working copy, which reaches the map only when the user says so.
    Players(Vec<Player>),
    ChooseFile {
        purpose: Purpose,
        folder: PathBuf,
        name: String,
    },
    Overwrite {
        purpose: Purpose,
        path: PathBuf,
    },
    Unsaved(TabId),
    Failure {
        title: &'static str,
        error: Error,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct NewMap {
    pub width: u32,
    pub height: u32,
    pub layout: Layout,
    pub wrap: Wrap,
}

impl Default for NewMap {
    fn default() -> Self {
        let grid = Grid::default();
        Self { width: grid.width(), height: grid.height(), layout: grid.layout(), wrap: grid.wrap() }
    }
}

impl NewMap {
    pub fn grid(self) -> Result<Grid, String> {
        Grid::new(self.width, self.height, self.layout, self.wrap)
    }
}
