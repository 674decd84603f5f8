//! Draws meshes without a GPU, as `solid.wgsl` does with one. The result is premultiplied RGBA.

use hexx::Vec3;
use rayon::prelude::*;

use super::mesh::{Mesh, Pass, TILE_REACH, Vertex};
use super::projection::Projection;
use crate::art::{DrawnTile, MIP_LEVELS, TILE_SIDE, sample_tile};
use crate::grid::Point;

/// The number of rows of pixels that one thread draws at a time.
const BAND_HEIGHT: usize = 32;
/// Each pixel is the mean of this many samples each way, unless the picture is larger than [`MAX_SMOOTHED_PIXELS`].
const SAMPLES: usize = 2;
const MAX_SMOOTHED_PIXELS: usize = 40_000_000;

/// A mesh, and how far up it is drawn.
pub(crate) struct LiftedMesh<'a> {
    pub mesh: &'a Mesh,
    pub lift: f32,
}

/// What a picture shows, and how large it is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Framing {
    pub projection: Projection,
    /// The radius of a hex, in pixels.
    pub radius: f32,
    pub size: [usize; 2],
    /// The empty space between two layers.
    pub gap: f32,
}

impl Framing {
    /// The position in pixels from the top left, and the nearness in hex radii.
    pub fn project(&self, place: Vec3) -> Vec3 {
        self.in_pixels(self.projection.project(place))
    }

    fn in_pixels(&self, projected: Vec3) -> Vec3 {
        let middle = Point::new(self.size[0] as f32, self.size[1] as f32) / 2.0;
        (middle + projected.truncate() * self.radius).extend(projected.z)
    }

    fn project_vertex(&self, vertex: &Vertex, lift: f32) -> Vec3 {
        let place =
            Vec3::from_array(vertex.position) + Vec3::Z * (lift + f32::from(vertex.joins_above) * self.gap);
        self.in_pixels(self.projection.project(place) + vertex.upright_offset())
    }
}

/// A triangle that faces the viewer, with its corners in samples.
#[derive(Clone, Copy)]
struct Triangle<'a> {
    pass: Pass,
    corners: [Vec3; 3],
    vertices: [&'a Vertex; 3],
}

/// The samples of some rows of the picture.
struct Band {
    top: usize,
    width: usize,
    colours: Vec<[f32; 4]>,
    nearness: Vec<f32>,
}

/// Draws `meshes`, whose tiles are `tiles` by slot. They are drawn soonest if the nearest come first.
pub(crate) fn draw(meshes: &[LiftedMesh<'_>], tiles: &[DrawnTile], framing: &Framing) -> Vec<u8> {
    let [width, height] = framing.size;
    let samples = if width * height <= MAX_SMOOTHED_PIXELS { SAMPLES } else { 1 };
    let triangles = visible_triangles(meshes, framing, samples as f32);
    let mut in_bands = vec![Vec::new(); height.div_ceil(BAND_HEIGHT)];
    for triangle in &triangles {
        let [first, second, third] = triangle.corners.map(|corner| corner.y / (BAND_HEIGHT * samples) as f32);
        let (top, bottom) = (first.min(second).min(third) as usize, first.max(second).max(third) as usize);
        for band in in_bands.iter_mut().take(bottom + 1).skip(top) {
            band.push(triangle);
        }
    }
    let mut pixels = vec![[0_u8; 4]; width * height];
    pixels.par_chunks_mut((BAND_HEIGHT * width).max(1)).enumerate().for_each(|(index, rows)| {
        let count = rows.len() * samples * samples;
        let mut band = Band {
            top: index * BAND_HEIGHT * samples,
            width: width * samples,
            colours: vec![[0.0; 4]; count],
            nearness: vec![f32::NEG_INFINITY; count],
        };
        for triangle in &in_bands[index] {
            band.fill(triangle, tiles, samples as f32);
        }
        band.average_into(rows, samples);
    });
    pixels.into_flattened()
}

/// Lists the triangles in the order in which they are drawn.
fn visible_triangles<'a>(meshes: &[LiftedMesh<'a>], framing: &Framing, samples: f32) -> Vec<Triangle<'a>> {
    let scale = Vec3::new(samples, samples, 1.0);
    let size = Point::new(framing.size[0] as f32, framing.size[1] as f32) * samples;
    let mut triangles = Vec::new();
    for pass in Pass::ALL {
        for LiftedMesh { mesh, lift } in meshes {
            for indices in mesh.indices(pass).as_chunks::<3>().0 {
                let vertices = indices.map(|index| &mesh.vertices[index as usize]);
                let corners = vertices.map(|vertex| framing.project_vertex(vertex, *lift) * scale);
                let [first, second, third] = corners.map(Vec3::truncate);
                let is_outside = first.min(second).min(third).cmpgt(size).any()
                    || first.max(second).max(third).cmplt(Point::ZERO).any();
                if !is_outside && (second - first).perp_dot(third - first) > 0.0 {
                    triangles.push(Triangle { pass, corners, vertices });
                }
            }
        }
    }
    triangles
}

