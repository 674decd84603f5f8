//! Draws the parts of a poster that are no part of the map: its parchment and frame, its title, and its scale with a compass.

use resvg::tiny_skia::{ColorU8, FillRule, PathBuilder, Pixmap, Stroke, Transform};
use rustc_hash::FxHashMap;

use super::page_layout::{PageLayout, numbering_step};
use super::text_line::TextLine;
use super::{PictureError, solid_paint};
use crate::art::Scene;
use crate::colour::Colour;
use crate::dice::Dice;
use crate::grid::{Coord, Point, SQRT_3};

const PARCHMENT: Colour = Colour([0xec, 0xde, 0xbc]);
const AGED_PARCHMENT: Colour = Colour([0xc4, 0xa4, 0x6c]);
const PALE: Colour = Colour([0xf8, 0xf0, 0xda]);
const CRIMSON: Colour = Colour([0x8c, 0x2f, 0x24]);

/// Fills a polygon if `fill` is given, and outlines it in `ink`, `width` pixels wide.
fn polygon(page: &mut Pixmap, corners: &[Point], fill: Option<Colour>, (width, ink): (f32, Colour)) {
    let mut path = PathBuilder::new();
    path.move_to(corners[0].x, corners[0].y);
    for corner in &corners[1..] {
        path.line_to(corner.x, corner.y);
    }
    path.close();
    let Some(path) = path.finish() else { return };
    if let Some(fill) = fill {
        page.fill_path(&path, &solid_paint(fill), FillRule::Winding, Transform::identity(), None);
    }
    let paint = solid_paint(ink);
    page.stroke_path(&path, &paint, &Stroke { width, ..Stroke::default() }, Transform::identity(), None);
}

fn rectangle(low: Point, high: Point) -> [Point; 4] {
    [low, Point::new(high.x, low.y), high, Point::new(low.x, high.y)]
}

fn diamond(centre: Point, reach: Point) -> [Point; 4] {
    [Point::X, Point::Y, Point::NEG_X, Point::NEG_Y].map(|direction| centre + direction * reach)
}

/// Covers the page with parchment, which has a fine grain and darkens towards its edges.
fn draw_parchment(page: &mut Pixmap, em: f32) {
    /// The grain repeats after this many pixels, which keeps the file small.
    const GRAIN_SIDE: usize = 97;
    const SHADES: i32 = 64;
    let (width, height) = (page.width() as usize, page.height() as usize);
    let grain: Vec<_> = (0..GRAIN_SIDE * GRAIN_SIDE).map(|index| Dice::new(index as u64).below(5)).collect();
    let shades: Vec<_> = (0..SHADES)
        .map(|shade| PARCHMENT.towards(AGED_PARCHMENT, shade * 100 / SHADES).0)
        .map(|[red, green, blue]| ColorU8::from_rgba(red, green, blue, 0xff).premultiply())
        .collect();
    let ageing = |length: usize| -> Vec<usize> {
        let at = |place: usize| 26.0 * (-(place.min(length - 1 - place) as f32) / (2.2 * em)).exp();
        (0..length).map(|place| at(place) as usize).collect()
    };
    let (across, down) = (ageing(width), ageing(height));
    for (y, row) in page.pixels_mut().chunks_mut(width).enumerate() {
        let grain = &grain[y % GRAIN_SIDE * GRAIN_SIDE..][..GRAIN_SIDE];
        for ((pixel, across), grain) in row.iter_mut().zip(&across).zip(grain.iter().cycle()) {
            *pixel = shades[across + down[y] + grain];
        }
    }
}

/// Covers the page with parchment, and draws a double rule round it with a hex in each corner.
pub(super) fn draw_frame(page: &mut Pixmap, layout: &PageLayout) {
    let (em, ink) = (layout.em, layout.ink());
    draw_parchment(page, em);
    let size = Point::new(page.width() as f32, page.height() as f32);
    let rule = |inset: f32| rectangle(Point::splat(inset * em), size - inset * em);
    polygon(page, &rule(1.15), None, (0.24 * em, ink));
    polygon(page, &rule(1.65), None, (0.07 * em, ink));
    for corner in rule(1.4) {
        let hexagon = |radius: f32| -> [Point; 6] {
            std::array::from_fn(|side| {
                corner + radius * em * Point::from_angle((30.0 + 60.0 * side as f32).to_radians())
            })
        };
        polygon(page, &hexagon(1.0), Some(PARCHMENT), (0.14 * em, ink));
        polygon(page, &hexagon(0.55), Some(CRIMSON), (0.06 * em, ink));
    }
}

