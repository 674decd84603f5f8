//! Chambers from the peaks of noise, with warrens and pillars; and sealed pockets.

use crate::generate::layer_draft::HexFlags;
use crate::generate::notes::Outcome;
use crate::generate::pass_context::PassContext;
use crate::generate::recipe::pass_kinds::Caverns;
use crate::generate::sampling::{Quantiles, SiteValues, share_of};
use crate::grid::Site;

const SMALLEST_CHAMBER: usize = 7;
/// What the chambers take of the room that is left. Passages take the rest.
const CHAMBER_SHARE: f64 = 0.76;
/// The most of the hollow that loops may take.
const LOOP_SHARE: f64 = 0.14;

/// How much each hex wants to be hollow.
fn weakness(context: &PassContext<'_>, pass: &Caverns) -> SiteValues {
    let (scale, stacking) = (context.vary("scale", pass.scale), context.settings.stacking as f32);
    let mut weakness = context.world.field(&pass.field).unwrap_or_else(|| {
        // Broad districts give one part of the map great halls, and leave another to the rock.
        let (rooms, districts) =
            (context.noise("chambers", scale, 1), context.noise("districts", scale * 3.0, 1));
        let shared = context.world.noise(context.world.dice.named("stacking"), 11.0, 1);
        let gain = 1.0 / (stacking * stacking + (1.0 - stacking) * (1.0 - stacking)).sqrt();
        let mixed = |((room, district), shared): ((f32, f32), f32)| {
            gain * ((0.9 * room + 0.42 * district) * (1.0 - stacking) + shared * stacking)
        };
        rooms.into_iter().zip(districts).zip(shared).map(mixed).collect()
    });
    let (pores, roughness) = (context.noise("pores", 3.4, 1), 0.7 * pass.roughness as f32);
    let is_floor = context.draft.kind_table.layer(context.draft.index).kind.floor;
    for (site, weakness) in weakness.iter_mut().enumerate() {
        let under_sea = is_floor && context.sea[site];
        let firm = context.draft.is(site, HexFlags::FIRM, HexFlags::HOLLOW);
        *weakness += roughness * pores[site] - 0.09 * f32::from(under_sea) - 0.6 * f32::from(firm);
        *weakness += context.draft.sketch.as_ref().map_or(0.0, |nearness| 0.7 * nearness[site]);
    }
    for site in context.mesh.sites().filter(|site| context.draft.has(*site, HexFlags::HOLLOW)) {
        // What is there already is narrowed last, and a river wears galleries along its banks.
        weakness[site] += 1.0;
        if context.draft.has(site, HexFlags::RIVER) {
            context.mesh.around(site).into_iter().for_each(|bank| weakness[bank] += 0.07);
        }
    }
    // A wall that ran along the map's edge would be as straight as it.
    let rim = context.mesh.sites().filter(|site| context.draft.has(*site, HexFlags::RIM));
    let mut near: Vec<_> = rim.collect();
    let mut is_seen = vec![false; weakness.len()];
    for penalty in [0.4, 0.26, 0.15, 0.07, 0.02] {
        let around = near.into_iter().flat_map(|site| context.mesh.around(site));
        near = around
            .filter(|next| {
                !context.draft.has(*next, HexFlags::RIM) && !std::mem::replace(&mut is_seen[*next], true)
            })
            .collect();
        near.iter().for_each(|site| weakness[*site] -= penalty);
    }
    weakness
}

pub(super) fn caverns(context: &mut PassContext<'_>, pass: &Caverns) -> Outcome {
    let (mut weakness, mut dig_brush) = (weakness(context, pass), context.dig_brush());
    let rock = context.sites_where(|site| context.is_free_rock(site));
    let (share, warrens) = (
        CHAMBER_SHARE * context.remaining_hollow() as f64 / rock.len().max(1) as f64,
        context.vary("warrens", pass.warrens).min(1.0),
    );
    let mut ranks = Quantiles::of(&rock, |site| weakness[site]);
    // About a third of a shell is crawlway.
    let [wall, shell] =
        [1.0 - 0.6 * warrens, 1.0 + 1.2 * warrens].map(|part| ranks.threshold_of_top(share * part));
    let crawls = (warrens > 0.0).then(|| context.noise("warrens", 3.4, 1));
    let is_crawl = |site: Site| {
        // The hexes along one side of a noise's zero line make a maze one hex wide.
        crawls.as_ref().is_some_and(|crawls| {
            crawls[site] > 0.0 && context.mesh.around(site).iter().any(|next| crawls[*next] <= 0.0)
        })
    };
    let is_open = |site: Site| weakness[site] >= wall || weakness[site] >= shell && is_crawl(site);
    let chambers = context.mesh.components(|site| context.is_free_rock(site) && is_open(site));
    let least = chambers.iter().map(<[_]>::len).max().unwrap_or_default().min(SMALLEST_CHAMBER);
    let (pillars, dice) = (0.16 * context.vary("pillars", pass.pillars), context.dice.named("pillars"));
    for chamber in chambers.iter().filter(|chamber| chamber.len() >= least) {
        for &site in chamber.iter().filter(|site| context.world.is_canonical(**site)) {
            let is_floor =
                |next: &Site| chambers.of(*next).is_some() && !context.draft.has(*next, HexFlags::FIRM);
            if context.world.dice_at(dice, site).roll() < pillars
                && context.mesh.around(site).iter().all(is_floor)
            {
                context.mark(site, HexFlags::FIRM);
                context.world.all_copies(site).for_each(|pillar| weakness[pillar] = -9.0);
            } else {
                context.dig([site], &mut dig_brush);
            }
        }
    }
    // The smallest map needs a cave too, for the ways down to go through.
    if !context.mesh.sites().any(|site| context.draft.has(site, HexFlags::PASSABLE)) {
        context.dig(
            rock.iter().copied().max_by(|one, other| weakness[*one].total_cmp(&weakness[*other])),
            &mut dig_brush,
        );
    }
    let before = context.draft.cells.clone();
    // The copies of a passage make loops of their own.
    context.connect_caves(
        share_of(context.draft.hollow_target, LOOP_SHARE * context.settings.passages) / context.world.copies,
    );
    // Passages are narrowed last too, and the rock between crawlways is widened last.
    for (site, weakness) in weakness.iter_mut().enumerate() {
        let is_warren = warrens > 0.0 && (shell..wall).contains(weakness);
        match context.draft.has(site, HexFlags::HOLLOW) {
            true if is_warren || context.draft.cells[site] != before[site] => *weakness += 0.5,
            false if is_warren => *weakness -= 0.15 * warrens as f32,
            _ => {}
        }
    }
    context.draft.shape_field = weakness;
    context.fit_to_target();
    context.outcome("earlier passes have used up the layer's hollow, or left no rock to dig")
}
