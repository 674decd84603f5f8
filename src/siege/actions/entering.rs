//! What a unit sets off by entering a hex. A march in a plan of steps meets these at its end, and a unit of a timed
//! plan at every hex.

use std::sync::Arc;

use super::{Action, ActionEffects};
use crate::map::{Class, Map, Object, Plane};
use crate::progress::Progress;
use crate::siege::TechOverrides;
use crate::siege::event::EventKind;
use crate::siege::timed_event::TimedEvent;
use crate::siege::travel::{self, MoveKind};
use crate::survey::Spot;

/// Gives the effects of a `unit` of a timed plan entering `spot`. What the unit finds there is left to `turns::finds`.
pub(in crate::siege) fn enter(
    map: &Map,
    techs: &TechOverrides,
    unit: &Object,
    spot: Spot,
    move_kind: &MoveKind,
    progress: &Progress,
) -> ActionEffects {
    let mut action = Action::new(map, techs, &unit.id, spot, progress);
    action.close_if_single_use(move_kind);
    if !action.spring_trap(unit, spot) && !unit.owner.is_none() {
        action.capture_city(unit);
        action.seize_shaft(unit, spot);
    }
    action.effects
}

impl Action<'_> {
    pub(super) fn close_if_single_use(&mut self, move_kind: &MoveKind) {
        if let MoveKind::Through(connection) = move_kind
            && travel::connection_kind(self.map, connection).is_some_and(|kind| kind.single_use)
        {
            self.log_consequence(
                connection.at,
                format!("The {} closes behind the unit", self.title(connection)),
            );
            self.push(connection.at, EventKind::Removed { object: Arc::clone(connection) });
        }
    }

    /// Springs an enemy's trap if there is one, and says whether there was.
    pub(super) fn spring_trap(&mut self, unit: &Object, spot @ (layer, at): Spot) -> bool {
        let is_trap = travel::is_trap_for(self.map, &unit.owner, spot);
        if is_trap {
            let holder = self.map.owner_title(&self.map.hex(layer, at).owner);
            self.log_consequence(at, format!("A trap is sprung, which was set by {holder}"));
            self.effects.demolishes = Some(spot);
        }
        is_trap
    }

    pub(super) fn seize_shaft(&mut self, unit: &Object, spot @ (layer, at): Spot) {
        let map = self.map;
        if !unit.owner.is_none()
            && map.are_hostile(&map.hex(layer, at).owner, &unit.owner)
            && travel::has_shaft(map, spot)
        {
            self.log_consequence(at, format!("The shaft is seized by {}", map.owner_title(&unit.owner)));
            self.paint(spot, Plane::Owner, &unit.owner);
        }
    }

    /// Captures a hostile city here, with its hex and the buildings on that hex. The layers below keep their owners.
    fn capture_city(&mut self, unit: &Object) {
        let map = self.map;
        let layer = self.layer;
        let mut hostile = map.objects.at(self.at).iter().filter(|object| {
            matches!(object.class, Class::City | Class::Building)
                && map.touches(object, layer)
                && map.are_hostile(&object.owner, &unit.owner)
        });
        let Some(city) = hostile.clone().find(|object| object.class == Class::City) else { return };
        let text = format!(
            "{} captures {} for {}",
            self.title(unit),
            self.title(city),
            map.owner_title(&unit.owner)
        );
        self.push(
            self.at,
            EventKind::Timed(Arc::new(TimedEvent::Note { layer: Some(layer), kind: "capture", text })),
        );
        for object in &mut hostile {
            self.replace(object, Object { owner: unit.owner.clone(), ..Object::clone(object) });
        }
        self.paint(self.spot(), Plane::Owner, &unit.owner);
    }
}
