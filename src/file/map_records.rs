//! The records of a map file, as serde reads and writes them.
//!
//! The JSON Schema in `assets` is generated from these types, so their doc comments are text that users read.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::fmt;
use std::marker::PhantomData;
use std::ops::RangeInclusive;

use schemars::JsonSchema;
use serde::de::{MapAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize};

use crate::colour::Colour;
use crate::grid::Coord;
use crate::id::{Id, PlayerId};
use crate::map::{
    Class, Controller, FULL_HP, Generated, LabelLook, LabelStyle, Object, Objective, Plane, Player,
    Properties, Region, Trigger,
};
use crate::rules::{SURFACE, Stock};
use crate::text::{UnknownName, unique_keys};

/// A Doline map: a stack of layers on one hex grid, with its players and objects.
#[derive(Deserialize, JsonSchema)]
#[serde(rename = "Map", deny_unknown_fields)]
pub(super) struct MapRecord<'a> {
    /// The version of this file format.
    pub format: u32,
    #[serde(default)]
    pub name: String,
    #[serde(default)]
    pub author: String,
    #[serde(default)]
    pub description: String,
    pub width: u32,
    pub height: u32,
    /// "odd-r" (the default) or "even-r" for pointy-topped hexes, "odd-q" or "even-q" for flat-topped.
    pub layout: Option<String>,
    /// "none" (the default), "x", "y" or "xy".
    pub wrap: Option<String>,
    /// Since format 2: the mods that the map needs, in order, by their paths from its folder.
    #[serde(default)]
    pub mods: Vec<String>,
    pub generated: Option<Generated>,
    #[serde(default, deserialize_with = "unique_keys")]
    pub properties: Properties,
    /// Since format 4: by a property's key, the type that it had in Tiled, such as "color" or "class Rules".
    #[serde(default, deserialize_with = "unique_keys")]
    #[schemars(with = "std::collections::BTreeMap<String, String>")]
    pub property_types: Properties,
    #[serde(default)]
    pub players: Vec<PlayerRecord>,
    /// From the top down. One of them is "surface".
    #[serde(borrow)]
    pub layers: Vec<LayerRecord<'a>>,
    #[serde(default)]
    pub starts: Vec<ObjectRecord>,
    #[serde(default)]
    pub cities: Vec<ObjectRecord>,
    #[serde(default)]
    pub buildings: Vec<ObjectRecord>,
    /// Each names its upper end, and leads to the same hex of the next layer down.
    #[serde(default)]
    pub connections: Vec<ObjectRecord>,
    #[serde(default)]
    pub units: Vec<ObjectRecord>,
    #[serde(default)]
    pub labels: Vec<ObjectRecord>,
    /// Problems that are meant: `kind` is the rule, and `id` what it is about where it has no place.
    #[serde(default)]
    pub intended: Vec<ObjectRecord>,
    /// Since format 3: where a merge kept ours. `name` says what theirs had, and `properties` holds their planes.
    #[serde(default)]
    pub conflicts: Vec<ObjectRecord>,
    #[serde(default)]
    pub regions: Vec<RegionRecord>,
    /// Since format 6: what the players read before the scenario starts.
    #[serde(default)]
    pub briefing: String,
    /// Since format 6: the ways to win or lose.
    #[serde(default)]
    pub objectives: Vec<Objective>,
    /// Since format 6: what happens when.
    #[serde(default)]
    pub triggers: Vec<Trigger>,
}

impl MapRecord<'_> {
    pub fn objects(&self, class: Class) -> &[ObjectRecord] {
        match class {
            Class::Start => &self.starts,
            Class::City => &self.cities,
            Class::Building => &self.buildings,
            Class::Connection => &self.connections,
            Class::Unit => &self.units,
            Class::Label => &self.labels,
            Class::Intended => &self.intended,
            Class::Conflict => &self.conflicts,
        }
    }
}

