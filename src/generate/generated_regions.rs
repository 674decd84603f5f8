//! The regions that passes make. Each has a property that names the layer whose pass made it, so that generating that
//! layer again replaces the region. A user's own regions are never replaced.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::grid::HexSet;
use crate::id::Id;
use crate::map::{Class, Map, Region};

pub(super) const MADE_ON: &str = "generated_on";
/// The property of the region of a generated hold, which names its player.
pub(super) const HOLD_OF: &str = "hold_of";

/// Whether the pass `Names` has named the region. No other pass gives a region a name.
pub(crate) fn is_named_place(region: &Region) -> bool {
    !region.name.is_empty() && region.properties.contains_key(MADE_ON)
}

/// A region's id without the number at its end.
fn stem_of(id: &Id) -> &str {
    let numbered = id.as_str().rsplit_once('_').filter(|(_, number)| number.parse::<u32>().is_ok());
    numbered.map_or(id.as_str(), |(stem, _)| stem)
}

/// Whether `region is NAME` in a formula means this region. `lair` means `lair`, `lair_1`, `lair_2` and so on.
pub(super) fn answers_to(region: &Id, name: &Id) -> bool {
    region == name || *name == stem_of(region)
}

/// Removes the regions that were made on a layer that `is_generated` accepts, if they lie wholly `within` the scope. A
/// region that is named after a label or a city is removed or kept together with that object. `locked` gives the hexes
/// of a layer on which such objects are kept.
pub(super) fn remove_replaced(
    map: &mut Map,
    is_generated: impl Fn(&Id) -> bool,
    within: Option<&HexSet>,
    locked: impl Fn(&Map, &Id) -> HexSet,
) {
    let is_made_again = |region: &Region| {
        region.properties.get(MADE_ON).is_some_and(|layer| is_generated(&Id::new(&layer.text())))
    };
    if !map.metadata().regions.iter().any(is_made_again) {
        return;
    }
    let is_within = |at| within.is_none_or(|within| within.contains(at));
    let named = map.objects.iter().filter(|object| !object.name.is_empty());
    let namesakes: FxHashMap<_, _> = named.map(|object| ((&object.layer, &object.name), object)).collect();
    let mut locks = FxHashMap::default();
    let mut labels = Vec::new();
    let mut regions = map.metadata().regions.clone();
    regions.retain(|region| {
        if !is_made_again(region) {
            return true;
        }
        let Some(&namesake) = namesakes.get(&(&region.layer, &region.name)) else {
            return !region.hexes.iter().all(|at| is_within(*at));
        };
        let locks = locks.entry(&namesake.layer).or_insert_with(|| locked(map, &namesake.layer));
        // A range or a hall that a seam cuts changes, while a river, a lake or a town is kept whole.
        let is_kept_whole = !["range", "hall"].contains(&stem_of(&region.id))
            && !region.hexes.iter().all(|at| is_within(*at));
        let stays = is_kept_whole || !is_within(namesake.at) || locks.contains(namesake.at);
        if !stays && namesake.class == Class::Label {
            labels.push(Arc::clone(namesake));
        }
        stays
    });
    map.metadata_mut().regions = regions;
    for label in labels {
        map.objects.remove(&label);
    }
}

/// Adds the regions that the passes of `layer` made. A region whose id is taken gets the next free number.
pub(super) fn add(map: &mut Map, layer: &Id, regions: Vec<Region>) {
    if regions.is_empty() {
        return;
    }
    let mut taken: FxHashSet<_> = map.metadata().regions.iter().map(|region| region.id.clone()).collect();
    let mut last_numbers = FxHashMap::default();
    for mut region in regions {
        let stem = stem_of(&region.id).to_owned();
        let number = last_numbers.entry(stem.clone()).or_insert(1);
        while taken.contains(&region.id) {
            *number += 1;
            region.id = Id::new(&format!("{stem}_{number}"));
        }
        taken.insert(region.id.clone());
        region.properties.insert(MADE_ON.into(), layer.to_string().into());
        map.metadata_mut().regions.push(region);
    }
}
