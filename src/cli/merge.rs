//! `doline merge`: merges two changed copies of a map, by itself or as git's merge driver.
//!
//! Git gives a driver temporary files with no extension, in another folder than the map's. Those are read by their
//! contents, and the result is written in the format of OURS.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use serde_json::{Value, json};

use super::{ExitStatus, print, print_json};
use crate::error::{Error, Result};
use crate::exchange::{self, ExportOptions, Format, GitFile, Opener, has_extension, mods};
use crate::file::Outputs;
use crate::map::{Map, Object, checked_merge};
use crate::text::counted;

/// Only this many conflicts are printed as text. The merged map holds them all.
const MAX_LISTED_CONFLICTS: usize = 50;

#[derive(clap::Args)]
pub(crate) struct Options {
    /// The map that both copies started from
    base: PathBuf,
    /// Your changed copy, which wins in a conflict
    ours: PathBuf,
    /// The other changed copy
    theirs: PathBuf,
    /// The file for the merged map
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,
    /// The map's path in the repository, from which its mods are found; git gives it as %P
    #[arg(long, value_name = "PATH")]
    path: Option<PathBuf>,
    /// Print JSON, for scripts
    #[arg(long)]
    json: bool,
}

/// Whether a file's name says nothing about its format, as with the files that git gives to a merge driver.
fn has_no_known_extension(path: &Path) -> bool {
    !Format::readable_extensions().chain([".csv"]).any(|extension| has_extension(path, extension))
}

fn write_conflicts(conflicts: &[Object], out: &mut dyn Write) -> io::Result<()> {
    for conflict in conflicts.iter().take(MAX_LISTED_CONFLICTS) {
        let place = format!("{} {}", conflict.layer, conflict.at);
        writeln!(out, "{place:<18} {}", conflict.name)?;
    }
    let count = counted(conflicts.len(), "conflict", "conflicts");
    writeln!(out, "{count}, where ours was kept. The merged map lists each as a problem")
}

fn conflict_json(conflict: &Object) -> Value {
    json!({"layer": conflict.layer, "at": conflict.at, "kind": conflict.kind, "text": conflict.name})
}

impl Options {
    fn is_git_driver(&self) -> bool {
        has_no_known_extension(&self.output) && has_no_known_extension(&self.ours)
    }

    /// Opens one of the three maps. An empty file gives `None`.
    fn open(&self, path: &Path, opener: &Opener) -> Result<Option<Map>> {
        let is_empty = std::fs::metadata(path).is_ok_and(|file| file.len() == 0);
        if !has_no_known_extension(path) && !is_empty {
            return super::open(path, opener).map(Some);
        }
        // A mod that has an error counts as missing, since git may be merging that mod too.
        Ok(GitFile::open(path, self.path.as_deref(), opener)?.opened.map(|opened| opened.map))
    }

    fn write(&self, merged: &Map, opener: &Opener) -> Result<()> {
        let mut outputs = Outputs::for_command();
        if !self.is_git_driver() {
            return super::commit_with_map(outputs, merged, &self.output, ExportOptions::default());
        }
        let real_path = self.path.as_deref();
        let notes = GitFile::open(&self.ours, real_path, opener)?.write_like(
            merged,
            &self.output,
            real_path,
            &mut outputs,
        )?;
        outputs.commit()?;
        super::report_notes(real_path.unwrap_or(&self.output), &notes);
        Ok(())
    }

    pub(super) fn run(self, opener: &Opener) -> Result<ExitStatus> {
        if !self.is_git_driver() {
            exchange::check_name_for_saving(&self.output)?;
        }
        let side = |path: &PathBuf| {
            self.open(path, opener)?
                .ok_or_else(|| Error::message("the file is empty, so it holds no map").in_file(path))
        };
        let ours = side(&self.ours)?;
        let mut theirs = side(&self.theirs)?;
        // Where both sides added the file, git gives an empty base.
        let mut base = self.open(&self.base, opener)?.unwrap_or_else(|| ours.blank_copy());
        if !has_no_known_extension(&self.ours) {
            mods::unify_paths(&mut base, &self.base, &ours, &self.ours);
            mods::unify_paths(&mut theirs, &self.theirs, &ours, &self.ours);
        }
        let (merged, conflicts) = checked_merge([&base, &ours, &theirs]).map_err(|mut error| {
            if self.path.is_none() && has_no_known_extension(&self.ours) {
                let hint = "Git's driver finds the mods if its command ends in --path %P";
                error.cause = Error::message(format!("{}. {hint}", error.cause)).cause;
            }
            error.in_file(self.path.as_ref().unwrap_or(&self.ours))
        })?;
        self.write(&merged, opener)?;
        if self.json {
            let conflicts: Vec<_> = conflicts.iter().map(conflict_json).collect();
            print_json(&json!({"conflicts": conflicts}))?;
        } else if !conflicts.is_empty() {
            print(|out| write_conflicts(&conflicts, out))?;
        }
        Ok(if conflicts.is_empty() { ExitStatus::Success } else { ExitStatus::ProblemsFound })
    }
}
