//! Dijkstra's search for a traveller's quickest route, and for all that it can reach in a given time.
//!
//! A drill can be used only so often, so the search keeps a separate tree for each number of drillings.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::moves::Move;
use super::route::{Leg, Route, whole_turns};
use super::search_tree::SearchTree;
use super::{MoveKind, TICKS_PER_TURN, Ticks, Traveller};
use crate::error::Cancelled;
use crate::progress::Progress;
use crate::survey::Spot;

/// A spot, and how many times the traveller has drilled on its way there.
type Node = (Spot, usize);

struct SearchResult {
    /// The trees are indexed by the number of drillings.
    trees: Vec<SearchTree>,
    reached_goal: Option<Node>,
}

/// The quickest route to each spot that a traveller can march to within some turns.
pub(crate) struct Reach {
    tree: SearchTree,
    /// The spots are sorted by the turns that they take.
    by_turns: Vec<(u32, Spot)>,
}

impl Reach {
    pub fn within(&self, turns: u32) -> impl Iterator<Item = Spot> {
        self.by_turns.iter().take_while(move |(own, _)| *own <= turns).map(|(_, spot)| *spot)
    }

    /// Lists the route to `goal` from its start, with the turn on which each spot is reached. It is empty if there is none.
    pub fn route_to(&self, goal: Spot) -> Vec<(Spot, u32)> {
        let is_reached = self.tree.cost(goal) != Ticks::MAX;
        let back = std::iter::successors(is_reached.then_some(goal), |spot| Some(self.tree.parent(*spot)?.0));
        let mut route: Vec<_> = back.map(|spot| (spot, whole_turns(self.tree.cost(spot)))).collect();
        route.reverse();
        route
    }
}

impl Traveller<'_> {
    pub fn routes_within(&self, turns: u32, progress: &Progress) -> Result<Reach, Cancelled> {
        let tree = self.search(&[], Ticks::from(turns) * TICKS_PER_TURN, progress)?.trees.swap_remove(0);
        let mut by_turns: Vec<_> = tree.costs().map(|(spot, ticks)| (whole_turns(ticks), spot)).collect();
        by_turns.sort_unstable();
        Ok(Reach { tree, by_turns })
    }

    /// Searches until it reaches one of the `goals`, which are sorted, or has been everywhere within `time_limit`.
    fn search(
        &self,
        goals: &[Spot],
        time_limit: Ticks,
        progress: &Progress,
    ) -> Result<SearchResult, Cancelled> {
        let max_drillings = self.map.layers().len().min(self.max_drillings as usize);
        let mut trees: Vec<_> = (0..=max_drillings).map(|_| SearchTree::default()).collect();
        // Of routes that take the same time, the one with the fewest hexes comes first, since a hex may take no time.
        let mut frontier = BinaryHeap::new();
        for &start in &self.starts {
            trees[0].insert(start, 0, None);
            frontier.push(Reverse((0, 0_u32, start, 0_u8)));
        }
        let mut moves = Vec::new();
        let is_goal = |spot: &Spot| goals.binary_search(spot).is_ok();
        while let Some(Reverse((now, hexes, spot, drillings))) = frontier.pop() {
            if is_goal(&spot) {
                return Ok(SearchResult { trees, reached_goal: Some((spot, drillings.into())) });
            }
            let tree = &trees[usize::from(drillings)];
            if now > tree.cost(spot) {
                continue;
            }
            if self.reports_progress {
                progress.report(tree.len(), self.map.grid().area() * self.map.layers().len())?;
            } else {
                progress.check_cancelled()?;
            }
            let has_walked = matches!(tree.parent(spot), Some((_, MoveKind::Walk)));
            moves.extend(self.moves(spot, now, has_walked, |next| tree.cost(next) > now));
            for Move { to, kind, arrival } in moves.drain(..) {
                let drillings = drillings + u8::from(kind == MoveKind::Drilled);
                let Some(tree) = trees.get_mut(usize::from(drillings)) else { continue };
                let is_quicker = arrival <= time_limit && arrival < tree.cost(to);
                // An attacker's route may end on a hex that the enemy holds.
                if is_quicker && (self.blocker(to).is_none() || self.vector.is_some() && is_goal(&to)) {
                    tree.insert(to, arrival, Some((spot, kind)));
                    frontier.push(Reverse((arrival, hexes + 1, to, drillings)));
                }
            }
        }
        Ok(SearchResult { trees, reached_goal: None })
    }

    /// Finds the quickest route to any of the `goals`.
    pub fn route(&self, goals: &[Spot], progress: &Progress) -> Result<Option<Route>, Cancelled> {
        let mut goals = goals.to_vec();
        goals.sort_unstable();
        let SearchResult { trees, reached_goal } = self.search(&goals, Ticks::MAX, progress)?;
        Ok(reached_goal.map(|goal| self.route_to(goal, &trees)))
    }

    fn route_to(&self, goal: Node, trees: &[SearchTree]) -> Route {
        let previous = |&(spot, drillings): &Node| {
            let (from, kind) = trees[drillings].parent(spot)?;
            Some((from, drillings - usize::from(kind == MoveKind::Drilled)))
        };
        let nodes: Vec<_> = std::iter::successors(Some(goal), previous).collect();
        let mut legs = Vec::with_capacity(nodes.len());
        // Heat is a loss for each turn, so it is summed over ticks and divided as a time is.
        let mut heat_ticks = 0_u64;
        let mut extra_turns = 0_u32;
        for (spot, drillings) in nodes.into_iter().rev() {
            let parent = trees[drillings].parent(spot);
            let is_start = parent.is_none();
            let move_kind = parent.map_or(MoveKind::Walk, |(_, kind)| kind);
            let ticks_here = if is_start { 0 } else { self.ticks_to_enter(spot).unwrap_or(0) };
            heat_ticks = heat_ticks.saturating_add(ticks_here.saturating_mul(self.heat(spot).into()));
            let (fewest_turns, most_turns) = self.effort(&move_kind).turns;
            extra_turns = extra_turns.saturating_add(most_turns.saturating_sub(fewest_turns));
            legs.push(Leg {
                spot,
                move_kind,
                ticks: trees[drillings].cost(spot),
                extra_turns,
                heat: whole_turns(heat_ticks),
                is_trapped: !is_start && self.is_trap(spot),
            });
        }
        Route { legs }
    }

    /// Lists every spot that the traveller can march to within so many `turns`, sorted, with the turns that each takes.
    pub fn reach(&self, turns: u32, progress: &Progress) -> Result<Vec<(Spot, u32)>, Cancelled> {
        let by_turns = self.routes_within(turns, progress)?.by_turns;
        let mut reach: Vec<_> = by_turns.into_iter().map(|(turns, spot)| (spot, turns)).collect();
        reach.sort_unstable();
        Ok(reach)
    }
}
