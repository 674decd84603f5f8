//! A tab's scripts: the one that is running, the console, and the user's answers about running them.

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::path::PathBuf;
use std::sync::Arc;

use crate::editor::jobs::Job;
use crate::error::Result;
use crate::grid::Grid;
use crate::map::Map;
use crate::script::{Output, Script, ScriptValue, Variables};

/// The console forgets its oldest lines and entries beyond these.
const MAX_LINES: usize = 2000;
const MAX_ENTRIES: usize = 200;
const MAX_LINE_LETTERS: usize = 2000;

/// A script with all that the user sets before running it.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct ScriptForm {
    pub script: Script,
    /// The file of the mod that brings the script, or `None` for a script that the user opened.
    pub of_mod: Option<PathBuf>,
    pub values: BTreeMap<String, ScriptValue>,
    pub seed: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ConsoleLineKind {
    Entered,
    Printed,
    Warning,
    Error,
}

/// What a script printed and found, with the map that it made or the reason why it made none.
pub(crate) type ScriptResult = (Output, Result<Map>);

pub(crate) struct ScriptRun {
    /// The name of the undo step.
    pub name: String,
    pub is_from_console: bool,
    /// The map that the script was given. The result is of use only while the document still has this one.
    pub base: Map,
}

#[derive(Default)]
pub(crate) struct TabScripts {
    pub running: Option<(ScriptRun, Job<ScriptResult>)>,
    /// A run that has ended, and waits for its turn among the requests.
    pub ended: Option<(ScriptRun, Result<ScriptResult>)>,
    /// The script that was last run as a command.
    pub last: Option<ScriptForm>,
    pub console: VecDeque<(ConsoleLineKind, String)>,
    /// Whether the user has just opened the console, and its field is still to take the keyboard.
    pub console_wants_keyboard: bool,
    /// What was entered in the console, oldest first.
    pub entries: VecDeque<String>,
    /// The console's globals, with the grid that their sets belong to.
    pub variables: (Grid, Variables),
    /// The texts of the scripts that no mod has, and that this map's recipe may run.
    pub allowed_texts: BTreeSet<Arc<str>>,
    /// The mods about whose scripts the user has said "Not now".
    pub postponed_mods: BTreeSet<PathBuf>,
    /// The recipe's scripts that may not run. The Generate workspace makes nothing while there are any.
    pub awaited: Vec<Script>,
}

impl TabScripts {
    pub fn is_busy(&self) -> bool {
        self.running.is_some() || self.ended.is_some()
    }

    pub fn poll(&mut self) {
        if let Some(result) = self.running.as_ref().and_then(|(_, job)| job.poll()) {
            self.ended = self.running.take().map(|(run, _)| (run, result));
        }
    }

    pub fn log(&mut self, kind: ConsoleLineKind, text: &str) {
        for line in text.split('\n') {
            if self.console.len() == MAX_LINES {
                self.console.pop_front();
            }
            self.console.push_back((kind, line.chars().take(MAX_LINE_LETTERS).collect()));
        }
    }

    /// Adds what a script printed and found to the console.
    pub fn log_output(&mut self, output: &Output) {
        for line in &output.printed[output.printed.len().saturating_sub(MAX_LINES)..] {
            self.log(ConsoleLineKind::Printed, line);
        }
        for finding in &output.findings {
            let place =
                finding.hexes.first().map(|at| format!("{} {at}: ", finding.layer)).unwrap_or_default();
            self.log(
                ConsoleLineKind::Warning,
                &format!("{place}{}: {}", finding.severity.id(), finding.message),
            );
        }
    }

    pub fn remember_entry(&mut self, text: &str) {
        self.entries.retain(|entry| entry != text);
        if self.entries.len() == MAX_ENTRIES {
            self.entries.pop_front();
        }
        self.entries.push_back(text.to_owned());
    }
}
