//! Turns a line of text into outlines. Letters are joined and ordered as their script asks, and come from the
//! window's typeface or, where that lacks them, from the system's fonts.

use std::ops::Range;
use std::sync::{LazyLock, OnceLock};

use harfrust::font::Blob;
use harfrust::{Buffer, Direction, Script, ShapeOptions, ShaperFont};
use resvg::tiny_skia::{Path, PathBuilder};
use skrifa::instance::{LocationRef, Size};
use skrifa::outline::{DrawSettings, OutlinePen};
use skrifa::{FontRef, GlyphId, MetadataProvider};
use unicode_bidi::ParagraphBidiInfo;

use crate::grid::Point;

/// Letters are drawn at this size, and scaled.
pub(in crate::exchange::picture) const UNITS: f32 = 100.0;

struct Font {
    data: Blob,
    index: u32,
    shaper: harfrust::Font,
}

impl Font {
    fn new(data: Blob, index: u32) -> Option<Self> {
        Some(Self { shaper: harfrust::Font::new(data.clone(), index)?, data, index })
    }

    fn has(&self, letter: char) -> bool {
        has_outline(&self.data, self.index, letter)
    }
}

fn has_outline(data: &[u8], index: u32, letter: char) -> bool {
    let Ok(font) = FontRef::from_index(data, index) else { return false };
    font.charmap().map(letter).is_some_and(|glyph| font.outline_glyphs().get(glyph).is_some())
}

static OWN_FONT: LazyLock<Option<Font>> =
    LazyLock::new(|| Font::new(epaint_default_fonts::UBUNTU_LIGHT.into(), 0));

struct SystemFonts {
    database: fontdb::Database,
    /// The faces that are most like the window's typeface come first. Each is loaded when a letter first needs it.
    faces: Vec<(fontdb::ID, OnceLock<Option<Font>>)>,
}

static SYSTEM_FONTS: LazyLock<SystemFonts> = LazyLock::new(|| {
    let mut database = fontdb::Database::new();
    database.load_system_fonts();
    let mut faces: Vec<_> = database.faces().collect();
    faces.sort_by_key(|face| {
        let is_unusual =
            face.style != fontdb::Style::Normal || face.stretch != fontdb::Stretch::Normal || face.monospaced;
        let name = &face.post_script_name;
        (is_unusual, face.weight.0.abs_diff(fontdb::Weight::NORMAL.0), !name.contains("Sans"), name)
    });
    let faces = faces.into_iter().map(|face| (face.id, OnceLock::new())).collect();
    SystemFonts { database, faces }
});

fn system_font_with(letter: char) -> Option<&'static Font> {
    let SystemFonts { database, faces } = &*SYSTEM_FONTS;
    let has_letter = |id| database.with_face_data(id, |data, index| has_outline(data, index, letter));
    let (id, font) = faces.iter().find(|(id, _)| has_letter(*id) == Some(true))?;
    font.get_or_init(|| database.with_face_data(*id, |data, index| Font::new(data.to_vec().into(), index))?)
        .as_ref()
}

/// A stretch of text in one font and one script.
struct Run {
    bytes: Range<usize>,
    font: &'static Font,
    /// The run's writing system. It is `None` as long as the run has only spaces, digits and punctuation.
    script: Option<Script>,
}

/// Splits the `bytes` of `text` into runs, in the order of the text.
fn split_into_runs(text: &str, bytes: Range<usize>, own_font: &'static Font) -> Vec<Run> {
    let mut runs: Vec<Run> = Vec::new();
    for (offset, letter) in text[bytes.clone()].char_indices() {
        let start = bytes.start + offset;
        let end = start + letter.len_utf8();
        let script = harfrust::unicode::script(letter.into());
        let previous = runs.last().map(|run| run.font).filter(|font| font.has(letter));
        // An accent or a joiner must be shaped together with the letter before it.
        let font = if let Some(font) = previous.filter(|_| script == Script::INHERITED) {
            font
        } else if own_font.has(letter) {
            own_font
        } else {
            previous.or_else(|| system_font_with(letter)).unwrap_or(own_font)
        };
        let script = Some(script).filter(|script| ![Script::COMMON, Script::INHERITED].contains(script));
        match runs.last_mut() {
            Some(run)
                if std::ptr::eq(run.font, font)
                    && run.script.zip(script).is_none_or(|(old, new)| old == new) =>
            {
                run.bytes.end = end;
                run.script = run.script.or(script);
            }
            _ => runs.push(Run { bytes: start..end, font, script }),
        }
    }
    runs
}

