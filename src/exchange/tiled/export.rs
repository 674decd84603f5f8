//! A map as Tiled's: a group for each layer, with its ground, its other planes and its objects.

use resvg::tiny_skia::Pixmap;
use rustc_hash::FxHashSet;

use super::geometry::Geometry;
use super::model::{Document, Layer};
use super::properties::Properties;
use super::tileset_export::{Subject, Tiles};
use super::{FORMAT, layer_data, objects};
use crate::error::{Error, Result};
use crate::exchange::TileMeaning;
use crate::file::{PlayerRecord, legends};
use crate::grid::{Coord, Point};
use crate::id::{Id, PlayerId};
use crate::map::{Class, LayerIndex, Map, Paint, Plane};
use crate::rules::Realm;
use crate::text::stored_path;

fn json(value: &impl serde::Serialize) -> String {
    serde_json::to_string(value).unwrap_or_default()
}

/// The most kinds of ground, of extra and of connection that get a tile although the map does not use them.
const MAX_PALETTE_TILES: usize = 8192;

/// So that all that the ruleset has for its layers can be painted in Tiled.
fn add_palette(map: &Map, tiles: &mut Tiles<'_>) {
    let (rules, mut scratch) = (map.rules(), map.blank_copy());
    for (index, layer) in map.indexed_layers() {
        let fits = |plane: Plane, id: &Id| match plane {
            Plane::Biome => {
                rules.biomes.find(id.as_str()).is_some_and(|biome| biome.layers.contains(layer.id()))
            }
            _ => plane != Plane::Extras && TileMeaning::realm(plane, id, rules) == layer.kind.realm,
        };
        let grounds = TileMeaning::ids(rules).filter(|(plane, id)| fits(*plane, id));
        for (plane, id) in grounds.take(MAX_PALETTE_TILES / map.layers().len()) {
            let holder = || {
                let resource = rules.resources.find(id.as_str())?;
                rules.terrains.iter().find(|terrain| terrain.can_hold(resource))
            };
            let base = match plane {
                Plane::Biome => Some(Paint::Put(Plane::State, rules.siege.dug_state.clone())),
                Plane::Resource => holder().map(|terrain| Paint::Put(Plane::Terrain, terrain.id.clone())),
                _ => None,
            };
            let cell = base
                .into_iter()
                .chain([Paint::Put(plane, id.clone())])
                .fold(layer.blank(), |cell, paint| scratch.painted(index, cell, &paint));
            tiles.ground(index, &scratch.kind(cell).content);
        }
    }
    let extras = rules.extras.ids().take(MAX_PALETTE_TILES).map(|id| (Plane::Extras, id));
    for (plane, id) in extras.chain(map.metadata().players.iter().map(|player| (Plane::Owner, &*player.id))) {
        tiles.gid(Subject::Value { plane, id: id.clone(), links: 0 });
    }
    for kind in rules.connections.ids().take(MAX_PALETTE_TILES) {
        tiles.gid(Subject::Object { class: Class::Connection, kind: kind.clone(), owner: PlayerId::NONE });
    }
}

/// For each kind of hex on the layer, the members of a plane from the bottom up.
fn members(map: &Map, census: &[usize], plane: Plane) -> Vec<Vec<Id>> {
    let order = |id: &Id| plane.entry(map.rules(), id.as_str()).map(|entry| entry.look.shape.height());
    let of_kind = |(kind, count): (&std::sync::Arc<crate::map::HexKind>, &usize)| {
        let value = Some(&kind.content[plane]).filter(|value| *count > 0 && !value.is_none());
        let mut ids: Vec<_> = if plane.is_set() {
            value.into_iter().flat_map(Id::members).map(Id::new).collect()
        } else {
            value.into_iter().cloned().collect()
        };
        ids.sort_by_key(order);
        ids
    };
    map.kinds().iter().zip(census).map(of_kind).collect()
}

