//! The planes that mods add, in a Tiled map.
//!
//! Each painted plane of a layer is a hidden tile layer in that layer's group. The tiles are in a tileset of their own,
//! with one for each value, which has the value as an `int`, `float` or `string` property under the plane's id.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use resvg::tiny_skia::{ColorU8, Pixmap};

use super::error::{ExportError, ImportError};
use super::model::{Document, Layer, Tile, Tileset};
use super::properties::Properties;
use super::typed_property::Property;
use super::{FORMAT, layer_data};
use crate::colour::Colour;
use crate::error::{Error, Result};
use crate::exchange::NoteCounts;
use crate::file::{custom_plane_style, limits};
use crate::grid::Coord;
use crate::id::Id;
use crate::map::{DeclaredPlane, Map, Plane, PlaneValue};
use crate::survey::PlaneScale;

/// The most different values that the planes of one export may have in all.
const MAX_TILES: usize = 1_000_000;
/// With more tiles than this, each is a small square and not a whole hex, so that their picture stays small.
const MAX_HEX_TILES: usize = 1024;
const SQUARE_SIDE: u32 = 6;

/// The values that get a tile, by their planes: all that are in use, and those of a short list, for painting in Tiled.
fn tiled_values(map: &Map) -> Result<BTreeMap<&Id, BTreeSet<PlaneValue>>, ExportError> {
    let mut values = BTreeMap::<_, BTreeSet<_>>::new();
    for declared in DeclaredPlane::all(map.rules()) {
        values.insert(declared.id(), declared.all_values().into_iter().flatten().collect());
    }
    for (id, plane) in map.layers().iter().flat_map(|layer| layer.custom_planes.iter()) {
        let too_many = || ExportError::TooManyPlaneValues { max: MAX_TILES };
        values.entry(id).or_default().extend(plane.counts(MAX_TILES).ok_or_else(too_many)?.into_keys());
        if values.values().map(BTreeSet::len).sum::<usize>() > MAX_TILES {
            return Err(too_many());
        }
    }
    Ok(values)
}

fn tile(id: u32, plane: &Id, declared: Option<DeclaredPlane<'_>>, value: &PlaneValue) -> Tile {
    let type_name = match value {
        PlaneValue::Word(_) => "string",
        PlaneValue::Number(_) if declared.is_some_and(DeclaredPlane::is_enum) => "string",
        PlaneValue::Number(number) if number.is_whole() && declared.is_none_or(DeclaredPlane::is_whole) => {
            "int"
        }
        PlaneValue::Number(_) => "float",
    };
    let mut properties = Properties::default();
    properties.insert(plane.to_string(), Property::from_text(type_name, &value.to_string()));
    Tile { id, kind: plane.to_string(), properties: properties.with("plane", plane), ..Tile::default() }
}

/// Whether a pixel of a tile lies in the hex that fills the tile. A square tile is filled whole.
fn is_in_hex([x, y]: [u32; 2], [width, height]: [u32; 2]) -> bool {
    let from_middle = |pixel: u32, side: u32| ((2 * pixel + 1) as f32 / side as f32 - 1.0).abs();
    let (across, down) = (from_middle(x, width), from_middle(y, height));
    let (to_corner, to_side) = if height > width { (down, across) } else { (across, down) };
    width == height || to_corner + to_side / 2.0 <= 1.0
}

fn draw_sheet(colours: &[Colour], columns: u32, size @ [width, height]: [u32; 2]) -> Option<Pixmap> {
    let mut sheet = Pixmap::new(columns * width, (colours.len() as u32).div_ceil(columns) * height)?;
    for (index, pixel) in (0..).zip(sheet.pixels_mut()) {
        let (x, y) = (index % (columns * width), index / (columns * width));
        if let Some(&Colour([red, green, blue])) = colours.get((y / height * columns + x / width) as usize)
            && is_in_hex([x % width, y % height], size)
        {
            *pixel = ColorU8::from_rgba(red, green, blue, u8::MAX).premultiply();
        }
    }
    Some(sheet)
}

