//! What a plan expects: of its one run, and of its odds. `analysis::verdict` judges them.

use serde::{Deserialize, Serialize};

use super::outcome::Change;
use super::{AttackVector, Target};
use crate::error::Result;
use crate::id::Id;
use crate::map::{Class, Map};
use crate::rules::Effort;
use crate::text::{counted, percent, ron_line};

/// What a siege costs its victim.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Loss {
    #[default]
    Columns,
    Units,
    Buildings,
    Connections,
}

impl Loss {
    pub const ALL: [Self; 4] = [Self::Columns, Self::Units, Self::Buildings, Self::Connections];

    pub fn plural(self) -> &'static str {
        ["columns", "units", "buildings", "connections"][self as usize]
    }

    pub fn counted(self, count: usize) -> String {
        counted(count, self.plural().trim_end_matches('s'), self.plural())
    }
}

/// What a figure must be over, and under.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Bounds(pub Option<f64>, pub Option<f64>);

impl Bounds {
    pub fn hold(self, value: f64) -> bool {
        self.0.is_none_or(|over| value > over) && self.1.is_none_or(|under| value < under)
    }

    fn describe(self, show: fn(f64) -> String) -> String {
        let ends =
            [self.0.map(|it| format!("over {}", show(it))), self.1.map(|it| format!("under {}", show(it)))];
        Vec::from_iter(ends.into_iter().flatten()).join(" and ")
    }

    fn check(self, most: f64) -> Check {
        let Self(over, under) = self;
        let wrong = [("over", over), ("under", under)]
            .into_iter()
            .find(|(_, it)| it.is_some_and(|it| !(0.0..=most).contains(&it)));
        match wrong {
            Some((field, _)) if most == 1.0 => Err((field, "a chance is from 0 to 1".into())),
            Some((field, _)) => Err((field, "a mean is a number from 0 up".into())),
            None if over.or(under).is_none() => Err(("under", "give `under`, `over` or both".into())),
            None => Ok(()),
        }
    }
}

/// The field at fault, and why.
type Check = Result<(), (&'static str, String)>;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) enum Expectation {
    State {
        at: Target,
        layer: Id,
        is: Id,
    },
    Falls {
        at: Target,
    },
    Stands {
        at: Target,
    },
    Lives {
        unit: Id,
    },
    Dies {
        unit: Id,
    },
    UnitAt {
        unit: Id,
        at: Target,
        layer: Id,
    },
    Breach {
        at: Target,
    },
    NoBreach {
        #[serde(default, skip_serializing_if = "Option::is_none")]
        at: Option<Target>,
    },
    Route {
        unit: Id,
        to: Target,
        layer: Id,
    },
    NoRoute {
        unit: Id,
        to: Target,
        layer: Id,
    },
    WayIn {
        city: Id,
        attacker: Id,
        by: AttackVector,
    },
    NoWayIn {
        city: Id,
        attacker: Id,
        by: AttackVector,
    },
    /// Steps are counted from 1.
    Done {
        step: usize,
    },
    Refused {
        step: usize,
    },
    Lost {
        of: Loss,
        count: usize,
    },
    /// The run makes these changes and no other, and its work takes this effort.
    Outcome {
        #[serde(default)]
        effort: Effort,
        changes: Vec<Change>,
    },
    Chance {
        at: Target,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        over: Option<f64>,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        under: Option<f64>,
    },
    Mean {
        of: Loss,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        over: Option<f64>,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        under: Option<f64>,
    },
}

impl Expectation {
    pub fn is_about_odds(&self) -> bool {
        matches!(self, Self::Chance { .. } | Self::Mean { .. })
    }

    /// The oldest format of plan that can hold this expectation.
    pub(super) fn format(&self) -> u32 {
        if matches!(self, Self::Outcome { .. }) { 3 } else { 2 }
    }

    /// The expectation as a plan's file holds it. Only an outcome takes more than one line.
    pub(super) fn text(&self) -> Result<String> {
        let Self::Outcome { effort, changes } = self else { return ron_line(self) };
        let mut text = String::from("Outcome(");
        if *effort != Effort::default() {
            text += &format!("effort: {}, ", ron_line(effort)?);
        }
        text += "changes: [\n";
        for change in changes {
            for line in change.lines()? {
                text += &format!("            {line}\n");
            }
        }
        Ok(text + "        ])")
    }

