//! Estimating what a sequence of shots costs, in far fewer runs than its odds would take.
//!
//! A few shots seldom bring anything down, so nearly all plain runs would say nothing. A trial therefore makes hits and
//! criticals likelier than they are, and weighs its cost by how much less likely its rolls really were. The mean of the
//! weighted costs is the true mean. A roll is keyed by the shot's place in the sequence, so that sequences which differ
//! only in their columns have the same luck.

use std::ops::Range;

use super::scoring::{Scorer, Tally};
use crate::dice::Dice;
use crate::error::Cancelled;
use crate::grid::Coord;
use crate::progress::Progress;
use crate::rules::Weapon;
use crate::siege::engine::Engine;
use crate::siege::siege_state::SiegeState;
use crate::siege::step::splashed_columns;
use crate::siege::{Event, Impact, Rolls, TechOverrides};

/// The sums of some trials of one sequence.
#[derive(Clone, Copy, Default)]
pub(super) struct Score {
    pub trials: u64,
    weighted_cost: f64,
    /// The number of rolls and events, which serves as a measure of time that is the same on every machine.
    pub work: u64,
}

impl Score {
    pub fn mean(self) -> f64 {
        self.weighted_cost / self.trials.max(1) as f64
    }
}

pub(super) struct Trials<'a> {
    pub scorer: &'a Scorer<'a>,
    pub techs: &'a TechOverrides,
    pub weapon: &'a Weapon,
    pub shots: usize,
    /// The dice of the trials, which are independent of the dice of every plan.
    pub dice: Dice,
}

/// Rolls for an event whose real probability is `chance`, but with a probability of at least `least_chance`. Corrects
/// `weight` for the difference.
fn favoured_roll(dice: Dice, chance: f64, least_chance: f64, weight: &mut f64) -> bool {
    if chance == 0.0 || chance >= least_chance {
        return dice.roll() < chance;
    }
    let succeeds = dice.roll() < least_chance;
    *weight *= if succeeds { chance / least_chance } else { (1.0 - chance) / (1.0 - least_chance) };
    succeeds
}

impl<'a> Trials<'a> {
    pub fn new(
        scorer: &'a Scorer<'a>,
        techs: &'a TechOverrides,
        weapon: &'a Weapon,
        shots: usize,
        seed: u64,
    ) -> Self {
        Self { scorer, techs, weapon, shots, dice: Dice::new(seed).named("attack") }
    }

    pub fn new_state(&self) -> SiegeState<'a> {
        SiegeState::new(self.scorer.map, self.techs)
    }

    /// Adds the trials with these numbers to the `score` of `sequence`.
    pub fn play(
        &self,
        state: &mut SiegeState<'_>,
        (sequence, score): (&[Coord], &mut Score),
        trials: Range<u64>,
        progress: &Progress,
    ) -> Result<(), Cancelled> {
        // A trial has about as many hits as bring one column down, however many shots it has.
        let least_hit_chance = (2.7 / sequence.len() as f64).min(0.85);
        let least_critical_chance = if sequence.len() < 3 { 0.6 } else { 0.0 };
        let grid = self.scorer.map.grid();
        let splashed: Vec<_> = sequence.iter().map(|at| splashed_columns(grid, *at, self.weapon)).collect();
        let mut tally = Tally::default();
        for trial in trials {
            state.reset();
            tally.clear();
            let dice = self.dice.with(trial);
            let sink = |event: Event| self.scorer.count(&event, &mut tally);
            let mut engine = Engine {
                state,
                sink,
                dice,
                rolls: Rolls::Keyed,
                progress,
                step_index: 0,
                beat: 0,
                splashes: 0,
            };
            let mut weight = 1.0;
            for (shot, (&aim, splashed)) in sequence.iter().zip(&splashed).enumerate() {
                for (place, &at) in std::iter::once(&aim).chain(splashed).enumerate() {
                    score.work += 1;
                    let Some(terms) = engine.state.hit_chance(at) else { continue };
                    let dice = dice.with(0).with(shot as u64).with(place as u64);
                    let favour = if at == aim { 1.0 } else { 0.0 };
                    let chance = terms.chance(Impact::on(at, aim, self.weapon));
                    if favoured_roll(dice, chance, favour * least_hit_chance, &mut weight) {
                        let least = favour * least_critical_chance;
                        let is_critical =
                            favoured_roll(dice.with(1), self.weapon.critical, least, &mut weight);
                        engine.land_hit(at, terms, is_critical);
                    }
                }
            }
            progress.check_cancelled()?;
            score.trials += 1;
            score.weighted_cost += weight * tally.cost as f64;
            score.work += tally.events;
        }
        Ok(())
    }
}
