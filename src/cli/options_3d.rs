//! The flags with which `doline render` and `doline siege` draw in 3D.

use std::ops::RangeInclusive;

use crate::error::{Error, Result};
use crate::exchange::picture::Picture3d;
use crate::grid::Coord;
use crate::map::Map;
use crate::solid::{Angles, Cutaway};

fn parse_within(text: &str, range: RangeInclusive<f32>) -> Result<f32, String> {
    let number = text.parse().ok().filter(|number| range.contains(number));
    number.ok_or_else(|| format!("give a number from {} to {}", range.start(), range.end()))
}

/// Parses two hexes, such as `4,2..20,15`.
pub(super) fn parse_two_hexes(text: &str) -> Option<[Coord; 2]> {
    let (one, other) = text.split_once("..")?;
    Some([Coord::parse(one).ok()?, Coord::parse(other).ok()?])
}

fn parse_cut(text: &str) -> Result<[Coord; 2], &'static str> {
    let ends = parse_two_hexes(text).filter(|[one, other]| one != other);
    ends.ok_or("write the column and the row of two different hexes, like 0,12..30,12")
}

#[derive(clap::Args)]
#[group(skip)]
#[command(next_help_heading = "In 3D")]
pub(super) struct Options3d {
    /// Draw all layers together in 3D
    #[arg(long = "3d")]
    in_3d: bool,
    /// Where the viewer stands, in degrees: 0 is south, and 90 west [default: 340]
    #[arg(long, value_name = "DEGREES", requires = "in_3d", allow_negative_numbers = true, value_parser = |text: &str| parse_within(text, -360.0..=360.0))]
    yaw: Option<f32>,
    /// How high above the horizon the viewer stands, in degrees [default: 32]
    #[arg(long, value_name = "DEGREES", requires = "in_3d", value_parser = |text: &str| parse_within(text, Angles::MIN_PITCH..=Angles::MAX_PITCH))]
    pitch: Option<f32>,
    /// The space between the layers, in units of a hex's radius [default: 5]
    #[arg(long, value_name = "RADII", requires = "in_3d", value_parser = |text: &str| parse_within(text, 0.0..=Cutaway::MAX_GAP))]
    gap: Option<f32>,
    /// Cut away everything in front of the line through two hexes, such as 0,12..30,12
    #[arg(long, value_name = "COLUMN,ROW..COLUMN,ROW", requires = "in_3d", value_parser = parse_cut)]
    cut: Option<[Coord; 2]>,
    /// Show only the caves
    #[arg(long, requires = "in_3d")]
    hide_rock: bool,
    /// The picture's height in pixels [default: what suits its width]
    #[arg(long, value_name = "PX", requires = "in_3d")]
    height: Option<u32>,
}

impl Options3d {
    /// Gives the options of the picture, if it is in 3D. `peels` says that the user has named the layer to start from.
    pub fn picture(&self, map: &Map, peels: bool) -> Result<Option<Picture3d>> {
        let (angles, cutaway) = (Angles::default(), Cutaway::default());
        for at in self.cut.iter().flatten() {
            map.grid().check(*at).map_err(|cause| Error::message(format!("--cut: {cause}")))?;
        }
        Ok(self.in_3d.then(|| Picture3d {
            angles: Angles { yaw: self.yaw.unwrap_or(angles.yaw), pitch: self.pitch.unwrap_or(angles.pitch) },
            cutaway: Cutaway {
                gap: self.gap.unwrap_or(cutaway.gap),
                peels,
                hides_rock: self.hide_rock,
                ..cutaway
            },
            cut: self.cut.map(|ends| ends.map(|at| map.grid().centre(at).into())),
            height: self.height,
            ..Picture3d::default()
        }))
    }
}
