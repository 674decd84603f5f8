//! Numbers that tell worlds apart.

use super::{Severity, UNREACHABLE, fairness, problems};
use crate::dice::Dice;
use crate::error::Result;
use crate::grid::{Mesh, Site, UnionFind};
use crate::id::Id;
use crate::map::{Class, HexKind, LayerIndex, Map};
use crate::progress::Progress;

/// Each figure of a whole world, by its key.
pub(crate) const WORLD_FIGURES: [(&str, &str); 10] = [
    ("land", "The share of the surface that is dry"),
    ("starts", "How many starts there are"),
    ("fairness", "The poorest start's yields within 12 turns, over the richest's"),
    ("unreachable", "Hexes of cave floor that cannot be walked to, sealed pockets aside"),
    ("pockets", "Caves that are sealed on purpose"),
    ("errors", "Errors that `doline check` finds"),
    ("warnings", "Warnings that it finds"),
    ("two_floors", "The share of columns that are hollow on two floors or more"),
    ("three_floors", "The share that are hollow on three or more"),
    (
        "cascade",
        "How many columns fall when one does, on average, with no techs: 1.67 in a corridor, 18.64 in an endless hall",
    ),
];

/// Each figure of one underground layer. Its key has the layer's id and a dot in front.
pub(crate) const LAYER_FIGURES: [(&str, &str); 12] = [
    ("hollow", "The share of the layer that is hollow"),
    ("water", "The share of the hollow that is water"),
    ("networks", "Caves that cannot be walked between on this layer"),
    ("entrances", "Connections from the layer above"),
    ("ore", "Hexes of ore"),
    ("corridors", "The share of the floor that is one hex wide"),
    ("loops", "Islands of rock or water that can be walked round"),
    ("chokes", "Hexes whose loss would cut a cave in two"),
    ("dead_ends", "Hexes with one way out"),
    ("detour", "Walking distance over straight distance"),
    ("chambers", "Halls at least three hexes wide"),
    ("chamber_ratio", "The largest chamber over the median one"),
];

/// Rounded to four decimals, so that what is compared is what is printed.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Figures {
    pub world: [f64; WORLD_FIGURES.len()],
    pub layers: Vec<(Id, [f64; LAYER_FIGURES.len()])>,
}

fn ratio(part: usize, whole: usize) -> f64 {
    part as f64 / whole.max(1) as f64
}

fn rounded<const COUNT: usize>(values: [f64; COUNT]) -> [f64; COUNT] {
    values.map(|value| (value * 1e4).round() / 1e4)
}

/// By site, whether a hex of `layer` passes `test`.
fn plane(map: &Map, layer: LayerIndex, test: impl Fn(&HexKind) -> bool) -> Vec<bool> {
    let by_cell: Vec<_> = map.kinds().iter().map(|kind| test(kind)).collect();
    map.grid().coords().map(|at| by_cell[map.layer(layer).cell(at).index()]).collect()
}

fn count(plane: &[bool]) -> usize {
    plane.iter().filter(|holds| **holds).count()
}

