//! `doline info`

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::path::PathBuf;

use serde_json::{Value, json};

use crate::error::Result;
use crate::exchange::Opener;
use crate::map::{Class, LayerIndex, Map};
use crate::progress::Progress;
use crate::survey::{self, FAIRNESS_METRICS, StartReport};
use crate::text::counted;

#[derive(clap::Args)]
pub(crate) struct Options {
    map: PathBuf,
    /// Print JSON, for scripts
    #[arg(long)]
    json: bool,
}

impl Options {
    pub(super) fn run(self, opener: &Opener) -> Result<()> {
        let map = super::open(&self.map, opener)?;
        let standings = survey::fairness(&map, &Progress::default())?;
        match self.json {
            true => super::print_json(&as_json(&map, &standings)),
            false => super::print(|out| {
                describe(&map, out).and_then(|()| describe_fairness(&map, &standings, out))
            }),
        }
    }
}

fn object_counts(map: &Map) -> [(&'static str, usize); Class::ALL.len() + 1] {
    let count = |class: Class| map.objects.iter().filter(|object| object.class == class).count();
    std::array::from_fn(|index| match Class::ALL.get(index) {
        Some(class) => (class.plural(), count(*class)),
        None => ("players", map.metadata().players.len()),
    })
}

fn standing_json(standing: &StartReport) -> Value {
    let figures = || FAIRNESS_METRICS.iter().zip(standing.figures);
    let outliers: Vec<_> =
        figures().filter(|(_, figure)| figure.outlier.is_some()).map(|(measure, _)| measure.id).collect();
    let owner = Some(&standing.start.owner).filter(|owner| !owner.is_none());
    let mut record = json!({"owner": owner, "at": standing.start.at, "outliers": outliers});
    figures().for_each(|(measure, figure)| record[measure.id] = json!(figure.value));
    record
}

fn as_json(map: &Map, standings: &[StartReport]) -> Value {
    let layer = |layer: LayerIndex| {
        let counts: BTreeMap<_, _> =
            survey::id_counts(map, layer).into_iter().map(|(plane, counts)| (plane.id(), counts)).collect();
        json!({"id": map.layer(layer).id(), "counts": counts, "networks": survey::networks(map, layer)})
    };
    let grid = map.grid();
    json!({
        "name": map.metadata().name,
        "width": grid.width(),
        "height": grid.height(),
        "layout": grid.layout().id(),
        "wrap": grid.wrap().id(),
        "layers": map.layer_indices().map(layer).collect::<Vec<_>>(),
        "objects": BTreeMap::from(object_counts(map)),
    "fairness": standings.iter().map(standing_json).collect::<Vec<_>>(),
    })
}

fn describe(map: &Map, out: &mut dyn Write) -> io::Result<()> {
    let (grid, about) = (map.grid(), map.metadata());
    if !about.name.is_empty() {
        writeln!(out, "{}", about.name)?;
    }
    writeln!(
        out,
        "{}×{} hexes, {}, wrap {}",
        grid.width(),
        grid.height(),
        grid.layout().id(),
        grid.wrap().id()
    )?;
    if let Some(generated) = &about.generated {
        writeln!(out, "seed {}, generator version {}", generated.seed, generated.version)?;
    }
    for (name, count) in object_counts(map).into_iter().filter(|(_, count)| *count > 0) {
        writeln!(out, "{name}: {count}")?;
    }
    for (index, layer) in map.indexed_layers() {
        writeln!(out)?;
        write!(out, "{}", layer.id())?;
        if let networks @ [largest, ..] = survey::networks(map, index).as_slice() {
            let (networks, largest) =
                (counted(networks.len(), "network", "networks"), counted(*largest, "hex", "hexes"));
            write!(out, ": {networks}, the largest of {largest}")?;
        }
        writeln!(out)?;
        for (plane, counts) in
            survey::id_counts(map, index).into_iter().filter(|(_, counts)| !counts.is_empty())
        {
            let counts: Vec<_> = counts.iter().map(|(id, count)| format!("{id} {count}")).collect();
            writeln!(out, "  {:<10} {}", plane.id(), counts.join(", "))?;
        }
    }
    Ok(())
}

fn describe_fairness(map: &Map, standings: &[StartReport], out: &mut dyn Write) -> io::Result<()> {
    if standings.is_empty() {
        return Ok(());
    }
    let row = |name: &str, cells: Vec<String>| {
        let cells = FAIRNESS_METRICS
            .iter()
            .zip(cells)
            .map(|(measure, cell)| format!("{cell:>width$}", width = measure.name.len() + 2));
        format!("  {name:<24}{}", cells.collect::<String>())
    };
    writeln!(out)?;
    writeln!(out, "fairness (* marks an outlier)")?;
    writeln!(out, "{}", row("", FAIRNESS_METRICS.iter().map(|it| format!("{} ", it.name)).collect()))?;
    for StartReport { start, figures } in standings {
        let cells = figures
            .iter()
            .map(|it| format!("{it}{}", if it.outlier.is_some() { "*" } else { " " }))
            .collect();
        writeln!(
            out,
            "{}",
            row(&format!("{} {}", map.owner_title(&start.owner), start.at), cells).trim_end()
        )?;
    }
    Ok(())
}
