//! Dialogs about the map as a whole: its frame, and its name and properties.

use egui::{DragValue, Grid, ScrollArea, Ui};

use super::Answer;
use super::buttons::confirm;
use super::new_map::WRAPS;
use crate::editor::Editor;
use crate::grid::{MAX_MAP_SIDE, Wrap};
use crate::map::Reshape;
use crate::ui::theme::Colours;
use crate::ui::widgets::choice;

pub(super) fn reshape(ui: &mut Ui, editor: &mut Editor, reshape: &mut Reshape) -> Answer {
    const MAX_LISTED: usize = 4;
    ui.heading("Resize, shift or wrap");
    let number = |ui: &mut Ui, name: &str, value: &mut i32| {
        let label = ui.label(name);
        ui.add(DragValue::new(value).range(-(MAX_MAP_SIDE as i32)..=MAX_MAP_SIDE as i32).speed(0.2))
            .labelled_by(label.id)
            .on_hover_text("In hexes. Drag, or click to type");
    };
    Grid::new("form").spacing([14.0, 8.0]).min_col_width(60.0).show(ui, |ui| {
        let [left, top, right, bottom] = &mut reshape.margins;
        let [across, down] = &mut reshape.shift;
        for row in [
            [("Add left", left), ("Add right", right)],
            [("Add top", top), ("Add bottom", bottom)],
            [("Shift right", across), ("Shift down", down)],
        ] {
            row.into_iter().for_each(|(name, value)| number(ui, name, value));
            ui.end_row();
        }
        ui.label("Wrap");
        choice(
            ui,
            ["Wrapping", "Which edges of the map are joined"],
            &mut reshape.wrap,
            Wrap::ALL.into_iter().zip(WRAPS),
        );
    });
    ui.weak("A negative number crops, or shifts the other way. Every hex keeps its neighbours.");
    let (map, warning) = (editor.tab().document.map(), Colours::of(ui).warning);
    let (old, grid, losses) = (map.grid(), reshape.grid(map.grid()), map.losses(*reshape));
    match &grid {
        Ok(new) => ui.strong(format!(
            "{} × {} becomes {} × {}, {}",
            old.width(),
            old.height(),
            new.width(),
            new.height(),
            new.layout().id()
        )),
        Err(reason) => ui.colored_label(warning, format!("Not possible: {reason}.")),
    };
    // It takes its room even when it is empty, so that the fields do not jump from under the pointer.
    match losses.len() {
        0 => ui.weak("No object or region is cut off."),
        count => ui.colored_label(
            warning,
            format!("This cuts off {}:", crate::text::counted(count, "thing", "things")),
        ),
    };
    let line = ui.text_style_height(&egui::TextStyle::Body);
    let height = MAX_LISTED as f32 * (line + 8.0);
    ScrollArea::vertical().min_scrolled_height(height).max_height(height).auto_shrink(false).show_rows(
        ui,
        line,
        losses.len(),
        |ui, rows| {
            losses[rows].iter().for_each(|loss| _ = ui.add(egui::Label::new(loss).truncate()));
        },
    );
    confirm(ui, "Apply", grid.as_ref().err().map(ToString::to_string).as_deref(), || editor.reshape(*reshape))
}
