//! The `Growth` pass: puts each extra where the ruleset's habitats say that it grows.
//!
//! A hex gets at most one cover and one other extra, so that each can be seen. Extras that come earlier in the ruleset
//! have the first chance at a hex.

use std::collections::{BTreeMap, BTreeSet};

use crate::generate::layer_draft::{Brush, HexFlags};
use crate::generate::notes::{GrowthStage, Obstacle, Outcome};
use crate::generate::pass_context::PassContext;
use crate::generate::recipe::pass_kinds::Growth;
use crate::grid::Site;
use crate::id::Id;
use crate::map::{HexKind, Paint, Plane};
use crate::rules::{Habitat, Place, Shape};

/// The distance of a hex that is out of reach.
const FAR: u8 = u8::MAX;

/// One habitat of one extra, which some kind of hex on the layer suits.
struct Niche<'a> {
    habitat: &'a Habitat,
    /// The extra's position in the ruleset.
    extra: usize,
    is_cover: bool,
    neighbour_rules: Vec<NeighbourRule>,
}

/// A terrain or an ore that must, or must not, lie within a habitat's reach.
struct NeighbourRule {
    /// The index of the map of distances to the terrain or the ore.
    distance_map: usize,
    must_be_near: bool,
}

/// The niches of a layer, with the maps of distances that they need.
struct Niches<'a> {
    list: Vec<Niche<'a>>,
    distance_maps: Vec<Vec<u8>>,
}

impl<'a> Niches<'a> {
    fn of_layer(context: &PassContext<'a>) -> Self {
        let draft = &*context.draft;
        let mut list = Vec::new();
        // Each id that a habitat names has the index of its map, and the greatest reach that is asked of it.
        let mut requests = BTreeMap::<&Id, (usize, u32)>::new();
        for (extra, definition) in context.rules.extras.iter().enumerate() {
            for habitat in definition.grows.iter().filter(|habitat| habitat.includes_layer(draft.id())) {
                if !draft.kind_table.kinds().iter().any(|kind| has_ground_for(context, habitat, kind)) {
                    continue;
                }
                let mut neighbour_rules = Vec::new();
                for (ids, must_be_near) in [(&habitat.near, true), (&habitat.away_from, false)] {
                    for id in ids {
                        let next_index = requests.len();
                        let (distance_map, reach) = requests.entry(id).or_insert((next_index, 0));
                        *reach = habitat.reach.max(*reach);
                        neighbour_rules.push(NeighbourRule { distance_map: *distance_map, must_be_near });
                    }
                }
                let is_cover = definition.look.shape == Shape::Cover;
                list.push(Niche { habitat, extra, is_cover, neighbour_rules });
            }
        }
        let mut distance_maps = vec![Vec::new(); requests.len()];
        for (id, (index, reach)) in requests {
            distance_maps[index] = distances_to(context, id, reach);
        }
        Self { list, distance_maps }
    }

    /// Whether the surroundings of a hex meet a niche's `place`, `near` and `away_from`.
    fn has_surroundings_for(&self, context: &PassContext<'_>, niche: &Niche<'_>, site: Site) -> bool {
        let is_met = |rule: &NeighbourRule| {
            let distance = self.distance_maps[rule.distance_map].get(site);
            distance.is_some_and(|steps| u32::from(*steps) <= niche.habitat.reach) == rule.must_be_near
        };
        if !niche.neighbour_rules.iter().all(is_met) {
            return false;
        }
        match niche.habitat.place {
            Place::Anywhere => true,
            Place::Open => context.count_around(site, HexFlags::HOLLOW) == 6,
            Place::Narrow => context.count_around(site, HexFlags::ROCK) >= 3,
        }
    }
}

pub(super) fn growth(context: &mut PassContext<'_>, pass: &Growth) -> Outcome {
    let niches = Niches::of_layer(context);
    let niches_for = |kind: &HexKind| -> Vec<_> {
        niches.list.iter().filter(|niche| has_ground_for(context, niche.habitat, kind)).collect()
    };
    let niches_by_cell: Vec<_> =
        context.draft.kind_table.kinds().iter().map(|kind| niches_for(kind)).collect();
    let mut brushes: Vec<_> =
        context.rules.extras.iter().map(|extra| Brush::new(Plane::Extras, &extra.id)).collect();
    let amount = 2.0 * context.settings.growth * pass.amount;
    let lushness = context.noise("lushness", 6.0, 1);
    let weights = context.weights();
    let mut stages = stages_before_growth(context);
    for site in context.mesh.sites() {
        let is_free_floor = context.draft.is(site, HexFlags::HOLLOW, HexFlags::FIXED | HexFlags::OCCUPIED);
        if !is_free_floor || !context.world.is_canonical(site) {
            continue;
        }
        let candidates = &niches_by_cell[context.draft.cells[site].index()];
        if !stages.is_empty() {
            for niche in candidates {
                if let Some(stage @ GrowthStage::OnGround) = stages.get_mut(&niche.extra)
                    && niches.has_surroundings_for(context, niche, site)
                {
                    *stage = GrowthStage::InPlace;
                }
            }
        }
        let amount = amount * weights.over_mean(site);
        // Covers follow noise and so spread in mats, while other extras are dotted about.
        let dice = context.dice.with(site as u64);
        let cover_roll =
            (0.5 + 1.3 * f64::from(lushness[site]) + 0.3 * (dice.with(0).roll() - 0.5)).clamp(0.0, 0.999);
        for (is_cover, mut roll) in [(true, cover_roll), (false, dice.roll())] {
            for niche in candidates.iter().filter(|niche| niche.is_cover == is_cover) {
                if niches.has_surroundings_for(context, niche, site) {
                    roll -= amount * niche.habitat.chance;
                }
                if roll < 0.0 {
                    context.put(site, &mut brushes[niche.extra]);
                    if !niche.neighbour_rules.is_empty() {
                        context.draft.plants_with_neighbours.push((site, niche.extra));
                    }
                    stages.entry(niche.extra).and_modify(|stage| *stage = GrowthStage::Grown);
                    break;
                }
            }
        }
    }
    if amount > 0.0 {
        for (extra, stage) in stages {
            context.draft.growth.entry(extra).or_insert(stage).advance_to(stage);
        }
    }
    context.outcome(if context.draft.hollow_count == 0 {
        Obstacle::NoCaves
    } else if niches.list.is_empty() {
        Obstacle::NoHabitat
    } else {
        Obstacle::NothingGrew
    })
}

