//! `doline merge`

use std::path::{Path, PathBuf};

use serde_json::json;

use super::{ExitStatus, print, print_json};
use crate::error::{Error, Result};
use crate::exchange::{self, ExportOptions, Format, GitFile, Opener, has_extension, mods};
use crate::file::Outputs;
use crate::map::{Map, checked_merge};
use crate::text::counted;

/// The merged map has them all.
const LISTED: usize = 50;

#[derive(clap::Args)]
pub(crate) struct Options {
    base: PathBuf,
    ours: PathBuf,
    theirs: PathBuf,
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,
    /// The map's path in the repository, from which its mods are found; git gives it as %P
    #[arg(long, value_name = "PATH")]
    path: Option<PathBuf>,
    /// Print JSON, for scripts
    #[arg(long)]
    json: bool,
}

/// Git's files for a merge driver have no ending.
fn is_nameless(path: &Path) -> bool {
    !Format::readable_extensions().chain([".csv"]).any(|ending| has_extension(path, ending))
}

impl Options {
    /// `None` for an empty file.
    fn open(&self, path: &Path, opener: &Opener) -> Result<Option<Map>> {
        let is_empty = std::fs::metadata(path).is_ok_and(|file| file.len() == 0);
        if !is_nameless(path) && !is_empty {
            return super::open(path, opener).map(Some);
        }
        // A mod that is at fault counts as missing, since git may be merging that mod too.
        Ok(GitFile::open(path, self.path.as_deref(), opener)?.opened.map(|opened| opened.map))
    }

    fn write(&self, merged: &Map, opener: &Opener) -> Result<()> {
        let mut outputs = Outputs::for_command();
        if !(is_nameless(&self.output) && is_nameless(&self.ours)) {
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
        if !(is_nameless(&self.output) && is_nameless(&self.ours)) {
            exchange::check_name_for_saving(&self.output)?;
        }
        let side = |path: &PathBuf| {
            self.open(path, opener)?
                .ok_or_else(|| Error::message("the file is empty, so it holds no map").in_file(path))
        };
        let (ours, mut theirs) = (side(&self.ours)?, side(&self.theirs)?);
        // Where both sides added the file, git gives an empty base.
        let mut base = self.open(&self.base, opener)?.unwrap_or_else(|| ours.blank_copy());
        if !is_nameless(&self.ours) {
            mods::unify_paths(&mut base, &self.base, &ours, &self.ours);
            mods::unify_paths(&mut theirs, &self.theirs, &ours, &self.ours);
        }
        let (merged, conflicts) = checked_merge([&base, &ours, &theirs]).map_err(|mut error| {
            if self.path.is_none() && is_nameless(&self.ours) {
                let hint = "Git's driver finds the mods if its command ends in --path %P";
                error.cause = Error::message(format!("{}. {hint}", error.cause)).cause;
            }
            error.in_file(self.path.as_ref().unwrap_or(&self.ours))
        })?;
        self.write(&merged, opener)?;
        match self.json {
            true => {
                let each = conflicts
                    .iter()
                    .map(|it| json!({"layer": it.layer, "at": it.at, "kind": it.kind, "text": it.name}));
                print_json(&json!({"conflicts": Vec::from_iter(each)}))
            }
            false if conflicts.is_empty() => Ok(()),
            false => print(|out| {
                conflicts.iter().take(LISTED).try_for_each(|it| {
                    writeln!(out, "{:<18} {}", format!("{} {}", it.layer, it.at), it.name)
                })?;
                writeln!(
                    out,
                    "{}, where ours was kept. The map lists each as a problem",
                    counted(conflicts.len(), "conflict", "conflicts")
                )
            }),
        }?;
        Ok(if conflicts.is_empty() { ExitStatus::Success } else { ExitStatus::ProblemsFound })
    }
}
