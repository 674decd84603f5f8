//! Explains a number that the parser refused because its field takes only whole numbers of a certain size.

use crate::error::Error;

/// Puts the field and the value into an `error` from parsing `text`, if it is about such a number. The parser itself
/// says only "Integer is out of bounds", "Expected integer" or, at a decimal point, "Expected comma".
pub(super) fn explain(text: &str, error: Error) -> Error {
    match cause(text, &error) {
        Some(cause) => Error { position: error.position, ..Error::message(cause) },
        None => error,
    }
}

fn cause(text: &str, error: &Error) -> Option<String> {
    let position = error.position?;
    let line_start: usize = text.split_inclusive('\n').take(position.line - 1).map(str::len).sum();
    let (column_offset, letter) = text[line_start..].char_indices().nth(position.column - 1)?;
    let is_at_fraction =
        error.cause.to_string().starts_with("Expected comma") && matches!(letter, '.' | 'e' | 'E');
    if !is_at_fraction && !error.cause.to_string().to_lowercase().contains("integer") {
        return None;
    }

    let is_in_word = |letter: char| letter.is_ascii_alphanumeric() || "_.+-".contains(letter);
    let before = text[..line_start + column_offset].trim_end_matches(is_in_word);
    let value = text[before.len()..].split(|letter| !is_in_word(letter)).next()?;
    let field = before.rsplit_once(':')?.0.trim_end().rsplit(|letter| !is_in_word(letter)).next()?;
    let number: f64 = value.parse().ok()?;
    let problem = if is_at_fraction || !number.is_finite() {
        "but must be a whole number"
    } else if number < 0.0 {
        "which is below its range"
    } else {
        "which is above its range"
    };
    Some(format!("`{field}` is {value}, {problem}"))
}
