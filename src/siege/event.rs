//! What happens in a siege, and how it reads.

use std::borrow::Cow;
use std::sync::Arc;

use super::chance::{CascadeChance, HitChance};
use super::keeper_change::KeeperChange;
use crate::grid::Coord;
use crate::map::{LayerIndex, Map, Object, Paint, Plane};
use crate::rules::{Effort, Rules};
use crate::survey::{Breach, Spot};
use crate::text::percent;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Roll {
    pub chance: f64,
    /// `None` where the outcome was forced.
    pub value: Option<f64>,
    pub success: bool,
}

impl std::fmt::Display for Roll {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let (chance, sign) = (percent(self.chance), if self.success { "<" } else { "≥" });
        match self.value {
            Some(value) => write!(out, "rolled {} {sign} {chance}", percent(value)),
            None => write!(out, "forced, at {chance}"),
        }
    }
}

/// Work that was done.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct CompletedAction {
    pub text: String,
    pub effort: Effort,
    /// That of a march.
    pub route: Vec<Spot>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum FallCause {
    Hit,
    Critical,
    CaveIn,
    /// The plan supposes that it falls.
    Supposed,
    Cascade {
        from: Coord,
        wave: u32,
    },
}

/// Weapons and states are indices into the ruleset, layers into the map.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum EventKind {
    Shot {
        weapon: usize,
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
    /// A step that could not act, and the rule that stopped it.
    Refused {
        rule: Cow<'static, str>,
    },
    Done(Arc<CompletedAction>),
    KeeperChanged(Arc<KeeperChange>),
    /// The rest are bookkeeping, which a log leaves out. This one is an object that goes down with a breach, unhurt.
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

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Event {
    /// The plan's step, from 0.
    pub step: usize,
    /// Events of one beat happen together: one shot, or one wave of a cascade. From 1.
    pub beat: usize,
    pub at: Coord,
    pub kind: EventKind,
}

impl Event {
    pub fn apply(&self, map: &mut Map) {
        match &self.kind {
            EventKind::FloorChanged { layer, state } => {
                let paint = Paint::Put(Plane::State, map.rules().states[*state].id.clone());
                map.paint(*layer, [self.at], &paint);
            }
            EventKind::Painted { layer, paint } => map.paint(*layer, [self.at], paint),
            EventKind::Placed { object } => map.objects.add(Object::clone(object)),
            EventKind::Removed { object } => map.objects.remove(object),
            EventKind::Hurt { object, hp } => {
                for _ in 0..map.objects.remove_at(self.at, |other| *other == **object) {
                    map.objects.add(Object { hp: *hp, ..Object::clone(object) });
                }
            }
            EventKind::Lost { object } => _ = map.objects.remove_at(self.at, |other| *other == **object),
            _ => {}
        }
    }

    /// Whether [`Event::apply`] does anything.
    pub fn changes_map(&self) -> bool {
        use EventKind::*;
        matches!(
            self.kind,
            FloorChanged { .. } | Painted { .. } | Placed { .. } | Removed { .. } | Hurt { .. } | Lost { .. }
        )
    }

    pub fn is_logged(&self) -> bool {
        !self.kind_name().is_empty()
    }

    pub fn is_damage(&self) -> bool {
        use EventKind::*;
        matches!(self.kind, Crack | PartialCollapse { .. } | Fall { .. } | Demolition { .. })
    }

    /// The turns and the cost of work.
    pub fn effort(&self, rules: &Rules) -> Option<Effort> {
        match &self.kind {
            EventKind::Done(action) => Some(action.effort),
            EventKind::Demolition { .. } => Some(rules.efforts.demolish),
            _ => None,
        }
    }

    pub fn roll(&self) -> Option<Roll> {
        match self.kind {
            EventKind::Shot { roll, .. }
            | EventKind::Critical { roll }
            | EventKind::CascadeTest { roll, .. } => Some(roll),
            _ => None,
        }
    }

    /// Its name in `--json`. Bookkeeping has none.
    pub fn kind_name(&self) -> &'static str {
        match self.kind {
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
            _ => "",
        }
    }

    pub fn describe(&self, map: &Map) -> String {
        let rules = map.rules();
        let layer_name = |layer: &LayerIndex| &map.layer(*layer).kind.name;
        let either = |roll: &Roll, success, failure| if roll.success { success } else { failure };
        match &self.kind {
            EventKind::Shot { weapon, number, roll, .. } => {
                format!(
                    "{} shot {number} {}",
                    rules.weapons[*weapon].name,
                    either(roll, "hits", "does no harm")
                )
            }
            EventKind::Critical { roll } => either(roll, "Critical hit", "Not a critical").into(),
            EventKind::Crack => "Crack: every hollow floor cracks".into(),
            EventKind::PartialCollapse { layer } => {
                format!("Partial collapse: {} is rubble", layer_name(layer))
            }
            EventKind::Fall { cause } => match cause {
                FallCause::Hit => "Full collapse: the column falls".into(),
                FallCause::Critical => "Full collapse: the critical brings it all down".into(),
                FallCause::CaveIn => "Full collapse: the column caves in".into(),
                FallCause::Supposed => "Full collapse: the plan supposes that it falls".into(),
                FallCause::Cascade { from, .. } => format!("Full collapse: pulled down by {from}"),
            },
            EventKind::CascadeTest { from, wave, roll, .. } => {
                format!("{}: cascade wave {wave}, from {from}", either(roll, "Gives way", "Holds"))
            }
            EventKind::Demolition { layer } => format!("Demolition: {} is rubble", layer_name(layer)),
            EventKind::Breach(breach) => format!("Breach: {breach}"),
            EventKind::Hurt { object, hp } => format!("{} drops to {hp} HP", object.title(rules)),
            EventKind::Lost { object } => format!("{} is lost", object.title(rules)),
            EventKind::Refused { rule } => format!("Nothing happens: {rule}"),
            EventKind::Done(action) => action.text.clone(),
            EventKind::KeeperChanged(change) => change.describe(map),
            _ => String::new(),
        }
    }

    /// Its chance and roll, or its turns and cost, or nothing.
    pub fn detail(&self, rules: &Rules) -> String {
        let effort =
            || self.effort(rules).filter(|effort| *effort != Effort::default()).map(|it| it.to_string());
        self.roll().map(|roll| roll.to_string()).or_else(effort).unwrap_or_default()
    }

    /// As a log in plain text has it.
    pub fn line(&self, map: &Map) -> String {
        let detail = Some(self.detail(map.rules())).filter(|it| !it.is_empty()).map(|it| format!(" ({it})"));
        format!("{:<10} {}{}", self.at.to_string(), self.describe(map), detail.unwrap_or_default())
    }
}
