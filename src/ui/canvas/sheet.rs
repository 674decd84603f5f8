//! One pane's layer on the GPU, kept in step with a map by uploading only what changed and is in view.

use std::time::{Duration, Instant};

use eframe::egui_wgpu::{Callback, CallbackResources, CallbackTrait};
use eframe::wgpu;
use egui::{PaintCallbackInfo, Ui};

use super::detail::{Detail, WINDOW_SIDE};
use super::graphics::Graphics;
use super::plain::Plain;
use super::{Sight, Subject};
use crate::art::{Art, DETAIL_FADE, Scene, ShowThrough};
use crate::grid::{CHUNK_SIDE, ChunkPlace, Point};
use crate::map::Map;

/// How long a frame may spend on new chunks. The rest come in the next frames.
const UPLOAD_TIME: Duration = Duration::from_millis(12);
/// Past this many changed chunks it is quicker to start again than to compare them.
const MOST_CHANGES: usize = 256;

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
    ready: [u32; 8],
}

pub(super) struct Sheet {
    view: wgpu::Buffer,
    detail: Detail,
    plain: Plain,
    /// What the textures show, but for the parts that they know to be stale.
    shown: (Map, usize, ShowThrough),
    /// With the two textures that can be replaced.
    bindings: Option<(wgpu::BindGroup, [wgpu::TextureView; 2])>,
}

impl Sheet {
    pub fn new(graphics: &Graphics, subject: &Subject<'_>) -> Self {
        let gpu = &graphics.gpu;
        let view = gpu.device.create_buffer(&wgpu::BufferDescriptor {
            label: None,
            size: size_of::<View>() as u64,
            usage: wgpu::BufferUsages::UNIFORM | wgpu::BufferUsages::COPY_DST,
            mapped_at_creation: false,
        });
        let shown = (subject.map.clone(), subject.layer, subject.through);
        Self {
            view,
            detail: Detail::new(gpu),
            plain: Plain::new(gpu, subject.map.grid()),
            shown,
            bindings: None,
        }
    }

    fn follow(&mut self, graphics: &Graphics, &Subject { map, layer, through, .. }: &Subject<'_>) {
        let (old, old_layer, old_through) = std::mem::replace(&mut self.shown, (map.clone(), layer, through));
        if old.grid() != map.grid() {
            self.plain = Plain::new(&graphics.gpu, map.grid());
        }
        let alike =
            (old_layer, old_through) == (layer, through) && old.about().players == map.about().players;
        let Some(changes) = map.changed_chunks(&old).filter(|changes| alike && changes.len() <= MOST_CHANGES)
        else {
            self.detail.clear();
            return self.plain.clear();
        };
        for change in changes {
            self.plain.mark_stale(change.place);
            if self.detail.is_empty() {
                continue;
            }
            for at in map.changed_hexes(&old, change) {
                map.grid().neighbours(at).chain([at]).for_each(|at| self.detail.mark_stale(at));
            }
        }
    }

    pub fn paint(
        &mut self,
        ui: &Ui,
        graphics: &mut Graphics,
        art: &mut Art,
        subject: &Subject<'_>,
        sight: &Sight,
    ) {
        self.follow(graphics, subject);
        let (grid, camera, scale) = (sight.grid, sight.camera, ui.pixels_per_point());
        let scene = Scene::new(subject.map, subject.layer, subject.through);
        let [first, last] = sight.block().map(ChunkPlace::of);
        let deadline = Instant::now() + UPLOAD_TIME;
        let detail = detail_share(sight);
        let (mut ready, mut complete) = ([0; 8], true);
        if detail > 0.0 {
            let chunks =
                (first.y..=last.y).flat_map(|y| (first.x..=last.x).map(move |x| ChunkPlace { x, y }));
            (ready, complete) = self.detail.refresh(&scene, art, chunks, deadline);
            graphics.upload_new_tiles(art);
        } else {
            // From far away a stroke crosses many chunks, whose stacks are not worth following.
            self.detail.clear();
        }
        if detail < 1.0 || !complete {
            complete &=
                self.plain.refresh(&scene, first.y..=last.y, deadline.max(Instant::now() + UPLOAD_TIME / 2));
        }
        if !complete {
            ui.ctx().request_repaint();
        }
        let view = View {
            centre: camera.centre.into(),
            pane_centre: (sight.rect.center() * scale).into(),
            size: [grid.width(), grid.height()],
            radius: camera.radius * scale,
            detail,
            grid: if subject.grid_lines { ((camera.radius - 6.0) / 8.0).clamp(0.0, 1.0) } else { 0.0 },
            pointy: grid.layout().is_pointy().into(),
            shifts_odd: grid.layout().shifts_odd().into(),
            linear_target: graphics.gpu.target_format.is_srgb().into(),
            ready,
        };
        graphics.gpu.queue.write_buffer(&self.view, 0, bytemuck::bytes_of(&view));
        let drawing = Drawing { pipeline: graphics.pipeline.clone(), bindings: self.bindings(graphics) };
        ui.painter().add(Callback::new_paint_callback(sight.rect, drawing));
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
fn detail_share(sight: &Sight) -> f32 {
    let room = sight.grid.layout().spacing() * (WINDOW_SIDE - CHUNK_SIDE - 4) as f32;
    let start =
        (Point::new(sight.rect.width(), sight.rect.height()) / room).max_element().max(DETAIL_FADE[0]);
    ((sight.camera.radius - start) / (DETAIL_FADE[1] - DETAIL_FADE[0])).clamp(0.0, 1.0)
}

struct Drawing {
    pipeline: wgpu::RenderPipeline,
    bindings: wgpu::BindGroup,
}

impl CallbackTrait for Drawing {
    fn paint(&self, _: PaintCallbackInfo, pass: &mut wgpu::RenderPass<'static>, _: &CallbackResources) {
        pass.set_pipeline(&self.pipeline);
        pass.set_bind_group(0, &self.bindings, &[]);
        pass.draw(0..3, 0..1);
    }
}
