//! Land and sea, mountains, and the rivers between them.

use crate::generate::layer_draft::{Brush, HexFlags};
use crate::generate::noise::{Noise, Place};
use crate::generate::notes::Outcome;
use crate::generate::pass_context::PassContext;
use crate::generate::pathfinding::DistanceField;
use crate::generate::recipe::pass_kinds::{Ranges, Seas};
use crate::generate::sampling::{Quantiles, SiteValues};
use crate::grid::{Point, SQRT_3, Site};
use crate::map::Plane;

pub(super) const LARGEST_LAKE: usize = 24;

/// The map's size, in hex widths.
fn extent(context: &PassContext<'_>) -> Point {
    let grid = context.mesh.grid;
    Point::new(grid.width() as f32, grid.height() as f32) * grid.layout().spacing() / SQRT_3
}

/// Far from one another.
fn continent_centres(context: &PassContext<'_>, count: u32) -> Vec<Point> {
    let (extent, mut centres) = (extent(context), Vec::<Point>::new());
    let spread = if count == 1 { 0.2 } else { 0.64 };
    for number in 0..count {
        let candidates = (0..8).map(|attempt| {
            let roll = |axis| {
                context.dice.named("centre").with(number.into()).with(attempt).with(axis).roll() as f32
            };
            (0.5 + spread * (Point::new(roll(0), roll(1)) - 0.5)) * extent
        });
        let room = |point: &Point| centres.iter().map(|other| point.distance(*other) as u32).min();
        centres.extend(candidates.max_by_key(room));
    }
    centres
}

/// High in the middle of each continent, and low between them and towards an edge that does not wrap.
fn outline(context: &PassContext<'_>, pass: &Seas) -> SiteValues {
    let (grid, extent, centres) =
        (context.mesh.grid, extent(context), continent_centres(context, pass.masses));
    let size = (extent.x * extent.y / centres.len().max(1) as f32).sqrt();
    let [across, down] = ["across", "down"]
        .map(|way| Noise::fractal_perlin(grid, context.dice.named(way), f64::from(size) / 2.0, 2));
    let margin = (extent / 6.0).min(Point::splat(pass.scale as f32));
    // With little sea, a frame of it would leave none for the middle.
    let framing =
        if pass.masses > 0 { 1.1 } else { (4.0 * (0.75 - context.settings.land as f32)).clamp(0.0, 1.1) };
    let wraps = Point::new(f32::from(grid.wrap().x()), f32::from(grid.wrap().y()));
    context.world.sample_raw(f64::from(margin.min_element()).min(f64::from(size) / 10.0), |place: Place| {
        let point = Point::new(place[0] as f32, place[1] as f32);
        let shore =
            (1.0 - point.min(extent - 1.0 - point) / margin).clamp(Point::ZERO, Point::ONE) * (1.0 - wraps);
        let pushed = point + 0.3 * size * Point::new(across.at(place) as f32, down.at(place) as f32);
        let mut nearest = [f32::MAX; 2];
        for centre in &centres {
            let offset = grid.nearest_point(*centre * SQRT_3, pushed * SQRT_3) / SQRT_3 - pushed;
            let distance =
                if centres.len() == 1 { (offset / extent).length() } else { offset.length() / size };
            nearest = [nearest[0].min(distance), nearest[1].min(distance.max(nearest[0]))];
        }
        let strait = (1.0 - (nearest[1] - nearest[0]) / 0.36).max(0.0);
        let bulk =
            if centres.is_empty() { 0.0 } else { -2.6 * nearest[0] * nearest[0] - 3.2 * strait * strait };
        f64::from(bulk - framing * shore.length_squared())
    })
}

/// Leans the hexes near fixed ones their way, so that a patch meets what is around it.
fn meet_fixed(context: &PassContext<'_>, values: &mut [f32], flags: HexFlags, level: f32) {
    const REACH: u32 = 5;
    if context.draft.free_count == values.len() {
        return;
    }
    let fixed = context.mesh.sites().filter(|site| context.draft.has(*site, HexFlags::FIXED));
    let near = DistanceField::new(
        context.mesh,
        fixed.map(|site| (site, context.draft.has(site, flags).into())),
        REACH - 1,
        |_| 1,
    );
    for (site, (has, distance)) in
        near.reached.iter().filter_map(|site| Some((*site as Site, near.nearest(*site as Site)?)))
    {
        let goal = level + if has == 1 { 0.25 } else { -0.25 };
        values[site] += (goal - values[site]) * (1.0 - distance as f32 / (REACH + 1) as f32);
    }
}

