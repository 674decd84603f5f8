//! Terrains that spread over open ground: lakes, and patches.

use std::collections::BTreeMap;

use crate::generate::field::{highest, part};
use crate::generate::recipe::passes::{Lakes, Patches};
use crate::generate::stratum::{Brush, Traits};
use crate::generate::work::{Crowding, Work};
use crate::grid::Site;
use crate::map::Plane;

/// A lake in a smaller cave could leave nowhere for a way down.
const LEAST_HOLLOW: usize = 60;

/// Leaves out the specks.
fn bodies(work: &Work<'_>, sites: Vec<Site>) -> Vec<Site> {
    const SMALLEST: usize = 4;
    let mut is_chosen = vec![false; work.mesh.sites().len()];
    sites.into_iter().for_each(|site| is_chosen[site] = true);
    work.mesh
        .parts(|site| is_chosen[site])
        .iter()
        .filter(|body| body.len() >= SMALLEST)
        .flatten()
        .copied()
        .collect()
}

pub(super) fn patches(work: &mut Work<'_>, pass: &Patches) {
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
    work.obstruct_with(bodies(work, chosen), brush);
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

pub(super) fn lakes(work: &mut Work<'_>, pass: &Lakes) {
    let traits = work.here.traits_of(&Brush::new(Plane::Terrain, &pass.terrain));
    let slider = match () {
        () if traits.contains(Traits::WATER) => work.settings.water,
        () if traits.contains(Traits::HOT) => work.settings.lava,
        () => 0.5,
    };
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
    if hollow < LEAST_HOLLOW {
        return;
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
    work.obstruct(bodies(work, highest(&beds, count, |site| depth[site])), flood, traits);
}
