//! Grows natural land from what a user has roughly painted on the surface.
//!
//! Before any pass runs, the borders of the painted seas, ranges and other terrains are made ragged, and the open land
//! between them is left bare for the recipe's climate. Rivers, roads and territory stay where they are, and a hex with any
//! other extra or with a special stays whole. `Seas` and `Ranges` then finish what was sketched.

use super::layer_draft::{Brush, HexFlags, LandSketch, LayerDraft};
use super::roughening::{RoughAreas, roughen};
use super::sampling::SiteValues;
use super::world_context::WorldContext;
use crate::grid::Site;
use crate::map::{HexKind, Plane};
use crate::rules::Rules;

/// The area of the land that is left to the climate. Any other terrain's area is its position in the ruleset, plus one.
const OPEN_LAND: u32 = 0;

/// Whether the free hexes of the surface have any terrain but the default.
pub(super) fn is_sketched(draft: &LayerDraft, world: &WorldContext<'_>) -> bool {
    world.mesh.sites().any(|site| !draft.has(site, HexFlags::FIXED | HexFlags::BARE))
}

/// Replaces the sketch on the surface's draft by the land that grows from it.
pub(super) fn grow(draft: &mut LayerDraft, world: &WorldContext<'_>) {
    let mesh = &world.mesh;
    let rules = draft.kind_table.rules().clone();
    let stays_whole: Vec<_> = draft.kind_table.kinds().iter().map(|kind| stays_whole(kind, &rules)).collect();
    for site in mesh.sites() {
        if stays_whole[draft.cells[site].index()] || draft.has(site, HexFlags::ANCHOR) {
            draft.mark(site, HexFlags::FIXED);
        }
    }
    // A larger map is sketched with a wider brush, so its borders move farther.
    let reach = ((mesh.sites().len() as f32).sqrt() / 17.0).clamp(2.5, 24.0);
    let noise = |name: &str, reach: f32| {
        world.noise(
            world.dice.named("land sketch").named(name),
            f64::from(2.6 * reach),
            3 + (reach / 8.0) as u32,
        )
    };

    let waters: Vec<_> = mesh.sites().map(|site| u32::from(draft.has(site, HexFlags::WATER))).collect();
    let keeps_its_shore = |site: Site| {
        draft.has(site, HexFlags::FIXED | HexFlags::HIGH) || !draft.hex(site).content[Plane::Extras].is_none()
    };
    let coasts = roughen(mesh, &waters, keeps_its_shore, &noise("coasts", reach), reach);
    let terrains = land_areas(draft, world, &rules);
    let is_fixed = |site| draft.has(site, HexFlags::FIXED);
    let patches = roughen(mesh, &terrains, is_fixed, &noise("patches", 0.6 * reach), 0.7 * reach);

    let is_water = |site: Site| waters[coasts.models[site] as Site] == 1;
    let grown_terrain = |site: Site| {
        if is_water(site) {
            draft.hex(coasts.models[site] as Site).terrain
        } else {
            (terrains[patches.models[site] as Site] as usize).checked_sub(1)
        }
    };
    let grown: Vec<_> = mesh.sites().map(grown_terrain).collect();
    let heights = waters.contains(&1).then(|| heights(&coasts, is_water, reach));
    let mut bare = Brush::new(Plane::Terrain, &draft.layer_kind().terrain);
    let mut brushes: Vec<_> =
        rules.terrains.iter().map(|terrain| Brush::new(Plane::Terrain, &terrain.id)).collect();
    for site in mesh.sites() {
        if !draft.has(site, HexFlags::FIXED) {
            let cell = draft.painted(site, grown[site].map_or(&mut bare, |terrain| &mut brushes[terrain]));
            draft.set(site, cell);
        }
    }
    let has_ranges = mesh.sites().any(|site| draft.is(site, HexFlags::HIGH, HexFlags::FIXED));
    draft.land_sketch = Some(LandSketch { heights, has_ranges, reach });
}

/// Whether a hex holds something that another terrain might not bear, or is no ordinary ground.
fn stays_whole(kind: &HexKind, rules: &Rules) -> bool {
    let is_line = |id: &str| rules.extras.find(id).is_some_and(|extra| extra.look.shape.is_line());
    !(kind.passable || kind.water)
        || !kind.content[Plane::Resource].is_none()
        || !kind.content[Plane::Extras].members().all(is_line)
}

/// The area of each site, by its terrain. Water, the default terrain and the terrain that most of the land was painted
/// with are all [`OPEN_LAND`], unless that terrain gives cover, as forest and hills do.
fn land_areas(draft: &LayerDraft, world: &WorldContext<'_>, rules: &Rules) -> Vec<u32> {
    let land_terrain = |site: Site| draft.hex(site).terrain.filter(|_| draft.has(site, HexFlags::PASSABLE));
    let mut counts = vec![0_usize; rules.terrains.len()];
    for terrain in world.mesh.sites().filter_map(land_terrain) {
        counts[terrain] += 1;
    }
    let commonest = (0..counts.len()).max_by_key(|terrain| counts[*terrain]);
    let background = commonest.filter(|terrain| rules.terrains[*terrain].defence_bonus == 0);
    let area = |site: Site| match land_terrain(site) {
        Some(terrain) if Some(terrain) != background && !draft.has(site, HexFlags::BARE) => {
            terrain as u32 + 1
        }
        Some(_) | None => OPEN_LAND,
    };
    world.mesh.sites().map(area).collect()
}

/// The height of each site above the sea, on the scale of a field.
fn heights(coasts: &RoughAreas, is_water: impl Fn(Site) -> bool, reach: f32) -> SiteValues {
    let height = |(site, depth): (Site, &f32)| {
        let height = 0.15 * depth / reach;
        if is_water(site) { -height } else { height }
    };
    coasts.depths.iter().enumerate().map(height).collect()
}
