//! Notices that the graphics device has gone, as it does when a driver is reset or updated.

use std::sync::{Arc, OnceLock};

use eframe::wgpu;

#[derive(Clone, Default)]
pub(super) struct DeviceLoss(Arc<OnceLock<String>>);

impl DeviceLoss {
    pub fn watch(creation: &eframe::CreationContext<'_>) -> Self {
        let loss = Self::default();
        if let Some(gpu) = &creation.wgpu_render_state {
            let cause = Arc::clone(&loss.0);
            let context = creation.egui_ctx.clone();
            gpu.device.set_device_lost_callback(move |reason, message| {
                let _ = cause.set(match reason {
                    wgpu::DeviceLostReason::Destroyed => "it was shut down".into(),
                    wgpu::DeviceLostReason::Unknown => message,
                });
                context.request_repaint();
            });
        }
        loss
    }

    /// Gives the driver's reason, once the device is lost.
    pub fn cause(&self) -> Option<&str> {
        self.0.get().map(String::as_str)
    }
}
