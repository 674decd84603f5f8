//! Changes to the map as a whole, its players, objects and regions. Each is one undo step.

use std::sync::Arc;

use crate::editor::Editor;
use crate::editor::focus::Chosen;
use crate::grid::{Coord, HexSet, SymmetryArea};
use crate::id::Id;
use crate::map::{Map, Object, Player, Region, Reshape};
use crate::siege::{PlanPart, Target};
use crate::survey::Problem;
use crate::text::counted;

impl Editor {
    /// Says whether the edit was made, which a lock can prevent.
    pub fn edit(&mut self, name: &str, change: impl FnOnce(&mut Map)) -> bool {
        self.end_gesture();
        let (mut map, plan) = (self.tab().document.map().clone(), self.tab().document.plan().clone());
        change(&mut map);
        self.apply(name, map, plan)
    }

    /// An edit that joins the last step if that has this name, as typing should. Says whether it was made.
    fn amend(&mut self, name: &str, change: impl FnOnce(&mut Map)) -> bool {
        self.end_gesture();
        let mut changed = self.tab().document.map().clone();
        change(&mut changed);
        let is_allowed = self.locks_allow(name, &changed);
        if is_allowed {
            self.tab_mut().document.amend(name, |map, _| *map = changed);
        }
        is_allowed
    }

    pub fn add_layer(&mut self, id: &Id) {
        let mut retargeted = 0;
        let is_added = self.edit(&format!("Add {}", id.title()), |map| {
            let layer = map.add_layer(id);
            retargeted = map.objects.iter().filter(|object| map.touches(object, layer)).count();
        });
        if !is_added {
            return;
        }
        self.tab_mut().layer = id.clone();
        if retargeted > 0 {
            self.warn(format!(
                "The new layer is now the lower end of {}",
                counted(retargeted, "connection", "connections")
            ));
        }
    }

    pub fn remove_layer(&mut self) {
        let tab = self.tab_mut();
        let (layer, map) = (tab.layer(), tab.document.map());
        let name = map.layer(layer).kind.name.clone();
        let lost = map.objects.iter().filter(|object| map.touches(object, layer)).count();
        let next = map.layer(layer.above().unwrap_or(layer.below())).id().clone();
        if !self.edit(&format!("Remove {name}"), |map| map.remove_layer(layer)) {
            return;
        }
        self.tab_mut().layer = next;
        let lost = counted(lost, "object or connection", "objects and connections");
        self.warn(format!("Removed {name}, with {lost} on it; Undo brings it back"));
    }

    /// Those who are no longer listed lose their hexes and objects, and their place in the plan.
    pub fn set_players(&mut self, players: Vec<Player>) {
        self.end_gesture();
        let document = &self.tab().document;
        let (mut map, mut plan) = (document.map().clone(), document.plan().clone());
        for gone in document
            .map()
            .metadata()
            .players
            .iter()
            .filter(|old| players.iter().all(|player| player.id != old.id))
        {
            map.remove_ownership(&gone.id);
            plan.techs.remove(&gone.id);
        }
        map.metadata_mut().players = players;
        self.apply("Change the players", map, plan);
    }

    /// The plan's targets move with their hexes.
    pub fn reshape(&mut self, reshape: Reshape) {
        const MAX_NAMED: usize = 4;
        self.end_gesture();
        let tab = self.tab_mut();
        let (mut losses, mut plan) = (tab.document.map().losses(reshape), tab.document.plan().clone());
        let map = match tab.document.map().reshaped(reshape) {
            Ok(map) => map,
            Err(reason) => return self.warn(format!("Not possible: {reason}")),
        };
        // A map that only grows keeps every hex of a locked layer.
        let only_grows = reshape.margins.iter().all(|margin| *margin >= 0) && reshape.shift == [0, 0];
        if !only_grows && !self.locks_allow("Resize the map", &map) {
            return;
        }
        let tab = self.tab_mut();
        losses.extend(plan.retarget(map.rules(), |target| match target {
            Target::Hex(at) => reshape.coord(*at, map.grid()).map(|new| *at = new).is_some(),
            region => region.hexes(&map).is_ok(),
        }));
        // Symmetry stays about what was drawn with it.
        if map.grid() != tab.document.map().grid() {
            let SymmetryArea { grid, origin } = tab.arena();
            tab.view
                .arenas
                .push((map.grid(), SymmetryArea { grid, origin: origin + reshape.origin(map.grid()) }));
        }
        tab.document.apply("Resize the map", map, plan);
        (tab.focus, tab.view.section) = (None, None);
        tab.camera.fit();
        if !losses.is_empty() {
            let more = losses.split_off(losses.len().min(MAX_NAMED)).len();
            let more = if more > 0 { format!(" and {more} more") } else { String::new() };
            self.warn(format!("Cut off: {}{more}. Undo brings it all back", losses.join("; ")));
        }
    }

