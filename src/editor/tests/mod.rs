//! Tests of the editor without its window. Each sends gestures and commands, and looks at what they leave.
//!
//! The tests of a single tool are in that tool's file.

mod changes_on_disk;
mod crash_recovery;
mod custom_planes;
mod driver;
mod fields;
mod finding;
mod layers_and_players;
mod locks;
mod manual_of_keys;
mod many_objects;
mod mod_defaults;
mod packs;
mod painting;
mod pictures;
mod plan_files;
mod preferences;
pub(crate) mod prelude;
mod project_folder;
mod recipes;
mod regions;
mod resizing;
mod ruleset_edits;
mod saving_and_opening;
#[cfg(feature = "scripts")]
mod scripts;
mod selections_and_clipboard;
mod siege_preview;
mod tab_state;
mod tickets;
mod turns_and_flips;
mod undo_of_random_input;
