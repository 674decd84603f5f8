//! The events of a siege: what each changes on the map, and how it reads in a log.
//!
//! Applying a run's events to its map in order gives the map after the run. Logged events say what happened, and
//! bookkeeping events carry the exact changes, which a log leaves out.

use std::sync::Arc;

use super::chance::{CascadeChance, HitChance};
use super::keeper_change::KeeperChange;
use super::refusal::Refusal;
use super::timed_event::TimedEvent;
use crate::grid::Coord;
use crate::map::{LayerIndex, Map, Object, Paint, Plane};
use crate::rules::{Effort, Rules};
use crate::survey::{Breach, Spot};
use crate::text::percent;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Roll {
    pub chance: f64,
    /// The number that was rolled, or `None` where the outcome was forced.
    pub value: Option<f64>,
    pub success: bool,
}

impl std::fmt::Display for Roll {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let chance = percent(self.chance);
        let sign = if self.success { "<" } else { "≥" };
        match self.value {
            Some(value) => write!(out, "rolled {} {sign} {chance}", percent(value)),
            None => write!(out, "forced, at a chance of {chance}"),
        }
    }
}

/// An action that was done, or something that followed from one.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct CompletedAction {
    pub text: String,
    pub effort: Effort,
    /// Only a march has a route.
    pub route: Vec<Spot>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum FallCause {
    Hit,
    Critical,
    CaveIn,
    /// The plan assumes that the column falls, with no roll.
    Supposed,
    Cascade {
        from: Coord,
        wave: u32,
    },
}

/// What happened. A weapon or a state is an index into the ruleset.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum EventKind {
    /// A shot rolls for a hit on a column. If the shot was aimed at another column, this one is merely splashed.
    Shot {
        weapon: usize,
        aimed_at: Coord,
        /// This counts the shots that the column has taken, from 1.
        number: u64,
        terms: HitChance,
        roll: Roll,
    },
    Critical {
        roll: Roll,
    },
    Crack,
    PartialCollapse {
        layer: LayerIndex,
    },
    Fall {
        cause: FallCause,
    },
    CascadeTest {
        from: Coord,
        wave: u32,
        terms: CascadeChance,
        roll: Roll,
    },
    Demolition {
        layer: LayerIndex,
    },
    Breach(Breach),
    Hurt {
        object: Arc<Object>,
        hp: u8,
    },
    Lost {
        object: Arc<Object>,
    },
    /// A step could not be done at this hex.
    Refused {
        refusal: Refusal,
    },
    Done(Arc<CompletedAction>),
    KeeperChanged(Arc<KeeperChange>),
    Timed(Arc<TimedEvent>),
    /// An object goes down with a breach, unhurt. This kind and the four after it are bookkeeping.
    Sunk {
        object: Arc<Object>,
    },
    FloorChanged {
        layer: LayerIndex,
        state: usize,
    },
    Painted {
        layer: LayerIndex,
        paint: Paint,
    },
    Placed {
        object: Arc<Object>,
    },
    Removed {
        object: Arc<Object>,
    },
}

/// When an event of a timed plan happens, and by whose order.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Timing {
    pub turn: u32,
    /// The unit or the city that acted, as it was at that moment. The events of a trigger or of the upkeep have no
    /// actor.
    pub actor: Option<Arc<Object>>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Event {
    /// The index of the plan's step, or of the order in its actor's queue, counted from 0.
    pub step: usize,
    /// Events of one beat happen together: one shot, or one wave of a cascade. Beats are counted from 1.
    pub beat: usize,
    pub at: Coord,
    pub kind: EventKind,
    pub timing: Option<Arc<Timing>>,
}

impl Event {
    /// Gives the event's turn. Only the events of a timed plan have one.
    pub fn turn(&self) -> Option<u32> {
        self.timing.as_ref().map(|timing| timing.turn)
    }

    pub fn actor(&self) -> Option<&Object> {
        self.timing.as_ref()?.actor.as_deref()
    }

    pub fn timed(&self) -> Option<&TimedEvent> {
        if let EventKind::Timed(event) = &self.kind { Some(event) } else { None }
    }

