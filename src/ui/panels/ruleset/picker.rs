//! A drop-down list that can be searched when it is long, and whose choices are made only while it is open.

use egui::{ComboBox, Key, PopupCloseBehavior, TextEdit, Ui};

/// A list with more choices than this has a field for searching them.
const MAX_UNSEARCHED: usize = 12;
/// Further matches are reached by typing more.
const MAX_SHOWN: usize = 300;

/// Adds the list, as wide as there is room, and returns what the user chose.
pub(super) fn picker<T>(
    ui: &mut Ui,
    [name, help]: [&str; 2],
    current: &str,
    choices: impl FnOnce() -> Vec<(T, String)>,
) -> Option<T> {
    let search_id = ui.scope_id().with((name, "search"));
    let list = ComboBox::from_id_salt(name).selected_text(current).width(ui.available_width()).height(320.0);
    let shown = list.truncate().close_behavior(PopupCloseBehavior::CloseOnClickOutside).show_ui(ui, |ui| {
        let mut choices = choices();
        let mut takes_first = false;
        if choices.len() > MAX_UNSEARCHED {
            let typed = ui.data(|data| data.get_temp::<String>(search_id));
            let mut search = typed.clone().unwrap_or_default();
            let field = ui
                .add(TextEdit::singleline(&mut search).id(search_id).hint_text("Search").desired_width(140.0))
                .accessible_name("Search the list")
                .on_hover_text("Type a few letters. Enter chooses the first match");
            if typed.is_none() {
                field.request_focus();
            }
            takes_first = field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
            let wanted = search.trim().to_lowercase();
            choices.retain(|(_, label)| label.to_lowercase().contains(&wanted));
            choices.sort_by_key(|(_, label)| label.to_lowercase() != wanted);
            // A popup is measured, unseen, before it is first shown, and its field cannot take the keyboard until then.
            if !ui.is_sizing_pass() {
                ui.data_mut(|data| data.insert_temp(search_id, search));
            }
        }
        let is_cut_short = choices.len() > MAX_SHOWN;
        let mut chosen = None;
        for (value, label) in choices.into_iter().take(MAX_SHOWN) {
            let is_clicked = ui.selectable_label(label == current, &label).on_hover_text(name).clicked();
            if is_clicked || takes_first && chosen.is_none() {
                chosen = Some(value);
                ui.close();
            }
        }
        if is_cut_short {
            ui.weak("Type to search the rest of the list.");
        }
        chosen
    });
    if shown.inner.is_none() {
        ui.data_mut(|data| data.remove::<String>(search_id));
    }
    shown.response.accessible_name(name).on_hover_text(help);
    shown.inner.flatten()
}
