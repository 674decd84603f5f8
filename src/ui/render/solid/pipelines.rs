//! The shader of the 3D view, with a pipeline for each pass of a mesh.

use eframe::egui_wgpu::RenderState;
use eframe::wgpu::{self, BindingType, BufferUsages, ShaderStages};

use super::gpu_mesh::{GpuMesh, buffer_of};
use super::picture_target::{COLOUR_FORMAT, DEPTH_FORMAT};
use crate::solid::{Model, Pass, Projection, Vertex};
use crate::ui::render::SharedGpuState;
use crate::ui::render::shared_gpu_state::atlas_constants;

/// The fields and their layout must match `View` in `solid.wgsl`.
#[repr(C)]
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
pub(super) struct Uniforms {
    focus: [f32; 3],
    gap: f32,
    right: [f32; 3],
    is_pointy: u32,
    down: [f32; 4],
    out: [f32; 4],
    to_clip: [f32; 4],
}

impl Uniforms {
    /// `radius` and `size` are in pixels. No ground is further than `depth_range` in front of the focus or behind it.
    pub fn new(
        projection: &Projection,
        radius: f32,
        size: [u32; 2],
        depth_range: f32,
        model: &Model,
    ) -> Self {
        /// A shot flies this far above the ground at most.
        const SKY: f32 = 200.0;
        let [width, height] = size.map(|side| side as f32);
        Self {
            focus: projection.focus.into(),
            gap: model.gap,
            right: projection.right.into(),
            is_pointy: model.map.grid().layout().is_pointy().into(),
            down: projection.down.extend(0.0).into(),
            out: projection.out.extend(0.0).into(),
            to_clip: [2.0 * radius / width, -2.0 * radius / height, -0.5 / (depth_range + SKY), 0.0],
        }
    }
}

/// How a mesh is placed. The layout must match `Instance` in `solid.wgsl`.
#[repr(C)]
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
pub(super) struct Instance {
    pub lift: f32,
    /// The strength of the grid lines.
    pub grid: f32,
}

pub(super) struct Pipelines {
    bindings: wgpu::BindGroupLayout,
    passes: [wgpu::RenderPipeline; 3],
}

fn binding_layout(device: &wgpu::Device) -> wgpu::BindGroupLayout {
    let kinds = [
        BindingType::Buffer {
            ty: wgpu::BufferBindingType::Uniform,
            has_dynamic_offset: false,
            min_binding_size: None,
        },
        BindingType::Texture {
            sample_type: wgpu::TextureSampleType::Float { filterable: true },
            view_dimension: wgpu::TextureViewDimension::D2Array,
            multisampled: false,
        },
        BindingType::Sampler(wgpu::SamplerBindingType::Filtering),
    ];
    let entries = [0, 1, 2].map(|binding| wgpu::BindGroupLayoutEntry {
        binding,
        visibility: ShaderStages::VERTEX_FRAGMENT,
        ty: kinds[binding as usize],
        count: None,
    });
    device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label: None, entries: &entries })
}

impl Pipelines {
    pub fn new(gpu: &RenderState, samples: u32) -> Self {
        let device = &gpu.device;
        let source = format!(
            "{} const SIZE_UNIT = {}f; const UPRIGHT_ADVANCE = {}f; const MIN_UPRIGHT_OPACITY = {}f; {}",
            atlas_constants(),
            Vertex::SIZE_UNIT,
            Vertex::UPRIGHT_ADVANCE,
            Pass::MIN_UPRIGHT_OPACITY,
            include_str!("solid.wgsl")
        );
        let source = wgpu::ShaderSource::Wgsl(source.into());
        let module =
            &device.create_shader_module(wgpu::ShaderModuleDescriptor { label: Some("solid"), source });
        let bindings = binding_layout(device);
        let layout = device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
            bind_group_layouts: &[Some(&bindings)],
            ..Default::default()
        });
        let buffers = [
            Some(wgpu::VertexBufferLayout {
                array_stride: size_of::<Vertex>() as u64,
                step_mode: wgpu::VertexStepMode::Vertex,
                attributes: &wgpu::vertex_attr_array![0 => Float32x3, 1 => Unorm8x4, 2 => Snorm16x2, 3 => Uint32],
            }),
            Some(wgpu::VertexBufferLayout {
                array_stride: size_of::<Instance>() as u64,
                step_mode: wgpu::VertexStepMode::Instance,
                attributes: &wgpu::vertex_attr_array![4 => Float32, 5 => Float32],
            }),
        ];
        let targets = [Some(wgpu::ColorTargetState {
            blend: Some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING),
            ..COLOUR_FORMAT.into()
        })];
        let passes = Pass::ALL.map(|pass| {
            device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
                label: Some("solid"),
                layout: Some(&layout),
                vertex: wgpu::VertexState {
                    module,
                    entry_point: None,
                    buffers: &buffers,
                    compilation_options: wgpu::PipelineCompilationOptions::default(),
                },
                fragment: Some(wgpu::FragmentState {
                    module,
                    entry_point: Some(if pass == Pass::Uprights { "upright" } else { "face" }),
                    targets: &targets,
                    compilation_options: wgpu::PipelineCompilationOptions::default(),
                }),
                primitive: wgpu::PrimitiveState {
                    front_face: wgpu::FrontFace::Cw,
                    cull_mode: Some(wgpu::Face::Back),
                    ..Default::default()
                },
                depth_stencil: Some(wgpu::DepthStencilState {
                    format: DEPTH_FORMAT,
                    depth_write_enabled: Some(pass != Pass::Haze),
                    // Art has the very corners of the face that it lies on, and so the very same depth.
                    depth_compare: Some(wgpu::CompareFunction::LessEqual),
                    stencil: wgpu::StencilState::default(),
                    bias: wgpu::DepthBiasState::default(),
                }),
                multisample: wgpu::MultisampleState { count: samples, ..Default::default() },
                multiview_mask: None,
                cache: None,
            })
        });
        Self { bindings, passes }
    }

    /// Each mesh comes with the index of its instance.
    pub fn draw(
        &self,
        graphics: &SharedGpuState,
        mut render_pass: wgpu::RenderPass<'_>,
        uniforms: &Uniforms,
        instances: &[Instance],
        meshes: &[(&GpuMesh, usize)],
    ) {
        let gpu = &graphics.gpu;
        let uniforms = buffer_of(gpu, BufferUsages::UNIFORM, bytemuck::bytes_of(uniforms));
        let entries = [
            wgpu::BindGroupEntry { binding: 0, resource: uniforms.as_entire_binding() },
            wgpu::BindGroupEntry {
                binding: 1,
                resource: wgpu::BindingResource::TextureView(&graphics.atlas.view),
            },
            wgpu::BindGroupEntry { binding: 2, resource: wgpu::BindingResource::Sampler(&graphics.sampler) },
        ];
        let descriptor = wgpu::BindGroupDescriptor { label: None, layout: &self.bindings, entries: &entries };
        render_pass.set_bind_group(0, &gpu.device.create_bind_group(&descriptor), &[]);
        render_pass.set_vertex_buffer(
            1,
            buffer_of(gpu, BufferUsages::VERTEX, bytemuck::cast_slice(instances)).slice(..),
        );
        for (pass, pipeline) in Pass::ALL.into_iter().zip(&self.passes) {
            render_pass.set_pipeline(pipeline);
            for (mesh, instance) in meshes {
                mesh.draw(&mut render_pass, pass, *instance as u32);
            }
        }
    }
}
