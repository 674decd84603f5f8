//! The actions by which a unit that builds repairs ground or makes it passable: shoring, clearing, filling and bridging.

use std::sync::Arc;

use super::{Action, require};
use crate::id::Id;
use crate::map::{Class, FULL_HP, LayerIndex, Object, Plane};
use crate::rules::BuildingRule;
use crate::siege::refusal::{MissingRule, Refusal, WorkerPosition};
use crate::survey::{self, Breach, ruleset_names};

impl<'a> Action<'a> {
    fn builder(&self, layer: LayerIndex, position: WorkerPosition) -> Result<&'a Arc<Object>, Refusal> {
        self.worker(layer, |kind| kind.builds, position)
    }

    /// Finds a builder in position who stands on a hex that their player owns.
    pub(super) fn builder_on_own_ground(&self, position: WorkerPosition) -> Result<&'a Arc<Object>, Refusal> {
        let builder = self.builder(self.layer, position)?;
        let landowner = &self.map.hex(self.layer, builder.at).owner;
        require(!landowner.is_none() && *landowner == builder.owner, Refusal::BuilderOnForeignGround)?;
        Ok(builder)
    }

    pub(super) fn shore(&mut self) -> Result<(), Refusal> {
        let rules = self.map.rules();
        let shored = self.hex().state.map(|state| &rules.states[state].shores_to);
        let shored = shored.filter(|state| !state.is_none()).ok_or(Refusal::NothingToShore)?;
        let builder = self.builder(self.layer, WorkerPosition::On)?;
        self.paint(self.spot(), Plane::State, shored);
        self.log_done(format!("{} shores it: {}", self.title(builder), shored.title()), rules.efforts.shore);
        self.mend_buildings(shored);
        Ok(())
    }

    /// Gives the hex's buildings the HP that an unhurt one has in the `shored` state.
    fn mend_buildings(&mut self, shored: &Id) {
        let map = self.map;
        let full_hp = match map.rules().states.find(shored.as_str()).map(|state| state.building) {
            Some(BuildingRule::One(percent)) => percent.clamp(1, FULL_HP),
            Some(BuildingRule::No | BuildingRule::Occupied | BuildingRule::ExistingOnly) | None => FULL_HP,
        };
        for building in map.objects.at(self.at) {
            if building.class == Class::Building && map.touches(building, self.layer) && building.hp < full_hp
            {
                self.log_consequence(self.at, format!("{} is mended to {full_hp} HP", self.title(building)));
                self.replace(building, Object { hp: full_hp, ..Object::clone(building) });
            }
        }
    }

    pub(super) fn clear(&mut self) -> Result<(), Refusal> {
        let rules = self.map.rules();
        require(self.hex().content[Plane::State] == rules.siege.rubble_state, Refusal::NothingToClear)?;
        let builder = self.builder(self.layer, WorkerPosition::Beside)?;
        self.paint(self.spot(), Plane::State, &rules.siege.dug_state);
        self.log_done(format!("{} clears the rubble", self.title(builder)), rules.efforts.clear);
        Ok(())
    }

    pub(super) fn fill(&mut self) -> Result<(), Refusal> {
        let fill = self.extra_with(|extra| extra.fills_ravine, MissingRule::Fill)?;
        let breach = survey::breach(self.map, self.at).ok_or(Refusal::NothingToFill)?;
        require(breach == Breach::Ravine, Refusal::FillSinkhole)?;
        require(!self.hex().water, Refusal::FillUnderWater)?;
        require(!self.hex().has_extra(fill), Refusal::AlreadyFilled)?;
        // The builder stands on the rim, or else on the floor that the ravine opens. A refusal names only the rim.
        let builder = match self.builder(self.layer, WorkerPosition::Beside) {
            Ok(builder) => builder,
            Err(refusal) => self.builder(self.layer.below(), WorkerPosition::Beside).map_err(|_| refusal)?,
        };
        self.paint(self.spot(), Plane::Extras, fill);
        let text = format!("{} fills the ravine, so that light units can cross it", self.title(builder));
        self.log_done(text, self.map.rules().efforts.fill);
        Ok(())
    }

    pub(super) fn build_bridge(&mut self) -> Result<(), Refusal> {
        let rules = self.map.rules();
        let bridge = self.hex().terrain.map(|terrain| &rules.terrains[terrain].crossed_by);
        let Some(bridge) = bridge.filter(|extra| !extra.is_none()) else {
            return Err(Refusal::NothingToBridge { terrain: ruleset_names::bridged_terrain(rules) });
        };
        require(!self.hex().has_extra(bridge), Refusal::AlreadyBridged)?;
        let builder = self.builder_on_own_ground(WorkerPosition::Beside)?;
        self.paint(self.spot(), Plane::Extras, bridge);
        self.log_done(format!("{} builds a bridge", self.title(builder)), rules.efforts.bridge);
        Ok(())
    }
}
