//! `doline render`: draws one layer of a map, or several, as a PNG.

use std::path::PathBuf;

use crate::error::{Error, Result};
use crate::exchange::Opener;
use crate::exchange::picture::{self, Arrangement, Poster};
use crate::file::Outputs;
use crate::id::Id;
use crate::survey::Overlay;

#[derive(clap::Args)]
pub(crate) struct Options {
    map: PathBuf,
    /// The layer to draw; several make a sheet [default: surface, or all]
    #[arg(long, value_name = "ID")]
    layer: Vec<String>,
    /// All layers, side by side
    #[arg(long, conflicts_with = "stack")]
    sheet: bool,
    /// All layers, as an exploded stack
    #[arg(long)]
    stack: bool,
    /// Write the labels and the cities' names
    #[arg(long)]
    labels: bool,
    /// Outline and name the regions
    #[arg(long)]
    regions: bool,
    /// Number the columns and rows
    #[arg(long)]
    coordinates: bool,
    /// Add a legend
    #[arg(long)]
    legend: bool,
    #[arg(long, value_name = "NAME", ignore_case = true)]
    overlay: Option<Overlay>,
    /// The picture's width in pixels
    #[arg(long, value_name = "PX")]
    width: Option<u32>,
    #[arg(short, long, value_name = "OUT.png")]
    output: PathBuf,
}

impl Options {
    pub(super) fn run(self, opener: &Opener) -> Result<()> {
        let Self {
            map: path,
            layer,
            sheet,
            stack,
            labels,
            regions,
            coordinates,
            legend,
            overlay,
            width,
            output,
        } = self;
        picture::check_name(&output)?;
        let map = super::open(&path, opener)?;
        let layers: Vec<_> = layer.iter().map(|id| Id::new(id)).collect();
        for id in &layers {
            map.require_layer(id).map_err(|cause| Error::new(cause).in_file(&path))?;
        }
        let arrangement = if stack {
            Arrangement::Stack
        } else if sheet || layers.len() > 1 {
            Arrangement::Sheet
        } else {
            Arrangement::Layer
        };
        let poster = Poster { arrangement, layers, width, labels, regions, coordinates, legend, overlay };
        let mut outputs = Outputs::for_command();
        poster.save(&map, None, &output, &mut outputs)?;
        outputs.commit()
    }
}
