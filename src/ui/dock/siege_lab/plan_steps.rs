//! What a click on the preview does, and the steps that the clicks have made.

use std::path::PathBuf;

use egui::{Align, Button, Frame, Grid, Layout, Panel, RichText, ScrollArea, TextEdit, TextStyle, Ui};
use lucide_icons::Icon;

use super::step_form;
use crate::editor::{Command, Dialog, Editor};
use crate::id::Id;
use crate::rules::Rules;
use crate::siege::{PlanFile, PlanPart, Rolls, StepInput, Verb};
use crate::ui::theme::Colours;
use crate::ui::widgets::{choice, command_icon, flat_icon, icon_button, offer, seed_field};

/// All the verbs at a glance, in columns. Says whether one was chosen.
fn action_list(ui: &mut Ui, chosen: &mut Option<Verb>, rules: &Rules) -> bool {
    let name = |verb: Option<Verb>| verb.map_or("Ask why", Verb::name);
    let (all, mut is_changed) =
        (Vec::from_iter([None].into_iter().chain(Verb::ALL.iter().copied().map(Some))), false);
    let list = egui::ComboBox::from_id_salt("action").selected_text(name(*chosen)).show_ui(ui, |ui| {
        let (height, grid) = (all.len().div_ceil(3), Grid::new("verbs").min_col_width(120.0));
        grid.show(ui, |ui| {
            for row in 0..height {
                for &verb in all[row..].iter().step_by(height) {
                    let help = verb
                        .map_or("A click adds no step, and only shows why a hex fell".into(), |verb| {
                            verb.help(rules)
                        });
                    is_changed |= ui.selectable_value(chosen, verb, name(verb)).on_hover_text(help).clicked();
                }
                ui.end_row();
            }
        });
    });
    list.response.accessible_name("Action").on_hover_text("What a click on the preview does");
    is_changed
}

pub(super) fn attack(ui: &mut Ui, editor: &mut Editor) {
    super::title_line(ui, "Attack", |_| ());
    ui.spacing_mut().combo_width = 156.0;

    Grid::new("attack").spacing([6.0, 4.0]).show(ui, |ui| {
        let siege = &mut editor.tab_mut().siege.preview;
        let (mut verb, map) = (siege.aims.then_some(siege.next.verb), siege.timeline().map().clone());
        ui.label("Click to");
        if action_list(ui, &mut verb, map.rules()) {
            let (old, new) = (siege.next.verb, verb.unwrap_or(siege.next.verb));
            let keeps_actor = old.needs_actor() == new.needs_actor()
                && old.takes(StepInput::Unit) == new.takes(StepInput::Unit);
            siege.next.actor = if keeps_actor { siege.next.actor.clone() } else { Id::NONE };
            (siege.aims, siege.next.verb) = (verb.is_some(), new);
        }
        ui.end_row();
        if siege.aims {
            step_form::inputs(ui, &mut siege.next, &map);
        }
        ui.label("Dice");
        ui.horizontal(|ui| dice(ui, editor));
    });
}

fn dice(ui: &mut Ui, editor: &mut Editor) {
    (ui.spacing_mut().item_spacing.x, ui.spacing_mut().combo_width) = (2.0, 60.0);
    let document = &mut editor.tab_mut().document;
    let mut rolls = document.plan().rolls;
    let choices = [(Rolls::Keyed, "Seeded"), (Rolls::Always, "Worst case"), (Rolls::Never, "Best case")];
    if choice(ui, ["Rolls", "Throw the dice, or let every roll succeed or fail"], &mut rolls, choices) {
        document.edit_plan("Change the rolls", |plan| plan.rolls = rolls);
    }
    if rolls == Rolls::Keyed {
        ui.spacing_mut().text_edit_width = 52.0;
        if let Some(seed) = seed_field(ui, document.plan().seed) {
            document.amend_plan("Change the seed", |plan| (plan.seed, plan.run) = (seed, 0));
        }
        command_icon(ui, editor, Command::NewSeed, Icon::Dice5);
    }
}

#[derive(Default)]
pub(super) struct PlanList {
    /// The plans beside the map's file, read when their menu opens.
    others: Option<Vec<(PathBuf, String)>>,
}

impl PlanList {
    fn others(&mut self, ui: &mut Ui, editor: &mut Editor) {
        let document = &editor.tab().document;
        let (map, current) =
            (document.path.clone(), document.plan_file.as_ref().map(|saved| saved.path.clone()));
        let button = ui
            .add(flat_icon(Icon::FolderOpen))
            .accessible_name("Plans of this map")
            .on_hover_text("Plans of this map");
        let menu = egui::Popup::menu(&button).show(|ui| {
            let others =
                self.others.get_or_insert_with(|| map.as_deref().map(PlanFile::beside).unwrap_or_default());
            if let Some(example) = editor.tab().example.filter(|_| map.is_none()) {
                for (name, plan) in example.plans() {
                    if ui
                        .selectable_label(plan == *editor.tab().document.plan(), name)
                        .on_hover_text(&plan.description)
                        .clicked()
                    {
                        editor.take_plan(plan, None);
                    }
                }
            } else if others.is_empty() {
                ui.weak("Plans that are saved beside the map's file are listed here.");
            }
            for (path, description) in others {
                let name = path.file_name().unwrap_or_default().to_string_lossy();
                let button = ui.selectable_label(current.as_ref() == Some(path), name);
                if if description.is_empty() { button } else { button.on_hover_text(&*description) }.clicked()
                {
                    editor.open(path);
                }
            }
        });
        self.others.take_if(|_| menu.is_none());
    }

