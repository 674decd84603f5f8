//! The Attack section of the Plan page: the step or the order that a click on the preview adds, and how the dice are thrown.

use egui::{ComboBox, Grid, Ui};
use lucide_icons::Icon;

use super::step_form;
use crate::editor::{Command, EditorContext, PlanEdit, SiegeRequest};
use crate::id::Id;
use crate::rules::Rules;
use crate::siege::{Rolls, Step, StepInput, Verb};
use crate::ui::dock::turns::order_rows;
use crate::ui::widgets::{choice, command_icon, seed_field};

pub(super) fn show(ui: &mut Ui, editor: EditorContext<'_>) {
    ui.spacing_mut().combo_width = 156.0;
    Grid::new("attack").spacing([6.0, 4.0]).show(ui, |ui| {
        if editor.tab().document.plan().is_timed() {
            order_rows(ui, editor);
        } else {
            next_step_rows(ui, editor);
        }
        ui.label("Dice");
        ui.horizontal(|ui| dice_controls(ui, editor));
    });
}

fn next_step_rows(ui: &mut Ui, editor: EditorContext<'_>) {
    let siege = &editor.tab().siege;
    let map = siege.timeline().map();
    let mut step = siege.preview.next.clone();
    let mut verb = siege.preview.aims.then_some(step.verb);
    ui.label("Click to");
    verb_list(ui, &mut verb, map.rules());
    ui.end_row();
    if let Some(verb) = verb {
        change_verb(&mut step, verb);
        step_form::input_rows(ui, &mut step, map);
    }
    let aims = verb.is_some();
    if step != siege.preview.next || aims != siege.preview.aims {
        editor.send(SiegeRequest::SetNextStep { step, aims });
    }
}

/// The step keeps its actor only if the new verb takes the same kind of actor as the old one.
fn change_verb(step: &mut Step, verb: Verb) {
    let keeps_actor = step.verb.needs_actor() == verb.needs_actor()
        && step.verb.takes(StepInput::Unit) == verb.takes(StepInput::Unit);
    if !keeps_actor {
        step.actor = Id::NONE;
    }
    step.verb = verb;
}

/// Adds a drop-down list with all the verbs in three columns. `None` stands for "Ask why", which adds no step.
fn verb_list(ui: &mut Ui, chosen: &mut Option<Verb>, rules: &Rules) {
    let name = |verb: Option<Verb>| verb.map_or("Ask why", Verb::name);
    let list = ComboBox::from_id_salt("action").selected_text(name(*chosen)).show_ui(ui, |ui| {
        let verbs: Vec<_> = [None].into_iter().chain(Verb::ALL.iter().copied().map(Some)).collect();
        let row_count = verbs.len().div_ceil(3);
        Grid::new("verbs").min_col_width(120.0).show(ui, |ui| {
            for row in 0..row_count {
                for &verb in verbs[row..].iter().step_by(row_count) {
                    let help = match verb {
                        Some(verb) => verb.help(rules),
                        None => "A click on the preview adds no step. It shows in the Inspector why that column was damaged".into(),
                    };
                    ui.selectable_value(chosen, verb, name(verb)).on_hover_text(help);
                }
                ui.end_row();
            }
        });
    });
    list.response
        .accessible_name("Action")
        .on_hover_text("The kind of step that a click on the preview adds to the siege plan");
}

fn dice_controls(ui: &mut Ui, editor: EditorContext<'_>) {
    ui.spacing_mut().item_spacing.x = 2.0;
    ui.spacing_mut().combo_width = 60.0;
    let plan = editor.tab().document.plan();
    let mut rolls = plan.rolls;
    let choices = [(Rolls::Keyed, "Seeded"), (Rolls::Always, "Worst case"), (Rolls::Never, "Best case")];
    if choice(
        ui,
        [
            "Rolls",
            "Seeded rolls the dice from the seed, so the same seed repeats a run. In the worst case every roll that can succeed does, and in the best case every roll fails",
        ],
        &mut rolls,
        choices,
    ) {
        editor.send(PlanEdit::SetRolls(rolls));
    }
    if rolls == Rolls::Keyed {
        ui.spacing_mut().text_edit_width = 52.0;
        if let Some(seed) = seed_field(ui, plan.seed) {
            editor.send(PlanEdit::SetSeed(seed));
        }
        command_icon(ui, editor, Command::NewSeed, Icon::Dice5);
    }
}
