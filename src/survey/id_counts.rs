//! How often each id occurs.

use std::collections::{BTreeMap, BTreeSet};

use crate::map::{Class, LayerIndex, Map, Plane};

/// For each plane, the number of hexes with each id. A set's members are counted on their own.
pub(crate) fn id_counts(map: &Map, layer: LayerIndex) -> BTreeMap<Plane, BTreeMap<String, usize>> {
    let mut counts: BTreeMap<_, BTreeMap<String, usize>> =
        Plane::ALL.map(|plane| (plane, BTreeMap::new())).into();
    for (kind, hexes) in map.kinds_on(layer) {
        for (plane, counts) in &mut counts {
            let value = match (plane, kind.terrain) {
                (Plane::Terrain, Some(terrain)) => &map.rules().terrains[terrain].id,
                _ => &kind.content[*plane],
            };
            let whole = (!plane.is_set() && !value.is_none()).then(|| value.as_str());
            for id in value.members().filter(|_| plane.is_set()).chain(whole) {
                *counts.entry(id.to_owned()).or_default() += hexes;
            }
        }
    }
    counts
}

/// What a freshly read map names that the ruleset lacks, each as `terrain "moon_dust"`.
pub(crate) fn unknown_ids(map: &Map) -> BTreeSet<String> {
    let rules = map.rules();
    let mut unknown = BTreeSet::new();
    for kind in map.kinds() {
        for plane in Plane::ALL.into_iter().filter(|plane| plane.is_ruled()) {
            let missing = kind.content[plane].members().filter(|id| plane.entry(rules, id).is_none());
            unknown.extend(missing.map(|id| format!("{} {id:?}", plane.id())));
        }
    }
    let layers =
        map.layers().iter().map(|layer| layer.id()).filter(|id| rules.layers.find(id.as_str()).is_none());
    unknown.extend(layers.map(|id| format!("layer {id:?}")));
    let techs = map.metadata().players.iter().flat_map(|player| &player.techs);
    unknown
        .extend(techs.filter(|id| rules.techs.find(id.as_str()).is_none()).map(|id| format!("tech {id:?}")));
    let objects = map.objects.iter().filter(|it| {
        it.class < Class::Label && !it.kind.is_none() && it.class.entry(rules, &it.kind).is_none()
    });
    unknown.extend(objects.map(|object| format!("kind {:?}", object.kind)));
    unknown
}
