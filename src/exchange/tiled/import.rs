//! Converts the [model](super::model) of a Tiled map into a map.
//!
//! Tiles that Doline exported say what they are, and are painted at once. Foreign tiles are handed to [`ForeignTiles`].
//! Sizes are checked before any cell is decompressed.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};
use serde::de::DeserializeOwned;

use super::error::{ImportError, OtherOrientation};
use super::foreign_tiles::{ForeignTiles, Mapping, PlacedTile, TileLayer, check_different_hexes};
use super::geometry::{Geometry, MapArea};
use super::guess_tile_meanings::Guesser;
use super::model::{self, Document, Layer};
use super::own_tiles::{self, RowPainter};
use super::properties::Properties;
use super::shapes::{self, Rasterizer};
use super::tileset_import::Catalog;
use super::{FORMAT, SCENARIO_FORMAT, custom_planes, layer_data, objects, references};
use crate::error::{Error, Position, Result};
use crate::exchange::{NoteCounts, Notes, OpenedMap, Opener, mods};
use crate::file::{PlayerRecord, limits};
use crate::grid::{Coord, Grid, HexSet, Layout, MAX_MAP_SIDE, Point, Wrap};
use crate::id::Id;
use crate::map::{Legend, Map, Metadata, Plane, Scenario};
use crate::rules::{Mod, Rules, SURFACE};

/// The most different tiles that a map may use. Those that Doline exported do not count.
const MAX_DIFFERENT_TILES: usize = 65_536;

/// What one of Tiled's layers takes from the groups around it, combined with its own settings.
#[derive(Clone)]
struct Inherited {
    /// The layer of Doline's map that this Tiled layer belongs to.
    target: Id,
    /// The layer's offset, in pixels.
    shift: Point,
    opacity: f32,
    is_visible: bool,
}

/// One of Tiled's layers or groups, taken out of its tree.
struct FlatLayer<'a> {
    layer: &'a Layer,
    inherited: Inherited,
}

fn flatten<'a>(layers: &'a [Layer], parent: &Inherited, rules: &Rules, all: &mut Vec<FlatLayer<'a>>) {
    for layer in layers {
        let by_name = rules.layers.find(Id::new(&layer.name).as_str()).map(|kind| kind.id.clone());
        let by_property = layer.properties.doline("layer").map(Id::new).filter(|id| !id.is_none());
        let inherited = Inherited {
            target: by_property.or(by_name).unwrap_or_else(|| parent.target.clone()),
            shift: parent.shift + Point::new(layer.offsetx, layer.offsety),
            opacity: parent.opacity * layer.opacity,
            is_visible: parent.is_visible && layer.visible,
        };
        all.push(FlatLayer { layer, inherited: inherited.clone() });
        flatten(&layer.layers, &inherited, rules, all);
    }
}

fn layout_of(document: &Document) -> Result<Layout, OtherOrientation> {
    match document.orientation.as_str() {
        "hexagonal" => Ok(match (document.staggeraxis.as_str(), document.staggerindex.as_str()) {
            ("x", "even") => Layout::EvenQ,
            ("x", _) => Layout::OddQ,
            (_, "even") => Layout::EvenR,
            _ => Layout::OddR,
        }),
        "orthogonal" => Err(OtherOrientation::Orthogonal),
        "isometric" => Err(OtherOrientation::Isometric),
        "staggered" => Err(OtherOrientation::Staggered),
        _ => Err(OtherOrientation::Unknown),
    }
}

/// Returns the layout that shifts the lines that `layout` does not.
fn with_other_lines_shifted(layout: Layout) -> Layout {
    match layout {
        Layout::OddR => Layout::EvenR,
        Layout::EvenR => Layout::OddR,
        Layout::OddQ => Layout::EvenQ,
        Layout::EvenQ => Layout::OddQ,
    }
}

/// Places an error at an offset in `text`, if the offset is known.
fn error_at(text: &str, offset: Option<usize>, cause: ImportError) -> Error {
    match offset {
        Some(offset) => Error::at(Position::of_offset(text, offset), cause),
        None => Error::new(cause),
    }
}

struct Import<'a> {
    document: &'a Document,
    text: &'a str,
    catalog: &'a Catalog,
    geometry: Geometry,
}

impl<'a> Import<'a> {
    fn error_at(&self, offset: Option<usize>, cause: ImportError) -> Error {
        error_at(self.text, offset, cause)
    }

    fn error_at_root(&self, cause: ImportError) -> Error {
        self.error_at(self.document.offset, cause)
    }

