//! Mods on the command line: the example mod, the order of mods, their pictures, and their warnings.

use resvg::tiny_skia::Pixmap;

use crate::support::Folder;

const FROSTDEEP: &str = "--mod frostdeep/frostdeep.mod.ron --recipe frostdeep/frostdeep.recipe.ron";

fn magenta_pixels(folder: &Folder) -> usize {
    folder.run("render format-2.map.ron --layer l1 --width 200 -o out.png");
    let picture = Pixmap::decode_png(&folder.read("out.png")).unwrap();
    picture.pixels().iter().filter(|pixel| pixel.green() < 60 && pixel.red().min(pixel.blue()) > 150).count()
}

#[test]
fn the_example_mod_adds_a_layer_a_biome_and_an_ore_and_its_map_finds_it_from_anywhere() {
    let folder = Folder::new().with("maps/mods");
    folder.run(&format!("generate {FROSTDEEP} --seeds 1..1 -o worlds"));
    assert!(folder.text("worlds/1.map.ron").contains(r#"mods: ["../frostdeep/frostdeep.mod.ron"]"#));
    folder.run("convert worlds/1.map.ron moved.json");
    assert!(folder.text("moved.json").contains(r#""frostdeep/frostdeep.mod.ron""#));
    let layer = &folder.json("info moved.json")["layers"][4];
    assert_eq!(layer["id"], "frostdeep");
    for (plane, id) in [("biome", "frost_fern"), ("resource", "starmetal"), ("extras", "rime_berry")] {
        assert!(layer["counts"][plane][id].as_u64() > Some(5), "{id}");
    }
    assert_eq!(folder.json("check moved.json")["maps"][0]["problems"], serde_json::json!([]));
    folder.run("generate --again worlds/1.map.ron -o worlds/again.map.ron");
    assert!(folder.read("worlds/again.map.ron") == folder.read("worlds/1.map.ron"));
}

#[test]
fn the_frozen_map_and_mod_of_format_2_open_whole_and_the_mods_picture_is_drawn() {
    let folder = Folder::new().with("tests/frozen");
    folder.run("convert format-2.map.ron copy.map.ron");
    assert_eq!(folder.text("copy.map.ron"), folder.text("format-2.map.ron"));
    assert!(!folder.run("check format-2.map.ron --json").contains("unknown"));
    assert!(magenta_pixels(&folder) > 500);

    let mut picture = Pixmap::new(32, 32).unwrap();
    picture.fill(resvg::tiny_skia::Color::from_rgba8(255, 0, 255, 255));
    folder.write("small.PNG", picture.encode_png().unwrap());
    folder.write("format-2.mod.ron", folder.text("format-2.mod.ron").replace("format-2.svg", "small.PNG"));
    assert!(magenta_pixels(&folder) > 500);
}

#[test]
fn a_map_outlives_its_mod_but_a_broken_mod_is_refused_at_its_line() {
    let folder = Folder::new().with("tests/frozen");
    folder.write("format-2.mod.ron", folder.text("format-2.mod.ron").replace("\"warrior\"", "\"warior\""));
    let message = folder.refusal("info format-2.map.ron");
    assert!(message.contains("format-2.mod.ron, line 18") && message.contains("\"warrior\""), "{message}");

    std::fs::remove_file(folder.path("format-2.mod.ron")).unwrap();
    let (_, notes) = folder.outcome("convert format-2.map.ron copy.map.ron", 0);
    assert!(notes.contains("format-2.mod.ron"), "{notes}");
    assert_eq!(folder.text("copy.map.ron"), folder.text("format-2.map.ron"));
}

#[test]
fn mods_apply_in_order() {
    let folder = Folder::new().with("tests/cases/collapse");
    folder.write("firm.mod.ron", "(format: 2, siege: (cascade_chance: 0))");
    folder.write("soft.mod.ron", "(format: 2, siege: (cascade_chance: 0.3))");
    let fallen = |first: &str, last: &str| {
        let mods = format!("--mod {first}.mod.ron --mod {last}.mod.ron");
        folder.json(&format!("siege flower-from-centre.siege.ron --rolls always {mods}"))["fallen"].clone()
    };
    assert_eq!([fallen("firm", "soft"), fallen("soft", "firm")], [7, 1]);
}

#[test]
fn a_mods_pictures_bring_in_no_other_file() {
    let folder = Folder::new().with("tests/frozen");
    let picture = String::from_utf8(folder.read("format-2.svg")).unwrap();
    let elsewhere = Folder::new();
    elsewhere.write("private.svg", &picture);
    let link =
        format!(r#"<image href="{}" width="128" height="128"/>"#, elsewhere.path("private.svg").display());
    folder.write("format-2.svg", picture.replace(r##"<circle cx="64" cy="64" r="40" fill="#f0f"/>"##, &link));
    assert_eq!(magenta_pixels(&folder), 0);
    #[cfg(unix)]
    {
        std::fs::remove_file(folder.path("format-2.svg")).unwrap();
        std::os::unix::fs::symlink(elsewhere.path("private.svg"), folder.path("format-2.svg")).unwrap();
        assert!(folder.refusal("info format-2.map.ron").contains("outside the mod's folder"));
    }
}

#[test]
fn a_habitat_that_can_never_grow_gets_a_warning_with_its_line_and_cause() {
    let folder = Folder::new().with("maps/lessons");
    let warnings = |habitat: &str| {
        folder.write(
            "a.mod.ron",
            format!("(format: 2, extras: [(id: \"moss\", grows: [\n(),\n({habitat}),\n])])"),
        );
        folder.outcome("info trap.map.ron --mod a.mod.ron", 0).1
    };
    for (habitat, cause) in [
        ("chance: 0", "`chance` is 0"),
        (r#"layers: ["surface"]"#, "only underground layers"),
        (r#"on: ["forest"]"#, "only cave terrains"),
        (r#"near: ["wheat"]"#, "not found underground"),
        (r#"near: ["iron_ore"], away_from: ["iron_ore"]"#, "both"),
        (r#"away_from: ["cavern"]"#, "the terrain that it stands on"),
        (r#"near: ["cave_lake"], reach: 0"#, "`reach` of 0"),
        (r#"biomes: ["crystal"], on: ["cave_lake"]"#, "dry"),
        (r#"biomes: ["tower_cap"], layers: ["underworld"]"#, "none of its `biomes`"),
    ] {
        let said = warnings(habitat);
        assert_eq!(said.lines().count(), 1, "{said}");
        for words in ["a.mod.ron, line 3", "\"moss\" can never grow", cause] {
            assert!(said.contains(words), "{habitat}: {said}");
        }
    }
    assert_eq!(
        warnings(r#"layers: ["surface", "l1"], on: ["deep_ore_vein"], near: ["iron_ore"], reach: 0"#),
        ""
    );
    let built_in = crate::support::project("assets/default.mod.ron");
    folder.write("a.mod.ron", std::fs::read(built_in).unwrap());
    assert_eq!(folder.outcome("info trap.map.ron --mod a.mod.ron", 0).1, "");
}

#[test]
fn variants_past_the_eighth_get_a_warning() {
    let folder = Folder::new().with("tests/frozen");
    let warnings = |variants: u32| {
        let size = format!(r#"width="{}" height="128""#, 128 * variants);
        folder.write("format-2.svg", format!(r#"<svg xmlns="http://www.w3.org/2000/svg" {size}/>"#));
        folder.outcome("info format-2.map.ron", 0).1
    };
    assert_eq!(warnings(8), "");
    let said = warnings(9);
    assert!(
        said.contains("format-2.mod.ron, line 13") && said.contains("9 variants, and only the first 8"),
        "{said}"
    );
}
