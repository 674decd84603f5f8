//! Freeciv's section files: `[section]`, `key=value`, vectors and tables. Nothing is ever included or run.

use std::collections::BTreeMap;

use crate::error::{Error, Message, Position, Result};
use crate::text::thousands;

const MAX_VALUES: usize = 5_000_000;

/// A value is a table of strings: a scalar is one row of one, and a vector one row.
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

    /// The rows of a table, each cut down to the `columns` named in its heading.
    pub fn table<const N: usize>(&self, columns: [&str; N]) -> impl Iterator<Item = [&str; N]> {
        let places = columns.map(|name| self.vector().iter().position(|heading| heading == name));
        self.rows
            .iter()
            .skip(1)
            .map(move |row| places.map(|place| place.and_then(|it| row.get(it)).map_or("", String::as_str)))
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
                return Err(parser.fault("the file includes another, and Doline never follows that"));
            } else if let Some((key, _)) = line.split_once('=').filter(|_| !section.is_empty()) {
                parser.rest = &parser.rest[key.len() + 1..];
                let entry = Entry { offset, rows: parser.value()? };
                sections.entry(section.clone()).or_default().insert(key.trim().to_lowercase(), entry);
            } else {
                return Err(parser.fault(
                    "expected a `[section]`, or a `key=value` in one: this is damaged, or not a Freeciv file",
                ));
            }
        }
    }

    pub fn get(&self, section: &str, key: &str) -> Option<&Entry> {
        self.sections.get(section)?.get(key)
    }

    /// An error at `entry`, or at the end of the file for one that is missing.
    pub fn fault(&self, entry: Option<&Entry>, cause: impl std::fmt::Display) -> Error {
        let offset = entry.map_or(self.text.trim_end().len(), |entry| entry.offset);
        Error::at(Position::of_offset(self.text, offset), Message::new(cause))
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

    fn fault(&self, cause: &str) -> Error {
        Error::at(Position::of_offset(self.text, self.offset()), Message::new(cause))
    }

    fn skip_blank_lines(&mut self) {
        self.rest = self.rest.trim_start();
        while self.rest.starts_with([';', '#']) {
            self.rest = self.rest.split_once('\n').map_or("", |(_, rest)| rest).trim_start();
        }
    }

    /// Passes `mark` if it is next on this line.
    fn take(&mut self, mark: &str) -> bool {
        self.rest = self.rest.trim_start_matches([' ', '\t']);
        self.rest.strip_prefix(mark).map(|rest| self.rest = rest).is_some()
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
                return Err(self.fault("the file ends inside a table: it is cut short"));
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
            return Err(self.fault(&format!("it has more than {} values", thousands(MAX_VALUES))));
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
            let word;
            (word, self.rest) = self.rest.split_at(end);
            word.trim().to_owned()
        };
        if translated && !self.take(")") {
            return Err(self.fault("expected `)` after a translated string"));
        }
        Ok(value)
    }

    /// Reads up to the closing `quote`. Between dollar signs a backslash is only text.
    fn quoted(&mut self, quote: char) -> Result<String> {
        let mut value = String::new();
        let mut letters = self.rest.chars();
        while let Some(letter) = letters.next() {
            match letter {
                _ if letter == quote => {
                    self.rest = letters.as_str();
                    return Ok(value);
                }
                '\\' if quote == '$' => value.extend(['\\'].into_iter().chain(letters.next())),
                '\\' => value.extend(
                    letters.next().filter(|it| *it != '\n').map(|it| if it == 'n' { '\n' } else { it }),
                ),
                _ => value.push(letter),
            }
        }
        Err(self.fault("this string is never closed: the file is cut short or damaged"))
    }
}
