//! The tiles that stacks are made of.
//!
//! A tile gets a slot when a stack first uses it, and keeps that slot for as long as the cache lives. Tiles are drawn
//! in the order of their slots, either at once or on a background thread, so the drawn tiles are always the first
//! slots. A tile that no mod can change is drawn only once, and every cache of the process then shares its pixels.

use std::sync::mpsc::{self, Receiver, TryRecvError};
use std::sync::{Arc, LazyLock, Mutex, PoisonError};

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::Stack;
use super::bridge_tiles::Span;
use super::contour_tiles::{Contour, ContourField};
use super::line_tiles::{self, Line};
use super::pictures::{Picture, Variant};
use super::river_tiles::{River, draw_outflow};
use super::scatter::{Clump, Scatter};
use super::tile_geometry::{HexMask, Pixels, TILE_SIDE};
use super::wall_tiles::{Wall, draw_trim};
use crate::grid::{Hex, Layout};
use crate::map::Map;
use crate::rules::ModPictures;

/// The number of sizes in which each tile is kept. Each is half as wide as the one before.
pub(crate) const MIP_LEVELS: usize = 5;

/// The most looks that one cache draws with sprites. Each such look takes fewer than 80 tiles.
const MAX_SCATTERS: usize = 128;

/// The pixels of a tile in each of its sizes.
pub(crate) type DrawnTile = Arc<[Pixels; MIP_LEVELS]>;

/// The tiles that no mod can change, with whether their hexes are pointy.
static SHARED_TILES: LazyLock<Mutex<FxHashMap<(Tile, bool), DrawnTile>>> = LazyLock::new(Mutex::default);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Tile {
    Contour(Contour, HexMask),
    Line(Line, HexMask),
    Wall(Wall),
    /// The line that marks the chosen hexes as one owner's caves.
    Trim(HexMask),
    River(River),
    /// The water of a river in the sea, by the direction that it comes from and by its size.
    Outflow(u8, u8),
    /// The part of a clump that lies on the hex that is this step from the clump's own.
    Piece(Clump, Hex),
    /// The bridge of a road or of a railroad. In one cache, each of the two always has the same picture.
    Bridge(Line, Variant, Span),
    Picture(Variant),
    /// A picture as it looks at the bottom of a breach.
    Sunken(Variant),
}

impl Tile {
    fn draw(self, layout: Layout, mod_pictures: &ModPictures) -> DrawnTile {
        let is_shared = match self {
            Self::Contour(..)
            | Self::Line(..)
            | Self::Wall(_)
            | Self::Trim(_)
            | Self::River(_)
            | Self::Outflow(..) => true,
            Self::Piece(clump, _) => matches!(clump.scatter.sprites, Picture::BuiltIn(_)),
            Self::Bridge(..) => false,
            Self::Picture(variant) | Self::Sunken(variant) => variant.is_built_in(),
        };
        if !is_shared {
            return Arc::new(self.draw_anew(layout, mod_pictures));
        }
        let shared_tiles = || SHARED_TILES.lock().unwrap_or_else(PoisonError::into_inner);
        let key = (self, layout.is_pointy());
        if let Some(drawn) = shared_tiles().get(&key) {
            return Arc::clone(drawn);
        }
        let drawn = Arc::new(self.draw_anew(layout, mod_pictures));
        shared_tiles().insert(key, Arc::clone(&drawn));
        drawn
    }

    fn draw_anew(self, layout: Layout, mod_pictures: &ModPictures) -> [Pixels; MIP_LEVELS] {
        mip_levels(match self {
            Self::Contour(contour, mask) => ContourField::of(layout).draw(contour, mask),
            Self::Line(line, mask) => line_tiles::draw(line, mask, layout),
            Self::Wall(wall) => wall.draw(layout),
            Self::Outflow(direction, size) => draw_outflow(direction, size, layout),
            Self::Trim(mask) => draw_trim(mask, layout),
            Self::River(river) => river.draw(layout).unwrap_or_else(|| vec![[0; 4]; TILE_SIDE * TILE_SIDE]),
            Self::Piece(clump, step) => {
                let variants = clump.scatter.sprites.variants(mod_pictures).into_iter();
                let drawn: Vec<_> =
                    variants.map(|variant| Self::Picture(variant).draw(layout, mod_pictures)).collect();
                clump.draw_piece(step, layout, &drawn.iter().map(|levels| &levels[..]).collect::<Vec<_>>())
            }
            Self::Bridge(_, variant, span) => span.draw(&variant.draw(mod_pictures), layout),
            Self::Picture(variant) => variant.draw(mod_pictures),
            Self::Sunken(variant) => sunken(&variant.draw(mod_pictures)),
        })
    }

