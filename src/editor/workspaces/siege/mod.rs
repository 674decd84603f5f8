//! The Siege workspace.

pub(crate) mod lab;
pub(crate) mod preview;
pub(crate) mod progressive_odds;
pub(crate) mod result_pinning;
