//! The panels of the Siege workspace, with one page for each question that the lab answers.
//!
//! The Plan page is two sections, `attack_form` and `plan_steps`. Each other panel is one file. The lab's jobs work out
//! the answers, so nothing here simulates a siege.

mod aftermath_page;
mod attack_form;
mod comparison_page;
mod event_log;
mod expectations_page;
mod loss_histogram;
mod odds_page;
mod plan_steps;
mod risk_page;
mod step_dialog;
mod step_form;
mod tech_checkboxes;
mod ways_in_page;

use egui::Ui;

pub(in crate::ui) use aftermath_page::show as aftermath_page;
pub(in crate::ui) use event_log::EventLog;
pub(in crate::ui) use expectations_page::show as expectations_page;
pub(in crate::ui) use odds_page::OddsPage;
pub(in crate::ui) use plan_steps::PlanSteps;
pub(in crate::ui) use risk_page::show as risk_page;
pub(in crate::ui) use step_dialog::edit_step;
pub(in crate::ui) use tech_checkboxes::TechCheckboxes;
pub(in crate::ui) use ways_in_page::show as ways_in_page;

use super::page_widgets::{first_section, fits_side_by_side};
use crate::editor::{EditorContext, Panel};

const ATTACK_WIDTH: f32 = 226.0;
const TECHS_WIDTH: f32 = 190.0;
/// The Compare page has the techs too if it is this wide, and their own panel is out of sight.
const MIN_WIDTH_WITH_TECHS: f32 = 880.0;

pub(in crate::ui) fn plan_page(ui: &mut Ui, editor: EditorContext<'_>, steps: &mut PlanSteps) {
    if fits_side_by_side(ui, ATTACK_WIDTH) {
        first_section(ui, "attack", ATTACK_WIDTH, |ui| attack_form::show(ui, editor));
    } else {
        ui.scope(|ui| attack_form::show(ui, editor));
    }
    steps.show(ui, editor);
}

pub(in crate::ui) fn comparison_page(ui: &mut Ui, editor: EditorContext<'_>, techs: &mut TechCheckboxes) {
    // A tech that was ticked before A is kept would be part of both sieges.
    let has_baseline = editor.tab().siege.lab.baseline.is_some();
    if has_baseline && ui.available_width() >= MIN_WIDTH_WITH_TECHS && !editor.shows(Panel::Techs) {
        first_section(ui, "techs", TECHS_WIDTH, |ui| techs.show(ui, editor));
    }
    comparison_page::show(ui, editor);
}
