//! Tests of the program as its users run it. They are one binary, because each links the whole window stack.

#![allow(clippy::unwrap_used)]

mod architecture;
mod balance;
mod basic_commands;
mod check_command;
mod collapse_cases;
mod conformance;
mod custom_planes;
mod freeciv;
mod game_engine_guide;
mod generate_command;
mod git_diff_and_merge;
#[cfg(target_os = "linux")]
mod import_limits;
mod import_support;
#[cfg(target_os = "linux")]
mod input_limits;
mod installation;
#[cfg(unix)]
mod interrupted_saves;
mod label_styles;
mod manual;
mod missing_mods;
mod mod_files_and_needs;
#[cfg(target_os = "linux")]
mod mod_limits;
mod mods;
mod overwrite_protection;
mod packs;
mod picture_import;
mod pictures;
#[cfg(feature = "window")]
mod real_window;
mod regions_and_resizing;
mod released_files;
mod rules_and_plans_as_json;
mod rust_api;
#[cfg(feature = "scripts")]
mod scripts;
mod sheets;
mod siege_commands;
mod siege_log_replay;
mod siege_rules;
mod solids;
mod support;
mod support_and_splash;
mod text_encodings_and_comments;
mod tickets;
mod tiled_import;
mod tiled_round_trip;
mod timed_plans;
mod typed_properties;
mod wesnoth;
