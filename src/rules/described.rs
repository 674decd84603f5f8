//! What each key of a mod holds, for the forms that edit a ruleset.
//!
//! The macros here wrap the very structs and enums that the loader reads, so a form cannot disagree with a file, and a
//! new key gets its control from its type. A key's doc comment is its tooltip, and so is written for a modder. An id
//! says which lists it comes from after an arrow, as in `lake: Id => ids(&["terrains"])`.

use crate::colour::Colour;
use crate::id::Id;
use crate::text::ron_line;
use crate::value::Value;

/// The value of a key, in the terms of its [`Control`].
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum FormValue {
    /// The value of an optional key that is left out.
    Absent,
    Flag(bool),
    Integer(i64),
    Float(f64),
    /// A text, an id, a colour or the name of a picture.
    Text(String),
    /// A variant of an enum, with the number in its brackets if it has one.
    Variant(&'static str, Option<i64>),
    /// The items of a list or of a pair.
    List(Vec<FormValue>),
    /// The values of a record, in the order of its keys.
    Record(Vec<FormValue>),
}

/// The kind of value that a key takes.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Control {
    Flag,
    Integer,
    Float,
    Text,
    Colour,
    Picture,
    /// An id of the modder's own choice.
    Word,
    /// The id of an entry of one of the `lists`, or one of the `words`.
    Id {
        lists: &'static [&'static str],
        words: Vec<Id>,
    },
    Choice(Vec<Choice>),
    Optional(Box<Control>),
    List(Box<Control>),
    Pair(Box<Control>),
    /// A file may leave out the keys that have their defaults only if the record `is_sparse`.
    Record {
        keys: Vec<KeyInfo>,
        is_sparse: bool,
    },
}

/// One variant of an enum.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Choice {
    pub name: &'static str,
    pub help: &'static str,
    /// The number in the variant's brackets when it is first chosen.
    pub number: Option<i64>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct KeyInfo {
    pub name: &'static str,
    pub help: &'static str,
    pub control: Control,
    pub default: FormValue,
}

/// A type that a key of a mod may have.
pub(crate) trait Described {
    fn control() -> Control;
    fn form_value(&self) -> FormValue;
}

/// The control for the id of an entry of one of the `lists`.
pub(super) fn ids(lists: &'static [&'static str]) -> Control {
    Control::Id { lists, words: Vec::new() }
}

/// The control for an id that is of one of the `lists`, or one of the `words`.
pub(super) fn ids_or(lists: &'static [&'static str], words: &[&str]) -> Control {
    Control::Id { lists, words: words.iter().copied().map(Id::new).collect() }
}

pub(super) fn picture() -> Control {
    Control::Picture
}

impl Control {
    /// The same control, with `item` for the value inside any lists and options.
    pub(super) fn of_items(self, item: Self) -> Self {
        if let Self::Optional(inner) = self {
            Self::Optional(Box::new(inner.of_items(item)))
        } else if let Self::List(inner) = self {
            Self::List(Box::new(inner.of_items(item)))
        } else {
            item
        }
    }

    pub fn keys(&self) -> &[KeyInfo] {
        if let Self::Record { keys, .. } = self { keys } else { &[] }
    }

    /// The value that a new item of a list, or an optional key that is switched on, starts with.
    pub fn first_value(&self) -> FormValue {
        match self {
            Self::Flag => FormValue::Flag(false),
            Self::Integer => FormValue::Integer(1),
            Self::Float => FormValue::Float(1.0),
            Self::Text | Self::Picture => FormValue::Text(String::new()),
            Self::Colour => FormValue::Text(Colour([128; 3]).to_string()),
            Self::Word | Self::Id { .. } => Id::NONE.form_value(),
            Self::Choice(choices) => choices
                .first()
                .map_or(FormValue::Absent, |first| FormValue::Variant(first.name, first.number)),
            Self::Optional(_) => FormValue::Absent,
            Self::List(_) => FormValue::List(Vec::new()),
            Self::Pair(inner) => FormValue::List(vec![inner.first_value(); 2]),
            Self::Record { keys, .. } => {
                FormValue::Record(keys.iter().map(|key| key.default.clone()).collect())
            }
        }
    }

