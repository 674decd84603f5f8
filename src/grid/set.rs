//! A set of hexes that is as cheap to copy and to compare as a map is.

use super::{CHUNK_SIDE, ChunkPlace, Chunks, Coord, Grid};

/// One word for each row of a chunk.
type Bits = [u32; CHUNK_SIDE as usize];

#[derive(Clone, Debug)]
pub(crate) struct HexSet {
    grid: Grid,
    chunks: Chunks<Bits>,
    count: usize,
}

impl HexSet {
    pub fn new(grid: Grid) -> Self {
        Self { grid, chunks: Chunks::new(grid), count: 0 }
    }

    pub fn of(grid: Grid, hexes: impl IntoIterator<Item = Coord>) -> Self {
        let mut set = Self::new(grid);
        hexes.into_iter().for_each(|at| _ = set.insert(at));
        set
    }

    pub fn len(&self) -> usize {
        self.count
    }

    pub fn is_empty(&self) -> bool {
        self.count == 0
    }

    fn bits(&self, place: ChunkPlace) -> Bits {
        self.chunks.get(place).copied().unwrap_or_default()
    }

    pub fn contains(&self, at: Coord) -> bool {
        let row = |bits: &Bits| bits[(at.row % CHUNK_SIDE) as usize];
        self.chunks.get(ChunkPlace::of(at)).is_some_and(|bits| row(bits) >> (at.column % CHUNK_SIDE) & 1 == 1)
    }

    /// Says whether it is new.
    pub fn insert(&mut self, at: Coord) -> bool {
        let is_new = !self.contains(at);
        if is_new {
            self.chunks.get_mut(ChunkPlace::of(at), Bits::default)[(at.row % CHUNK_SIDE) as usize] |=
                1 << (at.column % CHUNK_SIDE);
            self.count += 1;
        }
        is_new
    }

    /// Chunk by chunk.
    pub fn iter(&self) -> impl Iterator<Item = Coord> {
        let used = ChunkPlace::all(self.grid).filter(|place| self.chunks.get(*place).is_some());
        used.flat_map(|place| place.coords(self.grid)).filter(|at| self.contains(*at))
    }

    /// The hexes for which `keep`, given this set's bits and `other`'s, gives a 1.
    pub fn combine(&self, other: &Self, keep: fn(u32, u32) -> u32) -> Self {
        let mut set = Self::new(self.grid);
        for place in ChunkPlace::all(self.grid) {
            let (mine, theirs, origin) = (self.bits(place), other.bits(place), place.origin());
            let columns = u32::MAX >> CHUNK_SIDE.saturating_sub(self.grid.width() - origin.column);
            let on_map =
                |row: usize| if origin.row + (row as u32) < self.grid.height() { columns } else { 0 };
            let bits: Bits = std::array::from_fn(|row| keep(mine[row], theirs[row]) & on_map(row));
            if bits != Bits::default() {
                set.count += bits.iter().map(|row| row.count_ones() as usize).sum::<usize>();
                *set.chunks.get_mut(place, Bits::default) = bits;
            }
        }
        set
    }

    pub fn inverted(&self) -> Self {
        self.combine(self, |bits, _| !bits)
    }

    /// The chunks in which it differs from `other`, which must be on the same grid.
    pub fn changed_chunks(&self, other: &Self) -> Vec<ChunkPlace> {
        let mut places = self.chunks.unshared(&other.chunks);
        places.retain(|place| self.bits(*place) != other.bits(*place));
        places
    }

    /// The first and last hex of the smallest block that holds it.
    pub fn bounds(&self) -> Option<[Coord; 2]> {
        self.iter().map(|at| [at; 2]).reduce(|block, [at, _]| at.widen(block))
    }
}

impl PartialEq for HexSet {
    fn eq(&self, other: &Self) -> bool {
        (self.grid, self.count) == (other.grid, other.count) && self.changed_chunks(other).is_empty()
    }
}
