//! Terrains that spread over open ground: lakes, and patches.

use std::collections::BTreeMap;

use crate::generate::layer_draft::{Brush, Traits};
use crate::generate::notes::{NO_CAVES, Outcome};
use crate::generate::pass_context::{Crowding, Work};
use crate::generate::recipe::pass_kinds::{Lakes, Patches};
use crate::generate::sampling::{highest, part};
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
fn bodies(work: &Work<'_>, sites: Vec<Site>) -> Vec<Site> {
    let mut is_chosen = vec![false; work.mesh.sites().len()];
    sites.into_iter().for_each(|site| is_chosen[site] = true);
    work.mesh
        .components(|site| is_chosen[site])
        .iter()
        .filter(|body| body.len() >= SMALLEST)
        .flatten()
        .copied()
        .collect()
}

pub(super) fn patches(work: &mut Work<'_>, pass: &Patches) -> Outcome {
    let noise = work
        .world
        .field(&pass.field)
        .unwrap_or_else(|| work.noise("patches", work.stray("scale", pass.scale), 1));
    let brush = Brush::new(Plane::Terrain, &pass.terrain);
    let foes = Work::foes_of(work.here.traits_of(&brush));
    // Only in the open, so that a patch fills a chamber and not its passages.
    let open = work.sites_where(|site| {
        work.here.is(site, Traits::BARE, Traits::DRY)
            && work.count_around(site, Traits::PASSABLE) >= 4
            && work.can_flood(site, foes)
    });
    let chosen = highest(&open, part(open.len(), work.stray("share", pass.share)), |site| noise[site]);
    let chosen = bodies(work, chosen);
    let cause = if !open.is_empty() {
        why_unpainted(!chosen.is_empty())
    } else if !work.here.is_underground() {
        let bare = &work.here.table.layer(work.here.layer).kind.terrain;
        format!("it covers only open {bare}, and earlier passes have left none; put it before Climate")
    } else if work.here.hollow == 0 {
        NO_CAVES.into()
    } else {
        "it covers only the bare floor of chambers, outside dry biomes, and there is none".into()
    };
    Outcome::placed_or(work.obstruct_with(chosen, brush), &cause)
}

/// A flood spares a hex here and there all over the cave, so that the ledges left between them reach all of it.
fn keep_landings(work: &mut Work<'_>) {
    let (grid, mut crowding) = (work.mesh.grid, Crowding::new(work.mesh));
    let spacing = (grid.width().max(grid.height()) / 3).min(24);
    let banks = work.sites_where(|site| {
        work.here.has(site, Traits::HOLLOW) && work.is_free_ground(site) && work.touches(site, Traits::ROCK)
    });
    let landings: Vec<_> =
        banks.into_iter().filter(|site| crowding.admit(work.world, *site, spacing)).collect();
    landings.into_iter().for_each(|site| work.mark(site, Traits::ANCHOR));
}

/// The setting that scales lakes of this terrain.
pub(super) fn slider(work: &Work<'_>, pass: &Lakes) -> f64 {
    let traits = work.here.traits_of(&Brush::new(Plane::Terrain, &pass.terrain));
    if traits.contains(Traits::WATER) {
        work.settings.water
    } else if traits.contains(Traits::HOT) {
        work.settings.lava
    } else {
        0.5
    }
}

pub(super) fn lakes(work: &mut Work<'_>, pass: &Lakes) -> Outcome {
    let traits = work.here.traits_of(&Brush::new(Plane::Terrain, &pass.terrain));
    let slider = slider(work, pass);
    // A sea cannot double as a pond can, so the slider closes the gap to the most that there can be.
    let usual = if pass.share < 0.3 { work.stray("share", pass.share) } else { pass.share };
    let share = (2.0 * slider * usual).min(usual + (0.9 - usual).max(0.0) * (slider - 0.5).max(0.0));
    let depth = work.world.field(&pass.field).unwrap_or_else(|| {
        let mut depth = work.noise("lakes", work.stray("scale", pass.scale), 1);
        depth
            .iter_mut()
            .zip(&work.here.leaning)
            .for_each(|(depth, weakness)| *depth += 1.2 * weakness.min(0.6));
        depth
    });
    let least_room = match (pass.shores, pass.field.is_none()) {
        (true, _) => 6,
        (false, true) => 4,
        (false, false) => 0,
    };
    let hollow = work.mesh.sites().filter(|site| work.here.is(*site, Traits::HOLLOW, Traits::FIXED)).count();
    if work.here.hollow == 0 {
        return Outcome::nothing(NO_CAVES);
    } else if hollow < LEAST_HOLLOW {
        return Outcome::nothing(format!("the caves have fewer than {LEAST_HOLLOW} free hexes"));
    } else if share > 0.5 && !pass.shores {
        keep_landings(work);
    }
    let beds = work.sites_where(|site| {
        work.is_free_ground(site)
            && work.count_around(site, Traits::HOLLOW) >= least_room
            && work.can_flood(site, Work::foes_of(traits))
    });
    let count = part(hollow, share).min(part(work.allowance(traits).min(hollow), 0.95));
    let mut brushes = BTreeMap::new();
    let flood = |work: &mut Work<'_>, site: Site| {
        let biome = work.rules.biomes.find(work.here.hex(site).content[Plane::Biome].as_str());
        let own =
            biome.map(|biome| &biome.lake).filter(|lake| !lake.is_none() && traits.contains(Traits::WATER));
        let terrain = own.unwrap_or(&pass.terrain);
        work.put(site, brushes.entry(terrain.clone()).or_insert_with(|| Brush::new(Plane::Terrain, terrain)));
    };
    let chosen = bodies(work, highest(&beds, count, |site| depth[site]));
    let cause = if beds.is_empty() {
        "no chamber has bare floor that it may flood: water keeps off lava and dry biomes, and lava off water"
            .into()
    } else if work.allowance(traits) <= SMALLEST {
        "the layer's `water_cap` is used up".into()
    } else {
        why_unpainted(!chosen.is_empty())
    };
    Outcome::placed_or(work.obstruct(chosen, flood, traits), &cause)
}
