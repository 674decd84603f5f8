//! The dialog that finds a command by its name and runs it.

use egui::{Atom, Button, Key, Modifiers, RichText, TextEdit, Ui, vec2};

use super::DialogStatus;
use crate::editor::{Command, EditorContext, ScriptRequest, menus};
use crate::id::Id;
use crate::ui::keyboard::shortcut_text;
use crate::ui::widgets::{command_control, offer};

const VISIBLE_ROWS: usize = 11;
const ROW_HEIGHT: f32 = 26.0;

struct FoundCommand {
    /// The title of the menu or submenu that has the command.
    menu_title: &'static str,
    label: String,
    target: Target,
}

enum Target {
    Command(Command),
    /// A mod's script, by its name, with its description.
    Script(Id, String),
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
    let field = ui
        .add(field)
        .accessible_name("Command")
        .on_hover_text("Choose a command with the arrow keys, and press Enter to run it");
    field.request_focus();

    let found = find_commands(editor, search);
    if field.changed() {
        *selected_row = 0;
    } else {
        let moved = (*selected_row + usize::from(goes_down)).saturating_sub(usize::from(goes_up));
        *selected_row = moved.min(found.len().saturating_sub(1));
    }
    let mut chosen = found.get(*selected_row).filter(|_| is_entered).map(|selected| &selected.target);

    ui.spacing_mut().item_spacing.y = 0.0;
    ui.set_min_height(VISIBLE_ROWS as f32 * ROW_HEIGHT);
    if found.is_empty() {
        ui.weak("No command matches that.");
    }
    let first_row = (*selected_row + 1).saturating_sub(VISIBLE_ROWS);
    for (row, FoundCommand { menu_title, label, target }) in
        found.iter().enumerate().skip(first_row).take(VISIBLE_ROWS)
    {
        let keys = match target {
            Target::Command(command) => shortcut_text(ui.ctx(), editor, *command),
            Target::Script(..) => String::new(),
        };
        let contents =
            (label, RichText::new(*menu_title).small().weak(), Atom::grow(), RichText::new(keys).weak());
        let button = Button::selectable(row == *selected_row, contents)
            .gap(10.0)
            .min_size(vec2(ui.available_width(), ROW_HEIGHT));
        let response = match target {
            Target::Command(command) => command_control(ui, editor, *command, button),
            Target::Script(_, help) => offer(ui, button, [label, help], None),
        };
        if response.clicked() {
            chosen.get_or_insert(target);
        }
    }
    match chosen {
        Some(Target::Command(command)) => editor.send(*command),
        Some(Target::Script(name, _)) => editor.send(ScriptRequest::OpenModScript(name.clone())),
        None => return DialogStatus::Open,
    }
    DialogStatus::Done
}

/// Finds the commands that have every word of `search` in their label or their menu's title. Those whose label starts
/// with the search come first.
fn find_commands(editor: EditorContext<'_>, search: &str) -> Vec<FoundCommand> {
    let mut found = Vec::new();
    for menu in menus() {
        for section in &menu.sections {
            let menu_title = section.title.unwrap_or(menu.title);
            for item in &section.items {
                found.push(FoundCommand {
                    menu_title,
                    label: item.label.into(),
                    target: Target::Command(item.command),
                });
            }
        }
    }
    for (name, label, help) in editor.script_commands() {
        found.push(FoundCommand { menu_title: "Scripts", label, target: Target::Script(name, help) });
    }
    let search = search.to_lowercase();
    found.retain(|command| {
        let words = format!("{} {}", command.menu_title, command.label).to_lowercase();
        search.split_whitespace().all(|word| words.contains(word))
    });
    found.sort_by_key(|command| !command.label.to_lowercase().starts_with(search.trim()));
    found
}
