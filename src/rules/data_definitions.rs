//! The data that a mod adds to maps for its own use: fields, planes, and the enums that they take their words from.
//!
//! What [`super::definitions`] says of names and doc comments holds here too.

use serde::Deserialize;

use super::definitions::{Definition, Entry, definition, or_default, patchable};
use super::described::{choices, describe_record, ids, ids_or};
use super::look::Look;
use crate::id::Id;
use crate::value::Value;

definition! {
    /// A list of ids, from which a field or a plane takes its values.
    Enum, EnumPatch {
        /// The words to choose from, in their order.
        values: Vec<Id>,
    }
}

choices! {
    /// What a field holds.
    FieldKind {
        /// A whole number.
        Integer,
        /// A number that may have a fraction.
        Float,
        /// One line of text.
        #[default]
        Text,
        /// Text of several lines.
        LongText,
        /// Yes or no.
        Boolean,
        /// A colour.
        #[serde(alias = "Color")]
        Colour,
        /// One of a list of words.
        Enum,
        /// One hex of the map.
        Hex,
        /// A route over the map, from hex to hex.
        Path,
        /// A reference to a unit or a city.
        Object,
        /// A reference to a region.
        Region,
        /// A reference to a player.
        Player,
    }
}

/// The words that a field's `on` takes beside the ids of units, buildings and connections.
pub(crate) const FIELD_HOLDERS: [&str; 11] = [
    "map",
    "layers",
    "players",
    "regions",
    "objects",
    "starts",
    "cities",
    "buildings",
    "connections",
    "units",
    "labels",
];

definition! {
    /// A property that a mod declares. Its value is kept in `properties`, under the field's id.
    Field, FieldPatch {
        /// What has the field: whole classes, such as all units, or single kinds, such as catapults.
        on: Vec<Id> => ids_or(&["units", "buildings", "connections"], &FIELD_HOLDERS),
        /// What the field holds.
        kind: FieldKind,
        /// The lowest value that is allowed.
        min: Option<f64>,
        /// The highest value that is allowed.
        max: Option<f64>,
        /// The enum that has the words to choose from.
        r#enum: Id => ids(&["enums"]),
        /// Whether the field holds a list of values of its kind.
        list: bool,
        /// The value of whatever has none of its own. It is never written into a map.
        default: Option<Value>,
        /// Whether it is a problem to have neither a value nor a default.
        required: bool,
    }
}

choices! {
    /// What a mod's plane holds.
    PlaneKind {
        /// A whole number on each hex.
        #[default]
        Integer,
        /// A number that may have a fraction on each hex.
        Float,
        /// One of a list of words on each hex.
        Enum,
    }
}

definition! {
    /// A plane that a mod adds to every layer.
    PlaneDefinition, PlanePatch {
        /// What the plane holds.
        kind: PlaneKind,
        /// The lowest value that is allowed.
        min: Option<f64>,
        /// The highest value that is allowed.
        max: Option<f64>,
        /// The enum that has the words to choose from.
        r#enum: Id => ids(&["enums"]),
    }
}
