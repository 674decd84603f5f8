//! The chances of a hit and of a cascade, term by term.

use crate::grid::Coord;
use crate::id::Id;
use crate::map::{LayerIndex, Map, Plane};
use crate::rules::Rules;
use crate::text::{counted, percent};

/// What one player's techs come to.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Defences {
    pub shoring: f64,
    pub dampening: f64,
    pub stops_cascade: bool,
    pub foundation: f64,
}

impl Default for Defences {
    fn default() -> Self {
        Self { shoring: 1.0, dampening: 1.0, stops_cascade: false, foundation: 1.0 }
    }
}

impl Defences {
    pub fn of(techs: &[Id], rules: &Rules) -> Self {
        rules.techs.iter().filter(|tech| techs.contains(&tech.id)).fold(Self::default(), |sum, tech| Self {
            shoring: sum.shoring * tech.shoring.unwrap_or(1.0),
            dampening: sum.dampening * tech.dampening.unwrap_or(1.0),
            stops_cascade: sum.stops_cascade || tech.stops_cascade,
            foundation: sum.foundation.min(tech.foundation.unwrap_or(1.0)),
        })
    }
}

/// One line of the sum that gives a chance.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
pub(crate) struct ChanceTerm {
    pub name: String,
    pub value: String,
    /// Whether it makes a difference.
    #[serde(rename = "counts")]
    pub has_effect: bool,
}

impl ChanceTerm {
    fn new(name: impl Into<String>, value: String, has_effect: bool) -> Self {
        Self { name: name.into(), value, has_effect }
    }

    fn shoring(shoring: f64) -> Self {
        Self::new("Shoring", format!("÷ {shoring}"), shoring != 1.0)
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct HitChance {
    /// That of the surface terrain.
    pub base: f64,
    /// The lower base that Deep Foundation gives, if it does.
    pub foundation: Option<f64>,
    pub undermined_floors: usize,
    pub hollow_factor: f64,
    pub dampening: f64,
    pub shoring: f64,
    /// The layer whose owner keeps the column.
    pub keeper_layer: LayerIndex,
    /// 0, 1 or 2: whether the next hit cracks, collapses a floor or brings all down.
    pub damage: u8,
}

impl HitChance {
    pub fn chance(&self) -> f64 {
        (self.foundation.unwrap_or(self.base) * self.hollow_factor * self.dampening / self.shoring).min(1.0)
    }

    pub fn terms(&self, map: &Map, at: Coord) -> Vec<ChanceTerm> {
        let terrain =
            Plane::Terrain.name(map.rules(), map.hex(map.surface(), at).content[Plane::Terrain].as_str());
        let floors = counted(self.undermined_floors, "undermined floor", "undermined floors");
        let terms = [
            Some(ChanceTerm::new(format!("Under {terrain}"), percent(self.base), self.foundation.is_none())),
            self.foundation.map(|base| ChanceTerm::new("Deep Foundation caps it", percent(base), true)),
            Some(ChanceTerm::new(floors, format!("× {}", self.hollow_factor), true)),
            Some(ChanceTerm::new("Dampening", format!("× {}", self.dampening), self.dampening != 1.0)),
            Some(ChanceTerm::shoring(self.shoring)),
        ];
        terms.into_iter().flatten().collect()
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct CascadeChance {
    pub base: f64,
    /// That of the neighbour's keeper.
    pub shoring: f64,
    /// By the pillars of either keeper.
    pub is_stopped: bool,
}

impl CascadeChance {
    pub fn chance(&self) -> f64 {
        if self.is_stopped { 0.0 } else { self.base / self.shoring }
    }

    pub fn terms(&self) -> Vec<ChanceTerm> {
        let pillars =
            ChanceTerm::new("Pillars", format!("× {}", u8::from(!self.is_stopped)), self.is_stopped);
        vec![ChanceTerm::new("Cascade", percent(self.base), true), ChanceTerm::shoring(self.shoring), pillars]
    }
}
