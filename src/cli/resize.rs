//! `doline resize`: adds or crops rows and columns, shifts a map, or changes its wrap.

use std::path::PathBuf;

use crate::error::{Error, Result};
use crate::exchange::{self, ExportOptions, Opener};
use crate::file::Outputs;
use crate::grid::{MAX_MAP_SIDE, Wrap};
use crate::map::Reshape;

/// The most things that are named when they are cut off. Any further ones are only counted.
const MAX_NAMED_LOSSES: usize = 20;

fn parse_distance(text: &str) -> Result<i32, String> {
    let distance = text.parse().ok().filter(|distance: &i32| distance.unsigned_abs() <= MAX_MAP_SIDE);
    distance.ok_or_else(|| format!("give a whole number from -{MAX_MAP_SIDE} to {MAX_MAP_SIDE}"))
}

#[derive(clap::Args)]
#[command(allow_negative_numbers = true)]
pub(crate) struct Options {
    /// The map to resize
    map: PathBuf,
    /// The columns to add at the left; a negative number crops
    #[arg(long, value_name = "N", value_parser = parse_distance, default_value_t)]
    left: i32,
    /// The rows to add at the top
    #[arg(long, value_name = "N", value_parser = parse_distance, default_value_t)]
    top: i32,
    /// The columns to add at the right
    #[arg(long, value_name = "N", value_parser = parse_distance, default_value_t)]
    right: i32,
    /// The rows to add at the bottom
    #[arg(long, value_name = "N", value_parser = parse_distance, default_value_t)]
    bottom: i32,
    /// Move everything this many columns to the right
    #[arg(long, value_name = "N", value_parser = parse_distance, default_value_t)]
    shift_right: i32,
    /// Move everything this many rows down
    #[arg(long, value_name = "N", value_parser = parse_distance, default_value_t)]
    shift_down: i32,
    /// Which edges join: none, x, y or xy [default: the map's]
    #[arg(long, value_parser = Wrap::parse)]
    wrap: Option<Wrap>,
    /// Leave the new hexes blank, instead of continuing the map's edge into them
    #[arg(long)]
    blank: bool,
    /// The file for the resized map
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,
}

impl Options {
    pub(super) fn run(self, opener: &Opener) -> Result<()> {
        let mut outputs = Outputs::for_command();
        exchange::reserve(&self.output, &mut outputs)?;
        let map = super::open(&self.map, opener)?;
        let reshape = Reshape {
            margins: [self.left, self.top, self.right, self.bottom],
            shift: [self.shift_right, self.shift_down],
            wrap: self.wrap.unwrap_or(map.grid().wrap()),
            continues_edge: !self.blank,
        };
        let resized = map.reshaped(reshape).map_err(|cause| Error::new(cause).in_file(&self.map))?;
        super::commit_with_map(outputs, &resized, &self.output, ExportOptions::default())?;
        if map.rules().lacks_mods {
            super::report("warning", "a mod is missing, so any hexes and paths in its fields were not moved");
        }
        let losses = map.losses(reshape);
        for loss in losses.iter().take(MAX_NAMED_LOSSES) {
            super::report("warning", format_args!("cut off: {loss}"));
        }
        if losses.len() > MAX_NAMED_LOSSES {
            super::report("warning", format_args!("cut off: {} more", losses.len() - MAX_NAMED_LOSSES));
        }
        Ok(())
    }
}
