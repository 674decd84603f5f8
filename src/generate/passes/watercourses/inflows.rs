//! Where water comes into a layer, and where the layers beside it need that water to go.

use rustc_hash::FxHashMap;

use crate::generate::causes::Flow;
use crate::generate::exclusion::Exclusion;
use crate::generate::generated_regions::{answers_to, is_named_place};
use crate::generate::layer_draft::{HexFlags, LayerDraft, has_stream};
use crate::generate::pass_context::PassContext;
use crate::generate::recipe::pass_kinds::Watercourses;
use crate::grid::Site;
use crate::id::Id;
use crate::map::{HexKind, Region};

/// The least distance from a seep to any other spring.
const SEEP_SPACING: u32 = 7;
const ATTEMPTS_PER_SEEP: usize = 20;

#[derive(Clone, Copy)]
pub(super) struct Inflow {
    pub site: Site,
    pub flow: Flow,
}

/// A hex at which a river should end.
#[derive(Clone, Copy)]
pub(super) struct Outlet {
    pub site: Site,
    /// Whether the water rises to a resurgence there. Otherwise it falls to a spring that the layer below has already.
    pub rises: bool,
}

/// Whether the pass may put water on the hex, and the hex is the first of its symmetric copies.
fn is_open(context: &PassContext<'_>, site: Site) -> bool {
    context.world.is_canonical(site) && !context.draft.has(site, HexFlags::LIQUID | HexFlags::FIXED)
}

/// The springs of one copy of the symmetry, with the greatest first.
pub(super) fn inflows(context: &PassContext<'_>, pass: &Watercourses) -> Vec<Inflow> {
    let above = context.stack.upper.last();
    let inflow_at = |site: Site| {
        let known = above.and_then(|above| above.causes.outflows.get(&site).copied());
        Inflow {
            site,
            flow: known.unwrap_or(Flow { volume: 1, name: context.dice.named("name").with(site as u64) }),
        }
    };
    let mut sites = above.map(|above| above.sites_with_any_extra(&pass.fed_by)).unwrap_or_default();
    sites.retain(|site| is_open(context, *site));
    let missing = context.wanted_count(pass.density, context.settings.water).saturating_sub(sites.len());
    if missing > 0 {
        sites.extend(seeps(context, above, &sites, missing));
    }
    let mut inflows: Vec<_> = sites.into_iter().map(inflow_at).collect();
    inflows.sort_by_key(|inflow| {
        (std::cmp::Reverse(inflow.flow.volume), context.dice.with(inflow.site as u64).bits())
    });
    inflows
}

/// Further springs, under the rivers of the layer above. If that layer has no rivers, the springs may lie anywhere.
fn seeps(context: &PassContext<'_>, above: Option<&LayerDraft>, springs: &[Site], count: usize) -> Vec<Site> {
    let (world, rules) = (context.world, context.rules);
    let is_river = |kind: &HexKind| has_stream(kind, rules) || kind.hollow && kind.water;
    let rivers = above.map(|above| above.sites_of_kind(is_river)).unwrap_or_default();
    let picker = if rivers.is_empty() {
        context.site_picker(&Id::NONE, |site| context.draft.is_unclaimed(site))
    } else {
        context.picker_among(rivers)
    };
    let mut exclusion = Exclusion::new(context.mesh);
    for &spring in springs {
        exclusion.reserve(world, spring, SEEP_SPACING);
    }
    (0..(ATTEMPTS_PER_SEEP * count) as u64)
        .filter_map(|attempt| picker.pick(context.dice.named("seep").with(attempt)))
        .filter(|site| context.mesh.within(*site, 2).all(|near| context.draft.is_unclaimed(near)))
        .filter(|site| exclusion.try_reserve(world, *site, SEEP_SPACING))
        .take(count)
        .collect()
}

pub(super) fn outlets(context: &PassContext<'_>, pass: &Watercourses) -> Vec<Outlet> {
    let mut outlets = Vec::new();
    let marked = [
        (context.stack.upper.last(), &pass.outlet, true),
        (context.stack.lower.first(), &pass.source, false),
    ];
    for (layer, mark, rises) in marked {
        let sites = layer.map(|layer| layer.sites_with_extra(mark)).unwrap_or_default();
        outlets.extend(
            sites.into_iter().filter(|site| is_open(context, *site)).map(|site| Outlet { site, rises }),
        );
    }
    outlets
}

/// The name stems of the rivers that feed `inflows` from a layer that is not regenerated, with the stems that the layer
/// above has inherited.
pub(super) fn inherited_stems(context: &PassContext<'_>, inflows: &[Inflow]) -> FxHashMap<u64, String> {
    let Some(above) = context.stack.upper.last() else { return FxHashMap::default() };
    let mut stems = above.causes.inherited_stems.clone();
    let names: FxHashMap<_, _> =
        inflows.iter().map(|inflow| (context.mesh.coord(inflow.site), inflow.flow.name)).collect();
    let is_river_above = |region: &&Region| {
        is_named_place(region) && region.layer == *above.id() && answers_to(&region.id, &"river".into())
    };
    for river in above.kind_table.metadata().regions.iter().filter(is_river_above) {
        if let Some((name, stem)) =
            river.hexes.iter().find_map(|at| names.get(at)).zip(river.name.split(' ').next_back())
        {
            stems.insert(name.bits(), stem.to_owned());
        }
    }
    stems
}
