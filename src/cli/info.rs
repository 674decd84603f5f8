//! `doline info`: prints a map's size, layers, counts, networks and fairness, as text or as JSON.

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::path::PathBuf;

use serde_json::{Value, json};

use crate::error::Result;
use crate::exchange::Opener;
use crate::map::{Class, Code, CustomPlane, Decimal, LayerIndex, Map};
use crate::progress::Progress;
use crate::survey::{self, FAIRNESS_METRICS, StartReport};
use crate::text::counted;

/// A mod's plane with more different values than this is summed up, and not counted by value.
const MAX_COUNTED_VALUES: usize = 64;

#[derive(clap::Args)]
pub(crate) struct Options {
    /// The map to describe
    map: PathBuf,
    /// Print JSON, for scripts
    #[arg(long)]
    json: bool,
}

impl Options {
    pub(super) fn run(self, opener: &Opener) -> Result<()> {
        let map = super::open(&self.map, opener)?;
        let reports = survey::fairness(&map, &Progress::default())?;
        if self.json {
            return super::print_json(&as_json(&map, &reports));
        }
        super::print(|out| {
            describe(&map, out)?;
            describe_fairness(&map, &reports, out)
        })
    }
}

/// Counts the objects of each class, and then the players.
fn object_counts(map: &Map) -> Vec<(&'static str, usize)> {
    let count = |class: Class| map.objects.iter().filter(|object| object.class == class).count();
    let mut counts: Vec<_> = Class::ALL.into_iter().map(|class| (class.plural(), count(class))).collect();
    counts.push(("players", map.metadata().players.len()));
    counts
}

/// The least and the greatest number of a mod's plane, if it has any.
fn number_range(plane: &CustomPlane) -> Option<[Decimal; 2]> {
    let numbers = || plane.painted_codes().filter_map(Code::number);
    Some([numbers().min()?, numbers().max()?])
}

fn describe_custom_plane(plane: &CustomPlane) -> String {
    if let Some(counts) = plane.counts(MAX_COUNTED_VALUES) {
        let counts: Vec<_> = counts.iter().map(|(value, count)| format!("{value}: {count}")).collect();
        return counts.join(", ");
    }
    let range = number_range(plane).map(|[least, greatest]| format!(", from {least} to {greatest}"));
    counted(plane.painted_count(), "hex", "hexes") + &range.unwrap_or_default()
}

fn start_json(report: &StartReport) -> Value {
    let figures = || FAIRNESS_METRICS.iter().zip(report.figures);
    let outliers: Vec<_> =
        figures().filter(|(_, figure)| figure.outlier.is_some()).map(|(metric, _)| metric.id).collect();
    let owner = Some(&report.start.owner).filter(|owner| !owner.is_none());
    let mut record = json!({"owner": owner, "at": report.start.at, "outliers": outliers});
    for (metric, figure) in figures() {
        record[metric.id] = json!(figure.value);
    }
    record
}

fn as_json(map: &Map, reports: &[StartReport]) -> Value {
    let layer = |layer: LayerIndex| {
        let counts: BTreeMap<_, _> =
            survey::id_counts(map, layer).into_iter().map(|(plane, counts)| (plane.id(), counts)).collect();
        let mut record =
            json!({"id": map.layer(layer).id(), "counts": counts, "networks": survey::networks(map, layer)});
        for (id, plane) in map.layer(layer).custom_planes.iter() {
            let range = number_range(plane).map(|ends| ends.map(Decimal::get));
            record["planes"][id.as_str()] = json!({"hexes": plane.painted_count(), "range": range});
            if let Some(counts) = plane.counts(MAX_COUNTED_VALUES) {
                record["counts"][id.as_str()] = json!(counts);
            }
        }
        record
    };
    let grid = map.grid();
    json!({
        "name": map.metadata().name,
        "width": grid.width(),
        "height": grid.height(),
        "layout": grid.layout().id(),
        "wrap": grid.wrap().id(),
        "layers": map.layer_indices().map(layer).collect::<Vec<_>>(),
        "objects": object_counts(map).into_iter().collect::<BTreeMap<_, _>>(),
        "fairness": reports.iter().map(start_json).collect::<Vec<_>>(),
    })
}

fn describe(map: &Map, out: &mut dyn Write) -> io::Result<()> {
    let grid = map.grid();
    let metadata = map.metadata();
    if !metadata.name.is_empty() {
        writeln!(out, "{}", metadata.name)?;
    }
    writeln!(
        out,
        "{}×{} hexes, {}, wrap {}",
        grid.width(),
        grid.height(),
        grid.layout().id(),
        grid.wrap().id()
    )?;
    if let Some(generated) = &metadata.generated {
        writeln!(out, "seed {}, generator version {}", generated.seed, generated.version)?;
    }
    for (name, count) in object_counts(map).into_iter().filter(|(_, count)| *count > 0) {
        writeln!(out, "{name}: {count}")?;
    }
    for (index, layer) in map.indexed_layers() {
        writeln!(out)?;
        write!(out, "{}", layer.id())?;
        if let networks @ [largest, ..] = survey::networks(map, index).as_slice() {
            let networks = counted(networks.len(), "network", "networks");
            let largest = counted(*largest, "hex", "hexes");
            write!(out, ": {networks}, the largest of {largest}")?;
        }
        writeln!(out)?;
        for (plane, counts) in
            survey::id_counts(map, index).into_iter().filter(|(_, counts)| !counts.is_empty())
        {
            let counts: Vec<_> = counts.iter().map(|(id, count)| format!("{id} {count}")).collect();
            writeln!(out, "  {:<10} {}", plane.id(), counts.join(", "))?;
        }
        for (id, plane) in layer.custom_planes.iter() {
            writeln!(out, "  {id:<10} {}", describe_custom_plane(plane))?;
        }
    }
    Ok(())
}

fn describe_fairness(map: &Map, reports: &[StartReport], out: &mut dyn Write) -> io::Result<()> {
    if reports.is_empty() {
        return Ok(());
    }
    let row = |name: &str, cells: Vec<String>| {
        let cells = FAIRNESS_METRICS
            .iter()
            .zip(cells)
            .map(|(metric, cell)| format!("{cell:>width$}", width = metric.name.len() + 2));
        format!("  {name:<24}{}", cells.collect::<String>())
    };
    writeln!(out)?;
    writeln!(out, "fairness of the starts (* marks an outlier)")?;
    writeln!(
        out,
        "{}",
        row("", FAIRNESS_METRICS.iter().map(|metric| format!("{} ", metric.name)).collect())
    )?;
    for StartReport { start, figures } in reports {
        let cells = figures
            .iter()
            .map(|figure| format!("{figure}{}", if figure.outlier.is_some() { "*" } else { " " }))
            .collect();
        writeln!(
            out,
            "{}",
            row(&format!("{} {}", map.owner_title(&start.owner), start.at), cells).trim_end()
        )?;
    }
    Ok(())
}
