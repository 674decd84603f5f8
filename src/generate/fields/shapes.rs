//! Points, lines and rings. Each is a set that is drawn from the seed and its field's name, with all its symmetric copies.
//!
//! A line and a ring are unbroken: each of their hexes touches the next.

use std::f64::consts::TAU;

use super::{InputValues, holds, thickened};
use crate::dice::Dice;
use crate::generate::cave_tool_shapes::winding_path;
use crate::generate::exclusion::Exclusion;
use crate::generate::recipe::field_kinds::{Line, Points, Ring};
use crate::generate::sampling::SiteValues;
use crate::generate::world_context::WorldContext;
use crate::grid::{DistanceField, Hex, Point, SQRT_3, Site};

/// The vector of length 1 that is `turns` of a full circle from east.
pub(in crate::generate) fn direction_at(turns: f64) -> Point {
    Point::new(libm::cos(TAU * turns) as f32, libm::sin(TAU * turns) as f32)
}

fn sites_of(world: &WorldContext<'_>, set: &[f32]) -> Vec<Site> {
    world.mesh.sites().filter(|site| holds(set[*site])).collect()
}

/// Draws the field `Points`. Under a symmetry the count is rounded up to whole sets of copies.
pub(super) fn points(
    world: &WorldContext<'_>,
    field: &Points,
    inputs: &InputValues,
    dice: Dice,
) -> SiteValues {
    let mut candidates =
        inputs.get("within").map_or_else(|| world.mesh.sites().collect(), |set| sites_of(world, set));
    candidates.retain(|site| world.is_partnered(*site));
    let wanted = (field.count as usize).div_ceil(world.copies);
    let mut exclusion = Exclusion::new(&world.mesh);
    let mut points = Vec::new();
    while points.len() < wanted && !candidates.is_empty() {
        let site = candidates.swap_remove(dice.with(candidates.len() as u64).below(candidates.len()));
        if exclusion.try_reserve(world, site, field.spacing - 1) {
            points.push(site);
        }
    }
    world.set_of(points)
}

/// Two points on opposite edges. Along an axis that wraps they are the same hex, so that the line closes on itself.
fn opposite_ends(world: &WorldContext<'_>, field: &Line, dice: Dice) -> [Hex; 2] {
    let grid = world.mesh.grid;
    let is_across = if field.direction == "any" {
        dice.named("axis").below(2) == 0
    } else {
        field.direction == "west_east"
    };
    let (length, breadth, wraps) = if is_across {
        (grid.width(), grid.height(), grid.wrap().x())
    } else {
        (grid.height(), grid.width(), grid.wrap().y())
    };
    // A line keeps out of the corners, where it would cut off only a scrap.
    let along_edge = |name| ((0.25 + 0.5 * dice.named(name).roll()) * f64::from(breadth)) as i32;
    let last =
        if wraps { [length as i32, along_edge("from")] } else { [length as i32 - 1, along_edge("to")] };
    [[0, along_edge("from")], last]
        .map(|[along, aside]| grid.hex_of_offset(if is_across { [along, aside] } else { [aside, along] }))
}

pub(super) fn lines(world: &WorldContext<'_>, field: &Line, inputs: &InputValues, dice: Dice) -> SiteValues {
    let mesh = &world.mesh;
    let [beginnings, endings] = ["from", "to"].map(|name| inputs.get(name).map(|set| sites_of(world, set)));
    if beginnings.iter().chain(&endings).any(Vec::is_empty) {
        return world.set_of([]);
    }
    let mut sites = Vec::new();
    for number in 0..(field.count as usize).div_ceil(world.copies) {
        let dice = dice.with(number as u64);
        let pick = |sites: &Vec<Site>, name| mesh.coord(sites[dice.named(name).below(sites.len())]);
        let [mut from, mut to] = opposite_ends(world, field, dice);
        let beginning = beginnings.as_ref().map(|sites| pick(sites, "beginning"));
        if let Some(beginning) = beginning {
            from = mesh.grid.hex(beginning);
        }
        if let Some(ending) = endings.as_ref().map(|sites| pick(sites, "ending")) {
            to = beginning
                .map_or_else(|| mesh.grid.hex(ending), |beginning| mesh.grid.nearest_copy(beginning, ending));
        }
        let path = winding_path(mesh.grid, &[from, to], field.winding as f32, dice);
        sites.extend(path.into_iter().filter_map(|hex| mesh.site(hex)));
    }
    world.set_of(thickened(mesh, sites, field.width))
}

/// Draws the field `Ring`, which is the border of all that lies within the radius of `around`.
pub(super) fn ring(world: &WorldContext<'_>, field: &Ring, around: &[f32], dice: Dice) -> SiteValues {
    let mesh = &world.mesh;
    let grid = mesh.grid;
    let unit = if field.relative { f64::from(grid.width().min(grid.height())) / 100.0 } else { 1.0 };
    let radius = (field.radius * unit).max(1.0);
    let centres = DistanceField::new(
        mesh,
        sites_of(world, around).into_iter().map(|site| (site, site)),
        u32::MAX,
        |_| 1,
    );
    let swell = world.noise(dice, (1.5 * radius).max(4.0), 1);
    let is_inside = |site: Site| {
        centres.nearest(site).is_some_and(|(centre, _)| {
            let point = grid.centre(mesh.coord(site));
            let distance =
                grid.nearest_point(grid.centre(mesh.coord(centre)), point).distance(point) / SQRT_3;
            f64::from(distance) < radius * (1.0 + 0.6 * field.wobble * f64::from(swell[site])) - 0.5
        })
    };
    let inside: Vec<_> = mesh.sites().map(is_inside).collect();
    let border =
        mesh.sites().filter(|site| !inside[*site] && mesh.around(*site).iter().any(|next| inside[*next]));
    world.set_of(thickened(mesh, border, field.width))
}
