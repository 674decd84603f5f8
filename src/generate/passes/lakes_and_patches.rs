//! Terrains that spread over open ground: lakes, and patches.

use std::collections::BTreeMap;

use crate::generate::layer_draft::{Brush, HexFlags};
use crate::generate::notes::{NO_CAVES, Outcome};
use crate::generate::pass_context::{Exclusion, PassContext};
use crate::generate::recipe::pass_kinds::{Lakes, Patches};
use crate::generate::sampling::{share_of, top_sites};
use crate::grid::Site;
use crate::map::Plane;

/// A lake in a smaller cave could leave nowhere for a way down.
const LEAST_HOLLOW: usize = 60;

/// A lake or patch of fewer hexes is left out.
const SMALLEST: usize = 4;

/// Why a lake or patch was not painted although there was ground for it. `has_bodies` is whether any was large enough.
fn why_unpainted(has_bodies: bool) -> String {
    if has_bodies {
        "its hexes have that terrain already, would have cut off a part of the cave, or would break the `water_cap`".into()
    } else {
        format!("no {SMALLEST} of its hexes lay together; raise its `share` or its `scale`")
    }
}

/// Leaves out the specks.
fn bodies(context: &PassContext<'_>, sites: Vec<Site>) -> Vec<Site> {
    let mut is_chosen = vec![false; context.mesh.sites().len()];
    sites.into_iter().for_each(|site| is_chosen[site] = true);
    context
        .mesh
        .components(|site| is_chosen[site])
        .iter()
        .filter(|body| body.len() >= SMALLEST)
        .flatten()
        .copied()
        .collect()
}

pub(super) fn patches(context: &mut PassContext<'_>, pass: &Patches) -> Outcome {
    let noise = context
        .world
        .field(&pass.field)
        .unwrap_or_else(|| context.noise("patches", context.vary("scale", pass.scale), 1));
    let brush = Brush::new(Plane::Terrain, &pass.terrain);
    let foes = PassContext::incompatible_with(context.draft.flags_of(&brush));
    // Only in the open, so that a patch fills a chamber and not its passages.
    let open = context.sites_where(|site| {
        context.draft.is(site, HexFlags::BARE, HexFlags::DRY)
            && context.count_around(site, HexFlags::PASSABLE) >= 4
            && context.can_cover(site, foes)
    });
    let chosen =
        top_sites(&open, share_of(open.len(), context.vary("share", pass.share)), |site| noise[site]);
    let chosen = bodies(context, chosen);
    let cause = if !open.is_empty() {
        why_unpainted(!chosen.is_empty())
    } else if !context.draft.is_underground() {
        let bare = &context.draft.kind_table.layer(context.draft.index).kind.terrain;
        format!("it covers only open {bare}, and earlier passes have left none; put it before Climate")
    } else if context.draft.hollow_count == 0 {
        NO_CAVES.into()
    } else {
        "it covers only the bare floor of chambers, outside dry biomes, and there is none".into()
    };
    Outcome::placed_or(context.obstruct_with(chosen, brush), &cause)
}

/// A flood spares a hex here and there all over the cave, so that the ledges left between them reach all of it.
fn keep_landings(context: &mut PassContext<'_>) {
    let (grid, mut exclusion) = (context.mesh.grid, Exclusion::new(context.mesh));
    let spacing = (grid.width().max(grid.height()) / 3).min(24);
    let banks = context.sites_where(|site| {
        context.draft.has(site, HexFlags::HOLLOW)
            && context.is_free_ground(site)
            && context.touches(site, HexFlags::ROCK)
    });
    let landings: Vec<_> =
        banks.into_iter().filter(|site| exclusion.try_reserve(context.world, *site, spacing)).collect();
    landings.into_iter().for_each(|site| context.mark(site, HexFlags::ANCHOR));
}

/// The setting that scales lakes of this terrain.
pub(super) fn slider(context: &PassContext<'_>, pass: &Lakes) -> f64 {
    let flags = context.draft.flags_of(&Brush::new(Plane::Terrain, &pass.terrain));
    if flags.contains(HexFlags::WATER) {
        context.settings.water
    } else if flags.contains(HexFlags::HOT) {
        context.settings.lava
    } else {
        0.5
    }
}

pub(super) fn lakes(context: &mut PassContext<'_>, pass: &Lakes) -> Outcome {
    let flags = context.draft.flags_of(&Brush::new(Plane::Terrain, &pass.terrain));
    let slider = slider(context, pass);
    // A sea cannot double as a pond can, so the slider closes the gap to the most that there can be.
    let usual = if pass.share < 0.3 { context.vary("share", pass.share) } else { pass.share };
    let share = (2.0 * slider * usual).min(usual + (0.9 - usual).max(0.0) * (slider - 0.5).max(0.0));
    let depth = context.world.field(&pass.field).unwrap_or_else(|| {
        let mut depth = context.noise("lakes", context.vary("scale", pass.scale), 1);
        depth
            .iter_mut()
            .zip(&context.draft.shape_field)
            .for_each(|(depth, weakness)| *depth += 1.2 * weakness.min(0.6));
        depth
    });
    let least_room = match (pass.shores, pass.field.is_none()) {
        (true, _) => 6,
        (false, true) => 4,
        (false, false) => 0,
    };
    let hollow = context
        .mesh
        .sites()
        .filter(|site| context.draft.is(*site, HexFlags::HOLLOW, HexFlags::FIXED))
        .count();
    if context.draft.hollow_count == 0 {
        return Outcome::nothing(NO_CAVES);
    } else if hollow < LEAST_HOLLOW {
        return Outcome::nothing(format!("the caves have fewer than {LEAST_HOLLOW} free hexes"));
    } else if share > 0.5 && !pass.shores {
        keep_landings(context);
    }
    let beds = context.sites_where(|site| {
        context.is_free_ground(site)
            && context.count_around(site, HexFlags::HOLLOW) >= least_room
            && context.can_cover(site, PassContext::incompatible_with(flags))
    });
    let count = share_of(hollow, share).min(share_of(context.hexes_allowed(flags).min(hollow), 0.95));
    let mut brushes = BTreeMap::new();
    let flood = |context: &mut PassContext<'_>, site: Site| {
        let biome = context.rules.biomes.find(context.draft.hex(site).content[Plane::Biome].as_str());
        let own =
            biome.map(|biome| &biome.lake).filter(|lake| !lake.is_none() && flags.contains(HexFlags::WATER));
        let terrain = own.unwrap_or(&pass.terrain);
        context
            .put(site, brushes.entry(terrain.clone()).or_insert_with(|| Brush::new(Plane::Terrain, terrain)));
    };
    let chosen = bodies(context, top_sites(&beds, count, |site| depth[site]));
    let cause = if beds.is_empty() {
        "no chamber has bare floor that it may flood: water keeps off lava and dry biomes, and lava off water"
            .into()
    } else if context.hexes_allowed(flags) <= SMALLEST {
        "the layer's `water_cap` is used up".into()
    } else {
        why_unpainted(!chosen.is_empty())
    };
    Outcome::placed_or(context.obstruct(chosen, flood, flags), &cause)
}