/// Draws a band round a panel that is dark and pale by turns, in step with the hexes.
pub(super) fn draw_band(page: &mut Pixmap, layout: &PageLayout, panel: usize) {
    let [low, high] = layout.panel_corners(panel);
    let (band, ink) = (layout.band(), layout.ink());
    let line = (0.08 * layout.em, ink);
    polygon(page, &rectangle(low - band, high + band), Some(PALE), line);
    let pitch = layout.grid.layout().spacing() * layout.radius();
    let step = pitch * numbering_step(2.5 * layout.em, pitch.min_element()) as f32;
    for (along, across) in [(Point::X, Point::Y), (Point::Y, Point::X)] {
        let length = (high - low).dot(along);
        // An odd number of bars makes both ends alike.
        let bars = (length / step.dot(along).max(1.0)) as usize | 1;
        for bar in (0..bars).step_by(2) {
            let [start, end] = [bar, bar + 1].map(|bar| low + along * length * bar as f32 / bars as f32);
            for side in [-band * across, (high - low) * across] {
                polygon(page, &rectangle(start + side, end + side + band * across), Some(ink), line);
            }
        }
    }
    polygon(page, &rectangle(low, high), None, line);
}

/// Fills the notches between the hexes at the edge of a panel's picture, each with the colour of the nearest hex.
pub(super) fn fill_notches(picture: &mut Pixmap, layout: &PageLayout, scene: &Scene<'_>) {
    let (grid, width) = (layout.grid, picture.width() as usize);
    let mut colours = FxHashMap::default();
    for (index, pixel) in picture.data_mut().as_chunks_mut::<4>().0.iter_mut().enumerate() {
        let gap = u16::from(u8::MAX - pixel[3]);
        if gap == 0 {
            continue;
        }
        let point = layout.crop.bounds[0]
            + (Point::new((index % width) as f32, (index / width) as f32) + 0.5) / layout.radius();
        let [column, row] = grid.offset(grid.layout().hex_at(point)).map(|line| line.max(0) as u32);
        let at = Coord::new(column.min(grid.width() - 1), row.min(grid.height() - 1));
        let Colour([red, green, blue]) = *colours.entry(at).or_insert_with(|| scene.edge_colour(at));
        for (channel, under) in pixel.iter_mut().zip([red, green, blue, u8::MAX]) {
            *channel = channel.saturating_add((u16::from(under) * gap / 255) as u8);
        }
    }
}

/// Writes the title between two tapering rules, and `subtitle` beneath it.
pub(super) fn draw_title(page: &mut Pixmap, layout: &PageLayout, title: &str, subtitle: Option<&str>) {
    let (em, ink) = (layout.em, layout.ink());
    let half_room = layout.width as f32 / 2.0 - layout.margin;
    let middle = Point::new(layout.width as f32 / 2.0, layout.border.max(0.6 * em) + 2.4 * em);
    let line = TextLine::heading(title, 3.0 * em, 2.0 * half_room);
    line.draw(page, middle, 0.5, ink);
    let accent = if layout.is_framed { CRIMSON } else { layout.faint_ink() };
    let start = line.width / 2.0 + 1.8 * em;
    if start + 3.0 * em < half_room {
        for side in [Point::X, Point::NEG_X] {
            let root = middle + side * (start + 0.9 * em);
            let rule = [root - 0.08 * em * Point::Y, root + 0.08 * em * Point::Y, middle + side * half_room];
            polygon(page, &rule, Some(ink), (0.02 * em, ink));
            polygon(
                page,
                &diamond(middle + side * start, em * Point::new(0.55, 0.4)),
                Some(accent),
                (0.05 * em, ink),
            );
        }
    }
    if let Some(subtitle) = subtitle {
        TextLine::heading(subtitle, 1.1 * em, 2.0 * half_room).draw(
            page,
            middle + 2.5 * em * Point::Y,
            0.5,
            accent,
        );
    }
}

/// The distance that one hex stands for.
pub(super) struct HexSpan {
    length: f64,
    /// `None` if the scale is in hexes.
    unit: Option<String>,
}

