//! Stands in for Luau in a build without the feature `scripts`.

use super::{Inputs, Limits, Output, Script, ScriptError};
use crate::error::Result;
use crate::map::Map;
use crate::progress::Progress;

pub(super) fn check(script: &Script) -> Result<()> {
    Err(script.error(None, ScriptError::NotBuilt))
}

pub(super) fn run(script: &Script, _: &mut Map, _: Inputs, _: Limits, _: &Progress) -> (Output, Result<()>) {
    (Output::default(), check(script))
}
