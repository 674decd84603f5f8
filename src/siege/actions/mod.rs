//! The steps and orders that are not strikes: building, digging, claiming and marching.
//!
//! An action reads the map and never changes it. It is either done, and gives the events that make its changes, or it is
//! refused with the first rule that it breaks, and gives no events. No action rolls dice.

mod construction;
mod entering;
mod improving;
mod job_type;
mod march;
mod territory;
mod tunnelling;

use std::borrow::Cow;
use std::cell::Cell;
use std::sync::Arc;

pub(super) use entering::enter;
pub(super) use job_type::{JobType, attempt_job};
pub(super) use territory::{check_claimable, is_unoccupied};

use super::event::{CompletedAction, EventKind};
use super::refusal::{MissingRule, Refusal, WorkerPosition};
use super::verb::ActionKind;
use super::{Step, TechOverrides, supposed_techs};
use crate::grid::Coord;
use crate::id::{Id, PlayerId};
use crate::map::{Class, EXCAVATED, HexKind, LayerIndex, Map, Object, Paint, Plane};
use crate::progress::Progress;
use crate::rules::{Effort, Extra, SURFACE, UnitKind};
use crate::survey::Spot;

/// A step that names no unit tries at most this many of the units in position, and is then refused.
const MAX_WORKERS_TRIED: usize = 64;

/// The results of an action that was not refused.
#[derive(Default)]
pub(super) struct ActionEffects {
    pub events: Vec<(Coord, EventKind)>,
    /// The engine demolishes this hex next, as when a trap has been sprung.
    pub demolishes: Option<Spot>,
    /// The turns and the cost of the action, including those of the demolition that the action is meant to end in.
    pub effort: Effort,
}

/// Performs an action at one hex. Where the step names no unit, each unit in place is tried in turn, and if all are
/// refused the first one's refusal is given.
pub(super) fn perform(
    map: &Map,
    techs: &TechOverrides,
    kind: ActionKind,
    step: &Step,
    at: Coord,
    progress: &Progress,
) -> Result<ActionEffects, Refusal> {
    let layer = map.require_layer(&if step.layer.is_none() { SURFACE.into() } else { step.layer.clone() })?;
    let goals = if kind == ActionKind::March { step.hexes(map) } else { Cow::default() };
    let attempt = |workers_skipped| Action {
        goals: &goals,
        workers_skipped,
        uses_own_names: false,
        ..Action::new(map, techs, &step.actor, (layer, at), progress)
    };
    let mut action = attempt(0);
    let Err(first_refusal) = action.run(kind) else { return Ok(action.effects) };
    for workers_skipped in 1..MAX_WORKERS_TRIED {
        if !action.found_worker.get() {
            break;
        }
        action = attempt(workers_skipped);
        if action.run(kind).is_ok() {
            return Ok(action.effects);
        }
    }
    Err(first_refusal)
}

fn require(holds: bool, refusal: Refusal) -> Result<(), Refusal> {
    if holds { Ok(()) } else { Err(refusal) }
}

/// One attempt at one action at one hex.
struct Action<'a> {
    map: &'a Map,
    techs: &'a TechOverrides,
    /// The unit or the player who acts, depending on the action. `none` means that any unit in position may act.
    actor: &'a Id,
    /// A march goes to the nearest of these hexes.
    goals: &'a [Coord],
    /// Whether the log calls each unit by a name of its own, as it does in a timed plan to tell units of one kind
    /// apart.
    uses_own_names: bool,
    progress: &'a Progress,
    layer: LayerIndex,
    at: Coord,
    /// The number of suitable units to pass over, because earlier attempts with them were refused.
    workers_skipped: usize,
    /// Whether this attempt found a worker. If it found none, there is no further unit to try.
    found_worker: Cell<bool>,
    effects: ActionEffects,
}

impl<'a> Action<'a> {
    fn new(
        map: &'a Map,
        techs: &'a TechOverrides,
        actor: &'a Id,
        (layer, at): Spot,
        progress: &'a Progress,
    ) -> Self {
        Self {
            map,
            techs,
            actor,
            goals: &[],
            uses_own_names: true,
            progress,
            layer,
            at,
            workers_skipped: 0,
            found_worker: Cell::new(false),
            effects: ActionEffects::default(),
        }
    }

    fn run(&mut self, kind: ActionKind) -> Result<(), Refusal> {
        match kind {
            ActionKind::Trap => self.trap(),
            ActionKind::Seal => self.seal(),
            ActionKind::Excavate => self.excavate(),
            ActionKind::Shore => self.shore(),
            ActionKind::Clear => self.clear(),
            ActionKind::Fill => self.fill(),
            ActionKind::Discover => self.discover(),
            ActionKind::Claim => self.claim(),
            ActionKind::Dig => self.dig(),
            ActionKind::DigDown => self.dig_down(),
            ActionKind::Drill => self.drill(),
            ActionKind::BuildShaft => self.build_shaft(),
            ActionKind::BuildBridge => self.build_bridge(),
            ActionKind::March => self.march(),
            ActionKind::Seize => self.seize(),
            ActionKind::CollapseShaft => self.collapse_shaft(),
        }
    }

