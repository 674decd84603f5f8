//! The sections, lists and small controls that the pages of the siege lab and of timed plans share.

use std::collections::BTreeSet;

use egui::{
    Atom, Button, Color32, Frame, Margin, Panel, ProgressBar, Response, RichText, ScrollArea, Ui, WidgetText,
};
use egui_plot::{AxisHints, Plot};
use lucide_icons::Icon;

use crate::editor::{Command, EditorContext, PlanEdit, SiegeRequest};
use crate::text::{percent, thousands};
use crate::ui::widgets::{choice, command_button, icon_button};

const LIST_ROW_HEIGHT: f32 = 22.0;

/// Whether a section of this width leaves enough of the page beside it.
pub(super) fn fits_side_by_side(ui: &Ui, width: f32) -> bool {
    const MIN_WIDTH_LEFT: f32 = 200.0;
    ui.available_width() >= width + MIN_WIDTH_LEFT
}

/// Takes a section of fixed width from the left of the page, and leaves a gap after it. In a narrow page, the section
/// takes some of the height in place of that.
pub(super) fn first_section(ui: &mut Ui, id: &'static str, width: f32, contents: impl FnOnce(&mut Ui)) {
    const SHARE_OF_HEIGHT: f32 = 0.42;
    if !fits_side_by_side(ui, width) {
        let height = (ui.available_height() * SHARE_OF_HEIGHT).max(0.0);
        Panel::top(id).frame(Frame::new()).exact_size(height).show(ui, contents);
        return;
    }
    let frame = Frame::new().inner_margin(Margin { right: 10, ..Margin::ZERO });
    Panel::left(id).frame(frame).exact_size(width).resizable(false).show(ui, contents);
    let gap = Panel::left((id, "gap")).frame(Frame::new()).exact_size(10.0);
    gap.resizable(false).show_separator_line(false).show(ui, |_| ());
}

/// Adds a button that bears the command's own label.
pub(super) fn labelled_command_button(ui: &mut Ui, editor: EditorContext<'_>, command: Command) {
    command_button(ui, editor, command, Button::new(command.label()));
}

/// Adds a small progress bar, or nothing if `fraction` is `None`.
pub(super) fn progress_bar(ui: &mut Ui, fraction: Option<f32>) {
    if let Some(fraction) = fraction {
        ui.add(ProgressBar::new(fraction).desired_width(70.0).desired_height(6.0)).accessible_name("Working");
    }
}

/// Adds a label in small, faint type, as for the heading of a table's column.
pub(super) fn small_label(ui: &mut Ui, text: impl Into<String>) {
    ui.label(RichText::new(text).small().weak());
}

/// Adds a row of a list, which takes the remaining width and can be clicked.
pub(super) fn list_row(ui: &mut Ui, text: impl Into<WidgetText>, is_selected: bool) -> Response {
    let text = text.into();
    let button = Button::selectable(is_selected, (text.clone(), Atom::grow())).truncate();
    ui.add_sized([ui.available_width(), LIST_ROW_HEIGHT], button)
        .accessible_name(text.text())
        .on_hover_text(text.text())
}

/// Adds a list of `count` rows. `show_row` is called only for the rows that are in view.
pub(super) fn scrolling_list(ui: &mut Ui, id: &str, count: usize, mut show_row: impl FnMut(&mut Ui, usize)) {
    ui.spacing_mut().item_spacing.y = 0.0;
    let list = ScrollArea::vertical().id_salt(id).auto_shrink(false).min_scrolled_height(0.0);
    list.show_rows(ui, LIST_ROW_HEIGHT, count, |ui, rows| {
        for row in rows {
            show_row(ui, row);
        }
    });
}

pub(super) fn run_count_choice(ui: &mut Ui, editor: EditorContext<'_>) {
    let mut runs = editor.tab().document.plan().runs;
    let counts = BTreeSet::from([1000, 10_000, 100_000, 1_000_000, runs]);
    let choices = counts.into_iter().map(|count| (count, format!("{} runs", thousands(count as usize))));
    if choice(
        ui,
        [
            "Runs",
            "How many times the siege plan is played, each time with other dice. More runs give more exact odds, but take longer",
        ],
        &mut runs,
        choices,
    ) {
        editor.send(PlanEdit::SetRuns(runs));
    }
}

/// Dims what follows in `ui` while the odds in view are still those from before the last change.
pub(super) fn dim_outdated_odds(ui: &mut Ui, editor: EditorContext<'_>) {
    if editor.tab().siege.lab.odds.current().is_none() {
        ui.multiply_opacity(0.5);
    }
}

/// Adds the choice of how many runs to count. While they are being counted, it adds a stop button and a progress bar.
pub(super) fn run_count_controls(ui: &mut Ui, editor: EditorContext<'_>) {
    run_count_choice(ui, editor);
    let progress = editor.tab().siege.lab.odds.progress();
    if progress.is_some() && icon_button(ui, Icon::X, "Stop counting").clicked() {
        editor.send(SiegeRequest::StopOdds);
    }
    progress_bar(ui, progress);
}

/// Sets up a plot that cannot be moved, with whole numbers up to `largest` along it and the share of the runs up its side.
pub(super) fn share_plot<'a>(largest: f64, grid_colour: Color32) -> Plot<'a> {
    let size_label =
        |size: f64| if size < 0.0 || size.fract() != 0.0 { String::new() } else { size.to_string() };
    let size_axis =
        AxisHints::new_x().formatter(move |mark, _| size_label(mark.value)).label_spacing(22.0..=24.0);
    let share_axis = AxisHints::new_y()
        .formatter(|mark, _| if mark.value < 0.0 { String::new() } else { percent(mark.value) })
        .min_thickness(34.0)
        .label_spacing(11.0..=13.0);
    fixed_plot("histogram", grid_colour)
        .include_x(largest)
        .custom_y_axes(vec![share_axis])
        .custom_x_axes(vec![size_axis])
}

/// Sets up a plot that cannot be moved, and whose values start at 0.
pub(super) fn fixed_plot<'a>(id: &str, grid_colour: Color32) -> Plot<'a> {
    Plot::new(id)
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
        .grid_color(grid_colour)
        .include_y(0.0)
        .min_size(egui::Vec2::splat(20.0))
}
