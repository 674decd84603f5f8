//! Sealed pockets.

use crate::generate::layer_draft::HexFlags;
use crate::generate::notes::Outcome;
use crate::generate::pass_context::PassContext;
use crate::generate::pathfinding::CheapestFirst;
use crate::generate::recipe::pass_kinds::Pockets;
use crate::grid::Site;
use crate::id::Id;
use crate::map::{Class, Plane};

pub(super) fn pockets(context: &mut PassContext<'_>, pass: &Pockets) -> Outcome {
    const TRIES: usize = 24;
    const LEAST_HOLLOW: usize = 60;
    const LARGEST: usize = 9;
    // They cannot be narrowed, so together they take no more than a tenth of the hollow.
    let most = (context.draft.hollow_target / (10 * LARGEST * context.world.copies)).max(1);
    let wanted = context.wanted_count(pass.density, context.settings.pockets).min(most);
    // In a smaller cave, a pocket's walls would leave no room for the rest.
    if wanted == 0 || context.draft.hollow_target < LEAST_HOLLOW {
        return Outcome::nothing(format!("the layer's hollow is smaller than {LEAST_HOLLOW} hexes"));
    }
    let (picker, layer) =
        (context.site_picker(&Id::NONE, |site| context.is_free_rock(site)), context.draft.id().clone());
    let (mut dig_brush, mut made) = (context.dig_brush(), 0);
    for number in 0..(TRIES * wanted) as u64 {
        let dice = context.dice.with(number);
        let Some(centre) = picker.pick(dice).filter(|_| made < wanted) else { break };
        let is_solid = |site: Site| context.mesh.around(site).iter().all(|next| context.is_free_rock(*next));
        let hardness =
            |site: Site| if is_solid(site) { 1 + dice.with(site as u64).below(5) as u8 } else { 0 };
        let pocket: Vec<_> = CheapestFirst::new(context.mesh, centre, hardness)
            .map(|(site, _)| site)
            .take(LARGEST - 5 + dice.below(6))
            .collect();
        let is_near = |copy| pocket.iter().any(|site| context.mesh.distance(*site, copy) < 4);
        let meets_a_copy = pocket.iter().flat_map(|site| context.world.partners(*site)).any(is_near);
        if pocket.len() < 4 || !context.world.all_copies(centre).all(is_solid) || meets_a_copy {
            continue;
        }
        context.dig(pocket.iter().copied(), &mut dig_brush);
        if let Some(loot) = pass.loot.get(dice.named("loot").below(pass.loot.len())) {
            context.paint([centre], Plane::Resource, loot);
        }
        pocket
            .iter()
            .flat_map(|site| context.mesh.around(*site))
            .for_each(|site| context.mark(site, HexFlags::SEALED));
        context.world.all_copies(centre).for_each(|site| {
            _ = context.place_object(Class::Intended, &crate::survey::UNREACHABLE.into(), &layer, site)
        });
        made += 1;
    }
    context.fit_to_target();
    Outcome::placed_or(made > 0, "it found no rock thick enough to seal a pocket in")
}
