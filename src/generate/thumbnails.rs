//! Very small pictures of what a pass has changed, and of a field's values.
//!
//! A pixel stands for a block of hexes, and shows the most striking of them, so that a single hex is not lost. On a
//! large map it looks at only some of its hexes, which bounds the time that a picture takes. Objects always show.

use super::layer_draft::HexFlags;
use super::pass_runner::PassTrace;
use crate::art::{Scene, ShowThrough};
use crate::colour::Colour;
use crate::grid::{Coord, Grid, Site};

const MAX_SIZE: [usize; 2] = [60, 40];
/// The most hexes that one pixel looks at along each side of its block.
const MAX_SAMPLES: usize = 6;
const BACKGROUND: Colour = Colour([0x12, 0x13, 0x17]);
/// The caves or the land that a pass has left as they were.
const GROUND: Colour = Colour([0x2c, 0x2f, 0x37]);
const WHITE: Colour = Colour([0xff, 0xff, 0xff]);

#[derive(Debug)]
pub(crate) struct Thumbnail {
    /// The width and the height, in pixels.
    pub size: [usize; 2],
    /// Opaque RGBA, row by row.
    pub pixels: Vec<u8>,
}

impl Thumbnail {
    /// Gives each pixel the colour for the highest `value` among its hexes.
    fn draw<T: Ord>(grid: Grid, value: impl Fn(Site) -> T, colour: impl Fn(T) -> Colour) -> Self {
        let [low, high] = grid.bounds();
        let extent = high - low;
        let scale = (MAX_SIZE[0] as f32 / extent.x).min(MAX_SIZE[1] as f32 / extent.y);
        let size = (extent * scale).to_array().map(|side| side.round().max(1.0) as usize);
        let (width, height) = (grid.width() as usize, grid.height() as usize);
        let span = |pixel: usize, pixels: usize, hexes: usize| {
            let first = pixel * hexes / pixels;
            let end = ((pixel + 1) * hexes / pixels).max(first + 1);
            (first..end).step_by((end - first).div_ceil(MAX_SAMPLES))
        };
        let mut pixels = Vec::new();
        for y in 0..size[1] {
            for x in 0..size[0] {
                let sites = span(y, size[1], height)
                    .flat_map(|row| span(x, size[0], width).map(move |column| row * width + column));
                pixels.extend(sites.map(&value).max().map_or(BACKGROUND, &colour).0);
                pixels.push(u8::MAX);
            }
        }
        Self { size, pixels }
    }

    /// The thumbnail of a field. `values` has one value for each site. Dark is low, and bright is high.
    pub(super) fn of_field(grid: Grid, values: &[u8]) -> Self {
        Self::draw(grid, |site| values[site], |value| BACKGROUND.towards(WHITE, i32::from(value) * 90 / 255))
    }

    /// The hexes that the pass has changed, in their own colours, and its objects in white.
    pub(super) fn of_pass(trace: &PassTrace<'_>) -> Self {
        let PassTrace { draft, cells_before, .. } = trace;
        let grid = draft.kind_table.grid();
        let scene = Scene::new(&draft.kind_table, draft.index, ShowThrough::NONE);
        let ground = if draft.is_underground() { HexFlags::HOLLOW } else { HexFlags::PASSABLE };
        let value =
            |site: Site| ((draft.cells[site] != cells_before[site]).then_some(site), draft.has(site, ground));
        let mut thumbnail = Self::draw(grid, value, |value| match value {
            // Rock and chasms are as dark as the background, so every colour is lightened.
            (Some(site), _) => scene.flat_colour_of(draft.cells[site]).towards(WHITE, 25),
            (None, true) => GROUND,
            (None, false) => BACKGROUND,
        });
        for object in draft.objects.iter().skip(trace.object_count_before) {
            thumbnail.add_dot(grid, object.at);
        }
        thumbnail
    }

    /// Draws a white dot that is two pixels wide and high, or less at the edge.
    fn add_dot(&mut self, grid: Grid, at: Coord) {
        let [width, height] = self.size;
        let left = at.column as usize * width / grid.width() as usize;
        let top = at.row as usize * height / grid.height() as usize;
        for y in top..(top + 2).min(height) {
            for x in left..(left + 2).min(width) {
                self.pixels[4 * (y * width + x)..][..3].copy_from_slice(&WHITE.0);
            }
        }
    }
}
