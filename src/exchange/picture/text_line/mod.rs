//! A line of text on a picture.

mod shaping;

use resvg::tiny_skia::{FillRule, LineJoin, Paint, Path, Pixmap, Stroke, Transform};
use shaping::UNITS;

use super::{PAPER, solid};
use crate::colour::Colour;
use crate::grid::Point;

const MAX_LETTERS: usize = 120;

/// One line.
pub(super) struct TextLine {
    path: Option<Path>,
    size: f32,
    pub width: f32,
}

impl TextLine {
    pub fn new(text: &str, size: f32) -> Self {
        let letters = text.chars().take(MAX_LETTERS);
        let line: String = letters.map(|letter| if letter.is_control() { ' ' } else { letter }).collect();
        let (path, width) = shaping::outline(&line);
        Self { path, size, width: width * size / UNITS }
    }

    /// `at` is half way up the line, and so far `along` it, from 0 to 1.
    fn stroke(&self, page: &mut Pixmap, at: Point, along: f32, colour: Colour, width: f32) {
        let place = Transform::from_scale(self.size / UNITS, self.size / UNITS)
            .post_translate(at.x - along * self.width, at.y + 0.35 * self.size);
        let mut ink = Paint::default();
        ink.set_color(solid(colour));
        if let Some(path) = &self.path {
            page.fill_path(path, &ink, FillRule::Winding, place, None);
            page.stroke_path(
                path,
                &ink,
                &Stroke { width, line_join: LineJoin::Round, ..Stroke::default() },
                place,
                None,
            );
        }
    }

    pub fn draw(&self, page: &mut Pixmap, at: Point, along: f32, colour: Colour) {
        self.stroke(page, at, along, colour, 2.0);
    }

    /// Centred, and with a dark rim, to be read on a map.
    pub fn draw_on_map(&self, page: &mut Pixmap, at: Point, colour: Colour) {
        self.stroke(page, at, 0.5, PAPER, 30.0);
        self.stroke(page, at, 0.5, colour, 3.0);
    }
}
