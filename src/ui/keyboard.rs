//! Finds the command that a key press stands for, and writes keys as the user sees them.
//!
//! The table of commands and the preferences hold keys as text, such as "Ctrl+Shift+S". "Ctrl" means Cmd on macOS.

use egui::{Context, Event, Key, KeyboardShortcut, Modifiers};

use crate::editor::{Command, EditorContext, Preferences, ToolRequest};

fn parse(keys: &str) -> Option<KeyboardShortcut> {
    let mut parts = keys.rsplit('+');
    let key = Key::from_name(parts.next()?)?;
    let modifier = |name| match name {
        "Ctrl" => Some(Modifiers::COMMAND),
        "Shift" => Some(Modifiers::SHIFT),
        "Alt" => Some(Modifiers::ALT),
        _ => None,
    };
    Some(KeyboardShortcut::new(
        parts.try_fold(Modifiers::NONE, |all, name| Some(all | modifier(name)?))?,
        key,
    ))
}

fn is_sign(key: Key) -> bool {
    let symbol = key.symbol_or_name();
    symbol.chars().count() == 1 && !symbol.chars().all(char::is_alphabetic)
}

/// Whether some keyboard needs AltGr to type the key.
fn may_need_alt(key: Key) -> bool {
    is_sign(key) && !matches!(key, Key::ArrowLeft | Key::ArrowRight | Key::ArrowUp | Key::ArrowDown)
}

/// Shift and AltGr are ignored with a digit or a sign, since some keyboards need them to type it.
fn is_pressed(shortcut: KeyboardShortcut, key: Key, held: Modifiers) -> bool {
    let wanted = shortcut.modifiers;
    let is_sign = is_sign(key);
    let (command, alt) =
        if may_need_alt(key) && held.alt { (false, false) } else { (held.command, held.alt) };
    key == shortcut.logical_key
        && (command, alt) == (wanted.command, wanted.alt)
        && (is_sign || held.shift == wanted.shift)
}

/// Finds the command that is bound to a key press, with the spelling of that binding.
fn binding(preferences: &Preferences, key: Key, modifiers: Modifiers) -> Option<(Command, &str)> {
    Command::menu_items().find_map(|item| {
        let mut names = preferences.keys(item.command).into_iter();
        Some((
            item.command,
            names.find(|name| parse(name).is_some_and(|shortcut| is_pressed(shortcut, key, modifiers)))?,
        ))
    })
}

/// Finds the command for a key press. A key of the row of digits stands for its digit, unless what it types has a
/// command of its own: on AZERTY the unshifted `4` types an apostrophe.
fn command_for_key(
    preferences: &Preferences,
    key: Key,
    physical_key: Option<Key>,
    modifiers: Modifiers,
) -> Option<Command> {
    let digit = physical_key.filter(|key| {
        key.name().bytes().all(|byte| byte.is_ascii_digit()) && !modifiers.shift && !modifiers.alt
    });
    let found = binding(preferences, key, modifiers).or_else(|| binding(preferences, digit?, modifiers));
    found.map(|(command, _)| command)
}

/// Writes a key press as the preferences do, in the spelling of the command that has it, if one has.
pub(super) fn key_name(preferences: &Preferences, key: Key, modifiers: Modifiers) -> String {
    let held = [
        (modifiers.command, "Ctrl+"),
        (modifiers.shift, "Shift+"),
        (modifiers.alt && !may_need_alt(key), "Alt+"),
    ];
    let spelled =
        || held.into_iter().filter(|(held, _)| *held).map(|(_, name)| name).chain([key.name()]).collect();
    binding(preferences, key, modifiers).map_or_else(spelled, |(_, name)| name.to_owned())
}

/// Writes a command's first key as this system names it.
pub(super) fn shortcut_text(context: &Context, editor: EditorContext<'_>, command: Command) -> String {
    editor.preferences().keys(command).first().map_or_else(String::new, |keys| key_text(context, keys))
}

pub(super) fn key_text(context: &Context, keys: &str) -> String {
    if context.os().is_mac() { keys.replace("Ctrl", "Cmd") } else { keys.to_owned() }
}

/// Whether a text field has a use of its own for this press.
fn is_for_typing(key: Key, modifiers: Modifiers) -> bool {
    let edits = matches!(
        key,
        Key::A | Key::C | Key::V | Key::X | Key::Y | Key::Z | Key::H | Key::Backspace | Key::Delete
    );
    let is_function_key = key.name().strip_prefix('F').is_some_and(|number| number.parse::<u8>().is_ok());
    !is_function_key && (!modifiers.command || modifiers.alt || edits)
}

/// The state of the keyboard focus at the start of a frame.
#[derive(Clone, Copy)]
pub(super) struct KeyboardFocus {
    is_in_text_field: bool,
    is_on_control: bool,
}

impl KeyboardFocus {
    pub fn of(context: &Context) -> Self {
        Self {
            is_in_text_field: context.text_edit_focused(),
            is_on_control: context.memory(|memory| memory.focused().is_some()),
        }
    }
}

/// Sends the request that `event` stands for, if any. Returns true if it was a command, whose event no control may see.
///
/// The caller must run the request before it passes the next event, since a dialog that one key opens blocks the next.
pub(super) fn handle_event(editor: EditorContext<'_>, event: &Event, focus: KeyboardFocus) -> bool {
    if !editor.dialogs.is_empty() {
        return false;
    }
    if let Event::Paste(text) = event
        && !focus.is_in_text_field
    {
        editor.send(ToolRequest::PasteText(text.clone()));
    }
    let Some(command) = command_for_event(editor.preferences(), event, focus) else { return false };
    // Enter and the arrows are first for the control that has the keyboard.
    let is_for_control = focus.is_on_control && matches!(command, Command::Finish | Command::Scroll(..));
    let has_nothing_to_finish =
        command == Command::Finish && !editor.tools.is_busy() && editor.tab().paint.pick.is_none();
    if is_for_control || has_nothing_to_finish {
        return false;
    }
    editor.send(editor.command_in_context(command));
    true
}

/// Whether `event` asks for help. That is the only command whose key works while a dialog is open.
pub(super) fn asks_for_help(editor: EditorContext<'_>, event: &Event, focus: KeyboardFocus) -> bool {
    command_for_event(editor.preferences(), event, focus) == Some(Command::HelpOnThis)
}

fn command_for_event(preferences: &Preferences, event: &Event, focus: KeyboardFocus) -> Option<Command> {
    #[expect(clippy::wildcard_enum_match_arm, reason = "egui has many other events")]
    match *event {
        Event::Key { key, physical_key, modifiers, repeat, pressed: true, .. }
            if !(focus.is_in_text_field && is_for_typing(key, modifiers)) =>
        {
            command_for_key(preferences, key, physical_key, modifiers)
                .filter(|command| !repeat || command.repeats())
        }
        Event::Copy if !focus.is_in_text_field => Some(Command::Copy),
        Event::Cut if !focus.is_in_text_field => Some(Command::Cut),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_key_is_real_and_runs_one_command() {
        let all = || {
            Command::menu_items().flat_map(|item| {
                item.command.default_keys(false).into_iter().map(|keys| (parse(keys).expect(keys), keys))
            })
        };
        for (shortcut, keys) in all() {
            let hits =
                all().filter(|(other, _)| is_pressed(*other, shortcut.logical_key, shortcut.modifiers));
            assert_eq!(hits.map(|(_, keys)| keys).collect::<Vec<_>>(), [keys]);
        }
    }
}
