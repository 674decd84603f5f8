//! The `Poles` and `Climate` passes: ice by latitude, and terrains or biomes by heat and moisture.
//!
//! The noise for heat and moisture is keyed by the world and not by the layer, so passes with the same `scale` and
//! `roll` see the same zones on every layer.

use crate::generate::layer_draft::{Brush, HexFlags};
use crate::generate::notes::{Obstacle, Outcome};
use crate::generate::pass_context::PassContext;
use crate::generate::recipe::pass_kinds::{Climate, Poles};
use crate::generate::sampling::{Quantiles, share_of, top_sites};
use crate::grid::{DistanceField, Site};
use crate::id::Id;
use crate::map::Plane;

/// The latitude from 0 at the equator to 1 at the poles. All copies of a hex have the latitude of the coldest copy.
fn latitude(context: &PassContext<'_>, site: Site) -> f32 {
    let height = context.mesh.grid.height() as f32;
    let own_latitude = |site| (2.0 * (context.mesh.coord(site).row as f32 + 0.5) / height - 1.0).abs();
    context.world.all_copies(site).map(own_latitude).fold(0.0, f32::max)
}

pub(super) fn poles(context: &mut PassContext<'_>, pass: &Poles) -> Outcome {
    // Ice would bury the top and the bottom of a sketch, which is seldom of a whole world.
    if context.draft.land_sketch.is_some() {
        return Outcome::NoneWanted;
    }
    let edge_noise = context.noise("edge", 9.0, 2);
    let raggedness = 7.0 / context.mesh.grid.height().max(8) as f32;
    let mut favour = vec![0.0; edge_noise.len()];
    context.favour(&mut favour);
    let coldness = |site| latitude(context, site) + raggedness * edge_noise[site] + favour[site];
    let sites =
        context.sites_where(|site| context.inputs.allows(site) && !context.draft.has(site, HexFlags::RIM));
    let ice = top_sites(&sites, share_of(sites.len(), context.vary("share", pass.share)), coldness);
    context.paint(&ice, Plane::Terrain, &pass.terrain);
    context.outcome(Obstacle::PolesUnchanged)
}

/// A bare hex that is to get a terrain or a biome.
#[derive(Clone, Copy)]
struct Plot {
    site: Site,
    /// The site whose heat and moisture count for this one.
    climate_site: Site,
    /// Whether the hex or its chamber is by water, and so cannot have a dry biome.
    is_wet: bool,
}

pub(super) fn climate(context: &mut PassContext<'_>, pass: &Climate) -> Outcome {
    let is_underground = context.draft.is_underground();
    let shared_dice = context.world.dice.with(pass.roll.into());
    let mut heat = context.world.noise(shared_dice.named("heat"), pass.scale, 2);
    let mut moisture = context.world.noise(shared_dice.named("moisture"), pass.scale, 2);
    let mut plots = if is_underground {
        cave_plots(context, pass.reach)
    } else {
        let plots = surface_plots(context);
        for &Plot { site, .. } in &plots {
            // A little randomness in each hex frays the borders of the zones.
            let jitter = |key| 0.12 * context.world.dice_at(context.dice.with(key), site).roll() as f32;
            moisture[site] += jitter(0);
            heat[site] = jitter(1) / 3.0 + 0.4 * heat[site] - pass.latitude as f32 * latitude(context, site);
            // The heart of a continent is drier than its coasts.
            moisture[site] -=
                context.draft.shape_field.get(site).map_or(0.0, |height| 0.35 * height.min(0.8));
        }
        plots
    };
    if context.inputs.weight().is_some() {
        // A hex, or a whole chamber, is certain to get a climate only where the weight is highest.
        let weights = context.weights();
        let roll = |site| context.world.dice_at(context.dice.named("weight"), site).roll();
        plots.retain(|plot| roll(plot.climate_site) < weights.over_highest(plot.site));
    }
    let obstacle = if pass.table.iter().all(Vec::is_empty) {
        Obstacle::ClimateTableEmpty
    } else if !plots.is_empty() {
        Obstacle::ClimateUnchanged
    } else if !is_underground {
        Obstacle::NoBareGround
    } else if context.draft.hollow_count == 0 {
        Obstacle::NoCaves
    } else {
        Obstacle::NoChamberForBiomes
    };
    let belts = split_into_bands(plots, pass.table.len(), |plot| heat[plot.climate_site]);
    for (row, belt) in pass.table.iter().zip(belts) {
        paint_belt(context, row, belt, &moisture);
    }
    context.outcome(obstacle)
}

