//! Text on a picture, in the window's typeface. Letters that it lacks come from the system's fonts.

use std::sync::LazyLock;

use resvg::tiny_skia::{FillRule, LineJoin, Paint, Path, PathBuilder, Pixmap, Stroke, Transform};
use skrifa::instance::{LocationRef, Size};
use skrifa::outline::{DrawSettings, OutlinePen};
use skrifa::{FontRef, MetadataProvider};

use super::{PAPER, solid};
use crate::colour::Colour;
use crate::grid::Point;

/// Letters are drawn at this size, and scaled.
const UNITS: f32 = 100.0;
const LONGEST: usize = 120;

static SYSTEM: LazyLock<fontdb::Database> = LazyLock::new(|| {
    let mut fonts = fontdb::Database::new();
    fonts.load_system_fonts();
    fonts
});

#[derive(Default)]
struct Pen {
    path: PathBuilder,
    left: f32,
}

impl OutlinePen for Pen {
    fn move_to(&mut self, x: f32, y: f32) {
        self.path.move_to(self.left + x, -y);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.path.line_to(self.left + x, -y);
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        self.path.quad_to(self.left + x1, -y1, self.left + x, -y);
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        self.path.cubic_to(self.left + x1, -y1, self.left + x2, -y2, self.left + x, -y);
    }

    fn close(&mut self) {
        self.path.close();
    }
}

impl Pen {
    fn write_with(&mut self, font: &[u8], index: u32, letter: char) -> Option<()> {
        let (font, size) = (FontRef::from_index(font, index).ok()?, Size::new(UNITS));
        let glyph = font.charmap().map(letter)?;
        font.outline_glyphs()
            .get(glyph)?
            .draw(DrawSettings::unhinted(size, LocationRef::default()), self)
            .ok()?;
        self.left += font.glyph_metrics(size, LocationRef::default()).advance_width(glyph)?;
        Some(())
    }

    fn write(&mut self, letter: char) {
        let own = epaint_default_fonts::UBUNTU_LIGHT;
        let _ = self
            .write_with(own, 0, letter)
            .or_else(|| {
                SYSTEM.faces().find_map(|face| {
                    SYSTEM.with_face_data(face.id, |font, index| self.write_with(font, index, letter))?
                })
            })
            .or_else(|| self.write_with(own, 0, '?'));
    }
}

/// One line.
pub(super) struct Words {
    path: Option<Path>,
    size: f32,
    pub width: f32,
}

impl Words {
    pub fn new(text: &str, size: f32) -> Self {
        let mut pen = Pen::default();
        text.chars()
            .take(LONGEST)
            .for_each(|letter| pen.write(if letter.is_control() { ' ' } else { letter }));
        Self { width: pen.left * size / UNITS, path: pen.path.finish(), size }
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
