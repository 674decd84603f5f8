//! `doline rules`: prints the ruleset with its mods applied, or the schema of its JSON.

use std::path::PathBuf;

use super::siege::open_map_or_plan;
use super::siege::settings::Settings;
use super::{print, print_json};
use crate::error::Result;
use crate::exchange::Opener;
use crate::grid::Grid;
use crate::map::Map;
use crate::rules::Rules;
use crate::siege::Plan;

#[derive(clap::Args)]
pub(crate) struct Options {
    /// A map or a plan, whose mods apply [default: the built-in rules, with any --mod]
    #[arg(value_name = "MAP|PLAN")]
    file: Option<PathBuf>,
    #[command(flatten)]
    settings: Settings,
    /// Print JSON with every key, for games and scripts
    #[arg(long)]
    json: bool,
    /// Print the JSON Schema of what --json prints
    #[arg(long, conflicts_with = "file")]
    schema: bool,
}

impl Options {
    pub(super) fn run(self, opener: &Opener) -> Result<()> {
        if self.schema {
            let schema = format!("{:#}", Rules::json_schema());
            return print(|out| schema.lines().try_for_each(|line| writeln!(out, "{line}")));
        }
        let siege = match &self.file {
            Some(path) => open_map_or_plan(path, opener)?,
            None => (Map::new(Grid::default(), &opener.rules), Plan::default()),
        };
        let (map, _) = self.settings.apply(siege)?;
        let rules = map.rules();
        if self.json { print_json(&rules.to_json()) } else { print(|out| rules.write_text(out)) }
    }
}
