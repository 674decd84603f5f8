//! Chambers from the peaks of noise, joined by passages into one network of the size asked for.

use std::collections::{BTreeMap, BinaryHeap};

use super::field::{Noise, field, share, take_highest};
use super::trail::{Catchments, winding_cost};
use super::work::Work;
use crate::grid::Coord;
use crate::map::Plane;
use crate::survey::{areas, flood};

const SMALLEST_CHAMBER: usize = 5;
const BRIDGE_COST: u8 = 40;
/// The most of the hollow that loops may take.
const LOOP_SHARE: f64 = 0.16;

pub(super) fn caverns(work: &mut Work<'_>, scale: f64, roughness: f64) {
    let grid = work.grid;
    let openness = openness(work, scale, roughness);
    let bends = work.noise("bends", 4.5, 1);
    let rock_costs =
        field(grid, |at| if work.is_inside(at) { winding_cost(bends.at(at)) as u8 + 2 } else { 0 });
    let target = share(grid.area(), work.settings.openness);
    let hollow = |work: &Work<'_>| grid.coords().filter(|at| work.hex(*at).hollow).count();
    let (before, room) = (work.map.clone(), target.saturating_sub(hollow(work)));
    // Passages take an unknown part of the room. Where they take too much, the chambers start smaller.
    for chamber_share in [0.7, 0.5, 0.3, 0.1] {
        *work.map = before.clone();
        let mut rock = work.hexes_where(|at, hex| !hex.hollow && work.is_inside(at));
        let peaks = take_highest(&mut rock, &openness, grid, share(room, chamber_share));
        hollow_chambers(work, &peaks);
        give_banks(work);
        join(work, &rock_costs, share(room, LOOP_SHARE * work.settings.passages));
        if let Some(missing) = target.checked_sub(hollow(work)) {
            return widen(work, &openness, missing);
        }
    }
}

/// How much each hex wants to be hollow.
fn openness(work: &Work<'_>, scale: f64, roughness: f64) -> Vec<f32> {
    let (own, pores) = (work.noise("chambers", scale, 2), work.noise("pores", 2.3, 1));
    let shared = Noise::new(work.grid, work.world.named("stacking"), 9.0, 2);
    let (stacking, surface) = (work.settings.stacking as f32, work.map.surface());
    field(work.grid, |at| {
        let under_sea = if work.map.hex(surface, at).water { 0.12 } else { 0.0 };
        own.at(at) * (1.0 - stacking) + shared.at(at) * stacking + pores.at(at) * roughness as f32 * 0.5
            - under_sea
    })
}

fn hollow_chambers(work: &mut Work<'_>, peaks: &[Coord]) {
    let grid = work.grid;
    let mut unvisited = vec![false; grid.area()];
    peaks.iter().for_each(|at| unvisited[grid.index(*at)] = true);
    let mut chambers = Vec::new();
    for start in peaks {
        let earlier = chambers.len();
        flood(grid, *start, |at| {
            let claimed = std::mem::take(&mut unvisited[grid.index(at)]);
            chambers.extend(claimed.then_some(at));
            claimed
        });
        if chambers.len() - earlier < SMALLEST_CHAMBER && earlier > 0 {
            chambers.truncate(earlier);
        }
    }
    work.hollow_out(chambers);
}

/// A river that no chamber touches gets a hex to stand on, so that a passage will come to it.
fn give_banks(work: &mut Work<'_>) {
    let grid = work.grid;
    let rivers: Vec<_> = areas(grid, |at| work.hex(at).hollow && !work.hex(at).passable).collect();
    for river in rivers {
        let shore: Vec<_> = river.into_iter().flat_map(|at| grid.neighbours(at)).collect();
        if !shore.iter().any(|at| work.hex(*at).passable) {
            work.hollow_out(shore.into_iter().find(|at| work.is_inside(*at) && !work.hex(*at).hollow));
        }
    }
}

