//! A map as a siege sees it: columns of floors, under a sparse overlay that resets in no time.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::chance::{Defences, HitChance};
use crate::grid::Coord;
use crate::id::Id;
use crate::map::{Map, Plane};
use crate::rules::{MOST_FLOORS, State};

/// Techs that players are supposed to have in place of their own. `none` stands for unclaimed hexes.
pub(crate) type TechOverrides = BTreeMap<Id, Vec<Id>>;

/// The techs that `player` has in a siege: those that they are supposed to, or else their own.
pub(crate) fn supposed_techs<'a>(map: &'a Map, supposed: &'a TechOverrides, player: &Id) -> &'a [Id] {
    supposed.get(player).or_else(|| map.player(player).map(|it| &it.techs)).map_or(&[], Vec::as_slice)
}

/// One bit for each floor, from the top.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct FloorSet(pub u8);

impl FloorSet {
    pub fn iter(self) -> impl DoubleEndedIterator<Item = usize> {
        (0..MOST_FLOORS).filter(move |floor| self.0 >> floor & 1 == 1)
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Column {
    /// Indices into the ruleset's states. An unknown state takes no part.
    pub states: [Option<usize>; MOST_FLOORS],
    pub shots: u64,
}

pub(super) struct Site<'a> {
    pub map: &'a Map,
    /// The layer of each floor.
    pub floors: Vec<usize>,
    techs: &'a TechOverrides,
    defences: FxHashMap<&'a Id, Defences>,
    pub columns: FxHashMap<Coord, Column>,
    /// By column and place in it. 0 for an object that is lost.
    pub hit_points: FxHashMap<(Coord, usize), u8>,
}

impl<'a> Site<'a> {
    pub fn new(map: &'a Map, techs: &'a TechOverrides) -> Self {
        let (defences, columns, hit_points) = Default::default();
        Self { map, floors: map.floors().collect(), techs, defences, columns, hit_points }
    }

    pub fn reset(&mut self) {
        self.columns.clear();
        self.hit_points.clear();
    }

    pub fn column(&self, at: Coord) -> Column {
        self.columns.get(&at).copied().unwrap_or_else(|| {
            let state = |floor: usize| self.map.hex(*self.floors.get(floor)?, at).state;
            Column { states: std::array::from_fn(state), shots: 0 }
        })
    }

    pub fn column_mut(&mut self, at: Coord) -> &mut Column {
        let column = self.column(at);
        self.columns.entry(at).or_insert(column)
    }

    pub fn state(&self, column: &Column, floor: usize) -> Option<&'a State> {
        column.states[floor].map(|state| &self.map.rules().states[state])
    }

    pub fn floors_where(&self, column: &Column, test: impl Fn(&State) -> bool) -> FloorSet {
        let passing = (0..self.floors.len()).filter(|floor| self.state(column, *floor).is_some_and(&test));
        FloorSet(passing.fold(0, |set, floor| set | 1 << floor))
    }

    fn owner_defences(&mut self, at: Coord, floor: usize) -> Defences {
        let (map, supposed) = (self.map, self.techs);
        let owner = &map.hex(self.floors[floor], at).content[Plane::Owner];
        *self
            .defences
            .entry(owner)
            .or_insert_with(|| Defences::of(supposed_techs(map, supposed, owner), map.rules()))
    }

    /// Those of the owner of the topmost undermined floor.
    pub fn keeper_defences(&mut self, at: Coord, column: &Column) -> Defences {
        let top = self.floors_where(column, |state| state.undermined).iter().next();
        top.map_or(Defences::NONE, |floor| self.owner_defences(at, floor))
    }

    /// `None` for a column with no undermined floor.
    pub fn hit_chance(&mut self, at: Coord) -> Option<HitChance> {
        let (rules, column) = (self.map.rules(), self.column(at));
        let undermined = self.floors_where(&column, |state| state.undermined);
        let top = undermined.iter().next()?;
        let keeper = self.owner_defences(at, top);
        let surface = self.map.surface();
        // A terrain that the ruleset lacks counts as the surface's default.
        let terrain =
            self.map.hex(surface, at).terrain.or(self.map.kind(self.map.layers()[surface].blank()).terrain);
        let base = terrain.map_or(0.0, |terrain| rules.terrains[terrain].hit_chance);
        let developed = self.floors_where(&column, |state| state.developed);
        let foundation =
            developed.iter().map(|floor| self.owner_defences(at, floor).foundation).fold(1.0, f64::min);
        let (undermined_floors, factors) = (undermined.iter().count(), &rules.siege.hollow_factors);
        Some(HitChance {
            base,
            foundation: (foundation < base).then_some(foundation),
            undermined_floors,
            hollow_factor: factors[undermined_floors.min(factors.len()) - 1],
            dampening: keeper.dampening,
            shoring: keeper.shoring,
            keeper_layer: self.floors[top],
            damage: (0..self.floors.len())
                .filter_map(|floor| self.state(&column, floor))
                .map(|it| it.damage)
                .max()?,
        })
    }
}

/// The chance that the next shot at a column hits. `None` where nothing is undermined.
pub(crate) fn hit_chance(map: &Map, techs: &TechOverrides, at: Coord) -> Option<HitChance> {
    Site::new(map, techs).hit_chance(at)
}
