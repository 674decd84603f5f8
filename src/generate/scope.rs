//! Decides which hexes and objects of a map are generated again, and clears them for the passes.
//!
//! Everything else stays, and the new hexes are fitted around it. An object that stays keeps walkable ground under it.

use std::sync::Arc;

use rayon::prelude::*;
use rustc_hash::FxHashSet;

use super::generated_regions::{HOLD_OF, MADE_ON, is_named_place};
use super::land_sketch;
use super::layer_draft::{Brush, HexFlags, LayerDraft};
use super::recipe::LayerRecipe;
use super::sampling::share_of;
use super::seams;
use super::world_context::WorldContext;
use crate::grid::{Coord, DistanceField, HexSet, Site, winding_cost};
use crate::id::Id;
use crate::map::{Class, Content, Map, Object, Plane, Region};
use crate::rules::Realm;

/// What stays as it is, in addition to the recipe's kept layers and the map's locked regions.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Scope {
    /// If this is given, all other columns stay.
    pub within: Option<HexSet>,
    /// Whether the columns stay in which players have a city, a building, a unit or a cave.
    pub keeps_holdings: bool,
    /// Whether the surface's terrain and each layer's hollows are a sketch, from which the new land and caves grow.
    pub grows_sketch: bool,
}

impl Scope {
    /// The id of the region whose hexes are never generated. Ids such as `locked_2` and `locked_l1` count too.
    pub const LOCKED: &str = "locked";

    /// Whether the generator leaves the hexes of `region` alone.
    pub fn is_lock(region: &Region) -> bool {
        let suffix = region.id.as_str().strip_prefix(Self::LOCKED);
        suffix.is_some_and(|suffix| suffix.is_empty() || suffix.starts_with('_'))
    }

    /// The hexes of `layer` that stay because they are locked, or because a player holds them.
    pub fn locked(&self, map: &Map, layer: &Id) -> HexSet {
        let applies =
            |region: &&Region| Self::is_lock(region) && (region.layer.is_none() || region.layer == *layer);
        let locks = map.metadata().regions.iter().filter(applies);
        let mut locked = HexSet::of(map.grid(), locks.flat_map(|region| region.hexes.iter().copied()));
        if self.keeps_holdings {
            self.add_holdings(map, &mut locked);
        }
        locked
    }

    /// The scope that generation really uses. With the setting `blend`, a selection gains its symmetric copies and a
    /// ragged edge. A generated hold is left out entirely if any part of it would be kept, since each floor of a hold
    /// rests on the one above.
    pub(super) fn as_carried_out(&self, map: &Map, world: &WorldContext<'_>) -> Self {
        let mut within = self.within.clone();
        if world.recipe.settings.blend {
            within = within.map(|within| seams::ragged_part(world, &within));
        }
        let holds: Vec<_> =
            map.metadata().regions.iter().filter(|region| region.properties.contains_key(HOLD_OF)).collect();
        if holds.is_empty() {
            return Self { within, ..*self };
        }
        let layers = || [map.surface()].into_iter().chain(map.floors()).map(|layer| map.layer(layer).id());
        let keeps_a_layer = layers().any(|layer| world.recipe.generated_layer(layer).is_none());
        let locks: Vec<_> = layers().map(|layer| self.locked(map, layer)).collect();
        for hold in holds {
            let stays = |at: &Coord| {
                within.as_ref().is_some_and(|within| !within.contains(*at))
                    || locks.iter().any(|locked| locked.contains(*at))
            };
            if keeps_a_layer || hold.hexes.iter().any(stays) {
                let within = within.get_or_insert_with(|| HexSet::new(map.grid()).inverted());
                for &at in hold.hexes.iter().filter(|at| map.grid().contains(**at)) {
                    within.remove(at);
                }
            }
        }
        Self { within, ..*self }
    }

    fn add_holdings(&self, map: &Map, columns: &mut HexSet) {
        for object in map.objects.iter() {
            let is_holding = match object.class {
                Class::City | Class::Building => true,
                // The beasts of a generated lair go with their lair.
                Class::Unit => !object.owner.is_none() || !object.properties.contains_key(MADE_ON),
                // A whole new world gets new starts, but generating one corner of a map does not move a player.
                Class::Start => self.within.is_some(),
                Class::Connection | Class::Label | Class::Intended | Class::Conflict => false,
            };
            if is_holding {
                columns.insert(object.at);
            }
        }
        let is_held =
            |content: &Content| !content[Plane::Owner].is_none() || !content[Plane::Origin].is_none();
        let is_cell_held: Vec<_> = map.kinds().iter().map(|kind| is_held(&kind.content)).collect();
        if !is_cell_held.contains(&true) {
            return;
        }
        for layer in map.layers().iter().filter(|layer| layer.is_underground()) {
            for at in map.grid().coords().filter(|at| is_cell_held[layer.cell(*at).index()]) {
                columns.insert(at);
            }
        }
    }

