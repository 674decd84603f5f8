//! The More button after the tabs at the bottom, which lists the closed panels of that dock with what each is for.

use egui::{Atom, AtomExt, Button, Popup, RichText, ScrollArea, Ui, vec2};
use lucide_icons::Icon;

use super::arrangement::{PlacedGroup, TAB_ROW_HEIGHT};
use crate::editor::{Command, EditorContext, LayoutEdit, Panel, Side, ViewRequest};
use crate::ui::keyboard::shortcut_text;
use crate::ui::widgets::{explain, icon};

/// The tabs leave this much of their row for the button.
pub(super) const BUTTON_WIDTH: f32 = 68.0;
const TITLE_WIDTH: f32 = 70.0;

/// The closed panels that `group` offers. Only the first group at the bottom offers any.
pub(super) fn offered_by(editor: EditorContext<'_>, group: &PlacedGroup) -> Vec<Panel> {
    let layout = editor.layout();
    if layout.open_groups(Side::Bottom).first().is_none_or(|first| first.tabs != group.tabs) {
        return Vec::new();
    }
    layout.closed().iter().copied().filter(|panel| layout.side_of(*panel) == Some(Side::Bottom)).collect()
}

pub(super) fn show(ui: &mut Ui, editor: EditorContext<'_>, panels: &[Panel]) {
    let button = Button::new((icon(Icon::Plus).size(13.0), "More"))
        .frame_when_inactive(false)
        .corner_radius(0)
        .min_size(vec2(0.0, TAB_ROW_HEIGHT));
    let words = ["More panels", "List the panels that have no tab here yet, and open one"];
    let button = explain(ui.add(button), words, None, String::new);
    Popup::menu(&button).show(|ui| {
        let max_height = 0.8 * ui.ctx().content_rect().height();
        ui.spacing_mut().item_spacing.y = 2.0;
        ScrollArea::vertical().max_height(max_height).min_scrolled_height(max_height).show(ui, |ui| {
            for (index, of_scope) in
                panels.chunk_by(|one, next| one.info().scope == next.info().scope).enumerate()
            {
                if index > 0 {
                    ui.separator();
                }
                for panel in of_scope {
                    panel_item(ui, editor, *panel);
                }
            }
        });
    });
}

fn panel_item(ui: &mut Ui, editor: EditorContext<'_>, panel: Panel) {
    let info = panel.info();
    let keys = RichText::new(shortcut_text(ui.ctx(), editor, Command::of_panel(panel))).weak();
    let title = info.title.atom_size(vec2(TITLE_WIDTH, 16.0)).atom_align(egui::Align2::LEFT_CENTER);
    let button = Button::new((title, RichText::new(info.help).weak(), Atom::grow(), keys)).gap(12.0);
    let response = ui.add(button).accessible_name(info.title);
    // The item shows its description, so it needs no tooltip.
    ui.ctx().accesskit_node_builder(response.id, |node| node.set_description(info.help));
    if response.gained_focus() {
        response.scroll_to_me(None);
    }
    if response.clicked() {
        editor.send(ViewRequest::EditLayout(LayoutEdit::Show(panel)));
        ui.close();
    }
}
