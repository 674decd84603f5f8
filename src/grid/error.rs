//! The ways in which a grid, a hex of a grid, or the text for one can be wrong.

use super::{Coord, Layout, MAX_MAP_SIDE, Wrap};

/// A size, layout and wrap that make no grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum GridError {
    #[error("the width is {0}, but must be from 1 to {MAX_MAP_SIDE}")]
    WidthOutOfRange(u32),
    #[error("the height is {0}, but must be from 1 to {MAX_MAP_SIDE}")]
    HeightOutOfRange(u32),
    #[error(
        "an {} map that wraps east to west needs an even width, not {width}, or its edges would not meet",
        layout.id()
    )]
    OddWrappingWidth { layout: Layout, width: u32 },
    #[error(
        "an {} map that wraps north to south needs an even height, not {height}, or its edges would not meet",
        layout.id()
    )]
    OddWrappingHeight { layout: Layout, height: u32 },
}

/// A hex that the map does not have.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{at} is outside the map, which ends at {last}")]
pub(crate) struct OutsideMap {
    pub at: Coord,
    /// The hex at the map's bottom right.
    pub last: Coord,
}

/// Text that does not name a hex, a layout or a wrap.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum ParseError {
    #[error("Give a column and a row, like 12, 8")]
    Coord,
    #[error("there is no layout {:?}; use one of {}", .0, Layout::ALL.map(Layout::id).join(", "))]
    Layout(String),
    #[error("there is no wrap {:?}; use one of {}", .0, Wrap::ALL.map(Wrap::id).join(", "))]
    Wrap(String),
}
