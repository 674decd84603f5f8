//! Stacks for single hexes and for their parts, apart from any place on a map. Tilesets and legends use them.

use super::line_tiles::Line;
use super::pictures::built_in;
use super::stack_builder::StackBuilder;
use super::tile_geometry::HexMask;
use super::{Scene, ShowThrough, Stack, TileCache};
use crate::colour::Colour;
use crate::grid::{Coord, Grid, Wrap};
use crate::id::Id;
use crate::map::{Content, Map, Object};

/// Something that is drawn alone, with no ground under it.
pub(crate) enum Motif<'a> {
    /// An extra, with one bit for each direction in which it joins a neighbour.
    Extra(&'a Id, u8),
    Wash(Colour),
    Object(&'a Object),
}

pub(crate) fn motif_stack(map: &Map, motif: Motif<'_>, cache: &mut TileCache) -> Stack {
    let mut builder = StackBuilder::new(cache, map.rules(), Coord::default());
    match motif {
        Motif::Wash(colour) => builder.line(Line::Wash, HexMask::NONE, colour),
        Motif::Object(object) => builder.object(object, map.owner_colour(&object.owner)),
        Motif::Extra(id, links) => match map.rules().extras.find(id.as_str()).map(|extra| &extra.look) {
            Some(look) => {
                if let Some(line) = Line::of(look.shape) {
                    builder.line(line, HexMask(links), look.colour.unwrap_or(Colour::WHITE));
                }
                builder.pictures_of(look);
            }
            None => builder.named_picture(built_in::UNKNOWN, Colour::WHITE),
        },
    }
    builder.stack
}

/// The stack of a hex with `content` that lies among others like it, on a map with the rules and the layout of `like`.
pub(crate) fn sample_hex_stack(like: &Map, layer: &Id, content: Content, cache: &mut TileCache) -> Stack {
    let grid = Grid::new(1, 1, like.grid().layout(), Wrap::None).unwrap_or_default();
    let mut map = Map::with_layers(grid, like.rules(), [layer]);
    let at = Coord::default();
    let layer = map.add_layer(layer);
    let cell = map.intern(layer, content);
    map.set_cell(layer, at, cell);
    Scene::new(&map, layer, ShowThrough::NONE).swatch_stack(at, cache)
}
