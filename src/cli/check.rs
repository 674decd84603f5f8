//! `doline check`: lists the problems of maps, as text or as JSON. `check_documents` checks the other kinds of file.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use serde_json::{Value, json};

use super::ExitStatus;
use super::check_documents::{Inputs, Report};
use crate::error::Result;
use crate::exchange::Opener;
use crate::map::Map;
use crate::progress::Progress;
use crate::script::all_problems;
use crate::siege::scenario_problems;
use crate::survey::{Problem, Severity};
use crate::text::{self, counted};

#[derive(clap::Args)]
pub(crate) struct Options {
    /// Maps, mods, recipes, plans, stamps, scripts, packs, and folders to look for them in
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Print JSON, for scripts
    #[arg(long)]
    json: bool,
}

impl Options {
    /// Checks every file. A file that cannot be read does not stop the others from being checked.
    pub(super) fn run(self, opener: &Opener) -> Result<ExitStatus> {
        let mut status = ExitStatus::Success;
        let mut records = Vec::new();
        let inputs = Inputs::find(&self.paths);
        let reports = inputs.check_documents(opener);
        for error in
            inputs.errors.iter().chain(reports.iter().filter_map(|report| report.outcome.as_ref().err()))
        {
            super::report("error", error);
            status = ExitStatus::BadInput;
        }
        if !self.json {
            super::print(|out| reports.iter().try_for_each(|report| report.describe(out)))?;
        }
        for path in &inputs.maps {
            let map = match open(path, opener) {
                Ok(map) => map,
                Err(error) => {
                    super::report("error", error);
                    status = ExitStatus::BadInput;
                    continue;
                }
            };
            let progress = Progress::default();
            let problems = all_problems(&map, scenario_problems(&map, &progress)?, |_| true, &progress)?;
            if count(&problems, Severity::Error) > 0 && status != ExitStatus::BadInput {
                status = ExitStatus::ProblemsFound;
            }
            if self.json {
                records.push(as_json(path, &map, &problems));
            } else {
                super::print(|out| describe(path, &map, &problems, out))?;
            }
        }
        if self.json {
            let mut result = json!({"maps": records});
            if !reports.is_empty() {
                result["files"] = reports.iter().map(Report::as_json).collect();
            }
            super::print_json(&result)?;
        }
        Ok(status)
    }
}

fn open(path: &Path, opener: &Opener) -> Result<Map> {
    let opened = super::open_with_valid_mods(path, opener)?;
    // Unless a mod is missing, the only note on one of Doline's own files is about unknown ids, which are problems too.
    let lacks_mod = opened.map.metadata().mods.iter().any(|named| !text::exists(named));
    if opened.is_imported || lacks_mod {
        super::report_notes(path, &opened.notes);
    }
    Ok(opened.map)
}

/// Counts the problems of one severity that are not marked as intended.
fn count(problems: &[Problem], severity: Severity) -> usize {
    problems
        .iter()
        .filter(|problem| problem.intended.is_none() && problem.validator.severity == severity)
        .count()
}

fn as_json(path: &Path, map: &Map, problems: &[Problem]) -> Value {
    let record = |problem: &Problem| {
        let at = problem.hexes.first();
        json!({
            "rule": problem.validator.id,
            "severity": problem.validator.severity.id(),
            "message": problem.message,
            "layer": at.map(|_| map.layer(problem.layer).id()),
            "at": at,
            "hexes": problem.hexes.len(),
            "fix": problem.fix.as_ref().map(|fix| &fix.label),
            "intended": problem.intended.is_some(),
        })
    };
    json!({
        "file": path.to_string_lossy(),
        "errors": count(problems, Severity::Error),
        "warnings": count(problems, Severity::Warning),
        "problems": problems.iter().map(record).collect::<Vec<_>>(),
    })
}

fn describe(path: &Path, map: &Map, problems: &[Problem], out: &mut dyn Write) -> io::Result<()> {
    let (open, intended) = problems.split_at(problems.partition_point(|problem| problem.intended.is_none()));
    for problem in open {
        let place = problem.hexes.first().map(|at| format!(", {} {at}", map.layer(problem.layer).id()));
        let severity = problem.validator.severity.id();
        let rule = problem.validator.id;
        writeln!(
            out,
            "{}{}: {severity}: {} [{rule}]",
            path.display(),
            place.unwrap_or_default(),
            problem.message
        )?;
    }
    let errors = counted(count(open, Severity::Error), "error", "errors");
    let warnings = counted(count(open, Severity::Warning), "warning", "warnings");
    let intended = if intended.is_empty() { String::new() } else { format!(", {} intended", intended.len()) };
    writeln!(out, "{}: {errors}, {warnings}{intended}", path.display())
}
