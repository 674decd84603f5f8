//! Tiles that make many hexes read as one shape.
//!
//! Each chosen hex adds a smooth bump to a field that is 1 deep inside the shape and 0 far outside. A bump
//! ends before it reaches any hex but its six neighbours, so a tile depends on seven hexes and meets the next
//! tile without a seam. Walls, coasts and pools are bands of that field.

use std::f32::consts::TAU;
use std::sync::OnceLock;

use super::tile_geometry::{Mask, Pixels, pixel_points};
use crate::grid::{Hex, Layout, Point, SQRT_3};

/// How bright the body of the rock is, which leaves room for a brighter rim under the same tint.
pub(super) const ROCK_BRIGHTNESS: f32 = 0.62;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Contour {
    Ground,
    /// Of the land. It hides the edge between the grounds of land and water.
    Coast,
    /// Of the open hexes: the rock around them, with its wall and the wall's shadow.
    Cave,
    Pool,
    PoolCore,
    Glow,
    Pit,
    /// A shape on a layer above.
    Outline,
    /// A shape on the layer below.
    Hatch,
    Shade,
}

impl Contour {
    pub const COUNT: usize = Self::Shade as usize + 1;
}

struct Sample {
    /// The share of each of the seven hexes.
    weights: [f32; 7],
    /// The same a little towards the light, which casts the shadows.
    lit: [f32; 7],
    /// From -1 to 1, for broken edges.
    grit: f32,
    /// From -1 to 1, across diagonal stripes.
    stripe: f32,
}

pub(super) struct Field(Vec<Sample>);

impl Field {
    pub fn of(layout: Layout) -> &'static Self {
        static FIELDS: [OnceLock<Field>; 2] = [const { OnceLock::new() }; 2];
        FIELDS[usize::from(layout.is_pointy())].get_or_init(|| Self::new(layout))
    }

    fn new(layout: Layout) -> Self {
        let centres: [Point; 7] = std::array::from_fn(|place| {
            Hex::NEIGHBORS_COORDS.get(place).map_or(Point::ZERO, |hex| layout.centre(*hex))
        });
        // Whole numbers of waves along both axes of the lattice repeat from hex to hex.
        let (first, second) = (centres[0], centres[1]);
        let wave = |point: Point, along_first: f32, along_second: f32, phase: f32| {
            let axial = Point::new(point.perp_dot(second), first.perp_dot(point)) / first.perp_dot(second);
            (TAU * (axial.x * along_first + axial.y * along_second) + phase).sin()
        };
        let weights = |point: Point| {
            let bumps = centres
                .map(|centre| (1.0 - point.distance_squared(centre) / (SQRT_3 * SQRT_3)).max(0.0).powi(3));
            let total: f32 = bumps.iter().sum();
            bumps.map(|bump| bump / total)
        };
        let sample = |point: Point| {
            let x = wave(point, 1.0, 2.0, 0.7) + 0.6 * wave(point, 3.0, -1.0, 2.1);
            let y = wave(point, 2.0, -1.0, 4.0) + 0.6 * wave(point, 1.0, 4.0, 1.3);
            let moved = point + Point::new(x, y) * 0.022;
            let grit = wave(point, 5.0, 2.0, 0.3) + wave(point, -3.0, 4.0, 1.9) + wave(point, 2.0, 7.0, 5.0);
            Sample {
                weights: weights(moved),
                lit: weights(moved - Point::new(0.06, 0.1)),
                grit: grit / 3.0,
                stripe: wave(point, 4.0, 5.0, 0.0),
            }
        };
        Self(pixel_points().map(sample).collect())
    }

    pub fn draw(&self, contour: Contour, mask: Mask) -> Pixels {
        let chosen: [f32; 7] = std::array::from_fn(|place| f32::from(u8::from(mask.has(place))));
        let sum =
            |weights: &[f32; 7]| weights.iter().zip(chosen).map(|(weight, chosen)| weight * chosen).sum();
        let pixel = |sample: &Sample| shade(contour, sum(&sample.weights), sum(&sample.lit), sample).0;
        self.0.iter().map(|sample| pixel(sample).map(|channel| (channel * 255.0 + 0.5) as u8)).collect()
    }
}

