//! `doline render`: draws one layer of a map, or several, as a PNG.

use std::path::PathBuf;

use clap::ValueEnum;
use clap::builder::PossibleValue;

use super::options_3d::{Options3d, parse_two_hexes};
use crate::error::{Error, Result};
use crate::exchange::Opener;
use crate::exchange::picture::{self, Arrangement, Omission, Poster};
use crate::file::Outputs;
use crate::grid::Coord;
use crate::id::Id;
use crate::map::Map;
use crate::progress::Progress;
use crate::siege::Plan;
use crate::survey::Overlay;
use crate::text::UnknownName;

#[derive(clap::Args)]
#[command(group(
    clap::ArgGroup::new("flat")
        .args(["sheet", "stack", "regions", "coordinates", "legend", "frame", "scale", "hex_width"])
        .multiple(true)
        .conflicts_with("in_3d")
))]
pub(crate) struct Options {
    /// The map to draw
    map: PathBuf,
    /// The layer to draw; several make a sheet [default: surface, or all]
    #[arg(long, value_name = "ID")]
    layer: Vec<String>,
    /// Draw all layers side by side
    #[arg(long, conflicts_with = "stack")]
    sheet: bool,
    /// Draw all layers one above another, pulled apart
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
    /// Draw only the block of hexes between two corners, such as 4,2..20,15
    #[arg(long, value_name = "COLUMN,ROW..COLUMN,ROW", value_parser = parse_crop)]
    crop: Option<[Coord; 2]>,
    /// Write a title above the map
    #[arg(long, value_name = "TEXT")]
    title: Option<String>,
    /// Draw on parchment, within a frame
    #[arg(long)]
    frame: bool,
    /// Add a scale bar and a compass
    #[arg(long)]
    scale: bool,
    /// The distance that the width of a hex stands for, such as "10 km". This adds the scale bar [default: the scale is in
    /// hexes]
    #[arg(long, value_name = "DISTANCE")]
    hex_width: Option<String>,
    /// Leave these things out of the picture, with commas between them
    #[arg(long, value_name = "KINDS", value_delimiter = ',', ignore_case = true)]
    without: Vec<Omission>,
    /// Light every hex alike, with no darkness or shading
    #[arg(long)]
    even_light: bool,
    /// Colour the hexes by one of: networks, ownership, origin, yields, move-cost, defence, hollow-floors, risk, or the id
    /// of a mod's plane
    #[arg(long, value_name = "NAME")]
    overlay: Option<String>,
    /// The picture's width in pixels
    #[arg(long, value_name = "PX")]
    width: Option<u32>,
    /// The PNG file to write
    #[arg(short, long, value_name = "OUT.png")]
    output: PathBuf,
    #[command(flatten)]
    options_3d: Options3d,
}

fn parse_crop(text: &str) -> Result<[Coord; 2], &'static str> {
    parse_two_hexes(text).ok_or("write the column and the row of two corners, like 4,2..20,15")
}

/// Sets the poster's overlay by its name. A mod's plane hides a built-in overlay of the same name.
fn choose_overlay(poster: &mut Poster, name: &str, map: &Map) -> Result<(), UnknownName> {
    let planes = map.custom_plane_ids();
    if planes.contains(&Id::new(name)) {
        poster.plane = Some(Id::new(name));
    } else if let Ok(overlay) = Overlay::from_str(name, true) {
        poster.overlay = Some(overlay);
    } else {
        let built_in: Vec<_> =
            Overlay::value_variants().iter().filter_map(Overlay::to_possible_value).collect();
        let known = built_in.iter().map(PossibleValue::get_name).chain(planes.iter().map(Id::as_str));
        return Err(UnknownName::new("overlay", name, known));
    }
    Ok(())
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
            crop,
            title,
            frame,
            scale,
            hex_width,
            without,
            even_light,
            overlay,
            width,
            output,
            options_3d,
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
        let mut poster = Poster {
            arrangement,
            layers,
            width,
            labels,
            regions,
            coordinates,
            legend,
            crop,
            title,
            frame,
            even_light,
            scale: hex_width.or_else(|| scale.then(String::new)),
            omitted: without.into_iter().collect(),
            ..Poster::default()
        };
        if let Some(name) = overlay {
            choose_overlay(&mut poster, &name, &map).map_err(Error::new)?;
        }
        let mut outputs = Outputs::for_command();
        poster.in_3d = options_3d.picture(&map, !poster.layers.is_empty())?.map(Box::new);
        if poster.in_3d.is_some() {
            if poster.layers.len() > 1 {
                return Err(Error::message(
                    "with --3d, give --layer once: it names the highest layer that is shown",
                ));
            }
            let picture = poster.draw_3d(&map, &Plan::default(), None, None, &Progress::default());
            picture::write_png(&picture.map_err(|error| error.in_file(&output))?, &output, &mut outputs)?;
        } else {
            poster.save(&map, None, &output, &mut outputs)?;
        }
        outputs.commit()
    }
}
