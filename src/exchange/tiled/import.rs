//! From the model to a map. Our own tiles say what they are, and a stranger's are left to [`ForeignTiles`].

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};
use serde::de::DeserializeOwned;

use super::foreign_tiles::{ForeignTiles, Mapping, PlacedTile, TileLayer, check_different_hexes};
use super::geometry::{Frame, Geometry};
use super::guess_tile_meanings::Guesser;
use super::model::{self, Document, Layer, Tile};
use super::properties::{PREFIX, Properties};
use super::shapes::{self, Rasterizer};
use super::tileset_export::GROUND;
use super::tileset_import::Catalog;
use super::{FORMAT, layer_data, objects};
use crate::error::{Error, Position, Result};
use crate::exchange::{Notes, OpenedMap, Opener, Tally, mods};
use crate::file::{PlayerRecord, limits};
use crate::grid::{Coord, Grid, HexSet, Layout, MAX_MAP_SIDE, Point, Wrap};
use crate::id::{Id, PlayerId};
use crate::map::{Legend, Map, Metadata, Plane};
use crate::rules::{Mod, Rules, SURFACE};
use crate::text::thousands;

/// The most different tiles that a map may use. Those that Doline exported do not count.
const MAX_DIFFERENT_TILES: usize = 65_536;

/// What one of Tiled's layers takes from the groups around it, combined with its own settings.
#[derive(Clone)]
struct Inherited {
    /// Our layer that it belongs to.
    target: Id,
    /// Its offset, in pixels.
    shift: Point,
    opacity: f32,
    is_visible: bool,
}

/// One of Tiled's layers or groups, taken out of its tree.
struct Leaf<'a> {
    layer: &'a Layer,
    inherited: Inherited,
}

fn flatten<'a>(layers: &'a [Layer], parent: &Inherited, rules: &Rules, all: &mut Vec<Leaf<'a>>) {
    for layer in layers {
        let by_name = rules.layers.find(Id::new(&layer.name).as_str()).map(|kind| kind.id.clone());
        let by_property = layer.properties.ours("layer").map(Id::new).filter(|id| !id.is_none());
        let inherited = Inherited {
            target: by_property.or(by_name).unwrap_or_else(|| parent.target.clone()),
            shift: parent.shift + Point::new(layer.offsetx, layer.offsety),
            opacity: parent.opacity * layer.opacity,
            is_visible: parent.is_visible && layer.visible,
        };
        all.push(Leaf { layer, inherited: inherited.clone() });
        flatten(&layer.layers, &inherited, rules, all);
    }
}

fn layout_of(document: &Document) -> Result<Layout, String> {
    let shape = match document.orientation.as_str() {
        "hexagonal" => {
            let (is_flat, is_even) = (document.staggeraxis == "x", document.staggerindex == "even");
            return Ok(Layout::ALL[2 * usize::from(is_flat) + usize::from(is_even)]);
        }
        "orthogonal" => "square (orthogonal)",
        "isometric" => "isometric",
        "staggered" => "isometric (staggered)",
        _ => "of no known orientation",
    };
    Err(format!("this map's tiles are {shape}, and Doline reads only hexagonal ones"))
}

/// An error at an offset in `text`, if the offset is known.
fn fault(text: &str, offset: Option<usize>, cause: impl std::fmt::Display) -> Error {
    Error { position: offset.map(|offset| Position::of_offset(text, offset)), ..Error::message(cause) }
}

struct Import<'a> {
    document: &'a Document,
    text: &'a str,
    catalog: &'a Catalog,
    geometry: Geometry,
}

impl<'a> Import<'a> {
    fn fault(&self, offset: Option<usize>, cause: impl std::fmt::Display) -> Error {
        fault(self.text, offset, cause)
    }

