//! Single hexes and their parts, out of any map: for tilesets and legends.

use super::line_tiles::Line;
use super::scene::Pile;
use super::tile_geometry::Mask;
use super::{Scene, ShowThrough, Stack, TileCache};
use crate::colour::Colour;
use crate::grid::{Coord, Grid};
use crate::id::Id;
use crate::map::{Content, Map, Object};

/// Something with no ground under it.
pub(crate) enum Motif<'a> {
    /// With a bit for each neighbour that it joins.
    Extra(&'a Id, u8),
    Wash(Colour),
    Object(&'a Object),
}

pub(crate) fn motif_stack(map: &Map, motif: Motif<'_>, art: &mut TileCache) -> Stack {
    let mut pile = Pile::new(art, map.rules(), Coord::default());
    match motif {
        Motif::Wash(colour) => pile.line(Line::Wash, Mask::NONE, colour),
        Motif::Object(object) => pile.object(object, map.owner_colour(&object.owner)),
        Motif::Extra(id, links) => match map.rules().extras.find(id.as_str()).map(|extra| &extra.look) {
            Some(look) => {
                let line = Line::of(look.shape).map(|line| (line, look.colour.unwrap_or(Colour::WHITE)));
                line.into_iter().for_each(|(line, colour)| pile.line(line, Mask(links), colour));
                look.pictures.iter().for_each(|name| pile.named(name, Colour::WHITE));
            }
            None => pile.named("unknown", Colour::WHITE),
        },
    }
    pile.stack
}

/// A hex among others like it.
pub(crate) fn sample_hex_stack(like: &Map, layer: &Id, content: Content, art: &mut TileCache) -> Stack {
    let grid = Grid::new(1, 1, like.grid().layout(), Default::default()).unwrap_or_default();
    let (mut map, at) = (Map::with_layers(grid, like.rules(), [layer]), Coord::default());
    let layer = map.add_layer(layer);
    let cell = map.intern(layer, content);
    map.set_cell(layer, at, cell);
    Scene::new(&map, layer, ShowThrough::NONE).stack(at, art)
}
