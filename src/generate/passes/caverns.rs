//! The `Caverns` pass: chambers where the rock is weakest, with crawlways and pillars, and the passages between them.
//!
//! After this pass a layer's caves are joined and have the size that the recipe asks for. The pass leaves its field of
//! weakness in the draft, so that later passes can restore both.

use crate::generate::fields::holds;
use crate::generate::layer_draft::HexFlags;
use crate::generate::notes::{Obstacle, Outcome};
use crate::generate::pass_context::PassContext;
use crate::generate::recipe::pass_kinds::Caverns;
use crate::generate::sampling::{Quantiles, SiteValues, share_of};
use crate::generate::seams::blend_into_fixed;
use crate::grid::{Components, Site};

const MIN_CHAMBER_SIZE: usize = 7;
/// The share of the remaining hollow that the chambers take. Passages take the rest.
const CHAMBER_SHARE: f64 = 0.76;
/// How much `CHAMBER_SHARE` is reduced for each further hex of passage width.
const SHARE_PER_WIDTH: f64 = 0.08;
/// How much more a hex costs to dig where the pass's `along` is 0 than where it is 1.
const COST_OFF_RIDGE: f32 = 5.0;
/// The greatest share of the hollow that loops may take.
const MAX_LOOP_SHARE: f64 = 0.14;
/// The weakness of a pillar. It is so low that the caves are widened everywhere else first.
const PILLAR_WEAKNESS: f32 = -9.0;

pub(super) fn caverns(context: &mut PassContext<'_>, pass: &Caverns) -> Outcome {
    let mut weakness = rock_weakness(context, pass);
    let rock = context.sites_where(|site| context.is_free_rock(site));
    let chamber_share = CHAMBER_SHARE - SHARE_PER_WIDTH * (pass.passage_width - 1.0) - pass.trunks / 2.0;
    let share = chamber_share * context.remaining_hollow() as f64 / rock.len().max(1) as f64;
    let warrens = context.vary("warrens", pass.warrens).min(1.0);

    // Rock above the first threshold is chamber. The shell between the two is warren, of which about a third is dug.
    let mut quantiles = Quantiles::of(&rock, |site| weakness[site]);
    let chamber_threshold = quantiles.threshold_of_top(share * (1.0 - 0.6 * warrens));
    let warren_threshold = quantiles.threshold_of_top(share * (1.0 + 1.2 * warrens));
    if context.settings.blend {
        blend_into_fixed(context, &mut weakness, HexFlags::HOLLOW, chamber_threshold.clamp(-9.0, 9.0));
    }
    let maze = (warrens > 0.0).then(|| context.noise("warrens", 3.4, 1));
    let is_crawlway = |site: Site| {
        // The hexes along one side of a noise's zero line make a maze that is one hex wide.
        maze.as_ref().is_some_and(|maze| {
            maze[site] > 0.0 && context.mesh.around(site).iter().any(|next| maze[*next] <= 0.0)
        })
    };
    let is_open = |site: Site| {
        weakness[site] >= chamber_threshold || (weakness[site] >= warren_threshold && is_crawlway(site))
    };
    let chambers = context.mesh.components(|site| context.is_free_rock(site) && is_open(site));
    dig_chambers(context, pass, &chambers, &mut weakness);

    // Even the smallest map needs a cave, so that the connections to lower layers have something to go through.
    if !context.mesh.sites().any(|site| context.draft.has(site, HexFlags::PASSABLE)) {
        let weakest = rock.iter().copied().max_by(|one, other| weakness[*one].total_cmp(&weakness[*other]));
        context.dig(weakest, &mut context.dig_brush());
    }

    let before_passages = context.draft.cells.clone();
    // The copies of a passage make loops of their own, so a symmetric world needs fewer.
    let loop_budget = share_of(context.hollow_to_share_out(), MAX_LOOP_SHARE * context.settings.passages);
    let trunk_budget = share_of(context.hollow_to_share_out(), pass.trunks / (pass.passage_width + 1.0));
    let passages = context.connect_caves_by(
        &digging_costs(context, pass),
        loop_budget / context.world.copies,
        trunk_budget,
    );
    if pass.passage_width > 1.0 {
        context.draft.passage_width = pass.passage_width;
        for passage in &passages {
            context.widen_passage(passage);
        }
        // Passages cross the hardest rock, and would otherwise be the first to be narrowed again.
        for site in context.mesh.sites().filter(|site| context.draft.cells[*site] != before_passages[*site]) {
            weakness[site] = weakness[site].max(chamber_threshold.min(9.0) - 0.3);
        }
    }

    // Passages and crawlways are narrowed last, and the rock between crawlways is widened last.
    for (site, weakness) in weakness.iter_mut().enumerate() {
        let is_warren = warrens > 0.0 && (warren_threshold..chamber_threshold).contains(weakness);
        if context.draft.has(site, HexFlags::HOLLOW) {
            if is_warren || context.draft.cells[site] != before_passages[site] {
                *weakness += 0.5;
            }
        } else if is_warren {
            *weakness -= 0.15 * warrens as f32;
        }
    }
    context.set_shape_field(weakness);
    context.fit_to_target();
    context.outcome(Obstacle::NoHollowForCaverns)
}

