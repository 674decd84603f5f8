//! A 2D texture, or an array of them, with mip levels, which any thread can write to.

use eframe::egui_wgpu::RenderState;
use eframe::wgpu;

#[derive(Clone)]
pub(super) struct GpuTexture {
    texture: wgpu::Texture,
    pub view: wgpu::TextureView,
    queue: wgpu::Queue,
}

impl GpuTexture {
    pub fn new(gpu: &RenderState, format: wgpu::TextureFormat, size: [u32; 2], levels: usize) -> Self {
        Self::with_pages(gpu, format, size, 1, levels)
    }

    /// An array of textures. OpenGL takes it for an array only if it has two or more pages, and they are not square.
    pub fn with_pages(
        gpu: &RenderState,
        format: wgpu::TextureFormat,
        [width, height]: [u32; 2],
        pages: u32,
        levels: usize,
    ) -> Self {
        let texture = gpu.device.create_texture(&wgpu::TextureDescriptor {
            label: None,
            size: wgpu::Extent3d { width, height, depth_or_array_layers: pages },
            mip_level_count: levels as u32,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format,
            usage: wgpu::TextureUsages::TEXTURE_BINDING | wgpu::TextureUsages::COPY_DST,
            view_formats: &[],
        });
        Self {
            view: texture.create_view(&wgpu::TextureViewDescriptor::default()),
            texture,
            queue: gpu.queue.clone(),
        }
    }

    pub fn pages(&self) -> u32 {
        self.texture.depth_or_array_layers()
    }

    /// Writes a rectangle of one level. Its corner and size are those that it has on level 0.
    pub fn write(&self, level: usize, corner: [u32; 2], size: [u32; 2], bytes: &[u8]) {
        self.write_page(0, level, corner, size, bytes);
    }

    pub fn write_page(
        &self,
        page: u32,
        level: usize,
        [x, y]: [u32; 2],
        [width, height]: [u32; 2],
        bytes: &[u8],
    ) {
        let size =
            wgpu::Extent3d { width: width >> level, height: height >> level, depth_or_array_layers: 1 };
        let target = wgpu::TexelCopyTextureInfo {
            mip_level: level as u32,
            origin: wgpu::Origin3d { x: x >> level, y: y >> level, z: page },
            ..self.texture.as_image_copy()
        };
        let layout = wgpu::TexelCopyBufferLayout {
            bytes_per_row: Some(bytes.len() as u32 / size.height),
            ..Default::default()
        };
        self.queue.write_texture(target, bytes, layout, size);
    }
}
