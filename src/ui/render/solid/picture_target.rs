//! The textures that the 3D view is drawn into.

use eframe::egui_wgpu::RenderState;
use eframe::wgpu::{self, TextureFormat, TextureUsages};

pub(super) const COLOUR_FORMAT: TextureFormat = TextureFormat::Rgba8Unorm;
pub(super) const DEPTH_FORMAT: TextureFormat = TextureFormat::Depth32Float;
/// A pane with more pixels than this has pixels so fine that its edges need no smoothing, which takes 32 bytes for each.
const MAX_SMOOTHED_PIXELS: u32 = 2_200_000;
const SMOOTHING_SAMPLES: u32 = 4;

pub(super) struct PictureTarget {
    pub size: [u32; 2],
    /// The number of samples in each pixel.
    pub samples: u32,
    /// The name under which egui knows the finished picture.
    pub id: egui::TextureId,
    picture: wgpu::TextureView,
    /// The picture before its samples are averaged, if it has several in a pixel.
    multisampled: Option<wgpu::TextureView>,
    depth: wgpu::TextureView,
    gpu: RenderState,
}

impl PictureTarget {
    pub fn new(gpu: &RenderState, size @ [width, height]: [u32; 2]) -> Self {
        let can_smooth = |format| {
            gpu.adapter.get_texture_format_features(format).flags.sample_count_supported(SMOOTHING_SAMPLES)
        };
        let smooths =
            width * height <= MAX_SMOOTHED_PIXELS && can_smooth(COLOUR_FORMAT) && can_smooth(DEPTH_FORMAT);
        let samples = if smooths { SMOOTHING_SAMPLES } else { 1 };
        let texture = |format, sample_count, usage| {
            let descriptor = wgpu::TextureDescriptor {
                label: None,
                size: wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
                mip_level_count: 1,
                sample_count,
                dimension: wgpu::TextureDimension::D2,
                format,
                usage: TextureUsages::RENDER_ATTACHMENT | usage,
                view_formats: &[],
            };
            gpu.device.create_texture(&descriptor).create_view(&wgpu::TextureViewDescriptor::default())
        };
        let picture = texture(COLOUR_FORMAT, 1, TextureUsages::TEXTURE_BINDING);
        Self {
            size,
            samples,
            id: gpu.renderer.write().register_native_texture(
                &gpu.device,
                &picture,
                wgpu::FilterMode::Nearest,
            ),
            picture,
            multisampled: smooths.then(|| texture(COLOUR_FORMAT, samples, TextureUsages::empty())),
            depth: texture(DEPTH_FORMAT, samples, TextureUsages::empty()),
            gpu: gpu.clone(),
        }
    }

    /// Starts a pass that clears the picture.
    pub fn begin_pass<'a>(&self, encoder: &'a mut wgpu::CommandEncoder) -> wgpu::RenderPass<'a> {
        let colour = wgpu::RenderPassColorAttachment {
            view: self.multisampled.as_ref().unwrap_or(&self.picture),
            resolve_target: self.multisampled.as_ref().map(|_| &self.picture),
            depth_slice: None,
            ops: wgpu::Operations {
                load: wgpu::LoadOp::Clear(wgpu::Color::TRANSPARENT),
                store: wgpu::StoreOp::Store,
            },
        };
        let depth = wgpu::RenderPassDepthStencilAttachment {
            view: &self.depth,
            depth_ops: Some(wgpu::Operations {
                load: wgpu::LoadOp::Clear(1.0),
                store: wgpu::StoreOp::Discard,
            }),
            stencil_ops: None,
        };
        encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(colour)],
            depth_stencil_attachment: Some(depth),
            ..Default::default()
        })
    }
}

impl Drop for PictureTarget {
    fn drop(&mut self) {
        self.gpu.renderer.write().free_texture(&self.id);
    }
}
