//! The figures of a sweep as curves with error bars, or as a coloured table. A click on a point or a cell opens its case.

use egui::{Button, Label, RichText, ScrollArea, Stroke, Ui, Vec2, vec2};
use egui_plot::{AxisHints, Corner, GridMark, Legend, Line, PlotPoint, Points};

use crate::editor::{BalanceRequest, EditorContext, RunningSweep};
use crate::sweep::{Layout, Measure, cell_colours};
use crate::ui::dock::page_widgets::fixed_plot;
use crate::ui::theme::{Colours, colour};
use crate::ui::widgets::explain;

/// The pointer is on a point if it is within so many points of it.
const REACH: f32 = 24.0;
/// With at most so many values along the chart, each has its own label.
const MAX_MARKED_VALUES: usize = 12;
const ROW_HEIGHT: f32 = 22.0;
const TITLE_WIDTH: f32 = 130.0;
const CELL_WIDTHS: [f32; 2] = [64.0, 132.0];

pub(super) fn show(ui: &mut Ui, editor: EditorContext<'_>, running: &RunningSweep, measure: &Measure) {
    match &running.layout.positions {
        Some(positions) => curves(ui, editor, running, measure, positions),
        None => table(ui, editor, running, measure),
    }
}

fn describe(running: &RunningSweep, case: usize, measure: &Measure) -> String {
    let estimate = running.rows().get(case, measure).unwrap_or_default();
    format!(
        "{} in {} runs. Click to open this combination as a siege plan",
        measure.describe(estimate),
        estimate.runs()
    )
}

fn curves(
    ui: &mut Ui,
    editor: EditorContext<'_>,
    running: &RunningSweep,
    measure: &Measure,
    positions: &[f64],
) {
    let layout = &running.layout;
    let colours = Colours::of(ui);
    let is_share = measure.is_chance();
    let value_axis =
        AxisHints::new_y().min_thickness(34.0).label_spacing(14.0..=16.0).formatter(move |mark, _| {
            if is_share { crate::text::percent(mark.value) } else { (mark.value as f32).to_string() }
        });
    let mut plot = fixed_plot("sweep", colours.line).custom_y_axes(vec![value_axis]).custom_x_axes(vec![
        AxisHints::new_x().label_spacing(30.0..=34.0).formatter(|mark, _| (mark.value as f32).to_string()),
    ]);
    // The axis has its full length from the start, so that it stays still while the points arrive.
    for position in positions {
        plot = plot.include_x(*position);
    }
    if positions.len() <= MAX_MARKED_VALUES {
        let step_size =
            positions.windows(2).map(|pair| (pair[1] - pair[0]).abs()).fold(f64::MIN_POSITIVE, f64::max);
        let marks: Vec<_> = positions.iter().map(|&value| GridMark { value, step_size }).collect();
        plot = plot.x_grid_spacer(move |_| marks.clone());
    }
    if layout.series.len() > 1 {
        plot = plot.legend(Legend::default().position(Corner::LeftTop).follow_insertion_order(true));
    }
    let mut points = Vec::new();
    let shown = plot.show(ui, |plot| {
        for (series, series_colour) in layout.series.iter().zip(Layout::COLOURS.map(colour)) {
            let mut line = Vec::new();
            for (&x, &case) in positions.iter().zip(&series.cases) {
                let Some(estimate) = running.rows().get(case, measure) else { continue };
                let [mean, error] = [estimate.mean(), 2.0 * estimate.standard_error()];
                let bar = vec![[x, mean - error], [x, mean + error]];
                plot.line(Line::new("", bar).color(series_colour).width(1.5).allow_hover(false));
                if running.opened == Some(case) {
                    plot.points(
                        Points::new("", vec![[x, mean]])
                            .radius(7.0)
                            .filled(false)
                            .color(colours.strong)
                            .allow_hover(false),
                    );
                }
                line.push([x, mean]);
                points.push((case, PlotPoint::new(x, mean)));
            }
            line.sort_by(|[one, _], [other, _]| one.total_cmp(other));
            plot.points(
                Points::new(&series.title, line.clone()).radius(3.0).color(series_colour).allow_hover(false),
            );
            if layout.has_lines {
                plot.line(Line::new(&series.title, line).color(series_colour).width(1.5).allow_hover(false));
            }
        }
    });
    let response = shown.response.accessible_name("Chart of the sweep");
    let Some(pointer) = response.hover_pos() else { return };
    let distances = points
        .iter()
        .map(|(case, point)| (*case, shown.transform.position_from_point(point).distance(pointer)));
    let nearest =
        distances.filter(|(_, distance)| *distance < REACH).min_by(|one, other| one.1.total_cmp(&other.1));
    let Some((case, _)) = nearest else { return };
    let tip = format!("{}\n{}", running.sweep.describe_case(case), describe(running, case, measure));
    if response.on_hover_text_at_pointer(tip).clicked() {
        editor.send(BalanceRequest::OpenCase(case));
    }
}

fn title_cell(ui: &mut Ui, size: Vec2, text: &str) {
    ui.add_sized(size, Label::new(RichText::new(text).small()).truncate());
}

fn table(ui: &mut Ui, editor: EditorContext<'_>, running: &RunningSweep, measure: &Measure) {
    let layout = &running.layout;
    let largest = running.rows().largest(measure);
    let room = (ui.available_width() - TITLE_WIDTH - 14.0) / layout.columns.len() as f32 - 2.0;
    let cell_size = vec2(room.clamp(CELL_WIDTHS[0], CELL_WIDTHS[1]), ROW_HEIGHT);
    let title_size = vec2(TITLE_WIDTH, ROW_HEIGHT);
    ui.spacing_mut().item_spacing = vec2(2.0, 2.0);
    ui.spacing_mut().button_padding = Vec2::ZERO;
    let scroll = ScrollArea::both().auto_shrink(false).min_scrolled_height(0.0);
    // The first row has the headings.
    scroll.show_rows(ui, ROW_HEIGHT, layout.series.len() + 1, |ui, rows| {
        for row in rows {
            ui.horizontal(|ui| {
                let Some(series) = row.checked_sub(1).map(|row| &layout.series[row]) else {
                    title_cell(ui, title_size, "");
                    for title in &layout.columns {
                        title_cell(ui, cell_size, title);
                    }
                    return;
                };
                title_cell(ui, title_size, &series.title);
                for &case in &series.cases {
                    let is_in_view =
                        ui.is_rect_visible(egui::Rect::from_min_size(ui.cursor().min, cell_size));
                    let Some(estimate) = running.rows().get(case, measure).filter(|_| is_in_view) else {
                        ui.allocate_space(cell_size);
                        continue;
                    };
                    let [ground, ink] = cell_colours(estimate.mean() / largest).map(colour);
                    let text = if cell_size.x > 90.0 {
                        measure.describe(estimate)
                    } else {
                        measure.word(estimate.mean())
                    };
                    let outline = if running.opened == Some(case) {
                        Stroke::new(2.0, Colours::of(ui).strong)
                    } else {
                        Stroke::NONE
                    };
                    let cell = ui.add_sized(
                        cell_size,
                        Button::new(RichText::new(text).color(ink)).fill(ground).stroke(outline).truncate(),
                    );
                    if explain(
                        cell,
                        [&running.sweep.describe_case(case), &describe(running, case, measure)],
                        None,
                        String::new,
                    )
                    .clicked()
                    {
                        editor.send(BalanceRequest::OpenCase(case));
                    }
                }
            });
        }
    });
}
