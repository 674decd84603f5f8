//! What a plan expects of its one run and of its odds. `analysis::verdict` judges these expectations.
//!
//! A plan's file stores the names of the variants and fields here, so they are never renamed.

use serde::{Deserialize, Serialize};

use super::outcome::Change;
use super::plan_error::{FieldError, PlanError, check_field};
use super::{AttackVector, Target, attacking_player};
use crate::error::Result;
use crate::id::{Id, PlayerId};
use crate::map::{Class, ClauseField, Condition, Input, Names, Referent, Visit};
use crate::rules::Effort;
use crate::text::{counted, percent, ron_line};

/// A kind of thing that a siege costs its victim.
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

    /// Gives the loss's index in [`Loss::ALL`].
    pub(super) fn index(self) -> usize {
        match self {
            Self::Columns => 0,
            Self::Units => 1,
            Self::Buildings => 2,
            Self::Connections => 3,
        }
    }

    pub fn plural(self) -> &'static str {
        match self {
            Self::Columns => "columns",
            Self::Units => "units",
            Self::Buildings => "buildings",
            Self::Connections => "connections",
        }
    }

    /// Gives the key by which JSON and CSV name the loss.
    pub fn json_key(self) -> &'static str {
        if self == Self::Columns { "fallen" } else { self.plural() }
    }

    pub fn counted(self, count: usize) -> String {
        counted(count, self.plural().trim_end_matches('s'), self.plural())
    }
}

/// The lower and the upper bound on a figure, each of which is optional. Both bounds are exclusive.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Bounds(pub Option<f64>, pub Option<f64>);

impl Bounds {
    pub fn hold(self, value: f64) -> bool {
        let Self(over, under) = self;
        over.is_none_or(|over| value > over) && under.is_none_or(|under| value < under)
    }

    /// Lists the bounds that are given, each with the name of its field.
    fn given(self) -> impl Iterator<Item = (&'static str, f64)> {
        let Self(over, under) = self;
        [("over", over), ("under", under)].into_iter().filter_map(|(field, bound)| Some((field, bound?)))
    }

    fn describe(self, show: fn(f64) -> String) -> String {
        let bounds: Vec<_> = self.given().map(|(field, bound)| format!("{field} {}", show(bound))).collect();
        bounds.join(" and ")
    }

    /// Checks that there is a bound, and that each bound is from 0 to `max`.
    fn check(self, max: f64, out_of_range: PlanError) -> Result<(), FieldError> {
        if let Some((field, _)) = self.given().find(|(_, bound)| !(0.0..=max).contains(bound)) {
            return Err(FieldError::new(field, out_of_range));
        }
        if self.given().next().is_none() {
            return Err(FieldError::new("under", PlanError::MissingBounds));
        }
        Ok(())
    }
}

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
    /// The run makes these changes and no other, and its steps take this effort.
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
    /// The condition holds at some moment up to the end of this turn. This variant and the later ones are only for
    /// timed plans.
    By {
        turn: u32,
        that: Condition,
    },
    /// The condition holds at the end of this turn, or at the end of the run if that comes first.
    On {
        turn: u32,
        that: Condition,
    },
    /// The first condition holds in an earlier phase than the second, or the second never does.
    Before {
        first: Condition,
        second: Condition,
    },
    /// The player's side wins, by the end of this turn if one is given.
    Wins {
        player: PlayerId,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        turn: Option<u32>,
    },
    ChanceBy {
        turn: u32,
        that: Condition,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        over: Option<f64>,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        under: Option<f64>,
    },
    ChanceBefore {
        first: Condition,
        second: Condition,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        over: Option<f64>,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        under: Option<f64>,
    },
    ChanceToWin {
        player: PlayerId,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        over: Option<f64>,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        under: Option<f64>,
    },
}

