//! The inks that a layer offers, in the sections of the palette.

use super::ink::{Ink, NATURAL};
use crate::generate::Scope;
use crate::id::Id;
use crate::map::{Class, EXCAVATED, LayerIndex, Map, Plane};
use crate::rules::{Definition, Habitat, Realm, Rules};

pub(crate) struct PaletteSection {
    pub title: &'static str,
    pub inks: Vec<Ink>,
}

impl PaletteSection {
    fn of_values(title: &'static str, plane: Plane, ids: Vec<Id>) -> Self {
        Self { title, inks: ids.into_iter().map(|id| Ink::Value(plane, id)).collect() }
    }

    fn of_objects(title: &'static str, class: Class, kinds: Vec<Id>) -> Self {
        Self { title, inks: kinds.into_iter().map(|kind| Ink::Object(class, kind)).collect() }
    }
}

/// The inks that can be put on `layer`. No section is empty.
pub(crate) fn palette(map: &Map, layer: LayerIndex) -> Vec<PaletteSection> {
    let rules = map.rules();
    let kind = &map.layer(layer).kind;
    let realm = kind.realm;
    let is_surface = realm == Realm::Surface;
    let underground_only = |ids: Vec<Id>| if realm == Realm::Underground { ids } else { Vec::new() };

    let states = ids(&rules.states, |_| true);
    let is_terrain_of_a_state = |terrain: &Id| rules.states.iter().any(|state| state.terrain == *terrain);
    let terrains =
        ids(&rules.terrains, |terrain| terrain.realm == realm && !is_terrain_of_a_state(&terrain.id));
    let ores = ids(&rules.resources, |resource| rules.is_ore(resource));
    let loot = ids(&rules.resources, |resource| !resource.terrain.is_none() && !rules.is_ore(resource));
    let extras = ids(&rules.extras, |extra| extra.realm == realm && extra.grows.is_empty());
    let specials = ids(&rules.resources, |resource| is_surface && resource.terrain.is_none());
    let origins = vec![Id::new(NATURAL), Id::new(EXCAVATED)];
    let scenario_classes = [Class::Start, Class::City, Class::Label]
        .into_iter()
        .filter(|class| *class != Class::City || is_surface);

    let sections = [
        PaletteSection::of_values("State", Plane::State, underground_only(states)),
        PaletteSection::of_values("Terrain", Plane::Terrain, terrains),
        PaletteSection::of_objects("Connections", Class::Connection, connections(map)),
        PaletteSection::of_values("Ore", Plane::Resource, underground_only(ores)),
        PaletteSection::of_values("Loot", Plane::Resource, underground_only(loot)),
        PaletteSection::of_values("Extras", Plane::Extras, extras),
        PaletteSection::of_values("Specials", Plane::Resource, specials),
        PaletteSection::of_values("Biomes", Plane::Biome, underground_only(biomes(rules, &kind.id))),
        PaletteSection::of_values("Growths", Plane::Extras, growths(rules, realm, &kind.id)),
        PaletteSection { title: "Planes", inks: Ink::of_custom_planes(map) },
        PaletteSection {
            title: "Scenario",
            inks: scenario_classes.map(|class| Ink::Object(class, Id::NONE)).collect(),
        },
        PaletteSection { title: "Regions", inks: regions(map, &kind.id) },
        PaletteSection::of_values("Territory", Plane::Owner, players_and_nobody(map)),
        PaletteSection::of_values("Origin", Plane::Origin, underground_only(origins)),
        PaletteSection::of_values("Discovery", Plane::Discovered, underground_only(players_and_nobody(map))),
        PaletteSection::of_objects("Buildings", Class::Building, ids(&rules.buildings, |_| true)),
        PaletteSection::of_objects("Units", Class::Unit, ids(&rules.units, |_| true)),
    ];
    sections.into_iter().filter(|section| !section.inks.is_empty()).collect()
}

fn ids<T: Definition>(definitions: &[T], is_wanted: impl Fn(&T) -> bool) -> Vec<Id> {
    definitions
        .iter()
        .filter(|definition| is_wanted(definition))
        .map(|definition| definition.entry().id.clone())
        .collect()
}

/// The ink that asks for a new region, and the regions of `layer`. The inspector offers to paint any that are not listed.
fn regions(map: &Map, layer: &Id) -> Vec<Ink> {
    const MAX_LISTED: usize = 200;
    let regions =
        map.metadata().regions.iter().filter(|region| region.lies_on(layer) && !Scope::is_lock(region));
    [Id::NONE]
        .into_iter()
        .chain(regions.take(MAX_LISTED).map(|region| region.id.clone()))
        .map(Ink::Region)
        .collect()
}

fn connections(map: &Map) -> Vec<Id> {
    if map.layers().len() <= 1 {
        return Vec::new();
    }
    map.rules().placeable_connections().map(|connection| connection.id.clone()).collect()
}

/// All biomes, with those that belong on `layer` first.
fn biomes(rules: &Rules, layer: &Id) -> Vec<Id> {
    let mut biomes: Vec<_> = rules.biomes.iter().collect();
    biomes.sort_by_key(|biome| !biome.layers.contains(layer));
    biomes.into_iter().map(|biome| biome.id.clone()).collect()
}

/// The extras that grow in `realm`, with those that grow on `layer` first.
fn growths(rules: &Rules, realm: Realm, layer: &Id) -> Vec<Id> {
    let is_biome_here =
        |id: &Id| rules.biomes.find(id.as_str()).is_none_or(|biome| biome.layers.contains(layer));
    let is_habitat_here = |habitat: &Habitat| {
        habitat.includes_layer(layer)
            && (habitat.biomes.is_empty() || habitat.biomes.iter().any(is_biome_here))
    };
    let mut growths: Vec<_> =
        rules.extras.iter().filter(|extra| extra.realm == realm && !extra.grows.is_empty()).collect();
    growths.sort_by_key(|extra| !extra.grows.iter().any(is_habitat_here));
    growths.into_iter().map(|extra| extra.id.clone()).collect()
}

/// The ids of the players, and then the id of nobody, which erases. A map without players offers neither.
fn players_and_nobody(map: &Map) -> Vec<Id> {
    let mut ids: Vec<_> = map.metadata().players.iter().map(|player| player.id.to_id()).collect();
    if !ids.is_empty() {
        ids.push(Id::NONE);
    }
    ids
}
