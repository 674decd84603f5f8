//! Keeps one canvas's textures in step with a map, by uploading only what has changed and is in view, and draws them.

use eframe::egui_wgpu::{Callback, CallbackResources, CallbackTrait};
use eframe::wgpu;
use egui::{PaintCallbackInfo, Ui};

use super::flat_colour_texture::{FlatColourTexture, level_for};
use super::layer_drawing::OwnedLayerDrawing;
use super::shared_gpu_state::SharedGpuState;
use super::stack_texture::{SlotMapping, StackTexture, WINDOW_SIDE};
use super::{LayerDrawing, Viewport};
use crate::art::{DETAIL_FADE, Scene, TileCache};
use crate::grid::{CHUNK_SIDE, Point};

/// Past this many changed chunks it is quicker to start again than to compare them.
const MAX_CHANGES: usize = 128;

/// The fields and their layout must match `View` in `hexes.wgsl`.
#[repr(C)]
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
struct Uniforms {
    centre: [f32; 2],
    pane_centre: [f32; 2],
    size: [u32; 2],
    radius: f32,
    detail: f32,
    grid: f32,
    pointy: u32,
    shifts_odd: u32,
    linear_target: u32,
    first_level: u32,
    padding: [u32; 3],
    period: [f32; 2],
    first_chunk: [u32; 2],
    ready: [u32; 8],
}

pub(super) struct LayerRenderer {
    uniforms: wgpu::Buffer,
    stacks: StackTexture,
    flat_colours: FlatColourTexture,
    /// What the textures show, but for the parts that they know to be stale.
    shown: OwnedLayerDrawing,
    /// Whether the pane never comes closer, and so needs no finer flat colours than it shows.
    is_overview: bool,
    /// The bind group, with the two of its textures that can be replaced: the flat colours and the atlas.
    bindings: Option<(wgpu::BindGroup, [wgpu::TextureView; 2])>,
}

impl LayerRenderer {
    pub fn new(graphics: &SharedGpuState, drawing: &LayerDrawing<'_>, is_overview: bool) -> Self {
        let gpu = &graphics.gpu;
        let uniforms = gpu.device.create_buffer(&wgpu::BufferDescriptor {
            label: None,
            size: size_of::<Uniforms>() as u64,
            usage: wgpu::BufferUsages::UNIFORM | wgpu::BufferUsages::COPY_DST,
            mapped_at_creation: false,
        });
        let shown = OwnedLayerDrawing::of(drawing);
        Self {
            uniforms,
            stacks: StackTexture::new(gpu),
            flat_colours: FlatColourTexture::new(
                gpu,
                drawing.map.grid(),
                if is_overview { level_for(0.0) } else { 0 },
            ),
            shown,
            is_overview,
            bindings: None,
        }
    }

    /// Compares `drawing` with what is shown, and marks the difference for upload. `radius` is that of a hex in pixels.
    fn mark_changes_stale(
        &mut self,
        graphics: &SharedGpuState,
        drawing: &LayerDrawing<'_>,
        scene: &Scene<'_>,
        radius: f32,
    ) {
        let OwnedLayerDrawing { map: old, options: old_options, selection: old_selection } =
            std::mem::replace(&mut self.shown, OwnedLayerDrawing::of(drawing));
        let OwnedLayerDrawing { map, options, selection } = &self.shown;
        let grid = map.grid();
        let first_level = if self.is_overview { level_for(radius) } else { 0 };
        if old.grid() != grid || first_level != self.flat_colours.first_level {
            self.flat_colours = FlatColourTexture::new(&graphics.gpu, grid, first_level);
            self.stacks.clear();
            return;
        }
        let changes = map.changed_chunks(&old);
        let reselected = selection.changed_chunks(&old_selection);
        let looks_the_same = old_options == *options && old.metadata().players == map.metadata().players;
        let Some(changes) = changes.filter(|_| looks_the_same) else {
            self.stacks.mark_all_stale(grid);
            self.flat_colours.mark_all_stale();
            return;
        };
        for chunk in changes.iter().map(|change| change.place).chain(reselected.iter().copied()) {
            self.flat_colours.mark_stale(chunk);
        }
        if changes.len() + reselected.len() > MAX_CHANGES {
            self.stacks.mark_all_stale(grid);
        } else if !self.stacks.is_empty() {
            for change in changes {
                let hexes: Vec<_> = map.changed_hexes(&old, change).collect();
                self.stacks.mark_stale(grid, hexes.iter().copied(), scene.reach_of_change(&hexes));
            }
            for chunk in reselected {
                self.stacks.mark_stale(
                    grid,
                    chunk.coords(grid).filter(|at| selection.contains(*at) != old_selection.contains(*at)),
                    1,
                );
            }
        }
    }

