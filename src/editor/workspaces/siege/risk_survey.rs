//! How much falls with each column, as the Risk page and the risk overlay show it.

use std::sync::Arc;

use crate::error::Result;
use crate::grid::Coord;
use crate::map::Map;
use crate::progress::Progress;
use crate::siege::{Risk, TechOverrides};
use crate::survey::Heatmap;

pub(crate) struct RiskSurvey {
    pub risk: Arc<Risk>,
    pub heatmap: Arc<Heatmap>,
    /// The riskiest columns, worst first, each with the mean number of columns that its fall takes, and that mean's standard error.
    pub ranked: Vec<(Coord, f64, f64)>,
}

impl RiskSurvey {
    /// The `earlier` figures, of the map before its last edits, save most of the work.
    pub fn of(
        map: &Map,
        (techs, seed): &(TechOverrides, u64),
        earlier: Option<&Risk>,
        progress: &Progress,
    ) -> Result<Self> {
        const MAX_RANKED: usize = 100;
        /// The budget for columns times runs. A large map gets fewer runs, so that its first figures come soon.
        const COLUMN_RUNS: u64 = 6_000_000;
        // The runs are a power of two, so that an edit seldom changes their number.
        let runs = |columns: usize| {
            1 << (COLUMN_RUNS / columns.max(1) as u64).clamp(16, 4 * Risk::DEFAULT_RUNS).ilog2()
        };
        let risk = Arc::new(match earlier {
            Some(earlier) => earlier.updated(map, techs, *seed, runs, progress)?,
            None => Risk::of(map, techs, *seed, runs, progress)?,
        });
        let ranked = risk
            .ranked(MAX_RANKED)
            .into_iter()
            .map(|(at, size)| (at, size, risk.standard_error(at)))
            .collect();
        Ok(Self { ranked, heatmap: Arc::new(Arc::clone(&risk).heatmap()), risk })
    }
}
