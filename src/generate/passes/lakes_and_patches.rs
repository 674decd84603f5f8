//! The `Lakes` and `Patches` passes, which both spread a terrain over open ground where a field is highest.
//!
//! Neither pass digs, and neither cuts a cave apart.

use std::collections::BTreeMap;

use crate::generate::exclusion::Exclusion;
use crate::generate::layer_draft::{Brush, HexFlags};
use crate::generate::notes::{Obstacle, Outcome};
use crate::generate::pass_context::{NEUTRAL_SETTING, PassContext};
use crate::generate::recipe::pass_kinds::{Lakes, Patches};
use crate::generate::sampling::{SiteValues, share_of, top_sites};
use crate::grid::Site;
use crate::map::Plane;

/// A cave with fewer hollow hexes gets no lakes, since a lake could leave no floor for a connection.
const MIN_HOLLOW_FOR_LAKES: usize = 60;
/// A lake or a patch of fewer hexes is left out.
const MIN_AREA_SIZE: usize = 4;

pub(super) fn patches(context: &mut PassContext<'_>, pass: &Patches) -> Outcome {
    let own_noise = || context.noise("patches", context.vary("scale", pass.scale), 1);
    let mut noise = context.field(&pass.field).unwrap_or_else(own_noise);
    context.favour(&mut noise);
    let brush = Brush::new(Plane::Terrain, &pass.terrain);
    let incompatible = context.draft.flags_of(&brush).incompatible();
    // A patch takes only open ground, so that it fills a chamber and not the passages around it.
    let open = context.sites_where(|site| {
        context.draft.is(site, HexFlags::BARE, HexFlags::DRY)
            && context.count_around(site, HexFlags::PASSABLE) >= 4
            && context.can_cover(site, incompatible)
    });
    let count = share_of(open.len(), context.vary("share", pass.share));
    let chosen = without_specks(context, &top_sites(&open, count, |site| noise[site]));
    let obstacle = if !open.is_empty() {
        obstacle_despite_ground(&chosen)
    } else if !context.draft.is_underground() {
        Obstacle::NoOpenGround { terrain: context.draft.layer_kind().terrain.clone() }
    } else if context.draft.hollow_count == 0 {
        Obstacle::NoCaves
    } else {
        Obstacle::NoFloorForPatches
    };
    Outcome::placed_or(context.obstruct_with(chosen, brush), obstacle)
}

/// The value of the setting that scales lakes of this pass's terrain.
pub(super) fn lake_setting(context: &PassContext<'_>, pass: &Lakes) -> f64 {
    let flags = context.draft.flags_of(&Brush::new(Plane::Terrain, &pass.terrain));
    if flags.contains(HexFlags::WATER) {
        context.settings.water
    } else if flags.contains(HexFlags::HOT) {
        context.settings.lava
    } else {
        NEUTRAL_SETTING
    }
}

