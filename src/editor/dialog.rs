//! The questions that the editor can put to the user. `ui` draws them.
//!
//! A dialog that edits something holds a working copy, which reaches the map only when the user confirms it.

use std::path::PathBuf;

use super::files::file_dialog_kind::FileDialogKind;
use super::files::file_write::FileWrite;
use super::find_form::FindForm;
use super::tab_id::TabId;
use super::tabs::import_export_setup::ImportExportSetup;
use super::tabs::scripts::ScriptForm;
use super::workspaces::siege::clause_place::ClausePlace;
use crate::error::{Error, Result};
use crate::file::Replacement;
use crate::grid::{Coord, Grid, GridError, Layout, Wrap};
use crate::map::{Metadata, Player, Properties, Reshape};

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Dialog {
    Welcome,
    Keys,
    Glossary,
    CommandSearch {
        search: String,
        row: usize,
    },
    Find(FindForm),
    /// A question with the text that has been typed so far.
    Prompt(TextPrompt, String),
    Reshape(Reshape),
    /// The map's own fields, and the current layer's properties.
    Properties(Box<Metadata>, Properties),
    DeleteStamp(PathBuf),
    DiscardRecoveryCopies,
    Mods,
    RunScript(Box<ScriptForm>),
    ImportExport(ImportExportSetup),
    /// All that the last import or export reported.
    Notes,
    /// The step of the plan that has this index.
    PlanStep(usize),
    /// The form of an objective, a trigger, an order or a milestone.
    Clause(ClausePlace),
    NewMap(NewMap),
    Players(Vec<Player>),
    ChooseFile {
        purpose: FileDialogKind,
        folder: PathBuf,
        name: String,
    },
    /// Nothing has been written yet, and the user must agree to replace the files.
    Overwrite {
        tab: TabId,
        write: Box<FileWrite>,
        files: Vec<Replacement>,
    },
    Unsaved(TabId),
    UnsavedRecipe(TabId),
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
    pub fn grid(self) -> Result<Grid, GridError> {
        Grid::new(self.width, self.height, self.layout, self.wrap)
    }
}

/// A question that is answered with one line of text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum TextPrompt {
    StampName,
    RegionName,
    /// The name of a region that is yet to be painted.
    NewRegionName,
    Hex,
}

impl TextPrompt {
    /// Why `text` will not do as the answer on a map with this grid, if it will not.
    pub fn objection(self, text: &str, grid: Grid) -> Option<String> {
        match self {
            Self::Hex => parse_hex(text, grid).err().map(|error| error.to_string()),
            Self::StampName | Self::RegionName | Self::NewRegionName => {
                text.trim().is_empty().then(|| "Type a name first".into())
            }
        }
    }
}

pub(crate) fn parse_hex(text: &str, grid: Grid) -> Result<Coord> {
    let at = Coord::parse(text).map_err(Error::new)?;
    grid.check(at).map_err(Error::new)
}