    /// Visits each cell that is not empty, at the column and row where its layer's offset puts it.
    fn visit(&self, flat: &FlatLayer<'_>, mut each: impl FnMut([i32; 2], u32)) -> Result<()> {
        let layer = flat.layer;
        let Some(moved) = self.geometry.cell_mover(flat.inherited.shift) else {
            return Err(
                self.error_at(layer.offset, ImportError::OffsetTooLarge { layer: layer.name.clone() })
            );
        };
        layer_data::visit(layer, self.document, |cell, gid| each(moved(cell), gid)).map_err(|cause| {
            self.error_at(layer.offset, ImportError::LayerData { layer: layer.name.clone(), cause })
        })
    }

    /// Limits the number of cells. The file's size is no such limit, since a few compressed bytes can stand for a whole
    /// layer.
    fn check_size(&self, flat_layers: &[FlatLayer<'_>]) -> Result<()> {
        // The cells of foreign tiles are all kept in memory, so that they can be given other meanings.
        let max_layers = if self.catalog.is_all_from_doline() { 256 } else { 8 };
        let cells: usize = flat_layers.iter().map(|flat| layer_data::count(flat.layer, self.document)).sum();
        if cells > max_layers * (MAX_MAP_SIDE as usize).pow(2) {
            return Err(self.error_at_root(ImportError::TooManyCells { max_layers }));
        }
        Ok(())
    }

    /// Returns the least and the greatest column and row of any cell, if there is one.
    fn cell_bounds(&self, flat_layers: &[FlatLayer<'_>]) -> Result<Option<[[i32; 2]; 2]>> {
        let mut bounds: Option<[[i32; 2]; 2]> = None;
        for flat in flat_layers {
            self.visit(flat, |[x, y], _| {
                let [[left, top], [right, bottom]] = bounds.unwrap_or([[x, y]; 2]);
                bounds = Some([[left.min(x), top.min(y)], [right.max(x), bottom.max(y)]]);
            })?;
        }
        Ok(bounds)
    }

    /// Returns the part of Tiled's columns and rows that becomes the map. An infinite map is cut to its cells.
    fn area(&self, flat_layers: &[FlatLayer<'_>], notes: &mut Notes) -> Result<MapArea> {
        let document = self.document;
        let mut layout = self.geometry.layout;
        let mut origin = [0; 2];
        let mut size = [document.width, document.height];
        if document.infinite
            && let Some([first, last]) = self.cell_bounds(flat_layers)?
        {
            origin = first;
            size = [0, 1].map(|axis| last[axis].abs_diff(first[axis]).saturating_add(1));
            let first_staggered_line = if layout.is_pointy() { first[1] } else { first[0] };
            if first_staggered_line % 2 != 0 {
                layout = with_other_lines_shifted(layout);
            }
            notes.push(format!(
                "the infinite map was cropped to the cells that it uses, so Tiled's ({}, {}) is now (0, 0)",
                first[0], first[1]
            ));
        }
        let wrap = Wrap::parse(document.properties.doline("wrap").unwrap_or("none"))
            .map_err(|error| self.error_at_root(ImportError::Wrap(error)))?;
        if let Ok(grid) = Grid::new(size[0], size[1], layout, wrap) {
            return Ok(MapArea { grid, origin });
        }
        notes.push("the wrap was left out, because the map's size no longer allows it".into());
        let grid = Grid::new(size[0], size[1], layout, Wrap::None)
            .map_err(|error| self.error_at_root(ImportError::Grid(error)))?;
        Ok(MapArea { grid, origin })
    }

    /// Parses one of Doline's own properties that holds JSON. A missing one gives the default.
    fn json<T: DeserializeOwned + Default>(&self, properties: &Properties, name: &'static str) -> Result<T> {
        let Some(text) = properties.doline(name) else { return Ok(T::default()) };
        serde_json::from_str(text)
            .map_err(|cause| self.error_at_root(ImportError::DamagedProperty { name, cause }))
    }

    fn scenario(&self, properties: &Properties) -> Result<Scenario> {
        let name = "scenario";
        let scenario: Scenario = self.json(properties, name)?;
        let objectives = scenario.objectives.iter().map(|objective| ("objective", &objective.id));
        let triggers = scenario.triggers.iter().map(|trigger| ("trigger", &trigger.id));
        let mut seen = BTreeSet::new();
        for (noun, id) in objectives.chain(triggers) {
            if id.is_none() || !seen.insert((noun, id)) {
                let cause = serde::de::Error::custom(format!(
                    "each {noun} needs an id of its own, and \"{id}\" is not one"
                ));
                return Err(self.error_at_root(ImportError::DamagedProperty { name, cause }));
            }
        }
        Ok(scenario)
    }

    fn metadata(&self, path: &Path) -> Result<Metadata> {
        let properties = &self.document.properties;
        let format = properties.doline("format");
        if let Some(format) = format.filter(|format| !matches!(format.parse(), Ok(FORMAT | SCENARIO_FORMAT)))
        {
            return Err(self.error_at_root(ImportError::NewerFormat { format: format.to_owned() }));
        }
        let text = |name| properties.doline(name).unwrap_or_default().to_owned();
        let mut players: Vec<PlayerRecord> = self.json(properties, "players")?;
        let mut seen = BTreeSet::new();
        players.retain(|player| !player.id.is_none() && seen.insert(player.id.clone()));
        let scenario = self.scenario(properties)?;
        let mut mods: Vec<PathBuf> = self.json(properties, "mods")?;
        mods.retain(|path| Mod::has_name_of_one(path));
        Ok(Metadata {
            name: if format.is_some() { text("name") } else { crate::exchange::stem(path) },
            author: text("author"),
            description: text("description"),
            players: players.into_iter().map(Into::into).collect(),
            regions: Vec::new(),
            scenario,
            generated: self.json(properties, "generated")?,
            mods,
            properties: properties.user_properties(),
            property_types: self.json(properties, "types")?,
        })
    }

    /// Returns the legends that an exported group remembers, without any that gives one symbol two meanings.
    fn legends(&self, group: &Layer) -> Result<Vec<(Plane, Legend)>> {
        let mut legends = Vec::new();
        for (plane, legend) in self.json::<BTreeMap<String, Legend>>(&group.properties, "symbols")? {
            let symbols: BTreeSet<_> = legend.iter().map(|(symbol, _)| *symbol).collect();
            if symbols.len() == legend.len()
                && let Some(plane) = Plane::named(&plane)
            {
                legends.push((plane, legend));
            }
        }
        Ok(legends)
    }

    /// Returns an empty map with the layers that the file has. A foreign map gets the standard layers too.
    fn blank_map(&self, grid: Grid, rules: &Arc<Rules>, flat_layers: &[FlatLayer<'_>]) -> Result<Map> {
        let is_foreign = self.document.properties.doline("format").is_none();
        let standard =
            rules.layers.iter().filter(|layer| layer.standard && is_foreign).map(|layer| &layer.id);
        let is_exported_group = |flat: &FlatLayer<'_>| flat.layer.properties.doline("layer").is_some();
        let groups = flat_layers
            .iter()
            .rev()
            .filter(|flat| is_exported_group(flat) || flat.inherited.target != SURFACE);
        let mut seen = BTreeSet::new();
        let ids: Vec<_> =
            standard.chain(groups.map(|flat| &flat.inherited.target)).filter(|id| seen.insert(*id)).collect();
        // Every map has a surface, whether or not the file names it.
        let layer_count = ids.len() + usize::from(!seen.contains(&Id::new(SURFACE)));
        if layer_count > limits::LAYERS.max {
            return Err(self.error_at_root(ImportError::Limit(limits::LAYERS.error())));
        }
        let mut map = Map::with_layers(grid, rules, ids);
        for group in flat_layers.iter().rev().filter(|flat| is_exported_group(flat)) {
            let legends = self.legends(group.layer)?;
            let index = map.add_layer(&group.inherited.target);
            let layer = map.layer_mut(index);
            layer.properties = Arc::new(group.layer.properties.user_properties());
            layer.legends = Arc::new(legends.into_iter().collect());
        }
        Ok(map)
    }

    /// Paints what it can of a layer at once, and returns the hexes of each other tile. `counted` gathers the tiles that
    /// count towards the limit.
    fn hexes_by_tile(
        &self,
        map: &mut Map,
        area: MapArea,
        flat: &FlatLayer<'_>,
        counted: &mut FxHashSet<u32>,
        counts: &mut NoteCounts,
    ) -> Result<BTreeMap<u32, Vec<Coord>>> {
        let is_from_doline = |gid| {
            self.catalog.find(gid).is_some_and(|found| found.tile.is_some() && found.set().is_from_doline())
        };
        let mut hexes = FxHashMap::<_, Vec<_>>::default();
        let mut off_map = 0;
        // A guess about a foreign tile needs to know all that lies under it, and an infinite map does not come in rows.
        let can_paint = self.catalog.is_all_from_doline() && !self.document.infinite;
        let layer = map.layer_index(&flat.inherited.target).filter(|_| can_paint);
        let mut painter = layer.map(|layer| RowPainter::new(map, layer, self.catalog));
        self.visit(flat, |offset, gid| {
            let at = area.coord(offset);
            if painter.as_mut().zip(at).is_some_and(|(painter, at)| painter.paint(at, gid)) {
                return;
            }
            if counted.len() > MAX_DIFFERENT_TILES {
                return;
            }
            let list = hexes.entry(gid).or_insert_with(|| {
                if !is_from_doline(gid) {
                    counted.insert(gid);
                }
                Vec::new()
            });
            match at {
                Some(at) => list.push(at),
                None => off_map += 1,
            }
        })?;
        if let Some(mut painter) = painter {
            painter.write_row();
            check_different_hexes(map)?;
        }
        if counted.len() > MAX_DIFFERENT_TILES {
            let cause = ImportError::TooManyDifferentTiles { max: MAX_DIFFERENT_TILES };
            return Err(self.error_at(flat.layer.offset, cause));
        }
        counts.add("cells lay off the map, and were left out", off_map);
        Ok(hexes.into_iter().collect())
    }

    fn add_objects(
        &self,
        map: &mut Map,
        area: MapArea,
        flat_layers: &[FlatLayer<'_>],
        importer: &mut objects::Importer,
        counts: &mut NoteCounts,
    ) -> Result<()> {
        let mut rasterizer = Rasterizer::new(self.geometry, area);
        let mut shapes = Vec::new();
        for FlatLayer { layer, inherited: Inherited { target, shift, .. } } in flat_layers {
            for object in layer.objects.iter().flatten() {
                counts.add("templates were not followed", usize::from(!object.template.is_empty()));
                if objects::is_shape(object) {
                    let hexes = rasterizer
                        .hexes(object, *shift)
                        .map_err(|cause| self.error_at(layer.offset, cause))?;
                    if !hexes.is_empty() {
                        shapes.push((object, target, hexes));
                        continue;
                    }
                }
                let found = self.catalog.find(object.gid & layer_data::TILE_BITS);
                let offset = self.geometry.offset_at(shapes::centre(object, found) + *shift);
                let tile = found.and_then(|found| found.tile).map(|tile| &tile.properties);
                match offset.and_then(|offset| area.coord(offset)) {
                    Some(at) => importer.add(map, object, tile, (target, at), counts),
                    None => counts.add("objects lay off the map, and were left out", 1),
                }
            }
        }
        // Shapes come last, so that none takes the id of a region that was exported.
        for (object, target, hexes) in shapes {
            importer.add_shape(map, object, target, hexes, counts);
        }
        Ok(())
    }

    /// Paints Doline's own tiles on the map. All others are counted by `guesser` and returned, from the bottom up.
    fn add_tiles(
        &self,
        map: &mut Map,
        area: MapArea,
        flat_layers: &[FlatLayer<'_>],
        importer: &mut objects::Importer,
        guesser: &mut Guesser<'a>,
        counts: &mut NoteCounts,
    ) -> Result<Vec<TileLayer>> {
        let mut object_count = map.objects.iter().count();
        let has_other_tilesets = !self.catalog.is_all_from_doline();
        let mut counted = FxHashSet::default();
        let mut covered = FxHashMap::default();
        let mut layers = Vec::new();
        for flat in flat_layers {
            let FlatLayer { layer, inherited: Inherited { target, opacity, .. } } = flat;
            counts.add("image layers were left out", usize::from(layer.kind == "imagelayer"));
            let covered = covered.entry(target).or_insert_with(|| HexSet::new(area.grid));
            let mut cells = Vec::new();
            for (gid, hexes) in self.hexes_by_tile(map, area, flat, &mut counted, counts)? {
                let Some(found) = self.catalog.find(gid) else {
                    let cause = ImportError::UnknownTile { layer: layer.name.clone(), gid };
                    return Err(self.error_at(layer.offset, cause));
                };
                if let Some(tile) = found.tile.filter(|tile| tile.properties.doline("class").is_some()) {
                    object_count += hexes.len();
                    if object_count > limits::OBJECTS.max {
                        return Err(self.error_at(layer.offset, ImportError::Limit(limits::OBJECTS.error())));
                    }
                    for at in hexes {
                        importer.add(
                            map,
                            &model::Object::default(),
                            Some(&tile.properties),
                            (target, at),
                            counts,
                        );
                    }
                    continue;
                }
                let mut on_top = 0;
                // Only a guess needs to know what lies below, and Doline's own tiles need no guess.
                if has_other_tilesets {
                    for at in &hexes {
                        on_top += usize::from(!covered.insert(*at));
                    }
                }
                if !found.set().is_from_doline() {
                    let (tile, usage) = guesser.usage(gid, found);
                    usage.hexes += hexes.len();
                    usage.hexes_on_top += on_top;
                    if *opacity < 0.5 {
                        usage.faint_hexes_on_top += on_top;
                    }
                    cells
                        .extend(hexes.iter().map(|at| PlacedTile { tile, hex: area.grid.index(*at) as u32 }));
                } else if let Some(tile) = found.tile
                    && let Some(plane) = custom_planes::plane_of(&tile.properties)
                {
                    custom_planes::paint_tile(map, (target, &plane), tile, &hexes, counts)
                        .map_err(|cause| self.error_at(layer.offset, cause))?;
                } else if let Some(tile) = found.tile {
                    own_tiles::paint(map, tile, target, &hexes);
                    check_different_hexes(map)?;
                }
            }
            map.pack_custom_planes();
            custom_planes::restore_style(map, target, layer);
            if !cells.is_empty() {
                cells.shrink_to_fit();
                layers.push(TileLayer { target: target.clone(), cells });
            }
        }
        Ok(layers)
    }
}

/// Records in `types` the Tiled types that cannot be told from the values alone, for the properties of the map, of its
/// exported groups and of its objects.
fn note_types(
    document: &Document,
    layers: &[FlatLayer<'_>],
    rules: &Rules,
    types: &mut crate::map::Properties,
) {
    document.properties.note_types(rules, types);
    for FlatLayer { layer, .. } in layers {
        if layer.properties.doline("layer").is_some() {
            layer.properties.note_types(rules, types);
        }
        for object in layer.objects.iter().flatten() {
            object.properties.note_types(rules, types);
        }
    }
}

pub(super) fn import(mut document: Document, text: &str, path: &Path, opener: &Opener) -> Result<OpenedMap> {
    let layout = layout_of(&document)
        .map_err(|cause| error_at(text, document.offset, ImportError::NotHexagonal(cause)))?;
    if document.properties.marks_engine_names() {
        document.change_properties(Properties::decode_engine_names);
    }
    references::to_ids(&mut document);
    let (catalog, unread_tilesets) = Catalog::load(std::mem::take(&mut document.tilesets), path);
    let mut notes = Notes::new();
    notes.extend(unread_tilesets);
    let import =
        Import { document: &document, text, catalog: &catalog, geometry: Geometry::of(&document, layout) };
    let mut metadata = import.metadata(path)?;
    let mut mod_error = None;
    let rules = mods::apply(path, &mut metadata.mods, &opener.rules, &mut mod_error);
    let top = Inherited { target: Id::new(SURFACE), shift: Point::ZERO, opacity: 1.0, is_visible: true };
    let mut flat_layers = Vec::new();
    flatten(&document.layers, &top, &rules, &mut flat_layers);
    import.check_size(&flat_layers)?;
    let area = import.area(&flat_layers, &mut notes)?;
    let mut map = import.blank_map(area.grid, &rules, &flat_layers)?;
    note_types(&document, &flat_layers, &rules, &mut metadata.property_types);
    *map.metadata_mut() = metadata;

    let mut counts = NoteCounts::default();
    let mut importer = objects::Importer::default();
    let mut guesser = Guesser::new(&rules)?;
    // Objects are added in the file's order, so that they keep their ids. The layers are then sorted, so that tiles
    // that Tiled hides lie under the visible ones.
    import.add_objects(&mut map, area, &flat_layers, &mut importer, &mut counts)?;
    flat_layers.sort_by_key(|flat| flat.inherited.is_visible);
    let layers = import.add_tiles(&mut map, area, &flat_layers, &mut importer, &mut guesser, &mut counts)?;
    notes.extend(counts.notes());
    map.normalise_field_keys();
    if layers.is_empty() {
        return Ok(OpenedMap { mod_error, ..OpenedMap::imported(map, notes) });
    }

    let has_holes = document.properties.doline("format").is_none();
    let (tiles, unread_pictures) = guesser.finish(import.geometry.pitch().element_product());
    let mut foreign_tiles = ForeignTiles::new(map, tiles, layers, has_holes, Mapping::beside(path));
    notes.extend(foreign_tiles.load_mapping(opener.mapping.as_deref())?);
    notes.extend(unread_pictures);
    let map = foreign_tiles.build_map(&foreign_tiles.mapping)?;
    Ok(OpenedMap {
        mod_error,
        foreign_tiles: Some(Arc::new(foreign_tiles)),
        ..OpenedMap::imported(map, notes)
    })
}
