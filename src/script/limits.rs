//! What a script may use. `docs/limits.md` lists these for users.

use std::time::Duration;

use crate::grid::Grid;

pub(super) const MIB: usize = 1 << 20;
pub(super) const MAX_SCRIPT_BYTES: usize = MIB;
pub(super) const MAX_VALUES: usize = 64;
pub(super) const MAX_PRINTED_LINES: usize = 100_000;
pub(super) const MAX_FINDINGS: usize = 10_000;
/// The longest id, list of ids, or key of the dice, in bytes.
pub(super) const MAX_NAME_BYTES: usize = 1000;
/// The longest line of output, message, label or value of a property, in bytes.
pub(super) const MAX_TEXT_BYTES: usize = 65_536;
/// The most memory that one list or map among the properties may take.
pub(super) const MAX_VALUE_BYTES: usize = 16 * MIB;

/// The budget of one run.
#[derive(Clone, Copy, Debug)]
pub(super) struct Limits {
    /// The most steps that a run may take. A step is a call, a return or a turn of a loop. A function that does more
    /// work takes more steps.
    pub steps: usize,
    /// The most memory for Luau's own values, and again for what is kept outside Luau, such as sets and objects.
    pub bytes: usize,
    /// The longest time that a run may take. This limit ends only a script whose steps are far slower than usual, as
    /// joining huge strings is.
    pub time: Duration,
}

impl Limits {
    pub fn of(grid: Grid) -> Self {
        let steps = grid.area().saturating_mul(200).saturating_add(20_000_000);
        Self { steps, bytes: 128 * MIB + 32 * grid.area(), time: Duration::from_micros(steps as u64 / 2) }
    }
}
