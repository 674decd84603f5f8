//! Where one unit can go, with its own rights, and how long that takes.

mod barriers;
mod search;
mod search_tree;
mod ways_in;

use std::sync::{Arc, OnceLock};

pub(crate) use search::{MAX_TURNS, Route};
pub(crate) use ways_in::{AttackVector, WayIn, attacking_player, ways_in};

use super::{TechOverrides, supposed_techs};
use crate::id::PlayerId;
use crate::map::{Class, LayerIndex, Map, Object, Plane};
use crate::rules::{ConnectionKind, Effort, Extra, Realm, UnitKind, Users, Weight};
use crate::survey::{self, HexValue, Spot};

/// Time is counted in parts of a turn, which hold halves and thirds exactly.
type Ticks = u64;
const TURN: Ticks = 3600;

pub(super) fn connection_kind<'a>(map: &'a Map, object: &Object) -> Option<&'a ConnectionKind> {
    map.rules().connections.find(object.kind.as_str()).filter(|_| object.class == Class::Connection)
}

pub(super) fn has_shaft(map: &Map, (layer, at): Spot) -> bool {
    let mut here = map.objects.at(at).iter().filter(|it| it.layer == *map.layer(layer).id());
    here.any(|it| connection_kind(map, it).is_some_and(|kind| kind.users == Users::UndergroundMovement))
}

/// The property in which a unit counts its drillings, so that a spent drill is still spent on a saved map.
pub(super) const TIMES_DRILLED: &str = "times_drilled";

pub(super) fn times_drilled(unit: &Object) -> u32 {
    unit.properties.get(TIMES_DRILLED).and_then(|times| times.trim().parse().ok()).unwrap_or(0)
}

pub(super) fn drillings_left(map: &Map, unit: &Object) -> u32 {
    map.rules().siege.drill_uses.saturating_sub(times_drilled(unit))
}

fn has_extra(map: &Map, (layer, at): Spot, test: fn(&Extra) -> bool) -> bool {
    let mut extras = map.hex(layer, at).content[Plane::Extras].members();
    extras.any(|id| map.rules().extras.find(id).is_some_and(test))
}

/// Why a hex cannot be dug, if it cannot.
pub(super) fn check_rock(map: &Map, spot: Spot) -> Result<(), &'static str> {
    match map.hex(spot.0, spot.1).is_rock() {
        false => Err("only solid rock can be dug"),
        true if has_extra(map, spot, |extra| extra.bars_digging) => Err("sealed rock cannot be dug again"),
        true => Ok(()),
    }
}

/// Why a dig for `owner` is cancelled, if it is.
pub(super) fn check_unopposed(map: &Map, owner: &PlayerId, (layer, at): Spot) -> Result<(), String> {
    let near = map.grid().neighbours(at).chain([at]).flat_map(|at| map.objects.at(at));
    let mut foes = near.filter(|it| it.class == Class::Unit && it.owner != *owner && map.touches(it, layer));
    let expert = foes.find(|it| map.rules().units.find(it.kind.as_str()).is_some_and(|kind| kind.stops_digs));
    expert.map_or(Ok(()), |it| {
        Err(format!("{} at {} on {} cancels the dig", it.title(map.rules()), it.at, it.layer.title()))
    })
}

/// How a unit comes to a hex.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum MoveKind {
    Walk,
    Through(Arc<Object>),
    Descent,
    Breach,
    /// The rest take more than a march: a shaft that is seized first, an entrance that is discovered first, a dig
    /// and a drilling.
    Seized,
    Discovered,
    Dug,
    Drilled,
}

#[derive(Clone)]
pub(crate) struct Traveller<'a> {
    map: &'a Map,
    kind: &'a UnitKind,
    owner: &'a PlayerId,
    /// Of several units that are alike, the nearest goes.
    starts: Vec<Spot>,
    opens_shafts: bool,
    /// With one, it goes below ground in that way only, and does whatever else it must.
    vector: Option<AttackVector>,
    shuns_heat: bool,
    /// How many times it may drill on its way.
    drillings: u32,
    /// Whether its search is the whole of a job, and so says how far that has come.
    reports_progress: bool,
    /// By cell, what entering it costs in moves if it is passable. Each is worked out when it is first met.
    move_costs: Vec<OnceLock<Option<f64>>>,
}

impl<'a> Traveller<'a> {
    pub fn of(map: &'a Map, techs: &TechOverrides, unit: &'a Object) -> Result<Self, String> {
        let kind = map.rules().units.require("kind of unit", unit.kind.as_str())?;
        Ok(Self::new(map, techs, kind, &unit.owner, vec![(map.require_layer(&unit.layer)?, unit.at)]))
    }

