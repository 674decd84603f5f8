//! The kinds of named field, with their parameters. `generate/fields` computes their values.
//!
//! The text in the table is what users read in the editor and the manual. Names and defaults are stored in recipes, and
//! must never change.

use std::ops::RangeInclusive;

use super::NamedFileKind;
use super::parameter::{IdKind, Parameter, RecipeItem, Value, kinds, parameters};
use super::pass_kinds::SIZES;
use crate::generate::formula::{Expression, FormulaText, Function};
use crate::id::Id;

const ANY_VALUE: RangeInclusive<f64> = -4096.0..=4096.0;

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
    /// Whether the field is noise, or is a kind that makes noise of other noise.
    pub fn is_noise_kind(&self) -> bool {
        matches!(self, Self::Perlin(_) | Self::Simplex(_) | Self::Worley(_)) || self.needs_another()
    }

    /// Whether the field must name another field.
    pub fn needs_another(&self) -> bool {
        matches!(self, Self::Fractal(_) | Self::Ridged(_) | Self::Warped(_) | Self::Combined(_))
    }

    /// Whether the field is drawn once for each world, and so is the same for every pass that reads it.
    pub fn is_shape(&self) -> bool {
        matches!(self, Self::Points(_) | Self::Line(_) | Self::Ring(_) | Self::Faults(_))
    }

    /// What the field's values are computed from. `fields` are the names of the recipe's fields.
    pub(in crate::generate) fn inputs(&self, fields: &[Id]) -> Vec<(&'static str, Expression)> {
        let expressions = self.expressions(fields);
        let Self::Distance(distance) = self else { return expressions };
        let measure = |set| {
            if distance.walking {
                Expression::walk_from(set)
            } else {
                Expression::Call(Function::Distance, vec![set])
            }
        };
        expressions.into_iter().map(|(name, set)| (name, measure(set))).collect()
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
    Formula, "Any formula, under a name" {
        value: FormulaText = FormulaText::EMPTY, Formula, "The formula";
    }
    Distance, "The number of hexes to the nearest hex of a set" {
        to: FormulaText = FormulaText::new("centre"), Formula, "The set";
        walking: bool = false, Flag, "Whether it is measured on foot, and through connections";
    }
    Points, "Scattered hexes, the same on every layer" {
        count: u32 = 1, Whole(0..=1000), "How many there are";
        spacing: u32 = 1, Whole(1..=1000), "The least distance between two";
        within: FormulaText = FormulaText::EMPTY, Formula, "Where they may lie; anywhere, if it is empty";
    }
    Line, "Winding lines, the same on every layer" {
        count: u32 = 1, Whole(0..=64), "How many there are";
        direction: Id = Id::new("any"), One(IdKind::Words(&["any", "west_east", "north_south"])), "How they cross the map, if they have no ends of their own";
        from: FormulaText = FormulaText::EMPTY, Formula, "Where they may begin; at an edge, if it is empty";
        to: FormulaText = FormulaText::EMPTY, Formula, "Where they may end; at the opposite edge, if it is empty";
        width: u32 = 1, Whole(1..=64), "Their width, in hexes";
        winding: f64 = 0.5, Number(0.0..=1.0), "How far they stray from straight";
    }
    Ring, "A ring, the same on every layer" {
        around: FormulaText = FormulaText::new("centre"), Formula, "The set that it circles";
        radius: f64 = 12.0, Number(SIZES), "Its radius, in hexes";
        relative: bool = false, Flag, "Whether the radius is in hundredths of the map's shorter side";
        width: u32 = 1, Whole(1..=64), "Its width, in hexes";
        wobble: f64 = 0.3, Number(0.0..=1.0), "How far it strays from a circle";
    }
    Faults, "Cracks in two directions, the same on every layer: 1 on a fault, and falling to 0 beside it" {
        density: f64 = 0.8, Number(0.0..=20.0), "How many in a thousand hexes";
        length: u32 = 50, Whole(4..=400), "How long they are";
        reach: u32 = 3, Whole(0..=16), "How far from a fault the value is above 0";
    }
    Areas, "Another number between 0 and 1 for each separate part of a set, and 0 outside it" {
        of: FormulaText = FormulaText::EMPTY, Formula, "The set";
    }
    Picture, "A picture, stretched over the map, from 0 to 1" {
        file: String = String::new(), File(NamedFileKind::Picture), "A PNG or a JPEG";
        channel: Id = Id::new("brightness"), One(IdKind::Words(&["brightness", "red", "green", "blue", "opacity"])), "What is read of each pixel";
    }
    Threshold, "The hexes at which a value reaches a level" {
        of: FormulaText = FormulaText::EMPTY, Formula, "The value";
        level: f64 = 0.5, Number(ANY_VALUE), "The level";
        by_rank: bool = false, Flag, "Whether the level is the share of the map that lies under it";
    }
    Remap, "A value, brought from one range to another and kept within it" {
        of: FormulaText = FormulaText::EMPTY, Formula, "The value";
        from_low: f64 = 0.0, Number(ANY_VALUE), "The value that becomes `to_low`";
        from_high: f64 = 10.0, Number(ANY_VALUE), "The value that becomes `to_high`";
        to_low: f64 = 0.0, Number(ANY_VALUE), "What `from_low` becomes";
        to_high: f64 = 1.0, Number(ANY_VALUE), "What `from_high` becomes";
    }
    Blur, "A value, smoothed" {
        of: FormulaText = FormulaText::EMPTY, Formula, "The value";
        radius: u32 = 3, Whole(0..=256), "How far it is spread, in hexes";
    }
    Grow, "A set, widened or narrowed" {
        of: FormulaText = FormulaText::EMPTY, Formula, "The set";
        by: f64 = 2.0, Number(-256.0..=256.0), "How many hexes it grows; below 0 it shrinks";
    }
}
