//! What `doline siege --runs` prints, as text or as JSON: the odds of a plan, and how they differ from a baseline's.

use std::collections::BTreeSet;
use std::io::{self, Write};

use serde_json::{Value, json};

use crate::cli::{print, print_json};
use crate::error::Result;
use crate::exchange::playtest_tables;
use crate::map::{Map, Player};
use crate::progress::Progress;
use crate::siege::{
    CostOdds, Histogram, Loss, Odds, OddsComparison, Plan, ShotsNeeded, TimedOdds, shots_needed,
};
use crate::text::percent;

/// The text lists this many of the columns that are likeliest to fall. The JSON has them all.
const MAX_LISTED: usize = 20;

pub(super) fn show(baseline: Option<(&Map, &Plan)>, map: &Map, plan: &Plan, as_json: bool) -> Result<()> {
    let report = Report {
        map,
        baseline_map: baseline.map(|(map, _)| map),
        comparison: OddsComparison::of(baseline, (map, plan), 0..plan.runs, &Progress::default())?,
        shots: shots_needed(map, plan),
        costs: CostOdds::of(map, plan, &Progress::default())?,
    };
    if as_json { print_json(&report.json()) } else { print(|out| report.write_text(out)) }
}

struct Report<'a> {
    map: &'a Map,
    baseline_map: Option<&'a Map>,
    comparison: OddsComparison,
    shots: Vec<ShotsNeeded>,
    costs: CostOdds,
}

fn histogram_json(histogram: &Histogram) -> Value {
    let mut record = histogram.mean.json();
    for percentile in Histogram::PERCENTILES {
        record[format!("p{percentile}")] = histogram.percentile(percentile).into();
    }
    let (worst, worst_run) = histogram.worst();
    record["worst"] = worst.into();
    record["worst_run"] = worst_run.into();
    let bins = histogram.bins.iter();
    record["histogram"] =
        bins.map(|(size, bin)| json!({"count": size, "runs": bin.runs, "run": bin.first_run})).collect();
    record
}

fn turns_json(turns: &Histogram) -> Value {
    turns
        .bins
        .iter()
        .map(|(turn, bin)| json!({"turn": turn, "runs": bin.runs, "run": bin.first_run}))
        .collect()
}

/// Adds what only a timed plan has to the `record` of its odds.
fn add_timed_json(record: &mut Value, map: &Map, odds: &TimedOdds) {
    let sides: BTreeSet<_> = map.metadata().players.iter().map(Player::side).collect();
    record["wins"] = sides.into_iter().map(|side| (side.as_str(), odds.chance_to_win(side).json())).collect();
    let endings = odds.endings.iter().map(|(ending, turns)| {
        json!({
            "outcome": ending.id(),
            "winners": ending.winners(),
            "chance": odds.share(turns.runs()).json(),
            "run": turns.first_run(),
            "turns": turns_json(turns),
        })
    });
    record["outcomes"] = endings.collect();
    let triggers = map.metadata().scenario.triggers.iter().zip(&odds.firings).map(|(trigger, firings)| {
        json!({"id": trigger.id, "chance": odds.chance_to_fire(firings).json(), "times": firings.mean.json()})
    });
    record["triggers"] = triggers.collect();
    let milestones = odds.milestone_names.iter().zip(&odds.milestones).enumerate().map(|(index, (name, turns))| {
        let before: Vec<_> = (0..odds.milestones.len()).map(|other| odds.race(index, other).first.mean()).collect();
        json!({"name": name, "chance": odds.share(turns.runs()).json(), "turns": turns_json(turns), "before": before})
    });
    record["milestones"] = milestones.collect();
}

fn write_tables(map: &Map, odds: &TimedOdds, out: &mut dyn Write) -> io::Result<()> {
    for table in playtest_tables::tables(map, odds) {
        let width = table.rows.iter().map(|[name, ..]| name.chars().count()).fold(16, usize::max);
        writeln!(out)?;
        for [name, first, second, third, last] in
            std::iter::once(table.head.map(String::from)).chain(table.rows)
        {
            writeln!(out, "{name:<width$}{first:>15}{second:>13}{third:>10}{last:>12}")?;
        }
    }
    Ok(())
}

