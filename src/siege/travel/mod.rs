//! Where one unit can go with its own rights, how long that takes, and what is in its way.
//!
//! A [`Traveller`] reads the map as it is and changes nothing, so a route that digs or drills does not see its own
//! tunnels. There is no combat: a hostile unit or wall blocks its hex.

mod digging;
mod moves;
mod no_route;
mod no_route_explanation;
mod route;
mod search;
mod search_tree;

use std::sync::{Arc, OnceLock};

pub(super) use digging::{
    DigBlocked, after_drilling, check_diggable, check_unopposed, drillings_left, times_drilled,
};
pub(super) use no_route::NoRoute;
pub(super) use route::Leg;
pub(crate) use route::Route;

use super::{AttackVector, TechOverrides, supposed_techs};
use crate::id::PlayerId;
use crate::map::{Class, Map, Object, Plane, UnknownLayer};
use crate::rules::{ConnectionKind, Effort, Extra, Realm, UnitKind, Users, Weight};
use crate::survey::{self, HexValue, Spot};
use crate::text::UnknownName;

/// A user may ask what a unit reaches in at most so many turns.
pub(crate) const MAX_TURNS: u32 = 1000;

/// Time is counted in parts of a turn, which hold halves and thirds exactly.
type Ticks = u64;
const TICKS_PER_TURN: Ticks = 3600;

/// Gives the ruleset's definition of an object that is a connection.
pub(super) fn connection_kind<'a>(map: &'a Map, object: &Object) -> Option<&'a ConnectionKind> {
    map.rules().connections.find(object.kind.as_str()).filter(|_| object.class == Class::Connection)
}

/// Lists the connections that lead down from a spot.
fn connections_down(map: &Map, (layer, at): Spot) -> impl Iterator<Item = (&Arc<Object>, &ConnectionKind)> {
    let on_layer = map.objects.at(at).iter().filter(move |object| object.layer == *map.layer(layer).id());
    on_layer.filter_map(|object| Some((object, connection_kind(map, object)?)))
}

/// Says whether a shaft leads down from a spot.
pub(super) fn has_shaft(map: &Map, spot: Spot) -> bool {
    connections_down(map, spot).any(|(_, kind)| kind.users == Users::UndergroundMovement)
}

fn has_extra(map: &Map, (layer, at): Spot, has_property: fn(&Extra) -> bool) -> bool {
    let mut extras = map.hex(layer, at).content[Plane::Extras].members();
    extras.any(|id| map.rules().extras.find(id).is_some_and(has_property))
}

/// How a unit comes to a hex. The last four take more than a march, and so occur only in a way into a city.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum MoveKind {
    Walk,
    /// The unit goes through this connection.
    Through(Arc<Object>),
    /// The unit goes by its own city's descent.
    Descent,
    Breach,
    /// The unit seizes a shaft, and then goes down it.
    Seized,
    /// The unit goes through an entrance, once that has been discovered.
    Discovered,
    Dug,
    Drilled,
}

/// Why an object cannot travel at all.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum TravellerError {
    #[error(transparent)]
    UnknownKind(#[from] UnknownName),
    #[error(transparent)]
    UnknownLayer(#[from] UnknownLayer),
}

/// A kind of unit of one player, about to set out.
#[derive(Clone)]
pub(crate) struct Traveller<'a> {
    map: &'a Map,
    kind: &'a UnitKind,
    owner: &'a PlayerId,
    /// Several units that are alike give several starts, and the nearest unit goes.
    starts: Vec<Spot>,
    can_use_shafts: bool,
    /// A traveller with a vector leaves the surface in that way only, and seizes, discovers or digs as it must.
    vector: Option<AttackVector>,
    avoids_heat: bool,
    max_drillings: u32,
    /// A search reports its progress only when it is the whole of a job.
    reports_progress: bool,
    /// The cost in moves of entering each cell is worked out when that cell is first met.
    move_costs: Vec<OnceLock<Option<f64>>>,
}

impl<'a> Traveller<'a> {
    pub fn of(map: &'a Map, techs: &TechOverrides, unit: &'a Object) -> Result<Self, TravellerError> {
        let kind = map.rules().units.require("kind of unit", unit.kind.as_str())?;
        let start = (map.require_layer(&unit.layer)?, unit.at);
        Ok(Self::new(map, techs, kind, &unit.owner, vec![start]))
    }

    pub(super) fn new(
        map: &'a Map,
        techs: &TechOverrides,
        kind: &'a UnitKind,
        owner: &'a PlayerId,
        starts: Vec<Spot>,
    ) -> Self {
        let known_techs = supposed_techs(map, techs, owner);
        Self {
            map,
            kind,
            owner,
            starts,
            can_use_shafts: map
                .rules()
                .techs
                .iter()
                .any(|tech| tech.opens_shafts && known_techs.contains(&tech.id)),
            vector: None,
            avoids_heat: false,
            max_drillings: 0,
            reports_progress: true,
            move_costs: vec![OnceLock::new(); map.kinds().len()],
        }
    }

