//! Typed properties and fields on the command line, in the Rust API, and through the real Tiled.

use serde_json::{Value, json};

use crate::import_support::{cases, open};
use crate::support::{Folder, have_program, read_json};

const EXAMPLE: &str = "format-4-fields.map.ron";

/// The entry for one property in a list of Tiled's JSON.
fn entry<'a>(properties: &'a Value, name: &str) -> &'a Value {
    properties.as_array().unwrap().iter().find(|entry| entry["name"] == name).unwrap()
}

/// Each pair of a format that Doline writes and one that Tiled saves it as.
const TRIPS: [(&str, &str); 4] = [("tmx", "tmx"), ("tmx", "json"), ("tmj", "tmx"), ("tmj", "json")];

#[test]
fn typed_tmx_comes_whole_through_doline_and_the_real_tiled() {
    let folder = cases();
    let expected =
        json!({"turns": 30, "fog": true, "rules": {"gold": 5, "who": "elves"}, "waves": [1, "a b"]});
    folder.run("convert typed.tmx a.json");
    let map = read_json(&folder.path("a.json"));
    assert_eq!([&map["format"], &map["properties"]], [&json!(4), &expected]);
    folder.run("convert a.json a.tmx");
    for element in [
        r#"<property name="turns" type="int" value="30"/>"#,
        r#"<property name="fog" type="bool" value="true"/>"#,
        r#"<property name="rules" type="class" propertytype="R">"#,
        r#"<item type="int" value="1"/>"#,
    ] {
        assert!(folder.text("a.tmx").contains(element), "{element}");
    }
    if !have_program("tiled") {
        return;
    }
    folder.run("convert a.json a.tmj");
    for (ours, theirs) in TRIPS {
        folder.shell(&format!("tiled --export-map {theirs} a.{ours} b.{theirs}"));
        folder.run(&format!("convert b.{theirs} back.json"));
        assert_eq!(folder.text("back.json"), folder.text("a.json"), "{ours} to {theirs}");
    }
    assert_eq!(entry(&read_json(&folder.path("b.json"))["properties"], "turns")["type"], "int");
}

#[test]
fn fields_go_to_tiled_as_its_own_types_and_come_back_with_what_was_changed_there() {
    if !have_program("tiled") {
        return;
    }
    let folder = Folder::new().with("tests/frozen");
    for (ours, theirs) in TRIPS {
        folder.shell(&format!(
            "$DOLINE convert {EXAMPLE} a.{ours}; tiled --export-map {theirs} a.{ours} b.{theirs}"
        ));
        folder.run(&format!("diff {EXAMPLE} b.{theirs}"));
    }
    let saved = read_json(&folder.path("b.json"));
    assert_eq!(entry(&saved["properties"], "tint")["type"], "color");
    let objects =
        saved["layers"][0]["layers"].as_array().unwrap().last().unwrap()["objects"].as_array().unwrap();
    let of_kind = |kind: &str| objects.iter().find(|object| object.to_string().contains(kind)).unwrap();
    let gun = &of_kind("bombard")["properties"];
    assert_eq!([&entry(gun, "protects")["type"], &entry(gun, "morale")["type"]], ["object", "float"]);
    assert_eq!(entry(gun, "protects")["value"], of_kind("warrior")["id"]);
    assert_eq!(entry(gun, "home")["value"], saved["layers"][1]["objects"][0]["id"]);

    // In Tiled, the gun is made to protect a start, which has no id of Doline's.
    let link = |kind| format!(r#"name="protects" type="object" value="{}""#, of_kind(kind)["id"]);
    folder.write("b.tmx", folder.text("b.tmx").replace(&link("warrior"), &link("start none dwarves")));
    let map = open(&folder, "b.tmx");
    let protected = map.objects().find(|object| object.id() == Some("gun")).unwrap().property("protects");
    assert_eq!(map.objects().find(|object| object.id() == protected).unwrap().at(), (0, 0));
}

#[test]
fn check_lists_wrong_values_and_an_engine_gets_defaults() {
    let folder = Folder::new().with("tests/frozen");
    folder.run(&format!("check {EXAMPLE}"));
    folder.write("bad.map.ron", folder.text(EXAMPLE).replace("\"morale\": 0.5", "\"ammunition\": 41"));
    let (listed, _) = folder.outcome("check bad.map.ron", 1);
    assert!(listed.contains("(1, 1)") && listed.contains("41 is more than the maximum, 40"), "{listed}");

    folder.run(&format!("convert {EXAMPLE} a.json --defaults"));
    assert_eq!(read_json(&folder.path("a.json"))["units"][0]["properties"]["ammunition"], 12);
    let map = open(&folder, EXAMPLE);
    let gun = map.objects().find(|object| object.id() == Some("gun")).unwrap();
    assert_eq!((gun.property("ammunition"), gun.value("morale").unwrap().as_f64()), (Some("12"), Some(0.5)));
    assert_eq!([map.property("fog"), map.property("treasure")], [Some("true"), Some("[6,4]")]);
    assert_eq!(map.player_value("dwarves", "banner").unwrap().as_str(), Some("#4f8fe0"));
    assert_eq!(
        map.region_value("keep", "waves").unwrap().items().map(|wave| wave.as_i64().unwrap()).sum::<i64>(),
        8
    );
    assert_eq!(
        map.value("rules").unwrap().entries().map(|(key, _)| key).collect::<Vec<_>>(),
        ["gold", "rate", "tags"]
    );
}

#[test]
fn a_mod_whose_field_makes_no_sense_is_refused_at_its_line() {
    let folder = Folder::new().with("tests/frozen");
    let sound = folder.text("format-4-fields.mod.ron");
    for (old, new, line, cause) in [
        ("\"grumpy\"", "\"Calm\"", 4, "in the enum twice"),
        ("min: 1, default: 50", "min: 1, default: 0", 6, "0 is less than the minimum, 1"),
        ("min: 1,", "min: 1.5,", 6, "must be whole numbers"),
        ("kind: LongText,", "kind: LongText, max: 3,", 7, "only the kinds `Integer` and `Float`"),
        ("\"bombard\"", "\"bombrad\"", 12, "bombard"),
        ("min: 0, max: 1)", "min: 2, max: 1)", 14, "`max` is less than `min`"),
        ("enum: \"temper\"", "enum: \"mood\"", 15, "there is no enum \"mood\""),
        ("kind: Region", "kind: Region, default: \"keep\"", 20, "cannot have a `default`"),
    ] {
        folder.write("bad.mod.ron", sound.replace(old, new));
        let message = folder.refusal("info format-3.map.ron --mod bad.mod.ron");
        assert!(
            message.contains(&format!("bad.mod.ron, line {line},")) && message.contains(cause),
            "{message}"
        );
    }
}
