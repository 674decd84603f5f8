//! Two sieges on the same dice: A as it was kept, and B as things are now.

use egui::{Grid, RichText, ScrollArea, Ui};
use lucide_icons::Icon;

use super::odds_page;
use crate::editor::{Command, Editor};
use crate::siege::{Loss, OddsComparison, Timeline};
use crate::ui::theme::Colours;
use crate::ui::widgets::{heading, icon_button};

fn table(ui: &mut Ui, runs: [&Timeline; 2], contrast: &OddsComparison) {
    let colours = Colours::of(ui);
    Grid::new("compare").spacing([14.0, 0.0]).min_col_width(24.0).min_row_height(20.0).show(ui, |ui| {
        _ = ["Lost", "Run A", "Run B", "Mean A", "Mean B", "B less A"]
            .map(|head| ui.label(RichText::new(head).small().weak()));
        ui.end_row();
        for (loss, change) in Loss::ALL.into_iter().zip(contrast.changes) {
            ui.label(odds_page::title(loss));
            _ = runs.map(|run| ui.label(run.losses().of(loss).to_string()));
            _ = [&contrast.before, &contrast.after]
                .map(|odds| ui.label(format!("{:.2}", odds.histogram(loss).mean.mean())));
            let colour = match change.mean() {
                mean if mean.abs() <= 2.0 * change.standard_error() => colours.weak,
                mean if mean > 0.0 => colours.danger,
                _ => colours.strong,
            };
            ui.colored_label(colour, format!("{change:+}"));
            ui.end_row();
        }
    });
}

pub(super) fn show(ui: &mut Ui, editor: &mut Editor) {
    if editor.tab().siege.lab.baseline.is_none() {
        heading(ui, "Compare");
        ui.label("Keep the siege as it is now as A. Then switch a tech, change the plan or edit the map: that is B.");
        ui.weak("Both are played on the same dice, so all that differs comes from your change.");
        return super::named_button(ui, editor, Command::KeepBaseline);
    }
    super::section(ui, "contrast", 440.0, |ui| {
        super::title_line(ui, "A against B", |ui| {
            if icon_button(ui, Icon::Trash2, "Forget A").clicked() {
                editor.tab_mut().siege.lab.baseline = None;
            }
            super::named_button(ui, editor, Command::KeepBaseline);
            odds_page::runs(ui, editor);
        });
        let tab = editor.tab_mut();
        ScrollArea::vertical().auto_shrink(false).min_scrolled_height(0.0).show(ui, |ui| {
            if let Some((before, contrast)) =
                super::latest(ui, &tab.siege.lab.baseline_run).zip(tab.siege.lab.odds.latest())
            {
                table(ui, [before, tab.siege.timeline()], contrast);
            }
            ui.checkbox(&mut tab.siege.lab.shows_difference, "Colour B by the change in each column's odds")
                .on_hover_text("Where the change made a fall more likely, or less");
        });
    });
    let (tab, colours) = (editor.tab(), Colours::of(ui));
    super::title_line(ui, "Columns lost in a run", |ui| {
        ui.colored_label(colours.accent, " B, narrow");
        ui.weak("A, wide ·");
    });
    let Some(contrast) = tab.siege.lab.odds.latest() else { return };
    let series = [
        (contrast.after.histogram(Loss::Columns), colours.accent),
        (contrast.before.histogram(Loss::Columns), colours.weak),
    ];
    if let Some(run) = odds_page::histogram(ui, &series, tab.siege.timeline().losses().fallen) {
        editor.replay(run);
    }
}
