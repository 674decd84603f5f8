//! Doline is an editor for stacked hex maps: a surface, the caverns beneath it, and the sieges that bring them
//! down. `docs/architecture.md` shows how these modules stand on one another.

// Much of the core is there for the editor alone.
#![cfg_attr(not(feature = "window"), allow(dead_code, unused_imports))]

mod art;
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
    let verdict = run(cli::Arguments::parse()).unwrap_or_else(|error| {
        cli::report("error", error);
        cli::Verdict::BadInput
    });
    ExitCode::from(verdict as u8)
}

/// The editor on one map, for `benches/`. It is no part of the API.
#[cfg(all(feature = "bench", feature = "window"))]
#[doc(hidden)]
pub fn bench_app(
    creation: &eframe::CreationContext<'_>,
    map: &std::path::Path,
) -> Option<impl eframe::App + use<>> {
    let rules = rules::Rules::load(&[]).ok()?;
    let loaded = editor::Loaded::read(map, &rules).ok()?;
    Some(ui::App::new(creation, rules, None, Some(Ok(loaded))))
}

/// What makes one world of a built-in recipe from a seed, for `benches/`. It is no part of the API.
#[cfg(feature = "bench")]
#[doc(hidden)]
pub fn bench_generator(recipe: &str, [width, height]: [u32; 2]) -> Option<impl Fn(u64) -> bool + use<>> {
    let rules = rules::Rules::load(&[]).ok()?;
    let base =
        map::Map::new(grid::Grid::new(width, height, Default::default(), Default::default()).ok()?, &rules);
    let recipe = generate::Recipe::load(recipe.as_ref(), &rules).ok()?;
    Some(move |seed| generate::Order::new(recipe.clone(), seed).generate(&base, &Default::default()).is_ok())
}

fn run(arguments: cli::Arguments) -> Result<cli::Verdict> {
    let rules = rules::Rules::load(&arguments.mods)?;
    rules.warnings().iter().for_each(|warning| cli::report("warning", warning));
    match (arguments.command, arguments.file) {
        (Some(command), None) => command.run(&rules),
        (Some(_), Some(file)) => Err(Error::new("a command takes its files after its name").in_file(&file)),
        #[cfg(feature = "window")]
        (None, file) => ui::run(rules, file.as_deref()).map(|()| cli::Verdict::Done),
        #[cfg(not(feature = "window"))]
        (None, _) => {
            Err(Error::new("this Doline was built without its window; `doline --help` lists its commands"))
        }
    }
}
