//! The editor’s knowledge of the disk.

pub(crate) mod file_dialog_kind;
pub(crate) mod recovery;
pub(crate) mod tab_state;
