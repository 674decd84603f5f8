//! Writes the [model](super::model) of a Tiled map as TMX, with its tileset embedded.
//!
//! Only what an export makes is written: no chunks, shapes, terrain sets or external tilesets.

use std::fmt::Display;
use std::io::{self, Write};

use quick_xml::events::{BytesStart, BytesText, Event};

use super::model::{Data, Document, Layer, Object, Tileset};
use super::properties::Properties;
use super::typed_property::{Content, Property};
use crate::exchange::xml_writer::{self, XmlWriter};
use crate::text::markup;

/// Escapes line breaks and tabs too, since a parser takes a bare one in an attribute for a space.
fn escape_exactly(text: &str) -> String {
    let pieces: Vec<_> = text.split('\r').map(markup).collect();
    pieces.join("&#13;").replace('\n', "&#10;").replace('\t', "&#9;")
}

fn push_attribute(tag: &mut BytesStart<'_>, name: &str, value: &str) {
    tag.push_attribute((name.as_bytes(), escape_exactly(value).as_bytes()));
}

/// An opening tag with those of the `attributes` whose values are not empty.
fn tag<'a>(name: &'a str, attributes: &[(&str, &dyn Display)]) -> BytesStart<'a> {
    let mut tag = BytesStart::new(name);
    for (name, value) in attributes {
        let value = value.to_string();
        if !value.is_empty() {
            push_attribute(&mut tag, name, &value);
        }
    }
    tag
}

