//! Converts a map into the [model](super::model) of a Tiled map.
//!
//! Each layer becomes a group, with tile layers for its ground and its other planes, and an object layer. Regions are in
//! an object layer of their own.

use std::collections::BTreeMap;

use resvg::tiny_skia::Pixmap;

use super::error::ExportError;
use super::geometry::Geometry;
use super::model::{self, Document, Layer};
use super::properties::Properties;
use super::references;
use super::tile_layers::tile_layers;
use super::tileset_export::{TileSubject, TilesetBuilder};
use super::{FORMAT, SCENARIO_FORMAT, objects};
use crate::error::{Error, Result};
use crate::exchange::TileMeaning;
use crate::file::{PlayerRecord, legends};
use crate::grid::Point;
use crate::id::{Id, PlayerId};
use crate::map::{Class, Holder, LayerIndex, Map, Paint, Plane};
use crate::rules::Realm;
use crate::text::stored_path;

fn json(value: &impl serde::Serialize) -> String {
    serde_json::to_string(value).unwrap_or_default()
}

/// The most kinds of ground, of extra and of connection that get a tile although the map does not use them.
const MAX_PALETTE_TILES: usize = 8192;

/// Whether a value of the ruleset can be the ground of a hex on `layer`.
fn is_ground_for(map: &Map, layer: LayerIndex, plane: Plane, id: &Id) -> bool {
    let layer = map.layer(layer);
    if plane == Plane::Biome {
        return map.rules().biomes.find(id.as_str()).is_some_and(|biome| biome.layers.contains(layer.id()));
    }
    plane != Plane::Extras && TileMeaning::realm(plane, id, map.rules()) == layer.kind.realm
}

/// Returns what a blank hex needs before it can take a value: a hollow for a biome, and a terrain for a resource.
fn prerequisite(map: &Map, plane: Plane, id: &Id) -> Option<Paint> {
    let rules = map.rules();
    match plane {
        Plane::Biome => Some(Paint::Put(Plane::State, rules.siege.dug_state.clone())),
        Plane::Resource => {
            let resource = rules.resources.find(id.as_str())?;
            let terrain = rules.terrains.iter().find(|terrain| terrain.can_hold(resource))?;
            Some(Paint::Put(Plane::Terrain, terrain.id.clone()))
        }
        Plane::State | Plane::Terrain | Plane::Extras | Plane::Owner | Plane::Origin | Plane::Discovered => {
            None
        }
    }
}

/// Adds a tile for all that the ruleset has for the map's layers, so that it can be painted in Tiled.
fn add_palette(map: &Map, tiles: &mut TilesetBuilder<'_>) {
    let rules = map.rules();
    let mut scratch = map.blank_copy();
    for (index, layer) in map.indexed_layers() {
        let grounds = TileMeaning::ids(rules).filter(|(plane, id)| is_ground_for(map, index, *plane, id));
        for (plane, id) in grounds.take(MAX_PALETTE_TILES / map.layers().len()) {
            let mut cell = layer.blank();
            if let Some(paint) = prerequisite(map, plane, id) {
                cell = scratch.painted(index, cell, &paint);
            }
            cell = scratch.painted(index, cell, &Paint::Put(plane, id.clone()));
            tiles.ground(index, &scratch.kind(cell).content);
        }
    }
    let extras = rules.extras.ids().take(MAX_PALETTE_TILES).map(|id| (Plane::Extras, id));
    for (plane, id) in extras.chain(map.metadata().players.iter().map(|player| (Plane::Owner, &*player.id))) {
        tiles.gid(TileSubject::Value { plane, id: id.clone(), links: 0 });
    }
    for kind in rules.connections.ids().take(MAX_PALETTE_TILES) {
        tiles.gid(TileSubject::Object {
            class: Class::Connection,
            kind: kind.clone(),
            owner: PlayerId::NONE,
        });
    }
}

fn object_layer(name: &str, objects: impl Iterator<Item = model::Object>) -> Layer {
    Layer {
        kind: "objectgroup".into(),
        name: name.into(),
        draworder: "topdown".into(),
        objects: Some(objects.collect()),
        ..Layer::default()
    }
}

