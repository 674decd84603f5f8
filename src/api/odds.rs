//! The odds of a plan over many runs.

use crate::siege::{self, Loss};

/// A mean over runs, and how well it is known.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Estimate {
    /// The mean.
    pub mean: f64,
    /// The standard error of the mean.
    pub standard_error: f64,
}

/// What a plan does over many runs. The figures do not depend on the machine or on its number of cores.
#[derive(Clone, Debug)]
pub struct Odds(pub(super) siege::Odds);

impl Odds {
    fn loss(&self, loss: Loss) -> Estimate {
        let estimate = self.0.histogram(loss).mean;
        Estimate { mean: estimate.mean(), standard_error: estimate.standard_error() }
    }

    /// The number of columns that fall in a run.
    pub fn fallen(&self) -> Estimate {
        self.loss(Loss::Columns)
    }

    /// The number of units that a run destroys.
    pub fn units_lost(&self) -> Estimate {
        self.loss(Loss::Units)
    }

    /// The number of buildings that a run destroys.
    pub fn buildings_lost(&self) -> Estimate {
        self.loss(Loss::Buildings)
    }

    /// The share of the runs in which a column falls. It is 0 for a hex that is off the map.
    pub fn chance_to_fall(&self, at: (u32, u32)) -> f64 {
        self.0.chance(at.into())
    }

    /// The share of the runs of a timed plan that a side wins. A side is a team, or a player who has none.
    pub fn chance_to_win(&self, side: &str) -> f64 {
        self.0.timed.chance_to_win(&side.into()).mean()
    }
}
