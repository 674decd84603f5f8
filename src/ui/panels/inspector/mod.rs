//! The inspector: the panel at the right that describes the chosen item and one column of the map.
//!
//! Its forms edit a copy of the item, and send the copy to the editor in each frame in which a field has changed.

mod chosen_item;
mod city_slots;
mod column;
mod damage_causes;
mod form;
mod hit_chance;
mod label_form;
mod object_form;
mod region_form;
mod tracing_form;

use egui::{ScrollArea, Ui};

use crate::editor::{EditorContext, Workspace};
use crate::ui::render::ArtCache;
use crate::ui::views::HoveredHex;

pub(in crate::ui) fn inspector(
    ui: &mut Ui,
    editor: EditorContext<'_>,
    art: &mut ArtCache,
    inspected: Option<HoveredHex>,
) {
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        tracing_form::show(ui, editor);
        chosen_item::show(ui, editor);
        if let Some(HoveredHex { at, in_preview: true }) = inspected
            && editor.tab().workspace() == Workspace::Siege
        {
            ui.scope(|ui| damage_causes::show(ui, editor, at));
        }
        ui.scope(|ui| column::show(ui, editor, art, inspected));
    });
}
