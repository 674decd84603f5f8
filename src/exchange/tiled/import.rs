//! From the model to a map. Our own tiles say what they are, and a stranger's are left to [`Stranger`].

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde::de::DeserializeOwned;

use super::guess::Guesser;
use super::model::{self, Document, Layer, Tile, Tileset};
use super::stranger::{Mapping, Stranger};
use super::tileset::GROUND;
use super::{FORMAT, Geometry, OURS, cells, objects, xml_in};
use crate::error::{Error, Position, Result};
use crate::exchange::{Notes, Opened, Opener, Tally, mods};
use crate::file::{PlayerRecord, limits};
use crate::grid::{Coord, Grid, LONGEST_SIDE, Layout, Point, Wrap};
use crate::id::Id;
use crate::map::{About, Legend, Map, Plane};
use crate::rules::{Mod, Rules, SURFACE};
use crate::text::{self, Source, Syntax};

/// One of Tiled's layers, with what it takes from the groups around it.
struct Leaf<'a> {
    layer: &'a Layer,
    /// Ours, that it belongs to.
    target: Id,
    shift: Point,
    is_visible: bool,
}

fn flatten<'a>(layers: &'a [Layer], parent: (&Id, Point, bool), rules: &Rules, all: &mut Vec<Leaf<'a>>) {
    for layer in layers {
        let by_name = rules.layers.find(Id::new(&layer.name).as_str()).map(|kind| kind.id.clone());
        let target = layer
            .properties
            .ours("layer")
            .map(Id::new)
            .filter(|id| !id.is_none())
            .or(by_name)
            .unwrap_or_else(|| parent.0.clone());
        let (shift, is_visible) =
            (parent.1 + Point::new(layer.offsetx, layer.offsety), parent.2 && layer.visible);
        all.push(Leaf { layer, target: target.clone(), shift, is_visible });
        flatten(&layer.layers, (&target, shift, is_visible), rules, all);
    }
}

struct Import<'a> {
    document: &'a Document,
    text: &'a str,
    /// Each with the file that its pictures are named from.
    tilesets: Vec<(Tileset, PathBuf)>,
    /// Tiled's column and row of our (0, 0).
    origin: [i32; 2],
    notes: Notes,
}

impl<'a> Import<'a> {
    fn fault(&self, offset: Option<usize>, cause: impl Into<String>) -> Error {
        Error { position: offset.map(|offset| Position::of_offset(self.text, offset)), ..Error::new(cause) }
    }

    fn visit(&self, layer: &Layer, each: impl FnMut([i32; 2], u32)) -> Result<()> {
        cells::visit(layer, self.document, each)
            .map_err(|cause| self.fault(layer.offset, format!("in the layer {:?}, {cause}", layer.name)))
    }

    fn add_tileset(&mut self, mut set: Tileset, path: &Path) -> Result<()> {
        let file = if set.source.is_empty() {
            path.to_owned()
        } else {
            path.with_file_name(set.source.replace('\\', "/"))
        };
        if !set.source.is_empty() {
            if !file.is_file() {
                return Err(self.fault(set.offset, format!("its tileset {} is missing", file.display())));
            }
            let parse = |text: String| {
                if text.starts_with("version https://git-lfs") {
                    Err(Error::new("it is only a pointer of Git LFS"))
                } else if super::is_xml(&text) {
                    xml_in::tileset(&text)
                } else {
                    Source::new(&text, Syntax::Json).parse_any("tileset")
                }
            };
            // Its tiles can still be told apart, and given meanings by hand.
            let read = text::read(&file).and_then(parse).unwrap_or_else(|error| {
                self.notes.push(format!(
                    "a tileset cannot be read, so its tiles are only numbers: {}",
                    error.in_file(&file)
                ));
                Tileset::default()
            });
            let name = [&read.name, &set.name].into_iter().find(|name| !name.is_empty()).cloned();
            set = Tileset {
                firstgid: set.firstgid,
                name: name.unwrap_or_else(|| file.file_stem().unwrap_or_default().to_string_lossy().into()),
                ..read
            };
        }
        set.tiles.sort_by_key(|tile| tile.id);
        self.tilesets.push((set, file));
        Ok(())
    }

    /// Its tileset, its number there, and what that says of it.
    fn tile(&self, gid: u32) -> Option<(&(Tileset, PathBuf), u32, Option<&Tile>)> {
        let found @ (set, _) = self
            .tilesets
            .iter()
            .filter(|(set, _)| set.firstgid <= gid)
            .max_by_key(|(set, _)| set.firstgid)?;
        let id = gid - set.firstgid;
        Some((
            found,
            id,
            set.tiles.binary_search_by_key(&id, |tile| tile.id).ok().map(|place| &set.tiles[place]),
        ))
    }

    fn layout(&self) -> Result<Layout> {
        let Document { orientation, staggeraxis, staggerindex, offset, .. } = self.document;
        let shape = match orientation.as_str() {
            "hexagonal" => {
                return Ok(
                    Layout::ALL[2 * usize::from(staggeraxis == "x") + usize::from(staggerindex == "even")]
                );
            }
            "orthogonal" => "square (orthogonal)",
            "isometric" => "isometric",
            "staggered" => "isometric (staggered)",
            _ => "of no known orientation",
        };
        Err(self
            .fault(*offset, format!("this map's tiles are {shape}, and Doline reads only hexagonal ones")))
    }

