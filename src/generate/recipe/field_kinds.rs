//! The kinds of named noise field, with their parameters. `generate/field_noise.rs` computes their values.
//!
//! A field may be derived from the fields before it. The text in the table is what users read in the editor and the
//! manual.

use super::parameter::{IdKind, Parameter, RecipeItem, Value, kinds, parameters};
use super::pass_kinds::SIZES;
use crate::id::Id;

/// Defines [`Field`], and gives each kind an `id`.
macro_rules! fields {
    ($($name:ident, $description:literal { $($parameters:tt)* })*) => {
        kinds! { Field, "Field"; $($name, $description {
            id: Id = Id::NONE, Name, "What passes and other fields call it";
            $($parameters)*
        })* }

        impl Field {
            pub fn id(&self) -> &Id {
                match self { $(Self::$name(field) => &field.id,)* }
            }
        }
    };
}

impl Field {
    /// Whether the field is computed from other fields.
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
