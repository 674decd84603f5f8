//! The rows of a sweep as text, CSV and JSON, and saving them in the format that a file's name asks for.

use std::io::{self, Write};
use std::path::Path;

use serde_json::{Value, json};

use super::cases::Sweep;
use super::figures::Rows;
use super::report;
use crate::error::Result;
use crate::exchange::{check_extension, has_extension};
use crate::file::{FileKind, Outputs};
use crate::text::csv_field;

pub(crate) const EXTENSIONS: [&str; 3] = [".html", ".csv", ".json"];

pub(crate) fn check_name(path: &Path) -> Result<()> {
    check_extension(path, "sweep", &EXTENSIONS)
}

pub(crate) fn json(sweep: &Sweep, rows: &Rows) -> Value {
    let measures = sweep.measures();
    let mut records = Vec::new();
    for (&case, figures) in &rows.0 {
        let set: Value = sweep.changes(case).map(|(key, value)| (key, value.json())).collect();
        let mut record = json!({"case": case, "set": set, "runs": figures.runs});
        for measure in &measures {
            match (measure.key(), figures.of(measure)) {
                ((key, None), Some(estimate)) => record[key] = estimate.json(),
                ((key, Some(name)), Some(estimate)) => record[key][name] = estimate.json(),
                (_, None) => {}
            }
        }
        records.push(record);
    }
    json!({"cases": sweep.case_count(), "rows": records})
}

fn write_csv(sweep: &Sweep, rows: &Rows, out: &mut dyn Write) -> io::Result<()> {
    let measures = sweep.measures();
    let mut headings = vec!["case".to_owned()];
    headings.extend(sweep.axes().iter().map(|axis| csv_field(&axis.key)));
    headings.push("runs".into());
    for measure in &measures {
        let (key, name) = measure.key();
        let name = name.map_or(key.to_owned(), |name| format!("{key}_{name}"));
        headings.extend([csv_field(&name), csv_field(&format!("{name}_stderr"))]);
    }
    writeln!(out, "{}", headings.join(","))?;
    for (&case, figures) in &rows.0 {
        let mut fields = vec![case.to_string()];
        for (_, value) in sweep.changes(case) {
            fields.push(if value.position().is_some() {
                value.to_string()
            } else {
                csv_field(&value.to_string())
            });
        }
        fields.push(figures.runs.to_string());
        for estimate in measures.iter().map(|measure| figures.of(measure)) {
            let numbers = estimate.map(|estimate| [estimate.mean(), estimate.standard_error()]);
            fields
                .extend(numbers.map(|numbers| numbers.map(|number| number.to_string())).unwrap_or_default());
        }
        writeln!(out, "{}", fields.join(","))?;
    }
    Ok(())
}

pub(crate) fn write_text(sweep: &Sweep, rows: &Rows, out: &mut dyn Write) -> io::Result<()> {
    let lines = report::table_of_cases(sweep, rows);
    let width_of = |column: usize| lines.iter().map(|line| line[column].chars().count()).max().unwrap_or(0);
    let widths: Vec<_> = (0..lines[0].len()).map(width_of).collect();
    for line in &lines {
        let cells: Vec<_> = line.iter().zip(&widths).map(|(cell, width)| format!("{cell:<width$}")).collect();
        writeln!(out, "{}", cells.join("  ").trim_end())?;
    }
    Ok(())
}

pub(crate) fn save(sweep: &Sweep, rows: &Rows, path: &Path, outputs: &mut Outputs) -> Result<()> {
    check_name(path)?;
    outputs.add(path, FileKind::Other, |out| {
        if has_extension(path, ".csv") {
            write_csv(sweep, rows, out)
        } else if has_extension(path, ".json") {
            writeln!(out, "{}", json(sweep, rows))
        } else {
            out.write_all(report::page(sweep, rows).as_bytes())
        }
    })
}
