//! Parses Freeciv's section files, which have `[section]` headings, `key=value` lines, vectors and tables.
//!
//! Names of sections and keys are lowercased. Nothing is ever included or run, and a file has at most [`MAX_VALUES`]
//! values.

use std::collections::BTreeMap;

use super::error::ImportError;
use crate::error::{Error, Position, Result};
use crate::text::thousands;

const MAX_VALUES: usize = 5_000_000;

#[derive(Debug, thiserror::Error)]
enum SyntaxError {
    #[error("the file includes another file, and Doline never follows an include")]
    Include,
    #[error("expected a `[section]`, or a `key=value` in one: this is damaged, or not a Freeciv file")]
    UnexpectedLine,
    #[error("the file ends inside a table: it is cut short")]
    UnclosedTable,
    #[error("the file has more than {} values", thousands(MAX_VALUES))]
    TooManyValues,
    #[error("expected `)` after a translated string")]
    UnclosedTranslation,
    #[error("this string is never closed: the file is cut short or damaged")]
    UnclosedString,
}

/// The value of one key, as a table of strings. A vector is one row, and a scalar is one row of one string.
pub(super) struct Entry {
    offset: usize,
    pub rows: Vec<Vec<String>>,
}

impl Entry {
    pub fn vector(&self) -> &[String] {
        self.rows.first().map_or(&[], Vec::as_slice)
    }

    pub fn text(&self) -> &str {
        self.vector().first().map_or("", String::as_str)
    }

    /// Returns the rows of a table, each cut down to the `columns` that are named in its heading.
    pub fn table<const N: usize>(&self, columns: [&str; N]) -> impl Iterator<Item = [&str; N]> {
        let indices = columns.map(|name| self.vector().iter().position(|heading| heading == name));
        self.rows.iter().skip(1).map(move |row| {
            indices.map(|index| index.and_then(|index| row.get(index)).map_or("", String::as_str))
        })
    }
}

pub(super) type Section = BTreeMap<String, Entry>;

pub(super) struct SectionFile<'a> {
    text: &'a str,
    pub sections: BTreeMap<String, Section>,
}

impl<'a> SectionFile<'a> {
    pub fn parse(text: &'a str) -> Result<Self> {
        let mut parser = Parser { text, rest: text, values: 0 };
        let mut sections = BTreeMap::<String, Section>::new();
        let mut section = String::new();
        loop {
            parser.skip_blank_lines();
            let offset = parser.offset();
            let Some(line) = parser.rest.lines().next() else { return Ok(Self { text, sections }) };
            if let Some((name, _)) = line.strip_prefix('[').and_then(|line| line.split_once(']')) {
                section = name.trim().to_lowercase();
                parser.rest = &parser.rest[line.len()..];
            } else if line.starts_with("*include") {
                return Err(parser.error_here(SyntaxError::Include));
            } else if let Some((key, _)) = line.split_once('=').filter(|_| !section.is_empty()) {
                parser.rest = &parser.rest[key.len() + 1..];
                let entry = Entry { offset, rows: parser.value()? };
                sections.entry(section.clone()).or_default().insert(key.trim().to_lowercase(), entry);
            } else {
                return Err(parser.error_here(SyntaxError::UnexpectedLine));
            }
        }
    }

    pub fn get(&self, section: &str, key: &str) -> Option<&Entry> {
        self.sections.get(section)?.get(key)
    }

    /// Places an error at `entry`, or at the end of the file if the entry is missing.
    pub fn error_at(&self, entry: Option<&Entry>, cause: ImportError) -> Error {
        let offset = entry.map_or(self.text.trim_end().len(), |entry| entry.offset);
        Error::at(Position::of_offset(self.text, offset), cause)
    }
}

struct Parser<'a> {
    text: &'a str,
    rest: &'a str,
    values: usize,
}

impl Parser<'_> {
    fn offset(&self) -> usize {
        self.text.len() - self.rest.len()
    }

    fn error_here(&self, cause: SyntaxError) -> Error {
        Error::at(Position::of_offset(self.text, self.offset()), cause)
    }

    fn skip_blank_lines(&mut self) {
        self.rest = self.rest.trim_start();
        while self.rest.starts_with([';', '#']) {
            self.rest = self.rest.split_once('\n').map_or("", |(_, rest)| rest).trim_start();
        }
    }

    /// Skips `mark` and returns true if it comes next on this line.
    fn take(&mut self, mark: &str) -> bool {
        self.rest = self.rest.trim_start_matches([' ', '\t']);
        let Some(rest) = self.rest.strip_prefix(mark) else { return false };
        self.rest = rest;
        true
    }

    fn value(&mut self) -> Result<Vec<Vec<String>>> {
        if !self.take("{") {
            return Ok(vec![self.vector()?]);
        }
        let mut rows = Vec::new();
        loop {
            self.skip_blank_lines();
            if self.take("}") {
                return Ok(rows);
            }
            if self.rest.is_empty() {
                return Err(self.error_here(SyntaxError::UnclosedTable));
            }
            rows.push(self.vector()?);
        }
    }

    fn vector(&mut self) -> Result<Vec<String>> {
        let mut values = vec![self.scalar()?];
        while self.take(",") {
            self.skip_blank_lines();
            values.push(self.scalar()?);
        }
        Ok(values)
    }

    fn scalar(&mut self) -> Result<String> {
        self.values += 1;
        if self.values > MAX_VALUES {
            return Err(self.error_here(SyntaxError::TooManyValues));
        }
        let translated = self.take("_(");
        let value = if self.take("\"") {
            self.quoted('"')?
        } else if self.take("'") {
            self.quoted('\'')?
        } else if self.take("$") {
            self.quoted('$')?
        } else {
            let end = self.rest.find([',', '\n', ';', '#', '}']).unwrap_or(self.rest.len());
            let (word, rest) = self.rest.split_at(end);
            self.rest = rest;
            word.trim().to_owned()
        };
        if translated && !self.take(")") {
            return Err(self.error_here(SyntaxError::UnclosedTranslation));
        }
        Ok(value)
    }

    /// Reads up to the closing `quote`. Between dollar signs a backslash is only text.
    fn quoted(&mut self, quote: char) -> Result<String> {
        let mut value = String::new();
        let mut letters = self.rest.chars();
        while let Some(letter) = letters.next() {
            if letter == quote {
                self.rest = letters.as_str();
                return Ok(value);
            }
            if letter != '\\' {
                value.push(letter);
            } else if quote == '$' {
                value.push(letter);
                value.extend(letters.next());
            } else {
                match letters.next() {
                    Some('n') => value.push('\n'),
                    // A backslash at the end of a line joins the next line to it.
                    Some('\n') | None => {}
                    Some(escaped) => value.push(escaped),
                }
            }
        }
        Err(self.error_here(SyntaxError::UnclosedString))
    }
}