    /// A value of this control as a mod writes it, on one line.
    pub(super) fn write(&self, value: &FormValue) -> String {
        if let Self::Optional(inner) = self {
            return inner.write(value);
        }
        match value {
            FormValue::Absent => "None".to_owned(),
            FormValue::Flag(is_on) => is_on.to_string(),
            FormValue::Integer(number) => number.to_string(),
            // A run of 20 digits would be read as an integer that is too large.
            FormValue::Float(number) if number.abs() >= 1e15 => format!("{number:e}"),
            FormValue::Float(number) => number.to_string(),
            FormValue::Text(text) => ron_line(text).unwrap_or_default(),
            FormValue::Variant(name, None) => (*name).to_owned(),
            FormValue::Variant(name, Some(number)) => format!("{name}({number})"),
            FormValue::List(items) => {
                let inner = if let Self::List(inner) | Self::Pair(inner) = self { inner } else { self };
                let items = items.iter().map(|item| inner.write(item)).collect::<Vec<_>>().join(", ");
                if matches!(self, Self::Pair(_)) { format!("({items})") } else { format!("[{items}]") }
            }
            FormValue::Record(values) => {
                let mut fields = Vec::new();
                for (key, value) in self.keys().iter().zip(values) {
                    if !self.leaves_out(key, value) {
                        fields.push(format!("{}: {}", key.name, key.control.write(value)));
                    }
                }
                format!("({})", fields.join(", "))
            }
        }
    }

    /// Whether a record of this control is written without its `key`, when that has `value`.
    pub(super) fn leaves_out(&self, key: &KeyInfo, value: &FormValue) -> bool {
        matches!(self, Self::Record { is_sparse: true, .. }) && *value == key.default
    }
}

impl FormValue {
    pub fn text(text: impl ToString) -> Self {
        Self::Text(text.to_string())
    }

    pub fn as_text(&self) -> &str {
        if let Self::Text(text) = self { text } else { "" }
    }

    /// The items of a list, or the values of a record.
    pub fn parts(&self) -> &[Self] {
        if let Self::List(parts) | Self::Record(parts) = self { parts } else { &[] }
    }

    /// The same list or record, with another value at `index`.
    pub fn with_part(&self, index: usize, part: Self) -> Self {
        let mut whole = self.clone();
        if let Self::List(parts) | Self::Record(parts) = &mut whole
            && let Some(slot) = parts.get_mut(index)
        {
            *slot = part;
        }
        whole
    }
}

/// The number with the decimal digits that a mod wrote for it: 0.15, and not 0.15000000596.
pub(super) fn as_written(number: f32) -> f64 {
    number.to_string().parse().unwrap_or(f64::from(number))
}

/// Describes types that hold one value, each by its control and by the function that gives its [`FormValue`].
macro_rules! describe_simple {
    ($($kind:ty: $control:ident, $value:expr;)*) => {$(
        impl Described for $kind {
            fn control() -> Control {
                Control::$control
            }

            fn form_value(&self) -> FormValue {
                let value: fn(&Self) -> FormValue = $value;
                value(self)
            }
        }
    )*};
}

describe_simple! {
    bool: Flag, |is_on| FormValue::Flag(*is_on);
    u8: Integer, |number| FormValue::Integer((*number).into());
    u32: Integer, |number| FormValue::Integer((*number).into());
    i32: Integer, |number| FormValue::Integer((*number).into());
    f32: Float, |number| FormValue::Float(as_written(*number));
    f64: Float, |number| FormValue::Float(*number);
    String: Text, |text| FormValue::text(text);
    Id: Word, |id| FormValue::text(id);
    Colour: Colour, |colour| FormValue::text(colour);
    Value: Text, |value| match value {
        Value::Text(text) => FormValue::text(text),
        Value::Integer(number) => FormValue::Integer(*number),
        Value::Float(number) => FormValue::Float(number.get()),
        Value::Boolean(is_on) => FormValue::Flag(*is_on),
        Value::List(items) => items.form_value(),
        Value::Map(_) => FormValue::text(value),
    };
}

