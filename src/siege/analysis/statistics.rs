//! Means and histograms over many runs. All sums are whole numbers, so the order in which runs are added never matters.

use std::collections::BTreeMap;
use std::ops::Range;

/// A mean over runs, and how well it is known.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Estimate {
    runs: u64,
    sum: i128,
    sum_of_squares: i128,
}

impl Estimate {
    /// Estimates the chance of something that happened `times` times in `runs` runs.
    pub fn chance(times: u64, runs: u64) -> Self {
        Self { runs, sum: times.into(), sum_of_squares: times.into() }
    }

    pub(super) fn of_sums(runs: u64, sum: u64, sum_of_squares: u64) -> Self {
        Self { runs, sum: sum.into(), sum_of_squares: sum_of_squares.into() }
    }

    pub(super) fn add(&mut self, value: i64) {
        self.runs += 1;
        self.sum += i128::from(value);
        self.sum_of_squares += i128::from(value).pow(2);
    }

    #[must_use]
    pub fn merge(self, other: Self) -> Self {
        Self {
            runs: self.runs + other.runs,
            sum: self.sum + other.sum,
            sum_of_squares: self.sum_of_squares + other.sum_of_squares,
        }
    }

    pub fn runs(self) -> u64 {
        self.runs
    }

    pub fn mean(self) -> f64 {
        self.sum as f64 / self.runs.max(1) as f64
    }

    pub fn standard_error(self) -> f64 {
        let runs = self.runs.max(1) as f64;
        let variance =
            (self.sum_of_squares as f64 - runs * self.mean() * self.mean()) / (runs - 1.0).max(1.0);
        (variance.max(0.0) / runs).sqrt()
    }

    /// Formats a chance, as in "12.5% ± 0.3".
    pub fn describe_chance(self) -> String {
        format!("{:.1}% ± {:.1}", 100.0 * self.mean(), 100.0 * self.standard_error())
    }

    /// Formats a chance, as in "12.50% ± 0.33 of 10000 runs".
    pub fn describe_share(self) -> String {
        format!("{:.2}% ± {:.2} of {} runs", 100.0 * self.mean(), 100.0 * self.standard_error(), self.runs)
    }

    pub fn json(self) -> serde_json::Value {
        serde_json::json!({"mean": self.mean(), "stderr": self.standard_error()})
    }
}

/// Unless a precision is given, an estimate has two decimals, or three where two would round its error to 0.
impl std::fmt::Display for Estimate {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let is_error_tiny = (f64::EPSILON..0.005).contains(&self.standard_error());
        let decimals = out.precision().unwrap_or(if is_error_tiny { 3 } else { 2 });
        let sign = if out.sign_plus() && self.sum > 0 { "+" } else { "" };
        write!(out, "{sign}{:.decimals$} ± {:.decimals$}", self.mean(), self.standard_error())
    }
}

/// The runs in which the loss had one particular size.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Bin {
    pub runs: u64,
    pub first_run: u64,
}

/// How much of one thing each run lost, or on which turn something happened in each.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Histogram {
    pub mean: Estimate,
    /// The bins are keyed by the size of the loss.
    pub bins: BTreeMap<usize, Bin>,
}

/// The runs whose loss lay in a range of sizes.
pub(crate) struct HistogramBar {
    pub sizes: Range<usize>,
    /// The bar's share of all runs.
    pub share: Estimate,
    pub first_run: u64,
}

impl HistogramBar {
    pub fn label(&self) -> String {
        let smallest = self.sizes.start;
        let largest = self.sizes.end - 1;
        if smallest == largest { smallest.to_string() } else { format!("{smallest} to {largest}") }
    }
}

impl Histogram {
    pub const PERCENTILES: [u64; 3] = [50, 90, 99];

    pub(super) fn add(&mut self, size: usize, run: u64) {
        self.mean.add(size as i64);
        self.add_bin(size, Bin { runs: 1, first_run: run });
    }

    pub(super) fn merge(&mut self, other: Self) {
        self.mean = self.mean.merge(other.mean);
        for (size, bin) in other.bins {
            self.add_bin(size, bin);
        }
    }

    fn add_bin(&mut self, size: usize, added: Bin) {
        let bin = self.bins.entry(size).or_insert(Bin { runs: 0, ..added });
        bin.runs += added.runs;
        bin.first_run = bin.first_run.min(added.first_run);
    }

    /// Counts the runs whose size is at most `size`.
    pub fn runs_up_to(&self, size: usize) -> u64 {
        self.bins.range(..=size).map(|(_, bin)| bin.runs).sum()
    }

    /// Formats the least and the greatest size, as in "4 to 9".
    pub fn describe_range(&self) -> String {
        match self.bins.keys().next().zip(self.bins.keys().next_back()) {
            Some((least, most)) if least < most => format!("{least} to {most}"),
            Some((only, _)) => only.to_string(),
            None => String::new(),
        }
    }

    pub fn runs(&self) -> u64 {
        self.mean.runs
    }

    /// Gives the lowest number of a run that is counted here.
    pub fn first_run(&self) -> Option<u64> {
        self.bins.values().map(|bin| bin.first_run).min()
    }

    /// Gives the least size that `percent` percent of the runs do not exceed.
    pub fn percentile(&self, percent: u64) -> usize {
        let mut runs = 0;
        for (size, bin) in &self.bins {
            runs += bin.runs;
            if 100 * runs >= percent * self.mean.runs {
                return *size;
            }
        }
        0
    }

    /// Gives the largest size, and the first run that had it.
    pub fn worst(&self) -> (usize, u64) {
        self.bins.last_key_value().map_or((0, 0), |(size, bin)| (*size, bin.first_run))
    }

    /// Groups the sizes into bars of `width` sizes each, and leaves out the bars that are empty.
    pub fn bars(&self, width: usize) -> Vec<HistogramBar> {
        let bar = |start: usize| {
            let sizes = start..start + width;
            let bins = self.bins.range(sizes.clone()).map(|(_, bin)| bin);
            let share = Estimate::chance(bins.clone().map(|bin| bin.runs).sum(), self.mean.runs);
            Some(HistogramBar { sizes, share, first_run: bins.map(|bin| bin.first_run).min()? })
        };
        let (largest, _) = self.worst();
        (0..=largest).step_by(width).filter_map(bar).collect()
    }
}
