//! The planes of a hex as a script sees them: what it can read, and what a value that it sets does.

use mlua::{Result, Value};

use super::arguments::{self, unknown};
use crate::id::Id;
use crate::map::{Cell, HexKind, LayerIndex, Map, Paint, Plane};
use crate::script::ScriptError;

type Test = fn(&HexKind) -> bool;

/// The facts that follow from a hex's planes. A script reads them as planes whose values are true or false.
const FACTS: [(&str, Test); 5] = [
    ("hollow", |hex| hex.hollow),
    ("passable", |hex| hex.passable),
    ("water", |hex| hex.water),
    ("rock", HexKind::is_rock),
    ("undermined", |hex| hex.undermined),
];

pub(super) enum Readable {
    Plane(Plane),
    /// A plane that a mod adds. It hides a fact of the same name.
    Custom(Id),
    Fact(&'static str, Test),
}

impl Readable {
    fn named(name: &[u8], map: &Map) -> Option<Self> {
        if let Some(plane) = Plane::ALL.into_iter().find(|plane| plane.id().as_bytes() == name) {
            return Some(Self::Plane(plane));
        }
        let is_named = |id: &&Id| id.as_str().as_bytes() == name;
        if let Some(id) = map.rules().planes.ids().find(is_named) {
            return Some(Self::Custom(id.clone()));
        }
        if let Some((name, test)) = FACTS.into_iter().find(|(fact, _)| fact.as_bytes() == name) {
            return Some(Self::Fact(name, test));
        }
        map.custom_plane_ids().iter().find(is_named).cloned().map(Self::Custom)
    }

    pub fn read(value: &Value, map: &Map) -> Result<Self> {
        if let Some(found) = value.as_string().and_then(|name| Self::named(&name.as_bytes(), map)) {
            return Ok(found);
        }
        let id = arguments::id(value, "the plane")?;
        Self::named(id.as_str().as_bytes(), map).ok_or_else(|| {
            let custom = map.custom_plane_ids();
            let mut known: Vec<&str> = Plane::ALL.map(Plane::id).into();
            known.extend(FACTS.map(|(name, _)| name));
            known.extend(custom.iter().map(Id::as_str));
            unknown("plane", id.as_str(), known)
        })
    }
}

/// The value of a plane. The terrain of a hex may follow from its state without being stored.
pub(super) fn value_of<'a>(map: &'a Map, hex: &'a HexKind, plane: Plane) -> &'a Id {
    match hex.terrain {
        Some(terrain) if plane == Plane::Terrain => &map.rules().terrains[terrain].id,
        _ => &hex.content[plane],
    }
}

/// What setting one value on one plane does.
pub(super) struct Assignment {
    plane: Plane,
    /// The whole new value, unless the assignment only adds to a set or takes from it.
    value: Option<Id>,
    paints: Vec<Paint>,
}

impl Assignment {
    /// Parses an id or "none", and for a set a list of ids, or of `+id` and `-id`.
    pub fn parse(map: &Map, plane: Plane, text: &str) -> Result<Self> {
        let text = Id::new(text);
        let is_relative = text.as_str().starts_with(['+', '-']);
        if !plane.is_set() && (is_relative || text.members().count() > 1) {
            return Err(ScriptError::NotASet(plane.id()).into());
        }
        let mut paints = Vec::new();
        if text.is_none() || plane.is_set() && !is_relative {
            paints.push(Paint::Reset(plane));
        }
        for word in text.members() {
            let id = word.strip_prefix(['+', '-']).unwrap_or(word);
            map.check_plane_id(plane, id).map_err(ScriptError::Unknown)?;
            let paint = if word.starts_with('-') { Paint::Remove } else { Paint::Put };
            paints.push(paint(plane, Id::new(id)));
        }
        Ok(Self { plane, value: (!is_relative).then(|| Id::set(text.members())), paints })
    }

    /// What `cell` becomes. Setting the value that a hex already has leaves it as it is.
    pub fn apply(&self, map: &mut Map, layer: LayerIndex, cell: Cell) -> Cell {
        if self.value.as_ref() == Some(value_of(map, map.kind(cell), self.plane)) {
            return cell;
        }
        self.paints.iter().fold(cell, |cell, paint| map.painted(layer, cell, paint))
    }
}
