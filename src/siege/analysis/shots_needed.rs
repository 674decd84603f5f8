//! How many shots a column takes to fall. The answer follows exactly from the chance of each hit, with no dice, and
//! leaves out cascades from other columns.

use crate::grid::Coord;
use crate::id::Id;
use crate::map::Map;
use crate::siege::engine::hit_chances;
use crate::siege::siege_state::SiegeState;
use crate::siege::{Impact, MAX_SHOTS, Plan, StepInput};

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct ShotsNeeded {
    pub at: Coord,
    pub weapon: Id,
    /// The number of shots needed for each of [`ShotsNeeded::CHANCES`], or `None` where no volley is long enough.
    pub shots: [Option<u32>; 2],
    /// Whether the weapon has splash. If so, fewer shots may be enough, since a splashed neighbour can pull the column
    /// down.
    pub has_splash: bool,
}

impl ShotsNeeded {
    pub const CHANCES: [f64; 2] = [0.5, 0.9];

    pub fn describe(&self) -> String {
        let weapon = self.weapon.title();
        let at = self.at;
        let text = match self.shots {
            [None, _] => format!("{weapon} cannot bring {at} down"),
            [Some(even), None] => {
                format!("{weapon} at {at}: {even} shots for a 50% chance of a fall, and never 90%")
            }
            [Some(even), Some(sure)] => {
                format!("{weapon} at {at}: {even} shots for a 50% chance of a fall, {sure} for 90%")
            }
        };
        if self.has_splash { text + ", by direct hits alone" } else { text }
    }
}

/// Lists the chance that a column has fallen after one shot, two shots and so on without end. `hit_chances` has the chance
/// of a hit at each stage of damage.
pub(super) fn chances_to_fall(hit_chances: &[f64], critical_chance: f64) -> impl Iterator<Item = f64> {
    // For each stage of damage, the chance that the column still stands and is at that stage.
    let mut standing = vec![0.0; hit_chances.len()];
    if let Some(sound) = standing.first_mut() {
        *sound = 1.0;
    }
    std::iter::repeat_with(move || {
        let mut from_stage_before = 0.0;
        for (share, hit) in standing.iter_mut().zip(hit_chances) {
            let to_next_stage = *share * hit * (1.0 - critical_chance);
            *share = *share * (1.0 - hit) + from_stage_before;
            from_stage_before = to_next_stage;
        }
        1.0 - standing.iter().sum::<f64>()
    })
}

/// Finds the fewest shots after which a column has fallen with the `wanted` chance.
fn shots_for_chance(wanted: f64, hit_chances: &[f64], critical_chance: f64) -> Option<u32> {
    let mut chances = (1..=MAX_SHOTS).zip(chances_to_fall(hit_chances, critical_chance));
    let (shots, _) = chances.find(|(_, chance)| *chance >= wanted - 1e-12 && !hit_chances.is_empty())?;
    Some(shots)
}

/// Works out the shots for the first few columns that the plan fires at, as they are before its first step.
pub(crate) fn shots_needed(map: &Map, plan: &Plan) -> Vec<ShotsNeeded> {
    const MAX_COLUMNS: usize = 12;
    let mut state = SiegeState::new(map, &plan.techs);
    let mut results: Vec<ShotsNeeded> = Vec::new();
    for step in plan.as_steps(map).iter().filter(|step| step.verb.takes(StepInput::Weapon)) {
        let Some(weapon) = map.rules().weapons.find(step.weapon.as_str()) else { continue };
        for &at in step.at.hexes(map).unwrap_or_default().iter().take(MAX_COLUMNS - results.len()) {
            if results.iter().any(|result| result.at == at && result.weapon == weapon.id) {
                continue;
            }
            let hit_chances = hit_chances(&mut state, at, Impact::direct(weapon));
            let shots =
                ShotsNeeded::CHANCES.map(|wanted| shots_for_chance(wanted, &hit_chances, weapon.critical));
            results.push(ShotsNeeded {
                at,
                weapon: weapon.id.clone(),
                shots,
                has_splash: weapon.splash.radius > 0,
            });
        }
    }
    results
}
