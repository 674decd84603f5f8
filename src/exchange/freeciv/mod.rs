//! Freeciv's scenarios and saved games, which hold our surface.

mod export;
mod import;
mod section_file;
mod terrain;
mod tile_rows;

use std::collections::BTreeMap;

pub(super) use export::write;
pub(super) use import::read;

use crate::error::Result;
use crate::grid::Coord;
use crate::id::Id;

/// The properties of a start that hold the nations who may use it, or who may not.
const NATIONS: &str = "freeciv_nations";
const EXCLUDED_NATIONS: &str = "freeciv_excluded_nations";

#[derive(serde::Deserialize)]
struct Classic {
    terrains: Vec<(String, char, Vec<String>)>,
    resources: Vec<(String, char)>,
    extras: Vec<String>,
    renamed: BTreeMap<String, Id>,
    stand_ins: BTreeMap<String, Id>,
    resource_letters: BTreeMap<String, BTreeMap<char, String>>,
    other_land: String,
    other_water: String,
    padding: String,
}

impl Classic {
    fn load() -> Result<Self> {
        super::table(include_str!("../../../assets/exchange/freeciv.ron"))
    }

    fn id_of(&self, name: &str) -> Id {
        let renamed = self.renamed.iter().find(|(other, _)| other.eq_ignore_ascii_case(name));
        renamed.map_or_else(|| Id::new(&name.replace(char::is_whitespace, "_")), |(_, id)| id.clone())
    }
}

/// Where one of Freeciv's tiles lies on our grid, which is odd-q if it is `isometric`, and otherwise odd-r.
fn coord(isometric: bool, x: u32, y: u32) -> Coord {
    if isometric { Coord::new(2 * x + (y & 1), y >> 1) } else { Coord::new(x, y) }
}
