//! Copy-on-write storage, one value for each square chunk of hexes.
//!
//! Chunks sit in pages, so a write after a copy clones one page and one chunk whatever the map's size, and
//! two copies are compared by skipping whatever they still share.

use std::ops::Range;
use std::sync::Arc;

use super::{Coord, Grid};

pub(crate) const CHUNK_SIDE: u32 = 32;
pub(crate) const CHUNK_AREA: usize = (CHUNK_SIDE * CHUNK_SIDE) as usize;
const PAGE_SIDE: u32 = 16;

/// A bit for each hex of a chunk, in one word for each row.
pub(crate) type ChunkBits = [u32; CHUNK_SIDE as usize];

/// The index of a hex within its chunk, in reading order.
#[inline]
pub(crate) fn slot(at: Coord) -> usize {
    (at.row % CHUNK_SIDE * CHUNK_SIDE + at.column % CHUNK_SIDE) as usize
}

/// Splits a run along a row where chunks meet. Each item is the first hex of a piece, and its range within the run.
#[inline]
pub(crate) fn split_at_chunks(start: Coord, length: usize) -> impl Iterator<Item = (Coord, Range<usize>)> {
    let mut done = 0;
    std::iter::from_fn(move || {
        let at = Coord::new(start.column + done as u32, start.row);
        let part = done..length.min(done + (CHUNK_SIDE - at.column % CHUNK_SIDE) as usize);
        done = part.end;
        (!part.is_empty()).then_some((at, part))
    })
}

/// The position of a chunk, counted in chunks from the top left.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct ChunkCoord {
    pub x: u32,
    pub y: u32,
}

impl ChunkCoord {
    pub fn of(at: Coord) -> Self {
        Self { x: at.column / CHUNK_SIDE, y: at.row / CHUNK_SIDE }
    }

    pub fn all(grid: Grid) -> impl Iterator<Item = Self> {
        (0..grid.height().div_ceil(CHUNK_SIDE))
            .flat_map(move |y| (0..grid.width().div_ceil(CHUNK_SIDE)).map(move |x| Self { x, y }))
    }

    pub fn origin(self) -> Coord {
        Coord::new(self.x * CHUNK_SIDE, self.y * CHUNK_SIDE)
    }

    /// Clears the bits of the hexes that lie off the map.
    pub fn clip(self, grid: Grid, mut bits: ChunkBits) -> ChunkBits {
        let Coord { column, row } = self.origin();
        let columns = u32::MAX >> CHUNK_SIDE.saturating_sub(grid.width() - column);
        for word in &mut bits {
            *word &= columns;
        }
        for word in bits.iter_mut().skip((grid.height() - row) as usize) {
            *word = 0;
        }
        bits
    }

    /// The hexes of the chunk that are on the map.
    pub fn coords(self, grid: Grid) -> impl Iterator<Item = Coord> {
        let Coord { column, row } = self.origin();
        (row..(row + CHUNK_SIDE).min(grid.height())).flat_map(move |row| {
            (column..(column + CHUNK_SIDE).min(grid.width())).map(move |column| Coord::new(column, row))
        })
    }
}

type Page<T> = [Option<Arc<T>>; (PAGE_SIDE * PAGE_SIDE) as usize];

/// One value for each chunk of a grid. A chunk that was never written has no value and takes no memory.
#[derive(Debug)]
pub(crate) struct Chunks<T> {
    pages: Arc<Vec<Option<Arc<Page<T>>>>>,
    pages_across: u32,
}

impl<T> Clone for Chunks<T> {
    fn clone(&self) -> Self {
        Self { pages: Arc::clone(&self.pages), pages_across: self.pages_across }
    }
}

fn is_shared<T>(one: &Option<Arc<T>>, other: &Option<Arc<T>>) -> bool {
    one.as_ref().map(Arc::as_ptr) == other.as_ref().map(Arc::as_ptr)
}

impl<T: Clone> Chunks<T> {
    /// The memory that it takes to keep the old page of a changed chunk.
    pub const PAGE_BYTES: usize = size_of::<Page<T>>();

    pub fn new(grid: Grid) -> Self {
        let pages = |side: u32| side.div_ceil(CHUNK_SIDE * PAGE_SIDE);
        let pages_across = pages(grid.width());
        Self { pages: Arc::new(vec![None; (pages_across * pages(grid.height())) as usize]), pages_across }
    }

    fn address(&self, place: ChunkCoord) -> (usize, usize) {
        let page = place.y / PAGE_SIDE * self.pages_across + place.x / PAGE_SIDE;
        (page as usize, (place.y % PAGE_SIDE * PAGE_SIDE + place.x % PAGE_SIDE) as usize)
    }

    fn place(&self, page: usize, slot: usize) -> ChunkCoord {
        let (page, slot) = (page as u32, slot as u32);
        ChunkCoord {
            x: page % self.pages_across * PAGE_SIDE + slot % PAGE_SIDE,
            y: page / self.pages_across * PAGE_SIDE + slot / PAGE_SIDE,
        }
    }

    #[inline]
    pub fn get(&self, place: ChunkCoord) -> Option<&T> {
        let (page, slot) = self.address(place);
        self.pages.get(page)?.as_ref()?[slot].as_deref()
    }

    fn slot_mut(&mut self, place: ChunkCoord) -> &mut Option<Arc<T>> {
        let (page, slot) = self.address(place);
        let page = Arc::make_mut(&mut self.pages)[page]
            .get_or_insert_with(|| Arc::new(std::array::from_fn(|_| None)));
        &mut Arc::make_mut(page)[slot]
    }

    /// The chunk at `place`, made by `blank` if there is none, and no longer shared with any copy.
    pub fn get_mut(&mut self, place: ChunkCoord, blank: impl FnOnce() -> T) -> &mut T {
        Arc::make_mut(self.slot_mut(place).get_or_insert_with(|| Arc::new(blank())))
    }

    pub fn put(&mut self, place: ChunkCoord, chunk: T) {
        *self.slot_mut(place) = Some(Arc::new(chunk));
    }

    /// Drops the chunk at `place`, and its page if that holds no other.
    pub fn remove(&mut self, place: ChunkCoord) {
        *self.slot_mut(place) = None;
        let (page, _) = self.address(place);
        Arc::make_mut(&mut self.pages)[page].take_if(|page| page.iter().all(Option::is_none));
    }

    /// The memory that the pages take, without their chunks.
    pub fn bytes_of_pages(&self) -> usize {
        self.pages.iter().flatten().count() * Self::PAGE_BYTES
    }

    pub fn iter(&self) -> impl Iterator<Item = &T> {
        self.pages.iter().flatten().flat_map(|page| page.iter().flatten().map(Arc::as_ref))
    }

    /// Whether neither `self` nor `other` has been written since one was cloned from the other.
    pub fn is_copy_of(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.pages, &other.pages)
    }

    /// The chunks that are not shared with `other`, which must be on the same grid.
    pub fn unshared(&self, other: &Self) -> Vec<ChunkCoord> {
        let mut places = Vec::new();
        if self.is_copy_of(other) {
            return places;
        }
        for (page, (mine, theirs)) in self.pages.iter().zip(other.pages.iter()).enumerate() {
            if is_shared(mine, theirs) {
                continue;
            }
            for slot in 0..(PAGE_SIDE * PAGE_SIDE) as usize {
                let [mine, theirs] =
                    [mine, theirs].map(|page| page.as_ref().map_or(&None, |page| &page[slot]));
                if !is_shared(mine, theirs) {
                    places.push(self.place(page, slot));
                }
            }
        }
        places
    }
}
