//! The Problems tab, which lists the problems of the siege plan and then those of the map.
//!
//! A click on a map's problem goes to its place, and a button applies its fix. A fix suits only the very map that its
//! problem was found on, so the buttons are disabled while the map is being checked again.

use egui::{Button, Checkbox, Label, RichText, Ui};
use egui_extras::{Column, TableRow};
use lucide_icons::Icon;

use super::{ROW_HEIGHT, clickable_table, severity_colour, value_or_status};
use crate::editor::{EditorContext, MapEdit, PlanEdit, ViewRequest};
use crate::map::Map;
use crate::siege::{PlanPart, PlanProblem};
use crate::survey::{Problem, Severity};
use crate::ui::terms::explained;
use crate::ui::theme::Colours;
use crate::ui::widgets::{icon, offer};

const FIX_HELP: &str = "Fix this problem. Undo takes the fix back";

pub(in crate::ui) fn show(ui: &mut Ui, editor: EditorContext<'_>) {
    let tab = editor.tab();
    let plan_problems = tab.current_plan_problems();
    let check = &tab.paint.problems;
    let found = check.value().filter(|(_, problems)| !problems.is_empty() || !plan_problems.is_empty());
    let Some((found_on, map_problems)) = found else {
        if value_or_status(ui, check).is_some() {
            ui.weak("No problems found. Doline checks the map as you work, and lists any error or warning here with a fix.");
        }
        return;
    };
    let is_stale = !found_on.is_copy_of(tab.document.map());
    let disabled_reason = is_stale.then_some("Wait until the map has been checked again");
    let table = clickable_table(ui)
        .column(Column::exact(18.0))
        .column(Column::exact(130.0))
        .column(Column::remainder().clip(true))
        .column(Column::exact(190.0))
        .column(Column::exact(84.0));
    table.body(|body| {
        body.rows(ROW_HEIGHT, plan_problems.len() + map_problems.len(), |mut row| {
            if let Some(problem) = plan_problems.get(row.index()) {
                plan_problem_row(&mut row, editor, problem);
            } else {
                let problem = &map_problems[row.index() - plan_problems.len()];
                map_problem_row(&mut row, editor, problem, found_on, disabled_reason);
            }
        });
    });
}

fn map_problem_row(
    row: &mut TableRow<'_, '_>,
    editor: EditorContext<'_>,
    problem: &Problem,
    found_on: &Map,
    disabled_reason: Option<&str>,
) {
    let is_intended = problem.intended.is_some();
    row.col(|ui| {
        let validator = &problem.validator;
        let help = format!("{}: {}", validator.severity.id(), validator.describe(found_on.rules()));
        ui.label(status_icon(ui, problem)).on_hover_text(help);
    });
    row.col(|ui| {
        ui.weak(match problem.hexes.first() {
            Some(at) => format!("{} {at}", found_on.layer(problem.layer).kind.name),
            None => "The whole map".into(),
        });
    });
    row.col(|ui| {
        let message = RichText::new(&problem.message);
        explained(ui, Label::new(if is_intended { message.weak() } else { message }).truncate());
    });
    let mut edit = None;
    row.col(|ui| {
        let Some(fix) = problem.fix.as_ref().filter(|_| !is_intended) else { return };
        let button = Button::new(&fix.label).small().truncate();
        if offer(ui, button, [&fix.label, FIX_HELP], disabled_reason).clicked() {
            edit = Some(MapEdit::FixProblem(Box::new(problem.clone())));
        }
    });
    row.col(|ui| {
        if intended_control(ui, problem, disabled_reason) {
            edit = Some(MapEdit::ToggleIntended(Box::new(problem.clone())));
        }
    });
    if edit.is_some() || row.response().clicked() {
        editor.send(ViewRequest::GoToProblem {
            problem: Box::new(problem.clone()),
            found_on: Box::new(found_on.clone()),
        });
    }
    if let Some(edit) = edit {
        editor.send(edit);
    }
}

/// Shows the problem's own button for dismissing it, or else an "Intended" checkbox. Returns whether it was used.
fn intended_control(ui: &mut Ui, problem: &Problem, disabled_reason: Option<&str>) -> bool {
    if let Some(dismissal) = &problem.dismissal {
        let button = Button::new(&dismissal.label).small();
        return offer(
            ui,
            button,
            [&dismissal.label, "Dismiss this problem, and leave the map as it is"],
            disabled_reason,
        )
        .clicked();
    }
    let mut is_intended = problem.intended.is_some();
    let checkbox = Checkbox::new(&mut is_intended, "Intended");
    offer(
        ui,
        checkbox,
        ["Intended", "Mark this problem as deliberate, so that it is no longer counted"],
        disabled_reason,
    )
    .changed()
}

fn plan_problem_row(row: &mut TableRow<'_, '_>, editor: EditorContext<'_>, problem: &PlanProblem) {
    let document = &editor.tab().document;
    let plan = document.plan();
    let (place, description, fix) = match &problem.part {
        PlanPart::Step(index) => {
            (format!("Plan, step {}", index + 1), plan.steps[*index].describe(), "Remove the step")
        }
        PlanPart::Queue(id) => ("Plan, orders".into(), format!("The orders of {id}"), "Remove the orders"),
        PlanPart::Order(id, index) => (
            format!("Plan, {id}"),
            editor.tab().names().describe(&plan.orders[id][*index]),
            "Remove the order",
        ),
        PlanPart::Milestone(name) => ("Plan, odds".into(), name.clone(), "Remove the milestone"),
        PlanPart::Expectation(index) => {
            let description = plan.expect[*index].describe(&editor.tab().names());
            ("Plan, tests".into(), description, "Remove the expectation")
        }
        PlanPart::Setting(key) => ("Plan, rules".into(), key.clone(), "Use the ruleset’s number"),
        PlanPart::Techs(player) => {
            ("Plan, techs".into(), format!("The techs of {player}"), "Use the map’s techs")
        }
    };
    row.col(|ui| {
        ui.label(severity_icon(ui, Severity::Error))
            .on_hover_text("error: this part of the siege plan does not fit the map");
    });
    row.col(|ui| {
        ui.weak(place);
    });
    row.col(|ui| {
        ui.add(Label::new(format!("{description}: {}", problem.cause)).truncate());
    });
    row.col(|ui| {
        if offer(ui, Button::new(fix).small(), [fix, FIX_HELP], None).clicked() {
            editor.send(PlanEdit::RemoveUnfitPart(problem.part.clone()));
        }
    });
    // A problem of the plan cannot be marked as intended.
    row.col(|_| {});
}

fn status_icon(ui: &Ui, problem: &Problem) -> RichText {
    if problem.intended.is_some() {
        icon(Icon::Check).color(Colours::of(ui).weak)
    } else {
        severity_icon(ui, problem.validator.severity)
    }
}

fn severity_icon(ui: &Ui, severity: Severity) -> RichText {
    let picture = match severity {
        Severity::Error => Icon::CircleX,
        Severity::Warning => Icon::TriangleAlert,
    };
    icon(picture).color(severity_colour(ui, severity))
}