/// Visits the conditions and the player of an expectation about turns.
impl Visit for Expectation {
    fn visit(&mut self, visitor: &mut dyn FnMut(&mut ClauseField<'_>)) {
        match self {
            Self::By { that, .. } | Self::On { that, .. } | Self::ChanceBy { that, .. } => {
                that.visit(visitor);
            }
            Self::Before { first, second } | Self::ChanceBefore { first, second, .. } => {
                first.visit(visitor);
                second.visit(visitor);
            }
            Self::Wins { player, .. } | Self::ChanceToWin { player, .. } => {
                visitor(&mut ClauseField { name: "player", is_required: true, input: Input::player(player) });
            }
            Self::State { .. }
            | Self::Falls { .. }
            | Self::Stands { .. }
            | Self::Lives { .. }
            | Self::Dies { .. }
            | Self::UnitAt { .. }
            | Self::Breach { .. }
            | Self::NoBreach { .. }
            | Self::Route { .. }
            | Self::NoRoute { .. }
            | Self::WayIn { .. }
            | Self::NoWayIn { .. }
            | Self::Done { .. }
            | Self::Refused { .. }
            | Self::Lost { .. }
            | Self::Outcome { .. }
            | Self::Chance { .. }
            | Self::Mean { .. } => {}
        }
    }
}

impl Expectation {
    pub fn is_about_odds(&self) -> bool {
        matches!(
            self,
            Self::Chance { .. }
                | Self::Mean { .. }
                | Self::ChanceBy { .. }
                | Self::ChanceBefore { .. }
                | Self::ChanceToWin { .. }
        )
    }

    pub fn is_about_turns(&self) -> bool {
        matches!(
            self,
            Self::By { .. }
                | Self::On { .. }
                | Self::Before { .. }
                | Self::Wins { .. }
                | Self::ChanceBy { .. }
                | Self::ChanceBefore { .. }
                | Self::ChanceToWin { .. }
        )
    }

    /// Gives the oldest format of plan that can hold this expectation.
    pub(super) fn oldest_format(&self) -> u32 {
        if self.is_about_turns() {
            4
        } else if matches!(self, Self::Outcome { .. }) {
            3
        } else {
            2
        }
    }

