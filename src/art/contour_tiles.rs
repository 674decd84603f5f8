//! Tiles that make many hexes read as one shape.
//!
//! Each chosen hex adds a smooth bump to a field that is 1 deep inside the shape and 0 far outside. A bump
//! ends before it reaches any hex but its six neighbours, so a tile depends on seven hexes and meets the next
//! tile without a seam. Walls, coasts and pools are bands of that field.

use std::f32::consts::TAU;
use std::sync::OnceLock;

use super::tile_geometry::{HexMask, Pixels, pixel_points};
use crate::grid::{Hex, Layout, Point, SQRT_3};

pub(super) const WHITE: [f32; 3] = [1.0; 3];
pub(super) const BLACK: [f32; 3] = [0.0; 3];
/// How many floors of a hole have a wall of their own.
pub(super) const HOLE_LEVELS: u8 = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Contour {
    /// The colour of the ground of the chosen hexes.
    Ground,
    /// The shore of the chosen hexes, which are land. It hides the edge between the grounds of land and water.
    Coast,
    /// The colour of a water, which fades into that of another over a whole hex.
    Seabed,
    Pool,
    PoolCore,
    Glow,
    Pit,
    /// One floor of a hole through which a lower floor is seen. The level is below [`HOLE_LEVELS`].
    Hole(u8),
    /// The outline of the caves on the layer above.
    Outline,
    /// The hatching of the caves on the layer below.
    Hatch,
    /// The shade of the sea above.
    Shade,
}

impl Contour {
    /// A number below 16 that no other contour has.
    pub fn key(self) -> usize {
        match self {
            Self::Ground => 0,
            Self::Coast => 1,
            Self::Seabed => 2,
            Self::Pool => 3,
            Self::PoolCore => 4,
            Self::Glow => 5,
            Self::Pit => 6,
            Self::Outline => 7,
            Self::Hatch => 8,
            Self::Shade => 9,
            Self::Hole(level) => 10 + usize::from(level),
        }
    }
}

/// What is known about one pixel of a tile before any hexes are chosen.
struct Sample {
    /// The share that each of the seven hexes has in the field at this pixel.
    weights: [f32; 7],
    /// The shares at a point a little nearer to the light. Their difference from `weights` casts the shadows.
    lit: [f32; 7],
    /// The shares at a point farther up. Their difference from `weights` is the face of a wall.
    far: [f32; 7],
    /// Noise from -1 to 1, which breaks up edges.
    grit: f32,
    /// A wave from -1 to 1, which makes diagonal stripes.
    stripe: f32,
}

/// One sample for each pixel of a tile. It is computed once for each orientation of hex.
pub(super) struct ContourField(Vec<Sample>);

impl ContourField {
    pub fn of(layout: Layout) -> &'static Self {
        static FIELDS: [OnceLock<ContourField>; 2] = [const { OnceLock::new() }; 2];
        FIELDS[usize::from(layout.is_pointy())].get_or_init(|| Self::new(layout))
    }

    fn new(layout: Layout) -> Self {
        let centres: [Point; 7] = std::array::from_fn(|index| {
            Hex::NEIGHBORS_COORDS.get(index).map_or(Point::ZERO, |hex| layout.centre(*hex))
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
                far: weights(moved - Point::new(0.0, 0.24)),
                grit: grit / 3.0,
                stripe: wave(point, 4.0, 5.0, 0.0),
            }
        };
        Self(pixel_points().map(sample).collect())
    }

    /// The field of the hexes in `mask` at each pixel.
    pub fn values(&self, mask: HexMask) -> impl Iterator<Item = FieldValues> {
        let chosen: [f32; 7] = std::array::from_fn(|index| f32::from(u8::from(mask.has(index))));
        self.0.iter().map(move |sample| {
            let (mut field, mut lit, mut far) = (0.0, 0.0, 0.0);
            for (index, chosen) in chosen.iter().enumerate() {
                field += sample.weights[index] * chosen;
                lit += sample.lit[index] * chosen;
                far += sample.far[index] * chosen;
            }
            FieldValues { field, lit, far, grit: sample.grit, stripe: sample.stripe }
        })
    }

    pub fn draw(&self, contour: Contour, mask: HexMask) -> Pixels {
        self.values(mask).map(|values| shade(contour, values).bytes()).collect()
    }
}

/// The field at one pixel, at a point a little nearer to the light, and at one farther up, with the pixel's noise.
#[derive(Clone, Copy)]
pub(super) struct FieldValues {
    pub field: f32,
    pub lit: f32,
    pub far: f32,
    pub grit: f32,
    stripe: f32,
}

/// A premultiplied colour, whose channels are from 0 to 1.
#[derive(Clone, Copy, Default)]
pub(super) struct Rgba([f32; 4]);

impl Rgba {
    /// Paints a colour over this one, with the opacity `cover`.
    pub fn overlay(self, [red, green, blue]: [f32; 3], cover: f32) -> Self {
        self.mix(Self([red, green, blue, 1.0]), cover)
    }

    pub fn mix(self, other: Self, share: f32) -> Self {
        let mix = |channel: usize| self.0[channel] + (other.0[channel] - self.0[channel]) * share;
        Self([mix(0), mix(1), mix(2), mix(3)])
    }

