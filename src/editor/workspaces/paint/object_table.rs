//! The rows of the table of objects and regions, filtered, searched and sorted.
//!
//! Marks, such as those of merge conflicts, are not listed. A job makes the rows, since a map may have very many.

use std::sync::Arc;

use super::chosen_item::ChosenItem;
use crate::grid::Coord;
use crate::id::{Id, PlayerId};
use crate::map::{Class, LayerIndex, Map, Object, Region, Value};
use crate::rules::{Field, FieldKind, Rules};
use crate::text::counted;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum ObjectColumn {
    #[default]
    Name,
    Class,
    Kind,
    Owner,
    Layer,
    Hex,
    Hp,
    /// The field at this position in the ruleset's list.
    Field(usize),
    Details,
}

impl ObjectColumn {
    /// The columns from left to right.
    pub fn all(rules: &Rules) -> Vec<Self> {
        let fixed = [Self::Name, Self::Class, Self::Kind, Self::Owner, Self::Layer, Self::Hex, Self::Hp];
        fixed
            .into_iter()
            .chain(listed_fields(rules).into_iter().map(Self::Field))
            .chain([Self::Details])
            .collect()
    }

    pub fn title(self, rules: &Rules) -> &str {
        match self {
            Self::Name => "Name",
            Self::Class => "Class",
            Self::Kind => "Kind",
            Self::Owner => "Owner",
            Self::Layer => "Layer",
            Self::Hex => "Hex",
            Self::Hp => "HP",
            Self::Field(position) => rules.fields.get(position).map_or("", |field| &field.name),
            Self::Details => "Details",
        }
    }
}

/// The positions of the fields that get a column: the first few that objects have, and whose values fit in a cell.
fn listed_fields(rules: &Rules) -> Vec<usize> {
    const MAX_FIELD_COLUMNS: usize = 16;
    let is_listed = |field: &Field| {
        let is_on_objects =
            field.on.iter().any(|on| !["map", "layers", "players", "regions"].contains(&on.as_str()));
        is_on_objects && !field.list && !matches!(field.kind, FieldKind::Path | FieldKind::LongText)
    };
    let listed = rules.fields.iter().enumerate().filter(|(_, field)| is_listed(field));
    listed.map(|(position, _)| position).take(MAX_FIELD_COLUMNS).collect()
}

/// The value of a field in one row, which may be the field's default.
struct FieldCell {
    position: usize,
    value: Value,
    text: String,
}

/// The values that a listed row must have. `None` admits any.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct ObjectFilter {
    pub class: Option<Class>,
    /// Whether only regions are listed, which have no class.
    pub only_regions: bool,
    pub kind: Option<Id>,
    pub owner: Option<PlayerId>,
    pub layer: Option<Id>,
}

impl ObjectFilter {
    fn admits_object(&self, map: &Map, object: &Object) -> bool {
        let is_on = |id: &Id| map.layer_index(id).is_some_and(|layer| map.touches(object, layer));
        !self.only_regions
            && self.class.is_none_or(|class| class == object.class)
            && self.kind.as_ref().is_none_or(|kind| *kind == object.kind)
            && self.owner.as_ref().is_none_or(|owner| *owner == object.owner)
            && self.layer.as_ref().is_none_or(is_on)
    }

