//! Reading a map from the text of a map file, or finding the position and cause of its first error.
//!
//! The text is checked against the module `limits` before it is parsed. Ids that the ruleset lacks are kept, and are no
//! error.

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::sync::Arc;

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::custom_plane_reader::read_custom_plane;
use super::map_records::{LayerRecord, MapRecord};
use super::plane_error::PlaneError;
use super::plane_reader::{Band, Combination, PlaneReader};
use super::{FORMAT, limits};
use crate::error::{Error, Result};
use crate::grid::{Grid, GridError, Layout, Wrap};
use crate::id::Id;
use crate::map::{Cell, Class, Map, Metadata, Plane, Scenario};
use crate::rules::{Mod, Rules, SURFACE};
use crate::text::Key::{Field, Item};
use crate::text::{Comments, Source, Syntax, pack};

/// About how many hexes each parallel task reads. A smaller layer is read on the caller's thread.
const HEXES_IN_BAND: usize = 1 << 15;
/// How many bands are held in memory at a time.
const BANDS_AT_ONCE: usize = 8;

/// Why the records of a map file make no map.
#[derive(Debug, thiserror::Error)]
enum MapFileError {
    #[error("every map needs the layer \"surface\"")]
    NoSurface,
    #[error("the name of a mod must end in {} or {}", Mod::EXTENSION, pack::EXTENSION)]
    NotAModName,
    #[error("each of the {list} needs an `id`")]
    MissingId { list: &'static str },
    #[error("two of the {list} have the id {id:?}")]
    RepeatedId { list: &'static str, id: Id },
    #[error("{plane} of {layer}: {source}")]
    Plane { plane: Id, layer: Id, source: PlaneError },
    #[error("the plane {0:?} is unknown in this format; a map with a mod's planes needs `format: 4`")]
    CustomPlaneInOldFormat(Id),
    #[error(
        "{0:?} cannot be the id of a mod's plane, which must be one word and differ from the built-in planes"
    )]
    InvalidCustomPlane(Id),
}

/// Parses a text that is not a file, and so has no folder in which to look for mods.
pub(crate) fn parse_map(text: &str, syntax: Syntax, rules: &Arc<Rules>) -> Result<Map> {
    parse_map_with_mods(text, syntax, |_| Arc::clone(rules))
}

/// Parses a map under the ruleset that the function `ruleset` returns. That function is given the mods that the map
/// names, and may rewrite their paths.
pub(crate) fn parse_map_with_mods(
    text: &str,
    syntax: Syntax,
    ruleset: impl FnOnce(&mut [PathBuf]) -> Arc<Rules>,
) -> Result<Map> {
    let source = &Source::new(text, syntax).with_limits(limits::ALL);
    let record: MapRecord<'_> = source.parse("map", FORMAT)?;
    let grid = read_grid(&record, source)?;
    check_ids("layers", record.layers.iter().map(|layer| &layer.id), source)?;
    check_ids("players", record.players.iter().map(|player| &*player.id), source)?;
    check_ids("regions", record.regions.iter().map(|region| &region.id), source)?;
    check_ids("objectives", record.objectives.iter().map(|objective| &objective.id), source)?;
    check_ids("triggers", record.triggers.iter().map(|trigger| &trigger.id), source)?;
    for (limit, count) in
        [(limits::OBJECTIVES, record.objectives.len()), (limits::TRIGGERS, record.triggers.len())]
    {
        if count > limit.max {
            return Err(source.error_at(&[Field(limit.items), Item(limit.max)], limit.error()));
        }
    }
    if !record.layers.iter().any(|layer| layer.id == SURFACE) {
        return Err(source.error_at(&[Field("layers")], MapFileError::NoSurface));
    }
    if let Some(item) = record.mods.iter().position(|path| !Mod::has_name_of_one(path.as_ref())) {
        return Err(source.error_at(&[Field("mods"), Item(item)], MapFileError::NotAModName));
    }
    let mut mods: Vec<_> = record.mods.iter().map(|path| PathBuf::from(path.replace('\\', "/"))).collect();
    let mut map = Map::with_layers(grid, &ruleset(&mut mods), record.layers.iter().map(|layer| &layer.id));
    for (item, layer) in record.layers.iter().enumerate() {
        read_layer(&mut map, layer, item, source)?;
        read_custom_planes(&mut map, &record, item, source)?;
    }
    for class in Class::ALL {
        read_objects(&mut map, &record, class, source)?;
    }
    for (item, region) in record.regions.iter().enumerate() {
        let path_to = |field| [Field("regions"), Item(item), Field(field)];
        for at in &region.hexes {
            grid.check(*at).map_err(|error| source.error_at(&path_to("hexes"), error))?;
        }
        if !region.layer.is_none() {
            map.require_layer(&region.layer).map_err(|error| source.error_at(&path_to("layer"), error))?;
        }
    }
    let MapRecord {
        name,
        author,
        description,
        generated,
        properties,
        property_types,
        players,
        regions,
        briefing,
        objectives,
        triggers,
        ..
    } = record;
    let scenario = Scenario { briefing, objectives, triggers };
    let players = players.into_iter().map(Into::into).collect();
    let regions = regions.into_iter().map(Into::into).collect();
    *map.metadata_mut() = Metadata {
        name,
        author,
        description,
        players,
        regions,
        scenario,
        generated,
        mods,
        properties,
        property_types,
    };
    map.normalise_field_keys();
    map.comments = Comments::of(text);
    Ok(map)
}

