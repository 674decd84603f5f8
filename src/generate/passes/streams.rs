//! The `Streams` pass: rivers on the surface.
//!
//! A river rises in the hills and takes the easiest path, through lakes, to the sea or to another river. It never runs
//! uphill: a river that would have to climb rises below the climb instead. Its whole course lies within the mask.

use super::seas_and_ranges::MAX_LAKE_SIZE;
use crate::generate::causes::FeatureKind;
use crate::generate::layer_draft::HexFlags;
use crate::generate::notes::{Obstacle, Outcome};
use crate::generate::pass_context::{NEUTRAL_SETTING, PassContext};
use crate::generate::recipe::pass_kinds::Streams;
use crate::generate::sampling::share_of;
use crate::grid::{DistanceField, Site};
use crate::id::Id;
use crate::map::{HexKind, Plane};
use crate::rules::Rules;

const MIN_LENGTH: usize = 5;
/// Each river is the longest of the courses from this many springs.
const SPRING_CANDIDATES: u64 = 3;
const LOWLAND: u8 = 0;
const HILLS: u8 = 1;
/// The highest level that a hex can have. The limit keeps the cost of every hex within a byte.
const MAX_LEVEL: u32 = 4;
const COST_PER_LEVEL: u8 = 40;

/// The height of a kind of hex in levels, or `None` if no river runs over it. Rivers avoid terrains that allow no
/// cities, such as ice.
pub(super) fn level_of(kind: &HexKind, rules: &Rules) -> Option<u8> {
    let terrain = &rules.terrains[kind.terrain?];
    (!terrain.no_cities)
        .then(|| (terrain.defence_bonus / rules.generator.hill_defence_bonus).min(MAX_LEVEL) as u8)
}

pub(super) fn streams(context: &mut PassContext<'_>, pass: &Streams) -> Outcome {
    let mesh = context.mesh;
    let draft = &*context.draft;
    let levels_by_cell: Vec<_> =
        draft.kind_table.kinds().iter().map(|kind| level_of(kind, context.rules)).collect();
    let level = |site: Site| levels_by_cell[draft.cells[site].index()];

    // If all waters are as small as lakes, the largest serve as the sea.
    let waters = mesh.components(|site| draft.has(site, HexFlags::WATER));
    let min_sea_size = waters.iter().map(<[_]>::len).max().unwrap_or_default().min(MAX_LAKE_SIZE + 1);
    let seas = waters.iter().filter(|body| body.len() >= min_sea_size).flatten().map(|site| (*site, 0));
    let costs = context.winding_costs(7.0);
    let basins = DistanceField::new(mesh, seas, u32::MAX, |site| {
        if draft.has(site, HexFlags::WATER) {
            1
        } else if draft.has(site, HexFlags::FIXED) {
            0
        } else {
            level(site).map_or(0, |level| costs[site] + COST_PER_LEVEL * level)
        }
    });
    let course_from = |spring: Site| {
        let mut course: Vec<_> = basins.path_to_source(spring).collect();
        if let Some(last_climb) = course.windows(2).rposition(|step| level(step[1]) > level(step[0])) {
            course.drain(..=last_climb);
        }
        course
    };

    let has_hills = mesh.sites().any(|site| level(site) == Some(HILLS) && context.inputs.allows(site));
    let spring_level = if has_hills { HILLS } else { LOWLAND };
    let springs = context.site_picker(&Id::NONE, |site| level(site) == Some(spring_level));
    let wanted = share_of(context.wanted_count(pass.density, NEUTRAL_SETTING), context.settings.land / 0.6);
    let mut has_river = vec![false; costs.len()];
    // A stream may run into one that `Dolines` has laid.
    for site in draft.causes.courses.iter().flatten().flat_map(|site| context.world.all_copies(*site)) {
        has_river[site] = true;
    }
    let mut rivers = Vec::new();
    for attempt in 0..3 * wanted as u64 {
        let dice = context.dice.with(attempt);
        let candidates = (0..SPRING_CANDIDATES).filter_map(|number| springs.pick(dice.with(number)));
        let Some(mut course) = candidates.map(course_from).max_by_key(Vec::len) else { continue };
        let runs_into_river = |site: &Site| {
            mesh.around(*site).iter().any(|next| has_river[*next] && level(*next) <= level(*site))
        };
        if let Some(junction) = course.iter().position(runs_into_river) {
            course.truncate(junction + 1);
        }
        course.retain(|site| !draft.has(*site, HexFlags::WATER));
        if course.len() < MIN_LENGTH {
            continue;
        }
        for copy in course.iter().flat_map(|site| context.world.all_copies(*site)) {
            has_river[copy] = true;
        }
        rivers.push(course);
        if rivers.len() == wanted {
            break;
        }
    }
    let made = rivers.len();
    for river in rivers {
        context.paint(&river, Plane::Extras, &pass.extra);
        context.draft.causes.add_feature(FeatureKind::River, river);
    }
    let obstacle = if waters.count() == 0 {
        Obstacle::NoSea
    } else if wanted == 0 {
        Obstacle::StreamDensityTooLow
    } else if context.is_masked() {
        Obstacle::StreamsLeaveMask { min_length: MIN_LENGTH }
    } else {
        Obstacle::StreamsTooShort { min_length: MIN_LENGTH }
    };
    context.tally([made, wanted], ["river", "rivers"], obstacle)
}
