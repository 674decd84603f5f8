//! The Generate pane's world, made again whenever a setting or the map changes.

use std::path::Path;

use super::derived::Derived;
use super::job::Wake;
use crate::error::Result;
use crate::generate::{Recipe, generate};
use crate::map::Map;
use crate::rules::SURFACE;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Order {
    pub recipe: Recipe,
    pub seed: u64,
    pub keeps_surface: bool,
}

impl Order {
    /// The recipe and seed that made `map`, or else the default. A surface that holds anything is kept.
    fn for_map(map: &Map) -> Result<Self> {
        let mut recipe = Recipe::load(Path::new(Recipe::DEFAULT), map.rules())?;
        let record = map.about().generated.as_ref();
        if let Some(mut recorded) = record.and_then(|record| Recipe::parse(&record.recipe, map.rules()).ok())
        {
            if recorded.layers.iter().all(|layer| layer.id != SURFACE) {
                recorded.layers.splice(0..0, recipe.layers.into_iter().filter(|layer| layer.id == SURFACE));
            }
            recipe = recorded;
        }
        let surface = &map.layers()[map.surface()];
        let keeps_surface = map.grid().coords().any(|at| surface.cell(at) != surface.blank())
            || map.objects.iter().any(|object| object.layer == SURFACE);
        Ok(Self { recipe, seed: record.map_or(1, |record| record.seed), keeps_surface })
    }
}

pub(crate) struct Generator {
    pub order: Order,
    pub world: Derived<Map, Order>,
}

impl Generator {
    pub(super) fn new(map: &Map) -> Result<Self> {
        Ok(Self { order: Order::for_map(map)?, world: Derived::default() })
    }

    /// The world, if it is the one that `base` and the settings now ask for.
    pub fn current_world(&self, base: &Map) -> Option<&Map> {
        self.world.current(base, &self.order)
    }

    pub(super) fn follow(&mut self, base: &Map, wake: &Wake) {
        self.world.follow(
            base,
            &self.order,
            wake,
            |base, Order { recipe, seed, keeps_surface }, progress| {
                let recipe = if *keeps_surface { recipe.clone().without(SURFACE) } else { recipe.clone() };
                generate(base, &recipe, *seed, progress)
            },
        );
    }
}
