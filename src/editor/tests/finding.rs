//! What the search finds, and where the editor goes for each result.

use super::prelude::*;
use crate::exchange::Opener;
use crate::progress::Progress;
use crate::survey::{Found, search};

const MAP: &str = r##"(format: 4, width: 3, height: 2, properties: {"turns": 30},
        players: [(id: "dwarves", name: "Karak Vorn", properties: {"king": "Thrór"})],
        layers: [
            (id: "surface", terrain: (legend: {"f": "forest", "p": "plains"}, rows: ["fpf", "ppp"])),
            (id: "l1", properties: {"music": "drums"},
                terrain: (legend: {".": "none", "o": "deep_ore_vein"}, rows: ["...", ".o."]),
                resource: (legend: {".": "none", "g": "gold_ore"}, rows: ["...", ".g."])),
        ],
        units: [
            (id: "gun", kind: "bombard", layer: "surface", at: (1, 0), owner: "dwarves", properties: {"ammunition": 12, "ready": true}),
            (id: "spare", kind: "bombard", layer: "surface", at: (2, 0), name: "Old Forester", properties: {"ammunition": 3}),
        ],
        labels: [(text: "Ford of Ärn", layer: "surface", at: (0, 1))],
        regions: [(id: "gate", name: "West Gate", layer: "l1", hexes: [(0, 0)], properties: {"guards": ["gun"]})],
    )"##;

fn found(text: &str, max: usize) -> (Vec<String>, usize) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("vorn.map.ron");
    std::fs::write(&path, MAP).unwrap();
    let map = Opener::new(&Rules::built_in()).open(&path).unwrap().map;
    let results = search(&map, text, max, &Progress::default()).unwrap();
    let line = |found: &Found| format!("{}|{}|{}", found.sort(), found.title, found.place(&map));
    (results.found.iter().map(line).collect(), results.total)
}

#[test]
fn each_sort_of_thing_is_found_by_its_name_its_id_or_its_properties() {
    const GUN: &str = "Unit|Bombard|Surface (1, 0)";
    const SPARE: &str = "Unit|Old Forester|Surface (2, 0)";
    const GATE: &str = "Region|West Gate|L1 (0, 0)";
    let cases: [(&str, &[&str]); 16] = [
        ("BOMBARD", &[GUN, SPARE]),
        ("bombard karak", &[GUN]),
        ("ammunition", &[GUN, SPARE]),
        ("ammunition=3", &[SPARE]),
        ("ammunition=1", &[]),
        ("munition=12", &[]),
        ("ready=true", &[GUN]),
        ("gun", &[GATE, GUN]),
        ("gate west", &[GATE]),
        ("ärn", &["Label|Ford of Ärn|Surface (0, 1)"]),
        ("30", &["Property|turns=30|"]),
        ("drums", &["Property|music=drums|L1"]),
        ("thrór", &["Player|Karak Vorn|"]),
        ("(2, 1)", &["Hex|Column (2, 1)|(2, 1)"]),
        ("3, 1 dragon", &[]),
        (" ", &[]),
    ];
    for (text, expected) in cases {
        assert_eq!(found(text, 9).0, expected, "{text}");
    }
}

#[test]
fn hexes_are_found_by_the_values_of_a_mods_planes() {
    let mut map = crate::map::map_with_planes(3, 1);
    for (column, plane, value) in
        [(0, "elevation", "4"), (1, "elevation", "40"), (1, "danger", "4"), (2, "zone", "boss_lair")]
    {
        let value = crate::map::plane_value(value);
        map.paint_custom(map.surface(), &plane.into(), [Coord::new(column, 0)], value.as_ref());
    }
    let cases: [(&str, &[u32]); 7] = [
        ("elevation", &[0, 1]),
        ("elevation 4", &[0]),
        ("Danger=4 surface", &[1]),
        ("danger l1", &[]),
        ("4", &[]),
        ("lair", &[2]),
        ("zone safe", &[]),
    ];
    for (text, expected) in cases {
        let found = search(&map, text, 9, &Progress::default()).unwrap().found;
        let columns: Vec<_> = found.iter().map(|found| found.at.unwrap().column).collect();
        assert_eq!(columns, expected, "{text}");
    }
}

#[test]
fn hexes_are_found_by_the_starts_of_words_come_last_and_are_counted_past_the_limit() {
    assert_eq!(found("ore l1", 9).0, ["Hex|Solid Rock, Deep Ore Vein, Gold Ore|L1 (1, 1)"]);
    assert_eq!(found("ore", 9).1, 2, "the Old Forester and the vein, but no forest");
    assert_eq!(found("gold_ore surface", 9).1, 0);
    let forests = ["Unit|Old Forester|Surface (2, 0)", "Hex|Forest|Surface (0, 0)"];
    assert_eq!(found("forest", 2), (forests.map(String::from).into(), 3));
}

#[test]
fn going_to_a_result_shows_its_place_or_its_form() {
    let mut editor = editor();
    let scout = add_object(&mut editor, Class::Unit, "scout", "l2", (5, 6));
    editor.edit("Add", |map| drop(map.metadata_mut().properties.insert("briefing".into(), "Hold".into())));
    let go_to_first = |editor: &mut Editor, text: &str| {
        editor.dialogs = vec![Dialog::Find(FindForm { search: text.into(), ..FindForm::default() })];
        editor.settle();
        let results = editor.tab().search.current(editor.map(), &text.to_owned()).unwrap();
        let first = results.found[0].clone();
        editor.dialogs.clear();
        editor.request(ViewRequest::GoToFound(Box::new(first)));
    };
    go_to_first(&mut editor, "scout");
    assert_eq!((editor.tab().layer(), editor.tab().focus), (L2, Some(Coord::new(5, 6))));
    assert!(matches!(editor.tab().chosen(), Some(ChosenItem::Object(chosen)) if chosen.at == scout.at));
    go_to_first(&mut editor, "9 3");
    assert_eq!((editor.tab().layer(), editor.tab().focus), (L2, Some(Coord::new(9, 3))));
    go_to_first(&mut editor, "briefing");
    assert!(matches!(editor.dialogs[..], [Dialog::Properties(..)]));
    editor.dialogs.clear();
    editor.run(Command::Find);
    assert!(matches!(&editor.dialogs[..], [Dialog::Find(form)] if form.search == "briefing"));
}
