//! The `Seas` and `Ranges` passes, which give the surface its coasts and its mountains.
//!
//! Both choose hexes by the rank of a field, so that every seed has the shares of land and of mountains that the
//! settings ask for. Next to fixed hexes the fields are bent, so that the new ground meets the old. The same bending
//! rounds off the edge of a mask, within which the shares are then taken again. On a surface that has grown from a
//! sketch, they finish the seas and ranges that were sketched, and make their own only if there were none.

use crate::generate::layer_draft::{Brush, HexFlags};
use crate::generate::notes::{Obstacle, Outcome};
use crate::generate::pass_context::PassContext;
use crate::generate::recipe::pass_kinds::{Ranges, Seas};
use crate::generate::sampling::{Quantiles, SiteValues};
use crate::generate::seams::blend_into_fixed;
use crate::grid::{DistanceField, Noise, NoisePoint, Point, SQRT_3, Site};
use crate::map::Plane;

/// The size of the largest lake, in hexes. A larger body of water is a sea.
pub(super) const MAX_LAKE_SIZE: usize = 24;

pub(super) fn seas(context: &mut PassContext<'_>, pass: &Seas) -> Outcome {
    if let Some(height) = context.draft.land_sketch.as_ref().and_then(|sketch| sketch.heights.clone()) {
        paint_waters(context, pass, &height);
        context.set_shape_field(height);
        return Outcome::Placed;
    }
    let mut height = context.field(&pass.field).unwrap_or_else(|| {
        let grid = context.mesh.grid;
        let scale = context.vary("scale", pass.scale);
        let noise = Noise::fractal_perlin(grid, context.dice.named("height"), scale, 3);
        context.world.sample(&noise.warped(grid, context.dice, scale / 2.0, scale / 3.0))
    });
    let raggedness = context.noise("ragged", 3.4, 1);
    for ((height, outline), raggedness) in
        height.iter_mut().zip(continent_outlines(context, pass)).zip(raggedness)
    {
        *height += outline + 0.1 * raggedness;
    }
    context.favour_lowest(&mut height);
    if pass.even_shores {
        sink_near_unpartnered(context, &mut height);
    }
    let in_play =
        context.sites_where(|site| context.inputs.allows(site) && !context.draft.has(site, HexFlags::RIM));
    // At least one hex is land.
    let land_share = context.settings.land.max(1.0 / in_play.len().max(1) as f64);
    let level_of =
        |height: &[f32]| Quantiles::of(&in_play, |site| height[site]).threshold_of_top(land_share).max(-9.0);
    let mut sea_level = level_of(&height);
    blend_into_fixed(context, &mut height, HexFlags::PASSABLE, sea_level);
    if context.is_masked() {
        sea_level = level_of(&height);
    }
    if context.draft.land_sketch.is_some() {
        raise_sketched_land(context, &mut height, sea_level);
    }
    for height in &mut height {
        *height -= sea_level;
    }
    paint_waters(context, pass, &height);
    context.set_shape_field(height);
    context.outcome(Obstacle::NoWater)
}

/// Lowers the ground near the hexes that have no partner under the symmetry, in every copy. The nearest hexes become
/// sea.
fn sink_near_unpartnered(context: &PassContext<'_>, height: &mut [f32]) {
    /// What the height loses at each distance. The first two are deeper than any sea level.
    const DEPTHS: [f32; 6] = [20.0, 20.0, 0.4, 0.24, 0.12, 0.04];
    let (world, mesh) = (context.world, context.mesh);
    if world.copies == 1 {
        return;
    }
    let unpartnered = mesh.sites().filter(|site| !world.is_partnered(*site)).map(|site| (site, 0));
    let distances = DistanceField::new(mesh, unpartnered, DEPTHS.len() as u32, |_| 1);
    let distance_of = |site| {
        world.all_copies(site).filter_map(|copy| distances.nearest(copy)).map(|(_, distance)| distance).min()
    };
    // A map may be so thin that no land would be left.
    if mesh.sites().all(|site| distance_of(site).is_some_and(|distance| distance <= 1)) {
        return;
    }
    for (site, height) in height.iter_mut().enumerate() {
        *height -= distance_of(site).and_then(|distance| DEPTHS.get(distance as usize)).unwrap_or(&0.0);
    }
}

/// Lifts the ground under and around everything that was sketched, so that the recipe's own seas leave it dry.
fn raise_sketched_land(context: &PassContext<'_>, height: &mut [f32], sea_level: f32) {
    const REACH: u32 = 10;
    let is_sketched = |site: &Site| {
        !context.draft.has(*site, HexFlags::BARE)
            || !context.draft.hex(*site).content[Plane::Extras].is_none()
    };
    let sources = context.mesh.sites().filter(is_sketched).map(|site| (site, 0));
    let distances = DistanceField::new(context.mesh, sources, REACH - 1, |_| 1);
    let raggedness = context.noise("sketched shore", 7.0, 2);
    for site in context.mesh.sites() {
        if let Some((_, distance)) = distances.nearest(site) {
            let shore = (4.0 + 7.0 * raggedness[site]).clamp(1.0, REACH as f32);
            height[site] = height[site].max(sea_level + 0.03 * (shore - distance as f32));
        }
    }
}

