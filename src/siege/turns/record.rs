//! What is kept of a timed run besides its events: how it ended, when things first happened, and what each actor did.

use std::collections::BTreeMap;

use crate::id::{Id, PlayerId};
use crate::map::{Class, LayerIndex};
use crate::rules::Stock;
use crate::siege::timed_event::{Ending, RunError};
use crate::survey::Spot;

/// The phases of a turn, in order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Phase {
    #[default]
    Events,
    Move,
    Fight,
    Fire,
    Work,
    Upkeep,
}

/// One phase of one turn. Two things that happen in the same moment are a tie.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Moment {
    pub turn: u32,
    pub phase: Phase,
}

/// How one of a plan's orders has ended. An order that was refused at any of its hexes is not done.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct OrderResult {
    pub is_done: bool,
    pub moment: Moment,
}

/// What the odds need to know of one run.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Summary {
    pub ending: Ending,
    pub last_turn: u32,
    pub error: Option<RunError>,
    /// For each of the scenario's triggers, the number of times that it has fired.
    pub firings: Vec<u32>,
    /// For each probe that the run was given, the first moment at which it held.
    pub probes: Vec<Option<Moment>>,
}

/// What an actor spends a turn on. Where it does two things, the later one counts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Activity {
    #[default]
    Idle,
    Marching,
    Fighting,
    Firing,
    Digging,
    Working,
    Guarding,
    Waiting,
}

impl Activity {
    /// Every activity but [`Activity::Idle`], in the order in which a legend lists them.
    pub const BUSY: [Self; 7] = [
        Self::Marching,
        Self::Fighting,
        Self::Firing,
        Self::Digging,
        Self::Working,
        Self::Guarding,
        Self::Waiting,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Self::Idle => "idle",
            Self::Marching => "marching",
            Self::Fighting => "fighting",
            Self::Firing => "firing",
            Self::Digging => "digging",
            Self::Working => "working",
            Self::Guarding => "guarding",
            Self::Waiting => "waiting",
        }
    }
}

/// Turns that follow one another, and that an actor spends in one way on one order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Span {
    pub first_turn: u32,
    pub last_turn: u32,
    pub activity: Activity,
    /// The index of the order among those that the plan gives the actor. A trigger's orders have none.
    pub order: Option<usize>,
}

/// What one unit or city does through a run.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Lane {
    pub class: Class,
    pub id: Id,
    pub name: String,
    pub owner: PlayerId,
    pub spans: Vec<Span>,
    /// For each of the plan's orders, the turn on which it was begun, if it was begun.
    pub begun: Vec<Option<u32>>,
    pub results: Vec<Option<OrderResult>>,
    /// The first reason for the refusal of each refused order, by the order's index in the plan.
    pub refusals: BTreeMap<usize, String>,
    /// The spots that the actor stands on, one after another, each with the turn on which it comes there.
    pub trail: Vec<(Spot, u32)>,
    /// The lowest layer that the actor comes to or digs down to.
    pub deepest_layer: Option<LayerIndex>,
    pub lost_on: Option<u32>,
}

impl Lane {
    pub(super) fn come_to(&mut self, spot @ (layer, _): Spot, turn: u32) {
        if self.trail.last().is_none_or(|(last, _)| *last != spot) {
            self.trail.push((spot, turn));
            self.deepest_layer = self.deepest_layer.max(Some(layer));
        }
    }

    pub(super) fn add_turn(&mut self, turn: u32, activity: Activity, order: Option<usize>) {
        match self.spans.last_mut() {
            Some(last) if (last.activity, last.order, last.last_turn + 1) == (activity, order, turn) => {
                last.last_turn = turn;
            }
            Some(_) | None => self.spans.push(Span { first_turn: turn, last_turn: turn, activity, order }),
        }
    }

    /// Counts the plan's orders up to the last one that was begun by the end of `turn`.
    pub fn orders_begun_by(&self, turn: u32) -> usize {
        self.begun
            .iter()
            .rposition(|begun| begun.is_some_and(|begun| begun <= turn))
            .map_or(0, |index| index + 1)
    }
}

/// All that a timeline keeps of a timed run besides its events.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct TurnRecord {
    pub summary: Summary,
    /// The lanes are sorted by owner, and then by name.
    pub lanes: Vec<Lane>,
    /// The stocks at the start, and then at the end of each turn, of the players who have actors.
    pub stocks: Vec<BTreeMap<PlayerId, Stock>>,
}

impl TurnRecord {
    pub fn lane(&self, id: &Id) -> Option<&Lane> {
        self.lanes.iter().find(|lane| lane.id == *id)
    }
}
