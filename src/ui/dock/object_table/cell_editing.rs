//! Editing a value in its cell of the table. The new value goes to all the selected objects.

use std::sync::Arc;

use egui::text::{CCursor, CCursorRange};
use egui::{Key, TextEdit, Ui};

use crate::editor::{EditorContext, ObjectChange, ObjectColumn, ObjectRequest, ViewRequest};
use crate::grid::Coord;
use crate::map::{FULL_HP, Object, ObjectSet, Value};
use crate::rules::{Field, FieldKind, Rules};
use crate::ui::object_menus::{ListedValue, field_change};
use crate::ui::theme::Colours;

/// The list that a cell's value is chosen from, if it has one.
pub(super) fn list_for(
    editor: EditorContext<'_>,
    column: ObjectColumn,
    object: &Object,
) -> Option<ListedValue> {
    let document = &editor.tab().document;
    let selected = document.selected_objects();
    match column {
        ObjectColumn::Field(position) => {
            let field = field_of(document.map().rules(), column, object)?;
            let is_listed = matches!(field.kind, FieldKind::Enum | FieldKind::Boolean | FieldKind::Player);
            is_listed.then_some(ListedValue::Field(position))
        }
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

/// The field of a column, if the object has it.
fn field_of<'a>(rules: &'a Rules, column: ObjectColumn, object: &Object) -> Option<&'a Field> {
    let ObjectColumn::Field(position) = column else { return None };
    rules.fields.get(position).filter(|field| object.holder().has(field))
}

/// Reads a field's value. An empty text is none, which brings back the default.
fn parse_field(field: &Field, text: &str, rules: &Rules) -> Result<ObjectChange, String> {
    let mut value = None;
    if !text.trim().is_empty() {
        let typed = if field.kind == FieldKind::Hex {
            Coord::parse(text.trim_matches(['[', ']'])).map_err(|error| error.to_string())?.into()
        } else if field.kind.is_number() {
            Value::from_typed(text.trim())
        } else {
            text.into()
        };
        field.check(&typed, rules).map_err(|error| error.to_string())?;
        value = Some(field.normalised(typed));
    }
    Ok(field_change(field, value))
}

#[derive(Clone)]
enum TypedValue {
    Name,
    Hex,
    Hp,
    Field(Box<Field>),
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
    is_edited: bool,
    is_new: bool,
}

impl TypedCell {
    /// Gives `None` for a cell that is not typed in. A name and a hex are typed for one object at a time.
    pub fn begin(editor: EditorContext<'_>, column: ObjectColumn, object: &Arc<Object>) -> Option<Self> {
        let rules = editor.tab().document.map().rules();
        let selected = editor.tab().document.selected_objects();
        let is_alone = selected.len() == 1;
        let (value, text) = if column == ObjectColumn::Name && is_alone {
            (TypedValue::Name, object.name.clone())
        } else if column == ObjectColumn::Hex && is_alone {
            (TypedValue::Hex, format!("{}, {}", object.at.column, object.at.row))
        } else if column == ObjectColumn::Hp && object.has_hp() {
            (TypedValue::Hp, object.hp.to_string())
        } else {
            let field = field_of(rules, column, object)?;
            let own_value = object.properties.get(field.id.as_str());
            (TypedValue::Field(Box::new(field.clone())), own_value.map(Value::to_string).unwrap_or_default())
        };
        Some(Self {
            object: Arc::clone(object),
            column,
            selected: selected.clone(),
            value,
            text,
            is_edited: false,
            is_new: true,
        })
    }

    /// The change that the text stands for, or else what is wrong with it.
    fn parse(&self, rules: &Rules) -> Result<ObjectChange, String> {
        match &self.value {
            TypedValue::Field(field) => parse_field(field, &self.text, rules),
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
        let rules = editor.tab().document.map().rules();
        let colour = self.parse(rules).is_err().then_some(Colours::of(ui).danger);
        let length = self.text.chars().count();
        let field = TextEdit::singleline(&mut self.text).margin(egui::vec2(3.0, 1.0)).text_color_opt(colour);
        let response = ui
            .add(field.desired_width(f32::INFINITY))
            .accessible_name(format!("New {}", self.column.title(rules)))
            .on_hover_text("Press Enter to keep the new value, or Esc to cancel");
        if std::mem::take(&mut self.is_new) {
            response.request_focus();
            let mut state = TextEdit::load_state(ui.ctx(), response.id).unwrap_or_default();
            state.cursor.set_char_range(Some(CCursorRange::two(CCursor::new(0), CCursor::new(length))));
            state.store(ui.ctx(), response.id);
            return true;
        }
        self.is_edited |= response.changed();
        if response.has_focus() {
            return true;
        }
        // A cell that was only opened must not give its value to the other selected objects.
        if self.is_edited && !ui.input(|input| input.key_pressed(Key::Escape)) {
            // The change goes first, so that it is made before a click on another row selects that.
            match self.parse(rules) {
                Ok(change) => editor.send_first(ObjectRequest::Change(change)),
                Err(reason) => editor.send(ViewRequest::Tell(format!("Not changed: {reason}"))),
            }
        }
        false
    }
}
