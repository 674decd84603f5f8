//! How much a map may hold. `docs/limits.md` lists these for users.

use crate::grid::MAX_MAP_SIDE;
use crate::map::MAX_ITEMS;
use crate::text::Limit;

/// A limit that applies to each of the `lists` on its own.
const fn each(
    lists: &'static [&'static str],
    max: usize,
    holder: &'static str,
    items: &'static str,
) -> Limit {
    Limit { lists, is_shared: false, max, holder, items }
}

const SIDE: usize = MAX_MAP_SIDE as usize;

pub(crate) const LAYERS: Limit = each(&["layers"], 64, "a map", "layers");
pub(crate) const OBJECTS: Limit = Limit {
    lists: &[
        "starts",
        "cities",
        "buildings",
        "connections",
        "units",
        "labels",
        "intended",
        "conflicts",
        "regions",
    ],
    is_shared: true,
    max: 5_000_000,
    holder: "a map",
    items: "objects",
};
pub(crate) const PLAYERS: Limit = each(&["players"], 10_000, "a map", "players");
pub(super) const TECHS: Limit = each(&["techs"], 10_000, "a player", "techs");
pub(super) const MODS: Limit = each(&["mods"], 1000, "a map", "mods");
pub(super) const LEGEND: Limit = each(&["legend"], 1 << 16, "a legend", "entries");
pub(crate) const CUSTOM_PLANES: Limit = each(&["planes"], 64, "a layer", "planes of mods");
pub(crate) const PLANE_WORDS: Limit = each(&[], 1 << 16, "a plane", "different words");
/// The limits on objectives and triggers are checked after parsing, since a user's own property may have the name of
/// either list.
pub(super) const OBJECTIVES: Limit = each(&[], MAX_ITEMS, "a map", "objectives");
pub(super) const TRIGGERS: Limit = each(&[], MAX_ITEMS, "a map", "triggers");
/// The limit on different hexes, each of which has its own entry in the map's table.
pub(crate) const KINDS: Limit = each(&[], 1_000_000, "a map", "different hexes");

/// The limits that are checked on a map's text before it is parsed.
pub(super) const ALL: &[Limit] = &[
    LAYERS,
    OBJECTS,
    PLAYERS,
    LEGEND,
    CUSTOM_PLANES,
    each(&["rows"], SIDE, "a plane", "rows"),
    each(&["hexes"], SIDE * SIDE, "a region", "hexes"),
    TECHS,
    MODS,
];
