//! The turns and materials that an action of a siege takes.

use serde::Deserialize;

use super::described::record;
use crate::text::turns;

record! {
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, serde::Serialize)]
    #[serde(default, deny_unknown_fields)]
    Effort {
        /// The fewest turns that the action takes, and the most.
        turns: (u32, u32),
        /// The production that the action costs.
        production: u32,
        /// The stone that the action costs.
        stone: u32,
    }
}

impl std::ops::AddAssign for Effort {
    fn add_assign(&mut self, other: Self) {
        self.turns = (self.turns.0.saturating_add(other.turns.0), self.turns.1.saturating_add(other.turns.1));
        self.production = self.production.saturating_add(other.production);
        self.stone = self.stone.saturating_add(other.stone);
    }
}

impl std::fmt::Display for Effort {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.write_str(&turns(self.turns))?;
        for (amount, name) in [(self.production, "production"), (self.stone, "stone")] {
            if amount > 0 {
                write!(out, ", {amount} {name}")?;
            }
        }
        Ok(())
    }
}
