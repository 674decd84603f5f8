//! Noise as a function of place, in hex widths. It repeats exactly where the map wraps, and so has no seam.

use noise::core::perlin::perlin_2d;
use noise::core::simplex::simplex_2d;
use noise::permutationtable::NoiseHasher;

use super::recipe::{Field, RecipeItem};
use crate::dice::Dice;
use crate::grid::{Grid, SQRT_3};
use crate::id::Id;

pub(super) type Place = [f64; 2];

/// Random values on whole-numbered points.
pub(super) struct Lattice {
    dice: Dice,
    frequency: [f64; 2],
    /// Keeps hexes off the points, where gradient noise is always 0.
    offset: [f64; 2],
    /// After how many points it repeats; 0 along an axis that does not wrap.
    period: [isize; 2],
}

impl Lattice {
    fn new(grid: Grid, dice: Dice, scale: f64, stretch: f64) -> Self {
        let extent = (grid.period() / SQRT_3).to_array().map(f64::from);
        let sizes = [scale * stretch.sqrt(), scale / stretch.sqrt()];
        let period = [0, 1]
            .map(|axis| if extent[axis] > 0.0 { (extent[axis] / sizes[axis]).round().max(1.0) } else { 0.0 });
        let frequency = [0, 1]
            .map(|axis| if extent[axis] > 0.0 { period[axis] / extent[axis] } else { 1.0 / sizes[axis] });
        let offset = [0, 1].map(|axis| dice.with(axis).roll());
        Self { dice, frequency, offset, period: period.map(|points| points as isize) }
    }

    fn point(&self, [x, y]: Place) -> Place {
        [x * self.frequency[0] + self.offset[0], y * self.frequency[1] + self.offset[1]]
    }

    #[inline]
    fn bits(&self, x: isize, y: isize) -> u64 {
        let wrapped = |value: isize, period: isize| if period > 0 { value.rem_euclid(period) } else { value };
        self.dice
            .with((wrapped(x, self.period[0]) as u64) << 32 ^ u64::from(wrapped(y, self.period[1]) as u32))
            .bits()
    }

    /// The distances to the nearest two of the points that are scattered one to a cell. The crate's Worley noise
    /// gives only the first, which makes no cracks.
    fn nearest_two(&self, place: Place) -> [f64; 2] {
        let [x, y] = self.point(place);
        let mut nearest = [f64::MAX; 2];
        for cell in 0..9 {
            let (column, row) = (x.floor() as isize + cell % 3 - 1, y.floor() as isize + cell / 3 - 1);
            let jitter =
                |shift: u32| 0.1 + 0.8 * f64::from((self.bits(column, row) >> shift) as u16) / 65536.0;
            let (across, down) = (column as f64 + jitter(0) - x, row as f64 + jitter(16) - y);
            let square = across * across + down * down;
            nearest = [nearest[0].min(square), nearest[1].min(square.max(nearest[0]))];
        }
        nearest.map(f64::sqrt)
    }

