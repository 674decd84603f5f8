//! The `Lairs` pass: dens at the end of crooked crawlways, each with a few beasts and their loot. They belong to nobody.

use crate::dice::Dice;
use crate::generate::causes::FeatureKind;
use crate::generate::exclusion::Exclusion;
use crate::generate::generated_regions::MADE_ON;
use crate::generate::layer_draft::HexFlags;
use crate::generate::notes::{Obstacle, Outcome};
use crate::generate::outlines::blob;
use crate::generate::pass_context::PassContext;
use crate::generate::recipe::pass_kinds::Lairs;
use crate::grid::Site;
use crate::id::Id;
use crate::map::{Class, Plane};

const ATTEMPTS_PER_LAIR: usize = 120;
const SPACING: u32 = 12;
const MIN_DEN_SIZE: usize = 6;
const MAX_DEN_SIZE: usize = 14;
const MAX_BEASTS: usize = 3;

pub(super) fn lairs(context: &mut PassContext<'_>, pass: &Lairs) -> Outcome {
    // Dens cannot be narrowed, so together they take no more than a sixteenth of the hollow.
    let max_count = context.draft.new_hollow_target() / (16 * MAX_DEN_SIZE * context.world.copies);
    let wanted = context.wanted_count(pass.density, context.settings.lairs).min(max_count);
    let picker = context
        .site_picker(&Id::NONE, |site| context.is_free_ground(site) && context.touches(site, HexFlags::ROCK));
    let layer = context.draft.id().clone();
    let mut exclusion = Exclusion::new(context.mesh);
    let mut dig_brush = context.dig_brush();
    let mut made = 0;
    for attempt in 0..(ATTEMPTS_PER_LAIR * wanted) as u64 {
        let dice = context.dice.with(attempt);
        let Some(mouth) = picker.pick(dice).filter(|_| made < wanted) else { break };
        let Some([crawlway, den]) = lair_at(context, mouth, dice) else { continue };
        if !exclusion.try_reserve(context.world, den[0], SPACING) {
            continue;
        }
        for sites in [&crawlway, &den] {
            context.dig(sites.iter().copied(), &mut dig_brush);
            context.protect_walls(sites);
        }
        for &site in crawlway.iter().chain(&den) {
            context.mark(site, HexFlags::ANCHOR | HexFlags::OCCUPIED);
        }
        if let Some(loot) = pass.loot.get(dice.named("loot").below(pass.loot.len())) {
            context.paint(&den[den.len() - 1..], Plane::Resource, loot);
        }
        if let Some(beast) = pass.units.get(dice.named("beast").below(pass.units.len())) {
            let beds = den.iter().step_by(2).take(1 + dice.named("count").below(MAX_BEASTS));
            for copy in beds.flat_map(|bed| context.world.all_copies(*bed)) {
                let unit = context.place_object(Class::Unit, beast, &layer, copy);
                unit.properties.insert(MADE_ON.into(), layer.to_string().into());
                context.draft.guarded.insert(copy);
            }
        }
        context.draft.causes.add_feature(FeatureKind::Lair, den);
        made += 1;
    }
    let obstacle = if context.draft.hollow_count == 0 { Obstacle::NoCaves } else { Obstacle::NoRockForLair };
    let outcome = context.tally([made, wanted], ["lair", "lairs"], obstacle);
    context.fit_to_target();
    outcome
}

/// The crawlway from the floor at `mouth` and the den at its end, if the rock there is thick enough.
fn lair_at(context: &PassContext<'_>, mouth: Site, dice: Dice) -> Option<[Vec<Site>; 2]> {
    let mesh = context.mesh;
    let from = mesh.hex(mouth);
    let to = context.hex_at_distance(from, 5 + dice.named("depth").below(3) as u32, dice);
    let crawlway =
        context.winding_path(&[from, to], 1.0, dice, |site| site == mouth || context.is_free_rock(site));
    let is_solid = |site: Site| {
        context
            .world
            .all_copies(site)
            .all(|copy| mesh.around(copy).iter().all(|next| context.is_free_rock(*next)))
    };
    if !context.is_free_ground(mouth)
        || crawlway.len() < 5
        || !crawlway[3..].iter().all(|site| is_solid(*site))
    {
        return None;
    }
    let size = MIN_DEN_SIZE + dice.named("size").below(MAX_DEN_SIZE - MIN_DEN_SIZE + 1);
    let den = blob(mesh, crawlway[crawlway.len() - 1], size, dice, is_solid);
    (den.len() >= MIN_DEN_SIZE).then_some([crawlway, den])
}
