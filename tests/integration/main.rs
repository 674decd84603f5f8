//! Tests of the program as its users run it. They are one binary, because each links the whole window stack.

#![allow(clippy::unwrap_used)]

mod architecture;
mod check;
mod collapse;
mod commands;
mod engines;
mod freeciv;
mod generate;
mod git;
mod lab;
mod mods;
mod pictures;
mod support;
mod tiled;
mod wesnoth;
#[cfg(feature = "window")]
mod window;