fn read_grid(record: &MapRecord<'_>, source: &Source<'_>) -> Result<Grid> {
    let layout = record.layout.as_deref().map_or(Ok(Layout::default()), Layout::parse);
    let layout = layout.map_err(|error| source.error_at(&[Field("layout")], error))?;
    let wrap = record.wrap.as_deref().map_or(Ok(Wrap::default()), Wrap::parse);
    let wrap = wrap.map_err(|error| source.error_at(&[Field("wrap")], error))?;
    Grid::new(record.width, record.height, layout, wrap).map_err(|error| {
        let field = match error {
            GridError::WidthOutOfRange(_) => "width",
            GridError::HeightOutOfRange(_) => "height",
            GridError::OddWrappingWidth { .. } | GridError::OddWrappingHeight { .. } => "wrap",
        };
        source.error_at(&[Field(field)], error)
    })
}

fn check_ids<'a>(list: &'static str, ids: impl Iterator<Item = &'a Id>, source: &Source<'_>) -> Result<()> {
    let mut seen = BTreeSet::new();
    for (item, id) in ids.enumerate() {
        let cause = if id.is_none() {
            MapFileError::MissingId { list }
        } else if !seen.insert(id) {
            MapFileError::RepeatedId { list, id: id.clone() }
        } else {
            continue;
        };
        return Err(source.error_at(&[Field(list), Item(item), Field("id")], cause));
    }
    Ok(())
}

fn read_objects(map: &mut Map, record: &MapRecord<'_>, class: Class, source: &Source<'_>) -> Result<()> {
    let records = record.objects(class);
    if class.has_id() {
        check_ids(class.plural(), records.iter().map(|object| &object.id), source)?;
    }
    for (item, record) in records.iter().enumerate() {
        let path_to = |field| [Field(class.plural()), Item(item), Field(field)];
        let object = record.object(class).map_err(|error| source.error_at(&path_to(error.field()), error))?;
        map.grid().check(object.at).map_err(|error| source.error_at(&path_to("at"), error))?;
        map.require_layer(&object.layer).map_err(|error| source.error_at(&path_to("layer"), error))?;
        map.objects.add(object);
    }
    Ok(())
}

