//! The siege lab: the state of its pages, and the jobs that keep the open page in step with the map and the plan.
//!
//! A page that is not open has no job and holds no results. The risk survey also runs while the risk overlay is on.

use std::sync::Arc;

use super::lab_page::LabPage;
use super::playback::TimedRun;
use super::progressive_odds::ProgressiveOdds;
use super::result_pinning::Pinning;
use super::risk_survey::RiskSurvey;
use super::route_query::{RouteQuery, RouteResult, Routes};
use super::sweeping::{RunningSweep, SweepForm};
use super::taking_advice::AppliedAdvice;
use crate::editor::document::Document;
use crate::editor::jobs::{Derived, Job, JobStarter};
use crate::editor::panel::Panel;
use crate::grid::{Coord, HexSet};
use crate::id::Id;
use crate::map::Map;
use crate::siege::{
    self, AdviceReport, Aftermath, Attack, AttackQuery, AttackScope, AttackVector, CostOdds, DefendedArea,
    Plan, Risk, TechOverrides, Timeline, Verdict, Weakness,
};
use crate::survey::Heatmap;

/// The part of the map that the advice is to defend.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum AdviceTarget {
    City(Id),
    Columns(HexSet),
    /// The target of the worst attack. The advice's job lists its columns, which may be those of a whole map.
    Attacked(AttackScope),
}

impl AdviceTarget {
    fn area_on(&self, map: &Map) -> DefendedArea {
        match self {
            Self::City(id) => DefendedArea::of_city(map, id),
            Self::Attacked(scope) => scope.area(map).unwrap_or_default(),
            Self::Columns(columns) => {
                DefendedArea::of_columns(map, columns.iter().filter(|at| map.grid().contains(*at)))
            }
        }
    }
}

#[derive(Default)]
pub(crate) struct Lab {
    /// The page that the user last asked for.
    pub page: LabPage,
    pub aftermath: Derived<Aftermath, Timeline>,
    pub odds: ProgressiveOdds,
    pub costs: Derived<CostOdds, Plan>,
    pub sweep_form: SweepForm,
    /// A sweep is of the map and the plan as they were when it began, and goes on while its page is shut.
    pub sweep: Option<RunningSweep>,
    /// The user has asked for this attack. It follows the map while its page is open.
    pub attack_query: Option<AttackQuery>,
    pub attack: Derived<(Attack, CostOdds), (Plan, AttackQuery)>,
    /// The map and the plan that the present ones are compared with.
    pub baseline: Option<(Map, Plan)>,
    /// The baseline's plan, played with the dice of the present plan.
    pub baseline_run: Derived<TimedRun, Plan>,
    /// Whether the Compare page colours the preview by the change in the odds.
    pub shows_difference: bool,
    pub risk: Derived<RiskSurvey, (TechOverrides, u64)>,
    pub weaknesses: Derived<Vec<Weakness>, (TechOverrides, u64)>,
    pub advice_target: Option<AdviceTarget>,
    pub advice: Derived<AdviceReport, (Plan, AdviceTarget)>,
    pub route_query: RouteQuery,
    /// The map and the route query as they were when the query was last fitted to the map.
    fitted: Option<(Map, RouteQuery)>,
    pub routes: Routes,
    /// The way in that is drawn alone.
    pub shown_vector: Option<AttackVector>,
    pub verdicts: Derived<Vec<Verdict>, Plan>,
    pub pinning: Option<Pinning>,
    pub taking_advice: Option<Job<AppliedAdvice>>,
    /// The hexes that a page points out on the map.
    pub marked: Vec<Coord>,
}

impl Lab {
    pub fn new() -> Self {
        Self {
            route_query: RouteQuery { turns: 8, ..RouteQuery::default() },
            sweep_form: vec![["siege.cascade_chance", "0.15..0.4:0.05"].map(String::from)],
            ..Self::default()
        }
    }

    /// The advice that was being carried out, once its job has ended.
    pub fn take_applied_advice(&mut self) -> Option<AppliedAdvice> {
        let result = self.taking_advice.as_ref()?.poll()?;
        self.taking_advice = None;
        result.ok()
    }

    /// Starts the jobs of the pages among the `shown` panels, and stops those of the other pages.
    pub fn refresh(
        &mut self,
        shown: &[Panel],
        shows_risk: bool,
        document: &Document,
        timeline: &Timeline,
        jobs: &JobStarter<'_>,
    ) {
        let aftermath = shown.contains(&Panel::Aftermath).then(|| (timeline.map(), timeline.clone()));
        self.aftermath.refresh_or_clear(aftermath, jobs, |_, timeline, progress| {
            Aftermath::until_cancelled(timeline, progress)
        });
        self.refresh_odds(shown, document, jobs);
        self.refresh_balance(shown, document, jobs);
        self.refresh_risk(shown.contains(&Panel::Risk), shows_risk, document, jobs);
        self.refresh_routes(shown.contains(&Panel::WaysIn), document, timeline, jobs);
        let tested = shown.contains(&Panel::Tests).then(|| (document.map(), document.plan().clone()));
        self.verdicts.refresh_or_clear(tested, jobs, siege::verdicts);
    }

