//! The types of a Tiled map, as far as Doline reads or writes it.
//!
//! The fields have the names of Tiled's JSON, and are written in this order. A field that only an import needs is never
//! written.

use serde::de::{SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize};
use serde_json::Value;

use super::properties::Properties;
use super::terrain_sets::{Terrain, WangSet};
use crate::id::Id;

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Document {
    #[serde(rename = "type")]
    pub kind: String,
    pub version: Value,
    pub tiledversion: String,
    pub orientation: String,
    pub renderorder: String,
    pub width: u32,
    pub height: u32,
    pub tilewidth: u32,
    pub tileheight: u32,
    pub infinite: bool,
    pub hexsidelength: u32,
    pub staggeraxis: String,
    pub staggerindex: String,
    pub nextlayerid: u32,
    pub nextobjectid: u32,
    pub properties: Properties,
    pub tilesets: Vec<Tileset>,
    pub layers: Vec<Layer>,
    /// Where the element starts in a TMX file, for errors. JSON gives no offsets.
    #[serde(skip)]
    pub offset: Option<usize>,
}

impl Document {
    /// Calls `change` on the properties of the map, of its layers and of its objects, but not of its tilesets.
    pub fn change_properties(&mut self, mut change: impl FnMut(&mut Properties)) {
        change(&mut self.properties);
        let mut layers: Vec<_> = self.layers.iter_mut().collect();
        while let Some(layer) = layers.pop() {
            change(&mut layer.properties);
            for object in layer.objects.iter_mut().flatten() {
                change(&mut object.properties);
            }
            layers.extend(&mut layer.layers);
        }
    }

    /// Calls `change` on each object, in the order of the file.
    pub fn change_objects(&mut self, change: &mut dyn FnMut(&mut Object)) {
        let mut layers: Vec<_> = self.layers.iter_mut().rev().collect();
        while let Some(layer) = layers.pop() {
            for object in layer.objects.iter_mut().flatten() {
                change(object);
            }
            layers.extend(layer.layers.iter_mut().rev());
        }
    }
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Tileset {
    pub firstgid: u32,
    #[serde(skip_serializing_if = "is_default")]
    pub source: String,
    pub name: String,
    pub tilewidth: u32,
    pub tileheight: u32,
    pub spacing: u32,
    pub margin: u32,
    pub tilecount: u32,
    pub columns: u32,
    pub image: String,
    pub imagewidth: u32,
    pub imageheight: u32,
    #[serde(skip_serializing_if = "is_default")]
    pub transparentcolor: String,
    #[serde(skip_serializing)]
    pub objectalignment: String,
    #[serde(skip_serializing)]
    pub tileoffset: Vertex,
    #[serde(skip_serializing)]
    pub wangsets: Vec<WangSet>,
    #[serde(skip_serializing)]
    pub terrains: Vec<Terrain>,
    pub properties: Properties,
    #[serde(deserialize_with = "list_or_table")]
    pub tiles: Vec<Tile>,
}

impl Tileset {
    /// Whether Doline wrote the tileset.
    pub fn is_from_doline(&self) -> bool {
        self.properties.doline("format").is_some()
    }

