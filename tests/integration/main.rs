//! Tests of the program as its users run it. They are one binary, because each links the whole window stack.

#![allow(clippy::unwrap_used)]

mod architecture;
mod check;
mod collapse;
mod commands;
mod engines;
#[cfg(unix)]
mod faults;
mod freeciv;
mod generate;
mod git;
mod imports;
mod lab;
#[cfg(target_os = "linux")]
mod limits;
mod manual;
mod missing_mods;
#[cfg(target_os = "linux")]
mod mod_limits;
mod mods;
mod ordinary;
mod outputs;
mod pictures;
mod releases;
mod replay;
mod setup;
mod siege_rules;
mod support;
mod tiled;
mod tiled_import;
mod wesnoth;
#[cfg(feature = "window")]
mod window;
