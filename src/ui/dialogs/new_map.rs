//! The size and shape of a new map.

use egui::{DragValue, Grid, Ui};

use super::Answer;
use super::buttons::confirm;
use crate::editor::{Dialog, Editor, NewMap};
use crate::grid::{Layout, MAX_MAP_SIDE, Wrap};
use crate::ui::theme::Colours;
use crate::ui::widgets::choice;

const LAYOUTS: [&str; 4] = [
    "Pointy tops, odd rows shifted",
    "Pointy tops, even rows shifted",
    "Flat tops, odd columns shifted",
    "Flat tops, even columns shifted",
];
pub(super) const WRAPS: [&str; 4] = ["None", "East to west", "North to south", "Both ways"];

pub(super) fn show(ui: &mut Ui, editor: &mut Editor, form: &mut NewMap) -> Answer {
    ui.heading("New map");
    ui.spacing_mut().combo_width = 260.0;
    Grid::new("form").spacing([16.0, 8.0]).show(ui, |ui| {
        ui.label("Size");
        ui.horizontal(|ui| {
            ui.add(DragValue::new(&mut form.width).range(1..=MAX_MAP_SIDE))
                .accessible_name("Width")
                .on_hover_text("Columns. Drag, or click to type");
            ui.label("×");
            ui.add(DragValue::new(&mut form.height).range(1..=MAX_MAP_SIDE))
                .accessible_name("Height")
                .on_hover_text("Rows. Drag, or click to type");
            ui.weak("hexes");
        });
        ui.end_row();
        ui.label("Layout");
        choice(
            ui,
            ["Hex layout", "How the hexes stand, and how they are numbered"],
            &mut form.layout,
            Layout::ALL.into_iter().zip(LAYOUTS),
        );
        ui.end_row();
        ui.label("Wrap");
        choice(
            ui,
            ["Wrapping", "Which edges of the map are joined"],
            &mut form.wrap,
            Wrap::ALL.into_iter().zip(WRAPS),
        );
    });
    let grid = form.grid();
    if let Err(reason) = &grid {
        ui.colored_label(Colours::of(ui).warning, format!("Not possible: {reason}."));
    }
    confirm(ui, "Create", grid.as_ref().err().map(ToString::to_string).as_deref(), || {
        editor.dialogs.retain(|dialog| *dialog != Dialog::Welcome);
        grid.iter().for_each(|grid| editor.new_map(*grid));
    })
}
