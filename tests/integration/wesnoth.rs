//! Every map of Debian's Wesnoth, which `tests/tools/get-wesnoth` unpacks.

use std::path::PathBuf;

use crate::support::{Folder, available};

#[test]
fn every_map_opens_with_its_size_starts_and_caves_and_a_cave_can_be_besieged() {
    let cache = std::env::var_os("XDG_CACHE_HOME")
        .map(PathBuf::from)
        .or_else(|| Some(std::env::home_dir()?.join(".cache")));
    let maps = cache.unwrap_or_default().join("doline-peers/wesnoth");
    if !available("Wesnoth's maps (tests/tools/get-wesnoth)", maps.is_dir()) {
        return;
    }
    let mut caves = Vec::new();
    for path in std::fs::read_dir(maps).unwrap().map(|entry| entry.unwrap().path()) {
        let (text, map) = (std::fs::read_to_string(&path).unwrap(), doline::Map::open(&path).unwrap());
        let rows: Vec<Vec<_>> = text
            .lines()
            .filter(|line| line.contains(','))
            .map(|line| line.split(',').map(str::trim).collect())
            .collect();
        assert_eq!(map.size(), (rows[0].len() as u32 - 2, rows.len() as u32 - 2), "{path:?}");
        let (mut starts, mut hollows) = (0, 0);
        for (column, row) in
            (0..map.size().1).flat_map(|row| (0..map.size().0).map(move |column| (column, row)))
        {
            let (cell, below) =
                (rows[row as usize + 1][column as usize + 1], map.hex("l1", (column, row)).unwrap());
            starts += cell.split(' ').filter(|word| word.parse::<u8>().is_ok()).count();
            hollows += u32::from(below.is_hollow());
            let expected = [
                ("Uu", "raw_cavern"),
                ("Ur", "finished_cavern"),
                ("Cud", "developed_chamber"),
                ("Xu", "solid_rock"),
                ("Gg", "solid_rock"),
            ];
            let expected = expected.iter().find(|(code, _)| *code == cell);
            assert!(
                expected.is_none_or(|(_, state)| below.value("state") == Some(state)),
                "{path:?} at {column}, {row}"
            );
        }
        assert_eq!(map.objects().filter(|object| object.list() == "starts").count(), starts, "{path:?}");
        assert_eq!(
            map.notes().find(|note| note.contains("unknown") || note.contains("lacks")),
            None,
            "{path:?}"
        );
        caves.push((hollows, path));
    }
    assert!(caves.len() > 100);
    let (folder, (_, cave)) = (Folder::new(), caves.into_iter().max().unwrap());
    std::fs::copy(cave, folder.path("cave.map")).unwrap();
    let at = &folder.json("risk cave.map --top 1")["hexes"][0]["at"];
    folder.write(
        "a.siege.ron",
        format!(
            r#"(format: 2, map: "cave.map", steps: [FireUntilFallen(at: ({}, {}), weapon: "cannon")])"#,
            at[0], at[1]
        ),
    );
    assert!(folder.json("siege a.siege.ron --rolls always")["fallen"].as_u64() > Some(100));
}