    /// Gives the event's hex, unless it concerns no one hex, as a message does.
    pub fn place(&self) -> Option<Coord> {
        self.timed().is_none_or(TimedEvent::has_place).then_some(self.at)
    }

    /// Gives the route that a unit takes in this event. It is empty if none does.
    pub fn route(&self) -> &[Spot] {
        if let EventKind::Done(action) = &self.kind {
            &action.route
        } else if let Some(TimedEvent::Moved { route }) = self.timed() {
            route
        } else {
            &[]
        }
    }

    pub fn apply(&self, map: &mut Map) {
        match &self.kind {
            EventKind::FloorChanged { layer, state } => {
                let paint = Paint::Put(Plane::State, map.rules().states[*state].id.clone());
                map.paint(*layer, [self.at], &paint);
            }
            EventKind::Painted { layer, paint } => map.paint(*layer, [self.at], paint),
            EventKind::Placed { object } => map.objects.add_shared(Arc::clone(object)),
            EventKind::Timed(event) => event.apply(map),
            EventKind::Removed { object } => map.objects.remove(object),
            EventKind::Hurt { object, hp } => {
                for _ in 0..map.objects.remove_at(self.at, |other| *other == **object) {
                    map.objects.add(Object { hp: *hp, ..Object::clone(object) });
                }
            }
            EventKind::Lost { object } => {
                map.objects.remove_at(self.at, |other| *other == **object);
            }
            EventKind::Shot { .. }
            | EventKind::Critical { .. }
            | EventKind::Crack
            | EventKind::PartialCollapse { .. }
            | EventKind::Fall { .. }
            | EventKind::CascadeTest { .. }
            | EventKind::Demolition { .. }
            | EventKind::Breach(_)
            | EventKind::Refused { .. }
            | EventKind::Done(_)
            | EventKind::KeeperChanged(_)
            | EventKind::Sunk { .. } => {}
        }
    }

    /// Says whether [`Event::apply`] does anything.
    pub fn changes_map(&self) -> bool {
        use EventKind::{FloorChanged, Hurt, Lost, Painted, Placed, Removed};
        matches!(
            self.kind,
            FloorChanged { .. } | Painted { .. } | Placed { .. } | Removed { .. } | Hurt { .. } | Lost { .. }
        )
    }

    pub fn is_logged(&self) -> bool {
        !self.kind_name().is_empty()
    }

    pub fn is_damage(&self) -> bool {
        use EventKind::{Crack, Demolition, Fall, PartialCollapse};
        matches!(self.kind, Crack | PartialCollapse { .. } | Fall { .. } | Demolition { .. })
    }

    /// Gives the turns and the cost of an action or a demolition.
    pub fn effort(&self, rules: &Rules) -> Option<Effort> {
        if let EventKind::Done(action) = &self.kind {
            return Some(action.effort);
        }
        matches!(self.kind, EventKind::Demolition { .. }).then_some(rules.efforts.demolish)
    }

    pub fn roll(&self) -> Option<Roll> {
        use EventKind::{CascadeTest, Critical, Shot};
        let (Shot { roll, .. } | Critical { roll } | CascadeTest { roll, .. }) = self.kind else {
            return None;
        };
        Some(roll)
    }