/// Removes each plant whose habitat depends on what lies near it, if a later pass has changed those surroundings so
/// that they no longer suit it.
pub(in crate::generate) fn remove_stranded_plants<'a>(context: &mut PassContext<'a>) {
    let rules = context.rules;
    let mut distance_maps = BTreeMap::new();
    for (site, extra) in context.draft.plants_with_neighbours.clone() {
        let extra = &rules.extras[extra];
        let mut is_near = |id: &'a Id, reach| {
            let distances =
                distance_maps.entry((id, reach)).or_insert_with(|| distances_to(context, id, reach));
            distances.get(site).is_some_and(|distance| *distance != FAR)
        };
        let still_suits = |habitat: &'a Habitat| {
            habitat.near.iter().all(|id| is_near(id, habitat.reach))
                && !habitat.away_from.iter().any(|id| is_near(id, habitat.reach))
        };
        if !extra.grows.iter().filter(|habitat| habitat.includes_layer(context.draft.id())).any(still_suits) {
            let old = context.draft.cells[site];
            let bare = context.draft.cell_after(old, &Paint::Remove(Plane::Extras, extra.id.clone()));
            context.replace(site, bare);
        }
    }
}

/// Each site's distance from the terrain or the ore `id`, or [`FAR`] if that is more than `reach`. The result is empty
/// if no kind of hex has `id`.
fn distances_to(context: &PassContext<'_>, id: &Id, reach: u32) -> Vec<u8> {
    let has_id = |kind: &HexKind| kind.content[Plane::Terrain] == *id || kind.content[Plane::Resource] == *id;
    let initial_by_cell: Vec<_> =
        context.draft.kind_table.kinds().iter().map(|kind| if has_id(kind) { 0 } else { FAR }).collect();
    if !initial_by_cell.contains(&0) {
        return Vec::new();
    }
    let mut distances: Vec<_> =
        context.draft.cells.iter().map(|cell| initial_by_cell[cell.index()]).collect();
    let mut frontier = context.sites_where(|site| distances[site] == 0);
    for distance in 1..=reach as u8 {
        for site in std::mem::take(&mut frontier) {
            for next in context.mesh.around(site) {
                if distances[next] == FAR {
                    distances[next] = distance;
                    frontier.push(next);
                }
            }
        }
    }
    distances
}

fn is_in_biome(habitat: &Habitat, hex: &HexKind) -> bool {
    habitat.biomes.is_empty() || habitat.biomes.contains(&hex.content[Plane::Biome])
}

/// Whether a kind of hex is raw cave without extras, and has a terrain and a biome of the habitat.
fn has_ground_for(context: &PassContext<'_>, habitat: &Habitat, hex: &HexKind) -> bool {
    let terrain = &hex.content[Plane::Terrain];
    let has_terrain = || {
        if habitat.on.is_empty() {
            *terrain == context.draft.layer_kind().terrain
        } else {
            habitat.on.contains(terrain)
        }
    };
    hex.content[Plane::State] == context.rules.siege.dug_state
        && hex.content[Plane::Extras].is_none()
        && has_terrain()
        && is_in_biome(habitat, hex)
}

/// For each extra to which a mod gave a habitat on this layer, whether the layer has its biomes and its ground. The
/// built-in extras are left out, since no recipe is meant to grow them all.
fn stages_before_growth(context: &PassContext<'_>) -> BTreeMap<usize, GrowthStage> {
    let rules = context.rules;
    let draft = &*context.draft;
    let ids_from_mods = rules.mods.iter().flat_map(|applied| &applied.with_habitats);
    let extras: BTreeSet<_> = ids_from_mods.filter_map(|id| rules.extras.position(id.as_str())).collect();
    let mut stages = BTreeMap::new();
    if extras.is_empty() {
        return stages;
    }
    let floor = context.mesh.sites().filter(|site| draft.is(*site, HexFlags::HOLLOW, HexFlags::FIXED));
    let floor_cells: BTreeSet<_> = floor.map(|site| draft.cells[site].index()).collect();
    for extra in extras {
        for habitat in rules.extras[extra].grows.iter().filter(|habitat| habitat.includes_layer(draft.id())) {
            for &cell in &floor_cells {
                let hex = &draft.kind_table.kinds()[cell];
                let stage = if has_ground_for(context, habitat, hex) {
                    GrowthStage::OnGround
                } else if is_in_biome(habitat, hex) {
                    GrowthStage::InBiome
                } else {
                    GrowthStage::OnLayer
                };
                stages.entry(extra).or_insert(stage).advance_to(stage);
            }
        }
    }
    stages
}
