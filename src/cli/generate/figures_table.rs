//! The figures of many worlds, as CSV or JSON.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use serde_json::json;

use crate::error::{Error, Result};
use crate::exchange::has_extension;
use crate::text::csv_field;

pub(super) struct Row {
    pub seed: u64,
    pub file: Option<PathBuf>,
    pub values: Vec<f64>,
}

#[derive(Clone, Copy)]
pub(super) enum Style {
    Csv,
    Json,
}

impl Style {
    pub fn of(path: &Path) -> Result<Self> {
        let found = [(".csv", Self::Csv), (".json", Self::Json)]
            .into_iter()
            .find(|(ending, _)| has_extension(path, ending));
        found
            .map(|(_, style)| style)
            .ok_or_else(|| Error::message("the name for figures must end in .csv or .json").in_file(path))
    }

    pub fn write(self, keys: &[String], rows: &[Row], out: &mut dyn Write) -> io::Result<()> {
        let file = |row: &Row| row.file.as_ref().map(|file| file.to_string_lossy().into_owned());
        match self {
            Self::Csv => {
                writeln!(
                    out,
                    "seed,file,{}",
                    keys.iter().map(|key| csv_field(key)).collect::<Vec<_>>().join(",")
                )?;
                rows.iter().try_for_each(|row| {
                    let values: Vec<_> = row.values.iter().map(f64::to_string).collect();
                    writeln!(
                        out,
                        "{},{},{}",
                        row.seed,
                        csv_field(&file(row).unwrap_or_default()),
                        values.join(",")
                    )
                })
            }
            Self::Json => {
                let number =
                    |value: &f64| if value.fract() == 0.0 { json!(*value as i64) } else { json!(value) };
                let world = |row: &Row| {
                    let figures: serde_json::Map<_, _> =
                        keys.iter().cloned().zip(row.values.iter().map(number)).collect();
                    json!({"seed": row.seed, "file": file(row), "figures": figures})
                };
                writeln!(out, "{}", json!({"worlds": rows.iter().map(world).collect::<Vec<_>>()}))
            }
        }
    }
}
