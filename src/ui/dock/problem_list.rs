//! The list of problems. A click goes to the place, and a button applies the fix.

use egui::{Button, Label, RichText, Ui};
use egui_extras::{Column, TableRow};
use lucide_icons::Icon;

use super::{ROW_HEIGHT, severity_colour, table};
use crate::editor::Editor;
use crate::rules::Rules;
use crate::siege::{Plan, PlanPart, PlanProblem};
use crate::survey::{Problem, Severity};
use crate::ui::theme::Colours;
use crate::ui::widgets::{icon, offer};

enum Wish {
    Visit,
    Fix,
    Intend,
}

pub(super) fn show(ui: &mut Ui, editor: &mut Editor) {
    let tab = editor.tab();
    let (of_plan, mut removed) = (tab.current_plan_problems(), None);
    let found =
        tab.paint.problems.value().filter(|(_, problems)| !problems.is_empty() || !of_plan.is_empty());
    let Some((map, problems)) = found else {
        super::latest(ui, &tab.paint.problems)
            .map(|_| ui.weak("No problems. They are listed here as you work, each with a fix."));
        return;
    };
    // A fix is made for the very map that its problem was found on.
    let (stale, mut wish) = (
        tab.paint
            .problems
            .current(tab.document.map(), &())
            .is_none()
            .then_some("The map is being checked again"),
        None,
    );
    let columns = [
        Column::exact(18.0),
        Column::exact(130.0),
        Column::remainder().clip(true),
        Column::exact(190.0),
        Column::exact(84.0),
    ];
    columns.into_iter().fold(table(ui), |table, column| table.column(column)).body(|body| {
        body.rows(ROW_HEIGHT, of_plan.len() + problems.len(), |mut row| {
            if let Some(problem) = of_plan.get(row.index()) {
                if plan_row(&mut row, tab.document.plan(), tab.document.map().rules(), problem) {
                    removed = Some(problem.part.clone());
                }
                return;
            }
            let problem = &problems[row.index() - of_plan.len()];
            let mut want =
                |wanted: bool, what| wish = wish.take().or(wanted.then(|| (what, problem.clone())));
            row.col(|ui| {
                _ = ui.label(sign(ui, problem)).on_hover_text(format!(
                    "{}: {}",
                    problem.validator.severity.id(),
                    problem.validator.describe(map.rules())
                ))
            });
            let place =
                problem.hexes.first().map(|at| format!("{} {at}", map.layer(problem.layer).kind.name));
            row.col(|ui| _ = ui.weak(place.unwrap_or_else(|| "The whole map".into())));
            let message = RichText::new(&problem.message);
            row.col(|ui| {
                _ = ui.add(
                    Label::new(if problem.intended.is_some() { message.weak() } else { message }).truncate(),
                )
            });
            row.col(|ui| {
                if let Some(fix) = problem.fix.as_ref().filter(|_| problem.intended.is_none()) {
                    want(
                        offer(
                            ui,
                            Button::new(&fix.label).small().truncate(),
                            [&fix.label, "Mend it, in one undo step"],
                            stale,
                        )
                        .clicked(),
                        Wish::Fix,
                    );
                }
            });
            row.col(|ui| {
                if let Some(dismissal) = &problem.dismissal {
                    return want(
                        offer(
                            ui,
                            Button::new(&dismissal.label).small(),
                            [&dismissal.label, "Leave the map as it is"],
                            stale,
                        )
                        .clicked(),
                        Wish::Intend,
                    );
                }
                let mut intended = problem.intended.is_some();
                let checkbox = egui::Checkbox::new(&mut intended, "Intended");
                want(
                    offer(ui, checkbox, ["Intended", "It is meant to be so, and does not count"], stale)
                        .changed(),
                    Wish::Intend,
                );
            });
            want(row.response().clicked(), Wish::Visit);
        });
    });
    if let Some(part) = removed {
        return editor.remove_from_plan(&part);
    }
    let Some((wish, problem)) = wish else { return };
    editor.go_to_problem(&problem, &map.clone());
    match (wish, &problem.fix) {
        (Wish::Fix, Some(fix)) => {
            editor.edit(&fix.label, |map| problem.apply_fix(map));
        }
        (Wish::Intend, _) => {
            let name = problem.dismissal.as_ref().map_or("Mark a problem", |it| &it.label);
            editor.edit(name, |map| problem.toggle_intended(map));
        }
        _ => {}
    }
}

/// Says whether its fix was clicked.
fn plan_row(row: &mut TableRow<'_, '_>, plan: &Plan, rules: &Rules, problem: &PlanProblem) -> bool {
    let (place, what, fix) = match &problem.part {
        PlanPart::Step(index) => {
            (format!("Plan, step {}", index + 1), plan.steps[*index].describe(), "Remove the step")
        }
        PlanPart::Expectation(index) => {
            ("Plan, tests".into(), plan.expect[*index].describe(rules), "Remove the expectation")
        }
        PlanPart::Techs(player) => {
            ("Plan, techs".into(), format!("The techs of {player}"), "Use the map’s techs")
        }
    };
    row.col(|ui| {
        let sign = icon(Icon::CircleX).color(severity_colour(ui, Severity::Error));
        ui.label(sign).on_hover_text("error: a part of the siege plan that does not fit the map");
    });
    row.col(|ui| {
        ui.weak(place);
    });
    row.col(|ui| {
        ui.add(Label::new(format!("{what}: {}", problem.cause)).truncate());
    });
    let mut is_clicked = false;
    row.col(|ui| {
        is_clicked = offer(ui, Button::new(fix).small(), [fix, "Mend it, in one undo step"], None).clicked();
    });
    // A problem of the plan cannot be marked as intended.
    row.col(|_| {});
    is_clicked
}

fn sign(ui: &Ui, problem: &Problem) -> RichText {
    match problem.validator.severity {
        _ if problem.intended.is_some() => icon(Icon::Check).color(Colours::of(ui).weak),
        severity => icon(if severity == Severity::Error { Icon::CircleX } else { Icon::TriangleAlert })
            .color(severity_colour(ui, severity)),
    }
}
