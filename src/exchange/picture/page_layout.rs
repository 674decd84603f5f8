//! Where things go on a poster's page. Each layer's picture is a "panel" of the page.
//!
//! From the top down, a page has its title, its panels, its scale and its legend. A frame goes round them all.

use resvg::tiny_skia::Transform;

use super::poster_options::{Arrangement, Poster};
use super::text_line::TextLine;
use super::{FAINT_INK, INK};
use crate::colour::Colour;
use crate::grid::{Coord, Grid, OutsideMap, Point};

/// In a stack, the height of a layer's picture is scaled by this.
const STACK_FLATNESS: f32 = 0.5;
/// In a stack, a layer's picture is sheared sideways by this share of its height.
const STACK_LEAN: f32 = 0.45;
/// The colours of text on a framed page.
const SEPIA: Colour = Colour([0x35, 0x27, 0x1a]);
const FAINT_SEPIA: Colour = Colour([0x6e, 0x58, 0x3e]);

/// The block of hexes that a poster shows.
#[derive(Clone, Copy)]
pub(super) struct Crop {
    pub first: Coord,
    pub last: Coord,
    /// The top left and bottom right corners of its picture, in the plane of the hexes.
    pub bounds: [Point; 2],
}

impl Crop {
    pub fn new(corners: Option<[Coord; 2]>, grid: Grid) -> Result<Self, OutsideMap> {
        let end = Coord::new(grid.width() - 1, grid.height() - 1);
        let [one, other] = corners.unwrap_or([Coord::default(), end]);
        let [first, last] = grid.check(one)?.grow_block([grid.check(other)?; 2]);
        let place = |at: Coord| Point::new(at.column as f32, at.row as f32) * grid.layout().spacing();
        let [low, high] = grid.bounds();
        Ok(Self { first, last, bounds: [low + place(first), high - (place(end) - place(last))] })
    }

    pub fn contains(&self, at: Coord) -> bool {
        at.grow_block([self.first, self.last]) == [self.first, self.last]
    }

    pub fn coords(self) -> impl Iterator<Item = Coord> {
        let Self { first, last, .. } = self;
        (first.row..=last.row)
            .flat_map(move |row| (first.column..=last.column).map(move |column| Coord::new(column, row)))
    }

    fn extent(&self) -> Point {
        self.bounds[1] - self.bounds[0]
    }
}

pub(super) struct PageLayout {
    pub grid: Grid,
    pub crop: Crop,
    pub width: u32,
    /// The width of the export. A preview of it is narrower, and has everything smaller in proportion.
    pub full_width: u32,
    /// The size of the text, in pixels.
    pub em: f32,
    /// The room that the frame takes on each side of the page.
    pub border: f32,
    /// The distance from the side of the page to the panels.
    pub margin: f32,
    /// The size of one layer's picture, before it is transformed.
    pub size: [u32; 2],
    /// For each panel, the transform from the layer's picture to the page.
    pub transforms: Vec<Transform>,
    /// Whether each panel has the name of its layer above it.
    pub names_panels: bool,
    /// The heights on the page at which the scale starts (below the panels), and at which the legend starts (below the
    /// scale).
    pub scale_top: f32,
    pub legend_top: f32,
    pub is_framed: bool,
}

