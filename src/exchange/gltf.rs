//! Writes a map's solid geometry as binary glTF, with a node for each layer.
//!
//! One unit is a hex's radius. glTF's y points up, its x east and its z south. The light is in the colours of the vertices,
//! so the materials are unlit. The art is one texture, and a picture that faces the viewer in Doline stands facing south.

use std::path::Path;

use resvg::tiny_skia::Pixmap;
use serde_json::{Value, json};

use super::Notes;
use super::picture::{draw_pixels, encode_png};
use crate::art::{DrawnTile, Scene, ShowThrough, TILE_SIDE, TileCache};
use crate::error::{Error, Result};
use crate::file::{FileKind, Outputs};
use crate::grid::Point;
use crate::map::{LayerIndex, Map};
use crate::solid::{self, Mesh, Model, Pass, Patch, Vec3, Vertex};

pub(crate) const EXTENSION: &str = ".glb";
/// The most hexes that all layers together may have. The file then takes up to about 300 MB.
const MAX_HEXES: usize = 262_144;
/// The texture has at most this many pixels a side. If the tiles do not fit, they are made smaller.
const MAX_ATLAS_SIDE: usize = 4096;
/// Each tile is lifted off what it lies on by this much, since other programs do not draw in a fixed order.
const ART_LIFT: f32 = 0.01;

const FLOAT: u32 = 5126;
const UNSIGNED_SHORT: u32 = 5123;
const UNSIGNED_INT: u32 = 5125;
const ARRAY_BUFFER: u32 = 34_962;
const ELEMENT_ARRAY_BUFFER: u32 = 34_963;

#[derive(Debug, thiserror::Error)]
#[error(
    "the map has {hexes} hexes in its {layers} layers, and a .glb may have at most {MAX_HEXES}, such as 4 \
     layers of 256×256; crop a copy first, with Map → Resize or `doline resize MAP --right -N --bottom -N \
     -o COPY`"
)]
struct TooLarge {
    hexes: usize,
    layers: usize,
}

/// The materials of the file, in their order there.
#[derive(Clone, Copy, PartialEq)]
enum Material {
    Plain,
    ArtOnFaces,
    Upright,
}

/// Where the tiles lie in the texture.
struct Atlas {
    columns: usize,
    /// The size of the tiles, as a level of their pyramid.
    level: usize,
}

impl Atlas {
    fn of(tiles: &[DrawnTile]) -> Self {
        let columns = (tiles.len().isqrt() + 1).next_power_of_two();
        Self { columns, level: (columns * TILE_SIDE).div_ceil(MAX_ATLAS_SIDE).ilog2() as usize }
    }

    fn png(&self, tiles: &[DrawnTile]) -> Result<Vec<u8>> {
        let side = (TILE_SIDE >> self.level) as u32;
        let whole = side * self.columns as u32;
        let mut picture =
            Pixmap::new(whole, whole).ok_or_else(|| Error::message("the texture cannot be drawn"))?;
        for (slot, tile) in tiles.iter().enumerate() {
            let corner = [slot % self.columns, slot / self.columns].map(|place| (place as u32 * side) as f32);
            draw_pixels(&mut picture, tile[self.level].as_flattened().to_vec(), [side; 2], corner);
        }
        let mut png = Vec::new();
        encode_png(&picture, None, &mut png).map_err(Error::message)?;
        Ok(png)
    }

    fn place(&self, vertex: &Vertex) -> Point {
        /// How far texture coordinates reach from a tile's middle, as a share of its side. It is under a half, since a
        /// texel at the edge of a tile would be blended with the next tile.
        const INSET: f32 = 0.49;
        let slot = usize::from(vertex.tile - 1);
        let corner = Point::new((slot % self.columns) as f32, (slot / self.columns) as f32);
        (corner + 0.5 + vertex.point_in_tile() * INSET) / self.columns as f32
    }
}

/// The triangles of one layer that have one material.
#[derive(Default)]
struct Primitive {
    positions: Vec<Vec3>,
    colours: Vec<u8>,
    texture_places: Vec<u8>,
    indices: Vec<u8>,
}

fn linear(channel: u8) -> u16 {
    let value = f32::from(channel) / 255.0;
    let linear = if value <= 0.040_45 { value / 12.92 } else { libm::powf((value + 0.055) / 1.055, 2.4) };
    (linear * f32::from(u16::MAX)) as u16
}

