//! The `Villages` pass: villages that lie well apart on lowland, up to the ruleset's limit for one map.

use crate::generate::exclusion::Exclusion;
use crate::generate::layer_draft::HexFlags;
use crate::generate::notes::{Obstacle, Outcome};
use crate::generate::pass_context::{NEUTRAL_SETTING, PassContext};
use crate::generate::recipe::pass_kinds::Villages;
use crate::grid::Site;
use crate::id::Id;
use crate::map::Plane;

const SPACING: u32 = 5;

/// Whether the hex is free lowland on which a city could stand.
pub(super) fn is_habitable(context: &PassContext<'_>, site: Site) -> bool {
    context.draft.is(site, HexFlags::PASSABLE, HexFlags::OUT_OF_BOUNDS | HexFlags::HIGH | HexFlags::OCCUPIED)
        && context.draft.hex(site).terrain.is_some_and(|terrain| !context.rules.terrains[terrain].no_cities)
}

pub(super) fn villages(context: &mut PassContext<'_>, pass: &Villages) -> Outcome {
    let limit = context.rules.extras.find(pass.extra.as_str()).and_then(|extra| extra.most);
    let max = limit.map_or(usize::MAX, |limit| limit as usize);
    let has_village: Vec<_> =
        context.draft.kind_table.kinds().iter().map(|kind| kind.has_extra(&pass.extra)).collect();
    let existing = context.draft.cells.iter().filter(|cell| has_village[cell.index()]).count();
    let allowed_per_copy = max.saturating_sub(existing) / context.world.copies;
    let wanted = context.wanted_count(pass.density, NEUTRAL_SETTING).min(allowed_per_copy);
    let picker = context.site_picker(&Id::NONE, |site| is_habitable(context, site));
    let mut exclusion = Exclusion::new(context.mesh);
    let sites: Vec<_> = (0..4 * wanted as u64)
        .filter_map(|attempt| picker.pick(context.dice.with(attempt)))
        .filter(|site| exclusion.try_reserve(context.world, *site, SPACING))
        .take(wanted)
        .collect();
    context.paint(&sites, Plane::Extras, &pass.extra);
    let obstacle = if allowed_per_copy == 0 {
        Obstacle::ExtraLimitReached { extra: pass.extra.clone(), max }
    } else {
        Obstacle::NoLandForVillages
    };
    context.tally([sites.len(), wanted], ["village", "villages"], obstacle)
}
