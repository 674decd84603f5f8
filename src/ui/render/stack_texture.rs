//! The tile stacks of the hexes in view, as a texture.
//!
//! The texture is a window on the map that wraps round, so panning uploads only the chunks that come into view,
//! and its size does not depend on the map's.

use std::time::Instant;

use eframe::egui_wgpu::RenderState;
use eframe::wgpu;

use super::gpu_texture::GpuTexture;
use crate::art::{Scene, TileCache};
use crate::grid::{CHUNK_SIDE, ChunkCoord, Coord, Grid};

/// The side of the window, in hexes.
pub(super) const WINDOW_SIDE: u32 = 512;
const SLOTS_ACROSS: u32 = WINDOW_SIDE / CHUNK_SIDE;
const SLOTS: usize = (SLOTS_ACROSS * SLOTS_ACROSS) as usize;
pub(super) const TEXELS_PER_STACK: u32 = 6;

/// The first and last hex of a rectangle.
type Block = [Coord; 2];

#[derive(Clone, Copy)]
struct Slot {
    holds: ChunkCoord,
    /// The part of the chunk that has changed since it was uploaded.
    stale: Option<Block>,
}

/// What the shader needs to find a hex's stack.
#[derive(Default)]
pub(super) struct SlotMapping {
    /// Along each axis, chunks before this one are counted on from the last, so that the two sides of a seam
    /// never want the same slot.
    pub first_chunk: [u32; 2],
    /// One bit for each slot that holds its chunk.
    pub ready: [u32; SLOTS / 32],
}

pub(super) struct StackTexture {
    pub texture: GpuTexture,
    slots: [Option<Slot>; SLOTS],
    /// How many tiles must be drawn before another try is worth making.
    awaited_tiles: usize,
}

fn whole_chunk(chunk: ChunkCoord, grid: Grid) -> Block {
    let Coord { column, row } = chunk.origin();
    [
        chunk.origin(),
        Coord::new((column + CHUNK_SIDE).min(grid.width()) - 1, (row + CHUNK_SIDE).min(grid.height()) - 1),
    ]
}

impl StackTexture {
    pub fn new(gpu: &RenderState) -> Self {
        let size = [WINDOW_SIDE * TEXELS_PER_STACK, WINDOW_SIDE];
        Self {
            texture: GpuTexture::new(gpu, wgpu::TextureFormat::Rgba32Uint, size, 1),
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

    /// Marks every chunk for upload. A stale chunk stays in view until its turn comes, so that nothing flickers.
    pub fn mark_all_stale(&mut self, grid: Grid) {
        for slot in self.slots.iter_mut().flatten() {
            slot.stale = Some(whole_chunk(slot.holds, grid));
        }
    }

    /// Marks some hexes of one chunk, and those within `reach` of them.
    pub fn mark_stale(&mut self, grid: Grid, hexes: impl Iterator<Item = Coord>, reach: u32) {
        let Some([first, last]) = hexes.map(|at| [at; 2]).reduce(|block, [at, _]| at.grow_block(block))
        else {
            return;
        };
        let reach = reach as i32;
        let lines = |first: u32, last: u32| {
            (first as i32 - reach..=first as i32).chain(last as i32..=last as i32 + reach)
        };
        let corners = lines(first.row, last.row)
            .flat_map(|row| lines(first.column, last.column).map(move |column| [column, row]));
        let mut blocks: Vec<Block> = Vec::new();
        for at in corners.filter_map(|offset| grid.coord(grid.hex_of_offset(offset))) {
            match blocks.iter_mut().find(|block| ChunkCoord::of(block[0]) == ChunkCoord::of(at)) {
                Some(block) => *block = at.grow_block(*block),
                None => blocks.push([at; 2]),
            }
        }
        for [first, last] in blocks {
            for slot in self.slots.iter_mut().flatten().filter(|slot| slot.holds == ChunkCoord::of(first)) {
                slot.stale = Some(first.grow_block(last.grow_block(slot.stale.unwrap_or([first; 2]))));
            }
        }
    }

    /// Brings the chunks in these columns and rows up to date until the deadline, and says whether it did them all.
    pub fn refresh(
        &mut self,
        scene: &Scene<'_>,
        tiles: &mut TileCache,
        lines: &[Vec<u32>; 2],
        deadline: Instant,
    ) -> (SlotMapping, bool) {
        let grid = scene.map.grid();
        let counts = [grid.width(), grid.height()].map(|side| side.div_ceil(CHUNK_SIDE));
        let first_chunk = [0, 1]
            .map(|axis| lines[axis].first().copied().filter(|_| counts[axis] > SLOTS_ACROSS).unwrap_or(0));
        let slot_line = |axis: usize, line: u32| {
            (line + if line < first_chunk[axis] { counts[axis] } else { 0 }) % SLOTS_ACROSS
        };
        let mut mapping = SlotMapping { first_chunk, ..SlotMapping::default() };
        let mut complete = true;
        let mut uploads = 0;
        let is_waiting = tiles.drawn_tiles().len() < self.awaited_tiles.min(tiles.slot_count());
        for chunk in lines[1].iter().flat_map(|y| lines[0].iter().map(|x| ChunkCoord { x: *x, y: *y })) {
            let slot_coord = [slot_line(0, chunk.x), slot_line(1, chunk.y)];
            let slot = (slot_coord[1] * SLOTS_ACROSS + slot_coord[0]) as usize;
            let held = self.slots[slot].filter(|slot| slot.holds == chunk);
            match held.map_or(Some(whole_chunk(chunk, grid)), |held| held.stale) {
                Some(_) if is_waiting || uploads > 0 && Instant::now() > deadline => complete = false,
                Some(block) => {
                    if self.upload(scene, tiles, block, slot_coord) {
                        self.slots[slot] = Some(Slot { holds: chunk, stale: None });
                    } else {
                        complete = false;
                        self.awaited_tiles = tiles.slot_count();
                    }
                    uploads += 1;
                }
                None => {}
            }
            mapping.ready[slot / 32] |=
                u32::from(self.slots[slot].is_some_and(|slot| slot.holds == chunk)) << (slot % 32);
        }
        (mapping, complete)
    }

    /// Uploads a block into the slot at `[x, y]`. Returns false, and uploads nothing, while a tile of it is still
    /// being drawn.
    fn upload(
        &self,
        scene: &Scene<'_>,
        tiles: &mut TileCache,
        [first, last]: Block,
        [x, y]: [u32; 2],
    ) -> bool {
        let hexes = (first.row..=last.row)
            .flat_map(|row| (first.column..=last.column).map(move |column| Coord::new(column, row)));
        let mut is_drawn = true;
        let stack = |at| {
            let stack = scene.stack(at, tiles);
            is_drawn &= tiles.has_drawn(&stack);
            stack.texels()
        };
        let stacks: Vec<[[u32; 4]; TEXELS_PER_STACK as usize]> = hexes.map(stack).collect();
        let corner = [
            (x * CHUNK_SIDE + first.column % CHUNK_SIDE) * TEXELS_PER_STACK,
            y * CHUNK_SIDE + first.row % CHUNK_SIDE,
        ];
        let size = [(last.column - first.column + 1) * TEXELS_PER_STACK, last.row - first.row + 1];
        if is_drawn {
            self.texture.write(0, corner, size, bytemuck::cast_slice(&stacks));
        }
        is_drawn
    }
}
