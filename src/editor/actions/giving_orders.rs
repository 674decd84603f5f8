//! What the user does with a timed plan: switching to turns, choosing a unit, giving it orders, and going to a turn.

use super::navigation;
use crate::editor::Editor;
use crate::editor::dialog::Dialog;
use crate::editor::panel::Panel;
use crate::editor::workspaces::Workspace;
use crate::editor::workspaces::siege::clause_place::ClausePlace;
use crate::grid::Coord;
use crate::id::Id;
use crate::map::{Class, Clause, MAX_ITEMS, Order};
use crate::siege::{MAX_QUEUES, Plan};
use crate::text::thousands;

const FIRST_TURNS: u32 = 30;
/// A run of a timed plan takes far longer than one of steps, so a new one starts with fewer.
const FIRST_RUNS: u64 = 1000;

pub(crate) fn show_turns(editor: &mut Editor) {
    navigation::show_panel(editor, Panel::Playtest);
    navigation::show_panel(editor, Panel::Turns);
}

/// Makes the plan timed, or a plan of steps. It keeps its dice and techs, and loses its steps or orders.
pub(crate) fn set_timed(editor: &mut Editor, is_timed: bool) {
    let tab = editor.tab_mut();
    tab.enter(Workspace::Siege);
    let old = tab.document.plan().clone();
    if old.is_timed() == is_timed {
        return;
    }
    let runs = if is_timed { old.runs.min(FIRST_RUNS) } else { old.runs };
    let new = Plan { turns: is_timed.then_some(FIRST_TURNS), runs, ..old.cleared() };
    tab.document.edit_plan(if is_timed { "Play in turns" } else { "Play in steps" }, |plan| *plan = new);
    if is_timed {
        show_turns(editor);
    }
    if !old.steps.is_empty() || !old.orders.is_empty() {
        editor.tell("Started a new, empty siege plan. Undo brings the old one back");
    }
}

pub(crate) fn go_to_turn(editor: &mut Editor, turn: u32) {
    let playback = &mut editor.tab_mut().siege.preview.playback;
    playback.rest_after(playback.timeline().last_beat_of_turn(turn));
}

/// Chooses who gets the next order. No order can be given after the end, so from there the preview goes back to the start.
pub(crate) fn choose(editor: &mut Editor, actor: Option<Id>) {
    if actor.is_some() && editor.tab().siege.preview.playback.is_at_end() {
        go_to_turn(editor, 0);
    }
    let siege = &mut editor.tab_mut().siege;
    if siege.commanding.chosen != actor {
        siege.commanding.next = None;
    }
    siege.commanding.chosen = actor;
    siege.commanding.find_actor(siege.preview.timeline().map());
}

/// Finds the unit or the city that a click on a hex chooses: the next after the chosen one, if several are there.
fn actor_at(editor: &Editor, at: Coord, only_allies: bool) -> Option<Id> {
    let tab = editor.tab();
    let map = tab.siege.timeline().map();
    let layer = map.layer_index(tab.previewed_layer())?;
    let chosen = tab.siege.commanding.actor();
    let mut here: Vec<_> = map
        .objects
        .at(at)
        .iter()
        .filter(|object| object.class.has_id() && map.touches(object, layer))
        .collect();
    here.retain(|object| tab.viewer().is_none_or(|viewer| map.shows_object_to(viewer, object, layer)));
    here.retain(|object| {
        !only_allies || chosen.is_none_or(|chosen| !map.are_hostile(&chosen.owner, &object.owner))
    });
    here.sort_by_key(|object| object.class != Class::Unit);
    let after_chosen = here.iter().position(|object| Some(*object) == chosen).map_or(0, |index| index + 1);
    Some(here.get(after_chosen).or(here.first())?.id.clone())
}

/// Chooses whoever is on a hex, of any side, or else nobody.
pub(crate) fn choose_at(editor: &mut Editor, at: Coord) {
    choose(editor, actor_at(editor, at, false));
}

