//! The dialog that finds a command by its name and runs it.

use egui::{Atom, Button, Key, Modifiers, RichText, TextEdit, Ui, vec2};

use super::Answer;
use crate::editor::{Editor, menus};
use crate::ui::keyboard::shortcut_text;
use crate::ui::widgets::command_control;

pub(super) fn search(ui: &mut Ui, editor: &mut Editor, search: &mut String, row: &mut usize) -> Answer {
    const SHOWN: usize = 11;
    ui.set_width(480.0);
    let [up, down, enter] = [Key::ArrowUp, Key::ArrowDown, Key::Enter]
        .map(|key| ui.input_mut(|it| it.consume_key(Modifiers::NONE, key)));
    let field = TextEdit::singleline(search)
        .hint_text("Type a command")
        .margin(vec2(8.0, 6.0))
        .desired_width(f32::INFINITY);
    let field =
        ui.add(field).accessible_name("Command").on_hover_text("The arrow keys choose, and Enter runs it");
    field.request_focus();
    let words = search.to_lowercase();
    let places = menus()
        .iter()
        .flat_map(|menu| menu.sections.iter().map(|group| (group.title.unwrap_or(menu.title), group)));
    let all = places.flat_map(|(place, group)| group.items.iter().map(move |item| (place, item)));
    let mut found: Vec<_> = all
        .filter(|(place, it)| {
            words.split_whitespace().all(|word| format!("{place} {}", it.label).to_lowercase().contains(word))
        })
        .collect();
    found.sort_by_key(|(_, item)| !item.label.to_lowercase().starts_with(words.trim()));
    *row = if field.changed() {
        0
    } else {
        (*row + usize::from(down)).saturating_sub(up.into()).min(found.len().saturating_sub(1))
    };

    let mut chosen = found.get(*row).filter(|_| enter).map(|(_, item)| item.command);
    ui.spacing_mut().item_spacing.y = 0.0;
    ui.set_min_height(SHOWN as f32 * 26.0);
    if found.is_empty() {
        ui.weak("No command is called that.");
    }
    for (number, (place, item)) in found.iter().enumerate().skip((*row + 1).saturating_sub(SHOWN)).take(SHOWN)
    {
        let keys = RichText::new(shortcut_text(ui.ctx(), editor, item.command)).weak();
        let button = Button::selectable(
            number == *row,
            (item.label, RichText::new(*place).small().weak(), Atom::grow(), keys),
        );
        let button = button.gap(10.0).min_size(vec2(ui.available_width(), 26.0));
        chosen =
            chosen.or(command_control(ui, editor, item.command, button).clicked().then_some(item.command));
    }
    chosen.map_or(Answer::Pending, |command| {
        editor.run(command);
        Answer::Done
    })
}