impl HexSpan {
    /// Reads a number with its unit, such as "10 km". An empty text gives a scale in hexes.
    pub fn parse(text: &str) -> Result<Self, PictureError> {
        let text = text.trim();
        if text.is_empty() {
            return Ok(Self { length: 1.0, unit: None });
        }
        let digits =
            text.find(|letter: char| !letter.is_ascii_digit() && letter != '.').unwrap_or(text.len());
        let (number, unit) = text.split_at(digits);
        // A unit that starts with a comma is the rest of a number, such as "2,5".
        let length =
            number.parse().ok().filter(|length| (0.001..=1e6).contains(length) && !unit.starts_with(','));
        let length = length.ok_or_else(|| PictureError::BadHexSpan(text.into()))?;
        Ok(Self { length, unit: Some(unit.trim().into()) })
    }

    /// The longest round distance that spans at most `max_hexes`, and the number of round parts that it has.
    fn round_distance(&self, max_hexes: f64) -> (f64, u32) {
        let max = max_hexes.max(1.0) * self.length;
        let power = 10_f64.powf(max.log10().floor());
        let rounds = [(5.0, 5), (2.0, if power == 1.0 { 2 } else { 4 })];
        let found = rounds.into_iter().find(|(leading, _)| leading * power <= max);
        let (leading, parts) = found.unwrap_or((1.0, if power == 1.0 { 1 } else { 5 }));
        (leading * power, parts)
    }

    fn describe(&self, distance: f64) -> String {
        let number = (distance * 1e6).round() / 1e6;
        let unit = self.unit.as_deref().unwrap_or(if number == 1.0 { "hex" } else { "hexes" });
        format!("{number} {unit}")
    }
}

/// Draws a scale bar at the left of its row, and a compass at the right.
pub(super) fn draw_scale(page: &mut Pixmap, layout: &PageLayout, span: &HexSpan) {
    let (em, ink) = (layout.em, layout.ink());
    let pale = if layout.is_framed { PALE } else { super::PAPER };
    let hex_width = f64::from(SQRT_3 * layout.radius());
    let (distance, parts) = span.round_distance(0.35 * f64::from(layout.width) / hex_width);
    let length = (distance / span.length * hex_width) as f32;
    let start = Point::new(layout.margin, layout.scale_top + 1.9 * em);
    for part in 0..parts {
        let [left, right] =
            [part, part + 1].map(|part| start + Point::X * length * part as f32 / parts as f32);
        let fill = if part % 2 == 0 { ink } else { pale };
        polygon(page, &rectangle(left, right + 0.5 * em * Point::Y), Some(fill), (0.08 * em, ink));
    }
    let above = start - 0.8 * em * Point::Y;
    layout.text("0", em).draw(page, above, 0.0, ink);
    layout.text(&span.describe(distance), em).draw(page, above + length * Point::X, 1.0, ink);
    if span.unit.is_some() {
        let caption = layout.text(&format!("One hex is {}", span.describe(span.length)), 0.9 * em);
        caption.draw(page, start + Point::new(length + em, 0.25 * em), 0.0, layout.faint_ink());
    }

    let centre = Point::new(layout.width as f32 - layout.margin - 1.6 * em, layout.scale_top + 2.3 * em);
    // The short points of the compass lie under the long ones. Each point has a dark half and a pale one.
    for point in [1, 3, 5, 7, 0, 2, 4, 6] {
        let direction = Point::from_angle((45.0 * point as f32 - 90.0).to_radians());
        let tip = centre + direction * em * if point % 2 == 0 { 1.6 } else { 1.05 };
        let dark = if point == 0 { CRIMSON } else { ink };
        for (side, fill) in [(1.0, dark), (-1.0, pale)] {
            let shoulder = centre + 0.28 * em * (direction + side * direction.perp());
            polygon(page, &[centre, shoulder, tip], Some(fill), (0.04 * em, ink));
        }
    }
    TextLine::heading("N", 0.85 * em, em).draw(page, centre - 2.2 * em * Point::Y, 0.5, ink);
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_scale_is_the_longest_round_distance_that_fits() {
        for (span, max_hexes, expected) in [
            ("", 0.5, "1 hex"),
            ("", 7.9, "5 hexes"),
            ("6 miles", 7.9, "20 miles"),
            (" 0.05km ", 7.9, "0.2 km"),
            ("10 km", 12.0, "100 km"),
        ] {
            let span = HexSpan::parse(span).unwrap();
            assert_eq!(span.describe(span.round_distance(max_hexes).0), expected);
        }
        assert!(["km", "0 km", "-3 km", "2,5 km", "1.2.3"].iter().all(|text| HexSpan::parse(text).is_err()));
    }
}
