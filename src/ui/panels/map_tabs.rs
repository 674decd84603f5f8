//! The tabs of the open maps, which share a row with the menus.

use egui::style::ScrollAnimation;
use egui::{Button, Rect, RichText, Ui};
use lucide_icons::Icon;

use crate::editor::{EditorContext, FileRequest, TabId, ViewRequest};
use crate::ui::theme::Colours;
use crate::ui::widgets::icon_button;

pub(super) fn show(ui: &mut Ui, editor: EditorContext<'_>) {
    for tab in editor.tabs() {
        let document = &tab.document;
        let is_current = tab.id == editor.tab().id;
        let title = RichText::new(document.name() + if document.is_modified() { "*" } else { "" });
        let title = if is_current { title.strong() } else { title.weak() };
        let response = ui.add(Button::new(title).frame_when_inactive(false));
        let close_button = icon_button(ui, Icon::X, &format!("Close {}", document.name()));
        if is_current {
            mark_current(ui, tab.id, response.rect.union(close_button.rect));
        }
        let path = document.path.as_ref().map_or("Not saved yet".into(), |path| path.display().to_string());
        let response = response.on_hover_text(path);
        if response.clicked() {
            editor.send(ViewRequest::SelectTab(tab.id));
        }
        if close_button.clicked() || response.middle_clicked() {
            editor.send(FileRequest::Close(tab.id));
        }
        ui.add_space(8.0);
    }
}

/// Underlines the current tab, and scrolls to it if it has just become the current one.
fn mark_current(ui: &Ui, tab: TabId, rect: Rect) {
    ui.painter().hline(rect.x_range(), rect.bottom(), (2.0, Colours::of(ui).accent));
    let previous =
        ui.data_mut(|data| data.get_temp_mut_or_default::<Option<TabId>>(ui.scope_id()).replace(tab));
    if previous != Some(tab) {
        ui.scroll_to_rect_animation(rect, None, ScrollAnimation::none());
    }
}
