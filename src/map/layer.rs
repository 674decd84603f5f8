//! One layer of a map: its definition, its cells, and the defaults of its hexes.
//!
//! A chunk that was never written holds the layer's blank cell everywhere. Writing a hex or a run that is already
//! there leaves its chunk shared with other copies of the map.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::cell_chunk::{CellChunk, Line};
use super::{Cell, Content, CustomPlanes, Plane, Properties};
use crate::grid::{
    CHUNK_AREA, CHUNK_SIDE, ChunkBits, ChunkCoord, Chunks, Coord, Grid, slot, split_at_chunks,
};
use crate::id::Id;
use crate::rules::{LayerKind, Realm, Rules};

/// The word that a file or a brush may use for the origin of a natural hollow, which a map stores as none.
pub(crate) const NATURAL_ORIGIN: &str = "natural";

/// The symbols that a file used for one plane, in its order. They are kept so that saving changes little.
pub(crate) type Legend = Vec<(char, Id)>;

#[derive(Clone, Debug)]
pub(crate) struct Layer {
    /// The layer's definition, or a stand-in if the ruleset lacks it.
    pub kind: Arc<LayerKind>,
    pub properties: Arc<Properties>,
    pub legends: Arc<BTreeMap<Plane, Legend>>,
    /// The planes that the file spells out even where every hex has the default, since another ruleset may have
    /// another default.
    pub explicit_planes: Arc<BTreeSet<Plane>>,
    /// The planes that mods add, which are stored apart from the cells.
    pub custom_planes: CustomPlanes,
    /// What every hex holds until it is written.
    pub(super) blank: Cell,
    pub(super) cells: Chunks<CellChunk>,
}

impl Layer {
    pub(super) fn new(id: &Id, grid: Grid, rules: &Rules) -> Self {
        let kind = rules.layers.find(id.as_str()).cloned().unwrap_or_else(|| LayerKind {
            id: id.clone(),
            name: id.title(),
            description: "Not in the ruleset".into(),
            floor: false,
            ..rules.layers.last().cloned().unwrap_or_default()
        });
        Self {
            kind: Arc::new(kind),
            properties: Arc::default(),
            legends: Arc::default(),
            explicit_planes: Arc::default(),
            custom_planes: CustomPlanes::default(),
            blank: Cell::default(),
            cells: Chunks::new(grid),
        }
    }

    pub fn id(&self) -> &Id {
        &self.kind.id
    }

    pub fn is_underground(&self) -> bool {
        self.kind.realm == Realm::Underground
    }

    pub fn blank(&self) -> Cell {
        self.blank
    }

    /// Changes the blank cell. The hexes that were never written keep the old one.
    pub(super) fn set_blank(&mut self, blank: Cell, grid: Grid) {
        if blank != self.blank {
            for place in ChunkCoord::all(grid) {
                self.chunk_mut(place);
            }
            self.blank = blank;
        }
    }

    #[inline]
    pub fn cell(&self, at: Coord) -> Cell {
        self.cells.get(ChunkCoord::of(at)).map_or(self.blank, |chunk| chunk.get(slot(at)))
    }

    fn chunk_mut(&mut self, place: ChunkCoord) -> &mut CellChunk {
        let blank = self.blank;
        self.cells.get_mut(place, || CellChunk::filled(blank))
    }

    /// Writes one cell. If the hex has that cell already, its chunk stays shared.
    pub(super) fn set_cell(&mut self, at: Coord, cell: Cell) {
        if self.cell(at) != cell {
            self.chunk_mut(ChunkCoord::of(at)).write(slot(at), &[cell]);
        }
    }

    /// The chunk of `at`, for work that goes row by row, and so will soon want the chunk's other lines.
    #[inline(always)]
    fn chunk_in_row(&self, at: Coord) -> Option<&CellChunk> {
        let chunk = self.cells.get(ChunkCoord::of(at))?;
        if at.row.is_multiple_of(CHUNK_SIDE) {
            chunk.prefetch();
        }
        Some(chunk)
    }

    /// The whole row of its chunk that `at` lies in.
    #[inline(always)]
    fn line(&self, at: Coord) -> Line {
        self.chunk_in_row(at).map_or([self.blank; _], |chunk| chunk.line(at.row % CHUNK_SIDE))
    }

    /// The cells of a chunk, in reading order. The cells that lie off the map mean nothing.
    pub fn read_chunk(&self, place: ChunkCoord) -> [Cell; CHUNK_AREA] {
        let mut cells = [self.blank; CHUNK_AREA];
        if let Some(chunk) = self.cells.get(place) {
            chunk.read(&mut cells);
        }
        cells
    }

    pub(super) fn write_chunk(&mut self, place: ChunkCoord, cells: &[Cell; CHUNK_AREA]) {
        let mut chunk = CellChunk::filled(Cell::default());
        chunk.write(0, cells);
        self.cells.put(place, chunk);
    }

