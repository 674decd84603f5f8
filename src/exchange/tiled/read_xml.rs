//! From TMX and TSX to the model.

use std::str::FromStr;

use roxmltree::Node;

use super::model::{Chunk, Data, Document, Layer, Object, Text, Tile, Tileset, Vertex};
use super::properties::Properties;
use super::terrain_sets::{Terrain, WangSet, WangTile};
use crate::error::{Error, Message, Position, Result};
use crate::text::{MAX_NESTING, thousands};

/// Each costs the parser some hundred bytes.
const MAX_ELEMENTS: usize = 10_000_000;

fn check_size(text: &str) -> Result<()> {
    let (bytes, mut depth, mut elements) = (text.as_bytes(), 0_usize, 0);
    for offset in memchr::memchr2_iter(b'<', b'>', bytes) {
        match bytes[offset..] {
            [b'<', b'/', ..] => depth = depth.saturating_sub(1),
            [b'<', b'?' | b'!', ..] => elements += 1,
            [b'<', ..] => (depth, elements) = (depth + 1, elements + 1),
            _ => depth = depth.saturating_sub(usize::from(bytes[..offset].ends_with(b"/"))),
        }
        let cause = match () {
            () if depth > MAX_NESTING => format!("its elements lie more than {MAX_NESTING} deep"),
            () if elements > MAX_ELEMENTS => {
                format!("it has more than {} elements", thousands(MAX_ELEMENTS))
            }
            () => continue,
        };
        return Err(Error::at(Position::of_offset(text, offset), Message::new(cause)));
    }
    Ok(())
}

fn with_root<T>(text: &str, name: &str, read: impl FnOnce(Node<'_, '_>) -> Result<T>) -> Result<T> {
    check_size(text)?;
    if let Some(offset) = text.find("<!ENTITY") {
        return Err(Error::at(
            Position::of_offset(text, offset),
            Message::new("it defines entities, and Doline never expands those"),
        ));
    }
    // XML allows nothing before its declaration, but people leave blank lines there. They move behind it, so that
    // every later line keeps its number.
    let (blank, rest) = text.split_at(text.len() - text.trim_start().len());
    let mended = rest
        .split_once("?>")
        .filter(|_| !blank.is_empty())
        .map(|(head, body)| [head, "?>", blank, body].concat());
    let text = mended.as_deref().unwrap_or(text);
    // Old maps name a DTD, which is never fetched.
    let options = roxmltree::ParsingOptions { allow_dtd: true, ..Default::default() };
    let xml = roxmltree::Document::parse_with_options(text, options).map_err(|error| {
        use roxmltree::Error::{UnclosedRootNode, UnexpectedEndOfStream};
        match error {
            UnclosedRootNode | UnexpectedEndOfStream => {
                Error::at(Position::of_offset(text, text.len()), Message::new("the file is cut short"))
            }
            _ => Error::at(
                Position { line: error.pos().row as usize, column: error.pos().col as usize },
                Message::new(format!("the XML is damaged: {error}")),
            ),
        }
    })?;
    let root = xml.root_element();
    if root.has_tag_name(name) { read(root) } else { Err(fault(root, format!("this is no Tiled {name}"))) }
}

fn fault(node: Node<'_, '_>, cause: String) -> Error {
    Error::at(Position::of_offset(node.document().input_text(), node.range().start), Message::new(cause))
}

fn words(node: Node<'_, '_>, name: &str) -> String {
    node.attribute(name).unwrap_or_default().into()
}

fn number<T: FromStr + Default>(node: Node<'_, '_>, name: &str) -> Result<T> {
    let parsed =
        |text: &str| text.trim().parse().map_err(|_| fault(node, format!("`{name}` cannot be {text:?}")));
    node.attribute(name).map_or_else(|| Ok(T::default()), parsed)
}

fn children<'a, 'input>(node: Node<'a, 'input>, name: &'a str) -> impl Iterator<Item = Node<'a, 'input>> {
    node.children().filter(move |child| child.has_tag_name(name))
}

fn kind(node: Node<'_, '_>) -> String {
    node.attribute("type").or(node.attribute("class")).unwrap_or_default().into()
}

fn properties(node: Node<'_, '_>) -> Properties {
    let value = |it: Node<'_, '_>| match it.first_element_child() {
        // A class, whose members' values may say what a tile is.
        Some(_) => Vec::from_iter(it.descendants().filter_map(|member| member.attribute("value"))).join(" "),
        None => it.attribute("value").or(it.text()).unwrap_or_default().into(),
    };
    let mut properties = Properties::default();
    for property in children(node, "properties").flat_map(|list| children(list, "property")) {
        let is_typed = property.attribute("type").is_some_and(|kind| kind != "string");
        properties.insert(words(property, "name"), value(property), is_typed);
    }
    properties
}

