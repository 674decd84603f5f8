//! Growing, cropping and shifting a map.
//!
//! Every hex keeps its neighbours, so a move by an odd number of staggered lines changes the map's layout. Objects,
//! regions and the hexes of fields move with their ground, and those that are cut off are dropped.

use std::sync::Arc;

use super::links::{hexes_of, moved_item};
use super::records::Record;
use super::scenario::Target;
use super::{Cell, Map, Object, Objects};
use crate::grid::{Chunks, Coord, Grid, GridError, Hex, Wrap};

/// A change of a map's size or a shift of its contents.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Reshape {
    /// The hexes to add at the left, top, right and bottom. A negative number crops.
    pub margins: [i32; 4],
    /// The columns to move to the right, and the rows to move down. On a map that wraps, the hexes that leave one side
    /// come in at the opposite side.
    pub shift: [i32; 2],
    pub wrap: Wrap,
    /// Whether the new hexes continue the map's old edge. Otherwise they are blank.
    pub continues_edge: bool,
}

impl Reshape {
    pub fn none(grid: Grid) -> Self {
        Self { margins: [0; 4], shift: [0; 2], wrap: grid.wrap(), continues_edge: true }
    }

    pub fn crop(grid: Grid, [first, last]: [Coord; 2]) -> Self {
        let cut = [first.column, first.row, grid.width() - 1 - last.column, grid.height() - 1 - last.row];
        let wrap =
            Wrap::new(grid.wrap().x() && cut[0] + cut[2] == 0, grid.wrap().y() && cut[1] + cut[3] == 0);
        Self { margins: cut.map(|hexes| -(hexes as i32)), wrap, ..Self::none(grid) }
    }

    /// The grid that a map on `old` has after this reshape.
    pub fn grid(self, old: Grid) -> Result<Grid, GridError> {
        let [left, top, right, bottom] = self.margins;
        let side = |old: u32, added: i32| old.saturating_add_signed(added);
        let moved = if old.layout().is_pointy() { top + self.shift[1] } else { left + self.shift[0] };
        let layout = old.layout().moved_by_lines(moved);
        Grid::new(side(old.width(), left + right), side(old.height(), top + bottom), layout, self.wrap)
    }

    /// Where the old hex (0, 0) lies on the new `grid`. It may be off the map.
    pub fn origin(self, grid: Grid) -> Hex {
        grid.hex_of_offset([0, 1].map(|axis| self.margins[axis] + self.shift[axis]))
    }

    /// The new number of a column (`axis` 0) or a row (`axis` 1), unless it is cut off.
    fn moved_line(self, axis: usize, line: u32, grid: Grid) -> Option<u32> {
        let (side, wraps) = [(grid.width(), grid.wrap().x()), (grid.height(), grid.wrap().y())][axis];
        let framed = line.checked_add_signed(self.margins[axis]).filter(|line| *line < side)?;
        let shifted = framed as i32 + self.shift[axis];
        u32::try_from(if wraps { shifted.rem_euclid(side as i32) } else { shifted })
            .ok()
            .filter(|line| *line < side)
    }

    /// For each column (`axis` 0) or row (`axis` 1) of the new `grid`, the nearest one that comes from the `old` grid. The
    /// result is `None` if no line does.
    fn nearest_old_lines(self, axis: usize, old: Grid, grid: Grid) -> Option<Vec<u32>> {
        let side_of = |grid: Grid| [grid.width(), grid.height()][axis];
        let side = side_of(grid) as i32;
        let wraps = [grid.wrap().x(), grid.wrap().y()][axis];
        let mut kept = (0..side_of(old)).filter(|line| self.moved_line(axis, *line, grid).is_some());
        let first = kept.next()?;
        let last = kept.next_back().unwrap_or(first);
        let nearest = |line: i32| {
            let unshifted = line - self.shift[axis];
            let framed = if wraps { unshifted.rem_euclid(side) } else { unshifted };
            self.moved_line(axis, (framed - self.margins[axis]).clamp(first as i32, last as i32) as u32, grid)
        };
        (0..side).map(nearest).collect()
    }

    /// Where a hex lies on the new `grid`, unless it is cut off.
    pub fn coord(self, at: Coord, grid: Grid) -> Option<Coord> {
        Some(Coord::new(self.moved_line(0, at.column, grid)?, self.moved_line(1, at.row, grid)?))
    }
}

