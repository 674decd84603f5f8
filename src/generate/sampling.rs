//! A value for each hex, and choosing hexes by its rank.

use rayon::prelude::*;

use super::noise::Place;
use crate::grid::{Grid, SQRT_3};

/// By site.
pub(super) type SiteValues = Vec<f32>;

/// Enough values to stand for all.
const SAMPLE: usize = 8192;
/// The standard deviation of every field.
pub(super) const FIELD_DEVIATION: f32 = 0.25;
/// Below this many hexes, sharing the work out costs more than it saves.
const HEXES_IN_TASK: usize = 16_384;

/// Takes `value` on a lattice as coarse as features of size `finest` allow, and interpolates between its points.
pub(super) fn sample(grid: Grid, finest: f64, value: impl Fn(Place) -> f64 + Sync) -> SiteValues {
    let (width, height, layout) = (grid.width() as usize, grid.height() as usize, grid.layout());
    let spacing = (layout.spacing() / SQRT_3).to_array().map(f64::from);
    let shift = |line: usize| (line % 2) as f64 * if layout.shifts_odd() { 0.5 } else { -0.5 };
    let [across, down] = if layout.is_pointy() { [1.0, 0.0] } else { [0.0, 1.0] };
    let at = |column: f64, row: f64| value([column * spacing[0], row * spacing[1]]) as f32;
    let (step, rows_in_task) = ((finest / 2.2).round().clamp(1.0, 16.0), HEXES_IN_TASK.div_ceil(width));
    let mut values = vec![0.0; grid.area()];
    let rows = values.par_chunks_mut(width).with_min_len(rows_in_task).enumerate();
    if step == 1.0 {
        rows.for_each(|(row, values)| {
            for (column, value) in values.iter_mut().enumerate() {
                *value = at(column as f64 + across * shift(row), row as f64 + down * shift(column));
            }
        });
        return values;
    }
    // The lattice starts a step before the map, for the lines that are shifted that way.
    let [columns, lines] = [width, height].map(|side| side / step as usize + 3);
    let mut lattice = vec![0.0; columns * lines];
    lattice.par_chunks_mut(columns).with_min_len(rows_in_task).enumerate().for_each(|(line, points)| {
        for (column, point) in points.iter_mut().enumerate() {
            *point = at((column as f64 - 1.0) * step, (line as f64 - 1.0) * step);
        }
    });
    let locate = |place: f64| ((place / step + 1.0) as usize, (place / step + 1.0).fract() as f32);
    let places: [Vec<_>; 2] =
        [0, 1].map(|row| (0..width).map(|column| locate(column as f64 + across * shift(row))).collect());
    rows.for_each(|(row, values)| {
        let between = [0, 1].map(|column| {
            let (line, part) = locate(row as f64 + down * shift(column));
            let (upper, lower) = (&lattice[line * columns..][..columns], &lattice[(line + 1) * columns..]);
            upper.iter().zip(lower).map(|(upper, lower)| upper + (lower - upper) * part).collect::<Vec<_>>()
        });
        for (column, (value, (left, part))) in values.iter_mut().zip(&places[row % 2]).enumerate() {
            let line = &between[column % 2];
            *value = line[*left] + (line[left + 1] - line[*left]) * part;
        }
    });
    values
}

fn stride(count: usize) -> usize {
    // Odd, so that it does not keep to a few columns.
    (count / SAMPLE) | 1
}

/// Gives the values a mean of 0 and a deviation of [`SPREAD`], so that any two fields can be mixed.
pub(super) fn standardise(values: &mut [f32]) {
    let taken = || values.iter().step_by(stride(values.len())).map(|value| f64::from(*value));
    let count = taken().count() as f64;
    let mean = taken().sum::<f64>() / count;
    let deviation = (taken().map(|value| (value - mean) * (value - mean)).sum::<f64>() / count).sqrt();
    let (mean, gain) = (mean as f32, FIELD_DEVIATION / (deviation as f32).max(1e-4));
    values.iter_mut().for_each(|value| *value = (*value - mean) * gain);
}

/// The values of some hexes in order. Choosing by rank, and not by a fixed threshold, gives every seed the same share.
pub(super) struct Quantiles(Vec<f32>);

impl Quantiles {
    pub fn of<T: Copy>(members: &[T], value: impl Fn(T) -> f32) -> Self {
        Self(members.iter().step_by(stride(members.len())).map(|member| value(*member)).collect())
    }

    /// The least value of the highest `share` of them.
    pub fn threshold_of_top(&mut self, share: f64) -> f32 {
        match self.0.len().saturating_sub(share_of(self.0.len(), share)) {
            lower if lower == self.0.len() => f32::INFINITY,
            0 => f32::NEG_INFINITY,
            lower => *self.0.select_nth_unstable_by(lower, f32::total_cmp).1,
        }
    }
}

/// About `count` of `sites`: those with the highest values.
pub(super) fn top_sites(sites: &[usize], count: usize, value: impl Fn(usize) -> f32) -> Vec<usize> {
    let least = Quantiles::of(sites, &value).threshold_of_top(count as f64 / sites.len().max(1) as f64);
    sites.iter().copied().filter(|site| value(*site) >= least).collect()
}

pub(super) fn share_of(of: usize, share: f64) -> usize {
    (of as f64 * share).round() as usize
}
