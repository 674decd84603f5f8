//! The inspector: the panel at the right that describes the chosen item and the column under the pointer.

mod chosen_item;
mod city_slots;
mod column;
mod damage_causes;
mod form;
mod hit_chance;
mod object_form;
mod region_form;
mod tracing_form;

use egui::{ScrollArea, Ui};

use crate::editor::{Editor, Workspace};
use crate::ui::render::ArtCache;
use crate::ui::views::HoveredHex;

pub(in crate::ui) fn inspector(ui: &mut Ui, editor: &mut Editor, art: &mut ArtCache, at: Option<HoveredHex>) {
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        chosen_item::show(ui, editor);
        let asked = at.filter(|it| it.in_preview && editor.tab().workspace() == Workspace::Siege);
        asked
            .into_iter()
            .for_each(|hover| _ = ui.scope(|ui| damage_causes::show(ui, editor.tab_mut(), hover.at)));
        ui.scope(|ui| column::column(ui, editor, art, at));
    });
}
