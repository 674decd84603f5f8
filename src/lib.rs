//! Doline is an editor for stacked hex maps: a surface, the caverns beneath it, and the sieges that bring them
//! down. A game reads its maps with [`Map`], and `docs/architecture.md` shows how the rest is laid out.

// Much of the core is there for the editor alone.
#![cfg_attr(not(feature = "window"), allow(dead_code, unused_imports))]

mod api;
mod art;
#[cfg(feature = "bench")]
#[doc(hidden)]
pub mod bench;
mod cli;
mod colour;
mod dice;
#[cfg(feature = "window")]
mod editor;
mod error;
mod exchange;
mod file;
mod generate;
mod grid;
mod id;
mod logging;
mod map;
mod progress;
mod rules;
mod siege;
mod survey;
mod text;
#[cfg(feature = "window")]
mod ui;

use std::process::ExitCode;

use clap::Parser;

pub use api::{Hex, Map, Object, OpenError};

use crate::error::{Error, Result};

/// Runs Doline on the process's arguments: a command, or else the editor.
///
/// ```no_run
/// fn main() -> std::process::ExitCode {
///     doline::main()
/// }
/// ```
#[allow(clippy::needless_doctest_main)]
pub fn main() -> ExitCode {
    end_cleanly_on_interrupt();
    logging::start();
    let status = run(cli::Arguments::parse()).unwrap_or_else(|error| {
        cli::report("error", error);
        cli::ExitStatus::BadInput
    });
    status.into()
}

/// Ctrl+C leaves no half-written file, and the status that shells expect of it.
fn end_cleanly_on_interrupt() {
    const INTERRUPTED: i32 = 130;
    // It fails where the signal is ignored or has a handler, and then that is what was wanted.
    let _ = ctrlc::try_set_handler(|| {
        let _held = file::abandon_saves();
        std::process::exit(INTERRUPTED)
    });
}

fn run(arguments: cli::Arguments) -> Result<cli::ExitStatus> {
    let rules = rules::Rules::load(&arguments.mods)?;
    rules.warnings().iter().for_each(|warning| cli::report("warning", warning));
    let opener = exchange::Opener { rules, mapping: arguments.mapping };
    match (arguments.command, arguments.file) {
        (Some(command), None) => command.run(&opener),
        (Some(_), Some(file)) => {
            Err(Error::message("a command takes its files after its name").in_file(&file))
        }
        #[cfg(feature = "window")]
        (None, file) => ui::run(opener, file.as_deref()).map(|()| cli::ExitStatus::Success),
        #[cfg(not(feature = "window"))]
        (None, _) => Err(Error::message(
            "this Doline was built without its window; `doline --help` lists its commands",
        )),
    }
}
