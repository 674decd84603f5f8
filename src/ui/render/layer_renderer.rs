//! One pane's layer on the GPU, kept in step with a map by uploading only what changed and is in view.

use eframe::egui_wgpu::{Callback, CallbackResources, CallbackTrait};
use eframe::wgpu;
use egui::{PaintCallbackInfo, Ui};

use super::flat_colour_texture::{Plain, level_for};
use super::layer_drawing::Snapshot;
use super::shared_gpu_state::Graphics;
use super::stack_texture::{Detail, Seating, WINDOW_SIDE};
use super::{LayerDrawing, Viewport};
use crate::art::{DETAIL_FADE, Scene, TileCache};
use crate::grid::{CHUNK_SIDE, Point};

/// Past this many changed chunks it is quicker to start again than to compare them.
const MAX_CHANGES: usize = 128;

/// `View` in the shader.
#[repr(C)]
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
struct View {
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

pub(super) struct Sheet {
    view: wgpu::Buffer,
    detail: Detail,
    plain: Plain,
    /// What the textures show, but for the parts that they know to be stale.
    shown: Snapshot,
    /// Whether the pane never comes closer, and so needs no finer plain colour than it shows.
    is_overview: bool,
    /// With the two textures that can be replaced.
    bindings: Option<(wgpu::BindGroup, [wgpu::TextureView; 2])>,
}

impl Sheet {
    pub fn new(graphics: &Graphics, drawing: &LayerDrawing<'_>, is_overview: bool) -> Self {
        let gpu = &graphics.gpu;
        let view = gpu.device.create_buffer(&wgpu::BufferDescriptor {
            label: None,
            size: size_of::<View>() as u64,
            usage: wgpu::BufferUsages::UNIFORM | wgpu::BufferUsages::COPY_DST,
            mapped_at_creation: false,
        });
        let shown = Snapshot::of(drawing);
        Self {
            view,
            detail: Detail::new(gpu),
            plain: Plain::new(gpu, drawing.map.grid(), if is_overview { level_for(0.0) } else { 0 }),
            shown,
            is_overview,
            bindings: None,
        }
    }

    /// `radius` is that of a hex in pixels.
    fn follow(&mut self, graphics: &Graphics, drawing: &LayerDrawing<'_>, radius: f32) {
        let Snapshot { map: old, look: old_look, selection: old_selection } =
            std::mem::replace(&mut self.shown, Snapshot::of(drawing));
        let (Snapshot { map, look, selection }, grid) = (&self.shown, drawing.map.grid());
        let first_level = if self.is_overview { level_for(radius) } else { 0 };
        if old.grid() != grid || first_level != self.plain.first_level {
            self.plain = Plain::new(&graphics.gpu, grid, first_level);
            return self.detail.clear();
        }
        let (changes, reselected) = (map.changed_chunks(&old), selection.changed_chunks(&old_selection));
        let alike = old_look == *look && old.metadata().players == map.metadata().players;
        let Some(changes) = changes.filter(|_| alike) else {
            self.detail.mark_all_stale(grid);
            return self.plain.clear();
        };
        changes
            .iter()
            .map(|change| change.place)
            .chain(reselected.iter().copied())
            .for_each(|place| self.plain.mark_stale(place));
        if changes.len() + reselected.len() > MAX_CHANGES {
            self.detail.mark_all_stale(grid);
        } else if !self.detail.is_empty() {
            changes
                .into_iter()
                .for_each(|change| self.detail.mark_stale(grid, map.changed_hexes(&old, change)));
            for place in reselected {
                self.detail.mark_stale(
                    grid,
                    place.coords(grid).filter(|at| selection.contains(*at) != old_selection.contains(*at)),
                );
            }
        }
    }

    pub fn paint(
        &mut self,
        ui: &Ui,
        graphics: &mut Graphics,
        art: &mut TileCache,
        drawing: &LayerDrawing<'_>,
        scene: &Scene<'_>,
        viewport: &Viewport,
    ) {
        let (grid, camera, scale) = (viewport.grid, viewport.camera, ui.pixels_per_point());
        self.follow(graphics, drawing, camera.radius * scale);
        let (lines, detail, deadline) = (viewport.chunk_lines(), detail_share(viewport), graphics.deadline());
        let (mut seating, mut complete) = (Seating::default(), true);
        if detail > 0.0 {
            (seating, complete) = self.detail.refresh(scene, art, &lines, deadline);
            graphics.upload_new_tiles(art);
        } else {
            // From far away a stroke crosses many chunks, whose stacks are not worth following.
            self.detail.clear();
        }
        if detail < 1.0 || !complete {
            complete &= self.plain.refresh(scene, &self.shown, &lines[1]);
        }
        if !complete {
            graphics.is_complete = false;
            ui.ctx().request_repaint();
        }
        let view = View {
            centre: grid.nearest_point(camera.centre, Point::ZERO).into(),
            pane_centre: (viewport.rect.center() * scale).into(),
            size: [grid.width(), grid.height()],
            radius: camera.radius * scale,
            detail,
            grid: if drawing.grid_lines { ((camera.radius - 6.0) / 8.0).clamp(0.0, 1.0) } else { 0.0 },
            pointy: grid.layout().is_pointy().into(),
            shifts_odd: grid.layout().shifts_odd().into(),
            linear_target: graphics.gpu.target_format.is_srgb().into(),
            first_level: self.plain.first_level as u32,
            padding: [0; 3],
            period: grid.period().into(),
            first_chunk: seating.first_chunk,
            ready: seating.ready,
        };
        graphics.gpu.queue.write_buffer(&self.view, 0, bytemuck::bytes_of(&view));
        let call = PaintCall { pipeline: graphics.pipeline.clone(), bindings: self.bindings(graphics) };
        ui.painter().add(Callback::new_paint_callback(viewport.rect, call));
    }

    fn bindings(&mut self, graphics: &Graphics) -> wgpu::BindGroup {
        let views = [self.plain.texture.view.clone(), graphics.atlas.view.clone()];
        self.bindings.take_if(|(_, bound)| *bound != views);
        let bind = || {
            let resources = [
                self.view.as_entire_binding(),
                wgpu::BindingResource::TextureView(&self.detail.texture.view),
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

/// From 0 for plain colour to 1 for stacks. In a very large pane detail ends sooner, where the hexes in view
/// would no longer fit the window of stacks.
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