    /// A draft of each layer of `map`, cleared where it is to be generated. The objects there are removed from `map`.
    pub(super) fn cleared_drafts(&self, map: &mut Map, world: &WorldContext<'_>) -> Vec<LayerDraft> {
        let layers: Vec<_> = map.layer_indices().collect();
        let mut drafts: Vec<_> = layers.into_par_iter().map(|layer| LayerDraft::read(map, layer)).collect();
        for draft in &mut drafts {
            self.mark_fixed(draft, map, world);
        }
        if world.recipe.settings.blend && self.within.is_some() {
            seams::anchor_cut_features(&mut drafts, world);
        }
        let objects: Vec<_> = map.objects.iter().cloned().collect();
        let places = map.metadata().regions.iter().filter(|region| is_named_place(region));
        let kept_names: FxHashSet<_> =
            places.map(|place| (place.layer.clone(), place.name.clone())).collect();
        for object in objects {
            let is_kept_label = object.class == Class::Label
                && (self.grows_sketch || kept_names.contains(&(object.layer.clone(), object.name.clone())));
            if !is_kept_label && !keep_if_fixed(&object, map, &mut drafts) {
                map.objects.remove(&object);
            }
        }
        drafts.par_iter_mut().for_each(|draft| {
            draft.kind_table.objects = map.objects.clone();
            if let Some(recipe) = world.recipe.generated_layer(draft.id()) {
                draft.clear_generated_planes(world);
                self.clear_draft(draft, recipe, world);
            }
        });
        drafts
    }

    fn mark_fixed(&self, draft: &mut LayerDraft, map: &Map, world: &WorldContext<'_>) {
        if world.recipe.generated_layer(draft.id()).is_none() {
            for site in world.mesh.sites() {
                draft.mark(site, HexFlags::FIXED);
            }
            return;
        }
        let grid = map.grid();
        let locked = self.locked(map, draft.id());
        for at in locked.iter() {
            draft.mark(grid.index(at), HexFlags::FIXED);
        }
        if self.grows_sketch {
            let is_own_start =
                |object: &&Arc<Object>| object.class == Class::Start && object.layer == *draft.id();
            let starts: Vec<_> = map.objects.iter().filter(is_own_start).map(|start| start.at).collect();
            for at in starts {
                draft.mark(grid.index(at), HexFlags::FIXED);
            }
        }
        if let Some(within) = &self.within {
            for at in grid.coords().filter(|at| !within.contains(*at)) {
                draft.mark(grid.index(at), HexFlags::FIXED);
            }
        }
    }

    fn clear_draft(&self, draft: &mut LayerDraft, recipe: &LayerRecipe, world: &WorldContext<'_>) {
        mark_rim(draft, world);
        if self.grows_sketch
            && draft.layer_kind().realm == Realm::Surface
            && land_sketch::is_sketched(draft, world)
        {
            land_sketch::grow(draft, world);
            set_targets(draft, recipe, world);
            return;
        }
        let has_sketch = self.grows_sketch
            && world.mesh.sites().any(|site| draft.is(site, HexFlags::HOLLOW, HexFlags::FIXED));
        if draft.hollow_count > 0 {
            anchor_channels(draft, world);
        }
        let blank = draft.blank();
        let is_underground = draft.is_underground();
        let mut dig_brush = Brush::new(Plane::State, &draft.kind_table.rules().siege.dug_state);
        for site in world.mesh.sites() {
            if has_sketch && draft.has(site, HexFlags::HOLLOW) {
                draft.mark(site, HexFlags::ANCHOR);
            } else if !draft.has(site, HexFlags::FIXED | HexFlags::ANCHOR) {
                if draft.cells[site] != blank {
                    draft.set(site, blank);
                }
            } else if !is_underground {
                draft.mark(site, HexFlags::FIXED);
            } else if draft.is(site, HexFlags::OCCUPIED, HexFlags::FIXED | HexFlags::PASSABLE) {
                // An object that stays gets bare floor to stand on.
                draft.set(site, blank);
                let floor = draft.painted(site, &mut dig_brush);
                draft.set(site, floor);
            }
        }
        if has_sketch {
            surround_sketch(draft, world);
        }
        set_targets(draft, recipe, world);
    }
}

/// Returns whether an object stays. If it does, the hexes under it and at its other end are kept walkable.
fn keep_if_fixed(object: &Object, map: &Map, drafts: &mut [LayerDraft]) -> bool {
    let Some(layer) = map.layer_index(&object.layer) else { return true };
    let site = map.grid().index(object.at);
    let layer_count = if object.class == Class::Connection { 2 } else { 1 };
    let end = (layer.get() + layer_count).min(drafts.len());
    let touched = &mut drafts[layer.get()..end];
    // A natural entrance belongs to the cave below, and is generated again with it.
    let first_owner = if map.is_natural_entrance(object) { touched.len() - 1 } else { 0 };
    let stays = touched[first_owner..].iter().any(|draft| draft.has(site, HexFlags::FIXED));
    if stays && needs_ground(object.class) {
        for draft in touched.iter_mut() {
            draft.mark(site, HexFlags::ANCHOR | HexFlags::OCCUPIED);
        }
        if let [_, lower] = touched {
            lower.entrances.push(site);
        }
    }
    stays
}

