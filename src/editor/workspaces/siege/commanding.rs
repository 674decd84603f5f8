//! Giving orders in a timed plan: who is chosen, what a click orders, and how far the chosen unit can go.

use std::sync::Arc;

use super::preview::SiegePreview;
use crate::editor::jobs::{Derived, JobStarter};
use crate::error::Error;
use crate::id::Id;
use crate::map::{Class, LayerIndex, Map, Object, Order};
use crate::siege::{self, Plan, Reach, TechOverrides, Timeline, Traveller};
use crate::survey::Spot;

/// The routes of the chosen unit are known for so many turns ahead.
const REACH_TURNS: u32 = 30;

#[derive(Default)]
pub(crate) struct Commanding {
    /// The id of the unit or the city that gets the next order.
    pub chosen: Option<Id>,
    /// The order that a click gives. Without one, a click gives the order that suits its hex.
    pub next: Option<Order>,
    /// The chosen unit or city as it is at the preview's beat, and the map in which it was looked for.
    found: Option<(Map, Id, Option<Arc<Object>>)>,
    pub reach: Derived<Reach, (Arc<Object>, TechOverrides)>,
}

impl Commanding {
    /// Gives the chosen unit or city, if it is on the map at the preview's beat.
    pub fn actor(&self) -> Option<&Arc<Object>> {
        self.found.as_ref().filter(|(_, id, _)| Some(id) == self.chosen.as_ref())?.2.as_ref()
    }

    pub fn find_actor(&mut self, map: &Map) {
        let Some(id) = &self.chosen else { return self.found = None };
        if self.found.as_ref().is_none_or(|(old_map, old_id, _)| old_id != id || !old_map.is_copy_of(map)) {
            let is_chosen = |object: &&Arc<Object>| object.class.has_id() && object.id == *id;
            // Most beats leave the actor where it was, which saves going through all objects.
            let in_place = self.actor().and_then(|old| map.objects.at(old.at).iter().find(is_chosen));
            let actor = in_place.or_else(|| map.objects.iter().find(is_chosen)).cloned();
            self.found = Some((map.clone(), id.clone(), actor));
        }
    }

    pub fn refresh(&mut self, preview: &SiegePreview, plan: &Plan, jobs: &JobStarter<'_>) {
        if !plan.is_timed() {
            self.chosen = None;
        }
        let map = preview.timeline().map();
        self.find_actor(map);
        let unit = self.actor().filter(|actor| actor.class == Class::Unit && !preview.is_playing());
        let source = unit.map(|unit| (map, (Arc::clone(unit), plan.techs.clone())));
        self.reach.refresh_or_clear(source, jobs, |map, (unit, techs), progress| {
            let traveller = Traveller::of(map, techs, unit).map_err(Error::new)?;
            Ok(traveller.routes_within(REACH_TURNS, progress)?)
        });
    }

    /// Gives the reach of the chosen unit from where it now stands.
    pub fn current_reach(&self) -> Option<&Reach> {
        let (_, (unit, _), reach) = self.reach.latest()?;
        reach.as_ref().ok().filter(|_| self.actor() == Some(unit))
    }

    /// Gives the order that a click on a spot would give. A queued order starts from where the earlier ones end.
    pub fn order_at(&self, timeline: &Timeline, spot @ (layer, _): Spot, is_queued: bool) -> Option<Order> {
        let map = timeline.map();
        let actor = self.actor()?;
        if let Some(template) = &self.next {
            return siege::aimed_order(map, actor, template, spot);
        }
        let lane = timeline.turns().and_then(|record| record.lane(&actor.id)).filter(|_| is_queued);
        let layer_at_end = lane.and_then(|lane| lane.deepest_layer);
        let own_layer: Option<LayerIndex> = layer_at_end.or(map.layer_index(&actor.layer));
        siege::suggested_order(map, actor, spot, own_layer < Some(layer))
    }
}
