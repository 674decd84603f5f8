//! The dialog that lists the gestures and the keys of every command, and lets the user change those keys.

use egui::{Button, Event, Grid, Key, Modifiers, RichText, ScrollArea, TextEdit, Ui, vec2};

use super::{DialogStatus, buttons};
use crate::editor::{Command, EditorContext, GESTURES, PreferenceRequest, ViewRequest, menus};
use crate::ui::keyboard::{key_name, key_text};
use crate::ui::widgets::{button, heading, offer, primary};

const COLUMN_WIDTH: f32 = 320.0;

#[derive(Default)]
pub(super) struct KeysDialog {
    search: String,
    /// The command whose new key is the next one that is pressed.
    rebinding: Option<Command>,
}

impl KeysDialog {
    pub fn show(&mut self, ui: &mut Ui, editor: EditorContext<'_>) -> DialogStatus {
        if let Some(command) = self.rebinding
            && let Some((key, modifiers)) = take_key_press(ui)
        {
            self.rebinding = None;
            rebind(editor, command, key, modifiers);
        }
        ui.set_width(2.0 * COLUMN_WIDTH + 24.0);
        ui.heading("Keys and gestures");
        match editor.notice.as_ref().filter(|notice| notice.is_warning && self.rebinding.is_none()) {
            Some(notice) => ui.colored_label(ui.visuals().warn_fg_color, &notice.text),
            None => ui.weak(
                "To change a command’s key, click it and press the new key. Backspace removes the key.",
            ),
        };
        let field = TextEdit::singleline(&mut self.search).hint_text("Search").margin(vec2(6.0, 4.0));
        ui.add(field.desired_width(f32::INFINITY))
            .accessible_name("Search the keys")
            .on_hover_text("Type a part of a command’s name, or a key such as Ctrl+S");
        let height = ui.ctx().content_rect().height() * 0.6;
        let area = ScrollArea::vertical().min_scrolled_height(height).max_height(height).auto_shrink(false);
        area.show(ui, |ui| {
            let grid = Grid::new("keys").min_col_width(COLUMN_WIDTH).max_col_width(COLUMN_WIDTH);
            grid.spacing([8.0, 1.0]).striped(true).show(ui, |ui| self.rows(ui, editor));
        });
        buttons::row(ui, |ui| {
            let closes = offer(ui, primary(ui, "Close"), ["Close", "You can also press Esc"], None).clicked();
            if button(ui, "Reset all keys", "Restore the default keys of every command") {
                editor.send(PreferenceRequest::ResetKeys);
            }
            DialogStatus::done_if(closes)
        })
    }

    /// Lists the gestures and the commands that have every word of the search in their name or their keys.
    fn rows(&mut self, ui: &mut Ui, editor: EditorContext<'_>) {
        let search = self.search.to_lowercase();
        let context = ui.ctx().clone();
        let is_found = |name: &str, keys: &str| {
            let words = format!("{name} {}", key_text(&context, keys)).to_lowercase();
            search.split_whitespace().all(|word| words.contains(word))
        };
        let mut gestures =
            GESTURES.into_iter().filter(|(action, gesture)| is_found(action, gesture)).peekable();
        if gestures.peek().is_some() {
            heading(ui, "Gestures");
            ui.end_row();
        }
        for (action, gesture) in gestures {
            ui.label(action);
            ui.strong(key_text(&context, gesture));
            ui.end_row();
        }
        for menu in menus() {
            let keys = |command| editor.preferences().keys(command).join(" ");
            let mut items = menu.items().filter(|item| is_found(item.label, &keys(item.command))).peekable();
            if items.peek().is_some() {
                heading(ui, menu.title);
                ui.end_row();
            }
            for item in items {
                command_row(ui, editor, item.command, &mut self.rebinding);
            }
        }
    }
}

/// Escape leaves the command's keys as they are, and Backspace leaves the command with none.
fn rebind(editor: EditorContext<'_>, command: Command, key: Key, modifiers: Modifiers) {
    if key == Key::Escape {
        editor.send(ViewRequest::ClearNotice);
    } else {
        let name = (key != Key::Backspace).then(|| key_name(editor.preferences(), key, modifiers));
        editor.send(PreferenceRequest::BindKey { command, key: name });
    }
}

/// Removes all of the frame's key presses, so that no control acts on them, and returns the first that is not of a
/// modifier key.
fn take_key_press(ui: &Ui) -> Option<(Key, Modifiers)> {
    let presses: Vec<_> =
        ui.input_mut(|input| input.events.extract_if(.., |event| key_press(event).is_some()).collect());
    presses.iter().filter_map(key_press).find(|(key, _)| !is_modifier(*key))
}

fn key_press(event: &Event) -> Option<(Key, Modifiers)> {
    if let Event::Key { key, modifiers, pressed: true, .. } = *event { Some((key, modifiers)) } else { None }
}

fn is_modifier(key: Key) -> bool {
    ["Shift", "Control", "Alt", "Super"].iter().any(|name| key.name().starts_with(name))
}

fn command_row(ui: &mut Ui, editor: EditorContext<'_>, command: Command, rebinding: &mut Option<Command>) {
    let label = command.label();
    let keys = editor.preferences().keys(command).join("   ");
    let is_rebinding = *rebinding == Some(command);
    ui.label(label);
    let text = if is_rebinding {
        RichText::new("Press the new key…")
    } else if keys.is_empty() {
        RichText::new("none").weak()
    } else {
        RichText::new(key_text(ui.ctx(), &keys)).strong()
    };
    let response = ui.add(Button::selectable(is_rebinding, text)).accessible_name(format!("Keys of {label}"));
    if response.on_hover_text(command.help()).clicked() {
        *rebinding = Some(command);
    }
    ui.end_row();
}
