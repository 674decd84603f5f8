//! The panels around the panes. One that has state of its own is a struct.

mod bars;
mod events;
mod generator;
mod inspector;
mod layers;
mod palette;
mod siege;

pub(super) use bars::{menu_bar, status_bar, tool_strip};
pub(super) use generator::generator_dock;
pub(super) use inspector::inspector;
pub(super) use layers::LayerList;
pub(super) use palette::Palette;
pub(super) use siege::SiegeDock;