    pub fn paint(
        &mut self,
        ui: &Ui,
        graphics: &mut SharedGpuState,
        tiles: &mut TileCache,
        drawing: &LayerDrawing<'_>,
        scene: &Scene<'_>,
        viewport: &Viewport,
    ) {
        let Viewport { grid, camera, .. } = *viewport;
        let scale = ui.pixels_per_point();
        self.mark_changes_stale(graphics, drawing, scene, camera.radius * scale);
        let lines = viewport.chunk_lines();
        let detail = detail_share(viewport);
        let deadline = graphics.deadline();
        let mut mapping = SlotMapping::default();
        let mut complete = true;
        if detail > 0.0 {
            (mapping, complete) = self.stacks.refresh(scene, tiles, &lines, deadline);
            graphics.upload_new_tiles(tiles);
        } else {
            // From far away a stroke crosses many chunks, whose stacks are not worth following.
            self.stacks.clear();
        }
        if detail < 1.0 || !complete {
            complete &= self.flat_colours.refresh(scene, &self.shown, &lines[1]);
        }
        if !complete {
            graphics.is_complete = false;
            ui.ctx().request_repaint();
        }
        let uniforms = Uniforms {
            centre: grid.nearest_point(camera.centre, Point::ZERO).into(),
            pane_centre: (viewport.rect.center() * scale).into(),
            size: [grid.width(), grid.height()],
            radius: camera.radius * scale,
            detail,
            grid: if drawing.grid_lines { ((camera.radius - 6.0) / 8.0).clamp(0.0, 1.0) } else { 0.0 },
            pointy: grid.layout().is_pointy().into(),
            shifts_odd: grid.layout().shifts_odd().into(),
            linear_target: graphics.gpu.target_format.is_srgb().into(),
            first_level: self.flat_colours.first_level as u32,
            padding: [0; 3],
            period: grid.period().into(),
            first_chunk: mapping.first_chunk,
            ready: mapping.ready,
        };
        graphics.gpu.queue.write_buffer(&self.uniforms, 0, bytemuck::bytes_of(&uniforms));
        let call = PaintCall { pipeline: graphics.pipeline.clone(), bindings: self.bindings(graphics) };
        ui.painter().add(Callback::new_paint_callback(viewport.rect, call));
    }

    fn bindings(&mut self, graphics: &SharedGpuState) -> wgpu::BindGroup {
        let views = [self.flat_colours.texture.view.clone(), graphics.atlas.view.clone()];
        self.bindings.take_if(|(_, bound)| *bound != views);
        let bind = || {
            let resources = [
                self.uniforms.as_entire_binding(),
                wgpu::BindingResource::TextureView(&self.stacks.texture.view),
                wgpu::BindingResource::TextureView(&views[0]),
                wgpu::BindingResource::TextureView(&views[1]),
                wgpu::BindingResource::Sampler(&graphics.sampler),
            ];
            let entries: Vec<_> = (0..)
                .zip(resources)
                .map(|(binding, resource)| wgpu::BindGroupEntry { binding, resource })
                .collect();
            let layout = &graphics.pipeline.get_bind_group_layout(0);
            let descriptor = wgpu::BindGroupDescriptor { label: None, layout, entries: &entries };
            (graphics.gpu.device.create_bind_group(&descriptor), views.clone())
        };
        self.bindings.get_or_insert_with(bind).0.clone()
    }
}

/// Gives the share of the colour that comes from stacks and not from flat colours, from 0 to 1. In a very large
/// pane detail ends sooner, where the hexes in view would no longer fit the window of stacks.
fn detail_share(viewport: &Viewport) -> f32 {
    let room = viewport.grid.layout().spacing() * (WINDOW_SIDE - 2 * CHUNK_SIDE - 4) as f32;
    let start =
        (Point::new(viewport.rect.width(), viewport.rect.height()) / room).max_element().max(DETAIL_FADE[0]);
    ((viewport.camera.radius - start) / (DETAIL_FADE[1] - DETAIL_FADE[0])).clamp(0.0, 1.0)
}

struct PaintCall {
    pipeline: wgpu::RenderPipeline,
    bindings: wgpu::BindGroup,
}

impl CallbackTrait for PaintCall {
    fn paint(&self, _: PaintCallbackInfo, pass: &mut wgpu::RenderPass<'static>, _: &CallbackResources) {
        pass.set_pipeline(&self.pipeline);
        pass.set_bind_group(0, &self.bindings, &[]);
        pass.draw(0..3, 0..1);
    }
}
