//! The settings of a recipe: simple controls, each of which scales all the passes that it concerns.

use super::parameter::{IdKind, Parameter, Value, parameters};
use crate::grid::Symmetry;
use crate::id::Id;

/// The stored name of each symmetry.
const SYMMETRIES: [(&str, Symmetry); 7] = [
    ("none", Symmetry::Off),
    ("left_right", Symmetry::LeftRight),
    ("top_bottom", Symmetry::TopBottom),
    ("both_mirrors", Symmetry::BothMirrors),
    ("half_turn", Symmetry::HalfTurn),
    ("three_way", Symmetry::ThreeWay),
    ("six_way", Symmetry::SixWay),
];

const SYMMETRY_NAMES: [&str; SYMMETRIES.len()] = {
    let mut names = [""; SYMMETRIES.len()];
    let mut index = 0;
    while index < names.len() {
        names[index] = SYMMETRIES[index].0;
        index += 1;
    }
    names
};

parameters! {
    #[derive(serde::Deserialize)]
    #[serde(default, deny_unknown_fields)]
    Settings {
        land: f64 = 0.62, Number(0.1..=1.0), "The share of the surface that is dry";
        mountains: f64 = 0.3, Number(0.0..=0.8), "The share of the land that is hills and mountains";
        players: u32 = 4, Whole(0..=32), "How many starts there are, at least";
        variety: f64 = 0.5, Number(0.0..=1.0), "How far each seed strays from the recipe's sizes and numbers";
        symmetry: Id = Id::NONE, One(IdKind::Words(&SYMMETRY_NAMES)), "Gives each player a copy of the same ground";
        holds: bool = false, Flag, "Whether each player gets a city over halls on several floors, with buildings and a garrison";
        openness: f64 = 0.3, Number(0.15..=0.7), "The share of each floor that is hollow";
        passages: f64 = 0.5, Number(0.0..=1.0), "How many ways join the chambers, beyond the one that each needs";
        stacking: f64 = 0.35, Number(0.0..=1.0), "How much the chambers of one floor lie over those of the next";
        entrances: f64 = 0.5, Number(0.0..=1.0), "How many ways lead down to each floor; there are always two";
        pockets: f64 = 0.0, Number(0.0..=1.0), "How many sealed pockets there are, with no way in";
        blend: bool = false, Flag, "Whether a part that is generated again gets a ragged edge, and keeps whole rivers and the map's symmetry";
        water: f64 = 0.5, Number(0.0..=1.0), "How many rivers and lakes lie underground";
        lava: f64 = 0.5, Number(0.0..=1.0), "How many lava tubes there are, and how much magma";
        ore: f64 = 0.5, Number(0.0..=1.0), "How many veins of ore there are";
        growth: f64 = 0.5, Number(0.0..=1.0), "How thickly plants and stone formations grow";
        lairs: f64 = 0.0, Number(0.0..=1.0), "How many lairs there are, with beasts and loot";
    }
}

impl Settings {
    pub fn symmetry(&self) -> Symmetry {
        let known = SYMMETRIES.into_iter().find(|(name, _)| self.symmetry == *name);
        known.map_or(Symmetry::Off, |(_, symmetry)| symmetry)
    }
}
