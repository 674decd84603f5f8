//! The siege lab's pages, and the work that each keeps in step with the map and the plan while it is open.

use std::sync::Arc;

use super::lab_page::LabPage;
use super::progressive_odds::ProgressiveOdds;
use super::result_pinning::Pinning;
use super::risk_survey::RiskSurvey;
use super::route_query::{RouteQuery, RouteResult};
use super::taking_advice::AppliedAdvice;
use crate::editor::document::Document;
use crate::editor::jobs::{Derived, Job, JobStarter};
use crate::grid::{Coord, HexSet};
use crate::id::Id;
use crate::map::Map;
use crate::siege::{
    self, AdviceReport, Aftermath, AttackVector, DefendedArea, Plan, Risk, TechOverrides, Timeline, Verdict,
    Weakness,
};
use crate::survey::Heatmap;

/// What advice is wanted for.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum AdviceTarget {
    City(Id),
    Columns(HexSet),
}

#[derive(Default)]
pub(crate) struct Lab {
    pub page: LabPage,
    pub aftermath: Derived<Aftermath, Timeline>,
    pub odds: ProgressiveOdds,
    /// The map and the plan that the present ones are compared with.
    pub baseline: Option<(Map, Plan)>,
    pub baseline_run: Derived<Timeline, Plan>,
    pub shows_difference: bool,
    pub risk: Derived<RiskSurvey, (TechOverrides, u64)>,
    pub weaknesses: Derived<Vec<Weakness>, (TechOverrides, u64)>,
    pub advice_target: Option<AdviceTarget>,
    pub advice: Derived<AdviceReport, (Plan, AdviceTarget)>,
    pub route_query: RouteQuery,
    /// The last map that the journey was fitted to.
    fitted: Option<(Map, RouteQuery)>,
    /// Before the siege, and where the preview stands.
    pub routes: [Derived<RouteResult, (RouteQuery, TechOverrides)>; 2],
    /// The way in that is drawn alone.
    pub shown_vector: Option<AttackVector>,
    pub verdicts: Derived<Vec<Verdict>, Plan>,
    pub pinning: Option<Pinning>,
    pub taking_advice: Option<Job<AppliedAdvice>>,
    /// Hexes that a page points at.
    pub marked: Vec<Coord>,
}

impl Lab {
    pub fn new() -> Self {
        Self { route_query: RouteQuery { turns: 8, ..RouteQuery::default() }, ..Self::default() }
    }

    /// The advice that was being carried out, once its job has ended.
    pub fn take_applied_advice(&mut self) -> Option<AppliedAdvice> {
        let result = self.taking_advice.as_ref()?.poll()?;
        self.taking_advice = None;
        result.ok()
    }

    /// `page` is the one in view, if any is.
    pub fn follow(
        &mut self,
        page: Option<LabPage>,
        shows_risk: bool,
        document: &Document,
        timeline: &Timeline,
        jobs: &JobStarter<'_>,
    ) {
        let (map, plan, is) = (document.map(), document.plan(), |wanted| page == Some(wanted));
        let (dice, odds_plan) = (|| (plan.techs.clone(), plan.seed), || plan.for_odds());
        let aftermath = is(LabPage::Aftermath).then(|| (timeline.map(), timeline.clone()));
        self.aftermath.refresh_or_clear(aftermath, jobs, |_, timeline, progress| {
            Aftermath::until_cancelled(timeline, progress)
        });
        let baseline = self.baseline.as_ref().filter(|_| is(LabPage::Compare));
        match is(LabPage::Odds) && !plan.steps.is_empty() || baseline.is_some() {
            true => self.odds.follow(baseline, document.shown(), plan, jobs),
            false => self.odds.rest(),
        }
        let baseline = baseline.map(|(map, own)| (map, own.with_dice_of(plan)));
        self.baseline_run.refresh_or_clear(baseline, jobs, Timeline::play);
        self.risk.refresh_or_clear(
            (shows_risk || is(LabPage::Risk)).then(|| (document.shown(), dice())),
            jobs,
            RiskSurvey::of,
        );
        self.weaknesses.refresh_or_clear(
            is(LabPage::Risk).then(|| (map, dice())),
            jobs,
            |map, (techs, seed), progress| {
                siege::weaknesses(map, techs, *seed, 4 * Risk::DEFAULT_RUNS, progress)
            },
        );
        let advice_target = self
            .advice_target
            .clone()
            .filter(|_| is(LabPage::Risk))
            .map(|advice_target| (map, (odds_plan(), advice_target)));
        self.advice.refresh_or_clear(advice_target, jobs, |map, (plan, advice_target), progress| {
            let ward = match advice_target {
                AdviceTarget::City(id) => DefendedArea::of_city(map, id),
                AdviceTarget::Columns(columns) => {
                    DefendedArea::of_columns(map, columns.iter().filter(|at| map.grid().contains(*at)))
                }
            };
            siege::advice(map, plan, &ward, progress)
        });
        if is(LabPage::WaysIn)
            && !self
                .fitted
                .as_ref()
                .is_some_and(|(old, route_query)| old.is_copy_of(map) && *route_query == self.route_query)
        {
            self.route_query.fit(map);
            self.fitted = Some((map.clone(), self.route_query.clone()));
        }
        for (itinerary, map) in self.routes.iter_mut().zip([map, timeline.map()]) {
            itinerary.refresh_or_clear(
                is(LabPage::WaysIn).then(|| (map, (self.route_query.clone(), plan.techs.clone()))),
                jobs,
                RouteQuery::itinerary,
            );
        }
        self.verdicts.refresh_or_clear(
            is(LabPage::Tests).then(|| (map, plan.clone())),
            jobs,
            siege::verdicts,
        );
    }

    /// The colours for the map's pane, or for the preview's.
    pub fn heat(&self, page: Option<LabPage>, in_preview: bool) -> Option<Arc<Heatmap>> {
        match page {
            Some(LabPage::Odds) if !in_preview => self.odds.heat(),
            Some(LabPage::Compare) if in_preview && self.shows_difference => self.odds.heat(),
            Some(LabPage::WaysIn) => match self.routes[usize::from(in_preview)].value()? {
                (_, RouteResult::Reach(heat, _)) => Some(heat),
                _ => None,
            },
            _ => self.risk.value().map(|(_, risk)| &risk.heat).filter(|_| !in_preview),
        }
        .cloned()
    }
}