    /// A small number that no other tile has, by which the common tiles are found quickly.
    fn key(self) -> Option<usize> {
        const MASKS: usize = 128;
        /// Contours and lines each have fewer kinds than this.
        const MAX_KINDS: usize = 16;
        const FIRST_LINE: usize = MAX_KINDS * MASKS;
        const FIRST_WALL: usize = 2 * MAX_KINDS * MASKS;
        const FIRST_BRIDGE: usize = FIRST_WALL + 2 * MASKS;
        const FIRST_PICTURE: usize = FIRST_BRIDGE + 2 * Span::KEYS;
        Some(match self {
            Self::Contour(contour, mask) => contour.key() * MASKS + usize::from(mask.0),
            Self::Line(line, mask) => FIRST_LINE + line.key() * MASKS + usize::from(mask.0),
            Self::Wall(wall) => FIRST_WALL + wall.key()?,
            Self::Bridge(line, _, span) => FIRST_BRIDGE + 2 * span.key() + usize::from(line == Line::Rail),
            Self::Picture(variant) => FIRST_PICTURE + 2 * variant.0,
            Self::Sunken(variant) => FIRST_PICTURE + 2 * variant.0 + 1,
            Self::Trim(_) | Self::River(_) | Self::Outflow(..) | Self::Piece(..) => return None,
        })
    }
}

/// The tiles of a cache by slot, without their pixels. Another cache can take them over.
pub(crate) struct TileList(Vec<Tile>);

/// The tiles that have been used so far, for one orientation of hex and one ruleset's pictures.
pub(crate) struct TileCache {
    pub(super) layout: Layout,
    mod_pictures: Arc<ModPictures>,
    /// The slot of each tile, by [`Tile::key`]. The limit on the pictures of mods keeps the keys below 26,000.
    slots: Vec<Option<u16>>,
    /// The slots of the tiles that have no key.
    other_slots: FxHashMap<Tile, u16>,
    scatters: Vec<Scatter>,
    tiles: Vec<Tile>,
    drawn: Vec<DrawnTile>,
    /// The tiles after those in `drawn`, in order, from the thread that is drawing them.
    incoming: Option<Receiver<DrawnTile>>,
}

impl TileCache {
    pub fn new(map: &Map) -> Self {
        Self {
            layout: map.grid().layout(),
            mod_pictures: Arc::clone(&map.rules().pictures),
            slots: Vec::new(),
            other_slots: FxHashMap::default(),
            scatters: Vec::new(),
            tiles: Vec::new(),
            drawn: Vec::new(),
            incoming: None,
        }
    }

    /// Whether the cache's tiles are right for `map`.
    pub fn suits(&self, map: &Map) -> bool {
        let pictures = &map.rules().pictures;
        self.layout.is_pointy() == map.grid().layout().is_pointy()
            && (Arc::ptr_eq(&self.mod_pictures, pictures)
                || self.mod_pictures.is_empty() && pictures.is_empty())
    }

    pub(super) fn slot(&mut self, tile: Tile) -> usize {
        let add = || {
            self.tiles.push(tile);
            self.tiles.len() as u16 - 1
        };
        let Some(key) = tile.key() else {
            return usize::from(*self.other_slots.entry(tile).or_insert_with(add));
        };
        if key >= self.slots.len() {
            self.slots.resize(key + 1, None);
        }
        usize::from(*self.slots[key].get_or_insert_with(add))
    }

    /// Whether the cache has the pieces of `scatter`, or room for them. If not, the look's plain pictures are drawn
    /// instead.
    pub(super) fn has_room_for(&mut self, scatter: Scatter) -> bool {
        if self.scatters.contains(&scatter) {
            return true;
        }
        let has_room = self.scatters.len() < MAX_SCATTERS;
        if has_room {
            self.scatters.push(scatter);
        }
        has_room
    }

    pub fn into_list(self) -> TileList {
        TileList(self.tiles)
    }

    /// For each tile of another cache, its slot in this cache. Both caches must suit the same maps.
    pub fn slots_of(&mut self, list: &TileList) -> Vec<usize> {
        list.0.iter().map(|tile| self.slot(*tile)).collect()
    }

