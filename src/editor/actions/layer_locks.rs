//! A locked layer holds against every edit. The tools leave it out as they draw; any other edit that would change it
//! is refused here. Only Undo, Redo and reading the file again pass a lock.

use crate::editor::Editor;
use crate::generate::Scope;
use crate::grid::ChunkCoord;
use crate::id::Id;
use crate::map::{LayerIndex, Map, Object, Region};
use crate::siege::Plan;

/// Whether a layer of `before` has other hexes, objects, regions or properties in `after`, or is gone.
fn is_changed(before: &Map, after: &Map, id: &Id) -> bool {
    let Some(old) = before.layer_index(id) else { return false };
    let Some(new) = after.layer_index(id).filter(|_| before.grid() == after.grid()) else { return true };
    let is_on_layer = |region: &&Region| region.layer == *id && !Scope::is_lock(region);
    let [old_regions, new_regions] =
        [before, after].map(|map| map.metadata().regions.iter().filter(is_on_layer));
    if !old_regions.eq(new_regions) || before.layer(old).properties != after.layer(new).properties {
        return true;
    }
    let objects = |map: &Map, layer: LayerIndex, place: ChunkCoord| {
        let on_layer =
            map.objects.in_chunk(place).iter().filter(|it| !it.class.is_mark() && map.touches(it, layer));
        Vec::from_iter(on_layer.map(|object| Object::clone(object)))
    };
    let places: Vec<_> = match after.changed_chunks(before) {
        Some(changes) => {
            changes.iter().filter(|it| it.layer.is_none_or(|layer| layer == new)).map(|it| it.place).collect()
        }
        None => ChunkCoord::all(before.grid()).collect(),
    };
    places.into_iter().any(|place| {
        objects(before, old, place) != objects(after, new, place)
            || place.coords(before.grid()).any(|at| before.hex(old, at).content != after.hex(new, at).content)
    })
}

impl Editor {
    /// Whether the map may become `changed`. If it may not, the user is told which lock is in the way.
    pub fn locks_allow(&mut self, name: &str, changed: &Map) -> bool {
        let map = self.tab().document.map();
        let mut locked = map.layers().iter().filter(|layer| self.tab().view.locked.contains(layer.id()));
        let Some(layer) = locked.find(|layer| is_changed(map, changed, layer.id())) else { return true };
        self.warn(format!(
            "{} is locked, so this was not done: {name}. The layer list can unlock it",
            layer.kind.name
        ));
        false
    }

    /// Makes one undo step, unless a lock is in the way. Says whether it was made.
    pub fn apply(&mut self, name: &str, map: Map, plan: Plan) -> bool {
        let is_allowed = self.locks_allow(name, &map);
        if is_allowed {
            self.tab_mut().document.apply(name, map, plan);
        }
        is_allowed
    }
}
