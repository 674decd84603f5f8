//! `doline run`: runs a script over maps.
//!
//! The maps are worked on one at a time, and each result goes into a draft at once, so memory does not grow with their
//! number. No file changes until the script has ended well on every map.

use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use serde_json::{Value, json};

use super::ExitStatus;
use crate::dice::Dice;
use crate::error::{Error, Result};
use crate::exchange::{self, ExportOptions, Format, Opener, has_extension};
use crate::file::{NewFolders, Outputs};
use crate::id::Id;
use crate::map::{Difference, Map};
use crate::progress::Progress;
use crate::rules::{Rules, SURFACE, full_path};
use crate::script::{self, Access, DEFAULT_SEED, Finding, Inputs, Output, Purpose, Script};
use crate::text::{UnknownName, counted};

const NAME_PLACEHOLDER: &str = "{name}";

#[derive(clap::Args)]
pub(crate) struct Options {
    /// A .lua file, or the name of a mod's script
    script: PathBuf,
    /// The maps to run the script on
    #[arg(required = true, value_name = "MAP")]
    maps: Vec<PathBuf>,
    /// Where to write the changed maps: a file, a folder, or a pattern with {name} in it [default: change no file]
    #[arg(short, long, value_name = "OUT")]
    output: Option<PathBuf>,
    /// Replace each map that the script changes
    #[arg(long, conflicts_with = "output")]
    in_place: bool,
    /// Change a value that the script declares
    #[arg(long, value_name = "KEY=VALUE", value_parser = parse_setting)]
    set: Vec<(String, String)>,
    /// The seed of the script's dice and noise
    #[arg(long, value_name = "N", default_value_t = DEFAULT_SEED)]
    seed: u64,
    /// The layer id that the script gets as its global `layer`
    #[arg(long, value_name = "ID", default_value = SURFACE)]
    layer: String,
    /// Print JSON, for scripts
    #[arg(long)]
    json: bool,
}

fn parse_setting(text: &str) -> Result<(String, String), &'static str> {
    let (key, value) = text.split_once('=').ok_or("write it like size=9")?;
    Ok((key.to_owned(), value.to_owned()))
}

#[derive(Debug, thiserror::Error)]
enum RunError {
    #[error("with several maps, -o must be a folder, or a pattern with {NAME_PLACEHOLDER} in it")]
    OneFileForMany,
    #[error("this output would replace one of the input maps; if you mean that, use --in-place")]
    ReplacesMap,
    #[error(
        "--in-place works only on Doline's own formats, since rewriting another format may lose a part of \
         the file; use -o"
    )]
    InPlaceImport,
    #[error("{0}; the name of a script's file must end in .lua")]
    UnknownScript(UnknownName),
    #[error("{cause} (with {})", map.display())]
    WithMap { cause: crate::error::Cause, map: PathBuf },
}

/// What the script did to one map.
struct Outcome {
    input: PathBuf,
    /// The file that is written, if any.
    written: Option<PathBuf>,
    /// The numbers of changed hexes, objects and other fields.
    changes: [usize; 3],
    output: Output,
}

fn count_changes(before: &Map, after: &Map) -> [usize; 3] {
    let difference = Difference::new(before, after);
    let hexes = after.layers().iter().map(|layer| difference.hexes(layer.id()).count()).sum();
    let others = difference.field_and_object_changes();
    let objects = others.iter().filter(|change| change.place.is_some()).count();
    [hexes, objects, others.len() - objects]
}

fn is_own_format(path: &Path) -> bool {
    Format::own_extensions().any(|extension| has_extension(path, extension))
}

