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
    fn heatmap(&self, difference: Difference, map: &Map) -> Heatmap {
        Heatmap::of_difference(format!("Since {}", self.name), difference, map)
    }

    /// The heatmap of the changes since `compared`, if the poster asks for that overlay.
    pub fn heatmap_for(poster: &Poster, compared: Option<&Self>, map: &Map) -> Option<Heatmap> {
        if poster.overlay != Some(Overlay::Changes) {
            return None;
        }
        let compared = compared?;
        Some(compared.heatmap(Difference::new(&compared.map, map), map))
    }
}

/// How a map differs from the one that it is compared with.
pub(crate) struct Changes {
    pub heatmap: Arc<Heatmap>,
    /// The first few thousand changes.
    pub listed: Vec<Change>,
    /// Whether `listed` holds all the changes.
    pub is_whole: bool,
}

impl Changes {
    pub fn of(map: &Map, compared: &ComparedMap) -> Self {
        const MAX_LISTED: usize = 5000;
        let difference = Difference::new(&compared.map, map);
        let listed: Vec<_> = difference
            .field_and_object_changes()
            .iter()
            .cloned()
            .chain(difference.planes())
            .take(MAX_LISTED)
            .collect();
        Self {
            is_whole: listed.len() < MAX_LISTED,
            listed,
            heatmap: Arc::new(compared.heatmap(difference, map)),
        }
    }
}
