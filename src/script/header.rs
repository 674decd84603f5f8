//! A script, and what its header says about it.
//!
//! The header is the comments before the first line of code. It is read as text, so a script can be listed, with its
//! controls, before anyone has agreed to run it.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::declared_value::first_word;
use super::limits::{MAX_SCRIPT_BYTES, MAX_VALUES};
use super::{DeclaredValue, ScriptError, ScriptValue};
use crate::error::{Error, Position, Result};
use crate::id::Id;
use crate::rules::ModFile;
use crate::text::{self, UnknownName};

/// What a script is offered as. `doline run` takes any script.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Purpose {
    Pass,
    Command,
    Validator,
}

impl Purpose {
    const ALL: [Self; 3] = [Self::Pass, Self::Command, Self::Validator];

    pub fn id(self) -> &'static str {
        match self {
            Self::Pass => "pass",
            Self::Command => "command",
            Self::Validator => "validator",
        }
    }

    fn parse(word: &str) -> Result<Self, UnknownName> {
        let found = Self::ALL.into_iter().find(|purpose| purpose.id().eq_ignore_ascii_case(word));
        found.ok_or_else(|| UnknownName::new("use of a script", word, Self::ALL.map(Self::id)))
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Script {
    pub name: String,
    /// The file that errors name.
    pub file: PathBuf,
    pub text: Arc<str>,
    pub title: String,
    pub description: String,
    /// What the script is offered as. A script whose header does not say what it is for is a command.
    pub purposes: Vec<Purpose>,
    pub values: Vec<DeclaredValue>,
}

/// The bracket that ends the block comment which `line` opens, if it opens one: `]=]` for `--[=[`.
fn end_of_block_comment(line: &str) -> Option<String> {
    let (level, _) = line.trim_start().strip_prefix("--[")?.split_once('[')?;
    level.bytes().all(|byte| byte == b'=').then(|| format!("]{level}]"))
}

impl Script {
    pub const EXTENSION: &str = ".lua";

    /// Reads the header of a script. Nothing is compiled or run.
    pub fn parse(name: &str, text: Arc<str>) -> Result<Self> {
        let stem = name.strip_suffix(Self::EXTENSION).unwrap_or(name);
        Self::parse_file(name, Path::new(&format!("{stem}{}", Self::EXTENSION)), text)
    }

    pub fn of_mod_file(file: &ModFile) -> Result<Self> {
        Self::parse_file(file.name.as_str(), &file.path, Arc::clone(&file.text))
    }

    pub fn read(path: &Path) -> Result<Self> {
        let name = path.file_stem().unwrap_or_default().to_string_lossy();
        Self::parse_file(&name, path, text::read_short(path)?.into())
    }

    fn parse_file(name: &str, file: &Path, text: Arc<str>) -> Result<Self> {
        let mut script = Self {
            name: name.to_owned(),
            file: file.to_owned(),
            text: Arc::clone(&text),
            title: Id::new(&file.file_stem().unwrap_or_default().to_string_lossy()).title(),
            description: String::new(),
            purposes: Vec::new(),
            values: Vec::new(),
        };
        if text.len() > MAX_SCRIPT_BYTES {
            return Err(script.error(None, ScriptError::TooLong));
        }
        // Luau would take this character for the end of the script, and skip the rest without a word.
        if let Some(offset) = text.find('\0') {
            return Err(
                script.error(Some(Position::of_offset(&text, offset).line), ScriptError::NulCharacter)
            );
        }
        // The bracket that ends the block comment which the line is in. Nothing in such a comment is read.
        let mut block_end = None::<String>;
        for (index, line) in text.lines().enumerate().filter(|(_, line)| !line.trim().is_empty()) {
            block_end = block_end.or_else(|| end_of_block_comment(line));
            if let Some(end) = &block_end {
                if line.contains(end) {
                    block_end = None;
                }
                continue;
            }
            let Some(comment) = line.trim().strip_prefix("--") else { break };
            let read = script.read_comment(comment.trim_matches('-').trim());
            read.map_err(|cause| script.error(Some(index + 1), cause))?;
        }
        if script.purposes.is_empty() {
            script.purposes.push(Purpose::Command);
        }
        Ok(script)
    }

    fn read_comment(&mut self, comment: &str) -> Result<(), ScriptError> {
        const TAGS: [&str; 3] = ["@title", "@for", "@value"];
        let (word, rest) = first_word(comment);
        match word.to_lowercase().as_str() {
            "@title" => rest.clone_into(&mut self.title),
            "@for" => {
                for word in rest.split([' ', '\t', ',']).filter(|word| !word.is_empty()) {
                    self.purposes.push(Purpose::parse(word)?);
                }
            }
            "@value" => self.declare(DeclaredValue::of_declaration(rest)?)?,
            tag if tag.starts_with('@')
                && TAGS.iter().any(|known| strsim::damerau_levenshtein(tag, known) <= 1) =>
            {
                return Err(UnknownName::new("tag", tag, TAGS).into());
            }
            // Any other tag, such as `@author`, is meant for people or for other tools.
            tag if tag.starts_with('@') => {}
            // A comment such as `--!strict` is meant for Luau's own tools.
            word if word.is_empty() || word.starts_with('!') => {}
            _ => {
                if !self.description.is_empty() {
                    self.description.push(' ');
                }
                self.description.push_str(comment);
            }
        }
        Ok(())
    }

    fn declare(&mut self, value: DeclaredValue) -> Result<(), ScriptError> {
        if self.values.iter().any(|other| other.name.eq_ignore_ascii_case(&value.name)) {
            return Err(ScriptError::DeclaredTwice(value.name));
        }
        if self.values.len() == MAX_VALUES {
            return Err(ScriptError::TooManyValues);
        }
        self.values.push(value);
        Ok(())
    }

    pub fn is_for(&self, purpose: Purpose) -> bool {
        self.purposes.contains(&purpose)
    }

    /// The declared value called `name`, in any letter case.
    pub fn declared(&self, name: &str) -> Result<&DeclaredValue, ScriptError> {
        let found = self.values.iter().find(|value| value.name.eq_ignore_ascii_case(name.trim()));
        let known = self.values.iter().map(|value| value.name.as_str());
        Ok(found.ok_or_else(|| UnknownName::new("declared value", name, known))?)
    }

    /// Every declared value: the one that is given, or else its default.
    pub fn complete_values(
        &self,
        given: &BTreeMap<String, ScriptValue>,
    ) -> Result<BTreeMap<String, ScriptValue>, ScriptError> {
        let mut values: BTreeMap<_, _> =
            self.values.iter().map(|value| (value.name.clone(), value.default.clone())).collect();
        for (name, value) in given {
            let declared = self.declared(name)?;
            values.insert(declared.name.clone(), declared.accept(value)?);
        }
        Ok(values)
    }

    /// An error in this script. Luau knows no columns, so the position is where the line's text begins.
    pub fn error(&self, line: Option<usize>, cause: ScriptError) -> Error {
        let position = line.filter(|line| *line > 0).map(|line| {
            let text = self.text.lines().nth(line - 1).unwrap_or_default();
            Position { line, column: 1 + text.chars().take_while(|letter| letter.is_whitespace()).count() }
        });
        Error { position, ..Error::new(cause) }.in_file(&self.file)
    }
}
