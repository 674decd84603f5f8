//! What another program's tile stands for, in our ids: "hills river", or "mountains raw_cavern".

use crate::grid::Coord;
use crate::id::Id;
use crate::map::{Map, Paint, Plane};
use crate::rules::{Realm, Rules};
use crate::text::no_such;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct TileMeaning(Vec<(Plane, Id)>);

impl TileMeaning {
    pub fn realm(plane: Plane, id: &Id, rules: &Rules) -> Realm {
        let terrain = |id: &Id| rules.terrains.find(id.as_str()).map(|terrain| terrain.realm);
        match plane {
            Plane::Terrain => terrain(id),
            Plane::Resource => {
                rules.resources.find(id.as_str()).and_then(|it| terrain(&it.terrain)).or(Some(Realm::Surface))
            }
            Plane::Extras => rules.extras.find(id.as_str()).map(|extra| extra.realm),
            _ => None,
        }
        .unwrap_or(Realm::Underground)
    }

    /// Every id that one may hold, by plane.
    pub fn ids(rules: &Rules) -> impl Iterator<Item = (Plane, &Id)> {
        let states = rules.states.ids().map(|id| (Plane::State, id));
        states
            .chain(rules.terrains.ids().map(|id| (Plane::Terrain, id)))
            .chain(rules.biomes.ids().map(|id| (Plane::Biome, id)))
            .chain(rules.resources.ids().map(|id| (Plane::Resource, id)))
            .chain(rules.extras.ids().map(|id| (Plane::Extras, id)))
    }

    pub fn parse(text: &str, rules: &Rules) -> Result<Self, String> {
        let word = |word: &str| {
            let found = Self::ids(rules).find(|(_, id)| **id == word).map(|(plane, id)| (plane, id.clone()));
            found.ok_or_else(|| {
                no_such(
                    "terrain, state, resource or extra",
                    word,
                    Self::ids(rules).map(|(_, id)| id.as_str()),
                )
            })
        };
        Id::new(text).members().map(word).collect::<Result<_, _>>().map(Self)
    }

    /// Without the ids that a mod has removed.
    pub(super) fn lenient(text: &str, rules: &Rules) -> Self {
        Self(text.split(' ').filter_map(|word| Self::parse(word, rules).ok()).flat_map(|it| it.0).collect())
    }

    /// Each id goes on `layer` if it belongs there, and otherwise on the first layer where it does.
    pub fn apply(&self, map: &mut Map, layer: &Id, hexes: &[Coord]) {
        let rules = std::sync::Arc::clone(map.rules());
        for (plane, id) in &self.0 {
            let kinds = rules.layers.find(layer.as_str()).into_iter().chain(rules.layers.iter());
            if let Some(kind) = kinds.into_iter().find(|kind| kind.realm == Self::realm(*plane, id, &rules)) {
                let layer = map.add_layer(&kind.id);
                map.paint(layer, hexes.iter().copied(), &Paint::Put(*plane, id.clone()));
            }
        }
    }
}