fn tile_layers(map: &Map, index: LayerIndex, tiles: &mut Tiles<'_>) -> std::io::Result<Vec<Layer>> {
    let (grid, census, cell) =
        (map.grid(), map.count_kinds(index), |at: Coord| map.layer(index).cell(at).index());
    let named = |name: String| Layer {
        kind: "tilelayer".into(),
        name,
        width: grid.width(),
        height: grid.height(),
        ..Layer::default()
    };
    let grounds: Vec<_> = map
        .kinds()
        .iter()
        .zip(&census)
        .map(|(kind, count)| if *count > 0 { tiles.ground(index, &kind.content) } else { 0 })
        .collect();
    let mut layers = vec![layer_data::encode(
        grid.coords().map(|at| grounds[cell(at)]).collect(),
        named("ground".into()),
    )?];
    for plane in [Plane::Extras, Plane::Owner, Plane::Origin, Plane::Discovered] {
        let (members, is_shown) = (members(map, &census, plane), plane <= Plane::Owner);
        let joins =
            |id: &Id| plane.entry(map.rules(), id.as_str()).is_some_and(|entry| entry.look.shape.is_line());
        let lines: FxHashSet<_> = map.rules().extras.ids().filter(|id| joins(id)).collect();
        for height in 0..members.iter().map(Vec::len).fold(usize::from(is_shown), usize::max) {
            let gid = |at: Coord| {
                let Some(id) = members[cell(at)].get(height) else { return 0 };
                let has_line = |next| members[cell(next)].contains(id);
                let links = if lines.contains(&id) { crate::art::line_links(grid, at, has_line) } else { 0 };
                tiles.gid(Subject::Value { plane, id: id.clone(), links })
            };
            let name = if height == 0 { plane.id().into() } else { format!("{} {}", plane.id(), height + 1) };
            let layer = Layer {
                visible: is_shown,
                opacity: if plane == Plane::Extras { 1.0 } else { 0.25 },
                ..named(name)
            };
            layers.push(layer_data::encode(grid.coords().map(gid).collect(), layer)?);
        }
    }
    Ok(layers)
}

fn object_layer(name: &str, objects: impl Iterator<Item = super::model::Object>) -> Layer {
    Layer {
        kind: "objectgroup".into(),
        name: name.into(),
        draworder: "topdown".into(),
        objects: Some(objects.collect()),
        ..Layer::default()
    }
}

fn group(map: &Map, index: LayerIndex, geometry: Geometry, tiles: &mut Tiles<'_>) -> Result<Layer> {
    let own = map.layer(index);
    let mut layers = tile_layers(map, index, tiles).map_err(|error| Error::message(error.to_string()))?;
    let here = map.objects.iter().filter(|object| object.layer == *own.id());
    layers.push(object_layer("objects", here.map(|object| objects::export(object, map, geometry, tiles))));
    // Many engines find a layer by its name alone.
    layers.iter_mut().for_each(|layer| layer.name = format!("{} {}", own.id(), layer.name));
    let symbols = std::collections::BTreeMap::from_iter(
        legends(map, index).into_iter().map(|(plane, legend)| (plane.id(), legend)),
    );
    let properties =
        Properties::of_user(&own.properties).with("layer", own.id()).with("symbols", json(&symbols));
    Ok(Layer {
        kind: "group".into(),
        name: own.id().to_string(),
        visible: own.kind.realm != Realm::Ether,
        properties,
        layers,
        ..Layer::default()
    })
}

fn number(layers: &mut [Layer], next: &mut [u32; 2]) {
    let take = |next: &mut u32| std::mem::replace(next, *next + 1);
    for layer in layers {
        layer.id = take(&mut next[0]);
        layer.objects.iter_mut().flatten().for_each(|object| object.id = take(&mut next[1]));
        number(&mut layer.layers, next);
    }
}

/// With the picture of its tiles, which is to be saved as `image`.
pub(super) fn export(map: &Map, image: &str) -> Result<(Document, Pixmap)> {
    let (grid, layout, about, mut tiles) = (map.grid(), map.grid().layout(), map.metadata(), Tiles::new(map));
    let geometry = Geometry {
        layout,
        tile: if layout.is_pointy() { Point::new(56.0, 64.0) } else { Point::new(64.0, 56.0) },
        side: 32.0,
    };
    add_palette(map, &mut tiles);
    // Tiled draws the last on top.
    let mut layers = map
        .layer_indices()
        .rev()
        .map(|layer| group(map, layer, geometry, &mut tiles))
        .collect::<Result<Vec<_>>>()?;
    layers.push(object_layer(
        "regions",
        about.regions.iter().map(|region| objects::export_region(region, map, geometry)),
    ));
    let mut next = [1; 2];
    number(&mut layers, &mut next);
    let (tileset, sheet) =
        tiles.finish(image, geometry).ok_or_else(|| Error::message("its tiles cannot be drawn"))?;
    let mods = about.mods.iter().map(|path| stored_path(path));
    let properties = Properties::of_user(&about.properties)
        .with("format", FORMAT)
        .with("name", &about.name)
        .with("author", &about.author)
        .with("description", &about.description)
        .with("wrap", grid.wrap().id())
        .with("players", json(&Vec::from_iter(about.players.iter().cloned().map(PlayerRecord::from))))
        .with("mods", json(&Vec::from_iter(mods)))
        .with("generated", about.generated.as_ref().map(json).unwrap_or_default());
    let document = Document {
        kind: "map".into(),
        version: "1.8".into(),
        // Some readers need this, and take it for the release of Tiled whose files this one is like.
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
        nextlayerid: next[0],
        nextobjectid: next[1],
        properties,
        tilesets: vec![tileset],
        layers,
        ..Document::default()
    };
    Ok((document, sheet))
}
