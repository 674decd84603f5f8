//! Making, changing and saving a map.
//!
//! As in the editor, no change is refused for a rule of the game. A change is refused only if it names something
//! unknown, or if a map's file could not hold it. A change that is refused leaves the map as it was.

use std::path::Path;

use super::error::Error;
use super::map::Map;
use super::rules::Rules;
use crate::exchange;
use crate::grid::{Coord, Grid, Layout, Wrap};
use crate::id::{Id, PlayerId};
use crate::map::{self, Class, DeclaredPlane, LayerIndex, Paint, Plane, Player};
use crate::rules::Mod;
use crate::text::UnknownName;

#[derive(Debug, thiserror::Error)]
enum EditError {
    #[error("an id must be one word other than \"none\", but this is {0:?}")]
    InvalidId(Id),
    #[error("the id {0:?} is taken; choose another")]
    IdTaken(Id),
    #[error("the plane {0} holds one id, and not several")]
    NotASet(&'static str),
    #[error("a connection is placed at its upper end, and the map has no layer below {0:?}")]
    NothingBelow(Id),
    #[error("the {} of a map cannot have an owner", .0.plural())]
    NoOwner(Class),
}

fn check_new_id(id: &Id, is_taken: bool) -> Result<(), Error> {
    if id.members().count() != 1 {
        return Err(Error::of(EditError::InvalidId(id.clone())));
    }
    if is_taken { Err(Error::of(EditError::IdTaken(id.clone()))) } else { Ok(()) }
}

/// An object for [`Map::place`] to put on a hex.
#[derive(Clone, Debug)]
#[must_use]
pub struct NewObject(map::Object);

impl NewObject {
    fn of(class: Class, id: &str, kind: &str) -> Self {
        Self(map::Object {
            id: id.into(),
            ..map::Object::new(class, kind.into(), Id::NONE, Coord::default())
        })
    }

    /// A unit of a kind such as `catapult`, with an id that no other object has.
    pub fn unit(id: &str, kind: &str) -> Self {
        Self::of(Class::Unit, id, kind)
    }

    /// A city, with an id that no other object has.
    pub fn city(id: &str) -> Self {
        Self::of(Class::City, id, "")
    }

    /// A building of a kind such as `forge`. It gets the most HP that its hex allows.
    pub fn building(kind: &str) -> Self {
        Self::of(Class::Building, "", kind)
    }

    /// A connection of a kind such as `mine_shaft`, which leads down from the hex on which it is placed.
    pub fn connection(kind: &str) -> Self {
        Self::of(Class::Connection, "", kind)
    }

    /// A player's start, which takes the place of any that they have.
    pub fn start(player: &str) -> Self {
        Self::of(Class::Start, "", "").owner(player)
    }

    /// Gives a unit, a city or a building to one of the map's players.
    pub fn owner(self, player: &str) -> Self {
        Self(map::Object { owner: player.into(), ..self.0 })
    }
}

impl Map {
    /// A blank map with the standard layers of `rules`, whose mods it names. The size, the layout and the wrap are as
    /// [`Map::size`], [`Map::layout`] and [`Map::wrap`] give them.
    pub fn new(size: (u32, u32), layout: &str, wrap: &str, rules: &Rules) -> Result<Self, Error> {
        let (layout, wrap) =
            (Layout::parse(layout).map_err(Error::of)?, Wrap::parse(wrap).map_err(Error::of)?);
        let mut map =
            map::Map::new(Grid::new(size.0, size.1, layout, wrap).map_err(Error::of)?, &rules.rules);
        let mods = rules.rules.mod_paths().into_iter();
        map.metadata_mut().mods = mods.filter(|path| Mod::has_name_of_one(path)).collect();
        Ok(Self::of(map, Vec::new()))
    }

    /// Writes the map in the format that the extension of the file's name gives, as `doline convert` does. A failure
    /// leaves any old file whole. The result has notes on what that format could not hold.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<Vec<String>, Error> {
        exchange::save(&self.map, path.as_ref()).map_err(Error)
    }

    /// Gives the map another name.
    pub fn set_name(&mut self, name: &str) {
        name.clone_into(&mut self.map.metadata_mut().name);
    }

