//! Draws a map in 3D, from meshes that another thread builds for the patches in view.
//!
//! The picture goes into a texture of its own, which egui shows. It is drawn again only when something in it has changed,
//! so moving the pointer over it costs the graphics driver nothing.

mod gpu_mesh;
mod patch_cache;
mod pending_commands;
mod picture_target;
mod pipelines;
mod source;
#[cfg(test)]
mod tests;

use eframe::egui_wgpu::Callback;
use eframe::wgpu;
use egui::{Color32, Rect, Ui};

use super::{LayerDrawing, SharedGpuState, Viewport};
use crate::art::TileCache;
use crate::editor::Playback;
use crate::grid::Point;
use crate::map::LayerIndex;
use crate::siege::MotionFrame;
use crate::solid::{Model, Patch, Projection, motion_mesh};
use crate::ui::widgets::WHOLE_PICTURE;
use gpu_mesh::GpuMesh;
use patch_cache::PatchCache;
use pending_commands::PendingCommands;
use picture_target::PictureTarget;
use pipelines::{Instance, Pipelines, Uniforms};

/// A view that would need more patches than this is drawn coarser, which bounds its memory and its time.
const MAX_PATCHES: usize = 400;

/// All that decides the pixels of the picture, but for its size.
#[derive(PartialEq)]
struct Contents {
    projection: Projection,
    radius: f32,
    gap: f32,
    /// The layer that has grid lines, and their strength.
    grid_lines: (LayerIndex, f32),
    patches: Vec<Patch>,
    /// How many meshes have been uploaded so far, and how many tiles.
    uploads: [usize; 2],
    motion: Option<MotionFrame>,
}

#[derive(Default)]
pub(super) struct SolidRenderer {
    patches: PatchCache,
    /// The texture with the pipelines that draw into it. They are made for the first frame, and for each new size.
    target: Option<(PictureTarget, Pipelines)>,
    drawn: Option<Contents>,
    commands: PendingCommands,
}

/// What one frame of the 3D view is asked to show.
pub(super) struct SolidFrame<'a> {
    pub model: &'a Model,
    pub drawing: &'a LayerDrawing<'a>,
    pub viewport: &'a Viewport,
    pub playback: Option<&'a Playback>,
}

impl SolidRenderer {
    pub fn paint(
        &mut self,
        ui: &Ui,
        graphics: &mut SharedGpuState,
        tiles: &mut TileCache,
        frame: SolidFrame<'_>,
    ) {
        let SolidFrame { model, drawing, viewport, playback } = frame;
        let scale = ui.pixels_per_point();
        let max_side = graphics.gpu.device.limits().max_texture_dimension_2d;
        let size = [viewport.rect.width(), viewport.rect.height()]
            .map(|side| ((side * scale).round() as u32).clamp(1, max_side));
        let size_in_pixels = Point::new(size[0] as f32, size[1] as f32);
        let projection = viewport.camera.projection(model);
        let radius = viewport.camera.radius * scale;
        let wanted = Patch::in_view(model, &projection, size_in_pixels, radius, MAX_PATCHES);
        let patches = self.patches.refresh(ui.ctx(), graphics, tiles, model, drawing, &wanted);
        graphics.upload_new_tiles(tiles);

        let grid_strength =
            if drawing.grid_lines { ((viewport.camera.radius - 6.0) / 8.0).clamp(0.0, 1.0) } else { 0.0 };
        let contents = Contents {
            projection,
            radius,
            gap: model.gap,
            grid_lines: (model.current, grid_strength),
            patches,
            uploads: [self.patches.upload_count(), tiles.drawn_tiles().len()],
            motion: playback.map(Playback::frame).filter(|frame| !frame.is_empty()),
        };
        if self.target.as_ref().is_none_or(|(target, _)| target.size != size) {
            let target = PictureTarget::new(&graphics.gpu, size);
            let kept = self.target.take().filter(|(old, _)| old.samples == target.samples);
            let pipelines = kept
                .map_or_else(|| Pipelines::new(&graphics.gpu, target.samples), |(_, pipelines)| pipelines);
            self.target = Some((target, pipelines));
            self.drawn = None;
        }
        if self.drawn.as_ref() != Some(&contents) {
            let motion = contents.motion.as_ref().zip(playback).map(|(frame, playback)| {
                GpuMesh::new(
                    &graphics.gpu,
                    &motion_mesh(model, frame, playback.motion().ground(), &projection, tiles),
                )
            });
            self.draw(graphics, model, &contents, motion.as_ref());
            self.drawn = Some(contents);
        }
        graphics.is_complete &= tiles.is_drawn();
        if let Some((target, _)) = &self.target {
            let rect = Rect::from_center_size(
                viewport.rect.center(),
                egui::Vec2::from(size_in_pixels.to_array()) / scale,
            );
            ui.painter().add(Callback::new_paint_callback(viewport.rect, self.commands.clone()));
            ui.painter_at(viewport.rect).image(target.id, rect, WHOLE_PICTURE, Color32::WHITE);
        }
    }

    fn draw(&self, graphics: &SharedGpuState, model: &Model, contents: &Contents, motion: Option<&GpuMesh>) {
        let Some((target, pipelines)) = &self.target else { return };
        let grid = model.map.grid();
        let (grid_layer, grid_strength) = contents.grid_lines;
        // Each layer has an instance, and one more follows for the collapse.
        let instance = |layer| Instance {
            lift: model.lift(layer),
            grid: if layer == grid_layer { grid_strength } else { 0.0 },
        };
        let mut instances: Vec<Instance> = model.map.layer_indices().map(instance).collect();
        let mut meshes: Vec<(&GpuMesh, usize)> = Vec::new();
        let mut depth_range = 0.0_f32;
        for patch in &contents.patches {
            meshes.extend(self.patches.mesh(*patch).map(|mesh| (mesh, patch.layer.get())));
            let [low, high] = patch.bounds(grid);
            let middle = low.midpoint(high).extend(model.ground(patch.layer));
            depth_range = depth_range.max(contents.projection.project(middle).z.abs() + low.distance(high));
        }
        meshes.extend(motion.map(|mesh| (mesh, instances.len())));
        instances.push(Instance { lift: 0.0, grid: 0.0 });
        let uniforms = Uniforms::new(&contents.projection, contents.radius, target.size, depth_range, model);

        let mut encoder =
            graphics.gpu.device.create_command_encoder(&wgpu::CommandEncoderDescriptor::default());
        pipelines.draw(graphics, target.begin_pass(&mut encoder), &uniforms, &instances, &meshes);
        self.commands.replace(encoder.finish());
    }
}
