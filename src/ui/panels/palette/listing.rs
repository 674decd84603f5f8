//! The inks that the palette lists. They are worked out again only when one of their inputs has changed.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::editor::{Ink, InkLists, PaletteCategory, palette_categories};
use crate::map::{Layer, LayerIndex, Map};

/// Each list has only inks that go on the current layer.
pub(super) struct Listing {
    /// The title of every category, whatever the search.
    pub titles: Vec<String>,
    pub found: Vec<PaletteCategory>,
    pub favourites: Vec<Ink>,
    pub recent: Vec<Ink>,
}

impl Listing {
    fn new(map: &Map, layer: LayerIndex, search: &str, lists: &InkLists) -> Self {
        let all = palette_categories(map, layer, "");
        let inks = all.iter().flat_map(|category| &category.inks);
        let mut by_name: FxHashMap<_, _> = inks.map(|ink| (ink.stored_name(), ink)).collect();
        // Taking each ink out keeps it from being listed twice, whatever the preferences say.
        let recent = take_named(&mut by_name.clone(), &lists.recent);
        let favourites = take_named(&mut by_name, &lists.favourites);
        let titles = all.iter().map(|category| category.title.clone()).collect();
        let found = if search.trim().is_empty() { all } else { palette_categories(map, layer, search) };
        Self { titles, found, favourites, recent }
    }
}

fn take_named(by_name: &mut FxHashMap<String, &Ink>, names: &[String]) -> Vec<Ink> {
    names.iter().filter_map(|name| by_name.remove(name).cloned()).collect()
}

struct Inputs {
    map: Map,
    layer: LayerIndex,
    search: String,
    lists: InkLists,
}

#[derive(Default)]
pub(super) struct ListingCache(Option<(Inputs, Arc<Listing>)>);

impl ListingCache {
    pub fn get(&mut self, map: &Map, layer: LayerIndex, search: &str, lists: &InkLists) -> Arc<Listing> {
        if let Some((old, listing)) = &self.0
            && has_same_inks(&old.map, map)
            && (old.layer, old.search.as_str(), &old.lists) == (layer, search, lists)
        {
            return Arc::clone(listing);
        }
        let inputs = Inputs { map: map.clone(), layer, search: search.to_owned(), lists: lists.clone() };
        let listing = Arc::new(Listing::new(map, layer, search, lists));
        self.0 = Some((inputs, Arc::clone(&listing)));
        listing
    }
}

fn has_same_inks(old: &Map, map: &Map) -> bool {
    Arc::ptr_eq(old.rules(), map.rules())
        && old.layers().iter().map(Layer::id).eq(map.layers().iter().map(Layer::id))
        && std::ptr::eq(old.metadata(), map.metadata())
}
