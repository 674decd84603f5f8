//! Applying a `.mod.ron` to a ruleset, and refusing one that would leave it unusable.

use serde::Deserialize;

use super::definitions::*;
use super::{Catalogue, MOST_FLOORS, Rules, SURFACE};
use crate::error::Result;
use crate::id::Id;
use crate::text::{Key, Source, Syntax};

const FORMAT: u32 = 1;

#[derive(Deserialize)]
#[serde(rename = "Mod", deny_unknown_fields)]
struct ModFile {
    #[serde(rename = "format")]
    _format: u32,
    #[serde(rename = "name")]
    _name: Option<String>,
    layers: Option<Vec<LayerPatch>>,
    states: Option<Vec<StatePatch>>,
    terrains: Option<Vec<TerrainPatch>>,
    resources: Option<Vec<ResourcePatch>>,
    extras: Option<Vec<ExtraPatch>>,
    biomes: Option<Vec<BiomePatch>>,
    connections: Option<Vec<ConnectionPatch>>,
    techs: Option<Vec<TechPatch>>,
    weapons: Option<Vec<WeaponPatch>>,
    units: Option<Vec<UnitPatch>>,
    buildings: Option<Vec<BuildingPatch>>,
    factions: Option<Vec<FactionPatch>>,
    siege: Option<SiegePatch>,
}

