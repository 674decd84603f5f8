//! Turning RON that Doline has written into the JSON from which serde reads the same value.
//!
//! A record becomes an object, and a pair a list. A variant becomes an object whose one key is its name, or only its
//! name if it has no brackets. A writer of RON thus serves for JSON too, whatever fields it gains.

use std::ops::Range;

use super::outline::{first_and_last_token, parts_of};
use super::ron_options;
use super::scanner::{TokenKind, Tokens};
use crate::error::{Error, Result};

const INDENT: &str = "    ";

#[derive(Debug, thiserror::Error)]
#[error("JSON cannot hold the value {0}")]
struct NotInJson(String);

/// Gives the JSON for a RON text, less its comments. What spans several lines in the RON does so in the JSON.
pub(crate) fn ron_to_json(text: &str) -> Result<String> {
    Ok(value_json(text, &first_and_last_token(text), 0)? + "\n")
}

fn quoted(text: &str) -> String {
    serde_json::Value::from(text).to_string()
}

/// Converts a string, a number, a boolean, or the name of a field or of a variant.
fn token_json(token: &str) -> Result<String> {
    let refusal = || Error::new(NotInJson(token.to_owned()));
    if token.starts_with('"') {
        let text: String = ron_options().from_str(token).map_err(|_| refusal())?;
        Ok(quoted(&text))
    } else if serde_json::from_str::<serde_json::Value>(token).is_ok() {
        Ok(token.to_owned())
    } else if token.starts_with(char::is_alphabetic) && !["inf", "NaN"].contains(&token) {
        Ok(quoted(token))
    } else {
        Err(refusal())
    }
}

/// Converts the value at `range`, which begins on a line that is indented `depth` times.
fn value_json(text: &str, range: &Range<usize>, depth: usize) -> Result<String> {
    let value = &text[range.clone()];
    let Some((_, bracket)) = Tokens::new(value).find(|(kind, _)| *kind == TokenKind::Open) else {
        return token_json(value);
    };
    let name = value[..bracket.start].trim();
    let parts = parts_of(text, range);
    let has_lines = parts.first().is_some_and(|first| text[range.start..first.start].contains('\n'));
    let mut items = Vec::new();
    for part in &parts {
        let item = value_json(text, &part.value, depth + usize::from(has_lines))?;
        items.push(match &part.key {
            Some(key) => format!("{}: {item}", token_json(&text[key.clone()])?),
            None => item,
        });
    }
    let inside = if has_lines {
        let indent = INDENT.repeat(depth);
        format!("\n{indent}{INDENT}{}\n{indent}", items.join(&format!(",\n{indent}{INDENT}")))
    } else {
        items.join(", ")
    };
    let json = if &value[bracket] != "[" && parts.iter().all(|part| part.key.is_some()) {
        format!("{{{inside}}}")
    } else if !name.is_empty() && parts.len() == 1 {
        inside
    } else {
        format!("[{inside}]")
    };
    Ok(if name.is_empty() { json } else { format!("{{{}: {json}}}", quoted(name)) })
}
