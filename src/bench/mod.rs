//! The entry points for the benchmarks in `benches/` and the fuzzer in `tests/fuzz`.
//!
//! They are public only because those are other crates, and are no part of the API.

mod custom_planes;
#[cfg(feature = "window")]
mod editor_driver;
mod fuzzed_readers;
mod workloads;

pub use custom_planes::{PaintedPlane, PlanePattern, painted_plane};
#[cfg(feature = "window")]
pub use editor_driver::{HeadlessEditor, Snapshot, app};
pub use fuzzed_readers::feed;
pub use workloads::{
    generator, odds, risk, risk_after_stroke, risk_with_extras, script_runner, sweep, worst_attack,
};
