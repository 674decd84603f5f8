//! The Scenario panel: the map's briefing, its objectives and its triggers. A click on one opens its form.

use egui::{Button, RichText, ScrollArea, TextEdit, Ui};
use lucide_icons::Icon;

use crate::editor::{ClausePlace, Command, Dialog, DialogRequest, EditorContext, TurnsRequest};
use crate::ui::dock::page_widgets::{first_section, list_row, scrolling_list};
use crate::ui::theme::Colours;
use crate::ui::widgets::{command_button, command_icon, title_line};

pub(in crate::ui) fn show(ui: &mut Ui, editor: EditorContext<'_>) {
    let scenario = &editor.tab().document.map().metadata().scenario;
    let names = editor.tab().names();
    let width = ui.available_width();
    first_section(ui, "briefing", (0.25 * width).max(180.0), |ui| briefing(ui, editor, &scenario.briefing));
    first_section(ui, "objectives", (0.34 * width).max(220.0), |ui| {
        title_line(ui, "Objectives", |ui| command_icon(ui, editor, Command::AddObjective, Icon::Plus));
        if scenario.objectives.is_empty() {
            ui.weak("An objective says when a side wins or loses. Press + to add one.");
        }
        scrolling_list(ui, "objectives", scenario.objectives.len(), |ui, index| {
            let objective = &scenario.objectives[index];
            let place = ClausePlace::Objective(objective.id.clone());
            item_row(ui, editor, place, names.describe_objective(objective), names.check(objective).is_ok());
        });
    });
    title_line(ui, "Triggers", |ui| command_icon(ui, editor, Command::AddTrigger, Icon::Plus));
    if scenario.triggers.is_empty() {
        ui.weak("A trigger makes something happen when a condition holds, such as “on turn 12, reinforcements arrive”. Press + to add one.");
    }
    scrolling_list(ui, "triggers", scenario.triggers.len(), |ui, index| {
        let trigger = &scenario.triggers[index];
        let mut sentence = names.describe_trigger(trigger);
        if !trigger.name.is_empty() {
            sentence = format!("{} · {sentence}", trigger.name);
        }
        item_row(
            ui,
            editor,
            ClausePlace::Trigger(trigger.id.clone()),
            sentence,
            names.check(trigger).is_ok(),
        );
    });
}

fn briefing(ui: &mut Ui, editor: EditorContext<'_>, briefing: &str) {
    title_line(ui, "Briefing", |ui| {
        command_button(ui, editor, Command::Players, Button::new(Command::Players.label()))
    });
    let mut text = briefing.to_owned();
    ScrollArea::vertical().auto_shrink(false).min_scrolled_height(0.0).show(ui, |ui| {
        let field = TextEdit::multiline(&mut text)
            .hint_text("What the players read before the first turn…")
            .desired_width(f32::INFINITY)
            .desired_rows(5);
        if ui
            .add(field)
            .accessible_name("Briefing")
            .on_hover_text("The text that introduces the scenario to its players. It is saved with the map")
            .changed()
        {
            editor.send(TurnsRequest::SetBriefing(text.clone()));
        }
    });
}

fn item_row(ui: &mut Ui, editor: EditorContext<'_>, place: ClausePlace, sentence: String, is_sound: bool) {
    let colours = Colours::of(ui);
    if list_row(
        ui,
        RichText::new(sentence).color(if is_sound { colours.text } else { colours.danger }),
        false,
    )
    .clicked()
    {
        editor.send(DialogRequest::Open(Box::new(Dialog::Clause(place))));
    }
}