impl Map {
    pub fn reshaped(&self, reshape: Reshape) -> Result<Self, GridError> {
        let (old, grid) = (self.grid, reshape.grid(self.grid)?);
        let mut map = Self { grid, objects: Objects::new(grid), ..self.clone() };
        let columns: Vec<_> = (0..old.width()).map(|column| reshape.moved_line(0, column, grid)).collect();
        let mut from = vec![Cell::default(); old.width() as usize];
        for (layer, source) in map.layers.iter_mut().zip(&self.layers) {
            layer.cells = Chunks::new(grid);
            layer.custom_planes =
                source.custom_planes.moved(grid, &columns, |row| reshape.moved_line(1, row, grid));
            let mut to = vec![layer.blank; grid.width() as usize];
            for row in 0..old.height() {
                let Some(new_row) = reshape.moved_line(1, row, grid) else { continue };
                source.read_row(row, &mut from);
                for (column, cell) in columns.iter().zip(&from) {
                    if let Some(column) = column {
                        to[*column as usize] = *cell;
                    }
                }
                layer.set_run(Coord::new(0, new_row), &to);
            }
        }
        if reshape.continues_edge
            && let [Some(columns), Some(rows)] = [0, 1].map(|axis| reshape.nearest_old_lines(axis, old, grid))
        {
            map.continue_edges(&[columns, rows]);
        }
        for object in self.objects.iter() {
            if let Some(at) = reshape.coord(object.at, grid) {
                map.objects.add(Object { at, ..Object::clone(object) });
            }
        }
        Arc::make_mut(&mut map.metadata).regions.retain_mut(|region| {
            let was_empty = region.hexes.is_empty();
            region.hexes = region.hexes.iter().filter_map(|at| reshape.coord(*at, grid)).collect();
            was_empty || !region.hexes.is_empty()
        });
        map.metadata_mut().scenario.retarget(&|target| self.move_target(target, reshape, grid));
        map.rewrite_links(|_, field, item| moved_item(field, item, |at| reshape.coord(at, grid)));
        Ok(map)
    }

    /// Moves a target as `reshape` moves the map onto `grid`, and says whether any of the target is left. A region that
    /// the map lacks already is not lost by the reshape.
    pub fn move_target(&self, target: &mut Target, reshape: Reshape, grid: Grid) -> bool {
        match target {
            Target::Hex(at) => {
                let Some(moved) = reshape.coord(*at, grid) else { return false };
                *at = moved;
                true
            }
            Target::Region(id) => self.region(id).is_none_or(|region| {
                region.hexes.is_empty() || region.hexes.iter().any(|at| reshape.coord(*at, grid).is_some())
            }),
        }
    }

    /// Describes each object, region, objective, trigger and value of a field that `reshape` would cut off.
    pub fn losses(&self, reshape: Reshape) -> Vec<String> {
        let Ok(grid) = reshape.grid(self.grid) else { return Vec::new() };
        let is_lost = |at: &Coord| reshape.coord(*at, grid).is_none();
        let mut losses = Vec::new();
        for object in self.objects.iter().filter(|object| is_lost(&object.at)) {
            losses.push(format!(
                "{} at {} on {}",
                object.title(&self.rules),
                object.at,
                object.layer.title()
            ));
        }
        for region in self.metadata.regions.iter().filter(|region| region.hexes.iter().any(is_lost)) {
            let extent = if region.hexes.iter().all(is_lost) { "All" } else { "Part" };
            losses.push(format!("{extent} of the region {}", region.title()));
        }
        for (record, properties) in self.records().filter(|_| !self.rules.fields.is_empty()) {
            let is_holder_lost = matches!(&record, Record::Object(object) if is_lost(&object.at));
            for (field, item) in record.holder().items(&self.rules, properties).filter(|_| !is_holder_lost) {
                let hexes = hexes_of(field, item);
                if hexes.iter().any(is_lost) {
                    let extent = if hexes.iter().all(is_lost) { "" } else { "Part of " };
                    losses.push(format!("{extent}{} of {}", field.name, record.title(&self.rules)));
                }
            }
        }
        losses.extend(
            self.metadata.scenario.clone().retarget(&|target| self.move_target(target, reshape, grid)),
        );
        losses
    }
}
