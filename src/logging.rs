//! The backend for the messages that libraries such as wgpu and winit log. They go to standard error.
//!
//! `RUST_LOG` chooses what is shown. Without it, warnings are shown once the window is open. Before that, the search
//! for a graphics driver warns of each one that it does not find, and Doline's own error says more.

use std::io::Write;

use log::LevelFilter;

use crate::text::EscapedLines;

/// Whether the user has set `RUST_LOG`.
pub(crate) fn is_asked_for() -> bool {
    std::env::var_os(env_logger::DEFAULT_FILTER_ENV).is_some()
}

/// Installs the backend. It shows nothing until [`show_warnings`] is called, unless the user has set `RUST_LOG`.
pub(crate) fn start() {
    let mut builder = env_logger::Builder::from_env(env_logger::Env::default().default_filter_or("warn"));
    builder.format(|out, record| {
        let level = record.level().as_str().to_lowercase();
        writeln!(EscapedLines(out), "{level}: {}: {}", record.target(), record.args())
    });
    // A program that calls Doline's `main` may have a backend of its own.
    if builder.try_init().is_ok() && !is_asked_for() {
        log::set_max_level(LevelFilter::Off);
    }
}

pub(crate) fn show_warnings() {
    if !is_asked_for() {
        log::set_max_level(log::max_level().max(LevelFilter::Warn));
    }
}
