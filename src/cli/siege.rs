//! `doline siege`

use std::path::PathBuf;
use std::sync::Arc;

use serde_json::{Value, json};

use super::{print, print_json};
use crate::error::Result;
use crate::exchange;
use crate::map::Map;
use crate::rules::Rules;
use crate::siege::{Event, MOST_RUNS, Plan, PlanFile, Rolls, Timeline, odds};
use crate::text::percent;

/// How many of the likeliest columns the text lists. The JSON has them all.
const LISTED: usize = 20;

#[derive(Clone, Copy, clap::ValueEnum)]
enum Forced {
    /// Every roll with a chance above 0 succeeds
    Always,
    /// Every roll fails
    Never,
}

#[derive(clap::Args)]
pub(crate) struct Options {
    plan: PathBuf,
    /// Use this seed in place of the plan's
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Force every roll
    #[arg(long, ignore_case = true)]
    rolls: Option<Forced>,
    /// Give the odds over this many runs
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..=MOST_RUNS), conflicts_with = "output")]
    runs: Option<u64>,
    /// Save the map as the siege leaves it
    #[arg(short, long, value_name = "MAP_AFTER")]
    output: Option<PathBuf>,
    /// Print JSON, for scripts
    #[arg(long)]
    json: bool,
}

impl Options {
    pub(super) fn run(self, rules: &Arc<Rules>) -> Result<()> {
        self.output.as_deref().map(exchange::check_name_for_saving).transpose()?;
        let file = PlanFile::read(&self.plan)?;
        let map = super::open(&file.map, rules)?;
        let mut plan = file.for_map(&map)?;
        plan.seed = self.seed.unwrap_or(plan.seed);
        let rolls = match self.rolls {
            None => Rolls::Keyed,
            Some(Forced::Always) => Rolls::Always,
            Some(Forced::Never) => Rolls::Never,
        };
        match self.runs {
            Some(runs) => self.many(&map, &plan, runs, rolls),
            None => self.once(&map, &plan, rolls),
        }
    }

    fn once(&self, map: &Map, plan: &Plan, rolls: Rolls) -> Result<()> {
        let mut timeline = Timeline::new(map, plan, rolls);
        timeline.seek(timeline.last_beat());
        if let Some(output) = &self.output {
            exchange::save(timeline.map(), output)?;
        }
        let logged = timeline.events().iter().filter(|event| event.is_logged());
        if self.json {
            let events: Vec<_> = logged.map(|event| event_json(event, map)).collect();
            return print_json(
                &json!({"seed": plan.seed, "fallen": timeline.toll().fallen, "events": events}),
            );
        }
        print(|out| {
            let mut step = None;
            for event in logged {
                if step.replace(event.step) != Some(event.step) {
                    writeln!(out, "Step {}: {}", event.step + 1, plan.steps[event.step].describe())?;
                }
                let roll = event.roll().map(|_| format!(" ({})", event.describe_roll())).unwrap_or_default();
                writeln!(out, "  {:<10} {}{roll}", event.at.to_string(), event.describe(map))?;
            }
            writeln!(out, "{}", timeline.toll())
        })
    }

    fn many(&self, map: &Map, plan: &Plan, runs: u64, rolls: Rolls) -> Result<()> {
        let odds = odds(map, plan, runs, rolls);
        let mut hexes = Vec::from_iter(odds.hexes());
        if self.json {
            let hexes: Vec<_> = hexes.iter().map(|(at, fall)| json!({"at": at, "fall": fall})).collect();
            return print_json(
                &json!({"runs": runs, "fallen": {"mean": odds.mean(), "stderr": odds.standard_error()}, "hexes": hexes}),
            );
        }
        hexes.sort_by(|(_, one), (_, other)| other.total_cmp(one));
        print(|out| {
            writeln!(
                out,
                "Columns fallen: {:.4} ± {:.4} (mean and standard error of {runs})",
                odds.mean(),
                odds.standard_error()
            )?;
            for (at, fall) in hexes.iter().take(LISTED) {
                writeln!(out, "  {:<10} falls in {}", at.to_string(), percent(*fall))?;
            }
            match hexes.len().saturating_sub(LISTED) {
                0 => Ok(()),
                more => writeln!(out, "  and {more} more; --json lists them all"),
            }
        })
    }
}

fn event_json(event: &Event, map: &Map) -> Value {
    let mut record = json!({"step": event.step + 1, "beat": event.beat, "at": event.at, "kind": event.kind(), "text": event.describe(map)});
    if let Some(roll) = event.roll() {
        record["roll"] = json!({"chance": roll.chance, "value": roll.value, "success": roll.success});
    }
    record
}
