//! A contact sheet: many worlds in one picture, each over its seed.

use std::path::Path;

use resvg::tiny_skia::{
    Color, LineCap, LineJoin, Paint, PathBuilder, Pixmap, PixmapPaint, Stroke, Transform,
};

use super::picture::{self, LONGEST_SIDE};
use crate::art::Art;
use crate::error::{Error, Result};
use crate::map::Map;

pub(crate) const MOST_WORLDS: usize = 400;
const GAP: u32 = 8;
const CAPTION: u32 = 20;
const SHEET_WIDTH: u32 = 2400;

/// Each digit as one stroke through points of a 5 by 9 grid, a column and a row to a point. A sheet needs no font.
const DIGITS: [&str; 10] = [
    "103041473818070110",
    "022028",
    "01103041430848",
    "01103041433424344547381807",
    "38300646",
    "400004344547381807",
    "40100107183847453404",
    "004018",
    "14030110304143341405071838474534",
    "08384741301001031444",
];

/// Each of its layers, side by side.
pub(crate) struct Tile {
    seed: u64,
    layers: Vec<Pixmap>,
}

/// How a sheet is divided.
#[derive(Clone, Copy)]
pub(crate) struct Sheet {
    across: u32,
    layer_size: [u32; 2],
    layers: u32,
}

impl Sheet {
    /// For `worlds` maps like this one, each with so many layers shown.
    pub fn new(like: &Map, worlds: usize, layers: usize) -> Self {
        let (worlds, layers) = (worlds.clamp(1, MOST_WORLDS) as f32, layers.max(1) as u32);
        let [low, high] = like.grid().bounds();
        let shape = ((high.y - low.y) / (high.x - low.x)).clamp(0.1, 4.0);
        let across = ((worlds * shape / layers as f32).sqrt().round() as u32).clamp(1, worlds as u32);
        let width = (SHEET_WIDTH / (across * layers)).clamp(64, 800);
        Self { across, layer_size: [width, (width as f32 * shape) as u32], layers }
    }

    pub fn tile(self, map: &Map, seed: u64, layers: &[usize], art: &mut Art) -> Tile {
        Tile {
            seed,
            layers: layers
                .iter()
                .filter_map(|layer| picture::draw(map, *layer, self.layer_size, art))
                .collect(),
        }
    }

    pub fn save(self, tiles: &[Tile], path: &Path) -> Result<()> {
        let [width, height] = self.layer_size;
        let pitch = [self.layers * (width + 2) + GAP, height + CAPTION + GAP];
        let size = [
            self.across * pitch[0] + GAP,
            (tiles.len() as u32).div_ceil(self.across).max(1) * pitch[1] + GAP,
        ];
        let sheet = Pixmap::new(size[0], size[1]).filter(|_| size[0].max(size[1]) <= LONGEST_SIDE);
        let mut sheet = sheet.ok_or_else(|| Error::new("the sheet would be too large").in_file(path))?;
        sheet.fill(Color::from_rgba8(0x14, 0x15, 0x18, 0xff));
        for (number, tile) in (0..).zip(tiles) {
            let (left, top) = (GAP + number % self.across * pitch[0], GAP + number / self.across * pitch[1]);
            for (place, layer) in (0..).zip(&tile.layers) {
                let left = (left + place * (width + 2)) as i32;
                sheet.draw_pixmap(
                    left,
                    top as i32,
                    layer.as_ref(),
                    &PixmapPaint::default(),
                    Transform::identity(),
                    None,
                );
            }
            write_number(&mut sheet, tile.seed, [left as f32 + 3.0, (top + height) as f32 + 5.0]);
        }
        picture::write_png(&sheet, path)
    }
}

fn write_number(sheet: &mut Pixmap, number: u64, [left, top]: [f32; 2]) {
    let mut path = PathBuilder::new();
    for (place, digit) in number.to_string().bytes().enumerate() {
        let points = DIGITS[usize::from(digit - b'0')].as_bytes().as_chunks::<2>().0;
        for (step, point) in points.iter().enumerate() {
            let [x, y] = point.map(|digit| f32::from(digit - b'0'));
            let draw = if step == 0 { PathBuilder::move_to } else { PathBuilder::line_to };
            draw(&mut path, x + 6.5 * place as f32, y);
        }
    }
    let mut ink = Paint::default();
    ink.set_color_rgba8(0xdc, 0xd8, 0xd0, 0xff);
    let stroke =
        Stroke { width: 1.1, line_cap: LineCap::Round, line_join: LineJoin::Round, ..Stroke::default() };
    if let Some(path) = path.finish() {
        sheet.stroke_path(
            &path,
            &ink,
            &stroke,
            Transform::from_scale(1.5, 1.5).post_translate(left, top),
            None,
        );
    }
}
