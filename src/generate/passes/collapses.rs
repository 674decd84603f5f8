//! The `Collapses` pass: rubble in narrow tunnels. The rubble stays only where there is a path round it.

use crate::generate::exclusion::Exclusion;
use crate::generate::layer_draft::{Brush, HexFlags};
use crate::generate::notes::{Obstacle, Outcome};
use crate::generate::pass_context::{NEUTRAL_SETTING, PassContext};
use crate::generate::recipe::pass_kinds::Collapses;
use crate::grid::Site;
use crate::id::Id;
use crate::map::Plane;

/// A layer has at most one collapse for this many hexes. Rubble is not hollow, so more collapses would leave the layer
/// short of its target.
const MIN_HEXES_PER_COLLAPSE: usize = 500;
const SPACING: u32 = 8;

pub(super) fn collapses(context: &mut PassContext<'_>, pass: &Collapses) -> Outcome {
    let is_narrow_tunnel = |site: Site| {
        let openings = context.mesh.ring(site, |next| context.draft.has(next, HexFlags::HOLLOW));
        openings.count() == 2
            && openings.arcs() == 2
            && context.can_cover(site, HexFlags::WATER | HexFlags::HOT)
    };
    let picker =
        context.site_picker(&Id::NONE, |site| context.is_free_ground(site) && is_narrow_tunnel(site));
    let max_count = context.draft.free_count / MIN_HEXES_PER_COLLAPSE / context.world.copies;
    let wanted = context.wanted_count(pass.density, NEUTRAL_SETTING).min(max_count);
    let mut exclusion = Exclusion::new(context.mesh);
    let centres: Vec<_> = (0..3 * wanted as u64)
        .filter_map(|attempt| picker.pick(context.dice.with(attempt)))
        .filter(|site| exclusion.try_reserve(context.world, *site, SPACING))
        .take(wanted)
        .collect();
    let mut sites = Vec::new();
    for &site in &centres {
        // A collapse is two hexes long if the tunnel is.
        if let Some(next) = context.mesh.around(site).into_iter().find(|next| is_narrow_tunnel(*next)) {
            sites.push(next);
        }
        sites.push(site);
    }
    let has_caves = context.draft.hollow_count > 0;
    let rubble = Brush::new(Plane::State, &context.rules.siege.rubble_state);
    if !context.obstruct_with(sites, rubble) && !centres.is_empty() {
        return Outcome::Nothing(Obstacle::NoDetour);
    }
    let made = centres.iter().filter(|site| !context.draft.has(**site, HexFlags::HOLLOW)).count();
    let obstacle = if !has_caves {
        Obstacle::NoCaves
    } else if wanted == 0 {
        Obstacle::TooSmallForCollapses
    } else if made == centres.len() {
        Obstacle::NoNarrowTunnel
    } else {
        Obstacle::NoDetour
    };
    context.tally([made, wanted], ["collapse", "collapses"], obstacle)
}
