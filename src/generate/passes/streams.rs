//! Rivers on the surface.

use super::seas_and_ranges::LARGEST_LAKE;
use crate::generate::layer_draft::HexFlags;
use crate::generate::notes::Outcome;
use crate::generate::pass_context::PassContext;
use crate::generate::pathfinding::DistanceField;
use crate::generate::recipe::pass_kinds::Streams;
use crate::generate::sampling::share_of;
use crate::grid::Site;
use crate::map::Plane;

/// Each rises in the hills and takes the easiest way, through lakes, to the sea or to another river. One that would
/// have to climb rises below the climb instead.
pub(super) fn streams(context: &mut PassContext<'_>, pass: &Streams) -> Outcome {
    const SHORTEST: usize = 5;
    const DRAWS: usize = 3;
    let (mesh, bends) = (context.mesh, context.winding_costs(7.0));
    let terrains = context
        .draft
        .kind_table
        .kinds()
        .iter()
        .map(|kind| kind.terrain.map(|terrain| &context.rules.terrains[terrain]));
    // No river runs over ice.
    let levels: Vec<_> = terrains
        .map(|it| {
            it.filter(|it| !it.no_cities)
                .map(|it| (it.defence_bonus / context.rules.generator.hill_defence_bonus).min(4) as u8)
        })
        .collect();
    let level = |context: &PassContext<'_>, site: Site| {
        levels.get(context.draft.cells[site].index()).copied().flatten()
    };
    let waters = mesh.components(|site| context.draft.has(site, HexFlags::WATER));
    let least_sea = waters.iter().map(<[_]>::len).max().unwrap_or_default().min(LARGEST_LAKE + 1);
    let seas = waters.iter().filter(|body| body.len() >= least_sea).flatten().map(|site| (*site, 0));
    let basins = DistanceField::new(mesh, seas, u32::MAX, |site| match level(context, site) {
        _ if context.draft.has(site, HexFlags::WATER) => 1,
        Some(level) if !context.draft.has(site, HexFlags::FIXED) => bends[site] + 40 * level,
        _ => 0,
    });
    let course = |spring: Site| {
        let mut course: Vec<_> = basins.path_to_source(spring).collect();
        let climb = course.windows(2).rposition(|step| level(context, step[1]) > level(context, step[0]));
        course.drain(..climb.map_or(0, |climb| climb + 1));
        course
    };
    let has_hills = mesh.sites().any(|site| level(context, site) == Some(1));
    let springs = context.site_picker(&"none".into(), |site| level(context, site) == Some(has_hills.into()));
    let wanted = share_of(context.wanted_count(pass.density, 0.5), context.settings.land / 0.6);
    let courses = (0..3 * wanted as u64).filter_map(|number| {
        let draws = (0..DRAWS as u64).filter_map(|draw| springs.pick(context.dice.with(number).with(draw)));
        draws.map(course).max_by_key(Vec::len)
    });
    let (mut flows, mut made, mut rivers) = (vec![false; bends.len()], 0, Vec::new());
    for mut course in courses {
        let runs_into = |site: Site, next: Site| flows[next] && level(context, next) <= level(context, site);
        let joins =
            course.iter().position(|site| mesh.around(*site).iter().any(|next| runs_into(*site, *next)));
        course.truncate(joins.map_or(course.len(), |joins| joins + 1));
        course.retain(|site| !context.draft.has(*site, HexFlags::WATER));
        if course.len() >= SHORTEST {
            course
                .iter()
                .flat_map(|site| context.world.all_copies(*site))
                .for_each(|site| flows[site] = true);
            rivers.extend(course);
            made += 1;
        }
        if made == wanted {
            break;
        }
    }
    context.paint(rivers, Plane::Extras, &pass.extra);
    if waters.count() == 0 {
        context.outcome("there is no sea for a river to run to; put it after Seas")
    } else if wanted == 0 {
        context.outcome("its `density` is too low for so little land")
    } else {
        context.outcome(&format!("no way downhill to the sea was {SHORTEST} hexes long"))
    }
}
