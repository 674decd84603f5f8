//! Thousands of pictures on one map, from a sheet and from files, in a picture and in a tileset, under a cap of 2 GiB.

use image::{Rgb, RgbImage};

use crate::support::{Folder, read_json};

/// The map is this many hexes wide and high. Its pictures are more than the 4,096 that 12 bits can number.
const SIDE: u32 = 65;
const COUNT: u32 = SIDE * SIDE;
/// This many of the pictures are files, and the others are tiles of a sheet.
const FILES: u32 = 200;

/// A colour that no other picture has.
fn colour_of(picture: u32) -> Rgb<u8> {
    Rgb([(picture % SIDE * 3) as u8, (picture / SIDE * 3) as u8, (picture * 7 % 16 * 16) as u8])
}

/// A map in which each hex has a terrain and a picture of its own.
fn map_of_all_pictures() -> Folder {
    let folder = Folder::new();
    RgbImage::from_fn(SIDE, SIDE, |x, y| colour_of(y * SIDE + x)).save(folder.path("sheet.png")).unwrap();
    let (mut terrains, mut legend, mut rows) =
        (String::new(), String::new(), vec![String::new(); SIDE as usize]);
    for number in 0..COUNT {
        let mut picture = format!("sheet:{number}");
        if number < FILES {
            picture = format!("{number}.png");
            RgbImage::from_pixel(1, 1, colour_of(number)).save(folder.path(&picture)).unwrap();
        }
        terrains += &format!(r#"(id: "t{number}", realm: Surface, look: (pictures: ["{picture}"])),"#);
        let symbol = char::from_u32(0x4e00 + number).unwrap();
        legend += &format!(r#""{symbol}": "t{number}","#);
        rows[(number / SIDE) as usize].push(symbol);
    }
    let sheet = r#"(id: "sheet", file: "sheet.png", tile_width: 1, pixel_art: true)"#;
    folder.write("a.mod.ron", format!("(format: 3, sheets: [{sheet}], terrains: [{terrains}])"));
    let layer =
        format!(r#"(id: "surface", terrain: (legend: {{{legend}}}, rows: ["{}"]))"#, rows.join(r#"", ""#));
    folder.write(
        "a.map.ron",
        format!(r#"(format: 2, mods: ["a.mod.ron"], width: {SIDE}, height: {SIDE}, layers: [{layer}])"#),
    );
    folder
}

#[test]
fn a_picture_of_a_map_shows_each_of_thousands_of_pictures_in_its_own_hex() {
    let folder = map_of_all_pictures();
    folder.shell("ulimit -v 2097152; $DOLINE render a.map.ron --width 600 -o out.png");
    let picture = image::open(folder.path("out.png")).unwrap().into_rgb8();
    let hex_width = f64::from(picture.width()) / (f64::from(SIDE) + 0.5);
    let radius = hex_width / 3.0_f64.sqrt();
    for number in 0..COUNT {
        let (column, row) = (number % SIDE, number / SIDE);
        let x = (f64::from(column) + 0.5 + f64::from(row % 2) / 2.0) * hex_width;
        let y = (1.0 + 1.5 * f64::from(row)) * radius;
        assert_eq!(*picture.get_pixel(x as u32, y as u32), colour_of(number), "picture {number}");
    }
}

#[test]
fn a_tileset_for_tiled_has_each_of_thousands_of_pictures() {
    let folder = map_of_all_pictures();
    folder.shell("ulimit -v 2097152; $DOLINE convert a.map.ron out.tmj");
    let tileset = &read_json(&folder.path("out.tmj"))["tilesets"][0];
    let picture = image::open(folder.path(tileset["image"].as_str().unwrap())).unwrap().into_rgb8();
    let [columns, width, height, spacing] =
        ["columns", "tilewidth", "tileheight", "spacing"].map(|key| tileset[key].as_u64().unwrap() as u32);
    let mut found = std::collections::BTreeSet::new();
    for tile in tileset["tiles"].as_array().unwrap() {
        let number = tile["type"].as_str().and_then(|kind| kind.strip_prefix('t')?.parse().ok());
        let Some(number) = number else { continue };
        let id = tile["id"].as_u64().unwrap() as u32;
        let (x, y) =
            (id % columns * (width + spacing) + width / 2, id / columns * (height + spacing) + height / 2);
        assert_eq!(*picture.get_pixel(x, y), colour_of(number), "picture {number}");
        found.insert(number);
    }
    assert_eq!(found.len(), COUNT as usize);
}
