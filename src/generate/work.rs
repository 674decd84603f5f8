//! What a pass works on.

use super::Settings;
use super::field::Noise;
use crate::dice::Dice;
use crate::grid::{Coord, Grid};
use crate::id::Id;
use crate::map::{HexKind, Map, Paint, Plane};

pub(super) struct Work<'a> {
    pub map: &'a mut Map,
    pub grid: Grid,
    pub layer: usize,
    pub settings: &'a Settings,
    /// Shared by all passes, for what layers have in common.
    pub world: Dice,
    /// This pass's own.
    pub dice: Dice,
}

impl Work<'_> {
    pub fn hex(&self, at: Coord) -> &HexKind {
        self.map.hex(self.layer, at)
    }

    pub fn paint(&mut self, hexes: impl IntoIterator<Item = Coord>, plane: Plane, id: impl Into<Id>) {
        self.map.paint(self.layer, hexes, &Paint::put(plane, id));
    }

    pub fn hollow_out(&mut self, hexes: impl IntoIterator<Item = Coord>) {
        let dug = self.map.rules().siege.dug_state.clone();
        self.paint(hexes, Plane::State, dug);
    }

    pub fn hexes_where(&self, test: impl Fn(Coord, &HexKind) -> bool) -> Vec<Coord> {
        self.grid.coords().filter(|at| test(*at, self.hex(*at))).collect()
    }

    /// Whether a hex has the layer's default terrain, and so is free for another.
    pub fn is_bare(&self, hex: &HexKind) -> bool {
        hex.content[Plane::Terrain] == self.map.layers()[self.layer].kind.terrain
    }

    pub fn is_hot(&self, hex: &HexKind) -> bool {
        hex.terrain.is_some_and(|terrain| self.map.rules().terrains[terrain].heat > 0)
    }

    pub fn noise(&self, name: &str, scale: f64, octaves: usize) -> Noise {
        Noise::new(self.grid, self.dice.named(name), scale, octaves)
    }

    /// How many things to make, given how many suit a thousand hexes at a slider's middle. A slider above 0
    /// gives at least one.
    pub fn count(&self, per_thousand: f64, slider: f64) -> usize {
        (per_thousand * 2.0 * slider * self.grid.area() as f64 / 1000.0).ceil() as usize
    }

    /// Whether a cave may be at `at`: the rim of the map stays rock, except where it wraps.
    pub fn is_inside(&self, at: Coord) -> bool {
        let inside = |place: u32, side: u32, wraps: bool| wraps || side < 8 || (1..side - 1).contains(&place);
        let (grid, wrap) = (self.grid, self.grid.wrap());
        inside(at.column, grid.width(), wrap.x()) && inside(at.row, grid.height(), wrap.y())
    }

    /// A random hex, and another about `length` away. `None` if the second is off the map.
    pub fn ends(&self, dice: Dice, length: u32) -> Option<[Coord; 2]> {
        let from = self.grid.coord_of_index(dice.named("from").below(self.grid.area()));
        let mut ring = self.grid.hex(from).ring(length);
        let to = ring.nth(dice.named("to").below(ring.len()))?;
        Some([from, self.grid.coord(to)?])
    }
}
