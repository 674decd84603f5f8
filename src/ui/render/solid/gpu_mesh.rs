//! A mesh in the memory of the graphics driver.

use std::ops::Range;

use eframe::egui_wgpu::RenderState;
use eframe::wgpu::util::{BufferInitDescriptor, DeviceExt};
use eframe::wgpu::{self, BufferUsages};

use crate::solid::{Mesh, Pass};

pub(super) struct GpuMesh {
    vertices: wgpu::Buffer,
    indices: wgpu::Buffer,
    /// The indices of each pass.
    ranges: [Range<u32>; 3],
}

pub(super) fn buffer_of(gpu: &RenderState, usage: BufferUsages, contents: &[u8]) -> wgpu::Buffer {
    gpu.device.create_buffer_init(&BufferInitDescriptor { label: None, contents, usage })
}

impl GpuMesh {
    pub fn new(gpu: &RenderState, mesh: &Mesh) -> Self {
        let mut indices = Vec::new();
        let ranges = Pass::ALL.map(|pass| {
            let start = indices.len() as u32;
            indices.extend_from_slice(mesh.indices(pass));
            start..indices.len() as u32
        });
        Self {
            vertices: buffer_of(gpu, BufferUsages::VERTEX, bytemuck::cast_slice(&mesh.vertices)),
            indices: buffer_of(gpu, BufferUsages::INDEX, bytemuck::cast_slice(&indices)),
            ranges,
        }
    }

    pub fn bytes(&self) -> u64 {
        self.vertices.size() + self.indices.size()
    }

    pub fn draw(&self, render_pass: &mut wgpu::RenderPass<'_>, pass: Pass, instance: u32) {
        let range = self.ranges[pass as usize].clone();
        if !range.is_empty() {
            render_pass.set_vertex_buffer(0, self.vertices.slice(..));
            render_pass.set_index_buffer(self.indices.slice(..), wgpu::IndexFormat::Uint32);
            render_pass.draw_indexed(range, 0, instance..instance + 1);
        }
    }
}
