//! A traveller's quickest routes, and its reach.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::search_tree::SearchTree;
use super::{MoveKind, TURN, Ticks, Traveller};
use crate::error::Result;
use crate::map::Map;
use crate::progress::Progress;
use crate::survey::Spot;
use crate::text::counted;

pub(crate) const MAX_TURNS: u32 = 1000;

/// One hex of a route. Its figures are sums from the start.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Leg {
    pub spot: Spot,
    pub way: MoveKind,
    ticks: Ticks,
    /// How many more turns the digging may take.
    slack: u32,
    /// HP lost.
    pub heat: u32,
    pub is_trapped: bool,
}

/// From the hex that it starts on.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Route {
    pub legs: Vec<Leg>,
}

fn turns(ticks: Ticks) -> u32 {
    ticks.div_ceil(TURN).try_into().unwrap_or(u32::MAX)
}

impl Route {
    /// The fewest and the most.
    pub fn turns(&self) -> (u32, u32) {
        self.legs.last().map_or((0, 0), |end| (turns(end.ticks), turns(end.ticks).saturating_add(end.slack)))
    }

    pub fn heat(&self) -> u32 {
        self.legs.last().map_or(0, |end| end.heat)
    }

    /// What there is to know beside its length.
    pub fn remarks(&self, map: &Map) -> Vec<String> {
        let remark = |Leg { spot: (_, at), way, is_trapped, .. }: &Leg| {
            let way = match way {
                MoveKind::Through(connection) => Some(format!("{} at {at}", connection.title(map.rules()))),
                MoveKind::Seized => Some(format!("seizes the shaft at {at}")),
                MoveKind::Discovered => Some(format!("the entrance at {at}, once it is discovered")),
                MoveKind::Drilled => Some(format!("drills at {at}")),
                MoveKind::Breach => Some(format!("the breach at {at}")),
                MoveKind::Descent => Some(format!("the city's descent at {at}")),
                MoveKind::Walk | MoveKind::Dug => None,
            };
            way.into_iter().chain(is_trapped.then(|| format!("a trap at {at}")))
        };
        let mut remarks: Vec<_> = self.legs.iter().flat_map(remark).collect();
        remarks.dedup();
        let digs = self.legs.iter().filter(|leg| leg.way == MoveKind::Dug).count();
        remarks.extend((digs > 0).then(|| counted(digs, "dig", "digs")));
        remarks.extend((self.heat() > 0).then(|| format!("heat costs {} HP", self.heat())));
        remarks
    }
}

/// A hex, and how many times the traveller has drilled on its way there.
type Node = (Spot, usize);

impl Traveller<'_> {
    /// Gives a tree for each number of drillings, and the goal that was reached. `goals` is sorted. With a vector, a
    /// goal may be held by the enemy.
    fn search(
        &self,
        goals: &[Spot],
        limit: Ticks,
        progress: &Progress,
    ) -> Result<(Vec<SearchTree>, Option<Node>)> {
        let max_drillings = self.map.layers().len().min(self.drillings as usize);
        let mut trees: Vec<_> = (0..=max_drillings).map(|_| SearchTree::default()).collect();
        self.starts.iter().for_each(|start| trees[0].insert(*start, 0, None));
        // Of routes that take as long, that with the fewest hexes comes first: a railroad takes no time.
        let mut frontier: BinaryHeap<_> =
            self.starts.iter().map(|start| Reverse((0, 0_u32, *start, 0_u8))).collect();
        let mut moves = Vec::new();
        let is_goal = |spot: &Spot| goals.binary_search(spot).is_ok();
        while let Some(Reverse((now, hexes, spot, drillings))) = frontier.pop() {
            let tree = &trees[usize::from(drillings)];
            if is_goal(&spot) {
                return Ok((trees, Some((spot, drillings.into()))));
            } else if now > tree.time(spot) {
                continue;
            }
            if self.reports_progress {
                progress.report(tree.len(), self.map.grid().area() * self.map.layers().len())?;
            } else {
                progress.check_cancelled()?;
            }
            let has_walked = matches!(tree.parent(spot), Some((_, MoveKind::Walk)));
            moves.extend(self.moves(spot, now, has_walked, |next| tree.time(next) > now));
            for (next, way, then) in moves.drain(..) {
                let drillings = drillings + u8::from(way == MoveKind::Drilled);
                let Some(tree) = trees.get_mut(usize::from(drillings)) else { continue };
                let is_gain = then <= limit && then < tree.time(next);
                if is_gain && (self.blocker(next).is_none() || self.vector.is_some() && is_goal(&next)) {
                    tree.insert(next, then, Some((spot, way)));
                    frontier.push(Reverse((then, hexes + 1, next, drillings)));
                }
            }
        }
        Ok((trees, None))
    }

    /// The quickest to any of `goals`.
    pub fn route(&self, goals: &[Spot], progress: &Progress) -> Result<Option<Route>> {
        let mut goals = goals.to_vec();
        goals.sort_unstable();
        let (trees, end) = self.search(&goals, Ticks::MAX, progress)?;
        let previous = |&(spot, drillings): &Node| {
            let (from, way) = trees[drillings].parent(spot)?;
            Some((from, drillings - usize::from(way == MoveKind::Drilled)))
        };
        let nodes: Vec<_> = std::iter::successors(end, previous).collect();
        let (mut burns, mut slack) = (0_u64, 0_u32);
        let leg = |(spot, drillings): Node| {
            let (ticks, from) = (trees[drillings].time(spot), trees[drillings].parent(spot));
            let way = from.as_ref().map_or(MoveKind::Walk, |(_, way)| way.clone());
            let (least, most) = self.effort(&way).turns;
            let time = from.as_ref().and(self.ticks(spot)).unwrap_or(0);
            burns = burns.saturating_add(time.saturating_mul(self.heat(spot).into()));
            slack = slack.saturating_add(most.saturating_sub(least));
            Leg {
                spot,
                way,
                ticks,
                slack,
                heat: turns(burns),
                is_trapped: from.is_some() && self.is_trap(spot),
            }
        };
        Ok(end.map(|_| Route { legs: nodes.into_iter().rev().map(leg).collect() }))
    }

    /// Every hex that it can march to in so many turns, with the turns that each takes.
    pub fn reach(&self, within: u32, progress: &Progress) -> Result<Vec<(Spot, u32)>> {
        let (trees, _) = self.search(&[], Ticks::from(within) * TURN, progress)?;
        let mut reach: Vec<_> = trees[0].times().map(|(spot, ticks)| (spot, turns(ticks))).collect();
        reach.sort_unstable();
        Ok(reach)
    }
}
