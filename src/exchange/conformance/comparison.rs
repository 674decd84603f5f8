//! Reading a game's log of a run, and finding where it first differs from Doline's.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::run_log::{LoggedRoll, RunLog, json_line, rolled_events};
use crate::error::{Position, Result};
use crate::siege::{Event, EventKind, Impact, Plan, Timeline};
use crate::text::Key::{Field, Item};
use crate::text::{self, Source, Syntax};

#[derive(Debug, thiserror::Error)]
#[error("a roll's `{field}` must be from 0 to 1, not {number}")]
struct OutOfRange {
    field: &'static str,
    number: f64,
}

/// A log that a game has written.
pub(crate) struct GameLog {
    pub path: PathBuf,
    /// The text of the log, which is kept so that a difference can name its line.
    text: String,
    log: RunLog,
}

/// The first place at which two logs differ.
pub(crate) struct Difference {
    /// The key of the list that differs, such as `rolls`.
    pub list: &'static str,
    /// The number of the roll, from 1. The other lists have no order, and so no numbers.
    pub number: Option<usize>,
    /// The first field that differs, if both logs have the roll.
    pub field: Option<&'static str>,
    /// The line of the game's log, if that log has the item.
    pub line: Option<usize>,
    /// Doline's item as JSON, unless only the game has one.
    pub expected: Option<String>,
    /// The game's item as JSON, unless only Doline has one.
    pub found: Option<String>,
    /// What Doline's roll was for, and how its chance came about.
    pub explanation: Option<String>,
}

pub(crate) struct Comparison {
    /// The number of rolls that agree, counted from the first.
    pub equal_rolls: usize,
    /// The keys of the lists about the end of the run that the game's log leaves out.
    pub unchecked: Vec<&'static str>,
    pub difference: Option<Difference>,
}

/// Whether the game's log has an optional field, and its value differs from the expected one.
fn is_given_otherwise<T: PartialEq>(expected: &Option<T>, found: &Option<T>) -> bool {
    found.is_some() && found != expected
}

/// Names the first field in which two rolls differ. Causes are checked before their effects, so a wrong key is reported
/// rather than the wrong value that it gives.
fn differing_field(expected: &LoggedRoll, found: &LoggedRoll, tolerance: f64) -> Option<&'static str> {
    let is_far = |one: f64, other: f64| (one - other).abs() > tolerance;
    let value_differs = match expected.value.zip(found.value) {
        Some((one, other)) => is_far(one, other),
        // A game may hash the key of a forced roll all the same.
        None => expected.value.is_some(),
    };
    let fields = [
        ("kind", expected.kind != found.kind),
        ("at", expected.at != found.at),
        ("from", is_given_otherwise(&expected.from, &found.from)),
        ("wave", is_given_otherwise(&expected.wave, &found.wave)),
        ("key", is_given_otherwise(&expected.key, &found.key)),
        ("chance", is_far(expected.chance, found.chance)),
        ("value", value_differs),
        ("success", expected.success != found.success),
    ];
    fields.into_iter().find(|(_, differs)| *differs).map(|(field, _)| field)
}

/// Says when a roll came and what it was for, with each term of its chance.
fn explain(event: &Event, timeline: &Timeline) -> String {
    let map = timeline.start();
    let when = event.turn().map_or_else(|| format!("step {}", event.step + 1), |turn| format!("turn {turn}"));
    let terms = if let EventKind::Shot { weapon, aimed_at, terms, .. } = &event.kind {
        terms.terms(map, event.at, Impact::on(event.at, *aimed_at, &map.rules().weapons[*weapon]))
    } else if let EventKind::CascadeTest { terms, .. } = &event.kind {
        terms.terms()
    } else {
        Vec::new()
    };
    let mut parts = vec![format!("{when}: {}", event.describe(map))];
    parts.extend(terms.iter().map(|term| format!("{} {}", term.name, term.value)));
    parts.join("; ")
}

impl GameLog {
    pub fn read(path: &Path) -> Result<Self> {
        let text = text::read(path)?;
        let source = Source::new(&text, Syntax::Json);
        let log: RunLog = source.parse_any("log").map_err(|error| error.in_file(path))?;
        for (item, roll) in log.rolls.iter().enumerate() {
            for (field, number) in [("chance", roll.chance), ("value", roll.value.unwrap_or(0.0))] {
                if !(0.0..=1.0).contains(&number) {
                    let place = [Field("rolls"), Item(item), Field(field)];
                    return Err(source.error_at(&place, OutOfRange { field, number }).in_file(path));
                }
            }
        }
        Ok(Self { path: path.to_owned(), text, log })
    }

    fn line_of(&self, list: &str, item: usize) -> Option<usize> {
        let range = Source::new(&self.text, Syntax::Json).range_of(&[Field(list), Item(item)])?;
        Some(Position::of_offset(&self.text, range.start).line)
    }

    /// Compares the log with Doline's run of `plan`. Chances and values are equal if they are within `tolerance`.
    pub fn compare(&self, timeline: &Timeline, plan: &Plan, tolerance: f64) -> Comparison {
        let own = RunLog::of(timeline, plan);
        let pairs = own.rolls.iter().zip(&self.log.rolls);
        let equal_rolls = pairs
            .take_while(|(expected, found)| differing_field(expected, found, tolerance).is_none())
            .count();
        let (expected, found) = (own.rolls.get(equal_rolls), self.log.rolls.get(equal_rolls));
        let mut difference = expected.or(found).map(|_| Difference {
            list: "rolls",
            number: Some(equal_rolls + 1),
            field: expected
                .zip(found)
                .and_then(|(expected, found)| differing_field(expected, found, tolerance)),
            line: found.and_then(|_| self.line_of("rolls", equal_rolls)),
            expected: expected.map(json_line),
            found: found.map(json_line),
            explanation: rolled_events(timeline).nth(equal_rolls).map(|event| explain(&event, timeline)),
        });
        let mut unchecked = Vec::new();
        for ((list, expected), (_, found)) in own.final_lists().into_iter().zip(self.log.final_lists()) {
            match expected.zip(found) {
                Some(_) if difference.is_some() => {}
                Some((expected, found)) => difference = self.difference_in(list, &expected, &found),
                None => unchecked.push(list),
            }
        }
        Comparison { equal_rolls, unchecked, difference }
    }

    /// Finds the first item that only Doline has in a list, and the first that only the game has, in any order.
    fn difference_in(&self, list: &'static str, expected: &[String], found: &[String]) -> Option<Difference> {
        let mut surplus = BTreeMap::<&str, i64>::new();
        for (items, count) in [(expected, -1), (found, 1)] {
            for item in items {
                *surplus.entry(item).or_default() += count;
            }
        }
        let missing = expected.iter().find(|item| surplus[item.as_str()] < 0);
        let extra = found.iter().position(|item| surplus[item.as_str()] > 0);
        (missing.is_some() || extra.is_some()).then(|| Difference {
            list,
            number: None,
            field: None,
            line: extra.and_then(|item| self.line_of(list, item)),
            expected: missing.cloned(),
            found: extra.map(|item| found[item].clone()),
            explanation: None,
        })
    }
}
