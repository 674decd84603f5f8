//! The borders of a map's regions, indexed by place, so that a view reads only those that it shows.
//!
//! Level 0 has each hex on a border. Each further level has one such hex for each square of twice the side, for views from
//! far away. A level keeps its hexes in buckets of 32×32 squares. Building the index takes time in proportion to the regions'
//! hexes. Reading it takes time in proportion to the view, whatever the size of the map and of its regions.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::colour::Colour;
use crate::error::Result;
use crate::grid::{ChunkCoord, Coord, Grid, Hex, HexSet, Layout, Point, SQRT_3};
use crate::id::Id;
use crate::map::{Map, Region};
use crate::progress::Progress;

/// The number of levels. The squares of the last level are 128 hexes wide, so one bucket holds the largest map.
const LEVELS: usize = 8;

/// What is shown of one region beside its border.
pub(crate) struct OutlinedRegion {
    pub title: String,
    pub colour: Colour,
    /// The hex of the region's top row over which its name stands.
    pub name_hex: Coord,
    /// The number of columns or of rows that the region spans, whichever is greater.
    pub extent: u32,
}

/// A hex of a region that has a neighbour outside it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct BorderHex {
    /// The region's position in [`RegionOutlines::regions`].
    pub region: u32,
    pub at: Coord,
    /// A bit for each direction in which the neighbour is outside.
    edges: u8,
}

type Level = FxHashMap<ChunkCoord, Vec<BorderHex>>;

pub(crate) struct RegionOutlines {
    pub regions: Vec<OutlinedRegion>,
    /// The levels of each layer. The levels under [`Id::NONE`] have the regions that span all layers.
    layers: FxHashMap<Id, [Level; LEVELS]>,
}

impl BorderHex {
    /// The ends of each border edge, in radii from the hex's centre, moved `inset` radii into the region. The ends meet
    /// those of the next edges along the border, in this hex or in the next.
    pub fn edges(self, layout: Layout, inset: f32) -> impl Iterator<Item = [Point; 2]> {
        let is_border = move |direction: usize| self.edges >> (direction % 6) & 1 == 1;
        let towards = move |direction: usize| layout.centre(Hex::NEIGHBORS_COORDS[direction % 6]);
        let end = move |direction: usize, turn: usize| {
            let corner = (towards(direction) + towards(direction + turn)) / 3.0;
            // At an outer corner the end moves to the centre, and at an inner one along the edge between two hexes.
            let along_edge = (towards(direction + 2 * turn) - towards(direction)) / 3.0;
            let inwards = if is_border(direction + turn) { -corner } else { along_edge };
            corner + inwards * (inset * 2.0 / SQRT_3)
        };
        (0..6)
            .filter(move |direction| is_border(*direction))
            .map(move |direction| [end(direction, 5), end(direction, 1)])
    }
}

/// The hexes on the border of a region that has `hexes`, which are in reading order.
fn border(grid: Grid, region: u32, hexes: &[Coord]) -> Vec<BorderHex> {
    /// The least size of a region for which a set of bits is built. For a smaller region, building the set costs too
    /// much.
    const MIN_HEXES_FOR_SET: usize = 256;
    let set = (hexes.len() >= MIN_HEXES_FOR_SET).then(|| HexSet::of(grid, hexes.iter().copied()));
    let contains =
        |at: Coord| set.as_ref().map_or_else(|| hexes.binary_search(&at).is_ok(), |set| set.contains(at));
    let mut border = Vec::new();
    for &at in hexes {
        let mut edges = 0;
        for (direction, next) in grid.around(at).into_iter().enumerate() {
            edges |= u8::from(!next.is_some_and(contains)) << direction;
        }
        if edges != 0 {
            border.push(BorderHex { region, at, edges });
        }
    }
    border
}

/// The middle of the first run of hexes in the top row. `hexes` are in reading order.
fn name_hex(hexes: &[Coord]) -> Option<Coord> {
    let run = hexes.chunk_by(|one, next| *next == Coord::new(one.column + 1, one.row)).next()?;
    Some(run[(run.len() - 1) / 2])
}

impl RegionOutlines {
    /// The outlines of those regions of `map` that are `wanted`.
    pub fn of(map: &Map, is_wanted: impl Fn(&Region) -> bool, progress: &Progress) -> Result<Self> {
        let mut outlines = Self { regions: Vec::new(), layers: FxHashMap::default() };
        for region in map.metadata().regions.iter().filter(|region| is_wanted(region)) {
            progress.check_cancelled()?;
            let mut hexes = region.hexes.clone();
            hexes.sort();
            hexes.dedup();
            let Some(name_hex) = name_hex(&hexes) else { continue };
            let [first, last] = hexes.iter().fold([name_hex; 2], |block, at| at.grow_block(block));
            let mut border = border(map.grid(), outlines.regions.len() as u32, &hexes);
            for (number, level) in
                outlines.layers.entry(region.layer.clone()).or_default().iter_mut().enumerate()
            {
                let square = |hex: &BorderHex| Coord::new(hex.at.column >> number, hex.at.row >> number);
                let mut seen = FxHashSet::default();
                border.retain(|hex| seen.insert(square(hex)));
                for hex in &border {
                    level.entry(ChunkCoord::of(square(hex))).or_default().push(*hex);
                }
            }
            let extent = 1 + (last.column - first.column).max(last.row - first.row);
            outlines.regions.push(OutlinedRegion {
                title: region.title(),
                colour: region.shown_colour(),
                name_hex,
                extent,
            });
        }
        Ok(outlines)
    }

