//! Statistics of a whole world and of each of its cave layers, by which generated worlds are compared and filtered.
//!
//! `detour` and `cascade` are estimated from fixed samples, so the same map always gives the same figures.

use std::collections::BTreeMap;

use super::id_counts::hexes_and_objects_by_id;
use super::{Severity, StartReport, UNREACHABLE, column_support, fairness, problems};
use crate::dice::Dice;
use crate::error::Result;
use crate::grid::{Mesh, Site, UnionFind, add_reached_weights};
use crate::id::Id;
use crate::map::{Class, HexKind, LayerIndex, Map};
use crate::progress::Progress;

/// This table gives the key and the description of each figure of a whole world.
pub(crate) const WORLD_FIGURES: [(&str, &str); 10] = [
    ("land", "The share of the surface that is dry"),
    ("starts", "How many starts there are"),
    (
        "fairness",
        "The yields within 12 turns of the poorest start, divided by those of the richest; 1 is perfectly \
         fair",
    ),
    ("unreachable", "Hexes of cave floor that cannot be walked to, not counting sealed pockets"),
    ("pockets", "Caves that are sealed on purpose"),
    ("errors", "Errors that `doline check` finds"),
    ("warnings", "Warnings that `doline check` finds"),
    ("two_floors", "The share of columns that are hollow on two floors or more"),
    ("three_floors", "The share of columns that are hollow on three floors or more"),
    (
        "cascade",
        "How many columns fall when one does, on average, with no techs: 1.67 in a corridor, 18.64 in an endless hall",
    ),
];

/// This table gives the key and the description of each figure of one underground layer. A figure's full key has the
/// layer's id and a dot in front.
pub(crate) const LAYER_FIGURES: [(&str, &str); 12] = [
    ("hollow", "The share of the layer that is hollow"),
    ("water", "The share of the hollow that is water"),
    ("networks", "Separate caves, with no way from one to another on this layer"),
    ("entrances", "Connections from the layer above"),
    ("ore", "Hexes of ore"),
    ("corridors", "The share of the floor that is one hex wide"),
    ("loops", "Islands of rock or water that can be walked round"),
    ("chokes", "Hexes whose loss would cut a cave in two"),
    ("dead_ends", "Hexes with one way out"),
    ("detour", "The walking distance between two places, divided by the straight distance"),
    ("chambers", "Halls at least three hexes wide"),
    ("chamber_ratio", "The size of the largest chamber, divided by that of the median chamber"),
];

/// The figures of one map. They are rounded to four decimals, so that what is compared is what is printed.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Figures {
    pub world: [f64; WORLD_FIGURES.len()],
    pub layers: Vec<(Id, [f64; LAYER_FIGURES.len()])>,
    /// For each layer, the surface included, how many hexes and objects have each id.
    counts: Vec<(Id, BTreeMap<String, usize>)>,
}

fn ratio(part: usize, whole: usize) -> f64 {
    part as f64 / whole.max(1) as f64
}

fn rounded<const COUNT: usize>(values: [f64; COUNT]) -> [f64; COUNT] {
    values.map(|value| (value * 1e4).round() / 1e4)
}

/// Says, by site, whether each hex of `layer` passes `test`.
fn mask(map: &Map, layer: LayerIndex, test: impl Fn(&HexKind) -> bool) -> Vec<bool> {
    let by_cell: Vec<_> = map.kinds().iter().map(|kind| test(kind)).collect();
    map.grid().coords().map(|at| by_cell[map.layer(layer).cell(at).index()]).collect()
}

fn count(mask: &[bool]) -> usize {
    mask.iter().filter(|is_set| **is_set).count()
}

