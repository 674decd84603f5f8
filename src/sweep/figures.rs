//! What a sweep measures, and the figures of its cases, to which more runs can be added.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use super::cases::{Siege, Sweep};
use crate::error::Result;
use crate::id::Id;
use crate::map::Player;
use crate::progress::Progress;
use crate::siege::{Estimate, Loss, Odds, OddsComparison};

/// One figure that is measured for a case. Every measure other than a loss is a chance, which only a timed plan has.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Measure {
    Loss(Loss),
    /// This side wins.
    Wins(Id),
    /// The milestone with this name comes before the other one, in a plan that has exactly two milestones.
    ComesFirst(String),
    /// The milestone with this name comes at all.
    Comes(String),
}

impl Measure {
    fn all_of(Siege { map, plan }: &Siege) -> Vec<Self> {
        let mut measures = Vec::from(Loss::ALL.map(Self::Loss));
        if plan.is_timed() && !map.metadata().scenario.is_empty() {
            let sides: BTreeSet<_> = map.metadata().players.iter().map(Player::side).collect();
            measures.extend(sides.into_iter().cloned().map(Self::Wins));
        }
        if plan.milestones.len() == 2 {
            measures.extend(plan.milestones.keys().cloned().map(Self::ComesFirst));
        }
        measures.extend(plan.milestones.keys().cloned().map(Self::Comes));
        measures
    }

    fn in_odds(&self, odds: &Odds) -> Estimate {
        let timed = &odds.timed;
        // The odds list a plan's own milestones before all others.
        let index_of =
            |name| timed.milestone_names.iter().position(|other| other == name).unwrap_or_default();
        match self {
            Self::Loss(loss) => odds.histogram(*loss).mean,
            Self::Wins(side) => timed.chance_to_win(side),
            Self::ComesFirst(name) => timed.race(index_of(name), 1 - index_of(name)).first,
            Self::Comes(name) => timed.share(timed.milestones[index_of(name)].runs()),
        }
    }

    pub fn is_chance(&self) -> bool {
        !matches!(self, Self::Loss(_))
    }

    /// Gives the measure's key in JSON, and for a chance its name within that key.
    pub(super) fn key(&self) -> (&'static str, Option<&str>) {
        match self {
            Self::Loss(loss) => (loss.json_key(), None),
            Self::Wins(side) => ("wins", Some(side.as_str())),
            Self::ComesFirst(name) => ("first", Some(name)),
            Self::Comes(name) => ("milestones", Some(name)),
        }
    }

    pub fn title(&self) -> String {
        match self {
            Self::Loss(loss) => format!("{} lost", Id::new(loss.plural()).title()),
            Self::Wins(side) => format!("Wins of {}", side.title()),
            Self::ComesFirst(name) => format!("First: {name}"),
            Self::Comes(name) => name.clone(),
        }
    }

    /// Formats a value of the measure, without its standard error.
    pub fn word(&self, value: f64) -> String {
        if self.is_chance() { format!("{:.1}%", 100.0 * value) } else { format!("{value:.2}") }
    }

    pub fn describe(&self, estimate: Estimate) -> String {
        if self.is_chance() { estimate.describe_chance() } else { estimate.to_string() }
    }
}

impl Sweep {
    /// Lists the measures of all the plans. They do not depend on the cases, so every shard (a part of a sweep that is
    /// run separately) has the same measures.
    pub fn measures(&self) -> Vec<Measure> {
        let mut measures = Vec::new();
        for measure in self.sieges().flat_map(Measure::all_of) {
            if !measures.contains(&measure) {
                measures.push(measure);
            }
        }
        measures
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Figures {
    pub runs: u64,
    estimates: Vec<(Measure, Estimate)>,
}

impl Figures {
    /// Gives the estimate of one measure, or `None` for a measure that only another plan of the sweep has.
    pub fn of(&self, measure: &Measure) -> Option<Estimate> {
        self.estimates.iter().find(|(other, _)| other == measure).map(|(_, estimate)| *estimate)
    }
}

/// The figures of the cases that have been played, by the numbers of the cases.
#[derive(Clone, Debug, Default)]
pub(crate) struct Rows(pub BTreeMap<usize, Figures>);

impl Rows {
    /// Plays the `runs` of one case, as far as the case's plan has them, and adds them to its figures. They must
    /// directly follow the runs that the case has had so far.
    pub fn play(&mut self, sweep: &Sweep, case: usize, runs: Range<u64>, progress: &Progress) -> Result<()> {
        let siege = sweep.case(case, progress)?;
        let runs = runs.start..runs.end.min(siege.plan.runs);
        if runs.is_empty() {
            return Ok(());
        }
        let odds = OddsComparison::of(None, (&siege.map, &siege.plan), runs.clone(), progress);
        let odds = odds.map_err(|error| sweep.in_case(case, error))?.after;
        let figures = self.0.entry(case).or_default();
        let with_new_runs = |measure: Measure| {
            let estimate = figures.of(&measure).unwrap_or_default().merge(measure.in_odds(&odds));
            (measure, estimate)
        };
        *figures = Figures {
            runs: runs.end,
            estimates: Measure::all_of(&siege).into_iter().map(with_new_runs).collect(),
        };
        Ok(())
    }

    pub fn get(&self, case: usize, measure: &Measure) -> Option<Estimate> {
        self.0.get(&case)?.of(measure)
    }

    /// Lists a measure's mean in each case that has it.
    pub fn means(&self, measure: &Measure) -> Vec<f64> {
        self.0.values().filter_map(|figures| figures.of(measure)).map(Estimate::mean).collect()
    }

    pub fn largest(&self, measure: &Measure) -> f64 {
        self.means(measure).into_iter().fold(0.0, f64::max)
    }

    /// Describes the spread of a measure over the cases.
    pub fn summary(&self, measure: &Measure) -> String {
        let means = self.means(measure);
        let Some(least) = means.iter().copied().reduce(f64::min) else { return String::new() };
        let average = means.iter().sum::<f64>() / means.len() as f64;
        let [least, most, average] = [least, self.largest(measure), average].map(|value| measure.word(value));
        format!("{least} to {most}, and {average} on average")
    }
}
