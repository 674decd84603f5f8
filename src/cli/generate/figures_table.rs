//! Writes the figures of many worlds as a table in CSV or JSON.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use serde_json::json;

use crate::error::{Error, Result};
use crate::exchange::has_extension;
use crate::text::csv_field;

/// The figures of one world, in the order of their keys.
pub(super) struct Row {
    pub seed: u64,
    pub file: Option<PathBuf>,
    pub values: Vec<f64>,
}

#[derive(Clone, Copy)]
pub(super) enum TableFormat {
    Csv,
    Json,
}

impl Row {
    fn file_name(&self) -> Option<String> {
        self.file.as_ref().map(|file| file.to_string_lossy().into_owned())
    }
}

impl TableFormat {
    /// The format that the extension of `path` asks for.
    pub fn of(path: &Path) -> Result<Self> {
        if has_extension(path, ".csv") {
            Ok(Self::Csv)
        } else if has_extension(path, ".json") {
            Ok(Self::Json)
        } else {
            Err(Error::message("the file name for --figures must end in .csv or .json").in_file(path))
        }
    }

    pub fn write(self, keys: &[String], rows: &[Row], out: &mut dyn Write) -> io::Result<()> {
        match self {
            Self::Csv => write_csv(keys, rows, out),
            Self::Json => write_json(keys, rows, out),
        }
    }
}

fn write_csv(keys: &[String], rows: &[Row], out: &mut dyn Write) -> io::Result<()> {
    let headings: Vec<_> = keys.iter().map(|key| csv_field(key)).collect();
    writeln!(out, "seed,file,{}", headings.join(","))?;
    for row in rows {
        let file = row.file_name().unwrap_or_default();
        let values: Vec<_> = row.values.iter().map(f64::to_string).collect();
        writeln!(out, "{},{},{}", row.seed, csv_field(&file), values.join(","))?;
    }
    Ok(())
}

fn write_json(keys: &[String], rows: &[Row], out: &mut dyn Write) -> io::Result<()> {
    let number = |value: &f64| if value.fract() == 0.0 { json!(*value as i64) } else { json!(value) };
    let world = |row: &Row| {
        let figures: serde_json::Map<_, _> =
            keys.iter().cloned().zip(row.values.iter().map(number)).collect();
        json!({"seed": row.seed, "file": row.file_name(), "figures": figures})
    };
    let worlds: Vec<_> = rows.iter().map(world).collect();
    writeln!(out, "{}", json!({"worlds": worlds}))
}
