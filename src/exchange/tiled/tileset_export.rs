//! The tileset that an export brings: each tile drawn from our art, and saying in its properties what it is.

use resvg::tiny_skia::Pixmap;
use rustc_hash::FxHashMap;

use super::FORMAT;
use super::geometry::Geometry;
use super::model::{Tile, Tileset};
use super::properties::Properties;
use crate::art::{self, Motif, Stack, TileCache};
use crate::colour::Colour;
use crate::exchange::picture::paste;
use crate::grid::Coord;
use crate::id::{Id, PlayerId};
use crate::map::{Class, Content, LayerIndex, Map, Object, Plane};

/// What a hex is made of. One tile holds them all, because they are drawn as one.
pub(super) const GROUND: [Plane; 4] = [Plane::State, Plane::Terrain, Plane::Biome, Plane::Resource];

#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) enum Subject {
    Ground {
        layer: LayerIndex,
        content: Content,
    },
    /// With the neighbours that a road or a river joins.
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

pub(super) struct Tiles<'a> {
    map: &'a Map,
    art: TileCache,
    gids: FxHashMap<Subject, u32>,
    tiles: Vec<(Tile, Stack)>,
}

impl<'a> Tiles<'a> {
    pub fn new(map: &'a Map) -> Self {
        Self { map, art: TileCache::new(map), gids: FxHashMap::default(), tiles: Vec::new() }
    }

    pub fn ground(&mut self, layer: LayerIndex, whole: &Content) -> u32 {
        let mut content = Content::default();
        GROUND.into_iter().for_each(|plane| content[plane] = whole.stored(plane).clone());
        self.gid(Subject::Ground { layer, content })
    }

    pub fn gid(&mut self, subject: Subject) -> u32 {
        self.gids.get(&subject).copied().unwrap_or_else(|| {
            let (kind, properties, stack) = self.describe(&subject);
            self.tiles.push((
                Tile { id: self.tiles.len() as u32, kind: kind.to_string(), properties, ..Tile::default() },
                stack,
            ));
            *self.gids.entry(subject).or_insert(self.tiles.len() as u32)
        })
    }

    fn describe(&mut self, subject: &Subject) -> (Id, Properties, Stack) {
        let (map, art) = (self.map, &mut self.art);
        let property = |plane: Plane, id: &Id| (plane.id().to_owned(), id.to_string());
        match subject {
            Subject::Ground { layer, content } => {
                let planes = GROUND
                    .into_iter()
                    .filter(|plane| !content[*plane].is_none())
                    .map(|plane| property(plane, &content[plane]));
                let own = map.layer(*layer);
                let is_plain = content[Plane::Terrain].is_none()
                    || own.is_underground() && content[Plane::Terrain] == own.kind.terrain;
                let kind = content[if is_plain { Plane::State } else { Plane::Terrain }].clone();
                (
                    kind,
                    Properties::from(crate::map::Properties::from_iter(planes)).with("layer", own.id()),
                    art::sample_hex_stack(map, own.id(), content.clone(), art),
                )
            }
            Subject::Value { plane, id, links } => {
                let motif = match plane {
                    Plane::Extras => Motif::Extra(id, *links),
                    Plane::Origin => Motif::Wash(Colour::WHITE),
                    _ => Motif::Wash(map.owner_colour(&id.into())),
                };
                (
                    id.clone(),
                    crate::map::Properties::from([property(*plane, id)]).into(),
                    art::motif_stack(map, motif, art),
                )
            }
            Subject::Object { class, kind, owner } => {
                let object = Object {
                    owner: owner.clone(),
                    ..Object::new(*class, kind.clone(), Id::NONE, Coord::default())
                };
                let properties = naming(&object, Properties::default().with("class", class_name(*class)));
                (
                    if kind.is_none() { Id::new(class.name()) } else { kind.clone() },
                    properties,
                    art::motif_stack(map, Motif::Object(&object), art),
                )
            }
        }
    }

    pub fn finish(mut self, image: &str, geometry: Geometry) -> Option<(Tileset, Pixmap)> {
        const SPACING: u32 = 2;
        let ([tilewidth, tileheight], count) =
            (geometry.tile.to_array().map(|side| side as u32), self.tiles.len() as u32);
        let columns = count.isqrt().max(16);
        let rows = count.div_ceil(columns);
        let mut sheet =
            Pixmap::new(columns * (tilewidth + SPACING) - SPACING, rows * (tileheight + SPACING) - SPACING)?;
        for (tile, stack) in &self.tiles {
            let corner =
                [tile.id % columns * (tilewidth + SPACING), tile.id / columns * (tileheight + SPACING)];
            paste(
                &mut sheet,
                art::seamless_tile(stack, &mut self.art, [tilewidth, tileheight]),
                [tilewidth, tileheight],
                corner.map(|it| it as f32),
            );
        }
        let tileset = Tileset {
            firstgid: 1,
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

pub(super) fn class_name(class: Class) -> &'static str {
    ["start", "city", "building", "connection", "unit", "label", "intended", "conflict"][class as usize]
}

/// Adds the ids that say what it is.
pub(super) fn naming(object: &crate::map::Object, properties: Properties) -> Properties {
    let ids = [("id", &object.id), ("kind", &object.kind), ("owner", &*object.owner)];
    ids.into_iter().filter(|(_, id)| !id.is_none()).fold(properties, |all, (name, id)| all.with(name, id))
}
