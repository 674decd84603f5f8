//! What digging and drilling need, for both the actions that do them and the routes that plan them.

use super::has_extra;
use crate::grid::Coord;
use crate::id::{Id, PlayerId};
use crate::map::{Class, Map, Object};
use crate::survey::Spot;

/// A unit counts its drillings in this property, so that a spent drill is still spent on a saved map.
const TIMES_DRILLED: &str = "times_drilled";

/// Why a hex cannot be dug or drilled.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum DigBlocked {
    #[error("only solid rock can be dug")]
    NotRock,
    #[error("sealed rock cannot be dug again")]
    Sealed,
    #[error("{unit} at {at} on {} cancels the dig", layer.title())]
    Opposed { unit: String, at: Coord, layer: Id },
}

pub(in crate::siege) fn times_drilled(unit: &Object) -> u32 {
    unit.properties.get(TIMES_DRILLED).and_then(|times| times.text().trim().parse().ok()).unwrap_or(0)
}

pub(in crate::siege) fn drillings_left(map: &Map, unit: &Object) -> u32 {
    map.rules().siege.drill_uses.saturating_sub(times_drilled(unit))
}

/// Copies a unit with one more drilling counted.
pub(in crate::siege) fn after_drilling(unit: &Object) -> Object {
    let mut used = unit.clone();
    used.properties.insert(TIMES_DRILLED.into(), (times_drilled(unit) + 1).to_string().into());
    used
}

/// Checks that a hex is solid rock that has not been sealed.
pub(in crate::siege) fn check_diggable(map: &Map, spot @ (layer, at): Spot) -> Result<(), DigBlocked> {
    if !map.hex(layer, at).is_rock() {
        return Err(DigBlocked::NotRock);
    }
    if has_extra(map, spot, |extra| extra.bars_digging) {
        return Err(DigBlocked::Sealed);
    }
    Ok(())
}

/// Finds an enemy of `player` who is on or beside a hex and cancels digs.
pub(super) fn opponent<'a>(map: &'a Map, player: &PlayerId, (layer, at): Spot) -> Option<&'a Object> {
    let near = map.grid().neighbours(at).chain([at]).flat_map(|at| map.objects.at(at));
    near.map(AsRef::as_ref).find(|unit| {
        unit.class == Class::Unit
            && map.are_hostile(&unit.owner, player)
            && map.touches(unit, layer)
            && map.rules().units.find(unit.kind.as_str()).is_some_and(|kind| kind.stops_digs)
    })
}

/// Checks that no enemy of `player` cancels a dig at a hex.
pub(in crate::siege) fn check_unopposed(map: &Map, player: &PlayerId, spot: Spot) -> Result<(), DigBlocked> {
    match opponent(map, player, spot) {
        Some(unit) => {
            Err(DigBlocked::Opposed { unit: unit.title(map.rules()), at: unit.at, layer: unit.layer.clone() })
        }
        None => Ok(()),
    }
}
