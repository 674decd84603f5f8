//! A map as a siege sees it: columns of floors, read when they are first wanted, and put back in no time.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::chance::{CascadeChance, Defences, HitChance};
use crate::grid::Coord;
use crate::id::{Id, PlayerId};
use crate::map::{Cell, LayerIndex, Map};
use crate::rules::MAX_FLOORS;

/// Techs that players are supposed to have in place of their own. `none` stands for unclaimed hexes.
pub(crate) type TechOverrides = BTreeMap<PlayerId, Vec<Id>>;

/// The techs that `player` has in a siege: those that they are supposed to, or else their own.
pub(crate) fn supposed_techs<'a>(map: &'a Map, supposed: &'a TechOverrides, player: &PlayerId) -> &'a [Id] {
    supposed.get(player).or_else(|| map.player(player).map(|it| &it.techs)).map_or(&[], Vec::as_slice)
}

/// One bit for each floor, from the top.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct FloorSet(u8);

impl FloorSet {
    pub fn iter(self) -> impl DoubleEndedIterator<Item = usize> {
        (0..MAX_FLOORS).filter(move |floor| self.has(*floor))
    }

    pub fn has(self, floor: usize) -> bool {
        self.0 >> floor & 1 == 1
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Column {
    /// Indices into the ruleset's states. An unknown state takes no part.
    pub states: [Option<u16>; MAX_FLOORS],
    /// As the map has them. A siege changes no owner.
    cells: [Cell; MAX_FLOORS],
    base: f64,
    /// The rest follows from those above.
    pub hollow: FloorSet,
    pub undermined: FloorSet,
    pub void: FloorSet,
    damage: u8,
    keeper: Defences,
    foundation: f64,
}

impl Column {
    /// The owner of the highest undermined floor, who may be nobody. `None` where no floor is undermined.
    pub fn keeper<'a>(&self, map: &'a Map) -> Option<&'a PlayerId> {
        Some(&map.kind(self.cells[self.undermined.iter().next()?]).owner)
    }

    /// The chance that this column, as it was just before it fell, pulls `next` down. `None` where the two are not
    /// structurally connected.
    pub fn pull_on(&self, next: &Self, base: f64) -> Option<CascadeChance> {
        (self.undermined.0 & next.hollow.0 != 0).then_some(CascadeChance {
            base,
            shoring: next.keeper.shoring,
            is_stopped: self.keeper.stops_cascade || next.keeper.stops_cascade,
        })
    }
}

pub(super) struct SiegeState<'a> {
    pub map: &'a Map,
    pub techs: &'a TechOverrides,
    /// The layer of each floor.
    pub floors: Vec<LayerIndex>,
    defences: FxHashMap<Cell, Defences>,
    columns: FxHashMap<Coord, Column>,
    /// What each change replaced.
    undo: Vec<(Coord, Column)>,
    /// How many each column has taken.
    pub shots: FxHashMap<Coord, u64>,
    /// By column and place in it. 0 for an object that is lost.
    pub hit_points: FxHashMap<(Coord, usize), u8>,
}

impl<'a> SiegeState<'a> {
    pub fn new(map: &'a Map, techs: &'a TechOverrides) -> Self {
        let (defences, columns, undo, shots, hit_points) = Default::default();
        Self { map, techs, floors: map.floors().collect(), defences, columns, undo, shots, hit_points }
    }

    pub fn reset(&mut self) {
        self.columns.extend(self.undo.drain(..).rev());
        self.shots.clear();
        self.hit_points.clear();
    }

    /// As the map has it.
    pub fn read(&mut self, at: Coord) -> Column {
        let (map, mut column) = (self.map, Column::default());
        for (floor, layer) in self.floors.iter().enumerate() {
            column.cells[floor] = map.layer(*layer).cell(at);
            column.states[floor] = map.kind(column.cells[floor]).state.and_then(|it| it.try_into().ok());
        }
        // A terrain that the ruleset lacks counts as the surface's default.
        let surface = map.layer(map.surface());
        let terrain = map.kind(surface.cell(at)).terrain.or(map.kind(surface.blank()).terrain);
        column.base = terrain.map_or(0.0, |terrain| map.rules().terrains[terrain].hit_chance);
        self.worked_out(column)
    }

    fn worked_out(&mut self, Column { states, cells, base, .. }: Column) -> Column {
        let (map, supposed) = (self.map, self.techs);
        let mut column = Column { states, cells, base, foundation: 1.0, ..Column::default() };
        for floor in (0..self.floors.len()).rev() {
            let Some(state) = states[floor].map(|state| &map.rules().states[usize::from(state)]) else {
                continue;
            };
            column.damage = column.damage.max(state.damage);
            column.hollow.0 |= u8::from(state.hollow) << floor;
            column.undermined.0 |= u8::from(state.undermined) << floor;
            column.void.0 |= u8::from(!state.undermined && state.id == map.rules().siege.void_state) << floor;
            if state.undermined || state.developed {
                let owner = *self.defences.entry(cells[floor]).or_insert_with(|| {
                    let owner = &map.kind(cells[floor]).owner;
                    Defences::of(supposed_techs(map, supposed, owner), map.rules())
                });
                column.keeper = if state.undermined { owner } else { column.keeper };
                column.foundation =
                    column.foundation.min(if state.developed { owner.foundation } else { 1.0 });
            }
        }
        column
    }

    pub fn column(&mut self, at: Coord) -> Column {
        self.columns.get(&at).copied().unwrap_or_else(|| {
            let column = self.read(at);
            self.columns.insert(at, column);
            column
        })
    }

    pub fn set_state(&mut self, at: Coord, floor: usize, state: usize) {
        let mut column = self.column(at);
        self.undo.push((at, column));
        column.states[floor] = state.try_into().ok();
        let column = self.worked_out(column);
        self.columns.insert(at, column);
    }

    /// `None` for a column with no undermined floor.
    pub fn hit_chance(&mut self, at: Coord) -> Option<HitChance> {
        let column = self.column(at);
        self.hit_chance_of(&column)
    }

    pub fn hit_chance_of(&self, column: &Column) -> Option<HitChance> {
        let Column { base, undermined, damage, keeper, foundation, .. } = *column;
        let (top, factors) = (undermined.iter().next()?, &self.map.rules().siege.hollow_factors);
        let undermined_floors = undermined.0.count_ones() as usize;
        Some(HitChance {
            base,
            foundation: (foundation < base).then_some(foundation),
            undermined_floors,
            hollow_factor: factors[undermined_floors.min(factors.len()) - 1],
            dampening: keeper.dampening,
            shoring: keeper.shoring,
            keeper_layer: self.floors[top],
            damage,
        })
    }
}

/// The chance that the next shot at a column hits. `None` where nothing is undermined.
pub(crate) fn hit_chance(map: &Map, techs: &TechOverrides, at: Coord) -> Option<HitChance> {
    SiegeState::new(map, techs).hit_chance(at)
}