    /// A region that names no layer lies on all of them.
    fn admits_region(&self, region: &Region) -> bool {
        self.class.is_none()
            && self.kind.is_none()
            && self.owner.is_none()
            && self.layer.as_ref().is_none_or(|layer| region.layer.is_none() || region.layer == *layer)
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct ObjectQuery {
    pub filter: ObjectFilter,
    /// A row is listed if each of these words is in one of its cells, in any case.
    pub search: String,
    pub sorted_by: ObjectColumn,
    pub descending: bool,
}

pub(crate) struct ObjectRow {
    pub item: ChosenItem,
    name: String,
    class: &'static str,
    kind: String,
    owner: String,
    layer_name: String,
    hex_text: String,
    hp_text: String,
    fields: Vec<FieldCell>,
    details: String,
    /// The layer and the hex sort by their places on the map, and not by their text.
    layer: Option<LayerIndex>,
    hex: Option<Coord>,
}

impl ObjectRow {
    fn of_object(map: &Map, object: &Arc<Object>, listed_fields: &[usize]) -> Self {
        let rules = map.rules();
        let mut fields = Vec::new();
        let mut keys_in_columns = Vec::new();
        for (position, field) in listed_fields.iter().map(|position| (*position, &rules.fields[*position])) {
            let value = object.properties.get(field.id.as_str()).or(field.default.as_ref());
            if let Some(value) = value.filter(|_| object.holder().has(field)) {
                fields.push(FieldCell { position, value: value.clone(), text: value.to_string() });
                keys_in_columns.push(field.id.as_str());
            }
        }
        let mut details = Vec::new();
        if object.level != 1 {
            details.push(format!("level {}", object.level));
        }
        let others = object.properties.iter().filter(|(key, _)| !keys_in_columns.contains(&key.as_str()));
        details.extend(others.map(|(key, value)| format!("{key}: {value}")));
        let layer = map.layer_index(&object.layer);
        Self {
            item: ChosenItem::Object(Arc::clone(object)),
            name: object.title(map.rules()),
            class: object.class.name(),
            kind: if object.kind.is_none() {
                String::new()
            } else {
                object.class.kind_name(map.rules(), &object.kind)
            },
            hp_text: if object.has_hp() { object.hp.to_string() } else { String::new() },
            owner: if object.owner.is_none() { String::new() } else { map.owner_title(&object.owner) },
            layer_name: layer_name(map, layer),
            hex_text: object.at.to_string(),
            fields,
            details: details.join(", "),
            layer,
            hex: Some(object.at),
        }
    }

    fn of_region(map: &Map, region: &Region) -> Self {
        let layer = map.layer_index(&region.layer);
        let hex = region.hexes.first().copied();
        Self {
            item: ChosenItem::Region(region.id.clone()),
            name: region.title(),
            class: "Region",
            fields: Vec::new(),
            kind: String::new(),
            hp_text: String::new(),
            owner: String::new(),
            layer_name: layer_name(map, layer),
            hex_text: hex.map_or_else(String::new, |at| at.to_string()),
            details: counted(region.hexes.len(), "hex", "hexes"),
            layer,
            hex,
        }
    }

    /// The row's object, unless it is a region's.
    pub fn object(&self) -> Option<&Arc<Object>> {
        match &self.item {
            ChosenItem::Object(object) => Some(object),
            ChosenItem::Region(_) => None,
        }
    }

    fn field(&self, position: usize) -> Option<&FieldCell> {
        self.fields.iter().find(|cell| cell.position == position)
    }

    pub fn cell(&self, column: ObjectColumn) -> &str {
        match column {
            ObjectColumn::Name => &self.name,
            ObjectColumn::Class => self.class,
            ObjectColumn::Kind => &self.kind,
            ObjectColumn::Owner => &self.owner,
            ObjectColumn::Layer => &self.layer_name,
            ObjectColumn::Hex => &self.hex_text,
            ObjectColumn::Hp => &self.hp_text,
            ObjectColumn::Field(position) => self.field(position).map_or("", |cell| &cell.text),
            ObjectColumn::Details => &self.details,
        }
    }

    /// Whether some cell contains `word`, which must be in lower case.
    fn contains(&self, word: &str, columns: &[ObjectColumn]) -> bool {
        columns.iter().any(|column| self.cell(*column).to_lowercase().contains(word))
    }
}

/// A region that names no layer lies on all of them.
fn layer_name(map: &Map, layer: Option<LayerIndex>) -> String {
    layer.map_or_else(|| "All".into(), |layer| map.layer(layer).kind.name.clone())
}

pub(crate) fn rows(map: &Map, query: &ObjectQuery) -> Vec<ObjectRow> {
    let columns = ObjectColumn::all(map.rules());
    let listed_fields = listed_fields(map.rules());
    let objects = map
        .objects
        .iter()
        .filter(|object| !object.class.is_mark() && query.filter.admits_object(map, object))
        .map(|object| ObjectRow::of_object(map, object, &listed_fields));
    let regions = map
        .metadata()
        .regions
        .iter()
        .filter(|region| query.filter.admits_region(region))
        .map(|region| ObjectRow::of_region(map, region));
    let search = query.search.to_lowercase();
    let is_found = |row: &ObjectRow| search.split_whitespace().all(|word| row.contains(word, &columns));
    let mut rows: Vec<_> = objects.chain(regions).filter(is_found).collect();
    match query.sorted_by {
        ObjectColumn::Layer => rows.sort_by_key(|row| (row.layer, row.hex)),
        ObjectColumn::Hex => rows.sort_by_key(|row| row.hex),
        ObjectColumn::Field(position) => rows.sort_by_cached_key(|row| {
            // Whole numbers and those with a fraction sort among each other, and rows without a value come last.
            let value = row.field(position).map(|cell| &cell.value);
            let number = value.and_then(Value::as_number).and_then(|number| Value::float(number).ok());
            (value.is_none(), number.or_else(|| value.cloned()), row.hex)
        }),
        ObjectColumn::Hp => {
            rows.sort_by_key(|row| {
                (row.object().filter(|object| object.has_hp()).map(|object| object.hp), row.hex)
            });
        }
        column @ (ObjectColumn::Name
        | ObjectColumn::Class
        | ObjectColumn::Kind
        | ObjectColumn::Owner
        | ObjectColumn::Details) => {
            rows.sort_by_cached_key(|row| (row.cell(column).to_lowercase(), row.layer, row.hex));
        }
    }
    if query.descending {
        rows.reverse();
    }
    rows
}