impl Figures {
    /// Lists the keys for a map with these underground layers, in the order of [`Figures::values`].
    pub fn keys<'a>(layers: impl Iterator<Item = &'a Id>) -> Vec<String> {
        let of_layers = layers.flat_map(|layer| LAYER_FIGURES.map(|(key, _)| format!("{layer}.{key}")));
        WORLD_FIGURES.iter().map(|(key, _)| (*key).to_owned()).chain(of_layers).collect()
    }

    pub fn values(&self) -> impl Iterator<Item = f64> {
        self.world.into_iter().chain(self.layers.iter().flat_map(|(_, values)| *values))
    }

    /// Looks up a figure of the world or, if the world has no such key, of `layer`.
    pub fn get(&self, layer: &Id, key: &str) -> Option<f64> {
        let index_in = |table: &[(&str, &str)]| table.iter().position(|(other, _)| *other == key);
        if let Some(index) = index_in(&WORLD_FIGURES) {
            return Some(self.world[index]);
        }
        let (_, values) = self.layers.iter().find(|(id, _)| id == layer)?;
        Some(values[index_in(&LAYER_FIGURES)?])
    }

    /// The number of hexes that have `id` and of objects of that kind, on one layer or else in the whole world.
    pub fn count(&self, layer: Option<&Id>, id: &Id) -> usize {
        let layers = self.counts.iter().filter(|(other, _)| layer.is_none_or(|layer| layer == other));
        layers.filter_map(|(_, counts)| counts.get(id.as_str())).sum()
    }

    pub fn of(map: &Map, progress: &Progress) -> Result<Self> {
        let mesh = Mesh::new(map.grid());
        let world = rounded(world_figures(map, &mesh, progress)?);
        let mut layers = Vec::new();
        for layer in map.layer_indices().filter(|layer| map.layer(*layer).is_underground()) {
            progress.report(layer.get(), map.layers().len())?;
            layers.push((map.layer(layer).id().clone(), rounded(layer_figures(map, &mesh, layer))));
        }
        let counts = map
            .layer_indices()
            .map(|layer| (map.layer(layer).id().clone(), hexes_and_objects_by_id(map, layer)));
        Ok(Self { world, layers, counts: counts.collect() })
    }
}

/// Works out the figures in the order of [`WORLD_FIGURES`].
fn world_figures(map: &Map, mesh: &Mesh, progress: &Progress) -> Result<[f64; WORLD_FIGURES.len()]> {
    let area = map.grid().area();
    let (intended, unintended): (Vec<_>, Vec<_>) =
        problems(map, progress)?.into_iter().partition(|problem| problem.intended.is_some());
    let count_of_severity =
        |severity| unintended.iter().filter(|problem| problem.validator.severity == severity).count();
    let unreachable_caves = unintended.iter().filter(|problem| problem.validator.id == UNREACHABLE);
    let unreachable_hexes: usize = unreachable_caves.map(|problem| problem.hexes.len()).sum();
    let sealed_pockets = intended.iter().filter(|problem| problem.validator.id == UNREACHABLE).count();

    let yields: Vec<_> = fairness(map, progress)?.iter().map(StartReport::total_yields).collect();
    let poorest_over_richest = match (yields.iter().min(), yields.iter().max()) {
        (Some(&poorest), Some(&richest)) if richest > 0 => poorest as f64 / richest as f64,
        _ => 1.0,
    };

    let floors: Vec<_> = map.floors().map(|floor| mask(map, floor, |hex| hex.hollow)).collect();
    let hollow_floors = |site: Site| floors.iter().filter(|is_hollow| is_hollow[site]).count();
    let columns_with = |least| mesh.sites().filter(|site| hollow_floors(*site) >= least).count();
    Ok([
        1.0 - ratio(count(&mask(map, map.surface(), |hex| hex.water)), area),
        yields.len() as f64,
        poorest_over_richest,
        unreachable_hexes as f64,
        sealed_pockets as f64,
        count_of_severity(Severity::Error) as f64,
        count_of_severity(Severity::Warning) as f64,
        ratio(columns_with(2), area),
        ratio(columns_with(3), area),
        mean_cascade(map, mesh, &floors),
    ])
}

