//! The jobs of a timed plan that improve the surface or put up a building.

use std::sync::Arc;

use super::{Action, require};
use crate::grid::Coord;
use crate::id::Id;
use crate::map::{Class, Object, Paint, Plane};
use crate::rules::{BuildingRule, Effort, Extra, Terrain, Work};
use crate::siege::event::EventKind;
use crate::siege::refusal::{MissingRule, Refusal};
use crate::survey::{self, Improvement};

fn lasting(turns: u32) -> Effort {
    Effort { turns: (turns, turns), ..Effort::default() }
}

impl<'a> Action<'a> {
    fn unsuitable_ground(&self) -> Refusal {
        Refusal::UnsuitableGround { ground: self.map.ground_name(self.layer, self.at) }
    }

    /// Gives the terrain that a worker would work on at this hex. A breach has no terrain, and is refused.
    fn workable_terrain(&self) -> Result<&'a Terrain, Refusal> {
        if survey::breach(self.map, self.at).is_some() {
            return Err(Refusal::WorkOnBreach);
        }
        let terrain = self.hex().terrain.ok_or_else(|| self.unsuitable_ground())?;
        Ok(&self.map.rules().terrains[terrain])
    }

    fn extras_at(&self, at: Coord) -> impl Iterator<Item = &'a Extra> + use<'a> {
        let rules = self.map.rules();
        self.map.hex(self.layer, at).content[Plane::Extras].members().filter_map(|id| rules.extras.find(id))
    }

    /// Says whether a river or open water is on or beside the hex, or `extra` itself is beside it.
    fn has_water_for(&self, extra: &Extra) -> bool {
        let is_wet = |at: Coord| {
            let has_source = self.extras_at(at).any(|other| other.gives_water || other.id == extra.id);
            self.map.hex(self.layer, at).water || has_source && survey::breach(self.map, at).is_none()
        };
        self.map.grid().neighbours(self.at).chain([self.at]).any(is_wet)
    }

    pub(super) fn improve(&mut self, worker: &Object, extra: &Id) -> Result<(), Refusal> {
        let map = self.map;
        let rules = map.rules();
        let extra = rules.extras.find(extra.as_str()).ok_or(MissingRule::Extra)?;
        let terrain = self.workable_terrain()?;
        let improvement =
            Improvement::of_extra(extra, terrain, rules).ok_or_else(|| self.unsuitable_ground())?;
        self.require_tech(&worker.owner, &extra.tech)?;
        if let Some((work, new)) = terrain.work(extra.job).zip(improvement.into) {
            return self.change_terrain(worker, work, new);
        }
        require(!self.hex().has_extra(&extra.id), Refusal::AlreadyImproved)?;
        if let Some(base) = rules.extras.find(extra.needs.as_str()) {
            let has_city = map.objects.at(self.at).iter().any(|object| object.class == Class::City);
            let has_base = self.hex().has_extra(&base.id) || base.in_cities && has_city;
            require(has_base, Refusal::NeedsExtra(base.id.clone()))?;
        }
        require(!extra.needs_water || self.has_water_for(extra), Refusal::NoWater)?;
        // An extra along which units travel must bridge a river.
        for crossed in self.extras_at(self.at).filter(|_| extra.move_cost.is_some()) {
            self.require_tech(&worker.owner, &crossed.bridging_tech)?;
        }
        let clashes = |other: &Extra| other.id == extra.excludes || other.excludes == extra.id;
        for other in self.extras_at(self.at) {
            if clashes(other) || rules.extras.find(other.needs.as_str()).is_some_and(clashes) {
                let paint = Paint::Remove(Plane::Extras, other.id.clone());
                self.push(self.at, EventKind::Painted { layer: self.layer, paint });
            }
        }
        self.paint(self.spot(), Plane::Extras, &extra.id);
        self.log_done(
            format!("{} finishes the {}", self.title(worker), extra.name),
            lasting(improvement.turns),
        );
        Ok(())
    }

    pub(super) fn transform(&mut self, worker: &Object) -> Result<(), Refusal> {
        let work = &self.workable_terrain()?.transform;
        let new = self.map.rules().terrains.find(work.into.as_str()).filter(|_| work.turns > 0);
        self.change_terrain(worker, work, new.ok_or_else(|| self.unsuitable_ground())?)
    }

    fn change_terrain(&mut self, worker: &Object, work: &Work, new: &Terrain) -> Result<(), Refusal> {
        let ground = if new.water { "water" } else { "land" };
        let paints = survey::terrain_change(self.map, self.spot(), work, new);
        for paint in paints.ok_or(Refusal::TooFewNeighbours { count: work.neighbours, ground })? {
            self.push(self.at, EventKind::Painted { layer: self.layer, paint });
        }
        self.log_done(format!("{} turns the hex to {}", self.title(worker), new.name), lasting(work.turns));
        Ok(())
    }

    /// Puts up a building. Below ground, a hollow has a slot for one building if its state allows that. On the surface,
    /// only a city has a slot, unless the building is of a kind that stands alone.
    pub(super) fn build(&mut self, worker: &Object, building: &Id) -> Result<(), Refusal> {
        let map = self.map;
        let kind = map.rules().buildings.find(building.as_str()).ok_or(MissingRule::Building)?;
        require(self.owner() == Some(&worker.owner), Refusal::NotOwnHex)?;
        let is_here = |class| {
            map.objects
                .at(self.at)
                .iter()
                .any(|object| object.class == class && map.touches(object, self.layer))
        };
        let has_slot = match map.building_rule(self.layer, self.at) {
            Some(BuildingRule::One(_) | BuildingRule::Occupied) => true,
            Some(BuildingRule::No | BuildingRule::ExistingOnly) => return Err(self.unsuitable_state()),
            None => {
                self.workable_terrain()?;
                kind.stands_alone || is_here(Class::City)
            }
        };
        if !self.hex().passable {
            return Err(self.unsuitable_ground());
        }
        require(has_slot && !is_here(Class::Building), Refusal::NoBuildingSlot)?;
        let layer = map.layer(self.layer);
        self.require_tech(&worker.owner, &layer.kind.tech)?;
        let object = Object {
            owner: worker.owner.clone(),
            hp: map.max_hp(self.layer, self.at),
            ..Object::new(Class::Building, kind.id.clone(), layer.id().clone(), self.at)
        };
        self.push(self.at, EventKind::Placed { object: Arc::new(object) });
        self.log_done(format!("{} puts up a {}", self.title(worker), kind.name), kind.effort);
        Ok(())
    }

    fn unsuitable_state(&self) -> Refusal {
        Refusal::StateForbidsBuilding {
            state: Plane::State.name(self.map.rules(), self.hex().content[Plane::State].as_str()),
        }
    }
}
