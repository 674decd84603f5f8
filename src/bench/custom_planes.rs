//! A map with one custom plane, painted in the patterns whose cost the benchmarks measure.

use crate::dice::Dice;
use crate::file::write_map;
use crate::grid::{CHUNK_SIDE, Coord, Grid, Layout, Wrap};
use crate::id::Id;
use crate::map::{CustomPlane, Map, PlaneValue};
use crate::rules::Rules;
use crate::text::Syntax;

#[derive(Clone, Copy)]
pub enum PlanePattern {
    /// Numbers of either sign and of any size, which is the most that a plane can cost.
    AnyFloats,
    Elevation,
    ScatteredElevation,
    /// Elevation on a small square, with the rest of the map unpainted.
    Corner,
    Danger,
    Erased,
}

impl PlanePattern {
    fn number(self, at: Coord) -> Option<f64> {
        let dice = Dice::new(at.key());
        let elevation = dice.below(9001) as f64;
        match self {
            Self::AnyFloats => Some((dice.roll() - 0.5) * 10_f64.powi(dice.with(1).below(13) as i32 - 5)),
            Self::Elevation | Self::Erased => Some(elevation),
            Self::ScatteredElevation => (dice.with(1).below(10) == 0).then_some(elevation),
            Self::Corner => (at.column < 256 && at.row < 256).then_some(elevation),
            Self::Danger => Some(dice.below(6) as f64),
        }
    }
}

pub struct PaintedPlane {
    map: Map,
    plane: CustomPlane,
}

impl PaintedPlane {
    pub fn painted_hexes(&self) -> usize {
        self.plane.painted_count()
    }

    pub fn bytes(&self) -> usize {
        self.plane.bytes()
    }

    /// Writes the map's text to nowhere, and says whether that worked.
    pub fn save(&self) -> bool {
        write_map(&self.map, Syntax::Ron, &mut std::io::sink()).is_ok()
    }
}

pub fn painted_plane(side: u32, pattern: PlanePattern) -> Option<PaintedPlane> {
    let grid = Grid::new(side, side, Layout::default(), Wrap::default()).ok()?;
    let mut map = Map::with_layers(grid, &Rules::load(&[]).ok()?, []);
    let (layer, id) = (map.surface(), Id::new("measured"));
    let plane = map.custom_plane_mut(layer, &id);
    for row in 0..side {
        let value = |column| PlaneValue::number(pattern.number(Coord::new(column, row))?).ok();
        let codes: Vec<_> = (0..side).map(|column| plane.encode(value(column).as_ref())).collect();
        plane.set_run(Coord::new(0, row), &codes);
        if (row + 1).is_multiple_of(CHUNK_SIDE) {
            plane.pack();
        }
    }
    if matches!(pattern, PlanePattern::Erased) {
        map.paint_custom(layer, &id, grid.coords(), None);
    }
    let plane = map.edit_custom_plane(layer, &id, |plane| plane.clone());
    Some(PaintedPlane { map, plane })
}
