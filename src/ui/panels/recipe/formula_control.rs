//! The control for a formula: a text field, the error of its text, and a menu of what a formula may say.
//!
//! Only valid text reaches the recipe. Other text stays in the field, until the recipe's formula changes in another way.

use egui::text::{CCursor, CCursorRange};
use egui::text_edit::TextEditState;
use egui::{Key, RichText, ScrollArea, TextEdit, Ui};
use lucide_icons::Icon;

use crate::generate::{FormulaText, ParameterContext, check_formula, vocabulary};
use crate::id::Id;
use crate::ui::theme::Colours;
use crate::ui::widgets::icon;

const MENU_HEIGHT: f32 = 340.0;

/// Text that is no valid formula, with the recipe's formula at the time when it was typed.
#[derive(Clone)]
struct InvalidText {
    text: String,
    formula: FormulaText,
}

/// Adds the button with the menu, and returns the phrase that was clicked.
pub(super) fn phrase_menu(ui: &mut Ui, name: &str, context: ParameterContext<'_>) -> Option<String> {
    let mut clicked = None;
    let mut group = |ui: &mut Ui, title: &str, phrases: Vec<(String, &str)>| {
        let menu = ui.menu_button(title, |ui| {
            ScrollArea::vertical().max_height(MENU_HEIGHT).show(ui, |ui| {
                for (text, help) in phrases {
                    if ui.button(&text).on_hover_text(help).clicked() {
                        clicked = Some(text);
                        ui.close();
                    }
                }
            });
        });
        menu.response.on_hover_text("Click a name to insert it into the formula");
    };
    let menu = ui.menu_button(icon(Icon::Plus).size(11.0), |ui| {
        if !context.fields.is_empty() {
            let fields =
                context.fields.iter().map(|id| (FormulaText::of_field(id).0, "A noise field of this recipe"));
            group(ui, "Fields", fields.collect());
        }
        let layers = context.rules.layers.ids().map(Id::as_str).chain(["above", "below"]);
        let help = "Read the next name on that layer, as in surface.high";
        group(ui, "Another layer", layers.map(|id| (format!("{id}."), help)).collect());
        for (title, phrases) in vocabulary(Some(context.rules)) {
            group(ui, &title, phrases.into_iter().map(|phrase| (phrase.text, phrase.help)).collect());
        }
    });
    menu.response
        .accessible_name(format!("Insert into {name}"))
        .on_hover_text("Insert a field, a test or a function");
    clicked
}

/// Adds the text field, which is labelled by `label`. `phrase` is put in at the caret.
pub(super) fn formula_field(
    ui: &mut Ui,
    formula: &mut FormulaText,
    phrase: Option<String>,
    (label, help): (egui::Id, &str),
    context: ParameterContext<'_>,
) {
    let id = ui.scope_id().with("formula");
    let invalid =
        ui.data(|data| data.get_temp::<InvalidText>(id)).filter(|invalid| invalid.formula == *formula);
    let mut text = invalid.map_or_else(|| formula.0.clone(), |invalid| invalid.text);
    if let Some(phrase) = &phrase {
        insert_at_caret(ui, id, &mut text, phrase);
    }
    // The field has several lines only so that a long formula wraps.
    let field =
        TextEdit::multiline(&mut text).id(id).desired_rows(1).desired_width(f32::INFINITY).return_key(None);
    let response = ui.add(field.hint_text("A formula")).labelled_by(label).on_hover_text(help);
    if phrase.is_some() {
        response.request_focus();
    } else if response.has_focus() && ui.input(|input| input.key_pressed(Key::Enter)) {
        response.surrender_focus();
    }
    let typed = FormulaText(text.replace(['\n', '\r'], " "));
    if let Err(error) = check_formula(&typed, context) {
        ui.label(RichText::new(error.to_string()).small().color(Colours::of(ui).danger));
        ui.data_mut(|data| data.insert_temp(id, InvalidText { text, formula: formula.clone() }));
    } else {
        ui.data_mut(|data| data.remove::<InvalidText>(id));
        if text != formula.0 {
            *formula = typed;
        }
    }
}

/// Puts `phrase` in place of the selected text, or else at the end. A function's first argument is then selected, so
/// that the next phrase or key replaces it.
fn insert_at_caret(ui: &Ui, id: egui::Id, text: &mut String, phrase: &str) {
    let mut state = TextEditState::load(ui.ctx(), id).unwrap_or_default();
    let letters: Vec<char> = text.chars().collect();
    let [start, end] = match state.cursor.char_range() {
        Some(range) => range.sorted_cursors().map(|cursor| cursor.index.0.min(letters.len())),
        None => [letters.len(); 2],
    };
    let mut before = String::from_iter(&letters[..start]);
    let mut after = String::from_iter(&letters[end..]);
    if before.ends_with(|letter: char| !" (.".contains(letter)) {
        before.push(' ');
    }
    if after.starts_with(char::is_alphanumeric) && !phrase.ends_with('.') {
        after.insert(0, ' ');
    }
    let argument = phrase.find('(').zip(phrase.find([',', ')'])).filter(|(open, close)| open < close);
    let selected = argument.map_or([phrase.len(); 2], |(open, close)| [open + 1, close]);
    let [first, last] =
        selected.map(|byte| CCursor::new(before.chars().count() + phrase[..byte].chars().count()));
    state.cursor.set_char_range(Some(CCursorRange::two(first, last)));
    state.store(ui.ctx(), id);
    *text = before + phrase + &after;
}
