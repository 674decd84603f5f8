//! The control for one value of each kind of field, or for one item of a list.

use egui::{Button, Checkbox, Slider, SliderClamping, Ui};
use lucide_icons::Icon;

use super::reference_lists::id_list;
use super::summary::Shown;
use super::text_entry::{Entered, MIXED, TextEntry};
use crate::colour::Colour;
use crate::editor::EditorContext;
use crate::grid::Coord;
use crate::map::{Map, Value};
use crate::rules::{Field, FieldKind};
use crate::text::counted;
use crate::ui::widgets::{flat_icon, icon, offer};

const PICK_WIDTH: f32 = 30.0;
/// The room that a text field takes beside its own width.
const TEXT_MARGIN: f32 = 8.0;

pub(super) struct Item<'a> {
    pub editor: EditorContext<'a>,
    pub field: &'a Field,
    /// The name of the control.
    pub name: String,
    pub help: &'a str,
    pub shown: Shown<'a>,
    /// Whether the value is being picked on the map.
    pub is_picking: bool,
}

pub(super) enum ItemEdit {
    Entered(Entered),
    Pick,
}

/// The value that a new item of a list starts with, or `None` if it is picked on the map.
pub(super) fn first_value(map: &Map, field: &Field) -> Option<Value> {
    let least = 0.0_f64.max(field.min.unwrap_or(0.0)).min(field.max.unwrap_or(f64::MAX));
    match field.kind {
        FieldKind::Integer => Some(Value::Integer(least as i64)),
        FieldKind::Float => Value::float(least).ok(),
        FieldKind::Text | FieldKind::LongText => Some(Value::default()),
        FieldKind::Boolean => Some(false.into()),
        FieldKind::Colour => Some(Colour::WHITE.to_string().into()),
        FieldKind::Enum => map.rules().enum_values(&field.r#enum).first().map(Value::from),
        FieldKind::Player => {
            Some((&map.metadata().players.first().map(|player| player.id.to_id()).unwrap_or_default()).into())
        }
        FieldKind::Hex | FieldKind::Path | FieldKind::Object | FieldKind::Region => None,
    }
}

impl Item<'_> {
    pub fn show(&self, ui: &mut Ui, width: f32) -> ItemEdit {
        let beside_pick = width - PICK_WIDTH;
        let entered = match self.field.kind {
            FieldKind::Integer | FieldKind::Float => self.number(ui, width),
            FieldKind::Text | FieldKind::LongText => self.text(ui, width),
            FieldKind::Boolean => self.checkbox(ui),
            FieldKind::Colour => self.colour(ui, width),
            FieldKind::Enum | FieldKind::Player => self.list(ui, width),
            FieldKind::Hex => self.hex(ui, beside_pick),
            FieldKind::Object | FieldKind::Region => self.list(ui, beside_pick),
            FieldKind::Path => return self.path(ui),
        };
        if matches!(self.field.kind, FieldKind::Hex | FieldKind::Object | FieldKind::Region) {
            let button = flat_icon(Icon::Crosshair).selected(self.is_picking);
            if offer(
                ui,
                button,
                [&format!("Pick {}", self.name), "Choose the value by clicking on the map"],
                None,
            )
            .clicked()
            {
                return ItemEdit::Pick;
            }
        }
        ItemEdit::Entered(entered)
    }

    /// A text field whose text `read` turns into a value, which the field must take. An empty text is no value.
    fn checked_entry(
        &self,
        ui: &mut Ui,
        (width, hint): (f32, &str),
        format: &dyn Fn(&Value) -> String,
        read: &dyn Fn(&str) -> Result<Value, String>,
    ) -> Entered {
        let parse = |text: &str| {
            if text.trim().is_empty() && !self.field.list {
                return Ok(None);
            }
            let value = read(text.trim())?;
            let rules = self.editor.tab().document.map().rules();
            self.field.check_item(&value, rules).map_err(|error| error.to_string())?;
            Ok(Some(value))
        };
        let (id, width) = (ui.scope_id().with("value"), width - TEXT_MARGIN);
        let entry = TextEntry {
            id,
            shown: self.shown,
            hint,
            width,
            is_multiline: false,
            format,
            parse: &parse,
            can_refuse: true,
        };
        let (response, entered) = entry.show(ui);
        response.accessible_name(self.name.as_str()).on_hover_text(self.help);
        entered
    }

    /// A number with both bounds has a slider beside its digits.
    fn number(&self, ui: &mut Ui, width: f32) -> Entered {
        const DIGITS_WIDTH: f32 = 44.0;
        const MIN_SLIDER_WIDTH: f32 = 44.0;
        let is_whole = self.field.kind == FieldKind::Integer;
        let value_of =
            |number: f64| if is_whole { Ok(Value::Integer(number as i64)) } else { Value::float(number) };
        let read = |text: &str| {
            let whole = text.parse().ok().filter(|_| is_whole).map(Value::Integer);
            let fraction = text.replace(',', ".").parse().ok().and_then(|number| Value::float(number).ok());
            Ok(whole.or(fraction).unwrap_or_else(|| text.into()))
        };
        let range = self.field.min.zip(self.field.max);
        let range =
            range.filter(|(min, max)| (max - min).is_normal() && width > DIGITS_WIDTH + MIN_SLIDER_WIDTH);
        let digits_width = if range.is_some() { DIGITS_WIDTH } else { width };
        let typed = self.checked_entry(ui, (digits_width, ""), &Value::to_string, &read);
        let Some((min, max)) = range else { return typed };
        let mut number = self.shown.value().and_then(Value::as_number).unwrap_or(min);
        ui.add_space(4.0);
        ui.spacing_mut().slider_width = width - DIGITS_WIDTH - 12.0;
        let mut slider =
            Slider::new(&mut number, min..=max).show_value(false).clamping(SliderClamping::Edits);
        if is_whole {
            slider = slider.step_by(1.0).fixed_decimals(0);
        }
        let slider =
            ui.add(slider).accessible_name(format!("Slider of {}", self.name)).on_hover_text(self.help);
        if slider.changed() { Entered::gradual(value_of(number.clamp(min, max)).ok()) } else { typed }
    }

    fn text(&self, ui: &mut Ui, width: f32) -> Entered {
        // An empty text must be kept where it overrides a default, and in a list.
        let keeps_empty = self.field.list || self.field.default.is_some();
        let entry = TextEntry {
            id: ui.scope_id().with("value"),
            shown: self.shown,
            hint: "",
            width: width - TEXT_MARGIN,
            is_multiline: self.field.kind == FieldKind::LongText,
            format: &Value::to_string,
            parse: &|text| Ok((keeps_empty || !text.is_empty()).then(|| text.into())),
            can_refuse: false,
        };
        let (response, entered) = entry.show(ui);
        response.accessible_name(self.name.as_str()).on_hover_text(self.help);
        entered
    }

    fn checkbox(&self, ui: &mut Ui) -> Entered {
        let known = self.shown.value().and_then(Value::as_boolean);
        let mut is_on = known.unwrap_or(false);
        let checkbox = Checkbox::without_text(&mut is_on).indeterminate(self.shown == Shown::Mixed);
        let is_changed =
            ui.add(checkbox).accessible_name(self.name.as_str()).on_hover_text(self.help).changed();
        if is_changed { Entered::chosen(Some(is_on.into())) } else { Entered::default() }
    }

    fn colour(&self, ui: &mut Ui, width: f32) -> Entered {
        let Colour(mut colour) = self.shown.value().and_then(Value::as_colour).unwrap_or(Colour([0x80; 3]));
        let button =
            ui.color_edit_button_srgb(&mut colour).accessible_name(format!("Colour of {}", self.name));
        let button = button.on_hover_text(self.help);
        let read = |text: &str| Ok(format!("#{}", text.trim_start_matches('#').to_lowercase()).into());
        let typed =
            self.checked_entry(ui, (width - button.rect.width() - 2.0, "#rrggbb"), &Value::to_string, &read);
        if button.changed() { Entered::gradual(Some(Colour(colour).to_string().into())) } else { typed }
    }

    fn hex(&self, ui: &mut Ui, width: f32) -> Entered {
        let grid = self.editor.tab().document.map().grid();
        let format = |value: &Value| {
            value.as_hex().map_or(value.to_string(), |at| format!("{}, {}", at.column, at.row))
        };
        let read = |text: &str| {
            let at = Coord::parse(text.trim_matches(['[', ']'])).map_err(|error| error.to_string())?;
            grid.check(at).map(Value::from).map_err(|error| error.to_string())
        };
        self.checked_entry(ui, (width, "column, row"), &format, &read)
    }

    fn path(&self, ui: &mut Ui) -> ItemEdit {
        let points = self.shown.value().and_then(Value::as_list).map_or(0, <[Value]>::len);
        let text = match (self.shown, points) {
            (Shown::Mixed, _) => MIXED.into(),
            (Shown::Same(_) | Shown::Unset, 0) => "Draw it".into(),
            (Shown::Same(_) | Shown::Unset, _) => counted(points, "hex", "hexes"),
        };
        let button = Button::new((icon(Icon::Route), text)).selected(self.is_picking);
        let words: [&str; 2] =
            [&format!("Draw {}", self.name), "Click the path’s hexes on the map, or drag over them"];
        if offer(ui, button, words, None).clicked() {
            ItemEdit::Pick
        } else {
            ItemEdit::Entered(Entered::default())
        }
    }

    fn list(&self, ui: &mut Ui, width: f32) -> Entered {
        match id_list(ui, self.editor, self.field, self.shown, [&self.name, self.help], width) {
            Some(id) => Entered::chosen((self.field.list || !id.is_none()).then(|| (&id).into())),
            None => Entered::default(),
        }
    }
}
