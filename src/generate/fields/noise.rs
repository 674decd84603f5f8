//! Builds the noise that a recipe's field describes, and warps and combines fields that are not noise.

use crate::dice::Dice;
use crate::generate::recipe::field_kinds::{Combined, Warped};
use crate::generate::recipe::{Field, RecipeItem};
use crate::generate::sampling::SiteValues;
use crate::generate::world_context::WorldContext;
use crate::grid::{Grid, Lattice, Noise, Point, SQRT_3, Site, fractal};
use crate::id::Id;

/// The noise of the field `id`, with its features made `zoom` times as large. A field that is unknown or is not noise
/// is 0 everywhere.
pub(in crate::generate) fn noise_of_field(
    fields: &[Field],
    id: &Id,
    grid: Grid,
    dice: Dice,
    zoom: f64,
) -> Noise {
    let Some(index) = fields.iter().position(|field| field.id() == id) else {
        return Noise::Sum(Vec::new());
    };
    // Rolling a field again gives new dice to its sources too. With a roll of 0, it reads the same sources as
    // passes do.
    let roll = fields[index].roll();
    let dice = if roll > 0 { dice.with(roll.into()) } else { dice };
    let source = |id: &Id| noise_of_field(fields, id, grid, dice, zoom);
    let own_dice = dice.named(id.as_str());
    let lattice = |scale: f64, stretch| Lattice::new(grid, own_dice, scale * zoom, stretch);
    match &fields[index] {
        Field::Perlin(field) => Noise::Perlin(lattice(field.scale, field.stretch)),
        Field::Simplex(field) => Noise::Simplex(lattice(field.scale, field.stretch)),
        Field::Worley(field) if field.cracks => Noise::Cracks(lattice(field.scale, field.stretch)),
        Field::Worley(field) => Noise::Cells(lattice(field.scale, field.stretch)),
        Field::Fractal(field) => fractal(field.octaves, field.roughness, |number, finer| {
            let dice = if number == 0 { dice } else { own_dice.with(number) };
            noise_of_field(fields, &field.of, grid, dice, zoom * finer)
        }),
        Field::Ridged(field) => Noise::Ridged(Box::new(source(&field.of))),
        Field::Warped(field) => {
            source(&field.of).warped(grid, own_dice, field.scale * zoom, field.strength * zoom)
        }
        Field::Combined(field) => Noise::Combined(
            Box::new([source(&field.of), source(&field.with)]),
            field.weight,
            combination(field),
        ),
        Field::Formula(_)
        | Field::Distance(_)
        | Field::Points(_)
        | Field::Line(_)
        | Field::Ring(_)
        | Field::Picture(_)
        | Field::Threshold(_)
        | Field::Remap(_)
        | Field::Blur(_)
        | Field::Grow(_) => Noise::Sum(Vec::new()),
    }
}

fn combination(field: &Combined) -> fn(f64, f64) -> f64 {
    match field.how.as_str() {
        "highest" => f64::max,
        "lowest" => f64::min,
        "product" => |one, other| 3.0 * one * other,
        _ => |one, other| one + other,
    }
}

pub(super) fn combined(first: &[f32], second: &[f32], field: &Combined) -> SiteValues {
    let how = combination(field);
    let combine = |(one, other): (&f32, &f32)| how(f64::from(*one), field.weight * f64::from(*other)) as f32;
    first.iter().zip(second).map(combine).map(super::operations::limited).collect()
}

/// Each hex takes the value of the hex that the noise pushes it to.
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
