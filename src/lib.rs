//! Doline is an editor for stacked hex maps: a surface, the caverns beneath it, and the sieges that bring them
//! down. A game reads the [`Rules`], opens or makes a [`Map`], generates one from a [`Recipe`], and plays a [`Plan`].
//! `docs/engines.md` has a program that does each, and `docs/architecture.md` shows how the rest is laid out.

// Much of the core is used only by the editor, and so is dead code in a build without the window.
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
mod script;
mod siege;
mod solid;
mod survey;
mod sweep;
mod text;
#[cfg(feature = "window")]
mod ui;
mod value;

use std::process::ExitCode;

use clap::Parser;

pub use api::{
    Error, Estimate, Event, Hex, Map, NewObject, Object, Odds, OpenError, Plan, Recipe, Roll, Route, Rules,
    Run, Step, Value,
};

use crate::error::Result;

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

/// Makes Ctrl+C remove any half-written file, and exit with the status that shells expect.
fn end_cleanly_on_interrupt() {
    const INTERRUPTED: i32 = 130;
    // Setting the handler fails if the signal is ignored or already handled, and that choice is then left as it is.
    let _ = ctrlc::try_set_handler(|| {
        let _save_lock = file::abandon_saves();
        std::process::exit(INTERRUPTED)
    });
}

/// Arguments that parse, but ask for something that cannot be done.
#[derive(Debug, thiserror::Error)]
enum UsageError {
    #[error("the command must come before the files, as in `doline check a.map.ron`")]
    FileBeforeCommand,
    #[cfg(not(feature = "window"))]
    #[error("this Doline was built without its window; `doline --help` lists its commands")]
    NoWindow,
}

fn run(arguments: cli::Arguments) -> Result<cli::ExitStatus> {
    let rules = rules::Rules::load(&arguments.mods)?;
    for warning in rules.warnings() {
        cli::report("warning", warning);
    }
    let opener = exchange::Opener { rules, mapping: arguments.mapping };
    match (arguments.command, arguments.file) {
        (Some(command), None) => command.run(&opener),
        (Some(_), Some(file)) => Err(error::Error::new(UsageError::FileBeforeCommand).in_file(&file)),
        #[cfg(feature = "window")]
        (None, file) => ui::run(opener, file.as_deref()).map(|()| cli::ExitStatus::Success),
        #[cfg(not(feature = "window"))]
        (None, _) => Err(error::Error::new(UsageError::NoWindow)),
    }
}
