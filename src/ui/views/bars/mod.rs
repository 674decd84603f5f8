//! The strips of controls above and below the views.

mod plane_value_control;
mod playback_bar;
mod preview_header;
mod tool_options_bar;
mod view_3d_controls;

use egui::{Align, Layout, Rect, Ui, UiBuilder, vec2};
pub(super) use playback_bar::show as playback;
pub(super) use preview_header::show as preview_header;
pub(super) use tool_options_bar::show as tool_options;
pub(super) use view_3d_controls::show as view_3d_controls;

use crate::ui::theme::Colours;

pub(super) const BAR_HEIGHT: f32 = 32.0;

/// Paints a bar in `rect`, and lays `controls` out in it from the left.
pub(super) fn show(ui: &mut Ui, id_salt: &str, rect: Rect, controls: impl FnOnce(&mut Ui)) {
    ui.painter().rect_filled(rect, 0, Colours::of(ui).panel);
    let builder = UiBuilder::new().id_salt(id_salt).max_rect(rect.shrink2(vec2(10.0, 0.0)));
    let mut bar = ui.new_child(builder.layout(Layout::left_to_right(Align::Center)));
    bar.set_clip_rect(rect);
    controls(&mut bar);
}
