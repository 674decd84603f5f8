//! Puts each extra where the ruleset says that it grows.

use std::collections::BTreeMap;

use crate::generate::recipe::passes::Growth;
use crate::generate::stratum::{Brush, Traits};
use crate::generate::work::Work;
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

/// How many steps each hex is from the terrain or ore `id`, as far as `reach`; past that, 255.
fn distances(work: &Work<'_>, id: &Id, reach: u32) -> Vec<u8> {
    let is_it = |kind: &HexKind| kind.content[Plane::Terrain] == *id || kind.content[Plane::Resource] == *id;
    let steps: Vec<_> =
        work.here.table.kinds().iter().map(|kind| if is_it(kind) { 0 } else { u8::MAX }).collect();
    let mut distances: Vec<_> = work.here.cells.iter().map(|cell| steps[cell.index()]).collect();
    let mut frontier = work.sites_where(|site| distances[site] == 0);
    for step in 1..=reach as u8 {
        let around = frontier.into_iter().flat_map(|site| work.mesh.around(site));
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

fn suits(work: &Work<'_>, habitat: &Habitat, hex: &HexKind) -> bool {
    let (terrain, usual) =
        (&hex.content[Plane::Terrain], &work.here.table.layers()[work.here.layer].kind.terrain);
    hex.content[Plane::State] == work.rules.siege.dug_state
        && hex.content[Plane::Extras].is_none()
        && if habitat.on.is_empty() { terrain == usual } else { habitat.on.contains(terrain) }
        && (habitat.biomes.is_empty() || habitat.biomes.contains(&hex.content[Plane::Biome]))
}

/// A hex gets at most one cover and one other thing, so that each can be seen.
pub(super) fn growth(work: &mut Work<'_>, pass: &Growth) {
    let (rules, mut reaches, mut niches) = (work.rules, BTreeMap::<&Id, (usize, u32)>::new(), Vec::new());
    for (number, extra) in rules.extras.iter().enumerate() {
        for habitat in extra.grows.iter().filter(|habitat| habitat.includes_layer(work.here.id())) {
            if !work.here.table.kinds().iter().any(|kind| suits(work, habitat, kind)) {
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
    reaches.into_iter().for_each(|(id, (map, reach))| maps[map] = distances(work, id, reach));
    let by_cell: Vec<Vec<_>> = work
        .here
        .table
        .kinds()
        .iter()
        .map(|kind| niches.iter().filter(|it| suits(work, it.habitat, kind)).collect())
        .collect();
    let mut brushes: Vec<_> = rules.extras.iter().map(|extra| Brush::new(Plane::Extras, &extra.id)).collect();
    let (amount, lushness) = (2.0 * work.settings.growth * pass.amount, work.noise("lushness", 6.0, 1));
    let lives = |work: &Work<'_>, niche: &Niche<'_>, site: Site| {
        let is_placed = || match niche.habitat.place {
            Place::Anywhere => true,
            Place::Open => work.count_around(site, Traits::HOLLOW) == 6,
            Place::Narrow => work.count_around(site, Traits::ROCK) >= 3,
        };
        niche
            .neighbours
            .iter()
            .all(|(map, is_wanted)| (u32::from(maps[*map][site]) <= niche.habitat.reach) == *is_wanted)
            && is_placed()
    };
    for site in work.mesh.sites() {
        if !work.here.is(site, Traits::HOLLOW, Traits::FIXED | Traits::TAKEN) || !work.world.is_original(site)
        {
            continue;
        }
        let (niches, dice) = (&by_cell[work.here.cells[site].index()], work.dice.with(site as u64));
        // Covers spread in mats, where other things are dotted about.
        let mat =
            (0.5 + 1.3 * f64::from(lushness[site]) + 0.3 * (dice.with(0).roll() - 0.5)).clamp(0.0, 0.999);
        for (is_cover, mut roll) in [(true, mat), (false, dice.roll())] {
            let mut rivals = niches.iter().filter(|niche| niche.is_cover == is_cover);
            let winner = rivals.find(|niche| {
                roll -= if lives(work, niche, site) { amount * niche.habitat.chance } else { 0.0 };
                roll < 0.0
            });
            winner.into_iter().for_each(|niche| work.put(site, &mut brushes[niche.extra]));
        }
    }
}
