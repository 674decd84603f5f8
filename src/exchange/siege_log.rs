//! Writes the log of one run of a siege, as plain text or as CSV.

use std::io::{self, Write};
use std::path::Path;

use super::has_extension;
use crate::error::Result;
use crate::file::{FileKind, Outputs};
use crate::siege::{Plan, Timeline};
use crate::text::{EscapedLines, csv_field};

pub(crate) const EXTENSIONS: [&str; 2] = [".csv", ".txt"];

pub(crate) fn check_name(path: &Path) -> Result<()> {
    super::check_extension(path, "log", &EXTENSIONS)
}

/// Writes the events whose indices in the timeline are `lines`, under a heading for each step or turn.
pub(crate) fn write_text(
    timeline: &Timeline,
    plan: &Plan,
    lines: &[usize],
    out: &mut dyn Write,
) -> io::Result<()> {
    let mut current_step = None;
    let mut current_turn = None;
    for &line in lines {
        let event = timeline.events().at(line);
        if let Some(turn) = event.turn().filter(|turn| current_turn != Some(*turn)) {
            writeln!(out, "Turn {turn}")?;
            current_turn = Some(turn);
        } else if current_step != Some(event.step)
            && let Some(step) = plan.steps.get(event.step)
        {
            writeln!(out, "Step {}: {}", event.step + 1, step.describe())?;
            current_step = Some(event.step);
        }
        writeln!(out, "  {}", event.line(timeline.start()))?;
    }
    Ok(())
}

fn write_csv(timeline: &Timeline, out: &mut dyn Write) -> io::Result<()> {
    let timed_columns = if timeline.turns().is_some() { ",turn,unit" } else { "" };
    writeln!(out, "step,beat,column,row,kind,text,chance,roll,success{timed_columns}")?;
    for &line in timeline.log() {
        let event = timeline.events().at(line);
        let roll = match event.roll() {
            Some(roll) => {
                let value = roll.value.map(|value| value.to_string()).unwrap_or_default();
                format!("{},{value},{}", roll.chance, roll.success)
            }
            None => ",,".to_owned(),
        };
        let text = csv_field(&event.describe(timeline.start()));
        let place = event.place().map_or(",".into(), |at| format!("{},{}", at.column, at.row));
        let has_step = event.turn().is_none() || event.actor().is_some();
        let step = if has_step { (event.step + 1).to_string() } else { String::new() };
        write!(out, "{step},{},{place},{},{text},{roll}", event.beat, event.kind_name())?;
        if let Some(turn) = event.turn() {
            write!(out, ",{turn},{}", csv_field(event.actor().map_or("", |actor| actor.id.as_str())))?;
        }
        writeln!(out)?;
    }
    Ok(())
}

pub(crate) fn save(timeline: &Timeline, plan: &Plan, path: &Path, outputs: &mut Outputs) -> Result<()> {
    check_name(path)?;
    outputs.add(path, FileKind::Other, |out| {
        if has_extension(path, ".csv") {
            write_csv(timeline, out)
        } else {
            write_text(timeline, plan, timeline.log(), &mut EscapedLines(out))
        }
    })
}
