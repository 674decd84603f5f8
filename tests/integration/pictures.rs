//! Pictures of maps and sieges, and maps from pictures.

use crate::support::{Folder, available};

fn picture(folder: &Folder, options: &str) -> image::RgbaImage {
    folder.run(&format!("render trap.map.ron {options} --width 500 -o a.png"));
    image::open(folder.path("a.png")).unwrap().into_rgba8()
}

#[test]
fn every_arrangement_has_the_width_asked_for_and_every_option_shows() {
    let folder = Folder::new().with("maps/lessons");
    for arrangement in ["--layer l1", "--sheet", "--stack"] {
        let options =
            ["", " --labels", " --legend", " --coordinates", " --overlay risk", " --overlay move-cost"];
        let pictures = options
            .map(|option| picture(&folder, &format!("{}{option}", arrangement.replace("l1", "surface"))));
        assert!(pictures.iter().all(|picture| picture.width() == 500), "{arrangement}");
        assert!((1..pictures.len()).all(|one| !pictures[..one].contains(&pictures[one])), "{arrangement}");
    }
    assert!(
        folder.refusal("render trap.map.ron --stack --width 99999 -o a.png").contains("each side must be")
    );
}

/// Draws a small map of plains with `planes` and `objects`, and gives its pixels.
fn plains(folder: &Folder, [planes, objects]: [&str; 2], options: &str) -> image::RgbaImage {
    let map = format!(
        r#"(format: 1, width: 9, height: 3, players: [(id: "reds")], layers: [(id: "surface", {planes})], {objects})"#
    );
    folder.write("a.map.ron", map);
    folder.run(&format!("render a.map.ron {options} -o a.png"));
    image::open(folder.path("a.png")).unwrap().into_rgba8()
}

