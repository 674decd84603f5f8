//! Builds the tileset of an export.
//!
//! Each tile is drawn from Doline's art, and says in its properties what it is. A tile is added when it is first asked
//! for, so the order of the calls decides the gids.

use resvg::tiny_skia::Pixmap;
use rustc_hash::FxHashMap;

use super::FORMAT;
use super::geometry::Geometry;
use super::model::{Tile, Tileset};
use super::properties::Properties;
use crate::art::{self, Motif, Stack, TileCache};
use crate::colour::Colour;
use crate::grid::Coord;
use crate::id::{Id, PlayerId};
use crate::map::{Class, Content, LayerIndex, Map, Object, Plane};

const FIRST_GID: u32 = 1;

/// The planes that a hex is made of. One tile holds them all, because they are drawn as one.
pub(super) const GROUND_PLANES: [Plane; 4] = [Plane::State, Plane::Terrain, Plane::Biome, Plane::Resource];

/// What one tile shows.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) enum TileSubject {
    Ground {
        layer: LayerIndex,
        content: Content,
    },
    /// One value of a plane that is not ground. `links` says which neighbours a road or a river joins.
    Value {
        plane: Plane,
        id: Id,
        links: u8,
    },
    Object {
        class: Class,
        kind: Id,
        owner: PlayerId,
    },
}

pub(super) struct TilesetBuilder<'a> {
    map: &'a Map,
    art: TileCache,
    gids: FxHashMap<TileSubject, u32>,
    tiles: Vec<(Tile, Stack)>,
}

impl<'a> TilesetBuilder<'a> {
    pub fn new(map: &'a Map) -> Self {
        Self { map, art: TileCache::new(map), gids: FxHashMap::default(), tiles: Vec::new() }
    }

    /// Returns the gid of the tile for the ground of a hex.
    pub fn ground(&mut self, layer: LayerIndex, whole: &Content) -> u32 {
        let mut content = Content::default();
        for plane in GROUND_PLANES {
            content[plane] = whole.stored(plane).clone();
        }
        self.gid(TileSubject::Ground { layer, content })
    }

    /// Returns the gid of the tile that shows `subject`, and adds the tile if it is new.
    pub fn gid(&mut self, subject: TileSubject) -> u32 {
        if let Some(gid) = self.gids.get(&subject) {
            return *gid;
        }
        let (tile, stack) = match &subject {
            TileSubject::Ground { layer, content } => self.ground_tile(*layer, content),
            TileSubject::Value { plane, id, links } => self.value_tile(*plane, id, *links),
            TileSubject::Object { class, kind, owner } => self.object_tile(*class, kind, owner),
        };
        let id = self.tiles.len() as u32;
        self.tiles.push((Tile { id, ..tile }, stack));
        let gid = FIRST_GID + id;
        self.gids.insert(subject, gid);
        gid
    }

    fn ground_tile(&mut self, layer: LayerIndex, content: &Content) -> (Tile, Stack) {
        let layer = self.map.layer(layer);
        let mut properties = Properties::default().with("layer", layer.id());
        for plane in GROUND_PLANES {
            if !content[plane].is_none() {
                properties.values.insert(plane.id().to_owned(), content[plane].to_string());
            }
        }
        let terrain = &content[Plane::Terrain];
        let is_plain = terrain.is_none() || (layer.is_underground() && *terrain == layer.kind.terrain);
        let kind = if is_plain { &content[Plane::State] } else { terrain };
        let stack = art::sample_hex_stack(self.map, layer.id(), content.clone(), &mut self.art);
        (Tile { kind: kind.to_string(), properties, ..Tile::default() }, stack)
    }

    fn value_tile(&mut self, plane: Plane, id: &Id, links: u8) -> (Tile, Stack) {
        let motif = if plane == Plane::Extras {
            Motif::Extra(id, links)
        } else if plane == Plane::Origin {
            Motif::Wash(Colour::WHITE)
        } else {
            Motif::Wash(self.map.owner_colour(&PlayerId::from(id)))
        };
        let mut properties = Properties::default();
        properties.values.insert(plane.id().to_owned(), id.to_string());
        let stack = art::motif_stack(self.map, motif, &mut self.art);
        (Tile { kind: id.to_string(), properties, ..Tile::default() }, stack)
    }

    fn object_tile(&mut self, class: Class, kind: &Id, owner: &PlayerId) -> (Tile, Stack) {
        let object =
            Object { owner: owner.clone(), ..Object::new(class, kind.clone(), Id::NONE, Coord::default()) };
        let properties = with_identity(&object, Properties::default().with("class", class_name(class)));
        let kind = if kind.is_none() { Id::new(class.name()) } else { kind.clone() };
        let stack = art::motif_stack(self.map, Motif::Object(&object), &mut self.art);
        (Tile { kind: kind.to_string(), properties, ..Tile::default() }, stack)
    }

    /// Returns the tileset, which names its picture as `image`, and that picture.
    pub fn finish(mut self, image: &str, geometry: Geometry) -> Option<(Tileset, Pixmap)> {
        const SPACING: u32 = 2;
        let [tilewidth, tileheight] = geometry.tile.to_array().map(|side| side as u32);
        let count = self.tiles.len() as u32;
        let columns = count.isqrt().max(16);
        let rows = count.div_ceil(columns);
        let mut sheet =
            Pixmap::new(columns * (tilewidth + SPACING) - SPACING, rows * (tileheight + SPACING) - SPACING)?;
        let stacks: Vec<_> = self.tiles.iter().map(|(_, stack)| stack).collect();
        let pictures = art::seamless_tiles(&stacks, &mut self.art, [tilewidth, tileheight]);
        for ((tile, _), pixels) in self.tiles.iter().zip(pictures) {
            let [left, top] =
                [tile.id % columns * (tilewidth + SPACING), tile.id / columns * (tileheight + SPACING)];
            for (y, row) in (top..).zip(pixels.chunks(4 * tilewidth as usize)) {
                let start = 4 * (y * sheet.width() + left) as usize;
                sheet.data_mut()[start..][..row.len()].copy_from_slice(row);
            }
        }
        let tileset = Tileset {
            firstgid: FIRST_GID,
            name: "doline".into(),
            tilewidth,
            tileheight,
            spacing: SPACING,
            tilecount: columns * rows,
            columns,
            image: image.into(),
            imagewidth: sheet.width(),
            imageheight: sheet.height(),
            properties: Properties::default().with("format", FORMAT),
            tiles: self.tiles.into_iter().map(|(tile, _)| tile).collect(),
            ..Tileset::default()
        };
        Some((tileset, sheet))
    }
}

/// Returns the type that an object of this class has in Tiled.
pub(super) fn class_name(class: Class) -> &'static str {
    match class {
        Class::Start => "start",
        Class::City => "city",
        Class::Building => "building",
        Class::Connection => "connection",
        Class::Unit => "unit",
        Class::Label => "label",
        Class::Intended => "intended",
        Class::Conflict => "conflict",
    }
}

/// Adds an object's id, kind and owner to `properties`.
pub(super) fn with_identity(object: &Object, mut properties: Properties) -> Properties {
    let ids = [("id", &object.id), ("kind", &object.kind), ("owner", &*object.owner)];
    for (name, id) in ids {
        if !id.is_none() {
            properties = properties.with(name, id);
        }
    }
    properties
}
