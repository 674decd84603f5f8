//! The option `--set`, which changes numbers of the ruleset for one command.

use std::path::Path;

use crate::error::{Error, Result};
use crate::file::{FileKind, Outputs};
use crate::map::Map;
use crate::rules::{Mod, RuleSettings};
use crate::siege::Plan;

#[derive(clap::Args)]
pub(in crate::cli) struct Settings {
    /// Change a number of the ruleset, like siege.cascade_chance=0.3 or terrains.hills.hit_chance=0.5
    #[arg(long = "set", value_name = "KEY=VALUE", value_parser = parse)]
    changes: Vec<(String, f64)>,
}

fn parse(text: &str) -> Result<(String, f64), String> {
    let (key, value) = text.split_once('=').ok_or("write it like siege.cascade_chance=0.3")?;
    let number = value.trim().parse().ok().filter(|number: &f64| number.is_finite());
    Ok((key.trim().to_owned(), number.ok_or(format!("{value:?} is not a number like 0.3"))?))
}

impl Settings {
    /// Adds the settings to those of the plan, and gives the map the rules that they all make.
    pub fn apply(&self, (mut map, mut plan): (Map, Plan)) -> Result<(Map, Plan)> {
        plan.set.extend(self.changes.iter().cloned());
        plan.apply_settings(&mut map).map_err(|cause| Error::message(format!("--set: {cause}")))?;
        Ok((map, plan))
    }
}

/// Writes the mod that makes `settings` in the rules of `map`.
pub(super) fn save_mod(map: &Map, settings: &RuleSettings, path: &Path, outputs: &mut Outputs) -> Result<()> {
    crate::exchange::check_extension(path, "mod", &[Mod::EXTENSION])?;
    let draft = map.rules().without_settings().mod_of_settings(settings).map_err(Error::new)?;
    outputs.add(path, FileKind::Mod, |out| out.write_all(draft.text.as_bytes()))
}
