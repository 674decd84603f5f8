//! The command table's keys, as egui knows them.

use egui::{Context, Event, Key, KeyboardShortcut, Modifiers};

use crate::editor::{Command, Editor};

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

/// Some keyboards need Shift for a digit or a sign, and AltGr for a bracket.
fn is_pressed(shortcut: KeyboardShortcut, key: Key, held: Modifiers) -> bool {
    let (wanted, symbol) = (shortcut.modifiers, key.symbol_or_name());
    let is_sign = symbol.chars().count() == 1 && !symbol.chars().all(char::is_alphabetic);
    let (command, alt) = if is_sign && held.alt { (false, false) } else { (held.command, held.alt) };
    key == shortcut.logical_key
        && (command, alt) == (wanted.command, wanted.alt)
        && (is_sign || held.shift == wanted.shift)
}

/// How a command's first key is written on this system.
pub(super) fn shortcut_text(context: &Context, command: Command) -> String {
    command.listing().keys.first().map_or_else(String::new, |keys| key_text(context, keys))
}

pub(super) fn key_text(context: &Context, keys: &str) -> String {
    if context.os().is_mac() { keys.replace("Ctrl", "Cmd") } else { keys.to_owned() }
}

/// Runs the commands whose keys were pressed. A text field keeps the keys that type, move and undo.
pub(super) fn run_commands(context: &Context, editor: &mut Editor) {
    let typing = context.text_edit_focused();
    let mut commands = Vec::new();
    context.input_mut(|input| {
        input.events.retain(|event| {
            let Event::Key { key, modifiers, repeat, pressed: true, .. } = *event else { return true };
            let pressed =
                |keys: &&str| parse(keys).is_some_and(|shortcut| is_pressed(shortcut, key, modifiers));
            let command =
                Command::listings().find(|listing| listing.keys.iter().any(pressed)).map(|it| it.command);
            let for_the_field = |command: &Command| {
                !modifiers.command || modifiers.alt || matches!(command, Command::Undo | Command::Redo)
            };
            let command = command.filter(|command| !(typing && for_the_field(command)));
            commands.extend(command.filter(|command| !repeat || command.repeats()));
            command.is_none()
        });
    });
    for command in commands {
        if editor.dialogs.is_empty() {
            editor.run(command);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_key_is_real_and_runs_one_command() {
        let all = || {
            Command::listings().flat_map(|it| it.keys.iter().map(|keys| (parse(keys).expect(keys), *keys)))
        };
        for (shortcut, keys) in all() {
            let hits =
                all().filter(|(other, _)| is_pressed(*other, shortcut.logical_key, shortcut.modifiers));
            assert_eq!(hits.map(|(_, keys)| keys).collect::<Vec<_>>(), [keys]);
        }
    }
}
