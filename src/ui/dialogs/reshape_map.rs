//! The dialog that resizes, shifts or wraps the map, and lists what the change would cut off.

use egui::{DragValue, Grid, Label, ScrollArea, TextStyle, Ui};

use super::new_map::{layout_label, wrap_row};
use super::{DialogStatus, buttons};
use crate::editor::{EditorContext, MapEdit};
use crate::grid::{self, MAX_MAP_SIDE};
use crate::map::Reshape;
use crate::text::counted;
use crate::ui::theme::Colours;

/// The list of what is cut off shows this many rows at a time.
const VISIBLE_LOSSES: f32 = 4.0;

pub(super) fn show(ui: &mut Ui, editor: EditorContext<'_>, reshape: &mut Reshape) -> DialogStatus {
    ui.heading("Resize, shift or wrap");
    let map = editor.tab().document.map();
    let old = map.grid();
    Grid::new("form").spacing([14.0, 8.0]).min_col_width(60.0).show(ui, |ui| {
        let [left, top, right, bottom] = &mut reshape.margins;
        let [across, down] = &mut reshape.shift;
        side_field(ui, "Width", old.width() as i32 + *left, right);
        side_field(ui, "Height", old.height() as i32 + *top, bottom);
        ui.end_row();
        for row in [
            [("Add left", left), ("Add right", right)],
            [("Add top", top), ("Add bottom", bottom)],
            [("Shift right", across), ("Shift down", down)],
        ] {
            for (label, hexes) in row {
                distance_field(ui, label, hexes);
            }
            ui.end_row();
        }
        wrap_row(ui, &mut reshape.wrap);
    });
    ui.checkbox(&mut reshape.continues_edge, "Continue the edge").on_hover_text(
        "New surface hexes copy the terrain at the old edge, and rivers and roads continue. New underground hexes are solid rock",
    );
    ui.weak("A negative number removes hexes, or shifts the other way. Every hex keeps its neighbours.");
    let new = reshape.grid(old);
    match &new {
        Ok(new) => {
            let size = |grid: grid::Grid| format!("{} × {}", grid.width(), grid.height());
            let mut change = format!("{} becomes {}", size(old), size(*new));
            if new.layout() != old.layout() {
                change += &format!(": {}", layout_label(new.layout()).to_lowercase());
            }
            ui.strong(change)
        }
        Err(error) => ui.colored_label(Colours::of(ui).warning, format!("Not possible: {error}.")),
    };
    loss_list(ui, &map.losses(*reshape));
    let error = new.err().map(|error| error.to_string());
    let status = buttons::confirm(ui, "Apply", error.as_deref());
    if status == DialogStatus::Done {
        editor.send(MapEdit::Reshape(*reshape));
    }
    status
}

/// Adds a field for the new width or height, which changes `far_margin`: the margin at the right or at the bottom.
/// `length` is the width or height without that margin.
fn side_field(ui: &mut Ui, label: &str, length: i32, far_margin: &mut i32) {
    let label = ui.label(label);
    let mut side = length + *far_margin;
    let field = DragValue::new(&mut side).range(1..=MAX_MAP_SIDE).clamp_existing_to_range(false).speed(0.2);
    let help = "The new size in hexes. Hexes are added or removed at the right and at the bottom";
    if ui.add(field).labelled_by(label.id).on_hover_text(help).changed() {
        *far_margin = side - length;
    }
}

fn distance_field(ui: &mut Ui, label: &str, hexes: &mut i32) {
    let label = ui.label(label);
    let max = MAX_MAP_SIDE as i32;
    ui.add(DragValue::new(hexes).range(-max..=max).speed(0.2))
        .labelled_by(label.id)
        .on_hover_text("A number of hexes. Drag, or click to type");
}

/// The list takes its room even when it is empty, so that the fields do not jump from under the pointer.
fn loss_list(ui: &mut Ui, losses: &[String]) {
    if losses.is_empty() {
        ui.weak("No object or region is cut off.");
    } else {
        let count = counted(losses.len(), "thing", "things");
        ui.colored_label(Colours::of(ui).warning, format!("This cuts off {count}:"));
    }
    let row_height = ui.text_style_height(&TextStyle::Body);
    let height = VISIBLE_LOSSES * (row_height + 8.0);
    let area = ScrollArea::vertical().min_scrolled_height(height).max_height(height).auto_shrink(false);
    area.show_rows(ui, row_height, losses.len(), |ui, rows| {
        for loss in &losses[rows] {
            ui.add(Label::new(loss).truncate());
        }
    });
}
