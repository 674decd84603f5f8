//! The control that changes the id of an object or a region.

use egui::{Key, TextEdit, Ui};

use crate::editor::{EditorContext, FieldRequest};
use crate::id::Id;

/// The id changes only at Enter or Tab, since every reference to it changes with it.
pub(in crate::ui) fn id_field(ui: &mut Ui, editor: EditorContext<'_>, id: &Id) {
    let memory = ui.scope_id().with(("id", id));
    let mut text = ui.data(|data| data.get_temp(memory)).unwrap_or_else(|| id.to_string());
    let response = ui
        .add(TextEdit::singleline(&mut text).id(memory.with("field")).desired_width(ui.spacing().combo_width))
        .accessible_name("Its id")
        .on_hover_text("The id by which fields and siege plans refer to this. Press Enter to change it, and the references change too");
    if response.has_focus() {
        ui.data_mut(|data| data.insert_temp(memory, text));
        return;
    }
    ui.data_mut(|data| data.remove::<String>(memory));
    let is_confirmed = ui.input(|input| input.key_pressed(Key::Enter) || input.key_pressed(Key::Tab));
    if response.lost_focus() && is_confirmed && text != id.as_str() {
        editor.send(FieldRequest::RenameChosen(Id::from_name(&text, id.as_str(), |_| false)));
    }
}
