//! The dialog that asks for the size, the hex layout and the wrapping of a new map.

use egui::{DragValue, Grid, Ui};

use super::{DialogStatus, buttons};
use crate::editor::{EditorContext, FileRequest, NewMap};
use crate::grid::{Layout, MAX_MAP_SIDE, Wrap};
use crate::ui::theme::Colours;
use crate::ui::widgets::choice;

pub(super) fn show(ui: &mut Ui, editor: EditorContext<'_>, form: &mut NewMap) -> DialogStatus {
    ui.heading("New map");
    ui.spacing_mut().combo_width = 260.0;
    Grid::new("form").spacing([16.0, 8.0]).show(ui, |ui| {
        ui.label("Size");
        ui.horizontal(|ui| {
            ui.add(DragValue::new(&mut form.width).range(1..=MAX_MAP_SIDE))
                .accessible_name("Width")
                .on_hover_text("The number of columns. Drag, or click to type");
            ui.label("×");
            ui.add(DragValue::new(&mut form.height).range(1..=MAX_MAP_SIDE))
                .accessible_name("Height")
                .on_hover_text("The number of rows. Drag, or click to type");
            ui.weak("hexes");
        });
        ui.end_row();
        ui.label("Layout");
        let layouts = Layout::ALL.map(|layout| (layout, layout_label(layout)));
        choice(
            ui,
            [
                "Hex layout",
                "Whether hexes have pointy or flat tops, and which rows or columns are shifted by half a hex",
            ],
            &mut form.layout,
            layouts,
        );
        ui.end_row();
        wrap_row(ui, &mut form.wrap);
    });
    let grid = form.grid();
    let error = grid.as_ref().err().map(ToString::to_string);
    if let Some(error) = &error {
        ui.colored_label(Colours::of(ui).warning, format!("Not possible: {error}."));
    }
    let status = buttons::confirm(ui, "Create", error.as_deref());
    if status == DialogStatus::Done
        && let Ok(grid) = grid
    {
        editor.send(FileRequest::NewMap(grid));
    }
    status
}

/// Draws the label and the drop-down list for a map's wrapping, as two cells of a grid.
pub(super) fn wrap_row(ui: &mut Ui, wrap: &mut Wrap) {
    ui.label("Wrap");
    let choices = Wrap::ALL.map(|wrap| (wrap, wrap_label(wrap)));
    choice(
        ui,
        ["Wrapping", "Join opposite edges of the map, so that what leaves one edge enters at the other"],
        wrap,
        choices,
    );
}

pub(super) fn layout_label(layout: Layout) -> &'static str {
    match layout {
        Layout::OddR => "Pointy tops, odd rows shifted",
        Layout::EvenR => "Pointy tops, even rows shifted",
        Layout::OddQ => "Flat tops, odd columns shifted",
        Layout::EvenQ => "Flat tops, even columns shifted",
    }
}

fn wrap_label(wrap: Wrap) -> &'static str {
    match wrap {
        Wrap::None => "None",
        Wrap::X => "East to west",
        Wrap::Y => "North to south",
        Wrap::Both => "Both ways",
    }
}
