//! Dijkstra's search for a traveller's quickest route, and for all that it can reach in a given time.
//!
//! A drill can be used only so often, so the search keeps a separate tree for each number of drillings.

use super::frontier::{Entry, Frontier};
use super::moves::Direction;
use super::route::{Leg, Route, whole_turns};
use super::search_tree::{SearchTree, UNREACHED};
use super::{MoveKind, TICKS_PER_TURN, Ticks, Traveller};
use crate::error::Cancelled;
use crate::grid::Coord;
use crate::progress::Progress;
use crate::survey::Spot;

const STEPS_BETWEEN_REPORTS: u32 = 1024;
const STEPS_BETWEEN_PREFETCHES: u32 = 32;

/// A spot, and how many times the traveller has drilled on its way there.
type Node = (Spot, usize);

struct SearchResult {
    /// The trees are indexed by the number of drillings.
    trees: Vec<SearchTree>,
    reached_goal: Option<Node>,
}

struct Search<'a> {
    traveller: &'a Traveller<'a>,
    /// The goals are sorted.
    goals: &'a [Spot],
    time_limit: Ticks,
    trees: Vec<SearchTree>,
    frontier: Frontier,
}

impl Search<'_> {
    fn is_goal(&self, spot: Spot) -> bool {
        self.goals.binary_search(&spot).is_ok()
    }

    /// Says whether the traveller could have walked to the same spot sooner, and with more drillings left. Nothing is then
    /// gained by going on from `entry`.
    #[inline]
    fn is_beaten(&self, now: Ticks, entry: Entry) -> bool {
        let with_fewer_drillings = &self.trees[..usize::from(entry.drillings())];
        with_fewer_drillings
            .iter()
            .any(|tree| tree.cost(entry.spot()) < now && tree.was_walked_to(entry.spot()))
    }

    /// Reads what the next entries will need. Their spots lie far apart, and the processor can wait for many of them at
    /// once only if they are read together.
    fn prefetch(&self) {
        let map = self.traveller.map;
        let mut all = 0;
        for entry in self.frontier.next_entries(STEPS_BETWEEN_PREFETCHES as usize) {
            let (layer, at) = entry.spot();
            for row in [at.row.saturating_sub(1), at.row, (at.row + 1).min(map.grid().height() - 1)] {
                let at = Coord::new(at.column, row);
                all ^= self.trees[usize::from(entry.drillings())].cost((layer, at));
                all ^= map.layer(layer).cell(at).index() as u64;
            }
        }
        std::hint::black_box(all);
    }

    /// Tries each move from the spot of `entry`, which was reached at the time `now`.
    #[inline]
    fn move_on(&mut self, now: Ticks, entry: Entry) {
        let traveller = self.traveller;
        let from @ (layer, at) = entry.spot();
        let is_open = |search: &Self, to| search.trees[usize::from(entry.drillings())].cost(to) > now;
        for next in traveller.map.grid().neighbours(at) {
            if is_open(self, (layer, next)) {
                self.try_move(now, entry, (layer, next), traveller.level_move((layer, next)));
            }
        }
        if let Some(above) = layer.above()
            && let Some(kind) = traveller.vertical_move((above, at), Direction::Up)
            && is_open(self, (above, at))
        {
            self.try_move(now, entry, (above, at), kind);
        }
        if let Some(below) = traveller.map.layer_below(layer)
            && let Some(kind) = traveller.vertical_move(from, Direction::Down)
            && is_open(self, (below, at))
        {
            self.try_move(now, entry, (below, at), kind);
        }
    }

    #[inline(always)]
    fn try_move(&mut self, now: Ticks, entry: Entry, to: Spot, kind: MoveKind) {
        let (traveller, from) = (self.traveller, entry.spot());
        let is_drilled = kind == MoveKind::Drilled;
        let drillings = entry.drillings() + u8::from(is_drilled);
        let Some(tree) = self.trees.get(usize::from(drillings)) else { return };
        let has_walked = is_drilled && self.trees[usize::from(entry.drillings())].was_walked_to(from);
        let Some(arrival) = traveller.arrival(from, to, &kind, now, has_walked) else { return };
        let is_quicker = arrival <= self.time_limit && arrival < tree.cost(to);
        // An attacker's route may end on a hex that the enemy holds.
        if is_quicker && (traveller.blocker(to).is_none() || traveller.vector.is_some() && self.is_goal(to)) {
            self.trees[usize::from(drillings)].insert(to, arrival, Some((from, kind)));
            self.frontier.push(arrival, Entry::new(entry.hexes() + 1, to, drillings));
        }
    }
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
        let is_reached = self.tree.cost(goal) != UNREACHED;
        let back = std::iter::successors(is_reached.then_some(goal), |spot| Some(self.tree.parent(*spot)?.0));
        let mut route: Vec<_> = back.map(|spot| (spot, whole_turns(self.tree.cost(spot)))).collect();
        route.reverse();
        route
    }
}

impl Traveller<'_> {
    pub fn routes_within(&self, turns: u32, progress: &Progress) -> Result<Reach, Cancelled> {
        let tree = self.search(&[], Ticks::from(turns) * TICKS_PER_TURN, progress)?.trees.swap_remove(0);
        let mut by_turns: Vec<_> =
            tree.costs().into_iter().map(|(spot, ticks)| (whole_turns(ticks), spot)).collect();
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
        let grid = self.map.grid();
        let trees = (0..=max_drillings).map(|_| SearchTree::new(grid)).collect();
        let mut search = Search { traveller: self, goals, time_limit, trees, frontier: Frontier::default() };
        for &start in &self.starts {
            search.trees[0].insert(start, 0, None);
            search.frontier.push(0, Entry::new(0, start, 0));
        }
        let mut steps = 0_u32;
        // Of routes that take the same time, the one with the fewest hexes comes first, since a hex may take no time.
        while let Some((now, entry)) = search.frontier.pop() {
            let (spot, drillings) = (entry.spot(), usize::from(entry.drillings()));
            if search.is_goal(spot) {
                return Ok(SearchResult { trees: search.trees, reached_goal: Some((spot, drillings)) });
            }
            if self.reports_progress && steps.is_multiple_of(STEPS_BETWEEN_REPORTS) {
                progress.report(search.trees[drillings].len(), grid.area() * self.map.layers().len())?;
            }
            progress.check_cancelled()?;
            if steps.is_multiple_of(STEPS_BETWEEN_PREFETCHES) {
                search.prefetch();
            }
            steps = steps.wrapping_add(1);
            if now <= search.trees[drillings].cost(spot) && !search.is_beaten(now, entry) {
                search.move_on(now, entry);
            }
        }
        Ok(SearchResult { trees: search.trees, reached_goal: None })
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

    /// Lists every spot that the traveller can march to within `turns` turns, sorted, with the turns that each takes.
    pub fn reach(&self, turns: u32, progress: &Progress) -> Result<Vec<(Spot, u32)>, Cancelled> {
        let by_turns = self.routes_within(turns, progress)?.by_turns;
        let mut reach: Vec<_> = by_turns.into_iter().map(|(turns, spot)| (spot, turns)).collect();
        reach.sort_unstable();
        Ok(reach)
    }
}
