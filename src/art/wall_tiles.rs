//! The rock around caves. A natural cave has a rough, rounded wall, and a hall that was dug has a straight, dressed one.
//!
//! A straight wall is a band of a field that is 1 at the centre of each open hex, 0 at that of each other, and flat over the
//! triangles between them. The light comes from the top left, and the face of the wall at the top is seen.

use super::contour_tiles::{BLACK, ContourField, FieldValues, Rgba, WHITE, band, over, smoothstep};
use super::tile_geometry::{HexMask, Pixels, pixel_points};
use crate::colour::Colour;
use crate::grid::{Hex, Layout, Point, SQRT_3};

/// How bright the body of the rock is in a tile. Walls are drawn brighter than this, and get the same tint.
const DARK_ROCK: f32 = 0.3;
const PALE_ROCK: f32 = 0.62;
/// How high the face of a dressed wall is, in radii.
const FACE_HEIGHT: f32 = 0.24;
/// The length of a block. A whole number of them fits between the centres of two hexes along any wall.
const BLOCK_LENGTH: f32 = SQRT_3 / 4.0;

struct StraightField {
    centre: f32,
    /// For each triangle around the centre, the direction of its middle and the field's gradient.
    triangles: [(Point, Point); 6],
}

impl StraightField {
    fn new(mask: HexMask, layout: Layout) -> Self {
        let centre = f32::from(mask.has(HexMask::CENTRE));
        let corner = |direction: usize| {
            (layout.centre(Hex::NEIGHBORS_COORDS[direction % 6]), f32::from(mask.has(direction % 6)) - centre)
        };
        let triangles = std::array::from_fn(|direction| {
            let [(first, first_rise), (second, second_rise)] = [corner(direction), corner(direction + 1)];
            (
                first + second,
                (first.perp() * second_rise - second.perp() * first_rise) / first.perp_dot(second),
            )
        });
        Self { centre, triangles }
    }

    fn gradient(&self, point: Point) -> Point {
        let mut nearest = self.triangles[0];
        for triangle in self.triangles {
            if triangle.0.dot(point) > nearest.0.dot(point) {
                nearest = triangle;
            }
        }
        nearest.1
    }

    fn at(&self, point: Point) -> f32 {
        self.centre + self.gradient(point).dot(point)
    }

