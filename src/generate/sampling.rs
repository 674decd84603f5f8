//! Samples a function at every hex, and chooses hexes by the rank of their values.
//!
//! Means, deviations and quantiles are estimated from an evenly spaced sample, so they are approximate on large maps.

use rayon::prelude::*;

use crate::grid::{Grid, NoisePoint, SQRT_3};

/// A value for each site.
pub(super) type SiteValues = Vec<f32>;

/// About how many values are used to estimate a statistic of all of them.
const SAMPLE_SIZE: usize = 8192;
/// The standard deviation of every field.
pub(super) const FIELD_DEVIATION: f32 = 0.25;
/// A parallel task for fewer hexes than this would cost more than it saves.
pub(super) const MIN_HEXES_PER_TASK: usize = 16_384;

/// Evaluates `value` on a lattice that is as coarse as features of size `finest` allow, and interpolates between
/// the points of the lattice.
pub(super) fn sample(grid: Grid, finest: f64, value: impl Fn(NoisePoint) -> f64 + Sync) -> SiteValues {
    let width = grid.width() as usize;
    let height = grid.height() as usize;
    let layout = grid.layout();
    let spacing = (layout.spacing() / SQRT_3).to_array().map(f64::from);
    let shift = |line: usize| (line % 2) as f64 * if layout.shifts_odd() { 0.5 } else { -0.5 };
    let [across, down] = if layout.is_pointy() { [1.0, 0.0] } else { [0.0, 1.0] };
    let at = |column: f64, row: f64| value([column * spacing[0], row * spacing[1]]) as f32;
    let step = (finest / 2.2).round().clamp(1.0, 16.0);
    let rows_per_task = MIN_HEXES_PER_TASK.div_ceil(width);
    let mut values = vec![0.0; grid.area()];
    let rows = values.par_chunks_mut(width).with_min_len(rows_per_task).enumerate();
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
    lattice.par_chunks_mut(columns).with_min_len(rows_per_task).enumerate().for_each(|(line, points)| {
        for (column, point) in points.iter_mut().enumerate() {
            *point = at((column as f64 - 1.0) * step, (line as f64 - 1.0) * step);
        }
    });
    // A position becomes the lattice line before it, and the fraction of the way to the next line.
    let locate = |position: f64| ((position / step + 1.0) as usize, (position / step + 1.0).fract() as f32);
    let column_positions: [Vec<_>; 2] =
        [0, 1].map(|row| (0..width).map(|column| locate(column as f64 + across * shift(row))).collect());
    rows.for_each(|(row, values)| {
        let between = [0, 1].map(|column| {
            let (line, fraction) = locate(row as f64 + down * shift(column));
            let upper = &lattice[line * columns..][..columns];
            let lower = &lattice[(line + 1) * columns..];
            upper
                .iter()
                .zip(lower)
                .map(|(upper, lower)| upper + (lower - upper) * fraction)
                .collect::<Vec<_>>()
        });
        for (column, (value, (left, fraction))) in
            values.iter_mut().zip(&column_positions[row % 2]).enumerate()
        {
            let line = &between[column % 2];
            *value = line[*left] + (line[left + 1] - line[*left]) * fraction;
        }
    });
    values
}

/// The step between the values that are sampled out of `count`.
fn stride(count: usize) -> usize {
    // The step is odd, so that the sample does not keep to a few columns.
    (count / SAMPLE_SIZE) | 1
}

/// Gives the values a mean of 0 and a deviation of [`FIELD_DEVIATION`], so that any two fields can be mixed.
pub(super) fn standardise(values: &mut [f32]) {
    let sampled = || values.iter().step_by(stride(values.len())).map(|value| f64::from(*value));
    let count = sampled().count() as f64;
    let mean = sampled().sum::<f64>() / count;
    let deviation = (sampled().map(|value| (value - mean) * (value - mean)).sum::<f64>() / count).sqrt();
    let gain = FIELD_DEVIATION / (deviation as f32).max(1e-4);
    for value in values {
        *value = (*value - mean as f32) * gain;
    }
}

/// A sample of values, for finding thresholds. Choosing hexes by rank, and not by a fixed threshold, gives every seed
/// the same share of them.
pub(super) struct Quantiles(Vec<f32>);

impl Quantiles {
    pub fn of<T: Copy>(members: &[T], value: impl Fn(T) -> f32) -> Self {
        Self(members.iter().step_by(stride(members.len())).map(|member| value(*member)).collect())
    }

    pub fn into_sorted(mut self) -> Vec<f32> {
        self.0.sort_unstable_by(f32::total_cmp);
        self.0
    }

    /// The least value among the highest `share` of the values. It is infinite if that share is none or all of them.
    pub fn threshold_of_top(&mut self, share: f64) -> f32 {
        match self.0.len().saturating_sub(share_of(self.0.len(), share)) {
            lower if lower == self.0.len() => f32::INFINITY,
            0 => f32::NEG_INFINITY,
            lower => *self.0.select_nth_unstable_by(lower, f32::total_cmp).1,
        }
    }
}

/// About `count` of `sites`, which are those with the highest values. They keep their order.
pub(super) fn top_sites(sites: &[usize], count: usize, value: impl Fn(usize) -> f32) -> Vec<usize> {
    let threshold = Quantiles::of(sites, &value).threshold_of_top(count as f64 / sites.len().max(1) as f64);
    sites.iter().copied().filter(|site| value(*site) >= threshold).collect()
}

/// `share` of `total`, rounded to the nearest whole number.
pub(super) fn share_of(total: usize, share: f64) -> usize {
    (total as f64 * share).round() as usize
}
