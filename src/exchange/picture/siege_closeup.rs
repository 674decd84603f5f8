//! Draws the part of a map where a siege happens, for reports and animations.

use resvg::tiny_skia::Pixmap;

use crate::art::{Scene, ShowThrough, TileCache};
use crate::colour::Colour;
use crate::error::{Error, Result};
use crate::grid::{Coord, Grid, Point};
use crate::map::{LayerIndex, Map, Reshape};

pub(in crate::exchange) struct Closeup {
    /// The top left and the bottom right hex of the part that is shown.
    pub corners: [Coord; 2],
    /// The grid of the part that is shown.
    grid: Grid,
    /// The radius of a hex, in pixels.
    pub radius: f32,
}

impl Closeup {
    /// Frames `hexes` with a margin, or the whole map if there are none. The picture's longer side has `side`
    /// pixels.
    pub fn around(map: &Map, hexes: impl Iterator<Item = Coord>, side: u32) -> Self {
        const MARGIN: u32 = 7;
        let last_hex = Coord::new(map.grid().width() - 1, map.grid().height() - 1);
        let bounds = hexes.fold(None, |bounds, at| Some(at.grow_block(bounds.unwrap_or([at; 2]))));
        let [first, last] = bounds.unwrap_or([Coord::default(), last_hex]);
        let corners = [
            Coord::new(first.column.saturating_sub(MARGIN), first.row.saturating_sub(MARGIN)),
            Coord::new(last_hex.column.min(last.column + MARGIN), last_hex.row.min(last.row + MARGIN)),
        ];
        let grid = Reshape::crop(map.grid(), corners).grid(map.grid()).unwrap_or(map.grid());
        let [low, high] = grid.bounds();
        Self { corners, grid, radius: side as f32 / (high - low).max_element() }
    }

    pub fn size(&self) -> [u32; 2] {
        let [low, high] = self.grid.bounds();
        ((high - low) * self.radius).to_array().map(|side| side.round().max(1.0) as u32)
    }

    /// Returns the centre of one of the map's hexes in the picture.
    pub fn centre(&self, at: Coord) -> Point {
        let within = Coord::new(
            at.column.saturating_sub(self.corners[0].column),
            at.row.saturating_sub(self.corners[0].row),
        );
        (self.grid.centre(within) - self.grid.bounds()[0]) * self.radius
    }

    pub fn draw(
        &self,
        map: &Map,
        layer: LayerIndex,
        wash: impl Fn(Coord) -> Option<Colour> + Sync,
        art: &mut TileCache,
    ) -> Result<Pixmap> {
        let first = self.corners[0];
        let part = map.reshaped(Reshape::crop(map.grid(), self.corners)).map_err(Error::new)?;
        let wash = |at: Coord| wash(Coord::new(at.column + first.column, at.row + first.row));
        let mut scene = Scene::new(&part, layer, ShowThrough::NONE);
        scene.options.wash = Some(&wash);
        super::draw_scene(&scene, self.size(), art)
    }
}