/// Collects the outlines of a line from left to right.
#[derive(Default)]
struct Pen {
    path: PathBuilder,
    /// The width of the line so far.
    width: f32,
    /// Where the glyph that is being drawn has its origin.
    origin: Point,
    /// The room that is added after each letter.
    spacing: f32,
}

impl Pen {
    fn write(&mut self, text: &str, run: &Run, direction: Direction) -> Option<()> {
        let mut buffer = Buffer::new();
        buffer.push_str(&text[run.bytes.clone()]);
        buffer.set_direction(direction);
        buffer.guess_segment_properties();
        harfrust::shape(&ShaperFont::new(&run.font.shaper), &mut buffer, ShapeOptions::new()).ok()?;

        let font = FontRef::from_index(&run.font.data, run.font.index).ok()?;
        let scale = UNITS / f32::from(font.metrics(Size::unscaled(), LocationRef::default()).units_per_em);
        let outlines = font.outline_glyphs();
        // Other scripts may join their letters, which must then not be pulled apart.
        let is_spaced = run
            .script
            .is_none_or(|script| [Script::LATIN, Script::GREEK, Script::CYRILLIC].contains(&script));
        for (glyph, position) in buffer.glyph_infos().iter().zip(buffer.glyph_positions()) {
            self.origin =
                Point::new(self.width + position.x_offset as f32 * scale, -position.y_offset as f32 * scale);
            let settings = DrawSettings::unhinted(Size::new(UNITS), LocationRef::default());
            outlines.get(GlyphId::new(glyph.glyph_id))?.draw(settings, self).ok()?;
            self.width += position.x_advance as f32 * scale;
            if is_spaced && position.x_advance > 0 {
                self.width += self.spacing;
            }
        }
        Some(())
    }
}

impl OutlinePen for Pen {
    fn move_to(&mut self, x: f32, y: f32) {
        self.path.move_to(self.origin.x + x, self.origin.y - y);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.path.line_to(self.origin.x + x, self.origin.y - y);
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        let [left, base] = self.origin.to_array();
        self.path.quad_to(left + x1, base - y1, left + x, base - y);
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        let [left, base] = self.origin.to_array();
        self.path.cubic_to(left + x1, base - y1, left + x2, base - y2, left + x, base - y);
    }

    fn close(&mut self) {
        self.path.close();
    }
}

/// Returns the outlines of one line at the size [`UNITS`], from the left end of its baseline, and the line's width.
/// `spacing` is added between its letters.
pub(in crate::exchange::picture) fn outline(text: &str, spacing: f32) -> (Option<Path>, f32) {
    let Some(own_font) = OWN_FONT.as_ref().filter(|_| !text.is_empty()) else { return (None, 0.0) };
    let mut pen = Pen { spacing, ..Pen::default() };
    let (levels, stretches) = ParagraphBidiInfo::new(text, None).visual_runs(0..text.len());
    for stretch in stretches {
        let mut direction = Direction::LeftToRight;
        let mut runs = split_into_runs(text, stretch.clone(), own_font);
        if levels[stretch.start].is_rtl() {
            direction = Direction::RightToLeft;
            runs.reverse();
        }
        for run in runs {
            // A run that a damaged font cannot draw is left out, and the rest of the line is still drawn.
            let _ = pen.write(text, &run, direction);
        }
    }
    (pen.path.finish(), (pen.width - spacing).max(0.0))
}

/// Whether a text has letters that the window's typeface lacks. The first such text takes long, as it searches the system's fonts.
pub(crate) fn needs_system_fonts(text: &str) -> bool {
    let Some(own_font) = OWN_FONT.as_ref() else { return false };
    text.chars().any(|letter| !letter.is_ascii() && !own_font.has(letter))
}
