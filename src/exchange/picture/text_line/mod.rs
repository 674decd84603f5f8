//! Draws one line of text on a picture. A line is cut to [`MAX_LETTERS`] letters, and a control character becomes a space.

mod shaping;

use resvg::tiny_skia::{FillRule, LineJoin, Path, Pixmap, Stroke, Transform};
use shaping::UNITS;

use super::{PAPER, solid_paint};
use crate::colour::Colour;
use crate::grid::Point;

const MAX_LETTERS: usize = 120;

/// The outlines of a line of text, ready to be drawn.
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

    /// Fills the letters, and strokes their outlines `width` wide in the units of the font.
    fn stroke(&self, page: &mut Pixmap, at: Point, anchor: f32, colour: Colour, width: f32) {
        let transform = Transform::from_scale(self.size / UNITS, self.size / UNITS)
            .post_translate(at.x - anchor * self.width, at.y + 0.35 * self.size);
        let paint = solid_paint(colour);
        if let Some(path) = &self.path {
            page.fill_path(path, &paint, FillRule::Winding, transform, None);
            page.stroke_path(
                path,
                &paint,
                &Stroke { width, line_join: LineJoin::Round, ..Stroke::default() },
                transform,
                None,
            );
        }
    }

    /// Draws the line with `at` half way up it. `anchor` is where `at` lies along the line: 0 at its left, and 1 at
    /// its right.
    pub fn draw(&self, page: &mut Pixmap, at: Point, anchor: f32, colour: Colour) {
        self.stroke(page, at, anchor, colour, 2.0);
    }

    /// Draws the line centred on `at` with a dark outline, so that it can be read over a map.
    pub fn draw_on_map(&self, page: &mut Pixmap, at: Point, colour: Colour) {
        self.stroke(page, at, 0.5, PAPER, 30.0);
        self.stroke(page, at, 0.5, colour, 3.0);
    }
}
