//! The Tests page, which sets what the plan expects beside what it does, with the failures first.

use egui::{Align, Button, DragValue, Label, Layout, RichText, Ui};
use egui_extras::Column;
use lucide_icons::Icon;

use crate::editor::{Command, EditorContext, PlanEdit};
use crate::grid::Coord;
use crate::map::Map;
use crate::siege::Target;
use crate::ui::dock::page_widgets::labelled_command_button;
use crate::ui::dock::place_controls::target_controls;
use crate::ui::dock::{clickable_table, value_or_status};
use crate::ui::theme::Colours;
use crate::ui::widgets::{button, command_button, icon, icon_button};

pub(in crate::ui) fn show(ui: &mut Ui, editor: EditorContext<'_>) {
    ui.horizontal(|ui| {
        labelled_command_button(ui, editor, Command::PinResult);
        ui.separator();
        chance_limit_form(ui, editor);
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            command_button(ui, editor, Command::ExportReport, Button::new("Report…"));
            command_button(ui, editor, Command::SavePlan, Button::new("Save as…"));
        });
    });
    if editor.tab().document.plan().expect.is_empty() {
        ui.weak("The siege plan has no expectations yet. Press “Pin this result” to record what this run does. Doline then checks that after every edit, and so does the command “doline test”.");
    } else {
        verdict_table(ui, editor);
    }
}

/// Adds the form for a limit on a target's chance of falling. The user must choose this limit, so it cannot be pinned
/// from a result like the other expectations.
fn chance_limit_form(ui: &mut Ui, editor: EditorContext<'_>) {
    let id = ui.scope_id().with("limit");
    let map = editor.tab().document.map();
    let entered = ui.data(|data| data.get_temp::<(Target, f64)>(id)).filter(|(at, _)| at.hexes(map).is_ok());
    let (mut at, mut percent) = entered.unwrap_or_else(|| (default_target(map), 5.0));
    let is_submitted = button(
        ui,
        "Expect that",
        "Add an expectation to the siege plan: the place at the right falls in fewer than this share of runs",
    );
    target_controls(ui, &mut at, map);
    ui.label("falls in under");
    ui.add(DragValue::new(&mut percent).range(0.01..=100.0).suffix("%").speed(0.2))
        .accessible_name("Percent of runs")
        .on_hover_text("The expectation fails if the place falls in this share of runs, or more");
    ui.label("of runs");
    if is_submitted {
        let share = (percent * 100.0).round() / 10_000.0;
        editor.send(PlanEdit::ExpectChanceUnder { at: at.clone(), share });
    }
    ui.data_mut(|data| data.insert_temp(id, (at, percent)));
}

fn default_target(map: &Map) -> Target {
    match map.metadata().regions.first() {
        Some(region) => Target::Region(region.id.clone()),
        None => Target::Hex(Coord::default()),
    }
}

fn verdict_table(ui: &mut Ui, editor: EditorContext<'_>) {
    let check = &editor.tab().siege.lab.verdicts;
    let Some(verdicts) = value_or_status(ui, check) else { return };
    let colours = Colours::of(ui);
    let mut failures_first: Vec<_> = verdicts.iter().enumerate().collect();
    failures_first.sort_by_key(|(_, verdict)| verdict.holds);
    let failures = verdicts.iter().filter(|verdict| !verdict.holds).count();
    let summary = if failures == 0 {
        RichText::new(format!("Expected: all {} hold", verdicts.len())).weak()
    } else {
        RichText::new(format!("Expected: {failures} of {} fail", verdicts.len())).color(colours.danger)
    };
    let text_width = (ui.available_width() - 90.0) / 2.0;
    let table = clickable_table(ui)
        .column(Column::exact(20.0))
        .columns(Column::exact(text_width).clip(true), 2)
        .column(Column::exact(26.0));
    let table = table.header(18.0, |mut row| {
        for heading in [RichText::default(), summary, RichText::new("Actual").weak()] {
            row.col(|ui| {
                ui.label(heading.small());
            });
        }
    });
    table.body(|body| {
        body.rows(22.0, failures_first.len(), |mut row| {
            let (index, verdict) = failures_first[row.index()];
            let (mark, colour) =
                if verdict.holds { (Icon::Check, colours.text) } else { (Icon::CircleX, colours.danger) };
            row.col(|ui| {
                ui.label(icon(mark).color(colour));
            });
            for text in [&verdict.expected, &verdict.actual] {
                row.col(|ui| {
                    ui.add(Label::new(RichText::new(text).color(colour)).truncate());
                });
            }
            row.col(|ui| {
                // The verdicts may be a moment old, so `index` counts in the plan that they were made for.
                if icon_button(ui, Icon::X, "Remove the expectation").clicked()
                    && let Some((_, checked_plan, _)) = check.latest()
                {
                    editor.send(PlanEdit::RemoveExpectation(checked_plan.expect[index].clone()));
                }
            });
        });
    });
}
