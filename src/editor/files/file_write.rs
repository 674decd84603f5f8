//! What the user has asked to have written, and where. It is kept while the user is asked about replacing files.

use std::path::{Path, PathBuf};

use crate::editor::tabs::export::Export;
use crate::exchange::has_extension;
use crate::exchange::picture::siege_animation;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum AfterSaving {
    KeepOpen,
    Close,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum FileWrite {
    Map { path: PathBuf, after: AfterSaving },
    Plan(PathBuf),
    Recipe { path: PathBuf, after: AfterSaving },
    Export(Export),
    Log(PathBuf),
    Report(PathBuf),
    Rules(PathBuf),
    Ticket(PathBuf),
    Sweep(PathBuf),
    Mapping(PathBuf),
    Pack { path: PathBuf, only_mod: Option<PathBuf> },
}

impl FileWrite {
    pub fn path(&self) -> &Path {
        match self {
            Self::Map { path, .. }
            | Self::Recipe { path, .. }
            | Self::Pack { path, .. }
            | Self::Plan(path)
            | Self::Log(path)
            | Self::Report(path)
            | Self::Rules(path)
            | Self::Ticket(path)
            | Self::Sweep(path)
            | Self::Mapping(path) => path,
            Self::Export(export) => &export.path,
        }
    }

    /// Only pictures, animations and reports take long enough to be worth stopping.
    pub fn can_be_stopped(&self) -> bool {
        match self {
            Self::Report(_) => true,
            Self::Export(export) => {
                has_extension(&export.path, ".png") || has_extension(&export.path, siege_animation::EXTENSION)
            }
            Self::Map { .. }
            | Self::Plan(_)
            | Self::Recipe { .. }
            | Self::Log(_)
            | Self::Rules(_)
            | Self::Ticket(_)
            | Self::Sweep(_)
            | Self::Mapping(_)
            | Self::Pack { .. } => false,
        }
    }
}