pub(super) fn lakes(context: &mut PassContext<'_>, pass: &Lakes) -> Outcome {
    if context.draft.hollow_count == 0 {
        return Outcome::Nothing(Obstacle::NoCaves);
    }
    let free_hollow = context
        .mesh
        .sites()
        .filter(|site| context.draft.is(*site, HexFlags::HOLLOW, HexFlags::FIXED))
        .count();
    // The floor outside a mask stays dry, and has room for connections.
    let hollow = if context.is_masked() { context.draft.hollow_count } else { free_hollow };
    if hollow < MIN_HOLLOW_FOR_LAKES {
        return Outcome::Nothing(Obstacle::TooSmallForLakes { min_hollow: MIN_HOLLOW_FOR_LAKES });
    }
    let share = flooded_share(context, pass);
    if share > 0.5 && !pass.shores {
        keep_landings(context);
    }
    let min_hollow_neighbours = if pass.shores {
        6
    } else if pass.field.is_none() {
        4
    } else {
        0
    };
    let flags = context.draft.flags_of(&Brush::new(Plane::Terrain, &pass.terrain));
    let beds = context.sites_where(|site| {
        context.is_free_ground(site)
            && context.count_around(site, HexFlags::HOLLOW) >= min_hollow_neighbours
            && context.can_cover(site, flags.incompatible())
    });
    let mut depth = context.field(&pass.field).unwrap_or_else(|| depth_noise(context, pass));
    context.favour(&mut depth);
    let count =
        share_of(free_hollow, share).min(share_of(context.hexes_allowed(flags).min(free_hollow), 0.95));
    let chosen = without_specks(context, &top_sites(&beds, count, |site| depth[site]));
    let obstacle = if beds.is_empty() {
        Obstacle::NoFloorForLakes
    } else if context.hexes_allowed(flags) <= MIN_AREA_SIZE {
        Obstacle::WaterCapReached
    } else {
        obstacle_despite_ground(&chosen)
    };
    let mut brushes = BTreeMap::new();
    let flood = |context: &mut PassContext<'_>, site: Site| {
        // A biome may have a terrain of its own for water, such as ice.
        let terrain = match context.rules.biomes.find(context.draft.hex(site).content[Plane::Biome].as_str())
        {
            Some(biome) if !biome.lake.is_none() && flags.contains(HexFlags::WATER) => &biome.lake,
            Some(_) | None => &pass.terrain,
        };
        let brush = brushes.entry(terrain.clone()).or_insert_with(|| Brush::new(Plane::Terrain, terrain));
        context.put(site, brush);
    };
    Outcome::placed_or(context.obstruct(chosen, flood, flags), obstacle)
}

/// The share of the hollow that the pass floods, after its setting and this seed's variation.
fn flooded_share(context: &PassContext<'_>, pass: &Lakes) -> f64 {
    let setting = lake_setting(context, pass);
    let usual = if pass.share < 0.3 { context.vary("share", pass.share) } else { pass.share };
    // A sea cannot double in size as a pond can, so a high setting moves it only towards a share of 0.9.
    (2.0 * setting * usual).min(usual + (0.9 - usual).max(0.0) * (setting - 0.5).max(0.0))
}

/// The depth when the pass names no field. It is greatest in the middle of chambers.
fn depth_noise(context: &PassContext<'_>, pass: &Lakes) -> SiteValues {
    let mut depth = context.noise("lakes", context.vary("scale", pass.scale), 1);
    for (depth, weakness) in depth.iter_mut().zip(&context.draft.shape_field) {
        *depth += 1.2 * weakness.min(0.6);
    }
    depth
}

/// Keeps scattered hexes along the walls dry. Ledges must then be left to join those hexes, and so every part of a
/// flooded cave can be reached.
fn keep_landings(context: &mut PassContext<'_>) {
    let grid = context.mesh.grid;
    let spacing = (grid.width().max(grid.height()) / 3).min(24);
    let banks = context.sites_where(|site| {
        context.draft.has(site, HexFlags::HOLLOW)
            && context.is_free_ground(site)
            && context.touches(site, HexFlags::ROCK)
    });
    let mut exclusion = Exclusion::new(context.mesh);
    for site in banks {
        if exclusion.try_reserve(context.world, site, spacing) {
            context.mark(site, HexFlags::ANCHOR);
        }
    }
}

/// Those of `sites` that lie in connected groups of at least [`MIN_AREA_SIZE`], one group after another.
fn without_specks(context: &PassContext<'_>, sites: &[Site]) -> Vec<Site> {
    let mut is_chosen = vec![false; context.mesh.sites().len()];
    for &site in sites {
        is_chosen[site] = true;
    }
    let areas = context.mesh.components(|site| is_chosen[site]);
    areas.iter().filter(|area| area.len() >= MIN_AREA_SIZE).flatten().copied().collect()
}

/// Why nothing would be painted although there was ground for it.
fn obstacle_despite_ground(chosen: &[Site]) -> Obstacle {
    if chosen.is_empty() {
        Obstacle::AreasTooSmall { min_size: MIN_AREA_SIZE }
    } else {
        Obstacle::AreasRejected
    }
}
