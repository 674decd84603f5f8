//! The result of reading or writing files in the background.

use std::path::PathBuf;
use std::sync::Arc;

use super::file_write::FileWrite;
use super::loaded_map::LoadedMap;
use super::recovery_copy::RecoveryCopy;
use super::saved_parts::SavedParts;
use crate::editor::document::Document;
use crate::editor::tab_id::TabId;
use crate::editor::tabs::compared_map::ComparedMap;
use crate::editor::tabs::export::Export;
use crate::editor::tabs::traced_picture::Tracing;
use crate::error::Error;
use crate::exchange::Notes;
use crate::exchange::picture::ReliefPicture;
use crate::file::Replacement;
use crate::map::{Map, Stamp};

/// The titles of the dialogs that report a failure.
pub(crate) const NOT_OPENED: &str = "The file cannot be opened";
pub(crate) const NOT_SAVED: &str = "The file was not saved";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ReloadCause {
    /// The user has chosen the file over any changes of their own.
    UserAsked,
    FileChanged,
}

/// A file that was read for a map which is open.
pub(crate) enum Imported {
    Picture(ReliefPicture),
    ComparedMap(ComparedMap),
    /// The map that both sides of a merge started from.
    MergeBase(Map),
    /// `ours` is the open map as it was when the merge began.
    Merged {
        ours: Map,
        merged: Map,
        conflicts: usize,
    },
}

pub(crate) enum FileOutcome {
    Opened(Box<LoadedMap>),
    Reloaded {
        tab: TabId,
        loaded: Box<LoadedMap>,
        cause: ReloadCause,
    },
    /// A map's file has changed, and its new text cannot be read.
    ReloadFailed(Error),
    Restored {
        document: Box<Document>,
        copy: Box<RecoveryCopy>,
    },
    StampRead(Arc<Stamp>),
    StampSaved(PathBuf),
    TracingRead(TabId, Tracing),
    Imported(TabId, Box<Imported>),
    Saved(Box<SavedParts>),
    Exported {
        tab: TabId,
        export: Box<Export>,
        notes: Notes,
    },
    /// A file was written, and this is the message for the user.
    Written(String),
    /// Nothing was written, because the user must first agree to replace the files.
    NeedsConfirmation {
        tab: TabId,
        write: Box<FileWrite>,
        files: Vec<Replacement>,
    },
    Failed {
        title: &'static str,
        error: Error,
    },
}
