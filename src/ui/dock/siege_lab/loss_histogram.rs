//! The histogram of what a plan's runs lose, which the Odds and Compare pages plot. A click on a bar replays a run.

use egui::{Align2, Color32, RichText, Ui};
use egui_plot::{Bar, BarChart, Line, LineStyle, Text, VLine};

use crate::editor::{EditorContext, SiegeRequest};
use crate::siege::{Histogram, HistogramBar};
use crate::text::percent;
use crate::ui::dock::page_widgets::share_plot;
use crate::ui::theme::Colours;

/// Each bar has at least this much room, in points. Where there is less, one bar stands for several sizes of loss.
const MIN_BAR_WIDTH: f32 = 8.0;

/// Plots each series in its colour. The first is in front, and only it has error bars and can be clicked. A dashed
/// line marks `previewed_loss`, which is the loss in the run that the preview shows.
pub(super) fn show(
    ui: &mut Ui,
    editor: EditorContext<'_>,
    series: &[(&Histogram, Color32)],
    previewed_loss: usize,
) {
    let largest_loss = series.iter().map(|(histogram, _)| histogram.worst().0).max().unwrap_or_default();
    let max_bars = (ui.available_width() / MIN_BAR_WIDTH).max(8.0) as usize / series.len().max(1);
    let sizes_per_bar = (largest_loss + 1).div_ceil(max_bars);
    let charts: Vec<_> =
        series.iter().map(|(histogram, colour)| (histogram.bars(sizes_per_bar), *colour)).collect();
    let Some((front_bars, _)) = charts.first() else { return };
    let colours = Colours::of(ui);
    let shown = share_plot(4.0_f64.max(1.05 * largest_loss as f64), colours.line).show(ui, |plot| {
        let pointer = plot.pointer_coordinate().filter(|_| plot.response().hovered());
        let hovered = pointer.and_then(|pointer| {
            front_bars.iter().min_by_key(|bar| ((centre(bar) - pointer.x).abs() * 16.0) as u64)
        });
        for (index, (bars, colour)) in charts.iter().enumerate().rev() {
            // The series at the back has the wider bars, so that it shows on both sides of the others.
            let width = sizes_per_bar as f64 * if index + 1 < charts.len() { 0.5 } else { 0.86 };
            let plotted = bars.iter().map(|bar| {
                let is_hovered = index == 0 && hovered.is_some_and(|hovered| hovered.sizes == bar.sizes);
                let fill = if is_hovered { colours.strong } else { *colour };
                Bar::new(centre(bar), bar.share.mean()).width(width).fill(fill).stroke((0.0, fill))
            });
            plot.bar_chart(BarChart::new("", plotted.collect()).allow_hover(false));
        }
        for bar in front_bars {
            let ends = [-2.0, 2.0].map(|errors| {
                [centre(bar), (bar.share.mean() + errors * bar.share.standard_error()).max(0.0)]
            });
            plot.line(Line::new("", ends.to_vec()).color(colours.strong).width(1.2).allow_hover(false));
        }
        // A run with forced rolls may lie far beyond all the bars, and its line would then squash them.
        if previewed_loss <= 2 * largest_loss {
            let x = previewed_loss as f64;
            plot.vline(
                VLine::new("", x).color(colours.danger).style(LineStyle::dashed_dense()).allow_hover(false),
            );
            let top =
                charts.iter().flat_map(|(bars, _)| bars).map(|bar| bar.share.mean()).fold(0.0, f64::max);
            // The label starts beyond the bar that the line is on.
            let (anchor, side) = if 2 * previewed_loss > largest_loss {
                (Align2::RIGHT_TOP, -1.0)
            } else {
                (Align2::LEFT_TOP, 1.0)
            };
            let x = x + side * 0.6 * sizes_per_bar as f64;
            let label = RichText::new(" in the preview ").small().color(colours.danger);
            plot.text(Text::new("", [x, top].into(), label).anchor(anchor).allow_hover(false));
        }
        hovered
    });
    let response = shown.response.accessible_name("Histogram");
    let Some(bar) = shown.inner else { return };
    let share = format!("{} ± {}", percent(bar.share.mean()), percent(bar.share.standard_error()));
    let tooltip = format!("{} lost in {share} of runs\nClick to play such a run in the preview", bar.label());
    if response.on_hover_text_at_pointer(tooltip).clicked() {
        editor.send(SiegeRequest::Replay(bar.first_run));
    }
}

/// Returns the middle of the sizes of loss that `bar` stands for.
fn centre(bar: &HistogramBar) -> f64 {
    (bar.sizes.start + bar.sizes.end - 1) as f64 / 2.0
}
