//! What a tile of another program stands for in Doline.
//!
//! A meaning is written as ids of the ruleset with spaces between them, such as "hills river" or "mountains raw_cavern".
//! Each id finds its own plane and layer, so one tile can fill both the surface and the cave beneath it.

use crate::grid::Coord;
use crate::id::Id;
use crate::map::{Map, Paint, Plane};
use crate::rules::{Realm, Rules};
use crate::text::UnknownName;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct TileMeaning(Vec<(Plane, Id)>);

impl TileMeaning {
    /// Returns the realm of the layers on which the value `id` of `plane` belongs.
    pub fn realm(plane: Plane, id: &Id, rules: &Rules) -> Realm {
        let realm_of_terrain = |id: &Id| rules.terrains.find(id.as_str()).map(|terrain| terrain.realm);
        match plane {
            Plane::Terrain => realm_of_terrain(id).unwrap_or(Realm::Underground),
            Plane::Resource => {
                let resource = rules.resources.find(id.as_str());
                resource.and_then(|resource| realm_of_terrain(&resource.terrain)).unwrap_or(Realm::Surface)
            }
            Plane::Extras => rules.extras.find(id.as_str()).map_or(Realm::Underground, |extra| extra.realm),
            Plane::State | Plane::Biome | Plane::Owner | Plane::Origin | Plane::Discovered => {
                Realm::Underground
            }
        }
    }

    /// Returns every id that a meaning may hold, with its plane.
    pub fn ids(rules: &Rules) -> impl Iterator<Item = (Plane, &Id)> {
        let states = rules.states.ids().map(|id| (Plane::State, id));
        states
            .chain(rules.terrains.ids().map(|id| (Plane::Terrain, id)))
            .chain(rules.biomes.ids().map(|id| (Plane::Biome, id)))
            .chain(rules.resources.ids().map(|id| (Plane::Resource, id)))
            .chain(rules.extras.ids().map(|id| (Plane::Extras, id)))
    }

    pub fn parse(text: &str, rules: &Rules) -> Result<Self, UnknownName> {
        let mut values = Vec::new();
        for word in Id::new(text).members() {
            let Some((plane, id)) = Self::ids(rules).find(|(_, id)| **id == word) else {
                let known = Self::ids(rules).map(|(_, id)| id.as_str());
                return Err(UnknownName::new("terrain, state, resource or extra", word, known));
            };
            values.push((plane, id.clone()));
        }
        Ok(Self(values))
    }

    /// Parses a meaning, and leaves out the ids that the ruleset lacks, for example because a mod removed them.
    pub(super) fn parse_known(text: &str, rules: &Rules) -> Self {
        let words = text.split(' ').filter_map(|word| Self::parse(word, rules).ok());
        Self(words.flat_map(|meaning| meaning.0).collect())
    }

    /// Paints the meaning on `hexes`. Each id goes on `layer` if it belongs there, and otherwise on the first layer
    /// where it does.
    pub fn apply(&self, map: &mut Map, layer: &Id, hexes: &[Coord]) {
        let rules = std::sync::Arc::clone(map.rules());
        for (plane, id) in &self.0 {
            let realm = Self::realm(*plane, id, &rules);
            let mut candidates = rules.layers.find(layer.as_str()).into_iter().chain(rules.layers.iter());
            if let Some(kind) = candidates.find(|kind| kind.realm == realm) {
                let layer = map.add_layer(&kind.id);
                map.paint(layer, hexes.iter().copied(), &Paint::Put(*plane, id.clone()));
            }
        }
    }
}
