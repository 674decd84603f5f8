//! The two lists that the manual shows in place of a page: its contents, and the results of a search.

use egui::{Atom, Button, Frame, Margin, RichText, Role, ScrollArea, Sense, Ui, WidgetInfo, vec2};

use super::markdown::SpanStyle;
use super::page_view::MARGIN;
use super::pages::{Page, Place, pages};
use super::search::{MAX_MATCHES, Match};
use super::styled_text::{StyledText, TextLook};
use crate::ui::theme::Colours;
use crate::ui::widgets::offer;

fn scrolling_list(ui: &mut Ui, id: &str, rows: impl FnOnce(&mut Ui)) {
    ScrollArea::vertical().id_salt(id).auto_shrink(false).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 1.0;
        Frame::new().inner_margin(Margin::symmetric(MARGIN as i8 / 2, 6)).show(ui, rows);
    });
}

/// Lists the pages by chapter, with the headings of the `current` page under it. Returns the place that was chosen.
pub(super) fn contents(ui: &mut Ui, current: Option<&'static Page>) -> Option<Place> {
    let mut chosen = None;
    scrolling_list(ui, "contents", |ui| {
        for chapter in pages().chunk_by(|one, next| one.chapter == next.chapter) {
            ui.add_space(8.0);
            ui.label(
                RichText::new(chapter[0].chapter.to_uppercase()).small().extra_letter_spacing(0.8).weak(),
            );
            ui.add_space(3.0);
            for page in chapter {
                let is_current = current == Some(page);
                if contents_row(ui, 0.0, [page.title, "Open this page of the manual"], is_current) {
                    chosen = Some(Place { page, block: 0 });
                }
                if is_current {
                    chosen = heading_rows(ui, page).or(chosen);
                }
            }
        }
    });
    chosen
}

fn heading_rows(ui: &mut Ui, page: &'static Page) -> Option<Place> {
    let mut chosen = None;
    for (index, block) in page.blocks().iter().enumerate() {
        if block.heading_level() == Some(2)
            && contents_row(ui, 18.0, [&block.plain(), "Go to this section"], false)
        {
            chosen = Some(Place { page, block: index });
        }
    }
    chosen
}

fn contents_row(ui: &mut Ui, indent: f32, words: [&str; 2], is_selected: bool) -> bool {
    let row = ui.horizontal(|ui| {
        ui.add_space(indent);
        let button = Button::selectable(is_selected, (words[0], Atom::grow())).truncate();
        offer(ui, button.min_size(vec2(ui.available_width(), 23.0)), words, None)
    });
    if row.inner.gained_focus() {
        row.inner.scroll_to_me(None);
    }
    row.inner.clicked()
}

/// Lists the sections that have the `words`, and returns the place that was chosen.
pub(super) fn search_results(ui: &mut Ui, matches: &[Match], words: &[String]) -> Option<Place> {
    let mut chosen = None;
    scrolling_list(ui, "matches", |ui| {
        if matches.is_empty() {
            ui.weak("No paragraph of the manual has all of these words. Try fewer words.");
        }
        for found in matches {
            if match_row(ui, found, words) {
                chosen = Some(found.place);
            }
        }
        if matches.len() == MAX_MATCHES {
            ui.weak(format!(
                "Only the best {MAX_MATCHES} sections are listed. Add a word to narrow the search."
            ));
        }
    });
    chosen
}

fn match_row(ui: &mut Ui, found: &Match, words: &[String]) -> bool {
    let padding = vec2(8.0, 6.0);
    let colours = Colours::of(ui);
    let page_title = found.place.page.title;
    let title = if found.heading == page_title {
        page_title.into()
    } else {
        format!("{page_title} → {}", found.heading)
    };
    let width = ui.available_width() - 2.0 * padding.x;
    let lines =
        [(&title, 14.5, colours.accent), (&found.excerpt, 13.0, colours.text)].map(|(text, size, colour)| {
            let look = TextLook { size, colour, is_bold: false, marked: words };
            StyledText::plain(text, SpanStyle::default(), look, width, colours)
        });
    let [title_height, excerpt_height] = lines.each_ref().map(|line| line.galley(ui).size().y);
    let size = vec2(width, title_height + excerpt_height) + 2.0 * padding;
    let (rect, response) = ui.allocate_exact_size(size, Sense::click());
    response.widget_info(|| WidgetInfo::labeled(Role::Link, true, &title));
    if response.hovered() {
        ui.painter().rect_filled(rect, 4, colours.control);
    }
    if response.gained_focus() {
        response.scroll_to_me(None);
    }
    lines[0].paint(ui, rect.min + padding);
    lines[1].paint(ui, rect.min + padding + vec2(0.0, title_height));
    response.clicked()
}
