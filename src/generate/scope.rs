//! Which hexes of a map are made anew, and which stay for the new ones to fit around.

use rayon::prelude::*;

use super::layer_draft::{Brush, HexFlags, LayerDraft};
use super::pathfinding::{DistanceField, winding_cost};
use super::recipe::LayerRecipe;
use super::sampling::share_of;
use super::world_context::WorldContext;
use crate::grid::{Coord, HexSet};
use crate::id::Id;
use crate::map::{Class, Map, Object, Plane, Region};

/// How much more than the recipe's kept layers stays as it is.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Scope {
    /// All columns but these stay.
    pub within: Option<HexSet>,
    /// Whether the columns stay where players have a city, a building, a unit or a cave.
    pub keeps_holdings: bool,
    /// Whether the hollows of each layer stay, as a sketch for the new caves to grow from.
    pub grows_sketch: bool,
}

impl Scope {
    /// The id of the region whose hexes are never generated. So is any that is numbered after it.
    pub const LOCKED: &str = "locked";

    pub fn is_lock(region: &Region) -> bool {
        region
            .id
            .as_str()
            .strip_prefix(Self::LOCKED)
            .is_some_and(|rest| rest.is_empty() || rest.starts_with('_'))
    }

    /// The hexes of `layer` that stay for being locked or held.
    pub fn locked(&self, map: &Map, layer: &Id) -> HexSet {
        let locks = map
            .metadata()
            .regions
            .iter()
            .filter(|it| Self::is_lock(it) && (it.layer.is_none() || it.layer == *layer));
        let mut locked = HexSet::of(map.grid(), locks.flat_map(|region| region.hexes.iter().copied()));
        if self.keeps_holdings {
            let objects = map
                .objects
                .iter()
                // A whole new world has new starts, but a new corner does not move a player.
                .filter(|it| {
                    matches!(it.class, Class::City | Class::Building | Class::Unit)
                        || it.class == Class::Start && self.within.is_some()
                });
            objects.for_each(|object| _ = locked.insert(object.at));
            let is_held = |content: &crate::map::Content| {
                !content[Plane::Owner].is_none() || !content[Plane::Origin].is_none()
            };
            let held: Vec<_> = map.kinds().iter().map(|kind| is_held(&kind.content)).collect();
            for layer in map.layers().iter().filter(|layer| layer.is_underground() && held.contains(&true)) {
                map.grid()
                    .coords()
                    .filter(|at| held[layer.cell(*at).index()])
                    .for_each(|at| _ = locked.insert(at));
            }
        }
        locked
    }

    /// Each layer of `map`, cleared where it is to be made anew. What stood there is taken off the map.
    pub(super) fn clear(&self, map: &mut Map, world: &WorldContext<'_>) -> Vec<LayerDraft> {
        let recipe_for = |id: &Id| world.recipe.layer(id).filter(|layer| !layer.kept);
        let mut drafts: Vec<_> = Vec::from_iter(map.layer_indices())
            .into_par_iter()
            .map(|layer| LayerDraft::read(map, layer))
            .collect();
        for (draft, layer) in drafts.iter_mut().zip(map.layers()) {
            let locked = self.locked(map, layer.id());
            let is_outside = |at: &Coord| self.within.as_ref().is_some_and(|within| !within.contains(*at));
            match recipe_for(layer.id()) {
                None => world.mesh.sites().for_each(|site| draft.mark(site, HexFlags::FIXED)),
                Some(_) => {
                    let outside =
                        map.grid().coords().take_while(|_| self.within.is_some()).filter(is_outside);
                    locked
                        .iter()
                        .chain(outside)
                        .for_each(|at| draft.mark(map.grid().index(at), HexFlags::FIXED));
                }
            }
        }
        for object in map.objects.iter().cloned().collect::<Vec<_>>() {
            if !stays(&object, map, &mut drafts) {
                map.objects.remove(&object);
            }
        }
        drafts.par_iter_mut().zip(map.layers()).for_each(|(draft, layer)| {
            draft.kind_table.objects = map.objects.clone();
            recipe_for(layer.id()).into_iter().for_each(|recipe| self.clear_stratum(draft, recipe, world));
        });
        drafts
    }

