//! `doline diff`: lists what differs between two maps, as text or as JSON, and can draw it.

use std::collections::BTreeSet;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use serde_json::{Value, json};

use super::{ExitStatus, print};
use crate::error::Result;
use crate::exchange::picture::{self, Arrangement, Poster};
use crate::exchange::{Opener, mods};
use crate::file::Outputs;
use crate::id::Id;
use crate::map::{Change, Difference};
use crate::survey::Heatmap;
use crate::text::counted;

#[derive(clap::Args)]
pub(crate) struct Options {
    /// The older map
    #[arg(value_name = "A")]
    before: PathBuf,
    /// The newer map
    #[arg(value_name = "B")]
    after: PathBuf,
    /// Also write a picture of B's changed layers, with the changes marked
    #[arg(short, long, visible_alias = "picture", value_name = "OUT.png")]
    output: Option<PathBuf>,
    /// The picture's width in pixels
    #[arg(long, value_name = "PX", requires = "output")]
    width: Option<u32>,
    /// Print JSON, for scripts
    #[arg(long)]
    json: bool,
}

fn change_json(Change { place, subject, before, after }: &Change, key: &str) -> Value {
    let mut record = json!({key: subject, "before": before, "after": after});
    if let Some((layer, at)) = place {
        record["layer"] = json!(layer);
        record["at"] = json!(at);
    }
    record
}

/// Writes the difference as JSON. Hexes are written as they are found, since there may be millions.
fn write_json(difference: &Difference, is_same: bool, out: &mut dyn Write) -> io::Result<()> {
    let (objects, fields): (Vec<_>, Vec<_>) =
        difference.field_and_object_changes().iter().partition(|change| change.place.is_some());
    let fields: Value = fields.into_iter().map(|change| change_json(change, "field")).collect();
    let objects: Value = objects.into_iter().map(|change| change_json(change, "object")).collect();
    write!(out, r#"{{"same":{is_same},"fields":{fields},"objects":{objects},"hexes":["#)?;
    for (index, change) in difference.planes().enumerate() {
        let separator = if index == 0 { "" } else { "," };
        write!(out, "{separator}{}", change_json(&change, "plane"))?;
    }
    writeln!(out, "]}}")
}

fn write_text(difference: &Difference, hexes: usize, out: &mut dyn Write) -> io::Result<()> {
    for change in difference.field_and_object_changes().iter().cloned().chain(difference.planes()) {
        let place = change.place.as_ref().map_or("map".into(), |(layer, at)| format!("{layer} {at}"));
        writeln!(out, "{place:<18} {change}")?;
    }
    let objects =
        difference.field_and_object_changes().iter().filter(|change| change.place.is_some()).count();
    let counts = [
        counted(hexes, "hex", "hexes"),
        counted(objects, "object", "objects"),
        counted(difference.field_and_object_changes().len() - objects, "field", "fields"),
    ];
    writeln!(out, "Changed: {}", counts.join(", "))
}

impl Options {
    /// Draws the layers on which a hex or an object changed. `counts` has the number of changed hexes on each layer.
    fn save_picture(&self, difference: &Difference, counts: &[(&Id, usize)], path: &Path) -> Result<()> {
        let with_objects: BTreeSet<_> = difference
            .field_and_object_changes()
            .iter()
            .filter_map(|change| change.place.as_ref())
            .map(|(layer, _)| layer)
            .collect();
        let changed = counts.iter().filter(|(id, count)| *count > 0 || with_objects.contains(id));
        let poster = Poster {
            arrangement: Arrangement::Sheet,
            layers: changed.map(|(id, _)| Id::clone(id)).collect(),
            width: self.width,
            coordinates: true,
            legend: true,
            ..Poster::default()
        };
        let map = difference.after();
        let heatmap = Heatmap::of_difference("Changes".into(), difference.clone(), map);
        let mut outputs = Outputs::for_command();
        poster.save(map, Some(&heatmap), path, &mut outputs)?;
        outputs.commit()
    }

    pub(super) fn run(self, opener: &Opener) -> Result<ExitStatus> {
        if let Some(path) = &self.output {
            picture::check_name(path)?;
        }
        let mut before = super::open(&self.before, opener)?;
        let mut after = super::open(&self.after, opener)?;
        mods::unify_paths(&mut before, &self.before, &after, &self.after);
        mods::unify_paths(&mut after, &self.after, &before, &self.before);
        let difference = Difference::new(&before, &after);
        let layers = difference.after().layers();
        let counts: Vec<_> =
            layers.iter().map(|layer| (layer.id(), difference.hexes(layer.id()).count())).collect();
        let hexes = counts.iter().map(|(_, count)| count).sum();
        if let Some(path) = &self.output {
            self.save_picture(&difference, &counts, path)?;
        }
        let is_same = hexes == 0 && difference.field_and_object_changes().is_empty();
        if self.json {
            print(|out| write_json(&difference, is_same, out))?;
        } else if !is_same {
            print(|out| write_text(&difference, hexes, out))?;
        }
        Ok(if is_same { ExitStatus::Success } else { ExitStatus::ProblemsFound })
    }
}