    /// A simplex lattice is skewed and cannot repeat, so it fades into itself over the period instead.
    fn simplex(&self, place: Place) -> f64 {
        let (point, plain) = (self.point(place), Self { period: [0; 2], ..*self });
        let copies = |axis: usize| {
            let period = self.period[axis] as f64;
            let within = if period > 0.0 { point[axis].rem_euclid(period) } else { point[axis] };
            let far = if period > 0.0 { (1.0 - (period - within) / period.min(2.0)).max(0.0) } else { 0.0 };
            [(within, 1.0 - far), (within - period, far)].into_iter().filter(|(_, weight)| *weight > 0.0)
        };
        let (mut sum, mut squares) = (0.0, 0.0);
        for ((x, across), (y, down)) in copies(0).flat_map(|x| copies(1).map(move |y| (x, y))) {
            sum += across * down * simplex_2d([x * 0.7, y * 0.7].into(), &plain).0;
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

pub(super) enum Noise {
    Perlin(Lattice),
    Simplex(Lattice),
    Cells(Lattice),
    Cracks(Lattice),
    Sum(Vec<(f64, Noise)>),
    Ridged(Box<Noise>),
    /// The second and third push the first across and down, by so many hexes.
    Warped(Box<[Noise; 3]>, f64),
    /// The second is multiplied by the weight.
    Combined(Box<[Noise; 2]>, f64, fn(f64, f64) -> f64),
}

fn fractal(octaves: u32, roughness: f64, octave: impl Fn(u64, f64) -> Noise) -> Noise {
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
            ["across", "down"].map(|way| Self::fractal_perlin(grid, dice.named(way), scale, 1));
        Self::Warped(Box::new([self, across, down]), strength)
    }

    /// The last of `fields` called `id`, with its features made `zoom` times as large.
    pub fn named(fields: &[Field], id: &Id, grid: Grid, dice: Dice, zoom: f64) -> Self {
        let Some(place) = fields.iter().position(|field| field.id() == id) else {
            return Self::Sum(Vec::new());
        };
        // A roll holds for all that the field is built on, but until then it is built on those very fields.
        let dice =
            Some(fields[place].roll()).filter(|roll| *roll > 0).map_or(dice, |roll| dice.with(roll.into()));
        let source = |id: &Id| Self::named(&fields[..place], id, grid, dice, zoom);
        let own = dice.named(id.as_str());
        let lattice = |scale: f64, stretch| Lattice::new(grid, own, scale * zoom, stretch);
        match &fields[place] {
            Field::Perlin(it) => Self::Perlin(lattice(it.scale, it.stretch)),
            Field::Simplex(it) => Self::Simplex(lattice(it.scale, it.stretch)),
            Field::Worley(it) if it.cracks => Self::Cracks(lattice(it.scale, it.stretch)),
            Field::Worley(it) => Self::Cells(lattice(it.scale, it.stretch)),
            Field::Fractal(it) => fractal(it.octaves, it.roughness, |number, finer| {
                let dice = if number == 0 { dice } else { own.with(number) };
                Self::named(&fields[..place], &it.of, grid, dice, zoom * finer)
            }),
            Field::Ridged(it) => Self::Ridged(Box::new(source(&it.of))),
            Field::Warped(it) => source(&it.of).warped(grid, own, it.scale * zoom, it.strength * zoom),
            Field::Combined(it) => {
                let how: fn(f64, f64) -> f64 = match it.how.as_str() {
                    "highest" => f64::max,
                    "lowest" => f64::min,
                    "product" => |one, other| 3.0 * one * other,
                    _ => |one, other| one + other,
                };
                Self::Combined(Box::new([source(&it.of), source(&it.with)]), it.weight, how)
            }
        }
    }

    /// Around 0, and mostly within ±0.7.
    pub fn at(&self, place: Place) -> f64 {
        match self {
            Self::Perlin(lattice) => perlin_2d(lattice.point(place).into(), lattice),
            Self::Simplex(lattice) => lattice.simplex(place),
            Self::Cells(lattice) => 0.85 - 2.0 * lattice.nearest_two(place)[0],
            Self::Cracks(lattice) => {
                let [first, second] = lattice.nearest_two(place);
                0.5 - 1.7 * (second - first)
            }
            Self::Sum(terms) => terms.iter().map(|(weight, term)| weight * term.at(place)).sum(),
            Self::Ridged(of) => 0.5 - 1.7 * of.at(place).abs(),
            Self::Warped(parts, strength) => {
                let [of, across, down] = &**parts;
                of.at([place[0] + strength * across.at(place), place[1] + strength * down.at(place)])
            }
            Self::Combined(pair, weight, how) => how(pair[0].at(place), weight * pair[1].at(place)),
        }
    }

    /// What it is the sum of, each with its weight.
    pub fn terms(&self) -> Vec<(f64, &Self)> {
        match self {
            Self::Sum(terms) => terms.iter().map(|(weight, term)| (*weight, term)).collect(),
            _ => vec![(1.0, self)],
        }
    }

    /// The size of its smallest features, in hexes.
    pub fn finest(&self) -> f64 {
        let least = |all: &mut dyn Iterator<Item = &Self>| all.map(Self::finest).fold(f64::MAX, f64::min);
        match self {
            Self::Perlin(it) | Self::Simplex(it) => 1.0 / it.frequency[0].max(it.frequency[1]),
            Self::Cells(it) => 0.5 / it.frequency[0].max(it.frequency[1]),
            Self::Cracks(it) => 0.15 / it.frequency[0].max(it.frequency[1]),
            Self::Sum(terms) => least(&mut terms.iter().map(|(_, term)| term)),
            Self::Ridged(of) => of.finest() / 3.0,
            Self::Warped(parts, _) => least(&mut parts.iter()),
            Self::Combined(pair, ..) => least(&mut pair.iter()),
        }
    }
}