impl Primitive {
    fn of(meshes: &[Mesh], material: Material, atlas: &Atlas) -> Self {
        let to_linear: [u16; 256] = std::array::from_fn(|channel| linear(channel as u8));
        let mut primitive = Self::default();
        for mesh in meshes {
            let mut numbers = vec![None; mesh.vertices.len()];
            let pass = if material == Material::Upright { Pass::Uprights } else { Pass::Faces };
            // The tiles that lie on a face come right after that face, from the bottom up.
            let (mut last_tile, mut tiles_on_face) = (0, 0.0);
            for triangle in mesh.indices(pass).as_chunks::<3>().0 {
                let vertices = triangle.map(|index| &mesh.vertices[index as usize]);
                if vertices[0].tile != last_tile {
                    last_tile = vertices[0].tile;
                    tiles_on_face = if last_tile == 0 { 0.0 } else { tiles_on_face + 1.0 };
                }
                if (vertices[0].tile == 0) != (material == Material::Plain) {
                    continue;
                }
                let [first, second, third] = vertices.map(|vertex| Vec3::from_array(vertex.position));
                let normal = (second - first).cross(third - first).normalize_or_zero();
                // The front of a triangle in glTF is the side from which it is anticlockwise.
                for corner in [0, 2, 1] {
                    let number = numbers[triangle[corner] as usize].get_or_insert_with(|| {
                        let vertex = vertices[corner];
                        let shift = match material {
                            Material::Plain => Vec3::ZERO,
                            Material::ArtOnFaces => normal * ART_LIFT * tiles_on_face,
                            // Later pictures of a hex stand in front of earlier ones.
                            Material::Upright => {
                                let Vec3 { x, y, .. } = vertex.upright_offset();
                                Vec3::new(x, ART_LIFT * (triangle[corner] / 4 % 16) as f32, -y)
                            }
                        };
                        primitive.add_vertex(vertex, shift, &to_linear, atlas)
                    });
                    primitive.indices.extend(number.to_le_bytes());
                }
            }
        }
        primitive
    }

    fn add_vertex(&mut self, vertex: &Vertex, shift: Vec3, to_linear: &[u16; 256], atlas: &Atlas) -> u32 {
        let place = Vec3::from_array(vertex.position) + shift;
        self.positions.push(Vec3::new(place.x, place.z, place.y));
        self.colours
            .extend(vertex.colour.iter().flat_map(|channel| to_linear[usize::from(*channel)].to_le_bytes()));
        if vertex.tile > 0 {
            self.texture_places.extend(atlas.place(vertex).to_array().into_iter().flat_map(f32::to_le_bytes));
        }
        self.positions.len() as u32 - 1
    }
}

/// The binary part of the file, and the lists that describe it.
#[derive(Default)]
struct Buffer {
    bytes: Vec<u8>,
    views: Vec<Value>,
    accessors: Vec<Value>,
}

impl Buffer {
    /// Returns the index of the new view.
    fn add_view(&mut self, bytes: &[u8], mut view: Value) -> usize {
        view["buffer"] = 0.into();
        view["byteOffset"] = self.bytes.len().into();
        view["byteLength"] = bytes.len().into();
        self.views.push(view);
        self.bytes.extend_from_slice(bytes);
        self.bytes.resize(self.bytes.len().next_multiple_of(4), 0);
        self.views.len() - 1
    }

    /// Returns the index of the new accessor.
    fn add_accessor(&mut self, bytes: &[u8], target: u32, mut accessor: Value) -> usize {
        accessor["bufferView"] = self.add_view(bytes, json!({"target": target})).into();
        self.accessors.push(accessor);
        self.accessors.len() - 1
    }

    fn add_primitive(&mut self, primitive: &Primitive, material: Material) -> Value {
        let count = primitive.positions.len();
        let low = primitive.positions.iter().copied().fold(Vec3::INFINITY, Vec3::min).to_array();
        let high = primitive.positions.iter().copied().fold(Vec3::NEG_INFINITY, Vec3::max).to_array();
        let positions: Vec<u8> =
            primitive.positions.iter().flat_map(Vec3::to_array).flat_map(f32::to_le_bytes).collect();
        let of_positions =
            json!({"componentType": FLOAT, "type": "VEC3", "count": count, "min": low, "max": high});
        let of_colours =
            json!({"componentType": UNSIGNED_SHORT, "normalized": true, "type": "VEC4", "count": count});
        let mut attributes = json!({
            "POSITION": self.add_accessor(&positions, ARRAY_BUFFER, of_positions),
            "COLOR_0": self.add_accessor(&primitive.colours, ARRAY_BUFFER, of_colours),
        });
        if material != Material::Plain {
            let accessor = json!({"componentType": FLOAT, "type": "VEC2", "count": count});
            attributes["TEXCOORD_0"] =
                self.add_accessor(&primitive.texture_places, ARRAY_BUFFER, accessor).into();
        }
        let accessor =
            json!({"componentType": UNSIGNED_INT, "type": "SCALAR", "count": primitive.indices.len() / 4});
        let indices = self.add_accessor(&primitive.indices, ELEMENT_ARRAY_BUFFER, accessor);
        json!({"attributes": attributes, "indices": indices, "material": material as usize})
    }
}

