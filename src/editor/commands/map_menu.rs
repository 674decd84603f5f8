//! The functions of the Map menu's commands.

use super::command_info::{CommandInfo, command};
use super::menu_groups as group;
use crate::editor::Editor;
use crate::editor::actions::navigation;
use crate::editor::dialog::Dialog;
use crate::editor::layer_shortcuts::layer_shortcuts;
use crate::map::Reshape;

pub(super) fn layers_with_shortcuts() -> impl Iterator<Item = &'static str> {
    layer_shortcuts().iter().map(|shortcut| shortcut.layer.as_str())
}

pub(super) fn go_to_layer(id: &'static str) -> CommandInfo {
    let shortcut = layer_shortcuts().iter().find(|shortcut| shortcut.layer == id);
    let label = shortcut.map_or("", |shortcut| &shortcut.label);
    let keys = shortcut.map_or(&[][..], |shortcut| std::slice::from_ref(&shortcut.key));
    let is_missing = move |editor: &Editor| editor.tab().document.map().layer_index(&id.into()).is_none();
    command(group::GOING_TO_LAYERS, label, move |editor| navigation::select_layer(editor, &id.into()))
        .keys(keys)
        .help("Make this the current layer, which you see and paint on.")
        .disabled_if(move |editor| is_missing(editor).then_some("The map has no such layer"))
}

pub(super) fn go_up(editor: &mut Editor) {
    if let Some(layer) = editor.tab().listed_layer_above().cloned() {
        navigation::select_layer(editor, &layer);
    }
}

pub(super) fn go_down(editor: &mut Editor) {
    if let Some(layer) = editor.tab().listed_layer_below().cloned() {
        navigation::select_layer(editor, &layer);
    }
}

pub(super) fn toggle_hidden(editor: &mut Editor) {
    let layer = editor.tab().layer_id().clone();
    editor.tab_mut().view.toggle_hidden(layer);
}

pub(super) fn toggle_locked(editor: &mut Editor) {
    let layer = editor.tab().layer_id().clone();
    editor.tab_mut().view.toggle_locked(layer);
}

pub(super) fn edit_players(editor: &mut Editor) {
    let map = editor.tab().document.map();
    editor.dialogs.push(Dialog::Players(map.metadata().players.clone()));
}

pub(super) fn reshape(editor: &mut Editor) {
    let map = editor.tab().document.map();
    editor.dialogs.push(Dialog::Reshape(Reshape::none(map.grid())));
}

pub(super) fn edit_properties(editor: &mut Editor) {
    let map = editor.tab().document.map();
    let of_layer = map.layer(editor.tab().layer()).properties.as_ref().clone();
    editor.dialogs.push(Dialog::Properties(Box::new(map.metadata().clone()), of_layer));
}

pub(super) fn on_top_layer(editor: &Editor) -> Option<&'static str> {
    editor.tab().listed_layer_above().is_none().then_some("This is the top layer")
}

pub(super) fn on_lowest_layer(editor: &Editor) -> Option<&'static str> {
    editor.tab().listed_layer_below().is_none().then_some("This is the lowest layer")
}

pub(super) fn on_surface(editor: &Editor) -> Option<&'static str> {
    let tab = editor.tab();
    (tab.layer() == tab.document.map().surface()).then_some("The surface cannot be removed")
}
