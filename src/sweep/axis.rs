//! One thing that a sweep varies, and reading its values as a user types them.

use std::path::PathBuf;

use serde_json::json;

use crate::id::Id;
use crate::rules::Rules;
use crate::siege::MAX_SHOTS;
use crate::text::{UnknownName, thousands};

pub(super) const MAX_CASES: usize = 10_000;
/// A range that gives no step, and whose numbers need not be whole, is divided into this many steps.
const USUAL_STEPS: f64 = 5.0;

/// The keys that do not name a number of the ruleset, each with what it varies and an example of its values.
pub(crate) const OTHER_KEYS: [[&str; 3]; 6] = [
    ["weapon", "The weapon of every shot", "all"],
    ["tech", "The one tech that protects everyone’s roofs. Join several with +", "all"],
    ["shots", "The number of shots in each Fire or Barrage", "2..20:2"],
    ["world", "The seed of a generated world with holds. Shots aim at its first city’s weak point", "1..20"],
    ["map", "The file of the map", ""],
    ["seed", "The seed of the dice", "1..10"],
];

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Change {
    /// An index into the sweep's plans, and that plan's name.
    Plan(usize, String),
    Map(PathBuf),
    World(u64),
    /// The number of the ruleset that has the axis's key gets this value.
    Rule(f64),
    Weapon(Id),
    Techs(Vec<Id>),
    Shots(u32),
    Seed(u64),
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum AxisError {
    #[error(transparent)]
    Unknown(#[from] UnknownName),
    #[error("give some values, like 1,2,5 or 0.15..0.4:0.05")]
    NoValues,
    #[error("{0:?} is neither a number nor a range like 0.15..0.4:0.05")]
    NotANumber(String),
    #[error("the range {0:?} needs a step above 0, and an end that is not before its start")]
    EmptyRange(String),
    #[error(
        "{0:?} has {count} values, and a sweep may have at most {max} cases",
        count = thousands(*.1 as usize), max = thousands(MAX_CASES)
    )]
    TooManyValues(String, f64),
    #[error("{0} is not a whole number from 0 to {max}", max = thousands(*.1 as usize))]
    NotWhole(f64, u64),
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Axis {
    pub key: String,
    pub(super) values: Vec<Change>,
}

/// Reads `A`, `A..B` or `A..B:STEP`. A range includes both its ends. A range with no step counts in ones if `are_whole`
/// is true.
fn parse_numbers(text: &str, are_whole: bool) -> Result<Vec<f64>, AxisError> {
    let number = |part: &str| {
        let number = part.trim().parse::<f64>().ok().filter(|number| number.is_finite());
        number.ok_or_else(|| AxisError::NotANumber(text.to_owned()))
    };
    let Some((first, rest)) = text.split_once("..") else { return Ok(vec![number(text)?]) };
    let (last, step) = rest.split_once(':').map_or((rest, None), |(last, step)| (last, Some(step)));
    let (first, last) = (number(first)?, number(last)?);
    let usual_step = if are_whole || first == last { 1.0 } else { (last - first) / USUAL_STEPS };
    let step = step.map(number).transpose()?.unwrap_or(usual_step);
    if step <= 0.0 || last < first {
        return Err(AxisError::EmptyRange(text.to_owned()));
    }
    let count = ((last - first) / step + 1e-9).floor() + 1.0;
    if count > MAX_CASES as f64 {
        return Err(AxisError::TooManyValues(text.to_owned(), count));
    }
    // Rounding gives 0.3, and not 0.30000000000000004, so a case is the same as the one that a user would type.
    let rounded = |value: f64| format!("{value:.14e}").parse().unwrap_or(value);
    Ok((0..count as u32).map(|index| rounded(first + f64::from(index) * step)).collect())
}

fn whole(number: f64, max: u64) -> Result<u64, AxisError> {
    let is_whole = number.fract() == 0.0 && (0.0..=max as f64).contains(&number);
    if is_whole { Ok(number as u64) } else { Err(AxisError::NotWhole(number, max)) }
}

/// Reads one item of a list of values, which may stand for several.
fn parse_item(key: &str, item: &str, rules: &Rules) -> Result<Vec<Change>, AxisError> {
    // Every whole number up to this one is exact as an `f64`.
    const MAX_SEED: u64 = 999_999_999_999_999;
    let whole_numbers = |max, change: fn(u64) -> Change| {
        parse_numbers(item, true)?.into_iter().map(|number| whole(number, max).map(change)).collect()
    };
    match (key, item) {
        ("weapon", "all") => Ok(rules.weapons.ids().cloned().map(Change::Weapon).collect()),
        ("weapon", _) => {
            Ok(vec![Change::Weapon(rules.weapons.require("weapon", Id::new(item).as_str())?.id.clone())])
        }
        ("tech", "all") => {
            let techs = rules.techs.iter().filter(|tech| tech.is_passive()).map(|tech| vec![tech.id.clone()]);
            Ok([Vec::new()].into_iter().chain(techs).map(Change::Techs).collect())
        }
        ("tech", "none") => Ok(vec![Change::Techs(Vec::new())]),
        ("tech", _) => {
            let tech =
                |name: &str| Ok(rules.techs.require("tech", Id::new(name.trim()).as_str())?.id.clone());
            Ok(vec![Change::Techs(item.split('+').map(tech).collect::<Result<_, AxisError>>()?)])
        }
        ("shots", _) => whole_numbers(MAX_SHOTS.into(), |shots| Change::Shots(shots as u32)),
        ("world", _) => whole_numbers(MAX_SEED, Change::World),
        ("seed", _) => whole_numbers(MAX_SEED, Change::Seed),
        ("map", _) => Ok(vec![Change::Map(item.into())]),
        _ => {
            let is_whole = rules.number(key).is_some_and(|number| number.is_whole);
            Ok(parse_numbers(item, is_whole)?.into_iter().map(Change::Rule).collect())
        }
    }
}

impl Axis {
    /// Reads a key, and its `values` with commas between them.
    pub fn parse(key: &str, values: &str, rules: &Rules) -> Result<Self, AxisError> {
        let key = key.trim();
        let other_keys = OTHER_KEYS.map(|[key, ..]| key);
        if !other_keys.contains(&key) && rules.number(key).is_none() {
            return Err(rules.unknown_key(key, &other_keys).into());
        }
        let mut axis = Self { key: key.to_owned(), values: Vec::new() };
        for item in values.split(',').map(str::trim).filter(|item| !item.is_empty()) {
            axis.values.extend(parse_item(key, item, rules)?);
            if axis.values.len() > MAX_CASES {
                return Err(AxisError::TooManyValues(key.to_owned(), axis.values.len() as f64));
            }
        }
        if axis.values.is_empty() { Err(AxisError::NoValues) } else { Ok(axis) }
    }
}

impl Change {
    /// Gives the place of the value along a chart, if it is a number.
    pub fn position(&self) -> Option<f64> {
        match self {
            Self::Rule(number) => Some(*number),
            Self::Shots(shots) => Some((*shots).into()),
            Self::World(seed) | Self::Seed(seed) => Some(*seed as f64),
            Self::Plan(..) | Self::Map(_) | Self::Weapon(_) | Self::Techs(_) => None,
        }
    }

    pub fn json(&self) -> serde_json::Value {
        match self.position() {
            Some(number) if number.fract() == 0.0 && number.abs() < 1e15 => json!(number as i64),
            Some(number) => json!(number),
            None => json!(self.to_string()),
        }
    }

    /// Describes the value for a reader. [`std::fmt::Display`] instead gives the value as a user types it.
    pub fn title(&self) -> String {
        match self {
            Self::Weapon(id) => id.title(),
            Self::Techs(techs) if techs.is_empty() => "No tech".into(),
            Self::Techs(techs) => techs.iter().map(Id::title).collect::<Vec<_>>().join(" + "),
            Self::Map(path) => path.file_name().unwrap_or_default().to_string_lossy().into_owned(),
            Self::Plan(_, name) => {
                std::path::Path::new(name).file_name().unwrap_or_default().to_string_lossy().into_owned()
            }
            Self::World(_) | Self::Rule(_) | Self::Shots(_) | Self::Seed(_) => self.to_string(),
        }
    }
}

impl std::fmt::Display for Change {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Plan(_, name) => name.fmt(out),
            Self::Map(path) => path.display().fmt(out),
            Self::World(seed) | Self::Seed(seed) => seed.fmt(out),
            Self::Rule(number) => number.fmt(out),
            Self::Weapon(id) => id.fmt(out),
            Self::Techs(techs) if techs.is_empty() => out.write_str("none"),
            Self::Techs(techs) => techs.iter().map(Id::as_str).collect::<Vec<_>>().join("+").fmt(out),
            Self::Shots(shots) => shots.fmt(out),
        }
    }
}
