//! The result of a gesture that is still under way.
//!
//! A draft is shown in place of its document. It changes nothing until the document commits it.

use super::clipping::Clipping;
use crate::grid::{Coord, HexSet};
use crate::map::{Map, ObjectSet};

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
    /// The objects that the gesture leaves selected. With `None`, those that were selected stay so if they are still there.
    pub selected_objects: Option<ObjectSet>,
    /// The name of the undo step, where it depends on the result.
    pub undo_name: Option<String>,
    /// What the user should be told of the objects that the gesture could not change.
    pub warning: Option<String>,
    /// The objects that a stamp would remove, as lines of text.
    pub losses: Vec<String>,
}
