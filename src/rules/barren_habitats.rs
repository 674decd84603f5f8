//! Finds the habitats in which nothing can grow, whatever the recipe and the seed.

use rustc_hash::FxHashSet;

use super::{Habitat, Realm, Rules};
use crate::id::Id;

/// Why no hex can ever suit a habitat.
#[derive(Clone, Debug, thiserror::Error)]
pub(super) enum Barren {
    #[error("its `chance` is 0")]
    NoChance,
    #[error("only underground layers have growth, and `layers` names none")]
    NoCaveLayer,
    #[error("only cave terrains have growth, and `on` names none")]
    NoCaveTerrain,
    #[error("it must be `near` {0:?}, which is not found underground")]
    NearSurfaceThing(Id),
    #[error("it stands `on` water, and its `biomes` are dry")]
    WaterInDryBiomes,
    #[error("none of its `biomes` belongs on any of its `layers`")]
    BiomesNotOnLayers,
    #[error("it must be both `near` {0:?} and `away_from` it")]
    NearAndAway(Id),
    #[error("it must be `away_from` the terrain that it stands on")]
    AwayFromOwnGround,
    #[error("with a `reach` of 0 it is `near` {0:?} only if it stands on it")]
    OutOfReach(Id),
}

impl Rules {
    /// The terrains that underground layers have where they are hollow and nothing was painted.
    pub(super) fn bare_floors(&self) -> FxHashSet<&Id> {
        self.layers
            .iter()
            .filter(|layer| layer.realm == Realm::Underground)
            .map(|layer| &layer.terrain)
            .collect()
    }

    /// Why no hex can ever suit `habitat`, if none can. `bare_floors` is the result of [`Rules::bare_floors`].
    pub(super) fn why_barren(&self, habitat: &Habitat, bare_floors: &FxHashSet<&Id>) -> Option<Barren> {
        let is_cave_layer =
            |id: &Id| self.layers.find(id.as_str()).is_some_and(|layer| layer.realm == Realm::Underground);
        if habitat.chance == 0.0 {
            return Some(Barren::NoChance);
        }
        if !habitat.layers.is_empty() && !habitat.layers.iter().any(is_cave_layer) {
            return Some(Barren::NoCaveLayer);
        }
        if !habitat.on.is_empty() && !habitat.on.iter().any(|id| self.is_found_in_caves(id)) {
            return Some(Barren::NoCaveTerrain);
        }
        if let Some(id) = habitat.near.iter().find(|id| !self.is_found_in_caves(id)) {
            return Some(Barren::NearSurfaceThing(id.clone()));
        }
        why_contradictory(self, habitat, bare_floors).or_else(|| self.why_no_biome_suits(habitat))
    }

    /// Whether `id` is an underground terrain, or the ore or loot of one.
    fn is_found_in_caves(&self, id: &Id) -> bool {
        let is_cave_terrain = |id: &Id| {
            self.terrains.find(id.as_str()).is_some_and(|terrain| terrain.realm == Realm::Underground)
        };
        is_cave_terrain(id)
            || self.resources.find(id.as_str()).is_some_and(|resource| is_cave_terrain(&resource.terrain))
    }

    fn why_no_biome_suits(&self, habitat: &Habitat) -> Option<Barren> {
        // The biome `none` is a passage, which every layer has.
        let biomes: Vec<_> =
            habitat.biomes.iter().map(|id| self.biomes.find(id.as_str())).collect::<Option<_>>()?;
        if biomes.is_empty() {
            return None;
        }
        let is_water = |id: &Id| self.terrains.find(id.as_str()).is_some_and(|terrain| terrain.water);
        if !habitat.on.is_empty() && habitat.on.iter().all(is_water) && biomes.iter().all(|biome| biome.dry) {
            return Some(Barren::WaterInDryBiomes);
        }
        let layers: FxHashSet<_> = habitat.layers.iter().collect();
        let shares_a_layer = |own: &[Id]| own.is_empty() || own.iter().any(|layer| layers.contains(layer));
        if !layers.is_empty() && !biomes.iter().any(|biome| shares_a_layer(&biome.layers)) {
            return Some(Barren::BiomesNotOnLayers);
        }
        None
    }
}

/// Why `near` and `away_from` rule out each other, or the ground that the thing stands on.
fn why_contradictory(rules: &Rules, habitat: &Habitat, bare_floors: &FxHashSet<&Id>) -> Option<Barren> {
    let shunned: FxHashSet<_> = habitat.away_from.iter().collect();
    if let Some(id) = habitat.near.iter().find(|id| shunned.contains(id)) {
        return Some(Barren::NearAndAway(id.clone()));
    }
    let mut grounds: FxHashSet<_> = habitat.on.iter().collect();
    if grounds.is_empty() {
        grounds =
            habitat.layers.iter().filter_map(|id| Some(&rules.layers.find(id.as_str())?.terrain)).collect();
    }
    let grounds = if grounds.is_empty() { bare_floors } else { &grounds };
    if grounds.is_subset(&shunned) {
        return Some(Barren::AwayFromOwnGround);
    }
    let is_underfoot = |id: &Id| {
        grounds.contains(id)
            || rules.resources.find(id.as_str()).is_some_and(|ore| grounds.contains(&ore.terrain))
    };
    let unreachable = habitat.near.iter().find(|id| habitat.reach == 0 && !is_underfoot(id))?;
    Some(Barren::OutOfReach(unreachable.clone()))
}
