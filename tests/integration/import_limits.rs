//! The limits on files from other programs. Each file is read under a cap on memory.

use std::io::Write;

use base64::Engine;

use crate::support::{Folder, project};

/// What `doline info` prints under a cap of 2 GiB, followed by its exit status.
fn capped_info(folder: &Folder, name: &str) -> String {
    folder.shell(&format!("ulimit -v 2097152; $DOLINE info {name} 2>&1 && echo status 0 || echo status $?"))
}

fn assert_refused(name: &str, text: &str, limit: &str, words: &str) {
    let folder = Folder::new();
    folder.write(name, text);
    let said = capped_info(&folder, name);
    assert!(said.ends_with("status 2\n") && said.len() < 600, "{said}");
    assert!([name, limit, words].iter().all(|word| said.contains(word)), "{said}");
    let manual = std::fs::read_to_string(project("docs/limits.md")).unwrap();
    assert!(manual.contains(limit), "the manual does not state {limit}");
}

fn packed(cells: impl Iterator<Item = u32>) -> String {
    let mut packer = flate2::write::ZlibEncoder::new(Vec::new(), flate2::Compression::fast());
    packer.write_all(&cells.flat_map(u32::to_le_bytes).collect::<Vec<_>>()).unwrap();
    base64::prelude::BASE64_STANDARD.encode(packer.finish().unwrap())
}

fn layer(cells: impl Iterator<Item = u32>) -> String {
    format!(r#"<layer><data encoding="base64" compression="zlib">{}</data></layer>"#, packed(cells))
}

fn tmx(side: u32, inside: &str) -> String {
    let size = format!(r#"width="{side}" height="{side}" tilewidth="32" tileheight="32" hexsidelength="16""#);
    format!(r#"<map orientation="hexagonal" {size}>{inside}</map>"#)
}

#[test]
fn a_tiled_map_with_too_many_different_tiles_is_refused() {
    let refused = |name, text: &str| assert_refused(name, text, "65,536", "different tiles");
    let tileset = r#"<tileset firstgid="1"/>"#;
    refused("a.tmx", &tmx(4096, &(layer(1..=4096 * 4096) + tileset)));
    // No one layer has too many, but together they do.
    refused("a.tmx", &tmx(256, &[tileset, &layer(1..=65_536), &layer(2..=65_537)].concat()));
    let ours = r#"<tileset firstgid="1"><properties><property name="doline:format" value="1"/></properties></tileset>"#;
    refused("a.tmx", &tmx(512, &(layer(1..=512 * 512) + ours)));
    let json = serde_json::json!({
        "orientation": "hexagonal", "width": 512, "height": 512, "tilesets": [{"firstgid": 1}],
        "layers": [{"type": "tilelayer", "compression": "zlib", "data": packed(1..=512 * 512)}],
    });
    refused("a.tmj", &json.to_string());
}

#[test]
fn a_tiled_map_at_the_limit_of_different_tiles_opens_and_saves_its_mapping() {
    let folder = Folder::new();
    folder.write("a.tmx", tmx(256, &(layer(1..=65_536) + r#"<tileset firstgid="1"/>"#)));
    folder.shell("ulimit -v 2097152; $DOLINE convert a.tmx a.json --save-mapping a.mapping.ron");
    assert_eq!(folder.text("a.mapping.ron").matches("1 hex;").count(), 65_536);
}

#[test]
fn large_pictures_of_tiles_are_not_all_held_at_once() {
    let folder = Folder::new();
    image::RgbaImage::from_pixel(2048, 2048, [128, 128, 128, 255].into()).save(folder.path("0.png")).unwrap();
    let mut tiles = String::new();
    // Each takes 16 MiB once it is read, and together they take more than the cap.
    for id in 0..36 {
        folder.write(&format!("{id}.png"), folder.read("0.png"));
        tiles += &format!(r#"<tile id="{id}"><image source="{id}.png"/></tile>"#);
    }
    folder.write("a.tmx", tmx(6, &format!(r#"<tileset firstgid="1">{tiles}</tileset>{}"#, layer(1..=36))));
    assert!(folder.shell("ulimit -v 550000; $DOLINE info a.tmx").contains("mountains"));
}

#[test]
fn tiled_layers_that_combine_into_too_many_hexes_are_refused() {
    let tile = |id: u32| {
        let plane = ["owner", "extras"][id as usize / 1024];
        format!(r#"<tile id="{id}"><properties><property name="{plane}" value="x{id}"/></properties></tile>"#)
    };
    let inside = format!(
        r#"<tileset firstgid="1"><properties><property name="doline:format" value="1"/></properties>{}</tileset>{}{}"#,
        (0..2048).map(tile).collect::<String>(),
        layer((0..1024 * 1024).map(|hex| 1 + hex % 1024)),
        layer((0..1024 * 1024).map(|hex| 1025 + hex / 1024)),
    );
    assert_refused("a.tmx", &tmx(1024, &inside), "1,000,000", "different hexes");
}

#[test]
fn tiled_shapes_that_cover_too_many_hexes_are_refused() {
    let boxes = r#"<object width="99999" height="99999"/>"#.repeat(1000);
    assert_refused(
        "a.tmx",
        &tmx(1024, &format!("<objectgroup>{boxes}</objectgroup>")),
        "20,000,000",
        "shapes",
    );
}

/// A square scenario in which the extras of each tile spell its index.
fn scenario(side: usize, extras: &[String]) -> String {
    let mut text = format!(
        "[savefile]\nversion=40\nextras_vector={}\n[settings]\nset={{\"name\",\"value\"\n\"topology\",\"HEX\"\n}}\n[map]\n",
        extras.join(",")
    );
    for y in 0..side {
        text += &format!("t{y:04}=\"{}\"\n", "g".repeat(side));
        for group in 0..6 {
            let digit = |x: usize| char::from_digit(((y * side + x) >> (4 * group) & 15) as u32, 16).unwrap();
            text += &format!("e{group:02}_{y:04}=\"{}\"\n", (0..side).map(digit).collect::<String>());
        }
    }
    text
}

#[test]
fn a_freeciv_map_with_too_many_different_tiles_or_extras_is_refused() {
    let names = |count| (0..count).map(|number| format!("x{number}")).collect::<Vec<_>>();
    assert_refused("a.sav", &scenario(2048, &names(24)), "65,536", "different tiles");
    assert_refused("a.sav", &scenario(2, &names(257)), "256", "kinds of extras");
    assert_refused("a.sav", &scenario(2, &["x".repeat(65)]), "64 bytes", "name");
}

#[test]
fn a_wesnoth_scenario_with_too_many_different_codes_is_refused() {
    let row = |y: usize| (0..200).map(|x| format!("G{}", y * 200 + x)).collect::<Vec<_>>().join(", ") + "\n";
    let text = format!("[scenario]\nmap_data=\"{}\"\n[/scenario]", (0..200).map(row).collect::<String>());
    assert_refused("a.map", &text, "10,000", "codes");
}
