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
    /// The same for those of which only the first `depth` levels were uploaded, since no more were in use.
    shallow: Vec<Range<u32>>,
    depth: usize,
}

fn chunks(grid: Grid) -> [u32; 2] {
    [grid.width(), grid.height()].map(|side| side.div_ceil(CHUNK_SIDE))
}

fn widen(range: &mut Range<u32>, more: Range<u32>) {
    if !more.is_empty() {
        *range =
            if Range::is_empty(range) { more } else { range.start.min(more.start)..range.end.max(more.end) };
    }
}

impl Plain {
    pub fn new(gpu: &RenderState, grid: Grid) -> Self {
        let size = chunks(grid).map(|count| count * CHUNK_SIDE);
        let mut plain = Self {
            texture: Texture::new(gpu, wgpu::TextureFormat::Rgba8Unorm, size, LEVELS),
            stale: Vec::new(),
            shallow: Vec::new(),
            depth: 0,
        };
        plain.clear();
        plain
    }

    pub fn clear(&mut self) {
        let [across, down] = self.texture.size().map(|side| side / CHUNK_SIDE);
        (self.stale, self.shallow) = (vec![0..across; down as usize], vec![0..0; down as usize]);
    }

    pub fn mark_stale(&mut self, place: ChunkPlace) {
        widen(&mut self.stale[place.y as usize], place.x..place.x + 1);
    }

    /// Brings some rows of chunks up to date until the deadline, for hexes of this radius in pixels, and says
    /// whether it did them all.
    pub fn refresh(&mut self, scene: &Scene<'_>, rows: &[u32], radius: f32, deadline: Instant) -> bool {
        let depth = ((1.0 / (1.6 * radius)).log2().ceil().max(0.0) as usize + 1).min(LEVELS);
        if std::mem::replace(&mut self.depth, depth) < depth {
            self.stale
                .iter_mut()
                .zip(&mut self.shallow)
                .for_each(|(stale, shallow)| widen(stale, std::mem::take(shallow)));
        }
        let mut uploads = 0;
        for &y in rows {
            if self.stale[y as usize].is_empty() {
                continue;
            } else if uploads > 0 && Instant::now() > deadline {
                return false;
            }
            let across = std::mem::take(&mut self.stale[y as usize]);
            let is_whole_row = across.len() as u32 * CHUNK_SIDE == self.texture.size()[0];
            self.upload(scene, across.clone(), y, if is_whole_row { LEVELS } else { depth });
            if !is_whole_row {
                widen(&mut self.shallow[y as usize], across);
            }
            uploads += 1;
        }
        true
    }

    fn upload(&self, scene: &Scene<'_>, across: Range<u32>, y: u32, levels: usize) {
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
        for level in 0..levels {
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
