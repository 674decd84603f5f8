//! Triangles with colours and tiles of art, as the shader, the rasteriser and the glTF writer take them.

use hexx::Vec3;

use crate::art::{TILE_RADIUS, TILE_SIDE, TintedTile};
use crate::colour::Colour;
use crate::grid::Point;

/// Half the side of a tile, in hex radii.
pub(super) const TILE_REACH: f32 = TILE_SIDE as f32 / 2.0 / TILE_RADIUS;
/// The direction of the sun, which stands high in the south-west so that it lights the faces that are seen first.
const SUN: Vec3 = Vec3::new(-0.56, 0.44, 0.702);

/// One vertex of a mesh. Its layout in memory must match `Vertex` in `solid.wgsl`.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "window", derive(bytemuck::Pod, bytemuck::Zeroable))]
pub(crate) struct Vertex {
    pub position: [f32; 3],
    /// A premultiplied colour. The tile's colour is multiplied by it.
    pub colour: [u8; 4],
    /// The place in the tile, which reaches from `-i16::MAX` to `i16::MAX` each way.
    pub tile_point: [i16; 2],
    /// The tile's slot plus one, or 0 for plain colour.
    pub tile: u16,
    /// If this is not 0, the vertex is a corner of a picture that faces the viewer, and `position` is that picture's
    /// middle. The number is half the picture's side, in [`Vertex::SIZE_UNIT`]s.
    pub upright_size: u8,
    /// If this is 1, the vertex moves up with the layer above when the layers are pulled apart.
    pub joins_above: u8,
}

impl Vertex {
    pub const SIZE_UNIT: f32 = 1.0 / 64.0;
    /// A picture that faces the viewer is moved towards them by this share of half its side, so that it does not sink into
    /// its own ground.
    pub const UPRIGHT_ADVANCE: f32 = 0.6;

    pub(super) fn new(position: Vec3, shade: Shade) -> Self {
        let [red, green, blue] = shade.0.to_array().map(|channel| (channel * 255.0 + 0.5) as u8);
        Self { position: position.to_array(), colour: [red, green, blue, 255], ..Self::default() }
    }

    /// Puts the vertex at `point` in its tile, which reaches from -1 to 1 each way.
    pub(super) fn at(self, point: Point) -> Self {
        Self { tile_point: (point * f32::from(i16::MAX)).to_array().map(|part| part as i16), ..self }
    }

    /// Makes the vertex see-through. It hides `cover` of what is behind it, and adds `strength` of its own colour.
    pub(super) fn faded(self, strength: f32, cover: f32) -> Self {
        let [red, green, blue, _] = self.colour.map(|channel| (f32::from(channel) * strength) as u8);
        Self { colour: [red, green, blue, (cover * 255.0) as u8], ..self }
    }

    pub(super) fn joined_above(self) -> Self {
        Self { joins_above: 1, ..self }
    }

    pub fn point_in_tile(&self) -> Point {
        Point::new(self.tile_point[0].into(), self.tile_point[1].into()) / f32::from(i16::MAX)
    }

    /// How far to the right of its picture's middle, and below it, a corner of an upright picture is, and how far in front.
    pub fn upright_offset(&self) -> Vec3 {
        self.point_in_tile().extend(Self::UPRIGHT_ADVANCE) * f32::from(self.upright_size) * Self::SIZE_UNIT
    }
}

/// A colour or an amount of light, with channels from 0 to 1.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Shade(pub Vec3);

impl Shade {
    pub const WHITE: Self = Self(Vec3::ONE);

    pub fn of(colour: Colour) -> Self {
        Self(Vec3::from_array(colour.0.map(f32::from)) / 255.0)
    }

    pub fn under(self, light: Self) -> Self {
        Self(self.0 * light.0)
    }

    pub fn times(self, factor: f32) -> Self {
        Self(self.0 * factor)
    }

    pub fn towards(self, other: Self, share: f32) -> Self {
        Self(self.0.lerp(other.0, share))
    }

    /// The light on a face whose first three corners are these. Level ground gets white, and shadows are bluish.
    pub fn sunlight_on([first, second, third]: [Vec3; 3]) -> Self {
        let normal = (second - first).cross(third - first).normalize_or(Vec3::Z);
        let lit = ((normal.dot(SUN) + 0.45) / (SUN.z + 0.45)).max(0.0);
        Self(Vec3::new(0.45, 0.48, 0.58).lerp(Vec3::ONE, lit))
    }
}

