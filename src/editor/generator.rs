//! The Generate pane's world, made again whenever a setting or the map changes.

use std::path::Path;
use std::time::Duration;

use super::job::{Job, Wake};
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
    /// What the world, or the job that will replace it, was made from.
    source: Option<(Map, Order)>,
    job: Option<Job<Map>>,
    world: Option<Result<Map>>,
}

impl Generator {
    pub(super) fn new(map: &Map) -> Result<Self> {
        Ok(Self { order: Order::for_map(map)?, source: None, job: None, world: None })
    }

    /// The last world made, which stays in view while the next is under way.
    pub fn world(&self) -> Option<&Result<Map>> {
        self.world.as_ref()
    }

    fn follows(&self, base: &Map) -> bool {
        self.source.as_ref().is_some_and(|(map, order)| *order == self.order && map.is_copy_of(base))
    }

    /// The world, if it is the one that `base` and the settings now ask for.
    pub fn current_world(&self, base: &Map) -> Option<&Map> {
        self.world.as_ref()?.as_ref().ok().filter(|_| self.job.is_none() && self.follows(base))
    }

    pub fn progress(&self) -> Option<f32> {
        self.job.as_ref().map(Job::fraction)
    }

    pub(super) fn update(&mut self, base: &Map, wake: &Wake) {
        /// A quick job may finish even when it is stale, so that a small map follows a slider as it moves.
        const PATIENCE: Duration = Duration::from_millis(300);
        if let Some(world) = self.job.as_ref().and_then(Job::finish) {
            (self.world, self.job) = (Some(world), None);
        }
        if !self.follows(base) && self.job.as_ref().is_none_or(|job| job.age() > PATIENCE) {
            self.source = Some((base.clone(), self.order.clone()));
            let (base, Order { recipe, seed, keeps_surface }) = (base.clone(), self.order.clone());
            let recipe = if keeps_surface { recipe.without(SURFACE) } else { recipe };
            self.job = Some(Job::start(wake, move |progress| generate(&base, &recipe, seed, progress)));
        }
    }

    /// Stops work and frees the world, but keeps the settings.
    pub(super) fn rest(&mut self) {
        (self.source, self.job, self.world) = (None, None, None);
    }
}