/// A plane that is left out has its default everywhere.
#[derive(Deserialize, JsonSchema)]
#[serde(rename = "Layer", deny_unknown_fields)]
pub(super) struct LayerRecord<'a> {
    pub id: Id,
    #[serde(default, deserialize_with = "unique_keys")]
    pub properties: Properties,
    #[serde(borrow)]
    state: Option<PlaneRecord<'a>>,
    terrain: Option<PlaneRecord<'a>>,
    biome: Option<PlaneRecord<'a>>,
    resource: Option<PlaneRecord<'a>>,
    extras: Option<PlaneRecord<'a>>,
    owner: Option<PlaneRecord<'a>>,
    origin: Option<PlaneRecord<'a>>,
    discovered: Option<PlaneRecord<'a>>,
    /// Since format 4: the planes that mods add, by their ids. One that is left out is unpainted everywhere.
    #[serde(default, borrow, deserialize_with = "unique_keys")]
    #[schemars(with = "BTreeMap<String, CustomPlaneRecord<'static>>")]
    pub planes: BTreeMap<Id, CustomPlaneRecord<'a>>,
}

impl LayerRecord<'_> {
    pub fn plane(&self, plane: Plane) -> Option<&PlaneRecord<'_>> {
        match plane {
            Plane::State => self.state.as_ref(),
            Plane::Terrain => self.terrain.as_ref(),
            Plane::Biome => self.biome.as_ref(),
            Plane::Resource => self.resource.as_ref(),
            Plane::Extras => self.extras.as_ref(),
            Plane::Owner => self.owner.as_ref(),
            Plane::Origin => self.origin.as_ref(),
            Plane::Discovered => self.discovered.as_ref(),
        }
    }
}

#[derive(Deserialize, JsonSchema)]
#[serde(rename = "Plane", deny_unknown_fields)]
pub(super) struct PlaneRecord<'a> {
    /// From one character to an id, to a set of ids with spaces between, or to "none".
    #[serde(deserialize_with = "entries_in_order")]
    #[schemars(with = "std::collections::BTreeMap<String, String>")]
    pub legend: Vec<(String, Id)>,
    /// One string a row, one character a hex.
    #[serde(borrow)]
    #[schemars(with = "Vec<String>")]
    pub rows: Vec<Row<'a>>,
}

/// A plane that a mod adds, of numbers or of the ids of an enum.
#[derive(Deserialize, JsonSchema)]
#[serde(rename = "CustomPlane", deny_unknown_fields)]
pub(super) struct CustomPlaneRecord<'a> {
    /// From one character to a number, to an id, or to "none".
    #[serde(default, deserialize_with = "entries_in_order")]
    #[schemars(with = "Option<BTreeMap<String, LegendValue>>")]
    pub legend: Vec<(String, LegendValue)>,
    /// One string a row. With a legend, it has one character a hex. Without, it has the values with spaces between,
    /// and "-" for an unpainted hex.
    #[serde(borrow)]
    #[schemars(with = "Vec<String>")]
    pub rows: Vec<Row<'a>>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(untagged, expecting = "a value of a legend must be a number, or an id in quotes")]
pub(super) enum LegendValue {
    Number(f64),
    Word(String),
}

/// One row of a plane. It is borrowed from the file's text where it has no escapes.
#[derive(Deserialize)]
#[serde(transparent)]
pub(super) struct Row<'a>(#[serde(borrow)] pub Cow<'a, str>);

fn entries_in_order<'de, D: Deserializer<'de>, T: Deserialize<'de>>(
    deserializer: D,
) -> Result<Vec<(String, T)>, D::Error> {
    struct Entries<T>(PhantomData<T>);

    impl<'de, T: Deserialize<'de>> Visitor<'de> for Entries<T> {
        type Value = Vec<(String, T)>;

        fn expecting(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
            out.write_str("a legend, like {\"p\": \"plains\"}")
        }

        fn visit_map<A: MapAccess<'de>>(self, mut legend: A) -> Result<Self::Value, A::Error> {
            std::iter::from_fn(|| legend.next_entry().transpose()).collect()
        }
    }

    deserializer.deserialize_map(Entries(PhantomData))
}

#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(rename = "Player", deny_unknown_fields)]
pub(crate) struct PlayerRecord {
    pub id: PlayerId,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    name: String,
    /// "#rrggbb".
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(with = "Option<String>")]
    colour: Option<Colour>,
    #[serde(default, skip_serializing_if = "Id::is_none")]
    faction: Id,
    #[serde(default)]
    techs: Vec<Id>,
    /// Since format 6: players of one team are allies.
    #[serde(default, skip_serializing_if = "Id::is_none")]
    team: Id,
    /// Since format 6: "Human" if left out.
    #[serde(skip_serializing_if = "Option::is_none")]
    controller: Option<Controller>,
    /// Since format 6: the ruleset's starting stock if left out.
    #[serde(skip_serializing_if = "Option::is_none")]
    stock: Option<Stock>,
    #[serde(default, deserialize_with = "unique_keys", skip_serializing_if = "Properties::is_empty")]
    properties: Properties,
}

