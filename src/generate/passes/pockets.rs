//! The `Pockets` pass: small chambers that are sealed in the rock on purpose, with loot in them.
//!
//! No later pass digs into a pocket or its wall. Each pocket gets a mark that tells the validators that it is meant to
//! be unreachable.

use crate::dice::Dice;
use crate::generate::layer_draft::HexFlags;
use crate::generate::notes::{Obstacle, Outcome};
use crate::generate::pass_context::PassContext;
use crate::generate::recipe::pass_kinds::Pockets;
use crate::grid::{CheapestFirst, Site};
use crate::id::Id;
use crate::map::{Class, Plane};
use crate::survey::UNREACHABLE;

const ATTEMPTS_PER_POCKET: usize = 24;
/// A layer with fewer hollow hexes gets no pockets, since their walls would leave no room for the other caves.
const MIN_HOLLOW: usize = 60;
const MIN_SIZE: usize = 4;
const MAX_SIZE: usize = 9;

pub(super) fn pockets(context: &mut PassContext<'_>, pass: &Pockets) -> Outcome {
    // Pockets cannot be narrowed, so together they take no more than a tenth of the hollow.
    let max_count = (context.draft.hollow_target / (10 * MAX_SIZE * context.world.copies)).max(1);
    let wanted = context.wanted_count(pass.density, context.settings.pockets).min(max_count);
    if wanted == 0 || context.draft.hollow_target < MIN_HOLLOW {
        return Outcome::Nothing(Obstacle::TooSmallForPockets { min_hollow: MIN_HOLLOW });
    }
    let picker = context.site_picker(&Id::NONE, |site| context.is_free_rock(site));
    let layer = context.draft.id().clone();
    let mut dig_brush = context.dig_brush();
    let mut made = 0;
    for attempt in 0..(ATTEMPTS_PER_POCKET * wanted) as u64 {
        let dice = context.dice.with(attempt);
        let Some(centre) = picker.pick(dice) else { break };
        let Some(pocket) = pocket_around(context, centre, dice) else { continue };
        context.dig(pocket.iter().copied(), &mut dig_brush);
        if let Some(loot) = pass.loot.get(dice.named("loot").below(pass.loot.len())) {
            context.paint(&[centre], Plane::Resource, loot);
        }
        context.mark_around(&pocket, HexFlags::SEALED);
        for copy in context.world.all_copies(centre) {
            context.place_object(Class::Intended, &UNREACHABLE.into(), &layer, copy);
        }
        made += 1;
        if made == wanted {
            break;
        }
    }
    let outcome = context.tally([made, wanted], ["pocket", "pockets"], Obstacle::RockTooThin);
    context.fit_to_target();
    outcome
}

/// The sites of a pocket, if there is enough solid rock around `centre` and its copies.
fn pocket_around(context: &PassContext<'_>, centre: Site, dice: Dice) -> Option<Vec<Site>> {
    let is_solid = |site: Site| context.mesh.around(site).iter().all(|next| context.is_free_rock(*next));
    let hardness = |site: Site| if is_solid(site) { 1 + dice.with(site as u64).below(5) as u8 } else { 0 };
    let size = MIN_SIZE + dice.below(MAX_SIZE - MIN_SIZE + 1);
    let pocket: Vec<_> =
        CheapestFirst::new(context.mesh, centre, hardness).map(|(site, _)| site).take(size).collect();
    let is_near = |copy| pocket.iter().any(|site| context.mesh.distance(*site, copy) < 4);
    let meets_a_copy = pocket.iter().flat_map(|site| context.world.partners(*site)).any(is_near);
    let fits = pocket.len() >= MIN_SIZE && context.world.all_copies(centre).all(is_solid) && !meets_a_copy;
    fits.then_some(pocket)
}