impl Figures {
    /// In the order of [`Figures::values`], for a map with these underground layers.
    pub fn keys<'a>(layers: impl Iterator<Item = &'a Id>) -> Vec<String> {
        let of_layers = layers.flat_map(|layer| LAYER_FIGURES.map(|(key, _)| format!("{layer}.{key}")));
        WORLD_FIGURES.iter().map(|(key, _)| (*key).to_owned()).chain(of_layers).collect()
    }

    pub fn values(&self) -> impl Iterator<Item = f64> {
        self.world.into_iter().chain(self.layers.iter().flat_map(|(_, values)| *values))
    }

    /// One of the world's, or else of `layer`'s.
    pub fn get(&self, layer: &Id, key: &str) -> Option<f64> {
        let place = |all: &[(&str, &str)]| all.iter().position(|(other, _)| *other == key);
        let of_layer = || Some(self.layers.iter().find(|(id, _)| id == layer)?.1[place(&LAYER_FIGURES)?]);
        place(&WORLD_FIGURES).map(|place| self.world[place]).or_else(of_layer)
    }

    pub fn of(map: &Map, progress: &Progress) -> Result<Self> {
        let (mesh, area) = (Mesh::new(map.grid()), map.grid().area());
        let (meant, problems): (Vec<_>, Vec<_>) =
            problems(map, progress)?.into_iter().partition(|it| it.intended.is_some());
        let severe = |severity| {
            problems.iter().filter(|problem| problem.validator.severity == severity).count() as f64
        };
        let yields: Vec<_> = fairness(map, progress)?.iter().map(super::StartReport::yields).collect();
        let floors: Vec<_> = map.floors().map(|floor| plane(map, floor, |hex| hex.hollow)).collect();
        let stacked =
            |least| mesh.sites().filter(|site| floors.iter().filter(|it| it[*site]).count() >= least).count();
        let world = rounded([
            1.0 - ratio(count(&plane(map, map.surface(), |hex| hex.water)), area),
            yields.len() as f64,
            yields
                .iter()
                .min()
                .zip(yields.iter().max())
                .filter(|(_, most)| **most > 0)
                .map_or(1.0, |(least, most)| *least as f64 / *most as f64),
            problems
                .iter()
                .filter(|it| it.validator.id == UNREACHABLE)
                .map(|it| it.hexes.len())
                .sum::<usize>() as f64,
            meant.iter().filter(|it| it.validator.id == UNREACHABLE).count() as f64,
            severe(Severity::Error),
            severe(Severity::Warning),
            ratio(stacked(2), area),
            ratio(stacked(3), area),
            mean_cascade(&mesh, &floors, map.rules().siege.cascade_chance),
        ]);
        let caves = map.layer_indices().filter(|layer| map.layer(*layer).is_underground());
        let layers = caves.map(|layer| {
            progress.report(layer.get(), map.layers().len())?;
            Ok((map.layer(layer).id().clone(), rounded(layer_figures(map, &mesh, layer))))
        });
        Ok(Self { world, layers: layers.collect::<Result<_>>()? })
    }
}

fn layer_figures(map: &Map, mesh: &Mesh, layer: LayerIndex) -> [f64; LAYER_FIGURES.len()] {
    let (hollow, floor) = (plane(map, layer, |hex| hex.hollow), plane(map, layer, |hex| hex.passable));
    let ways_out =
        || mesh.sites().filter(|site| floor[*site]).map(|site| mesh.ring(site, |next| floor[next]));
    let networks = mesh.components(|site| floor[site]);
    let is_island = |part: &&[Site]| part.iter().all(|site| !mesh.around(*site).contains(site));
    let cores = mesh.components(|site| hollow[site] && mesh.ring(site, |next| hollow[next]).count() == 6);
    let mut chambers: Vec<_> = cores.iter().map(<[_]>::len).collect();
    chambers.sort_unstable();
    let is_way_in = |it: &&std::sync::Arc<crate::map::Object>| {
        it.class == Class::Connection && layer.above().is_some_and(|above| it.layer == *map.layer(above).id())
    };
    [
        ratio(count(&hollow), hollow.len()),
        ratio(count(&plane(map, layer, |hex| hex.water)), count(&hollow)),
        networks.count() as f64,
        map.objects.iter().filter(is_way_in).count() as f64,
        count(&plane(map, layer, |hex| hex.terrain.is_some_and(|it| map.rules().terrains[it].in_rock)))
            as f64,
        ratio(ways_out().filter(|ways| ways.count() == ways.arcs()).count(), count(&floor)),
        mesh.components(|site| !floor[site]).iter().filter(is_island).count() as f64,
        chokes(mesh, &floor) as f64,
        ways_out().filter(|ways| ways.count() == 1).count() as f64,
        networks
            .iter()
            .max_by_key(|network| network.len())
            .map_or(0.0, |largest| detour(mesh, &floor, largest)),
        chambers.len() as f64,
        chambers.last().map_or(0.0, |largest| ratio(*largest, chambers[chambers.len() / 2])),
    ]
}

