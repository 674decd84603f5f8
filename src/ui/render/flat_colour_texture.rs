//! A whole layer at one texel for each hex, with its mip levels, which is what a canvas shows from far away.
//!
//! A row of chunks is tracked in one `u128`, so a map can be at most 128 chunks wide.

use std::ops::Range;
use std::thread::JoinHandle;

use eframe::egui_wgpu::RenderState;
use eframe::wgpu;

use super::gpu_texture::GpuTexture;
use super::layer_drawing::OwnedLayerDrawing;
use crate::art::{Scene, halved};
use crate::grid::{CHUNK_SIDE, ChunkCoord, Coord, Grid};

/// On the last level a chunk is one texel.
const LEVELS: usize = CHUNK_SIDE.ilog2() as usize + 1;
/// Up to this many chunks are uploaded within the frame. More go to another thread, in batches.
const MAX_CHUNKS_IN_FRAME: usize = 4;
const MAX_BATCH_CHUNKS: usize = 1024;

/// A run of chunks, as its columns and its row.
type Strip = (Range<u32>, u32);

pub(super) struct FlatColourTexture {
    pub texture: GpuTexture,
    /// The finest mip level that the texture holds.
    pub first_level: usize,
    /// For each row of chunks, a bit for each that has changed since it was uploaded. A row has at most 128.
    stale: Vec<u128>,
    across: u32,
    batch: Option<JoinHandle<()>>,
}

/// Gives the finest mip level that the shader reads for hexes of this radius in pixels.
pub(super) fn level_for(radius: f32) -> usize {
    ((1.0 / (1.6 * radius)).log2().max(0.0) as usize).min(LEVELS - 1)
}

impl FlatColourTexture {
    pub fn new(gpu: &RenderState, grid: Grid, first_level: usize) -> Self {
        let [across, down] = [grid.width(), grid.height()].map(|side| side.div_ceil(CHUNK_SIDE));
        let size = [across, down].map(|count| (count * CHUNK_SIDE) >> first_level);
        let texture = GpuTexture::new(gpu, wgpu::TextureFormat::Rgba8Unorm, size, LEVELS - first_level);
        let mut colours = Self { texture, first_level, stale: vec![0; down as usize], across, batch: None };
        colours.mark_all_stale();
        colours
    }

    pub fn mark_all_stale(&mut self) {
        self.stale.fill(u128::MAX >> (u128::BITS - self.across));
    }

    pub fn mark_stale(&mut self, chunk: ChunkCoord) {
        self.stale[chunk.y as usize] |= 1 << chunk.x;
    }

    /// Takes one batch of stale chunks from `rows`. Returns its strips, and how many chunks they hold.
    fn take_strips(&mut self, rows: &[u32]) -> (Vec<Strip>, usize) {
        let mut strips = Vec::new();
        let mut count = 0;
        for &y in rows {
            let stale = &mut self.stale[y as usize];
            while *stale != 0 && count < MAX_BATCH_CHUNKS {
                let first = stale.trailing_zeros();
                let end = first + (*stale >> first).trailing_ones();
                *stale &= u128::MAX.checked_shl(end).unwrap_or(0);
                count += (end - first) as usize;
                strips.push((first..end, y));
            }
        }
        (strips, count)
    }

    /// Goes on bringing some rows of chunks up to date, and says whether they are. `shown` is what `scene` shows.
    pub fn refresh(&mut self, scene: &Scene<'_>, shown: &OwnedLayerDrawing, rows: &[u32]) -> bool {
        // Only one batch runs at a time, so that an older one never overwrites a newer.
        self.batch.take_if(|batch| batch.is_finished());
        if self.batch.is_some() {
            return false;
        }
        let (strips, count) = self.take_strips(rows);
        let first_level = self.first_level;
        if count > MAX_CHUNKS_IN_FRAME {
            let texture = self.texture.clone();
            let shown = shown.clone();
            let strips = strips.clone();
            let work =
                move || shown.drawing().with_scene(|scene| upload(&texture, first_level, scene, &strips));
            self.batch = std::thread::Builder::new().spawn(work).ok();
        }
        if self.batch.is_none() {
            upload(&self.texture, first_level, scene, &strips);
        }
        self.batch.is_none() && count < MAX_BATCH_CHUNKS
    }
}

fn upload(texture: &GpuTexture, first_level: usize, scene: &Scene<'_>, strips: &[Strip]) {
    for (across, y) in strips {
        let corner = Coord::new(across.start * CHUNK_SIDE, y * CHUNK_SIDE);
        let width = across.len() as u32 * CHUNK_SIDE;
        let mut pixels = vec![[0; 4]; (width * CHUNK_SIDE) as usize];
        for chunk in across.clone().map(|x| ChunkCoord { x, y: *y }) {
            let hexes = chunk.coords(scene.map.grid()).map(|at| (at, scene.far_colour(at)));
            let objects = scene.map.objects.in_chunk(chunk).iter();
            let objects = objects.filter_map(|object| Some((object.at, scene.flat_object_colour(object)?)));
            for (at, colour) in hexes.chain(objects) {
                let [red, green, blue] = colour.0;
                pixels[((at.row - corner.row) * width + at.column - corner.column) as usize] =
                    [red, green, blue, 255];
            }
        }
        for level in 0..LEVELS {
            if let Some(held) = level.checked_sub(first_level) {
                let [corner, size] = [[corner.column, corner.row], [width, CHUNK_SIDE]]
                    .map(|pair| pair.map(|hexes| hexes >> first_level));
                texture.write(held, corner, size, pixels.as_flattened());
            }
            pixels = halved(&pixels, width as usize >> level);
        }
    }
}
