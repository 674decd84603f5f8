//! What the editor does on the user’s behalf, where that involves more than one of its parts.

pub(crate) mod autosave;
pub(crate) mod clipboard;
pub(crate) mod closing;
pub(crate) mod exporting;
pub(crate) mod external_changes;
pub(crate) mod file_dialogs;
pub(crate) mod layer_locks;
pub(crate) mod map_edits;
pub(crate) mod mods;
pub(crate) mod navigation;
pub(crate) mod opening;
pub(crate) mod recipes;
pub(crate) mod saving;
pub(crate) mod siege_lab;
pub(crate) mod stamps;
pub(crate) mod writing;
