//! `--where`: what a world's figures must be for it to be kept.

use crate::text::no_such;

type Comparison = fn(&f64, &f64) -> bool;

/// Those of two characters come first, so that `<=` is not read as `<`.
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
    /// Places among the figures, all of which must qualify.
    figures: Vec<usize>,
    comparison: Comparison,
    limit: f64,
}

impl Condition {
    /// Comparisons with `and` or commas between.
    pub fn parse_all(text: &str, keys: &[String]) -> Result<Vec<Self>, String> {
        text.to_lowercase()
            .replace(" and ", ",")
            .replace("&&", ",")
            .split(',')
            .map(|part| Self::parse(part, keys))
            .collect()
    }

    fn parse(text: &str, keys: &[String]) -> Result<Self, String> {
        let found =
            COMPARISONS.iter().find_map(|(sign, comparison)| Some((text.split_once(sign)?, *comparison)));
        let ((key, limit), comparison) =
            found.ok_or("write a figure, a comparison and a number, like fairness>=0.8")?;
        let (key, limit) = (key.trim(), limit.trim());
        // A layer's figure without its layer stands for that of every layer.
        let is_meant =
            |known: &str| known == key || known.rsplit_once('.').is_some_and(|(_, name)| name == key);
        let figures: Vec<_> = (0..keys.len()).filter(|place| is_meant(&keys[*place])).collect();
        if figures.is_empty() {
            return Err(no_such("figure", key, keys.iter().map(String::as_str)));
        }
        let number = limit.parse().ok().filter(|limit: &f64| limit.is_finite());
        Ok(Self { figures, comparison, limit: number.ok_or_else(|| format!("{limit:?} is not a number"))? })
    }

    pub fn holds(&self, values: &[f64]) -> bool {
        self.figures.iter().all(|place| (self.comparison)(&values[*place], &self.limit))
    }
}
