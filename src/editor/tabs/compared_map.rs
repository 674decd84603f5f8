//! The map of another file that a tab is compared with, and the changes that have been made since.

use std::sync::Arc;

use crate::exchange::picture::Poster;
use crate::map::{Change, Difference, Map};
use crate::survey::{Heatmap, Overlay};

/// A file that the map is compared with.
pub(crate) struct ComparedMap {
    pub name: String,
    pub map: Map,
}

impl ComparedMap {
    fn heat(&self, difference: Difference, map: &Map) -> Heatmap {
        Heatmap::of_difference(format!("Since {}", self.name), difference, map)
    }

    pub fn heat_for(poster: &Poster, rival: Option<&Self>, map: &Map) -> Option<Heatmap> {
        rival
            .filter(|_| poster.overlay == Some(Overlay::Changes))
            .map(|rival| rival.heat(Difference::new(&rival.map, map), map))
    }
}

pub(crate) struct Changes {
    pub heat: Arc<Heatmap>,
    /// The first few thousand.
    pub listed: Vec<Change>,
    pub is_whole: bool,
}

impl Changes {
    pub fn of(map: &Map, rival: &ComparedMap) -> Self {
        const MAX_LISTED: usize = 5000;
        let difference = Difference::new(&rival.map, map);
        let listed: Vec<_> = difference
            .field_and_object_changes()
            .iter()
            .cloned()
            .chain(difference.planes())
            .take(MAX_LISTED)
            .collect();
        Self { is_whole: listed.len() < MAX_LISTED, listed, heat: Arc::new(rival.heat(difference, map)) }
    }
}