    /// Draws every tile that has a slot, and waits for that. Returns the tiles by slot and by level.
    pub fn draw_all(&mut self) -> &[DrawnTile] {
        if let Some(incoming) = self.incoming.take() {
            self.drawn.extend(incoming);
        }
        if !self.is_drawn() {
            let new = self.tiles[self.drawn.len()..]
                .par_iter()
                .map(|tile| tile.draw(self.layout, &self.mod_pictures));
            self.drawn.extend(new.collect::<Vec<_>>());
        }
        &self.drawn
    }

    /// The tiles that have been drawn so far, by slot and by level.
    pub fn drawn_tiles(&self) -> &[DrawnTile] {
        &self.drawn
    }

    /// The number of tiles that have a slot, whether or not they are drawn.
    pub fn slot_count(&self) -> usize {
        self.tiles.len()
    }

    pub fn is_drawn(&self) -> bool {
        self.drawn.len() == self.tiles.len()
    }

    pub fn has_drawn(&self, stack: &Stack) -> bool {
        self.is_drawn() || stack.tiles().all(|(slot, _)| slot < self.drawn.len())
    }

    /// Collects the tiles that the background thread has finished, and starts a thread for any that remain. That thread
    /// calls `wake` when it is done. This never waits.
    pub fn draw_in_background(&mut self, wake: impl FnOnce() + Send + 'static) {
        while let Some(incoming) = &self.incoming {
            match incoming.try_recv() {
                Ok(tile) => self.drawn.push(tile),
                Err(TryRecvError::Empty) if !self.is_drawn() => return,
                Err(TryRecvError::Empty | TryRecvError::Disconnected) => self.incoming = None,
            }
        }
        if !self.is_drawn() {
            let wanted = self.tiles[self.drawn.len()..].to_vec();
            let layout = self.layout;
            let mod_pictures = Arc::clone(&self.mod_pictures);
            let (sender, incoming) = mpsc::channel();
            self.incoming = Some(incoming);
            // On rayon's threads the drawing would queue behind a job. If the thread cannot start, the next call tries
            // again.
            let _ = std::thread::Builder::new().spawn(move || {
                for tile in wanted {
                    if sender.send(tile.draw(layout, &mod_pictures)).is_err() {
                        break;
                    }
                }
                drop(sender);
                wake();
            });
        }
    }
}

/// A tile at half its size, which fits within the rim of a breach, and in a shadow that deepens towards its foot.
fn sunken(pixels: &[[u8; 4]]) -> Pixels {
    const SIDE: usize = TILE_SIDE / 2;
    const MARGIN: usize = (TILE_SIDE - SIDE) / 2;
    let mut tile = vec![[0; 4]; TILE_SIDE * TILE_SIDE];
    for (index, [red, green, blue, alpha]) in halved(pixels, TILE_SIDE).into_iter().enumerate() {
        let (column, row) = (index % SIDE, index / SIDE);
        let light = 1.0 - 0.6 * row as f32 / SIDE as f32;
        let [red, green, blue] = [red, green, blue].map(|channel| (f32::from(channel) * light) as u8);
        tile[(MARGIN + row) * TILE_SIDE + MARGIN + column] = [red, green, blue, alpha];
    }
    tile
}

fn mip_levels(mut pixels: Pixels) -> [Pixels; MIP_LEVELS] {
    std::array::from_fn(|level| {
        let smaller = halved(&pixels, TILE_SIDE >> level);
        std::mem::replace(&mut pixels, smaller)
    })
}

/// Scales a picture that is `width` pixels wide to half its size. Both its sides must be even.
pub(crate) fn halved(pixels: &[[u8; 4]], width: usize) -> Vec<[u8; 4]> {
    let mut smaller = Vec::with_capacity(pixels.len() / 4);
    for rows in pixels.chunks_exact(2 * width) {
        let (upper, lower) = rows.split_at(width);
        smaller.extend(upper.chunks_exact(2).zip(lower.chunks_exact(2)).map(|(upper, lower)| {
            let word = u32::from_le_bytes;
            // Two channels are averaged at a time, each in 16 bits so that its sum fits.
            let four = [word(upper[0]), word(upper[1]), word(lower[0]), word(lower[1])];
            let mean = |shift: u32| {
                let part = |pixel: usize| four[pixel] >> shift & 0x00ff_00ff;
                ((part(0) + part(1) + part(2) + part(3) + 0x0002_0002) >> 2 & 0x00ff_00ff) << shift
            };
            (mean(0) | mean(8)).to_le_bytes()
        }));
    }
    smaller
}