fn terrains(node: Node<'_, '_>, name: &str) -> Vec<Terrain> {
    children(node, name).map(|terrain| Terrain { name: words(terrain, "name") }).collect()
}

/// Terrain sets only help to guess what a tile is, so a colour that cannot be read counts as none.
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

/// An attribute of the picture of a tile or a tileset.
fn image(node: Node<'_, '_>, name: &str) -> String {
    children(node, "image").next().map(|image| words(image, name)).unwrap_or_default()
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
        terrain: corners.map(|place| place.trim().parse().unwrap_or(-1)).collect(),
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
        source: words(node, "source"),
        name: words(node, "name"),
        tilewidth: number(node, "tilewidth")?,
        tileheight: number(node, "tileheight")?,
        spacing: number(node, "spacing")?,
        margin: number(node, "margin")?,
        columns: number(node, "columns")?,
        image: image(node, "source"),
        transparentcolor: image(node, "trans"),
        properties: properties(node),
        tiles: children(node, "tile").map(tile).collect::<Result<_>>()?,
        objectalignment: words(node, "objectalignment"),
        tileoffset,
        wangsets: wangsets.map(wang_set).collect::<Result<_>>()?,
        terrains: children(node, "terraintypes").flat_map(|list| terrains(list, "terrain")).collect(),
        ..Tileset::default()
    })
}

fn data(node: Node<'_, '_>, encoding: &str) -> Result<Data> {
    let text = node.text().unwrap_or_default();
    let cell = |word: &str| {
        word.parse().map_err(|_| {
            fault(node, format!("{:?} is not a tile's number", &word[..word.floor_char_boundary(20)]))
        })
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
        _ => Err(fault(node, format!("there is no encoding {encoding:?}"))),
    }
}

/// The corners of an object's polygon or polyline. The list is empty if the object has no child of that `name`.
fn vertices(object: Node<'_, '_>, name: &str) -> Result<Vec<Vertex>> {
    let Some(shape) = children(object, name).next() else { return Ok(Vec::new()) };
    let vertex = |pair: &str| {
        let (x, y) = pair.split_once(',')?;
        Some(Vertex { x: x.parse().ok()?, y: y.parse().ok()? })
    };
    let pairs = shape.attribute("points").unwrap_or_default().split_whitespace();
    pairs
        .map(vertex)
        .collect::<Option<_>>()
        .ok_or_else(|| fault(shape, "`points` must be pairs of numbers, such as \"0,0 32,16\"".into()))
}

fn object(node: Node<'_, '_>) -> Result<Object> {
    Ok(Object {
        id: number(node, "id")?,
        name: words(node, "name"),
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
        template: words(node, "template"),
        text: children(node, "text")
            .next()
            .map(|it| Text { text: it.text().unwrap_or_default().into(), ..Text::default() }),
        properties: properties(node),
        ..Object::default()
    })
}

fn layer(node: Node<'_, '_>) -> Result<Layer> {
    let mut layer = Layer {
        kind: if node.has_tag_name("layer") { "tilelayer" } else { node.tag_name().name() }.into(),
        name: words(node, "name"),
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
        (layer.encoding, layer.compression) = (words(cells, "encoding"), words(cells, "compression"));
        let chunk = |it| {
            let (x, y, width, height) =
                (number(it, "x")?, number(it, "y")?, number(it, "width")?, number(it, "height")?);
            Ok(Chunk { x, y, width, height, data: data(it, &layer.encoding)? })
        };
        layer.chunks = children(cells, "chunk").map(chunk).collect::<Result<_>>()?;
        layer.data = Some(data(cells, &layer.encoding)?);
    }
    Ok(layer)
}

fn layers(node: Node<'_, '_>) -> Result<Vec<Layer>> {
    node.children()
        .filter(|it| ["layer", "objectgroup", "imagelayer", "group"].contains(&it.tag_name().name()))
        .map(layer)
        .collect()
}

pub(super) fn tileset(text: &str) -> Result<Tileset> {
    with_root(text, "tileset", tileset_of)
}

pub(super) fn map(text: &str) -> Result<Document> {
    with_root(text, "map", |node| {
        Ok(Document {
            version: words(node, "version").into(),
            tiledversion: words(node, "tiledversion"),
            orientation: words(node, "orientation"),
            width: number(node, "width")?,
            height: number(node, "height")?,
            tilewidth: number(node, "tilewidth")?,
            tileheight: number(node, "tileheight")?,
            infinite: node.attribute("infinite") == Some("1"),
            hexsidelength: number(node, "hexsidelength")?,
            staggeraxis: words(node, "staggeraxis"),
            staggerindex: words(node, "staggerindex"),
            properties: properties(node),
            tilesets: children(node, "tileset").map(tileset_of).collect::<Result<_>>()?,
            layers: layers(node)?,
            offset: Some(node.range().start),
            ..Document::default()
        })
    })
}
