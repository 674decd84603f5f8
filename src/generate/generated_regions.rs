//! The regions that passes make. Each has a property that names the layer whose pass made it, so that generating that
//! layer again replaces it. A user's own regions are never replaced.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::grid::HexSet;
use crate::id::Id;
use crate::map::{Map, Region};

const MADE_ON: &str = "generated_on";

/// A region's id without the number at its end.
fn stem_of(id: &Id) -> &str {
    let numbered = id.as_str().rsplit_once('_').filter(|(_, number)| number.parse::<u32>().is_ok());
    numbered.map_or(id.as_str(), |(stem, _)| stem)
}

/// Whether `region is NAME` in a formula means this region. `lair` means `lair`, `lair_1`, `lair_2` and so on.
pub(super) fn answers_to(region: &Id, name: &Id) -> bool {
    region == name || *name == stem_of(region)
}

/// Removes the regions that were made on a layer that `is_generated` accepts, if they lie wholly `within` the scope.
pub(super) fn remove_replaced(map: &mut Map, is_generated: impl Fn(&Id) -> bool, within: Option<&HexSet>) {
    let is_replaced = |region: &Region| {
        region.properties.get(MADE_ON).is_some_and(|layer| is_generated(&Id::new(&layer.text())))
            && within.is_none_or(|within| region.hexes.iter().all(|at| within.contains(*at)))
    };
    if map.metadata().regions.iter().any(is_replaced) {
        map.metadata_mut().regions.retain(|region| !is_replaced(region));
    }
}

/// Adds the regions that the passes of `layer` made. One whose id is taken gets the next free number.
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
