//! What a tool puts down, and the palette of it that each layer offers.

use crate::dice::Dice;
use crate::grid::{Coord, Grid, Wrap};
use crate::id::Id;
use crate::map::{Class, Map, Object, Paint, Plane};
use crate::rules::{Definition, Entry, Realm, Shape};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Ink {
    Value(Plane, Id),
    Object(Class, Id),
}

/// How objects are placed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Placing {
    pub owner: Id,
    /// Whether a connection leads up from the layer, where it could lead either way.
    pub upwards: bool,
    /// Whether a connection that ends in rock hollows it.
    pub hollows_ends: bool,
}

impl Default for Placing {
    fn default() -> Self {
        Self { owner: Id::NONE, upwards: false, hollows_ends: true }
    }
}

impl Placing {
    /// The layer of the upper end of a connection placed on `layer`. `None` on a map of one layer.
    pub fn upper_end(&self, map: &Map, layer: usize) -> Option<usize> {
        let down = Some(layer).filter(|layer| layer + 1 < map.layers().len());
        if self.upwards { layer.checked_sub(1).or(down) } else { down.or(layer.checked_sub(1)) }
    }

    pub fn would_hollow(&self, map: &Map, layer: usize, at: Coord) -> bool {
        let end = &map.layers()[layer];
        self.hollows_ends
            && end.is_underground()
            && map.hex(layer, at).content[Plane::State] == end.kind.state
    }
}

impl Ink {
    /// What the brush holds when a layer is first met.
    pub fn first(map: &Map, layer: usize) -> Self {
        let (rules, kind) = (map.rules(), &map.layers()[layer].kind);
        let mut unlike_blank =
            rules.terrains.iter().filter(|it| it.realm == kind.realm && it.id != kind.terrain);
        match kind.realm {
            Realm::Underground => Self::Value(Plane::State, rules.siege.dug_state.clone()),
            _ => Self::Value(Plane::Terrain, unlike_blank.next().map_or(&kind.terrain, |it| &it.id).clone()),
        }
    }

    fn entry<'a>(&self, map: &'a Map) -> Option<Entry<'a>> {
        match self {
            Self::Value(plane, id) => plane.entry(map.rules(), id.as_str()),
            Self::Object(class, kind) => class.entry(map.rules(), kind),
        }
    }

    pub fn name(&self, map: &Map) -> String {
        match self {
            Self::Value(Plane::Owner, id) if id.is_none() => "Unclaimed".into(),
            Self::Value(Plane::Owner, id) => map.owner_title(id),
            Self::Value(_, id) | Self::Object(_, id) => {
                self.entry(map).map_or_else(|| id.title(), |entry| entry.name.to_owned())
            }
        }
    }

    pub fn description<'a>(&self, map: &'a Map) -> &'a str {
        match self {
            Self::Value(Plane::Owner, _) => "Territory, on this layer alone.",
            _ => self.entry(map).map_or("", |entry| entry.description),
        }
    }

    pub fn is_object(&self) -> bool {
        matches!(self, Self::Object(..))
    }

    pub fn put(
        &self,
        map: &mut Map,
        layer: usize,
        hexes: impl IntoIterator<Item = Coord>,
        placing: &Placing,
    ) {
        match self {
            Self::Value(plane, id) => map.paint(layer, hexes, &Paint::Put(*plane, id.clone())),
            Self::Object(class, kind) => {
                hexes.into_iter().for_each(|at| place(map, *class, kind, layer, at, placing));
            }
        }
    }

    /// Everything that the picker finds on a hex, the most prominent first.
    pub fn found_at(map: &Map, layer: usize, at: Coord) -> Vec<Self> {
        let (content, kind) = (&map.hex(layer, at).content, &map.layers()[layer].kind);
        let objects =
            map.objects.at(at).iter().rev().filter(|it| map.touches(it, layer) && !it.kind.is_none());
        let bare_floor = kind.realm == Realm::Underground && content[Plane::Terrain] == kind.terrain;
        let planes = match kind.realm {
            Realm::Underground => {
                [Plane::Extras, Plane::Resource, Plane::Terrain, Plane::State, Plane::Biome]
            }
            _ => [Plane::Terrain, Plane::Extras, Plane::Resource, Plane::State, Plane::Biome],
        };
        let planes =
            planes.into_iter().chain([Plane::Owner]).filter(|it| *it != Plane::Terrain || !bare_floor);
        let values = planes.flat_map(|plane| match plane.is_set() {
            true => content[plane].members().map(|id| Self::Value(plane, id.into())).collect(),
            false => Vec::from_iter(
                (!content[plane].is_none()).then(|| Self::Value(plane, content[plane].clone())),
            ),
        });
        objects.map(|object| Self::Object(object.class, object.kind.clone())).chain(values).collect()
    }

    /// A tiny map that shows this ink at its best, with the layer and hex to look at.
    pub fn specimen(&self, like: &Map, layer: usize) -> (Map, usize, Coord) {
        let grid = Grid::new(3, 3, like.grid().layout(), Wrap::None).unwrap_or_default();
        let mut map = Map::with_layers(grid, like.rules(), like.layers().iter().map(|layer| layer.id()));
        map.about_mut().players.clone_from(&like.about().players);
        let (rules, centre) = (like.rules(), Coord::new(1, 1));
        let mut shape = self.entry(like).map_or(Shape::Flat, |entry| entry.look.shape);
        if let Self::Value(Plane::Resource, id) = self
            && rules.resources.find(id.as_str()).is_some_and(|ore| !ore.terrain.is_none())
        {
            shape = Shape::Vein;
        }
        if map.layers()[layer].is_underground() && shape != Shape::Vein {
            map.paint(layer, grid.coords(), &Paint::Put(Plane::State, rules.siege.dug_state.clone()));
        }
        let around = grid.around(centre);
        let hexes: Vec<_> = match (self, shape) {
            (Self::Object(..) | Self::Value(Plane::Owner, _), _) | (_, Shape::Pit) => vec![centre],
            (_, Shape::Flat) => grid.coords().collect(),
            _ => [around[0], Some(centre), around[3]].into_iter().flatten().collect(),
        };
        self.put(&mut map, layer, hexes, &Placing::default());
        (map, layer, centre)
    }
}

