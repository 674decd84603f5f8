//! The Steps section of the Plan page: the plan's kind, its steps or orders, its description, and a menu of the map's other plans.

use std::path::PathBuf;

use egui::{
    Align, Button, DragValue, Frame, Layout, Panel, Popup, RichText, ScrollArea, TextEdit, TextStyle, Ui,
};
use lucide_icons::Icon;

use crate::editor::{
    Command, Dialog, DialogRequest, EditorContext, FileRequest, PlanEdit, SiegeRequest, TurnsRequest,
};
use crate::siege::{MAX_TURNS, PlanFile, PlanPart};
use crate::ui::dock::page_widgets::{list_row, scrolling_list};
use crate::ui::dock::turns::queue_list;
use crate::ui::theme::Colours;
use crate::ui::widgets::{command_control, command_icon, explain, icon_button};

#[derive(Default)]
pub(in crate::ui) struct PlanSteps {
    /// The path and description of each plan beside the map's file. They are read each time their menu opens.
    plan_files: Option<Vec<(PathBuf, String)>>,
}

impl PlanSteps {
    pub fn show(&mut self, ui: &mut Ui, editor: EditorContext<'_>) {
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 2.0;
            kind_switch(ui, editor);
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                command_icon(ui, editor, Command::ClearPlan, Icon::Trash2);
                command_icon(ui, editor, Command::SavePlan, Icon::Save);
                let button = icon_button(ui, Icon::FolderOpen, "Plans of this map");
                let menu = Popup::menu(&button).show(|ui| self.plans_menu(ui, editor));
                if menu.is_none() {
                    self.plan_files = None;
                }
            });
        });
        let plan = editor.tab().document.plan();
        if plan.is_timed() {
            if !plan.orders.is_empty() && editor.tab().siege.commanding.chosen.is_none() {
                description_field(ui, editor);
            }
            return queue_list(ui, editor);
        }
        let step_count = editor.tab().document.plan().steps.len();
        if step_count == 0 {
            ui.weak("The siege plan is empty. Click a hex in the preview to add its first step.");
        } else {
            description_field(ui, editor);
        }
        ui.spacing_mut().item_spacing.x = 0.0;
        scrolling_list(ui, "steps", step_count, |ui, index| {
            ui.horizontal(|ui| {
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| step_row(ui, editor, index));
            });
        });
    }

    /// Lists the plans beside the map's file, or an example's own plans while the example has no file.
    fn plans_menu(&mut self, ui: &mut Ui, editor: EditorContext<'_>) {
        let tab = editor.tab();
        let map_path = tab.document.path.as_deref();
        let plan_files =
            self.plan_files.get_or_insert_with(|| map_path.map(PlanFile::beside).unwrap_or_default());
        if let Some(example) = tab.example.filter(|_| map_path.is_none()) {
            for (name, plan) in example.plans() {
                let is_current = plan == *tab.document.plan();
                if ui.selectable_label(is_current, name).on_hover_text(&plan.description).clicked() {
                    editor.send(SiegeRequest::UsePlan(Box::new(plan)));
                }
            }
        } else if plan_files.is_empty() {
            ui.weak("The map’s folder has no siege plan for this map yet.");
        }
        let current_path = tab.document.plan_file.as_ref().map(|saved| &saved.path);
        for (path, description) in plan_files.iter() {
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            let mut response = ui.selectable_label(current_path == Some(path), name);
            if !description.is_empty() {
                response = response.on_hover_text(description);
            }
            if response.clicked() {
                editor.send(FileRequest::Open(path.clone()));
            }
        }
    }
}

/// Adds the choice between a plan of steps and a timed one, and the turns of a timed one.
fn kind_switch(ui: &mut Ui, editor: EditorContext<'_>) {
    let turns = editor.tab().document.plan().turns;
    let steps = ui.add(Button::selectable(turns.is_none(), "Steps"));
    if explain(steps, ["Play in steps", "Make the plan a list of steps, such as shots and collapses, that happen one after another. Switching starts a new plan"], None, String::new)
        .clicked()
    {
        editor.send(TurnsRequest::SetTimed(false));
    }
    if command_control(ui, editor, Command::TimedPlan, Button::selectable(turns.is_some(), "Turns")).clicked()
    {
        editor.send(TurnsRequest::SetTimed(true));
    }
    if let Some(mut turns) = turns {
        let field = ui.add(DragValue::new(&mut turns).range(1..=MAX_TURNS).speed(0.2));
        if field
            .accessible_name("Most turns")
            .on_hover_text("The greatest number of turns that a run of this timed plan lasts")
            .changed()
        {
            editor.send(TurnsRequest::SetTurns(turns));
        }
    }
}

fn description_field(ui: &mut Ui, editor: EditorContext<'_>) {
    let mut text = editor.tab().document.plan().description.clone();
    let field = TextEdit::multiline(&mut text)
        .hint_text("Describe this plan…")
        .font(TextStyle::Small)
        .text_color(Colours::of(ui).weak)
        .desired_rows(1)
        .desired_width(f32::INFINITY)
        .frame(Frame::new());
    let height = (ui.available_height() * 0.45).clamp(14.0, 58.0);
    let footer = Panel::bottom("description").frame(Frame::new()).resizable(false).show_separator_line(false);
    let shown = footer.show(ui, |ui| {
        ScrollArea::vertical()
            .max_height(height)
            .min_scrolled_height(height)
            .show(ui, |ui| ui.add(field))
            .inner
    });
    let response = shown
        .inner
        .accessible_name("Description of the plan")
        .on_hover_text("The description is saved with the siege plan, and printed at the top of its report");
    if response.changed() {
        editor.send(PlanEdit::SetDescription(text));
    }
}

fn step_row(ui: &mut Ui, editor: EditorContext<'_>, index: usize) {
    let tab = editor.tab();
    let Some(step) = tab.document.plan().steps.get(index) else { return };
    if icon_button(ui, Icon::Pencil, &format!("Edit step {}", index + 1)).clicked() {
        editor.send(DialogRequest::Open(Box::new(Dialog::PlanStep(index))));
    }
    let colours = Colours::of(ui);
    let timeline = tab.siege.timeline();
    let text = RichText::new(format!("{}. {}", index + 1, step.describe()));
    let problem = tab.current_plan_problems().iter().find(|problem| problem.part == PlanPart::Step(index));
    let (text, hint) = if let Some(problem) = problem {
        let hint = format!("This step does not fit the map: {}", problem.cause);
        (text.color(colours.danger).strikethrough(), hint)
    } else if let Some(refusal) = timeline.refusal(index) {
        (text.color(colours.warning), format!("The rules do not allow this step: {refusal}"))
    } else {
        (text.color(colours.text), "Click to play the siege from this step".into())
    };
    let is_playing = timeline.current_events().first().is_some_and(|event| event.step == index);
    if list_row(ui, text, is_playing).on_hover_text(hint).clicked() {
        editor.send(SiegeRequest::PlayFromStep(index));
    }
}