    pub fn bytes(self) -> [u8; 4] {
        let byte = |channel: usize| (self.0[channel] * 255.0 + 0.5) as u8;
        [byte(0), byte(1), byte(2), byte(3)]
    }
}

/// Eases from 0 where `value` is `from` to 1 where it is `to`.
pub(super) fn smoothstep(value: f32, from: f32, to: f32) -> f32 {
    let part = ((value - from) / (to - from)).clamp(0.0, 1.0);
    part * part * (3.0 - 2.0 * part)
}

/// Returns 1 where `value` is above `level`, and 0 where it is below, with a smooth edge.
pub(super) fn over(value: f32, level: f32) -> f32 {
    smoothstep(value, level - 0.014, level + 0.014)
}

pub(super) fn band(value: f32, low: f32, high: f32) -> f32 {
    over(value, low) - over(value, high)
}

/// The broken edge of one floor of a hole, and the wall below it. Each floor's edge lies inside the edge of the floor
/// above, and the wall at the top of the picture is the one that is seen.
fn hole(level: u8, FieldValues { field, lit, far, grit, .. }: FieldValues) -> Rgba {
    let (edge, foot) = [(0.41, 0.66), (0.745, 0.845), (0.895, 0.96)][usize::from(level)];
    let rough = field + 0.05 * grit * smoothstep(field, 0.0, 0.2) * (1.0 - smoothstep(field, 0.6, 1.0));
    let down = rough.min(far + 0.06 + rough - field);
    // The top floor has a sharp lip. A lower floor's lip fades into the debris that lies on it.
    let (brink, lip) =
        if level == 0 { (rough, over(rough, 0.28)) } else { (down, smoothstep(rough, 0.2, 0.48)) };
    let facing = (0.46 + 3.2 * (field - lit) + 0.8 * (field - far)).clamp(0.3, 0.85);
    let depth = smoothstep(down, edge - 0.2, foot);
    let strata = 1.0 + 0.13 * (down * 75.0).sin() + 0.12 * grit;
    let is_past_edge = over(brink, edge);
    Rgba::default()
        .overlay(BLACK, if level == 0 { 0.3 * smoothstep(rough, 0.08, 0.3) * (1.0 - lip) } else { 0.0 })
        .overlay(BLACK, 0.4 * is_past_edge * (1.0 - smoothstep(down, foot, (foot + 0.16).min(1.0))))
        .overlay([facing * strata * (1.0 - 0.4 * depth); 3], is_past_edge * (1.0 - over(down, foot)))
        .overlay([0.92 + 0.07 * grit; 3], lip * (1.0 - over(brink, edge + 0.02)))
        .overlay([0.1; 3], 0.85 * band(brink, edge - 0.008, edge + 0.022))
        .overlay([0.1; 3], if level == 0 { 0.5 * band(rough, 0.265, 0.29) } else { 0.0 })
}

/// The colour of one pixel.
fn shade(contour: Contour, values: FieldValues) -> Rgba {
    let FieldValues { field, grit, stripe, .. } = values;
    let clear = Rgba::default();
    match contour {
        Contour::Ground => {
            clear.overlay(WHITE, smoothstep(field + 0.1 * grit * field * (1.0 - field), 0.3, 0.56))
        }
        Contour::Coast => clear
            .overlay(
                [0.60, 0.79, 0.82],
                (0.45 * smoothstep(field, 0.02, 0.16) + 0.55 * smoothstep(field, 0.2, 0.37))
                    * (1.0 - over(field, 0.52)),
            )
            .overlay([0.93, 0.97, 0.96], 0.55 * band(field, 0.33, 0.37))
            .overlay([0.89, 0.83, 0.64], over(field, 0.49) * (1.0 - smoothstep(field, 0.62, 0.74)))
            .overlay([0.25, 0.30, 0.30], 0.75 * band(field, 0.475, 0.515)),
        Contour::Seabed => clear.overlay(WHITE, smoothstep(field, 0.0, 1.0)),
        Contour::Hole(level) => hole(level, values),
        Contour::Pool => clear.overlay([0.45; 3], over(field, 0.44)).overlay(WHITE, over(field, 0.5)),
        Contour::PoolCore => clear.overlay(WHITE, 0.9 * smoothstep(field, 0.66, 0.97)),
        Contour::Glow => {
            clear.overlay(WHITE, 0.42 * smoothstep(field, 0.0, 0.55) * (1.0 - smoothstep(field, 0.42, 0.6)))
        }
        Contour::Pit => {
            let Rgba([grey, _, _, cover]) = hole(0, values);
            let below = clear.overlay([0.03, 0.03, 0.05], over(field, 0.5));
            below.overlay([0.66, 0.6, 0.55].map(|stone| stone * grey / cover.max(0.001)), cover)
        }
        Contour::Outline => clear.overlay(WHITE, 0.2 * band(field, 0.41, 0.44)),
        Contour::Hatch => clear
            .overlay(WHITE, 0.07 * over(field, 0.42) * smoothstep(stripe, 0.45, 0.85))
            .overlay(WHITE, 0.26 * band(field, 0.41, 0.44) * smoothstep(stripe, -0.3, 0.1)),
        Contour::Shade => clear.overlay(WHITE, 0.08 * smoothstep(field, 0.4, 0.6)),
    }
}
