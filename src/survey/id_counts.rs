//! Which ids a map uses: how often each occurs, and which of them the ruleset lacks.

use std::collections::{BTreeMap, BTreeSet};

use crate::id::Id;
use crate::map::{Class, LayerIndex, Map, Plane};
use crate::rules::Rules;

/// Counts, for each plane of a layer, the hexes that have each id. Each member of a set is counted on its own.
pub(crate) fn id_counts(map: &Map, layer: LayerIndex) -> BTreeMap<Plane, BTreeMap<String, usize>> {
    let mut counts_by_plane: BTreeMap<_, BTreeMap<String, usize>> =
        Plane::ALL.map(|plane| (plane, BTreeMap::new())).into();
    for (kind, hex_count) in map.kinds_on(layer) {
        for (&plane, counts) in &mut counts_by_plane {
            // A terrain may follow from the hex's state without being stored.
            let value = match kind.terrain {
                Some(terrain) if plane == Plane::Terrain => &map.rules().terrains[terrain].id,
                _ => &kind.content[plane],
            };
            let mut count = |id: &str| *counts.entry(id.to_owned()).or_default() += hex_count;
            if plane.is_set() {
                for member in value.members() {
                    count(member);
                }
            } else if !value.is_none() {
                count(value.as_str());
            }
        }
    }
    counts_by_plane
}

/// The ids that [`hexes_and_objects_by_id`] can count.
pub(crate) fn countable_ids(rules: &Rules) -> Vec<&Id> {
    let of_planes = (rules.states.ids().chain(rules.terrains.ids()).chain(rules.biomes.ids()))
        .chain(rules.resources.ids())
        .chain(rules.extras.ids());
    of_planes.chain(rules.units.ids()).chain(rules.buildings.ids()).chain(rules.connections.ids()).collect()
}

/// Counts the hexes of a layer that have each of the ruleset's ids on any plane, and the units, buildings and
/// connections of each kind. A connection counts on the layer of its upper end.
pub(super) fn hexes_and_objects_by_id(map: &Map, layer: LayerIndex) -> BTreeMap<String, usize> {
    let mut counts = BTreeMap::<String, usize>::new();
    for (kind, hex_count) in map.kinds_on(layer) {
        let planes = Plane::ALL.into_iter().filter(|plane| plane.is_ruled() && *plane != Plane::Terrain);
        let mut ids: BTreeSet<_> = planes.flat_map(|plane| kind.content[plane].members()).collect();
        // A terrain may follow from the hex's state without being stored.
        ids.extend(kind.terrain.map(|terrain| map.rules().terrains[terrain].id.as_str()));
        for id in ids {
            *counts.entry(id.to_owned()).or_default() += hex_count;
        }
    }
    for object in map.objects.iter().filter(|object| object.layer == *map.layer(layer).id()) {
        if matches!(object.class, Class::Unit | Class::Building | Class::Connection) {
            *counts.entry(object.kind.to_string()).or_default() += 1;
        }
    }
    counts
}

/// Lists what a freshly read map names that the ruleset lacks, each in the form `terrain "moon_dust"`.
pub(crate) fn unknown_ids(map: &Map) -> BTreeSet<String> {
    let rules = map.rules();
    let mut unknown = BTreeSet::new();
    for kind in map.kinds() {
        for plane in Plane::ALL.into_iter().filter(|plane| plane.is_ruled()) {
            let missing = kind.content[plane].members().filter(|id| plane.entry(rules, id).is_none());
            unknown.extend(missing.map(|id| format!("{} {id:?}", plane.id())));
        }
    }
    for layer in map.layers() {
        if rules.layers.find(layer.id().as_str()).is_none() {
            unknown.insert(format!("layer {:?}", layer.id()));
        }
        let planes = layer.custom_planes.iter().filter(|(id, _)| rules.planes.find(id.as_str()).is_none());
        unknown.extend(planes.map(|(id, _)| format!("plane {id:?}")));
    }
    for tech in map.metadata().players.iter().flat_map(|player| &player.techs) {
        if rules.techs.find(tech.as_str()).is_none() {
            unknown.insert(format!("tech {tech:?}"));
        }
    }
    for object in map.objects.iter() {
        let is_game_piece = match object.class {
            Class::Start | Class::City | Class::Building | Class::Connection | Class::Unit => true,
            Class::Label | Class::Intended | Class::Conflict => false,
        };
        if is_game_piece && !object.kind.is_none() && object.class.entry(rules, &object.kind).is_none() {
            unknown.insert(format!("kind {:?}", object.kind));
        }
    }
    unknown
}
