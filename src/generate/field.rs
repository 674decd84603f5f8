//! Noise over a map, without a seam where it wraps.

use noise::{NoiseFn, Perlin};
use rayon::prelude::*;

use crate::dice::Dice;
use crate::grid::{Coord, Grid, Point, SQRT_3};

struct Octave {
    perlin: Perlin,
    frequency: f64,
    /// Keeps hexes off the lattice points, where Perlin noise is always 0.
    offset: [f64; 2],
    weight: f64,
}

/// Fractal Perlin noise, mostly within ±0.6.
pub(super) struct Noise {
    grid: Grid,
    scale: f64,
    octaves: Vec<Octave>,
}

impl Noise {
    /// `scale` is the size of its largest features, in hexes.
    pub fn new(grid: Grid, dice: Dice, scale: f64, octaves: usize) -> Self {
        let (mut frequency, mut weight) = (1.0 / (scale * f64::from(SQRT_3)), 0.7);
        let octave = |number: usize| {
            let dice = dice.with(number as u64);
            let offset = [dice.with(0).roll() * 200.0, dice.with(1).roll() * 200.0];
            let octave = Octave { perlin: Perlin::new(dice.bits() as u32), frequency, offset, weight };
            (frequency, weight) = (frequency * 2.07, weight * 0.5);
            octave
        };
        Self { grid, scale, octaves: (0..octaves).map(octave).collect() }
    }

    fn in_plane(&self, x: f64, y: f64) -> f64 {
        let sample = |it: &Octave| {
            it.weight * it.perlin.get([x * it.frequency + it.offset[0], y * it.frequency + it.offset[1]])
        };
        self.octaves.iter().map(sample).sum()
    }

    pub fn at(&self, at: Coord) -> f32 {
        let (grid, centre) = (self.grid, self.grid.centre(at));
        let period = grid.layout().spacing() * Point::new(grid.width() as f32, grid.height() as f32);
        // Towards a seam, the noise fades into that from just before the map's other edge.
        let fade = |place: f32, period: f32, wraps: bool| {
            let margin = (self.scale * 2.0).min(f64::from(period) / 2.0);
            if wraps { ((f64::from(place - period) + margin) / margin).clamp(0.0, 1.0) } else { 0.0 }
        };
        let blend = |part: f64, near: &dyn Fn() -> f64, far: &dyn Fn() -> f64| match part > 0.0 {
            true => {
                (near() * (1.0 - part) + far() * part) / (part * part + (1.0 - part) * (1.0 - part)).sqrt()
            }
            false => near(),
        };
        let (x, y) = (f64::from(centre.x), f64::from(centre.y));
        let across = fade(centre.x, period.x, grid.wrap().x());
        let row =
            |y: f64| blend(across, &|| self.in_plane(x, y), &|| self.in_plane(x - f64::from(period.x), y));
        blend(fade(centre.y, period.y, grid.wrap().y()), &|| row(y), &|| row(y - f64::from(period.y))) as f32
    }
}

/// A value for each hex, by [`Grid::index`].
pub(super) fn field<T: Send>(grid: Grid, value: impl Fn(Coord) -> T + Sync) -> Vec<T> {
    (0..grid.area())
        .into_par_iter()
        .with_min_len(1024)
        .map(|index| value(grid.coord_of_index(index)))
        .collect()
}

/// Takes the `count` hexes with the highest values out of `hexes`. Choosing by rank, and not by a fixed
/// threshold, gives every seed the same share.
pub(super) fn take_highest(hexes: &mut Vec<Coord>, values: &[f32], grid: Grid, count: usize) -> Vec<Coord> {
    let rest = hexes.len().saturating_sub(count);
    if rest < hexes.len() {
        let value = |at: &Coord| values[grid.index(*at)];
        hexes.select_nth_unstable_by(rest, |one, other| {
            value(one).total_cmp(&value(other)).then(one.cmp(other))
        });
    }
    let mut highest = hexes.split_off(rest);
    highest.sort_unstable();
    highest
}

pub(super) fn share(of: usize, share: f64) -> usize {
    (of as f64 * share).round() as usize
}
