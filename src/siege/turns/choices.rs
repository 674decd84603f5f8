//! The keys of the rolls that only timed plans make. Stored plans are replayed with these numbers, so they must never
//! change.

use crate::dice::Dice;
use crate::id::Id;

/// What a roll decides.
#[derive(Clone, Copy)]
pub(super) enum Choice {
    TriggerOrder = 16,
    MoveOrder = 17,
    FightOrder = 18,
    FireOrder = 19,
    WorkOrder = 20,
    CultureOrder = 21,
    /// Which of several equally good defenders answers, or which of several equally weak enemies a guard attacks.
    Opponent = 22,
    Round = 23,
    JobLength = 24,
    Village = 25,
    /// Which of several equally near hexes a city's culture claims.
    CultureHex = 26,
}

impl Choice {
    /// Starts the key of this choice on one turn of a run. The caller adds the ids that the choice is about.
    pub fn dice(self, run: Dice, turn: u32) -> Dice {
        run.with(self as u64).with(turn.into())
    }
}

/// Gives the number that stands for an id in a key.
pub(super) fn key_of(id: &Id) -> u64 {
    Dice::new(0).named(id.as_str()).bits()
}
