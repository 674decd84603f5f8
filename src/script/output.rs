//! What a script gives besides the changed map.

use super::Variables;
use crate::grid::Coord;
use crate::id::Id;
use crate::survey::Severity;

/// Something that a script reported as wrong with the map.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Finding {
    pub severity: Severity,
    pub message: String,
    /// The layer's id, or none where the finding concerns the whole map.
    pub layer: Id,
    /// The hexes that the finding concerns, in reading order.
    pub hexes: Vec<Coord>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Output {
    /// What the script printed, with one entry for each call of `print`.
    pub printed: Vec<String>,
    pub findings: Vec<Finding>,
    /// The globals that a line of the console leaves for the next.
    pub variables: Variables,
}
