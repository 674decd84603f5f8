//! What the editor does for the user, where that involves more than one of its parts.
//!
//! Commands and requests call these functions. None of them ends a gesture: the queue of requests has done that
//! already for those that need it. A function that is given a `TabId` does nothing if that tab has been closed.

pub(crate) mod autosave;
pub(crate) mod balancing;
pub(crate) mod chosen_files;
pub(crate) mod clause_edits;
pub(crate) mod clipboard;
pub(crate) mod closing;
pub(crate) mod exporting;
pub(crate) mod field_picking;
pub(crate) mod file_dialogs;
pub(crate) mod finding;
pub(crate) mod generator_locks;
pub(crate) mod giving_orders;
pub(crate) mod importing;
pub(crate) mod map_edits;
pub(crate) mod mods;
pub(crate) mod navigation;
pub(crate) mod object_edits;
pub(crate) mod opening;
pub(crate) mod packing;
pub(crate) mod pinning;
pub(crate) mod recipes;
pub(crate) mod region_painting;
pub(crate) mod reloading;
pub(crate) mod renaming;
pub(crate) mod restoring;
pub(crate) mod ruleset_edits;
pub(crate) mod saving;
pub(crate) mod saving_stamps;
pub(crate) mod scripts;
pub(crate) mod selected_objects;
pub(crate) mod siege_lab;
pub(crate) mod switching_tabs;
pub(crate) mod tickets;
pub(crate) mod tour;
pub(crate) mod undo_steps;
pub(crate) mod writing;
