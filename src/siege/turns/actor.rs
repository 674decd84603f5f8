//! A unit or a city that has orders, and its progress through those orders.

use super::record::{Activity, Lane, OrderResult};
use crate::grid::Coord;
use crate::id::Id;
use crate::map::{Condition, LayerIndex, Order, Target};
use crate::siege::actions::JobType;
use crate::siege::travel::{Path, Ticks};
use crate::survey::Spot;

/// How a gun spreads its shots over the columns of its order.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Volley {
    /// Each column takes this many shots in a row.
    Shots(u32),
    UntilFallen,
    /// Each standing column takes one shot in each of this many rounds.
    Rounds(u32),
}

/// The work that an order asks for. Each phase plays only its own kinds of task.
#[derive(Clone, PartialEq)]
pub(super) enum Task<'a> {
    March,
    Seize,
    Attack,
    Hunt(&'a Id),
    Guard,
    Patrol(&'a [Target]),
    Wait(u32),
    WaitUntil(&'a Condition),
    WaitForTurn(u32),
    Fire(Volley),
    Collapse,
    CaveIn,
    Job(JobType),
}

/// A route that a unit is following.
pub(super) struct RouteInUse {
    pub path: Path,
    /// The length of the ledger's `rerouted_columns` when the route was found. The route is out of date once that list
    /// is longer.
    pub found_after: usize,
    pub kind: RouteKind,
}

pub(super) enum RouteKind {
    /// The route is the quickest, whoever stands on it.
    Direct,
    /// The route is the quickest for as long as these spots stay blocked.
    Detour(Vec<Spot>),
    /// The route is the direct one. It is blocked, and no other route exists for as long as these spots stay blocked.
    NoWayRound(Vec<Spot>),
}

/// The order that an actor is carrying out. An order is done in parts called legs, and most orders have one leg for
/// each hex of their target.
pub(super) struct Assignment<'a> {
    pub task: Task<'a>,
    pub layer: LayerIndex,
    pub hexes: Vec<Coord>,
    pub leg: usize,
    /// This counts the shots or fights of the present leg, the turns waited, or the places patrolled in this turn.
    pub count: u32,
    /// The round that a barrage is in, counted from 0.
    pub round: u32,
    pub has_fired_in_round: bool,
    /// The unit must stand on one of these spots for the present leg. The list is sorted.
    pub goals: Option<Vec<Spot>>,
    pub route: Option<RouteInUse>,
    /// The spots that a march has passed since the turn `marching_since`.
    pub trail: Vec<Spot>,
    pub marching_since: Option<u32>,
    /// The actor was held up on its last try, by an enemy or by a stock that cannot pay.
    pub is_held_up: bool,
    pub was_refused: bool,
}

impl<'a> Assignment<'a> {
    pub fn new(task: Task<'a>, layer: LayerIndex, hexes: Vec<Coord>) -> Self {
        Self {
            task,
            layer,
            hexes,
            leg: 0,
            count: 0,
            round: 0,
            has_fired_in_round: false,
            goals: None,
            route: None,
            trail: Vec::new(),
            marching_since: None,
            is_held_up: false,
            was_refused: false,
        }
    }

    /// Gives the hex of the present leg, for an order that has a target.
    pub fn spot(&self) -> Option<Spot> {
        Some((self.layer, *self.hexes.get(self.leg)?))
    }

    pub fn start_leg(&mut self, leg: usize) {
        self.leg = leg;
        self.goals = None;
        self.route = None;
        self.is_held_up = false;
    }
}

pub(super) struct Actor<'a> {
    /// The number that stands for the actor's id in the keys of rolls.
    pub key: u64,
    /// The actor's slot in the ledger.
    pub slot: usize,
    pub orders: &'a [Order],
    pub plan_orders: &'a [Order],
    /// Whether the actor's orders are the plan's. They are until a trigger gives others, and again from any turn that
    /// the plan names. Only the plan's orders have their results recorded.
    pub follows_plan: bool,
    pub results: Vec<Option<OrderResult>>,
    /// The index of the order that is being carried out, or that is next.
    pub order: usize,
    pub assignment: Option<Assignment<'a>>,
    /// The time that the unit has already spent towards entering the next hex of its route.
    pub saved_ticks: Ticks,
    /// The unit has found enemies on these spots, in caves that its player does not know.
    pub sightings: Vec<Spot>,
    /// The spots that the unit has passed since its last entry in the log, starting with the spot on which it stood
    /// then.
    pub unreported_route: Vec<Spot>,
    pub has_moved: bool,
    /// An actor fights, fires or works at most once in a turn.
    pub has_acted: bool,
    /// What the actor has spent this turn on, and the index of the order that it was carrying out.
    pub spent_on: (Activity, usize),
    /// The record of what the actor does in each turn. It is kept only in a run for a timeline.
    pub lane: Option<Lane>,
}

impl<'a> Actor<'a> {
    pub fn task(&self) -> Option<&Task<'a>> {
        self.assignment.as_ref().map(|assignment| &assignment.task)
    }

    pub fn spends_turn(&mut self, activity: Activity) {
        self.spent_on = (activity, self.order);
    }

    /// Drops what the actor is doing, and goes on to the order with this index.
    pub fn skip_to(&mut self, order: usize) {
        self.order = order;
        self.assignment = None;
    }
}

/// What came of an actor's attempt to fire or to work.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Attempt {
    /// The actor has used up its turn.
    TurnSpent,
    /// The leg was refused or took no time, so the actor may try its next leg in the same phase.
    LegEnded,
    /// The actor has nothing that it can do in this phase from where it stands.
    Impossible,
}
