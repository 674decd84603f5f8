//! Puts each extra where the ruleset says that it grows.

use std::collections::{BTreeMap, BTreeSet};

use crate::generate::layer_draft::{Brush, HexFlags};
use crate::generate::notes::{GrowthStage, NO_CAVES, Outcome};
use crate::generate::pass_context::PassContext;
use crate::generate::recipe::pass_kinds::Growth;
use crate::grid::Site;
use crate::id::Id;
use crate::map::{HexKind, Plane};
use crate::rules::{Habitat, Place, Shape};

struct Niche<'a> {
    habitat: &'a Habitat,
    extra: usize,
    is_cover: bool,
    /// Which map of distances to read, and whether the thing must be within reach or out of it.
    neighbours: Vec<(usize, bool)>,
}

/// How many steps each hex is from the terrain or ore `id`, as far as `reach`; past that, 255. It is empty if the
/// layer has no such hex.
fn distances(context: &PassContext<'_>, id: &Id, reach: u32) -> Vec<u8> {
    let is_it = |kind: &HexKind| kind.content[Plane::Terrain] == *id || kind.content[Plane::Resource] == *id;
    let steps: Vec<_> =
        context.draft.kind_table.kinds().iter().map(|kind| if is_it(kind) { 0 } else { u8::MAX }).collect();
    if !steps.contains(&0) {
        return Vec::new();
    }
    let mut distances: Vec<_> = context.draft.cells.iter().map(|cell| steps[cell.index()]).collect();
    let mut frontier = context.sites_where(|site| distances[site] == 0);
    for step in 1..=reach as u8 {
        let around = frontier.into_iter().flat_map(|site| context.mesh.around(site));
        frontier = around
            .filter(|next| {
                distances[*next] == u8::MAX && {
                    distances[*next] = step;
                    true
                }
            })
            .collect();
    }
    distances
}

fn suits(context: &PassContext<'_>, habitat: &Habitat, hex: &HexKind) -> bool {
    let (terrain, usual) =
        (&hex.content[Plane::Terrain], &context.draft.kind_table.layer(context.draft.index).kind.terrain);
    hex.content[Plane::State] == context.rules.siege.dug_state
        && hex.content[Plane::Extras].is_none()
        && if habitat.on.is_empty() { terrain == usual } else { habitat.on.contains(terrain) }
        && (habitat.biomes.is_empty() || habitat.biomes.contains(&hex.content[Plane::Biome]))
}

/// For each extra whose habitats come from a mod and include this layer, whether the layer has their biomes and
/// ground. The built-in extras are left out, since no recipe is meant to grow them all.
fn first_stages(context: &PassContext<'_>) -> BTreeMap<usize, GrowthStage> {
    let rules = context.rules;
    let of_mods = rules.mods.iter().flat_map(|applied| &applied.with_habitats);
    let extras: BTreeSet<_> = of_mods.filter_map(|id| rules.extras.position(id.as_str())).collect();
    let mut stages = BTreeMap::new();
    if extras.is_empty() {
        return stages;
    }
    let floor =
        context.mesh.sites().filter(|site| context.draft.is(*site, HexFlags::HOLLOW, HexFlags::FIXED));
    let cells: BTreeSet<_> = floor.map(|site| context.draft.cells[site].index()).collect();
    for extra in extras {
        let habitats =
            rules.extras[extra].grows.iter().filter(|habitat| habitat.includes_layer(context.draft.id()));
        let stage = |habitat: &Habitat, hex: &HexKind| {
            if suits(context, habitat, hex) {
                GrowthStage::OnGround
            } else if habitat.biomes.is_empty() || habitat.biomes.contains(&hex.content[Plane::Biome]) {
                GrowthStage::InBiome
            } else {
                GrowthStage::OnLayer
            }
        };
        let kinds = || cells.iter().map(|cell| &context.draft.kind_table.kinds()[*cell]);
        if let Some(best) = habitats.flat_map(|habitat| kinds().map(move |hex| stage(habitat, hex))).max() {
            stages.insert(extra, best);
        }
    }
    stages
}

