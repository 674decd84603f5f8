//! Parses the rows of a Wesnoth map: a terrain code for each hex, and the names of starts and places.
//!
//! A map has a border of one hex that is not played, unless it says `border_size=0`. The border is left out.

use std::collections::BTreeMap;

use crate::error::{Error, Position, Result};
use crate::grid::{Coord, Grid, GridError, Layout, Wrap};
use crate::text::{counted, thousands};

/// The most named places, and the most different codes, that a map may have.
const MAX_NAMES: usize = 10_000;

#[derive(Debug, thiserror::Error)]
enum MapDataError {
    #[error(
        "this is not a Wesnoth map, which has at least three rows of three terrain codes, with commas \
         between them"
    )]
    TooSmall,
    #[error(transparent)]
    Grid(GridError),
    #[error("this row has {}, but the first has {width}", counted(*length, "hex", "hexes"))]
    WrongRowLength { length: usize, width: usize },
    #[error("hex {number} of this row has no code")]
    MissingCode { number: u32 },
    #[error("a Wesnoth map may have at most {} named places, and as many codes", thousands(MAX_NAMES))]
    TooManyNames,
}

impl MapDataError {
    fn on_line(self, line: usize) -> Error {
        Error::at(Position { line, column: 1 }, self)
    }
}

/// The hexes of a map that are played, with their codes and names still as text.
pub(super) struct MapData<'a> {
    pub grid: Grid,
    pub by_code: BTreeMap<&'a str, Vec<Coord>>,
    /// The named hexes. A name that is a number marks the start of the side with that number.
    pub named: Vec<(&'a str, Coord)>,
}

fn cells(row: &str) -> impl Iterator<Item = &str> {
    row.trim_end_matches(',').split(',')
}

impl<'a> MapData<'a> {
    /// Parses `text`, which starts on the line `first_line` of its file.
    pub fn parse(text: &'a str, first_line: usize) -> Result<Self> {
        let lines = (first_line..)
            .zip(text.lines().map(str::trim))
            .filter(|(_, line)| !line.is_empty() && !line.starts_with('#'));
        let is_borderless = |line: &str| line.contains('=') && line.replace(' ', "") == "border_size=0";
        let border = u32::from(!lines.clone().any(|(_, line)| is_borderless(line)));
        let rows = lines.filter(|(_, line)| !line.contains('='));
        let (first_row_line, width) =
            rows.clone().next().map_or((first_line, 0), |(line, row)| (line, cells(row).count()));
        let size = [width, rows.clone().count()]
            .map(|side| u32::try_from(side).unwrap_or(u32::MAX).saturating_sub(2 * border));
        if size.contains(&0) {
            return Err(MapDataError::TooSmall.on_line(first_row_line));
        }
        let grid = Grid::new(size[0], size[1], Layout::OddQ, Wrap::None)
            .map_err(|error| MapDataError::Grid(error).on_line(first_row_line))?;
        let mut map_data = Self { grid, by_code: BTreeMap::new(), named: Vec::new() };
        for (y, (line, row)) in (0_u32..).zip(rows) {
            let length = cells(row).count();
            if length != width {
                return Err(MapDataError::WrongRowLength { length, width }.on_line(line));
            }
            for (x, cell) in (0_u32..).zip(cells(row)) {
                let mut words = cell.split_whitespace();
                let Some(code) = words.next_back() else {
                    return Err(MapDataError::MissingCode { number: x + 1 }.on_line(line));
                };
                let at = Coord::new(x.wrapping_sub(border), y.wrapping_sub(border));
                if grid.contains(at) {
                    map_data.by_code.entry(code).or_default().push(at);
                    map_data.named.extend(words.take(MAX_NAMES + 1).map(|name| (name, at)));
                }
                if map_data.named.len().max(map_data.by_code.len()) > MAX_NAMES {
                    return Err(MapDataError::TooManyNames.on_line(line));
                }
            }
        }
        Ok(map_data)
    }
}