    /// Visits each cell that is not empty, at the column and row where its layer's offset puts it.
    fn visit(&self, leaf: &Leaf<'_>, mut each: impl FnMut([i32; 2], u32)) -> Result<()> {
        let layer = leaf.layer;
        let fault = |cause: &str| self.fault(layer.offset, format!("in the layer {:?}, {cause}", layer.name));
        let moved =
            self.geometry.cell_mover(leaf.inherited.shift).ok_or_else(|| fault("the offset is too large"))?;
        layer_data::visit(layer, self.document, |cell, gid| each(moved(cell), gid))
            .map_err(|cause| fault(&cause))
    }

    /// A few compressed bytes can stand for a whole layer, so the file's size says nothing.
    fn check_size(&self, leaves: &[Leaf<'_>]) -> Result<()> {
        // A stranger's cells are all kept, so that their tiles can be given other meanings. Ours are not.
        let layers = if self.catalog.is_all_ours() { 256 } else { 8 };
        let cells: usize = leaves.iter().map(|leaf| layer_data::count(leaf.layer, self.document)).sum();
        match cells > layers * (MAX_MAP_SIDE as usize).pow(2) {
            true => Err(self.fault(
                self.document.offset,
                format!("it has more cells than the limit of {layers} tile layers of {MAX_MAP_SIDE}×{MAX_MAP_SIDE}"),
            )),
            false => Ok(()),
        }
    }

    /// An infinite map is cut to its cells.
    fn frame(&self, leaves: &[Leaf<'_>], notes: &mut Notes) -> Result<Frame> {
        let (document, mut layout, mut origin) = (self.document, self.geometry.layout, [0; 2]);
        let (mut size, mut bounds) = ([document.width, document.height], None::<[[i32; 2]; 2]>);
        for leaf in leaves.iter().filter(|_| document.infinite) {
            self.visit(leaf, |[x, y], _| {
                let [[left, top], [right, bottom]] = bounds.unwrap_or([[x, y]; 2]);
                bounds = Some([[left.min(x), top.min(y)], [right.max(x), bottom.max(y)]]);
            })?;
        }
        if let Some([first, last]) = bounds {
            (origin, size) = (first, [0, 1].map(|axis| last[axis].abs_diff(first[axis]).saturating_add(1)));
            layout = Layout::ALL[layout as usize ^ (first[usize::from(layout.is_pointy())] & 1) as usize];
            notes.push(format!(
                "the infinite map was cut to its cells, so Tiled's ({}, {}) is now (0, 0)",
                first[0], first[1]
            ));
        }
        let wrap = Wrap::parse(document.properties.ours("wrap").unwrap_or("none"))
            .map_err(|cause| self.fault(document.offset, cause))?;
        let wrapped = Grid::new(size[0], size[1], layout, wrap);
        notes.extend(
            wrapped
                .is_err()
                .then(|| "the wrap was left out, because the map's size no longer allows it".into()),
        );
        let grid = wrapped
            .or_else(|_| Grid::new(size[0], size[1], layout, Wrap::None))
            .map_err(|cause| self.fault(document.offset, cause))?;
        Ok(Frame { grid, origin })
    }

    fn json<T: DeserializeOwned + Default>(&self, properties: &Properties, name: &str) -> Result<T> {
        let parsed = properties.ours(name).map_or_else(|| Ok(T::default()), serde_json::from_str);
        parsed.map_err(|error| {
            self.fault(self.document.offset, format!("the property {PREFIX}{name} is damaged: {error}"))
        })
    }

    fn about(&self, path: &Path) -> Result<Metadata> {
        let properties = &self.document.properties;
        if let Some(format) = properties.ours("format").filter(|format| format.parse() != Ok(FORMAT)) {
            return Err(self.fault(
                self.document.offset,
                format!("it was exported in format {format}; open it with a newer Doline"),
            ));
        }
        let [name, author, description] = ["name", "author", "description"]
            .map(|name| properties.ours(name).unwrap_or_default().to_owned());
        let (mut players, mut mods) = (
            self.json::<Vec<PlayerRecord>>(properties, "players")?,
            self.json::<Vec<PathBuf>>(properties, "mods")?,
        );
        let mut seen = std::collections::BTreeSet::from([PlayerId::NONE]);
        players.retain(|player| seen.insert(player.id.clone()));
        mods.retain(|path| crate::exchange::has_extension(path, Mod::EXTENSION));
        Ok(Metadata {
            name: if properties.ours("format").is_some() { name } else { crate::exchange::stem(path) },
            author,
            description,
            players: players.into_iter().map(Into::into).collect(),
            regions: Vec::new(),
            generated: self.json(properties, "generated")?,
            mods,
            properties: properties.users(),
        })
    }

    fn blank_map(&self, grid: Grid, rules: &Arc<Rules>, leaves: &[Leaf<'_>]) -> Result<Map> {
        let is_ours = self.document.properties.ours("format").is_some();
        let standard = rules.layers.iter().filter(|layer| layer.standard && !is_ours).map(|layer| &layer.id);
        let groups = || {
            leaves.iter().rev().filter(|leaf| {
                leaf.layer.properties.ours("layer").is_some() || leaf.inherited.target != SURFACE
            })
        };
        let mut seen = std::collections::BTreeSet::new();
        let ids: Vec<_> = standard
            .chain(groups().map(|leaf| &leaf.inherited.target))
            .filter(|id| seen.insert(*id))
            .collect();
        if ids.len() >= limits::LAYERS.max + usize::from(seen.contains(&Id::new(SURFACE))) {
            return Err(self.fault(self.document.offset, limits::LAYERS.error()));
        }
        let mut map = Map::with_layers(grid, rules, ids);
        for leaf in groups().filter(|leaf| leaf.layer.properties.ours("layer").is_some()) {
            let symbols: BTreeMap<String, Legend> = self.json(&leaf.layer.properties, "symbols")?;
            let is_sound = |legend: &Legend| {
                std::collections::BTreeSet::from_iter(legend.iter().map(|it| it.0)).len() == legend.len()
            };
            let legends = symbols
                .into_iter()
                .filter(|it| is_sound(&it.1))
                .filter_map(|(plane, legend)| Some((Plane::named(&plane)?, legend)));
            let index = map.add_layer(&leaf.inherited.target);
            let layer = map.layer_mut(index);
            (layer.properties, layer.legends) =
                (Arc::new(leaf.layer.properties.users()), Arc::new(legends.collect()));
        }
        Ok(map)
    }

    /// The hexes of each tile in a layer. `counted` gathers the tiles that count towards the limit.
    fn hexes_by_tile(
        &self,
        frame: Frame,
        leaf: &Leaf<'_>,
        counted: &mut FxHashSet<u32>,
        tally: &mut Tally,
    ) -> Result<BTreeMap<u32, Vec<Coord>>> {
        let is_ours =
            |gid| self.catalog.find(gid).is_some_and(|found| found.tile.is_some() && found.set().is_ours());
        let mut hexes = FxHashMap::<_, Vec<_>>::default();
        let mut off_map = 0;
        self.visit(leaf, |offset, gid| {
            if counted.len() > MAX_DIFFERENT_TILES {
                return;
            }
            let list = hexes.entry(gid).or_insert_with(|| {
                if !is_ours(gid) {
                    counted.insert(gid);
                }
                Vec::new()
            });
            match frame.coord(offset) {
                Some(at) => list.push(at),
                None => off_map += 1,
            }
        })?;
        if counted.len() > MAX_DIFFERENT_TILES {
            let cause =
                format!("a Tiled map uses at most {} different tiles", thousands(MAX_DIFFERENT_TILES));
            return Err(self.fault(leaf.layer.offset, cause));
        }
        tally.add("cells lay off the map, and were left out", off_map);
        Ok(hexes.into_iter().collect())
    }

    fn add_objects(
        &self,
        map: &mut Map,
        frame: Frame,
        leaves: &[Leaf<'_>],
        importer: &mut objects::Importer,
        tally: &mut Tally,
    ) -> Result<()> {
        let mut rasterizer = Rasterizer::new(self.geometry, frame);
        let mut shapes = Vec::new();
        for Leaf { layer, inherited: Inherited { target, shift, .. } } in leaves {
            for object in layer.objects.iter().flatten() {
                tally.add("templates were not followed", usize::from(!object.template.is_empty()));
                if objects::is_shape(object) {
                    let hexes =
                        rasterizer.hexes(object, *shift).map_err(|cause| self.fault(layer.offset, cause))?;
                    if !hexes.is_empty() {
                        shapes.push((object, target, hexes));
                        continue;
                    }
                }
                let found = self.catalog.find(object.gid & layer_data::TILE_BITS);
                let offset = self.geometry.offset_at(shapes::centre(object, found) + *shift);
                let tile = found.and_then(|found| found.tile).map(|tile| &tile.properties);
                match offset.and_then(|offset| frame.coord(offset)) {
                    Some(at) => importer.add(map, object, tile, (target, at), tally),
                    None => tally.add("objects lay off the map, and were left out", 1),
                }
            }
        }
        // Shapes come last, so that none takes the id of a region that was exported.
        for (object, target, hexes) in shapes {
            importer.add_shape(map, object, target, hexes, tally);
        }
        Ok(())
    }

    /// Lays our own tiles on the map. All others are counted by `guesser` and returned, from the bottom up.
    fn add_tiles(
        &self,
        map: &mut Map,
        frame: Frame,
        leaves: &[Leaf<'_>],
        importer: &mut objects::Importer,
        guesser: &mut Guesser<'a>,
        tally: &mut Tally,
    ) -> Result<Vec<TileLayer>> {
        let mut object_count = map.objects.iter().count();
        let has_other_tilesets = !self.catalog.is_all_ours();
        let mut counted = FxHashSet::default();
        let mut covered = FxHashMap::default();
        let mut layers = Vec::new();
        for leaf in leaves {
            let Leaf { layer, inherited: Inherited { target, opacity, .. } } = leaf;
            tally.add("image layers were left out", usize::from(layer.kind == "imagelayer"));
            let covered = covered.entry(target).or_insert_with(|| HexSet::new(frame.grid));
            let mut cells = Vec::new();
            for (gid, hexes) in self.hexes_by_tile(frame, leaf, &mut counted, tally)? {
                let Some(found) = self.catalog.find(gid) else {
                    let cause = format!("the layer {:?} has the tile {gid}, but no tileset has", layer.name);
                    return Err(self.fault(layer.offset, cause));
                };
                if let Some(tile) = found.tile.filter(|tile| tile.properties.ours("class").is_some()) {
                    object_count += hexes.len();
                    if object_count > limits::OBJECTS.max {
                        return Err(self.fault(layer.offset, limits::OBJECTS.error()));
                    }
                    for at in hexes {
                        importer.add(
                            map,
                            &model::Object::default(),
                            Some(&tile.properties),
                            (target, at),
                            tally,
                        );
                    }
                    continue;
                }
                let mut on_top = 0;
                // Only a guess needs to know what lies below, and our own tiles need no guess.
                if has_other_tilesets {
                    for at in &hexes {
                        on_top += usize::from(!covered.insert(*at));
                    }
                }
                if !found.set().is_ours() {
                    let (tile, usage) = guesser.usage(gid, found);
                    usage.hexes += hexes.len();
                    usage.hexes_on_top += on_top;
                    usage.faint_hexes_on_top += if *opacity < 0.5 { on_top } else { 0 };
                    cells.extend(
                        hexes.iter().map(|at| PlacedTile { tile, hex: frame.grid.index(*at) as u32 }),
                    );
                } else if let Some(tile) = found.tile {
                    lay_own_tile(map, tile, target, &hexes);
                    check_different_hexes(map)?;
                }
            }
            if !cells.is_empty() {
                cells.shrink_to_fit();
                layers.push(TileLayer { target: target.clone(), cells });
            }
        }
        Ok(layers)
    }
}

/// How many of the user's properties on the map, its layers and its objects were not strings.
fn count_typed_properties(document: &Document, leaves: &[Leaf<'_>]) -> usize {
    let objects = leaves.iter().flat_map(|leaf| leaf.layer.objects.iter().flatten());
    let properties = leaves.iter().map(|leaf| &leaf.layer.properties).chain(objects.map(|it| &it.properties));
    properties.chain([&document.properties]).map(|properties| properties.typed_count).sum()
}

/// Ground that was painted in a group of another realm goes to its own layer.
fn lay_own_tile(map: &mut Map, tile: &Tile, target: &Id, hexes: &[Coord]) {
    let (own, here) = (tile.properties.ours("layer").map(Id::new), map.add_layer(target));
    let home = own
        .as_ref()
        .and_then(|id| map.rules().layers.find(id.as_str()))
        .filter(|home| home.realm != map.layer(here).kind.realm);
    let layer = home.map(|home| home.id.clone()).map_or(here, |home| map.add_layer(&home));
    let values =
        Plane::ALL.map(|plane| (plane, tile.properties.values.get(plane.id()).map(|id| Id::new(id))));
    map.rewrite(layer, hexes.iter().copied(), |content| {
        for (plane, value) in &values {
            match value {
                Some(id) if plane.is_set() => content[*plane] = content[*plane].with(id.as_str()),
                Some(id) => content[*plane] = id.clone(),
                None if own.is_some() && GROUND.contains(plane) => content[*plane] = Id::NONE,
                None => {}
            }
        }
    });
}

pub(super) fn import(mut document: Document, text: &str, path: &Path, opener: &Opener) -> Result<OpenedMap> {
    let layout = layout_of(&document).map_err(|cause| fault(text, document.offset, cause))?;
    if document.properties.marks_engine_names() {
        document.change_properties(Properties::decode_engine_names);
    }
    let (catalog, unread_tilesets) = Catalog::load(std::mem::take(&mut document.tilesets), path);
    let mut notes = Notes::from_iter(unread_tilesets);
    let import =
        Import { document: &document, text, catalog: &catalog, geometry: Geometry::of(&document, layout) };
    let (mut about, mut mod_error, mut leaves) = (import.about(path)?, None, Vec::new());
    let rules = mods::apply(path, &mut about.mods, &opener.rules, &mut mod_error);
    let top = Inherited { target: Id::new(SURFACE), shift: Point::ZERO, opacity: 1.0, is_visible: true };
    flatten(&document.layers, &top, &rules, &mut leaves);
    import.check_size(&leaves)?;
    let frame = import.frame(&leaves, &mut notes)?;
    let mut map = import.blank_map(frame.grid, &rules, &leaves)?;
    *map.metadata_mut() = about;

    let mut tally = Tally::default();
    tally.add(
        "the types of properties were lost, and their values are now text",
        count_typed_properties(&document, &leaves),
    );
    let mut importer = objects::Importer::default();
    let mut guesser = Guesser::new(&rules)?;
    // Objects keep their ids in the order that they were made, and what Tiled hides lies under the rest.
    import.add_objects(&mut map, frame, &leaves, &mut importer, &mut tally)?;
    leaves.sort_by_key(|leaf| leaf.inherited.is_visible);
    let layers = import.add_tiles(&mut map, frame, &leaves, &mut importer, &mut guesser, &mut tally)?;
    notes.extend(tally.notes());
    if layers.is_empty() {
        return Ok(OpenedMap { mod_error, ..OpenedMap::imported(map, notes) });
    }

    let has_holes = document.properties.ours("format").is_none();
    let (tiles, unread_pictures) = guesser.finish(import.geometry.pitch().element_product());
    let mut foreign_tiles = ForeignTiles::new(map, tiles, layers, has_holes, Mapping::beside(path));
    notes.extend(foreign_tiles.take_mapping(opener.mapping.as_deref())?);
    notes.extend(unread_pictures);
    let map = foreign_tiles.build_map(&foreign_tiles.mapping)?;
    Ok(OpenedMap {
        mod_error,
        foreign_tiles: Some(Arc::new(foreign_tiles)),
        ..OpenedMap::imported(map, notes)
    })
}
