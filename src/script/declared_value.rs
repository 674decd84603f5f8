//! The values that a script declares in its header. Each gets a control in the window, and a key for `--set`.

use std::fmt;
use std::ops::RangeInclusive;

use super::ScriptError;

/// The value of one of a script's settings. A recipe's file gives a value without naming its type. A whole number is
/// tried before any other number.
#[derive(Clone, Debug, PartialEq, serde::Deserialize)]
#[serde(untagged, expecting = "a script's value must be a number, true, false or a text")]
pub(crate) enum ScriptValue {
    Whole(i64),
    Number(f64),
    Flag(bool),
    Text(String),
}

/// A value reads as it is written in a header.
impl fmt::Display for ScriptValue {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(number) => write!(out, "{number:?}"),
            Self::Whole(number) => write!(out, "{number}"),
            Self::Flag(flag) => write!(out, "{flag}"),
            Self::Text(text) => write!(out, "\"{text}\""),
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct DeclaredValue {
    pub name: String,
    pub help: String,
    /// The default value, which also gives the value's type.
    pub default: ScriptValue,
    /// The range of a number. It means nothing for a flag or a text.
    pub range: RangeInclusive<f64>,
}

/// Splits a text into its first word and the rest, both trimmed.
pub(super) fn first_word(text: &str) -> (&str, &str) {
    let text = text.trim();
    text.split_once(char::is_whitespace).map_or((text, ""), |(word, rest)| (word, rest.trim_start()))
}

fn is_identifier(name: &str) -> bool {
    name.starts_with(|letter: char| letter.is_ascii_alphabetic())
        && name.chars().all(|letter| letter.is_ascii_alphanumeric() || letter == '_')
}

/// Parses a default with its range, and returns them with the text that follows.
fn default_and_range(text: &str) -> Option<(ScriptValue, RangeInclusive<f64>, &str)> {
    /// The largest whole number that is accepted. Beyond it, Luau's numbers skip whole numbers.
    const LARGEST: f64 = 9e15;
    if let Some(quoted) = text.strip_prefix('"') {
        let (default, rest) = quoted.split_once('"')?;
        return Some((ScriptValue::Text(default.to_owned()), 0.0..=0.0, rest));
    }
    let (default, rest) = first_word(text);
    if let Ok(flag) = default.parse() {
        return Some((ScriptValue::Flag(flag), 0.0..=1.0, rest));
    }
    let (range, rest) = first_word(rest);
    let (low, high) = range.split_once("..")?;
    let number = |text: &str| text.parse().ok().filter(|number: &f64| number.abs() <= LARGEST);
    let range = number(low)?..=number(high)?;
    if [default, low, high].iter().all(|text| text.parse::<i64>().is_ok()) {
        return Some((ScriptValue::Whole(default.parse().ok()?), range, rest));
    }
    Some((ScriptValue::Number(number(default)?), range, rest))
}

impl DeclaredValue {
    /// Parses what follows `@value` in a header.
    pub(super) fn of_declaration(text: &str) -> Result<Self, ScriptError> {
        let (name, rest) = first_word(text);
        let parts = default_and_range(rest).filter(|_| is_identifier(name));
        let (default, range, help) = parts.ok_or(ScriptError::BadDeclaration)?;
        let declared = Self { name: name.to_owned(), help: help.trim().to_owned(), default, range };
        declared.accept(&declared.default)?;
        Ok(declared)
    }

    /// Says what the value may be, such as "a whole number from 3 to 30".
    pub fn expected(&self) -> String {
        let (low, high) = (self.range.start(), self.range.end());
        match self.default {
            ScriptValue::Number(_) => format!("a number from {low} to {high}"),
            ScriptValue::Whole(_) => format!("a whole number from {low} to {high}"),
            ScriptValue::Flag(_) => "true or false".to_owned(),
            ScriptValue::Text(_) => "a text".to_owned(),
        }
    }

    fn refusal(&self, given: impl fmt::Display) -> ScriptError {
        ScriptError::BadValue { name: self.name.clone(), given: given.to_string(), expected: self.expected() }
    }

    /// Gives `value` in the declared type, if it is of that type and within the range. 3 and 3.0 are the same.
    pub fn accept(&self, value: &ScriptValue) -> Result<ScriptValue, ScriptError> {
        let number = match value {
            ScriptValue::Number(number) => Some(*number),
            ScriptValue::Whole(number) => Some(*number as f64),
            ScriptValue::Flag(_) | ScriptValue::Text(_) => None,
        };
        let number = number.filter(|number| self.range.contains(number));
        let accepted = match self.default {
            ScriptValue::Number(_) => number.map(ScriptValue::Number),
            ScriptValue::Whole(_) => {
                number.filter(|number| number.fract() == 0.0).map(|number| ScriptValue::Whole(number as i64))
            }
            ScriptValue::Flag(_) => matches!(value, ScriptValue::Flag(_)).then(|| value.clone()),
            ScriptValue::Text(_) => matches!(value, ScriptValue::Text(_)).then(|| value.clone()),
        };
        accepted.ok_or_else(|| self.refusal(value))
    }

    /// Parses a value as it is typed after `--set KEY=`. A text needs no quotes.
    pub fn parse(&self, text: &str) -> Result<ScriptValue, ScriptError> {
        let text = text.trim();
        let value = match self.default {
            ScriptValue::Number(_) | ScriptValue::Whole(_) => text.parse().ok().map(ScriptValue::Number),
            ScriptValue::Flag(_) => text.to_lowercase().parse().ok().map(ScriptValue::Flag),
            ScriptValue::Text(_) => {
                let unquoted = text.strip_prefix('"').and_then(|text| text.strip_suffix('"'));
                Some(ScriptValue::Text(unquoted.unwrap_or(text).to_owned()))
            }
        };
        value.and_then(|value| self.accept(&value).ok()).ok_or_else(|| self.refusal(text))
    }
}
