//! The odds of the plan: its figures, and a histogram whose bars replay their runs.

use egui::{Align2, Color32, Grid, Label, RichText, ScrollArea, Ui};
use egui_plot::{AxisHints, Bar, BarChart, Line, Plot, Text, VLine};
use lucide_icons::Icon;

use crate::editor::{Command, Editor};
use crate::siege::{Histogram, Loss};
use crate::text::percent;
use crate::ui::theme::Colours;
use crate::ui::widgets::{choice, icon_button};

/// The least room for one, in points.
const BAR_WIDTH: f32 = 8.0;

#[derive(Default)]
pub(super) struct OddsPage {
    loss: Loss,
}

pub(super) fn title(loss: Loss) -> String {
    crate::id::Id::new(loss.plural()).title()
}

/// How many runs there are to be, and how far they have come.
pub(super) fn runs(ui: &mut Ui, editor: &mut Editor) {
    let tab = editor.tab_mut();
    let mut runs = tab.document.plan().runs;
    let choices = std::collections::BTreeSet::from([1000, 10_000, 100_000, 1_000_000, runs]);
    if choice(
        ui,
        ["Runs", "More runs give sharper odds"],
        &mut runs,
        choices.into_iter().map(|runs| (runs, format!("{runs} runs"))),
    ) {
        tab.document.edit_plan("Change the runs", |plan| plan.runs = runs);
    }
    if tab.siege.lab.odds.progress().is_some() && icon_button(ui, Icon::X, "Stop counting").clicked() {
        tab.siege.lab.odds.stop();
    }
    super::progress_bar(ui, tab.siege.lab.odds.progress());
}

/// The first series is in front, with its error bars. Gives the run of the bar that was clicked.
pub(super) fn histogram(ui: &mut Ui, series: &[(&Histogram, Color32)], present: usize) -> Option<u64> {
    let largest = series.iter().map(|(tally, _)| tally.worst().0).max().unwrap_or_default();
    let width =
        (largest + 1).div_ceil((ui.available_width() / BAR_WIDTH).max(8.0) as usize / series.len().max(1));
    let all: Vec<_> = series.iter().map(|(tally, colour)| (tally.bars(width), *colour)).collect();
    let (front, colours) = (&all.first()?.0, Colours::of(ui));
    let middle = |sizes: &std::ops::Range<usize>| (sizes.start + sizes.end - 1) as f64 / 2.0;
    let whole = |size: f64| if size < 0.0 || size.fract() != 0.0 { String::new() } else { size.to_string() };
    let plot = Plot::new("histogram")
        .allow_zoom(false)
        .allow_drag(false)
        .allow_scroll(false)
        .allow_boxed_zoom(false)
        .allow_axis_zoom_drag(false)
        .show_crosshair(false)
        .show_x(false)
        .show_y(false)
        .show_background(false)
        .show_grid([false, true])
        .grid_color(colours.line)
        .include_y(0.0)
        .include_x(4.0_f64.max(1.05 * largest as f64))
        .min_size(egui::Vec2::splat(20.0))
        .custom_y_axes(vec![
            AxisHints::new_y()
                .formatter(|mark, _| if mark.value < 0.0 { String::new() } else { percent(mark.value) })
                .min_thickness(34.0)
                .label_spacing(11.0..=13.0),
        ])
        .custom_x_axes(vec![
            AxisHints::new_x().formatter(|mark, _| whole(mark.value)).label_spacing(22.0..=24.0),
        ]);
    let shown = plot.show(ui, |plot| {
        let pointer = plot.pointer_coordinate().filter(|_| plot.response().hovered());
        let distance = |bar: &&crate::siege::HistogramBar| {
            pointer.map_or(0, |it| ((middle(&bar.sizes) - it.x).abs() * 16.0) as u64)
        };
        let hovered = pointer.and(front.iter().min_by_key(distance));
        for (place, (bars, colour)) in all.iter().enumerate().rev() {
            let bar = |bar: &crate::siege::HistogramBar| {
                let is_hovered = place == 0 && hovered.is_some_and(|it| it.sizes == bar.sizes);
                let thickness = width as f64 * if place + 1 < all.len() { 0.5 } else { 0.86 };
                let fill = if is_hovered { colours.strong } else { *colour };
                Bar::new(middle(&bar.sizes), bar.share.mean()).width(thickness).fill(fill).stroke((0.0, fill))
            };
            plot.bar_chart(BarChart::new("", bars.iter().map(bar).collect()).allow_hover(false));
        }
        for bar in front {
            let ends = [-2.0, 2.0].map(|errors| {
                [middle(&bar.sizes), (bar.share.mean() + errors * bar.share.standard_error()).max(0.0)]
            });
            plot.line(Line::new("", ends.to_vec()).color(colours.strong).width(1.2).allow_hover(false));
        }
        // A forced run may lie far beyond them all, and would squash them.
        if present <= 2 * largest {
            let line = VLine::new("", present as f64)
                .color(colours.danger)
                .style(egui_plot::LineStyle::dashed_dense());
            plot.vline(line.allow_hover(false));
            let top = all.iter().flat_map(|(bars, _)| bars).map(|bar| bar.share.mean()).fold(0.0, f64::max);
            let side = if 2 * present > largest { Align2::RIGHT_TOP } else { Align2::LEFT_TOP };
            let words = RichText::new(" in the preview ").small().color(colours.danger);
            plot.text(Text::new("", [present as f64, top].into(), words).anchor(side).allow_hover(false));
        }
        hovered
    });
    let (response, bar) = (shown.response.accessible_name("Histogram"), shown.inner?);
    let share = format!("{} ± {}", percent(bar.share.mean()), percent(bar.share.standard_error()));
    let response =
        response.on_hover_text_at_pointer(format!("{}: {share} of runs\nClick to replay one", bar.label()));
    response.clicked().then_some(bar.first_run)
}

