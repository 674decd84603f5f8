//! Choosing the value of a field on the map: a hex, a path, an object or a region.
//!
//! A pick is one undo step, which is made when the pick ends. A dialog that asks for one steps aside meanwhile, and gets
//! the value when it comes back.

use super::{object_edits, selected_objects, undo_steps};
use crate::editor::Editor;
use crate::editor::dialog::Dialog;
use crate::editor::tools::common::operation::ObjectChange;
use crate::editor::tools::toolbox::gestures::PointerEvent;
use crate::editor::workspaces::paint::field_pick::{FieldPick, PickOrder, PickTarget};
use crate::grid::Coord;
use crate::map::{Object, PropertyChange, Value};
use crate::rules::FieldKind;

/// A pick takes at most this many hexes.
const MAX_PICKED: usize = 10_000;

pub(crate) fn start(editor: &mut Editor, target: PickTarget, order: PickOrder) {
    let Some(field) = editor.tab().document.map().rules().fields.find(order.field.as_str()).cloned() else {
        return;
    };
    let dialog = match target {
        PickTarget::SelectedObjects | PickTarget::Region(_) => None,
        PickTarget::Map | PickTarget::Layer | PickTarget::Player(_) => editor.dialogs.pop(),
    };
    editor.dialog_set_aside = dialog.map(|dialog| (dialog, editor.tab().layer_id().clone()));
    editor.notice = None;
    editor.tab_mut().paint.pick =
        Some(FieldPick { target, field, order, picked: Vec::new(), is_dragging: false });
}

pub(crate) fn point(editor: &mut Editor, event: PointerEvent) {
    let grid = editor.tab().document.map().grid();
    let Some(pick) = &mut editor.tab_mut().paint.pick else { return };
    let last = pick.picked.last().map(|(at, _)| *at);
    match event {
        PointerEvent::Hover(_) => {}
        PointerEvent::Release => pick.is_dragging = false,
        PointerEvent::Pick(_) => {
            if pick.picked.pop().is_none() {
                cancel(editor);
            }
        }
        PointerEvent::Drag(hex) => {
            let at = grid.coord(hex).filter(|at| Some(*at) != last && pick.picked.len() < MAX_PICKED);
            if let Some(at) = at.filter(|_| pick.is_dragging && pick.field.kind == FieldKind::Path) {
                pick.picked.push((at, at.into()));
            }
        }
        PointerEvent::Press(hex, _) => {
            let Some(at) = grid.coord(hex) else { return };
            if Some(at) == last || pick.picked.len() == MAX_PICKED {
                return finish(editor);
            }
            let kind = pick.field.kind;
            let Some(value) = value_at(editor, kind, at) else { return };
            let Some(pick) = &mut editor.tab_mut().paint.pick else { return };
            pick.picked.push((at, value));
            pick.is_dragging = true;
            if !pick.takes_many() {
                finish(editor);
            }
        }
    }
}

/// What a click on `at` stands for. If it is nothing, the user is told.
fn value_at(editor: &mut Editor, kind: FieldKind, at: Coord) -> Option<Value> {
    editor.notice = None;
    let tab = editor.tab();
    let map = tab.document.map();
    if kind == FieldKind::Region {
        let regions = map.metadata().regions.iter().filter(|region| region.hexes.contains(&at));
        let in_view = regions.filter(|region| region.layer.is_none() || region.layer == *tab.layer_id());
        let smallest = in_view.min_by_key(|region| region.hexes.len()).map(|region| Value::from(&region.id));
        if smallest.is_none() {
            editor.warn(format!("No region of this layer covers {at}"));
        }
        return smallest;
    }
    if kind != FieldKind::Object {
        return Some(at.into());
    }
    let selected = tab.document.selected_objects();
    let is_for_selected =
        tab.paint.pick.as_ref().is_some_and(|pick| pick.target == PickTarget::SelectedObjects);
    let others = map.stack(tab.layer(), at).find(|object| !is_for_selected || !selected.contains(object));
    let Some(object) = others.cloned() else {
        editor.warn(format!("No other object of this layer stands on {at}"));
        return None;
    };
    if object.id.is_none() { give_id(editor, &object) } else { Some((&object.id).into()) }
}

/// Gives an id to an object and to its partners under the symmetry, and returns the object's.
fn give_id(editor: &mut Editor, object: &Object) -> Option<Value> {
    let tab = editor.tab();
    let map = tab.document.map();
    let isometries = editor.tools.settings.symmetry.motions(tab.symmetry_area());
    let mut images: Vec<_> =
        isometries.iter().filter_map(|isometry| isometry.coord(map.grid(), object.at)).collect();
    images.sort_unstable();
    images.dedup();
    let partners =
        images.into_iter().filter(|at| *at != object.at).filter_map(|at| map.alike_on(at, object).last());
    let partners: Vec<_> = partners.cloned().collect();
    let name = format!("Give {} an id", object.title(map.rules()));
    let mut id = None;
    let is_done = undo_steps::edit(editor, &name, |map| {
        id = Some(Value::from(&map.make_referable(object)));
        for partner in &partners {
            map.make_referable(partner);
        }
    });
    id.filter(|_| is_done)
}

/// Ends the pick, if there is one, and leaves the field as it was.
pub(crate) fn cancel(editor: &mut Editor) {
    if let Some(pick) = &mut editor.tab_mut().paint.pick {
        pick.picked.clear();
    }
    finish(editor);
}

/// Ends the pick, if there is one, and gives the field what has been picked.
pub(crate) fn finish(editor: &mut Editor) {
    let Some(pick) = editor.tab_mut().paint.pick.take() else { return };
    let key = pick.field.id.to_string();
    let change = pick.value().map(|value| PropertyChange {
        key,
        value: Some(value),
        is_field: true,
        is_gradual: false,
    });
    if let Some((mut dialog, layer)) = editor.dialog_set_aside.take() {
        let properties = match (&mut dialog, &pick.target) {
            (Dialog::Properties(metadata, _), PickTarget::Map) => Some(&mut metadata.properties),
            (Dialog::Properties(_, of_layer), PickTarget::Layer) => Some(of_layer),
            (Dialog::Players(players), PickTarget::Player(id)) => {
                players.iter_mut().find(|player| player.id == *id).map(|player| &mut player.properties)
            }
            _ => None,
        };
        if let Some((properties, change)) = properties.zip(change) {
            change.apply_to(properties);
        }
        editor.tab_mut().layer = layer;
        editor.dialogs.push(dialog);
        return;
    }
    let Some(change) = change else { return };
    if pick.target == PickTarget::SelectedObjects {
        selected_objects::change(editor, &ObjectChange::Property(change));
    } else if let PickTarget::Region(id) = &pick.target {
        object_edits::change_region_property(editor, id, &change);
    }
}
