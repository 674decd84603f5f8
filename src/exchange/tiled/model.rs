//! As much of a Tiled map as Doline reads or writes, in the shape of its JSON.

use serde::de::{SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize};
use serde_json::Value;

use super::OURS;

fn is_usual<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Document {
    #[serde(rename = "type")]
    pub kind: String,
    pub version: Value,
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
    /// Each of these is where it starts in a TMX.
    #[serde(skip)]
    pub offset: Option<usize>,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Tileset {
    pub firstgid: u32,
    #[serde(skip_serializing_if = "is_usual")]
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
    #[serde(skip_serializing_if = "is_usual")]
    pub transparentcolor: String,
    pub properties: Properties,
    #[serde(deserialize_with = "list_or_table")]
    pub tiles: Vec<Tile>,
    #[serde(skip)]
    pub offset: Option<usize>,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Tile {
    pub id: u32,
    #[serde(rename = "type", alias = "class")]
    pub kind: String,
    #[serde(skip_serializing_if = "is_usual")]
    pub image: String,
    pub properties: Properties,
}

/// Before Tiled 1.2, tiles were a table by their ids.
fn list_or_table<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<Tile>, D::Error> {
    let tile = |(id, tile): (String, Value)| {
        Ok(Tile { id: id.parse().unwrap_or_default(), ..serde_json::from_value(tile)? })
    };
    match Value::deserialize(deserializer)? {
        Value::Object(table) => table.into_iter().map(tile).collect(),
        list => serde_json::from_value(list),
    }
    .map_err(serde::de::Error::custom)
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
    #[serde(skip_serializing_if = "is_usual")]
    pub width: u32,
    #[serde(skip_serializing_if = "is_usual")]
    pub height: u32,
    #[serde(skip_serializing_if = "is_usual")]
    pub encoding: String,
    #[serde(skip_serializing_if = "is_usual")]
    pub compression: String,
    #[serde(skip_serializing_if = "is_usual")]
    pub properties: Properties,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub data: Option<Data>,
    #[serde(skip_serializing)]
    pub chunks: Vec<Chunk>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub objects: Option<Vec<Object>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub layers: Vec<Layer>,
    #[serde(skip)]
    pub offset: Option<usize>,
}

impl Default for Layer {
    fn default() -> Self {
        let (kind, id, name, offsetx, offsety, x, y, width, height) = Default::default();
        let (encoding, compression, properties, data, chunks, objects, layers, offset) = Default::default();
        Self {
            visible: true,
            opacity: 1.0,
            kind,
            id,
            name,
            offsetx,
            offsety,
            x,
            y,
            width,
            height,
            encoding,
            compression,
            properties,
            data,
            chunks,
            objects,
            layers,
            offset,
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

/// By hand, because an untagged enum would hold each cell in 32 bytes on the way.
impl<'de> Deserialize<'de> for Data {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Either;

        impl<'de> Visitor<'de> for Either {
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

        deserializer.deserialize_any(Either)
    }
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Object {
    pub id: u32,
    pub name: String,
    #[serde(rename = "type", alias = "class")]
    pub kind: String,
    #[serde(skip_serializing_if = "is_usual")]
    pub gid: u32,
    pub x: f32,
    pub y: f32,
    pub width: f32,
    pub height: f32,
    pub rotation: f32,
    pub visible: bool,
    #[serde(skip_serializing_if = "is_usual")]
    pub point: bool,
    #[serde(skip_serializing)]
    pub template: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub text: Option<Text>,
    #[serde(skip_serializing_if = "is_usual")]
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

/// Every value is taken as text.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(from = "Value", into = "Value")]
pub(super) struct Properties(pub crate::map::Properties);

impl From<Value> for Properties {
    fn from(value: Value) -> Self {
        let text = |value: &Value| value.as_str().map_or_else(|| value.to_string(), String::from);
        Self(match value {
            Value::Array(list) => list.iter().map(|it| (text(&it["name"]), text(&it["value"]))).collect(),
            Value::Object(table) => table.into_iter().map(|(name, value)| (name, text(&value))).collect(),
            _ => Default::default(),
        })
    }
}

impl From<Properties> for Value {
    fn from(properties: Properties) -> Self {
        properties
            .0
            .into_iter()
            .map(|(name, value)| serde_json::json!({"name": name, "type": "string", "value": value}))
            .collect()
    }
}

impl Properties {
    /// One of the user's that looks like one of ours gets the prefix once more.
    pub fn of_user(own: &crate::map::Properties) -> Self {
        let escaped =
            |name: &String| if name.starts_with(OURS) { format!("{OURS}{name}") } else { name.clone() };
        Self(own.iter().map(|(name, value)| (escaped(name), value.clone())).collect())
    }

    pub fn users(&self) -> crate::map::Properties {
        let name = |name: &str| {
            name.strip_prefix(OURS)
                .map_or(Some(name), |rest| rest.starts_with(OURS).then_some(rest))
                .map(String::from)
        };
        self.0.iter().filter_map(|(key, value)| Some((name(key)?, value.clone()))).collect()
    }

    /// An empty value is left out.
    pub fn with(mut self, name: &str, value: impl ToString) -> Self {
        self.0.extend(
            Some(value.to_string()).filter(|it| !it.is_empty()).map(|value| (format!("{OURS}{name}"), value)),
        );
        self
    }

    pub fn ours(&self, name: &str) -> Option<&str> {
        self.0.get(&format!("{OURS}{name}")).map(String::as_str)
    }
}
