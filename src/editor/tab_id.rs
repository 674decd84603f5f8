//! The identity of a tab.

/// Tells tabs apart, however they come and go. No two tabs of one editor ever have the same.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct TabId(pub u64);