fn odds_json(map: &Map, odds: &Odds) -> Value {
    let hexes: Vec<_> = odds.hexes().iter().map(|(at, chance)| json!({"at": at, "fall": chance})).collect();
    let mut record = json!({"runs": odds.runs(), "hexes": hexes});
    for loss in Loss::ALL {
        record[loss.json_key()] = histogram_json(odds.histogram(loss));
    }
    if odds.timed.runs > 0 {
        add_timed_json(&mut record, map, &odds.timed);
    }
    record
}

impl Report<'_> {
    fn json(&self) -> Value {
        let mut record = odds_json(self.map, &self.comparison.after);
        let shots_json = |needed: &ShotsNeeded| {
            let [even, sure] = needed.shots;
            json!({"at": needed.at, "weapon": needed.weapon, "p50": even, "p90": sure})
        };
        record["shots"] = self.shots.iter().map(shots_json).collect();
        super::costs::add_json(&mut record, &self.costs);
        if let Some(map) = self.baseline_map {
            record["against"] = odds_json(map, &self.comparison.before);
            let changes = Loss::ALL.into_iter().zip(self.comparison.changes);
            record["change"] = changes.map(|(loss, change)| (loss.json_key(), change.json())).collect();
        }
        record
    }

    fn write_text(&self, out: &mut dyn Write) -> io::Result<()> {
        let OddsComparison { before, after, changes } = &self.comparison;
        let fallen = after.histogram(Loss::Columns).mean;
        writeln!(out, "Columns fallen: {fallen:.4} (mean and standard error of {} runs)", after.runs())?;
        self.write_likeliest_columns(out)?;
        writeln!(out, "{:<12}{:>16}{:>6}{:>6}{:>6}{:>7}", "Lost", "mean", "50%", "90%", "99%", "worst")?;
        for loss in Loss::ALL {
            let histogram = after.histogram(loss);
            let name = loss.plural();
            let mean = format!("{:.3}", histogram.mean);
            let [p50, p90, p99] = Histogram::PERCENTILES.map(|percentile| histogram.percentile(percentile));
            let (worst, run) = histogram.worst();
            writeln!(out, "{name:<12}{mean:>16}{p50:>6}{p90:>6}{p99:>6}{worst:>7} (--run {run})")?;
        }
        if self.baseline_map.is_some() {
            for (loss, change) in Loss::ALL.into_iter().zip(changes) {
                writeln!(
                    out,
                    "Change in {}: {change:+.3}, from {:.3}",
                    loss.plural(),
                    before.histogram(loss).mean
                )?;
            }
        }
        for needed in &self.shots {
            writeln!(out, "{}", needed.describe())?;
        }
        super::costs::write_text(&self.costs.heading(), &self.costs.lines(self.map), out)?;
        if after.timed.runs > 0 {
            write_tables(self.map, &after.timed, out)?;
        }
        if let Some(map) = self.baseline_map.filter(|_| before.timed.runs > 0) {
            writeln!(out, "\nAgainst:")?;
            write_tables(map, &before.timed, out)?;
        }
        Ok(())
    }

    fn write_likeliest_columns(&self, out: &mut dyn Write) -> io::Result<()> {
        let mut columns: Vec<_> = self.comparison.after.hexes().into_iter().collect();
        columns.sort_by(|(_, one), (_, other)| other.total_cmp(one));
        for &(at, chance) in columns.iter().take(MAX_LISTED) {
            write!(out, "  {:<10} falls in {}", at.to_string(), percent(chance))?;
            if self.baseline_map.is_some() {
                write!(out, ", against {}", percent(self.comparison.before.chance(at)))?;
            }
            writeln!(out)?;
        }
        if columns.len() > MAX_LISTED {
            writeln!(out, "  and {} more; --json lists them all", columns.len() - MAX_LISTED)?;
        }
        Ok(())
    }
}
