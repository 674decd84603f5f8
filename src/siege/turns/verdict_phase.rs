//! The verdict: which sides have won or lost, and the last event of a run.

use std::collections::BTreeSet;

use super::run::{Claim, Run};
use crate::grid::Coord;
use crate::id::Id;
use crate::map::Stake;
use crate::siege::timed_event::{Ending, TimedEvent};

impl Run<'_> {
    pub(super) fn check_objectives(&mut self) {
        for objective in &self.setup.map.metadata().scenario.objectives {
            if self.holds(&objective.when) {
                self.claims.push(Claim {
                    player: objective.player.clone(),
                    result: objective.result,
                    reason: objective.title(),
                });
            }
        }
    }

    fn sides_that(&self, result: Stake) -> BTreeSet<&Id> {
        let players = self.claims.iter().filter(|claim| claim.result == result).map(|claim| &claim.player);
        players
            .map(|player| self.setup.map.player(player).map_or(&**player, |player| player.side()))
            .collect()
    }

    /// Works out how the run ends. A side that has lost cannot win. If some sides have lost and none has won, all the
    /// other sides win.
    fn ending(&self) -> Ending {
        if self.claims.is_empty() {
            return Ending::Undecided;
        }
        let all: BTreeSet<_> = self.setup.map.metadata().players.iter().map(|player| player.side()).collect();
        let losers = self.sides_that(Stake::Lose);
        let mut winners = &self.sides_that(Stake::Win) - &losers;
        if winners.is_empty() {
            winners = &all - &losers;
        }
        if winners.is_empty() || all.len() > 1 && winners == all {
            Ending::Draw
        } else {
            Ending::Won(winners.into_iter().cloned().collect())
        }
    }

    pub(super) fn end_run(&mut self) {
        self.act_as(None);
        self.needs_beat = true;
        if let Some(error) = self.summary.error.clone() {
            return self.log_timed(Coord::default(), |_| TimedEvent::Stopped(error));
        }
        self.summary.ending = self.ending();
        // A run that has no objectives simply reaches its last turn, with no verdict.
        if self.claims.is_empty() && self.setup.map.metadata().scenario.objectives.is_empty() {
            return;
        }
        self.log_timed(Coord::default(), |run| {
            let reasons: BTreeSet<_> = run.claims.iter().map(|claim| claim.reason.clone()).collect();
            TimedEvent::Ends { ending: run.summary.ending.clone(), reasons: reasons.into_iter().collect() }
        });
    }
}