/// The field at fault, and why.
type Check = Result<(), (&'static str, String)>;

fn holds(condition: bool, field: &'static str, cause: impl Into<String>) -> Check {
    if condition { Ok(()) } else { Err((field, cause.into())) }
}

fn chance(field: &'static str, value: f64) -> Check {
    holds((0.0..=1.0).contains(&value), field, format!("`{field}` is {value}, but a chance is from 0 to 1"))
}

fn factor(field: &'static str, value: f64) -> Check {
    holds(value.is_finite() && value > 0.0, field, format!("`{field}` is {value}, but must be above 0"))
}

fn names<T: Definition>(field: &'static str, catalogue: &Catalogue<T>, what: &str, id: &Id) -> Check {
    if id.is_none() {
        Ok(())
    } else {
        catalogue.require(what, id.as_str()).map(drop).map_err(|cause| (field, cause))
    }
}

/// The entries that a mod gave in one of its lists.
struct Given {
    list: &'static str,
    ids: Vec<Id>,
}

impl<T: Definition> Catalogue<T> {
    fn merge(
        &mut self,
        list: &'static str,
        patches: Option<Vec<T::Patch>>,
        source: &Source<'_>,
    ) -> Result<Given> {
        let mut ids = Vec::new();
        for (item, patch) in patches.into_iter().flatten().enumerate() {
            let id = T::target(&patch);
            if id.members().count() != 1 {
                return Err(source
                    .fault(&[Key::Field(list), Key::Item(item)], "each entry needs an `id` of one word"));
            }
            let index = self.position(id.as_str()).unwrap_or_else(|| {
                self.0.push(T::default());
                self.0.len() - 1
            });
            self.0[index].patch(patch);
            ids.push(id);
        }
        Ok(Given { list, ids })
    }

    fn check(&self, given: &Given, source: &Source<'_>, check: impl Fn(&T) -> Check) -> Result<()> {
        for (item, id) in given.ids.iter().enumerate() {
            self.find(id.as_str()).map_or(Ok(()), &check).map_err(|(field, cause)| {
                source.fault(&[Key::Field(given.list), Key::Item(item), Key::Field(field)], cause)
            })?;
        }
        Ok(())
    }
}

impl Rules {
    pub(super) fn apply_mod(&mut self, text: &str) -> Result<()> {
        let source = &Source::new(text, Syntax::Ron);
        let file: ModFile = source.parse("mod", FORMAT)?;
        let layers = self.layers.merge("layers", file.layers, source)?;
        let states = self.states.merge("states", file.states, source)?;
        let terrains = self.terrains.merge("terrains", file.terrains, source)?;
        let resources = self.resources.merge("resources", file.resources, source)?;
        let biomes = self.biomes.merge("biomes", file.biomes, source)?;
        let techs = self.techs.merge("techs", file.techs, source)?;
        let weapons = self.weapons.merge("weapons", file.weapons, source)?;
        self.factions.merge("factions", file.factions, source)?;
        let extras = self.extras.merge("extras", file.extras, source)?;
        self.connections.merge("connections", file.connections, source)?;
        self.units.merge("units", file.units, source)?;
        self.buildings.merge("buildings", file.buildings, source)?;
        file.siege.unwrap_or_default().apply(&mut self.siege);
        self.layers.0.sort_by_key(|layer| layer.depth);

        self.layers.check(&layers, source, |layer| self.check_layer(layer))?;
        self.states.check(&states, source, |state| {
            holds(state.damage <= 2, "damage", "`damage` is 0, 1 or 2")?;
            holds(state.undermined || !state.hollow, "hollow", "a hollow state must be `undermined` too")?;
            names("cracks_to", &self.states, "state", &state.cracks_to)?;
            names("terrain", &self.terrains, "terrain", &state.terrain)
        })?;
        self.terrains.check(&terrains, source, |terrain| self.check_terrain(terrain))?;
        self.resources
            .check(&resources, source, |ore| names("terrain", &self.terrains, "terrain", &ore.terrain))?;
        self.biomes.check(&biomes, source, |biome| {
            biome.layers.iter().try_for_each(|layer| names("layers", &self.layers, "layer", layer))
        })?;
        self.techs.check(&techs, source, |tech| {
            factor("shoring", tech.shoring.unwrap_or(1.0))?;
            chance("dampening", tech.dampening.unwrap_or(1.0))?;
            chance("foundation", tech.foundation.unwrap_or(1.0))
        })?;
        self.extras.check(&extras, source, |extra| {
            names("needs", &self.extras, "extra", &extra.needs)?;
            names("excludes", &self.extras, "extra", &extra.excludes)
        })?;
        self.weapons.check(&weapons, source, |weapon| chance("critical", weapon.critical))?;
        self.check_siege()
            .map_err(|(field, cause)| source.fault(&[Key::Field("siege"), Key::Field(field)], cause))
    }

    fn check_layer(&self, layer: &LayerKind) -> Check {
        let underground = layer.realm == Realm::Underground;
        holds(
            (layer.realm == Realm::Surface) == (layer.id == SURFACE),
            "realm",
            "`surface` is the one surface",
        )?;
        holds(
            underground == (layer.depth > 0),
            "depth",
            "only underground layers, and all, have a `depth` above 0",
        )?;
        holds(underground || !layer.floor, "floor", "only an underground layer can be a floor")?;
        holds(
            self.floors().count() <= MOST_FLOORS,
            "floor",
            format!("at most {MOST_FLOORS} layers can be floors"),
        )?;
        holds(
            underground != layer.state.is_none(),
            "state",
            "only underground layers, and all, have a `state`",
        )?;
        holds(!layer.terrain.is_none(), "terrain", "a layer needs a `terrain`")?;
        names("tech", &self.techs, "tech", &layer.tech)?;
        names("state", &self.states, "state", &layer.state)?;
        names("terrain", &self.terrains, "terrain", &layer.terrain)
    }

    fn check_terrain(&self, terrain: &Terrain) -> Check {
        chance("hit_chance", terrain.hit_chance)?;
        factor("move_cost", if terrain.move_cost == 0.0 { 1.0 } else { terrain.move_cost })?;
        names("crossed_by", &self.extras, "extra", &terrain.crossed_by)?;
        for special in &terrain.specials {
            names("specials", &self.resources, "resource", &special.resource)?;
        }
        [("irrigation", &terrain.irrigation), ("mining", &terrain.mining), ("transform", &terrain.transform)]
            .into_iter()
            .try_for_each(|(field, work)| names(field, &self.terrains, "terrain", &work.into))
    }

    fn check_siege(&self) -> Check {
        let siege = &self.siege;
        chance("cascade_chance", siege.cascade_chance)?;
        holds(!siege.hollow_factors.is_empty(), "hollow_factors", "give at least one factor")?;
        siege.hollow_factors.iter().try_for_each(|value| factor("hollow_factors", *value))?;
        let state =
            |field, id: &Id| self.states.require("state", id.as_str()).map_err(|cause| (field, cause));
        holds(state("dug_state", &siege.dug_state)?.hollow, "dug_state", "the dug state must be hollow")?;
        holds(
            !state("rubble_state", &siege.rubble_state)?.hollow,
            "rubble_state",
            "rubble cannot be hollow",
        )?;
        // Otherwise a fallen column could fall again, and a cascade would never end.
        holds(!state("void_state", &siege.void_state)?.undermined, "void_state", "void cannot be undermined")
    }
}
