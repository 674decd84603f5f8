//! Turns a name into outlines in its label's style, and draws them with a halo or on a ribbon.
//!
//! There is one typeface. A style spaces, slants and thickens its letters, and a curve bends their outlines.

use resvg::tiny_skia::{
    self, FillRule, LineCap, LineJoin, Paint, Path, PathBuilder, PathSegment, Pixmap, Stroke, Transform,
};

use crate::colour::Colour;
use crate::exchange::picture::text_line::{UNITS, outline};
use crate::grid::Point;
use crate::map::{Class, LabelLook, LabelStyle, Object};
use crate::rules::Rules;

const MAX_LINES: usize = 8;
/// A plain label or a note goes on in a new line after about this many letters.
const WRAP_LETTERS: usize = 32;
/// These lengths are shares of the size of the letters.
const LINE_HEIGHT: f32 = 1.2;
const MIDDLE_TO_BASELINE: f32 = 0.34;
const SPINE_STEP: f32 = 0.6;
/// Letters, halo and ribbon reach no further than this from the middle of their line.
const REACH: f32 = 0.95;
const DARK_GROUND: Colour = Colour([0x17, 0x13, 0x12]);
const LIGHT_GROUND: Colour = Colour([0xf3, 0xe8, 0xcc]);

/// The text that a city or a label shows on the map, and how it is lettered.
pub(crate) fn name_and_look(object: &Object, rules: &Rules) -> (String, LabelLook) {
    let look = if object.class == Class::City {
        LabelLook { style: LabelStyle::City, ..LabelLook::PLAIN }
    } else {
        object.look
    };
    (object.title(rules), look)
}

/// How a style changes the typeface.
struct Face {
    is_capitals: bool,
    /// The room between letters, their lean to the right, and the widening of their strokes, as shares of their size.
    spacing: f32,
    slant: f32,
    weight: f32,
}

impl Face {
    fn of(style: LabelStyle) -> Self {
        let (is_capitals, spacing, slant, weight) = match style {
            LabelStyle::Plain => (false, 0.02, 0.0, 0.045),
            LabelStyle::Sea => (false, 0.14, 0.26, 0.055),
            LabelStyle::Range => (true, 0.24, 0.14, 0.07),
            LabelStyle::Realm => (true, 0.3, 0.0, 0.08),
            LabelStyle::City => (false, 0.05, 0.0, 0.07),
            LabelStyle::Note => (false, 0.02, 0.2, 0.045),
        };
        Self { is_capitals, spacing, slant, weight }
    }
}

fn lines_of(text: &str, style: LabelStyle) -> Vec<String> {
    let wraps = matches!(style, LabelStyle::Plain | LabelStyle::Note);
    let mut lines = Vec::new();
    for paragraph in text.lines().take(MAX_LINES) {
        let mut line = String::new();
        for word in paragraph.split_inclusive(' ') {
            if wraps
                && !line.is_empty()
                && line.chars().count() + word.trim_end().chars().count() > WRAP_LETTERS
            {
                lines.push(std::mem::take(&mut line));
            }
            line.push_str(word);
        }
        lines.push(line);
    }
    lines.truncate(MAX_LINES);
    lines
}

/// Adds `path` to `into`, with each of its points moved by `shift`.
fn add_moved(into: &mut PathBuilder, path: &Path, shift: &dyn Fn(Point) -> Point) {
    let moved = |point: tiny_skia::Point| shift(Point::new(point.x, point.y) / UNITS) * UNITS;
    for segment in path.segments() {
        match segment {
            PathSegment::MoveTo(to) => into.move_to(moved(to).x, moved(to).y),
            PathSegment::LineTo(to) => into.line_to(moved(to).x, moved(to).y),
            PathSegment::QuadTo(control, to) => {
                let [control, to] = [control, to].map(moved);
                into.quad_to(control.x, control.y, to.x, to.y);
            }
            PathSegment::CubicTo(first, second, to) => {
                let [first, second, to] = [first, second, to].map(moved);
                into.cubic_to(first.x, first.y, second.x, second.y, to.x, to.y);
            }
            PathSegment::Close => into.close(),
        }
    }
}

/// A name, ready to be drawn at any size and angle. Its points are measured from its middle, in sizes of its letters.
pub(crate) struct Lettering {
    /// The outlines of the letters. The paths are [`UNITS`] times as large as the points.
    letters: Option<Path>,
    ribbon: Option<Path>,
    weight: f32,
    ink: Colour,
    /// Points along the middle of each line, so close that discs round them cover the letters.
    pub spine: Vec<Point>,
    /// The top left and bottom right corners of all that is drawn.
    pub bounds: [Point; 2],
}