    /// Calls `change` on the properties of the tileset and of each of its tiles.
    pub fn change_properties(&mut self, change: fn(&mut Properties)) {
        change(&mut self.properties);
        for tile in &mut self.tiles {
            change(&mut tile.properties);
        }
    }
}

/// A point, in pixels.
#[derive(Clone, Copy, Default, Deserialize)]
#[serde(default)]
pub(super) struct Vertex {
    pub x: f32,
    pub y: f32,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Tile {
    pub id: u32,
    #[serde(rename = "type", alias = "class")]
    pub kind: String,
    #[serde(skip_serializing_if = "is_default")]
    pub image: String,
    #[serde(skip_serializing)]
    pub imagewidth: u32,
    #[serde(skip_serializing)]
    pub imageheight: u32,
    /// `x`, `y`, `width` and `height` give the part of `image` that is the tile. A size of zero means all of it.
    #[serde(skip_serializing)]
    pub x: u32,
    #[serde(skip_serializing)]
    pub y: u32,
    #[serde(skip_serializing)]
    pub width: u32,
    #[serde(skip_serializing)]
    pub height: u32,
    /// For each corner, an index into the tileset's `terrains`, or -1.
    #[serde(skip_serializing)]
    pub terrain: Vec<i32>,
    pub properties: Properties,
}

/// Reads a tileset's tiles from a list or, as before Tiled 1.2, from a table by their ids.
fn list_or_table<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<Tile>, D::Error> {
    let tile = |(id, tile): (String, Value)| {
        Ok(Tile { id: id.parse().unwrap_or_default(), ..serde_json::from_value(tile)? })
    };
    let value = Value::deserialize(deserializer)?;
    let tiles = if let Value::Object(table) = value {
        table.into_iter().map(tile).collect()
    } else {
        serde_json::from_value(value)
    };
    tiles.map_err(serde::de::Error::custom)
}

#[derive(Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Layer {
    /// "tilelayer", "objectgroup", "imagelayer" or "group".
    #[serde(rename = "type")]
    pub kind: String,
    pub id: u32,
    pub name: String,
    pub visible: bool,
    pub opacity: f32,
    #[serde(skip_serializing)]
    pub offsetx: f32,
    #[serde(skip_serializing)]
    pub offsety: f32,
    #[serde(skip_deserializing)]
    pub x: i32,
    #[serde(skip_deserializing)]
    pub y: i32,
    #[serde(skip_serializing_if = "is_default")]
    pub width: u32,
    #[serde(skip_serializing_if = "is_default")]
    pub height: u32,
    #[serde(skip_serializing_if = "is_default")]
    pub encoding: String,
    #[serde(skip_serializing_if = "is_default")]
    pub compression: String,
    #[serde(skip_serializing_if = "is_default")]
    pub draworder: String,
    #[serde(skip_serializing_if = "is_default")]
    pub properties: Properties,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub data: Option<Data>,
    #[serde(skip_serializing)]
    pub chunks: Vec<Chunk>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub objects: Option<Vec<Object>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub layers: Vec<Layer>,
    /// Where the element starts in a TMX file, for errors.
    #[serde(skip)]
    pub offset: Option<usize>,
}

impl Default for Layer {
    fn default() -> Self {
        Self {
            kind: String::new(),
            id: 0,
            name: String::new(),
            visible: true,
            opacity: 1.0,
            offsetx: 0.0,
            offsety: 0.0,
            x: 0,
            y: 0,
            width: 0,
            height: 0,
            encoding: String::new(),
            compression: String::new(),
            draworder: String::new(),
            properties: Properties::default(),
            data: None,
            chunks: Vec::new(),
            objects: None,
            layers: Vec::new(),
            offset: None,
        }
    }
}

#[derive(Deserialize)]
pub(super) struct Chunk {
    pub x: i32,
    pub y: i32,
    pub width: u32,
    pub height: u32,
    pub data: Data,
}

#[derive(Serialize)]
#[serde(untagged)]
pub(super) enum Data {
    Cells(Vec<u32>),
    Base64(String),
}

/// This implementation is written by hand, because an untagged enum would buffer each cell in 32 bytes.
impl<'de> Deserialize<'de> for Data {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct DataVisitor;

        impl<'de> Visitor<'de> for DataVisitor {
            type Value = Data;

            fn expecting(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                out.write_str("a list of tiles, or base64")
            }

            fn visit_str<E>(self, text: &str) -> Result<Data, E> {
                Ok(Data::Base64(text.into()))
            }

            fn visit_seq<A: SeqAccess<'de>>(self, mut cells: A) -> Result<Data, A::Error> {
                std::iter::from_fn(|| cells.next_element().transpose())
                    .collect::<Result<_, _>>()
                    .map(Data::Cells)
            }
        }

        deserializer.deserialize_any(DataVisitor)
    }
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Object {
    pub id: u32,
    pub name: String,
    #[serde(rename = "type", alias = "class")]
    pub kind: String,
    #[serde(skip_serializing_if = "is_default")]
    pub gid: u32,
    pub x: f32,
    pub y: f32,
    pub width: f32,
    pub height: f32,
    pub rotation: f32,
    pub visible: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub point: bool,
    #[serde(skip_serializing)]
    pub ellipse: bool,
    #[serde(skip_serializing)]
    pub polygon: Vec<Vertex>,
    #[serde(skip_serializing)]
    pub polyline: Vec<Vertex>,
    #[serde(skip_serializing)]
    pub template: String,
    /// The id that an import has given the object, because a property refers to it.
    #[serde(skip)]
    pub given_id: Option<Id>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub text: Option<Text>,
    #[serde(skip_serializing_if = "is_default")]
    pub properties: Properties,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Text {
    pub text: String,
    pub color: String,
    pub halign: String,
    pub valign: String,
}
