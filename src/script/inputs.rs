//! What a script is given besides the map, and what it may do to the map.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::{ScriptValue, Variables};
use crate::dice::Dice;
use crate::grid::HexSet;
use crate::map::{LayerIndex, Stamp};

/// What a script may read and change.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Access {
    /// A validator reads everything, and changes nothing.
    ReadOnly,
    Everything,
    /// A pass changes only [`Inputs::layer`], with its objects and regions. It reads that layer and `readable`.
    OneLayer {
        readable: Vec<LayerIndex>,
    },
}

#[derive(Clone, Debug)]
pub(crate) struct Inputs {
    /// The declared values that are given, and so do not take their defaults.
    pub values: BTreeMap<String, ScriptValue>,
    pub dice: Dice,
    /// The global `layer`: a pass's layer, or the editor's current one.
    pub layer: Option<LayerIndex>,
    /// The global `area`: a pass's mask, or the selection. `None` stands for all hexes.
    pub area: Option<HexSet>,
    /// The fields that `field` gives, each with a value for every [`crate::grid::Grid::index`].
    pub fields: BTreeMap<String, Arc<Vec<f32>>>,
    /// Further stamps, which hide any built-in stamps and mods' stamps of the same names.
    pub stamps: BTreeMap<String, Arc<Stamp>>,
    pub access: Access,
    /// If this is given, the script is a line of the console. The line starts with these globals, and if it is an
    /// expression, its value is printed.
    pub console: Option<Variables>,
}

impl Inputs {
    /// The inputs of a script that may change everything, with its default values.
    pub fn new(dice: Dice) -> Self {
        Self {
            values: BTreeMap::new(),
            dice,
            layer: None,
            area: None,
            fields: BTreeMap::new(),
            stamps: BTreeMap::new(),
            access: Access::Everything,
            console: None,
        }
    }
}