fn group(map: &Map, index: LayerIndex, geometry: Geometry, tiles: &mut TilesetBuilder<'_>) -> Result<Layer> {
    let own = map.layer(index);
    let mut layers = tile_layers(map, index, tiles).map_err(Error::new)?;
    let here = map.objects.iter().filter(|object| object.layer == *own.id());
    layers.push(object_layer("objects", here.map(|object| objects::export(object, map, geometry, tiles))));
    // Many engines find a layer by its name alone.
    for layer in &mut layers {
        layer.name = format!("{} {}", own.id(), layer.name);
    }
    let symbols: BTreeMap<_, _> =
        legends(map, index).into_iter().map(|(plane, legend)| (plane.id(), legend)).collect();
    let properties = Properties::from_user_properties(&own.properties, Holder::Layer, map)
        .with("layer", own.id())
        .with("symbols", json(&symbols));
    Ok(Layer {
        kind: "group".into(),
        name: own.id().to_string(),
        visible: own.kind.realm != Realm::Ether,
        properties,
        layers,
        ..Layer::default()
    })
}

/// The next free ids of layers and of objects, which Tiled counts from 1.
struct NextIds {
    layer: u32,
    object: u32,
}

fn assign_ids(layers: &mut [Layer], next: &mut NextIds) {
    for layer in layers {
        layer.id = next.layer;
        next.layer += 1;
        for object in layer.objects.iter_mut().flatten() {
            object.id = next.object;
            next.object += 1;
        }
        assign_ids(&mut layer.layers, next);
    }
}

/// Returns the Tiled map and the picture of its tiles, which the map names as `image`.
pub(super) fn export(map: &Map, image: &str) -> Result<(Document, Pixmap)> {
    let grid = map.grid();
    let layout = grid.layout();
    let metadata = map.metadata();
    let mut tiles = TilesetBuilder::new(map);
    let geometry = Geometry {
        layout,
        tile: if layout.is_pointy() { Point::new(56.0, 64.0) } else { Point::new(64.0, 56.0) },
        side: 32.0,
    };
    add_palette(map, &mut tiles);
    // Tiled draws the last layer on top.
    let mut layers = map
        .layer_indices()
        .rev()
        .map(|layer| group(map, layer, geometry, &mut tiles))
        .collect::<Result<Vec<_>>>()?;
    layers.push(object_layer(
        "regions",
        metadata.regions.iter().map(|region| objects::export_region(region, map, geometry)),
    ));
    let mut next = NextIds { layer: 1, object: 1 };
    assign_ids(&mut layers, &mut next);
    let (tileset, sheet) =
        tiles.finish(image, geometry).ok_or_else(|| Error::new(ExportError::CannotDrawTiles))?;
    let mods: Vec<_> = metadata.mods.iter().map(|path| stored_path(path)).collect();
    let players: Vec<_> = metadata.players.iter().cloned().map(PlayerRecord::from).collect();
    let properties = Properties::from_user_properties(&metadata.properties, Holder::Map, map)
        .with("format", if metadata.has_scenario_data() { SCENARIO_FORMAT } else { FORMAT })
        .with("name", &metadata.name)
        .with("author", &metadata.author)
        .with("description", &metadata.description)
        .with("wrap", grid.wrap().id())
        .with("players", json(&players))
        .with(
            "scenario",
            Some(&metadata.scenario).filter(|scenario| !scenario.is_empty()).map(json).unwrap_or_default(),
        )
        .with("mods", json(&mods))
        .with(
            "types",
            Some(&metadata.property_types).filter(|types| !types.is_empty()).map(json).unwrap_or_default(),
        )
        .with("generated", metadata.generated.as_ref().map(json).unwrap_or_default());
    let mut document = Document {
        kind: "map".into(),
        version: "1.8".into(),
        // Some readers require a version. They take it for the release of Tiled whose files this export resembles.
        tiledversion: "1.8.2".into(),
        orientation: "hexagonal".into(),
        renderorder: "right-down".into(),
        width: grid.width(),
        height: grid.height(),
        tilewidth: tileset.tilewidth,
        tileheight: tileset.tileheight,
        hexsidelength: geometry.side as u32,
        staggeraxis: if layout.is_pointy() { "y" } else { "x" }.into(),
        staggerindex: if layout.shifts_odd() { "odd" } else { "even" }.into(),
        nextlayerid: next.layer,
        nextobjectid: next.object,
        properties,
        tilesets: vec![tileset],
        layers,
        ..Document::default()
    };
    references::to_numbers(&mut document);
    Ok((document, sheet))
}