/// A hex gets at most one cover and one other thing, so that each can be seen.
pub(super) fn growth(context: &mut PassContext<'_>, pass: &Growth) -> Outcome {
    let (rules, mut reaches, mut niches) = (context.rules, BTreeMap::<&Id, (usize, u32)>::new(), Vec::new());
    for (number, extra) in rules.extras.iter().enumerate() {
        for habitat in extra.grows.iter().filter(|habitat| habitat.includes_layer(context.draft.id())) {
            if !context.draft.kind_table.kinds().iter().any(|kind| suits(context, habitat, kind)) {
                continue;
            }
            let named = habitat
                .near
                .iter()
                .map(|id| (id, true))
                .chain(habitat.away_from.iter().map(|id| (id, false)));
            let neighbours = named.map(|(id, is_wanted)| {
                let fresh = (reaches.len(), 0);
                let (map, reach) = reaches.entry(id).or_insert(fresh);
                *reach = habitat.reach.max(*reach);
                (*map, is_wanted)
            });
            niches.push(Niche {
                habitat,
                extra: number,
                is_cover: extra.look.shape == Shape::Cover,
                neighbours: neighbours.collect(),
            });
        }
    }
    let mut maps = vec![Vec::new(); reaches.len()];
    reaches.into_iter().for_each(|(id, (map, reach))| maps[map] = distances(context, id, reach));
    let by_cell: Vec<Vec<_>> = context
        .draft
        .kind_table
        .kinds()
        .iter()
        .map(|kind| niches.iter().filter(|it| suits(context, it.habitat, kind)).collect())
        .collect();
    let mut brushes: Vec<_> = rules.extras.iter().map(|extra| Brush::new(Plane::Extras, &extra.id)).collect();
    let (amount, lushness) = (2.0 * context.settings.growth * pass.amount, context.noise("lushness", 6.0, 1));
    let lives = |context: &PassContext<'_>, niche: &Niche<'_>, site: Site| {
        let is_placed = || match niche.habitat.place {
            Place::Anywhere => true,
            Place::Open => context.count_around(site, HexFlags::HOLLOW) == 6,
            Place::Narrow => context.count_around(site, HexFlags::ROCK) >= 3,
        };
        niche.neighbours.iter().all(|(map, is_wanted)| {
            maps[*map].get(site).is_some_and(|steps| u32::from(*steps) <= niche.habitat.reach) == *is_wanted
        }) && is_placed()
    };
    let mut stages = first_stages(context);
    for site in context.mesh.sites() {
        if !context.draft.is(site, HexFlags::HOLLOW, HexFlags::FIXED | HexFlags::OCCUPIED)
            || !context.world.is_canonical(site)
        {
            continue;
        }
        let (niches, dice) = (&by_cell[context.draft.cells[site].index()], context.dice.with(site as u64));
        if !stages.is_empty() {
            for niche in niches {
                if let Some(stage @ GrowthStage::OnGround) = stages.get_mut(&niche.extra)
                    && lives(context, niche, site)
                {
                    *stage = GrowthStage::InPlace;
                }
            }
        }
        // Covers spread in mats, where other things are dotted about.
        let mat =
            (0.5 + 1.3 * f64::from(lushness[site]) + 0.3 * (dice.with(0).roll() - 0.5)).clamp(0.0, 0.999);
        for (is_cover, mut roll) in [(true, mat), (false, dice.roll())] {
            let mut rivals = niches.iter().filter(|niche| niche.is_cover == is_cover);
            let winner = rivals.find(|niche| {
                roll -= if lives(context, niche, site) { amount * niche.habitat.chance } else { 0.0 };
                roll < 0.0
            });
            if let Some(niche) = winner {
                context.put(site, &mut brushes[niche.extra]);
                stages.entry(niche.extra).and_modify(|stage| *stage = GrowthStage::Grown);
            }
        }
    }
    if amount > 0.0 {
        for (extra, stage) in stages {
            let best = context.draft.growth.entry(extra).or_insert(stage);
            *best = stage.max(*best);
        }
    }
    context.outcome(if context.draft.hollow_count == 0 {
        NO_CAVES
    } else if niches.is_empty() {
        "no extra of the ruleset `grows` on this layer, in its biomes and on its terrains"
    } else {
        "the extras that could grow here found no hex to suit them; raise its `amount`"
    })
}