/// Where the row at `y` crosses the line through two corners. Either order of them gives the very same number, so that two
/// triangles with a common edge share no sample and miss none.
fn crossing(one: Vec3, other: Vec3, y: f32) -> Option<f32> {
    let (upper, lower) = if one.y < other.y { (one, other) } else { (other, one) };
    (upper.y <= y && y < lower.y).then(|| upper.x + (lower.x - upper.x) * (y - upper.y) / (lower.y - upper.y))
}

impl Band {
    fn fill(&mut self, triangle: &Triangle<'_>, tiles: &[DrawnTile], samples: f32) {
        let [first, second, third] = triangle.corners;
        let (along, across) = ((second - first).truncate(), (third - first).truncate());
        let area = along.perp_dot(across);
        let points = triangle.vertices.map(Vertex::point_in_tile);
        let colours = triangle.vertices.map(|vertex| vertex.colour.map(|channel| f32::from(channel) / 255.0));
        let tile = usize::from(triangle.vertices[0].tile).checked_sub(1).map(|slot| {
            let texels = (points[1] - points[0]).perp_dot(points[2] - points[0]).abs()
                * (TILE_SIDE * TILE_SIDE / 4) as f32;
            let level = ((texels * samples / area).log2() / 2.0).clamp(0.0, (MIP_LEVELS - 1) as f32) as usize;
            (&tiles[slot][level], TILE_SIDE >> level)
        });
        let min_opacity = if triangle.pass == Pass::Uprights { Pass::MIN_UPRIGHT_OPACITY } else { 0.0 };
        let first_row = (first.y.min(second.y).min(third.y) as usize).max(self.top);
        let end_row =
            (first.y.max(second.y).max(third.y) as usize + 1).min(self.top + self.colours.len() / self.width);
        for row in first_row..end_row {
            let y = row as f32 + 0.5;
            let mut crossings =
                [crossing(first, second, y), crossing(second, third, y), crossing(third, first, y)]
                    .into_iter()
                    .flatten();
            let (Some(one), Some(other)) = (crossings.next(), crossings.next()) else { continue };
            let columns = (one.min(other) + 0.5) as usize..((one.max(other) + 0.5) as usize).min(self.width);
            for column in columns {
                let offset = Point::new(column as f32 + 0.5 - first.x, y - first.y);
                let (to_second, to_third) = (offset.perp_dot(across) / area, along.perp_dot(offset) / area);
                let blend = |at: [f32; 3]| at[0] + (at[1] - at[0]) * to_second + (at[2] - at[0]) * to_third;
                let nearness = blend([first.z, second.z, third.z]);
                let index = (row - self.top) * self.width + column;
                if nearness < self.nearness[index] {
                    continue;
                }
                let mut colour = [0, 1, 2, 3]
                    .map(|channel| blend([colours[0][channel], colours[1][channel], colours[2][channel]]));
                if let Some((pixels, side)) = tile {
                    let point =
                        points[0] + (points[1] - points[0]) * to_second + (points[2] - points[0]) * to_third;
                    let texel = sample_tile(pixels, side, point * TILE_REACH);
                    colour = [0, 1, 2, 3].map(|channel| colour[channel] * texel[channel] / 255.0);
                }
                if colour[3] < min_opacity {
                    continue;
                }
                for (under, over) in self.colours[index].iter_mut().zip(colour) {
                    *under = (over + *under * (1.0 - colour[3])).min(1.0);
                }
                if triangle.pass != Pass::Haze {
                    self.nearness[index] = nearness;
                }
            }
        }
    }

    fn average_into(&self, pixels: &mut [[u8; 4]], samples: usize) {
        let width = self.width / samples;
        for (index, pixel) in pixels.iter_mut().enumerate() {
            let corner = index / width * samples * self.width + index % width * samples;
            let mut sum = [0.0; 4];
            for sample in 0..samples * samples {
                let colour = self.colours[corner + sample / samples * self.width + sample % samples];
                for (sum, channel) in sum.iter_mut().zip(colour) {
                    *sum += channel;
                }
            }
            *pixel = sum.map(|channel| (channel * 255.0 / (samples * samples) as f32 + 0.5) as u8);
        }
    }
}
