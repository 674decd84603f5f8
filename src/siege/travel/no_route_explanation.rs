//! The search for what is in the way of a traveller that has no route.
//!
//! This second search may pass what stops the traveller, at a high cost for each barrier. The barriers on the cheapest
//! such route are the fewest that would have to go, and so are the ones to report. The search runs from the goals
//! back to the traveller, since a goal that is shut in usually lies in a small cave.

use super::digging::{check_diggable, check_unopposed, opponent};
use super::frontier::{Entry, Frontier};
use super::moves::Direction;
use super::no_route::{MissingRight, NoRoute, Obstacle, Place};
use super::search_tree::SearchTree;
use super::{MoveKind, Traveller, connections_down};
use crate::error::Cancelled;
use crate::map::{LayerIndex, Object, Plane};
use crate::progress::Progress;
use crate::rules::{ConnectionKind, Users};
use crate::siege::AttackVector;
use crate::survey::{self, Spot};

/// At most this many obstacles are reported, since nobody would read a longer list.
const MAX_OBSTACLES: usize = 3;

// The costs of barriers in the search, where a hex costs 1. The costs are so far apart that any number of hexes is
// preferred to one removable barrier, and many removable barriers to one that is permanent. Another player's descent
// costs the most, since no work opens it, and naming it would hide the barrier that could be removed.
const REMOVABLE_COST: u64 = 1 << 24;
const PERMANENT_COST: u64 = 1 << 38;
const DESCENT_COST: u64 = 1 << 52;

