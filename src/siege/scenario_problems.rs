//! What is wrong with a map's scenario: a name that leads nowhere, an objective that holds from the start, and a goal that
//! no unit has a route to.

use std::cell::Cell;
use std::collections::BTreeMap;

use super::turns::{Run, Setup};
use super::{Plan, TechOverrides, Traveller};
use crate::error::Result;
use crate::id::Id;
use crate::map::{BadField, Class, ClauseError, Condition, MAX_ITEMS, Map, Names, Object, Objective, Target};
use crate::progress::Progress;
use crate::survey::{GOAL_WITHOUT_ROUTE, OBJECTIVE_AT_START, Problem, SCENARIO_REFERENCE, Spot};

/// Routes are looked for to this many goals, since each search may cover the whole map. Further goals are not checked.
const MAX_CHECKED_GOALS: usize = 32;

/// An objective or a trigger, by its index.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum ScenarioPart {
    Objective(usize),
    Trigger(usize),
}

#[derive(Debug, thiserror::Error)]
#[error("in the {part} “{title}”, `{field}`: {error}")]
pub(super) struct BadScenario {
    part: &'static str,
    title: String,
    field: &'static str,
    error: ClauseError,
}

impl BadScenario {
    pub fn new(map: &Map, part: ScenarioPart, BadField { field, error }: BadField) -> Self {
        let scenario = &map.metadata().scenario;
        let (part, title) = match part {
            ScenarioPart::Objective(index) => ("objective", scenario.objectives[index].title()),
            ScenarioPart::Trigger(index) => ("trigger", scenario.triggers[index].title()),
        };
        Self { part, title, field, error }
    }
}

/// Lists the objectives and triggers that do not fit their map, each with its first fault.
pub(super) fn bad_scenario_parts(names: &Names) -> Vec<(ScenarioPart, BadField)> {
    let scenario = &names.map().metadata().scenario;
    let objectives = scenario
        .objectives
        .iter()
        .enumerate()
        .map(|(index, objective)| (ScenarioPart::Objective(index), names.check(objective)));
    let triggers = scenario.triggers.iter().enumerate().map(|(index, trigger)| {
        let too_long = BadField { field: "then", error: ClauseError::TooLong };
        let result = if trigger.then.len() > MAX_ITEMS { Err(too_long) } else { names.check(trigger) };
        (ScenarioPart::Trigger(index), result)
    });
    objectives.chain(triggers).filter_map(|(part, result)| Some((part, result.err()?))).collect()
}

fn dangling(map: &Map, part: ScenarioPart, bad_field: BadField) -> Problem {
    let BadScenario { part: noun, title, error, .. } = BadScenario::new(map, part, bad_field);
    let scenario = &map.metadata().scenario;
    let id = match part {
        ScenarioPart::Objective(index) => &scenario.objectives[index].id,
        ScenarioPart::Trigger(index) => &scenario.triggers[index].id,
    };
    let message = format!("In the {noun} “{title}”, {error}");
    let mut problem = Problem::of_scenario(SCENARIO_REFERENCE, id, message, map.surface(), Vec::new());
    let id = id.clone();
    problem.fix_by(format!("Remove the {noun}"), move |map, _| {
        let scenario = &mut map.metadata_mut().scenario;
        match part {
            ScenarioPart::Objective(_) => scenario.objectives.retain(|objective| objective.id != id),
            ScenarioPart::Trigger(_) => scenario.triggers.retain(|trigger| trigger.id != id),
        }
    });
    problem
}

/// Finds out whether the units that a condition needs at a place can get there.
struct GoalCheck<'a> {
    names: &'a Names,
    progress: &'a Progress,
    goals_checked: Cell<usize>,
}

