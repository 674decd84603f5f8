//! The kinds of named noise field. One may be built on those before it.

use super::parameter::{IdKind, Parameter, RecipeItem, Value, kinds, parameters};
use super::pass_kinds::SIZES;
use crate::id::Id;

macro_rules! fields {
    ($($name:ident, $about:literal { $($parameters:tt)* })*) => {
        kinds! { Field, "Field"; $($name, $about {
            id: Id = Id::NONE, Name, "What passes and other fields call it";
            $($parameters)*
        })* }

        impl Field {
            pub fn id(&self) -> &Id {
                match self { $(Self::$name(it) => &it.id,)* }
            }
        }
    };
}

impl Field {
    /// Whether it is made of other fields.
    pub fn is_derived(&self) -> bool {
        !matches!(self, Self::Perlin(_) | Self::Simplex(_) | Self::Worley(_))
    }
}

fields! {
    Perlin, "Smooth hills and hollows" {
        scale: f64 = 10.0, Number(SIZES), "The size of its features, in hexes";
        stretch: f64 = 1.0, Number(0.2..=5.0), "How many times wider than high they are";
    }
    Simplex, "Rounder and more even than Perlin" {
        scale: f64 = 10.0, Number(SIZES), "The size of its features, in hexes";
        stretch: f64 = 1.0, Number(0.2..=5.0), "How many times wider than high they are";
    }
    Worley, "Cells around scattered points" {
        scale: f64 = 10.0, Number(SIZES), "The size of its cells, in hexes";
        stretch: f64 = 1.0, Number(0.2..=5.0), "How many times wider than high they are";
        cracks: bool = false, Flag, "Whether it is highest along the borders of the cells, and not at their points";
    }
    Fractal, "A field with ever finer copies of itself" {
        of: Id = Id::NONE, One(IdKind::Fields), "The field to copy";
        octaves: u32 = 3, Whole(1..=8), "How many copies, each half the size of the last";
        roughness: f64 = 0.5, Number(0.0..=1.0), "How strong each is beside the last";
    }
    Ridged, "Highest along a field's zero line, like ranges or channels" {
        of: Id = Id::NONE, One(IdKind::Fields), "The field to fold";
    }
    Warped, "A field, pushed about by noise" {
        of: Id = Id::NONE, One(IdKind::Fields), "The field to push";
        scale: f64 = 10.0, Number(SIZES), "The size of the swirls, in hexes";
        strength: f64 = 4.0, Number(0.0..=256.0), "How far it is pushed, in hexes";
    }
    Combined, "Two fields made one" {
        of: Id = Id::NONE, One(IdKind::Fields), "The first field";
        with: Id = Id::NONE, One(IdKind::Fields), "The second field";
        how: Id = Id::new("sum"), One(IdKind::Words(&["sum", "highest", "lowest", "product"])), "What is made of their values";
        weight: f64 = 1.0, Number(-4.0..=4.0), "What the second is multiplied by first";
    }
}

/// Of plain noise, for one value of a field.
const MAX_SAMPLES: u32 = 64;

/// Refuses the last of `fields` if it is built on so much that it would take very long.
pub(super) fn check_cost(fields: &[Field]) -> Result<(), String> {
    let mut costs: Vec<u32> = Vec::new();
    for field in fields {
        let cost =
            |id: &Id| fields.iter().zip(&costs).find(|(it, _)| it.id() == id).map_or(1, |(_, cost)| *cost);
        costs.push(match field {
            Field::Fractal(it) => it.octaves * cost(&it.of),
            _ => 1 + field.sources().iter().map(cost).sum::<u32>(),
        });
    }
    match costs.last() {
        Some(cost) if *cost > MAX_SAMPLES => {
            Err(format!("it is built of {cost} noises, but a field may have {MAX_SAMPLES}"))
        }
        _ => Ok(()),
    }
}
