//! Splits the text of a formula into numbers, words and signs.
//!
//! Words ignore letter case, as ids do. A name that is not a plain word, such as `'iron-ore'`, stands in quotes.

use std::ops::Range;

use super::FormulaError;
use crate::id::Id;

/// The signs of two characters come first, so that `<=` is not read as `<` and `=`.
const SIGNS: [&str; 20] = [
    "<=", ">=", "==", "!=", "~=", "&&", "||", "<", ">", "=", "!", "+", "-", "*", "/", "%", "(", ")", ",", ".",
];
/// The words that join the parts of a formula. A field with such a name must be quoted.
const KEYWORDS: [&str; 4] = ["and", "or", "not", "is"];

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Token {
    Number(f32),
    Name(Id),
    /// A sign or a keyword.
    Sign(&'static str),
}

fn is_word_letter(letter: char) -> bool {
    letter.is_alphanumeric() || letter == '_'
}

/// How a name is written in a formula.
pub(super) fn spelling(id: &Id) -> String {
    let text = id.as_str();
    let is_plain = text.chars().all(is_word_letter)
        && !text.starts_with(|letter: char| letter.is_ascii_digit())
        && !KEYWORDS.contains(&text);
    if is_plain { text.to_owned() } else { format!("'{text}'") }
}

/// The token that `rest` starts with, and its length in bytes.
fn first_token(rest: &str, first: char) -> Result<(Token, usize), FormulaError> {
    let length_while = |test: fn(char) -> bool| rest.find(|letter| !test(letter)).unwrap_or(rest.len());
    let is_fraction = first == '.' && rest[1..].starts_with(|letter: char| letter.is_ascii_digit());
    if first.is_ascii_digit() || is_fraction {
        let text = &rest[..length_while(|letter| is_word_letter(letter) || letter == '.')];
        let number = text.parse().ok().filter(|number: &f32| number.is_finite());
        let number = number.ok_or_else(|| FormulaError::NotNumber(text.to_owned()))?;
        return Ok((Token::Number(number), text.len()));
    }
    if is_word_letter(first) {
        let word = &rest[..length_while(is_word_letter)];
        let keyword = KEYWORDS.into_iter().find(|keyword| keyword.eq_ignore_ascii_case(word));
        return Ok((keyword.map_or_else(|| Token::Name(Id::new(word)), Token::Sign), word.len()));
    }
    if first == '\'' || first == '"' {
        let length = rest[1..].find(first).ok_or(FormulaError::OpenQuote)?;
        return Ok((Token::Name(Id::new(&rest[1..=length])), length + 2));
    }
    let sign = SIGNS.into_iter().find(|sign| rest.starts_with(sign));
    let sign = sign.ok_or(FormulaError::StrayCharacter(first))?;
    let meaning = match sign {
        "&&" => "and",
        "||" => "or",
        "!" => "not",
        "=" => "==",
        "~=" => "!=",
        other => other,
    };
    Ok((Token::Sign(meaning), sign.len()))
}

/// Each token of `text` with its place, or an error if there are more than `max_count`.
pub(super) fn split(text: &str, max_count: usize) -> Result<Vec<(Token, Range<usize>)>, FormulaError> {
    let mut tokens = Vec::new();
    let mut rest = text.trim_start();
    while let Some(first) = rest.chars().next() {
        if tokens.len() == max_count {
            return Err(FormulaError::TooLong);
        }
        let (token, length) = first_token(rest, first)?;
        let start = text.len() - rest.len();
        tokens.push((token, start..start + length));
        rest = rest[length..].trim_start();
    }
    Ok(tokens)
}
