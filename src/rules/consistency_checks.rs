//! The checks that a ruleset must pass after each mod: each id that an entry names is defined, and its flags agree.

use super::*;
use crate::text::UnknownName;

/// A new map has every standard layer, and a map has at most this many layers.
pub(super) const MAX_STANDARD_LAYERS: usize = 64;
/// The most fields that a ruleset may have, and the most members of one enum or of one field's `on`.
pub(super) const MAX_FIELDS: usize = 1000;
pub(super) const MAX_MEMBERS: usize = 1000;
/// The most planes that mods may add to a ruleset.
pub(super) const MAX_PLANES: usize = 32;

/// A way in which a ruleset contradicts itself.
#[derive(Debug, thiserror::Error)]
pub(super) enum Inconsistency {
    #[error(transparent)]
    UnknownId(Box<UnknownName>),
    #[error("a hollow state must be `undermined` too")]
    HollowNotUndermined,
    #[error("the surface cannot be removed")]
    SurfaceRemoved,
    #[error("the layer `surface` must have the realm `Surface`, and no other layer may have it")]
    WrongSurface,
    #[error("an underground layer needs a `depth` above 0, and no other layer may have one")]
    WrongDepth,
    #[error("only an underground layer can be a floor")]
    FloorAboveGround,
    #[error("an underground layer needs a `state`, and no other layer may have one")]
    WrongState,
    #[error("a layer needs a `terrain`")]
    NoTerrain,
    #[error("at most {MAX_FLOORS} layers can be floors")]
    TooManyFloors,
    #[error("at most {MAX_STANDARD_LAYERS} layers can be standard")]
    TooManyStandardLayers,
    #[error("`hollow_factors` needs at least one factor")]
    NoHollowFactors,
    #[error("the state that `dug_state` names must be hollow")]
    DugStateNotHollow,
    #[error("the state that `rubble_state` names cannot be hollow")]
    HollowRubble,
    #[error("the state that `void_state` names cannot be undermined")]
    UnderminedVoid,
    #[error("`{0}` must list from 1 to {MAX_MEMBERS} ids")]
    WrongMemberCount(&'static str),
    #[error("{0:?} cannot be in an enum; each value must be one word, other than \"none\"")]
    InvalidMember(Id),
    #[error("{0:?} is in the enum twice")]
    RepeatedMember(Id),
    #[error("only the kinds `Integer` and `Float` have a `min` and a `max`")]
    RangeWithoutNumber,
    #[error("`min` and `max` must be finite")]
    BoundNotFinite,
    #[error("the `min` and `max` of an `Integer` must be whole numbers")]
    BoundNotWhole,
    #[error("`max` is less than `min`")]
    ReversedRange,
    #[error("the kind `Enum` needs an `enum`, and no other kind may have one")]
    WrongEnum,
    #[error(
        "a field that holds a hex, a path or a reference cannot have a `default`, since such a value \
         belongs to one map"
    )]
    DefaultOnOneMap,
    #[error("the `default` does not fit: {0}")]
    WrongDefault(ValueError),
    #[error("the field {0:?} has a `default` that is not among these values")]
    DefaultRemoved(Id),
    #[error("a ruleset may have at most {MAX_FIELDS} fields")]
    TooManyFields,
    #[error("mods can add at most {MAX_PLANES} planes")]
    TooManyPlanes,
    #[error("every layer already has a built-in plane {0:?}; give this plane another id")]
    ReservedPlane(Id),
    #[error(
        "a plane cannot take the enum's value {0:?}, which a map would read as another number or as no value"
    )]
    UnstorableMember(Id),
}

