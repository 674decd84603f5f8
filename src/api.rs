//! What a game needs to load a map. Everything here is promised for good, so it is small and only reads.

use std::path::Path;

use crate::exchange::Opener;
use crate::grid::Coord;
use crate::id::Id;
use crate::map::{self, HexKind, LayerIndex, Plane};
use crate::rules::Rules;

/// Why a map could not be opened. It prints as the file, the place and the cause.
#[derive(Debug, thiserror::Error)]
#[error(transparent)]
pub struct OpenError(crate::error::Error);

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
    map: map::Map,
    notes: Vec<String>,
}

fn unless_none(id: &Id) -> Option<&str> {
    (!id.is_none()).then(|| id.as_str())
}

impl Map {
    /// Reads any format that Doline does, by the ending of its name.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, OpenError> {
        let opened =
            Rules::load(&[]).and_then(|rules| Opener::new(&rules).open(path.as_ref())).map_err(OpenError)?;
        opened
            .mod_error
            .map_or(Ok(Self { map: opened.map, notes: opened.notes }), |fault| Err(OpenError(fault)))
    }

    /// What reading it changed, or could not carry.
    pub fn notes(&self) -> impl Iterator<Item = &str> {
        self.notes.iter().map(String::as_str)
    }

    /// Empty if it has none.
    pub fn name(&self) -> &str {
        &self.map.metadata().name
    }

    /// Its columns and its rows.
    pub fn size(&self) -> (u32, u32) {
        (self.map.grid().width(), self.map.grid().height())
    }

    /// `odd-r`, `even-r`, `odd-q` or `even-q`.
    pub fn layout(&self) -> &str {
        self.map.grid().layout().id()
    }

    /// `none`, `x`, `y` or `xy`.
    pub fn wrap(&self) -> &str {
        self.map.grid().wrap().id()
    }

    /// One of the user's own.
    pub fn property(&self, key: &str) -> Option<&str> {
        self.map.metadata().properties.get(key).map(String::as_str)
    }

    /// Their ids, from the top down.
    pub fn layers(&self) -> impl Iterator<Item = &str> {
        self.map.layers().iter().map(|layer| layer.id().as_str())
    }

    /// `None` off the map, or on a layer that it lacks.
    pub fn hex(&self, layer: &str, at: (u32, u32)) -> Option<Hex<'_>> {
        let layer = LayerIndex::new(self.layers().position(|id| id == layer)?);
        self.map.grid().contains(at.into()).then(|| Hex(self.map.hex(layer, at.into())))
    }

    /// The hexes that touch one, across the seam too.
    pub fn neighbours(&self, at: (u32, u32)) -> impl Iterator<Item = (u32, u32)> {
        let (grid, at) = (self.map.grid(), Coord::from(at));
        grid.contains(at).then(|| grid.neighbours(at)).into_iter().flatten().map(Into::into)
    }

    /// Its starts, cities, buildings, connections, units and labels, in no set order.
    pub fn objects(&self) -> impl Iterator<Item = Object<'_>> {
        self.map.objects.iter().filter(|object| !object.class.is_mark()).map(|object| Object(object))
    }
}

/// One hex of one layer.
#[derive(Clone, Copy, Debug)]
pub struct Hex<'a>(&'a HexKind);

impl<'a> Hex<'a> {
    /// Its id on a plane, such as `terrain`, `state` or `owner`. A set, such as `extras`, has spaces between its ids.
    pub fn value(self, plane: &str) -> Option<&'a str> {
        unless_none(&self.0.content[Plane::named(plane)?])
    }

    /// Whether it is open space below ground.
    pub fn is_hollow(self) -> bool {
        self.0.hollow
    }

    /// Whether a land unit can stand on it.
    pub fn is_passable(self) -> bool {
        self.0.passable
    }
}

/// Something that stands on a hex.
#[derive(Clone, Copy, Debug)]
pub struct Object<'a>(&'a map::Object);

impl<'a> Object<'a> {
    /// The list of a map file that holds it: `starts`, `cities`, `buildings`, `connections`, `units` or `labels`.
    pub fn list(self) -> &'a str {
        self.0.class.plural()
    }

    /// For a connection, that of its upper end.
    pub fn layer(self) -> &'a str {
        self.0.layer.as_str()
    }

    /// Its column and row.
    pub fn at(self) -> (u32, u32) {
        self.0.at.into()
    }

    /// That of a unit or a city.
    pub fn id(self) -> Option<&'a str> {
        unless_none(&self.0.id)
    }

    /// That of a building, a connection or a unit.
    pub fn kind(self) -> Option<&'a str> {
        unless_none(&self.0.kind)
    }

    /// A player's id.
    pub fn owner(self) -> Option<&'a str> {
        unless_none(&self.0.owner)
    }

    /// A label's text, or the name of anything else. It may be empty.
    pub fn name(self) -> &'a str {
        &self.0.name
    }

    /// 1, unless the map gives another.
    pub fn level(self) -> u32 {
        self.0.level.into()
    }

    /// From 1 to 100.
    pub fn hit_points(self) -> u32 {
        self.0.hp.into()
    }

    /// One of the user's own.
    pub fn property(self, key: &str) -> Option<&'a str> {
        self.0.properties.get(key).map(String::as_str)
    }
}
