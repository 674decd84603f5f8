//! Finds the map in a scenario, which is written in Wesnoth's markup language, WML.
//!
//! WML has `[tags]` and `key=value` lines. No macro is expanded and no other file is opened, so the map must be
//! written out in a `map_data` attribute.

use std::borrow::Cow;

use crate::error::{Error, Position, Result};
use crate::exchange::Notes;

/// The name of another file or of a macro is cut to this length in an error.
const MAX_REFERENCE_BYTES: usize = 200;

#[derive(Debug, thiserror::Error)]
enum ScenarioError {
    #[error(
        "this file holds no `map_data`. If Wesnoth generates its map, save that from the game and open it"
    )]
    NoMap,
    #[error(
        "the scenario's map is not here but in {reference:?}. Doline follows no include or macro, so open \
         the file that holds the map"
    )]
    MapElsewhere { reference: String },
    #[error("this string is never closed: the file is cut short or damaged")]
    UnclosedString,
}

pub(super) struct Scenario<'a> {
    /// The rows of the map.
    pub map_data: Cow<'a, str>,
    /// The line of the file on which `map_data` starts.
    pub first_line: usize,
    pub name: Option<String>,
    pub notes: Notes,
}

fn is_wml(text: &str) -> bool {
    text.lines()
        .any(|line| ["[", "map_data", "map_file"].iter().any(|start| line.trim_start().starts_with(start)))
}

impl<'a> Scenario<'a> {
    /// Parses a scenario. A file that holds only the rows of a map counts as a scenario with nothing else in it.
    pub fn parse(text: &'a str) -> Result<Self> {
        if !is_wml(text) {
            return Ok(Self { map_data: text.into(), first_line: 1, name: None, notes: Notes::new() });
        }
        let mut scanner = Scanner { text, rest: text, depth: 0, top_tag: 0 };
        let mut maps = 0;
        let mut chosen: Option<Attribute<'a>> = None;
        let mut name: Option<Attribute<'a>> = None;
        while let Some(attribute) = scanner.next_attribute()? {
            let is_map =
                ["map_data", "map_file"].contains(&attribute.key) && !attribute.value.trim().is_empty();
            if is_map {
                maps += 1;
                // An event that replaces the map lies deeper than the scenario's own map does.
                let rank = |map: &Attribute<'_>| (map.depth.max(1), map.key == "map_file");
                if chosen.as_ref().is_none_or(|chosen| rank(&attribute) < rank(chosen)) {
                    chosen = Some(attribute);
                }
            } else if attribute.key == "name"
                && attribute.depth == 1
                && chosen.as_ref().is_none_or(|chosen| chosen.top_tag == attribute.top_tag)
            {
                name = Some(attribute);
            }
        }
        let Some(map) = chosen else {
            return Err(Error::at(Position { line: 1, column: 1 }, ScenarioError::NoMap));
        };
        let position = Position::of_offset(text, map.offset);
        if let Some(reference) = map.reference() {
            let reference = reference[..reference.floor_char_boundary(MAX_REFERENCE_BYTES)].to_owned();
            return Err(Error::at(position, ScenarioError::MapElsewhere { reference }));
        }
        let mut notes =
            vec!["only the scenario's map was read, and not its sides, units or events".to_owned()];
        if maps > 1 {
            notes.push(format!("the file holds {maps} maps, and the one on line {} was read", position.line));
        }
        // A translatable string may start with a hint for translators, which ends in `^`.
        let name = name
            .filter(|name| name.top_tag == map.top_tag && !name.value.contains('{'))
            .and_then(|name| Some(name.value.rsplit('^').next()?.trim().to_owned()))
            .filter(|name| !name.is_empty());
        Ok(Self { map_data: map.value, first_line: position.line, name, notes })
    }
}

struct Attribute<'a> {
    key: &'a str,
    value: Cow<'a, str>,
    /// Where the value starts in the file.
    offset: usize,
    /// How many tags are open around the attribute.
    depth: usize,
    /// Which of the file's outermost tags the attribute is in.
    top_tag: usize,
}

