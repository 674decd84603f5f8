//! Which values a field takes, and what it is declared on.
//!
//! A hex is the list `[column, row]`, a path is a list of hexes, a colour is the text `#rrggbb`, and a member of an
//! enum or a reference is an id as a text, in any letter case. Whether a hex is on the map, and whether a reference
//! leads anywhere, is for the map to say.

use super::{Field, FieldKind, Rules};
use crate::colour::Colour;
use crate::grid::Coord;
use crate::id::Id;
use crate::text::UnknownName;
use crate::value::Value;

/// Why a field does not take a value.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub(crate) enum ValueError {
    #[error("{found} is not {expected}")]
    WrongType { found: String, expected: &'static str },
    #[error("{found} is less than the minimum, {min}")]
    TooLow { found: String, min: f64 },
    #[error("{found} is more than the maximum, {max}")]
    TooHigh { found: String, max: f64 },
    #[error(transparent)]
    NotInEnum(Box<UnknownName>),
}

impl From<Coord> for Value {
    fn from(at: Coord) -> Self {
        Self::List(vec![Self::Integer(at.column.into()), Self::Integer(at.row.into())])
    }
}

impl From<&Id> for Value {
    fn from(id: &Id) -> Self {
        id.as_str().into()
    }
}

impl Value {
    pub fn as_hex(&self) -> Option<Coord> {
        let [column, row] = self.as_list()? else { return None };
        Some(Coord::new(column.as_integer()?.try_into().ok()?, row.as_integer()?.try_into().ok()?))
    }

    pub fn as_path(&self) -> Option<Vec<Coord>> {
        self.as_list()?.iter().map(Self::as_hex).collect()
    }

    pub fn as_colour(&self) -> Option<Colour> {
        self.as_str()?.to_owned().try_into().ok()
    }

    pub fn as_id(&self) -> Option<Id> {
        self.as_str().map(Id::new)
    }

    pub fn path(hexes: impl IntoIterator<Item = Coord>) -> Self {
        Self::List(hexes.into_iter().map(Self::from).collect())
    }

    /// The value as a message quotes it, cut short if it is long.
    pub fn quoted(&self) -> String {
        const MAX_LETTERS: usize = 40;
        let whole = format!("{self:?}");
        match whole.char_indices().nth(MAX_LETTERS) {
            Some((end, _)) => format!("{}…", &whole[..end]),
            None => whole,
        }
    }
}

impl FieldKind {
    /// What a value of this kind is, as it follows "is not".
    pub fn expected(self) -> &'static str {
        match self {
            Self::Integer => "a whole number",
            Self::Float => "a number",
            Self::Text | Self::LongText => "a text",
            Self::Boolean => "true or false",
            Self::Colour => "a colour, like \"#a0b1c2\"",
            Self::Enum => "an id from the enum",
            Self::Hex => "a hex, like [4, 7]",
            Self::Path => "a path, like [[4, 7], [5, 7]]",
            Self::Object => "the id of an object",
            Self::Region => "the id of a region",
            Self::Player => "the id of a player",
        }
    }

    pub fn is_number(self) -> bool {
        matches!(self, Self::Integer | Self::Float)
    }

    /// Whether a value of this kind is the id of something on the map.
    pub fn is_reference(self) -> bool {
        matches!(self, Self::Object | Self::Region | Self::Player)
    }

    /// Whether a value of this kind is made of hexes.
    pub fn is_place(self) -> bool {
        matches!(self, Self::Hex | Self::Path)
    }

    fn has_type_of(self, value: &Value) -> bool {
        match self {
            Self::Integer => value.as_integer().is_some(),
            Self::Float => value.as_number().is_some(),
            Self::Text | Self::LongText | Self::Enum | Self::Object | Self::Region | Self::Player => {
                value.is_text()
            }
            Self::Boolean => value.as_boolean().is_some(),
            Self::Colour => value.as_colour().is_some(),
            Self::Hex => value.as_hex().is_some(),
            Self::Path => value.as_path().is_some(),
        }
    }
}

impl Field {
    /// Whether the field's `on` has `word`, which is one of [`super::FIELD_HOLDERS`] or the id of a kind of object.
    pub fn is_on(&self, word: &str) -> bool {
        self.on.iter().any(|on| *on == word)
    }

