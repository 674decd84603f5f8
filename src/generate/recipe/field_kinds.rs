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
            id: Id = Id::NONE, Name, "The name by which passes, formulas and other fields refer to this field";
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
    Perlin, "Smooth random noise, like rolling hills and valleys" {
        scale: f64 = 10.0, Number(SIZES), "The size of the noise's hills and valleys, in hexes";
        stretch: f64 = 1.0, Number(0.2..=5.0), "How many times wider than tall the hills and valleys are on the map";
    }
    Simplex, "Smooth random noise that is rounder and more even than Perlin noise" {
        scale: f64 = 10.0, Number(SIZES), "The size of the noise's hills and valleys, in hexes";
        stretch: f64 = 1.0, Number(0.2..=5.0), "How many times wider than tall the hills and valleys are on the map";
    }
    Worley, "Noise that divides the map into cells around scattered points" {
        scale: f64 = 10.0, Number(SIZES), "The size of the cells, in hexes";
        stretch: f64 = 1.0, Number(0.2..=5.0), "How many times wider than tall the cells are on the map";
        cracks: bool = false, Flag, "Whether the value is highest along the borders of the cells. Otherwise it is highest at their points";
    }
    Fractal, "Adds detail to another field, by mixing in ever smaller copies of that field" {
        of: Id = Id::NONE, One(IdKind::Fields), "The field to add detail to";
        octaves: u32 = 3, Whole(1..=8), "The number of copies. Each copy is half the size of the one before";
        roughness: f64 = 0.5, Number(0.0..=1.0), "The strength of each copy, as a share of the one before";
    }
    Ridged, "Makes ridges along the lines where another field is 0, for mountain ranges or channels" {
        of: Id = Id::NONE, One(IdKind::Fields), "The field to make ridges from";
    }
    Warped, "Distorts another field with noise, so that its outlines swirl" {
        of: Id = Id::NONE, One(IdKind::Fields), "The field to distort";
        scale: f64 = 10.0, Number(SIZES), "The size of the swirls, in hexes";
        strength: f64 = 4.0, Number(0.0..=256.0), "How far the swirls move the field, in hexes";
    }
    Combined, "Combines the values of two other fields" {
        of: Id = Id::NONE, One(IdKind::Fields), "The first field";
        with: Id = Id::NONE, One(IdKind::Fields), "The second field";
        how: Id = Id::new("sum"), One(IdKind::Words(&["sum", "highest", "lowest", "product"])), "Whether each hex gets the sum, the higher, the lower or the product of the two values";
        weight: f64 = 1.0, Number(-4.0..=4.0), "The number that multiplies the second field before the two are combined";
    }
    Formula, "Gives a name to a formula, so that passes and other fields can use it" {
        value: FormulaText = FormulaText::EMPTY, Formula, "The formula that gives each hex its value";
    }
    Distance, "Gives each hex its distance from the nearest hex of a set" {
        to: FormulaText = FormulaText::new("centre"), Formula, "A formula for the set of hexes to measure from";
        walking: bool = false, Flag, "Whether the distance is in steps on foot, also through connections between layers. Otherwise it is measured straight";
    }
    Points, "Picks hexes at random. They are the same on every layer" {
        count: u32 = 1, Whole(0..=1000), "The number of hexes to pick";
        spacing: u32 = 1, Whole(1..=1000), "The least distance between two picked hexes";
        within: FormulaText = FormulaText::EMPTY, Formula, "A formula for the hexes to pick from. If it is empty, any hex may be picked";
    }
    Line, "Draws winding lines across the map. They are the same on every layer" {
        count: u32 = 1, Whole(0..=64), "The number of lines";
        direction: Id = Id::new("any"), One(IdKind::Words(&["any", "west_east", "north_south"])), "The direction in which the lines cross the map, if `from` and `to` are empty";
        from: FormulaText = FormulaText::EMPTY, Formula, "A formula for the hexes where a line may begin. If it is empty, lines begin at an edge of the map";
        to: FormulaText = FormulaText::EMPTY, Formula, "A formula for the hexes where a line may end. If it is empty, lines end at the opposite edge";
        width: u32 = 1, Whole(1..=64), "The width of each line, in hexes";
        winding: f64 = 0.5, Number(0.0..=1.0), "How far the lines stray from a straight line";
    }
    Ring, "Draws a ring around a set of hexes. It is the same on every layer" {
        around: FormulaText = FormulaText::new("centre"), Formula, "A formula for the hexes that the ring goes around";
        radius: f64 = 12.0, Number(SIZES), "The radius of the ring, in hexes";
        relative: bool = false, Flag, "Whether `radius` is a percentage of the map's shorter side, in place of a number of hexes";
        width: u32 = 1, Whole(1..=64), "The width of the ring's line, in hexes";
        wobble: f64 = 0.3, Number(0.0..=1.0), "How far the ring strays from a true circle";
    }
    Faults, "Draws cracks in two directions, the same on every layer. The value is 1 on a crack, and falls to 0 beside it" {
        density: f64 = 0.8, Number(0.0..=20.0), "The number of cracks per 1,000 hexes";
        length: u32 = 50, Whole(4..=400), "The usual length of a crack, in hexes";
        reach: u32 = 3, Whole(0..=16), "The distance from a crack, in hexes, within which the value is above 0";
    }
    Areas, "Gives each separate part of a set its own number between 0 and 1. Hexes outside the set get 0" {
        of: FormulaText = FormulaText::EMPTY, Formula, "A formula for the set of hexes to divide into parts";
    }
    Picture, "Stretches a picture over the map, and gives each hex a value from 0 to 1" {
        file: String = String::new(), File(NamedFileKind::Picture), "The picture, which is a PNG or a JPEG";
        channel: Id = Id::new("brightness"), One(IdKind::Words(&["brightness", "red", "green", "blue", "opacity"])), "The part of each pixel's colour that gives the value";
    }
    Threshold, "Selects the hexes at which a value reaches a given level" {
        of: FormulaText = FormulaText::EMPTY, Formula, "A formula for the value to test";
        level: f64 = 0.5, Number(ANY_VALUE), "The least value that a selected hex has";
        by_rank: bool = false, Flag, "Whether `level` is the share of the map to leave out. A level of 0.9 then selects the highest tenth";
    }
    Remap, "Scales a value from one range to another, and keeps the result within the new range" {
        of: FormulaText = FormulaText::EMPTY, Formula, "A formula for the value to scale";
        from_low: f64 = 0.0, Number(ANY_VALUE), "The input value that becomes `to_low`";
        from_high: f64 = 10.0, Number(ANY_VALUE), "The input value that becomes `to_high`";
        to_low: f64 = 0.0, Number(ANY_VALUE), "The result where the input is `from_low`";
        to_high: f64 = 1.0, Number(ANY_VALUE), "The result where the input is `from_high`";
    }
    Blur, "Smooths a value by averaging it over nearby hexes" {
        of: FormulaText = FormulaText::EMPTY, Formula, "A formula for the value to smooth";
        radius: u32 = 3, Whole(0..=256), "The distance over which the value is averaged, in hexes";
    }
    Grow, "Widens or narrows a set of hexes" {
        of: FormulaText = FormulaText::EMPTY, Formula, "A formula for the set of hexes to change";
        by: f64 = 2.0, Number(-256.0..=256.0), "The number of hexes by which the set grows. A negative number shrinks the set";
    }
}