impl<T: Described> Described for Option<T> {
    fn control() -> Control {
        Control::Optional(Box::new(T::control()))
    }

    fn form_value(&self) -> FormValue {
        self.as_ref().map_or(FormValue::Absent, T::form_value)
    }
}

impl<T: Described> Described for Vec<T> {
    fn control() -> Control {
        Control::List(Box::new(T::control()))
    }

    fn form_value(&self) -> FormValue {
        FormValue::List(self.iter().map(T::form_value).collect())
    }
}

impl<T: Described> Described for (T, T) {
    fn control() -> Control {
        Control::Pair(Box::new(T::control()))
    }

    fn form_value(&self) -> FormValue {
        FormValue::List(vec![self.0.form_value(), self.1.form_value()])
    }
}

/// Gives the text of an attribute that is a line of a doc comment, and nothing for any other attribute.
macro_rules! doc_line {
    (doc = $line:literal) => {
        $line
    };
    ($($other:tt)*) => {
        ""
    };
}

/// Implements [`Described`] for a struct with these fields.
macro_rules! describe_record {
    ($name:ident, $is_sparse:expr, {
        $($(#[$($attribute:tt)*])* $field:ident: $kind:ty $(=> $item:expr)?,)*
    }) => {
        impl super::described::Described for $name {
            fn control() -> super::described::Control {
                use super::described::{Control, Described, KeyInfo, doc_line};
                let defaults = Self::default();
                let keys = vec![$(KeyInfo {
                    name: stringify!($field).trim_start_matches("r#"),
                    help: concat!($(doc_line!($($attribute)*)),*).trim(),
                    control: <$kind as Described>::control()$(.of_items($item))?,
                    default: Described::form_value(&defaults.$field),
                }),*];
                Control::Record { keys, is_sparse: $is_sparse }
            }

            fn form_value(&self) -> super::described::FormValue {
                use super::described::{Described, FormValue};
                FormValue::Record(vec![$(Described::form_value(&self.$field)),*])
            }
        }
    };
}

/// Defines a struct that a mod gives as a whole, such as the `yields` of a terrain.
macro_rules! record {
    ($(#[$meta:meta])* $name:ident {
        $($(#[$($attribute:tt)*])* $field:ident: $kind:ty $(=> $item:expr)?,)*
    }) => {
        $(#[$meta])*
        pub(crate) struct $name { $($(#[$($attribute)*])* pub $field: $kind,)* }

        super::described::describe_record! { $name, crate::text::ron_options().from_str::<Self>("()").is_ok(), {
            $($(#[$($attribute)*])* $field: $kind $(=> $item)?,)*
        } }
    };
}

/// Defines an enum of which a mod names one variant.
macro_rules! choices {
    ($(#[$meta:meta])* $name:ident { $($(#[$($attribute:tt)*])* $variant:ident,)* }) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Deserialize)]
        pub(crate) enum $name { $($(#[$($attribute)*])* $variant,)* }

        impl super::described::Described for $name {
            fn control() -> super::described::Control {
                use super::described::{Choice, Control};
                Control::Choice(vec![$(Choice {
                    name: stringify!($variant),
                    help: concat!($(super::described::doc_line!($($attribute)*)),*).trim(),
                    number: None,
                }),*])
            }

            fn form_value(&self) -> super::described::FormValue {
                let name = match self {
                    $(Self::$variant => stringify!($variant),)*
                };
                super::described::FormValue::Variant(name, None)
            }
        }
    };
}

pub(super) use {choices, describe_record, doc_line, record};
