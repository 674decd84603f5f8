//! Applies the events of a run to its map, and keeps up with all that follows from them: where each unit is, what each
//! player earns, what is lost, and which routes may have changed.

use std::collections::BTreeSet;
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::setup::{Setup, is_hot};
use crate::grid::Coord;
use crate::id::{Id, PlayerId};
use crate::map::{Class, LayerIndex, Map, Object, Plane};
use crate::rules::Yields;
use crate::siege::event::{Event, EventKind, Timing};
use crate::siege::event_list::EventList;
use crate::siege::losses::Losses;
use crate::siege::timed_event::TimedEvent;
use crate::siege::travel::Router;
use crate::survey::{HexValue, Spot};

/// A unit or a city as it now stands on the map.
#[derive(Clone)]
pub(super) struct Body {
    pub object: Arc<Object>,
    pub spot: Spot,
    /// An index into the ruleset's units. A city has none, and nor has a unit of an unknown kind.
    pub kind: Option<usize>,
}

impl Body {
    pub fn of(map: &Map, object: &Arc<Object>) -> Option<Self> {
        let kind = map.rules().units.position(object.kind.as_str()).filter(|_| object.class == Class::Unit);
        Some(Self { object: Arc::clone(object), spot: (map.layer_index(&object.layer)?, object.at), kind })
    }
}

/// The place of one unit or city in the ledger. It stays the same through a run.
#[derive(Default)]
pub(super) struct Slot {
    pub body: Option<Body>,
    pub is_lost: bool,
}

pub(super) struct Ledger<'a> {
    setup: &'a Setup,
    /// Only the units and cities that act or change have slots. Any other is as the setup has it.
    pub slots: Vec<Slot>,
    slot_indices: FxHashMap<(Class, Id), usize>,
    pub unit_counts: FxHashMap<PlayerId, usize>,
    pub hot_spots: BTreeSet<Spot>,
    incomes: FxHashMap<PlayerId, Yields>,
    /// The yields of these columns are left out of `incomes`, and are added again when those are next wanted.
    uncounted_columns: FxHashSet<Coord>,
    pub owner_changes: Vec<Spot>,
    pub losses: Losses,
    pub fallen: Vec<Coord>,
    pub has_fallen: FxHashSet<Coord>,
    pub router: Router,
    /// The columns whose ways in or out have changed. A route is out of date if this list has grown since the route was
    /// found.
    pub rerouted_columns: Vec<Coord>,
    pub event_count: usize,
    /// The number of bytes of messages, names and properties that the events have copied.
    pub copied_bytes: usize,
    /// The events are kept only for a timeline. Each is given the present `timing`.
    pub events: Option<EventList>,
    pub timing: Option<Arc<Timing>>,
}

impl<'a> Ledger<'a> {
    pub fn new(setup: &'a Setup) -> Self {
        Self {
            setup,
            slots: Vec::new(),
            slot_indices: FxHashMap::default(),
            unit_counts: FxHashMap::default(),
            hot_spots: BTreeSet::new(),
            incomes: FxHashMap::default(),
            uncounted_columns: FxHashSet::default(),
            owner_changes: Vec::new(),
            losses: Losses::default(),
            fallen: Vec::new(),
            has_fallen: FxHashSet::default(),
            router: Router::new(&setup.map),
            rerouted_columns: Vec::new(),
            event_count: 0,
            copied_bytes: 0,
            events: None,
            timing: None,
        }
    }

    /// Goes back to the start of a run.
    pub fn reset(&mut self) {
        for at in self.rerouted_columns.drain(..) {
            self.router.ground_changed(&self.setup.map, at);
        }
        self.router.hexes_searched = 0;
        self.slots.clear();
        self.slot_indices.clear();
        self.unit_counts.clone_from(&self.setup.unit_counts);
        self.hot_spots.clone_from(&self.setup.hot_spots);
        self.incomes.clone_from(&self.setup.incomes);
        self.uncounted_columns.clear();
        self.owner_changes.clear();
        self.losses = Losses::default();
        self.fallen.clear();
        self.has_fallen.clear();
        self.event_count = 0;
        self.copied_bytes = 0;
    }

    pub fn slot_of(&mut self, class: Class, id: &Id) -> usize {
        *self.slot_indices.entry((class, id.clone())).or_insert_with_key(|key| {
            let body = self.setup.objects.get(key).and_then(|object| Body::of(&self.setup.map, object));
            self.slots.push(Slot { body, is_lost: false });
            self.slots.len() - 1
        })
    }

    /// Finds a unit or a city that is on the map.
    pub fn find(&self, class: Class, id: &Id) -> Option<Body> {
        let key = (class, id.clone());
        match self.slot_indices.get(&key) {
            Some(slot) => self.slots[*slot].body.clone(),
            None => Body::of(&self.setup.map, self.setup.objects.get(&key)?),
        }
    }

