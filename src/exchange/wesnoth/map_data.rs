//! The rows of a Wesnoth map: a terrain code for each hex, and the names of starts and places.

use std::collections::BTreeMap;

use crate::error::{Error, Message, Position, Result};
use crate::grid::{Coord, Grid, Layout, Wrap};
use crate::text::{self, counted};

const MAX_NAMES: usize = 10_000;

/// The hexes that are played, as text.
pub(super) struct MapData<'a> {
    pub grid: Grid,
    pub by_code: BTreeMap<&'a str, Vec<Coord>>,
    pub named: Vec<(&'a str, Coord)>,
}

impl<'a> MapData<'a> {
    /// `first_line` is the line of the file on which `text` starts.
    pub fn parse(text: &'a str, first_line: usize) -> Result<Self> {
        let fault = |line, cause: String| Error::at(Position { line, column: 1 }, Message::new(cause));
        let lines = (first_line..)
            .zip(text.lines().map(str::trim))
            .filter(|(_, line)| !line.is_empty() && !line.starts_with('#'));
        let is_borderless = |line: &str| line.contains('=') && line.replace(' ', "") == "border_size=0";
        let border = u32::from(!lines.clone().any(|(_, line)| is_borderless(line)));
        let rows = lines.filter(|(_, line)| !line.contains('='));
        let cells = |row: &'a str| row.trim_end_matches(',').split(',');
        let (first, width) =
            rows.clone().next().map_or((first_line, 0), |(line, row)| (line, cells(row).count()));
        let size = [width, rows.clone().count()]
            .map(|side| u32::try_from(side).unwrap_or(u32::MAX).saturating_sub(2 * border));
        if size.contains(&0) {
            return Err(fault(
                first,
                "this is no Wesnoth map: that has at least three rows of three codes, with commas between"
                    .into(),
            ));
        }
        let grid = Grid::new(size[0], size[1], Layout::OddQ, Wrap::None)
            .map_err(|cause| fault(first, cause.to_string()))?;
        let mut map_data = Self { grid, by_code: BTreeMap::new(), named: Vec::new() };
        for (y, (line, row)) in (0_u32..).zip(rows) {
            if cells(row).count() != width {
                let count = counted(cells(row).count(), "hex", "hexes");
                return Err(fault(line, format!("this row has {count}, but the first has {width}")));
            }
            for (x, cell) in (0_u32..).zip(cells(row)) {
                let (mut words, at) =
                    (cell.split_whitespace(), Coord::new(x.wrapping_sub(border), y.wrapping_sub(border)));
                let code = words
                    .next_back()
                    .ok_or_else(|| fault(line, format!("hex {} of this row has no code", x + 1)))?;
                if grid.contains(at) {
                    map_data.by_code.entry(code).or_default().push(at);
                    map_data.named.extend(words.take(MAX_NAMES + 1).map(|name| (name, at)));
                }
                if map_data.named.len().max(map_data.by_code.len()) > MAX_NAMES {
                    let most = text::thousands(MAX_NAMES);
                    return Err(fault(
                        line,
                        format!("a Wesnoth map has at most {most} named places, and as many codes"),
                    ));
                }
            }
        }
        Ok(map_data)
    }
}
