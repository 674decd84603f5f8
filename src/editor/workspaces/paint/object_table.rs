//! The rows of the table of objects and regions, searched and sorted.

use std::sync::Arc;

use super::chosen_item::ChosenItem;
use crate::grid::Coord;
use crate::id::Id;
use crate::map::{LayerIndex, Map};
use crate::text::counted;

pub(crate) const OBJECT_COLUMNS: [&str; 6] = ["Name", "Class", "Owner", "Layer", "Hex", "Details"];

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct ObjectQuery {
    pub search: String,
    /// Of [`OBJECT_COLUMNS`].
    pub sorted_by: usize,
    pub descending: bool,
}

pub(crate) struct ObjectRow {
    pub subject: ChosenItem,
    pub cells: [String; OBJECT_COLUMNS.len()],
    /// Layers and hexes sort by their places, and not by their names.
    place: (Option<LayerIndex>, Option<Coord>),
}

pub(crate) fn rows(map: &Map, query: &ObjectQuery) -> Vec<ObjectRow> {
    let row = |subject, [name, class, owner, details]: [String; 4], layer: &Id, at: Option<Coord>| {
        let layer = map.layer_index(layer);
        let layer_name = layer.map_or("All".into(), |layer| map.layer(layer).kind.name.clone());
        ObjectRow {
            subject,
            cells: [
                name,
                class,
                owner,
                layer_name,
                at.map_or_else(String::new, |at| at.to_string()),
                details,
            ],
            place: (layer, at),
        }
    };
    let objects = map.objects.iter().filter(|object| !object.class.is_mark()).map(|object| {
        let owner = if object.owner.is_none() { String::new() } else { map.owner_title(&object.owner) };
        let kind = (!object.name.is_empty() && !object.kind.is_none()).then(|| object.kind.title());
        let properties = object.properties.iter().map(|(key, value)| format!("{key}: {value}"));
        let details: Vec<_> = kind.into_iter().chain(object.condition()).chain(properties).collect();
        let cells = [object.title(map.rules()), object.class.name().into(), owner, details.join(", ")];
        row(ChosenItem::Object(Arc::clone(object)), cells, &object.layer, Some(object.at))
    });
    let regions = map.metadata().regions.iter().map(|region| {
        let cells =
            [region.title(), "Region".into(), String::new(), counted(region.hexes.len(), "hex", "hexes")];
        row(ChosenItem::Region(region.id.clone()), cells, &region.layer, region.hexes.first().copied())
    });
    let search = query.search.to_lowercase();
    let matches = |row: &ObjectRow| {
        search.split_whitespace().all(|word| row.cells.iter().any(|cell| cell.to_lowercase().contains(word)))
    };
    let mut rows: Vec<_> = objects.chain(regions).filter(matches).collect();
    match OBJECT_COLUMNS[query.sorted_by] {
        "Layer" => rows.sort_by_key(|row| row.place),
        "Hex" => rows.sort_by_key(|row| row.place.1),
        _ => rows.sort_by_cached_key(|row| (row.cells[query.sorted_by].to_lowercase(), row.place)),
    }
    if query.descending {
        rows.reverse();
    }
    rows
}
