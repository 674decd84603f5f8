//! Noise as a function of position.
//!
//! Along an axis on which the map wraps, every kind of noise repeats exactly, and so it has no seam. To make that
//! possible, the size of its features along that axis is rounded to fit a whole number of times into the map.

use noise::core::simplex::simplex_2d;
use noise::permutationtable::NoiseHasher;

use super::{Grid, SQRT_3};
use crate::dice::Dice;

/// A position on the map, in hex widths.
pub(crate) type NoisePoint = [f64; 2];

/// Random values at the points whose coordinates are whole numbers.
pub(crate) struct Lattice {
    dice: Dice,
    frequency: [f64; 2],
    /// An offset that keeps hexes off the lattice points, where gradient noise is always 0.
    offset: [f64; 2],
    /// The number of points after which the values repeat, or 0 along an axis that does not wrap.
    period: [isize; 2],
}

impl Lattice {
    pub fn new(grid: Grid, dice: Dice, scale: f64, stretch: f64) -> Self {
        let extent = (grid.period() / SQRT_3).to_array().map(f64::from);
        let sizes = [scale * stretch.sqrt(), scale / stretch.sqrt()];
        let period = [0, 1]
            .map(|axis| if extent[axis] > 0.0 { (extent[axis] / sizes[axis]).round().max(1.0) } else { 0.0 });
        let frequency = [0, 1]
            .map(|axis| if extent[axis] > 0.0 { period[axis] / extent[axis] } else { 1.0 / sizes[axis] });
        let offset = [0, 1].map(|axis| dice.with(axis).roll());
        Self { dice, frequency, offset, period: period.map(|points| points as isize) }
    }

    /// Converts a position on the map to the coordinates of the lattice.
    fn to_lattice(&self, [x, y]: NoisePoint) -> NoisePoint {
        [x * self.frequency[0] + self.offset[0], y * self.frequency[1] + self.offset[1]]
    }

    #[inline]
    fn bits(&self, x: isize, y: isize) -> u64 {
        let wrapped = |value: isize, period: isize| if period > 0 { value.rem_euclid(period) } else { value };
        self.dice
            .with((wrapped(x, self.period[0]) as u64) << 32 ^ u64::from(wrapped(y, self.period[1]) as u32))
            .bits()
    }

    /// The same value as `perlin_2d` of the `noise` crate gives, to the last bit. That function branches on each random
    /// gradient, and took a sixth of the time of a large world.
    #[inline]
    fn perlin(&self, position: NoisePoint) -> f64 {
        let point = self.to_lattice(position);
        let [column, row] = point.map(|value| value as isize - isize::from(value <= 0.0));
        let [x, y] = [point[0] - column as f64, point[1] - row as f64];
        let slope = |right: isize, down: isize| {
            let bits = self.bits(column + right, row + down);
            let signed = |value: f64, is_negative: u64| f64::from_bits(value.to_bits() ^ (is_negative << 63));
            signed(x - right as f64, bits & 1) + signed(y - down as f64, (bits >> 1) & 1)
        };
        let fade = |part: f64| part * part * part * (part * (part * 6.0 - 15.0) + 10.0);
        let mix = |from: f64, to: f64, part: f64| to * part + from * (1.0 - part);
        let left = mix(slope(0, 0), slope(0, 1), fade(y));
        let right = mix(slope(1, 0), slope(1, 1), fade(y));
        (mix(left, right, fade(x)) * (2.0 / std::f64::consts::SQRT_2)).clamp(-1.0, 1.0)
    }

    /// The distances to the nearest two of the points that are scattered one to a cell. The Worley noise of the `noise`
    /// crate gives only the first distance, and cracks need both.
    fn nearest_two(&self, position: NoisePoint) -> [f64; 2] {
        let [x, y] = self.to_lattice(position);
        let mut nearest = [f64::MAX; 2];
        for cell in 0..9 {
            let column = x.floor() as isize + cell % 3 - 1;
            let row = y.floor() as isize + cell / 3 - 1;
            let jitter =
                |shift: u32| 0.1 + 0.8 * f64::from((self.bits(column, row) >> shift) as u16) / 65536.0;
            let across = column as f64 + jitter(0) - x;
            let down = row as f64 + jitter(16) - y;
            let square = across * across + down * down;
            nearest = [nearest[0].min(square), nearest[1].min(square.max(nearest[0]))];
        }
        nearest.map(f64::sqrt)
    }

    /// A simplex lattice is skewed and cannot repeat, so it fades into itself over the period instead.
    fn simplex(&self, position: NoisePoint) -> f64 {
        let point = self.to_lattice(position);
        let unwrapped = Self { period: [0; 2], ..*self };
        let copies = |axis: usize| {
            let period = self.period[axis] as f64;
            let within = if period > 0.0 { point[axis].rem_euclid(period) } else { point[axis] };
            let far = if period > 0.0 { (1.0 - (period - within) / period.min(2.0)).max(0.0) } else { 0.0 };
            [(within, 1.0 - far), (within - period, far)].into_iter().filter(|(_, weight)| *weight > 0.0)
        };
        let mut sum = 0.0;
        let mut squares = 0.0;
        for ((x, across), (y, down)) in copies(0).flat_map(|x| copies(1).map(move |y| (x, y))) {
            sum += across * down * simplex_2d([x * 0.7, y * 0.7].into(), &unwrapped).0;
            squares += across * down * across * down;
        }
        sum / f64::sqrt(squares)
    }
}

