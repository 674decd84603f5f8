//! The control for each kind of value that a key of the ruleset can have.
//!
//! Each function draws a value and returns the new one if the user has changed it. A text or a colour changes as the
//! user types or drags. A number is taken when the user leaves its field, since half a number may be out of range.

use std::path::Path;

use egui::text::{CCursor, CCursorRange};
use egui::{Align, Button, CollapsingHeader, Key, Label, Layout, RichText, TextEdit, Ui, Vec2, vec2};
use lucide_icons::Icon;

use super::picker::picker;
use super::typed_values;
use crate::colour::Colour;
use crate::id::Id;
use crate::rules::{BUILT_IN_ART, Choice, Control, FormValue, KeyInfo, RuleList, Rules};
use crate::text::spaced;
use crate::ui::theme::Colours;
use crate::ui::widgets::{flat_icon, icon, icon_button, offer};

/// The share of a line that a label takes, and the most that it takes in points.
const LABEL_SHARE: f32 = 0.42;
const MAX_LABEL_WIDTH: f32 = 150.0;
const LINE_HEIGHT: f32 = 22.0;
const NONE: &str = "None";

/// What the user did to a row, other than to give it a finished value.
pub(super) enum Outcome {
    /// The new value came from this control, in which the user may still be typing or dragging.
    Ongoing(egui::Id),
    Reset,
    WantsPicture,
    /// What was typed is no value of the key, for this reason.
    Unreadable(String),
}

/// The name of a control for a screen reader, and its tooltip.
type Words<'a> = [&'a str; 2];

pub(super) struct ValueControls<'a> {
    rules: &'a Rules,
    pub outcome: Option<Outcome>,
}

