//! The command `doline test`, which judges the expectations of plans and reports them as text, JSON or JUnit XML.

use std::io::{self, Write};
use std::path::{Component, Path, PathBuf};
use std::time::{Duration, Instant};

use serde_json::{Value, json};

use crate::cli::folder_search::files_under;
use crate::cli::{self, print, print_json};
use crate::error::{Error, Result};
use crate::exchange::Opener;
use crate::exchange::junit::{self, TestCase, TestResult};
use crate::file::{FileKind, Outputs};
use crate::map::Map;
use crate::progress::Progress;
use crate::siege::{Plan, PlanFile, Rolls, Verdict, verdicts};
use crate::text::counted;

#[derive(clap::Args)]
pub(crate) struct Options {
    /// Plans, and folders to look for them in
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Write the results as JUnit XML
    #[arg(long, value_name = "FILE")]
    junit: Option<PathBuf>,
    /// Print JSON, for scripts
    #[arg(long)]
    json: bool,
}

/// One expectation of a plan.
struct Case {
    verdict: Verdict,
    /// The command line that plays the judged run or runs again.
    replay: String,
}

/// The results of one plan.
struct Suite {
    plan: PathBuf,
    cases: Result<Vec<Case>>,
    time: Duration,
}

/// Gives the JUnit class of a plan. A server such as Jenkins splits a class name at each dot into packages, so dots
/// separate the plan's folders, and any other dot becomes an underscore.
fn class_name(plan: &Path) -> String {
    let mut names = Vec::new();
    for component in plan.components() {
        if let Component::Normal(name) = component {
            names.push(PlanFile::stem(&name.to_string_lossy()).replace('.', "_"));
        }
    }
    names.join(".")
}

/// Quotes a path as one word for a shell.
fn quoted(path: &Path) -> String {
    let text = path.to_string_lossy();
    let text = if text.starts_with('-') { format!("./{text}") } else { text.into_owned() };
    let is_plain = text.chars().all(|letter| letter.is_alphanumeric() || "/._-".contains(letter));
    if is_plain { text } else { format!("'{}'", text.replace('\'', r"'\''")) }
}

/// Returns the command that plays the plan in `file` again: its one run or, with `as_odds`, all its runs.
fn replay_command(file: &Path, map: &Map, plan: &Plan, as_odds: bool) -> String {
    let mut words = vec![format!("doline siege {} --seed {}", quoted(file), plan.seed)];
    if as_odds {
        words.push(format!("--runs {}", plan.runs));
    } else {
        if plan.run > 0 {
            words.push(format!("--run {}", plan.run));
        }
        if plan.rolls != Rolls::Keyed {
            words.push(format!("--rolls {:?}", plan.rolls).to_lowercase());
        }
    }
    let mut mods = map.rules().mod_paths();
    mods.retain(|path| !map.metadata().mods.contains(path) && !plan.mods.contains(path));
    words.extend(mods.iter().map(|path| format!("--mod {}", quoted(path))));
    words.join(" ")
}

impl Suite {
    fn run(path: PathBuf, opener: &Opener) -> Self {
        let start = Instant::now();
        let cases = cli::open_plan(&path, opener).and_then(|(map, plan)| {
            let case = |verdict: Verdict| Case {
                replay: replay_command(&path, &map, &plan, verdict.is_about_odds),
                verdict,
            };
            let verdicts = verdicts(&map, &plan, &Progress::default());
            Ok(verdicts
                .map_err(|error| cli::locate_run_error(error, &path, &map))?
                .into_iter()
                .map(case)
                .collect())
        });
        Self { plan: path, cases, time: start.elapsed() }
    }

    fn cases(&self) -> &[Case] {
        self.cases.as_deref().unwrap_or_default()
    }

    fn failures(&self) -> impl Iterator<Item = &Case> {
        self.cases().iter().filter(|case| !case.verdict.holds)
    }

