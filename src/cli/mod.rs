//! The commands. Results go to standard output, and warnings and errors to standard error.

mod check;
mod generate;
mod info;
mod siege;

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use clap::{Parser, Subcommand};

use crate::error::{Error, Result};
use crate::exchange::{self, picture};
use crate::id::Id;
use crate::map::Map;
use crate::rules::{Rules, SURFACE};

/// An editor for stacked hex maps: a surface, the caverns beneath it, and the sieges that bring them down.
#[derive(Parser)]
#[command(name = "doline", version)]
pub(crate) struct Arguments {
    /// A map or a siege plan to open in the editor
    pub file: Option<PathBuf>,
    /// Change the ruleset with this mod; several apply in order
    #[arg(long = "mod", value_name = "FILE", global = true)]
    pub mods: Vec<PathBuf>,
    #[command(subcommand)]
    pub command: Option<Command>,
}

#[derive(Subcommand)]
pub(crate) enum Command {
    /// Make a world from a recipe and a seed
    Generate(generate::Options),
    /// Show a map's size, layers, counts and networks
    Info(info::Options),
    /// List the problems of maps; exit 1 if any has an error
    Check(check::Options),
    /// Write a map in the format that OUT's extension names
    Convert {
        #[arg(value_name = "IN")]
        input: PathBuf,
        #[arg(value_name = "OUT")]
        output: PathBuf,
    },
    /// Draw one layer as a PNG
    Render {
        map: PathBuf,
        #[arg(long, value_name = "ID", default_value = SURFACE)]
        layer: String,
        /// The picture's width in pixels
        #[arg(long, value_name = "PX")]
        width: Option<u32>,
        #[arg(short, long, value_name = "OUT.png")]
        output: PathBuf,
    },
    /// Play a siege plan once, or many times for its odds
    Siege(siege::Options),
    /// Rank the load-bearing hexes, and find each city's weak point
    Risk(siege::risk::Options),
    /// Say which hexes to seal or demolish, or which tech to learn
    Advise(siege::advise::Options),
    /// Find the ways into a city, or a unit's route or reach
    Route(siege::route::Options),
    /// Hold plans to their expectations; exit 1 if any fails
    Test(siege::test::Options),
}

/// The exit status.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Verdict {
    Done = 0,
    /// It ran, and found problems.
    Found = 1,
    BadInput = 2,
}

impl Command {
    pub fn run(self, rules: &Arc<Rules>) -> Result<Verdict> {
        let done = match self {
            Self::Check(options) => return options.run(rules),
            Self::Generate(options) => options.run(rules),
            Self::Info(options) => options.run(rules),
            Self::Convert { input, output } => {
                exchange::check_name_for_saving(&output)?;
                exchange::save(&open(&input, rules)?, &output)
            }
            Self::Render { map: path, layer, width, output } => {
                let map = open(&path, rules)?;
                let layer =
                    map.require_layer(&Id::new(&layer)).map_err(|cause| Error::new(cause).in_file(&path))?;
                picture::save_png(&map, layer, width, &output)
            }
            Self::Siege(options) => options.run(rules),
            Self::Risk(options) => options.run(rules),
            Self::Advise(options) => options.run(rules),
            Self::Route(options) => options.run(rules),
            Self::Test(options) => return options.run(rules),
        };
        done.map(|()| Verdict::Done)
    }
}

/// A line on standard error, which may be closed.
pub(crate) fn report(kind: &str, message: impl std::fmt::Display) {
    let _ = writeln!(io::stderr(), "{kind}: {message}");
}

fn open(path: &Path, rules: &Arc<Rules>) -> Result<Map> {
    let opened = exchange::open(path, rules)?;
    opened.mod_fault.map_or(Ok(()), Err)?;
    opened.notes.iter().for_each(|note| report("note", format_args!("{}: {note}", path.display())));
    Ok(opened.map)
}

/// A reader that stops listening, as `head` does, is no fault.
fn print(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
    let mut out = io::BufWriter::new(io::stdout().lock());
    match write(&mut out).and_then(|()| out.flush()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(Error::new(format!("cannot write the result: {error}")))
        }
        _ => Ok(()),
    }
}

fn print_json(value: &serde_json::Value) -> Result<()> {
    print(|out| writeln!(out, "{value}"))
}
