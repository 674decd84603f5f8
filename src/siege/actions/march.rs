//! A unit's march along its quickest route, and what it meets on the way: heat, traps and shafts.

use std::sync::Arc;

use super::{Action, require};
use crate::grid::Coord;
use crate::map::{Class, Object};
use crate::rules::Effort;
use crate::siege::event::{CompletedAction, EventKind};
use crate::siege::refusal::Refusal;
use crate::siege::travel::{self, Leg, Route, Traveller};

impl Action<'_> {
    pub(super) fn march(&mut self) -> Result<(), Refusal> {
        self.march_to_nearest(self.goals)
    }

    pub(super) fn seize(&mut self) -> Result<(), Refusal> {
        require(travel::has_shaft(self.map, self.spot()), Refusal::NoShaft)?;
        self.march_to_nearest(&[self.at])
    }

    fn march_to_nearest(&mut self, hexes: &[Coord]) -> Result<(), Refusal> {
        let map = self.map;
        let id = self.actor;
        require(!id.is_none(), Refusal::MarchWithoutUnit)?;
        let unit =
            map.require_object(Class::Unit, id).map_err(|_| Refusal::UnitMissing { unit: id.clone() })?;
        let traveller = Traveller::of(map, self.techs, unit)?.without_progress_reports();
        let goals: Vec<_> = hexes.iter().map(|at| (self.layer, *at)).collect();
        let Some(mut route) = traveller.route(&goals, self.progress)? else {
            return Err(traveller.why_no_route(&goals, self.progress)?.into());
        };
        // The unit gets no farther than a trap, or the hex on which the heat kills it.
        let halts = |leg: &Leg| leg.heat >= u32::from(unit.hp) || leg.is_trapped;
        if let Some(last) = route.legs.iter().position(halts) {
            route.legs.truncate(last + 1);
        }
        let Some(end) = route.legs.last() else { return Ok(()) };
        let (layer, at) = end.spot;
        let march = CompletedAction {
            text: format!("{} marches to {at} on {}", self.title(unit), self.layer_name(layer)),
            effort: Effort { turns: route.turns(), ..Effort::default() },
            route: route.legs.iter().map(|leg| leg.spot).collect(),
        };
        self.push(at, EventKind::Done(Arc::new(march)));
        let moved = self.move_unit(unit, end.spot);
        self.close_single_use_connections(&route);
        self.arrive(moved, end);
        Ok(())
    }

    fn close_single_use_connections(&mut self, route: &Route) {
        for leg in &route.legs {
            self.close_if_single_use(&leg.move_kind);
        }
    }

    /// Applies the heat of the whole march. If the unit survives, it then springs a trap or seizes a shaft.
    fn arrive(&mut self, unit: Arc<Object>, end: &Leg) {
        let (_, at) = end.spot;
        let hp = unit.hp.saturating_sub(u8::try_from(end.heat).unwrap_or(u8::MAX));
        if hp == 0 {
            self.log_consequence(at, "The heat on the route kills the unit".into());
            self.push(at, EventKind::Lost { object: unit });
            return;
        }
        if hp < unit.hp {
            self.push(at, EventKind::Hurt { object: Arc::clone(&unit), hp });
        }
        if !self.spring_trap(&unit, end.spot) {
            self.seize_shaft(&unit, end.spot);
        }
    }
}
