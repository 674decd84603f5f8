//! Round places in the open.

use crate::generate::layer_draft::Brush;
use crate::generate::notes::{NO_CAVES, Outcome};
use crate::generate::pass_context::{Exclusion, PassContext};
use crate::generate::recipe::pass_kinds::Landmarks;
use crate::grid::{Hex, Site};
use crate::id::Id;
use crate::map::Plane;

const TRIES: usize = 30;

pub(super) fn landmarks(context: &mut PassContext<'_>, pass: &Landmarks) -> Outcome {
    let [core, ring] = [&pass.terrain, &pass.ring].map(|id| Brush::new(Plane::Terrain, id));
    let foes = PassContext::incompatible_with(context.draft.flags_of(&core) | context.draft.flags_of(&ring));
    let (wanted, picker) = (
        context.wanted_count(pass.density, 0.5),
        context.site_picker(&Id::NONE, |site| context.is_free_ground(site)),
    );
    let extent = pass.radius + if pass.ring.is_none() { 1 } else { 3 };
    // It would be all of so small a cave.
    if context.draft.hollow_count <= Hex::range_count(extent) as usize {
        return Outcome::nothing(if context.draft.hollow_count == 0 {
            NO_CAVES
        } else {
            "the caves are smaller than one landmark"
        });
    }
    let (mut exclusion, mut cores, mut rings) = (Exclusion::new(context.mesh), Vec::new(), Vec::new());
    let draws = (0..(TRIES * wanted) as u64).filter_map(|number| picker.pick(context.dice.with(number)));
    let is_open = |centre: &Site| {
        context.mesh.within(*centre, extent.min(pass.radius + 2)).all(|site| context.can_cover(site, foes))
    };
    for centre in draws
        .filter(is_open)
        .filter(|site| exclusion.try_reserve(context.world, *site, 2 * extent + 4))
        .take(wanted)
    {
        let (middle, dice) = (context.mesh.hex(centre), context.dice.with(centre as u64));
        // The outermost hexes are ragged.
        let is_built = |hex: &Hex| {
            hex.unsigned_distance_to(middle) < pass.radius.max(1)
                || dice.with(hex.x as u64).with(hex.y as u64).roll() < 0.65
        };
        cores.extend(middle.range(pass.radius).filter(is_built).filter_map(|hex| context.mesh.site(hex)));
        let around = middle.ring(extent).step_by(2).filter_map(|hex| context.mesh.site(hex));
        rings.extend(around.filter(|site| !pass.ring.is_none() && context.can_cover(*site, foes)));
    }
    let cause = if cores.is_empty() {
        let width = 2 * extent.min(pass.radius + 2) + 1;
        format!(
            "it found no bare floor {width} hexes across; lower its `radius`, or raise the `scale` of Caverns"
        )
    } else {
        "it would have cut off a part of the cave, or broken the `water_cap`".into()
    };
    let has_cores = context.obstruct_with(cores, core);
    let has_rings = context.obstruct_with(rings, ring);
    Outcome::placed_or(has_cores || has_rings, &cause)
}
