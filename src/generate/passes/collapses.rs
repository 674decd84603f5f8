//! Collapsed tunnels.

use crate::generate::layer_draft::{Brush, HexFlags};
use crate::generate::notes::{NO_CAVES, Outcome};
use crate::generate::pass_context::{Exclusion, PassContext};
use crate::generate::recipe::pass_kinds::Collapses;
use crate::grid::Site;
use crate::id::Id;
use crate::map::Plane;

pub(super) fn collapses(context: &mut PassContext<'_>, pass: &Collapses) -> Outcome {
    /// Rubble is not hollow, so much of it would leave the layer short.
    const MAX_SHARE: usize = 250;
    let is_tunnel = |site: Site| {
        let ways = context.mesh.ring(site, |next| context.draft.has(next, HexFlags::HOLLOW));
        (ways.count(), ways.arcs()) == (2, 2) && context.can_cover(site, HexFlags::WATER | HexFlags::HOT)
    };
    let picker = context.site_picker(&Id::NONE, |site| context.is_free_ground(site) && is_tunnel(site));
    let wanted = context
        .wanted_count(pass.density, 0.5)
        .min(context.draft.free_count / MAX_SHARE / 2 / context.world.copies);
    let mut exclusion = Exclusion::new(context.mesh);
    let draws = (0..3 * wanted as u64).filter_map(|number| picker.pick(context.dice.with(number)));
    let falls = draws.filter(|site| exclusion.try_reserve(context.world, *site, 8)).take(wanted);
    let falls: Vec<_> = falls
        .flat_map(|site| {
            context.mesh.around(site).into_iter().find(|next| is_tunnel(*next)).into_iter().chain([site])
        })
        .collect();
    let cause = if context.draft.hollow_count == 0 {
        NO_CAVES
    } else if wanted == 0 {
        "the layer is too small to spare any tunnel"
    } else if falls.is_empty() {
        "it found no tunnel one hex wide"
    } else {
        "the tunnels that it drew have no way round; raise its `density` or the setting `passages`"
    };
    let rubble = Brush::new(Plane::State, &context.rules.siege.rubble_state);
    Outcome::placed_or(context.obstruct_with(falls, rubble), cause)
}
