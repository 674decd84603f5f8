//! The manual's page of keys is generated from the table of commands.

use super::prelude::*;

const INTRODUCTION: &str = "# Keys

This page lists the mouse gestures, and then every command with its default keys, menu by menu. The
[glossary](glossary.md) explains the terms.

- To change a key, choose Help → **Keys and gestures**, click the command's key, and press the new one.
- To run a command by its name, press `Ctrl+Shift+P` and type a part of the name.
- On macOS, press Cmd where this page says Ctrl. macOS keeps `Cmd+H` and `Cmd+Tab` for itself, so use the second
  keys of **Hide this layer** and **Next map** there.
";

#[test]
fn the_manual_lists_the_keys_of_the_table() {
    let mut page = INTRODUCTION.to_owned();
    page += "\n## Gestures\n\n| to do this | use |\n| --- | --- |\n";
    page.extend(GESTURES.map(|(what, how)| format!("| {what} | {how} |\n")));
    for menu in menus() {
        page += &format!("\n## {}\n\n| command | keys | what it does |\n| --- | --- | --- |\n", menu.title);
        for item in menu.items() {
            let keys: Vec<_> =
                item.command.default_keys(false).iter().map(|keys| format!("`{keys}`")).collect();
            let keys = keys.join(", ");
            page += &format!("| {} | {keys} | {} |\n", item.label, item.command.help());
        }
    }
    crate::text::assert_generated("docs/keys.md", &page);
}