/// An element that `is_empty` is written as one tag, and `write_content` is not called for it.
fn write_element(
    xml: &mut XmlWriter<'_>,
    tag: BytesStart<'_>,
    is_empty: bool,
    write_content: impl FnOnce(&mut XmlWriter<'_>) -> io::Result<()>,
) -> io::Result<()> {
    if is_empty {
        return xml.write_event(Event::Empty(tag));
    }
    xml.write_event(Event::Start(tag.borrow()))?;
    write_content(xml)?;
    xml.write_event(Event::End(tag.to_end()))
}

fn write_text_element(xml: &mut XmlWriter<'_>, tag: BytesStart<'_>, escaped_text: &str) -> io::Result<()> {
    write_element(xml, tag, escaped_text.is_empty(), |xml| {
        xml.write_event(Event::Text(BytesText::from_escaped(escaped_text)))
    })
}

fn write_properties(xml: &mut XmlWriter<'_>, properties: &Properties) -> io::Result<()> {
    if properties.values.is_empty() {
        return Ok(());
    }
    write_element(xml, tag("properties", &[]), false, |xml| {
        properties.iter().try_for_each(|(name, property)| write_property(xml, Some(name), &property))
    })
}

/// Writes a `<property>`, or without a name the `<item>` of a list.
fn write_property(xml: &mut XmlWriter<'_>, name: Option<&str>, property: &Property) -> io::Result<()> {
    let mut opening = tag(if name.is_some() { "property" } else { "item" }, &[]);
    // Readers skip a property that lacks its name or its value, or fail on it, so an empty one is written too.
    if let Some(name) = name {
        push_attribute(&mut opening, "name", name);
    }
    if property.type_name() != "string" {
        push_attribute(&mut opening, "type", property.type_name());
    }
    if !property.custom_type.is_empty() {
        push_attribute(&mut opening, "propertytype", &property.custom_type);
    }
    if let Content::Class(members) = &property.content {
        return write_element(xml, opening, members.is_empty(), |xml| {
            write_element(xml, tag("properties", &[]), false, |xml| {
                members.iter().try_for_each(|(name, member)| write_property(xml, Some(name), member))
            })
        });
    }
    if let Content::List(items) = &property.content {
        return write_element(xml, opening, items.is_empty(), |xml| {
            items.iter().try_for_each(|item| write_property(xml, None, item))
        });
    }
    push_attribute(&mut opening, "value", &property.text());
    xml.write_event(Event::Empty(opening))
}

fn write_tileset(xml: &mut XmlWriter<'_>, set: &Tileset) -> io::Result<()> {
    let opening = tag(
        "tileset",
        &[
            ("firstgid", &set.firstgid),
            ("name", &set.name),
            ("tilewidth", &set.tilewidth),
            ("tileheight", &set.tileheight),
            ("spacing", &set.spacing),
            ("tilecount", &set.tilecount),
            ("columns", &set.columns),
        ],
    );
    write_element(xml, opening, false, |xml| {
        write_properties(xml, &set.properties)?;
        let image =
            tag("image", &[("source", &set.image), ("width", &set.imagewidth), ("height", &set.imageheight)]);
        xml.write_event(Event::Empty(image))?;
        for tile in &set.tiles {
            let opening = tag("tile", &[("id", &tile.id), ("type", &tile.kind)]);
            let is_empty = tile.properties.values.is_empty();
            write_element(xml, opening, is_empty, |xml| write_properties(xml, &tile.properties))?;
        }
        Ok(())
    })
}

fn write_object(xml: &mut XmlWriter<'_>, object: &Object) -> io::Result<()> {
    let gid = if object.gid == 0 { String::new() } else { object.gid.to_string() };
    let opening = tag(
        "object",
        &[
            ("id", &object.id),
            ("name", &object.name),
            ("type", &object.kind),
            ("gid", &gid),
            ("x", &object.x),
            ("y", &object.y),
            ("width", &object.width),
            ("height", &object.height),
        ],
    );
    let is_empty = object.properties.values.is_empty() && object.text.is_none() && !object.point;
    write_element(xml, opening, is_empty, |xml| {
        write_properties(xml, &object.properties)?;
        if let Some(text) = &object.text {
            let opening =
                tag("text", &[("color", &text.color), ("halign", &text.halign), ("valign", &text.valign)]);
            write_text_element(xml, opening, &escape_exactly(&text.text))?;
        } else if object.point {
            xml.write_event(Event::Empty(tag("point", &[])))?;
        }
        Ok(())
    })
}

/// Writes a layer's cells. Neither base64 nor a list of numbers needs escaping.
fn write_data(xml: &mut XmlWriter<'_>, layer: &Layer, data: &Data) -> io::Result<()> {
    match data {
        Data::Base64(text) => {
            let opening = tag("data", &[("encoding", &layer.encoding), ("compression", &layer.compression)]);
            write_text_element(xml, opening, text)
        }
        Data::Cells(cells) => {
            let mut rows = Vec::new();
            for row in cells.chunks(layer.width as usize) {
                let gids: Vec<_> = row.iter().map(u32::to_string).collect();
                rows.push(gids.join(","));
            }
            write_text_element(
                xml,
                tag("data", &[("encoding", &"csv")]),
                &format!("\n{}\n", rows.join(",\n")),
            )
        }
    }
}

fn write_layer(xml: &mut XmlWriter<'_>, layer: &Layer) -> io::Result<()> {
    let mut opening = tag(
        if layer.data.is_some() { "layer" } else { &layer.kind },
        &[
            ("id", &layer.id),
            ("name", &layer.name),
            ("visible", &u8::from(layer.visible)),
            ("opacity", &layer.opacity),
            ("draworder", &layer.draworder),
        ],
    );
    if layer.data.is_some() {
        opening.push_attribute(xml_writer::attribute("width", layer.width));
        opening.push_attribute(xml_writer::attribute("height", layer.height));
    }
    let objects = layer.objects.as_deref().unwrap_or_default();
    let is_empty = layer.properties.values.is_empty()
        && layer.data.is_none()
        && objects.is_empty()
        && layer.layers.is_empty();
    write_element(xml, opening, is_empty, |xml| {
        write_properties(xml, &layer.properties)?;
        if let Some(data) = &layer.data {
            write_data(xml, layer, data)?;
        }
        for object in objects {
            write_object(xml, object)?;
        }
        for child in &layer.layers {
            write_layer(xml, child)?;
        }
        Ok(())
    })
}

pub(super) fn write_map(map: &Document, out: &mut dyn Write) -> io::Result<()> {
    let opening = tag(
        "map",
        &[
            ("version", &map.version.as_str().unwrap_or_default()),
            ("tiledversion", &map.tiledversion),
            ("orientation", &map.orientation),
            ("renderorder", &map.renderorder),
            ("width", &map.width),
            ("height", &map.height),
            ("tilewidth", &map.tilewidth),
            ("tileheight", &map.tileheight),
            ("infinite", &0),
            ("hexsidelength", &map.hexsidelength),
            ("staggeraxis", &map.staggeraxis),
            ("staggerindex", &map.staggerindex),
            ("nextlayerid", &map.nextlayerid),
            ("nextobjectid", &map.nextobjectid),
        ],
    );
    xml_writer::write_document(out, 0, |xml| {
        write_element(xml, opening, false, |xml| {
            write_properties(xml, &map.properties)?;
            for tileset in &map.tilesets {
                write_tileset(xml, tileset)?;
            }
            for layer in &map.layers {
                write_layer(xml, layer)?;
            }
            Ok(())
        })
    })
}
