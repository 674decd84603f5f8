//! How much falls with each column, as the Risk page and the risk overlay show it.

use std::sync::Arc;

use crate::error::Result;
use crate::grid::Coord;
use crate::map::Map;
use crate::progress::Progress;
use crate::siege::{Risk, TechOverrides};
use crate::survey::Heatmap;

pub(crate) struct RiskSurvey {
    pub heatmap: Arc<Heatmap>,
    /// The riskiest columns, worst first, each with the mean number of columns that its fall takes, and that mean's standard error.
    pub ranked: Vec<(Coord, f64, f64)>,
}

impl RiskSurvey {
    pub fn of(map: &Map, (techs, seed): &(TechOverrides, u64), progress: &Progress) -> Result<Self> {
        const MAX_RANKED: usize = 100;
        /// The budget for columns times runs. A large map gets fewer runs, so that the overlay keeps up with the brush.
        const COLUMN_RUNS: u64 = 6_000_000;
        let runs = |columns: usize| (COLUMN_RUNS / columns.max(1) as u64).clamp(16, 4 * Risk::DEFAULT_RUNS);
        let risk = Risk::of(map, techs, *seed, runs, progress)?;
        let ranked = risk
            .ranked(MAX_RANKED)
            .into_iter()
            .map(|(at, size)| (at, size, risk.standard_error(at)))
            .collect();
        Ok(Self { ranked, heatmap: Arc::new(risk.heatmap()) })
    }
}
