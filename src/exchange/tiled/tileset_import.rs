//! Loads the tilesets of a map that is being imported, and finds the tile that each gid in its layers stands for.
//!
//! A tileset that cannot be read gives a note, and never stops the import.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::model::{Tile, Tileset};
use super::properties::Properties;
use super::read_xml;
use super::terrain_sets::TerrainNames;
use crate::error::{Error, Result};
use crate::grid::Point;
use crate::text::{self, Source, Syntax};

/// The key of each tile repeats its tileset's name, so a longer name is cut.
const MAX_NAME_BYTES: usize = 500;

#[derive(Debug, thiserror::Error)]
enum ExternalTilesetError {
    #[error("the file is missing")]
    Missing,
    #[error("the file is only a Git LFS pointer; run `git lfs pull` to fetch its contents")]
    GitLfsPointer,
}

/// A tileset that is ready for looking up tiles.
struct LoadedTileset {
    set: Tileset,
    /// The file that the paths of the tileset's pictures are relative to.
    file: PathBuf,
    terrains: TerrainNames,
    /// How many tiles are cut from each picture, in a collection of pictures.
    tiles_per_image: FxHashMap<String, usize>,
}

impl LoadedTileset {
    fn new(mut set: Tileset, file: &Path) -> Rc<Self> {
        if set.properties.marks_engine_names() {
            set.change_properties(Properties::decode_engine_names);
        }
        // The picture is recorded as an input file, even if the import never needs to read it.
        if !set.image.is_empty() {
            text::note_file_read(&file.with_file_name(set.image.replace('\\', "/")));
        }
        set.tiles.sort_by_key(|tile| tile.id);
        let mut terrains = TerrainNames::default();
        for wang_set in &set.wangsets {
            terrains.add_wang_set(wang_set);
        }
        terrains.add_old_terrains(&set.terrains, set.tiles.iter().map(|tile| (tile.id, &tile.terrain[..])));
        let mut tiles_per_image = FxHashMap::default();
        for tile in set.tiles.iter().filter(|tile| tile.width > 0) {
            *tiles_per_image.entry(tile.image.clone()).or_default() += 1;
        }
        Rc::new(Self { set, file: file.to_owned(), terrains, tiles_per_image })
    }
}

/// A tileset as one map uses it.
struct Entry {
    firstgid: u32,
    name: String,
    /// The name, with `#2` and so on after it if an earlier tileset has the same one.
    unique_name: String,
    loaded: Rc<LoadedTileset>,
}

/// A tile, with the tileset that it is in.
#[derive(Clone, Copy)]
pub(super) struct FoundTile<'a> {
    entry: &'a Entry,
    /// The tile's number in its tileset.
    pub id: u32,
    /// What the tileset says of this tile, if anything.
    pub tile: Option<&'a Tile>,
}

impl<'a> FoundTile<'a> {
    pub fn set(self) -> &'a Tileset {
        &self.entry.loaded.set
    }

    /// The name of the tile in a mapping.
    pub fn key(self) -> String {
        format!("{}/{}", self.entry.unique_name, self.id)
    }

    /// The key of the same tile in the first tileset of this name, if this tileset is a later one.
    pub fn shared_key(self) -> Option<String> {
        (self.entry.name != self.entry.unique_name).then(|| format!("{}/{}", self.entry.name, self.id))
    }

    /// The tile's entry, if it names a picture of its own.
    pub fn with_own_image(self) -> Option<&'a Tile> {
        self.tile.filter(|tile| !tile.image.is_empty())
    }

    /// The picture that the tile is cut from, as its tileset names it, and the file of that tileset.
    pub fn image(self) -> (&'a str, &'a Path) {
        (self.with_own_image().map_or(&self.set().image, |tile| &tile.image), &self.entry.loaded.file)
    }

    /// The name of the tile's picture, unless other tiles are cut from that picture too.
    pub fn image_name(self) -> Option<&'a str> {
        let image = &self.with_own_image()?.image;
        let is_shared = self.entry.loaded.tiles_per_image.get(image).is_some_and(|tiles| *tiles > 1);
        Path::new(image).file_stem().filter(|_| !is_shared)?.to_str()
    }

    pub fn terrain_names(self) -> impl Iterator<Item = &'a str> {
        self.entry.loaded.terrains.of(self.id)
    }

    /// The size that the tileset states for this tile, in pixels.
    pub fn size(self) -> Point {
        let own_sizes = self
            .with_own_image()
            .map(|tile| [(tile.width, tile.height), (tile.imagewidth, tile.imageheight)]);
        let own_size = own_sizes.into_iter().flatten().find(|(width, _)| *width > 0);
        let (width, height) = own_size.unwrap_or((self.set().tilewidth, self.set().tileheight));
        Point::new(width as f32, height as f32)
    }
}

