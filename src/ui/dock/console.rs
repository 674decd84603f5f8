//! The Console tab: a field for a line of Luau, under what earlier lines and scripts have printed.

use egui::text::{CCursor, CCursorRange};
use egui::{
    Align, Key, KeyboardShortcut, Label, Layout, Modifiers, RichText, ScrollArea, TextEdit, TextStyle, Ui,
};
use lucide_icons::Icon;

use crate::editor::{ConsoleLineKind, EditorContext, ScriptRequest};
use crate::ui::theme::Colours;
use crate::ui::widgets::icon_button;

const HELP: &str = "Enter runs the script on the map, as one undo step. Shift+Enter starts a new line. Up and Down bring back lines that you ran earlier";
const EXAMPLES: &str =
    "Try  #map:find(layer, \"hollow\")  or  map:fill(layer, \"terrain\", map:disc(8, 8, 3), \"lake\")";
/// The field grows to this many rows, and then scrolls.
const MAX_FIELD_ROWS: usize = 4;

#[derive(Default)]
pub(in crate::ui) struct Console {
    text: String,
    /// How many entries back the field is. At 0 it holds a new one.
    steps_back: usize,
}

impl Console {
    pub fn show(&mut self, ui: &mut Ui, editor: EditorContext<'_>) {
        let row_height = ui.text_style_height(&TextStyle::Monospace);
        let field_height = self.text.split('\n').count().min(MAX_FIELD_ROWS) as f32 * row_height + 8.0;
        let log_height = ui.available_height() - field_height - 2.0 * ui.spacing().item_spacing.y - 4.0;
        log(ui, editor, log_height.max(row_height), row_height);
        ui.horizontal(|ui| {
            ui.with_layout(Layout::right_to_left(Align::Min), |ui| {
                if icon_button(ui, Icon::Trash2, "Clear the console").clicked() {
                    editor.send(ScriptRequest::ClearConsole);
                }
                let area = ScrollArea::vertical().id_salt("entry").min_scrolled_height(field_height);
                area.max_height(field_height).show(ui, |ui| self.field(ui, editor));
            });
        });
    }

    fn field(&mut self, ui: &mut Ui, editor: EditorContext<'_>) {
        let id = egui::Id::unique("console entry");
        if ui.memory(|memory| memory.has_focus(id)) && self.take_arrows(ui, editor) {
            let mut state = TextEdit::load_state(ui.ctx(), id).unwrap_or_default();
            state.cursor.set_char_range(Some(CCursorRange::one(CCursor::new(self.text.chars().count()))));
            state.store(ui.ctx(), id);
        }
        let field = TextEdit::multiline(&mut self.text)
            .id(id)
            .font(TextStyle::Monospace)
            .desired_rows(1)
            .desired_width(f32::INFINITY)
            .return_key(KeyboardShortcut::new(Modifiers::SHIFT, Key::Enter))
            .hint_text("A line of Luau");
        if ui.add(field).accessible_name("Line of Luau").on_hover_text(HELP).changed() {
            self.steps_back = 0;
        }
        // Enter is read after the field, which may have received the end of the line in the same frame.
        let is_entered = ui.memory(|memory| memory.has_focus(id))
            && ui.input(|input| !input.modifiers.shift && input.key_pressed(Key::Enter));
        if is_entered && !self.text.trim().is_empty() && !editor.tab().scripts.is_busy() {
            editor.send(ScriptRequest::RunConsoleEntry(std::mem::take(&mut self.text).trim().to_owned()));
            self.steps_back = 0;
        }
        // This comes last, so that the key which opened the console neither types in it nor runs its line.
        if editor.tab().scripts.console_wants_keyboard {
            ui.memory_mut(|memory| memory.request_focus(id));
            editor.send(ScriptRequest::ConsoleFocused);
        }
    }

    /// Acts on Up and Down before the field can. Returns whether the text was replaced.
    fn take_arrows(&mut self, ui: &Ui, editor: EditorContext<'_>) -> bool {
        let scripts = &editor.tab().scripts;
        // With Shift the arrows select text, and `consume_key` would take those too.
        let take =
            |key| ui.input_mut(|input| !input.modifiers.shift && input.consume_key(Modifiers::NONE, key));
        // In a new entry of several lines, the arrows move the caret.
        if self.steps_back == 0 && self.text.contains('\n') {
            return false;
        }
        let moved =
            (self.steps_back + usize::from(take(Key::ArrowUp))).saturating_sub(take(Key::ArrowDown).into());
        let moved = moved.min(scripts.entries.len());
        if moved == self.steps_back {
            return false;
        }
        self.steps_back = moved;
        self.text = scripts.entries.get(scripts.entries.len() - moved).cloned().unwrap_or_default();
        true
    }
}

fn log(ui: &mut Ui, editor: EditorContext<'_>, height: f32, row_height: f32) {
    let lines = &editor.tab().scripts.console;
    let area = ScrollArea::both().id_salt("log").auto_shrink(false).stick_to_bottom(true);
    let area = area.min_scrolled_height(height).max_height(height);
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 1.0;
        area.show_rows(ui, row_height, lines.len().max(1), |ui, rows| {
            if lines.is_empty() {
                ui.label(RichText::new(EXAMPLES).monospace().weak());
            }
            let colours = Colours::of(ui);
            for (kind, line) in lines.iter().skip(rows.start).take(rows.len()) {
                let text = match kind {
                    ConsoleLineKind::Entered => RichText::new(format!("> {line}")).color(colours.weak),
                    ConsoleLineKind::Printed => RichText::new(line).color(colours.strong),
                    ConsoleLineKind::Warning => RichText::new(line).color(colours.warning),
                    ConsoleLineKind::Error => RichText::new(line).color(colours.danger),
                };
                ui.add(Label::new(text.monospace()).extend().selectable(true));
            }
        });
    });
}
