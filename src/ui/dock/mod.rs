//! The panels that start in the dock at the bottom, and those of the Siege workspace. `docking` decides where they are.
//!
//! Each panel is one file here, in `siege_lab` or in `turns`. It reads the editor and sends requests. It keeps only what belongs to
//! the window, such as textures and the filter of a list.

pub(super) mod balance;
pub(super) mod console;
pub(super) mod cross_section;
pub(super) mod generator_controls;
pub(super) mod map_changes;
pub(super) mod object_table;
mod page_widgets;
mod place_controls;
pub(super) mod problem_list;
pub(super) mod siege_lab;
pub(super) mod stamp_library;
pub(super) mod start_fairness;
pub(super) mod turns;
pub(super) mod undo_history;

use egui::{Align, Color32, Layout, Ui};
use egui_extras::TableBuilder;

pub(super) use siege_lab::edit_step;

use super::theme::Colours;
use crate::editor::Derived;
use crate::survey::Severity;

const ROW_HEIGHT: f32 = 23.0;

pub(super) fn severity_colour(ui: &Ui, severity: Severity) -> Color32 {
    match severity {
        Severity::Error => Colours::of(ui).danger,
        Severity::Warning => Colours::of(ui).warning,
    }
}

/// Starts a table that fills its panel, and whose rows can be clicked.
fn clickable_table(ui: &mut Ui) -> TableBuilder<'_> {
    ui.spacing_mut().item_spacing.y = 0.0;
    ui.visuals_mut().selection.bg_fill = Colours::of(ui).selected.gamma_multiply(0.45);
    TableBuilder::new(ui)
        .sense(egui::Sense::click())
        .auto_shrink(false)
        .min_scrolled_height(0.0)
        .cell_layout(Layout::left_to_right(Align::Center))
}

/// Returns the latest value of a background job. If there is none, it shows the job's error or "Working…".
fn value_or_status<'a, T: Send + 'static, Key: Clone + PartialEq + Send + 'static>(
    ui: &mut Ui,
    derived: &'a Derived<T, Key>,
) -> Option<&'a T> {
    match derived.latest() {
        Some((.., Ok(value))) => Some(value),
        Some((.., Err(error))) => {
            ui.weak(error.cause.to_string());
            None
        }
        None => {
            ui.weak("Working…");
            None
        }
    }
}
