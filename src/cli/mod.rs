//! The command line: its arguments, and one module for each command.
//!
//! Results go to standard output, and notes, warnings and errors to standard error. A command writes all its files or
//! none. The doc comments on clap's types are the text of `--help`.

mod check;
mod check_documents;
mod conformance;
mod convert;
mod diff;
mod find;
mod folder_search;
mod generate;
mod info;
mod merge;
mod options_3d;
mod pack;
mod progress_bar;
mod render;
mod resize;
mod ruleset;
mod run;
mod setup;
mod siege;

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::{Parser, Subcommand};

use crate::error::{Error, Result};
use crate::exchange::{self, ExportOptions, OpenedMap, Opener};
use crate::file::Outputs;
use crate::map::Map;
use crate::rules::Rules;
use crate::siege::{Plan, PlanFile, RunError};
use crate::text::EscapedLines;

/// An editor for stacked hex maps: a surface, the caverns beneath it, and the sieges that bring them down.
#[derive(Parser)]
#[command(name = "doline", version)]
pub(crate) struct Arguments {
    /// A map, a siege plan or a pack to open in the editor
    pub file: Option<PathBuf>,
    /// Change the ruleset with this mod; several apply in order
    #[arg(long = "mod", value_name = "FILE", global = true)]
    pub mods: Vec<PathBuf>,
    /// A file that says what each tile of a Tiled map means [default: NAME.mapping.ron beside the map, or else guesses]
    #[arg(long, value_name = "FILE", global = true)]
    pub mapping: Option<PathBuf>,
    #[command(subcommand)]
    pub command: Option<Command>,
}

#[derive(Subcommand)]
pub(crate) enum Command {
    /// Make a world from a recipe and a seed
    Generate(generate::Options),
    /// Show a map's size, layers, counts of each id, and cave networks
    Info(info::Options),
    /// Search a map's objects, regions, properties and hexes for some words
    Find(find::Options),
    /// List the problems of maps, mods, recipes, plans, stamps, packs and folders; exit 1 if any has an error
    Check(check::Options),
    /// Write a map or a plan in the format that OUT's extension names
    Convert(convert::Options),
    /// Add or crop rows and columns, shift a map, or change its wrap
    Resize(resize::Options),
    /// Draw one layer, or all, as a PNG
    Render(render::Options),
    /// List what differs between two maps; exit 1 if anything does
    Diff(diff::Options),
    /// Merge two changed copies of a map; on a conflict, keep OURS and exit 1
    Merge(merge::Options),
    /// Run a Luau script over maps; exit 1 if it reports anything
    Run(run::Options),
    /// Play a siege plan once, or many times for its odds
    Siege(siege::Options),
    /// Give the odds of plans for every combination of rules, weapons, techs, shots, maps or worlds
    Sweep(siege::sweep::Options),
    /// Find the shots that do the most damage to a city, a region or the map
    Attack(siege::attack::Options),
    /// Rank the columns by how many others fall with them, and find each city's weak point
    Risk(siege::risk::Options),
    /// Suggest defences against collapse: which hexes to seal or demolish, or which tech to learn
    Advise(siege::advise::Options),
    /// Find the ways into a city, or a unit's route to a hex, or all that a unit can reach
    Route(siege::route::Options),
    /// Play plans and check their expectations; exit 1 if any fails
    Test(siege::test::Options),
    /// Print the ruleset, with its mods applied
    Rules(ruleset::Options),
    /// Write test cases for a game's own code for hits and cascades, or check the game's log; exit 1 if the log differs
    Conformance(conformance::Options),
    /// Put a mod, a map, a plan or a recipe into one file, with all that it needs
    Pack(pack::Pack),
    /// Write the files of a pack into a folder
    Unpack(pack::Unpack),
    /// Write the example maps, plans and mod into a folder
    Examples(setup::Examples),
    /// Print a script that gives a shell tab completion for these commands
    Completions(setup::Completions),
    /// Add Doline, with its icon and its file types, to a Linux desktop's menu
    Desktop(setup::Desktop),
}

/// How a command ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ExitStatus {
    Success,
    /// The command ran, and found problems, differences or conflicts.
    ProblemsFound,
    BadInput,
}

impl From<ExitStatus> for ExitCode {
    fn from(status: ExitStatus) -> Self {
        Self::from(match status {
            ExitStatus::Success => 0,
            ExitStatus::ProblemsFound => 1,
            ExitStatus::BadInput => 2,
        })
    }
}

impl Command {
    pub fn run(self, opener: &Opener) -> Result<ExitStatus> {
        let done = match self {
            Self::Check(options) => return options.run(opener),
            Self::Generate(options) => options.run(opener),
            Self::Find(options) => options.run(opener),
            Self::Info(options) => options.run(opener),
            Self::Convert(options) => options.run(opener),
            Self::Resize(options) => options.run(opener),
            Self::Render(options) => options.run(opener),
            Self::Diff(options) => return options.run(opener),
            Self::Merge(options) => return options.run(opener),
            Self::Run(options) => return options.run(opener),
            Self::Siege(options) => options.run(opener),
            Self::Sweep(options) => options.run(opener),
            Self::Attack(options) => options.run(opener),
            Self::Risk(options) => options.run(opener),
            Self::Advise(options) => options.run(opener),
            Self::Route(options) => options.run(opener),
            Self::Test(options) => return options.run(opener),
            Self::Rules(options) => options.run(opener),
            Self::Conformance(options) => return options.run(opener),
            Self::Pack(options) => options.run(opener),
            Self::Unpack(options) => options.run(),
            Self::Examples(options) => options.run(),
            Self::Completions(options) => options.run(),
            Self::Desktop(options) => options.run(),
        };
        done.map(|()| ExitStatus::Success)
    }
}

