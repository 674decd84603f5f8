//! Choosing an object or a region in a tab, and bringing places of the map to the user's attention.

use std::sync::Arc;

use super::tab::{Flash, Tab};
use crate::editor::workspaces::paint::chosen_item::ChosenItem;
use crate::grid::{Coord, HexSet};
use crate::id::Id;
use crate::map::{Edit, Map, Object};
use crate::survey::Problem;

impl Tab {
    /// The chosen object or region, unless an edit or an undo has taken it off the map.
    pub fn chosen(&self) -> Option<&ChosenItem> {
        let map = self.document.map();
        self.paint.chosen.as_ref().filter(|chosen| match chosen {
            ChosenItem::Object(object) => {
                map.grid().contains(object.at) && map.objects.at(object.at).contains(object)
            }
            ChosenItem::Region(id) => map.metadata().regions.iter().any(|region| region.id == *id),
        })
    }

    /// Chooses the top object of a hex, and returns it. If an object there is chosen already, it stays so, unless the
    /// click `is_repeated`: then the next object below it is chosen.
    pub fn choose_at(&mut self, at: Option<Coord>, is_repeated: bool) -> Option<Arc<Object>> {
        let map = self.document.map();
        let layer = self.layer();
        let from_top = at.into_iter().flat_map(|at| map.objects.at(at)).rev();
        let objects: Vec<_> =
            from_top.filter(|object| !object.class.is_mark() && map.touches(object, layer)).collect();
        let is_chosen =
            |object: &Arc<Object>| self.paint.chosen == Some(ChosenItem::Object(Arc::clone(object)));
        let index = match objects.iter().position(|object| is_chosen(object)) {
            Some(chosen) if is_repeated => (chosen + 1) % objects.len(),
            Some(chosen) => chosen,
            None => 0,
        };
        let object = objects.get(index).map(|object| Arc::clone(object));
        self.paint.chosen = object.clone().map(ChosenItem::Object);
        object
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
        self.paint.chosen = Some(item);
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
