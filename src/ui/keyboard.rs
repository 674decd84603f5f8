//! The command table's keys, as egui knows them.

use egui::{Context, Event, Key, KeyboardShortcut, Modifiers};

use crate::editor::{Command, Editor, Preferences};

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

/// Some keyboards need Shift for a digit or a sign, and AltGr for a bracket.
fn is_pressed(shortcut: KeyboardShortcut, key: Key, held: Modifiers) -> bool {
    let (wanted, is_sign) = (shortcut.modifiers, is_sign(key));
    let (command, alt) = if is_sign && held.alt { (false, false) } else { (held.command, held.alt) };
    key == shortcut.logical_key
        && (command, alt) == (wanted.command, wanted.alt)
        && (is_sign || held.shift == wanted.shift)
}

fn bound(preferences: &Preferences, key: Key, modifiers: Modifiers) -> Option<(Command, &str)> {
    Command::menu_items().find_map(|item| {
        let mut names = preferences.keys(item.command).into_iter();
        Some((
            item.command,
            names.find(|name| parse(name).is_some_and(|shortcut| is_pressed(shortcut, key, modifiers)))?,
        ))
    })
}

/// The command for a key press. A key of the row of digits stands for its digit, unless what it types has a command of
/// its own: on AZERTY the unshifted `4` types an apostrophe.
fn command_for(
    preferences: &Preferences,
    key: Key,
    physical_key: Option<Key>,
    modifiers: Modifiers,
) -> Option<Command> {
    let digit = physical_key.filter(|key| {
        key.name().bytes().all(|byte| byte.is_ascii_digit()) && !modifiers.shift && !modifiers.alt
    });
    let found = bound(preferences, key, modifiers).or_else(|| bound(preferences, digit?, modifiers));
    found.map(|(command, _)| command)
}

/// A key press as the preferences write it, in the spelling of the command that has it, if one has.
pub(super) fn key_name(preferences: &Preferences, key: Key, modifiers: Modifiers) -> String {
    let held =
        [(modifiers.command, "Ctrl+"), (modifiers.shift, "Shift+"), (modifiers.alt && !is_sign(key), "Alt+")];
    let spelled =
        || held.into_iter().filter(|(held, _)| *held).map(|(_, name)| name).chain([key.name()]).collect();
    bound(preferences, key, modifiers).map_or_else(spelled, |(_, name)| name.to_owned())
}

/// How a command's first key is written on this system.
pub(super) fn shortcut_text(context: &Context, editor: &Editor, command: Command) -> String {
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
    !modifiers.command || modifiers.alt || edits
}

/// Runs the commands whose keys were pressed, and takes those presses from everything else.
pub(super) fn run_commands(context: &Context, editor: &mut Editor) {
    let (typing, mut events) =
        (context.text_edit_focused(), context.input_mut(|input| std::mem::take(&mut input.events)));
    let is_focused = context.memory(|memory| memory.focused().is_some());
    events.retain(|event| {
        let command = match *event {
            _ if !editor.dialogs.is_empty() => None,
            Event::Key { key, physical_key, modifiers, repeat, pressed: true, .. }
                if !(typing && is_for_typing(key, modifiers)) =>
            {
                command_for(editor.preferences(), key, physical_key, modifiers)
                    .filter(|it| !repeat || it.repeats())
            }
            Event::Copy if !typing => Some(Command::Copy),
            Event::Cut if !typing => Some(Command::Cut),
            Event::Paste(ref text) if !typing => {
                editor.paste_text(text);
                None
            }
            _ => None,
        };
        // Enter and the arrows are first for the control that has the keyboard.
        command
            .filter(|it| match it {
                Command::Finish => editor.tools.is_busy() && !is_focused,
                Command::Scroll(..) => !is_focused,
                _ => true,
            })
            .map(|command| editor.run(command))
            .is_none()
    });
    context.input_mut(|input| input.events = events);
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_key_is_real_and_runs_one_command() {
        let all = || {
            Command::menu_items().flat_map(|it| {
                it.command.default_keys(false).into_iter().map(|keys| (parse(keys).expect(keys), keys))
            })
        };
        for (shortcut, keys) in all() {
            let hits =
                all().filter(|(other, _)| is_pressed(*other, shortcut.logical_key, shortcut.modifiers));
            assert_eq!(hits.map(|(_, keys)| keys).collect::<Vec<_>>(), [keys]);
        }
    }
}
