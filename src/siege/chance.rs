//! The chances of a hit and of a cascade, term by term.
//!
//! Stored plans are replayed with these formulas, so not even the order of their multiplications may change.

use crate::grid::Coord;
use crate::id::Id;
use crate::map::{LayerIndex, Map, Plane};
use crate::rules::{Rules, Weapon};
use crate::text::{counted, percent};

/// The combined effect of one player's techs on a siege.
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
        let mut defences = Self::default();
        for tech in rules.techs.iter().filter(|tech| techs.contains(&tech.id)) {
            defences.shoring *= tech.shoring.unwrap_or(1.0);
            defences.dampening *= tech.dampening.unwrap_or(1.0);
            defences.stops_cascade |= tech.stops_cascade;
            defences.foundation = defences.foundation.min(tech.foundation.unwrap_or(1.0));
        }
        // The product of many techs' factors must stay above 0 and finite, or a chance of 0 could become NaN.
        defences.shoring = defences.shoring.clamp(f64::MIN_POSITIVE, f64::MAX);
        defences.dampening = defences.dampening.min(f64::MAX);
        defences
    }
}

/// One line of the calculation that gives a chance.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
pub(crate) struct ChanceTerm {
    pub name: String,
    pub value: String,
    /// A term has no effect if the chance would be the same without it.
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

    /// Single precision hides the rounding in a product such as 1.2 × 1.5.
    fn support(name: impl Into<String>, support: f64) -> Self {
        Self::new(name, format!("÷ {}", support as f32), support != 1.0)
    }

    /// Gives the term that caps the chance at 1, if the other terms come to more than 1.
    fn cap(uncapped: f64) -> Option<Self> {
        (uncapped > 1.0).then(|| Self::new("At most", percent(1.0), true))
    }
}

/// What a weapon does to the chance that one of its shots hits one column.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Impact {
    pub power: f64,
    /// A column that is only splashed has this share of its chance.
    pub splash_share: Option<f64>,
}

impl Impact {
    /// A direct shot from a weapon with no `power` of its own.
    pub const PLAIN: Self = Self { power: 1.0, splash_share: None };

    pub fn direct(weapon: &Weapon) -> Self {
        Self { power: weapon.power.unwrap_or(1.0), splash_share: None }
    }

    pub fn splash(weapon: &Weapon) -> Self {
        Self { splash_share: Some(weapon.splash.share), ..Self::direct(weapon) }
    }

    /// Gives the impact on the column `at` of a shot at the column `aimed_at`.
    pub fn on(at: Coord, aimed_at: Coord, weapon: &Weapon) -> Self {
        if at == aimed_at { Self::direct(weapon) } else { Self::splash(weapon) }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct HitChance {
    /// The base chance of the surface terrain.
    pub base: f64,
    /// The lower chance that a tech for foundations gives, if any. It then takes the place of `base`.
    pub foundation: Option<f64>,
    pub undermined_floors: u8,
    pub hollow_factor: f64,
    pub dampening: f64,
    pub shoring: f64,
    pub support: f64,
    /// The floor whose support counts, numbered from 0 at the top. It is `None` if no floor is hollow, or if the
    /// ruleset has no support.
    pub weakest_floor: Option<u8>,
    /// The owner of this layer is the keeper of the column.
    pub keeper_layer: LayerIndex,
    /// At a damage of 0 the next hit cracks the column, at 1 it collapses a floor, and at 2 it brings everything down.
    pub damage: u8,
}

impl HitChance {
    fn uncapped(&self, power: f64) -> f64 {
        self.foundation.unwrap_or(self.base) * self.hollow_factor * self.dampening
            / self.shoring
            / self.support
            * power
    }

    pub fn chance(&self, impact: Impact) -> f64 {
        self.uncapped(impact.power).min(1.0) * impact.splash_share.unwrap_or(1.0)
    }

    pub fn terms(&self, map: &Map, at: Coord, impact: Impact) -> Vec<ChanceTerm> {
        let terrain =
            Plane::Terrain.name(map.rules(), map.hex(map.surface(), at).content[Plane::Terrain].as_str());
        let floors = counted(self.undermined_floors.into(), "undermined floor", "undermined floors");
        let mut terms =
            vec![ChanceTerm::new(format!("Under {terrain}"), percent(self.base), self.foundation.is_none())];
        if let Some(foundation) = self.foundation {
            let tech = map.rules().techs.iter().find(|tech| tech.foundation == Some(foundation));
            let name = tech.map_or("A foundation", |tech| &tech.name);
            terms.push(ChanceTerm::new(format!("Capped by {name}"), percent(foundation), true));
        }
        terms.push(ChanceTerm::new(floors, format!("× {}", self.hollow_factor), true));
        terms.push(ChanceTerm::new("Dampening", format!("× {}", self.dampening), self.dampening != 1.0));
        terms.push(ChanceTerm::shoring(self.shoring));
        if let Some(floor) = self.weakest_floor.and_then(|floor| map.floors().nth(floor.into())) {
            terms.push(ChanceTerm::support(
                format!("Support on {}", map.layer(floor).kind.name),
                self.support,
            ));
        }
        if impact.power != 1.0 {
            terms.push(ChanceTerm::new("Power", format!("× {}", impact.power), true));
        }
        terms.extend(ChanceTerm::cap(self.uncapped(impact.power)));
        if let Some(share) = impact.splash_share {
            terms.push(ChanceTerm::new("Splash", format!("× {share}"), true));
        }
        terms
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct CascadeChance {
    pub base: f64,
    /// The shoring of the neighbour's keeper.
    pub shoring: f64,
    /// The support of the neighbour.
    pub support: f64,
    /// Whether a tech of either column's keeper stops the cascade.
    pub is_stopped: bool,
}

impl CascadeChance {
    fn uncapped(&self) -> f64 {
        if self.is_stopped { 0.0 } else { self.base / self.shoring / self.support }
    }

    pub fn chance(&self) -> f64 {
        self.uncapped().min(1.0)
    }

    pub fn terms(&self) -> Vec<ChanceTerm> {
        let pillars =
            ChanceTerm::new("Pillars", format!("× {}", u8::from(!self.is_stopped)), self.is_stopped);
        let mut terms =
            vec![ChanceTerm::new("Cascade", percent(self.base), true), ChanceTerm::shoring(self.shoring)];
        if self.support != 1.0 {
            terms.push(ChanceTerm::support("Support", self.support));
        }
        terms.push(pillars);
        terms.extend(ChanceTerm::cap(self.uncapped()));
        terms
    }
}
