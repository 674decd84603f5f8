//! The dock of the Siege workspace, which has one page for each question that the lab answers.
//!
//! The Plan page is four sections side by side: `attack_form`, `tech_checkboxes`, `plan_steps` and `event_log`. Each
//! other page is one file. The lab's jobs work out the answers, so nothing here simulates a siege.

mod aftermath_page;
mod attack_form;
mod comparison_page;
mod event_log;
mod expectations_page;
mod loss_histogram;
mod odds_page;
mod page_widgets;
mod plan_steps;
mod risk_page;
mod step_dialog;
mod step_form;
mod tech_checkboxes;
mod ways_in_page;

use egui::Ui;

pub(in crate::ui) use step_dialog::edit_step;

use crate::editor::{EditorContext, LabPage};
use page_widgets::left_section;

const TECHS_WIDTH: f32 = 190.0;

#[derive(Default)]
pub(super) struct SiegeLabPages {
    techs: tech_checkboxes::TechCheckboxes,
    steps: plan_steps::PlanSteps,
    log: event_log::EventLog,
    odds: odds_page::OddsPage,
}

impl SiegeLabPages {
    pub fn show(&mut self, ui: &mut Ui, editor: EditorContext<'_>, page: LabPage) {
        match page {
            LabPage::Plan => {
                let steps_width = (ui.available_width() * 0.25).clamp(150.0, 380.0);
                left_section(ui, "attack", 226.0, |ui| attack_form::show(ui, editor));
                left_section(ui, "techs", TECHS_WIDTH, |ui| self.techs.show(ui, editor));
                left_section(ui, "plan", steps_width, |ui| self.steps.show(ui, editor));
                self.log.show(ui, editor);
            }
            LabPage::Aftermath => aftermath_page::show(ui, editor),
            LabPage::Odds => self.odds.show(ui, editor),
            LabPage::Compare => {
                left_section(ui, "techs", TECHS_WIDTH, |ui| self.techs.show(ui, editor));
                comparison_page::show(ui, editor);
            }
            LabPage::Risk => risk_page::show(ui, editor),
            LabPage::WaysIn => ways_in_page::show(ui, editor),
            LabPage::Tests => expectations_page::show(ui, editor),
        }
    }
}
