//! Opening a map, and reading its hexes, objects and properties.

use std::collections::BTreeMap;
use std::path::Path;

use super::error::OpenError;
use crate::exchange::{OpenedMap, Opener};
use crate::grid::Coord;
use crate::id::Id;
use crate::map::{self, CustomPlane, CustomPlanes, HexKind, Holder, LayerIndex, Plane};
use crate::rules::Rules;
use crate::value;

/// A map, with the ruleset and the mods that it names. A hex is `(column, row)`, from `(0, 0)` at the top left.
///
/// ```
/// let map = doline::Map::open("maps/ironhold.map.ron")?;
/// let hall = map.hex("l1", (17, 13)).expect("it is on the map");
/// assert_eq!(hall.value("state"), Some("developed_chamber"));
/// assert_eq!(map.neighbours((0, 0)).count(), 2);
/// assert!(map.objects().any(|object| object.id() == Some("ironhold")));
/// # Ok::<(), doline::OpenError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Map {
    pub(super) map: map::Map,
    notes: Vec<String>,
    /// The text of each property value that is not itself a text. It is stored so that methods can return a `&str`.
    texts: BTreeMap<value::Value, String>,
}

fn unless_none(id: &Id) -> Option<&str> {
    if id.is_none() { None } else { Some(id.as_str()) }
}