    fn refresh_balance(&mut self, shown: &[Panel], document: &Document, jobs: &JobStarter<'_>) {
        let (map, plan) = (document.map(), document.plan());
        let costed = (shown.contains(&Panel::Odds) && plan.has_play()).then(|| (map, plan.for_odds()));
        self.costs.refresh_or_clear(costed, jobs, CostOdds::of);
        if let Some(sweep) = &mut self.sweep {
            sweep.refresh(jobs);
        }
        // The attack does not depend on the plan's steps, so opening it as the plan does not start the search again.
        let base = || plan.with_steps(Vec::new()).for_odds();
        let query = self.attack_query.as_ref().filter(|_| shown.contains(&Panel::Attack));
        self.attack.refresh_or_clear(
            query.map(|query| (map, (base(), query.clone()))),
            jobs,
            |map, (base, query), progress| {
                let attack = Attack::worst(map, base, query, progress)?;
                let costs = attack.city_costs(map, progress)?;
                Ok((attack, costs))
            },
        );
    }

    /// The Odds, Playtest and Compare pages share the odds.
    fn refresh_odds(&mut self, shown: &[Panel], document: &Document, jobs: &JobStarter<'_>) {
        let plan = document.plan();
        let baseline = self.baseline.as_ref().filter(|_| shown.contains(&Panel::Compare));
        let is_playtesting = shown.contains(&Panel::Playtest) && plan.is_timed();
        if baseline.is_some() || is_playtesting || (shown.contains(&Panel::Odds) && plan.has_play()) {
            self.odds.refresh(baseline, document.shown(), plan, jobs);
        } else {
            self.odds.clear();
        }
        let baseline_run = baseline.map(|(map, baseline_plan)| (map, baseline_plan.with_dice_of(plan)));
        self.baseline_run.refresh_or_clear(baseline_run, jobs, |map, plan, progress| {
            Timeline::play(map, plan, progress).map(TimedRun::of)
        });
    }

    fn refresh_risk(
        &mut self,
        is_open: bool,
        shows_overlay: bool,
        document: &Document,
        jobs: &JobStarter<'_>,
    ) {
        let map = document.map();
        let plan = document.plan();
        let techs_and_seed = || (plan.techs.clone(), plan.seed);

        let surveyed = (is_open || shows_overlay).then(|| (document.shown(), techs_and_seed()));
        let earlier = self.risk.value().map(|(_, survey)| Arc::clone(&survey.risk));
        self.risk.refresh_or_clear(surveyed, jobs, move |map, key, progress| {
            RiskSurvey::of(map, key, earlier.as_deref(), progress)
        });

        let searched = is_open.then(|| (map, techs_and_seed()));
        self.weaknesses.refresh_or_clear(searched, jobs, |map, (techs, seed), progress| {
            siege::weaknesses(map, techs, *seed, 4 * Risk::DEFAULT_RUNS, progress)
        });

        let target = self.advice_target.as_ref().filter(|_| is_open);
        let defended = target.map(|target| (map, (plan.for_odds(), target.clone())));
        self.advice.refresh_or_clear(defended, jobs, |map, (plan, target), progress| {
            siege::advice(map, plan, &target.area_on(map), progress)
        });
    }

    fn refresh_routes(
        &mut self,
        is_open: bool,
        document: &Document,
        timeline: &Timeline,
        jobs: &JobStarter<'_>,
    ) {
        let map = document.map();
        if is_open && !self.is_route_query_fitted_to(map) {
            self.route_query.fit(map);
            self.fitted = Some((map.clone(), self.route_query.clone()));
        }
        let key = is_open.then(|| (self.route_query.clone(), document.plan().techs.clone()));
        self.routes.refresh(key, map, timeline.map(), jobs);
    }

    fn is_route_query_fitted_to(&self, map: &Map) -> bool {
        self.fitted
            .as_ref()
            .is_some_and(|(old_map, query)| old_map.is_copy_of(map) && *query == self.route_query)
    }

    /// The heatmap that the open `page` lays over the map's pane, or with `in_preview` over the preview's.
    pub fn heatmap(&self, page: Option<LabPage>, in_preview: bool) -> Option<Arc<Heatmap>> {
        if page == Some(LabPage::WaysIn) {
            let (_, result) = self.routes.of_pane(in_preview).value()?;
            return match result {
                RouteResult::Reach(heatmap, _) => Some(Arc::clone(heatmap)),
                RouteResult::WaysIn(_) => None,
            };
        }
        if in_preview {
            let shows_difference = page == Some(LabPage::Compare) && self.shows_difference;
            if shows_difference { self.odds.heatmap().cloned() } else { None }
        } else if page == Some(LabPage::Odds) {
            self.odds.heatmap().cloned()
        } else {
            self.risk.value().map(|(_, risk)| Arc::clone(&risk.heatmap))
        }
    }
}