/// Premultiplied.
#[derive(Clone, Copy, Default)]
struct Ink([f32; 4]);

impl Ink {
    fn then(self, [red, green, blue]: [f32; 3], cover: f32) -> Self {
        let over = [red, green, blue, 1.0];
        Self(std::array::from_fn(|channel| self.0[channel] + (over[channel] - self.0[channel]) * cover))
    }
}

/// 0 at `from`, easing to 1 at `to`.
fn ramp(value: f32, from: f32, to: f32) -> f32 {
    let part = ((value - from) / (to - from)).clamp(0.0, 1.0);
    part * part * (3.0 - 2.0 * part)
}

fn shade(contour: Contour, field: f32, lit: f32, sample: &Sample) -> Ink {
    const WHITE: [f32; 3] = [1.0; 3];
    const BLACK: [f32; 3] = [0.0; 3];
    let over = |value: f32, level: f32| ramp(value, level - 0.014, level + 0.014);
    let band = |value: f32, low: f32, high: f32| over(value, low) - over(value, high);
    let ink = Ink::default();
    match contour {
        Contour::Ground => ink.then(WHITE, ramp(field, 0.37, 0.45)),
        Contour::Coast => ink
            .then(
                [0.60, 0.79, 0.82],
                (0.45 * ramp(field, 0.02, 0.16) + 0.55 * ramp(field, 0.2, 0.37)) * (1.0 - over(field, 0.52)),
            )
            .then([0.93, 0.97, 0.96], 0.55 * band(field, 0.33, 0.37))
            .then([0.89, 0.83, 0.64], over(field, 0.49) * (1.0 - ramp(field, 0.62, 0.74)))
            .then([0.25, 0.30, 0.30], 0.75 * band(field, 0.475, 0.515)),
        Contour::Cave => {
            let rough = field + 0.022 * sample.grit;
            let rim = ramp(rough, 0.08, 0.36) * (0.62 + 3.0 * (lit - field)).clamp(0.25, 1.0);
            ink.then(BLACK, 0.3 * (1.0 - ramp(field, 0.4, 0.86)))
                .then(BLACK, 0.3 * (1.0 - ramp(lit, 0.48, 0.58)) * (1.0 - ramp(field, 0.7, 0.9)))
                .then([ROCK_BRIGHTNESS + (1.0 - ROCK_BRIGHTNESS) * rim; 3], 1.0 - over(rough, 0.42))
                .then([0.16; 3], band(rough, 0.39, 0.46))
        }
        Contour::Pool => ink.then([0.45; 3], over(field, 0.44)).then(WHITE, over(field, 0.5)),
        Contour::PoolCore => ink.then(WHITE, 0.9 * ramp(field, 0.66, 0.97)),
        Contour::Glow => ink.then(WHITE, 0.42 * ramp(field, 0.0, 0.55) * (1.0 - ramp(field, 0.42, 0.6))),
        Contour::Pit => {
            let rough = field + 0.07 * sample.grit * (1.0 - ramp(field, 0.8, 1.0)) * ramp(field, 0.0, 0.2);
            let far_wall = (0.5 + 3.5 * (lit - field)).clamp(0.2, 1.0);
            ink.then(BLACK, 0.3 * ramp(rough, 0.15, 0.4))
                .then([0.70, 0.62, 0.51], over(rough, 0.38))
                .then([0.48, 0.39, 0.31].map(|channel| channel * far_wall), over(rough, 0.46))
                .then([0.02, 0.02, 0.03], ramp(rough, 0.5, 0.78))
                .then([0.08, 0.07, 0.09], band(rough, 0.35, 0.385))
        }
        Contour::Outline => ink.then(WHITE, 0.42 * band(field, 0.40, 0.45)),
        Contour::Hatch => ink
            .then(WHITE, 0.18 * over(field, 0.42) * ramp(sample.stripe, 0.45, 0.85))
            .then(WHITE, 0.55 * band(field, 0.40, 0.45) * ramp(sample.stripe, -0.3, 0.1)),
        Contour::Shade => ink.then(WHITE, 0.11 * ramp(field, 0.4, 0.6)),
    }
}
