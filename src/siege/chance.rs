//! The chance of a hit, term by term.

use crate::id::Id;
use crate::rules::Rules;

/// What one player's techs come to.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Defences {
    pub shoring: f64,
    pub dampening: f64,
    pub stops_cascade: bool,
    pub foundation: f64,
}

impl Defences {
    pub const NONE: Self = Self { shoring: 1.0, dampening: 1.0, stops_cascade: false, foundation: 1.0 };

    pub fn of(techs: &[Id], rules: &Rules) -> Self {
        rules.techs.iter().filter(|tech| techs.contains(&tech.id)).fold(Self::NONE, |sum, tech| Self {
            shoring: sum.shoring * tech.shoring.unwrap_or(1.0),
            dampening: sum.dampening * tech.dampening.unwrap_or(1.0),
            stops_cascade: sum.stops_cascade || tech.stops_cascade,
            foundation: sum.foundation.min(tech.foundation.unwrap_or(1.0)),
        })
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
    pub keeper_layer: usize,
    /// 0, 1 or 2: whether the next hit cracks, collapses a floor or brings all down.
    pub damage: u8,
}

impl HitChance {
    pub fn chance(&self) -> f64 {
        (self.foundation.unwrap_or(self.base) * self.hollow_factor * self.dampening / self.shoring).min(1.0)
    }
}