impl Outcome {
    fn describe(&self, out: &mut dyn Write) -> io::Result<()> {
        let input = self.input.display();
        for finding in &self.output.findings {
            let place = finding.hexes.first().map(|at| format!(", {} {at}", finding.layer));
            writeln!(
                out,
                "{input}{}: {}: {}",
                place.unwrap_or_default(),
                finding.severity.id(),
                finding.message
            )?;
        }
        let [hexes, objects, fields] = self.changes;
        let counts = [
            counted(hexes, "hex", "hexes"),
            counted(objects, "object", "objects"),
            counted(fields, "field", "fields"),
        ];
        let counts = if self.changes == [0; 3] { "nothing".to_owned() } else { counts.join(", ") };
        match &self.written {
            Some(path) => writeln!(out, "{input}: changed {counts}; wrote {}", path.display()),
            None if self.changes == [0; 3] => writeln!(out, "{input}: changed nothing"),
            None => writeln!(out, "{input}: would change {counts}; -o or --in-place writes that"),
        }
    }

    fn as_json(&self) -> Value {
        let finding = |Finding { severity, message, layer, hexes }: &Finding| {
            let layer = Some(layer).filter(|layer| !layer.is_none());
            json!({"severity": severity.id(), "message": message, "layer": layer, "at": hexes.first(), "hexes": hexes.len()})
        };
        let [hexes, objects, fields] = self.changes;
        json!({
            "file": self.input.to_string_lossy(),
            "written": self.written.as_deref().map(Path::to_string_lossy),
            "changed": {"hexes": hexes, "objects": objects, "fields": fields},
            "printed": self.output.printed,
            "findings": self.output.findings.iter().map(finding).collect::<Vec<_>>(),
        })
    }
}

fn print_lines(printed: &[String]) -> Result<()> {
    super::print(|out| {
        for line in printed.iter().flat_map(|text| text.split('\n')) {
            writeln!(out, "{line}")?;
        }
        Ok(())
    })
}

impl Options {
    /// The script's file, unless it is given as the name of a mod's script.
    fn script_file(&self) -> Result<Option<Script>> {
        let is_name =
            self.script.components().count() == 1 && !has_extension(&self.script, Script::EXTENSION);
        if is_name && !self.script.is_file() { Ok(None) } else { Script::read(&self.script).map(Some) }
    }

    fn mod_script(&self, rules: &Rules) -> Result<Script> {
        let name = Id::new(&self.script.to_string_lossy());
        let unknown = || {
            let known = script::mod_scripts(rules).map(|(_, file)| file.name.as_str());
            Error::new(RunError::UnknownScript(UnknownName::new("mod’s script", name.as_str(), known)))
        };
        Script::of_mod_file(rules.mod_script(name.as_str()).ok_or_else(unknown)?)
    }

    /// The file that `-o` gives to the result for `input`.
    fn output_for(&self, output: &Path, input: &Path) -> Result<PathBuf> {
        if let Some(pattern) = output.to_str().filter(|pattern| pattern.contains(NAME_PLACEHOLDER)) {
            return Ok(pattern.replace(NAME_PLACEHOLDER, &exchange::stem(input)).into());
        }
        let ends_as_folder = output.to_string_lossy().ends_with(std::path::is_separator);
        if output.is_dir() || ends_as_folder || output.extension().is_none() {
            return Ok(match input.file_name().filter(|_| is_own_format(input)) {
                Some(name) => output.join(name),
                None => output.join(exchange::stem(input) + ".map.ron"),
            });
        }
        if self.maps.len() > 1 {
            return Err(Error::new(RunError::OneFileForMany).in_file(output));
        }
        Ok(output.to_owned())
    }