/// Adds a tile layer for each painted plane, under the objects of its layer's group.
fn add_layers(
    document: &mut Document,
    map: &Map,
    gids: &BTreeMap<&Id, BTreeMap<PlaneValue, u32>>,
) -> Result<()> {
    // The groups run from the bottom layer up.
    for (group, layer) in document.layers.iter_mut().zip(map.layers().iter().rev()) {
        for (id, plane) in layer.custom_planes.iter() {
            let gid =
                |code| plane.decode(code).and_then(|value| gids.get(id)?.get(&value).copied()).unwrap_or(0);
            let style = serde_json::to_string(&custom_plane_style(map, id, plane)).unwrap_or_default();
            let tile_layer = Layer {
                kind: "tilelayer".into(),
                id: document.nextlayerid,
                name: format!("{} {id}", layer.id()),
                visible: false,
                opacity: 0.75,
                width: map.grid().width(),
                height: map.grid().height(),
                properties: Properties::default().with("plane", id).with("style", style),
                ..Layer::default()
            };
            document.nextlayerid += 1;
            let mut codes = plane.codes();
            let fill_row = |_, row: &mut [u32]| {
                for (cell, code) in row.iter_mut().zip(&mut codes) {
                    *cell = gid(code);
                }
            };
            let tile_layer = layer_data::encode(tile_layer, fill_row).map_err(Error::new)?;
            group.layers.insert(group.layers.len().saturating_sub(1), tile_layer);
        }
    }
    Ok(())
}

/// Adds the planes of `map` to its export. Returns the picture of their tiles, which the document names as `image`, or
/// `None` if no such plane is painted.
pub(super) fn export(document: &mut Document, map: &Map, image: &str) -> Result<Option<Pixmap>> {
    if map.layers().iter().all(|layer| layer.custom_planes.is_empty()) {
        return Ok(None);
    }
    let firstgid = document.tilesets.last().map_or(1, |last| last.firstgid + last.tilecount);
    let mut tiles = Vec::new();
    let mut colours = Vec::new();
    let mut gids = BTreeMap::<_, BTreeMap<_, _>>::new();
    for (id, values) in tiled_values(map).map_err(Error::new)? {
        let (declared, scale) = (DeclaredPlane::find(map.rules(), id), PlaneScale::of(map, id));
        for value in values {
            let number = tiles.len() as u32;
            tiles.push(tile(number, id, declared, &value));
            colours.push(scale.colour(declared, &value));
            gids.entry(id).or_default().insert(value, firstgid + number);
        }
    }
    add_layers(document, map, &gids)?;
    let size = if tiles.len() > MAX_HEX_TILES {
        [SQUARE_SIDE; 2]
    } else {
        [document.tilewidth, document.tileheight]
    };
    let columns = (tiles.len() as u32).isqrt().max(16);
    let sheet =
        draw_sheet(&colours, columns, size).ok_or_else(|| Error::new(ExportError::CannotDrawTiles))?;
    document.tilesets.push(Tileset {
        firstgid,
        name: "doline planes".into(),
        tilewidth: size[0],
        tileheight: size[1],
        tilecount: columns * (sheet.height() / size[1]),
        columns,
        image: image.into(),
        imagewidth: sheet.width(),
        imageheight: sheet.height(),
        properties: Properties::default().with("format", FORMAT),
        tiles,
        ..Tileset::default()
    });
    Ok(Some(sheet))
}

/// The plane that an exported tile or tile layer belongs to, if it is one that a mod adds.
pub(super) fn plane_of(properties: &Properties) -> Option<Id> {
    properties.doline("plane").map(Id::new).filter(Plane::may_be_custom)
}

/// Paints a tile of the plane `id` on the layer `target`. The map's planes must be packed afterwards.
pub(super) fn paint_tile(
    map: &mut Map,
    (target, id): (&Id, &Id),
    tile: &Tile,
    hexes: &[Coord],
    counts: &mut NoteCounts,
) -> Result<(), ImportError> {
    let Some(Ok(value)) = tile.properties.values.get(id.as_str()).map(|text| PlaneValue::parse(text)) else {
        counts.add(
            "cells had a plane's tile with no value that a plane can hold, and were left out",
            hexes.len(),
        );
        return Ok(());
    };
    let layer = map.add_layer(target);
    let plane = map.custom_plane_mut(layer, id);
    let code = plane.encode(value.as_ref());
    for &at in hexes {
        plane.set(at, code);
    }
    let word_count = plane.words().len();
    let plane_count = map.layer(layer).custom_planes.iter().count();
    for (limit, count) in [(limits::PLANE_WORDS, word_count), (limits::CUSTOM_PLANES, plane_count)] {
        if count > limit.max {
            return Err(ImportError::Limit(limit.error()));
        }
    }
    Ok(())
}

/// Gives a plane the spelling that its exported tile layer remembers. A damaged spelling is ignored, since it holds
/// none of the plane's values.
pub(super) fn restore_style(map: &mut Map, target: &Id, tile_layer: &Layer) {
    if let Some((layer, id)) = map.layer_index(target).zip(plane_of(&tile_layer.properties))
        && map.layer(layer).custom_planes.get(&id).is_some()
        && let Some(Ok(style)) = tile_layer.properties.doline("style").map(serde_json::from_str)
    {
        map.custom_plane_mut(layer, &id).style = Some(Arc::new(style));
    }
}
