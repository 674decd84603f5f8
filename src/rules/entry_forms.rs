//! What a form knows about entries beyond their types: which keys an entry uses, and what a new one starts with.

use super::data_definitions::{FieldKind, PlaneKind};
use super::definitions::*;
use super::described::{Control, Described, FormValue, KeyInfo};
use super::rule_lists::{ORES, RuleList};
use super::{Look, Rules};
use crate::colour::Colour;
use crate::id::Id;

/// How far below the deepest layer a new one lies, in metres.
const DEPTH_STEP: i64 = 200;
/// A terrain without a colour would be black.
const NEW_TERRAIN_COLOUR: Colour = Colour([0xb0, 0xa8, 0x90]);

/// One key of an entry, as a form shows it.
pub(crate) struct FormRow {
    pub key: KeyInfo,
    pub value: FormValue,
}

impl FormRow {
    /// If this key names an enum, gives the list of enums, that enum's id, and the row of its members.
    pub fn members_of_enum(&self, rules: &Rules) -> Option<(&'static RuleList, Id, Self)> {
        let enums = RuleList::of_key("enums").filter(|_| self.key.name == "enum")?;
        let id = Id::new(self.value.as_text());
        let members = enums.rows(rules, &id).into_iter().find(|row| row.key.name == "values")?;
        Some((enums, id, members))
    }
}

impl RuleList {
    /// The keys that an entry uses, with their values.
    pub fn rows(&self, rules: &Rules, id: &Id) -> Vec<FormRow> {
        let Some(values) = self.values(rules, id) else { return Vec::new() };
        let mut rows = Vec::new();
        for (key, value) in self.control.keys().iter().zip(values.parts()) {
            if let Some(control) = self.control_in_use(rules, id, key) {
                rows.push(FormRow { key: KeyInfo { control, ..key.clone() }, value: value.clone() });
            }
        }
        // Few designers care about the character that stands for an entry in a map file.
        rows.sort_by_key(|row| row.key.name == "symbol");
        rows
    }

    /// The control of a key, unless the entry has no use for that key.
    fn control_in_use(&self, rules: &Rules, id: &Id, key: &KeyInfo) -> Option<Control> {
        if ["id", "remove"].contains(&key.name) || self.idle_keys.contains(&key.name) {
            return None;
        }
        let (kind, is_list) = match self.key {
            "fields" => rules.fields.find(id.as_str()).map(|field| (field.kind, field.list))?,
            "planes" => match rules.planes.find(id.as_str())?.kind {
                PlaneKind::Integer => (FieldKind::Integer, false),
                PlaneKind::Float => (FieldKind::Float, false),
                PlaneKind::Enum => (FieldKind::Enum, false),
            },
            _ => return Some(key.control.clone()),
        };
        let item = || {
            let named_enum = Id::new(self.value(rules, id, "enum")?.as_text());
            control_of_kind(kind, rules.enum_values(&named_enum))
        };
        let control = match key.name {
            "min" | "max" => item().filter(|_| kind.is_number())?,
            "default" if is_list => Control::List(Box::new(item()?)),
            "default" => item()?,
            "enum" => return (kind == FieldKind::Enum).then(|| key.control.clone()),
            _ => return Some(key.control.clone()),
        };
        Some(Control::Optional(Box::new(control)))
    }

    /// The values without which a new entry would be refused, or could not be painted on a layer of `realm`.
    pub(super) fn starting_values(&self, rules: &Rules, realm: Realm) -> Vec<(&'static str, FormValue)> {
        match self.key {
            "terrains" => vec![
                ("look", Look { colour: Some(NEW_TERRAIN_COLOUR), ..Look::default() }.form_value()),
                ("realm", realm.form_value()),
                ("move_cost", FormValue::Float(1.0)),
            ],
            "extras" => vec![("realm", realm.form_value())],
            "resources" if self.title == ORES => {
                let vein = rules.terrains.iter().find(|terrain| terrain.in_rock);
                Vec::from_iter(vein.map(|vein| ("terrain", vein.id.form_value())))
            }
            "layers" => rules.layers.last().map_or_else(Vec::new, |deepest| {
                vec![
                    ("look", deepest.look.form_value()),
                    ("depth", FormValue::Integer(i64::from(deepest.depth) + DEPTH_STEP)),
                    ("state", deepest.state.form_value()),
                    ("terrain", deepest.terrain.form_value()),
                    ("ground", deepest.ground.form_value()),
                ]
            }),
            "units" => vec![("moves", FormValue::Integer(1))],
            "enums" => vec![("values", starting_members())],
            "fields" => vec![("on", FormValue::List(vec![FormValue::text("units")]))],
            _ => Vec::new(),
        }
    }
}

/// The members of a new enum, which may not be empty.
pub(super) fn starting_members() -> FormValue {
    FormValue::List(vec![FormValue::text("first"), FormValue::text("second")])
}

/// The control for one value of a field. The kinds whose values belong to one map have none in the ruleset.
fn control_of_kind(kind: FieldKind, members: &[Id]) -> Option<Control> {
    match kind {
        FieldKind::Integer => Some(Control::Integer),
        FieldKind::Float => Some(Control::Float),
        FieldKind::Text | FieldKind::LongText => Some(Control::Text),
        FieldKind::Boolean => Some(Control::Flag),
        FieldKind::Colour => Some(Control::Colour),
        FieldKind::Enum => Some(Control::Id { lists: &[], words: members.to_vec() }),
        FieldKind::Hex | FieldKind::Path | FieldKind::Object | FieldKind::Region | FieldKind::Player => None,
    }
}