    /// The items of a list field's value, or the one value of any other field.
    pub fn items<'a>(&self, value: &'a Value) -> &'a [Value] {
        if self.list { value.as_list().unwrap_or_default() } else { std::slice::from_ref(value) }
    }

    /// Whether a required field would lack a value, if its holder's own were `value`. An empty text or list is none.
    pub fn is_missing(&self, value: Option<&Value>) -> bool {
        value.or(self.default.as_ref()).is_none_or(|value| {
            let leads_nowhere = self.kind.is_reference() && value.as_id().is_some_and(|id| id.is_none());
            leads_nowhere || *value == "" || value.as_list().is_some_and(<[Value]>::is_empty)
        })
    }

    /// A value that the field takes, as Doline writes it: a `Float` has a fraction, and an id or a colour is in lower case.
    pub fn normalised(&self, value: Value) -> Value {
        let item = |item: &Value| match (item.as_str(), item.as_number()) {
            (Some(text), _) if !matches!(self.kind, FieldKind::Text | FieldKind::LongText) => {
                (&Id::new(text)).into()
            }
            (_, Some(number)) if self.kind == FieldKind::Float => Value::float(number).unwrap_or_default(),
            _ => item.clone(),
        };
        if self.list { Value::List(self.items(&value).iter().map(item).collect()) } else { item(&value) }
    }

    /// The value that was likely meant by one that the field does not take: `30` for `"30"`, the maximum for a number
    /// above it, or a list of one for a single item.
    pub fn nearest_value(&self, value: &Value, rules: &Rules) -> Option<Value> {
        let mend = |item: &Value| {
            let retyped = item.as_str().map_or_else(|| item.to_string().into(), Value::from_typed);
            let number = item.as_number().or(retyped.as_number()).and_then(|number| {
                let number = number.max(self.min.unwrap_or(f64::MIN)).min(self.max.unwrap_or(f64::MAX));
                if self.kind == FieldKind::Integer {
                    Some(Value::Integer(number.round() as i64))
                } else {
                    Value::float(number).ok()
                }
            });
            [Some(item.clone()), Some(retyped), number]
                .into_iter()
                .flatten()
                .find(|new| self.check_item(new, rules).is_ok())
        };
        if !self.list {
            return mend(value);
        }
        let items = value.as_list().and_then(|items| items.iter().map(mend).collect());
        items.or_else(|| Some(vec![mend(value)?])).map(Value::List)
    }

    /// Checks the type and the range of a whole value.
    pub fn check(&self, value: &Value, rules: &Rules) -> Result<(), ValueError> {
        if self.list && value.as_list().is_none() {
            return Err(ValueError::WrongType { found: value.quoted(), expected: "a list" });
        }
        self.items(value).iter().try_for_each(|item| self.check_item(item, rules))
    }

    /// Checks one of [`Field::items`].
    pub fn check_item(&self, item: &Value, rules: &Rules) -> Result<(), ValueError> {
        if !self.kind.has_type_of(item) {
            return Err(ValueError::WrongType { found: item.quoted(), expected: self.kind.expected() });
        }
        if let Some(number) = item.as_number() {
            if let Some(min) = self.min.filter(|min| number < *min) {
                return Err(ValueError::TooLow { found: item.quoted(), min });
            }
            if let Some(max) = self.max.filter(|max| number > *max) {
                return Err(ValueError::TooHigh { found: item.quoted(), max });
            }
        }
        if self.kind == FieldKind::Enum {
            let (id, members) = (item.as_id().unwrap_or_default(), rules.enum_values(&self.r#enum));
            if !members.contains(&id) {
                let unknown =
                    UnknownName::new(self.r#enum.as_str(), id.as_str(), members.iter().map(Id::as_str));
                return Err(ValueError::NotInEnum(Box::new(unknown)));
            }
        }
        Ok(())
    }
}

impl Rules {
    /// The members of an enum in their order, or none if the ruleset lacks it.
    pub fn enum_values(&self, id: &Id) -> &[Id] {
        self.enums.find(id.as_str()).map_or(&[], |found| &found.values)
    }
}