    /// Writes along a row from `start`, far faster than hex by hex.
    pub(super) fn set_run(&mut self, start: Coord, cells: &[Cell]) {
        if let [cell] = cells {
            self.set_cell(start, *cell);
            return;
        }
        for (at, part) in split_at_chunks(start, cells.len()) {
            let old = self.line(at);
            let part = &cells[part];
            let new = Line::try_from(part).unwrap_or_else(|_| {
                let mut new = old;
                new[(at.column % CHUNK_SIDE) as usize..][..part.len()].copy_from_slice(part);
                new
            });
            if old.iter().zip(&new).fold(0, |differences, (old, new)| differences | old.0 ^ new.0) != 0 {
                self.chunk_mut(ChunkCoord::of(at)).write((at.row % CHUNK_SIDE * CHUNK_SIDE) as usize, &new);
            }
        }
    }

    /// Reads along a row from `start`, until `cells` is full.
    pub fn read_run(&self, start: Coord, cells: &mut [Cell]) {
        for (at, part) in split_at_chunks(start, cells.len()) {
            let line = self.line(at);
            let length = part.len();
            // Copying a whole line, whose length the compiler knows, is several times quicker.
            match <&mut Line>::try_from(&mut cells[part.clone()]) {
                Ok(whole) => *whole = line,
                Err(_) => cells[part].copy_from_slice(&line[(at.column % CHUNK_SIDE) as usize..][..length]),
            }
        }
    }

    /// Reads a whole row into `cells`, whose length is the map's width.
    pub fn read_row(&self, row: u32, cells: &mut [Cell]) {
        self.read_run(Coord::new(0, row), cells);
    }

    /// Fills `values` with the entry of `table` for each cell along a row from `start`.
    pub fn look_up_run<T: Copy>(&self, start: Coord, table: &[T], values: &mut [T]) {
        for (at, part) in split_at_chunks(start, values.len()) {
            match self.chunk_in_row(at) {
                Some(chunk) => chunk.look_up(slot(at), table, &mut values[part]),
                None => values[part].fill(table[self.blank.index()]),
            }
        }
    }

    /// The hexes of a chunk whose cells match. `matches` has an entry for each cell of the map's table.
    pub fn matching(&self, place: ChunkCoord, matches: &[bool]) -> ChunkBits {
        let whole_row = |cell: Cell| if matches[cell.index()] { u32::MAX } else { 0 };
        let mut bits = [whole_row(self.blank); _];
        let Some(chunk) = self.cells.get(place) else { return bits };
        for (row, word) in (0..).zip(&mut bits) {
            let line = chunk.line(row);
            // In rock and sea, most lines repeat one cell. Checking for that is far quicker than looking up each hex.
            *word = if line.iter().fold(0, |differences, cell| differences | cell.0 ^ line[0].0) == 0 {
                whole_row(line[0])
            } else {
                line.iter().rfold(0, |word, cell| word << 1 | u32::from(matches[cell.index()]))
            };
        }
        bits
    }

    /// The value that a plane has where a file leaves it out, given the rest of the hex.
    pub fn default_value(&self, plane: Plane, content: &Content, rules: &Rules) -> Id {
        let hollow = || rules.states.find(content[Plane::State].as_str()).is_some_and(|state| state.hollow);
        match plane {
            Plane::State => self.kind.state.clone(),
            Plane::Terrain if !self.is_underground() || hollow() => self.kind.terrain.clone(),
            Plane::Terrain
            | Plane::Biome
            | Plane::Resource
            | Plane::Extras
            | Plane::Owner
            | Plane::Origin
            | Plane::Discovered => Id::NONE,
        }
    }

    /// Gives a content its one canonical form. The layer's defaults are filled in, and a terrain that follows from a
    /// state, such as a collapsed tunnel, is replaced by that state.
    pub(super) fn normalise(&self, mut content: Content, rules: &Rules) -> Content {
        for plane in Plane::WITH_DEFAULTS {
            if content.stored(plane).is_none() {
                content[plane] = Id::NONE;
            }
        }
        let terrain = &content[Plane::Terrain];
        if self.is_underground()
            && !rules.lacks_mods
            && !terrain.is_none()
            && let Some(state) = rules.states.iter().find(|state| state.terrain == *terrain)
        {
            content[Plane::State] = state.id.clone();
            content[Plane::Terrain] = Id::NONE;
        }
        if content[Plane::Origin] == NATURAL_ORIGIN {
            content[Plane::Origin] = Id::NONE;
        }
        for plane in Plane::WITH_DEFAULTS {
            if content[plane].is_none() {
                let default = self.default_value(plane, &content, rules);
                if rules.lacks_mods {
                    content.guess(plane, default);
                } else {
                    content[plane] = default;
                }
            }
        }
        content
    }
}
