//! The odds of a timed plan as tables of text, for the command line and the report.

use crate::map::Map;
use crate::siege::{Histogram, TimedOdds};
use crate::text::percent;

/// The most milestones that are compared in races. The number is small, since each milestone is compared with every
/// other.
const MAX_CONTENDERS: usize = 4;

pub(crate) struct TextTable {
    pub head: [&'static str; 5],
    pub rows: Vec<[String; 5]>,
}

fn run_to_watch(turns: &Histogram) -> String {
    turns.first_run().map(|run| format!("--run {run}")).unwrap_or_default()
}

fn endings(map: &Map, odds: &TimedOdds) -> TextTable {
    let rows = odds.endings.iter().map(|(ending, turns)| {
        let share = odds.share(turns.runs()).describe_chance();
        [
            ending.describe(map),
            share,
            turns.percentile(50).to_string(),
            turns.describe_range(),
            run_to_watch(turns),
        ]
    });
    TextTable { head: ["Outcome", "chance", "median turn", "turns", "a run"], rows: rows.collect() }
}

fn triggers(map: &Map, odds: &TimedOdds) -> TextTable {
    let rows = map.metadata().scenario.triggers.iter().zip(&odds.firings).map(|(trigger, firings)| {
        let (most, run) = firings.worst();
        let run = if most == 0 { String::new() } else { format!("--run {run}") };
        [
            trigger.title(),
            odds.chance_to_fire(firings).describe_chance(),
            format!("{:.2}", firings.mean.mean()),
            most.to_string(),
            run,
        ]
    });
    TextTable { head: ["Trigger", "fires in", "mean times", "most", "a run"], rows: rows.collect() }
}

fn milestones(odds: &TimedOdds) -> TextTable {
    let rows = odds.milestone_names.iter().zip(&odds.milestones).enumerate().map(|(index, (name, turns))| {
        let [half, most] =
            [50, 90].map(|share| odds.turn_for(index, share).map_or("never".into(), |turn| turn.to_string()));
        [name.clone(), odds.share(turns.runs()).describe_chance(), half, most, turns.describe_range()]
    });
    TextTable { head: ["By which turn", "comes in", "50% by", "90% by", "turns"], rows: rows.collect() }
}

fn races(odds: &TimedOdds) -> TextTable {
    let contenders = odds.contenders.clone();
    let mut rows = Vec::new();
    for one in contenders.clone().filter(|_| contenders.len() <= MAX_CONTENDERS) {
        for other in one + 1..contenders.end {
            let race = odds.race(one, other);
            let pair = format!("{} / {}", odds.milestone_names[one], odds.milestone_names[other]);
            let [first, second, tie, neither] =
                [race.first, race.second, race.tie, race.neither].map(|share| percent(share.mean()));
            rows.push([pair, first, second, tie, neither]);
        }
    }
    TextTable { head: ["Who is first", "the former", "the latter", "a tie", "neither"], rows }
}

/// Lists the tables that have any rows. The outcomes are left out where the map has no way to win.
pub(crate) fn tables(map: &Map, odds: &TimedOdds) -> Vec<TextTable> {
    let scenario = &map.metadata().scenario;
    let has_outcomes = !scenario.objectives.is_empty() || !scenario.triggers.is_empty();
    let outcomes = has_outcomes.then(|| endings(map, odds));
    let all = outcomes.into_iter().chain([triggers(map, odds), milestones(odds), races(odds)]);
    all.filter(|table| !table.rows.is_empty()).collect()
}
