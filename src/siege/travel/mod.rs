//! Where one unit can go with its own rights, how long that takes, and what is in its way.
//!
//! A [`Traveller`] reads the map as it is and changes nothing, so a route that digs or drills does not see its own
//! tunnels. A traveller does not fight: a hostile unit or wall blocks its hex.

mod digging;
mod frontier;
mod moves;
mod no_route;
mod no_route_explanation;
mod plain_ground;
mod route;
mod router;
mod search;
mod search_tree;

use std::sync::{Arc, OnceLock};

pub(super) use digging::{
    DigBlocked, after_drilling, check_diggable, check_unopposed, drillings_left, times_drilled,
};
pub(super) use no_route::{NoRoute, Place};
use plain_ground::{Footing, PlainGround};
pub(super) use route::Leg;
pub(crate) use route::Route;
pub(super) use router::{MAX_HEXES_SEARCHED, Mover, Path, Router, Search};
pub(crate) use search::Reach;

use super::{AttackVector, TechOverrides, supposed_techs};
use crate::grid::Coord;
use crate::id::PlayerId;
use crate::map::{Class, Map, Object, Plane, UnknownLayer};
use crate::rules::{ConnectionKind, Effort, Extra, Realm, UnitKind, Users, Weight};
use crate::survey::{self, HexValue, Spot};
use crate::text::UnknownName;

/// Time is counted in parts of a turn, which hold halves and thirds exactly.
pub(super) type Ticks = u64;
pub(super) const TICKS_PER_TURN: Ticks = 3600;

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

/// Lists the units and walls on a spot that are hostile to `player`.
pub(super) fn blockers<'a>(
    map: &'a Map,
    player: &PlayerId,
    (layer, at): Spot,
) -> impl Iterator<Item = &'a Arc<Object>> {
    let is_wall = |object: &Object| {
        object.class == Class::Building
            && map.rules().buildings.find(object.kind.as_str()).is_some_and(|kind| kind.blocks)
    };
    map.objects.at(at).iter().filter(move |object| {
        object.owner != *player
            && map.touches(object, layer)
            && (object.class == Class::Unit || is_wall(object))
            && map.are_hostile(&object.owner, player)
    })
}

/// Says whether a unit of `player` would spring a trap on a spot.
pub(super) fn is_trap_for(map: &Map, player: &PlayerId, spot @ (layer, at): Spot) -> bool {
    let holder = &map.hex(layer, at).owner;
    map.layer(layer).kind.floor
        && !holder.is_none()
        && map.are_hostile(holder, player)
        && has_extra(map, spot, |extra| extra.traps)
}

/// Gives the percentage of its HP that a kind of unit loses in each turn on a spot.
pub(super) fn heat(map: &Map, kind: &UnitKind, (layer, at): Spot) -> u32 {
    if kind.heat_proof {
        return 0;
    }
    map.hex(layer, at).terrain.map_or(0, |terrain| map.rules().terrains[terrain].heat)
}

