//! Keeps the outlines of a map's regions up to date, in the background.
//!
//! A job starts only when the regions may have changed, so painting the ground costs nothing here.

use crate::art::RegionOutlines;
use crate::editor::jobs::{Derived, JobStarter};
use crate::generate::Scope;
use crate::map::Map;

#[derive(Default)]
pub(crate) struct OutlineCache {
    /// The first map that had the present regions.
    source: Option<Map>,
    outlines: Derived<RegionOutlines>,
}

impl OutlineCache {
    /// The newest outlines, which may be an edit behind. There are none while they are those of another grid than `map`'s.
    pub fn for_map(&self, map: &Map) -> Option<&RegionOutlines> {
        self.outlines.value().filter(|(source, _)| source.grid() == map.grid()).map(|(_, outlines)| outlines)
    }

    /// The regions that lock hexes against the generator are left out, since they have marks of their own.
    pub(super) fn refresh(&mut self, map: Option<&Map>, jobs: &JobStarter<'_>) {
        let Some(map) = map.filter(|map| !map.metadata().regions.is_empty()) else {
            *self = Self::default();
            return;
        };
        self.source.take_if(|source| {
            !std::ptr::eq(source.metadata(), map.metadata()) || source.grid() != map.grid()
        });
        self.outlines.refresh(
            self.source.get_or_insert_with(|| map.clone()),
            &(),
            jobs,
            |map, (), progress| RegionOutlines::of(map, |region| !Scope::is_lock(region), progress),
        );
    }
}
