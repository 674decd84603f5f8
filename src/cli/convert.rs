//! `doline convert`: writes a map or a plan in another format, or makes a map from a picture.

use std::path::PathBuf;

use crate::error::{Error, Result};
use crate::exchange::picture::{Relief, ReliefKind, ReliefPicture};
use crate::exchange::{self, ExportOptions, Opener};
use crate::file::{FileKind, Outputs};
use crate::grid::{Grid, Layout, Wrap};
use crate::id::Id;
use crate::map::Map;
use crate::rules::SURFACE;
use crate::siege::PlanFile;

fn parse_level(text: &str) -> Result<f32, &'static str> {
    text.parse().ok().filter(|level| (0.0..=1.0).contains(level)).ok_or("give a number from 0 to 1")
}

#[derive(clap::Args)]
pub(crate) struct Options {
    /// The map or plan to read, or a picture with --as
    #[arg(value_name = "IN")]
    input: PathBuf,
    /// The file to write. Its extension chooses the format
    #[arg(value_name = "OUT")]
    output: PathBuf,
    /// Write what each tile of a Tiled map was taken to mean into this file, which you can correct and pass as --mapping
    #[arg(long, value_name = "FILE", conflicts_with = "relief")]
    save_mapping: Option<PathBuf>,
    /// In a Tiled map, name Doline's properties without a colon, since Godot refuses names with one
    #[arg(long)]
    engine_names: bool,
    /// Write out the default of each field that has no value, for an engine that reads no mods
    #[arg(long)]
    defaults: bool,
    /// Read IN as a picture of this kind, and make a map from it
    #[arg(long = "as", value_name = "KIND", ignore_case = true)]
    relief: Option<ReliefKind>,
    /// The brightness at which the coast lies [default: 0.3], or a cave's wall [default: 0.5]
    #[arg(long, value_name = "0..1", value_parser = parse_level, requires = "relief")]
    level: Option<f32>,
    /// Swap the meanings of dark and bright in the picture
    #[arg(long, requires = "relief")]
    invert: bool,
    /// The size of the new map in hexes, like 96x64
    #[arg(long, value_name = "WxH", value_parser = super::parse_size, requires = "relief")]
    size: Option<(u32, u32)>,
    /// Lay the picture over this map, and not over a new one
    #[arg(long, value_name = "MAP", requires = "relief", conflicts_with = "size")]
    onto: Option<PathBuf>,
    /// The layer on which the picture's caves are dug [default: l1]
    #[arg(long, value_name = "ID", requires = "relief")]
    layer: Option<String>,
}

impl Options {
    /// Returns the map that the picture is painted on: the one of `--onto`, or a new one.
    fn base_map(&self, picture: &ReliefPicture, opener: &Opener) -> Result<Map> {
        if let Some(path) = &self.onto {
            return super::open(path, opener);
        }
        let grid = match self.size {
            Some((width, height)) => Grid::new(width, height, Layout::default(), Wrap::default()),
            None => Relief::grid_for(picture),
        };
        Ok(Map::new(grid.map_err(Error::new)?, &opener.rules))
    }

    fn map_from_picture(&self, kind: ReliefKind, opener: &Opener) -> Result<Map> {
        let picture = ReliefPicture::read(&self.input)?;
        let mut map = self.base_map(&picture, opener)?;
        let id = Id::new(self.layer.as_deref().unwrap_or(SURFACE));
        let layer = if map.rules().layers.find(id.as_str()).is_some() {
            map.add_layer(&id)
        } else {
            map.require_layer(&id).map_err(Error::new)?
        };
        let level = self.level.unwrap_or(Relief::new(kind).level);
        let note = Relief { kind, level, is_inverted: self.invert }.apply(&picture, &mut map, layer)?;
        super::report_notes(&self.input, note.as_slice());
        Ok(map)
    }

    /// Converts a plan. The plan's map and mods stay where they are, and the new file has the paths from its own folder
    /// to them.
    fn convert_plan(&self) -> Result<()> {
        exchange::check_extension(&self.output, "plan", &PlanFile::EXTENSIONS)?;
        let file = PlanFile::read(&self.input)?;
        let map = file.map.clone();
        let mut outputs = Outputs::for_command();
        let lost_comments = file.for_editor()?.write(&self.output, &map, &mut outputs)?;
        outputs.commit()?;
        super::report_notes(&self.output, lost_comments.as_slice());
        Ok(())
    }

    pub(super) fn run(self, opener: &Opener) -> Result<()> {
        let needs_a_map = self.relief.is_some() || self.save_mapping.is_some();
        if PlanFile::has_name_of_one(&self.input) && !needs_a_map {
            return self.convert_plan();
        }
        let mut outputs = Outputs::for_command();
        let options = ExportOptions { engine_names: self.engine_names, defaults: self.defaults };
        exchange::reserve(&self.output, &mut outputs)?;
        if let Some(path) = &self.save_mapping {
            outputs.reserve(path, FileKind::Mapping)?;
        }
        if let Some(kind) = self.relief {
            let map = self.map_from_picture(kind, opener)?;
            return super::commit_with_map(outputs, &map, &self.output, options);
        }
        let opened = super::open_with_details(&self.input, opener)?;
        if let Some(path) = &self.save_mapping {
            let tiles = opened.foreign_tiles.ok_or_else(|| {
                Error::message(
                    "--save-mapping has nothing to write: this map has no tiles whose meaning must be \
                     guessed",
                )
                .in_file(&self.input)
            })?;
            if opener.mapping.is_some() {
                tiles.save(&tiles.mapping, path, &mut outputs)?;
            } else {
                let note = tiles.add_to_mapping(path, &mut outputs)?;
                super::report_notes(path, note.as_slice());
            }
        }
        super::commit_with_map(outputs, &opened.map, &self.output, options)
    }
}