/// Works out the figures in the order of [`LAYER_FIGURES`].
fn layer_figures(map: &Map, mesh: &Mesh, layer: LayerIndex) -> [f64; LAYER_FIGURES.len()] {
    let hollow = mask(map, layer, |hex| hex.hollow);
    let passable = mask(map, layer, |hex| hex.passable);
    let ore =
        mask(map, layer, |hex| hex.terrain.is_some_and(|terrain| map.rules().terrains[terrain].in_rock));
    let ways_out =
        || mesh.sites().filter(|site| passable[*site]).map(|site| mesh.ring(site, |next| passable[next]));
    let networks = mesh.components(|site| passable[site]);
    let largest_network = networks.iter().max_by_key(|network| network.len());
    // A site at the map's edge is its own neighbour in the direction of the edge.
    let is_island = |part: &&[Site]| part.iter().all(|site| !mesh.around(*site).contains(site));
    let chambers = mesh.components(|site| hollow[site] && mesh.ring(site, |next| hollow[next]).count() == 6);
    let mut chamber_sizes: Vec<_> = chambers.iter().map(<[_]>::len).collect();
    chamber_sizes.sort_unstable();
    let layer_above = layer.above().map(|above| map.layer(above).id());
    let entrances = map
        .objects
        .iter()
        .filter(|object| object.class == Class::Connection && Some(&object.layer) == layer_above);
    [
        ratio(count(&hollow), hollow.len()),
        ratio(count(&mask(map, layer, |hex| hex.water)), count(&hollow)),
        networks.count() as f64,
        entrances.count() as f64,
        count(&ore) as f64,
        ratio(ways_out().filter(|ways| ways.count() == ways.arcs()).count(), count(&passable)),
        mesh.components(|site| !passable[site]).iter().filter(is_island).count() as f64,
        count_choke_points(mesh, &passable) as f64,
        ways_out().filter(|ways| ways.count() == 1).count() as f64,
        largest_network.map_or(0.0, |network| detour(mesh, &passable, network)),
        chamber_sizes.len() as f64,
        chamber_sizes.last().map_or(0.0, |largest| ratio(*largest, chamber_sizes[chamber_sizes.len() / 2])),
    ]
}

/// A site on the stack of the depth-first search in [`count_choke_points`].
struct Visit {
    site: Site,
    next_direction: usize,
    /// The earliest time of discovery among the sites that this site or its descendants touch.
    earliest_touched: u32,
}

/// Counts the articulation points of the passable hexes, by a depth-first search that keeps its own stack.
fn count_choke_points(mesh: &Mesh, passable: &[bool]) -> usize {
    let mut discovery_time = vec![0_u32; passable.len()];
    let mut is_choke_point = vec![false; passable.len()];
    let mut time = 0;
    for root in mesh.sites().filter(|site| passable[*site]) {
        if discovery_time[root] > 0 {
            continue;
        }
        time += 1;
        discovery_time[root] = time;
        let mut stack = vec![Visit { site: root, next_direction: 0, earliest_touched: time }];
        let mut root_branches = 0;
        while let Some(visit) = stack.last_mut() {
            if let Some(&next) = mesh.around(visit.site).get(visit.next_direction) {
                visit.next_direction += 1;
                if discovery_time[next] > 0 {
                    visit.earliest_touched = visit.earliest_touched.min(discovery_time[next]);
                } else if passable[next] {
                    time += 1;
                    discovery_time[next] = time;
                    stack.push(Visit { site: next, next_direction: 0, earliest_touched: time });
                }
                continue;
            }
            let earliest_touched = visit.earliest_touched;
            stack.pop();
            let Some(parent) = stack.last_mut() else { break };
            parent.earliest_touched = parent.earliest_touched.min(earliest_touched);
            if parent.site == root {
                root_branches += 1;
            }
            if earliest_touched >= discovery_time[parent.site] && (parent.site != root || root_branches > 1) {
                is_choke_point[parent.site] = true;
            }
        }
    }
    count(&is_choke_point)
}

/// Divides walking distance by straight distance, from a few hexes of a network to a spread of its other hexes.
fn detour(mesh: &Mesh, passable: &[bool], network: &[Site]) -> f64 {
    const ORIGINS: usize = 4;
    const DESTINATIONS: usize = 500;
    let mut walked = 0;
    let mut straight = 0;
    for &origin in network.iter().step_by(network.len().div_ceil(ORIGINS)) {
        let mut is_seen = vec![false; passable.len()];
        is_seen[origin] = true;
        let mut queue = vec![(origin, 0)];
        let mut visited = 0;
        while let Some(&(site, distance)) = queue.get(visited) {
            visited += 1;
            for next in mesh.around(site) {
                if passable[next] && !is_seen[next] {
                    is_seen[next] = true;
                    queue.push((next, distance + 1));
                }
            }
        }
        for (site, distance) in queue.iter().step_by(queue.len().div_ceil(DESTINATIONS)) {
            walked += distance;
            straight += mesh.distance(origin, *site) as usize;
        }
    }
    ratio(walked, straight)
}

