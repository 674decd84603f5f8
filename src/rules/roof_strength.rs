//! What a ruleset as a whole says about roofs: whether anything supports them, and whether a cascade can run away.
//!
//! The warning of a runaway supposes the worst cavern that could be painted, with every weakness on every hex.

use super::{Realm, Rules};

/// The threshold of bond percolation on the triangular lattice, above which a cascade need not die out.
const RUNAWAY_CHANCE: f64 = 0.3473;
/// A warning names at most so many causes.
const MAX_NAMED: usize = 6;

/// The name of an entry, and the number by which it divides the chance of a cascade.
type Divisor<'a> = (&'a str, f64);

fn divisor(name: &str, factor: Option<f64>) -> Divisor<'_> {
    (name, factor.unwrap_or(1.0))
}

fn weakest<'a>(divisors: impl Iterator<Item = Divisor<'a>>) -> Option<Divisor<'a>> {
    divisors.min_by(|(_, one), (_, other)| one.total_cmp(other))
}

impl Rules {
    pub(super) fn gives_any_support(&self) -> bool {
        self.states.iter().any(|state| state.support.is_some())
            || self.terrains.iter().any(|terrain| terrain.support.is_some())
            || self.extras.iter().any(|extra| extra.support.is_some())
            || self.buildings.iter().any(|building| building.support.is_some())
    }

    /// Whether the entry `id` of a mod's `list` has a `support`, although it is never on a hollow floor.
    pub(super) fn has_idle_support(&self, list: &str, id: &str) -> bool {
        let is_idle = |support: Option<f64>, realm| support.is_some() && realm != Realm::Underground;
        match list {
            "states" => self.states.find(id).is_some_and(|state| state.support.is_some() && !state.hollow),
            "terrains" => {
                self.terrains.find(id).is_some_and(|terrain| is_idle(terrain.support, terrain.realm))
            }
            "extras" => self.extras.find(id).is_some_and(|extra| is_idle(extra.support, extra.realm)),
            _ => false,
        }
    }

    /// Lists what divides the chance of a cascade in the weakest column that there can be.
    fn weakest_column(&self) -> Vec<Divisor<'_>> {
        // A hollow floor has one state and one terrain, however strong the weakest of them is.
        let states = self.states.iter().filter(|state| state.hollow);
        let terrains = self.terrains.iter().filter(|terrain| terrain.realm == Realm::Underground);
        let mut divisors = Vec::new();
        divisors.extend(weakest(states.map(|state| divisor(&state.name, state.support))));
        divisors.extend(weakest(terrains.map(|terrain| divisor(&terrain.name, terrain.support))));

        // It may also have one building, any extras, and a keeper with any techs.
        let building = weakest(self.buildings.iter().map(|kind| divisor(&kind.name, kind.support)));
        let extras = self.extras.iter().filter(|extra| extra.realm == Realm::Underground);
        let extras = extras.map(|extra| divisor(&extra.name, extra.support));
        let techs = self.techs.iter().filter(|tech| !tech.stops_cascade);
        let techs = techs.map(|tech| divisor(&tech.name, tech.shoring));
        divisors.extend(building.into_iter().chain(extras).chain(techs).filter(|(_, factor)| *factor < 1.0));
        divisors
    }

    /// Warns if some cavern would have a chance of a cascade above the threshold, and names what weakens it.
    pub(super) fn runaway_warning(&self) -> Option<String> {
        let base = self.siege.cascade_chance;
        let divisors = self.weakest_column();
        let worst = divisors.iter().fold(base, |chance, (_, factor)| chance / factor).min(1.0);
        if worst <= RUNAWAY_CHANCE {
            return None;
        }
        let effect = "one falling column can bring down a cavern of any size";
        if base > RUNAWAY_CHANCE {
            return Some(format!("the cascade chance {base} is above {RUNAWAY_CHANCE}: {effect}"));
        }
        let mut causes: Vec<_> =
            divisors.into_iter().filter(|(_, factor)| *factor < 1.0).map(|(name, _)| name).collect();
        if causes.len() > MAX_NAMED {
            causes.truncate(MAX_NAMED);
            causes.push("others");
        }
        Some(format!(
            "with {}, the cascade chance {base} rises to {}, which is above {RUNAWAY_CHANCE}: {effect}",
            causes.join(" and "),
            worst as f32
        ))
    }
}
