//! Requests about timed plans and scenarios: giving orders, and editing objectives, triggers and milestones.

use super::Timing;
use crate::editor::Editor;
use crate::editor::actions::{clause_edits, giving_orders};
use crate::editor::workspaces::siege::clause_place::{ClauseItem, ClausePick, ClausePlace};
use crate::grid::Coord;
use crate::id::Id;
use crate::map::{MAX_TURNS, Order};

pub(crate) enum TurnsRequest {
    /// Makes the plan timed, or a plan of steps.
    SetTimed(bool),
    /// Sets the most turns that the plan runs.
    SetTurns(u32),
    /// Winds the preview to the end of a turn.
    GoToTurn(u32),
    Choose(Option<Id>),
    /// Chooses whoever is on a hex of the preview, or else nobody.
    ChooseAt(Coord),
    /// Sets the order that a click gives.
    SetNextOrder(Option<Order>),
    /// Adds an order to the end of the chosen actor's queue, and opens its form if it has fields.
    QueueOrder(Order),
    /// Keeps the orders of an actor that have these indices, in this order.
    ReorderQueue(Id, Vec<usize>),
    SetBriefing(String),
    Replace(ClausePlace, Box<ClauseItem>),
    Remove(ClausePlace),
    Pick(ClausePick),
}

impl TurnsRequest {
    pub(super) fn timing(&self, _: &Editor) -> Timing {
        match self {
            Self::SetTimed(_)
            | Self::SetBriefing(_)
            | Self::Replace(..)
            | Self::Remove(_)
            | Self::Pick(_) => Timing::AfterGesture,
            Self::SetTurns(_)
            | Self::GoToTurn(_)
            | Self::Choose(_)
            | Self::ChooseAt(_)
            | Self::SetNextOrder(_)
            | Self::QueueOrder(_)
            | Self::ReorderQueue(..) => Timing::InOrder,
        }
    }

    pub(super) fn run(self, editor: &mut Editor) {
        let tab = editor.tabs.current_mut();
        match self {
            Self::SetTimed(is_timed) => giving_orders::set_timed(editor, is_timed),
            Self::SetTurns(turns) => tab.document.amend_plan("Change the turns", |plan| {
                plan.turns = plan.turns.map(|_| turns.clamp(1, MAX_TURNS));
            }),
            Self::GoToTurn(turn) => giving_orders::go_to_turn(editor, turn),
            Self::Choose(actor) => giving_orders::choose(editor, actor),
            Self::ChooseAt(at) => giving_orders::choose_at(editor, at),
            Self::SetNextOrder(order) => tab.siege.commanding.next = order,
            Self::QueueOrder(order) => giving_orders::queue(editor, order),
            Self::ReorderQueue(actor, kept) => {
                tab.document.edit_plan("Change a queue of orders", |plan| plan.reorder_queue(&actor, &kept));
            }
            Self::SetBriefing(text) => {
                tab.document
                    .amend("Write the briefing", |map, _| map.metadata_mut().scenario.briefing = text);
            }
            Self::Replace(place, item) => clause_edits::replace(editor, &place, *item),
            Self::Remove(place) => clause_edits::remove(editor, &place),
            Self::Pick(pick) => tab.siege.pick = Some(pick),
        }
    }
}