fn read_external(file: &Path) -> Result<Tileset> {
    if !file.is_file() {
        return Err(Error::new(ExternalTilesetError::Missing));
    }
    let text = text::read(file)?;
    if text.starts_with("version https://git-lfs") {
        Err(Error::new(ExternalTilesetError::GitLfsPointer))
    } else if super::is_xml(&text) {
        read_xml::tileset(&text)
    } else {
        Source::new(&text, Syntax::Json).parse_any("tileset")
    }
}

fn make_names_unique(entries: &mut [Entry]) {
    let names: BTreeSet<_> = entries.iter().map(|entry| entry.name.clone()).collect();
    let mut counts = FxHashMap::<String, usize>::default();
    for entry in entries {
        let count = counts.entry(entry.name.clone()).or_default();
        *count += 1;
        if *count > 1 {
            while names.contains(&format!("{}#{count}", entry.name)) {
                *count += 1;
            }
            entry.unique_name = format!("{}#{count}", entry.name);
        }
    }
}

/// The tilesets of one map, in the order of their `firstgid`.
pub(super) struct Catalog(Vec<Entry>);

impl Catalog {
    /// Loads the tilesets, and returns a note if any could not be read. The tiles of such a tileset can still be
    /// told apart, and be given meanings by hand.
    pub fn load(tilesets: Vec<Tileset>, map_file: &Path) -> (Self, Option<String>) {
        let mut external = FxHashMap::<PathBuf, Rc<LoadedTileset>>::default();
        let mut errors = Vec::new();
        let mut entries = Vec::new();
        for set in tilesets {
            let firstgid = set.firstgid;
            let mut name = set.name.clone();
            let loaded = if set.source.is_empty() {
                LoadedTileset::new(set, map_file)
            } else {
                let file = map_file.with_file_name(set.source.replace('\\', "/"));
                let loaded = external.entry(file).or_insert_with_key(|file| {
                    let read = read_external(file).unwrap_or_else(|error| {
                        errors.push(error.in_file(file));
                        Tileset::default()
                    });
                    LoadedTileset::new(read, file)
                });
                if !loaded.set.name.is_empty() {
                    name.clone_from(&loaded.set.name);
                } else if name.is_empty() {
                    name = loaded.file.file_stem().unwrap_or_default().to_string_lossy().into();
                }
                Rc::clone(loaded)
            };
            let name = name[..name.floor_char_boundary(MAX_NAME_BYTES)].to_owned();
            entries.push(Entry { firstgid, unique_name: name.clone(), name, loaded });
        }
        entries.sort_by_key(|entry| entry.firstgid);
        make_names_unique(&mut entries);
        let note = errors.first().map(|first| match errors.len() {
            1 => format!("a tileset cannot be read, so its tiles are only numbers: {first}"),
            count => format!(
                "{count} tilesets cannot be read, so their tiles are only numbers. The first is {first}"
            ),
        });
        (Self(entries), note)
    }

    pub fn find(&self, gid: u32) -> Option<FoundTile<'_>> {
        let entry =
            self.0[..self.0.partition_point(|entry| entry.firstgid <= gid)].last().filter(|_| gid != 0)?;
        let id = gid - entry.firstgid;
        let tiles = &entry.loaded.set.tiles;
        let tile = tiles.binary_search_by_key(&id, |tile| tile.id).ok().map(|index| &tiles[index]);
        Some(FoundTile { entry, id, tile })
    }

    /// Whether Doline wrote every tileset.
    pub fn is_all_from_doline(&self) -> bool {
        self.0.iter().all(|entry| entry.loaded.set.is_from_doline())
    }
}
