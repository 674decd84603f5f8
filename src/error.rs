//! The error that reaches a user: a file, a position in it, and a cause.
//!
//! The core reports its failures as typed errors, and [`Error`] wraps one of them without losing its type. Code that
//! must react to a failure asks for the type with [`Error::cause_as`] or [`Error::is_cancelled`], and never reads the
//! message. Only the command line, the editor and the window make errors out of plain text.

use std::fmt;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::path::{Path, PathBuf};
use std::sync::Arc;

pub(crate) type Result<T, E = Error> = std::result::Result<T, E>;

/// A line and a column of a text, both counted from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Position {
    pub line: usize,
    pub column: usize,
}

impl Position {
    /// The position of the byte at `offset`. An offset past the end gives the end of the text.
    pub fn of_offset(text: &str, offset: usize) -> Self {
        let before = &text[..text.floor_char_boundary(offset)];
        let line_start = before.rfind('\n').map_or(0, |newline| newline + 1);
        Self { line: before.matches('\n').count() + 1, column: before[line_start..].chars().count() + 1 }
    }
}

/// The error of work that stopped because it was no longer wanted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("cancelled")]
pub(crate) struct Cancelled;

/// A cause that is only text, for failures that are worded where they are shown.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub(crate) struct Message(String);

impl Message {
    pub fn new(text: impl fmt::Display) -> Self {
        Self(text.to_string())
    }
}

/// An operation on a file or a folder that the system refused.
#[derive(Debug, thiserror::Error)]
#[error("cannot {action}: {reason}")]
pub(crate) struct IoError {
    /// What was attempted, such as "read the file".
    action: String,
    /// The system's own words.
    reason: String,
}

/// A shared error of any type. Two causes are equal if they read the same.
#[derive(Clone)]
pub(crate) struct Cause(Arc<dyn std::error::Error + Send + Sync>);

impl Cause {
    pub fn new(error: impl std::error::Error + Send + Sync + 'static) -> Self {
        Self(Arc::new(error))
    }

    /// The first error of type `T` among this one, the errors that it wraps, and their sources.
    pub fn find<T: std::error::Error + 'static>(&self) -> Option<&T> {
        let mut error: &(dyn std::error::Error + 'static) = &*self.0;
        loop {
            if let Some(found) = error.downcast_ref() {
                return Some(found);
            }
            if let Some(inner) = error.downcast_ref::<Self>() {
                return inner.find();
            }
            if let Some(inner) = error.downcast_ref::<Error>() {
                return inner.cause_as();
            }
            error = error.source()?;
        }
    }
}

impl std::error::Error for Cause {}

// A cause never changes, so a panic cannot leave one half updated. The public `OpenError` relies on these.
impl UnwindSafe for Cause {}
impl RefUnwindSafe for Cause {}

impl fmt::Display for Cause {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(&self.0, out)
    }
}

/// A game that unwraps an `OpenError` sees the message, and not the private types behind it.
impl fmt::Debug for Cause {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(&self.to_string(), out)
    }
}

impl PartialEq for Cause {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0) || self.to_string() == other.to_string()
    }
}

impl Eq for Cause {}

/// A cause, with the file and the position that it is about where those are known.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) struct Error {
    pub file: Option<PathBuf>,
    pub position: Option<Position>,
    pub cause: Cause,
}

impl Error {
    pub fn new(cause: impl std::error::Error + Send + Sync + 'static) -> Self {
        Self { file: None, position: None, cause: Cause::new(cause) }
    }

    pub fn at(position: Position, cause: impl std::error::Error + Send + Sync + 'static) -> Self {
        Self { position: Some(position), ..Self::new(cause) }
    }

    /// An error whose cause is only text. The core uses [`Error::new`] instead.
    pub fn message(text: impl fmt::Display) -> Self {
        Self::new(Message::new(text))
    }

    /// An error that reads "cannot `action`", followed by the system's reason.
    pub fn io(file: &Path, action: &str, error: &std::io::Error) -> Self {
        Self::new(IoError { action: action.to_owned(), reason: error.to_string() }).in_file(file)
    }

    /// Names the file, unless a deeper reader has already named another.
    pub fn in_file(mut self, file: &Path) -> Self {
        self.file.get_or_insert_with(|| file.to_owned());
        self
    }

    /// The cause or one of its sources, if that is a `T`.
    pub fn cause_as<T: std::error::Error + 'static>(&self) -> Option<&T> {
        self.cause.find()
    }

    /// Whether the work was cancelled. An enum that holds [`Cancelled`] must give it as its source, with `#[from]`
    /// and without `#[error(transparent)]`, which would hide it.
    pub fn is_cancelled(&self) -> bool {
        self.cause_as::<Cancelled>().is_some()
    }
}

impl From<Cancelled> for Error {
    fn from(cancelled: Cancelled) -> Self {
        Self::new(cancelled)
    }
}

impl fmt::Display for Error {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (&self.file, self.position) {
            (Some(file), Some(Position { line, column })) => {
                write!(out, "{}, line {line}, column {column}: ", file.display())?;
            }
            (None, Some(Position { line, column })) => write!(out, "line {line}, column {column}: ")?,
            (Some(file), None) if !file.as_os_str().is_empty() => write!(out, "{}: ", file.display())?,
            (_, None) => {}
        }
        write!(out, "{}", self.cause)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[derive(Debug, thiserror::Error)]
    #[error("{0}")]
    struct Wrapper(#[from] Cancelled);

    #[test]
    fn cancelling_is_known_by_its_type_and_not_by_its_words() {
        assert!(Error::from(Cancelled).is_cancelled());
        assert!(Error::new(Wrapper(Cancelled)).is_cancelled());
        assert!(Error::new(Error::from(Cancelled)).is_cancelled());
        assert!(!Error::message("cancelled").is_cancelled());
    }

    #[test]
    fn an_error_prints_its_file_then_its_position_then_its_cause() {
        let error = Error::at(Position { line: 2, column: 3 }, Cancelled);
        assert_eq!(error.to_string(), "line 2, column 3: cancelled");
        assert_eq!(error.in_file(Path::new("a.ron")).to_string(), "a.ron, line 2, column 3: cancelled");
    }
}
