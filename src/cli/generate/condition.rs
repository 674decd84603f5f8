//! The conditions of `--where`, which a world's figures must meet for the world to be kept.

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
    /// Parses comparisons that are separated by `and`, `&&` or commas. `keys` are the names of all figures.
    pub fn parse_all(text: &str, keys: &[String]) -> Result<Vec<Self>, ConditionError> {
        text.to_lowercase()
            .replace(" and ", ",")
            .replace("&&", ",")
            .split(',')
            .map(|part| Self::parse(part, keys))
            .collect()
    }

    fn parse(text: &str, keys: &[String]) -> Result<Self, ConditionError> {
        let found =
            COMPARISONS.iter().find_map(|(sign, comparison)| Some((text.split_once(sign)?, *comparison)));
        let ((key, limit), comparison) = found.ok_or(ConditionError::NoComparison)?;
        let (key, limit) = (key.trim(), limit.trim());
        // A layer's figure without its layer stands for that of every layer.
        let is_meant =
            |known: &str| known == key || known.rsplit_once('.').is_some_and(|(_, name)| name == key);
        let figures: Vec<_> = (0..keys.len()).filter(|index| is_meant(&keys[*index])).collect();
        if figures.is_empty() {
            return Err(ConditionError::UnknownFigure(UnknownName::new(
                "figure",
                key,
                keys.iter().map(String::as_str),
            )));
        }
        let number = limit.parse().ok().filter(|limit: &f64| limit.is_finite());
        let limit = number.ok_or_else(|| ConditionError::NotNumber(limit.to_owned()))?;
        Ok(Self { figures, comparison, limit })
    }

    pub fn holds(&self, values: &[f64]) -> bool {
        self.figures.iter().all(|index| (self.comparison)(&values[*index], &self.limit))
    }
}