/// The result of a check. A failure names the field that is wrong.
pub(super) type Check = Result<(), (&'static str, Inconsistency)>;

pub(super) fn require(condition: bool, field: &'static str, otherwise: Inconsistency) -> Check {
    if condition { Ok(()) } else { Err((field, otherwise)) }
}

pub(super) fn unknown_id(field: &'static str, unknown: UnknownName) -> (&'static str, Inconsistency) {
    (field, Inconsistency::UnknownId(Box::new(unknown)))
}

/// Checks that the `id` in `field` is none, or is in `catalogue`.
pub(super) fn check_id<T: Definition>(
    field: &'static str,
    catalogue: &Catalogue<T>,
    what: &str,
    id: &Id,
) -> Check {
    if !id.is_none() {
        catalogue.require(what, id.as_str()).map_err(|unknown| unknown_id(field, unknown))?;
    }
    Ok(())
}

impl Rules {
    pub(super) fn check_state(&self, state: &State) -> Check {
        require(state.undermined || !state.hollow, "hollow", Inconsistency::HollowNotUndermined)?;
        check_id("cracks_to", &self.states, "state", &state.cracks_to)?;
        check_id("shores_to", &self.states, "state", &state.shores_to)?;
        check_id("terrain", &self.terrains, "terrain", &state.terrain)
    }

    pub(super) fn check_resource(&self, resource: &Resource) -> Check {
        check_id("terrain", &self.terrains, "terrain", &resource.terrain)
    }

    pub(super) fn check_biome(&self, biome: &Biome) -> Check {
        check_id("lake", &self.terrains, "terrain", &biome.lake)
    }

    pub(super) fn check_biome_layers(&self, biome: &Biome) -> Check {
        biome.layers.iter().try_for_each(|layer| check_id("layers", &self.layers, "layer", layer))
    }

    pub(super) fn check_extra(&self, extra: &Extra) -> Check {
        check_id("needs", &self.extras, "extra", &extra.needs)?;
        check_id("excludes", &self.extras, "extra", &extra.excludes)
    }

    pub(super) fn check_extra_techs(&self, extra: &Extra) -> Check {
        check_id("tech", &self.techs, "tech", &extra.tech)?;
        check_id("bridging_tech", &self.techs, "tech", &extra.bridging_tech)
    }

    pub(super) fn check_unit(&self, unit: &UnitKind) -> Check {
        check_id("weapon", &self.weapons, "weapon", &unit.weapon)
    }

    pub(super) fn check_habitats(&self, extra: &Extra) -> Check {
        const FIELD: &str = "grows";
        for habitat in &extra.grows {
            habitat.layers.iter().try_for_each(|id| check_id(FIELD, &self.layers, "layer", id))?;
            habitat.biomes.iter().try_for_each(|id| check_id(FIELD, &self.biomes, "biome", id))?;
            habitat.on.iter().try_for_each(|id| check_id(FIELD, &self.terrains, "terrain", id))?;
            for id in habitat.near.iter().chain(&habitat.away_from).map(Id::as_str) {
                if self.terrains.find(id).is_none() && self.resources.find(id).is_none() {
                    let known = self.terrains.ids().chain(self.resources.ids()).map(Id::as_str);
                    return Err(unknown_id(FIELD, UnknownName::new("terrain or ore", id, known)));
                }
            }
        }
        Ok(())
    }

    pub(super) fn check_layer(&self, layer: &LayerKind) -> Check {
        let underground = layer.realm == Realm::Underground;
        require(
            (layer.realm == Realm::Surface) == (layer.id == SURFACE),
            "realm",
            Inconsistency::WrongSurface,
        )?;
        require(underground == (layer.depth > 0), "depth", Inconsistency::WrongDepth)?;
        require(underground || !layer.floor, "floor", Inconsistency::FloorAboveGround)?;
        require(underground != layer.state.is_none(), "state", Inconsistency::WrongState)?;
        require(!layer.terrain.is_none(), "terrain", Inconsistency::NoTerrain)?;
        check_id("tech", &self.techs, "tech", &layer.tech)?;
        check_id("state", &self.states, "state", &layer.state)?;
        check_id("terrain", &self.terrains, "terrain", &layer.terrain)
    }

    pub(super) fn check_terrain(&self, terrain: &Terrain) -> Check {
        check_id("crossed_by", &self.extras, "extra", &terrain.crossed_by)?;
        for special in &terrain.specials {
            check_id("specials", &self.resources, "resource", &special.resource)?;
        }
        [("irrigation", &terrain.irrigation), ("mining", &terrain.mining), ("transform", &terrain.transform)]
            .into_iter()
            .try_for_each(|(field, work)| check_id(field, &self.terrains, "terrain", &work.into))
    }

    pub(super) fn check_siege(&self) -> Check {
        let siege = &self.siege;
        require(!siege.hollow_factors.is_empty(), "hollow_factors", Inconsistency::NoHollowFactors)?;
        let state = |field, id: &Id| {
            self.states.require("state", id.as_str()).map_err(|unknown| unknown_id(field, unknown))
        };
        require(state("dug_state", &siege.dug_state)?.hollow, "dug_state", Inconsistency::DugStateNotHollow)?;
        require(
            !state("rubble_state", &siege.rubble_state)?.hollow,
            "rubble_state",
            Inconsistency::HollowRubble,
        )?;
        // If void were undermined, a fallen column could fall again, and a cascade would never end.
        require(
            !state("void_state", &siege.void_state)?.undermined,
            "void_state",
            Inconsistency::UnderminedVoid,
        )
    }
}
