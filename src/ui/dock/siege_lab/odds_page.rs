//! The Odds page: the mean and the percentiles of each kind of loss over many runs, and a histogram of one of them.

use egui::style::ScrollStyle;
use egui::{Grid, Label, RichText, ScrollArea, Ui};

use super::loss_histogram;
use crate::editor::{Command, EditorContext};
use crate::id::Id;
use crate::siege::{Histogram, Loss};
use crate::ui::dock::page_widgets::{
    dim_outdated_odds, first_section, labelled_command_button, run_count_controls, small_label,
};
use crate::ui::dock::turns::MilestoneOdds;
use crate::ui::theme::Colours;
use crate::ui::widgets::title_line;

#[derive(Default)]
pub(in crate::ui) struct OddsPage {
    /// The kind of loss that the histogram shows.
    plotted: Loss,
    /// A timed plan shows its milestones, unless the user has asked for the histogram.
    shows_losses: bool,
    milestones: MilestoneOdds,
}

impl OddsPage {
    pub fn show(&mut self, ui: &mut Ui, editor: EditorContext<'_>) {
        let tab = editor.tab();
        if !tab.document.plan().has_play() {
            ui.weak(
                "The siege plan is empty. Click a hex in the preview to attack it. This panel then runs the plan many times, and shows each column’s chance of falling.",
            );
            return;
        }
        first_section(ui, "figures", (0.3 * ui.available_width()).max(400.0), |ui| {
            ui.spacing_mut().scroll = ScrollStyle::thin();
            title_line(ui, "Odds", |ui| run_count_controls(ui, editor));
            let scroll = ScrollArea::vertical().auto_shrink(false).min_scrolled_height(0.0);
            scroll.show(ui, |ui| self.loss_table(ui, editor));
        });
        if let Some(turns) = tab.document.plan().turns {
            ui.horizontal(|ui| {
                ui.selectable_value(&mut self.shows_losses, false, "By which turn?")
                    .on_hover_text("Plot the chance that each of two milestones has happened by each turn");
                ui.selectable_value(&mut self.shows_losses, true, "How much is lost?")
                    .on_hover_text("Plot how often each size of loss occurs");
            });
            if let Some(comparison) = tab.siege.lab.odds.latest().filter(|_| !self.shows_losses) {
                return self.milestones.show(ui, editor, &comparison.after.timed, turns);
            }
        }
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
            ui.weak(odds.error().unwrap_or("Working…"));
            return;
        };
        dim_outdated_odds(ui, editor);
        Grid::new("odds").spacing([18.0, 0.0]).min_col_width(24.0).min_row_height(20.0).show(ui, |ui| {
            small_label(ui, "Lost");
            small_label(ui, "Mean");
            for percentile in Histogram::PERCENTILES {
                ui.label(RichText::new(format!("{percentile}%")).small().weak())
                    .on_hover_text(format!("{percentile}% of runs lose this many, or fewer"));
            }
            small_label(ui, "Worst");
            ui.end_row();
            for loss in Loss::ALL {
                let histogram = comparison.after.histogram(loss);
                ui.selectable_value(&mut self.plotted, loss, loss_title(loss))
                    .on_hover_text("Plot this kind of loss in the histogram");
                ui.strong(histogram.mean.to_string())
                    .on_hover_text(format!("The average of {} runs. The number after ± is its standard error, which more runs make smaller", comparison.after.runs()));
                for percentile in Histogram::PERCENTILES {
                    ui.label(histogram.percentile(percentile).to_string());
                }
                ui.label(histogram.worst().0.to_string());
                ui.end_row();
            }
        });
        ui.spacing_mut().item_spacing.y = 1.0;
        if let Some((map, costs)) = editor.tab().siege.lab.costs.value() {
            for line in costs.lines(map) {
                ui.add(Label::new(line).wrap()).on_hover_text(costs.heading());
            }
        }
        for shots in odds.shots() {
            ui.add(Label::new(shots.describe()).truncate());
        }
    }
}

pub(super) fn loss_title(loss: Loss) -> String {
    Id::new(loss.plural()).title()
}