impl Attribute<'_> {
    /// The file or the macro that holds the map, if the attribute does not.
    fn reference(&self) -> Option<&str> {
        if self.key == "map_file" {
            return Some(self.value.trim());
        }
        let (_, call) = self.value.split_once('{')?;
        call.split(['}', '\n']).next()
    }
}

struct Scanner<'a> {
    text: &'a str,
    rest: &'a str,
    depth: usize,
    top_tag: usize,
}

impl<'a> Scanner<'a> {
    fn offset(&self) -> usize {
        self.text.len() - self.rest.len()
    }

    /// Skips `mark` and returns true if it comes next.
    fn skip(&mut self, mark: &str) -> bool {
        let found = self.rest.starts_with(mark);
        if found {
            self.rest = &self.rest[mark.len()..];
        }
        found
    }

    fn take_until(&mut self, is_end: impl Fn(char) -> bool) -> &'a str {
        let (taken, rest) = self.rest.split_at(self.rest.find(is_end).unwrap_or(self.rest.len()));
        self.rest = rest;
        taken
    }

    fn next_attribute(&mut self) -> Result<Option<Attribute<'a>>> {
        loop {
            self.rest = self.rest.trim_start();
            if self.rest.is_empty() {
                return Ok(None);
            }
            if self.skip("[") {
                if self.take_until(|letter| letter == ']' || letter == '\n').starts_with('/') {
                    self.depth = self.depth.saturating_sub(1);
                } else {
                    self.top_tag += usize::from(self.depth == 0);
                    self.depth += 1;
                }
                self.skip("]");
                continue;
            }
            let key = self.take_until(|letter| !letter.is_ascii_alphanumeric() && letter != '_');
            self.rest = self.rest.trim_start_matches([' ', '\t']);
            let is_attribute = self.skip("=");
            // Any other line, such as a macro's call, is skipped in the same way, since it may hold strings too.
            let offset = self.offset();
            let value = self.value()?;
            if is_attribute {
                return Ok(Some(Attribute { key, value, offset, depth: self.depth, top_tag: self.top_tag }));
            }
        }
    }

    /// Reads to the end of the line. A string may span lines, and `+` joins strings, also across lines.
    fn value(&mut self) -> Result<Cow<'a, str>> {
        let mut value = Cow::Borrowed("");
        let mut continues = false;
        while !self.rest.is_empty() {
            let piece = if self.skip("\n") {
                if !continues {
                    break;
                }
                ""
            } else if self.skip("#") {
                self.take_until(|letter| letter == '\n');
                ""
            } else if self.skip("+") {
                continues = true;
                ""
            } else if self.rest.starts_with('"') {
                self.quoted()?
            } else if self.skip("<<") {
                let (raw, rest) = self.rest.split_once(">>").ok_or_else(|| self.unclosed_string_error())?;
                self.rest = rest;
                raw
            } else if self.skip("<") {
                "<"
            } else {
                let bare = self.take_until(|letter| "\n#+\"<".contains(letter)).trim();
                // An underscore marks the string after it as translatable.
                if bare == "_" { "" } else { bare }
            };
            if !piece.is_empty() {
                continues = false;
                value += piece;
            }
        }
        Ok(value)
    }

    /// Reads a string in quotes. Two quotes in a row stand for one, and the text after them is another string.
    fn quoted(&mut self) -> Result<&'a str> {
        let length = self.rest[1..].find('"').ok_or_else(|| self.unclosed_string_error())?;
        let (string, rest) = self.rest[1..].split_at(length + 1);
        self.rest = rest;
        Ok(if rest.starts_with('"') { string } else { &string[..length] })
    }

    fn unclosed_string_error(&self) -> Error {
        Error::at(Position::of_offset(self.text, self.offset()), ScenarioError::UnclosedString)
    }
}