    pub fn target_mut(&mut self) -> Option<&mut Target> {
        match self {
            Self::State { at, .. } | Self::Falls { at } | Self::Stands { at } | Self::UnitAt { at, .. } => {
                Some(at)
            }
            Self::Breach { at } | Self::Chance { at, .. } => Some(at),
            Self::Route { to, .. } | Self::NoRoute { to, .. } => Some(to),
            Self::NoBreach { at } => at.as_mut(),
            _ => None,
        }
    }

    pub fn describe(&self) -> String {
        match self {
            Self::State { at, layer, is } => format!("{at} on {} is {}", layer.title(), is.title()),
            Self::Falls { at } => format!("{at} falls"),
            Self::Stands { at } => format!("{at} stands"),
            Self::Lives { unit } => format!("{unit} lives"),
            Self::Dies { unit } => format!("{unit} dies"),
            Self::UnitAt { unit, at, layer } => format!("{unit} ends at {at} on {}", layer.title()),
            Self::Breach { at } => format!("a breach at {at}"),
            Self::NoBreach { at } => {
                at.as_ref().map_or("no breach".into(), |at| format!("no breach at {at}"))
            }
            Self::Route { unit, to, layer } => format!("{unit} can reach {to} on {}", layer.title()),
            Self::NoRoute { unit, to, layer } => format!("{unit} cannot reach {to} on {}", layer.title()),
            Self::WayIn { city, attacker, by } => format!("{}: a way into {city} for {attacker}", by.name()),
            Self::NoWayIn { city, attacker, by } => {
                format!("{}: no way into {city} for {attacker}", by.name())
            }
            Self::Done { step } => format!("step {step} is done"),
            Self::Refused { step } => format!("step {step} is refused"),
            Self::Lost { of, count } => format!("{} lost", of.counted(*count)),
            Self::Outcome { changes, .. } => {
                let count = changes.iter().map(Change::hex_count).sum();
                format!("the run makes the {} pinned, and no other", counted(count, "change", "changes"))
            }
            Self::Chance { at, over, under } => {
                format!("{at} falls in {} of runs", Bounds(*over, *under).describe(percent))
            }
            Self::Mean { of, over, under } => {
                format!(
                    "{} {} lost on average",
                    Bounds(*over, *under).describe(|it| it.to_string()),
                    of.plural()
                )
            }
        }
    }

    pub(super) fn check(&self, map: &Map, steps: usize) -> Check {
        let field = |field, check: Result<(), String>| check.map_err(|cause| (field, cause));
        let unit = |id| field("unit", map.require_object(Class::Unit, id).map(drop).map_err(String::from));
        let layer = |id| field("layer", map.require_layer(id).map(drop).map_err(String::from));
        let name = if matches!(self, Self::Route { .. } | Self::NoRoute { .. }) { "to" } else { "at" };
        self.clone().target_mut().map_or(Ok(()), |at| field(name, at.hexes(map).map(drop)))?;
        match self {
            Self::State { layer: id, is, .. } => layer(id).and(field(
                "is",
                map.rules().states.require("state", is.as_str()).map(drop).map_err(String::from),
            )),
            Self::Lives { unit: id } | Self::Dies { unit: id } => unit(id),
            Self::UnitAt { unit: id, layer: on, .. }
            | Self::Route { unit: id, layer: on, .. }
            | Self::NoRoute { unit: id, layer: on, .. } => unit(id).and(layer(on)),
            Self::WayIn { city, attacker, .. } | Self::NoWayIn { city, attacker, .. } => {
                field("city", map.require_object(Class::City, city).map(drop).map_err(String::from))?;
                field("attacker", super::travel::attacking_player(map, attacker).map(drop))
            }
            Self::Done { step } | Self::Refused { step } if !(1..=steps).contains(step) => {
                Err(("step", format!("the plan has {}", counted(steps, "step", "steps"))))
            }
            Self::Outcome { changes, .. } => {
                field("changes", changes.iter().try_for_each(|change| change.check(map)))
            }
            Self::Chance { over, under, .. } => Bounds(*over, *under).check(1.0),
            Self::Mean { over, under, .. } => Bounds(*over, *under).check(f64::MAX),
            _ => Ok(()),
        }
    }
}
