//! What the tools share: the trait that they implement, and the pen, the inks and the shapes that they draw with.

pub(crate) mod areas;
pub(crate) mod behaviour;
mod custom_inks;
pub(crate) mod entry_inks;
pub(crate) mod ink;
pub(crate) mod ink_sample;
pub(crate) mod mirrored_links;
pub(crate) mod object_actions;
pub(crate) mod object_changes;
pub(crate) mod object_group;
pub(crate) mod operation;
pub(crate) mod options_form;
pub(crate) mod palette;
pub(crate) mod palette_categories;
pub(crate) mod pen;
pub(crate) mod placement;
pub(crate) mod selection_edits;
pub(crate) mod settings;
pub(crate) mod tool_info;
pub(crate) mod warnings;
