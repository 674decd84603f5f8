//! A unit or a city that has orders, and how far it has come with them.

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
    /// Each column takes so many shots in a row.
    Shots(u32),
    UntilFallen,
    /// Each standing column takes one shot in each of so many rounds.
    Rounds(u32),
}

/// What an order comes to. Each phase plays the tasks that are its own.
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
    /// So many columns had been rerouted when the route was found.
    pub found_after: usize,
    pub kind: RouteKind,
}

pub(super) enum RouteKind {
    /// The route is the quickest, whoever stands on it.
    Direct,
    /// The route is the quickest for as long as these spots stay blocked.
    Detour(Vec<Spot>),
    /// The route is direct and blocked, and there is no other for as long as these spots stay blocked.
    NoWayRound(Vec<Spot>),
}

/// The order that an actor is carrying out. Most orders have one leg for each hex of their target.
pub(super) struct Assignment<'a> {
    pub task: Task<'a>,
    pub layer: LayerIndex,
    pub hexes: Vec<Coord>,
    pub leg: usize,
    /// This counts the shots or fights of the present leg, the turns waited, or the places patrolled in this turn.
    pub count: u32,
    /// A barrage is in this round, counted from 0, and has fired in it or not.
    pub round: u32,
    pub has_fired_in_round: bool,
    /// The unit must stand on one of these spots for the present leg. The list is sorted.
    pub goals: Option<Vec<Spot>>,
    pub route: Option<RouteInUse>,
    /// A march has come along this trail, since this turn.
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
    /// This number stands for the id in the keys of rolls.
    pub key: u64,
    /// This is the actor's slot in the ledger.
    pub slot: usize,
    pub orders: &'a [Order],
    pub plan_orders: &'a [Order],
    /// The orders are the plan's until a trigger gives others, and again from any turn that the plan names. Only the
    /// plan's have results.
    pub follows_plan: bool,
    pub results: Vec<Option<OrderResult>>,
    /// This is the index of the order that is being carried out, or that is next.
    pub order: usize,
    pub assignment: Option<Assignment<'a>>,
    /// The unit has spent these moves on the next hex of its route.
    pub saved_ticks: Ticks,
    /// The unit has found enemies on these spots, in caves that its player does not know.
    pub sightings: Vec<Spot>,
    /// These are the spots that the unit has passed since the log last told of it, from where it stood then.
    pub unreported_route: Vec<Spot>,
    pub has_moved: bool,
    /// An actor fights, fires or works at most once in a turn.
    pub has_acted: bool,
    /// The actor has spent this turn so, on the order with this index.
    pub spent_on: (Activity, usize),
    /// Only a run for a timeline keeps lanes.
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
