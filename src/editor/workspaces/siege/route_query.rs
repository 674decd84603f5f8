//! The question that the lab's Ways in page asks, and its answer: the ways into a city, or the reach of a unit.

use std::sync::Arc;

use crate::editor::jobs::{Derived, JobStarter};
use crate::error::{Error, Result};
use crate::id::Id;
use crate::map::{Class, Map};
use crate::progress::Progress;
use crate::siege::{self, TechOverrides, Traveller, WayIn};
use crate::survey::{Heatmap, HeatmapScale};

/// The query names objects and players by their ids.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct RouteQuery {
    pub city: Id,
    pub attacker: Id,
    /// With a unit, the query asks how far that unit gets in `turns`, and not for the ways into the city.
    pub unit: Option<Id>,
    pub turns: u32,
}

pub(crate) enum RouteResult {
    WaysIn(Vec<WayIn>),
    /// The turns that a unit needs to each hex, and the number of hexes that it reaches on each layer.
    Reach(Arc<Heatmap>, Vec<usize>),
}

/// All that an answer depends on beside the map.
type RouteKey = (RouteQuery, TechOverrides);

/// The answers to one query on the two maps that the Siege workspace shows.
#[derive(Default)]
pub(crate) struct Routes {
    pub before_siege: Derived<RouteResult, RouteKey>,
    /// The answer on the map as it is at the preview's present beat.
    pub in_preview: Derived<RouteResult, RouteKey>,
}

impl Routes {
    /// The answer for the map's pane, or with `in_preview` for the preview's.
    pub fn of_pane(&self, in_preview: bool) -> &Derived<RouteResult, RouteKey> {
        if in_preview { &self.in_preview } else { &self.before_siege }
    }

    /// Answers the query in `key` on both maps. With no key, it stops the jobs and frees the answers.
    pub fn refresh(&mut self, key: Option<RouteKey>, map: &Map, previewed: &Map, jobs: &JobStarter<'_>) {
        for (answer, map) in [(&mut self.before_siege, map), (&mut self.in_preview, previewed)] {
            match &key {
                Some(key) => answer.refresh(map, key, jobs, |map, (query, techs), progress| {
                    query.answer(map, techs, progress)
                }),
                None => answer.clear(),
            }
        }
    }
}

impl RouteQuery {
    /// Replaces whatever `map` lacks with its first city, its first unit, and the first player who does not own the city.
    pub fn fit(&mut self, map: &Map) {
        let first = |class| map.objects.iter().find(|object| object.class == class);
        let city = map.require_object(Class::City, &self.city).ok().or_else(|| first(Class::City));
        self.city = city.map(|city| city.id.clone()).unwrap_or_default();
        if siege::attacking_player(map, &self.attacker).is_err() {
            let attacker =
                map.metadata().players.iter().find(|player| city.is_none_or(|city| city.owner != player.id));
            self.attacker = attacker.map(|player| player.id.to_id()).unwrap_or_default();
        }
        if let Some(unit) = &mut self.unit
            && map.require_object(Class::Unit, unit).is_err()
        {
            *unit = first(Class::Unit).map(|unit| unit.id.clone()).unwrap_or_default();
        }
    }

    fn answer(&self, map: &Map, techs: &TechOverrides, progress: &Progress) -> Result<RouteResult> {
        if let Some(unit) = &self.unit {
            return self.reach_of(unit, map, techs, progress);
        }
        if self.city.is_none() || self.attacker.is_none() {
            return Err(Error::message(
                "To find ways in, the map needs a city, and another player to attack it",
            ));
        }
        let ways = siege::ways_in(map, techs, &self.city, &self.attacker, progress)?;
        Ok(RouteResult::WaysIn(ways))
    }

    fn reach_of(
        &self,
        unit: &Id,
        map: &Map,
        techs: &TechOverrides,
        progress: &Progress,
    ) -> Result<RouteResult> {
        let unit = map.require_object(Class::Unit, unit).map_err(|_| {
            Error::message("The chosen unit is not on the map. Place a unit, or choose another")
        })?;
        let reach = Traveller::of(map, techs, unit).map_err(Error::message)?.reach(self.turns, progress)?;
        let count_on = |layer| reach.iter().filter(|((reached_layer, _), _)| *reached_layer == layer).count();
        let counts = map.layer_indices().map(count_on).collect();
        let turns_to = move |layer, at| {
            let index = reach.binary_search_by_key(&(layer, at), |(place, _)| *place).ok()?;
            let (_, turns) = reach[index];
            Some(turns.into())
        };
        let title = format!("Reach of {}", unit.title(map.rules()));
        let heatmap = Heatmap::new(title, HeatmapScale::Turns(self.turns), turns_to);
        Ok(RouteResult::Reach(Arc::new(heatmap), counts))
    }
}
