//! `doline conformance`: writes the cases that a game checks its rules against, or compares a game's log with Doline's.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use serde_json::{Value, json};

use super::{ExitStatus, print, print_json, report};
use crate::error::{Error, Result};
use crate::exchange::Opener;
use crate::exchange::conformance::{Comparison, GameLog, RunLog, case_files};
use crate::file::{FileKind, Outputs, make_folder};
use crate::siege::{Plan, PlanFile, Timeline};
use crate::text::counted;

fn parse_tolerance(text: &str) -> Result<f64, &'static str> {
    text.parse().ok().filter(|number| (0.0..=1.0).contains(number)).ok_or("give a number from 0 to 1")
}

#[derive(clap::Args)]
#[command(group(clap::ArgGroup::new("job").args(["output", "log", "check"]).required(true)))]
pub(crate) struct Options {
    /// Write the test cases into this folder: rules, maps, plans and Doline's log of each plan
    #[arg(short, long, value_name = "FOLDER")]
    output: Option<PathBuf>,
    /// Print Doline's log of any plan
    #[arg(long, value_name = "PLAN")]
    log: Option<PathBuf>,
    /// Compare a game's log of a plan with Doline's log, and name the first roll that differs
    #[arg(long, num_args = 2, value_names = ["PLAN", "GAME_LOG"], action = clap::ArgAction::Set)]
    check: Vec<PathBuf>,
    /// How far the game's chances and rolled values may differ from Doline's
    #[arg(long, value_name = "0..1", default_value = "1e-9", value_parser = parse_tolerance, conflicts_with_all = ["output", "log"])]
    tolerance: f64,
    /// Print JSON, for scripts
    #[arg(long)]
    json: bool,
}

/// Plays the one run of the plan at `path` to its end.
fn play(path: &Path, opener: &Opener) -> Result<(Timeline, Plan)> {
    let (map, plan) = super::open_plan(path, opener)?;
    let timeline = Timeline::play_uncancelled(&map, &plan);
    timeline.check_finished().map_err(|error| super::locate_run_error(error, path, &map))?;
    Ok((timeline, plan))
}

impl Options {
    pub(super) fn run(self, opener: &Opener) -> Result<ExitStatus> {
        if let [plan, game_log] = &self.check[..] {
            return self.check(plan, game_log, opener);
        }
        if let Some(folder) = &self.output {
            self.write_cases(folder, opener)?;
        }
        if let Some(path) = &self.log {
            let (timeline, plan) = play(path, opener)?;
            let text = RunLog::of(&timeline, &plan).text();
            print(|out| text.lines().try_for_each(|line| writeln!(out, "{line}")))?;
        }
        Ok(ExitStatus::Success)
    }

    fn write_cases(&self, folder: &Path, opener: &Opener) -> Result<()> {
        if !opener.rules.mods.is_empty() {
            report(
                "note",
                "the cases bring their own rules, so --mod is ignored; it applies only to --log and --check",
            );
        }
        let (files, count) = case_files()?;
        make_folder(folder)?;
        let mut outputs = Outputs::for_command();
        for (name, bytes) in &files {
            let path = folder.join(name);
            let unreserved = if name.ends_with(".map.json") { FileKind::Map } else { FileKind::Other };
            let kind = FileKind::of_name(&path).map_or(unreserved, |(_, kind)| kind);
            outputs.add(&path, kind, |out| out.write_all(bytes))?;
        }
        outputs.commit()?;
        if self.json {
            return print_json(&json!({"cases": count, "files": Vec::from_iter(files.keys())}));
        }
        let cases = counted(count, "case", "cases");
        print(|out| writeln!(out, "Wrote {cases}, which {} lists", folder.join("cases.json").display()))
    }

    fn check(&self, plan: &Path, game_log: &Path, opener: &Opener) -> Result<ExitStatus> {
        if PlanFile::has_name_of_one(game_log) {
            return Err(Error::message("this is a plan; give the plan first, and then the game's log")
                .in_file(game_log));
        }
        let (timeline, plan) = play(plan, opener)?;
        let game_log = GameLog::read(game_log)?;
        let comparison = game_log.compare(&timeline, &plan, self.tolerance);
        if self.json {
            print_json(&comparison_json(&comparison))?;
        } else {
            print(|out| write_comparison(&comparison, &game_log.path, out))?;
        }
        Ok(if comparison.difference.is_some() { ExitStatus::ProblemsFound } else { ExitStatus::Success })
    }
}

fn comparison_json(comparison: &Comparison) -> Value {
    let item = |text: &Option<String>| serde_json::from_str::<Value>(text.as_deref()?).ok();
    let difference = comparison.difference.as_ref().map(|difference| {
        json!({
            "list": difference.list,
            "number": difference.number,
            "field": difference.field,
            "line": difference.line,
            "doline": item(&difference.expected),
            "game": item(&difference.found),
            "explanation": difference.explanation,
        })
    });
    json!({
        "same": difference.is_none(),
        "equal_rolls": comparison.equal_rolls,
        "unchecked": comparison.unchecked,
        "difference": difference,
    })
}

fn write_comparison(comparison: &Comparison, game_log: &Path, out: &mut dyn Write) -> io::Result<()> {
    let rolls = counted(comparison.equal_rolls, "roll", "rolls");
    let file = game_log.display();
    let Some(difference) = &comparison.difference else {
        if comparison.unchecked.is_empty() {
            return writeln!(out, "{file}: the same as Doline's log, in {rolls} and in the state after them");
        }
        let unchecked = comparison.unchecked.join(", ");
        return writeln!(
            out,
            "{file}: the same as Doline's log, in {rolls}; not given, and so not checked: {unchecked}"
        );
    };
    let summary = match (difference.number, difference.field) {
        (Some(number), Some(field)) => format!("roll {number} differs in its `{field}`"),
        (Some(number), None) if difference.found.is_none() => format!("the log ends before roll {number}"),
        (Some(number), None) => format!("roll {number} is one too many: Doline's log ends before it"),
        (None, _) => format!("the rolls are the same, but the `{}` differ", difference.list),
    };
    let line = difference.line.map(|line| format!(", line {line}")).unwrap_or_default();
    writeln!(out, "{file}{line}: {summary}")?;
    for (label, text) in
        [("game", &difference.found), ("Doline", &difference.expected), ("from", &difference.explanation)]
    {
        if let Some(text) = text {
            writeln!(out, "  {label:<7}{text}")?;
        }
    }
    Ok(())
}