/// The lists of triangles of a mesh, in the order in which they are drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Pass {
    /// Opaque faces, each followed by the art that lies on it.
    Faces,
    /// Pictures that stand upright, whose faint pixels are left out.
    Uprights,
    /// Light and dust, which hide nothing from what is drawn later.
    Haze,
}

impl Pass {
    pub const ALL: [Self; 3] = [Self::Faces, Self::Uprights, Self::Haze];
    /// In [`Pass::Uprights`], a pixel that is less opaque than this is left out.
    pub const MIN_UPRIGHT_OPACITY: f32 = 0.35;
}

/// A set of triangles. Each is clockwise when it is seen from its front, and is not drawn from behind.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Mesh {
    pub vertices: Vec<Vertex>,
    indices: [Vec<u32>; 3],
}

/// The corners of a tile, clockwise from the top left.
pub(super) const TILE_CORNERS: [Point; 4] =
    [Point::new(-1.0, -1.0), Point::new(1.0, -1.0), Point::new(1.0, 1.0), Point::new(-1.0, 1.0)];

impl Mesh {
    pub fn indices(&self, pass: Pass) -> &[u32] {
        &self.indices[pass as usize]
    }

    /// Makes the mesh fit another cache of tiles. `slots` has the new slot for each old one.
    pub fn renumber_tiles(&mut self, slots: &[usize]) {
        for vertex in self.vertices.iter_mut().filter(|vertex| vertex.tile > 0) {
            vertex.tile = slots[usize::from(vertex.tile - 1)] as u16 + 1;
        }
    }

    pub(super) fn add_triangle(&mut self, pass: Pass, corners: [u32; 3]) {
        self.indices[pass as usize].extend(corners);
    }

    /// Adds a convex face.
    pub(super) fn add_face(&mut self, pass: Pass, corners: &[Vertex]) {
        let first = self.vertices.len() as u32;
        self.vertices.extend(corners);
        for corner in 2..corners.len() as u32 {
            self.add_triangle(pass, [first, first + corner - 1, first + corner]);
        }
    }

    /// Adds the top of a hex, from its six corners and then its centre.
    pub(super) fn add_top(&mut self, vertices: [Vertex; 7]) {
        let first = self.vertices.len() as u32;
        self.vertices.extend(vertices);
        for corner in 0..6 {
            self.add_triangle(Pass::Faces, [first + 6, first + corner, first + (corner + 1) % 6]);
        }
    }

    /// Adds a tile over a face of four corners, which fills that face.
    pub(super) fn add_tiled_face(&mut self, corners: [Vertex; 4], tile: TintedTile) {
        let vertices = [0, 1, 2, 3].map(|index| with_tile(corners[index].at(TILE_CORNERS[index]), tile));
        self.add_face(Pass::Faces, &vertices);
    }

    /// Adds a picture that faces the viewer. `middle` gives its place and its colour, and `reach` is half its side.
    pub(super) fn add_upright(&mut self, pass: Pass, middle: Vertex, reach: f32, tile: TintedTile) {
        let upright_size = ((reach / Vertex::SIZE_UNIT) as u8).max(1);
        let corners =
            TILE_CORNERS.map(|corner| Vertex { upright_size, ..with_tile(middle.at(corner), tile) });
        self.add_face(pass, &corners);
    }
}

/// Gives a vertex a tile, and tints its colour by the tile's tint.
pub(super) fn with_tile(mut vertex: Vertex, tile: TintedTile) -> Vertex {
    for (channel, tint) in vertex.colour.iter_mut().zip(tile.tint) {
        *channel = (f32::from(*channel) * tint) as u8;
    }
    Vertex { tile: tile.slot as u16 + 1, ..vertex }
}

/// The sides of an upright prism, each from its top left. Its top is given by the tops of the sides.
pub(super) fn prism_sides(
    centre: Point,
    radius: f32,
    sides: usize,
    [bottom, top]: [f32; 2],
) -> impl Iterator<Item = [Vec3; 4]> {
    let corner = move |index: usize| {
        centre + Point::from_angle((index as f32 + 0.5) / sides as f32 * std::f32::consts::TAU) * radius
    };
    (0..sides).map(move |side| {
        let (left, right) = (corner(side + 1), corner(side));
        [left.extend(top), right.extend(top), right.extend(bottom), left.extend(bottom)]
    })
}
