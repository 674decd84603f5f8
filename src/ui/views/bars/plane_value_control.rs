//! The control for the value that an ink paints on a mod's plane of numbers.
//!
//! Only a value that the plane takes reaches the ink. Other text stays in the field, with the cause beside it.

use egui::{RichText, TextEdit, Ui};

use crate::editor::{EditorContext, Ink, ToolRequest};
use crate::map::{DeclaredPlane, PlaneValue};
use crate::ui::theme::Colours;

const FIELD_WIDTH: f32 = 64.0;

pub(super) fn show(ui: &mut Ui, editor: EditorContext<'_>, ink: &Ink) {
    let Ink::Custom(plane, value) = ink else { return };
    let declared = DeclaredPlane::find(editor.tab().document.map().rules(), plane);
    let Some(declared) = declared.filter(|declared| !declared.is_enum()) else { return };
    let id = egui::Id::unique("value of a plane");
    // What was typed is kept for as long as the ink that it was typed over, or that it gave, is in hand.
    let typed = ui.data(|data| data.get_temp::<(String, Ink)>(id)).filter(|(_, of_ink)| of_ink == ink);
    let of_ink = || value.as_ref().map(PlaneValue::to_string).unwrap_or_default();
    let mut text = typed.map_or_else(of_ink, |(text, _)| text);
    let label = ui.weak("Value");
    let response =
        ui.add(TextEdit::singleline(&mut text).id(id).hint_text("None").desired_width(FIELD_WIDTH));
    let parsed = declared.parse(&text);
    if response.changed() {
        let new_ink = parsed.clone().map_or_else(|_| ink.clone(), |value| Ink::Custom(plane.clone(), value));
        ui.data_mut(|data| data.insert_temp(id, (text, new_ink.clone())));
        editor.send(ToolRequest::ChooseInk(new_ink));
    }
    response.labelled_by(label.id).on_hover_text(format!("The value to paint: {}", declared.expected()));
    if let Err(cause) = parsed {
        ui.label(RichText::new(cause.to_string()).small().color(Colours::of(ui).danger));
    }
}
