//! Formulas, such as `distance(terrain is lava_tube) <= 3 and surface.terrain is mountains`.
//!
//! A formula gives a number for every hex. A number above 0 counts as true, so every formula is also a set of hexes,
//! and a comparison gives 1 or 0. This module reads formulas and says what they name. `generate/fields` computes them.
//!
//! A formula has at most [`parser::MAX_TOKENS`] words and signs, which bounds the depth of its expression.

mod parser;
mod tokens;
mod vocabulary;

pub(crate) use vocabulary::{Function, Geometry, Property, vocabulary};

use crate::id::Id;
use crate::map::{Class, DeclaredPlane, LayerIndex, Map, Plane};
use crate::rules::Rules;
use crate::text::UnknownName;

/// Why a formula is refused.
#[derive(Debug, thiserror::Error)]
pub(crate) enum FormulaError {
    #[error(
        "a formula may have at most {} words and signs; move a part of it into a field of its own",
        parser::MAX_TOKENS
    )]
    TooLong,
    #[error("{0:?} has no meaning in a formula")]
    StrayCharacter(char),
    #[error("{0:?} is not a number")]
    NotNumber(String),
    #[error("a quoted name is not closed")]
    OpenQuote,
    #[error("the formula needs {wanted} where it has `{found}`")]
    Unexpected { wanted: &'static str, found: String },
    #[error("the formula needs {wanted} at its end")]
    EndsEarly { wanted: &'static str },
    #[error("`{0}` needs `is` and an id after it, as in `terrain is mountains`")]
    NeedsIs(Id),
    #[error("`{0}` is the same on every layer, so write it without a layer in front of it")]
    NotOfLayer(Id),
    #[error("write it like {0}")]
    WrongArguments(&'static str),
    #[error(transparent)]
    Unknown(Box<UnknownName>),
}

impl From<UnknownName> for FormulaError {
    fn from(unknown: UnknownName) -> Self {
        Self::Unknown(unknown.into())
    }
}

/// A formula as its author wrote it. It may be empty, or invalid.
#[derive(Clone, Debug, Default, PartialEq, Eq, serde::Deserialize)]
#[serde(transparent)]
pub(crate) struct FormulaText(pub String);

impl FormulaText {
    pub const EMPTY: Self = Self(String::new());

    pub fn new(text: &str) -> Self {
        Self(text.to_owned())
    }

    /// Whether the formula is left out, which the word `none` also says.
    pub fn is_empty(&self) -> bool {
        Id::new(&self.0).is_none()
    }

    /// Parses the formula, and returns `None` if it is empty. `fields` are the names of the recipe's fields, which hide
    /// built-in names.
    pub fn parse(&self, fields: &[Id]) -> Result<Option<Expression>, FormulaError> {
        if self.is_empty() {
            return Ok(None);
        }
        parser::parse(&self.0, fields).map(Some)
    }

    /// Makes the formula read the field `new` wherever it reads the field `old`.
    pub fn rename_field(&mut self, old: &Id, new: &Id, fields: &[Id]) {
        for span in parser::spans_of_field(&self.0, old, fields).into_iter().rev() {
            self.0.replace_range(span, &tokens::spelling(new));
        }
    }

    /// The formula that reads one field.
    pub fn of_field(id: &Id) -> Self {
        Self(tokens::spelling(id))
    }
}

/// The layer that a part of a formula reads.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum LayerName {
    /// The layer of the pass that uses the formula.
    Own,
    Above,
    Below,
    Named(Id),
}

impl LayerName {
    /// The layer of `map` that the name means to a pass on the layer `own`, if the map has it.
    pub fn resolve(&self, map: &Map, own: LayerIndex) -> Option<LayerIndex> {
        match self {
            Self::Own => Some(own),
            Self::Above => own.above(),
            Self::Below => map.layer_below(own),
            Self::Named(id) => map.layer_index(id),
        }
    }
}

/// A set of hexes that depends on what a layer holds.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum LayerTest {
    /// The hexes that have any of the ids on the plane.
    Plane(Plane, Vec<Id>),
    /// The number on a plane that a mod adds. The parser takes any name that it does not know for such a plane.
    CustomNumber(Id),
    /// The hexes that have any of the ids on a plane that a mod adds.
    CustomIs(Id, Vec<Id>),
    Property(Property),
    /// The hexes with an object of the class that is of any of the kinds, or of any kind at all if none is listed.
    Objects(Class, Vec<Id>),
    /// The lower ends of the connections from the layer above.
    Entrances,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Operator {
    Or,
    And,
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
    Equal,
    NotEqual,
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Expression {
    Number(f32),
    Field(Id),
    Geometry(Geometry),
    Layer(LayerName, LayerTest),
    /// The hexes of any of these regions.
    Regions(Vec<Id>),
    /// The number of steps on foot from a set of hexes on the named layer.
    Walk(LayerName, Box<Self>),
    Not(Box<Self>),
    Binary(Operator, Box<[Self; 2]>),
    Call(Function, Vec<Self>),
}

impl Expression {
    /// The walking distance from `set`. If the set is a test of one layer, the walk sets out on that layer.
    pub fn walk_from(set: Self) -> Self {
        let layer = if let Self::Layer(layer, _) = &set { layer.clone() } else { LayerName::Own };
        Self::Walk(layer, set.into())
    }

    /// The expression itself and all that is nested in it, each before its own parts.
    pub fn parts(&self) -> Vec<&Self> {
        let mut parts = Vec::new();
        let mut waiting = vec![self];
        while let Some(part) = waiting.pop() {
            parts.push(part);
            match part {
                Self::Walk(_, inner) | Self::Not(inner) => waiting.push(inner),
                Self::Binary(_, operands) => waiting.extend(operands.iter().rev()),
                Self::Call(_, arguments) => waiting.extend(arguments.iter().rev()),
                Self::Number(_) | Self::Field(_) | Self::Geometry(_) | Self::Layer(..) | Self::Regions(_) => {
                }
            }
        }
        parts
    }

    /// The fields that the expression names.
    pub fn fields(&self) -> impl Iterator<Item = &Id> {
        self.parts().into_iter().filter_map(|part| if let Self::Field(id) = part { Some(id) } else { None })
    }

    pub fn reads_custom_plane(&self) -> bool {
        let reads =
            |part| matches!(part, &Self::Layer(_, LayerTest::CustomNumber(_) | LayerTest::CustomIs(..)));
        self.parts().into_iter().any(reads)
    }

    /// Checks that the ruleset has every layer, plane and id that the expression names. `fields` are the recipe's.
    pub fn check(&self, rules: &Rules, fields: &[Id]) -> Result<(), FormulaError> {
        for part in self.parts() {
            if let Self::Layer(LayerName::Named(id), _) | Self::Walk(LayerName::Named(id), _) = part {
                rules.layers.require("layer", id.as_str())?;
            }
            if let Self::Layer(_, test) = part {
                test.check(rules, fields)?;
            }
        }
        Ok(())
    }
}

impl LayerTest {
    fn check(&self, rules: &Rules, fields: &[Id]) -> Result<(), FormulaError> {
        let (what, ids, known) = match self {
            Self::Plane(plane, ids) if plane.is_ruled() => {
                (plane.id(), ids, vocabulary::ids_of_plane(*plane, rules))
            }
            Self::Objects(class, kinds) => ("kind", kinds, vocabulary::kinds_of_class(*class, rules)),
            Self::CustomNumber(plane) => {
                return match DeclaredPlane::find(rules, plane) {
                    Some(declared) if declared.is_enum() => Err(FormulaError::NeedsIs(plane.clone())),
                    Some(_) => Ok(()),
                    None if fields.contains(plane) || vocabulary::is_geometry(plane) => {
                        Err(FormulaError::NotOfLayer(plane.clone()))
                    }
                    None => Err(vocabulary::unknown_operand(plane, rules, fields).into()),
                };
            }
            Self::CustomIs(plane, ids) => {
                let declared = DeclaredPlane::find(rules, plane)
                    .ok_or_else(|| vocabulary::unknown_plane(plane, rules))?;
                (plane.as_str(), ids, declared.members().iter().collect())
            }
            Self::Plane(..) | Self::Property(_) | Self::Entrances => return Ok(()),
        };
        match ids.iter().find(|id| !id.is_none() && !known.contains(id)) {
            Some(id) => {
                Err(UnknownName::new(what, id.as_str(), known.iter().map(|known| known.as_str())).into())
            }
            None => Ok(()),
        }
    }
}
