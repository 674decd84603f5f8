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

/// Draws `meshes`, whose tiles are `tiles` by slot. Drawing is quickest if the nearest meshes come first.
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
            band.fill(triangle, tiles);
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
    let project = |LiftedMesh { mesh, lift }: &LiftedMesh<'_>| -> Vec<Vec3> {
        mesh.vertices.iter().map(|vertex| framing.project_vertex(vertex, *lift) * scale).collect()
    };
    let projected: Vec<_> = meshes.iter().map(project).collect();
    for pass in Pass::ALL {
        for (LiftedMesh { mesh, .. }, projected) in meshes.iter().zip(&projected) {
            for indices in mesh.indices(pass).as_chunks::<3>().0 {
                let vertices = indices.map(|index| &mesh.vertices[index as usize]);
                let corners = indices.map(|index| projected[index as usize]);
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

/// Where the row at `y` crosses the line through two corners. Either order of the corners gives the very same number,
/// so that two triangles with a common edge share no sample and miss none.
#[inline]
fn crossing(one: Vec3, other: Vec3, y: f32) -> Option<f32> {
    let (upper, lower) = if one.y < other.y { (one, other) } else { (other, one) };
    (upper.y <= y && y < lower.y).then(|| upper.x + (lower.x - upper.x) * (y - upper.y) / (lower.y - upper.y))
}

/// A value that changes evenly over a triangle.
#[derive(Clone, Copy)]
struct Ramp {
    at_first_corner: f32,
    /// The change for each sample to the right, and for each downwards.
    slope: Point,
}

impl Ramp {
    fn over([first, second, third]: [Vec3; 3], values: [f32; 3]) -> Self {
        let (along, across) = ((second - first).truncate(), (third - first).truncate());
        let slope = along.perp() * (values[2] - values[0]) - across.perp() * (values[1] - values[0]);
        Self { at_first_corner: values[0], slope: slope / along.perp_dot(across) }
    }

    /// The value at `offset` from the first corner.
    #[inline]
    fn at(&self, offset: Point) -> f32 {
        self.at_first_corner + self.slope.x * offset.x + self.slope.y * offset.y
    }
}

/// The art on a triangle.
struct Texture<'a> {
    pixels: &'a Vec<[u8; 4]>,
    side: usize,
    /// The place in the tile, from -1 to 1 each way.
    place: [Ramp; 2],
    /// Whether a texel covers several samples, so that texels must be blended.
    is_magnified: bool,
}

impl<'a> Texture<'a> {
    fn of(triangle: &Triangle<'_>, tiles: &'a [DrawnTile]) -> Option<Self> {
        let slot = usize::from(triangle.vertices[0].tile).checked_sub(1)?;
        let points = triangle.vertices.map(Vertex::point_in_tile);
        let place = [0, 1].map(|axis| Ramp::over(triangle.corners, points.map(|point| point[axis])));
        let texels_per_sample = place[0].slope.perp_dot(place[1].slope).abs().sqrt() * TILE_SIDE as f32 / 2.0;
        let level = ((texels_per_sample.log2() + 0.3) as usize).min(MIP_LEVELS - 1);
        Some(Self {
            pixels: &tiles[slot][level],
            side: TILE_SIDE >> level,
            place,
            is_magnified: texels_per_sample < 0.7,
        })
    }

    /// The premultiplied colour at `offset` from the first corner, with channels from 0 to 255.
    #[inline]
    fn at(&self, offset: Point) -> [f32; 4] {
        let (x, y) = (self.place[0].at(offset), self.place[1].at(offset));
        if self.is_magnified {
            return sample_tile(self.pixels, self.side, Point::new(x, y) * TILE_REACH);
        }
        let line = |place: f32| (((place + 1.0) * 0.5 * self.side as f32) as usize).min(self.side - 1);
        let [red, green, blue, alpha] = self.pixels[line(y) * self.side + line(x)];
        [red.into(), green.into(), blue.into(), alpha.into()]
    }
}

impl Band {
    fn fill(&mut self, triangle: &Triangle<'_>, tiles: &[DrawnTile]) {
        let corners @ [first, second, third] = triangle.corners;
        let nearness = Ramp::over(corners, [first.z, second.z, third.z]);
        // The channels of a texel and those of a vertex's colour both go up to 255.
        let channels = [0, 1, 2, 3].map(|channel| {
            Ramp::over(
                corners,
                triangle.vertices.map(|vertex| f32::from(vertex.colour[channel]) / (255.0 * 255.0)),
            )
        });
        let texture = Texture::of(triangle, tiles);
        let min_opacity = if triangle.pass == Pass::Uprights { Pass::MIN_UPRIGHT_OPACITY } else { 0.0 };
        let first_row = (first.y.min(second.y).min(third.y) as usize).max(self.top);
        let end_row =
            (first.y.max(second.y).max(third.y) as usize + 1).min(self.top + self.colours.len() / self.width);
        for row in first_row..end_row {
            let y = row as f32 + 0.5;
            let crossings =
                (crossing(first, second, y), crossing(second, third, y), crossing(third, first, y));
            let ((Some(one), Some(other), _) | (Some(one), _, Some(other)) | (_, Some(one), Some(other))) =
                crossings
            else {
                continue;
            };
            for column in (one.min(other) + 0.5) as usize..((one.max(other) + 0.5) as usize).min(self.width) {
                let offset = Point::new(column as f32 + 0.5 - first.x, y - first.y);
                let (index, nearness) = ((row - self.top) * self.width + column, nearness.at(offset));
                if nearness < self.nearness[index] {
                    continue;
                }
                let texel = texture.as_ref().map_or([255.0; 4], |texture| texture.at(offset));
                let opacity = channels[3].at(offset) * texel[3];
                if texel[3] == 0.0 || opacity < min_opacity {
                    continue;
                }
                for (channel, under) in self.colours[index].iter_mut().enumerate() {
                    *under = channels[channel].at(offset) * texel[channel] + *under * (1.0 - opacity);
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
