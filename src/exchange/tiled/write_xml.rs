//! From the model to TMX.

use std::fmt::Display;

use super::model::{Data, Document, Layer, Object, Tileset};
use super::properties::Properties;
use crate::text::markup;

/// A parser takes a bare line break or tab in an attribute for a space.
fn escaped(text: &str) -> String {
    Vec::from_iter(text.split('\r').map(markup)).join("&#13;").replace('\n', "&#10;").replace('\t', "&#9;")
}

/// An attribute that is empty is left out.
fn element(name: &str, attributes: &[(&str, &dyn Display)], inside: &str) -> String {
    let attributes =
        attributes.iter().map(|(key, value)| (key, value.to_string())).filter(|(_, value)| !value.is_empty());
    let head = String::from_iter(attributes.map(|(key, value)| format!(" {key}=\"{}\"", escaped(&value))));
    match (inside.is_empty(), inside.starts_with('<')) {
        (true, _) => format!("<{name}{head}/>\n"),
        (_, true) => format!("<{name}{head}>\n{inside}</{name}>\n"),
        _ => format!("<{name}{head}>{inside}</{name}>\n"),
    }
}

fn properties(all: &Properties) -> String {
    // Readers skip a property that lacks either attribute, or fail on it, so an empty one is written too.
    let property = |(name, value): (&String, &String)| {
        format!("<property name=\"{}\" value=\"{}\"/>\n", escaped(name), escaped(value))
    };
    if all.values.is_empty() {
        return String::new();
    }
    element("properties", &[], &String::from_iter(all.values.iter().map(property)))
}

fn tileset(set: &Tileset) -> String {
    let image = element(
        "image",
        &[("source", &set.image), ("width", &set.imagewidth), ("height", &set.imageheight)],
        "",
    );
    let tiles = set.tiles.iter().map(|tile| {
        element("tile", &[("id", &tile.id), ("type", &tile.kind)], &properties(&tile.properties))
    });
    let attributes: [(_, &dyn Display); _] = [
        ("firstgid", &set.firstgid),
        ("name", &set.name),
        ("tilewidth", &set.tilewidth),
        ("tileheight", &set.tileheight),
        ("spacing", &set.spacing),
        ("tilecount", &set.tilecount),
        ("columns", &set.columns),
    ];
    element("tileset", &attributes, &[properties(&set.properties), image, tiles.collect()].concat())
}

fn object(it: &Object) -> String {
    let text = it.text.as_ref().map(|it| {
        element(
            "text",
            &[("color", &it.color), ("halign", &it.halign), ("valign", &it.valign)],
            &escaped(&it.text),
        )
    });
    let shape = text.or(it.point.then(|| element("point", &[], ""))).unwrap_or_default();
    let gid = if it.gid == 0 { String::new() } else { it.gid.to_string() };
    let attributes: [(_, &dyn Display); _] = [
        ("id", &it.id),
        ("name", &it.name),
        ("type", &it.kind),
        ("gid", &gid),
        ("x", &it.x),
        ("y", &it.y),
        ("width", &it.width),
        ("height", &it.height),
    ];
    element("object", &attributes, &(properties(&it.properties) + &shape))
}

fn layer(it: &Layer) -> String {
    let cells = |data: &Data| match data {
        Data::Base64(text) => {
            element("data", &[("encoding", &it.encoding), ("compression", &it.compression)], text)
        }
        Data::Cells(cells) => {
            let rows = cells
                .chunks(it.width as usize)
                .map(|row| Vec::from_iter(row.iter().map(u32::to_string)).join(","));
            element("data", &[("encoding", &"csv")], &format!("\n{}\n", Vec::from_iter(rows).join(",\n")))
        }
    };
    let inside = it
        .data
        .iter()
        .map(cells)
        .chain(it.objects.iter().flatten().map(object))
        .chain(it.layers.iter().map(layer));
    let attributes: [(_, &dyn Display); _] = [
        ("id", &it.id),
        ("name", &it.name),
        ("visible", &u8::from(it.visible)),
        ("opacity", &it.opacity),
        ("draworder", &it.draworder),
        ("width", &it.width),
        ("height", &it.height),
    ];
    let (name, attributes) =
        if it.data.is_some() { ("layer", &attributes[..]) } else { (it.kind.as_str(), &attributes[..5]) };
    element(name, attributes, &(properties(&it.properties) + &String::from_iter(inside)))
}

pub(super) fn map(it: &Document) -> String {
    let attributes: [(_, &dyn Display); _] = [
        ("version", &it.version.as_str().unwrap_or_default()),
        ("tiledversion", &it.tiledversion),
        ("orientation", &it.orientation),
        ("renderorder", &it.renderorder),
        ("width", &it.width),
        ("height", &it.height),
        ("tilewidth", &it.tilewidth),
        ("tileheight", &it.tileheight),
        ("infinite", &0),
        ("hexsidelength", &it.hexsidelength),
        ("staggeraxis", &it.staggeraxis),
        ("staggerindex", &it.staggerindex),
        ("nextlayerid", &it.nextlayerid),
        ("nextobjectid", &it.nextobjectid),
    ];
    let inside = [
        properties(&it.properties),
        it.tilesets.iter().map(tileset).collect(),
        it.layers.iter().map(layer).collect(),
    ];
    "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n".to_owned() + &element("map", &attributes, &inside.concat())
}
