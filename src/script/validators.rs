//! The scripts that a ruleset's mods bring, and the problems that their validators find.

use super::{Access, Finding, Inputs, Purpose, Script, run};
use crate::dice::Dice;
use crate::error::Result;
use crate::id::Id;
use crate::map::Map;
use crate::progress::Progress;
use crate::rules::{Mod, ModFile, Rules};
use crate::survey::{Problem, Severity, problems_with};

/// The seed of a script for which the user has chosen none.
pub(crate) const DEFAULT_SEED: u64 = 1;

/// Each script with its mod, in order. A script is left out if a later mod has one of the same name.
pub(crate) fn mod_scripts(rules: &Rules) -> impl Iterator<Item = (&Mod, &ModFile)> {
    let all = rules.mods.iter().flat_map(|applied| applied.scripts.iter().map(move |file| (applied, file)));
    all.filter(|(_, file)| {
        rules.mod_script(file.name.as_str()).is_some_and(|found| std::ptr::eq(found, *file))
    })
}

/// The findings of a mod's script, of which there are none unless it is a validator.
fn validate(map: &Map, file: &ModFile, progress: &Progress) -> Result<Vec<Finding>> {
    let script = Script::of_mod_file(file)?;
    if !script.is_for(Purpose::Validator) {
        return Ok(Vec::new());
    }
    let inputs = Inputs { access: Access::ReadOnly, ..Inputs::new(Dice::new(DEFAULT_SEED)) };
    Ok(run(&script, &mut map.clone(), inputs, progress)?.findings)
}

/// The map's problems: the given ones, those of the built-in validators, and those of the validators of each mod that `may_run`.
/// A validator that fails is a problem too.
pub(crate) fn all_problems(
    map: &Map,
    mut problems: Vec<Problem>,
    may_run: impl Fn(&Mod) -> bool,
    progress: &Progress,
) -> Result<Vec<Problem>> {
    for (_, file) in mod_scripts(map.rules()).filter(|(applied, _)| may_run(applied)) {
        let findings = match validate(map, file, progress) {
            Ok(findings) => findings,
            Err(error) if error.is_cancelled() => return Err(error),
            Err(error) => {
                let message = format!("A script has failed: {error}");
                vec![Finding { severity: Severity::Error, message, layer: Id::NONE, hexes: Vec::new() }]
            }
        };
        for Finding { severity, message, layer, hexes } in findings {
            let layer = map.layer_index(&layer).unwrap_or(map.surface());
            problems.push(Problem::of_script(&file.name, severity, message, layer, hexes));
        }
    }
    problems_with(map, problems, progress)
}
