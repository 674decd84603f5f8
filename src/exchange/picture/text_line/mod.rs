//! Draws one line of text on a picture. A line is cut to [`MAX_LETTERS`] letters, and a control character becomes a space.

mod shaping;

use resvg::tiny_skia::{FillRule, LineJoin, Path, Pixmap, Stroke, Transform};
pub(super) use shaping::UNITS;
pub(crate) use shaping::needs_system_fonts;

use super::{PAPER, solid_paint};
use crate::colour::Colour;
use crate::grid::Point;

const MAX_LETTERS: usize = 120;

/// Returns the outlines of a line at the size [`UNITS`], from the left end of its baseline, and the line's width. `spacing` is the
/// room between letters, as a share of their size.
pub(super) fn outline(text: &str, spacing: f32) -> (Option<Path>, f32) {
    let letters = text.chars().take(MAX_LETTERS);
    let line: String = letters.map(|letter| if letter.is_control() { ' ' } else { letter }).collect();
    shaping::outline(&line, spacing * UNITS)
}

/// Draws one line of text, `size` pixels high and centred on the pixel `at`, with a dark halo so that it can be read over a map.
pub(crate) fn draw_text_with_halo(page: &mut Pixmap, text: &str, size: f32, at: Point, colour: Colour) {
    TextLine::new(text, size).draw_with_halo(page, at, colour);
}

/// The outlines of a line of text, ready to be drawn.
pub(super) struct TextLine {
    path: Option<Path>,
    size: f32,
    /// How much the strokes of the letters are widened, in the units of the font.
    weight: f32,
    pub width: f32,
}

impl TextLine {
    /// Draws the line centred on `at`, with a dark halo.
    pub fn draw_with_halo(&self, page: &mut Pixmap, at: Point, colour: Colour) {
        self.stroke(page, at, 0.5, PAPER, 30.0);
        self.stroke(page, at, 0.5, colour, 3.0);
    }

    pub fn new(text: &str, size: f32) -> Self {
        let (path, width) = outline(text, 0.0);
        Self { path, size, weight: 2.0, width: width * size / UNITS }
    }

    /// A line in bold, spaced capitals. It is made smaller than `size` where it would be wider than `max_width`.
    pub fn heading(text: &str, size: f32, max_width: f32) -> Self {
        let (path, width) = outline(&text.to_uppercase(), 0.16);
        let size = size.min(max_width.max(1.0) * UNITS / width.max(1.0));
        Self { path, size, weight: 5.0, width: width * size / UNITS }
    }

    /// Makes the strokes of the letters heavier, as dark text on a light page needs.
    pub fn heavier(self) -> Self {
        Self { weight: self.weight + 1.5, ..self }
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
        self.stroke(page, at, anchor, colour, self.weight);
    }
}