    /// How much of a joint between two blocks lies at `point`. Each `course` is shifted by half a block.
    fn joint(&self, point: Point, course: f32) -> f32 {
        let along = self.gradient(point).perp().normalize_or_zero().dot(point) / BLOCK_LENGTH + course / 2.0;
        1.0 - smoothstep((along - along.round()).abs(), 0.02, 0.06)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Wall {
    open: HexMask,
    /// Those of the open hexes that were dug.
    dug: HexMask,
    /// Whether the rock is too bright for walls to be three times as bright.
    is_pale: bool,
}

impl Wall {
    /// The wall in rock of this colour, and its tint.
    pub fn new(open: HexMask, dug: HexMask, rock: Colour) -> (Self, Colour) {
        let is_pale = rock.0.iter().any(|channel| f32::from(*channel) > 255.0 * DARK_ROCK);
        let wall = Self { open, dug, is_pale };
        (wall, Colour(rock.0.map(|channel| (f32::from(channel) / wall.brightness()) as u8)))
    }

    /// A number below 256 that no other wall has, if the wall is a natural one.
    pub fn key(self) -> Option<usize> {
        (self.dug == HexMask::NONE).then_some(2 * usize::from(self.open.0) + usize::from(self.is_pale))
    }

    fn brightness(self) -> f32 {
        if self.is_pale { PALE_ROCK } else { DARK_ROCK }
    }

    pub fn draw(self, layout: Layout) -> Pixels {
        let [open, dug] = [self.open, self.dug].map(|mask| StraightField::new(mask, layout));
        let rock = self.brightness();
        let pixel = |(point, smooth): (Point, FieldValues)| {
            let natural = || {
                let rough = smooth.field + 0.022 * smooth.grit;
                let facing = (0.55 + 3.0 * (smooth.field - smooth.lit)).clamp(0.2, 1.0);
                let rim = rock * (1.0 + 1.15 * smoothstep(rough, 0.1, 0.38) * facing);
                let foot = smooth.far + 0.03 * smooth.grit;
                let face = rock * (2.2 + 0.3 * smooth.grit - 0.7 * smoothstep(foot, 0.1, 0.36));
                Rgba::default()
                    .overlay(BLACK, 0.38 * (1.0 - smoothstep(smooth.field.min(foot + 0.06), 0.4, 0.84)))
                    .overlay([face.min(1.0); 3], 1.0 - over(foot, 0.34))
                    .overlay([0.4 * rock; 3], 0.7 * band(foot, 0.325, 0.36))
                    .overlay([rim.min(1.0); 3], 1.0 - over(rough, 0.42))
                    .overlay([0.3 * rock; 3], band(rough, 0.395, 0.445))
            };
            if self.dug == HexMask::NONE {
                return natural().bytes();
            }
            // Where a hall meets a cave, one wall turns into the other.
            let share_dug = smoothstep(dug.at(point) / open.at(point).max(0.001), 0.42, 0.58);
            match share_dug {
                0.0 => natural(),
                1.0 => dressed(&open, point, rock),
                _ => natural().mix(dressed(&open, point, rock), share_dug),
            }
            .bytes()
        };
        pixel_points().zip(ContourField::of(layout).values(self.open)).map(pixel).collect()
    }
}

/// The colour of a dressed wall at `point`, in rock that has the brightness `rock`.
fn dressed(open: &StraightField, point: Point, rock: f32) -> Rgba {
    const OUTER: f32 = 0.33;
    const INNER: f32 = 0.46;
    let field = open.at(point);
    if field < OUTER - 0.04 {
        return Rgba::default().overlay([rock; 3], 1.0);
    }
    let [middle, top] = [0.5, 1.0].map(|share| point - Point::Y * FACE_HEIGHT * share);
    let (middle_field, foot) = (open.at(middle), open.at(top));
    let course = f32::from(middle_field < INNER);
    let mortar = open.joint(Point::lerp(middle, top, 1.0 - course), course + 1.0).max(band(
        middle_field,
        INNER - 0.008,
        INNER + 0.008,
    ));
    let face = (rock * (1.75 + 0.2 * course)).min(0.8) * (1.0 - 0.4 * mortar);
    let coping = (rock * 3.1).min(1.0) * (1.0 - 0.5 * open.joint(point, 0.0));
    let shadow = 1.0 - smoothstep(field.min(open.at(top - Point::X * 0.1)), INNER, INNER + 0.2);
    Rgba::default()
        .overlay(BLACK, 0.36 * shadow)
        .overlay([face; 3], 1.0 - over(foot, INNER))
        .overlay([0.5 * rock; 3], 0.7 * band(foot, INNER - 0.01, INNER + 0.01))
        .overlay([coping; 3], 1.0 - over(field, INNER))
        .overlay([rock; 3], 1.0 - over(field, OUTER))
        .overlay(
            [0.35 * rock; 3],
            band(field, OUTER - 0.018, OUTER + 0.008) + band(field, INNER - 0.008, INNER + 0.014),
        )
}

/// A line that runs along the walls of the hexes in `mask`, and lies wholly on those hexes. It marks an owner's caves.
pub(super) fn draw_trim(mask: HexMask, layout: Layout) -> Pixels {
    let owned = StraightField::new(mask, layout);
    let pixel = |point: Point| {
        let field = owned.at(point);
        Rgba::default().overlay(WHITE, 0.07 * over(field, 0.7) + 0.75 * band(field, 0.683, 0.717)).bytes()
    };
    pixel_points().map(pixel).collect()
}
