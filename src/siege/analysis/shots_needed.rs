//! How many shots a column takes to fall. It follows exactly from the chance of each hit, with no dice.

use crate::grid::Coord;
use crate::id::Id;
use crate::map::Map;
use crate::siege::engine::hit_chances;
use crate::siege::siege_state::SiegeState;
use crate::siege::{MAX_SHOTS, Plan, StepInput};

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct ShotsNeeded {
    pub at: Coord,
    pub weapon: Id,
    /// For each of [`ShotsNeeded::CHANCES`]; `None` where no volley is long enough.
    pub shots: [Option<u32>; 2],
}

impl ShotsNeeded {
    pub const CHANCES: [f64; 2] = [0.5, 0.9];

    pub fn describe(&self) -> String {
        let (weapon, at) = (self.weapon.title(), self.at);
        match self.shots {
            [None, _] => format!("{weapon} cannot bring {at} down"),
            [Some(even), None] => format!("{weapon} at {at}: {even} shots for 50%, and never 90%"),
            [Some(even), Some(sure)] => format!("{weapon} at {at}: {even} shots for 50%, {sure} for 90%"),
        }
    }
}

/// The chance that a column has fallen after each shot.
fn chances_by_shot(hits: Vec<f64>, critical: f64) -> impl Iterator<Item = f64> {
    let mut standing: Vec<_> = (0..hits.len()).map(|stage| f64::from(stage == 0)).collect();
    (0..if hits.is_empty() { 0 } else { MAX_SHOTS }).map(move |_| {
        let mut arriving = 0.0;
        for (share, hit) in standing.iter_mut().zip(&hits) {
            (*share, arriving) = (*share * (1.0 - hit) + arriving, *share * hit * (1.0 - critical));
        }
        1.0 - standing.iter().sum::<f64>()
    })
}

/// For the first columns that the plan fires at, as they are before its first step.
pub(crate) fn shots_needed(map: &Map, plan: &Plan) -> Vec<ShotsNeeded> {
    const MAX_COLUMNS: usize = 12;
    let (mut siege, mut all) = (SiegeState::new(map, &plan.techs), Vec::<ShotsNeeded>::new());
    for step in plan.steps.iter().filter(|step| step.verb.takes(StepInput::Weapon)) {
        let Some(weapon) = map.rules().weapons.find(step.weapon.as_str()) else { continue };
        for &at in step.at.hexes(map).unwrap_or_default().iter().take(MAX_COLUMNS - all.len()) {
            if all.iter().all(|other| (other.at, &other.weapon) != (at, &weapon.id)) {
                let hits = hit_chances(&mut siege, at);
                let needed = |wanted: f64| {
                    (1..)
                        .zip(chances_by_shot(hits.clone(), weapon.critical))
                        .find(|it| it.1 >= wanted - 1e-12)
                        .map(|it| it.0)
                };
                all.push(ShotsNeeded {
                    at,
                    weapon: weapon.id.clone(),
                    shots: ShotsNeeded::CHANCES.map(needed),
                });
            }
        }
    }
    all
}
