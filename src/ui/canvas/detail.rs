//! The stacks of the hexes in view. They lie in a window that wraps round, so panning uploads only the chunks
//! that come into view, and its size does not depend on the map's.

use std::time::Instant;

use eframe::egui_wgpu::RenderState;
use eframe::wgpu;

use super::texture::Texture;
use crate::art::{Art, Scene};
use crate::grid::{CHUNK_SIDE, ChunkPlace, Coord};

/// In hexes.
pub(super) const WINDOW_SIDE: u32 = 512;
const SLOTS_ACROSS: u32 = WINDOW_SIDE / CHUNK_SIDE;
const SLOTS: usize = (SLOTS_ACROSS * SLOTS_ACROSS) as usize;
const TEXELS_PER_STACK: u32 = 4;

/// The first and last hex of a rectangle.
type Block = [Coord; 2];

#[derive(Clone, Copy)]
struct Slot {
    holds: ChunkPlace,
    /// The part of it that has changed since it was uploaded.
    stale: Option<Block>,
}

pub(super) struct Detail {
    pub texture: Texture,
    slots: [Option<Slot>; SLOTS],
}

fn slot_of(place: ChunkPlace) -> usize {
    (place.y % SLOTS_ACROSS * SLOTS_ACROSS + place.x % SLOTS_ACROSS) as usize
}

impl Detail {
    pub fn new(gpu: &RenderState) -> Self {
        let size = [WINDOW_SIDE * TEXELS_PER_STACK, WINDOW_SIDE];
        Self { texture: Texture::new(gpu, wgpu::TextureFormat::Rgba32Uint, size, 1), slots: [None; SLOTS] }
    }

    pub fn clear(&mut self) {
        self.slots = [None; SLOTS];
    }

    pub fn is_empty(&self) -> bool {
        self.slots.iter().all(Option::is_none)
    }

    pub fn mark_stale(&mut self, at: Coord) {
        let place = ChunkPlace::of(at);
        if let Some(slot) = self.slots[slot_of(place)].as_mut().filter(|slot| slot.holds == place) {
            let [first, last] = slot.stale.unwrap_or([at; 2]);
            slot.stale = Some([
                Coord::new(first.column.min(at.column), first.row.min(at.row)),
                Coord::new(last.column.max(at.column), last.row.max(at.row)),
            ]);
        }
    }

    /// Brings `chunks` up to date until the deadline. Gives the shader's bits for those that are ready, and
    /// whether all are.
    pub fn refresh(
        &mut self,
        scene: &Scene<'_>,
        art: &mut Art,
        chunks: impl Iterator<Item = ChunkPlace>,
        deadline: Instant,
    ) -> ([u32; SLOTS / 32], bool) {
        let (mut ready, mut complete, mut uploads) = ([0; SLOTS / 32], true, 0);
        for place in chunks {
            let slot = slot_of(place);
            let stale = match self.slots[slot].filter(|slot| slot.holds == place) {
                Some(held) => held.stale,
                None if uploads > 0 && Instant::now() > deadline => {
                    complete = false;
                    continue;
                }
                None => place.coords(scene.map.grid()).last().map(|last| [place.origin(), last]),
            };
            if let Some(block) = stale {
                self.upload(scene, art, block);
                self.slots[slot] = Some(Slot { holds: place, stale: None });
                uploads += 1;
            }
            ready[slot / 32] |= 1 << (slot % 32);
        }
        (ready, complete)
    }

    fn upload(&self, scene: &Scene<'_>, art: &mut Art, [first, last]: Block) {
        let hexes = (first.row..=last.row)
            .flat_map(|row| (first.column..=last.column).map(move |column| Coord::new(column, row)));
        let stacks: Vec<_> = hexes.map(|at| scene.stack(at, art).entries).collect();
        let corner = [first.column % WINDOW_SIDE * TEXELS_PER_STACK, first.row % WINDOW_SIDE];
        let size = [(last.column - first.column + 1) * TEXELS_PER_STACK, last.row - first.row + 1];
        self.texture.write(0, corner, size, bytemuck::cast_slice(&stacks));
    }
}
