//! The question that the lab's Ways in page asks, and its answer: the ways into a city, or the reach of a unit.

use std::sync::Arc;

use crate::error::{Error, Result};
use crate::id::Id;
use crate::map::{Class, Map};
use crate::progress::Progress;
use crate::siege::{self, TechOverrides, Traveller, WayIn};
use crate::survey::{Heatmap, HeatmapScale};

/// What the page of ways asks.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct RouteQuery {
    pub city: Id,
    pub attacker: Id,
    /// With one, it asks for that unit's reach instead.
    pub unit: Option<Id>,
    pub turns: u32,
}

pub(crate) enum RouteResult {
    WaysIn(Vec<WayIn>),
    /// With the number of hexes on each layer.
    Reach(Arc<Heatmap>, Vec<usize>),
}

impl RouteQuery {
    /// Until the user chooses, it is about the first city, and the first other player.
    pub fn fit(&mut self, map: &Map) {
        let first = |class| map.objects.iter().find(|object| object.class == class);
        let city = map.require_object(Class::City, &self.city).ok().or_else(|| first(Class::City));
        self.city = city.map(|city| city.id.clone()).unwrap_or_default();
        if siege::attacking_player(map, &self.attacker).is_err() {
            let mut others =
                map.metadata().players.iter().filter(|it| city.is_none_or(|city| city.owner != it.id));
            self.attacker = others.next().map(|player| player.id.to_id()).unwrap_or_default();
        }
        if let Some(unit) = self.unit.as_mut().filter(|unit| map.require_object(Class::Unit, unit).is_err()) {
            *unit = first(Class::Unit).map(|unit| unit.id.clone()).unwrap_or_default();
        }
    }

    pub fn itinerary(
        map: &Map,
        (this, techs): &(Self, TechOverrides),
        progress: &Progress,
    ) -> Result<RouteResult> {
        let Some(id) = &this.unit else {
            if this.city.is_none() || this.attacker.is_none() {
                return Err(Error::message("This needs a city, and another player to attack it"));
            }
            return siege::ways_in(map, techs, &this.city, &this.attacker, progress).map(RouteResult::WaysIn);
        };
        let unit =
            map.require_object(Class::Unit, id).map_err(|_| Error::message("The unit is not on the map"))?;
        let reach = Traveller::of(map, techs, unit).map_err(Error::message)?.reach(this.turns, progress)?;
        let counts = map
            .layer_indices()
            .map(|layer| reach.iter().filter(|(spot, _)| spot.0 == layer).count())
            .collect();
        let turns =
            move |layer, at| Some(reach[reach.binary_search_by_key(&(layer, at), |it| it.0).ok()?].1.into());
        let heat = Heatmap::new(
            format!("Reach of {}", unit.title(map.rules())),
            HeatmapScale::Turns(this.turns),
            turns,
        );
        Ok(RouteResult::Reach(Arc::new(heat), counts))
    }
}