/// Prints a line on standard error. A failure is ignored, since standard error may be closed.
pub(crate) fn report(kind: &str, message: impl std::fmt::Display) {
    let _ = writeln!(EscapedLines(io::stderr()), "{kind}: {message}");
}

fn report_notes(path: &Path, notes: &[String]) {
    for note in notes {
        report("note", format_args!("{}: {note}", path.display()));
    }
}

/// Fails if a mod that the map names has an error.
fn with_valid_mods(mut opened: OpenedMap) -> Result<OpenedMap> {
    match opened.mod_error.take() {
        Some(error) => Err(error),
        None => Ok(opened),
    }
}

/// Opens a map, and fails if a mod that it names has an error.
fn open_with_valid_mods(path: &Path, opener: &Opener) -> Result<OpenedMap> {
    with_valid_mods(opener.open(path)?)
}

/// Prints the warnings of `rules`. The warnings of the mods on the command line are skipped, since they have been
/// printed already.
fn report_mod_warnings(rules: &Rules, opener: &Opener) {
    let printed = opener.rules.warnings();
    for warning in rules.warnings().iter().filter(|warning| !printed.contains(warning)) {
        report("warning", warning);
    }
}

/// Prints the notes on a map that was opened, and the warnings of its mods. Fails if one of the mods has an error.
fn reported(opened: OpenedMap, path: &Path, opener: &Opener) -> Result<OpenedMap> {
    let opened = with_valid_mods(opened)?;
    report_notes(path, &opened.notes);
    report_mod_warnings(opened.map.rules(), opener);
    Ok(opened)
}

/// Opens a map, and prints its notes and the warnings of its mods.
fn open_with_details(path: &Path, opener: &Opener) -> Result<OpenedMap> {
    reported(opener.open(path)?, path, opener)
}

/// Does what [`open`] does, and applies the `further` mods of a plan or a recipe too.
fn open_with_mods(path: &Path, further: &[PathBuf], opener: &Opener) -> Result<Map> {
    Ok(reported(opener.open_with_mods(path, further)?, path, opener)?.map)
}

/// Opens a plan and its map. Fails if the plan names anything that the map lacks.
fn open_plan(path: &Path, opener: &Opener) -> Result<(Map, Plan)> {
    let file = PlanFile::read(path)?;
    let mut map = open_with_mods(&file.map, file.mods(), opener)?;
    let plan = file.for_map(&mut map)?;
    Ok((map, plan))
}

/// Adds a location to the error of a run that stopped early: the place of its cause, in the plan at `path` or in its
/// `map`.
fn locate_run_error(error: Error, path: &Path, map: &Map) -> Error {
    match error.cause_as::<RunError>().zip(PlanFile::read(path).ok()) {
        Some((cause, file)) => file.locate(map, cause),
        None => error,
    }
}

fn open(path: &Path, opener: &Opener) -> Result<Map> {
    open_with_details(path, opener).map(|opened| opened.map)
}

/// Adds the map to `outputs`, commits them all, and prints what the map's format could not carry.
fn commit_with_map(mut outputs: Outputs, map: &Map, path: &Path, options: ExportOptions) -> Result<()> {
    let notes = exchange::write(map, path, options, &mut outputs)?;
    outputs.commit()?;
    report_notes(path, &notes);
    Ok(())
}

fn parse_size(text: &str) -> Result<(u32, u32), String> {
    let sides = text
        .split_once(['x', 'X', '×'])
        .and_then(|(width, height)| Some((width.trim().parse().ok()?, height.trim().parse().ok()?)));
    sides.ok_or_else(|| "write the width and height like 96x64".into())
}

/// Prints a result on standard output. Each `writeln!` gives one line, since [`EscapedLines`] escapes any other
/// line break. A closed pipe, such as `head` leaves, is not an error.
fn print(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
    let mut out = EscapedLines(io::BufWriter::new(io::stdout().lock()));
    match write(&mut out).and_then(|()| out.flush()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(Error::message(format!("cannot write the result: {error}")))
        }
        _ => Ok(()),
    }
}

/// Passes on pieces of JSON as formatted text, so that [`EscapedLines`] escapes the controls that JSON allows raw.
struct JsonText<'a>(&'a mut dyn Write);

impl Write for JsonText<'_> {
    /// Neither `serde_json` nor a `BufWriter` ever splits a character between two writes.
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        write!(self.0, "{}", String::from_utf8_lossy(bytes))?;
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}

/// Prints one line of JSON piece by piece, so that the log of a long run is never in memory as a whole.
fn print_json(value: &impl serde::Serialize) -> Result<()> {
    print(|out| {
        let mut json = io::BufWriter::new(JsonText(out));
        serde_json::to_writer(&mut json, value)?;
        writeln!(json)?;
        json.flush()
    })
}
