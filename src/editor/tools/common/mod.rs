//! What the tools share.

pub(crate) mod areas;
pub(crate) mod ink;
pub(crate) mod operation;
pub(crate) mod pen;
pub(crate) mod selection_edits;
pub(crate) mod settings;
