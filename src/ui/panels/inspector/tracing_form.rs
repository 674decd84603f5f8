//! The form that sets the opacity, size and place of a traced picture.

use egui::{DragValue, Grid, Slider, Ui};
use lucide_icons::Icon;

use super::form::control_width;
use crate::editor::{Command, EditorContext, ViewRequest};
use crate::ui::widgets::{command_icon, title_line};

pub(super) fn show(ui: &mut Ui, editor: EditorContext<'_>) {
    let Some(tracing) = &editor.tab().view.tracing else { return };
    title_line(ui, "Traced picture", |ui| command_icon(ui, editor, Command::StopTracing, Icon::X));
    let mut place = tracing.place.clone();
    ui.spacing_mut().slider_width = control_width(ui);
    Grid::new("tracing").min_col_width(50.0).show(ui, |ui| {
        slider_row(ui, "Opacity", Slider::new(&mut place.opacity, 0.0..=1.0));
        slider_row(ui, "Size", Slider::new(&mut place.scale, 0.05..=4.0).logarithmic(true));
        ui.weak("Place");
        ui.horizontal(|ui| {
            for (offset, name) in place.offset.iter_mut().zip(["Across", "Down"]) {
                ui.add(DragValue::new(offset).range(-8000.0..=8000.0).speed(0.1).max_decimals(1))
                    .accessible_name(name)
                    .on_hover_text(name);
            }
        });
    });
    if place != tracing.place {
        editor.send(ViewRequest::SetTracingPlace(place));
    }
    ui.separator();
}

fn slider_row(ui: &mut Ui, label: &str, slider: Slider<'_>) {
    ui.weak(label);
    ui.add(slider.show_value(false))
        .accessible_name(label)
        .on_hover_text(format!("{label} of the traced picture"));
    ui.end_row();
}
