//! Tests of the program as its users run it. They are one binary, because each links the whole window stack.

#![allow(clippy::unwrap_used)]

mod architecture;
mod check;
mod collapse;
mod commands;
mod freeciv;
mod generate;
mod lab;
mod mods;
mod support;
#[cfg(feature = "window")]
mod window;