    /// Gives the name of the event's kind in `--json`. It is empty for bookkeeping.
    pub fn kind_name(&self) -> &'static str {
        match &self.kind {
            EventKind::Timed(event) => event.kind_name(),
            EventKind::Shot { .. } => "shot",
            EventKind::Critical { .. } => "critical",
            EventKind::Crack => "crack",
            EventKind::PartialCollapse { .. } => "partial_collapse",
            EventKind::Fall { .. } => "full_collapse",
            EventKind::CascadeTest { .. } => "cascade",
            EventKind::Demolition { .. } => "demolition",
            EventKind::Breach(_) => "breach",
            EventKind::Hurt { .. } => "hurt",
            EventKind::Lost { .. } => "lost",
            EventKind::Refused { .. } => "refused",
            EventKind::Done(_) => "done",
            EventKind::KeeperChanged(_) => "keeper",
            EventKind::Sunk { .. }
            | EventKind::FloorChanged { .. }
            | EventKind::Painted { .. }
            | EventKind::Placed { .. }
            | EventKind::Removed { .. } => "",
        }
    }

    pub fn describe(&self, map: &Map) -> String {
        let rules = map.rules();
        let layer_name = |layer: &LayerIndex| &map.layer(*layer).kind.name;
        let either = |roll: &Roll, success, failure| if roll.success { success } else { failure };
        let title = |object: &Object| {
            if self.timing.is_some() { object.own_name(rules) } else { object.title(rules) }
        };
        let by_actor = self.actor().map(|actor| format!("{}: ", title(actor))).unwrap_or_default();
        match &self.kind {
            EventKind::Timed(event) => event.describe(map, self.actor()),
            EventKind::Shot { weapon, aimed_at, number, roll, .. } => {
                let weapon = by_actor + &rules.weapons[*weapon].name;
                let result = either(roll, "hits", "does no harm");
                if *aimed_at == self.at {
                    format!("{weapon} shot {number} {result}")
                } else {
                    format!(
                        "{weapon} splash from {aimed_at} {result}, and counts as shot {number} at this \
                         column"
                    )
                }
            }
            EventKind::Critical { roll } => either(roll, "Critical hit", "Not a critical hit").into(),
            EventKind::Crack => "Crack: every hollow floor cracks".into(),
            EventKind::PartialCollapse { layer } => {
                format!("Partial collapse: {} is rubble", layer_name(layer))
            }
            EventKind::Fall { cause } => match cause {
                FallCause::Hit => "Full collapse: the column falls".into(),
                FallCause::Critical => "Full collapse: the critical hit brings the whole column down".into(),
                FallCause::CaveIn => "Full collapse: the column caves in".into(),
                FallCause::Supposed => "Full collapse: the plan makes the column fall, with no roll".into(),
                FallCause::Cascade { from, .. } => format!("Full collapse: pulled down by {from}"),
            },
            EventKind::CascadeTest { from, wave, roll, .. } => {
                format!("{}: cascade wave {wave}, from {from}", either(roll, "Gives way", "Holds"))
            }
            EventKind::Demolition { layer } => format!("Demolition: {} is rubble", layer_name(layer)),
            EventKind::Breach(breach) => format!("Breach: {breach}"),
            EventKind::Hurt { object, hp } => format!("{} drops to {hp} HP", title(object)),
            EventKind::Lost { object } => format!("{} is lost", title(object)),
            EventKind::Refused { refusal } if self.actor().is_some() => {
                format!("{by_actor}order {} is refused: {refusal}", self.step + 1)
            }
            EventKind::Refused { refusal } => format!("Nothing happens: {refusal}"),
            EventKind::Done(action) => action.text.clone(),
            EventKind::KeeperChanged(change) => change.describe(map),
            EventKind::Sunk { .. }
            | EventKind::FloorChanged { .. }
            | EventKind::Painted { .. }
            | EventKind::Placed { .. }
            | EventKind::Removed { .. } => String::new(),
        }
    }

    /// Gives the event's chance and roll, or its turns and cost. It is empty for an event with neither.
    pub fn detail(&self, rules: &Rules) -> String {
        if let Some(roll) = self.roll() {
            return roll.to_string();
        }
        if let Some(event) = self.timed() {
            return event.detail();
        }
        match self.effort(rules) {
            Some(effort) if effort != Effort::default() => effort.to_string(),
            Some(_) | None => String::new(),
        }
    }

    /// Writes the event as a line of a log in plain text.
    pub fn line(&self, map: &Map) -> String {
        let line = format!(
            "{:<10} {}",
            self.place().map(|at| at.to_string()).unwrap_or_default(),
            self.describe(map)
        );
        let detail = self.detail(map.rules());
        if detail.is_empty() { line } else { format!("{line} ({detail})") }
    }
}
