//! `doline siege --runs`

use serde_json::{Value, json};

use crate::cli::{print, print_json};
use crate::error::Result;
use crate::map::Map;
use crate::progress::Progress;
use crate::siege::{Histogram, Loss, Odds, OddsComparison, Plan, shots_needed};
use crate::text::percent;

/// How many of the likeliest columns the text lists. The JSON has them all.
const LISTED: usize = 20;

fn key(loss: Loss) -> &'static str {
    if loss == Loss::Columns { "fallen" } else { loss.plural() }
}

fn odds_json(odds: &Odds) -> Value {
    let hexes: Vec<_> = odds.hexes().iter().map(|(at, fall)| json!({"at": at, "fall": fall})).collect();
    let mut record = json!({"runs": odds.runs(), "hexes": hexes});
    for (key, tally) in Loss::ALL.map(|loss| (key(loss), odds.histogram(loss))) {
        record[key] = tally.mean.json();
        Histogram::PERCENTILES
            .into_iter()
            .for_each(|it| record[key][format!("p{it}")] = tally.percentile(it).into());
        (record[key]["worst"], record[key]["worst_run"]) = (tally.worst().0.into(), tally.worst().1.into());
        let bins = tally
            .bins
            .iter()
            .map(|(size, bin)| json!({"count": size, "runs": bin.runs, "run": bin.first_run}));
        record[key]["histogram"] = bins.collect();
    }
    record
}

pub(super) fn show(against: Option<(&Map, &Plan)>, map: &Map, plan: &Plan, as_json: bool) -> Result<()> {
    let comparison = OddsComparison::of(against, (map, plan), 0..plan.runs, &Progress::default())?;
    let (odds, shots) = (&comparison.after, shots_needed(map, plan));
    if as_json {
        let mut record = odds_json(odds);
        let shots = shots
            .iter()
            .map(|it| json!({"at": it.at, "weapon": it.weapon, "p50": it.shots[0], "p90": it.shots[1]}));
        record["shots"] = shots.collect();
        if against.is_some() {
            record["against"] = odds_json(&comparison.before);
            record["change"] =
                Loss::ALL.iter().zip(comparison.changes).map(|(loss, it)| (key(*loss), it.json())).collect();
        }
        return print_json(&record);
    }
    let mut hexes = Vec::from_iter(odds.hexes());
    hexes.sort_by(|(_, one), (_, other)| other.total_cmp(one));
    print(|out| {
        writeln!(
            out,
            "Columns fallen: {:.4} (mean and standard error of {})",
            odds.histogram(Loss::Columns).mean,
            plan.runs
        )?;
        for (at, fall) in hexes.iter().take(LISTED) {
            let before = against.map(|_| format!(", against {}", percent(comparison.before.chance(*at))));
            writeln!(
                out,
                "  {:<10} falls in {}{}",
                at.to_string(),
                percent(*fall),
                before.unwrap_or_default()
            )?;
        }
        if hexes.len() > LISTED {
            writeln!(out, "  and {} more; --json lists them all", hexes.len() - LISTED)?;
        }
        writeln!(out, "{:<12}{:>16}{:>6}{:>6}{:>6}{:>7}", "Lost", "mean", "50%", "90%", "99%", "worst")?;
        for (loss, tally) in Loss::ALL.map(|loss| (loss, odds.histogram(loss))) {
            let ([median, most, nearly_all], (worst, run)) =
                (Histogram::PERCENTILES.map(|it| tally.percentile(it)), tally.worst());
            let mean = format!("{:.3}", tally.mean);
            writeln!(
                out,
                "{:<12}{mean:>16}{median:>6}{most:>6}{nearly_all:>6}{worst:>7} (--run {run})",
                loss.plural()
            )?;
        }
        for (loss, change) in Loss::ALL.into_iter().zip(comparison.changes).filter(|_| against.is_some()) {
            writeln!(
                out,
                "Change in {}: {change:+.3}, from {:.3}",
                loss.plural(),
                comparison.before.histogram(loss).mean
            )?;
        }
        shots.iter().try_for_each(|it| writeln!(out, "{}", it.describe()))
    })
}
