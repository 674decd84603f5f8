//! The form that edits the chosen region.

use egui::{Button, TextEdit, Ui};

use super::form::{Form, grid};
use crate::colour::Colour;
use crate::editor::{EditorContext, FieldRequest, Ink, MapEdit, PickTarget, ToolRequest};
use crate::grid::HexSet;
use crate::id::Id;
use crate::map::Holder;
use crate::map::Region;
use crate::text::counted;
use crate::ui::properties::{id_field, properties_form};
use crate::ui::widgets::{button, choice, offer};

pub(super) fn show(ui: &mut Ui, editor: EditorContext<'_>, old: &Region) {
    let document = &editor.tab().document;
    // The hexes may be millions, so they are copied only in a frame that changes the region.
    let Region { id, name, colour, layer, hexes: _, properties } = old;
    let mut new = Region {
        id: id.clone(),
        name: name.clone(),
        colour: *colour,
        layer: layer.clone(),
        hexes: Vec::new(),
        properties: properties.clone(),
    };
    let mut form = Form::default();
    grid(ui, "region").show(ui, |ui| {
        form.row(ui, "Name", |ui| {
            ui.add(TextEdit::singleline(&mut new.name).desired_width(ui.spacing().combo_width))
                .accessible_name("Name")
                .on_hover_text("The name of the region, as lists show it")
                .changed()
        });
        form.row(ui, "Id", |ui| {
            id_field(ui, editor, &old.id);
            false
        });
        form.row(ui, "Colour", |ui| {
            let Colour(mut colour) = old.shown_colour();
            let button = ui.color_edit_button_srgb(&mut colour).accessible_name("Colour");
            let is_changed = button.on_hover_text("The colour of the region’s outline and name").changed();
            if is_changed {
                new.colour = Some(Colour(colour));
            }
            is_changed
        });
        form.row(ui, "Layer", |ui| {
            let layers =
                document.map().layers().iter().map(|layer| (layer.id().clone(), layer.kind.name.as_str()));
            let choices = [(Id::NONE, "All")].into_iter().chain(layers);
            choice(ui, ["Its layer", "The layer that the region lies on"], &mut new.layer, choices)
        });
        form.row(ui, "Area", |ui| {
            let area = ui.vertical(|ui| {
                if button(
                    ui,
                    "Paint it",
                    "Edit the region’s hexes: the brush adds them, and the eraser removes them",
                ) {
                    editor.send(ToolRequest::ChooseInk(Ink::Region(old.id.clone())));
                }
                use_selection_button(ui, document.selection(), old.hexes.len(), &mut new)
            });
            area.inner
        });
    });
    let target = PickTarget::Region(old.id.clone());
    if let Some(change) = properties_form(ui, editor, [(Holder::Region, &old.properties)], target) {
        editor.send(FieldRequest::ChangeRegion(old.id.clone(), change));
    }
    if let Some(field) = form.changed_field() {
        if new.hexes.is_empty() {
            new.hexes.clone_from(&old.hexes);
        }
        editor.send(MapEdit::ChangeRegion { region: Box::new(new), field });
    }
}

/// Returns whether the button was pressed, in which case the region's hexes are now those of the selection.
fn use_selection_button(ui: &mut Ui, selection: &HexSet, hex_count: usize, region: &mut Region) -> bool {
    const LABEL: &str = "Use the selection";
    let help = format!("Replace the region’s {} with the selected hexes", counted(hex_count, "hex", "hexes"));
    let disabled_reason = selection.is_empty().then_some("Nothing is selected");
    let is_pressed = offer(ui, Button::new(LABEL), [LABEL, &help], disabled_reason).clicked();
    if is_pressed {
        region.hexes = selection.iter().collect();
        region.hexes.sort_unstable();
    }
    is_pressed
}
