//! Exports a map as CSV files: one for each plane of each layer, one for the objects, and one that lists them all.
//!
//! There is no import. The layout, the wrap, players and regions are left out. A map with typed data also gets a column
//! for each field of its objects, and a file of all properties.

use std::io::{self, Write};
use std::path::Path;

use rustc_hash::FxHashSet;

use super::{Notes, csv_properties};
use crate::error::Result;
use crate::file::{FileKind, Outputs, legends};
use crate::id::Id;
use crate::map::{Cell, CustomPlane, Holder, LayerIndex, Map, Plane, PlaneValue};
use crate::rules::Field;
use crate::text::{self, counted, csv_field};

const OBJECTS_HEADER: &str = "list,layer,column,row,id,kind,name,owner,level,hp";

fn write_plane(map: &Map, layer: LayerIndex, plane: Plane, out: &mut dyn Write) -> io::Result<()> {
    let fields: Vec<_> = map.kinds().iter().map(|kind| csv_field(kind.content[plane].as_str())).collect();
    let mut cells = vec![Cell::default(); map.grid().width() as usize];
    for row in 0..map.grid().height() {
        map.layer(layer).read_row(row, &mut cells);
        let line: Vec<_> = cells.iter().map(|cell| fields[cell.index()].as_str()).collect();
        writeln!(out, "{}", line.join(","))?;
    }
    Ok(())
}

/// Writes a plane that a mod adds. An unpainted hex is an empty field, which a spreadsheet does not take for a number
/// or a word.
fn write_custom_plane(map: &Map, plane: &CustomPlane, out: &mut dyn Write) -> io::Result<()> {
    let field = |code| match plane.decode(code) {
        Some(PlaneValue::Number(number)) => number.to_string(),
        Some(PlaneValue::Word(word)) => csv_field(word.as_str()),
        None => String::new(),
    };
    for row in 0..map.grid().height() {
        writeln!(out, "{}", plane.row(row).into_iter().map(field).collect::<Vec<_>>().join(","))?;
    }
    Ok(())
}

fn write_objects(map: &Map, out: &mut dyn Write) -> io::Result<()> {
    let rules = map.rules();
    let holders: FxHashSet<_> = map.objects.iter().map(|object| (object.class, &object.kind)).collect();
    let is_used =
        |field: &&Field| holders.iter().any(|(class, kind)| Holder::Object(*class, kind).has(field));
    let fields: Vec<_> = rules.fields.iter().filter(is_used).map(|field| field.id.as_str()).collect();
    write!(out, "{OBJECTS_HEADER}")?;
    for field in &fields {
        let is_taken = OBJECTS_HEADER.split(',').any(|column| column == *field);
        write!(out, ",{}{}", if is_taken { "properties." } else { "" }, csv_field(field))?;
    }
    writeln!(out)?;
    for object in map.objects.iter().filter(|object| !object.class.is_mark()) {
        write!(
            out,
            "{},{},{},{},{},{},{},{},{},{}",
            object.class.plural(),
            csv_field(object.layer.as_str()),
            object.at.column,
            object.at.row,
            csv_field(object.id.as_str()),
            csv_field(object.kind.as_str()),
            csv_field(&object.name),
            csv_field(object.owner.as_str()),
            object.level,
            object.hp
        )?;
        for field in &fields {
            let value = object.holder().value(rules, &object.properties, field);
            write!(out, ",{}", value.map(csv_properties::cell).unwrap_or_default())?;
        }
        writeln!(out)?;
    }
    Ok(())
}

/// Returns the planes of a layer that get a file: its ground, and every plane that its map file would store.
fn exported_planes(map: &Map, layer: LayerIndex) -> impl Iterator<Item = Plane> {
    let stored = legends(map, layer);
    let is_underground = map.layer(layer).is_underground();
    Plane::ALL.into_iter().filter(move |plane| {
        *plane == Plane::Terrain || (*plane == Plane::State && is_underground) || stored.contains_key(plane)
    })
}

pub(super) fn write(map: &Map, path: &Path, outputs: &mut Outputs) -> Result<Notes> {
    let stem = super::stem(path);
    let mut listed = Vec::new();
    let mut layer_names = Vec::new();
    let objects_name = format!("{stem}.objects.csv");
    let objects_path = path.with_file_name(&objects_name);
    let is_earlier_export = text::read_beginning(&objects_path).starts_with(OBJECTS_HEADER);
    for (index, layer) in map.indexed_layers() {
        // A layer's id may hold any character, and a file's name may not.
        let layer_name = Id::from_name(layer.id().as_str(), "layer", |name| layer_names.contains(name));
        layer_names.push(layer_name.clone());
        for plane in exported_planes(map, index) {
            let name = format!("{stem}.{layer_name}.{}.csv", plane.id());
            outputs.add_companion(&path.with_file_name(&name), is_earlier_export, |out| {
                write_plane(map, index, plane, out)
            })?;
            listed.push([layer.id().to_string(), plane.id().into(), name]);
        }
        let mut plane_names = Plane::ALL.map(|plane| Id::new(plane.id())).to_vec();
        for (id, plane) in layer.custom_planes.iter() {
            let plane_name = Id::from_name(id.as_str(), "plane", |name| plane_names.contains(name));
            let name = format!("{stem}.{layer_name}.{plane_name}.csv");
            plane_names.push(plane_name);
            outputs.add_companion(&path.with_file_name(&name), is_earlier_export, |out| {
                write_custom_plane(map, plane, out)
            })?;
            listed.push([layer.id().to_string(), id.to_string(), name]);
        }
    }
    outputs.add_companion(&objects_path, is_earlier_export, |out| write_objects(map, out))?;
    listed.push([String::new(), "objects".into(), objects_name]);
    let mut left_out = "the wrap, players, regions or properties";
    if csv_properties::has_typed_data(map) {
        let name = format!("{stem}.properties.csv");
        outputs.add_companion(&path.with_file_name(&name), is_earlier_export, |out| {
            csv_properties::write(map, out)
        })?;
        listed.push([String::new(), "properties".into(), name]);
        left_out = "the wrap, or anything about players and regions except their properties";
    }
    outputs.add(path, FileKind::Other, |out| {
        writeln!(out, "layer,plane,file")?;
        for row in &listed {
            writeln!(out, "{}", row.each_ref().map(|field| csv_field(field)).join(","))?;
        }
        Ok(())
    })?;
    Ok(vec![
        format!("this file is an index of the {} written beside it", counted(listed.len(), "file", "files")),
        format!("CSV does not carry the layout ({}), {left_out}", map.grid().layout().id()),
    ])
}
