//! A designer brings ideas of their own: a sketch, a unit, fields and a plane, two armies, and typed data for the engine.

use serde_json::{Value, json};

use super::*;

#[test]
fn a_designer_makes_the_siege_of_karak_vorn_and_exports_typed_data() {
    let folder = tempfile::tempdir().unwrap();
    let mut user = User::new();

    // Sketches a coast and a range, and has the generator make land of them and caves under them.
    user.press(Key::Escape).choose_ink("ocean").drag(MAP, (2, 1), (2, 46));
    user.choose_ink("mountains").drag(MAP, (40, 8), (44, 40));
    let sketched_mountains = user.count(0, Plane::Terrain, "mountains");
    user.click("Generate").set("Players", 2.0).click("Grow my sketch").click("Apply to map").click("Paint");
    assert!(user.count(0, Plane::Terrain, "mountains") > sketched_mountains && !user.hollows(1).is_empty());

    // Defines a unit, the fields that the game needs on units, and danger on hexes.
    user.click("Ruleset").click("Units").type_in("Name of a new unit", "Organ Gun");
    user.click("Fields").go_on_typing("Ammunition", Key::Enter).click("Kind: integer");
    user.type_in("Name of a new field", "Patrol").click("Kind: path");
    user.type_in("Name of a new field", "Temper").click("Kind: enum");
    user.click("Values").go_on_typing("calm, grumpy", Key::Enter);
    user.click("Planes").go_on_typing("Danger", Key::Enter).type_in("Min", "0").type_in("Max", "5");
    user.click("Inspector").choose_ink("danger 4");
    assert_eq!(user.editor().tools.ink(user.map(), LayerIndex::TOP).name(user.map()), "Danger 4");
    user.dab((30, 30));

    // Places two armies, and stacks a garrison.
    user.choose_ink("organ gun");
    for row in 10..17 {
        user.dab((20, row));
    }
    user.choose_ink("warrior").dab((34, 20)).dab((34, 20)).dab((34, 20));
    assert_eq!(
        user.map().objects.at(Coord::new(34, 20)).iter().map(|it| it.kind.as_str()).collect::<Vec<_>>(),
        ["warrior"; 3]
    );

    // Selects seven units, changes their owner and their fields at once, and moves them without the ground.
    let ground = user.map().hex(LayerIndex::TOP, Coord::new(20, 10)).content.clone();
    user.press(Key::O).drag(MAP, (18, 9), (22, 17)).click("Its owner").click("Player 2");
    user.type_in("Ammunition", "12").click("Temper").click("Grumpy").drag(MAP, (20, 12), (24, 12));
    assert!(user.map().hex(LayerIndex::TOP, Coord::new(20, 10)).content == ground);
    user.press(Key::Escape).dab((24, 10)).click("Draw Patrol").dab((26, 10)).dab((26, 14)).press(Key::Enter);

    // Saves the map with its mod, and exports it for the engine.
    let exported = folder.path().join("karak.json");
    user.chord(Modifiers::COMMAND, Key::S).choose_file(&folder.path().join("karak.map.ron"));
    user.command("export as json").choose_file(&exported);
    let document: Value = serde_json::from_str(&std::fs::read_to_string(exported).unwrap()).unwrap();
    let units_of = |kind: &str| {
        let units = document["units"].as_array().unwrap().iter();
        units.filter(|unit| unit["kind"] == kind).collect::<Vec<_>>()
    };
    let guns = units_of("organ_gun");
    assert_eq!(guns.len(), 7);
    for gun in &guns {
        assert_eq!((&gun["owner"], &gun["at"][0]), (&json!("player_2"), &json!(24)));
        assert_eq!(gun["properties"]["ammunition"], json!(12));
        assert_eq!(gun["properties"]["temper"], json!("grumpy"));
    }
    let patrols: Vec<_> = guns.iter().filter_map(|gun| gun["properties"].get("patrol")).collect();
    assert_eq!(patrols, [&json!([[26, 10], [26, 14]])]);
    assert_eq!(units_of("warrior").iter().filter(|unit| unit["at"] == json!([34, 20])).count(), 3);
    let danger = &document["layers"][0]["planes"]["danger"];
    let symbol = danger["rows"][30].as_str().unwrap().chars().nth(30).unwrap();
    assert_eq!(danger["legend"][symbol.to_string()], json!(4));
    assert_eq!(document["mods"], json!(["karak.mod.ron"]));
}
