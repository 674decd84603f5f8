//! Printing what a siege costs each city, as text and as JSON.

use std::io::{self, Write};

use serde_json::Value;

use crate::siege::{CostOdds, Estimate};

/// Writes the `lines` under a heading, or nothing if there are none.
pub(super) fn write_text(heading: &str, lines: &[String], out: &mut dyn Write) -> io::Result<()> {
    if !lines.is_empty() {
        writeln!(out, "{heading}:")?;
    }
    for line in lines {
        writeln!(out, "  {line}")?;
    }
    Ok(())
}

pub(super) fn add_json(record: &mut Value, odds: &CostOdds) {
    record["cost_runs"] = odds.runs.into();
    record["costs"] = odds.cities.iter().map(|cost| cost.json(Estimate::json)).collect();
}
