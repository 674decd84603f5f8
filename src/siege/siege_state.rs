//! A map as the engine sees it during one run: columns of floors, with the damage that the run has done so far.
//!
//! The map itself is never changed. A column is read from it when first wanted, and changes are kept in a sparse
//! table with an undo list, so that starting the next run costs only what the last one changed.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::chance::{CascadeChance, Defences, HitChance};
use crate::grid::Coord;
use crate::id::{Id, PlayerId};
use crate::map::{Cell, LayerIndex, Map};
use crate::rules::MAX_FLOORS;
use crate::survey::support_in_state;

/// The techs that a plan assumes that players have, in place of their own. The player `none` stands for unclaimed
/// hexes.
pub(crate) type TechOverrides = BTreeMap<PlayerId, Vec<Id>>;

/// Gives the techs that `player` has in a siege: those in `overrides`, or else their own.
pub(crate) fn supposed_techs<'a>(map: &'a Map, overrides: &'a TechOverrides, player: &PlayerId) -> &'a [Id] {
    let own_techs = || map.player(player).map(|player| &player.techs);
    overrides.get(player).or_else(own_techs).map_or(&[], Vec::as_slice)
}

/// A set of floors, which are counted from 0 at the top.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct FloorSet(u8);

impl FloorSet {
    pub fn iter(self) -> impl DoubleEndedIterator<Item = usize> {
        (0..MAX_FLOORS).filter(move |floor| self.contains(*floor))
    }

    pub fn contains(self, floor: usize) -> bool {
        self.0 >> floor & 1 == 1
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    fn len(self) -> u8 {
        self.0.count_ones() as u8
    }

    fn overlaps(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    fn insert_if(&mut self, floor: usize, is_member: bool) {
        self.0 |= u8::from(is_member) << floor;
    }
}

/// The floors of one hex. All fields after `base_chance` are derived from the first three.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Column {
    /// The state of each floor, as an index into the ruleset's states. A floor whose state is unknown takes no part in
    /// the siege.
    pub states: [Option<u16>; MAX_FLOORS],
    /// The cells stay as the map has them, since the engine changes no owner.
    cells: [Cell; MAX_FLOORS],
    base_chance: f64,
    pub hollow: FloorSet,
    pub undermined: FloorSet,
    pub void: FloorSet,
    damage: u8,
    keeper_defences: Defences,
    /// The cap that the foundations of the column's developed floors put on the base chance.
    foundation: f64,
    /// The least support among the hollow floors, or 1 if there is none.
    support: f64,
    weakest_floor: Option<u8>,
}

/// Two columns of one map are equal if their keys are.
type ColumnKey = ([u64; MAX_FLOORS], [u64; 2], Option<u8>);

impl Column {
    fn key(&self) -> ColumnKey {
        let state = |floor: usize| self.states[floor].map_or(0, |state| u64::from(state) + 1);
        let floors = std::array::from_fn(|floor| state(floor) << 32 | self.cells[floor].index() as u64);
        (floors, [self.base_chance, self.support].map(f64::to_bits), self.weakest_floor)
    }

    /// Gives the owner of the highest undermined floor, who may be nobody, or `None` where no floor is undermined.
    pub fn keeper<'a>(&self, map: &'a Map) -> Option<&'a PlayerId> {
        let top_floor = self.undermined.iter().next()?;
        Some(&map.kind(self.cells[top_floor]).owner)
    }

    /// Gives the chance that this column, as it was just before it fell, pulls `neighbour` down. Gives `None` where the
    /// two are not structurally connected.
    pub fn cascade_chance(&self, neighbour: &Self, base: f64) -> Option<CascadeChance> {
        let mut terms = neighbour.chance_to_give_way(base);
        terms.is_stopped |= self.keeper_defences.stops_cascade;
        self.undermined.overlaps(neighbour.hollow).then_some(terms)
    }

    /// Gives the chance that this column is pulled down by a connected neighbour whose keeper does not stop cascades.
    pub fn chance_to_give_way(&self, base: f64) -> CascadeChance {
        let Defences { shoring, stops_cascade, .. } = self.keeper_defences;
        CascadeChance { base, shoring, support: self.support, is_stopped: stops_cascade }
    }
}

pub(super) struct SiegeState<'a> {
    pub map: &'a Map,
    pub techs: &'a TechOverrides,
    /// The layer of each floor, from the top down.
    pub floors: Vec<LayerIndex>,
    /// The defences of each cell's owner are worked out once.
    defences: FxHashMap<Cell, Defences>,
    /// For each column that has been read, its index in `different_columns`.
    columns: FxHashMap<Coord, u32>,
    /// A cascade may read millions of columns, of which few differ, so equal ones are stored once.
    different_columns: Vec<Column>,
    indices: FxHashMap<ColumnKey, u32>,
    /// The undo list: for each change, the hex and the column that the change replaced.
    undo: Vec<(Coord, u32)>,
    /// The number of shots that each column has taken is part of the key of its next roll.
    pub shots_taken: FxHashMap<Coord, u64>,
    /// Hurt objects are keyed by their column and their index among its objects. A lost object has 0 HP.
    pub hit_points: FxHashMap<(Coord, usize), u8>,
}