impl NoiseHasher for Lattice {
    #[inline]
    fn hash(&self, point: &[isize]) -> usize {
        usize::from(self.bits(point[0], point[1]) as u8)
    }
}

pub(crate) enum Noise {
    Perlin(Lattice),
    Simplex(Lattice),
    Cells(Lattice),
    Cracks(Lattice),
    /// A weighted sum of noises. Each term is a weight and a noise.
    Sum(Vec<(f64, Noise)>),
    Ridged(Box<Noise>),
    /// The first noise, displaced across by the second and down by the third. The number is the strength of the
    /// displacement, in hexes.
    Warped(Box<[Noise; 3]>, f64),
    /// The function combines the first noise with the second times the weight.
    Combined(Box<[Noise; 2]>, f64, fn(f64, f64) -> f64),
}

/// A sum of ever finer octaves. `octave` makes each from its number and from the size of its features.
pub(crate) fn fractal(octaves: u32, roughness: f64, octave: impl Fn(u64, f64) -> Noise) -> Noise {
    let sizes =
        std::iter::successors(Some((1.0, 1.0)), |(weight, zoom)| Some((weight * roughness, zoom / 2.07)));
    Noise::Sum(
        (0..octaves.into())
            .zip(sizes)
            .map(|(number, (weight, zoom))| (weight, octave(number, zoom)))
            .collect(),
    )
}

impl Noise {
    /// Fractal Perlin noise, whose largest features are `scale` hexes across.
    pub fn fractal_perlin(grid: Grid, dice: Dice, scale: f64, octaves: u32) -> Self {
        fractal(octaves, 0.5, |number, zoom| {
            Self::Perlin(Lattice::new(grid, dice.with(number), scale * zoom, 1.0))
        })
    }

    pub fn warped(self, grid: Grid, dice: Dice, scale: f64, strength: f64) -> Self {
        let [across, down] =
            ["across", "down"].map(|axis| Self::fractal_perlin(grid, dice.named(axis), scale, 1));
        Self::Warped(Box::new([self, across, down]), strength)
    }

    /// The value at a position. Values lie around 0, and mostly within ±0.7.
    pub fn at(&self, position: NoisePoint) -> f64 {
        match self {
            Self::Perlin(lattice) => lattice.perlin(position),
            Self::Simplex(lattice) => lattice.simplex(position),
            Self::Cells(lattice) => 0.85 - 2.0 * lattice.nearest_two(position)[0],
            Self::Cracks(lattice) => {
                let [first, second] = lattice.nearest_two(position);
                0.5 - 1.7 * (second - first)
            }
            Self::Sum(terms) => terms.iter().map(|(weight, term)| weight * term.at(position)).sum(),
            Self::Ridged(of) => 0.5 - 1.7 * of.at(position).abs(),
            Self::Warped(parts, strength) => {
                let [of, across, down] = &**parts;
                of.at([
                    position[0] + strength * across.at(position),
                    position[1] + strength * down.at(position),
                ])
            }
            Self::Combined(pair, weight, how) => how(pair[0].at(position), weight * pair[1].at(position)),
        }
    }

    /// The terms of a sum with their weights. Any other noise is its only term.
    pub fn terms(&self) -> Vec<(f64, &Self)> {
        if let Self::Sum(terms) = self {
            terms.iter().map(|(weight, term)| (*weight, term)).collect()
        } else {
            vec![(1.0, self)]
        }
    }

    /// The size of the smallest features, in hexes.
    pub fn finest_feature(&self) -> f64 {
        let finest_of =
            |all: &mut dyn Iterator<Item = &Self>| all.map(Self::finest_feature).fold(f64::MAX, f64::min);
        match self {
            Self::Perlin(lattice) | Self::Simplex(lattice) => {
                1.0 / lattice.frequency[0].max(lattice.frequency[1])
            }
            Self::Cells(lattice) => 0.5 / lattice.frequency[0].max(lattice.frequency[1]),
            Self::Cracks(lattice) => 0.15 / lattice.frequency[0].max(lattice.frequency[1]),
            Self::Sum(terms) => finest_of(&mut terms.iter().map(|(_, term)| term)),
            Self::Ridged(of) => of.finest_feature() / 3.0,
            Self::Warped(parts, _) => finest_of(&mut parts.iter()),
            Self::Combined(pair, ..) => finest_of(&mut pair.iter()),
        }
    }
}

#[cfg(test)]
mod tests {
    use noise::core::perlin::perlin_2d;

    use super::*;
    use crate::grid::tests::every_grid;

    #[test]
    fn perlin_noise_is_that_of_the_noise_crate_to_the_last_bit() {
        for (seed, grid) in (0..).zip(every_grid(40, 30)) {
            let lattice = Lattice::new(grid, Dice::new(seed), 3.7, 1.5);
            for number in 0..500 {
                let position = [0, 1].map(|axis| 120.0 * Dice::new(number).with(axis).roll() - 60.0);
                let expected = perlin_2d(lattice.to_lattice(position).into(), &lattice);
                assert_eq!(lattice.perlin(position).to_bits(), expected.to_bits(), "{position:?}");
            }
        }
    }
}
