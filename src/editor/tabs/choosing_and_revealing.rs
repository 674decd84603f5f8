//! Choosing an object or a region in a tab, and bringing places of the map to the user's attention.

use super::tab::{Flash, Tab};
use crate::editor::workspaces::paint::chosen_item::ChosenItem;
use crate::grid::{Coord, HexSet};
use crate::id::Id;
use crate::map::{Edit, Map, ObjectSet};
use crate::survey::Problem;

impl Tab {
    /// The only selected object, or with no object selected the chosen region, unless an edit has taken that away.
    pub fn chosen(&self) -> Option<ChosenItem> {
        let selected = self.document.selected_objects();
        if !selected.is_empty() {
            return selected.only().cloned().map(ChosenItem::Object);
        }
        let id = self.paint.chosen_region.as_ref()?;
        let is_on_map = self.document.map().metadata().regions.iter().any(|region| region.id == *id);
        is_on_map.then(|| ChosenItem::Region(id.clone()))
    }

    /// Whether the inspector has any object or region to edit.
    pub fn has_chosen(&self) -> bool {
        !self.document.selected_objects().is_empty() || self.chosen().is_some()
    }

    /// Makes one object or region, or nothing, all that the inspector edits.
    pub fn set_chosen(&mut self, item: Option<ChosenItem>) {
        self.select_objects(&ObjectSet::default());
        match item {
            Some(ChosenItem::Object(object)) => self.select_objects(&ObjectSet::from_iter([object])),
            Some(ChosenItem::Region(id)) => self.paint.chosen_region = Some(id),
            None => {}
        }
    }

    /// Selects those of `objects` that are on the map, and deselects any region.
    pub fn select_objects(&mut self, objects: &ObjectSet) {
        self.document.select_objects(objects);
        self.paint.chosen_region = None;
    }

    /// Shows a column in the inspector, and brings it into view.
    pub fn reveal(&mut self, at: Coord) {
        self.focus = Some(at);
        self.camera.bring_into_view(self.document.map().grid().centre(at));
    }

    /// Shows a hex from close enough to see what is on it. The current layer stays if the map lacks `layer`.
    pub fn go_to(&mut self, layer: &Id, at: Coord) {
        if self.document.map().layer_index(layer).is_some() {
            self.layer = layer.clone();
        }
        self.camera.zoom_in_on(self.document.map().grid().centre(at));
        self.reveal(at);
        self.flash_hexes([at]);
    }

    /// Shows an object or a region in the inspector, and goes to its place. A region's hexes are selected.
    pub fn choose(&mut self, item: ChosenItem) {
        let map = self.document.map().clone();
        match &item {
            ChosenItem::Object(object) => self.go_to(&object.layer, object.at),
            ChosenItem::Region(id) => {
                let Some(region) = map.metadata().regions.iter().find(|region| region.id == *id) else {
                    return;
                };
                self.document.select(HexSet::of(map.grid(), region.hexes.iter().copied()));
                if let Some(middle) = region.hexes.get(region.hexes.len() / 2) {
                    self.go_to(&region.layer, *middle);
                }
            }
        }
        self.set_chosen(Some(item));
    }

    /// Goes to a problem's hexes. `found_on` is the map that the problem was found on, which may be a few edits old.
    pub fn go_to_problem(&mut self, problem: &Problem, found_on: &Map) {
        if found_on.grid() == self.document.map().grid()
            && let Some(first) = problem.hexes.first()
        {
            self.go_to(found_on.layer(problem.layer).id(), *first);
            self.flash_hexes(problem.hexes.iter().copied());
        }
    }

    /// Makes hexes flash, unless there are thousands of them.
    pub fn flash_hexes(&mut self, hexes: impl IntoIterator<Item = Coord>) {
        const MAX_HEXES: usize = 4000;
        let hexes: Vec<_> = hexes.into_iter().take(MAX_HEXES).collect();
        self.flash = (hexes.len() < MAX_HEXES).then_some(Flash { hexes, strength: 1.0 });
    }

    /// Makes the hexes that an edit changed flash, unless the edit is large.
    pub fn flash_changes(&mut self, edit: &Edit) {
        const MAX_CHUNKS: usize = 64;
        let changes = edit.after.changed_chunks(&edit.before).filter(|changes| changes.len() <= MAX_CHUNKS);
        self.flash_hexes(
            changes.into_iter().flatten().flat_map(|change| edit.after.changed_hexes(&edit.before, change)),
        );
    }
}
