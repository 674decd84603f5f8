//! Warps and combines fields that are not plain noise, and so have values only at the hexes.

use crate::dice::Dice;
use crate::generate::field_noise::combination;
use crate::generate::recipe::field_kinds::{Combined, Warped};
use crate::generate::sampling::SiteValues;
use crate::generate::world_context::WorldContext;
use crate::grid::{Point, SQRT_3, Site};

pub(super) fn combined(first: &[f32], second: &[f32], field: &Combined) -> SiteValues {
    let how = combination(field);
    let combine = |(one, other): (&f32, &f32)| how(f64::from(*one), field.weight * f64::from(*other)) as f32;
    first.iter().zip(second).map(combine).map(super::operations::limited).collect()
}

/// Warps `values`: each hex takes the value of the hex that the noise pushes it to.
pub(super) fn warped(world: &WorldContext<'_>, values: &[f32], field: &Warped, dice: Dice) -> SiteValues {
    let mesh = &world.mesh;
    let [across, down] = ["across", "down"].map(|axis| world.noise(dice.named(axis), field.scale, 1));
    let pushed = |site: Site| {
        let push = Point::new(across[site], down[site]) * field.strength as f32 * SQRT_3;
        let hex = mesh.grid.layout().hex_at(mesh.grid.centre(mesh.coord(site)) + push);
        values[mesh.site(mesh.grid.nearest(hex)).unwrap_or(site)]
    };
    world.copied_from_first(mesh.sites().map(pushed).collect())
}
