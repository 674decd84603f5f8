//! The types of job in a timed plan: who can do each, from where, and the action that it ends in.

use super::{Action, ActionEffects, require};
use crate::id::Id;
use crate::map::{Class, Map, Object};
use crate::progress::Progress;
use crate::rules::{Rules, Stock, UnitKind};
use crate::siege::TechOverrides;
use crate::siege::refusal::{Refusal, WorkerPosition};
use crate::siege::verb::ActionKind;
use crate::survey::Spot;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(in crate::siege) enum JobType {
    /// An action of a plan of steps, other than a march.
    Action(ActionKind),
    Demolish,
    Build(Id),
    /// The job makes this extra, or changes the terrain where the ruleset says that the job does that instead.
    Improve(Id),
    Transform,
}

impl JobType {
    /// Says whether a kind of unit has the skill for the job.
    fn suits(&self, kind: &UnitKind, rules: &Rules) -> bool {
        match self {
            Self::Action(action) => match action {
                ActionKind::Shore
                | ActionKind::Clear
                | ActionKind::Fill
                | ActionKind::BuildShaft
                | ActionKind::BuildBridge => kind.builds,
                ActionKind::Dig | ActionKind::DigDown => kind.saps,
                ActionKind::Drill => kind.drills,
                ActionKind::Discover => kind.discovers,
                ActionKind::Claim => kind.claims,
                ActionKind::Trap | ActionKind::Seal | ActionKind::CollapseShaft => true,
                ActionKind::Excavate | ActionKind::March | ActionKind::Seize => false,
            },
            Self::Demolish => true,
            Self::Build(_) => kind.builds,
            Self::Improve(extra) => {
                kind.improves
                    && rules
                        .extras
                        .find(extra.as_str())
                        .is_none_or(|extra| !extra.not_built_by.contains(&kind.id))
            }
            Self::Transform => kind.transforms,
        }
    }

    /// Checks that a unit of this `kind` can do the job. A `kind` of `None` stands for a city.
    pub fn check_worker(&self, kind: Option<&UnitKind>, rules: &Rules) -> Result<(), Refusal> {
        use ActionKind::{Claim, CollapseShaft, Excavate, Seal, Trap};
        let is_able = match kind {
            Some(kind) => self.suits(kind, rules),
            None => matches!(
                self,
                Self::Action(Trap | Seal | CollapseShaft | Excavate | Claim)
                    | Self::Demolish
                    | Self::Build(_)
            ),
        };
        if is_able {
            return Ok(());
        }
        require(*self != Self::Action(Excavate), Refusal::NeedsCity)?;
        let able = rules.units.iter().filter(|kind| self.suits(kind, rules));
        Err(Refusal::WrongUnit { kinds: able.map(|kind| kind.name.clone()).collect() })
    }

    fn position(&self, map: &Map, (layer, at): Spot) -> WorkerPosition {
        use ActionKind::{BuildBridge, Clear, CollapseShaft, Dig, Discover, Drill, Fill, Seal, Trap};
        let hex = map.hex(layer, at);
        let terrains = &map.rules().terrains;
        // A worker cannot stand on a hex that is water before the job or after it.
        let becomes_water = *self == Self::Transform
            && hex
                .terrain
                .and_then(|old| terrains.find(terrains[old].transform.into.as_str()))
                .is_some_and(|new| new.water);
        if matches!(self, Self::Action(Discover | Trap | CollapseShaft)) {
            WorkerPosition::OnOrBeside
        } else if matches!(
            self,
            Self::Action(Clear | Fill | Dig | Drill | BuildBridge | Seal) | Self::Demolish
        ) || hex.water && !hex.passable
            || becomes_water
        {
            WorkerPosition::Beside
        } else {
            WorkerPosition::On
        }
    }

    /// Lists the spots from which a unit can do the job at `spot`.
    pub fn workplaces(&self, map: &Map, worker: &Object, spot @ (layer, at): Spot) -> Vec<Spot> {
        let layer = if *self == Self::Action(ActionKind::Discover) { map.surface() } else { layer };
        let position = self.position(map, spot);
        let on = (position != WorkerPosition::Beside).then_some(at);
        let beside = map.grid().neighbours(at).filter(|_| position != WorkerPosition::On);
        let mut places: Vec<_> = on.into_iter().chain(beside).map(|at| (layer, at)).collect();
        if *self == Self::Action(ActionKind::Fill) && map.has_layer(layer.below()) {
            places.extend(map.grid().neighbours(at).map(|next| (layer.below(), next)));
        }
        let is_own = |(layer, at): &Spot| map.hex(*layer, *at).owner == worker.owner;
        if *self == Self::Action(ActionKind::BuildBridge) && places.iter().any(is_own) {
            places.retain(is_own);
        }
        places
    }

    /// Gives what the job costs, once an attempt at it has given these `effects`.
    pub fn cost(&self, worker: &Object, effects: &ActionEffects, rules: &Rules) -> Stock {
        let is_purchase = *self == Self::Action(ActionKind::Claim) && worker.class == Class::City;
        Stock { gold: if is_purchase { rules.timed.hex_price } else { 0 }, ..effects.effort.into() }
    }

    pub fn gives_stone(&self) -> bool {
        matches!(self, Self::Action(ActionKind::Excavate | ActionKind::Clear))
    }
}

/// Gives what would follow if `worker`, which is in position, finished a job at `spot` now.
pub(in crate::siege) fn attempt_job(
    map: &Map,
    techs: &TechOverrides,
    job: &JobType,
    worker: &Object,
    spot: Spot,
    progress: &Progress,
) -> Result<ActionEffects, Refusal> {
    use ActionKind::{Claim, CollapseShaft, Excavate, Seal, Trap};
    let is_by_player = matches!(job, JobType::Action(Excavate | CollapseShaft));
    let actor = if is_by_player { &*worker.owner } else { &worker.id };
    let mut action = Action::new(map, techs, actor, spot, progress);
    let owner = action.owner();
    // A step acts for whoever owns the hex, but an order acts for the worker's owner. A city may demolish only the
    // hexes of its own player.
    let lacks_player =
        matches!(job, JobType::Action(Trap | Seal | Excavate | CollapseShaft)) && worker.owner.is_none();
    let is_on_foreign_hex =
        matches!(job, JobType::Action(Trap | Seal)) && owner.is_some_and(|owner| *owner != worker.owner);
    let is_outside_city_land =
        *job == JobType::Demolish && worker.class == Class::City && owner != Some(&worker.owner);
    if lacks_player || is_on_foreign_hex || is_outside_city_land {
        return Err(Refusal::NotOwnHex);
    }
    match job {
        JobType::Action(Claim) => action.claim_in_turns(worker)?,
        JobType::Action(Excavate) => action.excavate_for(worker)?,
        JobType::Action(kind) => action.run(*kind)?,
        JobType::Demolish => {
            require(map.layer(spot.0).kind.floor, Refusal::DemolishOffFloor)?;
            require(action.hex().hollow, Refusal::DemolishNotHollow)?;
            action.log_consequence(spot.1, format!("{} brings the roof down", action.title(worker)));
            action.effects.demolishes = Some(spot);
            action.effects.effort = map.rules().efforts.demolish;
        }
        JobType::Build(building) => action.build(worker, building)?,
        JobType::Improve(extra) => action.improve(worker, extra)?,
        JobType::Transform => action.transform(worker)?,
    }
    Ok(action.effects)
}
