//! The command `doline siege`, and the commands that study sieges: `advise`, `attack`, `risk`, `route`, `sweep` and `test`.

pub(super) mod advise;
pub(super) mod attack;
mod costs;
mod odds;
mod play;
pub(super) mod risk;
pub(super) mod route;
pub(super) mod settings;
mod single_run_output;
pub(super) mod sweep;
pub(super) mod test;

use std::path::Path;

pub(crate) use play::Options;
use serde_json::{Value, json};

use crate::error::Result;
use crate::exchange::Opener;
use crate::map::Map;
use crate::siege::{Plan, PlanFile};
use crate::survey::Spot;

/// Opens a plan and its map, or a map with an empty plan.
pub(super) fn open_map_or_plan(path: &Path, opener: &Opener) -> Result<(Map, Plan)> {
    if PlanFile::is_at(path) {
        super::open_plan(path, opener)
    } else {
        Ok((super::open(path, opener)?, Plan::default()))
    }
}

fn spot_json(map: &Map, (layer, at): Spot) -> Value {
    json!({"layer": map.layer(layer).id(), "at": at})
}
