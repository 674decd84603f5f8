//! The actions that make a tunnel or a connection to the layer below, and the one that destroys a shaft.

use std::sync::Arc;

use super::{Action, require};
use crate::map::{Class, Layer, Object};
use crate::rules::{Effort, Users};
use crate::siege::refusal::{MissingRule, Refusal, WorkerPosition};
use crate::siege::{EventKind, travel};
use crate::survey::connection_end_blockage;

impl Action<'_> {
    pub(super) fn dig(&mut self) -> Result<(), Refusal> {
        let map = self.map;
        travel::check_diggable(map, self.spot())?;
        let sapper = self.worker(self.layer, |kind| kind.saps, WorkerPosition::Beside)?;
        travel::check_unopposed(map, &sapper.owner, self.spot())?;
        self.hollow_out(self.spot());
        self.move_unit(sapper, self.spot());
        self.log_done(
            format!("{} digs a tunnel, and stands in it", self.title(sapper)),
            map.rules().efforts.dig,
        );
        Ok(())
    }

    pub(super) fn dig_down(&mut self) -> Result<(), Refusal> {
        let sapper = self.worker(self.layer, |kind| kind.saps, WorkerPosition::On)?;
        self.connect_down(sapper, Users::Sappers, self.map.rules().efforts.dig)
    }

    pub(super) fn drill(&mut self) -> Result<(), Refusal> {
        let drill = self.worker(self.layer, |kind| kind.drills, WorkerPosition::Beside)?;
        let drillings_left = travel::drillings_left(self.map, drill);
        if drillings_left == 0 {
            return Err(Refusal::DrillSpent { drill: self.title(drill) });
        }
        self.connect_down(drill, Users::HeavyUnits, self.map.rules().efforts.drill)?;
        self.replace(drill, travel::after_drilling(drill));
        if drillings_left == 1 {
            self.log_consequence(drill.at, format!("{} has used up its drillings", self.title(drill)));
        }
        Ok(())
    }

    pub(super) fn build_shaft(&mut self) -> Result<(), Refusal> {
        let builder = self.builder_on_own_ground(WorkerPosition::On)?;
        self.connect_down(builder, Users::UndergroundMovement, self.map.rules().efforts.shaft)
    }

    /// Makes a connection for `users` to the layer below. Both ends must be passable, except that a sapper hollows a
    /// lower end that is rock. An enemy can cancel a dig or a drilling, but not the building of a shaft.
    fn connect_down(&mut self, worker: &Object, users: Users, effort: Effort) -> Result<(), Refusal> {
        let map = self.map;
        let at = self.at;
        let below = self.layer.below();
        let kind = map.rules().connections.iter().find(|kind| kind.users == users);
        let kind = kind.ok_or(MissingRule::Connection)?;
        require(map.has_layer(below), Refusal::NoLayerBelow)?;
        let hollows_lower_end = users == Users::Sappers && map.hex(below, at).is_rock();
        if let Some(blockage) = connection_end_blockage(map, self.layer, at) {
            return Err(Refusal::EndBlocked(blockage));
        }
        if !hollows_lower_end && let Some(blockage) = connection_end_blockage(map, below, at) {
            return Err(Refusal::EndBlocked(blockage));
        }
        let layer_id = map.layer(self.layer).id();
        let is_duplicate = |object: &Arc<Object>| {
            object.class == Class::Connection && object.kind == kind.id && object.layer == *layer_id
        };
        require(!map.objects.at(at).iter().any(is_duplicate), Refusal::AlreadyConnected)?;
        if users != Users::UndergroundMovement {
            travel::check_unopposed(map, &worker.owner, self.spot())?;
            travel::check_unopposed(map, &worker.owner, (below, at))?;
        }
        if hollows_lower_end {
            travel::check_diggable(map, (below, at))?;
            self.hollow_out((below, at));
        }
        let object = Arc::new(Object::new(Class::Connection, kind.id.clone(), layer_id.clone(), at));
        self.push(at, EventKind::Placed { object });
        let text = format!("{} makes a {} down to {}", self.title(worker), kind.name, self.layer_name(below));
        self.log_done(text, effort);
        Ok(())
    }

    pub(super) fn collapse_shaft(&mut self) -> Result<(), Refusal> {
        let map = self.map;
        require(travel::has_shaft(map, self.spot()), Refusal::NoShaft)?;
        let holder = self.owner().ok_or(Refusal::ShaftUnowned)?;
        let holder_title = map.owner_title(holder);
        if !self.actor.is_none() && *self.actor != **holder {
            return Err(Refusal::ShaftHeldByOther { holder: holder_title });
        }
        let below = self.layer.below();
        let is_hollow_floor = |layer: &Layer| layer.kind.floor && map.kind(layer.cell(self.at)).hollow;
        require(map.get_layer(below).is_some_and(is_hollow_floor), Refusal::ShaftFootNotHollow)?;
        self.effects.demolishes = Some((below, self.at));
        self.log_done(format!("The shaft is brought down by {holder_title}"), Effort::default());
        self.effects.effort = map.rules().efforts.demolish;
        Ok(())
    }
}
