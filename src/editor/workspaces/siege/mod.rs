//! The Siege workspace: the preview that plays the plan, and the lab that studies it. Both work on copies of the map.

pub(crate) mod clause_place;
pub(crate) mod commanding;
pub(crate) mod lab;
pub(crate) mod lab_page;
pub(crate) mod playback;
pub(crate) mod preview;
pub(crate) mod progressive_odds;
pub(crate) mod result_pinning;
pub(crate) mod risk_survey;
pub(crate) mod route_query;
pub(crate) mod sweeping;
pub(crate) mod taking_advice;

use clause_place::ClausePick;
use commanding::Commanding;
use lab::Lab;
use playback::Playback;
use preview::SiegePreview;
use route_query::RouteResult;

use crate::editor::document::Document;
use crate::editor::jobs::{Derived, JobKind, JobStarter};
use crate::editor::panel::Panel;
use crate::map::{Map, Names};
use crate::siege::{Plan, PlanProblem, Step, Timeline, WayIn};

pub(crate) struct SiegeWorkspace {
    pub preview: SiegePreview,
    pub lab: Lab,
    pub commanding: Commanding,
    pub pick: Option<ClausePick>,
    /// The index of the map's units, which is made only while a timed plan or a scenario may need it.
    pub names: Derived<Names, ()>,
    /// The plan's shots and collapses as steps, whose targets are marked on the map.
    pub strikes: Derived<Vec<Step>, Plan>,
    /// The lab's baseline, which plays along with the preview.
    pub baseline_playback: Option<Playback>,
    /// The parts of the plan that name something which the map lacks.
    pub plan_problems: Derived<Vec<PlanProblem>, Plan>,
}

impl SiegeWorkspace {
    pub fn new(map: &Map) -> Self {
        Self {
            preview: SiegePreview::new(map),
            lab: Lab::new(),
            commanding: Commanding::default(),
            pick: None,
            names: Derived::default(),
            strikes: Derived::default(),
            baseline_playback: None,
            plan_problems: Derived::default(),
        }
    }

    pub fn timeline(&self) -> &Timeline {
        self.preview.timeline()
    }

    /// Refreshes what can also be seen from other workspaces: the plan's problems, and the lab with its risk overlay.
    pub fn refresh(&mut self, document: &Document, shown: &[Panel], shows_risk: bool, jobs: &JobStarter<'_>) {
        self.plan_problems
            .refresh(document.map(), document.plan(), jobs, |map, plan, _| Ok(plan.problems(map)));
        self.lab.refresh(shown, shows_risk, document, self.preview.timeline(), &jobs.with_kind(JobKind::Lab));
        self.refresh_baseline_playback();
        let map = document.map();
        let plan = document.plan();
        let needs_names = plan.is_timed()
            || shown.contains(&Panel::Scenario)
            || shown.contains(&Panel::Attack)
            || !map.metadata().scenario.is_empty();
        self.names.refresh_or_clear(needs_names.then_some((map, ())), jobs, |map, (), _| Ok(Names::of(map)));
        let timed = plan.is_timed().then(|| (map, plan.clone()));
        self.strikes.refresh_or_clear(timed, jobs, |map, plan, _| Ok(plan.as_steps(map).into_owned()));
        self.commanding.refresh(&self.preview, plan, jobs);
    }

    fn refresh_baseline_playback(&mut self) {
        let Some((_, run)) = self.lab.baseline_run.value() else {
            self.baseline_playback = None;
            return;
        };
        self.baseline_playback.take_if(|playback| !playback.timeline().is_same_run(&run.timeline));
        let playback = self.baseline_playback.get_or_insert_with(|| Playback::new(run.clone()));
        playback.follow(&self.preview.playback);
    }

    /// The ways into the city at the end of the siege, if the preview stands there and they have been found.
    pub fn final_ways_in(&self, plan: &Plan) -> Option<&[WayIn]> {
        let timeline = self.timeline();
        if timeline.beat() != timeline.last_beat() {
            return None;
        }
        let in_preview = &self.lab.routes.in_preview;
        match in_preview.current(timeline.map(), &(self.lab.route_query.clone(), plan.techs.clone()))? {
            RouteResult::WaysIn(ways) => Some(ways),
            RouteResult::Reach(..) => None,
        }
    }
}