impl Map {
    /// Reads a map in any format that Doline reads, which is chosen by the extension of the file's name.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, OpenError> {
        let opened =
            Rules::load(&[]).and_then(|rules| Opener::new(&rules).open(path.as_ref())).map_err(OpenError)?;
        Self::of_opened(opened)
    }

    pub(super) fn of_opened(opened: OpenedMap) -> Result<Self, OpenError> {
        match opened.mod_error {
            Some(error) => Err(OpenError(error)),
            None => Ok(Self::of(opened.map, opened.notes)),
        }
    }

    pub(super) fn of(map: map::Map, notes: Vec<String>) -> Self {
        let defaults = map.rules().fields.iter().filter_map(|field| field.default.as_ref());
        let values = map.records().flat_map(|(_, properties)| properties.values()).chain(defaults);
        let texts =
            values.filter(|value| !value.is_text()).map(|value| (value.clone(), value.to_json())).collect();
        Self { map, notes, texts }
    }

    /// Wraps `map`, which is what a siege has made of this map. The result keeps the texts of this map's values, which
    /// the objects that were lost still need.
    pub(super) fn changed_to(&self, map: map::Map) -> Self {
        let mut changed = Self::of(map, Vec::new());
        changed.texts.extend(self.texts.clone());
        changed
    }

    fn text_of<'a>(&'a self, value: &'a value::Value) -> Option<&'a str> {
        value.as_str().or_else(|| self.texts.get(value).map(String::as_str))
    }

    /// Notes on what the reader changed or had to leave out, or on what the generator could not place.
    pub fn notes(&self) -> impl Iterator<Item = &str> {
        self.notes.iter().map(String::as_str)
    }

    /// The map's name, which is empty if it has none.
    pub fn name(&self) -> &str {
        &self.map.metadata().name
    }

    /// The number of columns and the number of rows.
    pub fn size(&self) -> (u32, u32) {
        (self.map.grid().width(), self.map.grid().height())
    }

    /// The layout of the hexes: `odd-r`, `even-r`, `odd-q` or `even-q`.
    pub fn layout(&self) -> &str {
        self.map.grid().layout().id()
    }

    /// The axes along which the map wraps: `none`, `x`, `y` or `xy`.
    pub fn wrap(&self) -> &str {
        self.map.grid().wrap().id()
    }

    /// The value of a custom property of the map, as text. Any value that is not a string is written as JSON.
    pub fn property(&self, key: &str) -> Option<&str> {
        self.text_of(self.value(key)?.0)
    }

    /// The value of a custom property of the map, with its type. A field that has no value gives its default.
    pub fn value(&self, key: &str) -> Option<Value<'_>> {
        self.value_of(Holder::Map, &self.map.metadata().properties, key)
    }

    /// The value of a property of a layer, as [`Map::value`] gives the map's.
    pub fn layer_value(&self, layer: &str, key: &str) -> Option<Value<'_>> {
        let layer = self.map.layers().iter().find(|other| *other.id() == layer)?;
        self.value_of(Holder::Layer, &layer.properties, key)
    }

    /// The ids of the players.
    pub fn players(&self) -> impl Iterator<Item = &str> {
        self.map.metadata().players.iter().map(|player| player.id.as_str())
    }

    /// The value of a property of a player, as [`Map::value`] gives the map's.
    pub fn player_value(&self, player: &str, key: &str) -> Option<Value<'_>> {
        self.value_of(Holder::Player, &self.map.player(&player.into())?.properties, key)
    }

    /// The ids of the regions.
    pub fn regions(&self) -> impl Iterator<Item = &str> {
        self.map.metadata().regions.iter().map(|region| region.id.as_str())
    }

    /// The name of a region, which is empty if it has none.
    pub fn region_name(&self, region: &str) -> Option<&str> {
        Some(&self.map.region(&region.into())?.name)
    }

    /// The red, green and blue of a region's colour, if the map gives it one.
    ///
    /// ```
    /// let map = doline::Map::open("tests/frozen/format-4-regions.map.ron")?;
    /// assert_eq!((map.region_name("keep"), map.region_colour("keep")), (Some("The Keep"), Some([255, 0, 192])));
    /// # Ok::<(), doline::OpenError>(())
    /// ```
    pub fn region_colour(&self, region: &str) -> Option<[u8; 3]> {
        Some(self.map.region(&region.into())?.colour?.0)
    }

    /// The hexes of a region. There are none if the map lacks the region.
    pub fn region_hexes(&self, region: &str) -> impl Iterator<Item = (u32, u32)> + use<'_> {
        self.map
            .require_region(&region.into())
            .into_iter()
            .flat_map(|region| &region.hexes)
            .map(|at| (*at).into())
    }

    /// The value of a property of a region, as [`Map::value`] gives the map's.
    pub fn region_value(&self, region: &str, key: &str) -> Option<Value<'_>> {
        self.value_of(Holder::Region, &self.map.require_region(&region.into()).ok()?.properties, key)
    }

    fn value_of<'a>(
        &'a self,
        holder: Holder<'_>,
        properties: &'a map::Properties,
        key: &str,
    ) -> Option<Value<'a>> {
        holder.value(self.map.rules(), properties, key).map(Value)
    }

    /// The ids of the layers, from the top down.
    pub fn layers(&self) -> impl Iterator<Item = &str> {
        self.map.layers().iter().map(|layer| layer.id().as_str())
    }

    /// The ids of the planes that mods add and that are painted on a layer.
    pub fn custom_planes(&self, layer: &str) -> impl Iterator<Item = &str> {
        let layer = self.map.layers().iter().find(|own| *own.id() == layer);
        layer.into_iter().flat_map(|layer| layer.custom_planes.iter()).map(|(id, _)| id.as_str())
    }

    /// One hex of one layer, or `None` if the hex is off the map or the map lacks the layer.
    pub fn hex(&self, layer: &str, at: (u32, u32)) -> Option<Hex<'_>> {
        let layer = LayerIndex::new(self.layers().position(|id| id == layer)?);
        let at = Coord::from(at);
        let custom_planes = &self.map.layer(layer).custom_planes;
        self.map.grid().contains(at).then(|| Hex { kind: self.map.hex(layer, at), custom_planes, at })
    }

    /// The hexes that touch `at`, including those across the seam of a map that wraps.
    pub fn neighbours(&self, at: (u32, u32)) -> impl Iterator<Item = (u32, u32)> {
        let (grid, at) = (self.map.grid(), Coord::from(at));
        grid.contains(at).then(|| grid.neighbours(at)).into_iter().flatten().map(Into::into)
    }

    /// The map's starts, cities, buildings, connections, units and labels, in no set order.
    pub fn objects(&self) -> impl Iterator<Item = Object<'_>> {
        self.map.objects.iter().filter(|object| !object.class.is_mark()).map(|object| Object(object, self))
    }
}

/// One hex of one layer.
#[derive(Clone, Copy, Debug)]
pub struct Hex<'a> {
    kind: &'a HexKind,
    custom_planes: &'a CustomPlanes,
    at: Coord,
}

impl<'a> Hex<'a> {
    /// The hex's id on a plane, such as `terrain`, `state` or `owner`. A set, such as `extras`, has spaces between its
    /// ids. `plane` may also name a plane that a mod adds, if that plane's values are those of an enum.
    pub fn value(self, plane: &str) -> Option<&'a str> {
        if let Some(plane) = Plane::named(plane) {
            return unless_none(&self.kind.content[plane]);
        }
        let plane = self.custom_plane(plane)?;
        plane.word(plane.code(self.at)).map(Id::as_str)
    }

    /// The hex's number on a plane that a mod adds, or `None` where that is not painted.
    ///
    /// ```
    /// let map = doline::Map::open("tests/frozen/format-4-planes.map.ron")?;
    /// assert_eq!(map.hex("surface", (2, 0)).and_then(|hex| hex.number("elevation")), Some(1250.0));
    /// assert_eq!(map.hex("l1", (0, 0)).and_then(|hex| hex.value("zone")), Some("spawn"));
    /// assert!(map.custom_planes("l1").eq(["moisture", "zone"]));
    /// # Ok::<(), doline::OpenError>(())
    /// ```
    pub fn number(self, plane: &str) -> Option<f64> {
        Some(self.custom_plane(plane)?.code(self.at).number()?.get())
    }

    fn custom_plane(self, plane: &str) -> Option<&'a CustomPlane> {
        self.custom_planes.iter().find(|(id, _)| **id == plane).map(|(_, plane)| plane)
    }

    /// Whether the hex is open space below ground.
    pub fn is_hollow(self) -> bool {
        self.kind.hollow
    }

    /// Whether a land unit can stand on the hex.
    pub fn is_passable(self) -> bool {
        self.kind.passable
    }
}

