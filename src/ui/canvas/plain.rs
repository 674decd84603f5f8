//! The whole layer at one texel a hex, with its pyramid of smaller copies, for looking from far away.

use std::ops::Range;
use std::time::Instant;

use eframe::egui_wgpu::RenderState;
use eframe::wgpu;

use super::texture::Texture;
use crate::art::{Scene, halved};
use crate::grid::{CHUNK_SIDE, ChunkPlace, Coord, Grid};

/// On the last level a chunk is one texel.
const LEVELS: usize = CHUNK_SIDE.ilog2() as usize + 1;

pub(super) struct Plain {
    pub texture: Texture,
    /// For each row of chunks, the chunks that have changed since they were uploaded.
    stale: Vec<Range<u32>>,
}

fn chunks(grid: Grid) -> [u32; 2] {
    [grid.width(), grid.height()].map(|side| side.div_ceil(CHUNK_SIDE))
}

impl Plain {
    pub fn new(gpu: &RenderState, grid: Grid) -> Self {
        let size = chunks(grid).map(|count| count * CHUNK_SIDE);
        let mut plain = Self {
            texture: Texture::new(gpu, wgpu::TextureFormat::Rgba8Unorm, size, LEVELS),
            stale: Vec::new(),
        };
        plain.clear();
        plain
    }

    pub fn clear(&mut self) {
        let [across, down] = self.texture.size().map(|side| side / CHUNK_SIDE);
        self.stale = vec![0..across; down as usize];
    }

    pub fn mark_stale(&mut self, place: ChunkPlace) {
        let row = &mut self.stale[place.y as usize];
        *row = if Range::is_empty(row) {
            place.x..place.x + 1
        } else {
            row.start.min(place.x)..row.end.max(place.x + 1)
        };
    }

    /// Brings some rows of chunks up to date until the deadline, and says whether it did them all.
    pub fn refresh(&mut self, scene: &Scene<'_>, rows: impl Iterator<Item = u32>, deadline: Instant) -> bool {
        let mut uploads = 0;
        for y in rows {
            if self.stale[y as usize].is_empty() {
                continue;
            } else if uploads > 0 && Instant::now() > deadline {
                return false;
            }
            let across = std::mem::take(&mut self.stale[y as usize]);
            self.upload(scene, across, y);
            uploads += 1;
        }
        true
    }

    fn upload(&self, scene: &Scene<'_>, across: Range<u32>, y: u32) {
        let (corner, width) =
            (Coord::new(across.start * CHUNK_SIDE, y * CHUNK_SIDE), across.len() as u32 * CHUNK_SIDE);
        let mut pixels = vec![[0; 4]; (width * CHUNK_SIDE) as usize];
        for place in across.map(|x| ChunkPlace { x, y }) {
            let hexes = place.coords(scene.map.grid()).map(|at| (at, scene.plain(at)));
            let objects = scene.map.objects.in_chunk(place).iter();
            hexes.chain(objects.filter_map(|it| Some((it.at, scene.plain_object(it)?)))).for_each(
                |(at, colour)| {
                    let [red, green, blue] = colour.0;
                    pixels[((at.row - corner.row) * width + at.column - corner.column) as usize] =
                        [red, green, blue, 255];
                },
            );
        }
        for level in 0..LEVELS {
            self.texture.write(
                level,
                [corner.column, corner.row],
                [width, CHUNK_SIDE],
                pixels.as_flattened(),
            );
            pixels = halved(&pixels, width as usize >> level);
        }
    }
}
