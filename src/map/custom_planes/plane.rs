//! One custom plane of one layer.
//!
//! Its chunks are shared between copies of the map, and a chunk in which nothing is painted does not exist. Writing
//! opens a chunk, and [`CustomPlane::pack`] closes it again. A plane that was not packed is still correct, but takes
//! more memory. The list of words only grows, so a code means the same in every later copy of the plane.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::sync::Arc;

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::chunk::{Chunk, Code, Codes, Packed};
use super::value::PlaneValue;
use crate::grid::{
    CHUNK_SIDE, ChunkBits, ChunkCoord, Chunks, Coord, Grid, HexSet, Run, slot, split_at_chunks,
};
use crate::id::Id;

/// How a file spells the rows of a plane. It is kept from the file, so that saving changes little.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum PlaneStyle {
    /// A row has one symbol for each hex.
    Legend(Vec<(char, Option<PlaneValue>)>),
    /// A row has the values themselves, each right-aligned in a column of this many characters.
    Columns(u8),
}

#[derive(Clone, Debug, Default)]
struct Words {
    list: Vec<Id>,
    positions: FxHashMap<Id, usize>,
}

#[derive(Clone, Debug)]
pub(crate) struct CustomPlane {
    grid: Grid,
    chunks: Chunks<Chunk>,
    open_chunks: Vec<ChunkCoord>,
    words: Arc<Words>,
    painted_count: usize,
    /// The least and the greatest number that the plane has ever been given.
    extent: Option<[f64; 2]>,
    pub style: Option<Arc<PlaneStyle>>,
}

impl CustomPlane {
    pub(super) fn new(grid: Grid) -> Self {
        Self {
            grid,
            chunks: Chunks::new(grid),
            open_chunks: Vec::new(),
            words: Arc::default(),
            painted_count: 0,
            extent: None,
            style: None,
        }
    }

    pub fn painted_count(&self) -> usize {
        self.painted_count
    }

    /// A range that holds every number of the plane. It does not shrink when numbers are erased.
    pub fn extent(&self) -> Option<RangeInclusive<f64>> {
        self.extent.map(|[least, greatest]| least..=greatest)
    }

    /// Every word that the plane has ever been given.
    pub fn words(&self) -> &[Id] {
        &self.words.list
    }

    /// The code with which to write `value` to this plane.
    pub fn encode(&mut self, value: Option<&PlaneValue>) -> Code {
        match value {
            None => Code::UNPAINTED,
            Some(PlaneValue::Number(decimal)) => {
                let number = decimal.get();
                let [least, greatest] = self.extent.unwrap_or([number; 2]);
                self.extent = Some([least.min(number), greatest.max(number)]);
                Code::of_number(*decimal)
            }
            Some(PlaneValue::Word(word)) => {
                if let Some(position) = self.words.positions.get(word) {
                    return Code::of_word(*position);
                }
                let words = Arc::make_mut(&mut self.words);
                words.positions.insert(word.clone(), words.list.len());
                words.list.push(word.clone());
                Code::of_word(words.list.len() - 1)
            }
        }
    }

    /// The code that the hexes with `value` have, or `None` for a word that the plane has never been given.
    pub fn code_of(&self, value: Option<&PlaneValue>) -> Option<Code> {
        match value {
            None => Some(Code::UNPAINTED),
            Some(PlaneValue::Number(decimal)) => Some(Code::of_number(*decimal)),
            Some(PlaneValue::Word(word)) => self.words.positions.get(word).copied().map(Code::of_word),
        }
    }

    pub fn word(&self, code: Code) -> Option<&Id> {
        self.words.list.get(code.word_position()?)
    }

    pub fn decode(&self, code: Code) -> Option<PlaneValue> {
        code.number().map(PlaneValue::Number).or_else(|| self.word(code).cloned().map(PlaneValue::Word))
    }

    #[inline]
    pub fn code(&self, at: Coord) -> Code {
        let mut code = [Code::UNPAINTED];
        if let Some(chunk) = self.chunks.get(ChunkCoord::of(at)) {
            chunk.read(slot(at), &mut code);
        }
        code[0]
    }

    pub fn value(&self, at: Coord) -> Option<PlaneValue> {
        self.decode(self.code(at))
    }

    /// Reads along a row from `start`, until `codes` is full.
    pub fn read_run(&self, start: Coord, codes: &mut [Code]) {
        for (at, part) in split_at_chunks(start, codes.len()) {
            match self.chunks.get(ChunkCoord::of(at)) {
                Some(chunk) => chunk.read(slot(at), &mut codes[part]),
                None => codes[part].fill(Code::UNPAINTED),
            }
        }
    }

    /// The codes of one row, from west to east.
    pub fn row(&self, row: u32) -> Vec<Code> {
        let mut codes = vec![Code::UNPAINTED; self.grid.width() as usize];
        self.read_run(Coord::new(0, row), &mut codes);
        codes
    }

    /// The code of every hex, in reading order.
    pub fn codes(&self) -> impl Iterator<Item = Code> {
        (0..self.grid.height()).flat_map(|row| self.row(row))
    }

