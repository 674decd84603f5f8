//! The Compare page, which shows two sieges on the same dice. A is the baseline that the user kept, and B is the
//! siege as it is now.

use egui::{Grid, ScrollArea, Ui};
use lucide_icons::Icon;

use super::loss_histogram;
use super::odds_page::loss_title;
use crate::editor::{Command, EditorContext, SiegeRequest};
use crate::siege::{Loss, OddsComparison, Timeline};
use crate::ui::dock::page_widgets::run_count_controls;
use crate::ui::dock::page_widgets::{dim_outdated_odds, first_section, labelled_command_button, small_label};
use crate::ui::dock::value_or_status;
use crate::ui::theme::Colours;
use crate::ui::widgets::{command_button, icon_button, primary, title_line};

pub(super) fn show(ui: &mut Ui, editor: EditorContext<'_>) {
    let siege = &editor.tab().siege;
    if siege.lab.baseline.is_none() {
        ui.label("1. Keep the siege as it is now. That is siege A.");
        command_button(ui, editor, Command::KeepBaseline, primary(ui, Command::KeepBaseline.label()));
        ui.label(
            "2. Change a tech, a number in the Rules panel, a mod, the plan or the map. That is siege B.",
        );
        ui.weak("Doline plays A and B with the same dice, so every difference comes from your change.");
        return;
    }
    first_section(ui, "contrast", 440.0, |ui| figures_section(ui, editor));
    let colours = Colours::of(ui);
    title_line(ui, "Columns lost in a run", |ui| {
        ui.colored_label(colours.accent, "B, narrow");
        ui.add_space(8.0);
        ui.weak("A, wide");
    });
    let Some(comparison) = siege.lab.odds.latest() else { return };
    let series = [
        (comparison.after.histogram(Loss::Columns), colours.accent),
        (comparison.before.histogram(Loss::Columns), colours.weak),
    ];
    loss_histogram::show(ui, editor, &series, siege.timeline().losses().fallen);
}

fn figures_section(ui: &mut Ui, editor: EditorContext<'_>) {
    title_line(ui, "A against B", |ui| {
        if icon_button(ui, Icon::Trash2, "Forget A").clicked() {
            editor.send(SiegeRequest::ForgetBaseline);
        }
        labelled_command_button(ui, editor, Command::KeepBaseline);
        run_count_controls(ui, editor);
    });
    let siege = &editor.tab().siege;
    ScrollArea::vertical().auto_shrink(false).min_scrolled_height(0.0).show(ui, |ui| {
        if value_or_status(ui, &siege.lab.baseline_run).is_some()
            && let Some(baseline) = &siege.baseline_playback
            && let Some(comparison) = siege.lab.odds.latest()
        {
            ui.scope(|ui| {
                dim_outdated_odds(ui, editor);
                loss_table(ui, [baseline.timeline(), siege.timeline()], comparison);
            });
        }
        let mut shows_difference = siege.lab.shows_difference;
        let checkbox = ui
            .checkbox(&mut shows_difference, "Colour B by the change in each column's odds")
            .on_hover_text("Colour each column in the preview by how much more or less likely it is to fall in B than in A");
        if checkbox.changed() {
            editor.send(SiegeRequest::ShowDifference(shows_difference));
        }
    });
}

/// `runs` holds the previewed run of A and that of B.
fn loss_table(ui: &mut Ui, runs: [&Timeline; 2], comparison: &OddsComparison) {
    let colours = Colours::of(ui);
    Grid::new("compare").spacing([14.0, 0.0]).min_col_width(24.0).min_row_height(20.0).show(ui, |ui| {
        for heading in ["Lost", "Run A", "Run B", "Mean A", "Mean B", "Change"] {
            small_label(ui, heading);
        }
        ui.end_row();
        for (loss, change) in Loss::ALL.into_iter().zip(comparison.changes) {
            ui.label(loss_title(loss));
            for run in runs {
                ui.label(run.losses().of(loss).to_string());
            }
            for odds in [&comparison.before, &comparison.after] {
                ui.label(format!("{:.2}", odds.histogram(loss).mean.mean()));
            }
            let is_within_noise = change.mean().abs() <= 2.0 * change.standard_error();
            let colour = if is_within_noise {
                colours.weak
            } else if change.mean() > 0.0 {
                colours.danger
            } else {
                colours.strong
            };
            ui.colored_label(colour, format!("{change:+}"));
            ui.end_row();
        }
    });
}
