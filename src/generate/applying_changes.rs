//! Puts [`LayerChanges`] on a layer. An object is left out where the validators would find an error in it.

use rustc_hash::FxHashSet;

use super::layer_changes::LayerChanges;
use super::layer_draft::HexFlags;
use super::notes::{Obstacle, Outcome};
use super::pass_context::PassContext;
use crate::grid::Site;
use crate::map::{Class, FULL_HP, Object};
use crate::rules::BuildingRule;

impl LayerChanges {
    /// Does the same as [`LayerChanges::apply`], but leaves alone the hexes of stamps that were placed on the layer
    /// after these changes were made.
    pub fn apply_handed_over(mut self, context: &mut PassContext<'_>) -> Outcome {
        let count_before = self.hexes.len();
        self.hexes.retain(|(site, _)| !context.draft.stamped.contains(site));
        for values in self.custom_values.values_mut() {
            values.retain(|(site, _)| !context.draft.stamped.contains(site));
        }
        let has_lost_hexes = self.hexes.len() < count_before;
        let outcome = self.apply(context);
        if has_lost_hexes { Outcome::Incomplete(Obstacle::StampInTheWay) } else { outcome }
    }

    /// Applies all the changes to the layer, and reports how many of the hexes and objects had room.
    pub fn apply(self, context: &mut PassContext<'_>) -> Outcome {
        let draft = &mut *context.draft;
        let cells: Vec<_> = self.contents.into_iter().map(|content| draft.cell_of(content)).collect();
        let cells: Vec<_> = cells.into_iter().map(|cell| draft.without_misplaced(cell).0).collect();
        let repainted = context.repaint(self.hexes.iter().map(|(site, content)| (*site, cells[*content])));
        let mut custom_count = 0;
        for (id, values) in self.custom_values {
            custom_count += context.draft.set_custom_values(&id, values);
        }
        // A hex that has changed on several planes is counted only once.
        let hex_count = if repainted.sites.is_empty() { custom_count } else { repainted.sites.len() };
        context.protect(&self.protected);
        if self.is_stamp {
            context.draft.stamped.extend(&self.protected);
        }
        for &site in &self.landings {
            context.make_landing(site);
        }
        if self.is_sealed {
            context.seal_enclosed(&repainted.sites);
        }
        let object_count = self.objects.len();
        let (added_count, refusal) = context.add_objects(self.objects);
        let placed = hex_count + added_count;
        let wanted = hex_count + repainted.left_out_count + object_count;
        Outcome::counted(placed, wanted, repainted.obstacle.or(refusal))
    }
}

impl PassContext<'_> {
    /// The hexes of this layer that have an object, each with the object's class.
    pub fn occupied_hexes(&self) -> FxHashSet<(Site, Class)> {
        self.draft.objects_on_layer().map(|object| (self.mesh.grid.index(object.at), object.class)).collect()
    }

    /// Why an object of `class` cannot stand on a hex of this layer that holds `cell`, or `None` if it can.
    pub fn ground_refusal(&self, class: Class, cell: crate::map::Cell) -> Option<Obstacle> {
        let hex = self.draft.kind_table.kind(cell);
        let bars_cities = hex.terrain.is_some_and(|terrain| self.rules.terrains[terrain].no_cities);
        let bars_buildings =
            hex.state.is_some_and(|state| self.rules.states[state].building == BuildingRule::No);
        match class {
            Class::Label | Class::Intended | Class::Conflict => None,
            Class::Start => Some(Obstacle::StartsArePlacedByStarts),
            Class::City if self.draft.index != self.draft.kind_table.surface() => {
                Some(Obstacle::CityOffSurface)
            }
            Class::Connection if self.draft.kind_table.layer_below(self.draft.index).is_none() => {
                Some(Obstacle::NoLayerBelow)
            }
            Class::City if bars_cities => Some(Obstacle::NoGroundForObject),
            Class::Building if bars_buildings => Some(Obstacle::NoGroundForObject),
            Class::City | Class::Building | Class::Connection | Class::Unit => {
                (!hex.passable).then_some(Obstacle::NoGroundForObject)
            }
        }
    }

    /// Adds those of `objects` that can stand where they are. Returns how many were added, and why the first refused
    /// object could not stand.
    pub fn add_objects(&mut self, objects: Vec<Object>) -> (usize, Option<Obstacle>) {
        let mut occupied = self.occupied_hexes();
        let count_before = self.draft.objects.len();
        let mut first_refusal = None;
        for mut object in objects {
            let site = self.mesh.grid.index(object.at);
            let table = &self.draft.kind_table;
            let is_building = object.class == Class::Building;
            let leads_to_lock = object.class == Class::Connection && self.inputs.is_barred_elsewhere(site);
            let refusal = if self.draft.has(site, HexFlags::FIXED) || leads_to_lock {
                Some(Obstacle::HexesLocked)
            } else if is_building && table.missing_tech(&object.owner, self.draft.index).is_some() {
                Some(Obstacle::OwnerLacksTech)
            } else if !occupied.insert((site, object.class)) && object.class != Class::Unit {
                Some(Obstacle::HexesOccupied)
            } else {
                self.ground_refusal(object.class, self.draft.cells[site])
            };
            if let Some(refusal) = refusal {
                first_refusal.get_or_insert(refusal);
                continue;
            }
            let building_rule = self.draft.hex(site).state.map(|state| self.rules.states[state].building);
            if is_building && let Some(BuildingRule::One(percent)) = building_rule {
                object.hp = object.hp.min(percent.clamp(1, FULL_HP));
            }
            if object.class != Class::Label {
                self.draft.mark(site, HexFlags::ANCHOR | HexFlags::OCCUPIED);
                self.draft.guarded.insert(site);
            }
            self.draft.objects.push(object);
        }
        (self.draft.objects.len() - count_before, first_refusal)
    }

    /// Makes a hex walkable for the lower end of a connection.
    pub fn make_landing(&mut self, site: Site) {
        if self.draft.is_underground() && !self.draft.has(site, HexFlags::PASSABLE) {
            self.force_floor(&[site]);
            self.draft.mark_reshaped();
        }
        self.draft.mark(site, HexFlags::ANCHOR | HexFlags::OCCUPIED);
        self.draft.guarded.insert(site);
        self.draft.entrances.push(site);
    }

    /// Seals each cave that lies wholly among `sites` and has no connection, and marks it as meant to be unreachable.
    pub fn seal_enclosed(&mut self, sites: &[Site]) {
        if !self.draft.is_underground() {
            return;
        }
        let mut enclosed: FxHashSet<_> = sites.iter().copied().collect();
        for entrance in &self.draft.entrances {
            enclosed.remove(entrance);
        }
        let layer = self.draft.id().clone();
        for cave in
            self.walkable_components().iter().filter(|cave| cave.iter().all(|site| enclosed.contains(site)))
        {
            self.mark_around(cave, HexFlags::SEALED);
            self.draft.mark(cave[0], HexFlags::SEALED);
            self.place_object(Class::Intended, &crate::survey::UNREACHABLE.into(), &layer, cave[0]);
        }
    }
}