impl GoalCheck<'_> {
    fn spots(&self, target: &Target, layer: &Id) -> Vec<Spot> {
        let map = self.names.map();
        let region_layer =
            if let Target::Region(id) = target { map.region(id).map(|region| &region.layer) } else { None };
        let named = map.layer_index(layer).or_else(|| map.layer_index(region_layer?));
        let layers = map.layer_indices().filter(|layer| named.is_none_or(|named| named == *layer));
        layers
            .flat_map(|layer| target.hexes(map).unwrap_or_default().iter().map(move |at| (layer, *at)))
            .collect()
    }

    /// Explains why none of the units for which `may_go` is true has a route to the `goals`. Enemies are ignored, since
    /// they can be fought. Gives `None` if a unit has a route or can open one itself, or if there is no such unit yet.
    fn why_no_route(&self, may_go: &dyn Fn(&Object) -> bool, goals: &[Spot]) -> Result<Option<String>> {
        let map = self.names.map();
        let mut starts = BTreeMap::<_, Vec<_>>::new();
        for unit in map.objects.iter().filter(|object| object.class == Class::Unit && may_go(object)) {
            if let Some((kind, layer)) =
                map.rules().units.position(unit.kind.as_str()).zip(map.layer_index(&unit.layer))
            {
                starts.entry((kind, &unit.owner)).or_default().push((layer, unit.at));
            }
        }
        let techs = TechOverrides::new();
        let mut reason = None;
        for ((kind, owner), starts) in starts {
            let kind = &map.rules().units[kind];
            let traveller = Traveller::new(map, &techs, kind, owner, starts)
                .without_progress_reports()
                .ignoring_enemies();
            let opens_ways =
                kind.saps || kind.drills || kind.discovers || map.rules().weapon_of(kind).is_some();
            if opens_ways || traveller.route(goals, self.progress)?.is_some() {
                return Ok(None);
            }
            if reason.is_none() {
                reason = Some(traveller.why_no_route(goals, self.progress)?.to_string());
            }
        }
        Ok(reason)
    }

    /// Finds a goal without a route that keeps `condition` from ever holding. Gives the goal, and the reason.
    fn blocked_goal(&self, condition: &Condition) -> Result<Option<(Vec<Spot>, String)>> {
        if self.goals_checked.get() == MAX_CHECKED_GOALS {
            return Ok(None);
        }
        let map = self.names.map();
        let check = |may_go: &dyn Fn(&Object) -> bool, goals: Vec<Spot>| {
            self.goals_checked.set(self.goals_checked.get() + 1);
            Ok(self.why_no_route(may_go, &goals)?.map(|reason| (goals, reason)))
        };
        if let Condition::All { of } | Condition::Any { of } = condition {
            let mut blocked = Vec::new();
            for part in of {
                blocked.extend(self.blocked_goal(part)?);
            }
            let is_impossible = matches!(condition, Condition::All { .. }) || blocked.len() == of.len();
            Ok(blocked.into_iter().next().filter(|_| is_impossible))
        } else if let Condition::UnitAt { unit, at, layer } = condition {
            check(&|other| other.id == *unit, self.spots(at, layer))
        } else if let Condition::PlayerAt { player, at, layer } = condition {
            check(&|unit| unit.owner == *player, self.spots(at, layer))
        } else if let Condition::Captured { city, by } = condition
            && let Ok(city) = map.require_object(Class::City, city)
        {
            let may_capture = |unit: &Object| {
                map.are_hostile(&unit.owner, &city.owner) && (by.is_none() || unit.owner == *by)
            };
            check(&may_capture, self.spots(&Target::Hex(city.at), &city.layer))
        } else {
            Ok(None)
        }
    }

    fn problem(&self, objective: &Objective) -> Result<Option<Problem>> {
        let Some((goals, reason)) = self.blocked_goal(&objective.when)? else { return Ok(None) };
        let layer = goals.first().map_or(self.names.map().surface(), |(layer, _)| *layer);
        let hexes = goals.iter().filter(|(on, _)| *on == layer).map(|(_, at)| *at).collect();
        let message = format!("No unit has a route to the goal of “{}”: {reason}", objective.title());
        Ok(Some(Problem::of_scenario(GOAL_WITHOUT_ROUTE, &objective.id, message, layer, hexes)))
    }
}

pub(crate) fn scenario_problems(map: &Map, progress: &Progress) -> Result<Vec<Problem>> {
    let scenario = &map.metadata().scenario;
    if scenario.objectives.is_empty() && scenario.triggers.is_empty() {
        return Ok(Vec::new());
    }
    let names = Names::of(map);
    let mut problems: Vec<_> =
        bad_scenario_parts(&names).into_iter().map(|(part, field)| dangling(map, part, field)).collect();
    let setup = Setup::new(map, &Plan::default(), progress)?;
    let mut run = Run::new(&setup, progress);
    let goal_check = GoalCheck { names: &names, progress, goals_checked: Cell::new(0) };
    for objective in scenario.objectives.iter().filter(|objective| names.check(*objective).is_ok()) {
        if run.holds_at_start(&objective.when) {
            let message = format!(
                "The objective “{}” is already met at the start, so every run ends on turn 1",
                objective.title()
            );
            problems.push(Problem::of_scenario(
                OBJECTIVE_AT_START,
                &objective.id,
                message,
                map.surface(),
                Vec::new(),
            ));
        } else {
            problems.extend(goal_check.problem(objective)?);
        }
    }
    Ok(problems)
}
