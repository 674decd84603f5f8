//! Villages.

use crate::generate::layer_draft::HexFlags;
use crate::generate::notes::Outcome;
use crate::generate::pass_context::{Exclusion, PassContext};
use crate::generate::recipe::pass_kinds::Villages;
use crate::grid::Site;
use crate::id::Id;
use crate::map::Plane;

pub(super) fn is_habitable(context: &PassContext<'_>, site: Site) -> bool {
    context.draft.is(site, HexFlags::PASSABLE, HexFlags::OUT_OF_BOUNDS | HexFlags::HIGH | HexFlags::OCCUPIED)
        && context.draft.hex(site).terrain.is_some_and(|terrain| !context.rules.terrains[terrain].no_cities)
}

pub(super) fn villages(context: &mut PassContext<'_>, pass: &Villages) -> Outcome {
    let most = context
        .rules
        .extras
        .find(pass.extra.as_str())
        .and_then(|extra| extra.most)
        .map_or(usize::MAX, |most| most as usize);
    let kinds: Vec<_> =
        context.draft.kind_table.kinds().iter().map(|kind| kind.has_extra(&pass.extra)).collect();
    let standing = context.draft.cells.iter().filter(|cell| kinds[cell.index()]).count();
    let wanted =
        context.wanted_count(pass.density, 0.5).min(most.saturating_sub(standing) / context.world.copies);
    let (picker, mut exclusion) =
        (context.site_picker(&Id::NONE, |site| is_habitable(context, site)), Exclusion::new(context.mesh));
    let draws = (0..4 * wanted as u64).filter_map(|number| picker.pick(context.dice.with(number)));
    let sites: Vec<_> =
        draws.filter(|site| exclusion.try_reserve(context.world, *site, 5)).take(wanted).collect();
    context.paint(sites, Plane::Extras, &pass.extra);
    if most.saturating_sub(standing) < context.world.copies {
        context.outcome(&format!("the ruleset allows a map at most {most} of {:?}", pass.extra))
    } else {
        context.outcome("it found no free lowland on which a city could stand")
    }
}
