//! Every command with its keys, which can be changed; and the search among them.

use egui::{Button, Event, Grid, Key, Modifiers, RichText, ScrollArea, Ui};

use super::Answer;
use super::buttons::buttons;
use crate::editor::{Command, Editor, GESTURES, menus};
use crate::ui::keyboard::{key_name, key_text};
use crate::ui::widgets::{button, heading, offer, primary};

/// `awaited` is the command whose new key is the next one pressed.
pub(super) fn keys(ui: &mut Ui, editor: &mut Editor, awaited: &mut Option<Command>) -> Answer {
    if let Some(command) = *awaited
        && let Some((key, modifiers)) = take_key(ui)
    {
        (*awaited, editor.notice) = (None, None);
        let name = (key != Key::Backspace).then(|| key_name(editor.preferences(), key, modifiers));
        let mut robbed = None;
        if key != Key::Escape {
            editor.change_preferences(|preferences| robbed = preferences.bind(command, name.as_deref()));
        }
        robbed
            .into_iter()
            .for_each(|other| editor.warn(format!("That key was taken from “{}”", other.label())));
    }
    ui.set_width(620.0);
    ui.heading("Keys and gestures");
    match editor.notice.as_ref().filter(|notice| notice.is_warning && awaited.is_none()) {
        Some(notice) => ui.colored_label(ui.visuals().warn_fg_color, &notice.text),
        None => ui.weak("Click a command’s keys to change them. Backspace then leaves it with none."),
    };
    let height = ui.ctx().content_rect().height() * 0.6;
    ScrollArea::vertical().min_scrolled_height(height).max_height(height).auto_shrink([false, true]).show(
        ui,
        |ui| {
            Grid::new("keys").min_col_width(290.0).spacing([8.0, 1.0]).show(ui, |ui| {
                heading(ui, "Gestures");
                ui.end_row();
                for (what, how) in GESTURES {
                    ui.label(what);
                    ui.strong(key_text(ui.ctx(), how));
                    ui.end_row();
                }
                for menu in menus() {
                    heading(ui, menu.title);
                    ui.end_row();
                    menu.items().for_each(|item| row(ui, editor, item.command, awaited));
                }
            });
        },
    );
    let (closed, reset) = buttons(ui, |ui| {
        (
            offer(ui, primary(ui, "Close"), ["Close", "Or press Esc"], None).clicked(),
            button(ui, "Reset all keys", "Give every command its usual keys"),
        )
    });
    if reset {
        editor.change_preferences(|preferences| preferences.reset_keys());
    }
    if closed { Answer::Done } else { Answer::Pending }
}

/// Takes the frame's key presses away from everything else. The clipboard's keys come as events of their own.
fn take_key(ui: &Ui) -> Option<(Key, Modifiers)> {
    let pressed = |event: &Event| match *event {
        Event::Key { key, modifiers, pressed: true, .. } => Some((key, modifiers)),
        _ => None,
    };
    let is_modifier =
        |key: Key| ["Shift", "Control", "Alt", "Super"].iter().any(|name| key.name().starts_with(name));
    let events: Vec<_> =
        ui.input_mut(|input| input.events.extract_if(.., |event| pressed(event).is_some()).collect());
    events.iter().filter_map(pressed).find(|(key, _)| !is_modifier(*key))
}

fn row(ui: &mut Ui, editor: &Editor, command: Command, awaited: &mut Option<Command>) {
    let (label, keys) = (command.label(), editor.preferences().keys(command).join("   "));
    ui.label(label);
    let text = match keys.is_empty() {
        _ if *awaited == Some(command) => RichText::new("Press the new key…"),
        true => RichText::new("none").weak(),
        false => RichText::new(key_text(ui.ctx(), &keys)).strong(),
    };
    if ui
        .add(Button::selectable(*awaited == Some(command), text))
        .accessible_name(format!("Keys of {label}"))
        .on_hover_text(command.help())
        .clicked()
    {
        *awaited = Some(command);
    }
    ui.end_row();
}
