//! The values of custom planes: decimal numbers and words.
//!
//! A number has at most seven significant digits, and at most twelve places after the point. It is stored as those
//! digits, so it is written exactly as it was typed, and it fits in fewer than four bytes.

use std::cmp::Ordering;
use std::fmt;

use serde::{Deserialize, Serialize};

use crate::id::Id;

const MAX_DIGITS: i32 = 9_999_999;
const POWERS_OF_TEN: [f64; 13] = [1e0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12];

/// The number `digits` ÷ 10 ^ `places`. It has one form: `digits` ends in a zero only if `places` is 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Decimal {
    pub(super) digits: i32,
    pub(super) places: u8,
}

impl Decimal {
    /// The greatest number. The least is its negative.
    pub const MAX: f64 = MAX_DIGITS as f64;

    /// The nearest decimal, or `None` for a number that is beyond [`Decimal::MAX`] or is not finite.
    pub fn nearest(number: f64) -> Option<Self> {
        let fits = |scaled: f64| scaled.abs() < Self::MAX + 0.5;
        if !fits(number) {
            return None;
        }
        if f64::from(number as i32) == number {
            return Some(Self { digits: number as i32, places: 0 });
        }
        let places = POWERS_OF_TEN.iter().rposition(|power| fits(number * power))?;
        let mut decimal =
            Self { digits: (number * POWERS_OF_TEN[places]).round() as i32, places: places as u8 };
        while decimal.places > 0 && decimal.digits % 10 == 0 {
            decimal = Self { digits: decimal.digits / 10, places: decimal.places - 1 };
        }
        Some(decimal)
    }

    pub fn get(self) -> f64 {
        f64::from(self.digits) / POWERS_OF_TEN[usize::from(self.places)]
    }

    pub fn is_whole(self) -> bool {
        self.places == 0
    }
}

impl Ord for Decimal {
    fn cmp(&self, other: &Self) -> Ordering {
        self.get().total_cmp(&other.get())
    }
}

impl PartialOrd for Decimal {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl fmt::Display for Decimal {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.is_whole() { self.digits.fmt(out) } else { self.get().fmt(out) }
    }
}

/// What a painted hex of a custom plane holds. An unpainted hex has no value.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub(crate) enum PlaneValue {
    Number(Decimal),
    /// One word, which does not read as a number.
    Word(Id),
}

/// Why a text or a number cannot be the value of any plane.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum UnreadableValue {
    #[error("a plane's numbers must be from -9,999,999 to 9,999,999")]
    TooLarge,
    #[error("a plane's value must be one number or one word")]
    NotOneWord,
}

impl PlaneValue {
    /// How a row of a file spells an unpainted hex. The word `none` means the same.
    pub const UNPAINTED: &str = "-";

    pub fn number(number: f64) -> Result<Self, UnreadableValue> {
        Decimal::nearest(number).map(Self::Number).ok_or(UnreadableValue::TooLarge)
    }

    /// Reads a number or a word. The result is `None` for a text that stands for an unpainted hex.
    pub fn parse(text: &str) -> Result<Option<Self>, UnreadableValue> {
        let text = text.trim();
        if text == Self::UNPAINTED {
            return Ok(None);
        }
        // Rust also parses `inf` and `nan` as numbers. Neither has a digit, so both are read as words.
        if text.bytes().any(|letter| letter.is_ascii_digit())
            && let Ok(number) = text.parse()
        {
            return Self::number(number).map(Some);
        }
        let word = Id::new(text);
        match word.members().count() {
            0 => Ok(None),
            1 => Ok(Some(Self::Word(word))),
            _ => Err(UnreadableValue::NotOneWord),
        }
    }

    pub fn as_number(&self) -> Option<f64> {
        match self {
            Self::Number(number) => Some(number.get()),
            Self::Word(_) => None,
        }
    }

    /// The value as text, where an unpainted hex is `none`.
    pub fn text_or_none(value: Option<&Self>) -> String {
        value.map_or_else(|| Id::NONE.to_string(), Self::to_string)
    }

    /// The value as the window shows it.
    pub fn title(&self) -> String {
        match self {
            Self::Number(number) => number.to_string(),
            Self::Word(word) => word.title(),
        }
    }
}

impl fmt::Display for PlaneValue {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(number) => number.fmt(out),
            Self::Word(word) => word.fmt(out),
        }
    }
}

impl From<PlaneValue> for String {
    fn from(value: PlaneValue) -> Self {
        value.to_string()
    }
}

impl TryFrom<String> for PlaneValue {
    type Error = UnreadableValue;

    fn try_from(text: String) -> Result<Self, UnreadableValue> {
        Self::parse(&text)?.ok_or(UnreadableValue::NotOneWord)
    }
}
