//! The panel that edits the ruleset: a list, one of its entries as a form, and the mod that the changes go into.
//!
//! No key of the ruleset is named here. The form's rows, their controls and their tooltips come from [`RuleList`].

mod mod_choice;
mod picker;
mod typed_values;
mod value_controls;

use std::sync::Arc;

use egui::{Align, Button, Color32, Frame, Key, Layout, Panel, ScrollArea, Sense, TextEdit, Ui, Vec2, vec2};
use lucide_icons::Icon;

use crate::editor::{EditorContext, RulesetRequest, ink_of_entry};
use crate::id::Id;
use crate::rules::{FormRow, ModText, RuleChange, RuleEdit, RuleList, Rules};
use crate::ui::render::ArtCache;
use crate::ui::theme::Colours;
use crate::ui::widgets::{WHOLE_PICTURE, flat_icon, icon, offer};
use picker::picker;
use value_controls::{Outcome, ValueControls};

const SWATCH_SIDE: f32 = 44.0;

#[derive(Default)]
pub(in crate::ui) struct RulesetPanel {
    new_name: String,
    /// The control that made the last edit, for as long as the user goes on typing or dragging in it.
    ongoing: Option<egui::Id>,
    given: Option<GivenKeys>,
}

/// The keys that a mod's text gives one entry.
struct GivenKeys {
    text: Arc<str>,
    list: &'static RuleList,
    id: Id,
    keys: Vec<String>,
}

impl RulesetPanel {
    pub fn show(&mut self, ui: &mut Ui, editor: EditorContext<'_>, art: &mut ArtCache) {
        if !ui.ctx().text_edit_focused() && !ui.ctx().any_popup_open() {
            self.ongoing = None;
        }
        let tab = editor.tab();
        let rules = tab.document.map().rules();
        let list = tab.ruleset_form.list();
        let entry = tab.ruleset_form.entry(rules);
        let footer =
            Panel::bottom("edited mod").frame(Frame::new().inner_margin(vec2(0.0, 4.0))).resizable(false);
        footer.show(ui, |ui| mod_choice::show(ui, editor));
        let wants_name = list_buttons(ui, editor, rules, list);
        if let Some(noun) = list.noun {
            self.new_entry(ui, editor, noun, entry.as_ref(), wants_name);
        }
        refusal(ui, editor, None);
        ui.separator();
        let Some(id) = entry else {
            ui.weak(format!("{}. There are none yet: type a name above, and press Enter.", list.help));
            return;
        };
        if let Some(noun) = list.noun {
            entry_header(ui, editor, art, noun, &id);
        }
        // Each entry has its own controls, so what is being typed for one never reaches another.
        ui.push_id((list.title, &id), |ui| {
            ScrollArea::vertical().auto_shrink(false).min_scrolled_height(0.0).show(ui, |ui| {
                ui.set_width(ui.available_width() - 4.0);
                self.form(ui, editor, list, &id);
            });
        });
    }