    /// A march within a run can be cancelled, but leaves the job's progress to the count of runs.
    pub(super) fn without_progress_reports(self) -> Self {
        Self { reports_progress: false, ..self }
    }

    /// Makes the traveller an attacker, whose route may end on a hex that the enemy holds.
    pub(super) fn attacking_by(self, vector: AttackVector, max_drillings: u32) -> Self {
        Self { vector: Some(vector), max_drillings, ..self }
    }

    pub(super) fn avoiding_heat(self) -> Self {
        Self { avoids_heat: true, ..self }
    }

    pub(super) fn kind(&self) -> &'a UnitKind {
        self.kind
    }

    pub(super) fn can_use_shafts(&self) -> bool {
        self.can_use_shafts
    }

    /// Finds the hostile unit or wall on a hex.
    pub(super) fn blocker(&self, (layer, at): Spot) -> Option<&'a Object> {
        let map = self.map;
        let is_wall = |object: &Object| {
            object.class == Class::Building
                && map.rules().buildings.find(object.kind.as_str()).is_some_and(|kind| kind.blocks)
        };
        map.objects.at(at).iter().map(AsRef::as_ref).find(|object| {
            object.owner != *self.owner
                && map.touches(object, layer)
                && (object.class == Class::Unit || is_wall(object))
        })
    }

    /// Says whether a spot lies in a breach that this traveller can pass.
    fn is_open_breach(&self, (layer, at): Spot) -> bool {
        let map = self.map;
        map.is_breached(layer, at)
            && !map.hex(map.surface(), at).water
            && (self.kind.weight == Weight::Light || !survey::is_filled(map, at))
    }

    /// Gives the percentage of its HP that the traveller loses in each turn on a spot.
    fn heat(&self, (layer, at): Spot) -> u32 {
        if self.kind.heat_proof {
            return 0;
        }
        self.map.hex(layer, at).terrain.map_or(0, |terrain| self.map.rules().terrains[terrain].heat)
    }

    /// Gives what entering a hex costs the traveller in moves, whoever stands there, or `None` if it cannot enter.
    fn move_cost(&self, spot @ (layer, at): Spot) -> Option<f64> {
        let map = self.map;
        let cell = map.layer(layer).cell(at);
        let hex = map.kind(cell);
        if !hex.passable {
            return (hex.void && self.is_open_breach(spot)).then_some(1.0);
        }
        if self.avoids_heat && self.heat(spot) > 0 {
            return None;
        }
        let cost_of_kind =
            || *self.move_costs[cell.index()].get_or_init(|| HexValue::of(hex, map.rules()).move_cost);
        if map.layer(layer).kind.realm != Realm::Surface {
            return cost_of_kind();
        }
        // A hole costs every unit the same, however lightly it travels.
        if let Some(hole) = HexValue::of_hole(map, layer, at) {
            return hole.move_cost;
        }
        let cost = match HexValue::of_city(map, layer, at) {
            Some(city) => city.move_cost?,
            None => cost_of_kind()?,
        };
        Some(self.kind.max_surface_move_cost.map_or(cost, |max| cost.min(max)))
    }

    /// Gives the time that entering a hex takes, whoever stands there, or `None` if the traveller cannot enter.
    fn ticks_to_enter(&self, spot: Spot) -> Option<Ticks> {
        let turns = self.move_cost(spot)?.min(1e6) / f64::from(self.kind.moves.max(1));
        Some((turns * TICKS_PER_TURN as f64).round() as Ticks)
    }

    /// Says whether the traveller would spring a trap on a spot.
    fn is_trap(&self, spot @ (layer, at): Spot) -> bool {
        let holder = &self.map.hex(layer, at).owner;
        self.map.layer(layer).kind.floor
            && !holder.is_none()
            && holder != self.owner
            && has_extra(self.map, spot, |extra| extra.traps)
    }

    /// Gives the effort of the digging or drilling that a move takes.
    fn effort(&self, move_kind: &MoveKind) -> Effort {
        let efforts = &self.map.rules().efforts;
        match move_kind {
            MoveKind::Dug => efforts.dig,
            MoveKind::Drilled => efforts.drill,
            MoveKind::Walk
            | MoveKind::Through(_)
            | MoveKind::Descent
            | MoveKind::Breach
            | MoveKind::Seized
            | MoveKind::Discovered => Effort::default(),
        }
    }
}
