//! What happens in a siege, and how it reads.

use std::sync::Arc;

use super::HitChance;
use crate::grid::Coord;
use crate::map::{Map, Object, Paint, Plane};
use crate::survey::Breach;
use crate::text::percent;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Roll {
    pub chance: f64,
    /// `None` where the outcome was forced.
    pub value: Option<f64>,
    pub success: bool,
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
        rule: &'static str,
    },
    /// The bookkeeping of the event before it, which a log leaves out.
    FloorChanged {
        layer: usize,
        state: usize,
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
            Happening::Hurt { object, hp } => {
                for _ in 0..map.objects.remove_at(self.at, |other| *other == **object) {
                    map.objects.add(Object { hp: *hp, ..Object::clone(object) });
                }
            }
            Happening::Lost { object } => _ = map.objects.remove_at(self.at, |other| *other == **object),
            _ => {}
        }
    }

    pub fn is_logged(&self) -> bool {
        !matches!(self.happening, Happening::FloorChanged { .. })
    }

    pub fn roll(&self) -> Option<Roll> {
        match self.happening {
            Happening::Shot { roll, .. }
            | Happening::Critical { roll }
            | Happening::CascadeTest { roll, .. } => Some(roll),
            _ => None,
        }
    }

    /// Its name in `--json`.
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
            Happening::FloorChanged { .. } => "floor_changed",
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
            Happening::CascadeTest { from, wave, roll } => {
                format!("{}: cascade wave {wave}, from {from}", either(roll, "Gives way", "Holds"))
            }
            Happening::Demolition { layer } => format!("Demolition: {} is rubble", layer_name(layer)),
            Happening::Breach(breach) => format!("Breach: {breach}"),
            Happening::Hurt { object, hp } => format!("{} drops to {hp} HP", object.title(rules)),
            Happening::Lost { object } => format!("{} is lost", object.title(rules)),
            Happening::Refused { rule } => format!("Nothing happens: {rule}"),
            Happening::FloorChanged { layer, state } => {
                format!("{} is {}", layer_name(layer), rules.states[*state].name)
            }
        }
    }

    /// Its chance and roll, or nothing if it had none.
    pub fn describe_roll(&self) -> String {
        self.roll().map_or_else(String::new, |Roll { chance, value, success }| match value {
            Some(value) => {
                format!("rolled {} {} {}", percent(value), if success { "<" } else { "≥" }, percent(chance))
            }
            None => format!("forced, at {}", percent(chance)),
        })
    }
}