    fn new(
        map: &'a Map,
        techs: &TechOverrides,
        kind: &'a UnitKind,
        owner: &'a PlayerId,
        starts: Vec<Spot>,
    ) -> Self {
        let known = supposed_techs(map, techs, owner);
        let opens_shafts = map.rules().techs.iter().any(|tech| tech.opens_shafts && known.contains(&tech.id));
        let move_costs = vec![OnceLock::new(); map.kinds().len()];
        Self {
            map,
            kind,
            owner,
            starts,
            opens_shafts,
            vector: None,
            shuns_heat: false,
            drillings: 0,
            reports_progress: true,
            move_costs,
        }
    }

    /// A march in a run can be cancelled, but leaves the job's fraction to the count of runs.
    pub(super) fn within_a_run(self) -> Self {
        Self { reports_progress: false, ..self }
    }

    /// The hostile unit or wall on a hex.
    fn blocker(&self, (layer, at): Spot) -> Option<&'a Object> {
        let map = self.map;
        let blocks = |it: &Object| match it.class {
            Class::Building => map.rules().buildings.find(it.kind.as_str()).is_some_and(|kind| kind.blocks),
            class => class == Class::Unit,
        };
        map.objects
            .at(at)
            .iter()
            .map(AsRef::as_ref)
            .find(|it| it.owner != *self.owner && map.touches(it, layer) && blocks(it))
    }

    fn is_open_breach(&self, (layer, at): Spot) -> bool {
        let (map, surface) = (self.map, self.map.surface());
        map.is_breached(layer, at)
            && !map.hex(surface, at).water
            && (self.kind.weight == Weight::Light || !survey::is_filled(map, at))
    }

    /// Percent of its HP that it loses in a turn there.
    fn heat(&self, (layer, at): Spot) -> u32 {
        let terrain = self.map.hex(layer, at).terrain.filter(|_| !self.kind.heat_proof);
        terrain.map_or(0, |terrain| self.map.rules().terrains[terrain].heat)
    }

    /// What entering a hex costs this unit in moves, whoever stands there.
    fn move_cost(&self, spot @ (layer, at): Spot) -> Option<f64> {
        let map = self.map;
        let cell = map.layer(layer).cell(at);
        let hex = map.kind(cell);
        if !hex.passable {
            return (hex.void && self.is_open_breach(spot)).then_some(1.0);
        }
        if self.shuns_heat && self.heat(spot) > 0 {
            return None;
        }
        let is_surface = map.layer(layer).kind.realm == Realm::Surface;
        if is_surface && let Some(hole) = HexValue::of_hole(map, layer, at) {
            return hole.move_cost;
        }
        let city = if is_surface { HexValue::of_city(map, layer, at) } else { None };
        let cost = match city {
            Some(worth) => worth.move_cost,
            None => *self.move_costs[cell.index()].get_or_init(|| HexValue::of(hex, map.rules()).move_cost),
        }?;
        Some(self.kind.max_surface_move_cost.filter(|_| is_surface).map_or(cost, |most| cost.min(most)))
    }

    /// The time that entering a hex takes, whoever stands there.
    fn ticks(&self, spot: Spot) -> Option<Ticks> {
        let turns = self.move_cost(spot)?.min(1e6) / f64::from(self.kind.moves.max(1));
        Some((turns * TURN as f64).round() as Ticks)
    }

    fn is_trap(&self, spot: Spot) -> bool {
        let holder = &self.map.hex(spot.0, spot.1).owner;
        let is_floor = self.map.layer(spot.0).kind.floor;
        is_floor
            && !holder.is_none()
            && holder != self.owner
            && has_extra(self.map, spot, |extra| extra.traps)
    }

    fn can_dig(&self, spot: Spot) -> bool {
        self.vector == Some(AttackVector::Sapper)
            && check_rock(self.map, spot).is_ok()
            && check_unopposed(self.map, self.owner, spot).is_ok()
    }

    fn effort(&self, way: &MoveKind) -> Effort {
        let efforts = &self.map.rules().efforts;
        match way {
            MoveKind::Dug => efforts.dig,
            MoveKind::Drilled => efforts.drill,
            _ => Effort::default(),
        }
    }

    /// Whether its rights take it through a connection, which leads down from `upper`.
    fn way_through(
        &self,
        connection: &Arc<Object>,
        users: Users,
        upper: Spot,
        goes_down: bool,
    ) -> Option<MoveKind> {
        let (map, is_free) = (self.map, self.vector.is_some());
        let (may, otherwise) = match users {
            Users::Discoverers => {
                (map.is_known_to(self.owner, upper.0.below(), upper.1), Some(MoveKind::Discovered))
            }
            Users::UndergroundMovement => {
                let holder = &map.hex(upper.0, upper.1).owner;
                let is_open = holder.is_none() || holder == self.owner;
                (self.opens_shafts && is_open, (self.opens_shafts && goes_down).then_some(MoveKind::Seized))
            }
            Users::Sappers => (self.kind.saps, None),
            Users::HeavyUnits => (self.kind.weight == Weight::Heavy, None),
            Users::CityUnits => (
                map.objects.at(upper.1).iter().any(|it| it.class == Class::City && it.owner == *self.owner),
                None,
            ),
        };
        if may { Some(MoveKind::Through(Arc::clone(connection))) } else { otherwise.filter(|_| is_free) }
    }

    /// Whether it may use a way down from `layer` that belongs to the vector `by`. Only the surface is restricted.
    fn may_leave_by(&self, layer: LayerIndex, by: Option<AttackVector>) -> bool {
        layer != self.map.surface() || self.vector.is_none() || self.vector == by
    }

    /// The quickest way between `upper` and the hex below it.
    fn way_between(&self, upper: Spot, goes_down: bool) -> Option<MoveKind> {
        let (map, (layer, at), lower) = (self.map, upper, (upper.0.below(), upper.1));
        let is_allowed = |by: Option<AttackVector>| self.may_leave_by(layer, by);
        if map.hex(lower.0, at).void && self.is_open_breach(lower) && is_allowed(Some(AttackVector::Breach)) {
            return Some(MoveKind::Breach);
        }
        let is_own = |city: &Object| city.owner == *self.owner && map.descent(at).contains(layer);
        let descent =
            map.delving_city(at).filter(|city| is_own(city) && is_allowed(None)).map(|_| MoveKind::Descent);
        let connections = map.objects.at(at).iter().filter(|it| it.layer == *map.layer(layer).id());
        let ways = connections.filter_map(|it| {
            let users = connection_kind(map, it)
                .map(|kind| kind.users)
                .filter(|it| is_allowed(AttackVector::through(*it)))?;
            self.way_through(it, users, upper, goes_down)
        });
        let is_unopposed = || [upper, lower].iter().all(|end| check_unopposed(map, self.owner, *end).is_ok());
        let made = || match self.vector.filter(|_| goes_down && layer >= map.surface())? {
            AttackVector::Sapper => ((map.hex(lower.0, at).passable || self.can_dig(lower))
                && is_unopposed())
            .then_some(MoveKind::Dug),
            AttackVector::Drill if self.drillings > 0 => {
                (map.hex(lower.0, at).passable && is_unopposed()).then_some(MoveKind::Drilled)
            }
            _ => None,
        };
        descent.or_else(|| ways.min_by_key(|way| !matches!(way, MoveKind::Through(_)))).or_else(made)
    }

    /// Each hex that `is_wanted` and that it can go to next, with when it gets there if it sets out at `now`.
    fn moves(
        &self,
        (layer, at): Spot,
        now: Ticks,
        has_walked: bool,
        is_wanted: impl Fn(Spot) -> bool + Copy,
    ) -> impl Iterator<Item = (Spot, MoveKind, Ticks)> {
        let level =
            self.map.grid().neighbours(at).filter(move |next| is_wanted((layer, *next))).map(move |next| {
                (
                    (layer, next),
                    Some(if self.can_dig((layer, next)) { MoveKind::Dug } else { MoveKind::Walk }),
                )
            });
        let up = layer
            .above()
            .filter(|above| is_wanted((*above, at)))
            .map(|above| ((above, at), self.way_between((above, at), false)));
        let down = (self.map.has_layer(layer.below()) && is_wanted((layer.below(), at)))
            .then(|| ((layer.below(), at), self.way_between((layer, at), true)));
        level.chain(up).chain(down).filter_map(move |(spot, way)| {
            let (way, entering) = (way?, self.ticks(spot));
            let then = match way {
                // A shaft is seized by ending a march on it.
                MoveKind::Seized => now.next_multiple_of(TURN) + entering?,
                // A drill works from the next hex, so one that has not come from there must step aside and back.
                MoveKind::Drilled if !has_walked => {
                    let beside = self
                        .map
                        .grid()
                        .neighbours(at)
                        .map(|next| (layer, next))
                        .filter(|it| self.blocker(*it).is_none());
                    let detour = beside.filter_map(|it| self.ticks(it)).min()? + self.ticks((layer, at))?;
                    now + detour + Ticks::from(self.effort(&way).turns.0) * TURN + entering?
                }
                // A sapper ends up in the tunnel that they dig, but must walk through a connection.
                MoveKind::Dug if spot.0 == layer => now + Ticks::from(self.effort(&way).turns.0) * TURN,
                MoveKind::Dug | MoveKind::Drilled => {
                    now + Ticks::from(self.effort(&way).turns.0) * TURN + entering.unwrap_or(TURN)
                }
                _ => now + entering?,
            };
            Some((spot, way, then))
        })
    }
}
