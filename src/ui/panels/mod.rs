//! The bars, banners and side panels around the panes.
//!
//! A panel only reads the editor, and sends requests for what the user does. A panel that keeps something from frame to
//! frame, such as a search or a texture, is a struct that `docking` owns. The others are functions.

mod banners;
mod inspector;
mod layer_list;
mod map_tabs;
mod menu_bar;
mod minimap;
mod palette;
pub(super) mod recipe;
mod ruleset;
mod siege_hint;
mod status_bar;
mod tool_strip;
mod tour_banner;

pub(super) use banners::banners;
pub(super) use inspector::inspector;
pub(super) use layer_list::{LayerList, layer_buttons};
pub(super) use menu_bar::menu_bar;
pub(super) use minimap::Minimap;
pub(super) use palette::Palette;
pub(super) use ruleset::RulesetPanel;
pub(super) use status_bar::status_bar;
pub(super) use tool_strip::tool_strip;
