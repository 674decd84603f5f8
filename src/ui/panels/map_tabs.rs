//! The tabs of the open maps, which share a row with the menus.

use egui::{Button, RichText, Ui};
use lucide_icons::Icon;

use crate::editor::Editor;
use crate::ui::theme::Colours;
use crate::ui::widgets::icon_button;

pub(super) fn tabs(ui: &mut Ui, editor: &mut Editor) {
    let (mut chosen, mut closed) = (None, None);
    for (index, tab) in editor.tabs().iter().enumerate() {
        let (document, is_current) = (&tab.document, tab.id == editor.tab().id);
        let name = RichText::new(document.name() + if document.is_modified() { "*" } else { "" });
        let response = ui.add(
            Button::new(if is_current { name.strong() } else { name.weak() }).frame_when_inactive(false),
        );
        let place = document.path.as_ref().map_or("Not saved yet".into(), |path| path.display().to_string());
        let close = icon_button(ui, Icon::X, &format!("Close {}", document.name()));
        if is_current {
            let rect = response.rect.union(close.rect);
            ui.painter().hline(rect.x_range(), rect.bottom(), (2.0, Colours::of(ui).accent));
            if ui.data_mut(|data| data.get_temp_mut_or_default::<Option<_>>(ui.scope_id()).replace(tab.id))
                != Some(tab.id)
            {
                ui.scroll_to_rect_animation(rect, None, egui::style::ScrollAnimation::none());
            }
        }
        closed = closed.or((close.clicked() || response.middle_clicked()).then_some(tab.id));
        chosen = chosen.or(response.on_hover_text(place).clicked().then_some(index));
        ui.add_space(8.0);
    }
    chosen.into_iter().for_each(|index| editor.select_tab(index));
    closed.into_iter().for_each(|tab| editor.close(tab));
}
