//! The events that only a timed plan has, how its run can end, and why a run can be stopped short.

use std::sync::Arc;

use crate::id::{Id, PlayerId};
use crate::map::{LayerIndex, Map, Object};
use crate::survey::Spot;
use crate::text::{counted, percent, thousands};

/// Triggers fire at most this many times in one turn.
pub(super) const MAX_FIRINGS_IN_TURN: usize = 2000;
/// Triggers and villages add at most this many units and cities to one run.
pub(super) const MAX_ARRIVALS: usize = 10_000;
/// The routes of one run search at most this many hexes together.
pub(super) const MAX_HEXES_SEARCHED_IN_RUN: usize = 100_000_000;
/// A run has at most this many events.
pub(super) const MAX_EVENTS: usize = 3_000_000;
/// The events of one run copy at most this many bytes of messages, names and properties.
pub(super) const MAX_COPIED_BYTES: usize = 250_000_000;
/// A run evaluates at most this many units of work for conditions and effects: one for each clause, and one for each of
/// the clause's hexes.
pub(super) const MAX_CLAUSE_STEPS: usize = 200_000_000;

/// Why a run was stopped before its end.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum RunError {
    #[error(
        "the trigger {trigger:?} sets itself off without end: triggers fired {} times on turn {turn}",
        thousands(MAX_FIRINGS_IN_TURN)
    )]
    EndlessTrigger { trigger: Id, turn: u32 },
    #[error(
        "on turn {turn} the trigger {trigger:?} passes the limit of {} units that may arrive in one run",
        thousands(MAX_ARRIVALS)
    )]
    TooManyArrivals { trigger: Id, turn: u32 },
    #[error(
        "on turn {turn} the run passes its limit of {} {what}; give it fewer turns or orders",
        thousands(*max)
    )]
    TooLong { turn: u32, max: usize, what: &'static str },
}

impl RunError {
    /// Gives the id of the trigger that is at fault, if one is.
    pub fn trigger(&self) -> Option<&Id> {
        match self {
            Self::EndlessTrigger { trigger, .. } | Self::TooManyArrivals { trigger, .. } => Some(trigger),
            Self::TooLong { .. } => None,
        }
    }
}

/// How a run ends.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Ending {
    /// These sides have won, and they are sorted. A side is a team, or a player who has none.
    Won(Vec<Id>),
    /// Every side has won or every side has lost, in the same turn.
    Draw,
    /// The plan's turns ran out first.
    #[default]
    Undecided,
}

impl Ending {
    pub fn winners(&self) -> &[Id] {
        if let Self::Won(sides) = self { sides } else { &[] }
    }

    /// Gives the ending's name in `--json`.
    pub fn id(&self) -> &'static str {
        match self {
            Self::Won(_) => "won",
            Self::Draw => "draw",
            Self::Undecided => "undecided",
        }
    }

    pub fn describe(&self, map: &Map) -> String {
        match self {
            Self::Won(sides) => {
                let sides: Vec<_> = sides.iter().map(|side| map.side_title(side)).collect();
                format!("A win for {}", sides.join(" and "))
            }
            Self::Draw => "No side wins".into(),
            Self::Undecided => "The turns run out with no winner".into(),
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum TimedEvent {
    /// A turn begins. This event is bookkeeping: it gives each turn a beat, even a turn in which nothing happens.
    TurnBegins,
    /// The actor marches, and has not yet arrived. The route starts where it stood.
    Moved {
        route: Vec<Spot>,
    },
    /// The actor attacks. It wins each round with `chance`, and `rounds` are those that it wins and loses.
    Fight {
        defender: Arc<Object>,
        from: Spot,
        chance: f64,
        rounds: [u32; 2],
        is_won: bool,
    },
    /// Something happens at a hex, such as a capture. `kind` is its name in `--json`. A note with no layer is known
    /// only to the side of its actor.
    Note {
        layer: Option<LayerIndex>,
        kind: &'static str,
        text: String,
    },
    Triggered {
        id: Id,
        title: String,
    },
    /// A message to the player `to`, or to all players if `to` is `none`.
    Message {
        text: String,
        to: PlayerId,
    },
    Learns {
        player: PlayerId,
        tech: Id,
    },
    /// The run ends. The `reasons` are the titles of the objectives and triggers that end it.
    Ends {
        ending: Ending,
        reasons: Vec<String>,
    },
    Stopped(RunError),
}

impl TimedEvent {
    /// The length of the event's text that comes from a user's file, and so could be of any size.
    pub(super) fn text_bytes(&self) -> usize {
        if let Self::Note { text, .. } | Self::Message { text, .. } | Self::Triggered { title: text, .. } =
            self
        {
            text.len()
        } else {
            0
        }
    }

    pub(super) fn apply(&self, map: &mut Map) {
        if let Self::Learns { player, tech } = self
            && let Some(player) = map.metadata_mut().players.iter_mut().find(|other| other.id == *player)
            && !player.techs.contains(tech)
        {
            player.techs.push(tech.clone());
        }
    }

    pub(super) fn has_place(&self) -> bool {
        matches!(self, Self::Moved { .. } | Self::Fight { .. } | Self::Note { .. })
    }

    pub(super) fn kind_name(&self) -> &'static str {
        match self {
            Self::TurnBegins => "",
            Self::Moved { .. } => "move",
            Self::Fight { .. } => "fight",
            Self::Note { kind, .. } => kind,
            Self::Triggered { .. } => "trigger",
            Self::Message { .. } => "message",
            Self::Learns { .. } => "tech",
            Self::Ends { .. } => "end",
            Self::Stopped(_) => "error",
        }
    }

    pub(super) fn describe(&self, map: &Map, actor: Option<&Object>) -> String {
        let actor = actor.map(|actor| actor.own_name(map.rules())).unwrap_or_default();
        match self {
            Self::TurnBegins => String::new(),
            Self::Moved { route } => {
                let hexes = counted(route.len().saturating_sub(1), "hex", "hexes");
                let mut layers: Vec<_> =
                    route.iter().map(|(layer, _)| map.layer(*layer).kind.name.as_str()).collect();
                layers.dedup();
                if layers.len() > 1 {
                    format!("{actor} moves {hexes}, from {}", layers.join(" to "))
                } else {
                    format!("{actor} moves {hexes}")
                }
            }
            Self::Fight { defender, is_won, .. } => {
                let result = if *is_won { "wins" } else { "loses" };
                format!("{actor} attacks {}, and {result}", defender.own_name(map.rules()))
            }
            Self::Note { text, .. } => text.clone(),
            Self::Triggered { title, .. } => format!("Trigger: {title}"),
            Self::Message { text, to } if to.is_none() => format!("“{text}”"),
            Self::Message { text, to } => format!("To {}: “{text}”", map.owner_title(to)),
            Self::Learns { player, tech } => {
                format!("{} is learnt by {}", tech.title(), map.owner_title(player))
            }
            Self::Ends { ending, reasons } if reasons.is_empty() => ending.describe(map),
            Self::Ends { ending, reasons } => format!("{}: {}", ending.describe(map), reasons.join("; ")),
            Self::Stopped(error) => format!("The run is stopped: {error}"),
        }
    }

    pub(super) fn detail(&self) -> String {
        let Self::Fight { chance, rounds: [won, lost], .. } = self else { return String::new() };
        let won = counted(*won as usize, "round", "rounds");
        format!("{won} won and {lost} lost, at a chance of {} each", percent(*chance))
    }
}
