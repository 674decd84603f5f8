//! Why a traveller has no route.
//!
//! A second search may pass what stops the traveller, at a high price for each barrier. The barriers on the cheapest
//! such route are the fewest that would have to go, and so are the cause to report. It runs from the goal back, since a
//! goal that is shut in usually lies in a small cave.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::search_tree::SearchTree;
use super::{AttackVector, MoveKind, Traveller, check_rock, check_unopposed, connection_kind};
use crate::error::Result;
use crate::map::{LayerIndex, Object, Plane};
use crate::progress::Progress;
use crate::rules::{ConnectionKind, Users};
use crate::survey::{self, Spot};

/// A longer list of causes would not be read.
const MAX_CAUSES: usize = 3;

/// Prices in the search, beside 1 for each hex. Any number of the lesser kind is preferred to one of the greater.
const REMOVABLE: u64 = 1 << 24;
const PERMANENT: u64 = 1 << 38;

#[derive(Clone, Copy)]
enum Barrier<'a> {
    /// A hostile unit or wall.
    Blocker(&'a Object),
    /// A connection that the traveller has no right to use, with the layer of its upper end.
    Connection(&'a Object, &'a ConnectionKind, LayerIndex),
    /// The descent of another player's city.
    Descent(&'a Object),
    /// Ground that nobody can stand in as it is.
    Ground(Spot),
    /// A breach that is filled, or under water.
    Breach(Spot),
    /// A dig or a drilling that is barred or cancelled.
    Dig(Spot),
}

impl<'a> Traveller<'a> {
    /// The cause for which none of `goals` can be reached.
    pub fn why_not(&self, goals: &[Spot], progress: &Progress) -> Result<String> {
        let Some(&first) = goals.first() else { return Ok("the region has no hexes".into()) };
        if goals.iter().all(|goal| self.blocker(*goal).is_some() || self.ticks(*goal).is_none()) {
            return Ok(match (self.blocker(first), self.barrier_on(first, true)) {
                (Some(blocker), _) => format!("{} blocks the hex", blocker.title(self.map.rules())),
                (None, Some(breach @ Barrier::Breach(_))) => self.describe(breach),
                (None, _) => format!("it cannot stand in {}", self.map.ground_name(first.0, first.1)),
            });
        }
        let causes = self.causes(goals, progress)?;
        if causes.is_empty() {
            let (layer, at) = (&self.map.layer(first.0).kind.name, first.1);
            return Ok(format!(
                "no tunnel, connection or breach leads from where it stands to {at} on {layer}"
            ));
        }
        Ok(causes.join("; then "))
    }

    /// The first few barriers between the traveller and `goals`. There are none where no passage exists at all.
    pub(super) fn causes(&self, goals: &[Spot], progress: &Progress) -> Result<Vec<String>> {
        let mut barriers = self.fewest_barriers(goals, progress)?;
        // A lake or a breach is one cause, however many of its hexes are crossed.
        barriers.dedup_by(|next, last| match (*last, *next) {
            (Barrier::Ground(one), Barrier::Ground(other)) => {
                self.map.ground_name(one.0, one.1) == self.map.ground_name(other.0, other.1)
            }
            (Barrier::Breach(_), Barrier::Breach(_)) => true,
            _ => false,
        });
        let mut causes: Vec<_> = barriers.iter().take(MAX_CAUSES).map(|it| self.describe(*it)).collect();
        causes.dedup();
        Ok(causes)
    }

    /// The barriers on the route that has the fewest, in the order in which the traveller would meet them.
    fn fewest_barriers(&self, goals: &[Spot], progress: &Progress) -> Result<Vec<Barrier<'a>>> {
        let mut starts = self.starts.clone();
        starts.sort_unstable();
        let mut tree = SearchTree::default();
        let mut frontier = BinaryHeap::new();
        for &goal in goals {
            tree.insert(goal, 0, None);
            frontier.push(Reverse((0, goal)));
        }
        while let Some(Reverse((price, to))) = frontier.pop() {
            progress.check_cancelled()?;
            if starts.binary_search(&to).is_ok() {
                return Ok(self.barriers_from(to, &tree));
            }
            if price > tree.time(to) {
                continue;
            }
            let is_goal = price == 0;
            for from in self.adjacent(to) {
                if tree.time(from) <= price {
                    continue;
                }
                let Some(barriers) = self.barriers_between(from, to, is_goal) else { continue };
                let losses: u64 = barriers.into_iter().flatten().map(|barrier| self.price(barrier)).sum();
                let price = price.saturating_add(losses + 1);
                if price < tree.time(from) {
                    tree.insert(from, price, Some((to, MoveKind::Walk)));
                    frontier.push(Reverse((price, from)));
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
            barriers.extend(self.barriers_between(from, to, is_goal).into_iter().flatten().flatten());
            from = to;
        }
        barriers
    }

    /// The hexes beside, above and below one.
    fn adjacent(&self, (layer, at): Spot) -> impl Iterator<Item = Spot> {
        let below = Some(layer.below()).filter(|below| self.map.has_layer(*below));
        let upright = layer.above().into_iter().chain(below).map(move |layer| (layer, at));
        self.map.grid().neighbours(at).map(move |next| (layer, next)).chain(upright)
    }

    /// What bars one move: on the way between two layers, and on the hex entered. `None` where there is no passage.
    fn barriers_between(&self, from: Spot, to: Spot, is_goal: bool) -> Option<[Option<Barrier<'a>>; 2]> {
        if self.map.hex(to.0, to.1).is_rock() && self.vector != Some(AttackVector::Sapper) {
            return None;
        }
        let (upper, goes_down) = (from.min(to), from.0 < to.0);
        let is_open = from.0 == to.0 || self.way_between(upper, goes_down).is_some();
        let on_the_way = if is_open { None } else { Some(self.barrier_below(upper, goes_down)?) };
        Some([on_the_way, self.barrier_on(to, is_goal)])
    }

    fn barrier_on(&self, spot @ (layer, at): Spot, is_goal: bool) -> Option<Barrier<'a>> {
        // A way in may end on a hex that the enemy holds.
        if let Some(blocker) = self.blocker(spot).filter(|_| !is_goal || self.vector.is_none()) {
            Some(Barrier::Blocker(blocker))
        } else if self.ticks(spot).is_some() || self.can_dig(spot) {
            None
        } else if self.map.hex(layer, at).is_rock() {
            Some(Barrier::Dig(spot))
        } else if self.map.is_breached(layer, at) {
            Some(Barrier::Breach(spot))
        } else {
            Some(Barrier::Ground(spot))
        }
    }

    /// What shuts the way between `upper` and the hex below it. `None` where there is no such way to shut.
    fn barrier_below(&self, upper @ (layer, at): Spot, goes_down: bool) -> Option<Barrier<'a>> {
        let (map, lower) = (self.map, (layer.below(), at));
        if map.is_breached(lower.0, at) && self.may_leave_by(layer, Some(AttackVector::Breach)) {
            return Some(Barrier::Breach(lower));
        }
        for object in map.objects.at(at).iter().filter(|it| it.layer == *map.layer(layer).id()) {
            if let Some(kind) = connection_kind(map, object)
                && self.may_leave_by(layer, AttackVector::through(kind.users))
            {
                return Some(Barrier::Connection(object, kind, layer));
            }
        }
        if map.descent(at).contains(layer) && self.may_leave_by(layer, None) {
            return map.delving_city(at).map(Barrier::Descent);
        }
        let below = map.hex(lower.0, at);
        let could_make_one = match self.vector {
            Some(AttackVector::Sapper) => below.passable || below.is_rock(),
            Some(AttackVector::Drill) => below.passable && self.drillings > 0,
            _ => false,
        };
        let is_opposed = || check_unopposed(map, self.owner, upper).is_err();
        (could_make_one && goes_down && layer >= map.surface())
            .then(|| Barrier::Dig(if is_opposed() { upper } else { lower }))
    }

    /// An Engineer can bridge a river and clear rubble, but nobody can cross a chasm or a sea.
    fn price(&self, barrier: Barrier<'_>) -> u64 {
        match barrier {
            Barrier::Ground(spot) if self.missing_bridge(spot).is_none() && !self.is_rubble(spot) => {
                PERMANENT
            }
            _ => REMOVABLE,
        }
    }

    /// The name of the extra that would make a hex passable, if there is one.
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

    fn describe(&self, barrier: Barrier<'_>) -> String {
        let (map, rules) = (self.map, self.map.rules());
        let place = |(layer, at): Spot| format!("{at} on {}", map.layer(layer).kind.name);
        match barrier {
            Barrier::Blocker(it) => {
                let spot = (map.layer_index(&it.layer).unwrap_or_default(), it.at);
                format!(
                    "{} of {} blocks the way at {}",
                    it.title(rules),
                    map.owner_title(&it.owner),
                    place(spot)
                )
            }
            Barrier::Connection(it, kind, layer) => {
                let upper = (layer, it.at);
                format!("the {} at {} {}", it.title(rules), place(upper), self.missing_right(kind, upper))
            }
            Barrier::Descent(city) => {
                format!("the descent of {} at {} is for its own units", city.title(rules), city.at)
            }
            Barrier::Ground(spot) => {
                let ground = map.ground_name(spot.0, spot.1);
                match self.missing_bridge(spot) {
                    Some(bridge) => format!("the {ground} at {} has no {bridge}", place(spot)),
                    None => format!("{ground} blocks the way at {}", place(spot)),
                }
            }
            Barrier::Breach((_, at)) if survey::is_filled(map, at) && !map.hex(map.surface(), at).water => {
                format!("the ravine at {at} is filled, so only light units pass")
            }
            Barrier::Breach((_, at)) => format!("the breach at {at} is under water"),
            Barrier::Dig(spot) => check_unopposed(map, self.owner, spot).err().unwrap_or_else(|| {
                format!("{}, at {}", check_rock(map, spot).err().unwrap_or("it cannot dig"), place(spot))
            }),
        }
    }

    /// Ends a sentence about a connection that leads down from `upper`, and that the traveller may not use.
    fn missing_right(&self, kind: &ConnectionKind, upper: Spot) -> String {
        let (map, rules) = (self.map, self.map.rules());
        let player = map.owner_title(self.owner);
        let either = |names: Vec<&str>, otherwise: &str| {
            if names.is_empty() { otherwise.to_owned() } else { names.join(" or ") }
        };
        match kind.users {
            Users::Discoverers => format!("has not been discovered by {player}"),
            Users::UndergroundMovement if !self.opens_shafts => {
                let techs = rules.techs.iter().filter(|tech| tech.opens_shafts).map(|it| it.name.as_str());
                let techs = either(techs.collect(), "a tech that the ruleset lacks");
                format!("takes {techs}, which is unknown to {player}")
            }
            Users::UndergroundMovement => {
                let holder = map.owner_title(&map.hex(upper.0, upper.1).owner);
                format!("is held by {holder}, and must be seized first")
            }
            Users::Sappers => {
                let kinds = rules.units.iter().filter(|kind| kind.saps).map(|it| it.name.as_str());
                format!("is only for a {}", either(kinds.collect(), "unit that the ruleset lacks"))
            }
            Users::HeavyUnits => "is only for heavy units".into(),
            Users::CityUnits => "is only for the units of a city above it".into(),
        }
    }
}