    pub fn is_lost(&self, unit: &Id) -> bool {
        self.slot_indices.get(&(Class::Unit, unit.clone())).is_some_and(|slot| self.slots[*slot].is_lost)
    }

    /// Says whether any unit or city has the id, or has had it in this run.
    pub fn is_taken(&self, id: &Id) -> bool {
        self.find(Class::Unit, id).is_some() || self.find(Class::City, id).is_some() || self.is_lost(id)
    }

    /// Adds a column's yields to its owners' incomes, or takes them away if `sign` is -1.
    fn count_yields(&mut self, map: &Map, at: Coord, sign: i32) {
        for layer in map.layer_indices().filter(|layer| !map.hex(*layer, at).owner.is_none()) {
            let Yields { food, production, trade, gold } = HexValue::at(map, layer, at).yields;
            let [food, production, trade, gold] =
                [food, production, trade, gold].map(|amount| amount.saturating_mul(sign));
            *self.incomes.entry(map.hex(layer, at).owner.clone()).or_default() +=
                Yields { food, production, trade, gold };
        }
    }

    pub fn incomes(&mut self, map: &Map) -> &FxHashMap<PlayerId, Yields> {
        for at in std::mem::take(&mut self.uncounted_columns) {
            self.count_yields(map, at, 1);
        }
        &self.incomes
    }

    fn before_yields_change(&mut self, map: &Map, at: Coord) {
        if self.uncounted_columns.insert(at) {
            self.count_yields(map, at, -1);
        }
    }

    fn reroute(&mut self, map: &Map, at: Coord) {
        self.router.ground_changed(map, at);
        self.rerouted_columns.push(at);
    }

    pub fn apply(&mut self, map: &mut Map, event: Event) {
        let at = event.at;
        self.event_count += 1;
        self.copied_bytes += event.timed().map_or(0, TimedEvent::text_bytes);
        self.losses.count(&event);
        if let EventKind::FloorChanged { layer, .. } | EventKind::Painted { layer, .. } = event.kind {
            self.change_hex(map, layer, &event);
        } else if let EventKind::Placed { object } = &event.kind {
            self.change_object(map, object, Some(object), &event);
        } else if let EventKind::Removed { object } | EventKind::Lost { object } = &event.kind {
            self.change_object(map, object, None, &event);
        } else if let EventKind::Hurt { object, hp } = &event.kind {
            self.change_object(
                map,
                object,
                Some(&Arc::new(Object { hp: *hp, ..Object::clone(object) })),
                &event,
            );
        } else if let EventKind::Fall { .. } = event.kind {
            self.fallen.push(at);
            self.has_fallen.insert(at);
        } else if let Some(TimedEvent::Learns { .. }) = event.timed() {
            // A tech can open shafts, so every route is found again.
            self.reroute(map, at);
        }
        if let Some(events) = &mut self.events {
            events.push(Event { timing: self.timing.clone(), ..event });
        }
    }

    fn change_hex(&mut self, map: &mut Map, layer: LayerIndex, event: &Event) {
        let at = event.at;
        self.before_yields_change(map, at);
        let cell_before = map.layer(layer).cell(at);
        event.apply(map);
        let old = map.kind(cell_before);
        let new = map.hex(layer, at);
        // An owner or a discovery changes no route, except through a connection.
        let has_connection = || map.objects.at(at).iter().any(|object| object.class == Class::Connection);
        if (old.passable, old.hollow, old.void, old.terrain)
            != (new.passable, new.hollow, new.void, new.terrain)
            || old.content[Plane::Extras] != new.content[Plane::Extras]
            || has_connection()
        {
            self.reroute(map, at);
        }
        if old.owner != new.owner {
            self.owner_changes.push((layer, at));
        }
        if is_hot(map, (layer, at)) {
            self.hot_spots.insert((layer, at));
        }
    }

    /// Applies an event that changes `object`. `after` is what the object becomes, or `None` if it is removed.
    fn change_object(&mut self, map: &mut Map, object: &Object, after: Option<&Arc<Object>>, event: &Event) {
        if object.class == Class::City {
            self.before_yields_change(map, object.at);
        }
        event.apply(map);
        if matches!(object.class, Class::City | Class::Connection) {
            self.reroute(map, object.at);
        }
        self.copied_bytes += after.map_or(0, |after| after.text_bytes());
        let body = after.and_then(|after| Body::of(map, after));
        if let Some(body) = &body {
            self.router.object_placed(map, body.spot);
            if is_hot(map, body.spot) {
                self.hot_spots.insert(body.spot);
            }
        }
        if !object.class.has_id() {
            return;
        }
        let slot = self.slot_of(object.class, &object.id);
        let slot = &mut self.slots[slot];
        if object.class == Class::Unit {
            let count = self.unit_counts.entry(object.owner.clone()).or_default();
            *count = (*count + usize::from(body.is_some())).saturating_sub(slot.body.is_some().into());
        }
        *slot = Slot { body, is_lost: matches!(event.kind, EventKind::Lost { .. }) };
    }
}
