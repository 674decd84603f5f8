//! `doline merge`

use std::path::{Path, PathBuf};

use serde_json::json;

use super::{Verdict, print, print_json};
use crate::error::{Error, Result};
use crate::exchange::{self, ExportOptions, Format, Nameless, Opener, has_ending};
use crate::file::Outputs;
use crate::map::{Map, merge};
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
    /// Print JSON, for scripts
    #[arg(long)]
    json: bool,
}

/// Git's files for a merge driver have no ending.
fn is_nameless(path: &Path) -> bool {
    !Format::readable_endings().chain([".csv"]).any(|ending| has_ending(path, ending))
}

fn open(path: &Path, opener: &Opener) -> Result<Option<Map>> {
    let is_empty = std::fs::metadata(path).is_ok_and(|file| file.len() == 0);
    if is_nameless(path) || is_empty {
        Ok(Nameless::open(path, opener)?.map)
    } else {
        super::open(path, opener).map(Some)
    }
}

impl Options {
    pub(super) fn run(self, opener: &Opener) -> Result<Verdict> {
        let is_for_git = is_nameless(&self.output) && is_nameless(&self.ours);
        (!is_for_git).then(|| exchange::check_name_for_saving(&self.output)).transpose()?;
        let side = |path: &PathBuf| {
            open(path, opener)?
                .ok_or_else(|| Error::new("the file is empty, so it holds no map").in_file(path))
        };
        let (ours, theirs) = (side(&self.ours)?, side(&self.theirs)?);
        // Where both sides added the file, git gives an empty base.
        let base = open(&self.base, opener)?.unwrap_or_else(|| ours.blank_copy());
        let (merged, conflicts) = merge([&base, &ours, &theirs]);
        let mut outputs = Outputs::for_command();
        if is_for_git {
            Nameless::open(&self.ours, opener)?.write(&merged, &self.output, &mut outputs)?;
            outputs.commit()?;
        } else {
            super::commit_with_map(outputs, &merged, &self.output, ExportOptions::default())?;
        }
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
        Ok(if conflicts.is_empty() { Verdict::Done } else { Verdict::Found })
    }
}
