//! A flood fill that works on 32 hexes at a time: one row of a chunk, held as the bits of one word.
//!
//! It crosses the seams of a map that wraps, and reads only the chunks that it reaches.

use super::{CHUNK_SIDE, ChunkBits, ChunkCoord, Coord, Grid, Hex, HexSet};

const SIDE: usize = CHUNK_SIDE as usize;

/// Spreads the bits of `seeds` in both directions through the adjacent bits of `open`.
fn fill_word(seeds: u32, open: u32) -> u32 {
    let (mut up, mut down) = (seeds, seeds);
    let (mut open_up, mut open_down) = (open, open);
    for reach in [1, 2, 4, 8, 16] {
        up |= up << reach & open_up;
        down |= down >> reach & open_down;
        open_up &= open_up << reach;
        open_down &= open_down >> reach;
    }
    up | down
}

/// Masks of the columns whose hexes have a neighbour one column to the side. The three indices are: whether the row
/// is even or odd; whether the neighbour is in the row above, the same row or the row below; and whether it is to the
/// left or to the right.
fn neighbour_masks(grid: Grid) -> [[[u32; 2]; 3]; 2] {
    let touches =
        |from: [i32; 2], to| Hex::distance_to(grid.hex_of_offset(from), grid.hex_of_offset(to)) == 1;
    let columns = |row: i32, down: i32, right: i32| {
        let alternate = [(0, 0x5555_5555), (1, 0xaaaa_aaaa)].into_iter();
        alternate
            .filter(|(column, _)| touches([*column, row], [column + right, row + down]))
            .map(|(_, mask)| mask)
            .sum()
    };
    [0, 1].map(|row| [-1, 0, 1].map(|down| [-1, 1].map(|right| columns(row, down, right))))
}

struct Flood<Test> {
    grid: Grid,
    chunks_across: usize,
    test: Test,
    /// For each chunk that has been reached: the hexes that pass the test, and those of them that are not yet filled.
    chunks: Vec<Option<Box<[ChunkBits; 2]>>>,
    /// The words whose neighbours are still to be filled: the chunk's `x`, the row, and the bits that were just
    /// filled.
    frontier: Vec<(usize, u32, u32)>,
}

impl<Test: Fn(ChunkCoord) -> ChunkBits> Flood<Test> {
    #[inline]
    fn fill_from(&mut self, x: usize, row: u32, seeds: u32) {
        let place = ChunkCoord { x: x as u32, y: row / CHUNK_SIDE };
        let read = || Box::new([place.clip(self.grid, (self.test)(place)); 2]);
        let [_, open] =
            &mut **self.chunks[place.y as usize * self.chunks_across + x].get_or_insert_with(read);
        let open = &mut open[row as usize % SIDE];
        if seeds & *open != 0 {
            let filled = fill_word(seeds & *open, *open);
            *open &= !filled;
            self.frontier.push((x, row, filled));
        }
    }
}

impl HexSet {
    /// The hexes that pass `test` and are joined to `start`. Only the chunks that it reaches are tested.
    pub fn flood_fill(grid: Grid, start: Coord, test: impl Fn(ChunkCoord) -> ChunkBits) -> Self {
        let chunks_across = grid.width().div_ceil(CHUNK_SIDE) as usize;
        let neighbour_masks = neighbour_masks(grid);
        let chunks = vec![None; chunks_across * grid.height().div_ceil(CHUNK_SIDE) as usize];
        let mut flood = Flood { grid, chunks_across, test, chunks, frontier: Vec::new() };
        let last_bit =
            |x: usize| 1 << if x + 1 == chunks_across { (grid.width() - 1) % CHUNK_SIDE } else { 31 };
        let (wraps_x, wraps_y) = (grid.wrap().x(), grid.wrap().y());
        let last_row = grid.height() - 1;
        flood.fill_from(start.column as usize / SIDE, start.row, 1 << (start.column % CHUNK_SIDE));
        while let Some((x, row, filled)) = flood.frontier.pop() {
            let before = x.checked_sub(1).or(wraps_x.then_some(chunks_across - 1));
            let after = if x + 1 < chunks_across { Some(x + 1) } else { wraps_x.then_some(0) };
            let above = row.checked_sub(1).or(wraps_y.then_some(last_row));
            let below = if row < last_row { Some(row + 1) } else { wraps_y.then_some(0) };
            for (next, [left, right]) in
                [above, Some(row), below].into_iter().zip(neighbour_masks[row as usize % 2])
            {
                let Some(next) = next else { continue };
                let (left, right) = (filled & left, filled & right);
                if let Some(x) = before.filter(|_| left & 1 != 0) {
                    flood.fill_from(x, next, last_bit(x));
                }
                if let Some(x) = after.filter(|_| right & last_bit(x) != 0) {
                    flood.fill_from(x, next, 1);
                }
                if next != row {
                    flood.fill_from(x, next, filled | left >> 1 | right << 1);
                }
            }
        }
        Self::by_chunk(grid, |place| {
            let chunk = flood.chunks[place.y as usize * chunks_across + place.x as usize].as_deref();
            chunk.map_or([0; _], |[all, open]| std::array::from_fn(|row| all[row] & !open[row]))
        })
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::dice::Dice;
    use crate::grid::tests::{every_grid, seeded};
    use crate::grid::{Layout, Wrap};

    proptest! {
        #![proptest_config(seeded(12))]

        #[test]
        fn it_finds_what_a_walk_from_neighbour_to_neighbour_finds(seed: u64, open_share in 0.42..0.92) {
            let sizes = [(2, 2), (32, 34), (70, 40), (34, 2)];
            let narrow = Grid::new(33, 1, Layout::default(), Wrap::X).unwrap();
            for grid in sizes.into_iter().flat_map(|(width, height)| every_grid(width, height)).chain([narrow]) {
                let dice = Dice::new(seed);
                let open = HexSet::of(grid, grid.coords().filter(|at| dice.with(at.key()).roll() < open_share));
                let start = grid.coord_of_index(dice.below(grid.area()));
                let mut walked = HexSet::new(grid);
                let mut frontier = vec![start];
                while let Some(at) = frontier.pop() {
                    if open.contains(at) && walked.insert(at) {
                        frontier.extend(grid.neighbours(at));
                    }
                }
                prop_assert!(HexSet::flood_fill(grid, start, |place| open.bits(place)) == walked, "{grid:?}");
                prop_assert!(HexSet::of(grid, walked.runs().flat_map(|run| run.coords())) == walked);
            }
        }
    }
}