    /// Writes the expectation as a plan's file holds it. Only an outcome takes more than one line.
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
            Self::Lives { .. }
            | Self::Dies { .. }
            | Self::WayIn { .. }
            | Self::NoWayIn { .. }
            | Self::Done { .. }
            | Self::Refused { .. }
            | Self::Lost { .. }
            | Self::Outcome { .. }
            | Self::Mean { .. }
            | Self::By { .. }
            | Self::On { .. }
            | Self::Before { .. }
            | Self::Wins { .. }
            | Self::ChanceBy { .. }
            | Self::ChanceBefore { .. }
            | Self::ChanceToWin { .. } => None,
        }
    }

    /// The id of the unit or the city that the expectation is about, if that is of `class`.
    pub(super) fn object_mut(&mut self, class: Class) -> Option<&mut Id> {
        match self {
            Self::Lives { unit }
            | Self::Dies { unit }
            | Self::UnitAt { unit, .. }
            | Self::Route { unit, .. }
            | Self::NoRoute { unit, .. } => (class == Class::Unit).then_some(unit),
            Self::WayIn { city, .. } | Self::NoWayIn { city, .. } => (class == Class::City).then_some(city),
            Self::State { .. }
            | Self::Falls { .. }
            | Self::Stands { .. }
            | Self::Breach { .. }
            | Self::NoBreach { .. }
            | Self::Done { .. }
            | Self::Refused { .. }
            | Self::Lost { .. }
            | Self::Outcome { .. }
            | Self::Chance { .. }
            | Self::Mean { .. }
            | Self::By { .. }
            | Self::On { .. }
            | Self::Before { .. }
            | Self::Wins { .. }
            | Self::ChanceBy { .. }
            | Self::ChanceBefore { .. }
            | Self::ChanceToWin { .. } => None,
        }
    }

    pub fn describe(&self, names: &Names) -> String {
        let rules = names.map().rules();
        let share = |over: &Option<f64>, under: &Option<f64>| {
            format!("in {} of runs", Bounds(*over, *under).describe(percent))
        };
        let before = |first, second| {
            format!("{} before {}", names.describe::<Condition>(first), names.describe::<Condition>(second))
        };
        let wins = |player| format!("a win for {}", names.map().owner_title(player));
        match self {
            Self::By { turn, that } => format!("by turn {turn}, {}", names.describe(that)),
            Self::On { turn, that } => format!("at the end of turn {turn}, {}", names.describe(that)),
            Self::Before { first, second } => before(first, second),
            Self::Wins { player, turn: None } => wins(player),
            Self::Wins { player, turn: Some(turn) } => format!("{} by turn {turn}", wins(player)),
            Self::ChanceBy { turn, that, over, under } => {
                format!("by turn {turn}, {}, {}", names.describe(that), share(over, under))
            }
            Self::ChanceBefore { first, second, over, under } => {
                format!("{}, {}", before(first, second), share(over, under))
            }
            Self::ChanceToWin { player, over, under } => format!("{} {}", wins(player), share(over, under)),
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
            Self::WayIn { city, attacker, by } => {
                format!("{}: a way into {city} for {attacker}", by.name(rules))
            }
            Self::NoWayIn { city, attacker, by } => {
                format!("{}: no way into {city} for {attacker}", by.name(rules))
            }
            Self::Done { step } => format!("step {step} is done"),
            Self::Refused { step } => format!("step {step} is refused"),
            Self::Lost { of, count } => format!("{} lost", of.counted(*count)),
            Self::Outcome { changes, .. } => {
                let count = changes.iter().map(Change::hex_count).sum();
                format!(
                    "the run makes exactly the {} pinned in the plan",
                    counted(count, "change", "changes")
                )
            }
            Self::Chance { at, over, under } => format!("{at} falls {}", share(over, under)),
            Self::Mean { of, over, under } => {
                format!(
                    "{} {} lost on average",
                    Bounds(*over, *under).describe(|mean| mean.to_string()),
                    of.plural()
                )
            }
        }
    }

    /// Finds the first field that does not fit a map, or the plan's number of steps or turns.
    pub(super) fn check(
        &self,
        names: &Names,
        step_count: usize,
        turns: Option<u32>,
    ) -> Result<(), FieldError> {
        let map = names.map();
        if self.is_about_turns() && turns.is_none() {
            return Err(FieldError::new("", PlanError::NotTimed));
        }
        names.check(self)?;
        let check_turn = |turn: u32| match turns {
            Some(turns) if !(1..=turns).contains(&turn) => {
                Err(FieldError::new("turn", PlanError::NoSuchTurn { turns }))
            }
            Some(_) | None => Ok(()),
        };
        let check_target = |field, target: &Target| check_field(field, target.hexes(map));
        let check_unit = |id| match turns {
            Some(_) => check_field("unit", names.require(Referent::Unit, id)),
            None => check_field("unit", map.require_object(Class::Unit, id)),
        };
        let check_layer = |id| check_field("layer", map.require_layer(id));
        match self {
            Self::State { at, layer, is } => {
                check_target("at", at)?;
                check_layer(layer)?;
                check_field("is", map.rules().states.require("state", is.as_str()))
            }
            Self::Falls { at }
            | Self::Stands { at }
            | Self::Breach { at }
            | Self::NoBreach { at: Some(at) } => check_target("at", at),
            Self::Lives { unit } | Self::Dies { unit } => check_unit(unit),
            Self::UnitAt { unit, at, layer } => {
                check_target("at", at)?;
                check_unit(unit)?;
                check_layer(layer)
            }
            Self::Route { unit, to, layer } | Self::NoRoute { unit, to, layer } => {
                check_target("to", to)?;
                check_unit(unit)?;
                check_layer(layer)
            }
            Self::WayIn { city, attacker, .. } | Self::NoWayIn { city, attacker, .. } => {
                check_field("city", map.require_object(Class::City, city))?;
                check_field("attacker", attacking_player(map, attacker))
            }
            Self::By { turn, .. } | Self::On { turn, .. } | Self::Wins { turn: Some(turn), .. } => {
                check_turn(*turn)
            }
            Self::ChanceBy { turn, over, under, .. } => {
                check_turn(*turn)?;
                Bounds(*over, *under).check(1.0, PlanError::ChanceOutOfRange)
            }
            Self::ChanceBefore { over, under, .. } | Self::ChanceToWin { over, under, .. } => {
                Bounds(*over, *under).check(1.0, PlanError::ChanceOutOfRange)
            }
            Self::Done { .. } | Self::Refused { .. } if turns.is_some() => {
                Err(FieldError::new("step", PlanError::NoStepsInTimedPlan))
            }
            Self::Done { step } | Self::Refused { step } if !(1..=step_count).contains(step) => {
                Err(FieldError::new("step", PlanError::NoSuchStep { step_count }))
            }
            Self::Outcome { changes, .. } => {
                for change in changes {
                    check_field("changes", change.check(map))?;
                }
                Ok(())
            }
            Self::Chance { at, over, under } => {
                check_target("at", at)?;
                Bounds(*over, *under).check(1.0, PlanError::ChanceOutOfRange)
            }
            Self::Mean { over, under, .. } => {
                Bounds(*over, *under).check(f64::MAX, PlanError::MeanOutOfRange)
            }
            Self::NoBreach { at: None }
            | Self::Done { .. }
            | Self::Refused { .. }
            | Self::Lost { .. }
            | Self::Before { .. }
            | Self::Wins { turn: None, .. } => Ok(()),
        }
    }
}
