//! Arithmetic on the values of all hexes, and the operations that look at a hex's surroundings. All cross a seam.

use super::holds;
use crate::dice::Dice;
use crate::generate::formula::Operator;
use crate::generate::recipe::field_kinds::Remap;
use crate::generate::sampling::{Quantiles, SiteValues};
use crate::grid::{Grid, Mesh, Site};

/// The distance to a set that is empty or cannot be reached.
pub(in crate::generate) const FAR: f32 = 100_000_000.0;

/// Clamps a value to a range in which no later operation overflows.
#[inline]
pub(super) fn limited(value: f32) -> f32 {
    const MAX_VALUE: f32 = 1e12;
    value.clamp(-MAX_VALUE, MAX_VALUE)
}

/// Applies an operator to two values. A division by 0 gives 0, and a remainder is never negative.
pub(super) fn applied(
    operator: Operator,
    mut left: SiteValues,
    right: impl Iterator<Item = f32>,
) -> SiteValues {
    fn apply(left: &mut [f32], right: impl Iterator<Item = f32>, operation: impl Fn(f32, f32) -> f32) {
        for (left, right) in left.iter_mut().zip(right) {
            *left = limited(operation(*left, right));
        }
    }
    let values = &mut left;
    match operator {
        Operator::Or => apply(values, right, |one, other| f32::from(holds(one) | holds(other))),
        Operator::And => apply(values, right, |one, other| f32::from(holds(one) & holds(other))),
        Operator::Less => apply(values, right, |one, other| f32::from(one < other)),
        Operator::LessOrEqual => apply(values, right, |one, other| f32::from(one <= other)),
        Operator::Greater => apply(values, right, |one, other| f32::from(one > other)),
        Operator::GreaterOrEqual => apply(values, right, |one, other| f32::from(one >= other)),
        Operator::Equal => apply(values, right, |one, other| f32::from(one == other)),
        Operator::NotEqual => apply(values, right, |one, other| f32::from(one != other)),
        Operator::Add => apply(values, right, |one, other| one + other),
        Operator::Subtract => apply(values, right, |one, other| one - other),
        Operator::Multiply => apply(values, right, |one, other| one * other),
        Operator::Divide => apply(values, right, |one, other| if other == 0.0 { 0.0 } else { one / other }),
        Operator::Remainder => {
            apply(values, right, |one, other| if other == 0.0 { 0.0 } else { one.rem_euclid(other) });
        }
    }
    left
}

/// The number of hexes from each site to the nearest site of a set.
pub(in crate::generate) fn distances_to(mesh: &Mesh, is_in_set: impl Fn(Site) -> bool) -> SiteValues {
    let mut distances = vec![FAR; mesh.sites().len()];
    let mut queue = Vec::new();
    for site in mesh.sites().filter(|site| is_in_set(*site)) {
        distances[site] = 0.0;
        queue.push(site as u32);
    }
    let mut visited = 0;
    while let Some(&site) = queue.get(visited) {
        visited += 1;
        let distance = distances[site as Site] + 1.0;
        for next in mesh.around(site as Site) {
            if distances[next] == FAR {
                distances[next] = distance;
                queue.push(next as u32);
            }
        }
    }
    distances
}

/// The set, grown at each site by that site's `amount`, or shrunk where the amount is below 0.
pub(super) fn grown(mesh: &Mesh, set: &[f32], amounts: &[f32]) -> SiteValues {
    let to_set = distances_to(mesh, |site| holds(set[site]));
    let shrinks = amounts.iter().any(|amount| *amount < 0.0);
    let to_outside = if shrinks { distances_to(mesh, |site| !holds(set[site])) } else { Vec::new() };
    let belongs = |site: Site| {
        if amounts[site] < 0.0 { to_outside[site] > -amounts[site] } else { to_set[site] <= amounts[site] }
    };
    mesh.sites().map(|site| f32::from(belongs(site))).collect()
}

