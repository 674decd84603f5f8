//! The Sweep page: what to vary, and the chart or the table of the sweep that was last run.

use egui::{Align, Button, ComboBox, Label, Layout, PopupCloseBehavior, ScrollArea, TextEdit, Ui};
use lucide_icons::Icon;

use super::number_search::NumberSearch;
use super::sweep_chart;
use crate::editor::{BalanceRequest, Command, EditorContext, RunningSweep};
use crate::id::Id;
use crate::rules::RuleNumber;
use crate::sweep::{MAX_AXES, Measure, OTHER_KEYS};
use crate::ui::dock::page_widgets::{first_section, progress_bar, run_count_choice};
use crate::ui::theme::Colours;
use crate::ui::widgets::{
    choice, command_button, command_icon, explain, icon, icon_button, primary, title_line,
};

/// The list of keys has at most so many numbers, and a search finds the others.
const MAX_LISTED: usize = 60;

#[derive(Default)]
pub(in crate::ui) struct SweepPage {
    search: NumberSearch,
    /// Until the user chooses, the chart shows the first chance if the plan has any, and else the columns lost.
    measure: Option<Measure>,
}

/// Gives a range around the value that a number has.
fn usual_values(number: &RuleNumber) -> String {
    let value = number.value.filter(|value| *value > 0.0).unwrap_or(1.0);
    if number.is_whole {
        return format!("{}..{}:{}", (value / 2.0).ceil(), 2.0 * value, (value / 4.0).ceil());
    }
    let last = if number.is_chance() { (2.0 * value).min(1.0) } else { 2.0 * value };
    format!("{}..{last}", value / 2.0)
}

impl SweepPage {
    pub fn show(&mut self, ui: &mut Ui, editor: EditorContext<'_>) {
        first_section(ui, "form", 340.0, |ui| self.form(ui, editor));
        match &editor.tab().siege.lab.sweep {
            Some(running) => self.results(ui, editor, running),
            None if editor.tab().document.plan().has_play() => {
                ui.weak("A sweep runs the siege plan many times for each value that you list. Choose what to vary and press Run. A range of numbers is drawn as a curve, and weapons or techs as a table.");
            }
            None => drop(ui.weak(
                "The siege plan is empty. Click a hex in the preview to attack it. A sweep then shows how the plan’s odds change with a rule, a weapon, a tech or the world.",
            )),
        }
    }

    fn form(&mut self, ui: &mut Ui, editor: EditorContext<'_>) {
        title_line(ui, "Vary", |ui| {
            command_button(ui, editor, Command::RunSweep, primary(ui, "Run"));
            run_count_choice(ui, editor);
        });
        let old = &editor.tab().siege.lab.sweep_form;
        let mut form = old.clone();
        ScrollArea::vertical().auto_shrink(false).min_scrolled_height(0.0).show(ui, |ui| {
            let mut removed = None;
            for (index, axis) in form.iter_mut().enumerate() {
                ui.push_id(index, |ui| {
                    ui.horizontal(|ui| {
                        self.axis_row(ui, editor, axis);
                        if old.len() > 1 && icon_button(ui, Icon::X, "Do not vary this").clicked() {
                            removed = Some(index);
                        }
                    });
                });
            }
            if let Some(index) = removed {
                form.remove(index);
            }
            let add = Button::new((icon(Icon::Plus), "Cross with another")).frame_when_inactive(false);
            let add = ui.add_enabled(form.len() < MAX_AXES, add);
            if explain(
                add,
                ["Cross with another", "Vary one more thing. The sweep runs every combination, such as each weapon against each tech"],
                None,
                String::new,
            )
            .clicked()
            {
                let unused =
                    OTHER_KEYS.into_iter().find(|[key, ..]| form.iter().all(|[other, _]| other != key));
                form.extend(unused.map(|[key, _, values]| [key.to_owned(), values.to_owned()]));
            }
        });
        if form != *old {
            editor.send(BalanceRequest::SetSweepForm(form));
        }
    }

    fn axis_row(&mut self, ui: &mut Ui, editor: EditorContext<'_>, axis: &mut [String; 2]) {
        let rules = editor.tab().document.map().rules().without_settings();
        let title = rules.number(&axis[0]).map_or(Id::new(&axis[0]).title(), |number| number.title());
        let list = ComboBox::from_id_salt("key").selected_text(title).width(160.0).height(320.0).truncate();
        let shown = ui.allocate_ui(egui::vec2(160.0, ui.spacing().interact_size.y), |ui| {
            list.close_behavior(PopupCloseBehavior::CloseOnClickOutside).show_ui(ui, |ui| {
                ui.set_width(230.0);
                self.search.field(ui);
                let others = OTHER_KEYS.into_iter().filter(|_| self.search.is_empty());
                let mut keys: Vec<_> = others
                    .map(|[key, help, values]| (Id::new(key).title(), help, [key, values].map(String::from)))
                    .collect();
                let numbers = self.search.found(rules, |_| false).into_iter().take(MAX_LISTED);
                keys.extend(
                    numbers.map(|number| {
                        (number.title(), number.help, [number.key.clone(), usual_values(number)])
                    }),
                );
                for (title, help, choice) in keys {
                    if ui.selectable_label(choice[0] == axis[0], title).on_hover_text(help).clicked() {
                        *axis = choice;
                        ui.close();
                    }
                }
            })
        });
        let help = format!("The rule, weapon, tech or world that the sweep varies. It is now {}", axis[0]);
        explain(shown.inner.response, ["What to vary", &help], None, String::new);
        let hint = if axis[0] == "map" { "a.map.ron, b.map.ron" } else { "1, 2, 5" };
        let field = ui.add(TextEdit::singleline(&mut axis[1]).hint_text(hint).desired_width(118.0));
        field
            .accessible_name("Values")
            .on_hover_text("List values with commas, such as 1, 2, 5. Or give a range as first..last:step, such as 0.15..0.4:0.05");
    }

    fn results(&mut self, ui: &mut Ui, editor: EditorContext<'_>, running: &RunningSweep) {
        let rows = running.rows();
        let measures = running.sweep.measures();
        let usual = measures.iter().find(|measure| measure.is_chance()).unwrap_or(&measures[0]);
        let mut measure =
            self.measure.as_ref().filter(|chosen| measures.contains(chosen)).unwrap_or(usual).clone();
        ui.horizontal(|ui| {
            let choices = measures.iter().map(|measure| (measure.clone(), measure.title()));
            if choice(
                ui,
                ["Measure", "The result that the chart or the table shows for each combination"],
                &mut measure,
                choices,
            ) {
                self.measure = Some(measure.clone());
            }
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                command_icon(ui, editor, Command::ExportSweep, Icon::Download);
                if running.progress().is_some() && icon_button(ui, Icon::X, "Stop the sweep").clicked() {
                    editor.send(BalanceRequest::StopSweep);
                }
                progress_bar(ui, running.progress());
                if !rows.0.is_empty() {
                    ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                        ui.add(Label::new(egui::RichText::new(rows.summary(&measure)).weak()).truncate())
                    });
                }
            });
        });
        if let Some(error) = &running.error {
            ui.colored_label(Colours::of(ui).danger, format!("The sweep has stopped, {error}"));
        } else if rows.0.is_empty() {
            ui.weak(if running.progress().is_some() { "Working…" } else { "The sweep was stopped." });
        }
        if !rows.0.is_empty() {
            sweep_chart::show(ui, editor, running, &measure);
        }
    }
}