pub(super) fn seas(context: &mut PassContext<'_>, pass: &Seas) -> Outcome {
    let (mesh, scale) = (context.mesh, context.vary("scale", pass.scale));
    let mut height = context.world.field(&pass.field).unwrap_or_else(|| {
        let noise = Noise::fractal_perlin(mesh.grid, context.dice.named("height"), scale, 3);
        context.world.sample(&noise.warped(mesh.grid, context.dice, scale / 2.0, scale / 3.0))
    });
    let ragged = context.noise("ragged", 3.4, 1);
    for ((height, outline), ragged) in height.iter_mut().zip(outline(context, pass)).zip(ragged) {
        *height += outline + 0.1 * ragged;
    }
    let in_play = context.sites_where(|site| !context.draft.has(site, HexFlags::RIM));
    let land = context.settings.land.max(1.0 / in_play.len().max(1) as f64);
    let shore = Quantiles::of(&in_play, |site| height[site]).threshold_of_top(land).max(-9.0);
    meet_fixed(context, &mut height, HexFlags::PASSABLE, shore);
    height.iter_mut().for_each(|height| *height -= shore);
    let is_sea = |site: Site| height[site] < 0.0 || context.draft.has(site, HexFlags::RIM);
    let waters = mesh.components(|site| {
        if context.draft.has(site, HexFlags::FIXED) {
            context.draft.has(site, HexFlags::WATER)
        } else {
            is_sea(site)
        }
    });
    let mut is_offshore = vec![false; height.len()];
    for site in mesh.sites().filter(|site| waters.of(*site).is_some()) {
        is_offshore[site] = mesh.around(site).iter().all(|next| waters.of(*next).is_some());
    }
    let mut brushes = [&pass.coast, &pass.deep, &pass.inland].map(|id| Brush::new(Plane::Terrain, id));
    for body in waters.iter() {
        let is_lake =
            body.len() <= LARGEST_LAKE && body.iter().all(|site| !mesh.around(*site).contains(site));
        for &site in body.iter().filter(|site| context.world.is_canonical(**site)) {
            let is_deep = mesh.around(site).iter().all(|next| is_offshore[*next]);
            context.put(site, &mut brushes[if is_lake { 2 } else { is_deep.into() }]);
        }
    }
    context.draft.shape_field = height;
    context.outcome("the setting `land` leaves no hex of the free part of the map under water")
}

pub(super) fn ranges(context: &mut PassContext<'_>, pass: &Ranges) -> Outcome {
    let scale = context.vary("scale", pass.scale);
    let mut relief = context.world.field(&pass.field).unwrap_or_else(|| {
        let (ridges, uplift) = (context.noise("ridges", scale, 2), context.noise("uplift", scale * 1.2, 1));
        ridges.into_iter().zip(uplift).map(|(ridge, uplift)| 0.4 * uplift - 1.7 * ridge.abs()).collect()
    });
    let land = context.sites_where(|site| context.draft.has(site, HexFlags::PASSABLE));
    for &site in &land {
        let inland = context.draft.shape_field.get(site).map_or(0.0, |height| height.min(0.12));
        relief[site] += inland + 0.09 * context.world.dice_at(context.dice, site).roll() as f32;
    }
    let has_land = !land.is_empty();
    let mut ranks = Quantiles::of(&land, |site| relief[site]);
    let [peaks, hills] = [0.4, 1.0].map(|share| ranks.threshold_of_top(share * context.settings.mountains));
    meet_fixed(context, &mut relief, HexFlags::HIGH, hills.min(9.0) - 0.15);
    let mut brushes = [&pass.foothills, &pass.peaks].map(|id| Brush::new(Plane::Terrain, id));
    for site in land.into_iter().filter(|site| relief[*site] >= hills) {
        context.put(site, &mut brushes[usize::from(relief[site] >= peaks)]);
    }
    context.outcome(if has_land {
        "the setting `mountains` is too low for so little free land"
    } else {
        "there is no land"
    })
}
