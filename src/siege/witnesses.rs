//! Which players know of each event of a timed run, so that a log can be read as one of them.
//!
//! A player knows what their side does, and what happens on the surface or in a hollow that they know at that moment. A
//! player never knows of another side's orders and jobs, nor of a trigger's firing.

use super::event::{Event, EventKind};
use super::event_list::Events;
use super::timed_event::TimedEvent;
use crate::error::Cancelled;
use crate::id::PlayerId;
use crate::map::{Map, Object};
use crate::progress::Progress;

/// The players who know of one event, with one bit for each of the map's first 64 players. Any later player knows only
/// the events for which every bit is set.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Witnesses(u64);

impl Witnesses {
    const ALL: Self = Self(u64::MAX);

    pub fn includes(self, map: &Map, player: &PlayerId) -> bool {
        let place =
            map.metadata().players.iter().take(u64::BITS as usize).position(|other| other.id == *player);
        place.map_or(self == Self::ALL, |place| self.0 >> place & 1 == 1)
    }
}

fn knows(map: &Map, player: &PlayerId, event: &Event) -> bool {
    let is_ally = |object: &Object| !map.are_hostile(&object.owner, player);
    let sees = |object: &Object| {
        is_ally(object)
            || map.layer_index(&object.layer).is_some_and(|layer| map.is_known_to(player, layer, object.at))
    };
    let knows_column = || map.floors().any(|floor| map.is_known_to(player, floor, event.at));
    let is_own_doing = event.actor().is_some_and(is_ally);
    let sees_route = || event.route().last().is_some_and(|(layer, at)| map.is_known_to(player, *layer, *at));
    match &event.kind {
        EventKind::Shot { .. } | EventKind::Breach(_) => true,
        EventKind::Critical { .. }
        | EventKind::Crack
        | EventKind::Fall { .. }
        | EventKind::CascadeTest { .. }
        | EventKind::KeeperChanged(_) => knows_column(),
        EventKind::PartialCollapse { layer } | EventKind::Demolition { layer } => {
            map.is_known_to(player, *layer, event.at)
        }
        EventKind::Hurt { object, .. } | EventKind::Lost { object } => sees(object),
        EventKind::Refused { .. } | EventKind::Done(_) => is_own_doing || sees_route(),
        EventKind::Timed(timed) => match &**timed {
            TimedEvent::TurnBegins | TimedEvent::Ends { .. } | TimedEvent::Stopped(_) => true,
            TimedEvent::Moved { .. } => is_own_doing || sees_route(),
            TimedEvent::Fight { defender, .. } => is_own_doing || sees(defender),
            TimedEvent::Note { layer, .. } => {
                is_own_doing || layer.is_some_and(|layer| map.is_known_to(player, layer, event.at))
            }
            TimedEvent::Message { to, .. } => to.is_none() || to == player,
            TimedEvent::Learns { player: learner, .. } => !map.are_hostile(learner, player),
            TimedEvent::Triggered { .. } => false,
        },
        EventKind::Sunk { .. }
        | EventKind::FloorChanged { .. }
        | EventKind::Painted { .. }
        | EventKind::Placed { .. }
        | EventKind::Removed { .. } => false,
    }
}

/// Gives the witnesses of each of a run's `events`, which start from `map`.
pub(super) fn witnesses(
    map: &Map,
    events: Events<'_>,
    progress: &Progress,
) -> Result<Vec<Witnesses>, Cancelled> {
    let players = &map.metadata().players;
    let mut now = map.clone();
    let mut all = Vec::with_capacity(events.len());
    for event in events.iter() {
        progress.check_cancelled()?;
        let mut bits = u64::MAX;
        for (place, player) in (0..u64::BITS).zip(players) {
            bits ^= u64::from(!knows(&now, &player.id, &event)) << place;
        }
        all.push(Witnesses(bits));
        event.apply(&mut now);
    }
    Ok(all)
}
