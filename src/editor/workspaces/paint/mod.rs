//! The Paint workspace.

pub(crate) mod object_table;
