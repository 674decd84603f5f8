//! The part of a map where a siege happens.

use resvg::tiny_skia::Pixmap;

use crate::art::{Scene, ShowThrough, TileCache};
use crate::colour::Colour;
use crate::error::{Error, Result};
use crate::grid::{Coord, Grid, Point};
use crate::map::{LayerIndex, Map, Reshape};

pub(in crate::exchange) struct Closeup {
    /// Its first and last hex.
    pub block: [Coord; 2],
    grid: Grid,
    /// Of a hex, in pixels.
    pub radius: f32,
}

impl Closeup {
    /// With no hexes, it is the whole map. Its longer side has so many pixels.
    pub fn around(map: &Map, hexes: impl Iterator<Item = Coord>, side: u32) -> Self {
        const MARGIN: u32 = 7;
        let corner = Coord::new(map.grid().width() - 1, map.grid().height() - 1);
        let block = hexes.fold(None, |block, at| Some(at.grow_block(block.unwrap_or([at; 2]))));
        let [first, last] = block.unwrap_or([Coord::default(), corner]);
        let block = [
            Coord::new(first.column.saturating_sub(MARGIN), first.row.saturating_sub(MARGIN)),
            Coord::new(corner.column.min(last.column + MARGIN), corner.row.min(last.row + MARGIN)),
        ];
        let grid = Reshape::crop(map.grid(), block).grid(map.grid()).unwrap_or(map.grid());
        let [low, high] = grid.bounds();
        Self { block, grid, radius: side as f32 / (high - low).max_element() }
    }

    pub fn size(&self) -> [u32; 2] {
        let [low, high] = self.grid.bounds();
        ((high - low) * self.radius).to_array().map(|side| side.round().max(1.0) as u32)
    }

    pub fn centre(&self, at: Coord) -> Point {
        let within = Coord::new(
            at.column.saturating_sub(self.block[0].column),
            at.row.saturating_sub(self.block[0].row),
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
        let (first, part) =
            (self.block[0], map.reshaped(Reshape::crop(map.grid(), self.block)).map_err(Error::message)?);
        let wash = |at: Coord| wash(Coord::new(at.column + first.column, at.row + first.row));
        let mut scene = Scene::new(&part, layer, ShowThrough::NONE);
        scene.options.wash = Some(&wash);
        super::draw_scene(&scene, self.size(), art)
    }
}