    fn spot(&self) -> Spot {
        (self.layer, self.at)
    }

    fn hex(&self) -> &'a HexKind {
        self.map.hex(self.layer, self.at)
    }

    /// Gives the hex's owner, or `None` if nobody owns it.
    fn owner(&self) -> Option<&'a PlayerId> {
        Some(&self.hex().owner).filter(|owner| !owner.is_none())
    }

    fn layer_name(&self, layer: LayerIndex) -> &'a str {
        &self.map.layer(layer).kind.name
    }

    fn title(&self, object: &Object) -> String {
        if self.uses_own_names { object.own_name(self.map.rules()) } else { object.title(self.map.rules()) }
    }

    /// Checks that `player` has a tech. No tech is needed where `tech` is none.
    fn require_tech(&self, player: &PlayerId, tech: &Id) -> Result<(), Refusal> {
        if tech.is_none() || supposed_techs(self.map, self.techs, player).contains(tech) {
            return Ok(());
        }
        Err(Refusal::NeedsTech { tech: tech.clone(), player: self.map.owner_title(player) })
    }

    /// Finds the ruleset's first extra that has a property.
    fn extra_with(&self, has_property: fn(&Extra) -> bool, missing: MissingRule) -> Result<&'a Id, Refusal> {
        let extra = self.map.rules().extras.iter().find(|extra| has_property(extra)).ok_or(missing)?;
        Ok(&extra.id)
    }

    /// Finds the unit that the step names, or else any unit, if it has the skill and is in position on `layer`.
    fn worker(
        &self,
        layer: LayerIndex,
        has_skill: fn(&UnitKind) -> bool,
        position: WorkerPosition,
    ) -> Result<&'a Arc<Object>, Refusal> {
        let map = self.map;
        let named = self.actor;
        let on = (position != WorkerPosition::Beside).then_some(self.at);
        let beside = map.grid().neighbours(self.at).filter(|_| position != WorkerPosition::On);
        let is_able = |unit: &&Arc<Object>| {
            unit.class == Class::Unit
                && map.touches(unit, layer)
                && (named.is_none() || unit.id == *named)
                && map.rules().units.find(unit.kind.as_str()).is_some_and(has_skill)
        };
        let mut workers = on.into_iter().chain(beside).flat_map(|at| map.objects.at(at)).filter(is_able);
        if let Some(worker) = workers.nth(self.workers_skipped) {
            self.found_worker.set(true);
            return Ok(worker);
        }
        let kinds = map.rules().units.iter().filter(|kind| has_skill(kind));
        Err(Refusal::NoWorker {
            position,
            layer: self.layer_name(layer).to_owned(),
            kinds: kinds.map(|kind| kind.name.clone()).collect(),
            named: named.clone(),
        })
    }

    fn push(&mut self, at: Coord, event: EventKind) {
        self.effects.events.push((at, event));
    }

    /// Logs that the action is done at its hex, with the effort that it took.
    fn log_done(&mut self, text: String, effort: Effort) {
        self.effects.effort = effort;
        self.push(self.at, EventKind::Done(Arc::new(CompletedAction { text, effort, route: Vec::new() })));
    }

    /// Logs something that follows from the action, and takes no effort of its own.
    fn log_consequence(&mut self, at: Coord, text: String) {
        let consequence = CompletedAction { text, effort: Effort::default(), route: Vec::new() };
        self.push(at, EventKind::Done(Arc::new(consequence)));
    }

    fn paint(&mut self, (layer, at): Spot, plane: Plane, id: &Id) {
        self.push(at, EventKind::Painted { layer, paint: Paint::Put(plane, id.clone()) });
    }

    fn hollow_out(&mut self, spot: Spot) {
        self.paint(spot, Plane::State, &self.map.rules().siege.dug_state);
        self.paint(spot, Plane::Origin, &EXCAVATED.into());
    }

    fn replace(&mut self, old: &Arc<Object>, new: Object) -> Arc<Object> {
        let new = Arc::new(new);
        self.push(old.at, EventKind::Removed { object: Arc::clone(old) });
        self.push(new.at, EventKind::Placed { object: Arc::clone(&new) });
        new
    }

    fn move_unit(&mut self, unit: &Arc<Object>, (layer, at): Spot) -> Arc<Object> {
        self.replace(unit, Object { at, layer: self.map.layer(layer).id().clone(), ..Object::clone(unit) })
    }
}
