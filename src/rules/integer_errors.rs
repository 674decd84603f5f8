//! Explains a number that the parser refused because its field takes only whole numbers of a certain size.

use crate::error::Error;

/// A number that its field cannot hold, as the file spells it.
#[derive(Debug, thiserror::Error)]
enum IntegerError {
    #[error("`{field}` is {value}, but must be a whole number")]
    NotWhole { field: String, value: String },
    #[error("`{field}` is {value}, which is too low for this field")]
    TooLow { field: String, value: String },
    #[error("`{field}` is {value}, which is too high for this field")]
    TooHigh { field: String, value: String },
}

/// Puts the field and the value into an `error` from parsing `text`, if it is about such a number. The parser itself
/// says only "Integer is out of bounds", "Expected integer" or, at a decimal point, "Expected comma".
pub(super) fn explain(text: &str, error: Error) -> Error {
    match integer_error(text, &error) {
        Some(cause) => Error { position: error.position, ..Error::new(cause) },
        None => error,
    }
}

fn integer_error(text: &str, error: &Error) -> Option<IntegerError> {
    let position = error.position?;
    let parse_error = error.cause_as::<ron::Error>()?;
    let line_start: usize = text.split_inclusive('\n').take(position.line - 1).map(str::len).sum();
    let (column_offset, letter) = text[line_start..].char_indices().nth(position.column - 1)?;
    let is_at_fraction = *parse_error == ron::Error::ExpectedComma && matches!(letter, '.' | 'e' | 'E');
    let is_about_integer = matches!(
        parse_error,
        ron::Error::ExpectedInteger
            | ron::Error::IntegerOutOfBounds
            | ron::Error::InvalidIntegerDigit { .. }
            | ron::Error::InvalidValueForType { .. }
    );
    if !is_at_fraction && !is_about_integer {
        return None;
    }

    let is_in_word = |letter: char| letter.is_ascii_alphanumeric() || "_.+-".contains(letter);
    let before = text[..line_start + column_offset].trim_end_matches(is_in_word);
    let value = text[before.len()..].split(|letter| !is_in_word(letter)).next()?;
    let field = before.rsplit_once(':')?.0.trim_end().rsplit(|letter| !is_in_word(letter)).next()?;
    let number: f64 = value.parse().ok()?;
    let (field, value) = (field.to_owned(), value.to_owned());
    Some(if is_at_fraction || !number.is_finite() {
        IntegerError::NotWhole { field, value }
    } else if number < 0.0 {
        IntegerError::TooLow { field, value }
    } else {
        IntegerError::TooHigh { field, value }
    })
}