/// Paints the hexes whose height is below 0 as lake, coast or deep sea.
fn paint_waters(context: &mut PassContext<'_>, pass: &Seas, height: &[f32]) {
    let (world, mesh) = (context.world, context.mesh);
    let waters = mesh.components(|site| {
        if context.draft.has(site, HexFlags::FIXED) {
            context.draft.has(site, HexFlags::WATER)
        } else {
            height[site] < 0.0 || context.draft.has(site, HexFlags::RIM)
        }
    });
    let mut is_offshore = vec![false; height.len()];
    for site in mesh.sites().filter(|site| waters.of(*site).is_some()) {
        is_offshore[site] = mesh.around(site).iter().all(|next| waters.of(*next).is_some());
    }
    let [mut coast, mut deep, mut inland] =
        [&pass.coast, &pass.deep, &pass.inland].map(|id| Brush::new(Plane::Terrain, id));
    // At the map's edge, a site stands in for its missing neighbours.
    let is_at_edge = |site: &Site| mesh.around(*site).contains(site);
    for body in waters.iter() {
        let is_sketched_lake = context.draft.land_sketch.is_some()
            && body.iter().all(|site| context.draft.hex(*site).content[Plane::Terrain] == pass.inland);
        let is_lake = is_sketched_lake || body.len() <= MAX_LAKE_SIZE && !body.iter().any(is_at_edge);
        for &site in body.iter().filter(|site| world.is_canonical(**site)) {
            let brush = if is_lake {
                &mut inland
            } else if mesh.around(site).iter().all(|next| is_offshore[*next]) {
                &mut deep
            } else {
                &mut coast
            };
            context.put(site, brush);
        }
    }
}

pub(super) fn ranges(context: &mut PassContext<'_>, pass: &Ranges) -> Outcome {
    let mut relief = context.field(&pass.field).unwrap_or_else(|| {
        let scale = context.vary("scale", pass.scale);
        let ridges = context.noise("ridges", scale, 2);
        let uplift = context.noise("uplift", scale * 1.2, 1);
        ridges.into_iter().zip(uplift).map(|(ridge, uplift)| 0.4 * uplift - 1.7 * ridge.abs()).collect()
    });
    context.favour(&mut relief);
    let sketch = context.draft.land_sketch.as_ref();
    // The terrains of a sketch stay, so on a sketched surface only bare land rises.
    let free = if sketch.is_some() { HexFlags::BARE } else { HexFlags::PASSABLE };
    let land = context.sites_where(|site| context.inputs.allows(site) && context.draft.has(site, free));
    if let Some(reach) = sketch.filter(|sketch| sketch.has_ranges).map(|sketch| sketch.reach) {
        finish_sketched_ranges(context, pass, &land, &relief, reach);
        return Outcome::Placed;
    }
    for &site in &land {
        let inland = context.draft.shape_field.get(site).map_or(0.0, |height| height.min(0.12));
        relief[site] += inland + 0.09 * context.world.dice_at(context.dice, site).roll() as f32;
    }
    let mountains = context.settings.mountains;
    let levels_of = |relief: &[f32]| {
        let mut quantiles = Quantiles::of(&land, |site| relief[site]);
        (quantiles.threshold_of_top(0.4 * mountains), quantiles.threshold_of_top(mountains))
    };
    let (mut peak_level, mut hill_level) = levels_of(&relief);
    blend_into_fixed(context, &mut relief, HexFlags::HIGH, hill_level.min(9.0) - 0.15);
    if context.is_masked() {
        (peak_level, hill_level) = levels_of(&relief);
    }
    let mut foothills = Brush::new(Plane::Terrain, &pass.foothills);
    let mut peaks = Brush::new(Plane::Terrain, &pass.peaks);
    for &site in land.iter().filter(|site| relief[**site] >= hill_level) {
        context.put(site, if relief[site] >= peak_level { &mut peaks } else { &mut foothills });
    }
    context.outcome(if land.is_empty() { Obstacle::NoLand } else { Obstacle::MountainsSettingTooLow })
}