/// The cost of digging a passage through each hex. A wider passage needs wider bends, if it is not to look straight.
fn digging_costs(context: &PassContext<'_>, pass: &Caverns) -> Vec<u8> {
    let mut costs = context.winding_costs(6.0 * pass.passage_width);
    for (cost, value) in costs.iter_mut().zip(context.formula("along").unwrap_or_default()) {
        *cost += (COST_OFF_RIDGE * (1.0 - value.clamp(0.0, 1.0))) as u8;
    }
    costs
}

/// Digs the chambers that are large enough, and leaves pillars in them.
fn dig_chambers(context: &mut PassContext<'_>, pass: &Caverns, chambers: &Components, weakness: &mut [f32]) {
    let world = context.world;
    let min_size = chambers.iter().map(<[_]>::len).max().unwrap_or_default().min(MIN_CHAMBER_SIZE);
    let pillar_chance = 0.16 * context.vary("pillars", pass.pillars);
    let dice = context.dice.named("pillars");
    let mut dig_brush = context.dig_brush();
    for chamber in chambers.iter().filter(|chamber| chamber.len() >= min_size) {
        for &site in chamber.iter().filter(|site| world.is_canonical(**site)) {
            let is_floor =
                |next: &Site| chambers.of(*next).is_some() && !context.draft.has(*next, HexFlags::FIRM);
            if world.dice_at(dice, site).roll() < pillar_chance
                && context.mesh.around(site).iter().all(is_floor)
            {
                context.mark(site, HexFlags::FIRM);
                for pillar in world.all_copies(site) {
                    weakness[pillar] = PILLAR_WEAKNESS;
                }
            } else {
                context.dig([site], &mut dig_brush);
            }
        }
    }
}

/// How readily each hex becomes hollow.
fn rock_weakness(context: &PassContext<'_>, pass: &Caverns) -> SiteValues {
    let draft = &*context.draft;
    let mut weakness = context.field(&pass.field).unwrap_or_else(|| chamber_noise(context, pass));
    context.favour(&mut weakness);
    let pores = context.noise("pores", 3.4, 1);
    let roughness = 0.7 * pass.roughness as f32;
    let is_floor = draft.layer_kind().floor;
    for (site, weakness) in weakness.iter_mut().enumerate() {
        let is_under_sea = is_floor && context.is_sea[site];
        let is_firm = draft.is(site, HexFlags::FIRM, HexFlags::HOLLOW);
        *weakness += roughness * pores[site] - 0.09 * f32::from(is_under_sea) - 0.6 * f32::from(is_firm);
        *weakness += draft.sketch.as_ref().map_or(0.0, |nearness| 0.7 * nearness[site]);
    }
    for site in context.mesh.sites().filter(|site| draft.has(*site, HexFlags::HOLLOW)) {
        // Existing hollows are narrowed last, and a river wears galleries along its banks.
        weakness[site] += 1.0;
        if draft.has(site, HexFlags::RIVER) {
            for bank in context.mesh.around(site) {
                weakness[bank] += 0.07;
            }
        }
    }
    strengthen_near_rim(context, &mut weakness);
    weakness
}

/// The weakness of the rock when the pass names no field. The setting `stacking` mixes in noise that all layers share.
fn chamber_noise(context: &PassContext<'_>, pass: &Caverns) -> SiteValues {
    let scale = context.vary("scale", pass.scale);
    let stacking = context.settings.stacking as f32;
    let rooms = context.noise("chambers", scale, 1);
    // Broad districts give one part of the map great halls, and leave another part to the rock.
    let districts = context.noise("districts", scale * 3.0, 1);
    let shared = context.world.noise(context.world.dice.named("stacking"), 11.0, 1);
    let gain = 1.0 / (stacking * stacking + (1.0 - stacking) * (1.0 - stacking)).sqrt();
    let great_halls = context.formula("great_halls");
    let mix = |site: Site| {
        if great_halls.is_some_and(|set| holds(set[site])) {
            return 0.35 * rooms[site] + 1.1 * districts[site] + 0.5 * stacking * shared[site];
        }
        gain * ((0.9 * rooms[site] + 0.42 * districts[site]) * (1.0 - stacking) + shared[site] * stacking)
    };
    context.mesh.sites().map(mix).collect()
}

/// Keeps chambers away from the map's edge, along which their walls would be straight.
fn strengthen_near_rim(context: &PassContext<'_>, weakness: &mut [f32]) {
    let mut ring = context.sites_where(|site| context.draft.has(site, HexFlags::RIM));
    let mut is_seen = vec![false; weakness.len()];
    for penalty in [0.4, 0.26, 0.15, 0.07, 0.02] {
        for site in std::mem::take(&mut ring) {
            for next in context.mesh.around(site) {
                if !context.draft.has(next, HexFlags::RIM) && !is_seen[next] {
                    is_seen[next] = true;
                    weakness[next] -= penalty;
                    ring.push(next);
                }
            }
        }
    }
}
