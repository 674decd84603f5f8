//! `doline find`: lists the objects, regions, properties and hexes of a map that have some words.

use std::path::PathBuf;

use serde_json::json;

use crate::error::Result;
use crate::exchange::Opener;
use crate::id::Id;
use crate::progress::Progress;
use crate::survey::{Found, FoundItem, SearchResults, search};

const MAX_LISTED: i64 = 1_000_000;

#[derive(clap::Args)]
#[command(allow_negative_numbers = true)]
pub(crate) struct Options {
    /// The map to search
    map: PathBuf,
    /// What to look for: names, ids, a property as KEY=VALUE, what a hex holds, or COLUMN,ROW
    #[arg(required = true)]
    words: Vec<String>,
    /// How many results to list
    #[arg(long, value_name = "K", default_value_t = 100, value_parser = clap::value_parser!(u32).range(1..=MAX_LISTED))]
    top: u32,
    /// Print the results as JSON
    #[arg(long)]
    json: bool,
}

fn as_json(found: &Found) -> serde_json::Value {
    let id = match &found.item {
        FoundItem::Object(object) => Some(&object.id),
        FoundItem::Region(id) => Some(id),
        FoundItem::Hex | FoundItem::Player | FoundItem::Property => None,
    };
    let unless_none = |id: &Id| (!id.is_none()).then(|| id.to_string());
    json!({
        "kind": found.sort().to_lowercase(),
        "id": id.and_then(unless_none),
        "title": found.title,
        "details": found.details,
        "layer": unless_none(&found.layer),
        "at": found.at.map(|at| [at.column, at.row]),
    })
}

impl Options {
    pub(super) fn run(self, opener: &Opener) -> Result<()> {
        let map = super::open(&self.map, opener)?;
        let SearchResults { found, total } =
            search(&map, &self.words.join(" "), self.top as usize, &Progress::default())?;
        if self.json {
            super::print_json(
                &json!({"total": total, "found": found.iter().map(as_json).collect::<Vec<_>>()}),
            )?;
        } else {
            super::print(|out| {
                for found in &found {
                    let line = format!(
                        "{:<11}{:<20} {}  {}",
                        found.sort(),
                        found.place(&map),
                        found.title,
                        found.details
                    );
                    writeln!(out, "{}", line.trim_end())?;
                }
                Ok(())
            })?;
            if total == 0 {
                super::report("note", "nothing on the map matches those words");
            } else if total > found.len() {
                super::report(
                    "note",
                    format_args!("{} of {total} are listed; --top lists more", found.len()),
                );
            }
        }
        Ok(())
    }
}
