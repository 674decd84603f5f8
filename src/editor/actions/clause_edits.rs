//! Adding and changing objectives, triggers, orders and milestones, and choosing their fields on the map.

use std::hash::{BuildHasher, RandomState};

use crate::editor::Editor;
use crate::editor::dialog::Dialog;
use crate::editor::workspaces::siege::clause_place::{ClauseItem, ClausePick, ClausePlace};
use crate::grid::Coord;
use crate::id::{Id, PlayerId};
use crate::map::{
    Class, Condition, Input, MAX_ITEMS, Map, Objective, Referent, Target, Trigger, TriggerEffect, Visit,
};
use crate::siege::{MAX_MILESTONES, Plan};

/// A new objective or trigger waits for this turn, so that it does not hold from the start.
const FIRST_TURN: u32 = 10;

/// Makes an id that two people who edit copies of one map will not both choose.
fn new_id(noun: &str) -> Id {
    Id::new(&format!("{noun}_{:06x}", RandomState::new().hash_one(0) % (1 << 24)))
}

fn add(editor: &mut Editor, place: ClausePlace, has_room: bool, change: impl FnOnce(&mut Map, &mut Plan)) {
    if !has_room {
        return editor.warn(format!("You cannot add another {}: the list is full", place.noun()));
    }
    let document = &mut editor.tab_mut().document;
    let mut map = document.map().clone();
    let mut plan = document.plan().clone();
    change(&mut map, &mut plan);
    document.apply(&format!("Add the {}", place.noun()), map, plan);
    editor.dialogs.push(Dialog::Clause(place));
}

pub(crate) fn add_objective(editor: &mut Editor) {
    let metadata = editor.tab().document.map().metadata();
    let objective = Objective {
        id: new_id("objective"),
        player: metadata.players.first().map(|player| player.id.clone()).unwrap_or_default(),
        when: Condition::Turn { at_least: editor.tab().document.plan().turns.unwrap_or(FIRST_TURN) },
        ..Objective::default()
    };
    let has_room = metadata.scenario.objectives.len() < MAX_ITEMS;
    add(editor, ClausePlace::Objective(objective.id.clone()), has_room, |map, _| {
        map.metadata_mut().scenario.objectives.push(objective);
    });
}

pub(crate) fn add_trigger(editor: &mut Editor) {
    let count = editor.tab().document.map().metadata().scenario.triggers.len();
    let trigger = Trigger {
        id: new_id("trigger"),
        name: format!("Trigger {}", count + 1),
        when: Condition::Turn { at_least: FIRST_TURN },
        then: vec![TriggerEffect::Message { text: String::new(), to: PlayerId::NONE }],
        ..Trigger::default()
    };
    add(editor, ClausePlace::Trigger(trigger.id.clone()), count < MAX_ITEMS, |map, _| {
        map.metadata_mut().scenario.triggers.push(trigger);
    });
}

pub(crate) fn add_milestone(editor: &mut Editor) {
    let plan = editor.tab().document.plan();
    let mut names = (1..).map(|number| format!("Milestone {number}"));
    let name = names.find(|name| !plan.milestones.contains_key(name)).unwrap_or_default();
    let has_room = plan.is_timed() && plan.milestones.len() < MAX_MILESTONES;
    add(editor, ClausePlace::Milestone(name.clone()), has_room, |_, plan| {
        plan.milestones.insert(name, Condition::Turn { at_least: FIRST_TURN });
    });
}

/// Changes that follow one another in one form make one undo step.
pub(crate) fn replace(editor: &mut Editor, place: &ClausePlace, item: ClauseItem) {
    let name = format!("Edit {}", place.describe(&editor.tab().names()));
    editor.tab_mut().document.amend(&name, |map, plan| place.replace(item, map, plan));
}

pub(crate) fn remove(editor: &mut Editor, place: &ClausePlace) {
    let document = &mut editor.tab_mut().document;
    let mut map = document.map().clone();
    let mut plan = document.plan().clone();
    place.remove(&mut map, &mut plan);
    document.apply(&format!("Remove the {}", place.noun()), map, plan);
}

/// Ends a pick, and brings its form back.
pub(crate) fn end_pick(editor: &mut Editor) {
    if let Some(pick) = editor.tab_mut().siege.pick.take() {
        editor.dialogs.push(Dialog::Clause(pick.place));
    }
}

/// Gives the field that is being picked what is at a hex of `layer`, on the map or else in the preview. A place also
/// sets the layer that follows it in its clause.
pub(crate) fn pick_at(editor: &mut Editor, layer: &Id, at: Coord, in_preview: bool) {
    let tab = editor.tab();
    let Some(ClausePick { place, field: picked, wanted }) = tab.siege.pick.clone() else { return };
    let Some(mut item) = place.item(tab.document.map(), tab.document.plan()) else { return end_pick(editor) };
    let map = if in_preview { tab.siege.timeline().map() } else { tab.document.map() };
    let mut index = 0;
    let mut is_place = false;
    let mut is_found = false;
    item.visit(&mut |field| {
        match &mut field.input {
            Input::Place(target) if index == picked => {
                **target = Target::Hex(at);
                is_place = true;
            }
            Input::Places(targets) if index == picked && targets.len() < MAX_ITEMS => {
                targets.push(Target::Hex(at));
                is_place = true;
            }
            Input::Reference(Referent::Layer, id) if index == picked + 1 && is_place => id.clone_from(layer),
            Input::Reference(referent, id) if index == picked => {
                let suits = |class| {
                    *referent == Referent::Actor || (*referent == Referent::City) == (class == Class::City)
                };
                let here =
                    map.objects.at(at).iter().filter(|object| object.class.has_id() && suits(object.class));
                if let Some(object) = here.max_by_key(|object| object.layer == *layer) {
                    id.clone_from(&object.id);
                    is_found = true;
                }
            }
            Input::Place(_)
            | Input::Places(_)
            | Input::Reference(..)
            | Input::Number(..)
            | Input::Amount(_)
            | Input::Text(_)
            | Input::Commodity(_)
            | Input::Condition(_)
            | Input::Conditions(..)
            | Input::Orders(_) => {}
        }
        index += 1;
    });
    if is_place || is_found {
        replace(editor, &place, item);
        end_pick(editor);
    } else {
        editor.warn(format!("That is not {wanted}. Click another hex, or press Esc"));
    }
}
