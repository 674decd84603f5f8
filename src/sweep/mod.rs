//! Sweeps: the odds of a plan for every combination of some changes, such as a number of the rules and a weapon.
//!
//! Each thing that is varied is an [`Axis`], and each combination is a case. The cases are numbered from 0 with the last
//! axis changing fastest. A case is an ordinary map and plan, and depends on no other case.

mod axis;
mod cases;
mod figures;
mod layout;
mod output;
mod report;

pub(crate) use axis::{Axis, OTHER_KEYS};
pub(crate) use cases::{MAX_AXES, Siege, Sweep, SweepInputs};
pub(crate) use figures::{Measure, Rows};
pub(crate) use layout::{Layout, cell_colours};
pub(crate) use output::{EXTENSIONS, check_name, json, save, write_text};
