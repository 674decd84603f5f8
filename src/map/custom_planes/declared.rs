//! A mod's declaration of a custom plane, which says what values the plane allows.

use std::ops::RangeInclusive;

use super::value::{Decimal, PlaneValue, UnreadableValue};
use crate::id::Id;
use crate::rules::{PlaneDefinition, PlaneKind, Rules};
use crate::text::UnknownName;

/// Why a plane does not take a value.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub(crate) enum PlaneValueError {
    #[error("{plane} is {found}, but must be {expected}")]
    NotTaken { plane: Id, found: String, expected: String },
    #[error(transparent)]
    NotInEnum(Box<UnknownName>),
    #[error(transparent)]
    Unreadable(#[from] UnreadableValue),
}

/// A plane's definition, with the members of its enum.
#[derive(Clone, Copy, Debug)]
pub(crate) struct DeclaredPlane<'a> {
    pub definition: &'a PlaneDefinition,
    members: &'a [Id],
}

fn value_of_member(member: &Id) -> Option<PlaneValue> {
    PlaneValue::parse(member.as_str()).ok().flatten()
}

impl<'a> DeclaredPlane<'a> {
    /// A range of whole numbers with at most this many is listed in full.
    const MAX_LISTED: f64 = 12.0;

    fn new(definition: &'a PlaneDefinition, rules: &'a Rules) -> Self {
        Self { definition, members: rules.enum_values(&definition.r#enum) }
    }

    pub fn find(rules: &'a Rules, id: &Id) -> Option<Self> {
        rules.planes.find(id.as_str()).map(|definition| Self::new(definition, rules))
    }

    pub fn all(rules: &'a Rules) -> impl Iterator<Item = Self> {
        rules.planes.iter().map(|definition| Self::new(definition, rules))
    }

    pub fn id(self) -> &'a Id {
        &self.definition.id
    }

    pub fn is_enum(self) -> bool {
        self.definition.kind == PlaneKind::Enum
    }

    pub fn is_whole(self) -> bool {
        self.definition.kind == PlaneKind::Integer
    }

    /// The ids of the enum, in their order. A plane of numbers has none.
    pub fn members(self) -> &'a [Id] {
        self.members
    }

    /// The numbers that the plane takes. An end that the mod leaves open is that of what can be stored.
    pub fn range(self) -> RangeInclusive<f64> {
        let stored = |bound: f64| Decimal::nearest(bound).map_or(Decimal::MAX.copysign(bound), Decimal::get);
        self.definition.min.map_or(-Decimal::MAX, stored)..=self.definition.max.map_or(Decimal::MAX, stored)
    }

    /// Every value that the plane takes, if it is an enum or a short range of whole numbers.
    pub fn all_values(self) -> Option<Vec<PlaneValue>> {
        if self.is_enum() {
            return Some(self.members.iter().filter_map(value_of_member).collect());
        }
        let (least, greatest) = self.range().into_inner();
        let numbers = (least as i32..=greatest as i32).filter_map(|number| self.nearest(number.into()));
        (self.is_whole() && greatest - least < Self::MAX_LISTED).then(|| numbers.collect())
    }

    /// The value of a plane of numbers that is nearest to `number`.
    pub fn nearest(self, number: f64) -> Option<PlaneValue> {
        let (least, greatest) = self.range().into_inner();
        let number = if self.is_whole() { number.round() } else { number };
        PlaneValue::number(number.clamp(least, greatest)).ok().filter(|_| !self.is_enum())
    }

    /// The position of `value` in the plane's enum.
    pub fn position(self, value: &PlaneValue) -> Option<usize> {
        match value {
            PlaneValue::Word(word) => self.members.iter().position(|member| member == word),
            PlaneValue::Number(_) => {
                self.members.iter().position(|member| value_of_member(member).as_ref() == Some(value))
            }
        }
    }

    pub fn takes(self, value: &PlaneValue) -> bool {
        if self.is_enum() {
            return self.position(value).is_some();
        }
        match value {
            PlaneValue::Number(number) => {
                (number.is_whole() || !self.is_whole()) && self.range().contains(&number.get())
            }
            PlaneValue::Word(_) => false,
        }
    }

    /// What a plane of numbers takes, such as "a whole number from 0 to 5".
    pub fn expected(self) -> String {
        let kind = if self.is_whole() { "a whole number" } else { "a number" };
        let (least, greatest) = self.range().into_inner();
        match (self.definition.min, self.definition.max) {
            (Some(_), Some(_)) => format!("{kind} from {least} to {greatest}"),
            (Some(_), None) => format!("{kind} of at least {least}"),
            (None, Some(_)) => format!("{kind} of at most {greatest}"),
            (None, None) => kind.to_owned(),
        }
    }

    pub fn check(self, value: &PlaneValue) -> Result<(), PlaneValueError> {
        if self.takes(value) {
            return Ok(());
        }
        let found = value.to_string();
        if self.is_enum() {
            let unknown = UnknownName::new(self.id().as_str(), &found, self.members.iter().map(Id::as_str));
            return Err(PlaneValueError::NotInEnum(unknown.into()));
        }
        Err(PlaneValueError::NotTaken { plane: self.id().clone(), found, expected: self.expected() })
    }

    /// Reads and checks a value as a user types it. The result is `None` for an unpainted hex.
    pub fn parse(self, text: &str) -> Result<Option<PlaneValue>, PlaneValueError> {
        let value = PlaneValue::parse(text)?;
        if let Some(value) = &value {
            self.check(value)?;
        }
        Ok(value)
    }
}
