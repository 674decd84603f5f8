//! `doline test`

use std::io::{self, Write};
use std::path::{Component, Path, PathBuf};
use std::time::{Duration, Instant};

use serde_json::{Value, json};

use crate::cli::{self, print, print_json};
use crate::error::{Error, Result};
use crate::exchange::Opener;
use crate::exchange::junit::{self, TestCase, TestResult};
use crate::exchange::siege_report::replay_command;
use crate::file::{FileKind, Outputs, has_extension};
use crate::progress::Progress;
use crate::siege::{PlanFile, verdicts};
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

struct Case {
    verdict: crate::siege::Verdict,
    replay: String,
}

struct Suite {
    plan: PathBuf,
    cases: Result<Vec<Case>>,
    time: Duration,
}

/// It follows no link to a folder, which could lead round in a circle.
fn plans_under(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let mut plans = PlanFile::all_in(folder)?;
    for entry in std::fs::read_dir(folder)? {
        let entry = entry?;
        if entry.file_type()?.is_dir() && !entry.file_name().to_string_lossy().starts_with('.') {
            plans.extend(plans_under(&entry.path())?);
        }
    }
    plans.sort();
    Ok(plans)
}

/// The JUnit class of a plan. A server such as Jenkins splits a class name at each dot into packages, so dots part
/// the plan's folders and stand nowhere else.
fn class_name(plan: &Path) -> String {
    let mut names = Vec::new();
    for component in plan.components() {
        if let Component::Normal(name) = component {
            let mut name = name.to_string_lossy().into_owned();
            if has_extension(Path::new(&name), PlanFile::EXTENSION) {
                name.truncate(name.floor_char_boundary(name.len().saturating_sub(PlanFile::EXTENSION.len())));
            }
            names.push(name.replace('.', "_"));
        }
    }
    names.join(".")
}

impl Suite {
    fn run(path: PathBuf, opener: &Opener) -> Self {
        let start = Instant::now();
        let cases = super::open_plan(&path, opener).and_then(|(map, plan)| {
            let case = |verdict: crate::siege::Verdict| Case {
                replay: replay_command(&path, &map, &plan, verdict.is_about_odds),
                verdict,
            };
            Ok(verdicts(&map, &plan, &Progress::default())?.into_iter().map(case).collect())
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
        let (plan, count) = (self.plan.display(), counted(self.cases().len(), "expectation", "expectations"));
        match (&self.cases, self.failures().count()) {
            (Err(_), _) => writeln!(out, "ERROR {plan}"),
            (_, 0) => writeln!(out, "ok    {plan}: {count}"),
            (_, failed) => writeln!(out, "FAIL  {plan}: {failed} of {count}"),
        }?;
        self.failures().try_for_each(|Case { verdict, replay }| {
            writeln!(out, "  expected: {}", verdict.expected)?;
            writeln!(out, "    actual: {}", verdict.actual)?;
            writeln!(out, "    replay: {replay}")
        })
    }

    fn json(&self) -> Value {
        let case = |Case { verdict, replay }: &Case| json!({"holds": verdict.holds, "expected": verdict.expected, "actual": verdict.actual, "replay": replay});
        let error = self.cases.as_ref().err().map(Error::to_string);
        json!({"file": self.plan.to_string_lossy(), "error": error, "expectations": Vec::from_iter(self.cases().iter().map(case))})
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
        let under = |path: &PathBuf| match path.is_dir().then(|| plans_under(path)) {
            None => Ok(vec![path.clone()]),
            Some(Ok(plans)) if plans.is_empty() => {
                Err(Error::message(format!("the folder holds no {}", PlanFile::EXTENSION)).in_file(path))
            }
            Some(plans) => plans.map_err(|error| Error::io(path, "read the folder", &error)),
        };
        Ok(self.paths.iter().map(under).collect::<Result<Vec<_>>>()?.concat())
    }

    /// A plan that cannot be read does not stop the others.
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
            suite.cases.as_ref().err().into_iter().for_each(|error| cli::report("error", error));
        }
        let unread = suites.iter().filter(|suite| suite.cases.is_err()).count();
        let failed = suites.iter().filter(|suite| suite.failures().next().is_some()).count();
        let passed = suites.len() - failed - unread;
        if let Some(path) = &self.junit {
            let junit_suites: Vec<_> = suites.iter().map(Suite::junit).collect();
            outputs.add(path, FileKind::Other, |out| junit::write(&junit_suites, out))?;
        }
        outputs.commit()?;
        match self.json {
            true => print_json(
                &json!({"passed": passed, "failed": failed, "errors": unread, "plans": Vec::from_iter(suites.iter().map(Suite::json))}),
            ),
            false => print(|out| {
                writeln!(
                    out,
                    "{}: {passed} passed, {failed} failed, {unread} unreadable",
                    counted(suites.len(), "plan", "plans")
                )
            }),
        }?;
        Ok(match (unread, failed) {
            (0, 0) => cli::ExitStatus::Success,
            (0, _) => cli::ExitStatus::ProblemsFound,
            _ => cli::ExitStatus::BadInput,
        })
    }
}
