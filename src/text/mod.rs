//! Reading text files as people really save them, and saying where in them an error lies.
//!
//! A [`Source`] parses RON or JSON with serde, and can afterwards find the line and column of any value by its path,
//! so that an error found later still points at the text.

mod bracket_errors;
mod comments;
mod escape;
mod files_read;
mod outline;
pub(crate) mod pack;
mod pack_manifest;
mod read_file;
mod ron_editing;
mod ron_to_json;
mod scanner;
mod unique_keys;
mod wording;

use std::borrow::Cow;
use std::ops::Range;
use std::path::{MAIN_SEPARATOR, Path};

use serde::Deserialize;

pub(crate) use bracket_errors::BracketError;
pub(crate) use comments::{Comments, Restored, without_comments};
pub(crate) use escape::{EscapedLines, csv_field, markup};
pub(crate) use files_read::{files_read, note_file_read};
pub(crate) use pack_manifest::{Bookmark, Manifest, PackPart};
pub(crate) use read_file::{
    MAX_BYTES, exists, file_size, is_file, read, read_beginning, read_bytes, read_first, read_short,
    short_text_of, unpack,
};
pub(crate) use ron_editing::RonText;
pub(crate) use ron_to_json::ron_to_json;
pub(crate) use scanner::{Key, Limit, LimitExceeded, MAX_NESTING};
pub(crate) use unique_keys::unique_keys;
pub(crate) use wording::{UnknownName, counted, percent, spaced, thousands, turns};

use crate::error::{Error, Position, Result};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Syntax {
    Ron,
    Json,
}

impl Syntax {
    /// Guesses the syntax of a text. JSON opens with a brace, and RON does not.
    pub fn of(text: &str) -> Self {
        let first = scanner::Tokens::new(text).next();
        if first.is_some_and(|(_, token)| &text[token] == "{") { Self::Json } else { Self::Ron }
    }
}

/// Why a text cannot be parsed, where the parser's own error is not used as it is.
#[derive(Debug, thiserror::Error)]
enum DocumentError {
    #[error("there is no format 0; formats start at 1")]
    FormatZero,
    #[error(
        "this {what} has format {format}, but this Doline reads up to format {newest_format}; \
         open it with a newer Doline"
    )]
    NewerFormat { what: String, format: u64, newest_format: u32 },
    #[error("the file is empty, so it holds no {what}")]
    Empty { what: String },
    #[error("the file ends before its brackets close: it is cut short, or lacks a bracket or a quote")]
    CutShort,
    #[error("{}", without_position(.0))]
    Json(serde_json::Error),
}

/// The message of a JSON error without the line and column that end it, which [`Error`] gives in its own way.
fn without_position(error: &serde_json::Error) -> String {
    let message = error.to_string();
    message.rsplit_once(" at line ").map_or(message.as_str(), |(cause, _)| cause).to_owned()
}

#[derive(Debug, thiserror::Error)]
#[error("cannot write RON: {0}")]
struct RonWriteError(#[source] ron::Error);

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

    /// Sets limits on the lengths of lists. They are checked before anything is parsed, and so before its memory is
    /// taken.
    pub fn with_limits(self, limits: &'a [Limit]) -> Self {
        Self { limits, ..self }
    }

    /// Reads the document. Its `format` is looked at first, so that a file from a newer release is refused for being
    /// too new, and not for some field that this release does not know.
    pub fn parse<'s, T: Deserialize<'s>>(&'s self, what: &str, newest_format: u32) -> Result<T> {
        self.check_format(what, newest_format)?;
        self.parse_any(what)
    }

    fn check_format(&self, what: &str, newest_format: u32) -> Result<()> {
        let path = [Key::Field("format")];
        match scanner::word_at(&self.text, &path).and_then(|word| word.parse::<u64>().ok()) {
            Some(0) => Err(self.error_at(&path, DocumentError::FormatZero)),
            Some(format) if format > newest_format.into() => Err(self.error_at(
                &path,
                DocumentError::NewerFormat { what: what.to_owned(), format, newest_format },
            )),
            Some(_) | None => Ok(()),
        }
    }

    /// Reads a document without looking at its `format`, for one that has no format of Doline's.
    pub fn parse_any<'s, T: Deserialize<'s>>(&'s self, what: &str) -> Result<T> {
        if let Some((offset, excess)) = scanner::find_excess(&self.text, self.limits) {
            return Err(Error::at(Position::of_offset(&self.text, offset), excess));
        }
        let parsed = match self.syntax {
            Syntax::Ron => ron_options().from_str(&self.text).map_err(|error| {
                let position = Position { line: error.span.end.line, column: error.span.end.col };
                match BracketError::find(&self.text, position, &error.code) {
                    Some(slip) => Error::at(position, slip),
                    None => Error::at(position, error.code),
                }
            }),
            Syntax::Json => serde_json::from_str(&self.text).map_err(|error| {
                let position = Position { line: error.line(), column: error.column().max(1) };
                Error::at(position, DocumentError::Json(error))
            }),
        };
        parsed.map_err(|error| self.incomplete_file_error(what).unwrap_or(error))
    }

    /// The error for a file that is empty or cut short, for which a parser's own message would mislead.
    fn incomplete_file_error(&self, what: &str) -> Option<Error> {
        let end = Position::of_offset(&self.text, self.text.trim_end().len());
        if self.text.trim().is_empty() {
            Some(Error::at(end, DocumentError::Empty { what: what.to_owned() }))
        } else if scanner::is_cut_short(&self.text) {
            Some(Error::at(end, DocumentError::CutShort))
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

    /// The bytes of the text that hold the value which `path` leads to, if there is such a value.
    pub fn range_of(&self, path: &[Key<'_>]) -> Option<Range<usize>> {
        scanner::range_at(&self.text, path)
    }

    /// An error at the value that `path` leads to, or as near to it as the file goes.
    pub fn error_at(&self, path: &[Key<'_>], cause: impl std::error::Error + Send + Sync + 'static) -> Error {
        Error::at(Position::of_offset(&self.text, scanner::locate(&self.text, path).offset), cause)
    }
}

/// The options for all the RON that Doline reads and writes: an optional value needs no `Some(..)`.
pub(crate) fn ron_options() -> ron::Options {
    ron::Options::default().with_default_extension(ron::extensions::Extensions::IMPLICIT_SOME)
}

/// A value as RON on one line.
pub(crate) fn ron_line(value: &impl serde::Serialize) -> Result<String> {
    ron_options()
        .to_string_pretty(value, ron::ser::PrettyConfig::new().depth_limit(0))
        .map_err(|error| Error::new(RonWriteError(error)))
}

/// A path as a file stores it: with forward slashes, which every system reads.
pub(crate) fn stored_path(path: &Path) -> String {
    path.to_string_lossy().replace(MAIN_SEPARATOR, "/")
}

/// Asserts that a generated file of the project holds `expected`. With `UPDATE_GENERATED` set, it rewrites the file
/// first.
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
