//! `doline info`

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::Arc;

use serde_json::{Value, json};

use crate::error::Result;
use crate::map::{Class, Map};
use crate::rules::Rules;
use crate::survey;
use crate::text::counted;

#[derive(clap::Args)]
pub(crate) struct Options {
    map: PathBuf,
    /// Print JSON, for scripts
    #[arg(long)]
    json: bool,
}

impl Options {
    pub(super) fn run(self, rules: &Arc<Rules>) -> Result<()> {
        let map = super::open(&self.map, rules)?;
        if self.json { super::print_json(&as_json(&map)) } else { super::print(|out| describe(&map, out)) }
    }
}

fn object_counts(map: &Map) -> [(&'static str, usize); 7] {
    let count = |class: Class| map.objects.iter().filter(|object| object.class == class).count();
    std::array::from_fn(|index| match Class::ALL.get(index) {
        Some(class) => (class.plural(), count(*class)),
        None => ("players", map.about().players.len()),
    })
}

fn as_json(map: &Map) -> Value {
    let layer = |layer: usize| {
        let counts: BTreeMap<_, _> =
            survey::counts(map, layer).into_iter().map(|(plane, counts)| (plane.id(), counts)).collect();
        json!({"id": map.layers()[layer].id(), "counts": counts, "networks": survey::networks(map, layer)})
    };
    let grid = map.grid();
    json!({
        "name": map.about().name,
        "width": grid.width(),
        "height": grid.height(),
        "layout": grid.layout().id(),
        "wrap": grid.wrap().id(),
        "layers": (0..map.layers().len()).map(layer).collect::<Vec<_>>(),
        "objects": BTreeMap::from(object_counts(map)),
    })
}

fn describe(map: &Map, out: &mut dyn Write) -> io::Result<()> {
    let (grid, about) = (map.grid(), map.about());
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
    for (index, layer) in map.layers().iter().enumerate() {
        write!(out, "\n{}", layer.id())?;
        if let networks @ [largest, ..] = survey::networks(map, index).as_slice() {
            let (networks, largest) =
                (counted(networks.len(), "network", "networks"), counted(*largest, "hex", "hexes"));
            write!(out, ": {networks}, the largest of {largest}")?;
        }
        writeln!(out)?;
        for (plane, counts) in survey::counts(map, index).into_iter().filter(|(_, counts)| !counts.is_empty())
        {
            let counts: Vec<_> = counts.iter().map(|(id, count)| format!("{id} {count}")).collect();
            writeln!(out, "  {:<10} {}", plane.id(), counts.join(", "))?;
        }
    }
    Ok(())
}
