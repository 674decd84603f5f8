//! The values of a recipe. Each is described once, and that description serves its checks, its text in a file, `--set`,
//! its control in the editor, and the manual.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use rustc_hash::FxHashSet;

use super::NamedFileKind;
use crate::generate::formula::{Expression, FormulaError, FormulaText};
use crate::id::Id;
use crate::rules::{Realm, Rules, ValueError};
use crate::script::ScriptValue;
use crate::text::{UnknownName, ron_line};
use crate::value::Properties;

/// The most letters in a text, such as a label.
const MAX_TEXT_LENGTH: usize = 200;

/// Why a parameter's value is refused.
#[derive(Debug, thiserror::Error)]
pub(crate) enum ParameterError {
    #[error("{name} is {value}, but must be from {min} to {max}")]
    OutOfRange { name: &'static str, value: f64, min: f64, max: f64 },
    #[error("`{name}` must be given, as one word")]
    NotOneWord { name: &'static str },
    #[error("{name} must be a number, not {text:?}")]
    NotNumber { name: &'static str, text: String },
    #[error("{name} must be a whole number, not {text:?}")]
    NotWholeNumber { name: &'static str, text: String },
    #[error("{name} must be true or false, not {text:?}")]
    NotFlag { name: &'static str, text: String },
    #[error("{name} has more than {MAX_TEXT_LENGTH} letters")]
    TooLong { name: &'static str },
    #[error("in the formula of `{name}`: {cause}")]
    Formula { name: &'static str, cause: FormulaError },
    #[error("set each of a script's values by its own name, as in l3.script.size=9")]
    ValuesSetAtOnce,
    #[error("{name} must be keys and values in braces, like {{\"ammunition\": 5}}, not {text:?}")]
    NotProperties { name: &'static str, text: String },
    #[error("the field `{field}` cannot hold that value: {cause}")]
    WrongFieldValue { field: Id, cause: ValueError },
    #[error(transparent)]
    UnknownId(Box<UnknownName>),
}

/// The kinds of thing that an id in a recipe may name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum IdKind {
    States,
    Terrains,
    Biomes,
    Resources,
    Extras,
    Ores,
    Loot,
    Connections,
    Units,
    Buildings,
    Layers,
    /// The planes that mods add.
    Planes,
    /// The ids of the enums that those planes have.
    PlaneChoices,
    /// Biomes on an underground layer, and terrains on the surface.
    Climates,
    Fields,
    /// One of a fixed list of words.
    Words(&'static [&'static str]),
}

/// The place of a parameter in its recipe, which decides what its ids may name.
#[derive(Clone, Copy)]
pub(crate) struct ParameterContext<'a> {
    pub rules: &'a Rules,
    pub realm: Realm,
    /// The names of the recipe's fields.
    pub fields: &'a [Id],
}

impl IdKind {
    /// Every id of this kind that is allowed in `context`.
    pub fn choices(self, context: ParameterContext<'_>) -> Vec<Id> {
        let ParameterContext { rules, realm, fields } = context;
        let resources = |wants_ores: bool| {
            let underground = rules.resources.iter().filter(|resource| !resource.terrain.is_none());
            underground
                .filter(|resource| rules.is_ore(resource) == wants_ores)
                .map(|resource| resource.id.clone())
                .collect()
        };
        match self {
            Self::Climates if realm == Realm::Underground => rules.biomes.ids().cloned().collect(),
            Self::Terrains | Self::Climates => rules
                .terrains
                .iter()
                .filter(|terrain| terrain.realm == realm)
                .map(|terrain| terrain.id.clone())
                .collect(),
            Self::States if realm == Realm::Underground => rules.states.ids().cloned().collect(),
            Self::States => Vec::new(),
            Self::Biomes => rules.biomes.ids().cloned().collect(),
            Self::Resources => rules.resources.ids().cloned().collect(),
            Self::Units => rules.units.ids().cloned().collect(),
            Self::Buildings => rules.buildings.ids().cloned().collect(),
            Self::Layers => rules.layers.ids().cloned().collect(),
            Self::Extras => rules.extras.ids().cloned().collect(),
            Self::Planes => rules.planes.ids().cloned().collect(),
            Self::PlaneChoices => {
                let mut seen = FxHashSet::default();
                let members = rules.planes.iter().flat_map(|plane| rules.enum_values(&plane.r#enum));
                members.filter(|member| seen.insert(*member)).cloned().collect()
            }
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
    ) -> Result<(), ParameterError> {
        let what = match self {
            Self::Climates if context.realm == Realm::Underground => "biome",
            Self::Terrains if context.realm == Realm::Underground => "cave terrain",
            Self::Terrains | Self::Climates => "terrain for this layer called",
            Self::Extras => "extra",
            Self::Ores => "ore",
            Self::Loot => "loot",
            Self::Connections => "connection",
            Self::States => "state for this layer called",
            Self::Biomes => "biome",
            Self::Resources => "resource",
            Self::Units => "unit",
            Self::Buildings => "building",
            Self::Layers => "layer",
            Self::Fields => "field",
            Self::Planes => "plane of a mod called",
            Self::Words(_) | Self::PlaneChoices => "choice",
        };
        let choices = self.choices(context);
        let known: FxHashSet<_> = choices.iter().collect();
        match ids.find(|id| !known.contains(id)) {
            Some(id) => {
                let unknown = UnknownName::new(what, id.as_str(), choices.iter().map(Id::as_str));
                Err(ParameterError::UnknownId(unknown.into()))
            }
            None => Ok(()),
        }
    }
}

/// A mutable reference to the value of a parameter, with what that value may be.
pub(crate) enum Value<'a> {
    Number(&'a mut f64, RangeInclusive<f64>),
    Whole(&'a mut u32, RangeInclusive<u32>),
    Flag(&'a mut bool),
    /// The name of the field that the parameter belongs to.
    Name(&'a mut Id),
    One(&'a mut Id, IdKind),
    /// An id that may also be `none`.
    Optional(&'a mut Id, IdKind),
    List(&'a mut Vec<Id>, IdKind),
    /// Rows of [`IdKind::Climates`], in which `none` leaves a hex as it is.
    Table(&'a mut Vec<Vec<Id>>),
    /// An id that the author makes up, or `none`.
    Word(&'a mut Id),
    Text(&'a mut String),
    Formula(&'a mut FormulaText),
    /// The name of a script, a stamp or a picture, or nothing.
    File(&'a mut String, NamedFileKind),
    Files(&'a mut Vec<String>, NamedFileKind),
    /// The values that are given to a script in place of the defaults that it declares.
    ScriptValues(&'a mut BTreeMap<String, ScriptValue>),
    /// The properties of what a pass puts on the map.
    Properties(&'a mut Properties),
}

fn check_range<T: Copy + PartialOrd + Into<f64>>(
    name: &'static str,
    value: T,
    range: &RangeInclusive<T>,
) -> Result<(), ParameterError> {
    if range.contains(&value) {
        return Ok(());
    }
    let (min, max) = (*range.start(), *range.end());
    Err(ParameterError::OutOfRange { name, value: value.into(), min: min.into(), max: max.into() })
}

/// `text` as a RON string.
pub(super) fn quoted(text: &str) -> String {
    ron::to_string(text).unwrap_or_default()
}

fn ron_list(ids: &[Id]) -> String {
    format!("[{}]", ids.iter().map(|id| quoted(id.as_str())).collect::<Vec<_>>().join(", "))
}

fn ron_map(values: &BTreeMap<String, ScriptValue>) -> String {
    let entry = |(name, value): (&String, &ScriptValue)| match value {
        ScriptValue::Number(number) => format!("{}: {number:?}", quoted(name)),
        ScriptValue::Whole(number) => format!("{}: {number}", quoted(name)),
        ScriptValue::Flag(flag) => format!("{}: {flag}", quoted(name)),
        ScriptValue::Text(text) => format!("{}: {}", quoted(name), quoted(text)),
    };
    format!("{{{}}}", values.iter().map(entry).collect::<Vec<_>>().join(", "))
}

/// Checks a formula as a recipe's checks do.
pub(crate) fn check_formula(text: &FormulaText, context: ParameterContext<'_>) -> Result<(), FormulaError> {
    text.parse(context.fields)?.map_or(Ok(()), |expression| expression.check(context.rules, context.fields))
}

fn parse_ids(text: &str) -> Vec<Id> {
    text.split([',', ' ', '[', ']', '"']).filter(|word| !word.is_empty()).map(Id::new).collect()
}

pub(crate) struct Parameter<'a> {
    /// The name that the parameter has in a file.
    pub name: &'static str,
    /// The description that users read.
    pub help: &'static str,
    pub value: Value<'a>,
}

impl Parameter<'_> {
    pub(super) fn check(&self, context: ParameterContext<'_>) -> Result<(), ParameterError> {
        let is_given = |id: &&Id| !id.is_none();
        match &self.value {
            Value::Number(value, range) => check_range(self.name, **value, range),
            Value::Whole(value, range) => check_range(self.name, **value, range),
            // Files and a script's values are checked when the files have been parsed.
            Value::Flag(_) | Value::File(..) | Value::Files(..) | Value::ScriptValues(_) => Ok(()),
            Value::Properties(properties) => properties.iter().try_for_each(|(key, value)| {
                let Some(field) = context.rules.fields.find(&key.to_lowercase()) else { return Ok(()) };
                let refusal = |cause| ParameterError::WrongFieldValue { field: field.id.clone(), cause };
                field.check(value, context.rules).map_err(refusal)
            }),
            Value::Word(id) if id.members().count() <= 1 => Ok(()),
            Value::Text(text) if text.chars().count() <= MAX_TEXT_LENGTH => Ok(()),
            Value::Text(_) => Err(ParameterError::TooLong { name: self.name }),
            Value::Formula(text) => check_formula(text, context)
                .map_err(|cause| ParameterError::Formula { name: self.name, cause }),
            Value::Name(id) if id.members().count() == 1 => Ok(()),
            Value::Name(_) | Value::Word(_) => Err(ParameterError::NotOneWord { name: self.name }),
            Value::One(id, kind) => kind.check([&**id].into_iter(), context),
            Value::Optional(id, kind) => kind.check([&**id].into_iter().filter(is_given), context),
            Value::List(ids, kind) => kind.check(ids.iter(), context),
            Value::Table(rows) => IdKind::Climates.check(rows.iter().flatten().filter(is_given), context),
        }
    }

    /// Sets the value from text as a user types it: a list has commas between its ids, and a table slashes between its
    /// rows.
    pub fn set(&mut self, text: &str) -> Result<(), ParameterError> {
        let name = self.name;
        let text = text.trim();
        match &mut self.value {
            Value::Number(value, _) => {
                **value = text.parse().map_err(|_| ParameterError::NotNumber { name, text: text.into() })?;
            }
            Value::Whole(value, _) => {
                **value =
                    text.parse().map_err(|_| ParameterError::NotWholeNumber { name, text: text.into() })?;
            }
            Value::Flag(value) => {
                let parsed = text.to_lowercase().parse();
                **value = parsed.map_err(|_| ParameterError::NotFlag { name, text: text.into() })?;
            }
            Value::Text(value) | Value::File(value, _) => text.clone_into(value),
            Value::Formula(formula) => **formula = FormulaText::new(text),
            Value::Files(names, _) => **names = text.split(',').map(|name| name.trim().to_owned()).collect(),
            Value::Properties(properties) => {
                let refusal = |_| ParameterError::NotProperties { name, text: text.into() };
                **properties = serde_json::from_str(text).map_err(refusal)?;
            }
            Value::ScriptValues(_) => return Err(ParameterError::ValuesSetAtOnce),
            Value::Name(id) | Value::Word(id) | Value::One(id, _) | Value::Optional(id, _) => {
                **id = Id::new(text.trim_matches('"'));
            }
            Value::List(list, _) => **list = parse_ids(text),
            Value::Table(rows) => **rows = text.split('/').map(parse_ids).collect(),
        }
        Ok(())
    }

    /// The value as RON.
    pub fn text(&self) -> String {
        match &self.value {
            Value::Number(value, _) => value.to_string(),
            Value::Whole(value, _) => value.to_string(),
            Value::Flag(value) => value.to_string(),
            Value::Name(id) | Value::Word(id) | Value::One(id, _) | Value::Optional(id, _) => {
                quoted(id.as_str())
            }
            Value::Text(text) | Value::File(text, _) => quoted(text),
            Value::Formula(formula) => quoted(&formula.0),
            Value::Files(names, _) => {
                format!("[{}]", names.iter().map(|name| quoted(name)).collect::<Vec<_>>().join(", "))
            }
            Value::ScriptValues(values) => ron_map(values),
            Value::Properties(properties) => ron_line(properties).unwrap_or_default(),
            Value::List(ids, _) => ron_list(ids),
            Value::Table(rows) => {
                format!("[{}]", rows.iter().map(|row| ron_list(row)).collect::<Vec<_>>().join(", "))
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

/// Defines one struct of parameters for each kind, each with a `roll`, and an enum of those structs. RON spells a value
/// of the enum `Name(field: value, …)`, and may leave out any field.
macro_rules! kinds {
    ($(#[$attribute:meta])* $enum:ident, $record:literal; $($name:ident, $description:literal {
        $($field:ident: $type:ty = $default:expr, $value:ident $(($limits:expr))?, $help:literal;)*
    })*) => {
        $(parameters! { $name {
            $($field: $type = $default, $value $(($limits))?, $help;)*
            roll: u32 = 0, Whole(0..=u32::MAX), "Change this number to give only this pass or field new random numbers";
        } })*

        $(#[$attribute])*
        #[derive(Clone, Debug, PartialEq, serde::Deserialize)]
        #[serde(from = "Record")]
        #[allow(clippy::large_enum_variant, reason = "a recipe has few items")]
        pub(crate) enum $enum { $($name($name),)* }

        #[derive(serde::Deserialize)]
        #[serde(rename = $record, deny_unknown_fields)]
        #[allow(clippy::large_enum_variant, reason = "a record lives only while one item is read")]
        enum Record { $($name { $($field: Option<$type>,)* roll: Option<u32> },)* }

        impl From<Record> for $enum {
            fn from(record: Record) -> Self {
                match record {
                    $(Record::$name { $($field,)* roll } => {
                        let default = $name::default();
                        Self::$name($name { $($field: $field.unwrap_or(default.$field),)* roll: roll.unwrap_or(0) })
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
                match self { $(Self::$name(_) => $description,)* }
            }

            fn parameters(&mut self) -> Vec<Parameter<'_>> {
                match self { $(Self::$name(item) => item.parameters(),)* }
            }

            fn roll(&self) -> u32 {
                match self { $(Self::$name(item) => item.roll,)* }
            }

            fn roll_again(&mut self) {
                match self { $(Self::$name(item) => item.roll = item.roll.wrapping_add(1),)* }
            }
        }
    };
}

pub(super) use {kinds, parameters};

/// A pass or a field.
pub(crate) trait RecipeItem: Clone + PartialEq {
    /// One item of each kind, with default values.
    fn all() -> Vec<Self>;
    /// The name of the item's kind, as a file spells it.
    fn kind(&self) -> &'static str;
    fn description(&self) -> &'static str;
    fn parameters(&mut self) -> Vec<Parameter<'_>>;
    /// The number that gives this item other dice than it would have by default.
    fn roll(&self) -> u32;
    fn roll_again(&mut self);

    /// Each formula of the item and each field that it names, with the name of its parameter. `fields` are the names
    /// of the recipe's fields. A formula that is empty or cannot be read is left out.
    fn expressions(&self, fields: &[Id]) -> Vec<(&'static str, Expression)> {
        let mut copy = self.clone();
        let mut expressions = Vec::new();
        for Parameter { name, value, .. } in copy.parameters() {
            if let Value::Formula(text) = &value {
                expressions.extend(text.parse(fields).ok().flatten().map(|expression| (name, expression)));
            } else if let Value::One(id, IdKind::Fields) | Value::Optional(id, IdKind::Fields) = &value
                && !id.is_none()
            {
                expressions.push((name, Expression::Field(Id::clone(id))));
            } else if let Value::List(ids, IdKind::Fields) = &value {
                expressions.extend(ids.iter().map(|id| (name, Expression::Field(id.clone()))));
            }
        }
        expressions
    }

    /// The fields that the item reads directly.
    fn sources(&self, fields: &[Id]) -> Vec<Id> {
        self.expressions(fields).iter().flat_map(|(_, expression)| expression.fields()).cloned().collect()
    }
}