/// Something that stands on a hex.
#[derive(Clone, Copy, Debug)]
pub struct Object<'a>(pub(super) &'a map::Object, pub(super) &'a Map);

impl<'a> Object<'a> {
    /// The list of a map file that holds the object: `starts`, `cities`, `buildings`, `connections`, `units` or
    /// `labels`.
    pub fn list(self) -> &'a str {
        self.0.class.plural()
    }

    /// The id of the object's layer. For a connection, this is the layer of its upper end.
    pub fn layer(self) -> &'a str {
        self.0.layer.as_str()
    }

    /// The object's column and row.
    pub fn at(self) -> (u32, u32) {
        self.0.at.into()
    }

    /// The id of a unit or a city, or of another object that a field refers to.
    pub fn id(self) -> Option<&'a str> {
        unless_none(&self.0.id)
    }

    /// The kind of a building, a connection or a unit.
    pub fn kind(self) -> Option<&'a str> {
        unless_none(&self.0.kind)
    }

    /// The id of the player who owns the object.
    pub fn owner(self) -> Option<&'a str> {
        unless_none(&self.0.owner)
    }

    /// A label's text, or the name of anything else. It may be empty.
    pub fn name(self) -> &'a str {
        &self.0.name
    }

    /// The object's level, which is 1 unless the map gives another.
    pub fn level(self) -> u32 {
        self.0.level.into()
    }

    /// The object's hit points, from 1 to 100.
    pub fn hit_points(self) -> u32 {
        self.0.hp.into()
    }

    /// The value of a custom property of the object, as text. Any value that is not a string is written as JSON.
    pub fn property(self, key: &str) -> Option<&'a str> {
        self.1.text_of(self.value(key)?.0)
    }

    /// The value of a custom property of the object, with its type. A field that has no value gives its default.
    pub fn value(self, key: &str) -> Option<Value<'a>> {
        self.1.value_of(self.0.holder(), &self.0.properties, key)
    }
}

/// The value of a property, or of a part of the rules. Each method gives `None`, or nothing, for a value of another type.
///
/// ```
/// let map = doline::Map::open("tests/frozen/format-4-fields.map.ron")?;
/// assert_eq!(map.value("turn_limit").and_then(|value| value.as_i64()), Some(30));
/// let gun = map.objects().find(|object| object.id() == Some("gun")).expect("the map has it");
/// let patrol: Vec<_> = gun.value("patrol").iter().flat_map(|path| path.items()).filter_map(|hex| hex.as_hex()).collect();
/// assert_eq!(patrol, [(1, 1), (3, 1), (3, 2)]);
/// # Ok::<(), doline::OpenError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Value<'a>(pub(super) &'a value::Value);

impl<'a> Value<'a> {
    /// A string, which may be a colour as `#rrggbb`, a member of an enum, or the id that a reference leads to.
    pub fn as_str(self) -> Option<&'a str> {
        self.0.as_str()
    }

    /// An integer.
    pub fn as_i64(self) -> Option<i64> {
        self.0.as_integer()
    }

    /// A float or an integer.
    pub fn as_f64(self) -> Option<f64> {
        self.0.as_number()
    }

    /// A boolean.
    pub fn as_bool(self) -> Option<bool> {
        self.0.as_boolean()
    }

    /// A hex, which is a list of its column and its row.
    pub fn as_hex(self) -> Option<(u32, u32)> {
        self.0.as_hex().map(Into::into)
    }

    /// The items of a list, or the hexes of a path.
    pub fn items(self) -> impl Iterator<Item = Self> {
        self.0.as_list().unwrap_or_default().iter().map(Self)
    }

    /// The keys and values of a map, in the order of the keys.
    pub fn entries(self) -> impl Iterator<Item = (&'a str, Self)> {
        let entries = if let value::Value::Map(entries) = self.0 { Some(entries) } else { None };
        entries.into_iter().flatten().map(|(key, value)| (key.as_str(), Self(value)))
    }
}

/// A value prints as [`Map::property`] gives it.
impl std::fmt::Display for Value<'_> {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.0.fmt(out)
    }
}
