//! The values of a recipe, each described once: for its checks, its file, `--set`, the window and the manual.

use std::ops::RangeInclusive;

use crate::id::Id;
use crate::rules::{Realm, Rules};
use crate::text::no_such;

/// What an id may name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum IdKind {
    Terrains,
    Extras,
    Ores,
    Loot,
    Connections,
    /// Biomes below ground, and terrains above.
    Climates,
    Fields,
    Words(&'static [&'static str]),
}

/// Where a value stands, which decides what it may name.
#[derive(Clone, Copy)]
pub(crate) struct ParameterContext<'a> {
    pub rules: &'a Rules,
    pub realm: Realm,
    /// The fields that it may read.
    pub fields: &'a [Id],
    /// The names of all fields.
    pub all_fields: &'a [Id],
}

impl IdKind {
    pub fn choices(self, ParameterContext { rules, realm, fields, .. }: ParameterContext<'_>) -> Vec<Id> {
        let resources = |ores: bool| {
            let found = rules.resources.iter().filter(|it| !it.terrain.is_none() && rules.is_ore(it) == ores);
            found.map(|resource| resource.id.clone()).collect()
        };
        match self {
            Self::Climates if realm == Realm::Underground => rules.biomes.ids().cloned().collect(),
            Self::Terrains | Self::Climates => {
                rules.terrains.iter().filter(|it| it.realm == realm).map(|it| it.id.clone()).collect()
            }
            Self::Extras => rules.extras.ids().cloned().collect(),
            Self::Ores => resources(true),
            Self::Loot => resources(false),
            Self::Connections => rules.connections.ids().cloned().collect(),
            Self::Fields => fields.to_vec(),
            Self::Words(words) => words.iter().copied().map(Id::new).collect(),
        }
    }

    fn check<'a>(
        self,
        mut ids: impl Iterator<Item = &'a Id>,
        context: ParameterContext<'_>,
    ) -> Result<(), String> {
        let what = match self {
            Self::Climates if context.realm == Realm::Underground => "biome",
            Self::Terrains if context.realm == Realm::Underground => "cave terrain",
            Self::Terrains | Self::Climates => "terrain for this layer called",
            Self::Extras => "extra",
            Self::Ores => "ore",
            Self::Loot => "loot",
            Self::Connections => "connection",
            Self::Fields => "earlier field",
            Self::Words(_) => "choice",
        };
        let choices = self.choices(context);
        let known: rustc_hash::FxHashSet<_> = choices.iter().collect();
        let unknown = ids.find(|id| !known.contains(id));
        unknown.map_or(Ok(()), |id| Err(no_such(what, id.as_str(), choices.iter().map(Id::as_str))))
    }
}

