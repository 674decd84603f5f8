//! Editing a value in its cell of the table. The new value goes to all the selected objects.

use std::sync::Arc;

use egui::text::{CCursor, CCursorRange};
use egui::{Key, TextEdit, Ui};

use crate::editor::{EditorContext, ObjectChange, ObjectColumn, ObjectRequest, ViewRequest};
use crate::grid::Coord;
use crate::map::{FULL_HP, Object, ObjectSet};
use crate::ui::object_menus::ListedValue;
use crate::ui::theme::Colours;

/// The list that a cell's value is chosen from, if it has one.
pub(super) fn list_for(column: ObjectColumn, object: &Object, selected: &ObjectSet) -> Option<ListedValue> {
    match column {
        ObjectColumn::Kind => object.class.needs_kind().then_some(ListedValue::Kind(object.class)),
        ObjectColumn::Owner => object.takes_owner(selected.len() == 1).then_some(ListedValue::Owner),
        ObjectColumn::Layer => Some(ListedValue::Layer),
        ObjectColumn::Name
        | ObjectColumn::Class
        | ObjectColumn::Hex
        | ObjectColumn::Hp
        | ObjectColumn::Details => None,
    }
}

#[derive(Clone, Copy)]
enum TypedValue {
    Name,
    Hex,
    Hp,
}

/// A cell whose value is being typed. Enter or a click elsewhere keeps the text, and Esc drops it.
#[derive(Clone)]
pub(super) struct TypedCell {
    pub object: Arc<Object>,
    pub column: ObjectColumn,
    /// The objects that the text is for. If others are selected meanwhile, it is dropped.
    pub selected: ObjectSet,
    value: TypedValue,
    text: String,
    is_new: bool,
}

impl TypedCell {
    /// Gives `None` for a cell that is not typed in. A name and a hex are typed for one object at a time.
    pub fn begin(column: ObjectColumn, object: &Arc<Object>, selected: &ObjectSet) -> Option<Self> {
        let is_alone = selected.len() == 1;
        let (value, text) = if column == ObjectColumn::Name && is_alone {
            (TypedValue::Name, object.name.clone())
        } else if column == ObjectColumn::Hex && is_alone {
            (TypedValue::Hex, format!("{}, {}", object.at.column, object.at.row))
        } else if column == ObjectColumn::Hp && object.has_hp() {
            (TypedValue::Hp, object.hp.to_string())
        } else {
            return None;
        };
        Some(Self {
            object: Arc::clone(object),
            column,
            selected: selected.clone(),
            value,
            text,
            is_new: true,
        })
    }

    /// The change that the text stands for, or else what is wrong with it.
    fn parse(&self) -> Result<ObjectChange, String> {
        match self.value {
            TypedValue::Name => Ok(ObjectChange::Name(self.text.clone())),
            TypedValue::Hex => {
                Coord::parse(&self.text).map(ObjectChange::Hex).map_err(|error| error.to_string())
            }
            TypedValue::Hp => {
                let hp = self.text.trim().parse().ok().filter(|hp| (1..=FULL_HP).contains(hp));
                hp.map(ObjectChange::Hp).ok_or_else(|| format!("HP is a whole number from 1 to {FULL_HP}"))
            }
        }
    }

    /// Returns whether the typing goes on.
    pub fn show(&mut self, ui: &mut Ui, editor: EditorContext<'_>) -> bool {
        let colour = self.parse().is_err().then_some(Colours::of(ui).danger);
        let length = self.text.chars().count();
        let field = TextEdit::singleline(&mut self.text).margin(egui::vec2(3.0, 1.0)).text_color_opt(colour);
        let response = ui
            .add(field.desired_width(f32::INFINITY))
            .accessible_name(format!("New {}", self.column.title()))
            .on_hover_text("Enter keeps it, and Esc does not");
        if std::mem::take(&mut self.is_new) {
            response.request_focus();
            let mut state = TextEdit::load_state(ui.ctx(), response.id).unwrap_or_default();
            state.cursor.set_char_range(Some(CCursorRange::two(CCursor::new(0), CCursor::new(length))));
            state.store(ui.ctx(), response.id);
            return true;
        }
        if response.has_focus() {
            return true;
        }
        if !ui.input(|input| input.key_pressed(Key::Escape)) {
            // The change goes first, so that it is made before a click on another row selects that.
            match self.parse() {
                Ok(change) => editor.send_first(ObjectRequest::Change(change)),
                Err(reason) => editor.send(ViewRequest::Tell(format!("Not changed: {reason}"))),
            }
        }
        false
    }
}