fn materials() -> Value {
    let material = |name: &str, alpha_mode: &str| {
        let mut surface = json!({"metallicFactor": 0});
        if alpha_mode != "OPAQUE" {
            surface["baseColorTexture"] = json!({"index": 0});
        }
        json!({
            "name": name,
            "alphaMode": alpha_mode,
            "doubleSided": true,
            "pbrMetallicRoughness": surface,
            "extensions": {"KHR_materials_unlit": {}},
        })
    };
    json!([
        material("Ground and rock", "OPAQUE"),
        material("Art on faces", "BLEND"),
        material("Upright art", "MASK")
    ])
}

fn layer_meshes(model: &Model, layer: LayerIndex, tiles: &mut TileCache) -> Vec<Mesh> {
    let scene = Scene::new(&model.map, layer, ShowThrough::NONE);
    Patch::covering(model, layer, 0)
        .into_iter()
        .map(|patch| solid::build(model, patch, &scene, tiles))
        .collect()
}

pub(super) fn write(map: &Map, path: &Path, outputs: &mut Outputs) -> Result<Notes> {
    let layers = map.layers().len();
    let hexes = map.grid().area() * layers;
    if hexes > MAX_HEXES {
        return Err(Error::new(TooLarge { hexes, layers }));
    }
    let model = Model::whole(map);
    let mut tiles = TileCache::new(map);
    let built: Vec<_> = map.layer_indices().map(|layer| layer_meshes(&model, layer, &mut tiles)).collect();
    let tiles = tiles.draw_all();
    let atlas = Atlas::of(tiles);
    let mut buffer = Buffer::default();
    let (mut nodes, mut meshes) = (Vec::new(), Vec::new());
    for (layer, patches) in map.layers().iter().zip(built) {
        let mut primitives = Vec::new();
        for material in [Material::Plain, Material::ArtOnFaces, Material::Upright] {
            let primitive = Primitive::of(&patches, material, &atlas);
            if !primitive.indices.is_empty() {
                primitives.push(buffer.add_primitive(&primitive, material));
            }
        }
        let mut node = json!({"name": layer.id().as_str()});
        // A layer that has fallen whole has no faces, and glTF allows no empty mesh.
        if !primitives.is_empty() {
            node["mesh"] = meshes.len().into();
            meshes.push(json!({"name": layer.id().as_str(), "primitives": primitives}));
        }
        nodes.push(node);
    }
    let image = buffer.add_view(&atlas.png(tiles)?, json!({}));
    let document = json!({
        "asset": {"version": "2.0", "generator": "Doline"},
        "extensionsUsed": ["KHR_materials_unlit"],
        "scene": 0,
        "scenes": [{"name": map.metadata().name, "nodes": Vec::from_iter(0..layers)}],
        "nodes": nodes,
        "meshes": meshes,
        "materials": materials(),
        "textures": [{"source": 0}],
        "images": [{"bufferView": image, "mimeType": "image/png"}],
        "accessors": buffer.accessors,
        "bufferViews": buffer.views,
        "buffers": [{"byteLength": buffer.bytes.len()}],
    });
    let mut text = document.to_string().into_bytes();
    text.resize(text.len().next_multiple_of(4), b' ');
    outputs.add(path, FileKind::Other, |out| {
        const HEADERS: usize = 12 + 2 * 8;
        let word = |number: usize| (number as u32).to_le_bytes();
        out.write_all([*b"glTF", word(2), word(HEADERS + text.len() + buffer.bytes.len())].as_flattened())?;
        for (kind, chunk) in [(b"JSON", &text), (b"BIN\0", &buffer.bytes)] {
            out.write_all([word(chunk.len()), *kind].as_flattened())?;
            out.write_all(chunk)?;
        }
        Ok(())
    })?;
    Ok(Notes::new())
}