impl Lettering {
    pub fn new(text: &str, look: LabelLook) -> Self {
        let face = Face::of(look.style);
        let shape = |line: &String| {
            let line = if face.is_capitals { line.to_uppercase() } else { line.clone() };
            let (path, width) = outline(line.trim_end(), face.spacing);
            (path, width / UNITS)
        };
        let lines: Vec<_> = lines_of(text, look.style).iter().map(shape).collect();
        let width = lines.iter().map(|(_, width)| *width).fold(0.0, f32::max);
        let half_height = LINE_HEIGHT * lines.len() as f32 / 2.0;
        // A short text cannot bend as far as a long one, since the feet of its letters would meet.
        let max_bend = 1.0 / (half_height + 1.0);
        let bend = (f32::from(look.curve).to_radians() / width.max(1.0)).clamp(-max_bend, max_bend);
        let bent = |point: Point| {
            if look.curve == 0 {
                return point;
            }
            let (sin, cos) = (point.x * bend).sin_cos();
            let radius = 1.0 / bend - point.y;
            Point::new(radius * sin, 1.0 / bend - radius * cos)
        };
        let mut letters = PathBuilder::new();
        let mut ribbon = PathBuilder::new();
        let mut spine = Vec::new();
        for (number, (path, width)) in lines.iter().enumerate() {
            let Some(path) = path else { continue };
            let middle = LINE_HEIGHT * (number as f32 + 0.5) - half_height;
            add_moved(&mut letters, path, &|point| {
                let below_middle = point.y + MIDDLE_TO_BASELINE;
                bent(Point::new(point.x - width / 2.0 - face.slant * below_middle, middle + below_middle))
            });
            let length = (width - 0.3).max(0.1);
            let steps = (length / SPINE_STEP).ceil();
            for step in 0..=steps as usize {
                let point = bent(Point::new(length * (step as f32 / steps - 0.5), middle));
                if step == 0 {
                    ribbon.move_to(UNITS * point.x, UNITS * point.y);
                } else {
                    ribbon.line_to(UNITS * point.x, UNITS * point.y);
                }
                spine.push(point);
            }
        }
        let grow =
            |[low, high]: [Point; 2], point: &Point| [low.min(*point - REACH), high.max(*point + REACH)];
        Self {
            letters: letters.finish(),
            ribbon: ribbon.finish().filter(|_| look.style == LabelStyle::Note),
            weight: face.weight,
            ink: look.shown_colour(),
            bounds: spine.iter().fold([Point::splat(-REACH), Point::splat(REACH)], grow),
            spine,
        }
    }

    /// Draws the name with its middle at `centre`, with letters of `size` pixels, and turned by `angle` radians.
    pub fn draw(&self, page: &mut Pixmap, centre: Point, size: f32, angle: f32) {
        let Some(letters) = &self.letters else { return };
        let transform = Transform::from_scale(size / UNITS, size / UNITS)
            .post_rotate(angle.to_degrees())
            .post_translate(centre.x, centre.y);
        let paint = |Colour([red, green, blue]), opacity| {
            let mut paint = Paint::default();
            paint.set_color_rgba8(red, green, blue, opacity);
            paint
        };
        let mut stroke = |path: &Path, width: f32, paint: Paint<'_>| {
            let (line_join, line_cap) = (LineJoin::Round, LineCap::Round);
            let stroke = Stroke { width: width * UNITS, line_join, line_cap, ..Stroke::default() };
            page.stroke_path(path, &paint, &stroke, transform, None);
        };
        // The background is tinged with the colour of the letters, so that a sea's halo is blue and a realm's is brown.
        let ground = if self.ink.is_bright() { DARK_GROUND.towards(self.ink, 9) } else { LIGHT_GROUND };
        if let Some(ribbon) = &self.ribbon {
            stroke(ribbon, 1.56, paint(DARK_GROUND, 170));
            stroke(ribbon, 1.4, paint(ground, 255));
        } else {
            stroke(letters, self.weight + 0.36, paint(ground, 60));
            stroke(letters, self.weight + 0.18, paint(ground, 225));
        }
        stroke(letters, self.weight, paint(self.ink, 255));
        page.fill_path(letters, &paint(self.ink, 255), FillRule::Winding, transform, None);
    }
}