pub(crate) enum Value<'a> {
    Number(&'a mut f64, RangeInclusive<f64>),
    Whole(&'a mut u32, RangeInclusive<u32>),
    Flag(&'a mut bool),
    /// What the thing itself is called.
    Name(&'a mut Id),
    One(&'a mut Id, IdKind),
    Optional(&'a mut Id, IdKind),
    List(&'a mut Vec<Id>, IdKind),
    /// Of [`IdKind::Climates`], where `none` leaves a hex as it is.
    Table(&'a mut Vec<Vec<Id>>),
}

fn within<T: PartialOrd + std::fmt::Display>(
    name: &str,
    value: &T,
    range: &RangeInclusive<T>,
) -> Result<(), String> {
    match range.contains(value) {
        true => Ok(()),
        false => Err(format!("{name} is {value}, but must be from {} to {}", range.start(), range.end())),
    }
}

pub(super) fn quoted(text: &str) -> String {
    ron::to_string(text).unwrap_or_default()
}

fn listed(ids: &[Id]) -> String {
    format!("[{}]", ids.iter().map(|id| quoted(id.as_str())).collect::<Vec<_>>().join(", "))
}

fn ids(text: &str) -> Vec<Id> {
    text.split([',', ' ', '[', ']', '"']).filter(|word| !word.is_empty()).map(Id::new).collect()
}

pub(crate) struct Parameter<'a> {
    pub name: &'static str,
    pub help: &'static str,
    pub value: Value<'a>,
}

impl Parameter<'_> {
    pub(super) fn check(&self, context: ParameterContext<'_>) -> Result<(), String> {
        let given = |id: &&Id| !id.is_none();
        match &self.value {
            Value::Number(value, range) => within(self.name, *value, range),
            Value::Whole(value, range) => within(self.name, *value, range),
            Value::Flag(_) => Ok(()),
            Value::Name(id) if id.members().count() == 1 => Ok(()),
            Value::Name(_) => Err(format!("it needs an `{}` of one word", self.name)),
            Value::One(id, among) => among.check([&**id].into_iter(), context),
            Value::Optional(id, among) => among.check([&**id].into_iter().filter(given), context),
            Value::List(ids, among) => among.check(ids.iter(), context),
            Value::Table(rows) => IdKind::Climates.check(rows.iter().flatten().filter(given), context),
        }
    }

    /// Takes a value as it is typed: a list has commas between its ids, and a table slashes between its rows.
    pub fn set(&mut self, text: &str) -> Result<(), String> {
        let (name, text) = (self.name, text.trim());
        let refusal = |kind: &str| format!("{name} is {kind}, not {text:?}");
        match &mut self.value {
            Value::Number(value, _) => **value = text.parse().map_err(|_| refusal("a number"))?,
            Value::Whole(value, _) => **value = text.parse().map_err(|_| refusal("a whole number"))?,
            Value::Flag(value) => {
                **value = text.to_lowercase().parse().map_err(|_| refusal("true or false"))?
            }
            Value::Name(id) | Value::One(id, _) | Value::Optional(id, _) => {
                **id = Id::new(text.trim_matches('"'))
            }
            Value::List(list, _) => **list = ids(text),
            Value::Table(rows) => **rows = text.split('/').map(ids).collect(),
        }
        Ok(())
    }

    /// As RON.
    pub fn text(&self) -> String {
        match &self.value {
            Value::Number(value, _) => value.to_string(),
            Value::Whole(value, _) => value.to_string(),
            Value::Flag(value) => value.to_string(),
            Value::Name(id) | Value::One(id, _) | Value::Optional(id, _) => quoted(id.as_str()),
            Value::List(ids, _) => listed(ids),
            Value::Table(rows) => {
                format!("[{}]", rows.iter().map(|row| listed(row)).collect::<Vec<_>>().join(", "))
            }
        }
    }
}

/// Defines a struct whose every field has a default and is a [`Parameter`].
macro_rules! parameters {
    ($(#[$attribute:meta])* $name:ident {
        $($field:ident: $type:ty = $default:expr, $value:ident $(($limits:expr))?, $help:literal;)*
    }) => {
        $(#[$attribute])*
        #[derive(Clone, Debug, PartialEq)]
        pub(crate) struct $name { $(pub $field: $type,)* }

        impl Default for $name {
            fn default() -> Self {
                Self { $($field: $default,)* }
            }
        }

        impl $name {
            pub fn parameters(&mut self) -> Vec<Parameter<'_>> {
                vec![$(Parameter {
                    name: stringify!($field),
                    help: $help,
                    value: Value::$value(&mut self.$field $(, $limits)?),
                },)*]
            }
        }
    };
}

/// Defines an enum of such structs, each with a `roll`, that RON spells `Name(field: value, …)`.
macro_rules! kinds {
    ($(#[$attribute:meta])* $enum:ident, $record:literal; $($name:ident, $about:literal {
        $($field:ident: $type:ty = $default:expr, $value:ident $(($limits:expr))?, $help:literal;)*
    })*) => {
        $(parameters! { $name {
            $($field: $type = $default, $value $(($limits))?, $help;)*
            roll: u32 = 0, Whole(0..=u32::MAX), "Another number gives other dice to this alone";
        } })*

        $(#[$attribute])*
        #[derive(Clone, Debug, PartialEq, serde::Deserialize)]
        #[serde(from = "Record")]
        pub(crate) enum $enum { $($name($name),)* }

        #[derive(serde::Deserialize)]
        #[serde(rename = $record, deny_unknown_fields)]
        enum Record { $($name { $($field: Option<$type>,)* roll: Option<u32> },)* }

        impl From<Record> for $enum {
            fn from(record: Record) -> Self {
                match record {
                    $(Record::$name { $($field,)* roll } => {
                        let usual = $name::default();
                        Self::$name($name { $($field: $field.unwrap_or(usual.$field),)* roll: roll.unwrap_or(0) })
                    })*
                }
            }
        }

        impl RecipeItem for $enum {
            fn all() -> Vec<Self> {
                vec![$(Self::$name($name::default()),)*]
            }

            fn kind(&self) -> &'static str {
                match self { $(Self::$name(_) => stringify!($name),)* }
            }

            fn description(&self) -> &'static str {
                match self { $(Self::$name(_) => $about,)* }
            }

            fn parameters(&mut self) -> Vec<Parameter<'_>> {
                match self { $(Self::$name(it) => it.parameters(),)* }
            }

            fn roll(&self) -> u32 {
                match self { $(Self::$name(it) => it.roll,)* }
            }

            fn roll_again(&mut self) {
                match self { $(Self::$name(it) => it.roll = it.roll.wrapping_add(1),)* }
            }
        }
    };
}

pub(super) use {kinds, parameters};

/// A pass or a field.
pub(crate) trait RecipeItem: Clone + PartialEq {
    /// One of each kind, as it is when nothing is given.
    fn all() -> Vec<Self>;
    fn kind(&self) -> &'static str;
    fn description(&self) -> &'static str;
    fn parameters(&mut self) -> Vec<Parameter<'_>>;
    fn roll(&self) -> u32;
    fn roll_again(&mut self);

    /// The fields that it reads.
    fn sources(&self) -> Vec<Id> {
        let mut copy = self.clone();
        let named = copy.parameters().into_iter().filter_map(|parameter| match parameter.value {
            Value::One(id, IdKind::Fields) | Value::Optional(id, IdKind::Fields) => Some(id.clone()),
            _ => None,
        });
        named.filter(|id| !id.is_none()).collect()
    }
}
