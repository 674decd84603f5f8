//! The storage for the cells of one chunk.
//!
//! A cell takes two bytes while the map's table has at most 65,536 entries, as it nearly always does. The upper two
//! bytes are kept in a second array, which a chunk gets only when it needs it.

use super::Cell;
use crate::grid::{CHUNK_AREA, CHUNK_SIDE};

/// The cells of one row of a chunk.
pub(super) type Line = [Cell; CHUNK_SIDE as usize];
type Halves = [u16; CHUNK_AREA];

#[derive(Clone, Debug)]
pub(super) struct CellChunk {
    low: Halves,
    /// The upper halves of the cells, or `None` while they are all 0.
    high: Option<Box<Halves>>,
}

impl CellChunk {
    pub fn filled(Cell(cell): Cell) -> Self {
        Self { low: [cell as u16; _], high: (cell >> 16 > 0).then(|| Box::new([(cell >> 16) as u16; _])) }
    }

    #[inline]
    pub fn get(&self, slot: usize) -> Cell {
        Cell(u32::from(self.low[slot]) | self.high.as_ref().map_or(0, |high| u32::from(high[slot]) << 16))
    }

    /// Brings the whole chunk into the processor's cache. Work that goes along the rows of a map jumps from chunk to chunk,
    /// and would otherwise wait for memory at every line.
    pub fn prefetch(&self) {
        std::hint::black_box(self.low.iter().step_by(CHUNK_SIDE as usize).fold(0, |all, cell| all | cell));
    }

    #[inline(always)]
    fn read_from<const N: usize>(&self, first: usize, cells: &mut [Cell; N]) {
        for (cell, low) in cells.iter_mut().zip(&self.low[first..][..N]) {
            cell.0 = u32::from(*low);
        }
        if let Some(high) = &self.high {
            for (cell, high) in cells.iter_mut().zip(&high[first..][..N]) {
                cell.0 |= u32::from(*high) << 16;
            }
        }
    }

    pub fn read(&self, cells: &mut [Cell; CHUNK_AREA]) {
        self.read_from(0, cells);
    }

    #[inline]
    pub fn line(&self, row: u32) -> Line {
        let mut line = [Cell::default(); _];
        self.read_from((row * CHUNK_SIDE) as usize, &mut line);
        line
    }

    /// Fills `values` with the entry of `table` for each cell from the slot `first` on.
    #[inline]
    pub fn look_up<T: Copy>(&self, first: usize, table: &[T], values: &mut [T]) {
        if self.high.is_none() {
            for (value, cell) in values.iter_mut().zip(&self.low[first..]) {
                *value = table[usize::from(*cell)];
            }
        } else {
            for (value, slot) in values.iter_mut().zip(first..) {
                *value = table[self.get(slot).index()];
            }
        }
    }

    #[inline]
    pub fn write<const N: usize>(&mut self, first: usize, cells: &[Cell; N]) {
        for (low, cell) in self.low[first..][..N].iter_mut().zip(cells) {
            *low = cell.0 as u16;
        }
        if self.high.is_some() || cells.iter().fold(0, |all, cell| all | cell.0) >> 16 > 0 {
            let high = self.high.get_or_insert_with(|| Box::new([0; _]));
            for (high, cell) in high[first..][..N].iter_mut().zip(cells) {
                *high = (cell.0 >> 16) as u16;
            }
        }
    }
}
