//! Chambers from the peaks of noise, with warrens and pillars; and sealed pockets.

use crate::generate::layer_draft::Traits;
use crate::generate::notes::Outcome;
use crate::generate::pass_context::Work;
use crate::generate::pathfinding::Search;
use crate::generate::recipe::pass_kinds::{Caverns, Pockets};
use crate::generate::sampling::{Ranks, Values, part};
use crate::grid::Site;
use crate::id::Id;
use crate::map::{Class, Plane};

const SMALLEST_CHAMBER: usize = 7;
/// What the chambers take of the room that is left. Passages take the rest.
const CHAMBER_SHARE: f64 = 0.76;
/// The most of the hollow that loops may take.
const LOOP_SHARE: f64 = 0.14;

/// How much each hex wants to be hollow.
fn weakness(work: &Work<'_>, pass: &Caverns) -> Values {
    let (scale, stacking) = (work.stray("scale", pass.scale), work.settings.stacking as f32);
    let mut weakness = work.world.field(&pass.field).unwrap_or_else(|| {
        // Broad districts give one part of the map great halls, and leave another to the rock.
        let (rooms, districts) = (work.noise("chambers", scale, 1), work.noise("districts", scale * 3.0, 1));
        let shared = work.world.noise(work.world.dice.named("stacking"), 11.0, 1);
        let gain = 1.0 / (stacking * stacking + (1.0 - stacking) * (1.0 - stacking)).sqrt();
        let mixed = |((room, district), shared): ((f32, f32), f32)| {
            gain * ((0.9 * room + 0.42 * district) * (1.0 - stacking) + shared * stacking)
        };
        rooms.into_iter().zip(districts).zip(shared).map(mixed).collect()
    });
    let (pores, roughness) = (work.noise("pores", 3.4, 1), 0.7 * pass.roughness as f32);
    let is_floor = work.here.table.layer(work.here.layer).kind.floor;
    for (site, weakness) in weakness.iter_mut().enumerate() {
        let under_sea = is_floor && work.sea[site];
        let firm = work.here.is(site, Traits::FIRM, Traits::HOLLOW);
        *weakness += roughness * pores[site] - 0.09 * f32::from(under_sea) - 0.6 * f32::from(firm);
        *weakness += work.here.sketch.as_ref().map_or(0.0, |nearness| 0.7 * nearness[site]);
    }
    for site in work.mesh.sites().filter(|site| work.here.has(*site, Traits::HOLLOW)) {
        // What is there already is narrowed last, and a river wears galleries along its banks.
        weakness[site] += 1.0;
        if work.here.has(site, Traits::RIVER) {
            work.mesh.around(site).into_iter().for_each(|bank| weakness[bank] += 0.07);
        }
    }
    // A wall that ran along the map's edge would be as straight as it.
    let rim = work.mesh.sites().filter(|site| work.here.has(*site, Traits::RIM));
    let mut near: Vec<_> = rim.collect();
    let mut is_seen = vec![false; weakness.len()];
    for penalty in [0.4, 0.26, 0.15, 0.07, 0.02] {
        let around = near.into_iter().flat_map(|site| work.mesh.around(site));
        near = around
            .filter(|next| {
                !work.here.has(*next, Traits::RIM) && !std::mem::replace(&mut is_seen[*next], true)
            })
            .collect();
        near.iter().for_each(|site| weakness[*site] -= penalty);
    }
    weakness
}