    /// Draws the field for a new entry's name, with the buttons that add it.
    fn new_entry(
        &mut self,
        ui: &mut Ui,
        editor: EditorContext<'_>,
        noun: &str,
        entry: Option<&Id>,
        takes_focus: bool,
    ) {
        let tab = editor.tab();
        let map = tab.document.map();
        let list = tab.ruleset_form.list();
        let original = entry.map(|id| list.name_of(map.rules(), id));
        let mut adds = false;
        let mut copies = false;
        right_to_left(ui, |ui| {
            let help =
                format!("Add a {noun} with the name that you typed, and a copy of the values shown below");
            let nothing = entry.is_none().then_some("There is nothing to copy");
            copies = offer(ui, Button::new(icon(Icon::Copy)), ["Add a copy", &help], nothing).clicked();
            let words = [
                &*format!("Add the {noun}"),
                "Add an entry with the name that you typed, and default values",
            ];
            let no_name = self.new_name.trim().is_empty().then_some("Type a name first");
            adds = offer(ui, Button::new(icon(Icon::Plus)), words, no_name).clicked();
            let field =
                TextEdit::singleline(&mut self.new_name).char_limit(200).hint_text(format!("New {noun}…"));
            let field = ui
                .add(field.desired_width(f32::INFINITY))
                .accessible_name(format!("Name of a new {noun}"))
                .on_hover_text("Type a name, and press Enter. The id is made from the name");
            if takes_focus {
                field.request_focus();
            }
            adds |= field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
        });
        let name = self.new_name.trim().to_owned();
        let change = if copies && name.is_empty() {
            RuleChange::Copy { name: format!("{} copy", original.unwrap_or_default()) }
        } else if copies {
            RuleChange::Copy { name }
        } else if adds && !name.is_empty() {
            RuleChange::Add { name, realm: map.layer(tab.layer()).kind.realm }
        } else {
            return;
        };
        self.new_name.clear();
        editor.send(RulesetRequest::Edit(RuleEdit { list, id: entry.cloned().unwrap_or_default(), change }));
    }

    fn form(&mut self, ui: &mut Ui, editor: EditorContext<'_>, list: &'static RuleList, id: &Id) {
        let rules = editor.tab().document.map().rules();
        let given = self.given_keys(editor, list, id);
        for row in list.rows(rules, id) {
            self.row(ui, editor, list, id, &row, given.iter().any(|key| key == row.key.name));
            // The words of an enum are edited where the enum is used.
            if let Some((enums, named, members)) = row.members_of_enum(rules) {
                self.row(ui, editor, enums, &named, &members, false);
            }
        }
        ui.add_space(8.0);
    }

    /// Draws one key of an entry, and sends what the user does to it. A key that `is_given` by the mod can be reset.
    fn row(
        &mut self,
        ui: &mut Ui,
        editor: EditorContext<'_>,
        list: &'static RuleList,
        id: &Id,
        row: &FormRow,
        is_given: bool,
    ) {
        let key = row.key.name;
        let mut controls = ValueControls::new(editor.tab().document.map().rules());
        let value = controls.top_row(ui, &row.key, &row.value, is_given);
        refusal(ui, editor, Some(key));
        let edit = |change| RuleEdit { list, id: id.clone(), change };
        match (value, controls.outcome) {
            (Some(value), Some(Outcome::Ongoing(control))) => {
                let edit = edit(RuleChange::Set(key, value));
                if self.ongoing.replace(control) == Some(control) {
                    editor.send(RulesetRequest::ContinueEdit(edit));
                } else {
                    editor.send(RulesetRequest::Edit(edit));
                }
            }
            (Some(value), _) => {
                self.ongoing = None;
                editor.send(RulesetRequest::Edit(edit(RuleChange::Set(key, value))));
            }
            (None, Some(Outcome::Reset)) => editor.send(RulesetRequest::Edit(edit(RuleChange::Reset(key)))),
            (None, Some(Outcome::WantsPicture)) => editor.send(RulesetRequest::AskForPicture),
            (None, Some(Outcome::Unreadable(reason))) => editor.send(RulesetRequest::Refuse { key, reason }),
            (None, Some(Outcome::Ongoing(_)) | None) => {}
        }
    }

    /// The keys that the edited mod gives an entry. Its text is searched again only when that or the entry has changed.
    fn given_keys(&mut self, editor: EditorContext<'_>, list: &'static RuleList, id: &Id) -> Vec<String> {
        let Some(applied) = editor.tab().ruleset_form.edited_mod(&editor.tab().document) else {
            return Vec::new();
        };
        self.given.take_if(|given| {
            !Arc::ptr_eq(&given.text, &applied.text) || given.list != list || given.id != *id
        });
        let find = || {
            let keys = ModText::new(&applied.text).given_keys(list, id);
            GivenKeys { text: Arc::clone(&applied.text), list, id: id.clone(), keys }
        };
        self.given.get_or_insert_with(find).keys.clone()
    }
}

