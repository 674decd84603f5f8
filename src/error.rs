//! The one error that a user sees: a file, a place in it, and a cause.

use std::fmt;
use std::path::{Path, PathBuf};

pub(crate) type Result<T, E = Error> = std::result::Result<T, E>;

/// A place in a text, counted from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Position {
    pub line: usize,
    pub column: usize,
}

impl Position {
    pub fn of_offset(text: &str, offset: usize) -> Self {
        let before = &text[..text.floor_char_boundary(offset)];
        let line_start = before.rfind('\n').map_or(0, |newline| newline + 1);
        Self { line: before.matches('\n').count() + 1, column: before[line_start..].chars().count() + 1 }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) struct Error {
    pub file: Option<PathBuf>,
    pub position: Option<Position>,
    pub cause: String,
}

impl Error {
    pub fn new(cause: impl fmt::Display) -> Self {
        Self { file: None, position: None, cause: cause.to_string() }
    }

    pub fn at(position: Position, cause: impl fmt::Display) -> Self {
        Self { position: Some(position), ..Self::new(cause) }
    }

    /// Names the file, unless a deeper reader has already named another.
    pub fn in_file(mut self, file: &Path) -> Self {
        self.file.get_or_insert_with(|| file.to_owned());
        self
    }

    pub fn io(file: &Path, doing: &str, error: &std::io::Error) -> Self {
        Self::new(format!("cannot {doing}: {error}")).in_file(file)
    }
}

impl fmt::Display for Error {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let file = self.file.iter().map(|file| file.display().to_string());
        let position = self.position.iter().map(|at| format!("line {}, column {}", at.line, at.column));
        let place = file.chain(position).collect::<Vec<_>>().join(", ");
        if place.is_empty() { out.write_str(&self.cause) } else { write!(out, "{place}: {}", self.cause) }
    }
}