impl PageLayout {
    /// Lays out a page with `count` panels. A page that would be larger than `max_size` is shrunk to about that.
    pub fn new(poster: &Poster, grid: Grid, crop: Crop, count: usize, max_size: Option<Point>) -> Self {
        let extent = crop.extent();
        let (flatness, lean, max_columns) = match poster.arrangement {
            Arrangement::Stack => (STACK_FLATNESS, STACK_LEAN, 1),
            Arrangement::Layer | Arrangement::Sheet => {
                let columns = (1.4 * count as f32 * extent.y / extent.x).sqrt().round() as usize;
                (1.0, 0.0, columns.clamp(1, count))
            }
        };
        let rows = count.div_ceil(max_columns);
        let columns = count.div_ceil(rows);
        let panel = Point::new(extent.x + lean * extent.y, flatness * extent.y);
        let all_panels = panel * Point::new(columns as f32, rows as f32);
        // A cropped poster is meant to be seen closely, so its hexes may be larger.
        let natural_radius =
            if poster.crop.is_some() { (1400.0 / all_panels.x).clamp(28.0, 64.0) } else { 28.0 };
        let natural_width =
            (all_panels.x * (4096.0 / all_panels.max_element()).min(natural_radius)).ceil() as u32;
        let full_width =
            poster.width.unwrap_or(if poster.is_bare() { natural_width } else { natural_width.max(480) });
        let max_width = max_size.map(|max| max.x.min(max.y * all_panels.x / all_panels.y).max(1.0) as u32);
        let width = full_width.min(max_width.unwrap_or(full_width));
        let em = (full_width as f32 / 90.0).clamp(11.0, 44.0) * (width as f32 / full_width.max(1) as f32);
        let border = if poster.frame { (2.4 * em).round() } else { 0.0 };
        let names_panels =
            !poster.is_bare() && (poster.arrangement != Arrangement::Layer || poster.title.is_none());
        let [mut gap, mut above_panel, below_panels] = if poster.is_bare() {
            [0.0; 3]
        } else if poster.coordinates {
            [(em * 2.6).round(), (em * 3.6).round(), em]
        } else {
            [em.round(), (em * 2.6).round(), em]
        };
        if poster.frame {
            gap += (1.2 * em).round();
            above_panel += (1.0 * em).round();
        }
        if !names_panels && !poster.is_bare() {
            above_panel -= (1.8 * em).round();
        }
        let title_height =
            if poster.title.is_some() { (if names_panels { 4.2 } else { 6.0 }) * em } else { 0.0 };
        let top = (if poster.title.is_some() { border.max(0.6 * em) } else { border } + title_height).round();
        let radius = (width as f32 - 2.0 * border - gap * (columns + 1) as f32).max(0.0) / all_panels.x;
        let pitch = (panel * radius + Point::new(gap, above_panel)).round();
        let transform = |index: usize| {
            let corner = Point::new(border + gap + lean * extent.y * radius, top + above_panel)
                + pitch * Point::new((index % columns) as f32, (index / columns) as f32);
            Transform::from_row(1.0, 0.0, -lean, flatness, corner.x, corner.y)
        };
        let scale_top =
            top + pitch.y * rows as f32 + below_panels + if poster.frame { 0.6 * em } else { 0.0 };
        Self {
            grid,
            crop,
            width,
            full_width,
            em,
            border,
            margin: border + gap,
            size: (extent * radius).to_array().map(|side| side.round().max(f32::from(width > 0)) as u32),
            transforms: (0..count).map(transform).collect(),
            names_panels,
            scale_top,
            legend_top: scale_top + if poster.scale.is_some() { 4.7 * em } else { 0.0 },
            is_framed: poster.frame,
        }
    }

    /// The size of this page, as a share of the export's.
    pub fn shrinkage(&self) -> f32 {
        self.width as f32 / self.full_width.max(1) as f32
    }

    /// A hex's radius in pixels.
    pub fn radius(&self) -> f32 {
        self.size[0] as f32 / self.crop.extent().x
    }

    /// Converts a point in the plane of the hexes into pixels of the page.
    pub fn on_page(&self, panel: usize, point: Point) -> Point {
        let Point { x, y } = (point - self.crop.bounds[0]) * self.radius();
        let mut point = resvg::tiny_skia::Point { x, y };
        self.transforms[panel].map_point(&mut point);
        Point::new(point.x, point.y)
    }

    /// The top left and bottom right corners of the rectangle round a panel.
    pub fn panel_corners(&self, panel: usize) -> [Point; 2] {
        let Transform { kx: lean, sy: flatness, tx, ty, .. } = self.transforms[panel];
        let [width, height] = self.size.map(|side| side as f32);
        [Point::new(tx + lean * height, ty), Point::new(tx + width, ty + flatness * height)]
    }

    /// How far the band round a framed panel reaches out from it.
    pub fn band(&self) -> f32 {
        if self.is_framed { 0.5 * self.em } else { 0.0 }
    }

    pub fn ink(&self) -> Colour {
        if self.is_framed { SEPIA } else { INK }
    }

    pub fn faint_ink(&self) -> Colour {
        if self.is_framed { FAINT_SEPIA } else { FAINT_INK }
    }

    /// A line of text to be drawn on the page itself.
    pub fn text(&self, text: &str, size: f32) -> TextLine {
        let line = TextLine::new(text, size);
        if self.is_framed { line.heavier() } else { line }
    }
}

/// Returns the smallest round step at which numbers that need `room` fit along lines that are `pitch` apart.
pub(super) fn numbering_step(room: f32, pitch: f32) -> usize {
    [1, 2, 5, 10, 20, 50, 100, 200, 500].into_iter().find(|step| *step as f32 * pitch >= room).unwrap_or(1000)
}
