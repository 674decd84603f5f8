//! Parses TMX and TSX into the [model](super::model) of a Tiled map.
//!
//! The depth and the number of elements are limited before the parser runs. No entity is expanded, and no DTD is fetched.

use std::str::FromStr;

use roxmltree::Node;

use super::model::{Chunk, Data, Document, Layer, Object, Text, Tile, Tileset, Vertex};
use super::properties::Properties;
use super::terrain_sets::{Terrain, WangSet, WangTile};
use super::typed_property::{Content, Property};
use crate::error::{Error, Position, Result};
use crate::text::{MAX_NESTING, thousands};
use crate::value::MAX_DEPTH;

/// The most elements that a file may have. Each element costs the parser some hundred bytes.
const MAX_ELEMENTS: usize = 10_000_000;

#[derive(Debug, thiserror::Error)]
enum XmlError {
    #[error("the XML elements are nested more than {MAX_NESTING} deep")]
    TooDeep,
    #[error("the file has more than {} XML elements", thousands(MAX_ELEMENTS))]
    TooManyElements,
    #[error("the file defines XML entities, and Doline never expands those")]
    Entities,
    #[error("the file is cut short")]
    CutShort,
    #[error("the XML is damaged: {0}")]
    Damaged(roxmltree::Error),
    #[error("this is not a Tiled {expected}")]
    WrongRoot { expected: &'static str },
    #[error("`{attribute}` cannot be {value:?}")]
    BadNumber { attribute: String, value: String },
    #[error("{0:?} is not a tile's number")]
    BadCell(String),
    #[error("the encoding {0:?} is unknown")]
    UnknownEncoding(String),
    #[error("`points` must be pairs of numbers, such as \"0,0 32,16\"")]
    BadPoints,
}

fn check_size(text: &str) -> Result<()> {
    let bytes = text.as_bytes();
    let mut depth = 0_usize;
    let mut elements = 0;
    for offset in memchr::memchr2_iter(b'<', b'>', bytes) {
        match bytes[offset..] {
            [b'<', b'/', ..] => depth = depth.saturating_sub(1),
            [b'<', b'?' | b'!', ..] => elements += 1,
            [b'<', ..] => {
                depth += 1;
                elements += 1;
            }
            _ if bytes[..offset].ends_with(b"/") => depth = depth.saturating_sub(1),
            _ => {}
        }
        if depth > MAX_NESTING {
            return Err(Error::at(Position::of_offset(text, offset), XmlError::TooDeep));
        }
        if elements > MAX_ELEMENTS {
            return Err(Error::at(Position::of_offset(text, offset), XmlError::TooManyElements));
        }
    }
    Ok(())
}

/// Parses `text`, and calls `read` on its root element, which must have the tag `name`.
fn with_root<T>(text: &str, name: &'static str, read: impl FnOnce(Node<'_, '_>) -> Result<T>) -> Result<T> {
    check_size(text)?;
    if let Some(offset) = text.find("<!ENTITY") {
        return Err(Error::at(Position::of_offset(text, offset), XmlError::Entities));
    }
    // XML allows nothing before its declaration, but people leave blank lines there. The blank lines are moved behind
    // the declaration, so that every later line keeps its number.
    let (blank, rest) = text.split_at(text.len() - text.trim_start().len());
    let mended = rest
        .split_once("?>")
        .filter(|_| !blank.is_empty())
        .map(|(head, body)| [head, "?>", blank, body].concat());
    let text = mended.as_deref().unwrap_or(text);
    // Old maps name a DTD, which is never fetched.
    let options = roxmltree::ParsingOptions { allow_dtd: true, ..roxmltree::ParsingOptions::default() };
    let xml = roxmltree::Document::parse_with_options(text, options).map_err(|error| {
        if matches!(error, roxmltree::Error::UnclosedRootNode | roxmltree::Error::UnexpectedEndOfStream) {
            return Error::at(Position::of_offset(text, text.len()), XmlError::CutShort);
        }
        let position = Position { line: error.pos().row as usize, column: error.pos().col as usize };
        Error::at(position, XmlError::Damaged(error))
    })?;
    let root = xml.root_element();
    if !root.has_tag_name(name) {
        return Err(error_at(root, XmlError::WrongRoot { expected: name }));
    }
    read(root)
}

fn error_at(node: Node<'_, '_>, cause: XmlError) -> Error {
    Error::at(Position::of_offset(node.document().input_text(), node.range().start), cause)
}

/// Returns an attribute's text, which is empty if the attribute is missing.
fn string(node: Node<'_, '_>, name: &str) -> String {
    node.attribute(name).unwrap_or_default().into()
}

/// Returns an attribute's number, which is zero if the attribute is missing.
fn number<T: FromStr + Default>(node: Node<'_, '_>, name: &str) -> Result<T> {
    let Some(text) = node.attribute(name) else { return Ok(T::default()) };
    text.trim().parse().map_err(|_| {
        error_at(node, XmlError::BadNumber { attribute: name.to_owned(), value: text.to_owned() })
    })
}

fn children<'a, 'input>(node: Node<'a, 'input>, name: &'a str) -> impl Iterator<Item = Node<'a, 'input>> {
    node.children().filter(move |child| child.has_tag_name(name))
}

fn kind(node: Node<'_, '_>) -> String {
    node.attribute("type").or(node.attribute("class")).unwrap_or_default().into()
}

/// Reads a `<property>` or an `<item>` that lies inside `depth` classes and lists.
fn property(node: Node<'_, '_>, depth: usize) -> Property {
    let kind = node.attribute("type").unwrap_or("string");
    let content = match kind {
        "class" | "list" if depth >= MAX_DEPTH => {
            let texts: Vec<_> = node.descendants().filter_map(|inner| inner.attribute("value")).collect();
            Content::Plain(texts.join(" ").into())
        }
        "class" => Content::Class(named_properties(node, depth + 1).collect()),
        "list" => Content::List(children(node, "item").map(|item| property(item, depth + 1)).collect()),
        _ => Property::from_text(kind, node.attribute("value").or(node.text()).unwrap_or_default()).content,
    };
    Property { content, custom_type: string(node, "propertytype") }
}

fn named_properties(node: Node<'_, '_>, depth: usize) -> impl Iterator<Item = (String, Property)> {
    let elements = children(node, "properties").flat_map(|list| children(list, "property"));
    elements.map(move |element| (string(element, "name"), property(element, depth)))
}

fn properties(node: Node<'_, '_>) -> Properties {
    let mut properties = Properties::default();
    for (name, property) in named_properties(node, 0) {
        properties.insert(name, property);
    }
    properties
}

fn terrains(node: Node<'_, '_>, name: &str) -> Vec<Terrain> {
    children(node, name).map(|terrain| Terrain { name: string(terrain, "name") }).collect()
}

/// Reads a `<wangtile>`. Terrain sets only help to guess what a tile is, so a colour that cannot be read counts as
/// none.
fn wang_tile(node: Node<'_, '_>) -> Result<WangTile> {
    let text = node.attribute("wangid").unwrap_or_default();
    let mut wangid = [0; 8];
    if let Some(digits) = text.strip_prefix("0x") {
        // Before Tiled 1.5, each colour was a hex digit, with the top edge last.
        for (colour, digit) in wangid.iter_mut().zip(digits.chars().rev()) {
            *colour = digit.to_digit(16).unwrap_or(0);
        }
    } else {
        for (colour, word) in wangid.iter_mut().zip(text.split(',')) {
            *colour = word.trim().parse().unwrap_or(0);
        }
    }
    Ok(WangTile { tileid: number(node, "tileid")?, wangid })
}

fn wang_set(node: Node<'_, '_>) -> Result<WangSet> {
    Ok(WangSet {
        colors: terrains(node, "wangcolor"),
        edgecolors: terrains(node, "wangedgecolor"),
        cornercolors: terrains(node, "wangcornercolor"),
        wangtiles: children(node, "wangtile").map(wang_tile).collect::<Result<_>>()?,
    })
}

/// Returns an attribute of the `<image>` of a tile or a tileset.
fn image(node: Node<'_, '_>, name: &str) -> String {
    children(node, "image").next().map(|image| string(image, name)).unwrap_or_default()
}

fn tile(node: Node<'_, '_>) -> Result<Tile> {
    let corners = node.attribute("terrain").into_iter().flat_map(|corners| corners.split(',').take(4));
    Ok(Tile {
        id: number(node, "id")?,
        kind: kind(node),
        image: image(node, "source"),
        imagewidth: image(node, "width").parse().unwrap_or(0),
        imageheight: image(node, "height").parse().unwrap_or(0),
        x: number(node, "x")?,
        y: number(node, "y")?,
        width: number(node, "width")?,
        height: number(node, "height")?,
        terrain: corners.map(|index| index.trim().parse().unwrap_or(-1)).collect(),
        properties: properties(node),
    })
}

fn tileset_of(node: Node<'_, '_>) -> Result<Tileset> {
    let tileoffset = match children(node, "tileoffset").next() {
        Some(offset) => Vertex { x: number(offset, "x")?, y: number(offset, "y")? },
        None => Vertex::default(),
    };
    let wangsets = children(node, "wangsets").flat_map(|list| children(list, "wangset"));
    Ok(Tileset {
        firstgid: number(node, "firstgid")?,
        source: string(node, "source"),
        name: string(node, "name"),
        tilewidth: number(node, "tilewidth")?,
        tileheight: number(node, "tileheight")?,
        spacing: number(node, "spacing")?,
        margin: number(node, "margin")?,
        columns: number(node, "columns")?,
        image: image(node, "source"),
        transparentcolor: image(node, "trans"),
        properties: properties(node),
        tiles: children(node, "tile").map(tile).collect::<Result<_>>()?,
        objectalignment: string(node, "objectalignment"),
        tileoffset,
        wangsets: wangsets.map(wang_set).collect::<Result<_>>()?,
        terrains: children(node, "terraintypes").flat_map(|list| terrains(list, "terrain")).collect(),
        ..Tileset::default()
    })
}

fn data(node: Node<'_, '_>, encoding: &str) -> Result<Data> {
    let text = node.text().unwrap_or_default();
    let cell = |word: &str| {
        word.parse()
            .map_err(|_| error_at(node, XmlError::BadCell(word[..word.floor_char_boundary(20)].to_owned())))
    };
    match encoding {
        "base64" => Ok(Data::Base64(text.into())),
        "csv" => text
            .split(',')
            .map(str::trim)
            .filter(|word| !word.is_empty())
            .map(cell)
            .collect::<Result<_>>()
            .map(Data::Cells),
        "" => children(node, "tile").map(|tile| number(tile, "gid")).collect::<Result<_>>().map(Data::Cells),
        _ => Err(error_at(node, XmlError::UnknownEncoding(encoding.to_owned()))),
    }
}

/// Returns the corners of an object's polygon or polyline. The list is empty if the object has no child of that
/// `name`.
fn vertices(object: Node<'_, '_>, name: &str) -> Result<Vec<Vertex>> {
    let Some(shape) = children(object, name).next() else { return Ok(Vec::new()) };
    let vertex = |pair: &str| {
        let (x, y) = pair.split_once(',')?;
        Some(Vertex { x: x.parse().ok()?, y: y.parse().ok()? })
    };
    let pairs = shape.attribute("points").unwrap_or_default().split_whitespace();
    pairs.map(vertex).collect::<Option<_>>().ok_or_else(|| error_at(shape, XmlError::BadPoints))
}

fn object(node: Node<'_, '_>) -> Result<Object> {
    Ok(Object {
        id: number(node, "id")?,
        name: string(node, "name"),
        kind: kind(node),
        gid: number(node, "gid")?,
        x: number(node, "x")?,
        y: number(node, "y")?,
        width: number(node, "width")?,
        height: number(node, "height")?,
        rotation: number(node, "rotation")?,
        ellipse: children(node, "ellipse").next().is_some(),
        polygon: vertices(node, "polygon")?,
        polyline: vertices(node, "polyline")?,
        template: string(node, "template"),
        text: children(node, "text")
            .next()
            .map(|text| Text { text: text.text().unwrap_or_default().into(), ..Text::default() }),
        properties: properties(node),
        ..Object::default()
    })
}

fn layer(node: Node<'_, '_>) -> Result<Layer> {
    let mut layer = Layer {
        kind: if node.has_tag_name("layer") { "tilelayer" } else { node.tag_name().name() }.into(),
        name: string(node, "name"),
        visible: node.attribute("visible") != Some("0"),
        opacity: if node.has_attribute("opacity") { number(node, "opacity")? } else { 1.0 },
        offsetx: number(node, "offsetx")?,
        offsety: number(node, "offsety")?,
        width: number(node, "width")?,
        height: number(node, "height")?,
        properties: properties(node),
        objects: Some(children(node, "object").map(object).collect::<Result<_>>()?),
        layers: layers(node)?,
        offset: Some(node.range().start),
        ..Layer::default()
    };
    if let Some(cells) = children(node, "data").next() {
        layer.encoding = string(cells, "encoding");
        layer.compression = string(cells, "compression");
        let chunk = |chunk| {
            Ok(Chunk {
                x: number(chunk, "x")?,
                y: number(chunk, "y")?,
                width: number(chunk, "width")?,
                height: number(chunk, "height")?,
                data: data(chunk, &layer.encoding)?,
            })
        };
        layer.chunks = children(cells, "chunk").map(chunk).collect::<Result<_>>()?;
        layer.data = Some(data(cells, &layer.encoding)?);
    }
    Ok(layer)
}

fn layers(node: Node<'_, '_>) -> Result<Vec<Layer>> {
    node.children()
        .filter(|child| ["layer", "objectgroup", "imagelayer", "group"].contains(&child.tag_name().name()))
        .map(layer)
        .collect()
}

pub(super) fn tileset(text: &str) -> Result<Tileset> {
    with_root(text, "tileset", tileset_of)
}

pub(super) fn map(text: &str) -> Result<Document> {
    with_root(text, "map", |node| {
        Ok(Document {
            version: string(node, "version").into(),
            tiledversion: string(node, "tiledversion"),
            orientation: string(node, "orientation"),
            width: number(node, "width")?,
            height: number(node, "height")?,
            tilewidth: number(node, "tilewidth")?,
            tileheight: number(node, "tileheight")?,
            infinite: node.attribute("infinite") == Some("1"),
            hexsidelength: number(node, "hexsidelength")?,
            staggeraxis: string(node, "staggeraxis"),
            staggerindex: string(node, "staggerindex"),
            properties: properties(node),
            tilesets: children(node, "tileset").map(tileset_of).collect::<Result<_>>()?,
            layers: layers(node)?,
            offset: Some(node.range().start),
            ..Document::default()
        })
    })
}