/// Widens a line from one hex to `width` hexes. The result lists the line's own sites first, and each site once.
pub(in crate::generate) fn thickened(
    mesh: &Mesh,
    line: impl IntoIterator<Item = Site>,
    width: u32,
) -> Vec<Site> {
    let mut is_taken = vec![false; mesh.sites().len()];
    let mut take = |site: &Site| !std::mem::replace(&mut is_taken[*site], true);
    let mut sites: Vec<_> = line.into_iter().filter(&mut take).collect();
    if width.is_multiple_of(2) {
        // Two neighbouring directions add one hex to the width of a line in any direction.
        let beside = |site: &Site| mesh.around(*site).into_iter().take(2);
        let side: Vec<_> = sites.iter().flat_map(beside).filter(&mut take).collect();
        sites.extend(side);
    }
    let mut outermost = 0;
    for _ in 0..width.saturating_sub(1) / 2 {
        let ring: Vec<_> =
            sites[outermost..].iter().flat_map(|site| mesh.around(*site)).filter(&mut take).collect();
        outermost = sites.len();
        sites.extend(ring);
    }
    sites
}

/// Gives each separate part of the set a number above 0 and up to 1. Steps of the golden ratio spread even a few parts
/// over the whole range.
pub(super) fn numbered_areas(mesh: &Mesh, set: &[f32], dice: Dice) -> SiteValues {
    const GOLDEN_STEP: f64 = 0.618_033_988_749_895;
    let mut values = vec![0.0; set.len()];
    for (number, area) in mesh.components(|site| holds(set[site])).iter().enumerate() {
        let value = (1.0 - (dice.roll() + GOLDEN_STEP * number as f64).fract()) as f32;
        for &site in area {
            values[site] = value;
        }
    }
    values
}

pub(super) fn ranks(values: &[f32]) -> SiteValues {
    let sorted = Quantiles::of(values, |value| value).into_sorted();
    values
        .iter()
        .map(|value| sorted.partition_point(|other| other < value) as f32 / sorted.len() as f32)
        .collect()
}

pub(super) fn remapped(values: &[f32], remap: &Remap) -> SiteValues {
    let span = remap.from_high - remap.from_low;
    let remap_one = |value: &f32| {
        let offset = f64::from(*value) - remap.from_low;
        let part = if span == 0.0 { f64::from(offset >= 0.0) } else { (offset / span).clamp(0.0, 1.0) };
        (remap.to_low + part * (remap.to_high - remap.to_low)) as f32
    };
    values.iter().map(remap_one).collect()
}

/// Takes a moving mean along the rows and down the columns, twice. No value spreads past `radius` columns or rows.
pub(super) fn blurred(grid: Grid, values: &[f32], radius: u32) -> SiteValues {
    let (width, height) = (grid.width() as usize, grid.height() as usize);
    let mut values = values.to_vec();
    for reach in [radius / 2, radius.div_ceil(2)] {
        for row in 0..height {
            average_along(&mut values[row * width..], 1, width, reach as usize, grid.wrap().x());
        }
        for column in 0..width {
            average_along(&mut values[column..], width, height, reach as usize, grid.wrap().y());
        }
    }
    values
}

/// Replaces each of `count` values, which lie `stride` apart, by the mean of those within `reach` of it.
fn average_along(values: &mut [f32], stride: usize, count: usize, reach: usize, wraps: bool) {
    let mut sums = vec![0.0; count + 1];
    for index in 0..count {
        sums[index + 1] = sums[index] + f64::from(values[index * stride]);
    }
    for index in 0..count {
        let (first, end) = (index.saturating_sub(reach), (index + reach + 1).min(count));
        let (mut sum, mut taken) = (sums[end] - sums[first], end - first);
        if wraps {
            let before = reach.saturating_sub(index).min(count - taken);
            let after = (index + reach + 1).saturating_sub(count).min(count - taken - before);
            sum += sums[count] - sums[count - before] + sums[after];
            taken += before + after;
        }
        values[index * stride] = (sum / taken as f64) as f32;
    }
}
