//! The menu of a panel, which does from the keyboard all that dragging its tab does.

use egui::{Button, Ui};

use super::arrangement::PlacedGroup;
use crate::editor::{
    Command, EditorContext, HelpRequest, HelpSubject, LayoutEdit, Panel, Place, Side, ViewRequest,
};
use crate::ui::widgets::{command_control, offer, tick};

pub(super) fn show(ui: &mut Ui, editor: EditorContext<'_>, group: &PlacedGroup, panel: Panel) {
    let layout = editor.layout();
    let title = panel.title();
    let label = format!("Help on {title}");
    let words = [label.as_str(), "Open the manual at the section about this panel"];
    if offer(ui, Button::new((tick(false), &label)), words, None).clicked() {
        editor.send(HelpRequest::Open(HelpSubject::Panel(panel)));
        ui.close();
    }
    ui.separator();
    for side in Side::ALL.into_iter().filter(|side| *side != group.side) {
        let edit = LayoutEdit::Move(panel, Place::Dock(side));
        item(
            ui,
            editor,
            [
                &format!("Move to the {}", side.name()),
                "Dock this panel at that edge of the window. You can also drag its tab there",
            ],
            edit,
        );
    }
    moves_within_dock(ui, editor, group, panel);
    submenu(ui, ["Make it a tab beside", "Move this panel into another panel’s row of tabs"], |ui| {
        for other in Side::ALL.into_iter().flat_map(|side| layout.open_groups(side)) {
            if !other.tabs.contains(&panel) {
                let front = other.front_panel();
                let edit = LayoutEdit::Move(panel, Place::TabWith(front));
                item(
                    ui,
                    editor,
                    [front.title(), &format!("Move {title} into the row of tabs that has this panel")],
                    edit,
                );
            }
        }
    });
    item(
        ui,
        editor,
        [&format!("Close {title}"), "Remove this panel’s tab. “Open a panel”, in this menu, brings it back"],
        LayoutEdit::Close(panel),
    );
    ui.separator();
    if !layout.closed().is_empty() {
        submenu(ui, ["Open a panel", "Open a panel that has no tab in this workspace"], |ui| {
            for closed in layout.closed() {
                command_item(ui, editor, Command::of_panel(*closed));
            }
        });
    }
    command_item(ui, editor, Command::ResetLayout);
}

/// A panel that shares its group can leave it. One that has a group to itself can change places with a neighbour.
fn moves_within_dock(ui: &mut Ui, editor: EditorContext<'_>, group: &PlacedGroup, panel: Panel) {
    if group.tabs.len() > 1 {
        let edit = LayoutEdit::Move(panel, Place::GroupAfter(panel));
        item(
            ui,
            editor,
            [
                "Show on its own",
                "Give this panel its own space, so that you can see it and another tab at once",
            ],
            edit,
        );
        return;
    }
    let (earlier, later) =
        if group.side == Side::Bottom { ("Move left", "Move right") } else { ("Move up", "Move down") };
    let help = "Swap this panel with the one next to it";
    for pair in editor.layout().open_groups(group.side).windows(2) {
        let (first, second) = (pair[0].front_panel(), pair[1].front_panel());
        if second == panel {
            item(ui, editor, [earlier, help], LayoutEdit::Move(panel, Place::GroupBefore(first)));
        } else if first == panel {
            item(ui, editor, [later, help], LayoutEdit::Move(panel, Place::GroupAfter(second)));
        }
    }
}

fn item(ui: &mut Ui, editor: EditorContext<'_>, words: [&str; 2], edit: LayoutEdit) {
    if offer(ui, Button::new((tick(false), words[0])), words, None).clicked() {
        editor.send(ViewRequest::EditLayout(edit));
        // A click closes a menu by itself, but Enter does not.
        ui.close();
    }
}

fn command_item(ui: &mut Ui, editor: EditorContext<'_>, command: Command) {
    if command_control(ui, editor, command, Button::new((tick(false), command.label()))).clicked() {
        editor.send(command);
        ui.close();
    }
}

fn submenu(ui: &mut Ui, [name, help]: [&str; 2], items: impl FnOnce(&mut Ui)) {
    ui.menu_button((tick(false), name), items).response.accessible_name(name).on_hover_text(help);
}
