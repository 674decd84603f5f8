//! The sections, lists and small controls that the siege lab's pages share.

use egui::{Atom, Button, Frame, Margin, Panel, ProgressBar, Response, RichText, ScrollArea, Ui, WidgetText};

use crate::editor::{Command, EditorContext};
use crate::ui::widgets::command_button;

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