pub(super) fn caverns(work: &mut Work<'_>, pass: &Caverns) -> Outcome {
    let (mut weakness, mut spade) = (weakness(work, pass), work.spade());
    let rock = work.sites_where(|site| work.is_free_rock(site));
    let (share, warrens) = (
        CHAMBER_SHARE * work.room() as f64 / rock.len().max(1) as f64,
        work.stray("warrens", pass.warrens).min(1.0),
    );
    let mut ranks = Ranks::of(&rock, |site| weakness[site]);
    // About a third of a shell is crawlway.
    let [wall, shell] =
        [1.0 - 0.6 * warrens, 1.0 + 1.2 * warrens].map(|part| ranks.floor_of_top(share * part));
    let crawls = (warrens > 0.0).then(|| work.noise("warrens", 3.4, 1));
    let is_crawl = |site: Site| {
        // The hexes along one side of a noise's zero line make a maze one hex wide.
        crawls.as_ref().is_some_and(|crawls| {
            crawls[site] > 0.0 && work.mesh.around(site).iter().any(|next| crawls[*next] <= 0.0)
        })
    };
    let is_open = |site: Site| weakness[site] >= wall || weakness[site] >= shell && is_crawl(site);
    let chambers = work.mesh.components(|site| work.is_free_rock(site) && is_open(site));
    let least = chambers.iter().map(<[_]>::len).max().unwrap_or_default().min(SMALLEST_CHAMBER);
    let (pillars, dice) = (0.16 * work.stray("pillars", pass.pillars), work.dice.named("pillars"));
    for chamber in chambers.iter().filter(|chamber| chamber.len() >= least) {
        for &site in chamber.iter().filter(|site| work.world.is_original(**site)) {
            let is_floor = |next: &Site| chambers.of(*next).is_some() && !work.here.has(*next, Traits::FIRM);
            if work.world.dice_at(dice, site).roll() < pillars && work.mesh.around(site).iter().all(is_floor)
            {
                work.mark(site, Traits::FIRM);
                work.world.orbit(site).for_each(|pillar| weakness[pillar] = -9.0);
            } else {
                work.dig([site], &mut spade);
            }
        }
    }
    // The smallest map needs a cave too, for the ways down to go through.
    if !work.mesh.sites().any(|site| work.here.has(site, Traits::PASSABLE)) {
        work.dig(
            rock.iter().copied().max_by(|one, other| weakness[*one].total_cmp(&weakness[*other])),
            &mut spade,
        );
    }
    let before = work.here.cells.clone();
    // The copies of a passage make loops of their own.
    work.join(part(work.here.target, LOOP_SHARE * work.settings.passages) / work.world.copies);
    // Passages are narrowed last too, and the rock between crawlways is widened last.
    for (site, weakness) in weakness.iter_mut().enumerate() {
        let is_warren = warrens > 0.0 && (shell..wall).contains(weakness);
        match work.here.has(site, Traits::HOLLOW) {
            true if is_warren || work.here.cells[site] != before[site] => *weakness += 0.5,
            false if is_warren => *weakness -= 0.15 * warrens as f32,
            _ => {}
        }
    }
    work.here.leaning = weakness;
    work.fit();
    work.outcome("earlier passes have used up the layer's hollow, or left no rock to dig")
}

pub(super) fn pockets(work: &mut Work<'_>, pass: &Pockets) -> Outcome {
    const TRIES: usize = 24;
    const LEAST_HOLLOW: usize = 60;
    const LARGEST: usize = 9;
    // They cannot be narrowed, so together they take no more than a tenth of the hollow.
    let most = (work.here.target / (10 * LARGEST * work.world.copies)).max(1);
    let wanted = work.count(pass.density, work.settings.pockets).min(most);
    // In a smaller cave, a pocket's walls would leave no room for the rest.
    if wanted == 0 || work.here.target < LEAST_HOLLOW {
        return Outcome::nothing(format!("the layer's hollow is smaller than {LEAST_HOLLOW} hexes"));
    }
    let (lottery, layer) = (work.lottery(&Id::NONE, |site| work.is_free_rock(site)), work.here.id().clone());
    let (mut spade, mut made) = (work.spade(), 0);
    for number in 0..(TRIES * wanted) as u64 {
        let dice = work.dice.with(number);
        let Some(centre) = lottery.draw(dice).filter(|_| made < wanted) else { break };
        let is_solid = |site: Site| work.mesh.around(site).iter().all(|next| work.is_free_rock(*next));
        let hardness =
            |site: Site| if is_solid(site) { 1 + dice.with(site as u64).below(5) as u8 } else { 0 };
        let pocket: Vec<_> = Search::new(work.mesh, centre, hardness)
            .map(|(site, _)| site)
            .take(LARGEST - 5 + dice.below(6))
            .collect();
        let is_near = |copy| pocket.iter().any(|site| work.mesh.distance(*site, copy) < 4);
        let meets_a_copy = pocket.iter().flat_map(|site| work.world.partners(*site)).any(is_near);
        if pocket.len() < 4 || !work.world.orbit(centre).all(is_solid) || meets_a_copy {
            continue;
        }
        work.dig(pocket.iter().copied(), &mut spade);
        if let Some(loot) = pass.loot.get(dice.named("loot").below(pass.loot.len())) {
            work.paint([centre], Plane::Resource, loot);
        }
        pocket
            .iter()
            .flat_map(|site| work.mesh.around(*site))
            .for_each(|site| work.mark(site, Traits::SEALED));
        work.world.orbit(centre).for_each(|site| {
            _ = work.place(Class::Intended, &crate::survey::UNREACHABLE.into(), &layer, site)
        });
        made += 1;
    }
    work.fit();
    Outcome::placed_or(made > 0, "it found no rock thick enough to seal a pocket in")
}
