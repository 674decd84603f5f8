//! Labels that explain the glossary's terms. Each term gets a dotted line under it, and its meaning in the tooltip.

use egui::text::CCursor;
use egui::{Galley, Label, Pos2, Rect, Response, Role, Ui, WidgetInfo, vec2};

use super::theme::Colours;
use crate::editor::Term;

/// Adds a label, and marks and explains the terms in it.
pub(super) fn explained(ui: &mut Ui, label: Label) -> Response {
    let (position, galley, mut response) = label.layout_in_ui(ui);
    response.widget_info(|| WidgetInfo::labeled(Role::Label, ui.is_enabled(), galley.text()));
    if !ui.is_rect_visible(response.rect) {
        return response;
    }
    if galley.elided {
        response = response.on_hover_text(galley.text());
    }
    let text = galley.text();
    let found = Term::find_in(text);
    for (range, _) in &found {
        let [start, end] = [range.start, range.end].map(|byte| text[..byte].chars().count());
        underline(ui, position, &galley, start, end);
    }
    if !found.is_empty() {
        response = response.on_hover_ui(|ui| meanings(ui, text));
    }
    ui.painter().galley(position, galley, ui.visuals().text_color());
    response
}

/// Draws the dotted line under the characters from `start` to `end`, as far as they are in one row.
fn underline(ui: &Ui, position: Pos2, galley: &Galley, start: usize, end: usize) {
    let first = galley.pos_from_cursor(CCursor { prefer_next_row: true, ..CCursor::new(start) });
    let last = galley.pos_from_cursor(CCursor::new(end));
    let right = if last.top() == first.top() { last.left() } else { galley.rect.right() };
    let mut dot = (position + vec2(first.left(), first.bottom() - 1.0)).round();
    while dot.x < position.x + right - 1.0 {
        ui.painter().rect_filled(Rect::from_min_size(dot, vec2(2.0, 1.0)), 0, Colours::of(ui).weak);
        dot.x += 4.0;
    }
}

/// Adds to a tooltip the meaning of each term in `text`.
pub(super) fn meanings(ui: &mut Ui, text: &str) {
    ui.set_max_width(ui.spacing().tooltip_width);
    for (_, term) in Term::find_in(text) {
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing.x = 4.0;
            ui.colored_label(Colours::of(ui).accent, format!("{}:", term.name()));
            ui.label(term.meaning);
        });
    }
}
