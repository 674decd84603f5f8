//! The dialog that edits the name and properties of the map, and the properties of the current layer.

use egui::{Grid, ScrollArea, TextEdit, Ui};

use super::{DialogStatus, buttons};
use crate::editor::{EditorContext, MapEdit};
use crate::map::{Metadata, Properties};
use crate::ui::widgets::{heading, properties_editor};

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
        properties_section(ui, "the map", &mut metadata.properties);
        properties_section(ui, layer_name, of_layer);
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
        .on_hover_text("It is saved in the map’s file");
    ui.end_row();
}

fn properties_section(ui: &mut Ui, owner: &str, properties: &mut Properties) {
    heading(ui, &format!("Properties of {owner}"));
    ui.push_id(owner, |ui| properties_editor(ui, properties));
}