/// Says whether a player's units may use mine shafts.
fn can_use_shafts(map: &Map, techs: &TechOverrides, player: &PlayerId) -> bool {
    let known_techs = supposed_techs(map, techs, player);
    map.rules().techs.iter().any(|tech| tech.opens_shafts && known_techs.contains(&tech.id))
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
    /// The attack vector, if the traveller is an attacker. An attacker leaves the surface only by that vector, and
    /// seizes, discovers or digs where it must.
    vector: Option<AttackVector>,
    avoids_heat: bool,
    /// Whether enemies are ignored. In a timed plan an enemy may move on or be beaten, so only the ground can leave a
    /// unit with no route.
    ignores_enemies: bool,
    max_drillings: u32,
    /// Whether searches report their progress, as they do only when a search is a whole background job.
    reports_progress: bool,
    /// The cost in moves of entering each cell is worked out when that cell is first met.
    move_costs: Vec<OnceLock<Option<f64>>>,
    /// The table of plain columns, which [`Traveller::for_long_searches`] makes.
    plain_ground: Option<Arc<PlainGround>>,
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
        Self {
            map,
            kind,
            owner,
            starts,
            can_use_shafts: can_use_shafts(map, techs, owner),
            vector: None,
            avoids_heat: false,
            ignores_enemies: false,
            max_drillings: 0,
            reports_progress: true,
            move_costs: vec![OnceLock::new(); map.kinds().len()],
            plain_ground: None,
        }
    }

    /// Makes each step of a search several times as quick, for the cost of reading all the map's objects once.
    pub fn for_long_searches(self) -> Self {
        Self { plain_ground: Some(Arc::new(PlainGround::of(self.map))), ..self }
    }

    /// Says whether a column is known to have no object, no void and no unit beside it.
    #[inline]
    fn is_plain(&self, at: Coord) -> bool {
        self.plain_ground.as_ref().is_some_and(|ground| ground.is_plain(at))
    }

    /// Gives the footing of a spot, if its column is known to be plain. It takes no account of avoiding heat.
    #[inline(always)]
    fn plain_footing(&self, spot: Spot) -> Option<Footing> {
        let ground = self.plain_ground.as_ref().filter(|ground| ground.is_plain(spot.1))?;
        let work_out = || Footing {
            ticks: self.ticks_on_ground(spot),
            is_diggable: check_diggable(self.map, spot).is_ok(),
        };
        Some(ground.footing(self.map, spot, work_out))
    }

    /// Stops searches from reporting progress, although they can still be cancelled. This is for a march within a run,
    /// where the job's progress is the count of runs.
    pub(super) fn without_progress_reports(self) -> Self {
        Self { reports_progress: false, ..self }
    }

    /// Makes the traveller an attacker, whose route may end on a hex that the enemy holds.
    pub(super) fn attacking_by(self, vector: AttackVector, max_drillings: u32) -> Self {
        Self { vector: Some(vector), max_drillings, ..self }
    }

    pub(super) fn ignoring_enemies(self) -> Self {
        Self { ignores_enemies: true, ..self }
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
    #[inline]
    pub(super) fn blocker(&self, spot: Spot) -> Option<&'a Object> {
        if self.ignores_enemies || self.is_plain(spot.1) {
            return None;
        }
        blockers(self.map, self.owner, spot).next().map(AsRef::as_ref)
    }

    /// Says whether a spot lies in a breach that this traveller can pass.
    fn is_open_breach(&self, (layer, at): Spot) -> bool {
        let map = self.map;
        map.is_breached(layer, at)
            && !map.hex(map.surface(), at).water
            && (self.kind.weight == Weight::Light || !survey::is_filled(map, at))
    }

    /// Gives the percentage of its HP that the traveller loses in each turn on a spot.
    fn heat(&self, spot: Spot) -> u32 {
        heat(self.map, self.kind, spot)
    }

    /// Gives what entering a hex costs the traveller in moves, whoever stands there, or `None` if it cannot enter.
    fn move_cost(&self, spot @ (layer, at): Spot) -> Option<f64> {
        let map = self.map;
        let cell = map.layer(layer).cell(at);
        let hex = map.kind(cell);
        if !hex.passable {
            return (hex.void && self.is_open_breach(spot)).then_some(1.0);
        }
        let cost_of_kind =
            || *self.move_costs[cell.index()].get_or_init(|| HexValue::of(hex, map.rules()).move_cost);
        if map.layer(layer).kind.realm != Realm::Surface {
            return cost_of_kind();
        }
        // Entering a hole costs every kind of unit the same.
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
    #[inline(always)]
    fn ticks_to_enter(&self, spot: Spot) -> Option<Ticks> {
        if self.avoids_heat && self.is_too_hot(spot) {
            return None;
        }
        match self.plain_footing(spot) {
            Some(footing) => footing.ticks,
            None => self.ticks_on_ground(spot),
        }
    }

    #[inline(never)]
    fn is_too_hot(&self, spot @ (layer, at): Spot) -> bool {
        self.heat(spot) > 0 && self.map.hex(layer, at).passable
    }

    #[inline(never)]
    fn ticks_on_ground(&self, spot: Spot) -> Option<Ticks> {
        let turns = self.move_cost(spot)?.min(1e6) / f64::from(self.kind.moves.max(1));
        Some((turns * TICKS_PER_TURN as f64).round() as Ticks)
    }

    /// Says whether the traveller would spring a trap on a spot.
    fn is_trap(&self, spot: Spot) -> bool {
        is_trap_for(self.map, self.owner, spot)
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
