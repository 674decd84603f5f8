//! Turns Wesnoth's terrain codes into Doline's ground, by the table in `assets/exchange/wesnoth.ron`.
//!
//! A code is a base and, after `^`, an overlay. A code that the table lacks counts as the longest listed code that it
//! starts with.

use std::collections::{BTreeMap, VecDeque};

use serde::Deserialize;

use super::map_data::MapData;
use crate::error::Result;
use crate::exchange::{Notes, TileMeaning};
use crate::grid::Grid;
use crate::id::Id;
use crate::map::Map;
use crate::rules::SURFACE;

/// The most codes that one note names.
const MAX_CODES_IN_NOTE: usize = 12;

#[derive(Deserialize)]
#[serde(from = "(String, String, String)")]
struct Row {
    /// Wesnoth's codes, with spaces between them.
    codes: String,
    /// The meaning of the codes in the open air. A base that has none is always in a cave.
    open: String,
    /// The meaning of the codes in a cave. A base that has none is always in the open air.
    cave: String,
}

impl From<(String, String, String)> for Row {
    fn from((codes, open, cave): (String, String, String)) -> Self {
        Self { codes, open, cave }
    }
}

#[derive(Deserialize)]
pub(super) struct TerrainTable {
    bases: Vec<Row>,
    overlays: Vec<Row>,
    overlays_on: BTreeMap<String, Vec<Row>>,
    unknown: String,
    over_floor: String,
    over_wall: String,
    pub entrance: Id,
}

/// The longest of the listed codes that `code` starts with, and the value listed with it.
fn longest_prefix<'a, T: Copy>(
    lists: impl Iterator<Item = (&'a String, T)>,
    code: &str,
) -> Option<(&'a str, T)> {
    lists
        .flat_map(|(codes, value)| codes.split(' ').map(move |listed| (listed, value)))
        .filter(|(listed, _)| code.starts_with(listed))
        .max_by_key(|(listed, _)| listed.len())
}

fn look_up<'a>(rows: &'a [Row], code: &str) -> Option<(&'a str, &'a Row)> {
    longest_prefix(rows.iter().map(|row| (&row.codes, row)), code)
}

impl TerrainTable {
    pub fn load() -> Result<Self> {
        crate::exchange::parse_table(include_str!("../../../assets/exchange/wesnoth.ron"))
    }

    /// The row for an overlay that means something special on this base.
    fn overlay_on(&self, overlay: &str, base: &str) -> Option<&Row> {
        let (_, rows) = longest_prefix(self.overlays_on.iter(), overlay)?;
        look_up(rows, base).map(|(_, row)| row)
    }
}

/// Counts hexes by what is to be said of their codes. All the counts together make one note.
#[derive(Default)]
struct CodeCounts(BTreeMap<String, usize>);

impl CodeCounts {
    fn add(&mut self, text: String, hexes: usize) {
        if hexes > 0 {
            *self.0.entry(text).or_default() += hexes;
        }
    }

    fn note(&self, heading: &str) -> Option<String> {
        let mut parts: Vec<_> =
            self.0.iter().take(MAX_CODES_IN_NOTE).map(|(text, hexes)| format!("{text} ({hexes})")).collect();
        if self.0.len() > parts.len() {
            parts.push(format!("and {} more", self.0.len() - parts.len()));
        }
        (!parts.is_empty()).then(|| format!("{heading}: {}", parts.join("; ")))
    }
}

/// Returns whether each hex is in a cave. A hex that could be either follows the nearest hex that is `known`.
fn fill_from_nearest(grid: Grid, mut known: Vec<Option<bool>>) -> Vec<bool> {
    let mut frontier: VecDeque<_> = grid.coords().filter(|at| known[grid.index(*at)].is_some()).collect();
    while let Some(at) = frontier.pop_front() {
        for next in grid.neighbours(at) {
            if known[grid.index(next)].is_none() {
                known[grid.index(next)] = known[grid.index(at)];
                frontier.push_back(next);
            }
        }
    }
    known.into_iter().map(Option::unwrap_or_default).collect()
}

pub(super) struct Ground {
    /// Whether each hex is in a cave, by its index in the grid.
    pub is_cave: Vec<bool>,
    pub notes: Notes,
}

/// Paints the terrain of every hex, on the surface and in the caves.
pub(super) fn paint_ground(map: &mut Map, map_data: &MapData<'_>, table: &TerrainTable) -> Ground {
    let grid = map_data.grid;
    let surface = Id::new(SURFACE);
    let mut unknown = CodeCounts::default();
    let mut known = vec![None; grid.area()];
    let mut resolved = Vec::new();
    for (code, hexes) in &map_data.by_code {
        let (base_code, overlay_code) = code.split_once('^').unwrap_or((code, ""));
        let Some((listed_base, base)) =
            look_up(&table.bases, base_code).or_else(|| look_up(&table.bases, &table.unknown))
        else {
            continue;
        };
        if listed_base != base_code {
            unknown.add(format!("{base_code} was read by its class, as {listed_base}"), hexes.len());
        }
        let overlay = look_up(&table.overlays, overlay_code);
        match overlay {
            Some((listed, _)) if listed != overlay_code => {
                unknown.add(format!("^{overlay_code} was read by its class, as ^{listed}"), hexes.len());
            }
            None if !overlay_code.is_empty() => {
                unknown.add(format!("^{overlay_code} was left out"), hexes.len());
            }
            _ => {}
        }
        if base.open.is_empty() || base.cave.is_empty() {
            for at in hexes {
                known[grid.index(*at)] = Some(base.open.is_empty());
            }
        }
        let overlay =
            overlay.map(|(listed, row)| (listed, table.overlay_on(listed, listed_base).unwrap_or(row)));
        resolved.push((hexes, base, overlay));
    }

    let is_cave = fill_from_nearest(grid, known);
    let mut left_out = CodeCounts::default();
    let paint = |map: &mut Map, meaning: &str, hexes: &[_]| {
        TileMeaning::parse_known(meaning, map.rules()).apply(map, &surface, hexes);
    };
    for (hexes, base, overlay) in resolved {
        let (below, above): (Vec<_>, Vec<_>) = hexes.iter().partition(|at| is_cave[grid.index(**at)]);
        paint(map, &base.open, &above);
        paint(map, &base.cave, &below);
        if let Some((code, overlay)) = overlay {
            for (meaning, hexes) in [(&overlay.open, &above), (&overlay.cave, &below)] {
                paint(map, meaning, hexes);
                // A code that starts with an underscore only says how Wesnoth draws the hex.
                if meaning.is_empty() && !code.starts_with('_') {
                    left_out.add(format!("^{code}"), hexes.len());
                }
            }
        }
        let is_floor =
            below.first().zip(map.top_floor()).is_some_and(|(at, floor)| map.hex(floor, *at).undermined);
        paint(map, if is_floor { &table.over_floor } else { &table.over_wall }, &below);
    }
    let notes = [
        unknown.note("the map has unknown codes"),
        left_out.note("decoration, barriers and other overlays with no counterpart in Doline were left out"),
    ];
    Ground { is_cave, notes: notes.into_iter().flatten().collect() }
}
