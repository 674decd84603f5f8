//! Scripts in Luau: the passes, commands, validators and batch jobs that users write. `docs/scripts.md` is their manual.
//!
//! A script works on a copy of the map, which replaces the original only if the script ends well. It has no files,
//! network, clock or unkeyed chance, so the same script and [`Inputs`] give the same map on any machine. It is held
//! to a budget of steps and memory, and can be cancelled.

mod declared_value;
mod error;
mod header;
mod inputs;
mod limits;
#[cfg(feature = "scripts")]
mod luau;
#[cfg(not(feature = "scripts"))]
#[path = "without_luau.rs"]
mod luau;
mod output;
#[cfg(test)]
#[cfg(feature = "scripts")]
mod tests;
mod validators;
mod variables;

pub(crate) use declared_value::{DeclaredValue, ScriptValue};
pub(crate) use error::ScriptError;
pub(crate) use header::{Purpose, Script};
pub(crate) use inputs::{Access, Inputs};
use limits::Limits;
pub(crate) use output::{Finding, Output};
pub(crate) use validators::{DEFAULT_SEED, all_problems, mod_scripts};
pub(crate) use variables::Variables;

use crate::error::Result;
use crate::map::Map;
use crate::progress::Progress;

impl Script {
    /// Finds the first syntax error. Nothing of the script is run.
    pub fn check(&self) -> Result<()> {
        luau::check(self)
    }
}

/// Runs `script` on `map`. After an error, which names the script and the line, the map is unchanged.
pub(crate) fn run(script: &Script, map: &mut Map, inputs: Inputs, progress: &Progress) -> Result<Output> {
    let (output, result) = run_keeping_output(script, map, inputs, progress);
    result.map(|()| output)
}

/// Does the same as [`run`], but also gives what a script printed before it failed.
pub(crate) fn run_keeping_output(
    script: &Script,
    map: &mut Map,
    inputs: Inputs,
    progress: &Progress,
) -> (Output, Result<()>) {
    let limits = Limits::of(map.grid());
    luau::run(script, map, inputs, limits, progress)
}