/// What stops one move. It borrows from the map, so the search allocates nothing for it. The few that are reported
/// become [`Obstacle`]s.
#[derive(Clone, Copy)]
enum Barrier<'a> {
    /// A hostile unit or wall is on the hex.
    Blocker(&'a Object),
    /// The traveller has no right to use this connection, whose upper end is on the given layer.
    Connection(&'a Object, &'a ConnectionKind, LayerIndex),
    /// The descent belongs to this city of another player.
    Descent(&'a Object),
    /// Nobody can stand in the ground as it is.
    Ground(Spot),
    /// The breach is filled, or under water.
    Breach(Spot),
    /// A dig or a drilling is barred or cancelled.
    Dig(Spot),
}

/// What joins two adjacent spots, regardless of what is on either spot.
enum Passage<'a> {
    Open,
    Shut(Barrier<'a>),
    /// The spots are on two layers, and nothing joins them.
    Missing,
}

impl<'a> Traveller<'a> {
    /// Finds why none of the `goals` can be reached.
    pub fn why_no_route(&self, goals: &[Spot], progress: &Progress) -> Result<NoRoute, Cancelled> {
        let Some(&first_goal) = goals.first() else { return Ok(NoRoute::NoGoals) };
        if goals.iter().all(|goal| self.blocker(*goal).is_some() || self.ticks_to_enter(*goal).is_none()) {
            return Ok(self.why_cannot_enter(first_goal));
        }
        let obstacles = self.obstacles(goals, progress)?;
        if obstacles.is_empty() {
            return Ok(NoRoute::NoPassage { goal: Place::of(self.map, first_goal) });
        }
        let descent = obstacles.iter().find(|obstacle| matches!(obstacle, Obstacle::ForeignDescent { .. }));
        if let Some(Obstacle::ForeignDescent { city, owner, at }) = descent.cloned() {
            return Ok(NoRoute::OnlyByDescent { goal: Place::of(self.map, first_goal), city, owner, at });
        }
        Ok(NoRoute::Obstructed(obstacles))
    }

    fn why_cannot_enter(&self, goal: Spot) -> NoRoute {
        if let Some(blocker) = self.blocker(goal) {
            NoRoute::GoalOccupied { blocker: blocker.title(self.map.rules()) }
        } else if let Some(breach @ Barrier::Breach(_)) = self.barrier_on(goal, true) {
            NoRoute::Obstructed(vec![self.obstacle(breach)])
        } else {
            NoRoute::GoalImpassable { ground: self.ground_name(goal) }
        }
    }

    /// Lists the first few obstacles between the traveller and the `goals`. There are none where no passage exists.
    pub(in crate::siege) fn obstacles(
        &self,
        goals: &[Spot],
        progress: &Progress,
    ) -> Result<Vec<Obstacle>, Cancelled> {
        let mut barriers = self.fewest_barriers(goals, progress)?;
        // A lake or a breach is one obstacle, however many of its hexes are crossed.
        barriers.dedup_by(|next, last| {
            if let (Barrier::Ground(one), Barrier::Ground(other)) = (*last, *next) {
                return self.ground_name(one) == self.ground_name(other);
            }
            matches!((*last, *next), (Barrier::Breach(_), Barrier::Breach(_)))
        });
        let mut obstacles: Vec<_> =
            barriers.iter().take(MAX_OBSTACLES).map(|barrier| self.obstacle(*barrier)).collect();
        obstacles.dedup();
        Ok(obstacles)
    }

    /// Lists the barriers on the route that has the fewest, in the order in which the traveller would meet them.
    fn fewest_barriers(&self, goals: &[Spot], progress: &Progress) -> Result<Vec<Barrier<'a>>, Cancelled> {
        let mut starts = self.starts.clone();
        starts.sort_unstable();
        let mut tree = SearchTree::new(self.map.grid());
        let mut frontier = Frontier::default();
        for &goal in goals {
            tree.insert(goal, 0, None);
            frontier.push(0, Entry::new(0, goal, 0));
        }
        while let Some((cost, entry)) = frontier.pop() {
            let to = entry.spot();
            progress.check_cancelled()?;
            if starts.binary_search(&to).is_ok() {
                return Ok(self.barriers_from(to, &tree));
            }
            if cost > tree.cost(to) {
                continue;
            }
            let is_goal = cost == 0;
            if self.is_closed_rock(to) {
                continue;
            }
            let cost = cost + 1 + self.barrier_on(to, is_goal).map_or(0, |barrier| self.cost_of(barrier));
            let mut reach = |from: Spot, cost: u64| {
                if cost < tree.cost(from) {
                    tree.insert(from, cost, Some((to, MoveKind::Walk)));
                    frontier.push(cost, Entry::new(0, from, 0));
                }
            };
            let (layer, at) = to;
            for next in self.map.grid().neighbours(at) {
                reach((layer, next), cost);
            }
            for other in layer.above().into_iter().chain(self.map.layer_below(layer)) {
                match self.passage((other, at), to) {
                    Passage::Open => reach((other, at), cost),
                    Passage::Shut(barrier) => reach((other, at), cost + self.cost_of(barrier)),
                    Passage::Missing => {}
                }
            }
        }
        Ok(Vec::new())
    }

    /// Follows a tree that was grown from the goals, from `start` to one of them.
    fn barriers_from(&self, start: Spot, tree: &SearchTree) -> Vec<Barrier<'a>> {
        let mut barriers = Vec::new();
        let mut from = start;
        while let Some((to, _)) = tree.parent(from) {
            let is_goal = tree.parent(to).is_none();
            if let Passage::Shut(barrier) = self.passage(from, to) {
                barriers.push(barrier);
            }
            barriers.extend(self.barrier_on(to, is_goal));
            from = to;
        }
        barriers
    }

    /// Says whether a spot is rock that the traveller cannot dig. Only a sapper goes through rock. For any other unit,
    /// rock is not reported as an obstacle: it means that there is no passage.
    fn is_closed_rock(&self, (layer, at): Spot) -> bool {
        self.vector != Some(AttackVector::Sapper) && self.map.hex(layer, at).is_rock()
    }

    #[inline]
    fn passage(&self, from: Spot, to: Spot) -> Passage<'a> {
        let upper = from.min(to);
        let direction = if from.0 < to.0 { Direction::Down } else { Direction::Up };
        if from.0 == to.0 || self.vertical_move(upper, direction).is_some() {
            return Passage::Open;
        }
        self.barrier_below(upper, direction).map_or(Passage::Missing, Passage::Shut)
    }

    fn barrier_on(&self, spot @ (layer, at): Spot, is_goal: bool) -> Option<Barrier<'a>> {
        // An attacker's route may end on a hex that the enemy holds.
        if let Some(blocker) = self.blocker(spot).filter(|_| !is_goal || self.vector.is_none()) {
            Some(Barrier::Blocker(blocker))
        } else if self.ticks_to_enter(spot).is_some() || self.can_dig(spot) {
            None
        } else if self.map.hex(layer, at).is_rock() {
            Some(Barrier::Dig(spot))
        } else if self.map.is_breached(layer, at) {
            Some(Barrier::Breach(spot))
        } else {
            Some(Barrier::Ground(spot))
        }
    }

    /// Finds what shuts the way between `upper` and the hex below it. Gives `None` where there is no such way to shut.
    fn barrier_below(&self, upper @ (layer, at): Spot, direction: Direction) -> Option<Barrier<'a>> {
        let map = self.map;
        let lower = (layer.below(), at);
        if self.is_plain(at) && !matches!(self.vector, Some(AttackVector::Sapper | AttackVector::Drill)) {
            return None;
        }
        if map.is_breached(layer.below(), at) && self.may_leave_by(layer, Some(AttackVector::Breach)) {
            return Some(Barrier::Breach(lower));
        }
        for (connection, kind) in connections_down(map, upper) {
            if self.may_leave_by(layer, AttackVector::through(kind.users)) {
                return Some(Barrier::Connection(connection, kind, layer));
            }
        }
        let has_descent = map.descent(at).contains(layer) && self.may_leave_by(layer, None);
        self.barred_dig(upper, direction)
            .or_else(|| map.delving_city(at).filter(|_| has_descent).map(Barrier::Descent))
    }

    /// Finds what stops an attacker from digging or drilling down from `upper`, if it otherwise could.
    fn barred_dig(&self, upper @ (layer, at): Spot, direction: Direction) -> Option<Barrier<'a>> {
        let map = self.map;
        let lower = (layer.below(), at);
        let below = map.hex(layer.below(), at);
        let could_make_a_way = match self.vector? {
            AttackVector::Sapper => below.passable || below.is_rock(),
            AttackVector::Drill => below.passable && self.max_drillings > 0,
            AttackVector::Assault | AttackVector::Tunnel | AttackVector::Shaft | AttackVector::Breach => {
                false
            }
        };
        if !could_make_a_way || direction == Direction::Up || layer < map.surface() {
            return None;
        }
        let is_opposed_above = opponent(map, self.owner, upper).is_some();
        Some(Barrier::Dig(if is_opposed_above { upper } else { lower }))
    }

    /// Ground is a permanent barrier unless a builder could bridge it or clear it.
    fn cost_of(&self, barrier: Barrier<'_>) -> u64 {
        if let Barrier::Ground(spot) = barrier
            && self.missing_bridge(spot).is_none()
            && !self.is_rubble(spot)
        {
            PERMANENT_COST
        } else if matches!(barrier, Barrier::Descent(_)) {
            DESCENT_COST
        } else {
            REMOVABLE_COST
        }
    }

    /// Gives the name of the extra that would make a hex passable, if there is one.
    fn missing_bridge(&self, (layer, at): Spot) -> Option<&'a str> {
        let rules = self.map.rules();
        let terrain = &rules.terrains[self.map.hex(layer, at).terrain?];
        if terrain.crossed_by.is_none() {
            return None;
        }
        rules.extras.find(terrain.crossed_by.as_str()).map(|extra| extra.name.as_str())
    }

    fn is_rubble(&self, (layer, at): Spot) -> bool {
        self.map.hex(layer, at).content[Plane::State] == self.map.rules().siege.rubble_state
    }

    fn ground_name(&self, (layer, at): Spot) -> String {
        self.map.ground_name(layer, at)
    }

    fn obstacle(&self, barrier: Barrier<'_>) -> Obstacle {
        let map = self.map;
        let rules = map.rules();
        match barrier {
            Barrier::Blocker(blocker) => Obstacle::Enemy {
                name: blocker.title(rules),
                owner: map.owner_title(&blocker.owner),
                place: Place::of(map, (map.layer_index(&blocker.layer).unwrap_or_default(), blocker.at)),
            },
            Barrier::Connection(connection, kind, layer) => Obstacle::Connection {
                name: connection.title(rules),
                place: Place::of(map, (layer, connection.at)),
                missing_right: self.missing_right(kind, (layer, connection.at)),
            },
            Barrier::Descent(city) => Obstacle::ForeignDescent {
                city: city.title(rules),
                owner: map.owner_title(&city.owner),
                at: city.at,
            },
            Barrier::Ground(spot) => {
                let ground = self.ground_name(spot);
                let place = Place::of(map, spot);
                match self.missing_bridge(spot) {
                    Some(bridge) => Obstacle::Unbridged { ground, place, bridge: bridge.to_owned() },
                    None => Obstacle::Impassable { ground, place },
                }
            }
            Barrier::Breach((_, at)) if survey::is_filled(map, at) && !map.hex(map.surface(), at).water => {
                Obstacle::FilledRavine(at)
            }
            Barrier::Breach((_, at)) => Obstacle::FloodedBreach(at),
            Barrier::Dig(spot) => {
                if let Err(opposed) = check_unopposed(map, self.owner, spot) {
                    Obstacle::DigOpposed(opposed)
                } else if let Err(reason) = check_diggable(map, spot) {
                    Obstacle::Undiggable { reason, place: Place::of(map, spot) }
                } else {
                    Obstacle::CannotDig(Place::of(map, spot))
                }
            }
        }
    }

    /// Finds why the traveller may not use a connection that leads down from the given spot.
    fn missing_right(&self, kind: &ConnectionKind, (layer, at): Spot) -> MissingRight {
        let map = self.map;
        let player = map.owner_title(self.owner);
        match kind.users {
            Users::Discoverers => MissingRight::Undiscovered { player },
            Users::UndergroundMovement if !self.can_use_shafts => {
                let techs = map.rules().techs.iter().filter(|tech| tech.opens_shafts);
                MissingRight::NeedsTech { techs: techs.map(|tech| tech.name.clone()).collect(), player }
            }
            Users::UndergroundMovement => {
                MissingRight::HeldByOther { holder: map.owner_title(&map.hex(layer, at).owner) }
            }
            Users::Sappers => {
                let kinds = map.rules().units.iter().filter(|kind| kind.saps);
                MissingRight::OnlyForSappers { kinds: kinds.map(|kind| kind.name.clone()).collect() }
            }
            Users::HeavyUnits => MissingRight::OnlyForHeavyUnits,
            Users::CityUnits => MissingRight::OnlyForCityUnits,
        }
    }
}