fn right_to_left(ui: &mut Ui, contents: impl FnOnce(&mut Ui)) {
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 3.0;
        ui.with_layout(Layout::right_to_left(Align::Center), contents);
    });
}

/// Draws a button for each common list, and a menu of the others. Returns whether an empty list was chosen.
fn list_buttons(ui: &mut Ui, editor: EditorContext<'_>, rules: &Rules, current: &RuleList) -> bool {
    let mut chosen = None;
    let mut button = |ui: &mut Ui, list: &'static RuleList| {
        if ui.selectable_label(list == current, list.title).on_hover_text(list.help).clicked() {
            chosen = Some(list);
        }
    };
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = Vec2::splat(1.0);
        ui.spacing_mut().button_padding.x = 5.0;
        for list in RuleList::all().iter().filter(|list| list.is_common) {
            button(ui, list);
        }
        let menu = ui.menu_button(if current.is_common { "More…" } else { current.title }, |ui| {
            for list in RuleList::all().iter().filter(|list| !list.is_common) {
                button(ui, list);
            }
        });
        menu.response.accessible_name("More lists").on_hover_text("Show the other parts of the ruleset");
    });
    let Some(list) = chosen else { return false };
    editor.send(RulesetRequest::Show(list, Id::NONE));
    list.noun.is_some() && list.entries(rules).is_empty()
}

/// Draws the entry's picture, the drop-down list that chooses another, its id, and the button that removes it.
fn entry_header(ui: &mut Ui, editor: EditorContext<'_>, art: &mut ArtCache, noun: &str, id: &Id) {
    let tab = editor.tab();
    let map = tab.document.map();
    let list = tab.ruleset_form.list();
    ui.horizontal_top(|ui| {
        if let Some((ink, layer)) = ink_of_entry(map, tab.layer(), list, id) {
            let (rect, _) = ui.allocate_exact_size(Vec2::splat(SWATCH_SIDE), Sense::hover());
            let texture = art.ink_swatch(ui.ctx(), map, layer, &ink, SWATCH_SIDE);
            ui.painter().image(texture, rect, WHOLE_PICTURE, Color32::WHITE);
        }
        ui.vertical(|ui| {
            ui.spacing_mut().item_spacing.y = 2.0;
            right_to_left(ui, |ui| {
                let help = "Remove this entry from the ruleset. Anything on the map that uses it stays, and is listed as a problem";
                if offer(ui, flat_icon(Icon::Trash2), [&format!("Remove the {noun}"), help], None).clicked() {
                    editor.send(RulesetRequest::Edit(RuleEdit { list, id: id.clone(), change: RuleChange::Remove }));
                }
                let words = [&*format!("The {noun} to edit"), "Choose the entry to edit. Choosing one in the palette also shows it here"];
                let entries = || {
                    let entries = list.entries(map.rules()).into_iter();
                    entries.map(|entry| (entry.id.clone(), entry.name.to_owned())).collect()
                };
                if let Some(chosen) = picker(ui, words, &list.name_of(map.rules(), id), entries) {
                    editor.send(RulesetRequest::Show(list, chosen));
                }
            });
            ui.add(egui::Label::new(egui::RichText::new(format!("id: {id}")).small().weak()).truncate())
                .on_hover_text("The id by which maps, scripts and games refer to this entry");
        });
    });
}

/// Draws the reason why the last edit was refused, if that edit was of `key`.
fn refusal(ui: &mut Ui, editor: EditorContext<'_>, key: Option<&str>) {
    if let Some(refused) = editor.tab().ruleset_form.refused.as_ref().filter(|refused| refused.key == key) {
        ui.colored_label(Colours::of(ui).danger, format!("Not changed: {}", refused.reason.replace('`', "")));
    }
}
