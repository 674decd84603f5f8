//! Reading text files as people really save them, and saying where a fault lies.

mod comments;
mod escape;
mod files_read;
mod outline;
mod read_file;
mod scanner;
mod unique_keys;
mod wording;

use std::borrow::Cow;
use std::path::{MAIN_SEPARATOR, Path};

use serde::Deserialize;

pub(crate) use comments::{Comments, Restored};
pub(crate) use escape::{EscapedLines, csv_field, markup};
pub(crate) use files_read::{files_read, note_file_read};
pub(crate) use read_file::{MAX_BYTES, read, read_beginning, read_bytes, read_short, unpack};
pub(crate) use scanner::{Key, Limit, LimitExceeded, MAX_NESTING};
pub(crate) use unique_keys::unique_keys;
pub(crate) use wording::{UnknownName, counted, no_such, percent, spaced, thousands, turns};

use crate::error::{Error, Message, Position, Result};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Syntax {
    Ron,
    Json,
}

impl Syntax {
    /// JSON opens with a brace, and RON does not.
    pub fn of(text: &str) -> Self {
        let first = scanner::Tokens::new(text).next();
        if first.is_some_and(|(_, token)| &text[token] == "{") { Self::Json } else { Self::Ron }
    }
}

/// The text of a map, plan, recipe or mod.
pub(crate) struct Source<'a> {
    text: Cow<'a, str>,
    syntax: Syntax,
    limits: &'a [Limit],
}

impl<'a> Source<'a> {
    pub fn new(text: &'a str, syntax: Syntax) -> Self {
        let text = if syntax == Syntax::Ron {
            scanner::without_option_wrappers(text)
        } else {
            scanner::without_comments(text)
        };
        Self { text, syntax, limits: &[] }
    }

    /// They are checked before anything is parsed, and so before its memory is taken.
    pub fn with_limits(self, limits: &'a [Limit]) -> Self {
        Self { limits, ..self }
    }

    /// Reads the document. Its `format` is looked at first, so that a file from a newer release is refused
    /// as that, and not for some field that we don't know.
    pub fn parse<'s, T: Deserialize<'s>>(&'s self, what: &str, newest_format: u32) -> Result<T> {
        self.check_format(what, newest_format)?;
        self.parse_any(what)
    }

    fn check_format(&self, what: &str, newest_format: u32) -> Result<()> {
        let format_key = [Key::Field("format")];
        match scanner::word_at(&self.text, &format_key).and_then(|word| word.parse::<u64>().ok()) {
            Some(0) => {
                return Err(
                    self.error_at(&format_key, Message::new("there is no format 0; formats start at 1"))
                );
            }
            Some(format) if format > newest_format.into() => {
                let cause = format!(
                    "this {what} has format {format}, but this Doline reads up to format {newest_format}; \
                     open it with a newer Doline"
                );
                return Err(self.error_at(&format_key, Message::new(cause)));
            }
            _ => {}
        }
        Ok(())
    }

    /// For a document that has no `format` of ours.
    pub fn parse_any<'s, T: Deserialize<'s>>(&'s self, what: &str) -> Result<T> {
        if let Some((offset, cause)) = scanner::excess(&self.text, self.limits) {
            return Err(Error::at(Position::of_offset(&self.text, offset), Message::new(cause)));
        }
        let parsed = match self.syntax {
            Syntax::Ron => ron_options().from_str(&self.text).map_err(|error| {
                let at = Position { line: error.span.end.line, column: error.span.end.col };
                Error::at(at, Message::new(error.code.to_string()))
            }),
            Syntax::Json => serde_json::from_str(&self.text).map_err(|error| {
                let message = error.to_string();
                let cause = message.rsplit_once(" at line ").map_or(message.as_str(), |(cause, _)| cause);
                Error::at(Position { line: error.line(), column: error.column().max(1) }, Message::new(cause))
            }),
        };
        parsed.map_err(|error| self.plainer_cause(what).unwrap_or(error))
    }

    /// A parser's words for an empty or cut-off file mislead, so those get ours.
    fn plainer_cause(&self, what: &str) -> Option<Error> {
        let at = |offset, cause: String| {
            Some(Error::at(Position::of_offset(&self.text, offset), Message::new(cause)))
        };
        if self.text.trim().is_empty() {
            at(0, format!("the file is empty, so it holds no {what}"))
        } else if scanner::is_cut_short(&self.text) {
            let cause =
                "the file ends before its brackets close: it is cut short, or lacks a bracket or a quote";
            at(self.text.trim_end().len(), cause.into())
        } else {
            None
        }
    }

    /// Whether the document has this field at its top, with a number or a word as its value.
    pub fn has_word_field(&self, field: &str) -> bool {
        scanner::word_at(&self.text, &[Key::Field(field)]).is_some()
    }

    /// Whether the document has this field at its top, with any value.
    pub fn has_field(&self, field: &str) -> bool {
        scanner::locate(&self.text, &[Key::Field(field)]).exact
    }

    /// An error at the value that `path` leads to, or as near to it as the file goes.
    pub fn error_at(&self, path: &[Key<'_>], cause: impl std::error::Error + Send + Sync + 'static) -> Error {
        Error::at(Position::of_offset(&self.text, scanner::locate(&self.text, path).offset), cause)
    }
}

/// For all the RON that we read and write: an optional value needs no `Some(..)`.
pub(crate) fn ron_options() -> ron::Options {
    ron::Options::default().with_default_extension(ron::extensions::Extensions::IMPLICIT_SOME)
}

/// A value as RON on one line.
pub(crate) fn ron_line(value: &impl serde::Serialize) -> Result<String> {
    ron_options()
        .to_string_pretty(value, ron::ser::PrettyConfig::new().depth_limit(0))
        .map_err(|error| Error::message(format!("cannot write RON: {error}")))
}

/// A path as a file stores it: with forward slashes, which every system reads.
pub(crate) fn stored_path(path: &Path) -> String {
    path.to_string_lossy().replace(MAIN_SEPARATOR, "/")
}

/// Holds a file of the project that mirrors the code to what the code now gives.
#[cfg(test)]
pub(crate) fn assert_generated(file: &str, expected: &str) {
    let path = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join(file);
    if std::env::var_os("UPDATE_GENERATED").is_some() {
        std::fs::write(&path, expected).unwrap();
    }
    assert!(
        read(&path).is_ok_and(|text| text == expected),
        "{file} is out of date: run the tests with UPDATE_GENERATED=1"
    );
}