    /// A few compressed bytes can stand for a whole layer, so the file's size says nothing.
    fn check_size(&self, leaves: &[Leaf<'_>]) -> Result<()> {
        // A stranger's cells are all kept, so that their tiles can be given other meanings. Ours are not.
        let is_ours = |(set, _): &(Tileset, _)| set.properties.ours("format").is_some();
        let layers = if self.tilesets.iter().all(is_ours) { 256 } else { 8 };
        let cells: usize = leaves.iter().map(|leaf| cells::count(leaf.layer, self.document)).sum();
        match cells > layers * (LONGEST_SIDE as usize).pow(2) {
            true => Err(self.fault(
                self.document.offset,
                format!("it has more cells than the limit of {layers} tile layers of {LONGEST_SIDE}×{LONGEST_SIDE}"),
            )),
            false => Ok(()),
        }
    }

    /// An infinite map is cut to its cells.
    fn grid(&mut self, leaves: &[Leaf<'_>]) -> Result<Grid> {
        let (document, mut layout) = (self.document, self.layout()?);
        let (mut size, mut bounds) = ([document.width, document.height], None::<[[i32; 2]; 2]>);
        for leaf in leaves.iter().filter(|_| document.infinite) {
            self.visit(leaf.layer, |[x, y], _| {
                let [[left, top], [right, bottom]] = bounds.unwrap_or([[x, y]; 2]);
                bounds = Some([[left.min(x), top.min(y)], [right.max(x), bottom.max(y)]]);
            })?;
        }
        if let Some([first, last]) = bounds {
            (self.origin, size) =
                (first, [0, 1].map(|axis| last[axis].abs_diff(first[axis]).saturating_add(1)));
            layout = Layout::ALL[layout as usize ^ (first[usize::from(layout.is_pointy())] & 1) as usize];
            self.notes.push(format!(
                "the infinite map was cut to its cells, so Tiled's ({}, {}) is now (0, 0)",
                first[0], first[1]
            ));
        }
        let wrap = Wrap::parse(document.properties.ours("wrap").unwrap_or("none"))
            .map_err(|cause| self.fault(document.offset, cause))?;
        let wrapped = Grid::new(size[0], size[1], layout, wrap);
        self.notes.extend(
            wrapped
                .is_err()
                .then(|| "the wrap was left out, because the map's size no longer allows it".into()),
        );
        wrapped
            .or_else(|_| Grid::new(size[0], size[1], layout, Wrap::None))
            .map_err(|cause| self.fault(document.offset, cause))
    }

    fn coord(&self, grid: Grid, offset: [i32; 2]) -> Option<Coord> {
        let [column, row] =
            [0, 1].map(|axis| u32::try_from(offset[axis].checked_sub(self.origin[axis])?).ok());
        Some(Coord::new(column?, row?)).filter(|at| grid.contains(*at))
    }

    fn json<T: DeserializeOwned + Default>(&self, properties: &model::Properties, name: &str) -> Result<T> {
        let parsed = properties.ours(name).map_or_else(|| Ok(T::default()), serde_json::from_str);
        parsed.map_err(|error| {
            self.fault(self.document.offset, format!("the property {OURS}{name} is damaged: {error}"))
        })
    }

    fn about(&self, path: &Path) -> Result<About> {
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
        let mut seen = std::collections::BTreeSet::from([Id::NONE]);
        players.retain(|player| seen.insert(player.id.clone()));
        mods.retain(|path| crate::exchange::has_ending(path, Mod::ENDING));
        Ok(About {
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
            leaves
                .iter()
                .rev()
                .filter(|leaf| leaf.layer.properties.ours("layer").is_some() || leaf.target != SURFACE)
        };
        let mut seen = std::collections::BTreeSet::new();
        let ids: Vec<_> =
            standard.chain(groups().map(|leaf| &leaf.target)).filter(|id| seen.insert(*id)).collect();
        if ids.len() >= limits::LAYERS.most + usize::from(seen.contains(&Id::new(SURFACE))) {
            return Err(self.fault(self.document.offset, limits::LAYERS.refusal()));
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
            let index = map.add_layer(&leaf.target);
            let layer = map.layer_mut(index);
            (layer.properties, layer.legends) =
                (Arc::new(leaf.layer.properties.users()), Arc::new(legends.collect()));
        }
        Ok(map)
    }

    fn hexes_by_tile(&self, grid: Grid, layer: &Layer) -> Result<BTreeMap<u32, Vec<Coord>>> {
        let mut hexes = rustc_hash::FxHashMap::<_, Vec<_>>::default();
        self.visit(layer, |offset, gid| hexes.entry(gid).or_default().extend(self.coord(grid, offset)))?;
        Ok(hexes.into_iter().collect())
    }

    fn add_objects(
        &self,
        map: &mut Map,
        leaf: &Leaf<'_>,
        importer: &mut objects::Importer,
        tally: &mut Tally,
    ) -> Result<()> {
        let Document { tilewidth, tileheight, hexsidelength, .. } = *self.document;
        let geometry = Geometry {
            layout: self.layout()?,
            tile: Point::new(tilewidth as f32, tileheight as f32),
            side: hexsidelength as f32,
        };
        for object in leaf.layer.objects.iter().flatten() {
            let tile = self
                .tile(object.gid & cells::TILE_BITS)
                .and_then(|(.., tile)| tile)
                .map(|tile| &tile.properties);
            tally.add("templates were not followed", usize::from(!object.template.is_empty()));
            match geometry
                .offset_at(objects::centre(object) + leaf.shift)
                .and_then(|offset| self.coord(map.grid(), offset))
            {
                Some(at) => importer.add(map, object, tile, (&leaf.target, at), tally),
                None => tally.add("objects lay off the map, and were left out", 1),
            }
        }
        Ok(())
    }
}

/// Ground that was painted in a group of another realm goes to its own layer.
fn lay_own_tile(map: &mut Map, tile: &Tile, target: &Id, hexes: &[Coord]) {
    let (own, here) = (tile.properties.ours("layer").map(Id::new), map.add_layer(target));
    let home = own
        .as_ref()
        .and_then(|id| map.rules().layers.find(id.as_str()))
        .filter(|home| home.realm != map.layers()[here].kind.realm);
    let layer = home.map(|home| home.id.clone()).map_or(here, |home| map.add_layer(&home));
    let values = Plane::ALL.map(|plane| (plane, tile.properties.0.get(plane.id()).map(|id| Id::new(id))));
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

pub(super) fn import(mut document: Document, text: &str, path: &Path, opener: &Opener) -> Result<Opened> {
    let (tilesets, document) = (std::mem::take(&mut document.tilesets), &document);
    let mut import = Import { document, text, tilesets: Vec::new(), origin: [0; 2], notes: Notes::new() };
    import.layout()?;
    tilesets.into_iter().try_for_each(|set| import.add_tileset(set, path))?;
    let (mut about, mut mod_fault, mut leaves) = (import.about(path)?, None, Vec::new());
    let rules = mods::apply(path, &mut about.mods, &opener.rules, &mut mod_fault);
    flatten(&document.layers, (&Id::new(SURFACE), Point::ZERO, true), &rules, &mut leaves);
    import.check_size(&leaves)?;
    let grid = import.grid(&leaves)?;
    let (mut map, mut tally) = (import.blank_map(grid, &rules, &leaves)?, Tally::default());
    *map.about_mut() = about;
    let (mut importer, mut guesser, mut strokes) =
        (objects::Importer::default(), Guesser::new(&rules)?, Vec::new());
    // Objects keep their ids in the order that they were made, and what Tiled hides lies under the rest.
    leaves.iter().try_for_each(|leaf| import.add_objects(&mut map, leaf, &mut importer, &mut tally))?;
    leaves.sort_by_key(|leaf| leaf.is_visible);
    let mut objects = map.objects.iter().count();
    for leaf in &leaves {
        tally.add("image layers were left out", usize::from(leaf.layer.kind == "imagelayer"));
        for (gid, hexes) in import.hexes_by_tile(grid, leaf.layer)? {
            let lost = || {
                import.fault(
                    leaf.layer.offset,
                    format!("the layer {:?} has the tile {gid}, but no tileset has", leaf.layer.name),
                )
            };
            match import.tile(gid).ok_or_else(lost)? {
                (_, _, Some(tile)) if tile.properties.ours("class").is_some() => {
                    objects += hexes.len();
                    if objects > limits::OBJECTS.most {
                        return Err(import.fault(leaf.layer.offset, limits::OBJECTS.refusal()));
                    }
                    let tile = Some(&tile.properties);
                    hexes.iter().for_each(|at| {
                        importer.add(
                            &mut map,
                            &model::Object::default(),
                            tile,
                            (&leaf.target, *at),
                            &mut tally,
                        )
                    });
                }
                ((set, _), _, tile) if set.properties.ours("format").is_some() => {
                    tile.into_iter().for_each(|tile| lay_own_tile(&mut map, tile, &leaf.target, &hexes));
                }
                ((set, file), id, tile) => {
                    strokes.push((guesser.meet(set, file, id, tile, hexes.len()), leaf.target.clone(), hexes))
                }
            }
        }
    }
    let mut notes: Notes = import.notes.into_iter().chain(tally.notes()).collect();
    if strokes.is_empty() {
        return Ok(Opened { mod_fault, ..Opened::imported(map, notes) });
    }
    let has_holes = document.properties.ours("format").is_none();
    let (tiles, unread) = guesser.finish();
    let mut stranger = Stranger::new(map, tiles, strokes, has_holes, Mapping::beside(path));
    notes.extend(stranger.take_mapping(opener.mapping.as_deref())?.into_iter().chain(unread));
    let map = stranger.map(&stranger.mapping);
    Ok(Opened { mod_fault, stranger: Some(Arc::new(stranger)), ..Opened::imported(map, notes) })
}