/// Estimates how many columns fall when one does. One roll for each pair of neighbours gives every column's cascade
/// at once, since a cascade takes the whole of its cluster, and the weaker clusters that this pulls down.
fn mean_cascade(map: &Map, mesh: &Mesh, floors: &[Vec<bool>]) -> f64 {
    const COLUMNS_SAMPLED: usize = 60_000;
    const MAX_RUNS: usize = 64;
    let columns: Vec<_> =
        mesh.sites().filter(|site| floors.iter().any(|is_hollow| is_hollow[*site])).collect();
    let runs = COLUMNS_SAMPLED.div_ceil(columns.len().max(1)).min(MAX_RUNS);
    let mut chances = vec![0.0; mesh.sites().len()];
    for &site in &columns {
        chances[site] = map.rules().siege.cascade_chance / column_support(map, mesh.coord(site));
    }
    let mut fallen = 0;
    for run in 0..runs as u64 {
        let mut clusters = UnionFind::new(mesh.sites().len());
        let mut one_way_links = Vec::new();
        for &site in &columns {
            for (direction, next) in (0..3).zip(mesh.around(site)) {
                let roll = Dice::new(run).with(site as u64 * 3 + direction).roll();
                let is_joined = floors.iter().any(|is_hollow| is_hollow[site] && is_hollow[next]);
                match [next, site].map(|pulled| is_joined && roll < chances[pulled]) {
                    [false, false] => {}
                    [true, true] => {
                        clusters.union(site, next);
                    }
                    [true, false] => one_way_links.push((site as u32, next as u32)),
                    [false, true] => one_way_links.push((next as u32, site as u32)),
                }
            }
        }
        for (from, to) in &mut one_way_links {
            *from = clusters.root(*from as usize) as u32;
            *to = clusters.root(*to as usize) as u32;
        }
        let mut sizes = vec![0; mesh.sites().len()];
        for &site in &columns {
            sizes[clusters.root(site)] += 1;
        }
        add_reached_weights(&mut one_way_links, &mut sizes);
        fallen += columns.iter().map(|site| sizes[clusters.root(*site)] as usize).sum::<usize>();
    }
    ratio(fallen, runs * columns.len())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grid::{Coord, Grid, Layout, Wrap};
    use crate::map::standard_layers::L1;
    use crate::map::{Paint, Plane};
    use crate::rules::Rules;

    fn figures(grid: Grid, hollow: impl Iterator<Item = Coord>) -> impl Fn(&str) -> f64 {
        let mut map = Map::new(grid, &Rules::built_in());
        map.paint(L1, hollow, &Paint::put(Plane::State, "raw_cavern"));
        let figures = Figures::of(&map, &Progress::default()).unwrap();
        move |key| figures.get(&"l1".into(), key).unwrap()
    }

    #[test]
    fn a_corridor_and_an_endless_hall_have_the_cascades_that_percolation_gives() {
        let grid = Grid::new(1000, 3, Layout::OddR, Wrap::X).unwrap();
        assert!((figures(grid, grid.coords().filter(|at| at.row == 1))("cascade") - 1.67).abs() < 0.03);
        let grid = Grid::new(400, 400, Layout::OddR, Wrap::Both).unwrap();
        assert!((figures(grid, grid.coords())("cascade") - 18.64).abs() < 1.0);
    }

    #[test]
    fn a_ring_with_a_tail_has_one_loop_and_a_choke_for_each_hex_of_the_tail() {
        let grid = Grid::new(20, 10, Layout::OddR, Wrap::None).unwrap();
        let ring = grid.hex(Coord::new(5, 5)).ring(2).filter_map(|hex| grid.coord(hex));
        let figure = figures(grid, ring.chain((8..12).map(|column| Coord::new(column, 5))));
        let keys =
            ["hollow", "networks", "loops", "chokes", "dead_ends", "corridors", "chambers", "unreachable"];
        assert_eq!(keys.map(figure), [0.08, 1.0, 1.0, 4.0, 1.0, 1.0, 0.0, 16.0]);
    }
}
