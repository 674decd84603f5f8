//! The manual's page of keys is generated from the table of commands.

use super::prelude::*;

#[test]
fn the_manual_lists_the_keys_of_the_table() {
    let mut page =
        "# Keys\n\nCmd stands for Ctrl on macOS, which keeps `Cmd+H` and `Cmd+Tab` for itself. Help → Keys and gestures shows this list in the editor, and changes it.\n"
            .to_owned();
    page += "\n## Gestures\n\n| to | do |\n| --- | --- |\n";
    page.extend(GESTURES.map(|(what, how)| format!("| {what} | {how} |\n")));
    for menu in menus() {
        page += &format!("\n## {}\n\n| command | keys | job |\n| --- | --- | --- |\n", menu.title);
        for item in menu.items() {
            let keys: Vec<_> =
                item.command.default_keys(false).iter().map(|keys| format!("`{keys}`")).collect();
            let keys = keys.join(", ");
            page += &format!("| {} | {keys} | {} |\n", item.label, item.command.help());
        }
    }
    crate::text::assert_generated("docs/keys.md", &page);
}
