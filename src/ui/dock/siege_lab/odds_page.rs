//! The Odds page: the mean and the percentiles of each kind of loss over many runs, and a histogram of one of them.

use std::collections::BTreeSet;

use egui::{Grid, Label, ScrollArea, Ui};
use lucide_icons::Icon;

use super::loss_histogram;
use super::page_widgets::{first_section, labelled_command_button, progress_bar, small_label};
use crate::editor::{Command, EditorContext, PlanEdit, SiegeRequest};
use crate::id::Id;
use crate::siege::{Histogram, Loss};
use crate::ui::theme::Colours;
use crate::ui::widgets::{choice, icon_button, title_line};

#[derive(Default)]
pub(in crate::ui) struct OddsPage {
    /// The kind of loss that the histogram shows.
    plotted: Loss,
}

impl OddsPage {
    pub fn show(&mut self, ui: &mut Ui, editor: EditorContext<'_>) {
        let tab = editor.tab();
        if tab.document.plan().steps.is_empty() {
            ui.weak(
                "Make a plan first. It will be run thousands of times, for each hex's chance of falling.",
            );
            return;
        }
        first_section(ui, "figures", 400.0, |ui| {
            title_line(ui, "Odds", |ui| run_count_controls(ui, editor));
            let scroll = ScrollArea::vertical().auto_shrink(false).min_scrolled_height(0.0);
            scroll.show(ui, |ui| self.loss_table(ui, editor));
        });
        title_line(ui, &format!("{} lost in a run", self.plotted.plural()), |ui| {
            labelled_command_button(ui, editor, Command::PinOdds);
            labelled_command_button(ui, editor, Command::WorstRun);
        });
        let Some(comparison) = tab.siege.lab.odds.latest() else { return };
        let series = [(comparison.after.histogram(self.plotted), Colours::of(ui).accent)];
        loss_histogram::show(ui, editor, &series, tab.siege.timeline().losses().of(self.plotted));
    }

    fn loss_table(&mut self, ui: &mut Ui, editor: EditorContext<'_>) {
        let odds = &editor.tab().siege.lab.odds;
        let Some(comparison) = odds.latest() else {
            ui.weak("Working…");
            return;
        };
        Grid::new("odds").spacing([18.0, 0.0]).min_col_width(24.0).min_row_height(20.0).show(ui, |ui| {
            for heading in ["Lost", "Mean", "50%", "90%", "99%", "Worst"] {
                small_label(ui, heading);
            }
            ui.end_row();
            for loss in Loss::ALL {
                let histogram = comparison.after.histogram(loss);
                ui.selectable_value(&mut self.plotted, loss, loss_title(loss))
                    .on_hover_text("Show its histogram");
                ui.strong(histogram.mean.to_string())
                    .on_hover_text(format!("With its standard error, over {} runs", comparison.after.runs()));
                for percentile in Histogram::PERCENTILES {
                    ui.label(histogram.percentile(percentile).to_string());
                }
                ui.label(histogram.worst().0.to_string());
                ui.end_row();
            }
        });
        ui.spacing_mut().item_spacing.y = 1.0;
        for shots in odds.shots() {
            ui.add(Label::new(shots.describe()).truncate());
        }
    }
}

pub(super) fn loss_title(loss: Loss) -> String {
    Id::new(loss.plural()).title()
}

/// Adds the choice of how many runs to count. While they are being counted, it adds a stop button and a progress bar.
pub(super) fn run_count_controls(ui: &mut Ui, editor: EditorContext<'_>) {
    let tab = editor.tab();
    let mut runs = tab.document.plan().runs;
    let counts = BTreeSet::from([1000, 10_000, 100_000, 1_000_000, runs]);
    let choices = counts.into_iter().map(|count| (count, format!("{count} runs")));
    if choice(ui, ["Runs", "More runs give sharper odds"], &mut runs, choices) {
        editor.send(PlanEdit::SetRuns(runs));
    }
    let progress = tab.siege.lab.odds.progress();
    if progress.is_some() && icon_button(ui, Icon::X, "Stop counting").clicked() {
        editor.send(SiegeRequest::StopOdds);
    }
    progress_bar(ui, progress);
}
