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
        land: f64 = 0.62, Number(0.1..=1.0), "The share of the surface that is dry land";
        mountains: f64 = 0.3, Number(0.0..=0.8), "The share of the land that is hills and mountains";
        players: u32 = 4, Whole(0..=32), "The least number of players' starts in the world";
        variety: f64 = 0.5, Number(0.0..=1.0), "How much the recipe's sizes and numbers vary from one seed to the next";
        symmetry: Id = Id::NONE, One(IdKind::Words(&SYMMETRY_NAMES)), "The mirror or rotation that gives each player a copy of the same ground";
        holds: bool = false, Flag, "Whether each player gets a hold: a city over halls on several floors, with buildings and a garrison";
        openness: f64 = 0.3, Number(0.15..=0.7), "The share of each underground layer that is cave, and not rock";
        passages: f64 = 0.5, Number(0.0..=1.0), "How many extra passages join the chambers, besides those needed to connect them all";
        stacking: f64 = 0.35, Number(0.0..=1.0), "How closely the chambers of one layer lie over those of the next";
        entrances: f64 = 0.5, Number(0.0..=1.0), "How many entrances lead down to each layer. There are always at least two";
        pockets: f64 = 0.0, Number(0.0..=1.0), "How many pockets there are. A pocket is a small cave that is sealed in the rock";
        blend: bool = false, Flag, "Whether a part of a map that is generated again gets a ragged edge, and keeps whole rivers and the map's symmetry";
        water: f64 = 0.5, Number(0.0..=1.0), "How many rivers and lakes lie underground";
        lava: f64 = 0.5, Number(0.0..=1.0), "How many lava tubes there are, and how much magma";
        ore: f64 = 0.5, Number(0.0..=1.0), "How many veins of ore there are";
        growth: f64 = 0.5, Number(0.0..=1.0), "How thickly plants and stone formations cover the caves";
        lairs: f64 = 0.0, Number(0.0..=1.0), "How many lairs there are. A lair is a den with beasts and loot";
    }
}

impl Settings {
    pub fn symmetry(&self) -> Symmetry {
        let known = SYMMETRIES.into_iter().find(|(name, _)| self.symmetry == *name);
        known.map_or(Symmetry::Off, |(_, symmetry)| symmetry)
    }
}