    /// Writes along a row from `start`. A chunk in which nothing changes stays shared.
    pub fn set_run(&mut self, start: Coord, codes: &[Code]) {
        let count_painted = |codes: &[Code]| codes.iter().filter(|code| code.is_painted()).count();
        for (at, part) in split_at_chunks(start, codes.len()) {
            let new = &codes[part];
            let old = &mut [Code::UNPAINTED; CHUNK_SIDE as usize][..new.len()];
            self.read_run(at, old);
            if *old == *new {
                continue;
            }
            self.painted_count = self.painted_count + count_painted(new) - count_painted(old);
            let place = ChunkCoord::of(at);
            if !matches!(self.chunks.get(place), Some(Chunk::Open(_))) {
                self.open_chunks.push(place);
            }
            self.chunks.get_mut(place, Chunk::unpainted).write(slot(at), new);
        }
    }

    pub fn set(&mut self, at: Coord, code: Code) {
        self.set_run(at, &[code]);
    }

    pub fn set_value(&mut self, at: Coord, value: Option<&PlaneValue>) {
        let code = self.encode(value);
        self.set(at, code);
    }

    /// Gives every hex of `runs` one code.
    pub fn fill_runs(&mut self, runs: impl IntoIterator<Item = Run>, code: Code) {
        let codes = vec![code; self.grid.width() as usize];
        let mut band = 0;
        for run in runs {
            // Runs mostly come in reading order, so packing after each row of chunks keeps few of them open.
            if run.start.row / CHUNK_SIDE > band {
                band = run.start.row / CHUNK_SIDE;
                self.pack();
            }
            self.set_run(run.start, &codes[..run.length as usize]);
        }
    }

    pub fn fill(&mut self, hexes: &HexSet, value: Option<&PlaneValue>) {
        let code = self.encode(value);
        self.fill_runs(hexes.runs(), code);
    }

    pub fn open_chunk_count(&self) -> usize {
        self.open_chunks.len()
    }

    /// Packs the chunks that have been written, and drops those in which nothing is left.
    pub fn pack(&mut self) {
        for place in std::mem::take(&mut self.open_chunks) {
            let Some(Chunk::Open(codes)) = self.chunks.get(place) else { continue };
            match Packed::of(codes) {
                Some(packed) => self.chunks.put(place, Chunk::Packed(packed)),
                None => self.chunks.remove(place),
            }
        }
    }

    /// The codes of a chunk, in reading order. Those that lie off the map are unpainted.
    fn read_chunk(&self, place: ChunkCoord) -> Codes {
        let mut codes: Codes = [Code::UNPAINTED; _];
        if let Some(chunk) = self.chunks.get(place) {
            chunk.read(0, &mut codes);
        }
        codes
    }

    /// The hexes of a chunk whose codes pass `test`.
    pub fn matching(&self, place: ChunkCoord, test: impl Fn(Code) -> bool) -> ChunkBits {
        if self.chunks.get(place).is_none() {
            return [if test(Code::UNPAINTED) { u32::MAX } else { 0 }; _];
        }
        let codes = self.read_chunk(place);
        let rows = codes.as_chunks::<{ CHUNK_SIDE as usize }>().0;
        std::array::from_fn(|row| rows[row].iter().rfold(0, |bits, code| bits << 1 | u32::from(test(*code))))
    }

    /// The code of each painted hex, chunk by chunk.
    pub fn painted_codes(&self) -> impl Iterator<Item = Code> {
        self.painted_chunks().flat_map(|place| self.read_chunk(place)).filter(|code| code.is_painted())
    }

    /// The number of hexes that have each value, or `None` if there are more than `max_values` different ones.
    pub fn counts(&self, max_values: usize) -> Option<BTreeMap<PlaneValue, usize>> {
        let mut counts = FxHashMap::<Code, usize>::default();
        for code in self.painted_codes() {
            *counts.entry(code).or_default() += 1;
            if counts.len() > max_values {
                return None;
            }
        }
        Some(counts.into_iter().filter_map(|(code, count)| Some((self.decode(code)?, count))).collect())
    }

    pub(super) fn painted_chunks(&self) -> impl Iterator<Item = ChunkCoord> {
        ChunkCoord::all(self.grid).filter(|place| self.chunks.get(*place).is_some())
    }

    pub(super) fn unshared_chunks(&self, other: &Self) -> Vec<ChunkCoord> {
        self.chunks.unshared(&other.chunks)
    }

    pub(super) fn bytes_of_chunk(&self, place: ChunkCoord) -> usize {
        self.chunks.get(place).map_or(0, Chunk::bytes)
    }

    /// The memory that the plane's chunks take, with the pages that point to them.
    pub fn bytes(&self) -> usize {
        self.chunks.bytes_of_pages() + self.chunks.iter().map(Chunk::bytes).sum::<usize>()
    }

    pub(super) fn moved(
        &self,
        grid: Grid,
        columns: &[Option<u32>],
        row: impl Fn(u32) -> Option<u32>,
    ) -> Self {
        let mut moved = Self {
            grid,
            chunks: Chunks::new(grid),
            open_chunks: Vec::new(),
            painted_count: 0,
            ..self.clone()
        };
        let mut to = vec![Code::UNPAINTED; grid.width() as usize];
        for old_row in 0..self.grid.height() {
            let Some(new_row) = row(old_row) else { continue };
            for (column, code) in columns.iter().zip(self.row(old_row)) {
                if let Some(column) = column {
                    to[*column as usize] = code;
                }
            }
            if new_row % CHUNK_SIDE == 0 {
                moved.pack();
            }
            moved.set_run(Coord::new(0, new_row), &to);
        }
        moved.pack();
        moved
    }
}