/// Gives the sketched mountains spurs, foothills and valleys, and the rest of the bare `land` a few hills.
fn finish_sketched_ranges(
    context: &mut PassContext<'_>,
    pass: &Ranges,
    land: &[Site],
    relief: &[f32],
    reach: f32,
) {
    let mesh = context.mesh;
    let peak_bonus = context.rules.generator.hill_defence_bonus.saturating_mul(2);
    let is_peak = |site: Site| {
        context
            .draft
            .hex(site)
            .terrain
            .is_some_and(|terrain| context.rules.terrains[terrain].defence_bonus >= peak_bonus)
    };
    let peaks = mesh.sites().filter(|site| is_peak(*site)).map(|site| (site, 0));
    let distances = DistanceField::new(mesh, peaks, reach as u32 + 1, |_| 1);
    // Spurs and valleys follow the lines on which a noise is 0, which wind and branch.
    let [spurs, valleys] = ["spurs", "valleys"].map(|name| context.noise(name, f64::from(1.8 * reach), 2));
    let stray_level =
        Quantiles::of(land, |site| relief[site]).threshold_of_top(0.15 * context.settings.mountains);
    // Only a broad range has valleys, so none cuts a narrow ridge.
    let is_valley = |site: Site| valleys[site].abs() < 0.05 && mesh.within(site, 3).all(is_peak);
    let mut hills = context.sites_where(is_valley);
    let mut mountains = Vec::new();
    for &site in land {
        let roll = context.world.dice_at(context.dice, site).roll() as f32;
        let spur = (1.0 - spurs[site].abs() / 0.2).max(0.0);
        let distance = distances.nearest(site).map_or(f32::MAX, |(_, distance)| distance as f32);
        if distance < 0.5 * reach * spur * spur {
            mountains.push(site);
        } else if distance < 0.7 + 0.9 * roll + reach * (0.1 + 0.6 * spur)
            || relief[site] + 0.2 * (roll - 0.7) >= stray_level
        {
            hills.push(site);
        }
    }
    context.paint(&hills, Plane::Terrain, &pass.foothills);
    context.paint(&mountains, Plane::Terrain, &pass.peaks);
}

/// The map's size, in hex widths.
fn map_extent(context: &PassContext<'_>) -> Point {
    let grid = context.mesh.grid;
    Point::new(grid.width() as f32, grid.height() as f32) * grid.layout().spacing() / SQRT_3
}

/// `count` points that are far from one another.
fn continent_centres(context: &PassContext<'_>, count: u32) -> Vec<Point> {
    let extent = map_extent(context);
    let spread = if count == 1 { 0.2 } else { 0.64 };
    let mut centres = Vec::<Point>::new();
    for number in 0..count {
        let candidates = (0..8).map(|attempt| {
            let dice = context.dice.named("centre").with(number.into()).with(attempt);
            let roll = |axis| dice.with(axis).roll() as f32;
            (0.5 + spread * (Point::new(roll(0), roll(1)) - 0.5)) * extent
        });
        let clearance = |point: &Point| centres.iter().map(|other| point.distance(*other) as u32).min();
        if let Some(centre) = candidates.max_by_key(clearance) {
            centres.push(centre);
        }
    }
    centres
}

/// A height that is greatest in the middle of each continent. It falls between continents, and towards each edge of
/// the map that does not wrap.
fn continent_outlines(context: &PassContext<'_>, pass: &Seas) -> SiteValues {
    let grid = context.mesh.grid;
    let extent = map_extent(context);
    let centres = continent_centres(context, pass.masses);
    let size = (extent.x * extent.y / centres.len().max(1) as f32).sqrt();
    let [across, down] = ["across", "down"]
        .map(|axis| Noise::fractal_perlin(grid, context.dice.named(axis), f64::from(size) / 2.0, 2));
    let margin = (extent / 6.0).min(Point::splat(pass.scale as f32));
    // If there is little sea, a frame of it around the map would leave none for the middle.
    let framing =
        if pass.masses > 0 { 1.1 } else { (4.0 * (0.75 - context.settings.land as f32)).clamp(0.0, 1.1) };
    let wraps = Point::new(f32::from(grid.wrap().x()), f32::from(grid.wrap().y()));
    let finest_feature = f64::from(margin.min_element()).min(f64::from(size) / 10.0);
    context.world.sample_raw(finest_feature, |position: NoisePoint| {
        let point = Point::new(position[0] as f32, position[1] as f32);
        let nearness_to_edge =
            (1.0 - point.min(extent - 1.0 - point) / margin).clamp(Point::ZERO, Point::ONE) * (1.0 - wraps);
        let warped = point + 0.3 * size * Point::new(across.at(position) as f32, down.at(position) as f32);
        let mut nearest = [f32::MAX; 2];
        for centre in &centres {
            let offset = grid.nearest_point(*centre * SQRT_3, warped * SQRT_3) / SQRT_3 - warped;
            let distance =
                if centres.len() == 1 { (offset / extent).length() } else { offset.length() / size };
            nearest = [nearest[0].min(distance), nearest[1].min(distance.max(nearest[0]))];
        }
        let strait = (1.0 - (nearest[1] - nearest[0]) / 0.36).max(0.0);
        let bulk =
            if centres.is_empty() { 0.0 } else { -2.6 * nearest[0] * nearest[0] - 3.2 * strait * strait };
        f64::from(bulk - framing * nearness_to_edge.length_squared())
    })
}
