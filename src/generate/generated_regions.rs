//! The regions that passes make. Each has a property that names the layer whose pass made it, so that generating that
//! layer again replaces it. A user's own regions are never replaced.

use rustc_hash::FxHashSet;

use crate::grid::HexSet;
use crate::id::Id;
use crate::map::{Map, Region};

const MADE_ON: &str = "generated_on";

/// Whether `region is NAME` in a formula means this region. `lair` means `lair`, `lair_1`, `lair_2` and so on.
pub(super) fn answers_to(region: &Id, name: &Id) -> bool {
    let is_number = |text: &str| text.parse::<u32>().is_ok();
    let suffix = region.as_str().strip_prefix(name.as_str());
    suffix.is_some_and(|suffix| suffix.is_empty() || suffix.strip_prefix('_').is_some_and(is_number))
}

/// Removes the regions that were made on a layer that `is_generated` accepts, if they lie wholly `within` the scope.
pub(super) fn remove_replaced(map: &mut Map, is_generated: impl Fn(&Id) -> bool, within: Option<&HexSet>) {
    let is_replaced = |region: &Region| {
        region.properties.get(MADE_ON).is_some_and(|layer| is_generated(&Id::new(layer)))
            && within.is_none_or(|within| region.hexes.iter().all(|at| within.contains(*at)))
    };
    if map.metadata().regions.iter().any(is_replaced) {
        map.metadata_mut().regions.retain(|region| !is_replaced(region));
    }
}

/// Adds the regions that the passes of `layer` made. One whose id is taken gets a number.
pub(super) fn add(map: &mut Map, layer: &Id, regions: Vec<Region>) {
    if regions.is_empty() {
        return;
    }
    let mut taken: FxHashSet<_> = map.metadata().regions.iter().map(|region| region.id.clone()).collect();
    for mut region in regions {
        if taken.contains(&region.id) {
            region.id = Id::from_name(region.id.as_str(), "region", |id| taken.contains(id));
        }
        taken.insert(region.id.clone());
        region.properties.insert(MADE_ON.into(), layer.to_string());
        map.metadata_mut().regions.push(region);
    }
}
