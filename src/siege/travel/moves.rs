//! The single moves that a traveller can make from a hex: to a neighbour, or to the layer above or below.

use std::sync::Arc;

use super::digging::{check_diggable, opponent};
use super::{MoveKind, TICKS_PER_TURN, Ticks, Traveller, connections_down, has_shaft};
use crate::map::{Class, LayerIndex, Object};
use crate::rules::{Users, Weight};
use crate::siege::AttackVector;
use crate::survey::Spot;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Direction {
    Up,
    Down,
}

impl Traveller<'_> {
    #[inline]
    pub(super) fn can_dig(&self, spot: Spot) -> bool {
        if self.vector != Some(AttackVector::Sapper) {
            return false;
        }
        match self.plain_footing(spot) {
            Some(footing) => footing.is_diggable,
            None => check_diggable(self.map, spot).is_ok() && opponent(self.map, self.owner, spot).is_none(),
        }
    }

    /// Says whether the traveller may go between `layer` and the one below in a way that belongs to `vector`. An
    /// attacker is held to its own vector only at the surface.
    pub(super) fn may_leave_by(&self, layer: LayerIndex, vector: Option<AttackVector>) -> bool {
        layer != self.map.surface() || self.vector.is_none() || self.vector == vector
    }

    /// Finds how the traveller can get through a connection for `users`, which leads down from `upper`.
    fn move_through(
        &self,
        connection: &Arc<Object>,
        users: Users,
        (layer, at): Spot,
        direction: Direction,
    ) -> Option<MoveKind> {
        let map = self.map;
        let has_right = match users {
            Users::Discoverers => map.is_known_to(self.owner, layer.below(), at),
            Users::UndergroundMovement => {
                let holder = &map.hex(layer, at).owner;
                self.can_use_shafts && (holder.is_none() || !map.are_hostile(holder, self.owner))
            }
            Users::Sappers => self.kind.saps,
            Users::HeavyUnits => self.kind.weight == Weight::Heavy,
            Users::CityUnits => map
                .objects
                .at(at)
                .iter()
                .any(|object| object.class == Class::City && object.owner == *self.owner),
        };
        if has_right {
            return Some(MoveKind::Through(Arc::clone(connection)));
        }
        // An attacker can gain the use of some connections that it may not use yet, by seizing or discovering them.
        let is_attacker = self.vector.is_some();
        match users {
            Users::Discoverers => is_attacker.then_some(MoveKind::Discovered),
            Users::UndergroundMovement => {
                (is_attacker && self.can_use_shafts && direction == Direction::Down)
                    .then_some(MoveKind::Seized)
            }
            Users::Sappers | Users::HeavyUnits | Users::CityUnits => None,
        }
    }

    /// Finds how an attacker can make its own connection down from `upper`.
    #[inline]
    fn move_by_new_connection(&self, upper @ (layer, at): Spot) -> Option<MoveKind> {
        let map = self.map;
        let lower = (layer.below(), at);
        let is_passable = || map.hex(layer.below(), at).passable;
        let (is_possible, kind) = match self.vector? {
            AttackVector::Sapper => (is_passable() || self.can_dig(lower), MoveKind::Dug),
            AttackVector::Drill => (self.max_drillings > 0 && is_passable(), MoveKind::Drilled),
            AttackVector::Assault | AttackVector::Tunnel | AttackVector::Shaft | AttackVector::Breach => {
                return None;
            }
        };
        let is_unopposed = |end| self.is_plain(at) || opponent(map, self.owner, end).is_none();
        (is_possible && layer >= map.surface() && is_unopposed(upper) && is_unopposed(lower)).then_some(kind)
    }

    /// Finds the quickest move between `upper` and the hex below it.
    #[inline(always)]
    pub(super) fn vertical_move(&self, upper: Spot, direction: Direction) -> Option<MoveKind> {
        if !self.is_plain(upper.1)
            && let Some(kind) = self.move_by_existing_way(upper, direction)
        {
            return Some(kind);
        }
        if direction == Direction::Up { None } else { self.move_by_new_connection(upper) }
    }

    /// Finds a breach, a descent or a connection that takes the traveller between `upper` and the hex below it.
    fn move_by_existing_way(&self, upper @ (layer, at): Spot, direction: Direction) -> Option<MoveKind> {
        let map = self.map;
        if map.hex(layer.below(), at).void
            && self.is_open_breach((layer.below(), at))
            && self.may_leave_by(layer, Some(AttackVector::Breach))
        {
            return Some(MoveKind::Breach);
        }
        if map.delving_city(at).is_some_and(|city| city.owner == *self.owner)
            && map.descent(at).contains(layer)
            && self.may_leave_by(layer, None)
        {
            return Some(MoveKind::Descent);
        }
        // A connection that the traveller has the right to use is preferred to one whose right it must win.
        connections_down(map, upper)
            .filter(|(_, kind)| self.may_leave_by(layer, AttackVector::through(kind.users)))
            .filter_map(|(connection, kind)| self.move_through(connection, kind.users, upper, direction))
            .min_by_key(|kind| !matches!(kind, MoveKind::Through(_)))
    }

    /// Finds how the traveller goes from a spot to the one right above or below it.
    pub(in crate::siege) fn move_between_layers(&self, from: Spot, to: Spot) -> Option<MoveKind> {
        self.vertical_move(from.min(to), if from < to { Direction::Down } else { Direction::Up })
    }

    /// Gives the time that stepping from a spot to its cheapest free neighbour and back takes.
    fn ticks_to_step_aside(&self, spot @ (layer, at): Spot) -> Option<Ticks> {
        let beside = self.map.grid().neighbours(at).map(|next| (layer, next));
        let free = beside.filter(|next| self.blocker(*next).is_none());
        Some(free.filter_map(|next| self.ticks_to_enter(next)).min()? + self.ticks_to_enter(spot)?)
    }

    /// Gives the time at which a move ends that begins at `now`, or `None` if it cannot be made. `has_walked` says whether
    /// the traveller came to `from` on foot from a neighbour.
    #[inline(always)]
    pub(super) fn arrival(
        &self,
        from: Spot,
        to: Spot,
        kind: &MoveKind,
        now: Ticks,
        has_walked: bool,
    ) -> Option<Ticks> {
        let entering = self.ticks_to_enter(to);
        let digging = || Ticks::from(self.effort(kind).turns.0) * TICKS_PER_TURN;
        Some(match kind {
            // A shaft is seized by ending a march on it, which uses up the rest of the turn.
            MoveKind::Seized => now.next_multiple_of(TICKS_PER_TURN) + entering?,
            // A drill works from the next hex, so one that has not come from there must step aside and back.
            MoveKind::Drilled if !has_walked => now + self.ticks_to_step_aside(from)? + digging() + entering?,
            // A sapper ends up in the tunnel that they dig, but must walk through a connection.
            MoveKind::Dug if to.0 == from.0 => now + digging(),
            MoveKind::Dug | MoveKind::Drilled => now + digging() + entering.unwrap_or(TICKS_PER_TURN),
            MoveKind::Walk
            | MoveKind::Through(_)
            | MoveKind::Descent
            | MoveKind::Breach
            | MoveKind::Discovered => now + entering?,
        })
    }

    /// Gives the kind of move from a spot to a neighbour on its layer.
    #[inline]
    pub(super) fn level_move(&self, to: Spot) -> MoveKind {
        if self.can_dig(to) { MoveKind::Dug } else { MoveKind::Walk }
    }

    /// Says whether the map has anything by which the traveller's vector could leave the surface. If it has not, no
    /// search is needed to know that the caves are out of reach.
    pub(in crate::siege) fn has_way_off_surface(&self) -> bool {
        let map = self.map;
        match self.vector {
            Some(AttackVector::Breach) => map.kinds().iter().any(|kind| kind.void),
            Some(AttackVector::Shaft) => {
                map.objects.iter().any(|object| has_shaft(map, (map.surface(), object.at)))
            }
            Some(
                AttackVector::Assault | AttackVector::Tunnel | AttackVector::Sapper | AttackVector::Drill,
            )
            | None => true,
        }
    }
}
