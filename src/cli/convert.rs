//! `doline convert`

use std::path::PathBuf;

use crate::error::{Error, Result};
use crate::exchange::picture::{Relief, ReliefKind, ReliefPicture};
use crate::exchange::{self, ExportOptions, Opener};
use crate::file::{FileKind, Outputs};
use crate::grid::Grid;
use crate::id::Id;
use crate::map::Map;
use crate::rules::SURFACE;

fn parse_level(text: &str) -> Result<f32, &'static str> {
    text.parse().ok().filter(|level| (0.0..=1.0).contains(level)).ok_or("give a number from 0 to 1")
}

#[derive(clap::Args)]
pub(crate) struct Options {
    #[arg(value_name = "IN")]
    input: PathBuf,
    #[arg(value_name = "OUT")]
    output: PathBuf,
    /// Write down what a Tiled map's tiles were taken to mean, to correct and use as --mapping
    #[arg(long, value_name = "FILE", conflicts_with = "relief")]
    save_mapping: Option<PathBuf>,
    /// In a Tiled map, name Doline's properties without a colon, which Godot refuses
    #[arg(long)]
    engine_names: bool,
    /// Read IN, a picture, as this
    #[arg(long = "as", value_name = "KIND", ignore_case = true)]
    relief: Option<ReliefKind>,
    /// The brightness of the coast [default: 0.3], or of a cave's wall [default: 0.5]
    #[arg(long, value_name = "0..1", value_parser = parse_level, requires = "relief")]
    level: Option<f32>,
    /// Take dark for bright
    #[arg(long, requires = "relief")]
    invert: bool,
    /// The size of the new map
    #[arg(long, value_name = "WxH", value_parser = super::parse_size, requires = "relief")]
    size: Option<(u32, u32)>,
    /// Lay the picture over this map, and not over a new one
    #[arg(long, value_name = "MAP", requires = "relief", conflicts_with = "size")]
    onto: Option<PathBuf>,
    /// The layer of the caves [default: l1]
    #[arg(long, value_name = "ID", requires = "relief")]
    layer: Option<String>,
}

impl Options {
    fn traced(&self, usual: Relief, opener: &Opener) -> Result<Map> {
        let picture = ReliefPicture::read(&self.input)?;
        let sized = |(width, height)| Grid::new(width, height, Default::default(), Default::default());
        let mut map = match &self.onto {
            Some(path) => super::open(path, opener)?,
            None => Map::new(
                self.size.map_or_else(|| Relief::grid_for(&picture), sized).map_err(Error::new)?,
                &opener.rules,
            ),
        };
        let id = Id::new(self.layer.as_deref().unwrap_or(SURFACE));
        let layer = if map.rules().layers.find(id.as_str()).is_some() {
            map.add_layer(&id)
        } else {
            map.require_layer(&id).map_err(Error::message)?
        };
        let relief = Relief { level: self.level.unwrap_or(usual.level), is_inverted: self.invert, ..usual };
        let note = relief.apply(&picture, &mut map, layer)?;
        super::report_notes(&self.input, &Vec::from_iter(note));
        Ok(map)
    }

    pub(super) fn run(self, opener: &Opener) -> Result<()> {
        let mut outputs = Outputs::for_command();
        let options = ExportOptions { engine_names: self.engine_names };
        exchange::reserve(&self.output, &mut outputs)?;
        if let Some(path) = &self.save_mapping {
            outputs.reserve(path, FileKind::Mapping)?;
        }
        if let Some(kind) = self.relief {
            return super::commit_with_map(
                outputs,
                &self.traced(Relief::new(kind), opener)?,
                &self.output,
                options,
            );
        }
        let opened = super::open_with_details(&self.input, opener)?;
        if let Some(path) = &self.save_mapping {
            let stranger = opened.foreign_tiles.ok_or_else(|| {
                Error::message("it has no tiles whose meaning must be guessed").in_file(&self.input)
            })?;
            if opener.mapping.is_some() {
                stranger.save(&stranger.mapping, path, &mut outputs)?;
            } else {
                super::report_notes(path, &Vec::from_iter(stranger.add_to_mapping(path, &mut outputs)?));
            }
        }
        super::commit_with_map(outputs, &opened.map, &self.output, options)
    }
}
