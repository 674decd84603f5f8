//! What all canvases share on the GPU: the pipeline, the atlas of tiles, and each frame's time for uploads.

use std::time::{Duration, Instant};

use eframe::egui_wgpu::RenderState;
use eframe::wgpu;

use super::gpu_texture::GpuTexture;
use super::stack_texture::{TEXELS_PER_STACK, WINDOW_SIDE};
use crate::art::{BANK_SLOTS, MIP_LEVELS, TILE_RADIUS, TILE_SIDE, TileCache};
use crate::grid::CHUNK_SIDE;

/// The atlas is an array of pages, each with this many columns and rows of tiles. Every driver allows 256 pages, which
/// hold more tiles than any ruleset has.
const PAGE_COLUMNS: u32 = 32;
const PAGE_ROWS: u32 = 8;
const PAGE_TILES: u32 = PAGE_COLUMNS * PAGE_ROWS;
/// The atlas grows by two pages at a time until it has this many, and then by this many.
const MAX_GROWTH: u32 = 8;
const SIDE: u32 = TILE_SIDE as u32;

pub(in crate::ui) struct SharedGpuState {
    pub(super) gpu: RenderState,
    pub(super) pipeline: wgpu::RenderPipeline,
    pub(super) sampler: wgpu::Sampler,
    pub(super) atlas: GpuTexture,
    /// How many of the art's tiles the atlas holds.
    uploaded: usize,
    /// How long this frame may spend on uploading chunks.
    upload_budget: Duration,
    /// When the budget runs out. The clock starts when the first canvas asks for it.
    deadline: Option<Instant>,
    /// Whether every pane of this frame showed all that it should.
    pub is_complete: bool,
}

fn atlas(gpu: &RenderState, pages: u32) -> GpuTexture {
    let size = [PAGE_COLUMNS * SIDE, PAGE_ROWS * SIDE];
    GpuTexture::with_pages(gpu, wgpu::TextureFormat::Rgba8Unorm, size, pages, MIP_LEVELS)
}

/// The constants with which a shader finds a tile in the atlas.
pub(super) fn atlas_constants() -> String {
    format!(
        "const PAGE_COLUMNS = {PAGE_COLUMNS}u; const PAGE_ROWS = {PAGE_ROWS}u; const TILE_SIDE = {TILE_SIDE}f;
         const TILE_RADIUS = {TILE_RADIUS}f; const LAST_LEVEL = {}f;",
        MIP_LEVELS - 1
    )
}

impl SharedGpuState {
    pub fn new(gpu: &RenderState) -> Self {
        let source = format!(
            "{} const WINDOW_SIDE = {WINDOW_SIDE}u; const CHUNK_SIDE = {CHUNK_SIDE}u; const BANK_SLOTS = {BANK_SLOTS}u;
             const TEXELS_PER_STACK = {TEXELS_PER_STACK}u; {}",
            atlas_constants(),
            include_str!("hexes.wgsl")
        );
        let source = wgpu::ShaderSource::Wgsl(source.into());
        let module =
            &gpu.device.create_shader_module(wgpu::ShaderModuleDescriptor { label: Some("hexes"), source });
        let target = wgpu::ColorTargetState {
            blend: Some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING),
            ..gpu.target_format.into()
        };
        let pipeline = gpu.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: Some("hexes"),
            layout: None,
            vertex: wgpu::VertexState {
                module,
                entry_point: None,
                buffers: &[],
                compilation_options: wgpu::PipelineCompilationOptions::default(),
            },
            fragment: Some(wgpu::FragmentState {
                module,
                entry_point: None,
                targets: &[Some(target)],
                compilation_options: wgpu::PipelineCompilationOptions::default(),
            }),
            primitive: wgpu::PrimitiveState::default(),
            depth_stencil: None,
            multisample: wgpu::MultisampleState::default(),
            multiview_mask: None,
            cache: None,
        });
        let sampler = gpu.device.create_sampler(&wgpu::SamplerDescriptor {
            mag_filter: wgpu::FilterMode::Linear,
            min_filter: wgpu::FilterMode::Linear,
            mipmap_filter: wgpu::MipmapFilterMode::Linear,
            ..Default::default()
        });
        Self {
            gpu: gpu.clone(),
            pipeline,
            sampler,
            atlas: atlas(gpu, 2),
            uploaded: 0,
            upload_budget: Duration::ZERO,
            deadline: None,
            is_complete: true,
        }
    }

    /// Sets the frame's budget. It is small while the user gives input, when keeping up matters more than filling
    /// in the map. A slow driver draws few frames a second, so each of them then fills in more.
    pub fn begin_frame(&mut self, has_input: bool, since_last_frame: Duration) {
        const USUAL_BUDGET: Duration = Duration::from_millis(4);
        const MAX_BUDGET: Duration = Duration::from_millis(100);
        self.upload_budget = if has_input {
            Duration::from_micros(200)
        } else if self.is_complete {
            USUAL_BUDGET
        } else {
            (since_last_frame / 5).clamp(USUAL_BUDGET, MAX_BUDGET)
        };
        self.deadline = None;
        self.is_complete = true;
    }

    pub(super) fn deadline(&mut self) -> Instant {
        *self.deadline.get_or_insert_with(|| Instant::now() + self.upload_budget)
    }

    /// Has all tiles uploaded again. This must follow each replacement of the tile cache.
    pub fn forget_tiles(&mut self) {
        self.uploaded = 0;
    }

    pub(super) fn upload_new_tiles(&mut self, art: &TileCache) {
        let tiles = art.drawn_tiles();
        // Room is made for the tiles that are still being drawn too, so that the atlas is seldom filled again.
        let pages = (art.slot_count() as u32).div_ceil(PAGE_TILES);
        if pages > self.atlas.pages() {
            let growth = if pages <= MAX_GROWTH { 2 } else { MAX_GROWTH };
            self.atlas = atlas(&self.gpu, pages.next_multiple_of(growth));
            self.uploaded = 0;
        }
        for (slot, levels) in (0..).zip(tiles).skip(self.uploaded) {
            let corner = [slot % PAGE_COLUMNS * SIDE, slot / PAGE_COLUMNS % PAGE_ROWS * SIDE];
            for (level, pixels) in levels.iter().enumerate() {
                self.atlas.write_page(slot / PAGE_TILES, level, corner, [SIDE; 2], pixels.as_flattened());
            }
        }
        self.uploaded = tiles.len();
    }
}
