//! `doline pack` and `doline unpack`.

use std::path::{Path, PathBuf};

use serde_json::json;

use crate::error::{Error, Result};
use crate::exchange::pack::{self, PackSource, Ticket};
use crate::exchange::{self, Opener, mods};
use crate::file::{FileKind, Outputs};
use crate::generate::FoundRecipe;
use crate::siege::PlanFile;
use crate::text::{self, Manifest, counted};

#[derive(clap::Args)]
pub(crate) struct Pack {
    /// A mod, a map, a plan with its map, or a recipe
    #[arg(value_name = "MOD|MAP|PLAN|RECIPE")]
    input: PathBuf,
    /// The pack to write, whose name ends in .doline
    #[arg(short, long, value_name = "NAME.doline")]
    output: PathBuf,
    /// Print JSON, for scripts
    #[arg(long)]
    json: bool,
}

impl Pack {
    pub(super) fn run(self, opener: &Opener) -> Result<()> {
        pack::check_name(&self.output)?;
        let mut outputs = Outputs::for_command();
        outputs.reserve(&self.output, FileKind::Pack)?;
        let mut input = self.input.clone();
        if text::pack::is_pack(&input) {
            input = Manifest::read(&input)?.main_part().file_in(&input)?;
        }
        let names = self.write(&input, opener, &mut outputs)?;
        if matches!(FileKind::of_name(&input), Some((_, FileKind::Mod | FileKind::Recipe))) {
            let reports = super::check_documents::Inputs::find(&[input]).check_documents(opener);
            for error in reports.into_iter().filter_map(|report| report.outcome.err()) {
                super::report("warning", error);
            }
        }
        outputs.commit()?;
        if self.json {
            return super::print_json(&json!({"file": self.output.to_string_lossy(), "files": names}));
        }
        super::print(|out| {
            writeln!(out, "Packed {} into {}", counted(names.len(), "file", "files"), self.output.display())?;
            for name in &names {
                writeln!(out, "  {name}")?;
            }
            Ok(())
        })
    }

    fn write(&self, input: &Path, opener: &Opener, outputs: &mut Outputs) -> Result<Vec<String>> {
        let mut write = |source: PackSource<'_>| pack::write(source, &self.output, outputs);
        match FileKind::of_name(input).map_or(FileKind::Map, |(_, kind)| kind) {
            FileKind::Mod => {
                if !opener.rules.mods.is_empty() {
                    let cause =
                        "--mod cannot be packed with a mod; name the other mod in this mod's `needs` instead";
                    return Err(Error::message(cause).in_file(input));
                }
                write(PackSource::Mod(input))
            }
            FileKind::Recipe => {
                let mut recipe = FoundRecipe::read(input)?;
                let rules = mods::load_before(&recipe.mods, &opener.rules)?;
                recipe.load(&rules)?;
                recipe.mods = rules.mod_paths();
                write(PackSource::Recipe(&recipe))
            }
            FileKind::Plan => {
                let name = exchange::stem(&PlanFile::read(input)?.map);
                let (map, plan) = super::open_plan(input, opener)?;
                match pack::bookmark_of(&self.input, &map)?.as_ref() {
                    None => write(PackSource::Map { map: &map, plan: Some(&plan), name: &name }),
                    bookmark => {
                        write(PackSource::Ticket(Ticket { map: &map, plan: &plan, name: &name, bookmark }))
                    }
                }
            }
            FileKind::Map | FileKind::Mapping | FileKind::Pack | FileKind::Other => write(PackSource::Map {
                map: &super::open(input, opener)?,
                plan: None,
                name: &exchange::stem(input),
            }),
        }
    }
}

#[derive(clap::Args)]
pub(crate) struct Unpack {
    /// The .doline file to unpack
    #[arg(value_name = "NAME.doline")]
    pack: PathBuf,
    /// The folder to unpack into, which is made if it is missing. No file in it is replaced
    #[arg(short, long, value_name = "FOLDER")]
    output: PathBuf,
}

impl Unpack {
    pub(super) fn run(self) -> Result<()> {
        let mut outputs = Outputs::for_command();
        let unpacked = pack::unpack(&self.pack, &self.output, &mut outputs)?;
        outputs.commit()?;
        let files = counted(unpacked.files, "file", "files");
        super::print(|out| writeln!(out, "Unpacked {files}; open {}", unpacked.main_file.display()))
    }
}
