//! The `Landmarks` pass: round places in open chambers, such as towns and pits, each with an optional ring around it.

use crate::generate::exclusion::Exclusion;
use crate::generate::layer_draft::Brush;
use crate::generate::notes::{Obstacle, Outcome};
use crate::generate::pass_context::{NEUTRAL_SETTING, PassContext};
use crate::generate::recipe::pass_kinds::Landmarks;
use crate::grid::Hex;
use crate::id::Id;
use crate::map::Plane;

const ATTEMPTS_PER_LANDMARK: usize = 30;

pub(super) fn landmarks(context: &mut PassContext<'_>, pass: &Landmarks) -> Outcome {
    let has_ring = !pass.ring.is_none();
    let outer_radius = pass.radius + if has_ring { 3 } else { 1 };
    if context.draft.hollow_count == 0 {
        return Outcome::Nothing(Obstacle::NoCaves);
    }
    if context.draft.hollow_count <= Hex::range_count(outer_radius) as usize {
        return Outcome::Nothing(Obstacle::TooSmallForLandmark);
    }
    let mesh = context.mesh;
    let core_brush = Brush::new(Plane::Terrain, &pass.terrain);
    let ring_brush = Brush::new(Plane::Terrain, &pass.ring);
    let incompatible =
        (context.draft.flags_of(&core_brush) | context.draft.flags_of(&ring_brush)).incompatible();
    // A ring may be broken by walls, but all ground inside it must be open.
    let open_radius = outer_radius.min(pass.radius + 2);
    let wanted = context.wanted_count(pass.density, NEUTRAL_SETTING);
    let picker = context.site_picker(&Id::NONE, |site| context.is_free_ground(site));
    let mut exclusion = Exclusion::new(mesh);
    let centres = (0..(ATTEMPTS_PER_LANDMARK * wanted) as u64)
        .filter_map(|attempt| picker.pick(context.dice.with(attempt)))
        .filter(|centre| mesh.within(*centre, open_radius).all(|site| context.can_cover(site, incompatible)))
        .filter(|centre| exclusion.try_reserve(context.world, *centre, 2 * outer_radius + 4))
        .take(wanted);
    let mut core_sites = Vec::new();
    let mut ring_sites = Vec::new();
    let mut made = 0;
    for centre in centres {
        made += 1;
        let middle = mesh.hex(centre);
        let dice = context.dice.with(centre as u64);
        // Some of the outermost hexes are left out, which makes the edge ragged.
        let is_built = |hex: &Hex| {
            hex.unsigned_distance_to(middle) < pass.radius.max(1)
                || dice.with(hex.x as u64).with(hex.y as u64).roll() < 0.65
        };
        core_sites.extend(middle.range(pass.radius).filter(is_built).filter_map(|hex| mesh.site(hex)));
        if has_ring {
            let ring = middle.ring(outer_radius).step_by(2).filter_map(|hex| mesh.site(hex));
            ring_sites.extend(ring.filter(|site| context.can_cover(*site, incompatible)));
        }
    }
    let placed_cores = context.obstruct_with(core_sites, core_brush);
    let placed_rings = context.obstruct_with(ring_sites, ring_brush);
    if made > 0 && !placed_cores && !placed_rings {
        return Outcome::Nothing(Obstacle::LandmarkRejected);
    }
    let obstacle = Obstacle::NoFloorForLandmark { width: 2 * open_radius + 1 };
    context.tally([made, wanted], ["landmark", "landmarks"], obstacle)
}