/// Articulation points, by a depth-first search that keeps its own stack.
fn chokes(mesh: &Mesh, floor: &[bool]) -> usize {
    let (mut found_at, mut is_choke, mut time) = (vec![0_u32; floor.len()], vec![false; floor.len()], 0);
    for root in mesh.sites().filter(|site| floor[*site]) {
        if found_at[root] > 0 {
            continue;
        }
        time += 1;
        found_at[root] = time;
        // Each with the next direction to try, and the earliest hex that its descendants touch.
        let (mut stack, mut branches) = (vec![(root, 0, time)], 0);
        while let Some((site, direction, earliest)) = stack.last_mut() {
            if let Some(&next) = mesh.around(*site).get(*direction) {
                *direction += 1;
                if found_at[next] > 0 {
                    *earliest = found_at[next].min(*earliest);
                } else if floor[next] {
                    time += 1;
                    found_at[next] = time;
                    stack.push((next, 0, time));
                }
            } else if let (Some((_, _, reach)), Some((parent, _, earliest))) = (stack.pop(), stack.last_mut())
            {
                *earliest = reach.min(*earliest);
                branches += usize::from(*parent == root);
                is_choke[*parent] |= reach >= found_at[*parent] && (*parent != root || branches > 1);
            }
        }
    }
    count(&is_choke)
}

/// From a few hexes of a network to a spread of the others.
fn detour(mesh: &Mesh, floor: &[bool], network: &[Site]) -> f64 {
    const ORIGINS: usize = 4;
    const ENDS: usize = 500;
    let (mut walked, mut straight) = (0, 0);
    for &origin in network.iter().step_by(network.len().div_ceil(ORIGINS)) {
        let (mut is_seen, mut queue, mut visited) = (vec![false; floor.len()], vec![(origin, 0)], 0);
        is_seen[origin] = true;
        while let Some(&(site, steps)) = queue.get(visited) {
            visited += 1;
            let fresh = mesh
                .around(site)
                .into_iter()
                .filter(|next| floor[*next] && !std::mem::replace(&mut is_seen[*next], true));
            queue.extend(fresh.map(|next| (next, steps + 1)));
        }
        for (site, steps) in queue.iter().step_by(queue.len().div_ceil(ENDS)) {
            (walked, straight) = (walked + steps, straight + mesh.distance(origin, *site) as usize);
        }
    }
    ratio(walked, straight)
}

/// One roll for each pair of neighbours gives every column's chain at once: it is the size of its cluster.
fn mean_cascade(mesh: &Mesh, floors: &[Vec<bool>], chance: f64) -> f64 {
    const COLUMNS_SAMPLED: usize = 60_000;
    let columns: Vec<_> = mesh.sites().filter(|site| floors.iter().any(|floor| floor[*site])).collect();
    let runs = COLUMNS_SAMPLED.div_ceil(columns.len().max(1)).min(64);
    let fallen = (0..runs as u64).map(|run| {
        let (mut clusters, mut sizes) = (UnionFind::new(mesh.sites().len()), vec![0; mesh.sites().len()]);
        for &site in &columns {
            for (direction, next) in (0..3).zip(mesh.around(site)) {
                if Dice::new(run).with(site as u64 * 3 + direction).roll() < chance
                    && floors.iter().any(|it| it[site] && it[next])
                {
                    clusters.union(site, next);
                }
            }
        }
        columns.iter().for_each(|site| sizes[clusters.root(*site)] += 1);
        sizes.into_iter().map(|size: usize| size * size).sum::<usize>()
    });
    ratio(fallen.sum(), runs * columns.len())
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
