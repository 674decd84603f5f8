//! `doline rules`: prints the ruleset with its mods applied, or the schema of its JSON.

use std::path::PathBuf;
use std::sync::Arc;

use super::{print, print_json};
use crate::error::Result;
use crate::exchange::Opener;
use crate::rules::Rules;
use crate::siege::PlanFile;

#[derive(clap::Args)]
pub(crate) struct Options {
    /// A map or a plan, whose mods apply [default: the built-in rules, with any --mod]
    #[arg(value_name = "MAP|PLAN")]
    file: Option<PathBuf>,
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
        let rules = match &self.file {
            Some(path) if PlanFile::is_at(path) => Arc::clone(super::open_plan(path, opener)?.0.rules()),
            Some(path) => Arc::clone(super::open(path, opener)?.rules()),
            None => Arc::clone(&opener.rules),
        };
        if self.json { print_json(&rules.to_json()) } else { print(|out| rules.write_text(out)) }
    }
}
