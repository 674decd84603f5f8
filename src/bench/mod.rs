//! What `benches/` times and `tests/fuzz` feeds. It is no part of the API.

#[cfg(feature = "window")]
mod editor_driver;
mod fuzzed_readers;
mod workloads;

#[cfg(feature = "window")]
pub use editor_driver::{Desk, Snapshot, app};
pub use fuzzed_readers::feed;
pub use workloads::{generator, odds, risk};
