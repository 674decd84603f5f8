//! A set of hexes, stored as bits in shared chunks, so that it is as cheap to copy and to compare as a map.
//!
//! A set belongs to one grid, and holds no hex that is off it.

use super::{CHUNK_SIDE, ChunkBits, ChunkCoord, Chunks, Coord, Grid};

/// Hexes that follow one another along a row.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Run {
    pub start: Coord,
    pub length: u32,
}

impl Run {
    pub fn at(self, step: u32) -> Coord {
        Coord::new(self.start.column + step, self.start.row)
    }

    pub fn coords(self) -> impl Iterator<Item = Coord> {
        (0..self.length).map(move |step| self.at(step))
    }

    /// Splits the run into its first `length` hexes and the rest.
    pub fn split(self, length: u32) -> [Self; 2] {
        [Self { length, ..self }, Self { start: self.at(length), length: self.length - length }]
    }
}

/// The positions of the bits that are set in a word, lowest first.
fn set_bits(word: u32) -> impl Iterator<Item = u32> {
    let rest = std::iter::successors(Some(word), |word| Some(word & word.wrapping_sub(1)));
    rest.take_while(|word| *word != 0).map(u32::trailing_zeros)
}

#[derive(Clone, Debug)]
pub(crate) struct HexSet {
    grid: Grid,
    chunks: Chunks<ChunkBits>,
    count: usize,
}

impl HexSet {
    pub fn new(grid: Grid) -> Self {
        Self { grid, chunks: Chunks::new(grid), count: 0 }
    }

    pub fn of(grid: Grid, hexes: impl IntoIterator<Item = Coord>) -> Self {
        let mut set = Self::new(grid);
        for at in hexes {
            set.insert(at);
        }
        set
    }

    pub fn len(&self) -> usize {
        self.count
    }

    pub fn is_empty(&self) -> bool {
        self.count == 0
    }

    pub fn bits(&self, place: ChunkCoord) -> ChunkBits {
        self.chunks.get(place).copied().unwrap_or_default()
    }

    pub fn contains(&self, at: Coord) -> bool {
        let row = |bits: &ChunkBits| bits[(at.row % CHUNK_SIDE) as usize];
        self.chunks.get(ChunkCoord::of(at)).is_some_and(|bits| row(bits) >> (at.column % CHUNK_SIDE) & 1 == 1)
    }

    /// Adds a hex, and returns whether it was new.
    pub fn insert(&mut self, at: Coord) -> bool {
        let is_new = !self.contains(at);
        if is_new {
            self.chunks.get_mut(ChunkCoord::of(at), ChunkBits::default)[(at.row % CHUNK_SIDE) as usize] |=
                1 << (at.column % CHUNK_SIDE);
            self.count += 1;
        }
        is_new
    }

    pub fn remove(&mut self, at: Coord) {
        if self.contains(at) {
            self.chunks.get_mut(ChunkCoord::of(at), ChunkBits::default)[(at.row % CHUNK_SIDE) as usize] &=
                !(1 << (at.column % CHUNK_SIDE));
            self.count -= 1;
        }
    }

    /// Builds a set from the bits of each chunk. Bits that lie off the map are ignored.
    pub fn by_chunk(grid: Grid, bits: impl Fn(ChunkCoord) -> ChunkBits) -> Self {
        let mut set = Self::new(grid);
        for place in ChunkCoord::all(grid) {
            let bits = bits(place);
            if bits == [0; _] {
                continue;
            }
            let bits = place.clip(grid, bits);
            set.count += bits.iter().map(|row| row.count_ones() as usize).sum::<usize>();
            set.chunks.put(place, bits);
        }
        set
    }

    pub fn chunks(&self) -> impl Iterator<Item = (ChunkCoord, &ChunkBits)> {
        ChunkCoord::all(self.grid).filter_map(|place| Some((place, self.chunks.get(place)?)))
    }

    /// The hexes, chunk by chunk and in reading order within each chunk.
    pub fn iter(&self) -> impl Iterator<Item = Coord> {
        self.chunks().flat_map(|(place, bits)| {
            let Coord { column, row } = place.origin();
            (row..)
                .zip(bits)
                .flat_map(move |(row, word)| set_bits(*word).map(move |bit| Coord::new(column + bit, row)))
        })
    }

    /// The hexes as runs, in reading order. Each run is as long as it can be.
    pub fn runs(&self) -> impl Iterator<Item = Run> {
        let used: Vec<_> = self.chunks().collect();
        let mut runs = Vec::<Run>::new();
        for band in used.chunk_by(|one, next| one.0.y == next.0.y) {
            for (row, (place, bits)) in
                (0..CHUNK_SIDE).flat_map(|row| band.iter().map(move |chunk| (row, chunk)))
            {
                let (word, origin) = (bits[row as usize], place.origin());
                for (first, last) in set_bits(word & !(word << 1)).zip(set_bits(word & !(word >> 1))) {
                    let start = Coord::new(origin.column + first, origin.row + row);
                    let length = last - first + 1;
                    match runs.last_mut() {
                        Some(run) if run.at(run.length) == start => run.length += length,
                        _ => runs.push(Run { start, length }),
                    }
                }
            }
        }
        runs.into_iter()
    }

    /// The hexes for which `keep`, given this set's bits and `other`'s, gives a 1.
    pub fn combine(&self, other: &Self, keep: fn(u32, u32) -> u32) -> Self {
        Self::by_chunk(self.grid, |place| {
            let (mine, theirs) = (self.bits(place), other.bits(place));
            std::array::from_fn(|row| keep(mine[row], theirs[row]))
        })
    }

    pub fn inverted(&self) -> Self {
        self.combine(self, |bits, _| !bits)
    }

    /// The chunks in which this set differs from `other`, which must be on the same grid.
    pub fn changed_chunks(&self, other: &Self) -> Vec<ChunkCoord> {
        let mut places = self.chunks.unshared(&other.chunks);
        places.retain(|place| self.bits(*place) != other.bits(*place));
        places
    }

    /// The first and last hex of the smallest block that holds the set.
    pub fn bounds(&self) -> Option<[Coord; 2]> {
        self.runs()
            .flat_map(|run| [run.start, run.at(run.length - 1)])
            .map(|at| [at; 2])
            .reduce(|block, [at, _]| at.grow_block(block))
    }
}

impl PartialEq for HexSet {
    fn eq(&self, other: &Self) -> bool {
        (self.grid, self.count) == (other.grid, other.count) && self.changed_chunks(other).is_empty()
    }
}
