//! Growing, cropping and shifting a map, so that every hex keeps its neighbours.

use std::sync::Arc;

use super::{Cell, Map, Object, Objects};
use crate::grid::{Chunks, Coord, Grid, GridError, Hex, Layout, Wrap};

/// A new frame for a map's contents.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Reshape {
    /// Hexes added at the left, top, right and bottom. Less than 0 crops.
    pub margins: [i32; 4],
    /// Columns to the right and rows down. What leaves a wrapping side comes in at the other.
    pub shift: [i32; 2],
    pub wrap: Wrap,
}

impl Reshape {
    pub fn none(grid: Grid) -> Self {
        Self { margins: [0; 4], shift: [0; 2], wrap: grid.wrap() }
    }

    pub fn crop(grid: Grid, [first, last]: [Coord; 2]) -> Self {
        let cut = [first.column, first.row, grid.width() - 1 - last.column, grid.height() - 1 - last.row];
        let wrap =
            Wrap::new(grid.wrap().x() && cut[0] + cut[2] == 0, grid.wrap().y() && cut[1] + cut[3] == 0);
        Self { margins: cut.map(|hexes| -(hexes as i32)), shift: [0; 2], wrap }
    }

    /// Moving by an odd number of staggered lines swaps which lines are shifted.
    pub fn grid(self, old: Grid) -> Result<Grid, GridError> {
        let [left, top, right, bottom] = self.margins;
        let side = |old: u32, added: i32| old.saturating_add_signed(added);
        let moved = if old.layout().is_pointy() { top + self.shift[1] } else { left + self.shift[0] };
        let layout = Layout::ALL[old.layout() as usize ^ (moved & 1) as usize];
        Grid::new(side(old.width(), left + right), side(old.height(), top + bottom), layout, self.wrap)
    }

    /// Where the old hex (0, 0) lies on the new `grid`, or would.
    pub fn origin(self, grid: Grid) -> Hex {
        grid.hex_of_offset([0, 1].map(|axis| self.margins[axis] + self.shift[axis]))
    }

    fn along(self, axis: usize, place: u32, grid: Grid) -> Option<u32> {
        let (side, wraps) = [(grid.width(), grid.wrap().x()), (grid.height(), grid.wrap().y())][axis];
        let framed = place.checked_add_signed(self.margins[axis]).filter(|place| *place < side)?;
        let shifted = framed as i32 + self.shift[axis];
        u32::try_from(if wraps { shifted.rem_euclid(side as i32) } else { shifted })
            .ok()
            .filter(|place| *place < side)
    }

    /// Where a hex lies on the new `grid`, unless it is cut off.
    pub fn coord(self, at: Coord, grid: Grid) -> Option<Coord> {
        Some(Coord::new(self.along(0, at.column, grid)?, self.along(1, at.row, grid)?))
    }
}

impl Map {
    pub fn reshaped(&self, reshape: Reshape) -> Result<Self, GridError> {
        let (old, grid) = (self.grid, reshape.grid(self.grid)?);
        let mut map = Self { grid, objects: Objects::new(grid), ..self.clone() };
        let columns: Vec<_> = (0..old.width()).map(|column| reshape.along(0, column, grid)).collect();
        let mut from = vec![Cell::default(); old.width() as usize];
        for (layer, source) in map.layers.iter_mut().zip(&self.layers) {
            layer.cells = Chunks::new(grid);
            let mut to = vec![layer.blank; grid.width() as usize];
            for (row, new_row) in
                (0..old.height()).filter_map(|row| Some((row, reshape.along(1, row, grid)?)))
            {
                source.read_row(row, &mut from);
                for (column, cell) in
                    columns.iter().zip(&from).filter_map(|(column, cell)| Some(((*column)?, *cell)))
                {
                    to[column as usize] = cell;
                }
                layer.set_run(Coord::new(0, new_row), &to);
            }
        }
        for object in self.objects.iter() {
            reshape
                .coord(object.at, grid)
                .into_iter()
                .for_each(|at| map.objects.add(Object { at, ..Object::clone(object) }));
        }
        Arc::make_mut(&mut map.metadata).regions.retain_mut(|region| {
            let was_empty = region.hexes.is_empty();
            region.hexes = region.hexes.iter().filter_map(|at| reshape.coord(*at, grid)).collect();
            was_empty || !region.hexes.is_empty()
        });
        Ok(map)
    }

    /// The objects and regions that `reshape` would cut off, each with its place.
    pub fn losses(&self, reshape: Reshape) -> Vec<String> {
        let Ok(grid) = reshape.grid(self.grid) else { return Vec::new() };
        let is_lost = |at: &Coord| reshape.coord(*at, grid).is_none();
        let objects = self.objects.iter().filter(|object| is_lost(&object.at));
        let objects =
            objects.map(|it| format!("{} at {} on {}", it.title(&self.rules), it.at, it.layer.title()));
        let regions =
            self.metadata.regions.iter().filter(|region| region.hexes.iter().any(is_lost)).map(|region| {
                format!(
                    "{} of the region {}",
                    if region.hexes.iter().all(is_lost) { "All" } else { "Part" },
                    region.title()
                )
            });
        objects.chain(regions).collect()
    }
}
