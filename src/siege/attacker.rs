//! Who attacks, in a question about the ways into a city. An attacker is named by the id of a player or of one unit.

use crate::id::{Id, PlayerId};
use crate::map::{Class, Map};
use crate::text::UnknownName;

/// Finds the player who is the `attacker`, or who owns the unit that is.
pub(crate) fn attacking_player<'a>(map: &'a Map, attacker: &Id) -> Result<&'a PlayerId, UnknownName> {
    if let Some(player) = map.player(&attacker.into()) {
        return Ok(&player.id);
    }
    if let Ok(unit) = map.require_object(Class::Unit, attacker) {
        return Ok(&unit.owner);
    }
    let players = map.metadata().players.iter().map(|player| player.id.as_str());
    let units = map.objects.iter().filter(|object| object.class == Class::Unit).map(|unit| unit.id.as_str());
    Err(UnknownName::new("player or unit", attacker.as_str(), players.chain(units)))
}