/// Shares the plots of one belt of heat among the entries of its row of the table, from dry to wet.
fn paint_belt(context: &mut PassContext<'_>, row: &[Id], belt: Vec<Plot>, moisture: &[f32]) {
    let is_underground = context.draft.is_underground();
    let plane = if is_underground { Plane::Biome } else { Plane::Terrain };
    let biomes = &context.rules.biomes;
    let is_dry = |id: &Id| is_underground && biomes.find(id.as_str()).is_some_and(|biome| biome.dry);
    let mut brushes: Vec<_> = row.iter().map(|id| Brush::new(plane, id)).collect();
    let zones = split_into_bands(belt, row.len(), |plot| moisture[plot.climate_site]);
    for (entry, zone) in zones.into_iter().enumerate() {
        // A wet plot gets the next entry that is not dry, or nothing if there is none.
        let wet_entry = (entry..row.len()).find(|entry| !is_dry(&row[*entry]));
        for plot in zone {
            let entry = if plot.is_wet { wet_entry } else { Some(entry) };
            if let Some(entry) = entry {
                context.put(plot.site, &mut brushes[entry]);
            }
        }
    }
}

fn bare_sites(context: &PassContext<'_>) -> impl Iterator<Item = Site> {
    let is_bare = |site: &Site| context.draft.is(*site, HexFlags::BARE, HexFlags::FIXED);
    context.mesh.sites().filter(is_bare).filter(|site| context.world.is_canonical(*site))
}

fn surface_plots(context: &PassContext<'_>) -> Vec<Plot> {
    bare_sites(context).map(|site| Plot { site, climate_site: site, is_wet: false }).collect()
}

/// The plots of an underground layer. A chamber has one climate throughout unless it is vast. Passages more than
/// `reach` from any chamber have none.
fn cave_plots(context: &PassContext<'_>, reach: u32) -> Vec<Plot> {
    const MAX_UNIFORM_SIZE: usize = 260;
    let draft = &*context.draft;
    let is_hollow = |site| draft.has(site, HexFlags::HOLLOW);
    let cores =
        context.mesh.components(|site| is_hollow(site) && context.count_around(site, HexFlags::HOLLOW) >= 5);
    let sources = context.mesh.sites().filter_map(|site| Some((site, cores.of(site)?)));
    let distances = DistanceField::new(context.mesh, sources, reach, |site| is_hollow(site).into());
    let has_water: Vec<_> =
        cores.iter().map(|core| core.iter().any(|site| draft.has(*site, HexFlags::WATER))).collect();
    let plot = |site: Site| {
        let (core, _) = distances.nearest(site)?;
        let is_uniform = cores.get(core).len() <= MAX_UNIFORM_SIZE;
        let is_wet = (is_uniform && has_water[core])
            || (draft.water_count > 0 && context.touches(site, HexFlags::WATER));
        Some(Plot { site, climate_site: if is_uniform { cores.get(core)[0] } else { site }, is_wet })
    };
    bare_sites(context).filter_map(plot).collect()
}

/// Sorts `plots` by `value` into `count` bands of about equal size, lowest first.
fn split_into_bands(plots: Vec<Plot>, count: usize, value: impl Fn(Plot) -> f32) -> Vec<Vec<Plot>> {
    if count == 0 {
        return Vec::new();
    }
    let mut quantiles = Quantiles::of(&plots, &value);
    let thresholds: Vec<_> =
        (1..count).map(|band| quantiles.threshold_of_top(1.0 - band as f64 / count as f64)).collect();
    let mut bands = vec![Vec::new(); count];
    for plot in plots {
        let value = value(plot);
        bands[thresholds.iter().filter(|threshold| value >= **threshold).count()].push(plot);
    }
    bands
}
