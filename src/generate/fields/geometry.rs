//! The values that follow from a hex's position alone: its coordinates, the edges and the centre, and a picture.
//!
//! Under a symmetry, every copy of a hex takes the number of the first copy, and belongs to a set if any copy does.

use crate::generate::formula::Geometry;
use crate::generate::recipe::field_kinds::Picture;
use crate::generate::sampling::SiteValues;
use crate::generate::world_context::WorldContext;
use crate::grid::{Coord, Point};

fn numbers(world: &WorldContext<'_>, number: impl Fn(Coord) -> f32) -> SiteValues {
    world.copied_from_first(world.mesh.grid.coords().map(number).collect())
}

fn set(world: &WorldContext<'_>, belongs: impl Fn(Coord) -> bool) -> SiteValues {
    let grid = world.mesh.grid;
    world.set_of(grid.coords().filter(|at| belongs(*at)).map(|at| grid.index(at)))
}

pub(super) fn values(world: &WorldContext<'_>, geometry: Geometry) -> SiteValues {
    let grid = world.mesh.grid;
    let last = Coord::new(grid.width() - 1, grid.height() - 1);
    let centre = Coord::new(grid.width() / 2, grid.height() / 2);
    let is_at_end = |line: u32, last: u32, wraps: bool| !wraps && (line == 0 || line == last);
    match geometry {
        Geometry::X => numbers(world, |at| at.column as f32 / last.column.max(1) as f32),
        Geometry::Y => numbers(world, |at| at.row as f32 / last.row.max(1) as f32),
        Geometry::Column => numbers(world, |at| at.column as f32),
        Geometry::Row => numbers(world, |at| at.row as f32),
        Geometry::Angle => numbers(world, |at| bearing(grid.centre(at) - grid.centre(centre))),
        Geometry::Width => numbers(world, |_| grid.width() as f32),
        Geometry::Height => numbers(world, |_| grid.height() as f32),
        Geometry::Centre => set(world, |at| at == centre),
        Geometry::Edge => set(world, |at| {
            is_at_end(at.column, last.column, grid.wrap().x()) || is_at_end(at.row, last.row, grid.wrap().y())
        }),
        Geometry::NorthEdge => set(world, |at| at.row == 0),
        Geometry::SouthEdge => set(world, |at| at.row == last.row),
        Geometry::WestEdge => set(world, |at| at.column == 0),
        Geometry::EastEdge => set(world, |at| at.column == last.column),
    }
}

/// The direction of an offset, in degrees clockwise from north.
fn bearing(offset: Point) -> f32 {
    libm::atan2(offset.x.into(), (-offset.y).into()).to_degrees().rem_euclid(360.0) as f32
}

/// Each hex takes the pixel under its centre. A transparent pixel counts as black.
pub(super) fn picture(world: &WorldContext<'_>, field: &Picture) -> SiteValues {
    let grid = world.mesh.grid;
    let picture = world.checked.files.pictures.get(&field.file);
    let Some(picture) = picture.filter(|picture| picture.width() > 0 && picture.height() > 0) else {
        return vec![0.0; grid.area()];
    };
    let weights = match field.channel.as_str() {
        "red" => Some([1000, 0, 0]),
        "green" => Some([0, 1000, 0]),
        "blue" => Some([0, 0, 1000]),
        "brightness" => Some([299, 587, 114]),
        _ => None,
    };
    let [low, high] = grid.bounds();
    numbers(world, |at| {
        let part = (grid.centre(at) - low) / (high - low);
        let pixel_at = |part: f32, side: u32| ((part * side as f32) as u32).min(side - 1);
        let [red, green, blue, opacity] = picture
            .get_pixel(pixel_at(part.x, picture.width()), pixel_at(part.y, picture.height()))
            .0
            .map(u32::from);
        let level =
            weights.map_or(255_000, |weights| weights[0] * red + weights[1] * green + weights[2] * blue);
        (f64::from(level * opacity) / (255_000.0 * 255.0)) as f32
    })
}
