//! A siege's log, as plain text or as CSV.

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

/// `lines` are places among the timeline's events.
pub(crate) fn write_text(
    timeline: &Timeline,
    plan: &Plan,
    lines: &[usize],
    out: &mut dyn Write,
) -> io::Result<()> {
    let mut step = None;
    lines.iter().map(|line| &timeline.events()[*line]).try_for_each(|event| {
        if let Some(begun) =
            plan.steps.get(event.step).filter(|_| step.replace(event.step) != Some(event.step))
        {
            writeln!(out, "Step {}: {}", event.step + 1, begun.describe())?;
        }
        writeln!(out, "  {}", event.line(timeline.start()))
    })
}

fn write_csv(timeline: &Timeline, out: &mut dyn Write) -> io::Result<()> {
    writeln!(out, "step,beat,column,row,kind,text,chance,roll,success")?;
    timeline.log().iter().map(|line| &timeline.events()[*line]).try_for_each(|event| {
        let roll = event.roll().map_or(",,".into(), |roll| {
            format!(
                "{},{},{}",
                roll.chance,
                roll.value.map(|it| it.to_string()).unwrap_or_default(),
                roll.success
            )
        });
        let (at, text) = (event.at, csv_field(&event.describe(timeline.start())));
        writeln!(
            out,
            "{},{},{},{},{},{text},{roll}",
            event.step + 1,
            event.beat,
            at.column,
            at.row,
            event.kind_name()
        )
    })
}

pub(crate) fn save(timeline: &Timeline, plan: &Plan, path: &Path, outputs: &mut Outputs) -> Result<()> {
    check_name(path)?;
    outputs.add(path, FileKind::Other, |out| match has_extension(path, ".csv") {
        true => write_csv(timeline, out),
        false => write_text(timeline, plan, timeline.log(), &mut EscapedLines(out)),
    })
}
