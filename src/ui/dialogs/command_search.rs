//! The dialog that finds a command by its name and runs it.

use egui::{Atom, Button, Key, Modifiers, RichText, TextEdit, Ui, vec2};

use super::DialogStatus;
use crate::editor::{EditorContext, MenuItem, menus};
use crate::ui::keyboard::shortcut_text;
use crate::ui::widgets::command_control;

const VISIBLE_ROWS: usize = 11;
const ROW_HEIGHT: f32 = 26.0;

struct FoundCommand {
    /// The title of the menu or submenu that has the command.
    menu_title: &'static str,
    item: &'static MenuItem,
}

/// `selected_row` counts among the commands that are found, and names the one that Enter runs.
pub(super) fn show(
    ui: &mut Ui,
    editor: EditorContext<'_>,
    search: &mut String,
    selected_row: &mut usize,
) -> DialogStatus {
    ui.set_width(480.0);
    // These keys are taken before the text field can act on them.
    let take_key = |key| ui.input_mut(|input| input.consume_key(Modifiers::NONE, key));
    let goes_up = take_key(Key::ArrowUp);
    let goes_down = take_key(Key::ArrowDown);
    let is_entered = take_key(Key::Enter);
    let field = TextEdit::singleline(search)
        .hint_text("Type a command")
        .margin(vec2(8.0, 6.0))
        .desired_width(f32::INFINITY);
    let field =
        ui.add(field).accessible_name("Command").on_hover_text("The arrow keys choose, and Enter runs it");
    field.request_focus();

    let found = find_commands(search);
    if field.changed() {
        *selected_row = 0;
    } else {
        let moved = (*selected_row + usize::from(goes_down)).saturating_sub(usize::from(goes_up));
        *selected_row = moved.min(found.len().saturating_sub(1));
    }
    let mut chosen = found.get(*selected_row).filter(|_| is_entered).map(|selected| selected.item.command);

    ui.spacing_mut().item_spacing.y = 0.0;
    ui.set_min_height(VISIBLE_ROWS as f32 * ROW_HEIGHT);
    if found.is_empty() {
        ui.weak("No command is called that.");
    }
    let first_row = (*selected_row + 1).saturating_sub(VISIBLE_ROWS);
    for (row, FoundCommand { menu_title, item }) in
        found.iter().enumerate().skip(first_row).take(VISIBLE_ROWS)
    {
        let keys = RichText::new(shortcut_text(ui.ctx(), editor, item.command)).weak();
        let contents = (item.label, RichText::new(*menu_title).small().weak(), Atom::grow(), keys);
        let button = Button::selectable(row == *selected_row, contents)
            .gap(10.0)
            .min_size(vec2(ui.available_width(), ROW_HEIGHT));
        if command_control(ui, editor, item.command, button).clicked() {
            chosen.get_or_insert(item.command);
        }
    }
    let Some(command) = chosen else { return DialogStatus::Open };
    editor.send(command);
    DialogStatus::Done
}

/// Finds the commands that have every word of `search` in their label or their menu's title. Those whose label starts
/// with the search come first.
fn find_commands(search: &str) -> Vec<FoundCommand> {
    let search = search.to_lowercase();
    let mut found = Vec::new();
    for menu in menus() {
        for section in &menu.sections {
            let menu_title = section.title.unwrap_or(menu.title);
            for item in &section.items {
                let has_word =
                    |word: &str| format!("{menu_title} {}", item.label).to_lowercase().contains(word);
                if search.split_whitespace().all(has_word) {
                    found.push(FoundCommand { menu_title, item });
                }
            }
        }
    }
    found.sort_by_key(|command| !command.item.label.to_lowercase().starts_with(search.trim()));
    found
}
