//! One layer's hexes.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::{Cell, Content, Plane, Properties};
use crate::grid::{CHUNK_SIDE, ChunkPlace, Chunks, Coord, Grid};
use crate::id::Id;
use crate::rules::{LayerKind, Realm, Rules};

pub(super) type CellChunk = [Cell; (CHUNK_SIDE * CHUNK_SIDE) as usize];

/// The symbols that a file used for one plane, in its order. They are kept so that saving changes little.
pub(crate) type Legend = Vec<(char, Id)>;

#[derive(Clone, Debug)]
pub(crate) struct Layer {
    /// Its definition, or a stand-in if the ruleset lacks it.
    pub kind: Arc<LayerKind>,
    pub properties: Arc<Properties>,
    pub legends: Arc<BTreeMap<Plane, Legend>>,
    /// What every hex holds until it is written.
    pub(super) blank: Cell,
    pub(super) cells: Chunks<CellChunk>,
}

fn slot(at: Coord) -> usize {
    (at.row % CHUNK_SIDE * CHUNK_SIDE + at.column % CHUNK_SIDE) as usize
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

    pub fn cell(&self, at: Coord) -> Cell {
        self.cells.get(ChunkPlace::of(at)).map_or(self.blank, |chunk| chunk[slot(at)])
    }

    /// Writing what is already there leaves the chunk shared.
    pub(super) fn set_cell(&mut self, at: Coord, cell: Cell) {
        if self.cell(at) != cell {
            let blank = self.blank;
            self.cells.get_mut(ChunkPlace::of(at), || [blank; _])[slot(at)] = cell;
        }
    }

    /// Writes a whole row, far faster than hex by hex.
    pub(super) fn set_row(&mut self, row: u32, cells: &[Cell]) {
        let blank = self.blank;
        for (column, run) in (0..).step_by(CHUNK_SIDE as usize).zip(cells.chunks(CHUNK_SIDE as usize)) {
            let at = Coord::new(column, row);
            let (place, slots) = (ChunkPlace::of(at), slot(at)..slot(at) + run.len());
            let unchanged = match self.cells.get(place) {
                Some(chunk) => chunk[slots.clone()] == *run,
                None => run.iter().all(|cell| *cell == blank),
            };
            if !unchanged {
                self.cells.get_mut(place, || [blank; _])[slots].copy_from_slice(run);
            }
        }
    }

    /// Reads a whole row into `cells`, whose length is the map's width.
    pub fn read_row(&self, row: u32, cells: &mut [Cell]) {
        for (column, run) in (0..).step_by(CHUNK_SIDE as usize).zip(cells.chunks_mut(CHUNK_SIDE as usize)) {
            let at = Coord::new(column, row);
            match self.cells.get(ChunkPlace::of(at)) {
                Some(chunk) => run.copy_from_slice(&chunk[slot(at)..slot(at) + run.len()]),
                None => run.fill(self.blank),
            }
        }
    }

    /// The value that a plane has where a file leaves it out, given the rest of the hex.
    pub fn default_value(&self, plane: Plane, content: &Content, rules: &Rules) -> Id {
        let hollow = || rules.states.find(content[Plane::State].as_str()).is_some_and(|state| state.hollow);
        match plane {
            Plane::State => self.kind.state.clone(),
            Plane::Terrain if !self.is_underground() || hollow() => self.kind.terrain.clone(),
            _ => Id::NONE,
        }
    }

    /// Gives a content its one spelling: defaults filled in, and a terrain that is really a state made one.
    pub(super) fn settle(&self, mut content: Content, rules: &Rules) -> Content {
        let terrain = &content[Plane::Terrain];
        if self.is_underground()
            && !terrain.is_none()
            && let Some(state) = rules.states.iter().find(|state| state.terrain == *terrain)
        {
            content[Plane::State] = state.id.clone();
            content[Plane::Terrain] = Id::NONE;
        }
        if content[Plane::Origin] == "natural" {
            content[Plane::Origin] = Id::NONE;
        }
        for plane in [Plane::State, Plane::Terrain] {
            if content[plane].is_none() {
                content[plane] = self.default_value(plane, &content, rules);
            }
        }
        content
    }
}
