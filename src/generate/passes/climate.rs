//! Heat and moisture, which all layers share, and what follows from them.

use crate::generate::layer_draft::{Brush, Traits};
use crate::generate::notes::{NO_CAVES, Outcome};
use crate::generate::pass_context::Work;
use crate::generate::pathfinding::Catchments;
use crate::generate::recipe::pass_kinds::{Climate, Poles};
use crate::generate::sampling::{Ranks, highest, part};
use crate::grid::Site;
use crate::map::Plane;

/// From 0 at the equator to 1 at the poles.
fn latitude(work: &Work<'_>, site: Site) -> f32 {
    let of =
        |site| (2.0 * (work.mesh.coord(site).row as f32 + 0.5) / work.mesh.grid.height() as f32 - 1.0).abs();
    work.world.orbit(site).map(of).fold(0.0, f32::max)
}

pub(super) fn poles(work: &mut Work<'_>, pass: &Poles) -> Outcome {
    let (edge, all) =
        (work.noise("edge", 9.0, 2), work.sites_where(|site| !work.here.has(site, Traits::RIM)));
    let ragged = 7.0 / work.mesh.grid.height().max(8) as f32;
    let cold = |site| latitude(work, site) + ragged * edge[site];
    let ice = highest(&all, part(all.len(), work.stray("share", pass.share)), cold);
    work.paint(ice, Plane::Terrain, &pass.terrain);
    work.outcome(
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
fn cave_plots(work: &Work<'_>, reach: u32) -> Vec<Plot> {
    const LARGEST_CHAMBER: usize = 260;
    let is_hollow = |site| work.here.has(site, Traits::HOLLOW);
    let cores = work.mesh.components(|site| is_hollow(site) && work.count_around(site, Traits::HOLLOW) >= 5);
    let sources = work.mesh.sites().filter_map(|site| Some((site, cores.of(site)?)));
    let chambers = Catchments::new(work.mesh, sources, reach, |site| is_hollow(site).into());
    let is_wet: Vec<_> =
        cores.iter().map(|core| core.iter().any(|site| work.here.has(*site, Traits::WATER))).collect();
    let plot = |site: Site| {
        let (core, _) = chambers.nearest(site)?;
        let is_whole = cores.get(core).len() <= LARGEST_CHAMBER;
        let is_wet = is_whole && is_wet[core] || work.here.water > 0 && work.touches(site, Traits::WATER);
        Some(Plot { site, weather: if is_whole { cores.get(core)[0] } else { site }, is_wet })
    };
    let bare = work.mesh.sites().filter(|site| work.here.is(*site, Traits::BARE, Traits::FIXED));
    bare.filter(|site| work.world.is_original(*site)).filter_map(plot).collect()
}

/// Sorts `plots` into `count` equal bands by `value`, lowest first.
fn bands(plots: Vec<Plot>, count: usize, value: impl Fn(Plot) -> f32) -> Vec<Vec<Plot>> {
    let mut ranks = Ranks::of(&plots, &value);
    let floors: Vec<_> =
        (1..count).map(|band| ranks.floor_of_top(1.0 - band as f64 / count as f64)).collect();
    let mut bands = vec![Vec::new(); count];
    for plot in plots.into_iter().filter(|_| count > 0) {
        let value = value(plot);
        bands[floors.iter().filter(|floor| value >= **floor).count()].push(plot);
    }
    bands
}

pub(super) fn climate(work: &mut Work<'_>, pass: &Climate) -> Outcome {
    let (is_cave, shared) = (work.here.is_underground(), work.world.dice.with(pass.roll.into()));
    let [mut heat, mut moisture] =
        ["heat", "moisture"].map(|name| work.world.noise(shared.named(name), pass.scale, 2));
    let plots = if is_cave {
        cave_plots(work, pass.reach)
    } else {
        let bare = work.sites_where(|site| {
            work.here.is(site, Traits::BARE, Traits::FIXED) && work.world.is_original(site)
        });
        for &site in &bare {
            // A little of each hex's own frays the borders of the zones.
            let own = |part| 0.12 * work.world.dice_at(work.dice.with(part), site).roll() as f32;
            moisture[site] += own(0);
            heat[site] = own(1) / 3.0 + 0.4 * heat[site] - pass.latitude as f32 * latitude(work, site);
            // The heart of a continent is drier than its coasts.
            moisture[site] -= work.here.leaning.get(site).map_or(0.0, |height| 0.35 * height.min(0.8));
        }
        bare.into_iter().map(|site| Plot { site, weather: site, is_wet: false }).collect()
    };
    let cause = if pass.table.iter().all(Vec::is_empty) {
        "its `table` is empty"
    } else if !plots.is_empty() {
        "its `table` names only what the hexes have already, or dry biomes for wet chambers"
    } else if !is_cave {
        "it covers only bare ground, and earlier passes have left none"
    } else if work.here.hollow == 0 {
        NO_CAVES
    } else {
        "biomes spread from chambers, and the layer has none with a bare floor"
    };
    let plane = if is_cave { Plane::Biome } else { Plane::Terrain };
    for (row, belt) in pass.table.iter().zip(bands(plots, pass.table.len(), |plot| heat[plot.weather])) {
        let is_dry =
            |entry: usize| is_cave && work.rules.biomes.find(row[entry].as_str()).is_some_and(|it| it.dry);
        let when_wet: Vec<_> =
            (0..row.len()).map(|entry| (entry..row.len()).find(|it| !is_dry(*it))).collect();
        let mut brushes: Vec<_> = row.iter().map(|id| Brush::new(plane, id)).collect();
        for (entry, zone) in bands(belt, row.len(), |plot| moisture[plot.weather]).into_iter().enumerate() {
            for plot in zone {
                if let Some(entry) = if plot.is_wet { when_wet[entry] } else { Some(entry) } {
                    work.put(plot.site, &mut brushes[entry]);
                }
            }
        }
    }
    work.outcome(cause)
}