/// Plays a click on the preview, which chooses a unit or gives the chosen one an order. Says whether it did either.
pub(crate) fn click(editor: &mut Editor, at: Coord, is_queued: bool) -> bool {
    let tab = editor.tab();
    let commanding = &tab.siege.commanding;
    let timeline = tab.siege.timeline();
    let Some(layer) =
        timeline.map().layer_index(tab.previewed_layer()).filter(|_| timeline.map().grid().contains(at))
    else {
        return false;
    };
    let may_choose = commanding.actor().is_none() || commanding.next.is_none() && !is_queued;
    if let Some(actor) = actor_at(editor, at, true).filter(|_| may_choose) {
        choose(editor, Some(actor));
    } else if commanding.actor().is_none() {
        return false;
    } else if let Some(order) = commanding.order_at(timeline, (layer, at), is_queued) {
        give(editor, order, is_queued);
    } else {
        editor.warn(format!("No order can be given for {at}"));
    }
    true
}

/// Adds an order to the end of the chosen actor's queue, and opens its form if it has fields.
pub(crate) fn queue(editor: &mut Editor, mut order: Order) {
    let Some(actor) = editor.tab().siege.commanding.chosen.clone() else { return };
    let count = |editor: &Editor| editor.tab().document.plan().orders.get(&actor).map_or(0, Vec::len);
    let count_before = count(editor);
    let has_fields = !order.fields().is_empty();
    give(editor, order, true);
    let count_after = count(editor);
    if has_fields && count_after > count_before {
        editor.dialogs.push(Dialog::Clause(ClausePlace::Order(actor, count_after - 1)));
    }
}

/// Gives the chosen actor an order. A queued one comes after all its others. Any other takes their place from the turn
/// after the preview's, so that all before it stays as it was.
fn give(editor: &mut Editor, order: Order, is_queued: bool) {
    let tab = editor.tab();
    let Some(actor) = tab.siege.commanding.chosen.clone() else { return };
    let plan = tab.document.plan();
    let Some(turns) = plan.turns else { return };
    let queue = plan.orders.get(&actor).map_or(&[][..], Vec::as_slice);
    if queue.len() + 2 > MAX_ITEMS || queue.is_empty() && plan.orders.len() >= MAX_QUEUES {
        let limits = format!("{} orders each for {} units", thousands(MAX_ITEMS), thousands(MAX_QUEUES));
        return editor.warn(format!("The order was not added: a timed plan has at most {limits}"));
    }
    let timeline = tab.siege.timeline();
    let is_over = timeline.turn() >= turns || timeline.beat() == timeline.last_beat();
    let turn = if is_over { 0 } else { timeline.turn() };
    let mut kept = queue.len();
    if !is_queued {
        kept = timeline
            .turns()
            .and_then(|record| record.lane(&actor))
            .map_or(0, |lane| lane.orders_begun_by(turn))
            .min(kept);
        kept -=
            usize::from(matches!(queue[..kept].last(), Some(Order::FromTurn { turn: from }) if *from > turn));
    }
    let starts_later = turn > 0 && (!is_queued || queue.is_empty());
    let name = format!("Order: {}", tab.names().describe(&order));
    editor.tab_mut().document.edit_plan(&name, |plan| {
        plan.reorder_queue(&actor, &(0..kept).collect::<Vec<_>>());
        let queue = plan.orders.entry(actor).or_default();
        match (queue.last_mut(), order) {
            // A further click adds a place to a patrol, which never ends.
            (Some(Order::Patrol { route, .. }), Order::Patrol { route: more, .. })
                if is_queued && route.len() < MAX_ITEMS =>
            {
                route.extend(more.last().cloned());
            }
            (_, order) => {
                queue.extend(starts_later.then_some(Order::FromTurn { turn: turn + 1 }));
                queue.push(order);
            }
        }
    });
    if is_over {
        go_to_turn(editor, 0);
    }
}
