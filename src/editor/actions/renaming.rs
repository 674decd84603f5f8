//! Giving an object or a region another id. The references to it and the plan follow, in the same undo step.

use std::sync::Arc;

use super::undo_steps;
use crate::editor::Editor;
use crate::editor::workspaces::paint::chosen_item::ChosenItem;
use crate::id::Id;
use crate::map::{Names, Object};
use crate::rules::FieldKind;

pub(crate) fn rename_chosen(editor: &mut Editor, new: &Id) {
    match editor.tab().chosen() {
        Some(ChosenItem::Object(object)) if object.id != *new => rename_object(editor, &object, new),
        Some(ChosenItem::Region(old)) if old != *new => rename_region(editor, &old, new),
        Some(_) | None => {}
    }
}

fn rename_object(editor: &mut Editor, object: &Object, new: &Id) {
    let document = &editor.tab().document;
    let (mut map, mut plan) = (document.map().clone(), document.plan().clone());
    if map.objects.iter().any(|other| other.id == *new) {
        return editor.warn(format!("The id was not changed: another object has the id {new}"));
    }
    map.objects.remove(object);
    map.objects.add(Object { id: new.clone(), ..object.clone() });
    map.follow_rename(FieldKind::Object, &object.id, new);
    plan.rename_object(object.class, &object.id, new);
    let renamed = map.objects.at(object.at).iter().find(|other| other.id == *new).map(Arc::clone);
    if undo_steps::apply(editor, &format!("Change the id of {}", object.id), map, plan) {
        editor.tab_mut().set_chosen(renamed.map(ChosenItem::Object));
    }
}

fn rename_region(editor: &mut Editor, old: &Id, new: &Id) {
    let document = &editor.tab().document;
    let (mut map, mut plan) = (document.map().clone(), document.plan().clone());
    if map.metadata().regions.iter().any(|other| other.id == *new) {
        return editor.warn(format!("The id was not changed: another region has the id {new}"));
    }
    for region in map.metadata_mut().regions.iter_mut().filter(|region| region.id == *old) {
        region.id = new.clone();
    }
    map.follow_rename(FieldKind::Region, old, new);
    plan.rename_region(&Names::without_index(&map), old, new);
    if undo_steps::apply(editor, &format!("Change the id of {old}"), map, plan) {
        editor.tools.follow_region_rename(old, new);
        editor.tab_mut().set_chosen(Some(ChosenItem::Region(new.clone())));
    }
}