/// A key as a label: `move_cost` gives "Move cost".
fn label_of(key: &KeyInfo) -> String {
    let mut letters = key.name.chars().map(|letter| if letter == '_' { ' ' } else { letter });
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// Whether a control needs lines of its own, below its label.
fn is_wide(control: &Control) -> bool {
    if let Control::Optional(inner) = control {
        return is_wide(inner);
    }
    matches!(control, Control::List(_) | Control::Record { .. })
}

/// The name of a built-in picture, of a file without its folders, or of tiles without their mod.
fn picture_title(name: &str) -> &str {
    let file = Path::new(name).file_name().and_then(|file| file.to_str()).unwrap_or(NONE);
    file.rsplit(".ron#").next().unwrap_or(file)
}

impl<'a> ValueControls<'a> {
    pub fn new(rules: &'a Rules) -> Self {
        Self { rules, outcome: None }
    }

    /// Draws one key of an entry. One that `is_given` by the mod is marked, and has a button that resets it.
    pub fn top_row(
        &mut self,
        ui: &mut Ui,
        key: &KeyInfo,
        value: &FormValue,
        is_given: bool,
    ) -> Option<FormValue> {
        self.row(ui, "", key, value, is_given)
    }

    /// `within` names the record that the key is in, and is empty for the keys of the entry itself.
    fn row(
        &mut self,
        ui: &mut Ui,
        within: &str,
        key: &KeyInfo,
        value: &FormValue,
        is_given: bool,
    ) -> Option<FormValue> {
        let label = label_of(key);
        let name =
            if within.is_empty() { label.clone() } else { format!("{within}: {}", label.to_lowercase()) };
        let help = key.help.replace('`', "");
        let words = [name.as_str(), help.as_str()];
        let colours = Colours::of(ui);
        let text = RichText::new(label).color(if is_given { colours.accent } else { colours.weak });
        let has_buttons = within.is_empty() && matches!(key.control, Control::Choice(_));
        let is_below = is_wide(&key.control) || has_buttons;
        let mut changed = None;
        ui.push_id(key.name, |ui| {
            if let Control::Record { keys, .. } = &key.control {
                changed = self.folding_record(ui, text, words, keys, value, is_given);
                return;
            }
            ui.horizontal(|ui| {
                let share = if is_below { 0.8 } else { LABEL_SHARE };
                let width =
                    (ui.available_width() * share).min(if is_below { f32::MAX } else { MAX_LABEL_WIDTH });
                ui.allocate_ui_with_layout(
                    vec2(width, LINE_HEIGHT),
                    Layout::left_to_right(Align::Center),
                    |ui| {
                        ui.set_width(width);
                        ui.add(Label::new(text).wrap()).on_hover_text(&help);
                    },
                );
                ui.spacing_mut().item_spacing.x = 2.0;
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                    if is_given {
                        self.reset_button(ui, &name);
                    }
                    if !is_below {
                        let layout = Layout::left_to_right(Align::Center);
                        // The control keeps its id, and so the keyboard, when the button appears beside it.
                        let builder =
                            egui::UiBuilder::new().scope_id(ui.scope_id().with("value")).layout(layout);
                        changed = ui
                            .scope_builder(builder, |ui| self.control(ui, words, &key.control, value))
                            .inner;
                    }
                });
            });
            if let (true, Control::Choice(choices)) = (has_buttons, &key.control) {
                changed = self.choice_buttons(ui, words, choices, value);
            } else if is_below {
                changed = self.control(ui, words, &key.control, value);
            }
        });
        changed
    }

    fn reset_button(&mut self, ui: &mut Ui, name: &str) {
        let words =
            [&*format!("Reset {}", name.to_lowercase()), "Restore the value that this has without the mod"];
        if offer(ui, flat_icon(Icon::Undo2).min_size(Vec2::splat(18.0)).small(), words, None).clicked() {
            self.outcome = Some(Outcome::Reset);
        }
    }

    /// Draws a record under a header that folds it. One with pictures starts open, since it is the most often wanted.
    fn folding_record(
        &mut self,
        ui: &mut Ui,
        title: RichText,
        [name, help]: Words<'_>,
        keys: &[KeyInfo],
        value: &FormValue,
        is_given: bool,
    ) -> Option<FormValue> {
        let starts_open = keys.iter().any(|key| key.control == Control::Picture);
        ui.spacing_mut().indent = 14.0;
        let shown = CollapsingHeader::new(title)
            .default_open(starts_open)
            .show(ui, |ui| self.record(ui, name, keys, value));
        let header = shown.header_response.accessible_name(name).on_hover_text(help);
        if is_given {
            let line = egui::Rect::from_x_y_ranges(ui.max_rect().x_range(), header.rect.y_range());
            let builder = egui::UiBuilder::new().max_rect(line).layout(Layout::right_to_left(Align::Center));
            self.reset_button(&mut ui.new_child(builder), name);
        }
        shown.body_returned.flatten()
    }

    fn record(&mut self, ui: &mut Ui, name: &str, keys: &[KeyInfo], value: &FormValue) -> Option<FormValue> {
        let mut changed = None;
        for (index, (key, part)) in keys.iter().zip(value.parts()).enumerate() {
            if let Some(part) = self.row(ui, name, key, part, false) {
                changed = Some(value.with_part(index, part));
            }
        }
        changed
    }

    fn control(
        &mut self,
        ui: &mut Ui,
        words: Words<'_>,
        control: &Control,
        value: &FormValue,
    ) -> Option<FormValue> {
        if typed_values::is_typed(control) {
            return self.typed(ui, words, control, value);
        }
        match control {
            Control::Flag => checkbox(ui, words, *value == FormValue::Flag(true)).map(FormValue::Flag),
            Control::Text => self.text(ui, words, value),
            Control::Colour => self.colour(ui, words, value),
            Control::Picture => picker(ui, words, picture_title(value.as_text()), || built_in_pictures(true)),
            Control::Id { .. } => {
                let choices = || {
                    std::iter::once((FormValue::text(Id::NONE), NONE.into()))
                        .chain(self.ids(control))
                        .collect()
                };
                picker(ui, words, &self.title_of_id(control, value), choices)
            }
            Control::Choice(choices) => {
                let current =
                    if let FormValue::Variant(name, _) = value { spaced(name) } else { NONE.into() };
                picker(ui, words, &current, || {
                    choices.iter().map(|choice| (variant(choice), spaced(choice.name))).collect()
                })
            }
            Control::Optional(inner) => self.optional(ui, words, inner, value),
            Control::List(inner) if matches!(**inner, Control::Id { .. }) => {
                self.id_list(ui, words, inner, value)
            }
            Control::List(inner) => self.list(ui, words, inner, value),
            Control::Record { keys, .. } => self.record(ui, words[0], keys, value),
            Control::Integer | Control::Float | Control::Word | Control::Pair(_) => {
                self.typed(ui, words, control, value)
            }
        }
    }

    /// Draws a field whose value is taken when the user leaves it. Escape discards what was typed.
    fn typed(
        &mut self,
        ui: &mut Ui,
        [name, help]: Words<'_>,
        control: &Control,
        value: &FormValue,
    ) -> Option<FormValue> {
        let id = ui.scope_id().with("typed");
        let written = typed_values::write(value);
        let mut text = ui.data_mut(|data| data.remove_temp::<String>(id)).unwrap_or_else(|| written.clone());
        let (hint, how) = if let Control::Optional(_) = control {
            ("none", " Leave it empty for none.")
        } else if let Control::List(_) | Control::Pair(_) = control {
            ("", " Separate the values with commas.")
        } else {
            ("", "")
        };
        let field =
            ui.add(TextEdit::singleline(&mut text).id(id).hint_text(hint).desired_width(f32::INFINITY));
        let response = field.accessible_name(name).on_hover_text(format!("{help}{how}"));
        if response.gained_focus() {
            select_all(ui, id, &text);
        }
        // A field in which nothing was typed goes on showing the value, which an undo may change.
        if text == written || ui.input(|input| input.key_pressed(Key::Escape)) {
            return None;
        }
        if response.has_focus() {
            // The value is also taken as Ctrl goes down, so that Ctrl+S saves what the user sees.
            let is_held = ui.input(|input| input.modifiers.command);
            let was_held = ui.data(|data| data.get_temp(id.with("ctrl")).unwrap_or(false));
            let value = typed_values::read(control, &text).ok().filter(|_| is_held && !was_held);
            ui.data_mut(|data| {
                data.insert_temp(id.with("ctrl"), is_held);
                data.insert_temp(id, text);
            });
            return value;
        }
        match typed_values::read(control, &text) {
            Ok(value) => Some(value),
            Err(reason) => {
                self.outcome = Some(Outcome::Unreadable(reason));
                None
            }
        }
    }

    fn text(&mut self, ui: &mut Ui, [name, help]: Words<'_>, value: &FormValue) -> Option<FormValue> {
        let id = ui.scope_id().with("text");
        // An empty name gives way to one that is made from the id, which must not appear under the user's fingers.
        let typed =
            ui.data(|data| data.get_temp::<String>(id)).filter(|_| ui.memory(|memory| memory.has_focus(id)));
        let mut text = typed.unwrap_or_else(|| value.as_text().to_owned());
        let response = ui.add(TextEdit::singleline(&mut text).id(id).desired_width(f32::INFINITY));
        let is_changed = response.accessible_name(name).on_hover_text(help).changed();
        ui.data_mut(|data| data.insert_temp(id, text.clone()));
        if is_changed {
            self.outcome = Some(Outcome::Ongoing(id));
        }
        is_changed.then_some(FormValue::Text(text))
    }

    fn colour(&mut self, ui: &mut Ui, [name, help]: Words<'_>, value: &FormValue) -> Option<FormValue> {
        let Colour(mut channels) = value.as_text().to_owned().try_into().unwrap_or_default();
        let response = ui.color_edit_button_srgb(&mut channels).accessible_name(name).on_hover_text(help);
        if response.changed() {
            self.outcome = Some(Outcome::Ongoing(response.id));
        }
        response.changed().then(|| FormValue::text(Colour(channels)))
    }

    fn optional(
        &mut self,
        ui: &mut Ui,
        words: Words<'_>,
        inner: &Control,
        value: &FormValue,
    ) -> Option<FormValue> {
        let [name, help] = words;
        let is_present = *value != FormValue::Absent;
        if *inner == Control::Flag {
            let choices =
                [(FormValue::Absent, NONE), (FormValue::Flag(true), "Yes"), (FormValue::Flag(false), "No")];
            let current = choices.iter().find(|(choice, _)| choice == value).map_or(NONE, |(_, label)| label);
            return picker(ui, words, current, || {
                choices.iter().map(|(choice, label)| (choice.clone(), (*label).into())).collect()
            });
        }
        if let Control::Text | Control::Id { .. } = inner {
            let nothing = inner.first_value();
            return self
                .control(ui, words, inner, value)
                .map(|new| if new == nothing { FormValue::Absent } else { new });
        }
        let switched = checkbox(ui, [&format!("Has {}", name.to_lowercase()), help], is_present);
        let changed = if is_present { self.control(ui, words, inner, value) } else { None };
        switched.map(|is_on| if is_on { inner.first_value() } else { FormValue::Absent }).or(changed)
    }

    /// Draws a button for each variant, so that choosing one takes a single click.
    fn choice_buttons(
        &mut self,
        ui: &mut Ui,
        [name, _]: Words<'_>,
        choices: &[Choice],
        value: &FormValue,
    ) -> Option<FormValue> {
        let mut changed = None;
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing = Vec2::splat(2.0);
            ui.spacing_mut().button_padding.x = 5.0;
            for choice in choices {
                let is_chosen = matches!(value, FormValue::Variant(chosen, _) if *chosen == choice.name);
                let button = Button::new(spaced(choice.name)).selected(is_chosen);
                let words = [&*format!("{name}: {}", spaced(choice.name).to_lowercase()), choice.help];
                if offer(ui, button, words, None).clicked() && !is_chosen {
                    changed = Some(variant(choice));
                }
            }
        });
        if let FormValue::Variant(chosen, Some(number)) = value
            && let Some(choice) = choices.iter().find(|choice| choice.name == *chosen)
            && let Some(FormValue::Integer(number)) =
                self.typed(ui, [name, choice.help], &Control::Integer, &FormValue::Integer(*number))
        {
            changed = Some(FormValue::Variant(choice.name, Some(number)));
        }
        changed
    }

    /// Draws each id as a button that removes it, and a drop-down list that adds another.
    fn id_list(
        &self,
        ui: &mut Ui,
        [name, help]: Words<'_>,
        inner: &Control,
        value: &FormValue,
    ) -> Option<FormValue> {
        let mut items = value.parts().to_vec();
        if !items.is_empty() {
            ui.horizontal_wrapped(|ui| {
                ui.spacing_mut().item_spacing = Vec2::splat(2.0);
                items.retain(|item| {
                    let title = self.title_of_id(inner, item);
                    let button = Button::new((title.as_str(), icon(Icon::X).size(11.0)));
                    !offer(ui, button, [&format!("{name}: remove {title}"), help], None).clicked()
                });
            });
        }
        let others = || self.ids(inner).into_iter().filter(|(id, _)| !value.parts().contains(id)).collect();
        let add = ui.horizontal(|ui| picker(ui, [&format!("{name}: add"), help], "Add…", others));
        items.extend(add.inner);
        (items != value.parts()).then_some(FormValue::List(items))
    }

    fn list(
        &mut self,
        ui: &mut Ui,
        [name, help]: Words<'_>,
        inner: &Control,
        value: &FormValue,
    ) -> Option<FormValue> {
        let mut items = Vec::new();
        for (index, item) in value.parts().iter().enumerate() {
            let name = format!("{name} {}", index + 1);
            let mut kept = Some(item.clone());
            ui.push_id(index, |ui| {
                let mut changed = None;
                let line = ui.horizontal(|ui| {
                    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                        let removes =
                            icon_button(ui, Icon::X, &format!("Remove {}", name.to_lowercase())).clicked();
                        ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                            if is_wide(inner) {
                                ui.label(&name);
                            } else {
                                changed = self.control(ui, [&name, help], inner, item);
                            }
                        });
                        removes
                    })
                });
                if is_wide(inner) {
                    changed = ui.indent("item", |ui| self.control(ui, [&name, help], inner, item)).inner;
                }
                kept = changed.or(kept.take()).filter(|_| !line.inner.inner);
            });
            items.extend(kept);
        }
        let add = format!("{name}: add");
        ui.horizontal(|ui| {
            if *inner == Control::Picture {
                let words = [
                    "Picture from a file…",
                    "Replace these pictures with an SVG, PNG or JPEG file. The file is copied to the mod",
                ];
                if offer(ui, Button::new("From a file…"), words, None).clicked() {
                    self.outcome = Some(Outcome::WantsPicture);
                }
                items.extend(picker(
                    ui,
                    [&add, "Add a built-in picture, which is drawn over the others"],
                    "Add…",
                    || built_in_pictures(false),
                ));
            } else if offer(ui, Button::new("Add"), [&add, help], None).clicked() {
                items.push(inner.first_value());
            }
        });
        (items != value.parts()).then_some(FormValue::List(items))
    }

    /// The ids that a control offers, each with its title.
    fn ids(&self, control: &Control) -> Vec<(FormValue, String)> {
        let Control::Id { lists, words } = control else { return Vec::new() };
        let mut ids: Vec<_> = words.iter().map(|word| (FormValue::text(word), word.title())).collect();
        for list in lists.iter().filter_map(|key| RuleList::of_key(key)) {
            ids.extend(
                list.entries(self.rules)
                    .iter()
                    .map(|entry| (FormValue::text(entry.id), entry.name.to_owned())),
            );
        }
        ids
    }

    fn title_of_id(&self, control: &Control, value: &FormValue) -> String {
        let id = Id::new(value.as_text());
        let lists = if let Control::Id { lists, .. } = control { *lists } else { &[] };
        let list =
            lists.iter().filter_map(|key| RuleList::of_key(key)).find(|list| list.has(self.rules, &id));
        list.map_or_else(|| id.title(), |list| list.name_of(self.rules, &id))
    }
}

/// Selects all of a field's text, so that what is typed next replaces it.
fn select_all(ui: &Ui, field: egui::Id, text: &str) {
    let mut state = TextEdit::load_state(ui.ctx(), field).unwrap_or_default();
    state.cursor.set_char_range(Some(CCursorRange::two(CCursor::new(0), CCursor::new(text.chars().count()))));
    state.store(ui.ctx(), field);
}

fn checkbox(ui: &mut Ui, [name, help]: Words<'_>, mut is_on: bool) -> Option<bool> {
    ui.checkbox(&mut is_on, "").accessible_name(name).on_hover_text(help).changed().then_some(is_on)
}

fn variant(choice: &Choice) -> FormValue {
    FormValue::Variant(choice.name, choice.number)
}

fn built_in_pictures(offers_none: bool) -> Vec<(FormValue, String)> {
    let names = BUILT_IN_ART.files().filter_map(|file| file.path().file_stem()?.to_str());
    let none = offers_none.then(|| (FormValue::text(""), NONE.to_owned()));
    none.into_iter().chain(names.map(|name| (FormValue::text(name), name.to_owned()))).collect()
}
