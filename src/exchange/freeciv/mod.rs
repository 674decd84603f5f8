//! Reads and writes Freeciv's scenarios and saved games.
//!
//! Freeciv has one layer, which is Doline's surface. What its classic ruleset has is listed in
//! `assets/exchange/freeciv.ron`.

mod error;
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

/// The property of a start that lists the nations who may use it.
const NATIONS: &str = "freeciv_nations";
/// The property of a start that lists the nations who may not use it.
const EXCLUDED_NATIONS: &str = "freeciv_excluded_nations";

#[derive(serde::Deserialize)]
#[serde(from = "(String, char, Vec<String>)")]
struct ClassicTerrain {
    name: String,
    /// The letter that stands for the terrain in a row of the map.
    letter: char,
    /// The names of the resources that the terrain may have.
    resources: Vec<String>,
}

impl From<(String, char, Vec<String>)> for ClassicTerrain {
    fn from((name, letter, resources): (String, char, Vec<String>)) -> Self {
        Self { name, letter, resources }
    }
}

/// Freeciv's classic ruleset. The file `assets/exchange/freeciv.ron` explains each field.
#[derive(serde::Deserialize)]
struct Classic {
    terrains: Vec<ClassicTerrain>,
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
        super::parse_table(include_str!("../../../assets/exchange/freeciv.ron"))
    }

    fn terrain(&self, name: &str) -> Option<&ClassicTerrain> {
        self.terrains.iter().find(|terrain| terrain.name == name)
    }

    /// Returns Doline's id for one of Freeciv's names.
    fn id_of(&self, name: &str) -> Id {
        let renamed = self.renamed.iter().find(|(other, _)| other.eq_ignore_ascii_case(name));
        renamed.map_or_else(|| Id::new(&name.replace(char::is_whitespace, "_")), |(_, id)| id.clone())
    }
}

/// Returns where one of Freeciv's tiles lies on Doline's grid, which is odd-q for an `isometric` map, and otherwise
/// odd-r.
fn coord(isometric: bool, x: u32, y: u32) -> Coord {
    if isometric { Coord::new(2 * x + (y & 1), y >> 1) } else { Coord::new(x, y) }
}
