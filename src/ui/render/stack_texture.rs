//! The stacks of the hexes in view. They lie in a window that wraps round, so panning uploads only the chunks
//! that come into view, and its size does not depend on the map's.

use std::time::Instant;

use eframe::egui_wgpu::RenderState;
use eframe::wgpu;

use super::gpu_texture::Texture;
use crate::art::{LINK_REACH, Scene, TileCache};
use crate::grid::{CHUNK_SIDE, ChunkCoord, Coord, Grid};

/// In hexes.
pub(super) const WINDOW_SIDE: u32 = 512;
const SLOTS_ACROSS: u32 = WINDOW_SIDE / CHUNK_SIDE;
const SLOTS: usize = (SLOTS_ACROSS * SLOTS_ACROSS) as usize;
const TEXELS_PER_STACK: u32 = 4;

/// The first and last hex of a rectangle.
type Block = [Coord; 2];

#[derive(Clone, Copy)]
struct Slot {
    holds: ChunkCoord,
    /// The part of it that has changed since it was uploaded.
    stale: Option<Block>,
}

/// What the shader needs to find a hex's stack.
#[derive(Default)]
pub(super) struct Seating {
    /// Along each axis, chunks before this one are counted on from the last, so that the two sides of a seam
    /// never want the same slot.
    pub first_chunk: [u32; 2],
    /// One bit for each slot that holds its chunk.
    pub ready: [u32; SLOTS / 32],
}

pub(super) struct Detail {
    pub texture: Texture,
    slots: [Option<Slot>; SLOTS],
    /// How many tiles must be drawn before another try is worth making.
    awaited_tiles: usize,
}

fn whole(place: ChunkCoord, grid: Grid) -> Block {
    let Coord { column, row } = place.origin();
    [
        place.origin(),
        Coord::new((column + CHUNK_SIDE).min(grid.width()) - 1, (row + CHUNK_SIDE).min(grid.height()) - 1),
    ]
}

impl Detail {
    pub fn new(gpu: &RenderState) -> Self {
        let size = [WINDOW_SIDE * TEXELS_PER_STACK, WINDOW_SIDE];
        Self {
            texture: Texture::new(gpu, wgpu::TextureFormat::Rgba32Uint, size, 1),
            slots: [None; SLOTS],
            awaited_tiles: 0,
        }
    }

    pub fn clear(&mut self) {
        self.slots = [None; SLOTS];
    }

    pub fn is_empty(&self) -> bool {
        self.slots.iter().all(Option::is_none)
    }

    /// They stay in view until their turn comes, so that nothing flickers.
    pub fn mark_all_stale(&mut self, grid: Grid) {
        self.slots.iter_mut().flatten().for_each(|slot| slot.stale = Some(whole(slot.holds, grid)));
    }

    /// Marks some hexes of one chunk, and those around them whose look can depend on them.
    pub fn mark_stale(&mut self, grid: Grid, hexes: impl Iterator<Item = Coord>) {
        let Some([first, last]) = hexes.map(|at| [at; 2]).reduce(|block, [at, _]| at.grow_block(block))
        else {
            return;
        };
        let reach = LINK_REACH as i32;
        let lines = |first: u32, last: u32| {
            (first as i32 - reach..=first as i32).chain(last as i32..=last as i32 + reach)
        };
        let corners = lines(first.row, last.row)
            .flat_map(|row| lines(first.column, last.column).map(move |column| [column, row]));
        for at in corners.filter_map(|offset| grid.coord(grid.hex_of_offset(offset))) {
            for slot in self.slots.iter_mut().flatten().filter(|slot| slot.holds == ChunkCoord::of(at)) {
                slot.stale = Some(at.grow_block(slot.stale.unwrap_or([at; 2])));
            }
        }
    }

    /// Brings the chunks in these columns and rows up to date until the deadline, and says whether it did them all.
    pub fn refresh(
        &mut self,
        scene: &Scene<'_>,
        art: &mut TileCache,
        lines: &[Vec<u32>; 2],
        deadline: Instant,
    ) -> (Seating, bool) {
        let grid = scene.map.grid();
        let counts = [grid.width(), grid.height()].map(|side| side.div_ceil(CHUNK_SIDE));
        let first_chunk = [0, 1]
            .map(|axis| lines[axis].first().copied().filter(|_| counts[axis] > SLOTS_ACROSS).unwrap_or(0));
        let seat = |axis: usize, line: u32| {
            (line + if line < first_chunk[axis] { counts[axis] } else { 0 }) % SLOTS_ACROSS
        };
        let (mut seating, mut complete, mut uploads) =
            (Seating { first_chunk, ..Seating::default() }, true, 0);
        let is_waiting = art.drawn_tiles().len() < self.awaited_tiles.min(art.slot_count());
        for place in lines[1].iter().flat_map(|y| lines[0].iter().map(|x| ChunkCoord { x: *x, y: *y })) {
            let seats = [seat(0, place.x), seat(1, place.y)];
            let slot = (seats[1] * SLOTS_ACROSS + seats[0]) as usize;
            let held = self.slots[slot].filter(|slot| slot.holds == place);
            match held.map_or(Some(whole(place, grid)), |held| held.stale) {
                Some(_) if is_waiting || uploads > 0 && Instant::now() > deadline => complete = false,
                Some(block) => {
                    match self.upload(scene, art, block, seats) {
                        true => self.slots[slot] = Some(Slot { holds: place, stale: None }),
                        false => (complete, self.awaited_tiles) = (false, art.slot_count()),
                    }
                    uploads += 1;
                }
                None => {}
            }
            seating.ready[slot / 32] |=
                u32::from(self.slots[slot].is_some_and(|slot| slot.holds == place)) << (slot % 32);
        }
        (seating, complete)
    }

    /// Says whether it could. It cannot while a tile of the block is still being drawn.
    fn upload(&self, scene: &Scene<'_>, art: &mut TileCache, [first, last]: Block, [x, y]: [u32; 2]) -> bool {
        let hexes = (first.row..=last.row)
            .flat_map(|row| (first.column..=last.column).map(move |column| Coord::new(column, row)));
        let mut is_drawn = true;
        let stack = |at| {
            let stack = scene.stack(at, art);
            is_drawn &= art.has_drawn(&stack);
            stack.entries
        };
        let stacks: Vec<_> = hexes.map(stack).collect();
        let corner = [
            (x * CHUNK_SIDE + first.column % CHUNK_SIDE) * TEXELS_PER_STACK,
            y * CHUNK_SIDE + first.row % CHUNK_SIDE,
        ];
        let size = [(last.column - first.column + 1) * TEXELS_PER_STACK, last.row - first.row + 1];
        is_drawn.then(|| self.texture.write(0, corner, size, bytemuck::cast_slice(&stacks))).is_some()
    }
}
