//! Heat and moisture, which all layers share, and what follows from them.

use crate::generate::layer_draft::{Brush, HexFlags};
use crate::generate::notes::{NO_CAVES, Outcome};
use crate::generate::pass_context::PassContext;
use crate::generate::pathfinding::DistanceField;
use crate::generate::recipe::pass_kinds::{Climate, Poles};
use crate::generate::sampling::{Quantiles, share_of, top_sites};
use crate::grid::Site;
use crate::map::Plane;

/// From 0 at the equator to 1 at the poles.
fn latitude(context: &PassContext<'_>, site: Site) -> f32 {
    let of = |site| {
        (2.0 * (context.mesh.coord(site).row as f32 + 0.5) / context.mesh.grid.height() as f32 - 1.0).abs()
    };
    context.world.all_copies(site).map(of).fold(0.0, f32::max)
}

pub(super) fn poles(context: &mut PassContext<'_>, pass: &Poles) -> Outcome {
    let (edge, all) =
        (context.noise("edge", 9.0, 2), context.sites_where(|site| !context.draft.has(site, HexFlags::RIM)));
    let ragged = 7.0 / context.mesh.grid.height().max(8) as f32;
    let cold = |site| latitude(context, site) + ragged * edge[site];
    let ice = top_sites(&all, share_of(all.len(), context.vary("share", pass.share)), cold);
    context.paint(ice, Plane::Terrain, &pass.terrain);
    context.outcome(
        "its `share` is too small for this map, or the hexes at the poles are locked or have its terrain",
    )
}

/// A bare hex, with the hex whose weather it has, and whether that is by water.
#[derive(Clone, Copy)]
struct Plot {
    site: Site,
    weather: Site,
    is_wet: bool,
}

/// A chamber has one weather throughout, unless it is vast, and passages far from any have none.
fn cave_plots(context: &PassContext<'_>, reach: u32) -> Vec<Plot> {
    const LARGEST_CHAMBER: usize = 260;
    let is_hollow = |site| context.draft.has(site, HexFlags::HOLLOW);
    let cores =
        context.mesh.components(|site| is_hollow(site) && context.count_around(site, HexFlags::HOLLOW) >= 5);
    let sources = context.mesh.sites().filter_map(|site| Some((site, cores.of(site)?)));
    let chambers = DistanceField::new(context.mesh, sources, reach, |site| is_hollow(site).into());
    let is_wet: Vec<_> =
        cores.iter().map(|core| core.iter().any(|site| context.draft.has(*site, HexFlags::WATER))).collect();
    let plot = |site: Site| {
        let (core, _) = chambers.nearest(site)?;
        let is_whole = cores.get(core).len() <= LARGEST_CHAMBER;
        let is_wet = is_whole && is_wet[core]
            || context.draft.water_count > 0 && context.touches(site, HexFlags::WATER);
        Some(Plot { site, weather: if is_whole { cores.get(core)[0] } else { site }, is_wet })
    };
    let bare = context.mesh.sites().filter(|site| context.draft.is(*site, HexFlags::BARE, HexFlags::FIXED));
    bare.filter(|site| context.world.is_canonical(*site)).filter_map(plot).collect()
}

/// Sorts `plots` into `count` equal bands by `value`, lowest first.
fn bands(plots: Vec<Plot>, count: usize, value: impl Fn(Plot) -> f32) -> Vec<Vec<Plot>> {
    let mut ranks = Quantiles::of(&plots, &value);
    let floors: Vec<_> =
        (1..count).map(|band| ranks.threshold_of_top(1.0 - band as f64 / count as f64)).collect();
    let mut bands = vec![Vec::new(); count];
    for plot in plots.into_iter().filter(|_| count > 0) {
        let value = value(plot);
        bands[floors.iter().filter(|floor| value >= **floor).count()].push(plot);
    }
    bands
}

pub(super) fn climate(context: &mut PassContext<'_>, pass: &Climate) -> Outcome {
    let (is_cave, shared) = (context.draft.is_underground(), context.world.dice.with(pass.roll.into()));
    let [mut heat, mut moisture] =
        ["heat", "moisture"].map(|name| context.world.noise(shared.named(name), pass.scale, 2));
    let plots = if is_cave {
        cave_plots(context, pass.reach)
    } else {
        let bare = context.sites_where(|site| {
            context.draft.is(site, HexFlags::BARE, HexFlags::FIXED) && context.world.is_canonical(site)
        });
        for &site in &bare {
            // A little of each hex's own frays the borders of the zones.
            let own = |part| 0.12 * context.world.dice_at(context.dice.with(part), site).roll() as f32;
            moisture[site] += own(0);
            heat[site] = own(1) / 3.0 + 0.4 * heat[site] - pass.latitude as f32 * latitude(context, site);
            // The heart of a continent is drier than its coasts.
            moisture[site] -=
                context.draft.shape_field.get(site).map_or(0.0, |height| 0.35 * height.min(0.8));
        }
        bare.into_iter().map(|site| Plot { site, weather: site, is_wet: false }).collect()
    };
    let cause = if pass.table.iter().all(Vec::is_empty) {
        "its `table` is empty"
    } else if !plots.is_empty() {
        "its `table` names only what the hexes have already, or dry biomes for wet chambers"
    } else if !is_cave {
        "it covers only bare ground, and earlier passes have left none"
    } else if context.draft.hollow_count == 0 {
        NO_CAVES
    } else {
        "biomes spread from chambers, and the layer has none with a bare floor"
    };
    let plane = if is_cave { Plane::Biome } else { Plane::Terrain };
    for (row, belt) in pass.table.iter().zip(bands(plots, pass.table.len(), |plot| heat[plot.weather])) {
        let is_dry =
            |entry: usize| is_cave && context.rules.biomes.find(row[entry].as_str()).is_some_and(|it| it.dry);
        let when_wet: Vec<_> =
            (0..row.len()).map(|entry| (entry..row.len()).find(|it| !is_dry(*it))).collect();
        let mut brushes: Vec<_> = row.iter().map(|id| Brush::new(plane, id)).collect();
        for (entry, zone) in bands(belt, row.len(), |plot| moisture[plot.weather]).into_iter().enumerate() {
            for plot in zone {
                if let Some(entry) = if plot.is_wet { when_wet[entry] } else { Some(entry) } {
                    context.put(plot.site, &mut brushes[entry]);
                }
            }
        }
    }
    context.outcome(cause)
}
