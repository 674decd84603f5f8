//! The grid of labelled rows that the inspector's forms are made of.

use egui::{Grid, Ui};

use crate::ui::properties::label_width;

const LABEL_GAP: f32 = 2.0;

/// The grid of a form, with labels in its first column and controls in its second.
/// The controls begin where those of the fields below do.
pub(super) fn grid(ui: &Ui, id: &str) -> Grid {
    Grid::new(id)
        .num_columns(2)
        .min_col_width(label_width(ui))
        .spacing([LABEL_GAP, ui.spacing().item_spacing.y])
}

/// The width that is left for a control beside its label.
pub(super) fn control_width(ui: &Ui) -> f32 {
    ui.available_width() - label_width(ui) - LABEL_GAP
}

/// Draws the rows of a form, and remembers the first one that the user changed in this frame.
#[derive(Default)]
pub(super) struct Form {
    changed_field: Option<&'static str>,
}

impl Form {
    /// Draws one row. `control` returns whether the user changed its value.
    pub fn row(&mut self, ui: &mut Ui, label: &'static str, control: impl FnOnce(&mut Ui) -> bool) {
        ui.weak(label);
        if control(ui) {
            self.changed_field.get_or_insert(label);
        }
        ui.end_row();
    }

    /// The name of the field that was changed, as the name of its undo step has it.
    pub fn changed_field(&self) -> Option<String> {
        self.changed_field.map(str::to_lowercase)
    }
}