    /// The file for each map's result. Each file is reserved now, so that a bad name is refused before any script runs.
    fn reserve_outputs(
        &self,
        folders: &mut NewFolders,
        outputs: &mut Outputs,
    ) -> Result<Vec<Option<PathBuf>>> {
        let inputs: BTreeSet<_> = self.maps.iter().map(|path| full_path(path)).collect();
        let mut paths = Vec::new();
        for input in &self.maps {
            let path = match &self.output {
                Some(output) => Some(self.output_for(output, input)?),
                None => self.in_place.then(|| input.clone()),
            };
            if let Some(path) = &path {
                // Giving the one map's own name to `-o` permits replacing that map, as `--in-place` does.
                if !self.in_place && self.output.as_ref() != Some(path) && inputs.contains(&full_path(path)) {
                    return Err(Error::new(RunError::ReplacesMap).in_file(path));
                }
                if self.output.as_ref().is_some_and(|output| output != path) {
                    folders.make_folder_of(path)?;
                }
                exchange::reserve(path, outputs)?;
            }
            paths.push(path);
        }
        Ok(paths)
    }

    fn inputs(&self, script: &Script, map: &Map) -> Result<Inputs> {
        let mut values = BTreeMap::new();
        for (key, text) in &self.set {
            let parsed =
                script.declared(key).and_then(|declared| Ok((declared.name.clone(), declared.parse(text)?)));
            let (name, value) = parsed.map_err(|cause| script.error(None, cause))?;
            values.insert(name, value);
        }
        let layer = Some(map.require_layer(&Id::new(&self.layer)).map_err(Error::new)?);
        let access =
            if script.purposes == [Purpose::Validator] { Access::ReadOnly } else { Access::Everything };
        Ok(Inputs { values, layer, access, ..Inputs::new(Dice::new(self.seed)) })
    }

    /// Runs the script on one map, and prints what it printed, even if it then failed.
    fn run_on(&self, script: &Script, map: &mut Map, path: &Path) -> Result<Output> {
        let inputs = self.inputs(script, map).map_err(|error| error.in_file(path))?;
        let (mut output, result) = script::run_keeping_output(script, map, inputs, &Progress::default());
        if !self.json {
            print_lines(&std::mem::take(&mut output.printed))?;
        }
        match result {
            Ok(()) => Ok(output),
            Err(error) if self.maps.len() == 1 => Err(error),
            Err(Error { file, position, cause }) => {
                Err(Error { file, position, ..Error::new(RunError::WithMap { cause, map: path.to_owned() }) })
            }
        }
    }

    pub(super) fn run(self, opener: &Opener) -> Result<ExitStatus> {
        let script_file = self.script_file()?;
        // The folders are declared first, so that they are dropped after the drafts in them.
        let mut folders = NewFolders::default();
        let mut outputs = Outputs::for_command();
        let targets = self.reserve_outputs(&mut folders, &mut outputs)?;
        let mut outcomes = Vec::new();
        let mut notes = Vec::new();
        for (input, target) in self.maps.iter().zip(targets) {
            let opened = super::open_with_details(input, opener)?;
            if self.in_place && opened.is_imported {
                return Err(Error::new(RunError::InPlaceImport).in_file(input));
            }
            let script = match &script_file {
                Some(script) => script.clone(),
                None => self.mod_script(opened.map.rules()).map_err(|error| error.in_file(input))?,
            };
            let mut map = opened.map.clone();
            let output = self.run_on(&script, &mut map, input)?;
            let written = target.filter(|_| !self.in_place || map != opened.map);
            if let Some(path) = &written {
                notes.push((
                    path.clone(),
                    exchange::write(&map, path, ExportOptions::default(), &mut outputs)?,
                ));
            }
            let changes = count_changes(&opened.map, &map);
            outcomes.push(Outcome { input: input.clone(), written, changes, output });
        }
        outputs.commit()?;
        for (path, notes) in notes {
            super::report_notes(&path, &notes);
        }
        if self.json {
            super::print_json(&json!({"maps": outcomes.iter().map(Outcome::as_json).collect::<Vec<_>>()}))?;
        } else {
            for outcome in &outcomes {
                super::print(|out| outcome.describe(out))?;
            }
        }
        let has_findings = outcomes.iter().any(|outcome| !outcome.output.findings.is_empty());
        Ok(if has_findings { ExitStatus::ProblemsFound } else { ExitStatus::Success })
    }
}