impl From<Player> for PlayerRecord {
    fn from(
        Player { id, name, colour, faction, techs, team, controller, stock, properties }: Player,
    ) -> Self {
        let controller = (controller != Controller::Human).then_some(controller);
        Self { id, name, colour, faction, techs, team, controller, stock, properties }
    }
}

impl From<PlayerRecord> for Player {
    fn from(record: PlayerRecord) -> Self {
        let PlayerRecord { id, name, colour, faction, techs, team, controller, stock, properties } = record;
        Self {
            id,
            name,
            colour,
            faction,
            techs,
            team,
            controller: controller.unwrap_or_default(),
            stock,
            properties,
        }
    }
}

#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(rename = "Region", deny_unknown_fields)]
pub(super) struct RegionRecord {
    pub id: Id,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    name: String,
    /// "#rrggbb".
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(with = "Option<String>")]
    colour: Option<Colour>,
    #[serde(default, skip_serializing_if = "Id::is_none")]
    pub layer: Id,
    /// Each is (column, row).
    #[schemars(with = "Vec<(u32, u32)>")]
    pub hexes: Vec<Coord>,
    #[serde(default, deserialize_with = "unique_keys", skip_serializing_if = "Properties::is_empty")]
    properties: Properties,
}

impl From<Region> for RegionRecord {
    fn from(Region { id, name, colour, layer, hexes, properties }: Region) -> Self {
        Self { id, name, colour, layer, hexes, properties }
    }
}

impl From<RegionRecord> for Region {
    fn from(RegionRecord { id, name, colour, layer, hexes, properties }: RegionRecord) -> Self {
        Self { id, name, colour, layer, hexes, properties }
    }
}

/// Units and cities need an `id`, and so does what a field refers to; buildings, units and connections a `kind`; labels a `text`.
#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(rename = "Object", deny_unknown_fields)]
pub(super) struct ObjectRecord {
    #[serde(default, skip_serializing_if = "Id::is_none")]
    pub id: Id,
    #[serde(default, skip_serializing_if = "Id::is_none")]
    kind: Id,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    name: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    text: Option<String>,
    #[serde(default, skip_serializing_if = "PlayerId::is_none")]
    owner: PlayerId,
    /// "surface" if left out.
    #[serde(default, skip_serializing_if = "Id::is_none")]
    layer: Id,
    /// (column, row), from (0, 0) at the top left.
    #[schemars(with = "(u32, u32)")]
    at: Coord,
    /// 1 if left out.
    #[serde(skip_serializing_if = "Option::is_none")]
    level: Option<u8>,
    /// From 1 to 100, and 100 if left out.
    #[serde(skip_serializing_if = "Option::is_none")]
    hp: Option<u8>,
    /// Since format 5, for a label: "plain" (the default), "sea", "range", "realm", "city" or "note".
    #[serde(skip_serializing_if = "Option::is_none")]
    style: Option<Id>,
    /// Since format 5, for a label: from 25 to 400 percent of its style's size, and 100 if left out.
    #[serde(skip_serializing_if = "Option::is_none")]
    size: Option<i16>,
    /// Since format 5, for a label: "#rrggbb", and its style's colour if left out.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(with = "Option<String>")]
    colour: Option<Colour>,
    /// Since format 5, for a label: how far it is turned clockwise, from -180 to 180 degrees.
    #[serde(skip_serializing_if = "Option::is_none")]
    angle: Option<i16>,
    /// Since format 5, for a label: how far it bends from end to end, from -180 degrees (a bowl) to 180 (an arch).
    #[serde(skip_serializing_if = "Option::is_none")]
    curve: Option<i16>,
    #[serde(default, deserialize_with = "unique_keys", skip_serializing_if = "Properties::is_empty")]
    properties: Properties,
}

