//! What must hold of a ruleset after each mod.

use super::*;
use crate::text::no_such;

/// The field at fault, and why.
pub(super) type Check = Result<(), (&'static str, String)>;

fn holds(condition: bool, field: &'static str, cause: impl Into<String>) -> Check {
    if condition { Ok(()) } else { Err((field, cause.into())) }
}

fn names<T: Definition>(field: &'static str, catalogue: &Catalogue<T>, what: &str, id: &Id) -> Check {
    if id.is_none() {
        Ok(())
    } else {
        catalogue.require(what, id.as_str()).map(drop).map_err(|cause| (field, cause.to_string()))
    }
}

impl Rules {
    pub(super) fn check_state(&self, state: &State) -> Check {
        holds(state.undermined || !state.hollow, "hollow", "a hollow state must be `undermined` too")?;
        names("cracks_to", &self.states, "state", &state.cracks_to)?;
        names("shores_to", &self.states, "state", &state.shores_to)?;
        names("terrain", &self.terrains, "terrain", &state.terrain)
    }

    pub(super) fn check_resource(&self, resource: &Resource) -> Check {
        names("terrain", &self.terrains, "terrain", &resource.terrain)
    }

    pub(super) fn check_biome(&self, biome: &Biome) -> Check {
        names("lake", &self.terrains, "terrain", &biome.lake)
    }

    pub(super) fn check_biome_layers(&self, biome: &Biome) -> Check {
        biome.layers.iter().try_for_each(|layer| names("layers", &self.layers, "layer", layer))
    }

    pub(super) fn check_extra(&self, extra: &Extra) -> Check {
        names("needs", &self.extras, "extra", &extra.needs)?;
        names("excludes", &self.extras, "extra", &extra.excludes)
    }

    pub(super) fn check_habitats(&self, extra: &Extra) -> Check {
        const FIELD: &str = "grows";
        let landmarks = || self.terrains.ids().chain(self.resources.ids());
        extra.grows.iter().try_for_each(|habitat| {
            habitat.layers.iter().try_for_each(|id| names(FIELD, &self.layers, "layer", id))?;
            habitat.biomes.iter().try_for_each(|id| names(FIELD, &self.biomes, "biome", id))?;
            habitat.on.iter().try_for_each(|id| names(FIELD, &self.terrains, "terrain", id))?;
            let mut named = habitat.near.iter().chain(&habitat.away_from);
            let is_known = |id: &str| self.terrains.find(id).is_some() || self.resources.find(id).is_some();
            named.find(|id| !is_known(id.as_str())).map_or(Ok(()), |id| {
                Err((FIELD, no_such("terrain or ore", id.as_str(), landmarks().map(Id::as_str))))
            })
        })
    }

    pub(super) fn check_layer(&self, layer: &LayerKind) -> Check {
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
            underground != layer.state.is_none(),
            "state",
            "only underground layers, and all, have a `state`",
        )?;
        holds(!layer.terrain.is_none(), "terrain", "a layer needs a `terrain`")?;
        names("tech", &self.techs, "tech", &layer.tech)?;
        names("state", &self.states, "state", &layer.state)?;
        names("terrain", &self.terrains, "terrain", &layer.terrain)
    }

    pub(super) fn check_terrain(&self, terrain: &Terrain) -> Check {
        names("crossed_by", &self.extras, "extra", &terrain.crossed_by)?;
        for special in &terrain.specials {
            names("specials", &self.resources, "resource", &special.resource)?;
        }
        [("irrigation", &terrain.irrigation), ("mining", &terrain.mining), ("transform", &terrain.transform)]
            .into_iter()
            .try_for_each(|(field, work)| names(field, &self.terrains, "terrain", &work.into))
    }

    pub(super) fn check_siege(&self) -> Check {
        let siege = &self.siege;
        holds(!siege.hollow_factors.is_empty(), "hollow_factors", "give at least one factor")?;
        let state = |field, id: &Id| {
            self.states.require("state", id.as_str()).map_err(|cause| (field, cause.to_string()))
        };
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
