//! Rewrites the two parts of Luau's syntax whose results differ from one machine to another.
//!
//! - `a ^ b` calls the platform's `pow`. It becomes `a ^ __power ^ b`, which has the same precedence, and whose
//!   metamethod calls ours.
//! - `for … in t do` follows the addresses of keys that are objects. It becomes `for … in __each(t) do`.
//!
//! `library.lua` defines both names. No line break is added or removed, so errors keep their lines.

use super::failure::Failure;
use crate::script::ScriptError;

/// The length of the long bracket, such as `[==[ … ]==]`, that `text` starts with.
fn long_bracket(text: &str) -> Option<usize> {
    let level = text.strip_prefix('[')?.bytes().take_while(|byte| *byte == b'=').count();
    if text.as_bytes().get(level + 1) != Some(&b'[') {
        return None;
    }
    let closer = format!("]{}]", "=".repeat(level));
    Some(text.find(&closer).map_or(text.len(), |start| start + closer.len()))
}

/// The length of `text` through the first of `ends` that is not escaped. The first byte opens the string.
fn string_piece(text: &str, ends: &[u8]) -> usize {
    let bytes = text.as_bytes();
    let mut index = 1;
    while index < bytes.len() && !ends.contains(&bytes[index]) {
        if bytes[index..].starts_with(b"\\u{") {
            index += 3;
        } else {
            index += if bytes[index] == b'\\' { 2 } else { 1 };
        }
    }
    bytes.len().min(index + 1)
}

/// The token that `text` starts with: a comment, a string, a word, or else one character. A string with `{…}` in it
/// comes in pieces, and `innermost` is the bracket or the backtick that is open.
fn next_token(text: &str, innermost: Option<char>) -> &str {
    let is_in_word = |letter: char| letter.is_ascii_alphanumeric() || letter == '_';
    let first = text.chars().next().unwrap_or_default();
    let length = if let Some(comment) = text.strip_prefix("--") {
        2 + long_bracket(comment).or_else(|| comment.find(['\n', '\r'])).unwrap_or(comment.len())
    } else if first == '"' || first == '\'' {
        string_piece(text, &[first as u8])
    } else if first == '`' || first == '}' && innermost == Some('`') {
        string_piece(text, b"`{")
    } else if is_in_word(first) {
        text.find(|letter| !is_in_word(letter)).unwrap_or(text.len())
    } else {
        long_bracket(text).unwrap_or(first.len_utf8())
    };
    &text[..length]
}

/// The head of a loop whose `do` is still to come.
struct LoopHead {
    /// How many brackets were open at its start.
    depth: usize,
    has_in: bool,
}

/// Rewrites a script, which must be free of syntax errors.
pub(super) fn rewrite(source: &str) -> Result<String, Failure> {
    let mut rewritten = String::with_capacity(source.len());
    let mut brackets = Vec::new();
    let mut heads = Vec::<LoopHead>::new();
    let mut rest = source;
    while !rest.is_empty() {
        let token = next_token(rest, brackets.last().copied());
        rest = &rest[token.len()..];
        let mut replacement = token;
        match token {
            "^" if rest.starts_with('=') => {
                let line = Some(1 + rewritten.matches('\n').count());
                return Err(Failure { line, cause: ScriptError::PowerAssignment });
            }
            "^" => replacement = "^ __power ^",
            "for" | "while" => heads.push(LoopHead { depth: brackets.len(), has_in: false }),
            "in" => {
                if let Some(head) = heads.last_mut() {
                    head.has_in = true;
                    replacement = "in __each(";
                }
            }
            "do" => {
                if heads.pop_if(|head| head.depth == brackets.len()).is_some_and(|head| head.has_in) {
                    replacement = ") do";
                }
            }
            "(" | "{" => brackets.push('('),
            _ => {
                if token.starts_with([')', '}']) {
                    brackets.pop();
                }
                if token.starts_with(['`', '}']) && token.ends_with('{') {
                    brackets.push('`');
                }
            }
        }
        rewritten.push_str(replacement);
    }
    Ok(rewritten)
}