    fn levels_on(&self, layer: &Id, number: usize) -> impl Iterator<Item = &Level> {
        [self.layers.get(layer), self.layers.get(&Id::NONE)]
            .into_iter()
            .flatten()
            .map(move |levels| &levels[number])
    }

    /// Every border hex on `layer`, region by region.
    pub fn on_layer(&self, layer: &Id) -> Vec<BorderHex> {
        let mut hexes: Vec<_> = self.levels_on(layer, 0).flat_map(Level::values).flatten().copied().collect();
        hexes.sort_unstable_by_key(|hex| (hex.region, hex.at));
        hexes
    }

    /// At most `max` border hexes on `layer`, from the buckets that hold the chunks in these `columns` and `rows`. They are of
    /// `finest_level`, or of the first coarser level that has no more than `max`. That level is returned too.
    pub fn in_chunks(
        &self,
        layer: &Id,
        [columns, rows]: &[Vec<u32>; 2],
        finest_level: usize,
        max: usize,
    ) -> (usize, Vec<BorderHex>) {
        let mut number = finest_level.min(LEVELS - 1);
        loop {
            let [columns, rows] = [columns, rows].map(|lines| {
                let mut lines: Vec<_> = lines.iter().map(|line| line >> number).collect();
                lines.sort_unstable();
                lines.dedup();
                lines
            });
            let places = || rows.iter().flat_map(|y| columns.iter().map(|x| ChunkCoord { x: *x, y: *y }));
            let buckets: Vec<_> = self
                .levels_on(layer, number)
                .flat_map(|level| places().filter_map(|place| level.get(&place)))
                .collect();
            if number == LEVELS - 1 || buckets.iter().map(|bucket| bucket.len()).sum::<usize>() <= max {
                return (number, buckets.into_iter().flatten().take(max).copied().collect());
            }
            number += 1;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grid::Wrap;
    use crate::grid::tests::every_grid;
    use crate::rules::Rules;

    fn outlines(grid: Grid, layer: &str, hexes: Vec<Coord>) -> RegionOutlines {
        let mut map = Map::new(grid, &Rules::built_in());
        map.metadata_mut().regions.push(Region {
            id: "keep".into(),
            layer: layer.into(),
            hexes,
            ..Region::default()
        });
        RegionOutlines::of(&map, |_| true, &Progress::default()).unwrap()
    }

    #[test]
    fn a_hexagon_has_a_closed_outline_of_the_known_length_on_its_own_layer_only() {
        for grid in every_grid(30, 30) {
            for radius in [0, 2, 10] {
                let hexes = grid.hex(Coord::new(15, 15)).range(radius).filter_map(|hex| grid.coord(hex));
                let outlines = outlines(grid, "l1", hexes.collect());
                let mut ends = Vec::new();
                for hex in outlines.on_layer(&"l1".into()) {
                    ends.extend(hex.edges(grid.layout(), 0.2).flatten().map(|end| end + grid.centre(hex.at)));
                }
                assert_eq!(ends.len() as u32, 2 * 6 * (2 * radius + 1));
                for end in &ends {
                    assert_eq!(
                        ends.iter().filter(|other| other.distance(*end) < 0.01).count(),
                        2,
                        "{grid:?}"
                    );
                }
                assert_eq!(outlines.on_layer(&"l2".into()), []);
            }
        }
    }

    #[test]
    fn a_view_gets_only_the_border_in_its_chunks_and_a_coarser_one_if_that_is_too_long() {
        let grid = Grid::new(4096, 4096, Layout::OddR, Wrap::None).unwrap();
        let outlines = outlines(grid, "none", (0..4096).map(|column| Coord::new(column, 40)).collect());
        let count = |lines: [Vec<u32>; 2], max| {
            let (level, hexes) = outlines.in_chunks(&"l1".into(), &lines, 0, max);
            (level, hexes.len())
        };
        assert_eq!(count([vec![3, 4], vec![0, 1]], 1000), (0, 64));
        assert_eq!(count([vec![3, 4], vec![2]], 1000), (0, 0));
        assert_eq!(count([(0..128).collect(), (0..128).collect()], 1000), (3, 512));
        assert_eq!(count([(0..128).collect(), (0..128).collect()], 10), (7, 10));
    }
}
