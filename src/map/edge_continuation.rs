//! Fills the rows and columns that a resize or a shift adds, so that they continue the map's old edge.
//!
//! A new hex takes the ground of the nearest old one: its state, terrain and biome. A river or a road runs on if it meets
//! the edge head on. Floors stay solid rock, since new hollows would change what a siege can bring down.

use rustc_hash::FxHashMap;

use super::{Cell, Content, LayerIndex, Map, Plane};
use crate::grid::Coord;
use crate::id::Id;

impl Map {
    /// Fills the new hexes. `nearest` has, for each column and for each row, the nearest one that came from the old
    /// map. A column or a row that is not new is its own nearest.
    pub(super) fn continue_edges(&mut self, nearest: &[Vec<u32>; 2]) {
        if nearest.iter().all(|lines| (0..).zip(lines).all(|(line, old)| line == *old)) {
            return;
        }
        for layer in self.layer_indices() {
            if !self.layers[layer].kind.floor {
                self.continue_edges_of(layer, nearest);
            }
        }
    }

    fn continue_edges_of(&mut self, layer: LayerIndex, [columns, rows]: &[Vec<u32>; 2]) {
        let mut continued = FxHashMap::default();
        let mut cells = vec![Cell::default(); columns.len()];
        for (row, &old_row) in (0..).zip(rows) {
            self.layers[layer].read_row(row, &mut cells);
            for (column, &old_column) in (0..).zip(columns) {
                let edge = Coord::new(old_column, old_row);
                // `beside` holds the hexes on both sides of `edge`, along the old edge. No river or road continues from
                // a corner.
                let beside = match (column == old_column, row == old_row) {
                    (true, true) => continue,
                    (true, false) => neighbouring_lines(columns, column)
                        .map(|other| other.map(|column| Coord::new(column, old_row))),
                    (false, true) => neighbouring_lines(rows, row)
                        .map(|other| other.map(|row| Coord::new(old_column, row))),
                    (false, false) => [Some(edge); 2],
                };
                let source = &self.layers[layer];
                let key = (source.cell(edge), beside.map(|at| at.map(|at| source.cell(at))));
                cells[column as usize] =
                    *continued.entry(key).or_insert_with(|| self.continuation(layer, key.0, key.1));
            }
            self.set_row(layer, row, &cells);
        }
    }

    /// The cell for a new hex that continues the old cell `edge`. A river or a road that is also in one of the cells
    /// `beside` it runs along the edge, and so is not continued.
    fn continuation(&mut self, layer: LayerIndex, edge: Cell, beside: [Option<Cell>; 2]) -> Cell {
        let old = &self.kind(edge).content;
        let mut content = Content::default();
        for plane in [Plane::State, Plane::Terrain, Plane::Biome] {
            content[plane] = old.stored(plane).clone();
        }
        let runs_on = |id: &&str| {
            self.rules.extras.find(id).is_some_and(|extra| {
                extra.look.shape.is_line()
                    && !beside.iter().flatten().any(|cell| self.kind(*cell).has_extra(&extra.id))
            })
        };
        content[Plane::Extras] = Id::set(old[Plane::Extras].members().filter(runs_on));
        self.intern(layer, content)
    }
}

/// The lines before and after `line`, where those came from the old map.
fn neighbouring_lines(nearest: &[u32], line: u32) -> [Option<u32>; 2] {
    [line.checked_sub(1), Some(line + 1)]
        .map(|other| other.filter(|other| nearest.get(*other as usize) == Some(other)))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grid::{Grid, Layout, Wrap};
    use crate::map::standard_layers::{L1, TOP};
    use crate::map::{Paint, Reshape};
    use crate::rules::Rules;

    /// Sea with fish in the left column, a river down column 2, a road along the bottom row, and a cave under all of it.
    fn coast(layout: Layout) -> Map {
        let mut map = Map::new(Grid::new(6, 4, layout, Wrap::None).unwrap(), &Rules::built_in());
        let column = |column| (0..4).map(move |row| Coord::new(column, row));
        map.paint(TOP, column(0), &Paint::put(Plane::Terrain, "ocean"));
        map.paint(TOP, column(0), &Paint::put(Plane::Resource, "fish"));
        map.paint(TOP, column(2), &Paint::put(Plane::Extras, "river"));
        map.paint(TOP, (3..5).map(|column| Coord::new(column, 3)), &Paint::put(Plane::Extras, "road"));
        map.paint(L1, map.grid().coords(), &Paint::put(Plane::State, "raw_cavern"));
        map
    }

    fn rows(map: &Map) -> Vec<String> {
        let symbol = |at: Coord| {
            let content = &map.hex(TOP, at).content;
            let planes = [Plane::Resource, Plane::Extras, Plane::Terrain];
            let id = planes.into_iter().map(|plane| &content[plane]).find(|id| !id.is_none()).unwrap();
            if *id == "road" { '=' } else { id.as_str().chars().next().unwrap() }
        };
        let grid = map.grid();
        (0..grid.height())
            .map(|row| (0..grid.width()).map(|column| symbol(Coord::new(column, row))).collect())
            .collect()
    }

    #[test]
    fn ground_and_a_river_that_meets_the_edge_go_on_but_specials_caves_and_a_road_along_the_edge_do_not() {
        for layout in Layout::ALL {
            let map = coast(layout);
            let grown = map.reshaped(Reshape { margins: [2, 1, 1, 2], ..Reshape::none(map.grid()) }).unwrap();
            assert_eq!(
                rows(&grown),
                ["oooprpppp", "oofprpppp", "oofprpppp", "oofprpppp", "oofpr==pp", "oooprpppp", "oooprpppp"]
            );
            assert_eq!(grown.grid().coords().filter(|at| grown.hex(L1, *at).hollow).count(), 6 * 4);
        }
    }

    #[test]
    fn a_shift_continues_the_edge_that_it_leaves_unless_blank_hexes_are_asked_for() {
        let map = coast(Layout::OddR);
        let shift = Reshape { shift: [2, 0], ..Reshape::none(map.grid()) };
        assert_eq!(rows(&map.reshaped(shift).unwrap())[0], "oofprp");
        assert_eq!(rows(&map.reshaped(Reshape { continues_edge: false, ..shift }).unwrap())[0], "ppfprp");
        let round = Reshape { margins: [2, 0, 0, 0], shift: [-1, 0], wrap: Wrap::X, ..shift };
        assert_eq!(rows(&map.reshaped(round).unwrap())[0], "ofprpppo");
        assert_eq!(rows(&map.reshaped(Reshape { shift: [9, 0], ..shift }).unwrap())[0], "pppppp");
    }
}