fn needs_ground(class: Class) -> bool {
    match class {
        Class::Start | Class::City | Class::Building | Class::Connection | Class::Unit => true,
        Class::Label | Class::Intended | Class::Conflict => false,
    }
}

/// Keeps caves off the map's edge, except where the map wraps or is too thin to spare its edge.
fn mark_rim(draft: &mut LayerDraft, world: &WorldContext<'_>) {
    const MIN_SIDE: u32 = 8;
    let grid = world.mesh.grid;
    let is_underground = draft.is_underground();
    let is_at_end = |position: u32, side: u32, wraps: bool| {
        !wraps && side >= MIN_SIDE && (position == 0 || position == side - 1)
    };
    for (site, at) in grid.coords().enumerate() {
        let is_at_edge = is_at_end(at.column, grid.width(), grid.wrap().x())
            || is_at_end(at.row, grid.height(), grid.wrap().y());
        if (is_underground && is_at_edge) || !world.is_partnered(site) {
            for copy in world.all_copies(site) {
                draft.mark(copy, HexFlags::RIM);
            }
        }
    }
}

/// Keeps the whole of each river and lava tube that has a fixed hex.
fn anchor_channels(draft: &mut LayerDraft, world: &WorldContext<'_>) {
    let channels = world.mesh.components(|site| {
        draft.has(site, HexFlags::RIVER)
            || (draft.has(site, HexFlags::HOT) && draft.has(site, HexFlags::PASSABLE))
    });
    for channel in channels.iter() {
        if channel.iter().any(|site| draft.has(*site, HexFlags::FIXED)) {
            for &site in channel {
                draft.mark(site, HexFlags::ANCHOR);
            }
        }
    }
}

/// Lets the cave grow a few hexes from the sketch, by a distance that varies along it.
fn surround_sketch(draft: &mut LayerDraft, world: &WorldContext<'_>) {
    const MAX_COST: u32 = 24;
    let hardness = world.noise(world.dice.named(draft.id().as_str()).named("sketch"), 6.0, 1);
    let sketch = world.mesh.sites().filter(|site| draft.is(*site, HexFlags::HOLLOW, HexFlags::FIXED));
    let cost = |site: Site| 3 + winding_cost(hardness[site]) / 3;
    let distances = DistanceField::new(&world.mesh, sketch.map(|site| (site, 0)), MAX_COST, cost);
    let mut nearness = vec![0.0; world.mesh.sites().len()];
    for site in world.mesh.sites() {
        match distances.nearest(site) {
            Some((_, cost)) => nearness[site] = 1.0 - cost as f32 / MAX_COST as f32,
            None => draft.mark(site, HexFlags::PASSAGES_ONLY),
        }
    }
    draft.sketch = Some(nearness);
}

/// Works out how many hexes of a cleared draft are free, how many should be hollow, and how many may be water.
fn set_targets(draft: &mut LayerDraft, recipe: &LayerRecipe, world: &WorldContext<'_>) {
    let sites = || world.mesh.sites();
    let is_fixed = |site: &Site| draft.has(*site, HexFlags::FIXED);
    let count_fixed = |flags| sites().filter(|site| is_fixed(site) && draft.has(*site, flags)).count();
    let fixed_hollow = count_fixed(HexFlags::HOLLOW);
    let mut fixed_water = count_fixed(HexFlags::WATER);
    let share = recipe.hollow_share(&world.recipe.settings);
    let mut free_count = sites().filter(|site| !is_fixed(site) && world.is_partnered(*site)).count();
    let target;
    if draft.sketch.is_some() {
        let out_of_reach = HexFlags::OUT_OF_BOUNDS | HexFlags::PASSAGES_ONLY;
        let rock_near_sketch = sites().filter(|site| draft.is(*site, HexFlags::ROCK, out_of_reach)).count();
        target = draft.hollow_count + share_of(rock_near_sketch, (1.5 * share).min(0.9));
        free_count = free_count.min(((target - fixed_hollow) as f64 / share) as usize);
    } else {
        // The hexes that a symmetry leaves out are still part of the layer whose share is asked for.
        target = fixed_hollow + share_of(sites().filter(|site| !is_fixed(site)).count(), share);
    }
    if world.recipe.settings.blend {
        // The rivers and lakes that reach into the regenerated part are kept too. They do not count against that part's
        // own share of water, as far as the whole layer's cap allows.
        let spare = share_of(fixed_hollow, 0.96 * recipe.water_cap).saturating_sub(fixed_water);
        fixed_water += spare.min(draft.water_count - fixed_water);
    }
    draft.free_count = free_count;
    draft.hollow_target = target;
    draft.fixed_hollow = fixed_hollow;
    draft.fixed_water = fixed_water;
    // The limit is a little under the cap, since the hollow may end a little under its target.
    draft.max_water = fixed_water + share_of(target - fixed_hollow, 0.96 * recipe.water_cap);
}