impl<'a> SiegeState<'a> {
    pub fn new(map: &'a Map, techs: &'a TechOverrides) -> Self {
        Self {
            map,
            techs,
            floors: map.floors().collect(),
            defences: FxHashMap::default(),
            columns: FxHashMap::default(),
            different_columns: Vec::new(),
            indices: FxHashMap::default(),
            undo: Vec::new(),
            shots_taken: FxHashMap::default(),
            hit_points: FxHashMap::default(),
        }
    }

    /// Takes back everything that a run has done.
    pub fn reset(&mut self) {
        self.columns.extend(self.undo.drain(..).rev());
        self.shots_taken.clear();
        self.hit_points.clear();
    }

    /// Reads a column as the map has it, whatever the run has done to it.
    pub fn column_on_map(&mut self, at: Coord) -> Column {
        let map = self.map;
        let mut column = Column::default();
        for (floor, layer) in self.floors.iter().enumerate() {
            column.cells[floor] = map.layer(*layer).cell(at);
            column.states[floor] =
                map.kind(column.cells[floor]).state.and_then(|state| state.try_into().ok());
        }
        // A terrain that the ruleset lacks counts as the surface's default.
        let surface = map.layer(map.surface());
        let terrain = map.kind(surface.cell(at)).terrain.or(map.kind(surface.blank()).terrain);
        column.base_chance = terrain.map_or(0.0, |terrain| map.rules().terrains[terrain].hit_chance);
        self.with_derived_fields(at, column)
    }

    fn with_derived_fields(
        &mut self,
        at: Coord,
        Column { states, cells, base_chance, .. }: Column,
    ) -> Column {
        let map = self.map;
        let overrides = self.techs;
        let mut column =
            Column { states, cells, base_chance, foundation: 1.0, support: 1.0, ..Column::default() };
        // The floors are read from the bottom up, so that the highest undermined one is left as the keeper's.
        for floor in (0..self.floors.len()).rev() {
            let Some(state) = states[floor].map(|state| &map.rules().states[usize::from(state)]) else {
                continue;
            };
            column.damage = column.damage.max(state.damage);
            column.hollow.insert_if(floor, state.hollow);
            column.undermined.insert_if(floor, state.undermined);
            column.void.insert_if(floor, !state.undermined && state.id == map.rules().siege.void_state);
            if !state.undermined && !state.developed {
                continue;
            }
            let defences = *self.defences.entry(cells[floor]).or_insert_with(|| {
                Defences::of(supposed_techs(map, overrides, &map.kind(cells[floor]).owner), map.rules())
            });
            if state.undermined {
                column.keeper_defences = defences;
            }
            if state.developed {
                column.foundation = column.foundation.min(defences.foundation);
            }
        }
        if map.rules().has_support {
            self.find_weakest_floor(at, &mut column);
        }
        column
    }

    /// Sets the support of a column from its floors' present states. Of floors that are equally weak, the highest counts.
    fn find_weakest_floor(&self, at: Coord, column: &mut Column) {
        for floor in column.hollow.iter() {
            let Some(state) = column.states[floor] else { continue };
            let state = &self.map.rules().states[usize::from(state)];
            let support = support_in_state(self.map, self.floors[floor], at, state);
            if column.weakest_floor.is_none() || support < column.support {
                column.support = support;
                column.weakest_floor = Some(floor as u8);
            }
        }
    }

    /// Gives a column as the run has left it so far.
    pub fn column(&mut self, at: Coord) -> Column {
        let index = self.index_at(at);
        self.different_columns[index as usize]
    }

    #[inline]
    fn index_at(&mut self, at: Coord) -> u32 {
        if let Some(index) = self.columns.get(&at) {
            return *index;
        }
        let column = self.column_on_map(at);
        self.store(at, &column)
    }

    fn store(&mut self, at: Coord, column: &Column) -> u32 {
        let index = *self.indices.entry(column.key()).or_insert_with(|| {
            self.different_columns.push(*column);
            self.different_columns.len() as u32 - 1
        });
        self.columns.insert(at, index);
        index
    }

    pub fn set_state(&mut self, at: Coord, floor: usize, state: usize) {
        let index = self.index_at(at);
        self.undo.push((at, index));
        let mut column = self.different_columns[index as usize];
        column.states[floor] = state.try_into().ok();
        let column = self.with_derived_fields(at, column);
        self.store(at, &column);
    }

    /// Gives the chance that the next shot at a column hits, or `None` where no floor is undermined.
    pub fn hit_chance(&mut self, at: Coord) -> Option<HitChance> {
        let column = self.column(at);
        self.hit_chance_of(&column)
    }

    pub fn hit_chance_of(&self, column: &Column) -> Option<HitChance> {
        let top_floor = column.undermined.iter().next()?;
        let undermined_floors = column.undermined.len();
        let factors = &self.map.rules().siege.hollow_factors;
        Some(HitChance {
            base: column.base_chance,
            foundation: (column.foundation < column.base_chance).then_some(column.foundation),
            undermined_floors,
            hollow_factor: factors[usize::from(undermined_floors).min(factors.len()) - 1],
            dampening: column.keeper_defences.dampening,
            shoring: column.keeper_defences.shoring,
            support: column.support,
            weakest_floor: column.weakest_floor,
            keeper_layer: self.floors[top_floor],
            damage: column.damage,
        })
    }
}

/// Gives the chance that the next shot at a column of `map` hits, or `None` where no floor is undermined.
pub(crate) fn hit_chance(map: &Map, techs: &TechOverrides, at: Coord) -> Option<HitChance> {
    SiegeState::new(map, techs).hit_chance(at)
}