impl OddsPage {
    fn figures(&mut self, ui: &mut Ui, editor: &Editor) {
        let odds = &editor.tab().siege.lab.odds;
        let Some(contrast) = odds.latest() else {
            ui.weak("Working…");
            return;
        };
        Grid::new("odds").spacing([18.0, 0.0]).min_col_width(24.0).min_row_height(20.0).show(ui, |ui| {
            _ = ["Lost", "Mean", "50%", "90%", "99%", "Worst"]
                .map(|head| ui.label(RichText::new(head).small().weak()));
            ui.end_row();
            for (loss, tally) in Loss::ALL.map(|loss| (loss, contrast.after.histogram(loss))) {
                ui.selectable_value(&mut self.loss, loss, title(loss)).on_hover_text("Show its histogram");
                ui.strong(tally.mean.to_string())
                    .on_hover_text(format!("With its standard error, over {} runs", contrast.after.runs()));
                let sizes = Histogram::PERCENTILES
                    .map(|it| tally.percentile(it))
                    .into_iter()
                    .chain([tally.worst().0]);
                sizes.for_each(|size| _ = ui.label(size.to_string()));
                ui.end_row();
            }
        });
        ui.spacing_mut().item_spacing.y = 1.0;
        odds.shots().iter().for_each(|shots| _ = ui.add(Label::new(shots.describe()).truncate()));
    }

    pub fn show(&mut self, ui: &mut Ui, editor: &mut Editor) {
        if editor.tab().document.plan().steps.is_empty() {
            ui.weak(
                "Make a plan first. It will be run thousands of times, for each hex's chance of falling.",
            );
            return;
        }
        super::section(ui, "figures", 400.0, |ui| {
            super::title_line(ui, "Odds", |ui| runs(ui, editor));
            ScrollArea::vertical()
                .auto_shrink(false)
                .min_scrolled_height(0.0)
                .show(ui, |ui| self.figures(ui, editor));
        });
        super::title_line(ui, &format!("{} lost in a run", self.loss.plural()), |ui| {
            _ = [Command::PinOdds, Command::WorstRun].map(|command| super::named_button(ui, editor, command));
        });
        let tab = editor.tab();
        let Some(contrast) = tab.siege.lab.odds.latest() else { return };
        let series = [(contrast.after.histogram(self.loss), Colours::of(ui).accent)];
        if let Some(run) = histogram(ui, &series, tab.siege.timeline().losses().of(self.loss)) {
            editor.replay(run);
        }
    }
}
