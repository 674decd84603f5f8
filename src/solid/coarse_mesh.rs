//! Builds a patch that is seen from far away, as a sheet of plain colour with a skirt where the block ends.

use hexx::Vec3;

use super::conduit::{self, Conduit};
use super::materials::{self, SNOW, SNOW_LINE};
use super::mesh::{Mesh, Pass, Shade, Vertex};
use super::model::Model;
use super::patch::Patch;
use super::relief::{Form, Relief, VolcanoPart};
use crate::art::Scene;
use crate::grid::Point;
use crate::rules::Opening;

/// A patch of a higher level has too many hexes to search for conduits, which would be specks.
const MAX_LEVEL_WITH_CONDUITS: u8 = 2;

/// One point of the sheet.
#[derive(Clone, Copy)]
struct Sample {
    place: Vec3,
    shade: Shade,
    /// Whether the point is in the block. One that is not has been moved onto the block's side.
    is_inside: bool,
    is_hidden_rock: bool,
}

fn sample(relief: &Relief<'_>, scene: &Scene<'_>, offset: [i32; 2], step: i32) -> Sample {
    let model = relief.model;
    let grid = model.map.grid();
    let [first, last] = model.block.offsets;
    let hex = grid.hex_of_offset([0, 1].map(|axis| offset[axis].clamp(first[axis], last[axis])));
    // Where the sampled lines are far apart, the half-hex shift of every other line would not show, and is left out.
    let point = if step == 1 {
        grid.layout().centre(grid.hex_of_offset(offset))
    } else {
        Point::new(offset[0] as f32, offset[1] as f32) * grid.layout().spacing()
    };
    let site = relief.uncut_site(hex);
    let (height, shade) = match site.form {
        Form::Rock => (site.height, materials::rock_top(scene.flat_colour(site.at))),
        Form::Absent | Form::Hole | Form::Pit => (relief.level.bottom, Shade::of(scene.flat_colour(site.at))),
        Form::Liquid | Form::Ground => (site.height, Shade::of(scene.far_colour(site.at))),
    };
    let shade = if site.is_peak && site.volcano.is_none() && height > relief.level.ground + SNOW_LINE {
        shade.towards(SNOW, 0.6)
    } else {
        shade
    };
    Sample {
        place: model.block.onto_sides(point, &[point]).extend(height),
        shade,
        is_inside: model.block.contains_point(point),
        is_hidden_rock: model.hides_rock && site.form == Form::Rock,
    }
}

pub(super) fn build(model: &Model, patch: Patch, scene: &Scene<'_>) -> Mesh {
    let relief = Relief::new(model, patch.layer);
    let step = patch.step();
    let cells = patch.side() / step;
    // The sheet begins one cell before the patch, so that the first patch reaches the side of the block. A ring of
    // further points tells which cells have a neighbour.
    let [left, top] = patch.offsets()[0].map(|first| first - step);
    let width = cells as usize + 3;
    let mut samples = Vec::with_capacity(width * width);
    for row in 0..width as i32 {
        for column in 0..width as i32 {
            samples.push(sample(&relief, scene, [left + column * step, top + row * step], step));
        }
    }
    let mut mesh = Mesh::default();
    for (index, here) in samples.iter().enumerate() {
        let near = |distance: usize| samples.get(index + distance).unwrap_or(here).place;
        let is_sloped = !relief.is_underground() && index % width + 1 < width;
        let light =
            if is_sloped { Shade::sunlight_on([here.place, near(1), near(width)]) } else { Shade::WHITE };
        let place = if here.is_hidden_rock { here.place.with_z(relief.level.ground) } else { here.place };
        mesh.vertices.push(Vertex::new(place, here.shade.under(light)));
    }
    let bedrock = materials::bedrock(&relief);
    for row in 0..=cells as usize {
        for column in 0..=cells as usize {
            let first = row * width + column;
            let corners = [first, first + 1, first + width + 1, first + width];
            let points = corners.map(|corner| samples[corner]);
            // A cell before the patch belongs to the neighbouring patch, unless the block begins within that cell.
            let is_neighbours = (row == 0 || column == 0) && points.iter().all(|point| point.is_inside);
            let is_empty = points.iter().all(|point| !point.is_inside)
                || points.iter().all(|point| point.is_hidden_rock);
            if is_neighbours || is_empty {
                continue;
            }
            let indices = corners.map(|corner| corner as u32);
            mesh.add_triangle(Pass::Faces, [indices[0], indices[1], indices[2]]);
            mesh.add_triangle(Pass::Faces, [indices[0], indices[2], indices[3]]);
            if !model.hides_rock {
                add_skirt(&mut mesh, points, relief.level.bottom, bedrock);
            }
        }
    }
    if patch.level <= MAX_LEVEL_WITH_CONDUITS {
        add_conduits(&mut mesh, &relief, patch);
    }
    mesh
}

/// Adds the conduits of a patch. They are wider than in a detailed patch, so that they can still be seen.
fn add_conduits(mesh: &mut Mesh, relief: &Relief<'_>, patch: Patch) {
    let grid = relief.model.map.grid();
    let [first, last] = patch.offsets();
    let scale = 0.5 + patch.step() as f32;
    for row in first[1]..=last[1] {
        for column in first[0]..=last[0] {
            let hex = grid.hex_of_offset([column, row]);
            let Some(at) = relief.model.block.coord(grid, hex) else { continue };
            if relief.model.map.hex(relief.layer, at).opening == Opening::Closed {
                continue;
            }
            let site = relief.site(hex);
            if site.volcano == Some(VolcanoPart::Crater) {
                conduit::add_plain_throat(mesh, relief, &site, scale);
            } else if let Some(conduit) = Conduit::into_hex(relief, at) {
                conduit.add_plain(mesh, relief, &site, scale);
            }
        }
    }
}

/// Adds a wall under each edge of a cell that lies on a side of the block.
fn add_skirt(mesh: &mut Mesh, points: [Sample; 4], bottom: f32, shade: Shade) {
    for index in 0..4 {
        let (right, left) = (points[index], points[(index + 1) % 4]);
        if !left.is_inside && !right.is_inside {
            let corners = [left.place, right.place, right.place.with_z(bottom), left.place.with_z(bottom)];
            let light = Shade::sunlight_on([corners[0], corners[2], corners[3]]);
            mesh.add_face(Pass::Faces, &corners.map(|corner| Vertex::new(corner, shade.under(light))));
        }
    }
}
