//! The conditions of `--where`, which a world's figures must meet for the world to be kept.

use super::columns::Columns;
use crate::text::UnknownName;

#[derive(Debug, thiserror::Error)]
pub(super) enum ConditionError {
    #[error("write a figure, a comparison and a number, like fairness>=0.8")]
    NoComparison,
    #[error(transparent)]
    UnknownFigure(UnknownName),
    #[error("{0:?} is not a number")]
    NotNumber(String),
}

type Comparison = fn(&f64, &f64) -> bool;

/// The signs of two characters come first, so that `<=` is not read as `<`.
const COMPARISONS: [(&str, Comparison); 7] = [
    ("<=", f64::le),
    (">=", f64::ge),
    ("==", f64::eq),
    ("!=", f64::ne),
    ("<", f64::lt),
    (">", f64::gt),
    ("=", f64::eq),
];

pub(super) struct Condition {
    /// The indices of the figures that must all meet the condition.
    figures: Vec<usize>,
    comparison: Comparison,
    limit: f64,
}

impl Condition {
    /// Parses comparisons that are separated by `and`, `&&` or commas. Each id that they count is added to `columns`.
    pub fn parse_all(text: &str, columns: &mut Columns<'_>) -> Result<Vec<Self>, ConditionError> {
        text.to_lowercase()
            .replace(" and ", ",")
            .replace("&&", ",")
            .split(',')
            .map(|part| Self::parse(part, columns))
            .collect()
    }

    fn parse(text: &str, columns: &mut Columns<'_>) -> Result<Self, ConditionError> {
        let found =
            COMPARISONS.iter().find_map(|(sign, comparison)| Some((text.split_once(sign)?, *comparison)));
        let ((key, limit), comparison) = found.ok_or(ConditionError::NoComparison)?;
        let limit = limit.trim();
        let figures = columns.find_or_add(key).map_err(ConditionError::UnknownFigure)?;
        let number = limit.parse().ok().filter(|limit: &f64| limit.is_finite());
        let limit = number.ok_or_else(|| ConditionError::NotNumber(limit.to_owned()))?;
        Ok(Self { figures, comparison, limit })
    }

    pub fn holds(&self, values: &[f64]) -> bool {
        self.figures.iter().all(|index| (self.comparison)(&values[*index], &self.limit))
    }
}
