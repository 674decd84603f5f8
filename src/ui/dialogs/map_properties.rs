//! The dialog that edits the name and properties of the map, and the properties of the current layer.

use egui::{Grid, ScrollArea, TextEdit, Ui};

use super::{DialogStatus, buttons};
use crate::editor::{EditorContext, MapEdit, PickTarget};
use crate::map::{Holder, Metadata, Properties};
use crate::ui::properties::edit_properties;
use crate::ui::widgets::heading;

pub(super) fn show(
    ui: &mut Ui,
    editor: EditorContext<'_>,
    metadata: &mut Metadata,
    of_layer: &mut Properties,
) -> DialogStatus {
    ui.set_width(460.0);
    ui.heading("Name and properties");
    let tab = editor.tab();
    let layer_name = &tab.document.map().layer(tab.layer()).kind.name;
    ScrollArea::vertical().max_height(ui.ctx().content_rect().height() * 0.65).show(ui, |ui| {
        Grid::new("form").num_columns(2).spacing([14.0, 8.0]).show(ui, |ui| {
            text_row(ui, "Name", TextEdit::singleline(&mut metadata.name));
            text_row(ui, "Author", TextEdit::singleline(&mut metadata.author));
            text_row(ui, "Description", TextEdit::multiline(&mut metadata.description));
        });
        for (owner, holder, target) in [
            ("the map", (Holder::Map, &mut metadata.properties), PickTarget::Map),
            (layer_name.as_str(), (Holder::Layer, &mut *of_layer), PickTarget::Layer),
        ] {
            heading(ui, &format!("Properties of {owner}"));
            ui.push_id(owner, |ui| edit_properties(ui, editor, holder, target));
        }
    });
    let status = buttons::confirm(ui, "OK", None);
    if status == DialogStatus::Done {
        editor.send(MapEdit::SetProperties {
            metadata: Box::new(metadata.clone()),
            of_layer: of_layer.clone(),
        });
    }
    status
}

fn text_row(ui: &mut Ui, label: &str, field: TextEdit<'_>) {
    let label = ui.label(label);
    ui.add(field.desired_width(f32::INFINITY))
        .labelled_by(label.id)
        .on_hover_text("This is saved in the map’s file");
    ui.end_row();
}
