//! Which ink paints or places an entry of the ruleset, and which entry an ink stands for.

use super::ink::Ink;
use crate::id::Id;
use crate::map::{Class, LayerIndex, Map, Plane};
use crate::rules::{Realm, RuleList, Rules};

/// The lists whose entries are painted on a plane, and those whose entries are placed as objects.
const PAINTED: [(&str, Plane); 5] = [
    ("terrains", Plane::Terrain),
    ("resources", Plane::Resource),
    ("extras", Plane::Extras),
    ("biomes", Plane::Biome),
    ("states", Plane::State),
];
const PLACED: [(&str, Class); 3] =
    [("units", Class::Unit), ("buildings", Class::Building), ("connections", Class::Connection)];

fn ink_of_list(list: &RuleList, id: &Id) -> Option<Ink> {
    let value =
        PAINTED.iter().find(|(key, _)| *key == list.key).map(|(_, plane)| Ink::Value(*plane, id.clone()));
    let object =
        PLACED.iter().find(|(key, _)| *key == list.key).map(|(_, class)| Ink::Object(*class, id.clone()));
    value.or(object)
}

/// The ink of an entry, with a layer on which it can be painted. That is `current` if it will do.
pub(crate) fn ink_of_entry(
    map: &Map,
    current: LayerIndex,
    list: &RuleList,
    id: &Id,
) -> Option<(Ink, LayerIndex)> {
    let (ink, rules) = (ink_of_list(list, id)?, map.rules());
    let realm = match list.key {
        "terrains" => rules.terrains.find(id.as_str())?.realm,
        "extras" => rules.extras.find(id.as_str())?.realm,
        "resources" if rules.resources.find(id.as_str())?.terrain.is_none() => Realm::Surface,
        "resources" | "biomes" | "states" => Realm::Underground,
        _ => return Some((ink, current)),
    };
    let mut layers = std::iter::once(current).chain(map.layer_indices());
    Some((ink, layers.find(|layer| map.layer(*layer).kind.realm == realm)?))
}

/// The first list that has the entry of an ink, with that entry's id.
pub(crate) fn entry_of_ink(rules: &Rules, ink: &Ink) -> Option<(&'static RuleList, Id)> {
    if let Some(plane) = ink.custom_plane() {
        return Some((RuleList::of_key("planes")?, plane.clone()));
    }
    RuleList::all().iter().find_map(|list| {
        let mut ids = list.entries(rules).into_iter().map(|entry| entry.id);
        ids.find(|id| ink_of_list(list, id).as_ref() == Some(ink)).map(|id| (list, id.clone()))
    })
}
