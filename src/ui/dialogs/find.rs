//! The dialog that searches the map, and goes to what is found. A job does the searching.

use egui::text::{CCursor, CCursorRange};
use egui::{Atom, Button, Key, Modifiers, RichText, ScrollArea, TextEdit, Ui, vec2};

use super::DialogStatus;
use crate::editor::{EditorContext, FindForm, ViewRequest};
use crate::map::Map;
use crate::survey::{Found, SearchResults};
use crate::text::{counted, thousands};
use crate::ui::widgets::offer;

const VISIBLE_ROWS: usize = 10;
const ROW_HEIGHT: f32 = 26.0;
const MAX_SEARCH_LETTERS: usize = 200;
/// The most letters that a row shows of its title and its details together. Its tooltip has the rest.
const MAX_ROW_LETTERS: usize = 56;

pub(super) fn show(ui: &mut Ui, editor: EditorContext<'_>, form: &mut FindForm) -> DialogStatus {
    ui.set_width(560.0);
    // These keys are taken before the text field can act on them.
    let take_key = |key| ui.input_mut(|input| input.consume_key(Modifiers::NONE, key));
    let goes_up = take_key(Key::ArrowUp);
    let goes_down = take_key(Key::ArrowDown);
    form.is_entered |= take_key(Key::Enter);

    search_field(ui, form);

    let tab = editor.tab();
    let map = tab.document.map();
    // The last results stay in view while the next are found, but Enter waits for those.
    let is_current = tab.search.current(map, &form.search).is_some();
    let results = tab.search.value().map(|(_, results)| results);
    let found = results.map_or(&[][..], |results| &results.found);
    if is_current {
        let moved = (form.row + usize::from(goes_down)).saturating_sub(usize::from(goes_up));
        form.row = moved.min(found.len().saturating_sub(1));
    }
    let mut chosen = None;
    if is_current && std::mem::take(&mut form.is_entered) {
        chosen = found.get(form.row);
    }

    let height = VISIBLE_ROWS as f32 * ROW_HEIGHT;
    let list = ScrollArea::vertical().min_scrolled_height(height).max_height(height).auto_shrink(false);
    list.show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        for (row, found) in found.iter().enumerate() {
            let button = Button::selectable(row == form.row, row_contents(found, map))
                .gap(10.0)
                .min_size(vec2(ui.available_width(), ROW_HEIGHT));
            let help = format!("Go to it. {} {} {}", found.sort(), found.place(map), found.details);
            let response = offer(ui, button, [&found.title, &help], None);
            if row == form.row && form.revealed_row.replace(row) != Some(row) {
                response.scroll_to_me(None);
            }
            if response.clicked() {
                form.row = row;
                chosen = Some(found);
            }
        }
    });
    ui.weak(summary(&form.search, results));
    let Some(chosen) = chosen else { return DialogStatus::Open };
    editor.send(ViewRequest::GoToFound(Box::new(chosen.clone())));
    DialogStatus::Done
}

/// The last search is selected when the dialog opens, so that typing replaces it.
fn search_field(ui: &mut Ui, form: &mut FindForm) {
    let field = TextEdit::singleline(&mut form.search)
        .hint_text("Find on the map")
        .char_limit(MAX_SEARCH_LETTERS)
        .margin(vec2(8.0, 6.0))
        .desired_width(f32::INFINITY);
    let field = ui
        .add(field)
        .accessible_name("Find")
        .on_hover_text("Choose a result with the arrow keys, and press Enter to go to it");
    field.request_focus();
    if field.changed() {
        form.row = 0;
        form.revealed_row = None;
    } else if !form.has_opened {
        let mut state = TextEdit::load_state(ui.ctx(), field.id).unwrap_or_default();
        state.cursor.set_char_range(Some(CCursorRange::two(
            CCursor::new(0),
            CCursor::new(form.search.chars().count()),
        )));
        state.store(ui.ctx(), field.id);
    }
    form.has_opened = true;
}

fn row_contents<'a>(found: &Found, map: &Map) -> (String, RichText, Atom<'a>, RichText) {
    let shortened = |text: &str, max: usize| {
        let ellipsis = (text.chars().count() > max).then_some('…');
        text.chars().take(max).chain(ellipsis).collect::<String>()
    };
    let title = shortened(&found.title, MAX_ROW_LETTERS - 12);
    let details = shortened(&found.details, MAX_ROW_LETTERS - title.chars().count());
    let place = found.place(map);
    let sort = if place.is_empty() { found.sort().into() } else { format!("{} · {place}", found.sort()) };
    (title, RichText::new(details).small().weak(), Atom::grow(), RichText::new(sort).small().weak())
}

fn summary(search: &str, results: Option<&SearchResults>) -> String {
    match results {
        _ if search.trim().is_empty() => {
            "Type a name, an id, a property such as temper=calm, something that is painted on hexes, or a hex such as 12, 8."
                .into()
        }
        None => "Searching…".into(),
        Some(SearchResults { total: 0, .. }) => "Nothing on the map matches that.".into(),
        Some(SearchResults { found, total }) if *total > found.len() => {
            format!("Showing the first {} of {}. Type more words to narrow the search.", found.len(), thousands(*total))
        }
        Some(results) => counted(results.total, "result", "results"),
    }
}
