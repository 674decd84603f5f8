//! The globals that the console carries from one line to the next.
//!
//! Each line runs in a virtual machine of its own, so only data can be carried, and no function.

use std::collections::BTreeMap;

use crate::grid::HexSet;

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Variable {
    Number(f64),
    Flag(bool),
    Text(Vec<u8>),
    Set(HexSet),
    Table(Vec<(Variable, Variable)>),
}

/// The globals by name. Any sets among them belong to the grid of the map that the last line ran on.
pub(crate) type Variables = BTreeMap<String, Variable>;
