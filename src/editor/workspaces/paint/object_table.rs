//! The rows of the table of objects and regions, searched and sorted.
//!
//! Marks, such as those of merge conflicts, are not listed. A job makes the rows, since a map may have very many.

use std::sync::Arc;

use super::chosen_item::ChosenItem;
use crate::grid::Coord;
use crate::map::{LayerIndex, Map, Object, Region};
use crate::text::counted;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum ObjectColumn {
    #[default]
    Name,
    Class,
    Owner,
    Layer,
    Hex,
    Details,
}

impl ObjectColumn {
    /// The columns from left to right.
    pub const ALL: [Self; 6] = [Self::Name, Self::Class, Self::Owner, Self::Layer, Self::Hex, Self::Details];

    pub fn title(self) -> &'static str {
        match self {
            Self::Name => "Name",
            Self::Class => "Class",
            Self::Owner => "Owner",
            Self::Layer => "Layer",
            Self::Hex => "Hex",
            Self::Details => "Details",
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct ObjectQuery {
    /// A row is listed if each of these words is in one of its cells, in any case.
    pub search: String,
    pub sorted_by: ObjectColumn,
    pub descending: bool,
}

pub(crate) struct ObjectRow {
    pub item: ChosenItem,
    name: String,
    class: &'static str,
    owner: String,
    layer_name: String,
    hex_text: String,
    details: String,
    /// The layer and the hex sort by their places on the map, and not by their text.
    layer: Option<LayerIndex>,
    hex: Option<Coord>,
}

impl ObjectRow {
    fn of_object(map: &Map, object: &Arc<Object>) -> Self {
        let mut details = Vec::new();
        // An object without a name has its kind as its title already.
        if !object.name.is_empty() && !object.kind.is_none() {
            details.push(object.kind.title());
        }
        details.extend(object.condition());
        details.extend(object.properties.iter().map(|(key, value)| format!("{key}: {value}")));
        let layer = map.layer_index(&object.layer);
        Self {
            item: ChosenItem::Object(Arc::clone(object)),
            name: object.title(map.rules()),
            class: object.class.name(),
            owner: if object.owner.is_none() { String::new() } else { map.owner_title(&object.owner) },
            layer_name: layer_name(map, layer),
            hex_text: object.at.to_string(),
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
            owner: String::new(),
            layer_name: layer_name(map, layer),
            hex_text: hex.map_or_else(String::new, |at| at.to_string()),
            details: counted(region.hexes.len(), "hex", "hexes"),
            layer,
            hex,
        }
    }

    pub fn cell(&self, column: ObjectColumn) -> &str {
        match column {
            ObjectColumn::Name => &self.name,
            ObjectColumn::Class => self.class,
            ObjectColumn::Owner => &self.owner,
            ObjectColumn::Layer => &self.layer_name,
            ObjectColumn::Hex => &self.hex_text,
            ObjectColumn::Details => &self.details,
        }
    }

    /// Whether some cell contains `word`, which must be in lower case.
    fn contains(&self, word: &str) -> bool {
        ObjectColumn::ALL.into_iter().any(|column| self.cell(column).to_lowercase().contains(word))
    }
}

/// A region that names no layer lies on all of them.
fn layer_name(map: &Map, layer: Option<LayerIndex>) -> String {
    layer.map_or_else(|| "All".into(), |layer| map.layer(layer).kind.name.clone())
}

pub(crate) fn rows(map: &Map, query: &ObjectQuery) -> Vec<ObjectRow> {
    let objects = map
        .objects
        .iter()
        .filter(|object| !object.class.is_mark())
        .map(|object| ObjectRow::of_object(map, object));
    let regions = map.metadata().regions.iter().map(|region| ObjectRow::of_region(map, region));
    let search = query.search.to_lowercase();
    let is_found = |row: &ObjectRow| search.split_whitespace().all(|word| row.contains(word));
    let mut rows: Vec<_> = objects.chain(regions).filter(is_found).collect();
    match query.sorted_by {
        ObjectColumn::Layer => rows.sort_by_key(|row| (row.layer, row.hex)),
        ObjectColumn::Hex => rows.sort_by_key(|row| row.hex),
        column @ (ObjectColumn::Name | ObjectColumn::Class | ObjectColumn::Owner | ObjectColumn::Details) => {
            rows.sort_by_cached_key(|row| (row.cell(column).to_lowercase(), row.layer, row.hex));
        }
    }
    if query.descending {
        rows.reverse();
    }
    rows
}
