//! Tests of sheets: which pixels a tile gets, how looks name tiles, and what is refused.

use std::path::PathBuf;
use std::sync::Arc;

use image::{Rgba, RgbaImage};
use proptest::prelude::*;
use resvg::tiny_skia::Pixmap;

use crate::error::Result;
use crate::grid::tests::seeded;
use crate::rules::Rules;

const SHEET: &str = r#"sheets: [(id: "a", file: "a.png", tile_width: 4)]"#;

fn colour_of(tile: u32) -> [u8; 4] {
    [tile as u8 * 10, 200 - tile as u8 * 7, 90, 255]
}

/// A scratch folder with `a.png`, a sheet of 3 by 2 tiles that are 4 pixels wide.
struct ModFolder(tempfile::TempDir);

impl ModFolder {
    fn new() -> Self {
        let folder = Self(tempfile::tempdir().unwrap());
        RgbaImage::from_fn(12, 8, |x, y| Rgba(colour_of(y / 4 * 3 + x / 4)))
            .save(folder.path("a.png"))
            .unwrap();
        folder
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    /// Writes a mod whose `body` begins on line 2.
    fn write_mod(&self, name: &str, body: &str) -> PathBuf {
        std::fs::write(self.path(name), format!("(format: 3,\n{body})")).unwrap();
        self.path(name)
    }

    fn load(&self, body: &str) -> Result<Arc<Rules>> {
        Rules::load(&[self.write_mod("a.mod.ron", body)])
    }
}

fn warrior(picture: &str) -> String {
    format!(r#"units: [(id: "warrior", look: (pictures: ["{picture}"]))]"#)
}

fn variants_of_unit(rules: &Rules, unit: &str) -> Vec<Pixmap> {
    let picture = rules.pictures.find(&rules.units.find(unit).unwrap().look.pictures[0]).unwrap();
    rules.pictures.variants_of(picture).iter().map(|variant| rules.pictures.draw(*variant).unwrap()).collect()
}

fn pixel(picture: &Pixmap, x: usize, y: usize) -> [u8; 4] {
    picture.data().as_chunks().0[y * 128 + x]
}

fn colours_of_unit(rules: &Rules, unit: &str) -> Vec<[u8; 4]> {
    variants_of_unit(rules, unit).iter().map(|variant| pixel(variant, 64, 64)).collect()
}

proptest! {
    #![proptest_config(seeded(12))]

    /// The margin and the spacing are white, so any of their pixels in a tile would show.
    #[test]
    fn a_tile_has_its_own_pixels_and_none_from_around_it(
        side in prop::sample::select(vec![1_u32, 16, 50, 128, 150, 260]),
        (columns, rows) in (1..4_u32, 1..3_u32),
        (margin, spacing) in (0..5_u32, 0..5_u32),
    ) {
        let folder = ModFolder::new();
        let length = |tiles: u32| 2 * margin + tiles * (side + spacing) - spacing;
        prop_assume!(margin < side + spacing);
        let mut sheet = RgbaImage::from_pixel(length(columns), length(rows), Rgba([255; 4]));
        for tile in 0..columns * rows {
            let [x, y] = [tile % columns, tile / columns].map(|place| i64::from(margin + place * (side + spacing)));
            image::imageops::replace(&mut sheet, &RgbaImage::from_pixel(side, side, Rgba(colour_of(tile))), x, y);
        }
        sheet.save(folder.path("a.png")).unwrap();
        let sheets =
            format!(r#"sheets: [(id: "a", file: "a.png", tile_width: {side}, margin: {margin}, spacing: {spacing})]"#);
        let rules = folder.load(&format!("{sheets}, {}", warrior(&format!("a:0..{}", columns * rows - 1)))).unwrap();
        prop_assert!(rules.warnings().is_empty());
        for (tile, variant) in (0..).zip(variants_of_unit(&rules, "warrior")) {
            for (x, y) in [(0, 0), (127, 0), (64, 64), (0, 127), (127, 127)] {
                prop_assert_eq!(pixel(&variant, x, y), colour_of(tile));
            }
        }
        let past_the_last = warrior(&format!("a:{}", columns * rows));
        let refused = folder.load(&format!("{sheets}, {past_the_last}"));
        prop_assert!(refused.is_err());
    }
}

#[test]
fn a_look_lists_tiles_and_runs_and_the_sheet_is_read_once() {
    let folder = ModFolder::new();
    let units =
        r#"(id: "warrior", look: (pictures: ["A: 4, 4, 1..2"])), (id: "scout", look: (pictures: ["a:2"]))"#;
    let mods = [folder.write_mod("a.mod.ron", &format!("{SHEET}, units: [{units}]"))];
    let mut files = Vec::new();
    let rules = Rules::load_noting_files(&mods, &crate::rules::ModDrafts::default(), &mut |path| {
        files.push(path.to_owned());
    })
    .unwrap();
    assert_eq!(colours_of_unit(&rules, "warrior"), [4, 4, 1, 2].map(colour_of));
    assert_eq!(colours_of_unit(&rules, "scout"), [colour_of(2)]);
    assert_eq!(files.iter().filter(|file| file.ends_with("a.png")).count(), 1);
    assert!(rules.pictures.files()[0].ends_with("a.png"));
    assert_eq!(rules.pictures.variants.len(), 3);
}

#[test]
fn two_mods_may_use_one_id_and_a_later_mod_keeps_an_earlier_ones_look() {
    let folder = ModFolder::new();
    let first = folder.write_mod("first.mod.ron", &format!("{SHEET}, {}", warrior("a:1")));
    let second = folder.write_mod(
        "second.mod.ron",
        r#"sheets: [(id: "a", file: "a.png", tile_width: 2)],
        units: [(id: "warrior", moves: 3), (id: "scout", look: (pictures: ["a:1"]))]"#,
    );
    let rules = Rules::load(&[first, second]).unwrap();
    assert_eq!(colours_of_unit(&rules, "warrior"), [colour_of(1)]);
    assert_eq!(colours_of_unit(&rules, "scout"), [colour_of(0)]);
}

#[test]
fn the_frozen_svg_sheet_of_format_3_opens_whole_and_its_oblong_tiles_are_centred() {
    let frozen = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/frozen/format-3-sheet.mod.ron");
    let rules = Rules::load(&[frozen.into()]).unwrap();
    let (clear, red, blue) = ([0; 4], [255, 0, 0, 255], [0, 0, 255, 255]);
    assert_eq!(colours_of_unit(&rules, "warrior"), [blue, red, blue]);
    let tile = &variants_of_unit(&rules, "scout")[0];
    assert_eq!([31, 32, 95, 96].map(|x| pixel(tile, x, 0)), [clear, blue, blue, clear]);
}

#[test]
fn a_jpeg_can_be_a_sheet_or_a_row_of_variants() {
    let folder = ModFolder::new();
    let jpeg = image::RgbImage::from_fn(32, 16, |x, _| image::Rgb([if x < 16 { 40 } else { 220 }; 3]));
    jpeg.save(folder.path("a.jpg")).unwrap();
    for picture in ["a:0..1", "a.jpg"] {
        let body = format!(r#"sheets: [(id: "a", file: "a.jpg", tile_width: 16)], {}"#, warrior(picture));
        let greys = colours_of_unit(&folder.load(&body).unwrap(), "warrior");
        assert!(greys[0][0].abs_diff(40) < 4 && greys[1][0].abs_diff(220) < 4, "{picture}: {greys:?}");
    }
}

#[test]
fn pixel_art_is_enlarged_with_no_new_colours() {
    let folder = ModFolder::new();
    let colours = |pixel_art: bool| {
        let sheets = format!(r#"sheets: [(id: "a", file: "a.png", tile_width: 8, pixel_art: {pixel_art})]"#);
        let rules = folder.load(&format!("{sheets}, {}", warrior("a:0"))).unwrap();
        let tile = &variants_of_unit(&rules, "warrior")[0];
        tile.data().chunks(4).collect::<std::collections::BTreeSet<_>>().len()
    };
    assert_eq!(colours(true), 4);
    assert!(colours(false) > 4);
}

#[test]
fn a_mod_replaces_a_built_in_picture_in_every_look_that_has_it() {
    let rules = ModFolder::new().load(&format!(r#"{SHEET}, pictures: {{"Scout": "a:3..4"}}"#)).unwrap();
    assert_eq!(colours_of_unit(&rules, "scout"), [3, 4].map(colour_of));
}

#[test]
fn a_tile_size_that_leaves_part_of_the_sheet_over_gets_a_warning() {
    let rules = ModFolder::new().load(r#"sheets: [(id: "a", file: "a.png", tile_width: 5)]"#).unwrap();
    let warning = &rules.warnings()[0];
    assert!(["line 2", "2 by 1 tiles", "12×8"].iter().all(|words| warning.contains(words)), "{warning}");
}

#[test]
fn a_bad_sheet_or_tile_is_refused_at_its_line() {
    let folder = ModFolder::new();
    std::fs::write(
        folder.path("a.svg"),
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="999" height="9"/>"#,
    )
    .unwrap();
    std::fs::copy(folder.path("a.png"), folder.path("a.jpg")).unwrap();
    RgbaImage::new(100, 100).save(folder.path("many.png")).unwrap();
    let look = |picture: &str| format!("{SHEET},\n{}", warrior(picture));
    let sheet = |fields: &str| format!("sheets: [\n(id: \"a\", {fields})]");
    let runs: Vec<_> = (0..129).map(|run| format!(r#""a:{}..{}""#, run * 64, run * 64 + 63)).collect();
    let many_sheets: String =
        (0..257).map(|number| format!(r#"(id: "s{number}", file: "a.png", tile_width: 4),"#)).collect();
    for (body, cause) in [
        (look("a:6"), "has no tile 6: its 3 by 2 tiles are numbered from 0 to 5"),
        (look("b:0"), "there is no sheet \"b\"; the nearest is \"a\""),
        (look("a:1-3"), "a range as \"sheet:4..7\""),
        (look("a:"), "write a tile as"),
        (look("a:3..1"), "goes backwards"),
        (look("a:0..4294967295"), "at most 64 tiles"),
        (
            sheet(r#"file: "a.png", tile_width: 9"#),
            "9×9 pixels, with a margin of 0, does not fit in its 12×8",
        ),
        (sheet(r#"file: "a.png", tile_width: 4, margin: 4294967295"#), "does not fit"),
        (sheet(r#"file: "a.png", tile_width: 4, tile_height: 0"#), "at least 1 pixel"),
        (sheet(r#"file: "a.svg", tile_width: 1"#), "scaled to 128 pixels, a side is longer than 16384"),
        (sheet(r#"file: "a.jpg", tile_width: 4"#), "it is not a JPEG"),
        (sheet(r#"file: "a.gif", tile_width: 4"#), "must end in .png"),
        (sheet(r#"file: "gone.png", tile_width: 4"#), "cannot cut the sheet \"gone.png\""),
        (sheet(r#"file: "../a.png", tile_width: 4"#), "outside the mod's folder"),
        (
            sheet(r#"file: "a.png", tile_width: 4), (id: "A", file: "a.png", tile_width: 2"#),
            "already a sheet",
        ),
        (format!("sheets: [\n{many_sheets}]"), "at most 256 sheets"),
        (format!("{SHEET}, pictures: {{\n\"cty\": \"a:0\"}}"), "the nearest is \"city\""),
        ("pictures: {\n\"city\": \"forest\"}".to_owned(), "neither a file nor tiles"),
        (
            format!(
                r#"{}, units: [(id: "u", look: (pictures: [{}]))]"#,
                sheet(r#"file: "many.png", tile_width: 1"#),
                runs.join(",")
            ),
            "together may bring at most 8,192 pictures",
        ),
    ] {
        let error = folder.load(&body).unwrap_err();
        let message = error.to_string();
        assert!(message.contains("a.mod.ron, line 3") && message.contains(cause), "{cause}: {message}");
    }
    std::fs::write(folder.path("old.mod.ron"), format!("(format: 2, {SHEET})")).unwrap();
    assert!(
        Rules::load(&[folder.path("old.mod.ron")]).unwrap_err().to_string().contains("needs `format: 3`")
    );
}

#[test]
fn the_example_mod_draws_with_all_200_tiles_of_its_sheet_and_no_two_are_alike() {
    let example = concat!(env!("CARGO_MANIFEST_DIR"), "/maps/mods/sundered-deep/sundered-deep.mod.ron");
    let rules = Rules::load(&[example.into()]).unwrap();
    assert_eq!(rules.warnings(), [""; 0]);
    let tiles =
        (0..rules.pictures.variants.len()).map(|variant| rules.pictures.draw(variant).unwrap().take());
    assert_eq!(tiles.collect::<std::collections::BTreeSet<_>>().len(), 200);
}