    pub fn show(&mut self, ui: &mut Ui, editor: &mut Editor) {
        super::title_line(ui, "Plan", |ui| {
            command_icon(ui, editor, Command::ClearPlan, Icon::Trash2);
            command_icon(ui, editor, Command::SavePlan, Icon::Save);
            self.others(ui, editor);
        });
        let count = editor.tab().document.plan().steps.len();
        match count {
            0 => _ = ui.weak("Each click on the preview adds a step here."),
            _ => description(ui, editor),
        }
        ui.spacing_mut().item_spacing.x = 0.0;
        super::lines(ui, "steps", count, |ui, number| {
            ui.horizontal(|ui| {
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| step_line(ui, editor, number))
            });
        });
    }
}

fn description(ui: &mut Ui, editor: &mut Editor) {
    let document = &mut editor.tab_mut().document;
    let mut text = document.plan().description.clone();
    let field = TextEdit::multiline(&mut text)
        .hint_text("Say what this plan shows…")
        .font(TextStyle::Small)
        .text_color(Colours::of(ui).weak);
    let field = field.desired_rows(1).desired_width(f32::INFINITY).frame(Frame::new());
    let foot = Panel::bottom("description").frame(Frame::new()).resizable(false).show_separator_line(false);
    let shown = foot.show(ui, |ui| {
        ScrollArea::vertical().max_height(58.0).min_scrolled_height(58.0).show(ui, |ui| ui.add(field)).inner
    });
    if shown
        .inner
        .accessible_name("Description of the plan")
        .on_hover_text("It is saved with the plan, and heads its report")
        .changed()
    {
        document.amend_plan("Describe the plan", |plan| plan.description = text);
    }
}

fn step_line(ui: &mut Ui, editor: &mut Editor, number: usize) {
    let Some(step) = editor.tab().document.plan().steps.get(number).map(|step| step.describe()) else {
        return;
    };
    if icon_button(ui, Icon::Pencil, &format!("Edit step {}", number + 1)).clicked() {
        editor.dialogs.push(Dialog::PlanStep(number));
    }
    let (tab, colours) = (editor.tab_mut(), Colours::of(ui));
    let (timeline, text) = (tab.siege.timeline(), format!("{}. {step}", number + 1));
    let is_playing = timeline.current_events().first().is_some_and(|event| event.step == number);
    let problem = tab.current_plan_problems().iter().find(|problem| problem.part == PlanPart::Step(number));
    let (text, hint) = match (problem, timeline.refusal(number)) {
        (Some(problem), _) => (
            RichText::new(text).color(colours.danger).strikethrough(),
            format!("This step does not fit the map: {}", problem.cause),
        ),
        (None, Some(rule)) => (RichText::new(text).color(colours.warning), format!("Refused: {rule}")),
        (None, None) => (RichText::new(text).color(colours.text), "Click to play from here".into()),
    };
    if super::line(ui, text, is_playing).on_hover_text(hint).clicked() {
        tab.siege.preview.play_from(number);
    }
}

/// Each change is made at once. Says whether the user is done with it.
pub(in crate::ui) fn edit_step(ui: &mut Ui, editor: &mut Editor, number: &mut usize) -> bool {
    let document = &mut editor.tab_mut().document;
    let (count, map) = (document.plan().steps.len(), document.map().clone());
    let Some(mut step) = document.plan().steps.get(*number).cloned() else { return true };
    ui.set_width(380.0);
    ui.spacing_mut().combo_width = 180.0;
    ui.heading(format!("Step {}: {}", *number + 1, step.verb.name()));
    Grid::new("step").show(ui, |ui| {
        step_form::place(ui, &mut step, &map);
        step_form::inputs(ui, &mut step, &map);
    });
    if step != document.plan().steps[*number] {
        document.amend_plan(&format!("Edit step {}", *number + 1), |plan| plan.steps[*number] = step);
    }
    let buttons = ui.horizontal(|ui| {
        for (name, to) in [("Earlier", number.wrapping_sub(1)), ("Later", *number + 1)] {
            if offer(
                ui,
                Button::new(name),
                [name, "Change places with the step beside it"],
                (to >= count).then_some("It can go no farther"),
            )
            .clicked()
            {
                document.edit_plan("Move a step", |plan| plan.move_step(std::mem::replace(number, to), to));
            }
        }
        let is_removed = crate::ui::widgets::button(ui, "Remove", "Take the step out of the plan");
        is_removed.then(|| document.edit_plan("Remove a step", |plan| plan.remove_step(*number))).is_some()
    });
    buttons.inner
}
