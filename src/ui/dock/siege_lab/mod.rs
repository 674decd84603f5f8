//! The dock of the Siege workspace: one page for each question that the lab answers.

mod aftermath_page;
mod comparison_page;
mod event_log;
mod expectations_page;
mod odds_page;
mod plan_steps;
mod risk_page;
mod step_form;
mod tech_checkboxes;
mod ways_in_page;

use egui::{Button, Frame, Margin, Panel, ProgressBar, Response, ScrollArea, Ui, WidgetText};

pub(in crate::ui) use plan_steps::edit_step;

use super::latest;
use crate::editor::{Command, Editor, LabPage};
use crate::ui::widgets::{command_button, title_line};

#[derive(Default)]
pub(super) struct LabDock {
    techs: tech_checkboxes::Techs,
    plan: plan_steps::PlanList,
    log: event_log::EventLog,
    odds: odds_page::OddsPage,
}

impl LabDock {
    pub fn show(&mut self, ui: &mut Ui, editor: &mut Editor, page: LabPage) {
        let width = ui.available_width();
        match page {
            LabPage::Plan => {
                section(ui, "attack", 226.0, |ui| plan_steps::attack(ui, editor));
                section(ui, "techs", 190.0, |ui| self.techs.show(ui, editor));
                section(ui, "plan", (width * 0.25).clamp(150.0, 380.0), |ui| self.plan.show(ui, editor));
                self.log.show(ui, editor);
            }
            LabPage::Aftermath => aftermath_page::show(ui, editor),
            LabPage::Odds => self.odds.show(ui, editor),
            LabPage::Compare => {
                section(ui, "techs", 190.0, |ui| self.techs.show(ui, editor));
                comparison_page::show(ui, editor);
            }
            LabPage::Risk => risk_page::show(ui, editor),
            LabPage::WaysIn => ways_in_page::show(ui, editor),
            LabPage::Tests => expectations_page::show(ui, editor),
        }
    }
}

fn section(ui: &mut Ui, name: &'static str, width: f32, contents: impl FnOnce(&mut Ui)) {
    let frame = Frame::new().inner_margin(Margin { right: 10, ..Margin::ZERO });
    Panel::left(name).frame(frame).exact_size(width).resizable(false).show(ui, contents);
    let gap = Panel::left((name, "gap")).frame(Frame::new()).exact_size(10.0);
    gap.resizable(false).show_separator_line(false).show(ui, |_| ());
}

fn named_button(ui: &mut Ui, editor: &mut Editor, command: Command) {
    command_button(ui, editor, command, Button::new(command.label()));
}

fn progress_bar(ui: &mut Ui, fraction: Option<f32>) {
    let bar = |fraction| ProgressBar::new(fraction).desired_width(70.0).desired_height(6.0);
    fraction.into_iter().for_each(|fraction| _ = ui.add(bar(fraction)).accessible_name("Working"));
}

/// A line of a list, which can be clicked.
fn line(ui: &mut Ui, text: impl Into<WidgetText>, is_chosen: bool) -> Response {
    let text = text.into();
    let button = Button::selectable(is_chosen, (text.clone(), egui::Atom::grow())).truncate();
    ui.add_sized([ui.available_width(), 22.0], button).accessible_name(text.text()).on_hover_text(text.text())
}

/// So many lines, of which only those in view are drawn.
fn lines(ui: &mut Ui, name: &str, count: usize, mut each: impl FnMut(&mut Ui, usize)) {
    ui.spacing_mut().item_spacing.y = 0.0;
    let list = ScrollArea::vertical().id_salt(name).auto_shrink(false).min_scrolled_height(0.0);
    list.show_rows(ui, 22.0, count, |ui, rows| rows.for_each(|row| each(ui, row)));
}