#[test]
fn what_is_left_out_is_drawn_as_if_the_map_lacked_it() {
    let folder = Folder::new();
    let empty = plains(&folder, ["", ""], "--width 160");
    let plane = |plane, id| {
        format!(r#"{plane}: (legend: {{".": "none", "x": "{id}"}}, rows: {:?})"#, ["..xx....."; 3])
    };
    let object = |list, fields| format!("{list}: [({fields}at: (4, 1))]");
    let kinds = [
        ("borders", [plane("owner", "reds"), String::new()]),
        ("resources", [plane("resource", "wheat"), String::new()]),
        ("rivers", [plane("extras", "river"), String::new()]),
        ("roads", [plane("extras", "railroad"), String::new()]),
        ("extras", [plane("extras", "fortress"), String::new()]),
        ("cities", [String::new(), object("cities", r#"id: "a", "#)]),
        ("units", [String::new(), object("units", r#"id: "a", kind: "cannon", "#)]),
        ("buildings", [String::new(), object("buildings", r#"kind: "forge", "#)]),
        ("connections", [String::new(), object("connections", r#"kind: "mine_shaft", "#)]),
        ("starts", [String::new(), object("starts", r#"owner: "reds", "#)]),
    ];
    for (kind, [planes, objects]) in &kinds {
        let others: Vec<_> = kinds.iter().map(|(other, _)| *other).filter(|other| other != kind).collect();
        let without =
            |kinds: &str| plains(&folder, [planes, objects], &format!("--width 160 --without {kinds}"));
        assert!(without(kind) == empty && without(&others.join(",")) != empty, "{kind}");
    }
}

#[test]
fn a_crop_has_the_shape_of_its_hexes_and_shows_nothing_far_outside_them() {
    let folder = Folder::new();
    let city = r#"cities: [(id: "a", at: (7, 1))]"#;
    let cropped = |objects, corners: &str| {
        plains(&folder, ["", objects], &format!("--labels --crop {corners} --width 121"))
    };
    // Three staggered columns are 3.5 × √3 radii wide, and two rows are 3.5 radii high.
    assert_eq!(cropped(city, "0,0..2,1").dimensions(), (121, 70));
    assert!(cropped(city, "2,1..0,0") == cropped("", "0,0..2,1"));
    assert!(cropped(city, "6,0..8,1") != cropped("", "6,0..8,1"));
    for (options, cause) in [
        ("--crop 0,0..9,2", "the crop does not fit the map"),
        ("--crop 3,4", "two corners"),
        ("--hex-width far", "is not the width of a hex"),
        ("--without dragons", "dragons"),
    ] {
        assert!(
            folder.outcome(&format!("render a.map.ron {options} -o b.png"), 2).1.contains(cause),
            "{options}"
        );
    }
}

#[test]
fn a_title_a_frame_and_a_scale_each_show_and_keep_the_width() {
    let folder = Folder::new();
    let options = ["", "--title A", "--title B", "--frame", "--scale", "--hex-width 3km"];
    let pictures = options.map(|option| plains(&folder, ["", ""], format!("{option} --width 300").trim()));
    assert!(pictures.iter().all(|picture| picture.width() == 300));
    assert!((1..pictures.len()).all(|one| !pictures[..one].contains(&pictures[one])));
}

#[test]
fn caves_are_brighter_in_even_light() {
    let folder = Folder::new().with("maps/lessons");
    let brightness =
        |options| picture(&folder, options).iter().map(|channel| u64::from(*channel)).sum::<u64>();
    assert!(brightness("--layer l1 --even-light") > brightness("--layer l1"));
}

#[test]
fn a_gif_has_a_frame_for_each_beat() {
    let folder = Folder::new().with("maps/lessons");
    let events = folder.json("siege offence.siege.ron --picture a.gif --width 300")["events"].clone();
    let mut film =
        gif::DecodeOptions::new().read_info(std::fs::File::open(folder.path("a.gif")).unwrap()).unwrap();
    let frames = std::iter::from_fn(|| {
        film.read_next_frame()
            .unwrap()
            .map(|frame| frame.buffer.iter().any(|index| Some(*index) != frame.transparent))
    });
    let beats = events.as_array().unwrap().last().unwrap()["beat"].as_u64().unwrap();
    assert_eq!(frames.collect::<Vec<_>>(), vec![true; beats as usize + 1]);
}

#[test]
fn a_mask_digs_a_cave_under_a_map() {
    let folder = Folder::new().with("maps/lessons");
    image::GrayImage::from_fn(280, 180, |x, _| [if x < 60 { 255 } else { 0 }].into())
        .save(folder.path("mask.png"))
        .unwrap();
    folder.run("convert mask.png a.json --as caves --onto trap.map.ron --layer l2");
    assert_eq!(folder.json("info a.json")["layers"][2]["counts"]["state"]["raw_cavern"], 3 * 9);
    folder.write("cut.png", &folder.read("mask.png")[..60]);
    assert!(folder.refusal("convert cut.png a.json").contains("cut.png: this is not a PNG"));
}

/// The pixels of a small map that has one label.
fn labelled(text: &str) -> Vec<u8> {
    let folder = Folder::new();
    let label = format!(r#"(layer: "surface", at: (3, 1), text: "{text}")"#);
    folder.write(
        "a.map.ron",
        format!(r#"(format: 1, width: 7, height: 3, layers: [(id: "surface")], labels: [{label}])"#),
    );
    folder.run("render a.map.ron --labels --width 500 -o a.png");
    image::open(folder.path("a.png")).unwrap().into_rgba8().into_raw()
}

/// Each label is compared with its letters in the order and the forms that Unicode gives them, forced to run from
/// left to right.
#[test]
fn hebrew_and_arabic_labels_are_joined_and_run_from_right_to_left() {
    let font = std::path::Path::new("/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf");
    if !available("the font DejaVu Sans", font.exists()) {
        return;
    }
    let from_left = |letters: &str| labelled(&format!("\u{202d}{letters}\u{202c}"));
    let alef = '\u{5d0}';
    let bet = '\u{5d1}';
    let gimel = '\u{5d2}';
    for (label, expected) in [
        (format!("{alef}{bet}{gimel}"), format!("{gimel}{bet}{alef}")),
        // Seen takes its initial form, lam and alef their ligature, and meem stands alone.
        ("\u{633}\u{644}\u{627}\u{645}".into(), "\u{fee1}\u{fefc}\u{feb3}".into()),
        (format!("Hill {alef}{bet} 12"), format!("Hill 12 {bet}{alef}")),
        (format!("{alef}{bet} (Hill) {gimel}"), format!("{gimel} (Hill) {bet}{alef}")),
    ] {
        assert!(labelled(&label) == from_left(&expected), "{label}");
        assert!(labelled(&label) != from_left(&label), "{label}");
    }
}

#[test]
fn a_road_looks_the_same_with_another_in_the_row_beside_it() {
    let folder = Folder::new();
    for extra in ["road", "railroad", "river"] {
        let upper_half = |second_row: &str| {
            let rows = ["......", "xxxxxx", second_row, "......"];
            let extras = format!(r#"(legend: {{".": "none", "x": "{extra}"}}, rows: {rows:?})"#);
            folder.write(
                "a.map.ron",
                format!(r#"(format: 1, width: 6, height: 4, layers: [(id: "surface", extras: {extras})])"#),
            );
            folder.run("render a.map.ron --width 400 -o a.png");
            let mut pixels = image::open(folder.path("a.png")).unwrap().into_rgba8().into_raw();
            pixels.truncate(pixels.len() / 2);
            pixels
        };
        assert!(upper_half("xxxxxx") == upper_half("......"), "{extra}");
    }
}
