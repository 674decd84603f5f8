//! Finds the things that no pass has noted and that deserve a name: ranges, lakes and great halls.

use rustc_hash::FxHashSet;

use crate::generate::causes::{Feature, FeatureKind};
use crate::generate::layer_draft::HexFlags;
use crate::generate::outlines::border;
use crate::generate::pass_context::PassContext;
use crate::grid::Site;

const MIN_RANGE_SIZE: usize = 14;
const MIN_LAKE_SIZE: usize = 8;
/// The size of the largest surface lake that gets a name. Larger water is a sea, which has no one place for a name.
const MAX_LAKE_SIZE: usize = 300;
/// The least number of hexes of a hall that have floor all round them.
const MIN_HALL_CORE: usize = 24;
/// A larger landform is cut down to this many hexes before it is named.
const MAX_SIZE: usize = 600;

/// Adds one copy of each landform to the `features` that passes have noted. If several noted lakes lie in one body of
/// water, only the first is kept.
pub(super) fn add_landforms(context: &PassContext<'_>, features: &mut Vec<Feature>) {
    let (mesh, draft) = (context.mesh, &*context.draft);
    let is_underground = draft.is_underground();
    let waters = mesh.components(|site| draft.is(site, HexFlags::WATER, HexFlags::RIVER));
    let mut named_waters = FxHashSet::default();
    features.retain(|feature| {
        let is_lake = matches!(feature.kind, FeatureKind::Sea | FeatureKind::Lake);
        !is_lake || named_waters.insert(feature.sites.first().and_then(|site| waters.of(*site)))
    });
    let mut add = |kind, sites: &[Site]| {
        // Only the symmetric copy that has the lowest site is added.
        if sites.iter().flat_map(|site| context.world.all_copies(*site)).min() == sites.iter().copied().min()
        {
            features.push(Feature { kind, sites: sites[..sites.len().min(MAX_SIZE)].to_vec(), name: None });
        }
    };
    for water in waters.iter().filter(|water| water.len() >= MIN_LAKE_SIZE) {
        let reaches_edge = water.iter().any(|site| mesh.around(*site).contains(site));
        // A lake that another pass has protected is part of something with a name of its own.
        let is_claimed = water.iter().any(|site| draft.has(*site, HexFlags::ANCHOR));
        if !is_claimed && (is_underground || water.len() <= MAX_LAKE_SIZE && !reaches_edge) {
            add(FeatureKind::Lake, water);
        }
    }
    if is_underground {
        let is_floor = |site| draft.is(site, HexFlags::PASSABLE, HexFlags::ANCHOR);
        let cores = mesh.components(|site| is_floor(site) && mesh.around(site).into_iter().all(is_floor));
        for core in cores.iter().filter(|core| core.len() >= MIN_HALL_CORE) {
            add(FeatureKind::Hall, &[core, &border(mesh, core)].concat());
        }
    } else {
        let peak_bonus = context.rules.generator.hill_defence_bonus.saturating_mul(2);
        let terrains = draft.kind_table.kinds().iter().map(|kind| kind.terrain);
        let is_peak: Vec<_> = terrains
            .map(|terrain| {
                terrain.is_some_and(|terrain| context.rules.terrains[terrain].defence_bonus >= peak_bonus)
            })
            .collect();
        let ranges = mesh.components(|site| is_peak[draft.cells[site].index()]);
        for range in ranges.iter().filter(|range| range.len() >= MIN_RANGE_SIZE) {
            add(FeatureKind::Range, range);
        }
    }
}
