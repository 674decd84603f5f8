//! A CSV for each plane, one for the objects, and one that lists them all.

use std::path::Path;

use super::Notes;
use crate::error::Result;
use crate::file::{legends, save_atomically};
use crate::id::Id;
use crate::map::{Cell, Map, Plane};
use crate::text::{counted, csv_field};

fn write_plane(map: &Map, layer: usize, plane: Plane, path: &Path) -> Result<()> {
    let fields: Vec<_> = map.kinds().iter().map(|kind| csv_field(kind.content[plane].as_str())).collect();
    let mut cells = vec![Cell::default(); map.grid().width() as usize];
    save_atomically(path, |out| {
        (0..map.grid().height()).try_for_each(|row| {
            map.layers()[layer].read_row(row, &mut cells);
            writeln!(
                out,
                "{}",
                Vec::from_iter(cells.iter().map(|cell| fields[cell.index()].as_str())).join(",")
            )
        })
    })
}

fn write_objects(map: &Map, path: &Path) -> Result<()> {
    save_atomically(path, |out| {
        writeln!(out, "list,layer,column,row,id,kind,name,owner,level,hp")?;
        map.objects.iter().filter(|object| !object.class.is_mark()).try_for_each(|it| {
            let [layer, id, kind, name, owner] =
                [it.layer.as_str(), it.id.as_str(), it.kind.as_str(), &it.name, it.owner.as_str()]
                    .map(csv_field);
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
    })
}

pub(super) fn write(map: &Map, path: &Path) -> Result<Notes> {
    let (stem, mut listed, mut names) = (super::stem(path), Vec::new(), Vec::new());
    for (index, layer) in map.layers().iter().enumerate() {
        // An id may hold anything, and a file's name may not.
        names.push(Id::from_name(layer.id().as_str(), "layer", |name| names.contains(name)));
        let (written, ground) =
            (legends(map, index), if layer.is_underground() { Plane::State } else { Plane::Terrain });
        for plane in Plane::ALL
            .into_iter()
            .filter(|it| [ground, Plane::Terrain].contains(it) || written.contains_key(it))
        {
            let name = format!("{stem}.{}.{}.csv", names[index], plane.id());
            write_plane(map, index, plane, &path.with_file_name(&name))?;
            listed.push([layer.id().to_string(), plane.id().into(), name]);
        }
    }
    let name = format!("{stem}.objects.csv");
    write_objects(map, &path.with_file_name(&name))?;
    listed.push([String::new(), "objects".into(), name]);
    save_atomically(path, |out| {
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
