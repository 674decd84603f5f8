//! A traveller's quickest routes, and its reach.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::tree::Tree;
use super::{TURN, Ticks, Traveller, Way};
use crate::error::Result;
use crate::map::Map;
use crate::progress::Progress;
use crate::survey::Spot;
use crate::text::counted;

pub(crate) const MOST_TURNS: u32 = 1000;

/// One hex of a route. Its figures are sums from the start.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Leg {
    pub spot: Spot,
    pub way: Way,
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
                Way::Through(connection) => Some(format!("{} at {at}", connection.title(map.rules()))),
                Way::Seized => Some(format!("seizes the shaft at {at}")),
                Way::Discovered => Some(format!("the entrance at {at}, once it is discovered")),
                Way::Drilled => Some(format!("drills at {at}")),
                Way::Breach => Some(format!("the breach at {at}")),
                Way::Descent => Some(format!("the city's descent at {at}")),
                Way::Walk | Way::Dug => None,
            };
            way.into_iter().chain(is_trapped.then(|| format!("a trap at {at}")))
        };
        let mut remarks: Vec<_> = self.legs.iter().flat_map(remark).collect();
        remarks.dedup();
        let digs = self.legs.iter().filter(|leg| leg.way == Way::Dug).count();
        remarks.extend((digs > 0).then(|| counted(digs, "dig", "digs")));
        remarks.extend((self.heat() > 0).then(|| format!("heat costs {} HP", self.heat())));
        remarks
    }
}

impl Traveller<'_> {
    /// `goals` is sorted. With a vector, a goal may be held by the enemy.
    fn search(&self, goals: &[Spot], limit: Ticks, progress: &Progress) -> Result<(Tree, Option<Spot>)> {
        let mut tree = Tree::default();
        self.starts.iter().for_each(|start| tree.insert(*start, 0, None));
        // Of routes that take as long, that with the fewest hexes comes first: a railroad takes no time.
        let mut frontier: BinaryHeap<_> =
            self.starts.iter().map(|start| Reverse((0, 0_u32, *start))).collect();
        let mut moves = Vec::new();
        let is_goal = |spot: &Spot| goals.binary_search(spot).is_ok();
        while let Some(Reverse((now, hexes, spot))) = frontier.pop() {
            if is_goal(&spot) {
                return Ok((tree, Some(spot)));
            } else if now > tree.time(spot) {
                continue;
            }
            progress.reach(tree.len(), self.map.grid().area() * self.map.layers().len())?;
            let has_walked = matches!(tree.parent(spot), Some((_, Way::Walk)));
            moves.extend(self.moves(spot, now, has_walked, |next| tree.time(next) > now));
            for (next, way, then) in moves.drain(..) {
                let is_gain = then <= limit && then < tree.time(next);
                if is_gain && (self.blocker(next).is_none() || self.vector.is_some() && is_goal(&next)) {
                    tree.insert(next, then, Some((spot, way)));
                    frontier.push(Reverse((then, hexes + 1, next)));
                }
            }
        }
        Ok((tree, None))
    }

    /// The quickest to any of `goals`.
    pub fn route(&self, goals: &[Spot], progress: &Progress) -> Result<Option<Route>> {
        let mut goals = goals.to_vec();
        goals.sort_unstable();
        let (tree, end) = self.search(&goals, Ticks::MAX, progress)?;
        let spots: Vec<_> = std::iter::successors(end, |spot| Some(tree.parent(*spot)?.0)).collect();
        let (mut burns, mut slack) = (0_u64, 0_u32);
        let leg = |spot: Spot| {
            let (ticks, from) = (tree.time(spot), tree.parent(spot));
            let way = from.as_ref().map_or(Way::Walk, |(_, way)| way.clone());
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
        Ok(end.map(|_| Route { legs: spots.into_iter().rev().map(leg).collect() }))
    }

    /// Every hex that it can march to in so many turns, with the turns that each takes.
    pub fn reach(&self, within: u32, progress: &Progress) -> Result<Vec<(Spot, u32)>> {
        let (tree, _) = self.search(&[], Ticks::from(within) * TURN, progress)?;
        let mut reach: Vec<_> = tree.times().map(|(spot, ticks)| (spot, turns(ticks))).collect();
        reach.sort_unstable();
        Ok(reach)
    }
}
