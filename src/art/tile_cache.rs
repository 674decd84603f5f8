//! The tiles that stacks are made of, each drawn when it is first needed.

use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, TryRecvError};

use rayon::prelude::*;

use super::Stack;
use super::contour_tiles::{Contour, Field};
use super::line_tiles::{self, Line};
use super::pictures::Picture;
use super::tile_geometry::{Mask, Pixels, TILE_SIDE};
use crate::grid::Layout;
use crate::map::Map;
use crate::rules::ModPicture;

/// Each level is half as wide as the one before.
pub(crate) const MIP_LEVELS: usize = 5;

#[derive(Clone, Copy, Debug)]
pub(super) enum Tile {
    Contour(Contour, Mask),
    Line(Line, Mask),
    Picture(Picture, usize),
    /// A picture as it looks at the bottom of a breach.
    Sunken(Picture, usize),
}

impl Tile {
    fn draw(self, layout: Layout, of_mods: &[Arc<ModPicture>]) -> [Pixels; MIP_LEVELS] {
        levels(match self {
            Self::Contour(contour, mask) => Field::of(layout).draw(contour, mask),
            Self::Line(line, mask) => line_tiles::draw(line, mask, layout),
            Self::Picture(picture, variant) => picture.draw(variant, of_mods),
            Self::Sunken(picture, variant) => sunken(&picture.draw(variant, of_mods)),
        })
    }

    /// A small number that is this tile's alone.
    fn code(self) -> usize {
        const MASKS: usize = 128;
        const PICTURES: usize = (Contour::COUNT + Line::COUNT) * MASKS;
        match self {
            Self::Contour(contour, mask) => contour as usize * MASKS + usize::from(mask.0),
            Self::Line(line, mask) => (Contour::COUNT + line as usize) * MASKS + usize::from(mask.0),
            Self::Picture(picture, variant) => PICTURES + 2 * picture.code(variant),
            Self::Sunken(picture, variant) => PICTURES + 2 * picture.code(variant) + 1,
        }
    }
}

/// The tiles met so far for one orientation of hex and one ruleset's pictures. A tile keeps its slot for good.
pub(crate) struct TileCache {
    pub(super) layout: Layout,
    of_mods: Vec<Arc<ModPicture>>,
    slots: Vec<Option<u16>>,
    tiles: Vec<Tile>,
    drawn: Vec<[Pixels; MIP_LEVELS]>,
    /// The next ones, in order, from the thread that is drawing them.
    coming: Option<Receiver<[Pixels; MIP_LEVELS]>>,
}

impl TileCache {
    pub fn new(map: &Map) -> Self {
        let (layout, of_mods) = (map.grid().layout(), map.rules().pictures.clone());
        let (slots, tiles, drawn, coming) = Default::default();
        Self { layout, of_mods, slots, tiles, drawn, coming }
    }

    pub fn suits(&self, map: &Map) -> bool {
        self.layout.is_pointy() == map.grid().layout().is_pointy()
            && self.of_mods.iter().map(Arc::as_ptr).eq(map.rules().pictures.iter().map(Arc::as_ptr))
    }

    pub(super) fn slot(&mut self, tile: Tile) -> usize {
        let code = tile.code();
        if code >= self.slots.len() {
            self.slots.resize(code + 1, None);
        }
        usize::from(*self.slots[code].get_or_insert_with(|| {
            self.tiles.push(tile);
            self.tiles.len() as u16 - 1
        }))
    }

    /// Every tile that has a slot, by slot and level.
    pub fn draw_all(&mut self) -> &[[Pixels; MIP_LEVELS]] {
        self.drawn.extend(self.coming.take().into_iter().flatten());
        if !self.is_drawn() {
            let new =
                self.tiles[self.drawn.len()..].par_iter().map(|tile| tile.draw(self.layout, &self.of_mods));
            self.drawn.extend(new.collect::<Vec<_>>());
        }
        &self.drawn
    }

    /// Those that are drawn by now.
    pub fn drawn_tiles(&self) -> &[[Pixels; MIP_LEVELS]] {
        &self.drawn
    }

    /// How many have a slot.
    pub fn slot_count(&self) -> usize {
        self.tiles.len()
    }

    pub fn is_drawn(&self) -> bool {
        self.drawn.len() == self.tiles.len()
    }

    pub fn has_drawn(&self, stack: &Stack) -> bool {
        self.is_drawn() || stack.tiles().all(|(slot, _)| slot < self.drawn.len())
    }

    /// Takes in the tiles that another thread has finished, and sets it to those that are still wanted. `wake`
    /// is called when it is done.
    pub fn draw_in_background(&mut self, wake: impl FnOnce() + Send + 'static) {
        while let Some(coming) = &self.coming {
            match coming.try_recv() {
                Ok(tile) => self.drawn.push(tile),
                Err(TryRecvError::Empty) if !self.is_drawn() => return,
                Err(_) => self.coming = None,
            }
        }
        if !self.is_drawn() {
            let (wanted, layout, of_mods) =
                (self.tiles[self.drawn.len()..].to_vec(), self.layout, self.of_mods.clone());
            let (sender, coming) = mpsc::channel();
            self.coming = Some(coming);
            // Not on rayon's threads, where it would queue behind a job. If it cannot start, the next call tries again.
            let _ = std::thread::Builder::new().spawn(move || {
                let _ = wanted
                    .into_iter()
                    .try_for_each(|tile| sender.send(tile.draw(layout, &of_mods)).map_err(drop));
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

fn levels(mut pixels: Pixels) -> [Pixels; MIP_LEVELS] {
    std::array::from_fn(|level| {
        let smaller = halved(&pixels, TILE_SIDE >> level);
        std::mem::replace(&mut pixels, smaller)
    })
}

/// A picture `width` wide, at half its size. Both its sides must be even.
pub(crate) fn halved(pixels: &[[u8; 4]], width: usize) -> Vec<[u8; 4]> {
    let mut smaller = Vec::with_capacity(pixels.len() / 4);
    for rows in pixels.chunks_exact(2 * width) {
        let (upper, lower) = rows.split_at(width);
        smaller.extend(upper.chunks_exact(2).zip(lower.chunks_exact(2)).map(|(upper, lower)| {
            // Two channels at a time, each with room for its sum.
            let four = [upper[0], upper[1], lower[0], lower[1]].map(u32::from_le_bytes);
            let mean = |shift: u32| {
                let part = |pixel: usize| four[pixel] >> shift & 0x00ff_00ff;
                ((part(0) + part(1) + part(2) + part(3) + 0x0002_0002) >> 2 & 0x00ff_00ff) << shift
            };
            (mean(0) | mean(8)).to_le_bytes()
        }));
    }
    smaller
}
