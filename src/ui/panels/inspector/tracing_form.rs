//! The form that sets the opacity, size and place of a traced picture.

use egui::{DragValue, Grid, Slider, Ui};
use lucide_icons::Icon;

use super::form::field;
use crate::editor::{Command, Editor};
use crate::ui::widgets::{command_icon, title_line};

pub(super) fn tracing(ui: &mut Ui, editor: &mut Editor) {
    if editor.tab().view.tracing.is_some() {
        title_line(ui, "Traced picture", |ui| command_icon(ui, editor, Command::StopTracing, Icon::X));
    }
    let Some(tracing) = editor.tab_mut().view.tracing.as_mut().map(|it| &mut it.place) else { return };
    ui.spacing_mut().slider_width = ui.available_width() - 66.0;
    Grid::new("tracing").min_col_width(50.0).show(ui, |ui| {
        let slider = |ui: &mut Ui, name, slider: Slider<'_>| {
            field(ui, &mut None, name, |ui| {
                ui.add(slider.show_value(false))
                    .accessible_name(name)
                    .on_hover_text(format!("{name} of the traced picture"))
                    .changed()
            })
        };
        slider(ui, "Opacity", Slider::new(&mut tracing.opacity, 0.0..=1.0));
        slider(ui, "Size", Slider::new(&mut tracing.scale, 0.05..=4.0).logarithmic(true));
        ui.weak("Place");
        ui.horizontal(|ui| {
            for (offset, name) in tracing.offset.iter_mut().zip(["Across", "Down"]) {
                ui.add(DragValue::new(offset).range(-8000.0..=8000.0).speed(0.1).max_decimals(1))
                    .accessible_name(name)
                    .on_hover_text(name);
            }
        });
    });
    ui.separator();
}
