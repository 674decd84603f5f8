//! Builds the noise that a recipe's field describes.

use super::recipe::field_kinds::Combined;
use super::recipe::{Field, RecipeItem};
use crate::dice::Dice;
use crate::grid::{Grid, Lattice, Noise, fractal};
use crate::id::Id;

/// The noise of the field `id`, with its features made `zoom` times as large. A field that is unknown or is not noise
/// is 0 everywhere.
pub(super) fn noise_of_field(fields: &[Field], id: &Id, grid: Grid, dice: Dice, zoom: f64) -> Noise {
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
        | Field::Faults(_)
        | Field::Areas(_)
        | Field::Picture(_)
        | Field::Threshold(_)
        | Field::Remap(_)
        | Field::Blur(_)
        | Field::Grow(_) => Noise::Sum(Vec::new()),
    }
}

pub(super) fn combination(field: &Combined) -> fn(f64, f64) -> f64 {
    match field.how.as_str() {
        "highest" => f64::max,
        "lowest" => f64::min,
        "product" => |one, other| 3.0 * one * other,
        _ => |one, other| one + other,
    }
}
