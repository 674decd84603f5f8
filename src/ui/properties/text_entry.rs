//! A text field for a value, which keeps what the user is typing even while that is no value yet.

use egui::{Id, Response, RichText, TextEdit, Ui};

use super::summary::Shown;
use crate::map::Value;
use crate::ui::theme::Colours;

pub(super) const MIXED: &str = "Mixed";

/// The width of the label of a row.
pub(in crate::ui) fn label_width(ui: &Ui) -> f32 {
    (ui.available_width() * 0.36).min(140.0)
}

/// Adds the line that says why a value is refused or is a problem.
pub(super) fn complaint(ui: &mut Ui, text: &str) {
    ui.label(RichText::new(text).small().color(Colours::of(ui).warning));
}

/// What the user has typed since the field took the keyboard.
#[derive(Clone)]
struct Typing {
    text: String,
    /// The value from before, which comes back while the text is refused.
    original: Option<Value>,
    was_mixed: bool,
}

pub(super) struct TextEntry<'a> {
    pub id: Id,
    pub shown: Shown<'a>,
    pub hint: &'a str,
    pub width: f32,
    pub is_multiline: bool,
    pub format: &'a dyn Fn(&Value) -> String,
    /// Gives the value of a text, `None` for no value, or why the text is refused.
    pub parse: &'a dyn Fn(&str) -> Result<Option<Value>, String>,
    /// Whether `parse` can refuse a text. A mixed value cannot be brought back, so it is then replaced only by Enter or
    /// Tab, and not letter by letter.
    pub can_refuse: bool,
}

/// What a control gives in one frame.
#[derive(Default)]
pub(super) struct Entered {
    /// The control's value is to be replaced by `value`.
    pub is_changed: bool,
    pub value: Option<Value>,
    /// The change is one of a run, such as the letters of a word, which make one undo step.
    pub is_gradual: bool,
    pub refusal: Option<String>,
}

impl Entered {
    pub fn chosen(value: Option<Value>) -> Self {
        Self { is_changed: true, value, ..Self::default() }
    }

    pub fn gradual(value: Option<Value>) -> Self {
        Self { is_gradual: true, ..Self::chosen(value) }
    }
}

impl TextEntry<'_> {
    pub fn show(self, ui: &mut Ui) -> (Response, Entered) {
        let memory = self.id.with("typing");
        let mut typing = ui.data(|data| data.get_temp(memory)).unwrap_or_else(|| Typing {
            text: self.shown.value().map(self.format).unwrap_or_default(),
            original: self.shown.value().cloned(),
            was_mixed: self.shown == Shown::Mixed,
        });
        let field = if self.is_multiline {
            TextEdit::multiline(&mut typing.text).desired_rows(3)
        } else {
            TextEdit::singleline(&mut typing.text)
        };
        let hint = if self.shown == Shown::Mixed { MIXED } else { self.hint };
        let response = ui.add(field.id(self.id).hint_text(hint).desired_width(self.width));
        let is_typed = response.changed() || ui.data(|data| data.get_temp::<Typing>(memory).is_some());
        let mut entered = Entered::default();
        if !is_typed {
            return (response, entered);
        }
        let waits_for_enter = typing.was_mixed && self.can_refuse;
        let is_confirmed = response.lost_focus()
            && ui.input(|input| input.key_pressed(egui::Key::Enter) || input.key_pressed(egui::Key::Tab));
        let is_due =
            if waits_for_enter { is_confirmed && !typing.text.is_empty() } else { response.changed() };
        match (self.parse)(&typing.text) {
            Ok(value) if is_due => entered = Entered::gradual(value),
            Ok(_) if waits_for_enter => {
                entered.refusal = Some("Press Enter to set this on all the selected objects".into());
            }
            Ok(_) => {}
            Err(refusal) => {
                if is_due && !waits_for_enter && typing.original.as_ref() != self.shown.value() {
                    entered = Entered::gradual(typing.original.clone());
                }
                entered.refusal = Some(refusal);
                // Enter does not get past a refusal, and Escape gives the text up.
                if response.lost_focus()
                    && ui.input_mut(|input| input.consume_key(egui::Modifiers::NONE, egui::Key::Enter))
                {
                    response.request_focus();
                }
            }
        }
        if ui.memory(|focus| focus.has_focus(self.id)) {
            ui.data_mut(|data| data.insert_temp(memory, typing));
        } else {
            ui.data_mut(|data| data.remove::<Typing>(memory));
            entered.refusal = None;
        }
        (response, entered)
    }
}
