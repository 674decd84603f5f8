//! Passes that make land, sea, mountains and rivers.

use super::field::{field, share, take_highest};
use super::trail::{Catchments, winding_cost};
use super::work::Work;
use crate::grid::Coord;
use crate::id::Id;
use crate::map::{Paint, Plane};
use crate::survey::flood;

const LARGEST_LAKE: usize = 24;

pub(super) fn seas(work: &mut Work<'_>, scale: f64, [coast, deep, inland]: [&Id; 3]) {
    let (grid, noise) = (work.grid, work.noise("height", scale, 4));
    // The land falls away towards an edge that does not wrap.
    let shore = |place: u32, side: u32, wraps: bool| {
        let margin = (side as f32 / 6.0).min(scale as f32);
        let near = if wraps { 0.0 } else { (1.0 - place.min(side - 1 - place) as f32 / margin).max(0.0) };
        near * near
    };
    let depth = field(grid, |at| {
        0.6 * (shore(at.column, grid.width(), grid.wrap().x())
            + shore(at.row, grid.height(), grid.wrap().y()))
            - noise.at(at)
    });
    let mut sea = take_highest(
        &mut grid.coords().collect(),
        &depth,
        grid,
        share(grid.area(), 1.0 - work.settings.land),
    );
    work.paint(sea.iter().copied(), Plane::Terrain, coast.clone());

    let mut visited = vec![false; grid.area()];
    for start in &sea {
        let mut body = Vec::new();
        flood(grid, *start, |at| {
            let claimed = work.hex(at).water && !std::mem::replace(&mut visited[grid.index(at)], true);
            body.extend(claimed.then_some(at));
            claimed
        });
        if body.len() <= LARGEST_LAKE && body.iter().all(|at| work.is_inside(*at)) {
            work.paint(body, Plane::Terrain, inland.clone());
        }
    }
    sea.retain(|at| {
        grid.hex(*at).range(2).filter_map(|hex| grid.coord(hex)).all(|near| work.hex(near).water)
    });
    work.paint(sea, Plane::Terrain, deep.clone());
}

pub(super) fn ranges(work: &mut Work<'_>, scale: f64, peaks: &Id, foothills: &Id) {
    let (grid, ridges, uplift) =
        (work.grid, work.noise("ridges", scale, 3), work.noise("uplift", scale * 1.3, 2));
    let (dice, map, layer) = (work.dice, &*work.map, work.layer);
    let relief = field(grid, |at| {
        let seaside = grid.neighbours(at).filter(|next| map.hex(layer, *next).water).count() as f32;
        0.45 * uplift.at(at) - ridges.at(at).abs() + 0.07 * dice.with(at.key()).roll() as f32 - 0.06 * seaside
    });
    let mut land = work.hexes_where(|_, hex| !hex.water);
    let high = share(land.len(), work.settings.mountains);
    work.paint(take_highest(&mut land, &relief, grid, high * 2 / 5), Plane::Terrain, peaks.clone());
    work.paint(
        take_highest(&mut land, &relief, grid, high - high * 2 / 5),
        Plane::Terrain,
        foothills.clone(),
    );
}

/// Each rises on rough ground, and takes the easiest way to the sea or to another river.
pub(super) fn streams(work: &mut Work<'_>, extra: &Id, density: f64) {
    const SHORTEST: usize = 5;
    let (grid, noise) = (work.grid, work.noise("bends", 5.0, 1));
    let roughness = |at: Coord| {
        work.hex(at).terrain.map_or(0, |terrain| work.map.rules().terrains[terrain].defence_bonus / 100)
    };
    let costs = field(grid, |at| (winding_cost(noise.at(at)) + 25 * roughness(at).min(8)).min(255) as u8);
    let basins =
        Catchments::new(grid, work.hexes_where(|_, hex| hex.water).into_iter().map(|at| (at, 0)), &costs);
    let mut springs = work.hexes_where(|at, _| roughness(at) == 1);
    springs.sort_by_cached_key(|at| work.dice.with(at.key()).bits());
    let mut wanted = work.count(density, 0.5);
    for spring in springs {
        let flows = |at: Coord| work.hex(at).content[Plane::Extras].members().any(|member| *extra == member);
        let mut course: Vec<_> = basins.way(spring).collect();
        let joins = course.iter().position(|at| grid.neighbours(*at).any(flows));
        course.truncate(joins.map_or(course.len(), |joins| joins + 1));
        if wanted > 0 && course.len() >= SHORTEST {
            work.paint(course, Plane::Extras, extra.clone());
            wanted -= 1;
        }
    }
}

pub(super) fn specials(work: &mut Work<'_>, share: f64) {
    let dice = work.dice;
    for at in work.hexes_where(|at, _| dice.with(at.key()).roll() < share) {
        let specials =
            work.hex(at).terrain.map_or(&[][..], |terrain| &work.map.rules().terrains[terrain].specials);
        if let Some(special) = specials.get(dice.with(at.key()).named("which").below(specials.len())) {
            let paint = Paint::Put(Plane::Resource, special.resource.clone());
            work.map.paint(work.layer, [at], &paint);
        }
    }
}
