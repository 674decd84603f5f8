//! The 3D exports of the command line: glTF files, pictures and animations.

use serde_json::Value;

use crate::import_support::peer;
use crate::support::{Folder, available, have_program, project};

/// The JSON of a binary glTF file, which is its first chunk.
fn document(glb: &[u8]) -> Value {
    let length = u32::from_le_bytes(glb[12..16].try_into().unwrap()) as usize;
    serde_json::from_slice(&glb[20..20 + length]).unwrap()
}

#[test]
fn the_khronos_validator_accepts_gltf_files() {
    let validator = peer("gltf/node_modules/gltf-validator");
    if !available("the glTF validator", have_program("node") && validator.exists()) {
        return;
    }
    let folder = Folder::new().with("maps");
    folder.write(
        "one.map.ron",
        r#"(format: 1, name: "a \"hex\"", width: 1, height: 1, layout: "even-q", layers: [(id: "surface")])"#,
    );
    folder.run("siege deepdelve.siege.ron -o fallen.map.ron");
    folder.run("generate --recipe mods/frostdeep/frostdeep.recipe.ron --size 24x20 -o modded.map.ron");
    for name in ["one", "fallen", "modded", "full-stack"] {
        folder.run(&format!("convert {name}.map.ron {name}.glb"));
        let report = folder.shell(&format!(
            "node '{}' '{}' {name}.glb",
            project("tests/tools/gltf-report").display(),
            validator.display()
        ));
        let report: Value = serde_json::from_str(&report).unwrap();
        let issues = &report["issues"];
        assert!(issues["numErrors"] == 0 && issues["numWarnings"] == 0, "{name}: {issues}");
        assert!(report["info"]["totalTriangleCount"].as_u64() >= Some(6), "{name}: {report}");
    }
}

#[test]
fn a_gltf_file_has_a_named_node_for_each_layer_one_under_the_other() {
    let folder = Folder::new().with("maps");
    folder.run("convert first-cave.map.ron a.glb");
    let (info, document) = (folder.json("info first-cave.map.ron"), document(&folder.read("a.glb")));
    let nodes = document["nodes"].as_array().unwrap();
    let layers = info["layers"].as_array().unwrap();
    assert!(nodes.iter().map(|node| &node["name"]).eq(layers.iter().map(|layer| &layer["id"])));
    let mut bottom_above = None;
    for node in nodes {
        let faces = &document["meshes"][node["mesh"].as_u64().unwrap() as usize]["primitives"][0];
        let positions = &document["accessors"][faces["attributes"]["POSITION"].as_u64().unwrap() as usize];
        let [low, high] = ["min", "max"].map(|end| [0, 1].map(|axis| positions[end][axis].as_f64().unwrap()));
        // Pointy hexes are √3 radii wide.
        let columns = (high[0] - low[0]) / 3_f64.sqrt();
        assert!((columns - info["width"].as_f64().unwrap()).abs() < 0.1, "{columns}");
        assert!(bottom_above.is_none_or(|above: f64| (above - high[1]).abs() < 1e-4), "{positions}");
        bottom_above = Some(low[1]);
    }
}

#[test]
fn a_map_that_is_too_large_for_gltf_is_refused_with_the_way_to_crop_it() {
    let folder = Folder::new();
    folder.write(
        "wide.map.ron",
        r#"(format: 1, width: 513, height: 256, layers: [(id: "surface"), (id: "l1")])"#,
    );
    let message = folder.refusal("convert wide.map.ron a.glb");
    assert!(["a.glb", "262144", "doline resize"].iter().all(|part| message.contains(part)), "{message}");
    assert!(!folder.path("a.glb").exists());
    folder.run("resize wide.map.ron --right -500 --bottom -250 -o copy.map.ron");
    folder.run("convert copy.map.ron a.glb");
}

#[test]
fn a_picture_in_3d_has_its_size_and_heeds_each_flag() {
    let folder = Folder::new().with("maps");
    let mut pictures = std::collections::BTreeSet::new();
    for flags in [
        "--yaw 340",
        "--yaw -90",
        "--pitch 5",
        "--gap 0",
        "--cut 0,5..9,5",
        "--hide-rock",
        "--layer l1",
        "--crop 1,1..8,8",
        "--labels --title A",
    ] {
        folder.run(&format!("render first-cave.map.ron --3d --width 301 --height 177 {flags} -o a.png"));
        let picture = image::open(folder.path("a.png")).unwrap().into_rgba8();
        assert_eq!(picture.dimensions(), (301, 177));
        assert!(pictures.insert(picture.into_raw()), "{flags} changed nothing");
    }
    for (flags, cause) in [
        ("--3d --pitch 0", "from 5 to 90"),
        ("--3d --gap nan", "from 0 to 40"),
        ("--3d --cut 0,0..999,0", "--cut"),
        ("--3d --height 16385", "16384"),
        ("--3d --layer surface --layer l1", "--layer once"),
        ("--3d --crop 0,7..4,8 --cut 0,1..9,1", "cut away"),
        ("--3d --sheet", "--sheet"),
        ("--yaw 10", "--3d"),
    ] {
        let message = folder.refusal(&format!("render first-cave.map.ron {flags} -o b.png"));
        assert!(message.contains(cause), "{flags}: {message}");
    }
}

#[test]
fn a_fitted_picture_holds_the_highest_peaks_and_the_longest_title() {
    let folder = Folder::new().with("maps");
    let title = "Siege".repeat(20);
    folder.run(&format!("render ironhold.map.ron --3d --crop 14,4..17,6 --pitch 10 --gap 0 --title {title} --width 200 -o a.png"));
    let picture = image::open(folder.path("a.png")).unwrap().into_rgb8();
    let (width, height) = picture.dimensions();
    assert!(height <= 2 * width, "{height}");
    // The sky is dark, and snow and letters are bright.
    let edges = picture.enumerate_pixels().filter(|(x, y, _)| *y == 0 || *x == 0 || *x == width - 1);
    assert!(edges.map(|(.., pixel)| pixel.0[0]).all(|red| red < 0x40));
}

#[test]
fn a_siege_in_3d_moves_between_its_beats() {
    let folder = Folder::new().with("maps");
    let events = folder.json("siege first-cave.siege.ron --picture a.gif --3d --width 128")["events"].clone();
    let beats = events.as_array().unwrap().last().unwrap()["beat"].as_u64().unwrap();
    let bytes = folder.read("a.gif");
    let mut decoder = gif::DecodeOptions::new().read_info(&bytes[..]).unwrap();
    let mut changed_frames = 0;
    while let Some(frame) = decoder.read_next_frame().unwrap() {
        changed_frames += u64::from(frame.buffer.iter().any(|index| Some(*index) != frame.transparent));
    }
    assert!(changed_frames > 2 * beats, "{changed_frames} frames for {beats} beats");
}
