//! Explains three common mistakes with the brackets after a name in RON, for which the parser says only what it
//! expected.

use super::scanner::{TokenKind, Tokens};
use crate::error::Position;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum BracketError {
    /// A value is given without the name of its field, as in `Wait(3)`.
    #[error("each value in `{0}(…)` needs the name of its field before it")]
    UnnamedValue(String),
    /// A name that has fields is given without brackets, as in `Wait`.
    #[error("`{0}` needs brackets with its fields after it")]
    MissingBrackets(String),
    /// A name that has no fields is given with brackets, as in `Guard()`.
    #[error("`{0}` has no fields, so write it without brackets")]
    NeedlessBrackets(String),
}

fn offset_of(text: &str, position: Position) -> Option<usize> {
    let line_start: usize =
        text.split_inclusive('\n').take(position.line.checked_sub(1)?).map(str::len).sum();
    let (in_line, _) = text[line_start..].char_indices().nth(position.column.checked_sub(1)?)?;
    Some(line_start + in_line)
}

impl BracketError {
    /// Finds which of these mistakes made the parser give `error` at `position`, if any did.
    pub(super) fn find(text: &str, position: Position, error: &ron::Error) -> Option<Self> {
        let offset = offset_of(text, position)?;
        // For each bracket that is open at the error, the capitalised name that stands before it, if there is one.
        let mut open_brackets = Vec::new();
        let mut last_name = None;
        for (kind, range) in Tokens::new(text).take_while(|(_, range)| range.start < offset) {
            let token = &text[range];
            if kind == TokenKind::Open {
                open_brackets.push(last_name.filter(|_| token == "("));
            } else if kind == TokenKind::Close {
                open_brackets.pop();
            }
            last_name = (kind == TokenKind::Word && token.starts_with(char::is_uppercase)).then_some(token);
        }
        if matches!(error, ron::Error::ExpectedIdentifier | ron::Error::SuggestRawIdentifier(_)) {
            Some(Self::UnnamedValue(open_brackets.pop().flatten()?.to_owned()))
        } else if *error == ron::Error::ExpectedStructLike {
            Some(Self::MissingBrackets(last_name?.to_owned()))
        } else if *error == ron::Error::ExpectedComma && text[offset..].starts_with('(') {
            Some(Self::NeedlessBrackets(last_name?.to_owned()))
        } else {
            None
        }
    }

    /// Gives the name whose fields were not written as they must be. A name that has no fields gives `None`.
    pub fn name_with_fields(&self) -> Option<&str> {
        match self {
            Self::UnnamedValue(name) | Self::MissingBrackets(name) => Some(name),
            Self::NeedlessBrackets(_) => None,
        }
    }
}
