//! Reads the size and the shape of a Freeciv map, and finds its rows, which have one character for each tile.

use std::collections::BTreeMap;

use super::error::ImportError;
use super::section_file::{Entry, SectionFile};
use crate::error::Result;
use crate::grid::{Coord, Grid, Layout, Wrap};

/// The `[savefile] version` that Freeciv 3.0 writes.
const VERSION_3_0: u32 = 40;

/// Freeciv's own rows and columns, and where each of its tiles lies on Doline's grid.
pub(super) struct TileRows<'a> {
    pub file: &'a SectionFile<'a>,
    pub width: u32,
    pub height: u32,
    pub isometric: bool,
    pub grid: Grid,
}

impl<'a> TileRows<'a> {
    pub fn new(file: &'a SectionFile<'a>, version: u32, notes: &mut Vec<String>) -> Result<Self> {
        let Some(first_row) = file.get("map", "t0000") else {
            return Err(file.error_at(None, ImportError::NoMap));
        };
        let settings = file.get("settings", "set");
        let values: BTreeMap<_, _> =
            settings.into_iter().flat_map(|entry| entry.table(["name", "value"]).map(Into::into)).collect();
        let side = |name: &str| values.get(name).and_then(|value: &&str| value.parse::<u32>().ok());
        let width = side("xsize").unwrap_or(first_row.text().chars().count() as u32);
        let rows = || (0..).take_while(|row| file.get("map", &format!("t{row:04}")).is_some()).count() as u32;
        let height = side("ysize").unwrap_or_else(rows);
        let default_topology = if version < VERSION_3_0 { "WRAPX" } else { "WRAPX|ISO|HEX" };
        let topology = values.get("topology").unwrap_or(&default_topology);
        let flags = format!("{topology}|{}", values.get("wrap").unwrap_or(&"")).to_uppercase();
        let has = |flag| flags.split('|').any(|listed| listed == flag);
        let isometric = has("ISO");
        if !has("HEX") {
            notes.push(
                "Freeciv's square tiles were read as hexes, one for one, so each has six neighbours".into(),
            );
        }
        let (columns, rows, layout) = if isometric {
            (width.saturating_mul(2), height.div_ceil(2), Layout::OddQ)
        } else {
            (width, height, Layout::OddR)
        };
        let wraps_y = has("WRAPY") && height % 2 == 0;
        if has("WRAPY") && !wraps_y {
            notes.push(
                "the wrap from top to bottom was left out, because hexes need an even height for it".into(),
            );
        }
        if isometric && height % 2 == 1 {
            notes.push("half a row of plains was added at the bottom, to fill the hex grid".into());
        }
        let grid = Grid::new(columns, rows, layout, Wrap::new(has("WRAPX"), wraps_y))
            .map_err(|error| file.error_at(settings, error.into()))?;
        Ok(Self { file, width, height, isometric, grid })
    }

    pub fn parse_coord(&self, x: &str, y: &str, entry: &Entry) -> Result<Coord> {
        match (x.parse(), y.parse()) {
            (Ok(x), Ok(y)) if x < self.width && y < self.height => Ok(super::coord(self.isometric, x, y)),
            _ => Err(self
                .file
                .error_at(Some(entry), ImportError::TileOutsideMap { x: x.to_owned(), y: y.to_owned() })),
        }
    }

    pub fn has_rows(&self, prefix: &str) -> bool {
        self.file.get("map", &format!("{prefix}0000")).is_some()
    }

    /// Returns one of the rows `PREFIX0000`, `PREFIX0001` and so on, checked to have a character for each tile.
    pub fn row(&self, prefix: &str, y: u32) -> Result<&'a Entry> {
        let key = format!("{prefix}{y:04}");
        let Some(row) = self.file.get("map", &key) else {
            return Err(self.file.error_at(None, ImportError::MissingRow { key }));
        };
        let length = row.text().chars().count();
        if length != self.width as usize {
            let cause = ImportError::WrongRowLength { key, length, width: self.width };
            return Err(self.file.error_at(Some(row), cause));
        }
        Ok(row)
    }
}
