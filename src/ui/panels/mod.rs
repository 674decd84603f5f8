//! The panels around the panes. One that has state of its own is a struct.

mod banner;
mod bars;
mod chosen;
mod inspector;
mod layers;
mod minimap;
mod palette;
mod why;

pub(super) use banner::banner;
pub(super) use bars::{menu_bar, status_bar, tool_strip};
pub(super) use inspector::inspector;
pub(super) use layers::LayerList;
pub(super) use minimap::Minimap;
pub(super) use palette::Palette;
