//! The dialog that lists the gestures and the keys of every command, and lets the user change those keys.

use egui::{Button, Event, Grid, Key, Modifiers, RichText, ScrollArea, Ui};

use super::{DialogStatus, buttons};
use crate::editor::{Command, EditorContext, GESTURES, PreferenceRequest, ViewRequest, menus};
use crate::ui::keyboard::{key_name, key_text};
use crate::ui::widgets::{button, heading, offer, primary};

/// `rebinding` is the command whose new key is the next one that is pressed.
pub(super) fn show(ui: &mut Ui, editor: EditorContext<'_>, rebinding: &mut Option<Command>) -> DialogStatus {
    if let Some(command) = *rebinding
        && let Some((key, modifiers)) = take_key_press(ui)
    {
        *rebinding = None;
        rebind(editor, command, key, modifiers);
    }
    ui.set_width(620.0);
    ui.heading("Keys and gestures");
    match editor.notice.as_ref().filter(|notice| notice.is_warning && rebinding.is_none()) {
        Some(notice) => ui.colored_label(ui.visuals().warn_fg_color, &notice.text),
        None => {
            ui.weak("To change a shortcut, click it and press the new key. Backspace removes the shortcut.")
        }
    };
    let height = ui.ctx().content_rect().height() * 0.6;
    let area =
        ScrollArea::vertical().min_scrolled_height(height).max_height(height).auto_shrink([false, true]);
    area.show(ui, |ui| {
        Grid::new("keys").min_col_width(290.0).spacing([8.0, 1.0]).show(ui, |ui| {
            heading(ui, "Gestures");
            ui.end_row();
            for (action, gesture) in GESTURES {
                ui.label(action);
                ui.strong(key_text(ui.ctx(), gesture));
                ui.end_row();
            }
            for menu in menus() {
                heading(ui, menu.title);
                ui.end_row();
                for item in menu.items() {
                    command_row(ui, editor, item.command, rebinding);
                }
            }
        });
    });
    buttons::row(ui, |ui| {
        let closes = offer(ui, primary(ui, "Close"), ["Close", "You can also press Esc"], None).clicked();
        if button(ui, "Reset all keys", "Restore the default shortcut of every command") {
            editor.send(PreferenceRequest::ResetKeys);
        }
        DialogStatus::done_if(closes)
    })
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