    fn clear_stratum(&self, draft: &mut LayerDraft, recipe: &LayerRecipe, world: &WorldContext<'_>) {
        let (mesh, blank, is_cave) = (&world.mesh, draft.blank(), draft.is_underground());
        let mut dig_brush = Brush::new(Plane::State, &draft.kind_table.rules().siege.dug_state);
        mark_rim(draft, world);
        let is_sketch =
            self.grows_sketch && mesh.sites().any(|site| draft.is(site, HexFlags::HOLLOW, HexFlags::FIXED));
        // A river or a tube that leaves the fixed part stays whole.
        let is_channel = |site| {
            draft.has(site, HexFlags::RIVER)
                || draft.has(site, HexFlags::HOT) && draft.has(site, HexFlags::PASSABLE)
        };
        let channels = (draft.hollow_count > 0).then(|| mesh.components(is_channel));
        for channel in channels.iter().flat_map(|channels| channels.iter()) {
            if channel.iter().any(|site| draft.has(*site, HexFlags::FIXED)) {
                channel.iter().for_each(|site| draft.mark(*site, HexFlags::ANCHOR));
            }
        }
        for site in mesh.sites() {
            if is_sketch && draft.has(site, HexFlags::HOLLOW) {
                draft.mark(site, HexFlags::ANCHOR);
            } else if !draft.has(site, HexFlags::FIXED | HexFlags::ANCHOR) {
                if draft.cells[site] != blank {
                    draft.set(site, blank);
                }
            } else if is_cave
                && !draft.has(site, HexFlags::FIXED | HexFlags::PASSABLE)
                && draft.has(site, HexFlags::OCCUPIED)
            {
                draft.set(site, blank);
                let floor = draft.painted(site, &mut dig_brush);
                draft.set(site, floor);
            } else if !is_cave {
                draft.mark(site, HexFlags::FIXED);
            }
        }
        let count = |draft: &LayerDraft, test: fn(&LayerDraft, usize) -> bool| {
            mesh.sites().filter(|it| test(draft, *it)).count()
        };
        draft.free_count = mesh
            .sites()
            .filter(|site| !draft.has(*site, HexFlags::FIXED) && world.is_partnered(*site))
            .count();
        let share = recipe.hollow_share(&world.recipe.settings);
        let fixed_hollow =
            count(draft, |it, site| it.has(site, HexFlags::FIXED) && it.has(site, HexFlags::HOLLOW));
        let fixed_water =
            count(draft, |it, site| it.has(site, HexFlags::FIXED) && it.has(site, HexFlags::WATER));
        // Hexes that a symmetry leaves out are still part of the layer whose share is asked for.
        draft.hollow_target =
            fixed_hollow + share_of(count(draft, |it, site| !it.has(site, HexFlags::FIXED)), share);
        if is_sketch {
            surround_sketch(draft, world);
            let halo = count(draft, |it, site| {
                it.is(site, HexFlags::ROCK, HexFlags::OUT_OF_BOUNDS | HexFlags::FAR_FROM_SKETCH)
            });
            draft.hollow_target = draft.hollow_count + share_of(halo, (1.5 * share).min(0.9));
            draft.free_count =
                (((draft.hollow_target - fixed_hollow) as f64 / share) as usize).min(draft.free_count);
        }
        // A little under the cap, since the hollow may end a little under its target.
        draft.max_water = fixed_water + share_of(draft.hollow_target - fixed_hollow, 0.96 * recipe.water_cap);
    }
}

/// Whether an object stays. If it does, the ground under it and at its other end is made to stay walkable.
fn stays(object: &Object, map: &Map, drafts: &mut [LayerDraft]) -> bool {
    let Some(upper) = map.layer_index(&object.layer) else { return true };
    let (site, is_connection) = (map.grid().index(object.at), object.class == Class::Connection);
    let ends = upper.get()..(upper.get() + 1 + usize::from(is_connection)).min(drafts.len());
    // A natural way down belongs to the cave below, and is made anew with it.
    let is_natural = map.is_natural_entrance(object);
    let holders = if is_natural { ends.end - 1..ends.end } else { ends.clone() };
    let stays = drafts[holders].iter().any(|draft| draft.has(site, HexFlags::FIXED));
    if stays && object.class < Class::Label {
        drafts[ends.clone()]
            .iter_mut()
            .for_each(|draft| draft.mark(site, HexFlags::ANCHOR | HexFlags::OCCUPIED));
        drafts[ends].iter_mut().skip(1).for_each(|lower| lower.entrances.push(site));
    }
    stays
}

/// Caves keep off the map's edge, except where it wraps or the map is too thin to spare it.
fn mark_rim(draft: &mut LayerDraft, world: &WorldContext<'_>) {
    let (grid, is_cave) = (world.mesh.grid, draft.is_underground());
    let is_edge =
        |place: u32, side: u32, wraps: bool| !wraps && side >= 8 && (place == 0 || place == side - 1);
    for (site, at) in grid.coords().enumerate() {
        let is_rim = is_edge(at.column, grid.width(), grid.wrap().x())
            || is_edge(at.row, grid.height(), grid.wrap().y());
        if is_cave && is_rim || !world.is_partnered(site) {
            world.all_copies(site).for_each(|copy| draft.mark(copy, HexFlags::RIM));
        }
    }
}

/// The cave may grow a few hexes from the sketch, here more and there less.
fn surround_sketch(draft: &mut LayerDraft, world: &WorldContext<'_>) {
    const FARTHEST: u32 = 24;
    let hardness = world.noise(world.dice.named(draft.id().as_str()).named("sketch"), 6.0, 1);
    let sketch = world
        .mesh
        .sites()
        .filter(|site| draft.is(*site, HexFlags::HOLLOW, HexFlags::FIXED))
        .map(|site| (site, 0));
    let halo = DistanceField::new(&world.mesh, sketch, FARTHEST, |site| 3 + winding_cost(hardness[site]) / 3);
    let nearness: Vec<_> = world
        .mesh
        .sites()
        .map(|site| halo.nearest(site).map(|(_, cost)| 1.0 - cost as f32 / FARTHEST as f32))
        .collect();
    world
        .mesh
        .sites()
        .filter(|site| nearness[*site].is_none())
        .for_each(|site| draft.mark(site, HexFlags::FAR_FROM_SKETCH));
    draft.sketch = Some(nearness.into_iter().map(Option::unwrap_or_default).collect());
}
