//! The Scenario panel: the map's briefing, its objectives and its triggers. A click on one opens its form.

use egui::text::LayoutJob;
use egui::{Atom, Button, ScrollArea, TextEdit, TextStyle, Ui};
use lucide_icons::Icon;

use crate::editor::{ClausePlace, Command, Dialog, DialogRequest, EditorContext, TurnsRequest};
use crate::ui::dock::page_widgets::first_section;
use crate::ui::theme::Colours;
use crate::ui::widgets::{command_button, command_icon, title_line};

/// An objective or a trigger is a long sentence, so its row has room for two lines.
const ROW_HEIGHT: f32 = 38.0;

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
        item_list(ui, "objectives", scenario.objectives.len(), |ui, index| {
            let objective = &scenario.objectives[index];
            let place = ClausePlace::Objective(objective.id.clone());
            item_row(ui, editor, place, names.describe_objective(objective), names.check(objective).is_ok());
        });
    });
    title_line(ui, "Triggers", |ui| command_icon(ui, editor, Command::AddTrigger, Icon::Plus));
    if scenario.triggers.is_empty() {
        ui.weak("A trigger makes something happen when a condition holds, such as “on turn 12, reinforcements arrive”. Press + to add one.");
    }
    item_list(ui, "triggers", scenario.triggers.len(), |ui, index| {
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

fn item_list(ui: &mut Ui, id: &str, count: usize, mut show_row: impl FnMut(&mut Ui, usize)) {
    ui.spacing_mut().item_spacing.y = 0.0;
    let list = ScrollArea::vertical().id_salt(id).auto_shrink(false).min_scrolled_height(0.0);
    list.show_rows(ui, ROW_HEIGHT, count, |ui, rows| {
        for row in rows {
            show_row(ui, row);
        }
    });
}

fn item_row(ui: &mut Ui, editor: EditorContext<'_>, place: ClausePlace, sentence: String, is_sound: bool) {
    let colours = Colours::of(ui);
    let colour = if is_sound { colours.text } else { colours.danger };
    let text_width = (ui.available_width() - 3.0 * ui.spacing().button_padding.x).max(0.0);
    let mut text =
        LayoutJob::simple(sentence.clone(), TextStyle::Body.resolve(ui.style()), colour, text_width);
    text.wrap.max_rows = 2;
    let button = Button::selectable(false, (ui.painter().layout_job(text), Atom::grow()));
    let row = ui.add_sized([ui.available_width(), ROW_HEIGHT], button).accessible_name(&sentence);
    if row.on_hover_text(format!("{sentence}\nClick to edit this {}", place.noun())).clicked() {
        editor.send(DialogRequest::Open(Box::new(Dialog::Clause(place))));
    }
}
