//! The search among sequences of shots.
//!
//! It first builds a sequence of one volley, of two, of three and so on, each volley at the column that adds the most. It
//! then moves shots of the best of those to other columns and other places, for as long as that helps. Every choice is a
//! race, in which the worse half of the sequences drops out after each round of trials.

use rayon::prelude::*;

use super::trials::{Score, Trials};
use crate::error::Cancelled;
use crate::grid::Coord;
use crate::progress::Progress;

type Sequence = Vec<Coord>;

/// The amount of work that one race may spend, in the units of [`Score::work`].
const WORK_FOR_A_VOLLEY: u64 = 1_500_000;
const WORK_FOR_A_DECISION: u64 = 8_000_000;
/// A sequence gets at least this many more trials in each round, whatever they cost.
const LEAST_TRIALS: u64 = 4;
const MAX_IMPROVEMENTS: usize = 6;
/// The numbers of volleys with which the first sequences are built.
const VOLLEY_COUNTS: [usize; 9] = [1, 2, 3, 4, 6, 8, 12, 16, 24];
/// While a sequence is being improved, its shots move only to columns that it already has, and to this many others.
const MAX_NEW_COLUMNS: usize = 24;

struct Search<'a> {
    trials: &'a Trials<'a>,
    progress: &'a Progress,
    races: usize,
}

impl Search<'_> {
    /// Lists the `sequences` from the best to the worst, each with its mean cost. Of equals, the earlier comes first.
    fn race(&mut self, sequences: Vec<Sequence>, work: u64) -> Result<Vec<(Sequence, f64)>, Cancelled> {
        // The number of races is not known beforehand, so the progress only ever nears its end.
        self.races += 1;
        self.progress.report(self.races, self.races + 4 + self.trials.shots.min(12))?;
        // Each race has trials of its own, so that the luck of one does not carry into the next.
        let first_trial = (self.races as u64) << 40;
        let mut entrants: Vec<_> =
            sequences.into_iter().map(|sequence| (sequence, Score::default())).collect();
        let rounds = u64::from(entrants.len().next_power_of_two().ilog2()).max(1);
        let mut remaining = entrants.len();
        self.play_round(&mut entrants, first_trial, LEAST_TRIALS)?;
        for _ in 0..rounds {
            let racing = &mut entrants[..remaining];
            let work_so_far: u64 = racing.iter().map(|(_, score)| score.work).sum();
            let trials = (work / rounds * racing[0].1.trials / work_so_far.max(1)).max(LEAST_TRIALS);
            self.play_round(racing, first_trial, trials)?;
            racing.sort_by(|(_, one), (_, other)| other.mean().total_cmp(&one.mean()));
            remaining = remaining.div_ceil(2);
        }
        Ok(entrants.into_iter().map(|(sequence, score)| (sequence, score.mean())).collect())
    }

    fn play_round(
        &self,
        entrants: &mut [(Sequence, Score)],
        first_trial: u64,
        count: u64,
    ) -> Result<(), Cancelled> {
        entrants.par_iter_mut().try_for_each_init(
            || self.trials.new_state(),
            |state, (sequence, score)| {
                let first = first_trial + score.trials;
                self.trials.play(state, (sequence, score), first..first + count, self.progress)
            },
        )
    }

    /// Builds a sequence of `volleys` volleys, and gives it with its mean cost. The columns that did well for its last
    /// volley are moved to the front of `columns`.
    fn build(&mut self, volleys: usize, columns: &mut Vec<Coord>) -> Result<(Sequence, f64), Cancelled> {
        let mut best = (Sequence::new(), 0.0);
        for volley in 1..=volleys {
            let length = (self.trials.shots * volley).div_ceil(volleys);
            let with_volley = |at: &Coord| {
                let mut sequence = best.0.clone();
                sequence.resize(length, *at);
                sequence
            };
            let mut ranked = self.race(columns.iter().map(with_volley).collect(), WORK_FOR_A_VOLLEY)?;
            *columns = ranked.iter().map(|(sequence, _)| sequence[length - 1]).collect();
            best = ranked.swap_remove(0);
        }
        Ok(best)
    }
}

/// Lists `sequence` and the sequences near it: with some shots of one volley aimed elsewhere, or with a volley fired last.
fn neighbours(sequence: &Sequence, columns: &[Coord]) -> Vec<Sequence> {
    let mut near = Vec::new();
    let mut start = 0;
    for volley in sequence.chunk_by(|one, next| one == next) {
        let end = start + volley.len();
        let mut last = sequence.clone();
        last[start..].rotate_left(volley.len());
        near.push(last);
        for moved in [1, volley.len().div_ceil(2), volley.len()] {
            for &at in columns {
                let mut changed = sequence.clone();
                changed.drain(end - moved..end);
                // If the column already has a volley, the moved shots join that volley.
                let place = changed.iter().position(|other| *other == at).unwrap_or(end - moved);
                changed.splice(place..place, std::iter::repeat_n(at, moved));
                near.push(changed);
            }
        }
        start = end;
    }
    near.retain(|other| other != sequence);
    near.sort_unstable();
    near.dedup();
    // A tie in a race goes to the earlier sequence, so the unchanged sequence comes first.
    near.insert(0, sequence.clone());
    near
}

/// Searches for the sequence of shots at `columns` that costs the defender the most. `columns` must not be empty.
pub(super) fn best_sequence(
    trials: &Trials<'_>,
    columns: &[Coord],
    progress: &Progress,
) -> Result<Sequence, Cancelled> {
    let mut search = Search { trials, progress, races: 0 };
    let mut built: Vec<(Sequence, f64)> = Vec::new();
    let mut promising = Vec::new();
    for volleys in VOLLEY_COUNTS.into_iter().filter(|volleys| *volleys <= trials.shots) {
        let mut ranked = columns.to_vec();
        built.push(search.build(volleys, &mut ranked)?);
        promising.push(ranked);
        // Once the last two sequences are both clearly worse than the best, sequences of yet more volleys will be worse
        // too.
        let best_cost = built.iter().map(|(_, cost)| *cost).fold(0.0, f64::max);
        if built.len() > 2 && built.iter().rev().take(2).all(|(_, cost)| *cost < 0.97 * best_cost) {
            break;
        }
    }
    let (mut best, _) = search
        .race(built.into_iter().map(|(sequence, _)| sequence).collect(), WORK_FOR_A_VOLLEY)?
        .swap_remove(0);

    let mut targets = Vec::new();
    for at in (0..columns.len()).flat_map(|rank| promising.iter().map(move |ranked| ranked[rank])) {
        if targets.len() < MAX_NEW_COLUMNS && !targets.contains(&at) {
            targets.push(at);
        }
    }
    for _ in 0..MAX_IMPROVEMENTS {
        let columns: Vec<_> = targets.iter().chain(&best).copied().collect();
        let ranked = search.race(neighbours(&best, &columns), WORK_FOR_A_DECISION)?;
        let old_cost = ranked.iter().find(|(sequence, _)| *sequence == best).map_or(0.0, |(_, cost)| *cost);
        let is_among_best = ranked.iter().take(4).any(|(sequence, _)| *sequence == best);
        let (winner, cost) = &ranked[0];
        best.clone_from(winner);
        // A gain this small may be luck, and searching on from it would only follow the luck.
        if *cost <= 1.01 * old_cost && is_among_best || *cost == 0.0 {
            break;
        }
    }
    Ok(best)
}
