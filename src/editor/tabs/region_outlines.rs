//! Keeps the outlines of a map's regions up to date, in the background.
//!
//! A job starts only when the regions may have changed, so painting the ground costs nothing here.

use crate::art::RegionOutlines;
use crate::editor::jobs::{Derived, JobStarter};
use crate::generate::{Scope, is_named_place};
use crate::id::Id;
use crate::map::{Map, Region};

#[derive(Default)]
pub(crate) struct OutlineCache {
    /// The first map that had the present regions.
    source: Option<Map>,
    outlines: Derived<RegionOutlines, Option<Id>>,
}

impl OutlineCache {
    /// The newest outlines, which may be an edit behind. There are none while they are those of another grid than `map`'s.
    pub fn for_map(&self, map: &Map) -> Option<&RegionOutlines> {
        self.outlines.value().filter(|(source, _)| source.grid() == map.grid()).map(|(_, outlines)| outlines)
    }

    /// The regions that lock hexes against the generator are left out, since they have marks of their own. So are those of
    /// generated names, which have their labels, except for the `chosen` one.
    pub(super) fn refresh(&mut self, map: Option<&Map>, chosen: Option<&Id>, jobs: &JobStarter<'_>) {
        let Some(map) = map.filter(|map| !map.metadata().regions.is_empty()) else {
            *self = Self::default();
            return;
        };
        self.source.take_if(|source| {
            !std::ptr::eq(source.metadata(), map.metadata()) || source.grid() != map.grid()
        });
        self.outlines.refresh(
            self.source.get_or_insert_with(|| map.clone()),
            &chosen.filter(|id| map.region(id).is_some_and(is_named_place)).cloned(),
            jobs,
            |map, chosen, progress| {
                let is_quiet =
                    |region: &Region| is_named_place(region) && chosen.as_ref() != Some(&region.id);
                RegionOutlines::of(map, |region| !Scope::is_lock(region) && !is_quiet(region), progress)
            },
        );
    }
}
