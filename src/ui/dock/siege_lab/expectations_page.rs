//! What the plan expects, against what it does.

use egui::{Align, DragValue, Label, Layout, RichText, Ui};
use egui_extras::Column;
use lucide_icons::Icon;

use super::{named_button, step_form};
use crate::editor::{Command, Editor};
use crate::grid::Coord;
use crate::siege::{Expectation, Target};
use crate::ui::theme::Colours;
use crate::ui::widgets::{icon, icon_button};

/// An expectation that no result can be pinned for, since its limit is the user's to choose.
fn limit(ui: &mut Ui, editor: &mut Editor) {
    let (id, document) = (ui.scope_id().with("limit"), &mut editor.tab_mut().document);
    let first = || {
        document
            .map()
            .metadata()
            .regions
            .first()
            .map_or(Target::Hex(Coord::default()), |it| Target::Region(it.id.clone()))
    };
    let kept =
        ui.data(|data| data.get_temp::<(Target, f64)>(id)).filter(|(at, _)| at.hexes(document.map()).is_ok());
    let (mut at, mut percent) = kept.unwrap_or_else(|| (first(), 5.0));
    let expects = crate::ui::widgets::button(ui, "Expect that", "Add this limit to the plan’s expectations");
    step_form::target(ui, &mut at, document.map());
    ui.label("falls in under");
    ui.add(DragValue::new(&mut percent).range(0.01..=100.0).suffix("%").speed(0.2))
        .accessible_name("Percent of runs")
        .on_hover_text("The share of runs in which it may fall");
    if expects {
        let under = Some((percent * 100.0).round() / 10_000.0);
        document.edit_plan("Expect a chance", |plan| {
            plan.expect.push(Expectation::Chance { at: at.clone(), over: None, under })
        });
    }
    ui.data_mut(|data| data.insert_temp(id, (at, percent)));
}

pub(super) fn show(ui: &mut Ui, editor: &mut Editor) {
    ui.horizontal(|ui| {
        named_button(ui, editor, Command::PinResult);
        ui.separator();
        limit(ui, editor);
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            crate::ui::widgets::command_button(
                ui,
                editor,
                Command::ExportReport,
                egui::Button::new("Report…"),
            );
            crate::ui::widgets::command_button(ui, editor, Command::SavePlan, egui::Button::new("Save as…"));
        });
    });
    let (tab, colours, mut removed) = (editor.tab(), Colours::of(ui), None);
    if tab.document.plan().expect.is_empty() {
        ui.weak("Pin this result, the odds or the ways in. Each edit is then checked against them here, and by “doline test”.");
        return;
    }
    let Some(verdicts) = super::latest(ui, &tab.siege.lab.verdicts) else { return };
    let mut order: Vec<_> = (0..verdicts.len()).collect();
    order.sort_by_key(|number| verdicts[*number].holds);
    let failures = verdicts.iter().filter(|verdict| !verdict.holds).count();
    let summary = match failures {
        0 => RichText::new(format!("Expected: all {} hold", verdicts.len())).weak(),
        _ => RichText::new(format!("Expected: {failures} of {} fail", verdicts.len())).color(colours.danger),
    };
    let half = (ui.available_width() - 90.0) / 2.0;
    let table =
        crate::ui::dock::table(ui).column(Column::exact(20.0)).columns(Column::exact(half).clip(true), 2);
    let table = table.column(Column::exact(26.0)).header(18.0, |mut row| {
        _ = [RichText::default(), summary, RichText::new("Actual").weak()]
            .map(|head| row.col(|ui| _ = ui.label(head.small())));
    });
    table.body(|body| {
        body.rows(22.0, order.len(), |mut row| {
            let (number, verdict) = (order[row.index()], &verdicts[order[row.index()]]);
            let (mark, colour) =
                if verdict.holds { (Icon::Check, colours.text) } else { (Icon::CircleX, colours.danger) };
            row.col(|ui| _ = ui.label(icon(mark).color(colour)));
            for text in [&verdict.expected, &verdict.actual] {
                row.col(|ui| _ = ui.add(Label::new(RichText::new(text).color(colour)).truncate()));
            }
            row.col(|ui| {
                removed =
                    removed.or(icon_button(ui, Icon::X, "Remove the expectation").clicked().then_some(number))
            });
        });
    });
    // The list may be that of the plan as it was a moment ago.
    let gone = removed
        .zip(tab.siege.lab.verdicts.latest())
        .map(|(number, (_, plan, _))| plan.expect[number].clone());
    if let Some(gone) = gone {
        editor
            .tab_mut()
            .document
            .edit_plan("Remove an expectation", |plan| plan.expect.retain(|other| *other != gone));
    }
}
