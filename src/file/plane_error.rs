//! The errors in one plane of a map file, whether it is built in or a mod adds it.

use crate::map::UnreadableValue;
use crate::text::{LimitExceeded, counted};

/// What is wrong with the legend or the rows of one plane.
#[derive(Debug, thiserror::Error)]
pub(super) enum PlaneError {
    #[error("the legend's key {0:?} is not one character")]
    KeyNotOneCharacter(String),
    #[error("the legend has {0:?} twice")]
    RepeatedKey(String),
    #[error(transparent)]
    OverLimit(LimitExceeded),
    #[error("the plane has {}, but the map is {height} high", counted(*.rows, "row", "rows"))]
    WrongRowCount { rows: usize, height: usize },
    #[error("row {row} has {}, but the map is {width} wide", counted(*.length, "hex", "hexes"))]
    WrongRowLength { row: usize, length: usize, width: usize },
    #[error("{symbol:?} at hex ({column}, {row}) is not in the legend")]
    UnknownSymbol { symbol: char, column: usize, row: usize },
    #[error("at hex ({column}, {row}): {cause}")]
    UnreadableHex { column: usize, row: usize, cause: UnreadableValue },
    #[error("in the legend's entry {symbol:?}: {cause}")]
    UnreadableEntry { symbol: char, cause: UnreadableValue },
}