/// A hex holds one building and one connection down, and any number of different units.
fn place(map: &mut Map, class: Class, kind: &Id, mut layer: usize, at: Coord, placing: &Placing) {
    if class == Class::Connection {
        let Some(upper) = placing.upper_end(map, layer) else { return };
        let dig = Paint::Put(Plane::State, map.rules().siege.dug_state.clone());
        for end in [upper, upper + 1] {
            if placing.would_hollow(map, end, at) {
                map.paint(end, [at], &dig);
            }
        }
        layer = upper;
    }
    let mut object = Object::new(class, kind.clone(), map.layers()[layer].id().clone(), at);
    if class != Class::Connection && map.player(&placing.owner).is_some() {
        object.owner = placing.owner.clone();
    }
    let rival = |other: &Object| other.class == class && other.layer == object.layer;
    if map
        .objects
        .at(at)
        .iter()
        .any(|other| rival(other) && other.kind == *kind && other.owner == object.owner)
    {
        return;
    }
    if class == Class::Unit {
        object.id = unused_id(map, &object);
    } else {
        map.objects.remove_at(at, rival);
    }
    map.objects.add(object);
}

/// Made from what and where the object is, so that two people who edit one map do not pick the same.
fn unused_id(map: &Map, object: &Object) -> Id {
    let dice = Dice::new(object.at.key()).named(object.layer.as_str()).named(object.owner.as_str());
    (0..)
        .map(|attempt| Id::new(&format!("{}_{:06x}", object.kind, dice.with(attempt).below(1 << 24))))
        .find(|id| map.objects.iter().all(|other| other.id != *id))
        .unwrap_or_default()
}

pub(crate) struct Shelf {
    pub title: &'static str,
    pub inks: Vec<Ink>,
}

/// What can be put on `layer`. No shelf is empty.
pub(crate) fn palette(map: &Map, layer: usize) -> Vec<Shelf> {
    fn ids<T: Definition>(all: &[T], keep: impl Fn(&T) -> bool) -> Vec<Id> {
        all.iter().filter(|it| keep(it)).map(|it| it.entry().id.clone()).collect()
    }
    let (rules, kind) = (map.rules(), &map.layers()[layer].kind);
    let (realm, below) = (kind.realm, kind.realm == Realm::Underground);
    let values = |title, plane, ids: Vec<Id>| Shelf {
        title,
        inks: ids.into_iter().map(|id| Ink::Value(plane, id)).collect(),
    };
    let objects = |title, class, ids: Vec<Id>| Shelf {
        title,
        inks: ids.into_iter().map(|id| Ink::Object(class, id)).collect(),
    };
    let is_a_state = |terrain: &Id| rules.states.iter().any(|state| state.terrain == *terrain);
    let mut biomes: Vec<_> = rules.biomes.iter().filter(|_| below).collect();
    biomes.sort_by_key(|biome| !biome.layers.contains(&kind.id));
    let players = &map.about().players;
    let owners = players.iter().map(|player| player.id.clone()).chain(players.first().map(|_| Id::NONE));
    let shelves = [
        values("State", Plane::State, ids(&rules.states, |_| below)),
        values(
            "Terrain",
            Plane::Terrain,
            ids(&rules.terrains, |it| it.realm == realm && !is_a_state(&it.id)),
        ),
        objects("Connections", Class::Connection, ids(&rules.connections, |_| map.layers().len() > 1)),
        values("Ore", Plane::Resource, ids(&rules.resources, |it| below && !it.terrain.is_none())),
        values("Extras", Plane::Extras, ids(&rules.extras, |it| it.realm == realm)),
        values(
            "Specials",
            Plane::Resource,
            ids(&rules.resources, |it| realm == Realm::Surface && it.terrain.is_none()),
        ),
        values("Biomes", Plane::Biome, biomes.into_iter().map(|biome| biome.id.clone()).collect()),
        values("Territory", Plane::Owner, owners.collect()),
        objects("Buildings", Class::Building, ids(&rules.buildings, |_| true)),
        objects("Units", Class::Unit, ids(&rules.units, |_| true)),
    ];
    shelves.into_iter().filter(|shelf| !shelf.inks.is_empty()).collect()
}
