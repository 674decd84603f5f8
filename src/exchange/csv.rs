//! A CSV for each plane, one for the objects, and one that lists them all.

use std::io::{self, Write};
use std::path::Path;

use super::Notes;
use crate::error::Result;
use crate::file::{FileKind, Outputs, legends};
use crate::id::Id;
use crate::map::{Cell, LayerIndex, Map, Plane};
use crate::text::{self, counted, csv_field};

const OBJECTS_HEADER: &str = "list,layer,column,row,id,kind,name,owner,level,hp";

fn write_plane(map: &Map, layer: LayerIndex, plane: Plane, out: &mut dyn Write) -> io::Result<()> {
    let fields: Vec<_> = map.kinds().iter().map(|kind| csv_field(kind.content[plane].as_str())).collect();
    let mut cells = vec![Cell::default(); map.grid().width() as usize];
    (0..map.grid().height()).try_for_each(|row| {
        map.layer(layer).read_row(row, &mut cells);
        writeln!(out, "{}", Vec::from_iter(cells.iter().map(|cell| fields[cell.index()].as_str())).join(","))
    })
}

fn write_objects(map: &Map, out: &mut dyn Write) -> io::Result<()> {
    writeln!(out, "{OBJECTS_HEADER}")?;
    map.objects.iter().filter(|object| !object.class.is_mark()).try_for_each(|it| {
        let [layer, id, kind, name, owner] =
            [it.layer.as_str(), it.id.as_str(), it.kind.as_str(), &it.name, it.owner.as_str()].map(csv_field);
        writeln!(
            out,
            "{},{layer},{},{},{id},{kind},{name},{owner},{},{}",
            it.class.plural(),
            it.at.column,
            it.at.row,
            it.level,
            it.hp
        )
    })
}

pub(super) fn write(map: &Map, path: &Path, outputs: &mut Outputs) -> Result<Notes> {
    let (stem, mut listed, mut names) = (super::stem(path), Vec::new(), Vec::new());
    let objects_name = format!("{stem}.objects.csv");
    let objects_path = path.with_file_name(&objects_name);
    let is_earlier_export = text::read_beginning(&objects_path).starts_with(OBJECTS_HEADER);
    for (index, layer) in map.indexed_layers() {
        // An id may hold anything, and a file's name may not.
        names.push(Id::from_name(layer.id().as_str(), "layer", |name| names.contains(name)));
        let (written, ground) =
            (legends(map, index), if layer.is_underground() { Plane::State } else { Plane::Terrain });
        for plane in Plane::ALL
            .into_iter()
            .filter(|it| [ground, Plane::Terrain].contains(it) || written.contains_key(it))
        {
            let name = format!("{stem}.{}.{}.csv", names[index], plane.id());
            outputs.add_companion(&path.with_file_name(&name), is_earlier_export, |out| {
                write_plane(map, index, plane, out)
            })?;
            listed.push([layer.id().to_string(), plane.id().into(), name]);
        }
    }
    outputs.add_companion(&objects_path, is_earlier_export, |out| write_objects(map, out))?;
    listed.push([String::new(), "objects".into(), objects_name]);
    outputs.add(path, FileKind::Other, |out| {
        writeln!(out, "layer,plane,file")?;
        listed
            .iter()
            .try_for_each(|row| writeln!(out, "{}", row.each_ref().map(|field| csv_field(field)).join(",")))
    })?;
    Ok(vec![
        format!("it lists {} beside it", counted(listed.len(), "file", "files")),
        format!(
            "CSV does not carry the layout ({}), the wrap, players, regions or properties",
            map.grid().layout().id()
        ),
    ])
}
