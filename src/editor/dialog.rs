//! The questions that the editor can put to the user. `ui` draws them.

use std::path::{Path, PathBuf};

use super::Editor;
use super::files::file_dialog_kind::FileDialogKind;
use super::focus::TabId;
use super::tabs::exchanges::Export;
use super::tabs::import_export_setup::ImportExportSetup;
use crate::error::{Error, Result};
use crate::file::Replacement;
use crate::grid::{Coord, Grid, Layout, Wrap};
use crate::map::{Metadata, Player, Properties, Reshape};

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Dialog {
    Welcome,
    Keys,
    CommandSearch {
        search: String,
        row: usize,
    },
    Prompt(TextPrompt, String),
    Reshape(Reshape),
    /// Working copies of the map's own fields, and of the layer's properties.
    Properties(Box<Metadata>, Properties),
    DeleteStamp(PathBuf),
    DiscardRecoveryCopies,
    Mods,
    ImportExport(ImportExportSetup),
    /// All that the last import or export reported.
    Notes,
    /// One of the plan's, by its place.
    PlanStep(usize),
    NewMap(NewMap),
    /// A working copy, which reaches the map only when the user says so.
    Players(Vec<Player>),
    ChooseFile {
        purpose: FileDialogKind,
        folder: PathBuf,
        name: String,
    },
    /// The request has written nothing, and waits for leave to replace the files.
    Overwrite {
        tab: TabId,
        request: Box<WriteRequest>,
        files: Vec<Replacement>,
    },
    Unsaved(TabId),
    UnsavedRecipe(TabId),
    Failure {
        title: &'static str,
        error: Error,
    },
}

/// What the user has asked to have written, and where.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum WriteRequest {
    Map { path: PathBuf, then_close: bool },
    Plan(PathBuf),
    Recipe { path: PathBuf, then_close: bool },
    Export(Export),
    Log(PathBuf),
    Report(PathBuf),
    Mapping(PathBuf),
}

impl WriteRequest {
    pub fn path(&self) -> &Path {
        match self {
            Self::Map { path, .. }
            | Self::Recipe { path, .. }
            | Self::Plan(path)
            | Self::Log(path)
            | Self::Report(path)
            | Self::Mapping(path) => path,
            Self::Export(export) => &export.path,
        }
    }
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
        Grid::new(self.width, self.height, self.layout, self.wrap).map_err(|error| error.to_string())
    }
}

/// A question that is answered with one line of text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum TextPrompt {
    StampName,
    RegionName,
    Hex,
}

impl Editor {
    fn hex_named(&self, text: &str) -> Result<Coord, String> {
        self.tab()
            .document
            .map()
            .grid()
            .check(Coord::parse(text).map_err(|error| error.to_string())?)
            .map_err(|error| error.to_string())
    }

    /// Why `text` will not do as the answer, if it will not.
    pub fn objection(&self, question: TextPrompt, text: &str) -> Option<String> {
        match question {
            TextPrompt::Hex => self.hex_named(text).err(),
            _ => text.trim().is_empty().then(|| "Give it a name".into()),
        }
    }

    pub fn take_answer(&mut self, question: TextPrompt, text: &str) {
        match (question, self.hex_named(text)) {
            (TextPrompt::StampName, _) => self.keep_selection_as_stamp(text.trim()),
            (TextPrompt::RegionName, _) => self.name_selection_as_region(text.trim()),
            (TextPrompt::Hex, at) => at.into_iter().for_each(|at| self.go_to(&crate::id::Id::NONE, at)),
        }
    }
}
