//! The keys of each command: its default keys, or those that the user has given it.

use super::Command;
use crate::editor::preferences::Preferences;

/// macOS keeps these for itself, as Cmd+H and Cmd+Tab.
const KEYS_OF_MACOS: [&str; 2] = ["Ctrl+H", "Ctrl+Tab"];

impl Command {
    /// The name under which the user's preferences store the command's keys.
    fn stored_name(self) -> String {
        format!("{self:?}")
    }

    pub fn default_keys(self, is_macos: bool) -> Vec<&'static str> {
        self.info().keys.iter().copied().filter(|key| !(is_macos && KEYS_OF_MACOS.contains(key))).collect()
    }
}

impl Preferences {
    pub fn keys(&self, command: Command) -> Vec<&str> {
        // Most users change no key, and then no command's name need be made.
        if !self.keys.is_empty()
            && let Some(keys) = self.keys.get(&command.stored_name())
        {
            return keys.iter().map(String::as_str).collect();
        }
        command.default_keys(cfg!(target_os = "macos"))
    }

    /// Makes `key` the command's only key, or leaves it with none. Returns the command that had the key before.
    pub fn bind(&mut self, command: Command, key: Option<&str>) -> Option<Command> {
        self.keys.insert(command.stored_name(), key.into_iter().map(String::from).collect());
        let key = key?;
        let mut others = Command::menu_items().map(|item| item.command).filter(|other| *other != command);
        let previous_owner = others.find(|other| self.keys(*other).contains(&key))?;
        let remaining =
            self.keys(previous_owner).into_iter().filter(|other| *other != key).map(String::from).collect();
        self.keys.insert(previous_owner.stored_name(), remaining);
        Some(previous_owner)
    }
}

#[cfg(test)]
mod tests {
    use crate::editor::tests::prelude::*;

    #[test]
    fn every_name_that_a_release_has_stored_is_still_a_command() {
        let names: BTreeSet<_> = Command::menu_items().map(|item| item.command.stored_name()).collect();
        for stored in include_str!("../../../tests/stored-command-names.txt").lines() {
            assert!(names.contains(stored), "{stored}");
        }
    }

    #[test]
    fn on_macos_no_command_needs_a_key_that_the_system_keeps() {
        for item in Command::menu_items() {
            let keys = item.command.default_keys(true);
            assert_eq!(keys.is_empty(), item.command.default_keys(false).is_empty(), "{}", item.label);
            assert!(
                !["Ctrl+H", "Ctrl+Tab", "Ctrl+M"].iter().any(|kept| keys.contains(kept)),
                "{}",
                item.label
            );
        }
    }
}