/// What it costs to make a hex walkable: `rock` for rock, a bridge for a river, and 0 where nothing helps.
pub(super) fn opening_cost(work: &Work<'_>, at: Coord, rock: u8) -> u8 {
    let hex = work.hex(at);
    match hex.terrain.map(|terrain| &work.map.rules().terrains[terrain]) {
        _ if !hex.hollow => rock,
        Some(terrain) if !terrain.crossed_by.is_none() => BRIDGE_COST,
        _ => u8::from(hex.passable),
    }
}

/// Digs and bridges a way.
pub(super) fn open(work: &mut Work<'_>, way: impl IntoIterator<Item = Coord>) {
    for at in way {
        let hex = work.hex(at);
        match hex.terrain.map(|terrain| work.map.rules().terrains[terrain].crossed_by.clone()) {
            _ if !hex.hollow => work.hollow_out([at]),
            Some(bridge) if !hex.passable => work.paint([at], Plane::Extras, bridge),
            _ => {}
        }
    }
}

/// Joins all walkable parts by their cheapest spanning tree, then spends `spare` hexes on loops.
fn join(work: &mut Work<'_>, rock_costs: &[u8], mut spare: usize) {
    let grid = work.grid;
    let (mut sources, mut parts) = (Vec::new(), 0);
    for part in areas(grid, |at| work.hex(at).passable) {
        sources.extend(part.into_iter().map(|at| (at, parts)));
        parts += 1;
    }
    let costs = field(grid, |at| opening_cost(work, at, rock_costs[grid.index(at)]));
    let catchments = Catchments::new(grid, sources.into_iter(), &costs);

    let mut cheapest = BTreeMap::new();
    for (at, (part, cost)) in grid.coords().filter_map(|at| Some((at, catchments.nearest(at)?))) {
        for (next, (other, rest)) in
            grid.neighbours(at).filter_map(|next| Some((next, catchments.nearest(next)?)))
        {
            if part < other {
                let crossing = (cost + rest, at, next);
                cheapest
                    .entry((part, other))
                    .and_modify(|best| *best = crossing.min(*best))
                    .or_insert(crossing);
            }
        }
    }
    let mut crossings: Vec<_> = cheapest.into_iter().map(|(parts, crossing)| (crossing, parts)).collect();
    crossings.sort_unstable();
    let mut groups = Groups((0..parts).collect());
    for ((_, at, next), (part, other)) in crossings {
        let way: Vec<_> = catchments.way(at).chain(catchments.way(next)).collect();
        if groups.unite(part, other) {
            open(work, way);
        } else if way.len() <= spare
            && work.dice.with(at.key()).roll() < 0.7
            && way.iter().all(|at| !work.hex(*at).hollow)
        {
            spare -= way.len();
            open(work, way);
        }
    }
}

/// Union-find.
struct Groups(Vec<u32>);

impl Groups {
    fn root(&mut self, mut member: u32) -> u32 {
        while self.0[member as usize] != member {
            self.0[member as usize] = self.0[self.0[member as usize] as usize];
            member = self.0[member as usize];
        }
        member
    }

    /// Whether they were apart.
    fn unite(&mut self, one: u32, other: u32) -> bool {
        let (one, other) = (self.root(one), self.root(other));
        self.0[one as usize] = other;
        one != other
    }
}

/// Grows the network by `count` hexes, where the rock is weakest.
fn widen(work: &mut Work<'_>, openness: &[f32], count: usize) {
    let grid = work.grid;
    let mut seen = field(grid, |at| work.hex(at).hollow || !work.is_inside(at));
    let mut frontier = BinaryHeap::new();
    let mut reach_from = |at: Coord, frontier: &mut BinaryHeap<_>| {
        let fresh = grid.neighbours(at).filter(|next| !std::mem::replace(&mut seen[grid.index(*next)], true));
        frontier.extend(fresh.map(|next| ((openness[grid.index(next)] * 1e6) as i32, next)));
    };
    work.hexes_where(|_, hex| hex.passable).into_iter().for_each(|at| reach_from(at, &mut frontier));
    let grown = std::iter::from_fn(|| {
        let (_, at) = frontier.pop()?;
        reach_from(at, &mut frontier);
        Some(at)
    });
    work.hollow_out(grown.take(count));
}