/// Reads the planes that mods add to the layer at `item` of the file's list.
fn read_custom_planes(map: &mut Map, record: &MapRecord<'_>, item: usize, source: &Source<'_>) -> Result<()> {
    const FIRST_FORMAT: u32 = 4;
    let LayerRecord { id: layer, planes, .. } = &record.layers[item];
    let (index, grid) = (map.require_layer(layer).map_err(Error::new)?, map.grid());
    for (id, plane_record) in planes {
        let path = [Field("layers"), Item(item), Field("planes"), Field(id.as_str())];
        if record.format < FIRST_FORMAT {
            return Err(source.error_at(&path, MapFileError::CustomPlaneInOldFormat(id.clone())));
        }
        if !Plane::may_be_custom(id) {
            return Err(source.error_at(&path, MapFileError::InvalidCustomPlane(id.clone())));
        }
        map.edit_custom_plane(index, id, |plane| read_custom_plane(plane_record, grid, plane)).map_err(
            |(within, error)| {
                let cause = MapFileError::Plane { plane: id.clone(), layer: layer.clone(), source: error };
                source.error_at(&[&path[..], &within[..]].concat(), cause)
            },
        )?;
    }
    Ok(())
}

fn read_layer(map: &mut Map, record: &LayerRecord<'_>, item: usize, source: &Source<'_>) -> Result<()> {
    let layer = map.require_layer(&record.id).map_err(Error::new)?;
    let (width, height) = (map.grid().width() as usize, map.grid().height() as usize);
    let error_in = |plane: Plane, within: &[_], error: PlaneError| {
        let path = [&[Field("layers"), Item(item), Field(plane.id())], within].concat();
        source.error_at(
            &path,
            MapFileError::Plane { plane: plane.id().into(), layer: record.id.clone(), source: error },
        )
    };
    let mut readers = Vec::new();
    for (plane, record) in Plane::ALL.into_iter().filter_map(|plane| Some((plane, record.plane(plane)?))) {
        if record.rows.len() != height {
            let error = PlaneError::WrongRowCount { rows: record.rows.len(), height };
            return Err(error_in(plane, &[Field("rows")], error));
        }
        readers.push(
            PlaneReader::new(plane, record).map_err(|error| error_in(plane, &[Field("legend")], error))?,
        );
    }

    let mut known = FxHashMap::<Combination, Cell>::default();
    let mut cells = Vec::with_capacity(width);
    // A layer with no planes stays blank.
    let rows_to_read = if readers.is_empty() { 0 } else { height };
    let band_height = HEXES_IN_BAND.div_ceil(width);
    let tops: Vec<_> = (0..rows_to_read).step_by(band_height).collect();
    for tops in tops.chunks(BANDS_AT_ONCE) {
        let read_band = |top: &usize| Band::read(&readers, *top..height.min(top + band_height), width);
        for (top, band) in tops.iter().zip(tops.par_iter().map(read_band).collect::<Vec<_>>()) {
            let band =
                band.map_err(|error| error_in(error.plane, &[Field("rows"), Item(error.row)], error.cause))?;
            let mut band_cells = Vec::new();
            for combination in band.combinations {
                let intern = || map.intern(layer, combination.content(&readers));
                band_cells.push(*known.entry(combination).or_insert_with(intern));
            }
            if map.kinds().len().max(known.len()) > limits::KINDS.max {
                return Err(source.error_at(&[Field("layers"), Item(item)], limits::KINDS.error()));
            }
            for (row, hexes) in (*top as u32..).zip(band.hexes.chunks(width)) {
                cells.clear();
                cells.extend(hexes.iter().map(|index| band_cells[*index as usize]));
                map.set_row(layer, row, &cells);
            }
        }
    }
    // Doline leaves a plane out of a file if every hex has the default. If such a plane is in the file all the same, it
    // was written for a ruleset with other defaults, and must be written again.
    let is_all_default = |plane: &Plane| {
        let mut contents = known.values().map(|cell| &map.kind(*cell).content);
        contents
            .all(|content| content[*plane] == map.layer(layer).default_value(*plane, content, map.rules()))
    };
    let given = Plane::WITH_DEFAULTS.into_iter().filter(|plane| record.plane(*plane).is_some());
    let explicit_planes = Arc::new(given.filter(is_all_default).collect());
    let layer = map.layer_mut(layer);
    layer.explicit_planes = explicit_planes;
    layer.properties = Arc::new(record.properties.clone());
    layer.legends = Arc::new(readers.into_iter().map(|reader| (reader.plane, reader.legend)).collect());
    Ok(())
}
