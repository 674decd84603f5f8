//! A flood fill that takes a chunk's row of hexes at a time, as the bits of one word.

use super::{CHUNK_SIDE, ChunkBits, ChunkCoord, Coord, Grid, Hex, HexSet};

const SIDE: usize = CHUNK_SIDE as usize;

/// `seeds`, with all the bits of `open` that are joined to them.
fn grown(seeds: u32, open: u32) -> u32 {
    let ([mut up, mut down], [mut open_up, mut open_down]) = ([seeds; 2], [open; 2]);
    for reach in [1, 2, 4, 8, 16] {
        (up, down) = (up | up << reach & open_up, down | down >> reach & open_down);
        (open_up, open_down) = (open_up & open_up << reach, open_down & open_down >> reach);
    }
    up | down
}

/// For an even and an odd row, and for the row above it, itself and the row below: the columns that touch the
/// one to their left there, and to their right.
fn reaches(grid: Grid) -> [[[u32; 2]; 3]; 2] {
    let touches =
        |from: [i32; 2], to| Hex::distance_to(grid.hex_of_offset(from), grid.hex_of_offset(to)) == 1;
    let columns = |row: i32, down: i32, right: i32| {
        let alternate = [(0, 0x5555_5555), (1, 0xaaaa_aaaa)].into_iter();
        alternate
            .filter(|(column, _)| touches([*column, row], [column + right, row + down]))
            .map(|it| it.1)
            .sum()
    };
    [0, 1].map(|row| [-1, 0, 1].map(|down| [-1, 1].map(|right| columns(row, down, right))))
}

struct Flood<Test> {
    grid: Grid,
    across: usize,
    test: Test,
    /// By chunk, once it has been reached: what belongs, and what of that is still to be filled.
    chunks: Vec<Option<Box<[ChunkBits; 2]>>>,
    /// Each is a word's place along its row, that row, and the bits just filled there.
    frontier: Vec<(usize, u32, u32)>,
}

impl<Test: Fn(ChunkCoord) -> ChunkBits> Flood<Test> {
    #[inline]
    fn offer(&mut self, x: usize, row: u32, seeds: u32) {
        let place = ChunkCoord { x: x as u32, y: row / CHUNK_SIDE };
        let read = || Box::new([place.clip(self.grid, (self.test)(place)); 2]);
        let [_, open] = &mut **self.chunks[place.y as usize * self.across + x].get_or_insert_with(read);
        let open = &mut open[row as usize % SIDE];
        if seeds & *open != 0 {
            let filled = grown(seeds & *open, *open);
            *open &= !filled;
            self.frontier.push((x, row, filled));
        }
    }
}

impl HexSet {
    /// The hexes that pass `test` and are joined to `start`. Only the chunks that it reaches are tested.
    pub fn flood_fill(grid: Grid, start: Coord, test: impl Fn(ChunkCoord) -> ChunkBits) -> Self {
        let (across, reaches) = (grid.width().div_ceil(CHUNK_SIDE) as usize, reaches(grid));
        let chunks = vec![None; across * grid.height().div_ceil(CHUNK_SIDE) as usize];
        let mut flood = Flood { grid, across, test, chunks, frontier: Vec::new() };
        let last_bit = |x: usize| 1 << if x + 1 == across { (grid.width() - 1) % CHUNK_SIDE } else { 31 };
        let (wraps_x, wraps_y, last_row) = (grid.wrap().x(), grid.wrap().y(), grid.height() - 1);
        flood.offer(start.column as usize / SIDE, start.row, 1 << (start.column % CHUNK_SIDE));
        while let Some((x, row, filled)) = flood.frontier.pop() {
            let before = x.checked_sub(1).or(wraps_x.then_some(across - 1));
            let after = if x + 1 < across { Some(x + 1) } else { wraps_x.then_some(0) };
            let above = row.checked_sub(1).or(wraps_y.then_some(last_row));
            let below = if row < last_row { Some(row + 1) } else { wraps_y.then_some(0) };
            for (next, [left, right]) in [above, Some(row), below].into_iter().zip(reaches[row as usize % 2])
            {
                let (Some(next), left, right) = (next, filled & left, filled & right) else { continue };
                if let Some(x) = before.filter(|_| left & 1 != 0) {
                    flood.offer(x, next, last_bit(x));
                }
                if let Some(x) = after.filter(|_| right & last_bit(x) != 0) {
                    flood.offer(x, next, 1);
                }
                if next != row {
                    flood.offer(x, next, filled | left >> 1 | right << 1);
                }
            }
        }
        Self::by_chunk(grid, |place| {
            let chunk = flood.chunks[place.y as usize * across + place.x as usize].as_deref();
            chunk.map_or([0; _], |[all, open]| std::array::from_fn(|row| all[row] & !open[row]))
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::dice::Dice;
    use crate::grid::tests::every_grid;

    #[test]
    fn it_finds_what_a_walk_from_neighbour_to_neighbour_finds() {
        let grids = [(2, 2), (32, 34), (70, 40), (34, 2)].into_iter().flat_map(|(x, y)| every_grid(x, y));
        let narrow = Grid::new(33, 1, Default::default(), crate::grid::Wrap::X).unwrap();
        for (seed, grid) in (0..).zip(grids.chain([narrow]).flat_map(|grid| [grid; 6])) {
            let (dice, share) = (Dice::new(seed), 0.42 + 0.1 * (seed % 6) as f64);
            let open = HexSet::of(grid, grid.coords().filter(|at| dice.with(at.key()).roll() < share));
            let start = grid.coord_of_index(dice.below(grid.area()));
            let (mut walked, mut frontier) = (HexSet::new(grid), vec![start]);
            while let Some(at) = frontier.pop() {
                if open.contains(at) && walked.insert(at) {
                    frontier.extend(grid.neighbours(at));
                }
            }
            assert!(HexSet::flood_fill(grid, start, |place| open.bits(place)) == walked, "{grid:?} {seed}");
            assert!(HexSet::of(grid, walked.runs().flat_map(|run| run.coords())) == walked);
        }
    }
}