    fn write_text(&self, out: &mut dyn Write) -> io::Result<()> {
        let plan = self.plan.display();
        if self.cases.is_err() {
            return writeln!(out, "ERROR {plan}");
        }
        let count = counted(self.cases().len(), "expectation", "expectations");
        match self.failures().count() {
            0 => writeln!(out, "ok    {plan}: {count}")?,
            failed => writeln!(out, "FAIL  {plan}: {failed} of {count}")?,
        }
        for Case { verdict, replay } in self.failures() {
            writeln!(out, "  expected: {}", verdict.expected)?;
            writeln!(out, "    actual: {}", verdict.actual)?;
            writeln!(out, "    replay: {replay}")?;
        }
        Ok(())
    }

    fn json(&self) -> Value {
        let case_json = |Case { verdict, replay }: &Case| {
            json!({
                "holds": verdict.holds,
                "expected": verdict.expected,
                "actual": verdict.actual,
                "replay": replay,
            })
        };
        let expectations: Vec<_> = self.cases().iter().map(case_json).collect();
        let error = self.cases.as_ref().err().map(Error::to_string);
        json!({"file": self.plan.to_string_lossy(), "error": error, "expectations": expectations})
    }

    fn junit(&self) -> junit::TestSuite {
        let whole_plan = |result| vec![TestCase { name: "the plan runs".into(), result }];
        let expectation = |Case { verdict, replay }: &Case| {
            let result = if verdict.holds {
                TestResult::Passed
            } else {
                let message = format!("expected: {}; actual: {}", verdict.expected, verdict.actual);
                TestResult::Failed { message, details: replay.clone() }
            };
            TestCase { name: verdict.expected.clone(), result }
        };
        let cases = match self.cases.as_deref() {
            Err(error) => whole_plan(TestResult::Error { message: error.to_string() }),
            Ok([]) => whole_plan(TestResult::Passed),
            Ok(cases) => cases.iter().map(expectation).collect(),
        };
        let name = self.plan.to_string_lossy().into_owned();
        junit::TestSuite { name, class_name: class_name(&self.plan), time: self.time, cases }
    }
}

impl Options {
    fn plans(&self) -> Result<Vec<PathBuf>> {
        let mut plans = Vec::new();
        for path in &self.paths {
            if !path.is_dir() {
                plans.push(path.clone());
                continue;
            }
            let found = files_under(path, |file| PlanFile::has_name_of_one(file) && !file.is_dir())?;
            if found.is_empty() {
                return Err(
                    Error::message(format!("the folder holds no {}", PlanFile::EXTENSION)).in_file(path)
                );
            }
            plans.extend(found);
        }
        Ok(plans)
    }

    /// Tests every plan. A plan that cannot be read does not stop the others.
    pub(in crate::cli) fn run(self, opener: &Opener) -> Result<cli::ExitStatus> {
        let mut outputs = Outputs::for_command();
        if let Some(path) = &self.junit {
            outputs.reserve(path, FileKind::Other)?;
        }
        let mut suites = Vec::new();
        for path in self.plans()? {
            let suite = suites.push_mut(Suite::run(path, opener));
            if !self.json {
                print(|out| suite.write_text(out))?;
            }
            if let Err(error) = &suite.cases {
                cli::report("error", error);
            }
        }
        let unread = suites.iter().filter(|suite| suite.cases.is_err()).count();
        let failed = suites.iter().filter(|suite| suite.failures().next().is_some()).count();
        let passed = suites.len() - failed - unread;
        if let Some(path) = &self.junit {
            let junit_suites: Vec<_> = suites.iter().map(Suite::junit).collect();
            outputs.add(path, FileKind::Other, |out| junit::write(&junit_suites, out))?;
        }
        outputs.commit()?;
        if self.json {
            let plans: Vec<_> = suites.iter().map(Suite::json).collect();
            print_json(&json!({"passed": passed, "failed": failed, "errors": unread, "plans": plans}))?;
        } else {
            let count = counted(suites.len(), "plan", "plans");
            print(|out| writeln!(out, "{count}: {passed} passed, {failed} failed, {unread} unreadable"))?;
        }
        Ok(match (unread, failed) {
            (0, 0) => cli::ExitStatus::Success,
            (0, _) => cli::ExitStatus::ProblemsFound,
            _ => cli::ExitStatus::BadInput,
        })
    }
}
