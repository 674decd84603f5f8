//! The contents of the dialog that edits, moves or removes one step of the siege plan.
//!
//! Each change goes into the plan at once, so the dialog has nothing to apply or to cancel.

use egui::{Button, Grid, Ui};

use super::step_form;
use crate::editor::{EditorContext, PlanEdit};
use crate::ui::widgets::{button, offer};

/// Shows the step at `index`, which follows the step when the user moves it. Returns whether the step is gone.
pub(in crate::ui) fn edit_step(ui: &mut Ui, editor: EditorContext<'_>, index: &mut usize) -> bool {
    let document = &editor.tab().document;
    let steps = &document.plan().steps;
    let Some(original) = steps.get(*index) else { return true };
    let mut step = original.clone();
    ui.set_width(380.0);
    ui.spacing_mut().combo_width = 180.0;
    ui.heading(format!("Step {}: {}", *index + 1, step.verb.name()));
    Grid::new("step").show(ui, |ui| {
        step_form::place_rows(ui, &mut step, document.map());
        step_form::input_rows(ui, &mut step, document.map());
    });
    if step != *original {
        editor.send(PlanEdit::ReplaceStep { index: *index, step });
    }
    let buttons = ui.horizontal(|ui| {
        let earlier = index.checked_sub(1);
        let later = Some(*index + 1).filter(|later| *later < steps.len());
        for (name, destination) in [("Earlier", earlier), ("Later", later)] {
            let disabled_reason =
                destination.is_none().then_some("The step is already at that end of the plan");
            let words = [name, "Swap this step with the one before or after it"];
            if offer(ui, Button::new(name), words, disabled_reason).clicked()
                && let Some(to) = destination
            {
                editor.send(PlanEdit::MoveStep { from: *index, to });
                *index = to;
            }
        }
        button(ui, "Remove", "Remove this step from the siege plan. Undo brings it back")
    });
    let is_removed = buttons.inner;
    if is_removed {
        editor.send(PlanEdit::RemoveStep(*index));
    }
    is_removed
}
