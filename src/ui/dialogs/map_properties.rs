//! The dialog that edits the name and properties of the map, and the properties of the current layer.

use egui::{Grid, ScrollArea, TextEdit, Ui};

use super::Answer;
use super::buttons::confirm;
use crate::editor::Editor;
use crate::map::{Metadata, Properties};
use crate::ui::widgets::{heading, properties_editor};

pub(super) fn properties(
    ui: &mut Ui,
    editor: &mut Editor,
    about: &mut Metadata,
    of_layer: &mut Properties,
) -> Answer {
    ui.set_width(460.0);
    ui.heading("Name and properties");
    let layer = editor.tab().layer();
    ScrollArea::vertical().max_height(ui.ctx().content_rect().height() * 0.65).show(ui, |ui| {
        Grid::new("form").num_columns(2).spacing([14.0, 8.0]).show(ui, |ui| {
            let fields = [
                ("Name", TextEdit::singleline(&mut about.name)),
                ("Author", TextEdit::singleline(&mut about.author)),
                ("Description", TextEdit::multiline(&mut about.description)),
            ];
            for (name, field) in fields {
                let label = ui.label(name);
                ui.add(field.desired_width(f32::INFINITY))
                    .labelled_by(label.id)
                    .on_hover_text("It is saved in the map’s file");
                ui.end_row();
            }
        });
        for (title, properties) in [
            ("the map", &mut about.properties),
            (&editor.tab().document.map().layer(layer).kind.name, of_layer),
        ] {
            heading(ui, &format!("Properties of {title}"));
            ui.push_id(title, |ui| properties_editor(ui, properties));
        }
    });
    confirm(ui, "OK", None, || {
        editor.edit("Change the name and properties", |map| {
            // The rest may have been reloaded since the dialog opened.
            let Metadata { name, author, description, properties, .. } = about.clone();
            *map.metadata_mut() =
                Metadata { name, author, description, properties, ..map.metadata().clone() };
            map.layer_mut(layer).properties = of_layer.clone().into();
        });
    })
}