/// Why a record is not an object of its class.
#[derive(Debug, thiserror::Error)]
pub(super) enum ObjectError {
    #[error("each of the {} needs the field `{field}`", class.plural())]
    MissingField { class: Class, field: &'static str },
    #[error("{} have no field `{field}`", class.plural())]
    StrayField { class: Class, field: &'static str },
    #[error("`hp` is {0}, but must be from 1 to {FULL_HP}")]
    HpOutOfRange(u8),
    #[error("`{field}` is {value}, but must be from {} to {}", range.start(), range.end())]
    OutOfRange { field: &'static str, value: i16, range: RangeInclusive<i16> },
    #[error(transparent)]
    UnknownStyle(UnknownName),
}

impl ObjectError {
    /// The field that is wrong.
    pub fn field(&self) -> &'static str {
        match self {
            Self::MissingField { field, .. }
            | Self::StrayField { field, .. }
            | Self::OutOfRange { field, .. } => field,
            Self::UnknownStyle(_) => "style",
            Self::HpOutOfRange(_) => "hp",
        }
    }
}

impl ObjectRecord {
    pub fn new(object: &Object) -> Self {
        let Object { at, layer, class, kind, id, name, owner, level, hp, look, properties } = object.clone();
        let (name, text) = if class == Class::Label { (String::new(), Some(name)) } else { (name, None) };
        let level = (level != 1).then_some(level);
        let hp = (hp != FULL_HP).then_some(hp);
        let style = (look.style != LabelStyle::Plain).then(|| Id::new(look.style.id()));
        let size = (look.size != LabelLook::PLAIN.size).then_some(look.size);
        let [angle, curve] = [look.angle, look.curve].map(|degrees| (degrees != 0).then_some(degrees));
        let colour = look.colour;
        Self {
            id,
            kind,
            name,
            text,
            owner,
            layer,
            at,
            level,
            hp,
            style,
            size,
            colour,
            angle,
            curve,
            properties,
        }
    }

    fn look(&self, class: Class) -> Result<LabelLook, ObjectError> {
        for (field, is_given) in [
            ("style", self.style.is_some()),
            ("size", self.size.is_some()),
            ("colour", self.colour.is_some()),
            ("angle", self.angle.is_some()),
            ("curve", self.curve.is_some()),
        ] {
            if is_given && class != Class::Label {
                return Err(ObjectError::StrayField { class, field });
            }
        }
        let within = |field, value, range: RangeInclusive<i16>| {
            if range.contains(&value) {
                Ok(value)
            } else {
                Err(ObjectError::OutOfRange { field, value, range })
            }
        };
        let style = self.style.as_ref().map(LabelStyle::parse).transpose();
        Ok(LabelLook {
            style: style.map_err(ObjectError::UnknownStyle)?.unwrap_or_default(),
            size: within("size", self.size.unwrap_or(LabelLook::PLAIN.size), LabelLook::SIZES)?,
            colour: self.colour,
            angle: within("angle", self.angle.unwrap_or(0), LabelLook::DEGREES)?,
            curve: within("curve", self.curve.unwrap_or(0), LabelLook::DEGREES)?,
        })
    }

    /// The object that this record gives in the list of `class`.
    pub fn object(&self, class: Class) -> Result<Object, ObjectError> {
        for (field, is_needed, is_given) in [
            ("id", class.has_id(), !self.id.is_none()),
            ("kind", class.needs_kind(), !self.kind.is_none()),
            ("text", class == Class::Label, self.text.is_some()),
        ] {
            if is_needed && !is_given {
                return Err(ObjectError::MissingField { class, field });
            }
        }
        if class == Class::Label && !self.name.is_empty() {
            return Err(ObjectError::StrayField { class, field: "name" });
        }
        if class != Class::Label && self.text.is_some() {
            return Err(ObjectError::StrayField { class, field: "text" });
        }
        let hp = self.hp.unwrap_or(FULL_HP);
        if !(1..=FULL_HP).contains(&hp) {
            return Err(ObjectError::HpOutOfRange(hp));
        }
        Ok(Object {
            at: self.at,
            layer: if self.layer.is_none() { Id::new(SURFACE) } else { self.layer.clone() },
            class,
            kind: self.kind.clone(),
            id: self.id.clone(),
            name: self.text.as_ref().unwrap_or(&self.name).clone(),
            owner: self.owner.clone(),
            level: self.level.unwrap_or(1),
            hp,
            look: self.look(class)?,
            properties: self.properties.clone(),
        })
    }
}
