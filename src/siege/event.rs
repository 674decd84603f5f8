//! What happens in a siege, and how it reads.

use std::borrow::Cow;
use std::sync::Arc;

use super::chance::{CascadeChance, HitChance};
use super::keeper_change::KeeperChange;
use crate::grid::Coord;
use crate::map::{Map, Object, Paint, Plane};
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
pub(crate) struct Deed {
    pub text: String,
    pub effort: Effort,
    /// That of a march.
    pub route: Vec<Spot>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Cause {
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
pub(crate) enum Happening {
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
        layer: usize,
    },
    Fall {
        cause: Cause,
    },
    CascadeTest {
        from: Coord,
        wave: u32,
        terms: CascadeChance,
        roll: Roll,
    },
    Demolition {
        layer: usize,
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
    Done(Arc<Deed>),
    KeeperChanged(Arc<KeeperChange>),
    /// The rest are bookkeeping, which a log leaves out. This one is an object that goes down with a breach, unhurt.
    Sunk {
        object: Arc<Object>,
    },
    FloorChanged {
        layer: usize,
        state: usize,
    },
    Painted {
        layer: usize,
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
    pub happening: Happening,
}

impl Event {
    pub fn apply(&self, map: &mut Map) {
        match &self.happening {
            Happening::FloorChanged { layer, state } => {
                let paint = Paint::Put(Plane::State, map.rules().states[*state].id.clone());
                map.paint(*layer, [self.at], &paint);
            }
            Happening::Painted { layer, paint } => map.paint(*layer, [self.at], paint),
            Happening::Placed { object } => map.objects.add(Object::clone(object)),
            Happening::Removed { object } => map.objects.remove(object),
            Happening::Hurt { object, hp } => {
                for _ in 0..map.objects.remove_at(self.at, |other| *other == **object) {
                    map.objects.add(Object { hp: *hp, ..Object::clone(object) });
                }
            }
            Happening::Lost { object } => _ = map.objects.remove_at(self.at, |other| *other == **object),
            _ => {}
        }
    }

    /// Whether [`Event::apply`] does anything.
    pub fn changes_map(&self) -> bool {
        use Happening::*;
        matches!(
            self.happening,
            FloorChanged { .. } | Painted { .. } | Placed { .. } | Removed { .. } | Hurt { .. } | Lost { .. }
        )
    }

    pub fn is_logged(&self) -> bool {
        !self.kind().is_empty()
    }

    pub fn is_damage(&self) -> bool {
        use Happening::*;
        matches!(self.happening, Crack | PartialCollapse { .. } | Fall { .. } | Demolition { .. })
    }

    /// The turns and the cost of work.
    pub fn effort(&self, rules: &Rules) -> Option<Effort> {
        match &self.happening {
            Happening::Done(deed) => Some(deed.effort),
            Happening::Demolition { .. } => Some(rules.efforts.demolish),
            _ => None,
        }
    }

    pub fn roll(&self) -> Option<Roll> {
        match self.happening {
            Happening::Shot { roll, .. }
            | Happening::Critical { roll }
            | Happening::CascadeTest { roll, .. } => Some(roll),
            _ => None,
        }
    }

    /// Its name in `--json`. Bookkeeping has none.
    pub fn kind(&self) -> &'static str {
        match self.happening {
            Happening::Shot { .. } => "shot",
            Happening::Critical { .. } => "critical",
            Happening::Crack => "crack",
            Happening::PartialCollapse { .. } => "partial_collapse",
            Happening::Fall { .. } => "full_collapse",
            Happening::CascadeTest { .. } => "cascade",
            Happening::Demolition { .. } => "demolition",
            Happening::Breach(_) => "breach",
            Happening::Hurt { .. } => "hurt",
            Happening::Lost { .. } => "lost",
            Happening::Refused { .. } => "refused",
            Happening::Done(_) => "done",
            Happening::KeeperChanged(_) => "keeper",
            _ => "",
        }
    }

    pub fn describe(&self, map: &Map) -> String {
        let rules = map.rules();
        let layer_name = |layer: &usize| &map.layers()[*layer].kind.name;
        let either = |roll: &Roll, success, failure| if roll.success { success } else { failure };
        match &self.happening {
            Happening::Shot { weapon, number, roll, .. } => {
                format!(
                    "{} shot {number} {}",
                    rules.weapons[*weapon].name,
                    either(roll, "hits", "does no harm")
                )
            }
            Happening::Critical { roll } => either(roll, "Critical hit", "Not a critical").into(),
            Happening::Crack => "Crack: every hollow floor cracks".into(),
            Happening::PartialCollapse { layer } => {
                format!("Partial collapse: {} is rubble", layer_name(layer))
            }
            Happening::Fall { cause } => match cause {
                Cause::Hit => "Full collapse: the column falls".into(),
                Cause::Critical => "Full collapse: the critical brings it all down".into(),
                Cause::CaveIn => "Full collapse: the column caves in".into(),
                Cause::Supposed => "Full collapse: the plan supposes that it falls".into(),
                Cause::Cascade { from, .. } => format!("Full collapse: pulled down by {from}"),
            },
            Happening::CascadeTest { from, wave, roll, .. } => {
                format!("{}: cascade wave {wave}, from {from}", either(roll, "Gives way", "Holds"))
            }
            Happening::Demolition { layer } => format!("Demolition: {} is rubble", layer_name(layer)),
            Happening::Breach(breach) => format!("Breach: {breach}"),
            Happening::Hurt { object, hp } => format!("{} drops to {hp} HP", object.title(rules)),
            Happening::Lost { object } => format!("{} is lost", object.title(rules)),
            Happening::Refused { rule } => format!("Nothing happens: {rule}"),
            Happening::Done(deed) => deed.text.clone(),
            Happening::KeeperChanged(change) => change.describe(map),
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