    /// Adds one of the ruleset's layers, such as `magma_sea`, unless the map has it.
    pub fn add_layer(&mut self, layer: &str) -> Result<(), Error> {
        let id = Id::new(layer);
        self.map.rules().layers.require("layer", id.as_str()).map_err(Error::of)?;
        self.map.add_layer(&id);
        Ok(())
    }

    /// Adds a player who has these techs.
    pub fn add_player(&mut self, player: &str, techs: &[&str]) -> Result<(), Error> {
        let id = PlayerId::new(player);
        check_new_id(&id, self.map.player(&id).is_some())?;
        let techs: Vec<_> = techs.iter().copied().map(Id::new).collect();
        for tech in &techs {
            self.map.rules().techs.require("tech", tech.as_str()).map_err(Error::of)?;
        }
        self.map.metadata_mut().players.push(Player { id, techs, ..Player::default() });
        Ok(())
    }

    /// Finds a hex of a layer, or says why the map has no such hex.
    pub(super) fn require_hex(&self, layer: &str, at: (u32, u32)) -> Result<(LayerIndex, Coord), Error> {
        let layer = self.map.require_layer(&layer.into()).map_err(Error::of)?;
        Ok((layer, self.map.grid().check(at.into()).map_err(Error::of)?))
    }

    /// Paints one hex with a value of a plane, as [`Hex::value`](super::Hex::value) gives it, or with `"none"` for
    /// the plane's default. A mod's plane of numbers takes the number as text.
    ///
    /// Painting does what the editor's brush does: a cave's terrain hollows its rock, and rubble takes a hex's extras.
    pub fn set(&mut self, layer: &str, at: (u32, u32), plane: &str, value: &str) -> Result<(), Error> {
        let (layer, at) = self.require_hex(layer, at)?;
        let Some(plane) = Plane::named(Id::new(plane).as_str()) else {
            return self.set_custom(layer, at, &plane.into(), value);
        };
        let value = Id::new(value);
        if !plane.is_set() && value.members().count() > 1 {
            return Err(Error::of(EditError::NotASet(plane.id())));
        }
        for id in value.members() {
            self.map.check_plane_id(plane, id).map_err(Error::of)?;
        }
        if plane.is_set() || value.is_none() {
            self.map.paint(layer, [at], &Paint::Reset(plane));
        }
        for id in value.members() {
            self.map.paint(layer, [at], &Paint::Put(plane, id.into()));
        }
        Ok(())
    }

    fn set_custom(&mut self, layer: LayerIndex, at: Coord, plane: &Id, value: &str) -> Result<(), Error> {
        let rules = self.map.rules();
        let Some(declared) = DeclaredPlane::find(rules, plane) else {
            let mut known: Vec<&str> = Plane::ALL.map(Plane::id).into();
            known.extend(rules.planes.ids().map(Id::as_str));
            return Err(Error::of(UnknownName::new("plane", plane.as_str(), known)));
        };
        let value = declared.parse(value).map_err(Error::of)?;
        self.map.paint_custom(layer, plane, [at], value.as_ref());
        Ok(())
    }

    /// Puts an object on a hex, beside any that are there.
    pub fn place(&mut self, layer: &str, at: (u32, u32), object: NewObject) -> Result<(), Error> {
        let (layer, at) = self.require_hex(layer, at)?;
        let map = &mut self.map;
        let mut object = map::Object { at, layer: map.layer(layer).id().clone(), ..object.0 };
        object.class.check_kind(map.rules(), &object.kind).map_err(Error::of)?;
        if !object.owner.is_none() {
            if !object.takes_owner(true) {
                return Err(Error::of(EditError::NoOwner(object.class)));
            }
            map.require_player(&object.owner).map_err(Error::of)?;
        }
        if object.class.has_id() {
            check_new_id(&object.id, map.objects.iter().any(|other| other.id == object.id))?;
        }
        if object.class == Class::Connection && layer == map.bottom_layer() {
            return Err(Error::of(EditError::NothingBelow(object.layer)));
        }
        if object.class == Class::Building {
            object.hp = map.max_hp(layer, at);
        }
        map.add_objects(vec![object]);
        Ok(())
    }

    /// Takes all objects off a hex, with the connections that end on it.
    pub fn remove_objects(&mut self, layer: &str, at: (u32, u32)) -> Result<(), Error> {
        let (layer, at) = self.require_hex(layer, at)?;
        self.map.remove_objects(layer, at);
        Ok(())
    }
}