    /// Changes in one field, such as the letters of a name, join into one step.
    pub fn change_object(&mut self, old: &Object, new: Object, field: &str) {
        let is_changed = self.amend(&format!("Change the {field} at {}", old.at), |map| {
            map.objects.remove(old);
            map.objects.add(new.clone());
        });
        if is_changed {
            self.tab_mut().chosen = Some(Chosen::Object(Arc::new(new)));
        }
    }

    /// Lets `change` work on a city, and on each that is its copy under the symmetry.
    pub fn edit_cities(&mut self, name: &str, city: &Object, change: impl Fn(&mut Map, &Object)) {
        let motions = self.tools.settings.symmetry.motions(self.tab().arena());
        self.edit(name, |map| {
            let places = std::collections::BTreeSet::from_iter(
                motions.iter().filter_map(|motion| motion.coord(map.grid(), city.at)),
            );
            let cities =
                places.into_iter().flat_map(|at| map.objects.at(at)).filter(|it| it.class == city.class);
            Vec::from_iter(cities.cloned()).iter().for_each(|city| change(map, city));
        });
    }

    pub fn change_region(&mut self, new: Region, field: &str) {
        self.amend(&format!("Change the {field} of {}", new.id), |map| {
            map.metadata_mut()
                .regions
                .iter_mut()
                .filter(|region| region.id == new.id)
                .for_each(|region| *region = new.clone());
        });
    }

    pub fn remove_from_plan(&mut self, part: &PlanPart) {
        self.end_gesture();
        self.tab_mut()
            .document
            .edit_plan("Remove what the map lacks from the plan", |plan| plan.remove(part));
    }

    pub fn delete_chosen(&mut self) {
        let (tab, map) = (self.tab(), self.tab().document.map());
        let is_deleted = match tab.chosen().cloned() {
            Some(Chosen::Object(object)) => {
                if map.layer_indices().any(|layer| tab.is_locked(layer) && map.touches(&object, layer)) {
                    return self.warn("It is on a layer that is locked or hidden, or leads to one");
                }
                self.edit(&format!("Delete {}", object.title(map.rules())), |map| map.objects.remove(&object))
            }
            Some(Chosen::Region(id)) => self
                .edit("Delete a region", |map| map.metadata_mut().regions.retain(|region| region.id != id)),
            None => false,
        };
        if is_deleted {
            self.tab_mut().chosen = None;
        }
    }

    pub fn name_selection_as_region(&mut self, name: &str) {
        let (tab, map) = (self.tab(), self.tab().document.map());
        let id =
            Id::from_name(name, "region", |id| map.metadata().regions.iter().any(|region| region.id == *id));
        let layer =
            if self.tools.settings.through_all { Id::NONE } else { map.layer(tab.layer()).id().clone() };
        let mut hexes: Vec<_> = tab.document.selection().iter().collect();
        hexes.sort_unstable();
        let region = Region { id: id.clone(), name: name.into(), layer, hexes, ..Region::default() };
        if self.edit("Name a region", |map| map.metadata_mut().regions.push(region)) {
            self.tab_mut().chosen = Some(Chosen::Region(id));
        }
    }

    /// Shows it in the inspector, and goes to its place. A region's hexes are selected.
    pub fn choose(&mut self, chosen: Chosen) {
        self.end_gesture();
        let tab = self.tab_mut();
        let map = tab.document.map().clone();
        match &chosen {
            Chosen::Object(object) => tab.go_to(&object.layer, object.at),
            Chosen::Region(id) => {
                for region in map.metadata().regions.iter().filter(|region| region.id == *id) {
                    tab.document.select(HexSet::of(map.grid(), region.hexes.iter().copied()));
                    region
                        .hexes
                        .get(region.hexes.len() / 2)
                        .into_iter()
                        .for_each(|at| tab.go_to(&region.layer, *at));
                }
            }
        }
        tab.chosen = Some(chosen);
    }

    pub fn go_to(&mut self, layer: &Id, at: Coord) {
        self.end_gesture();
        self.tab_mut().go_to(layer, at);
    }

    /// `found_on` is the map that it was found on, which may be a little old.
    pub fn go_to_problem(&mut self, problem: &Problem, found_on: &Map) {
        self.end_gesture();
        let tab = self.tab_mut();
        if let Some(at) = problem.hexes.first().filter(|_| found_on.grid() == tab.document.map().grid()) {
            tab.go_to(found_on.layer(problem.layer).id(), *at);
            tab.flash_hexes(problem.hexes.iter().copied());
        }
    }
}
