//! The result of a gesture that is still under way.
//!
//! A draft is shown in place of its document. It changes nothing until the document commits it.

use super::clipping::Clipping;
use crate::grid::{Coord, HexSet};
use crate::map::{Map, Object};

/// The map and the selection as a gesture in progress would leave them.
#[derive(Clone)]
pub(crate) struct Draft {
    pub map: Map,
    pub selection: HexSet,
    /// Some of the hexes that the gesture has drawn on, for the window to outline.
    pub touched: Vec<Coord>,
    /// Whether the filter kept the gesture off some hex that it was to draw on.
    pub was_filtered: bool,
    /// The piece of map that the gesture has copied, cut or taken up as a stamp.
    pub copied: Option<Clipping>,
    /// The object that the gesture has moved, in its new place.
    pub chosen: Option<Object>,
    /// The objects that a stamp would remove, as lines of text.
    pub losses: Vec<String>,
}
