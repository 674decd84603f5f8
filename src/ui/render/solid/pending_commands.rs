//! Hands the commands that draw a 3D picture to egui, which submits them with its own.

use std::sync::Arc;

use eframe::egui_wgpu::{CallbackResources, CallbackTrait, ScreenDescriptor};
use eframe::wgpu;
use egui::PaintCallbackInfo;
use egui::mutex::Mutex;

/// The commands of the newest picture, until they are submitted. egui may lay a frame out and never draw it, so they wait
/// for whichever frame is drawn next.
#[derive(Clone, Default)]
pub(super) struct PendingCommands(Arc<Mutex<Option<wgpu::CommandBuffer>>>);

impl PendingCommands {
    pub fn replace(&self, commands: wgpu::CommandBuffer) {
        *self.0.lock() = Some(commands);
    }
}

impl CallbackTrait for PendingCommands {
    fn prepare(
        &self,
        _: &wgpu::Device,
        _: &wgpu::Queue,
        _: &ScreenDescriptor,
        _: &mut wgpu::CommandEncoder,
        _: &mut CallbackResources,
    ) -> Vec<wgpu::CommandBuffer> {
        self.0.lock().take().into_iter().collect()
    }

    /// egui shows the finished picture as it does any texture.
    fn paint(&self, _: PaintCallbackInfo, _: &mut wgpu::RenderPass<'static>, _: &CallbackResources) {}
}
