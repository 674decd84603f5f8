//! The inks that a layer offers, in the sections of the palette.

use super::ink::Ink;
use crate::id::Id;
use crate::map::{Class, LayerIndex, Map, Plane};
use crate::rules::{Definition, Habitat, Realm};

pub(crate) struct PaletteSection {
    pub title: &'static str,
    pub inks: Vec<Ink>,
}

/// What can be put on `layer`. No shelf is empty.
pub(crate) fn palette(map: &Map, layer: LayerIndex) -> Vec<PaletteSection> {
    fn ids<T: Definition>(all: &[T], keep: impl Fn(&T) -> bool) -> Vec<Id> {
        all.iter().filter(|it| keep(it)).map(|it| it.entry().id.clone()).collect()
    }
    let (rules, kind) = (map.rules(), &map.layer(layer).kind);
    let (realm, below) = (kind.realm, kind.realm == Realm::Underground);
    let values = |title, plane, ids: Vec<Id>| PaletteSection {
        title,
        inks: ids.into_iter().map(|id| Ink::Value(plane, id)).collect(),
    };
    let objects = |title, class, ids: Vec<Id>| PaletteSection {
        title,
        inks: ids.into_iter().map(|id| Ink::Object(class, id)).collect(),
    };
    let is_a_state = |terrain: &Id| rules.states.iter().any(|state| state.terrain == *terrain);
    let mut biomes: Vec<_> = rules.biomes.iter().filter(|_| below).collect();
    biomes.sort_by_key(|biome| !biome.layers.contains(&kind.id));
    let is_native = |habitat: &Habitat| {
        let is_here =
            |id: &Id| rules.biomes.find(id.as_str()).is_none_or(|biome| biome.layers.contains(&kind.id));
        habitat.includes_layer(&kind.id) && (habitat.biomes.is_empty() || habitat.biomes.iter().any(is_here))
    };
    let mut growths: Vec<_> =
        rules.extras.iter().filter(|it| it.realm == realm && !it.grows.is_empty()).collect();
    growths.sort_by_key(|extra| !extra.grows.iter().any(is_native));
    let players = &map.metadata().players;
    let owners = players.iter().map(|player| player.id.to_id()).chain(players.first().map(|_| Id::NONE));
    let marks = [Class::Start, Class::City, Class::Label]
        .into_iter()
        .filter(|class| *class != Class::City || realm == Realm::Surface);
    let shelves = [
        values("State", Plane::State, ids(&rules.states, |_| below)),
        values(
            "Terrain",
            Plane::Terrain,
            ids(&rules.terrains, |it| it.realm == realm && !is_a_state(&it.id)),
        ),
        objects(
            "Connections",
            Class::Connection,
            rules
                .placeable_connections()
                .filter(|_| map.layers().len() > 1)
                .map(|it| it.id.clone())
                .collect(),
        ),
        values("Ore", Plane::Resource, ids(&rules.resources, |it| below && rules.is_ore(it))),
        values(
            "Loot",
            Plane::Resource,
            ids(&rules.resources, |it| below && !it.terrain.is_none() && !rules.is_ore(it)),
        ),
        values("Extras", Plane::Extras, ids(&rules.extras, |it| it.realm == realm && it.grows.is_empty())),
        values(
            "Specials",
            Plane::Resource,
            ids(&rules.resources, |it| realm == Realm::Surface && it.terrain.is_none()),
        ),
        values("Biomes", Plane::Biome, biomes.into_iter().map(|biome| biome.id.clone()).collect()),
        values("Growths", Plane::Extras, growths.into_iter().map(|extra| extra.id.clone()).collect()),
        PaletteSection { title: "Scenario", inks: marks.map(|class| Ink::Object(class, Id::NONE)).collect() },
        values("Territory", Plane::Owner, owners.clone().collect()),
        values(
            "Origin",
            Plane::Origin,
            ["natural", "excavated"].into_iter().filter(|_| below).map(Id::new).collect(),
        ),
        values("Discovery", Plane::Discovered, owners.filter(|_| below).collect()),
        objects("Buildings", Class::Building, ids(&rules.buildings, |_| true)),
        objects("Units", Class::Unit, ids(&rules.units, |_| true)),
    ];
    shelves.into_iter().filter(|shelf| !shelf.inks.is_empty()).collect()
}
