//! Importing, exporting, comparing and merging, from the File menu.

use super::*;
use crate::editor::Command;
use crate::exchange::picture::Omission;
use crate::exchange::{FORMATS, Opener};
use crate::grid::Coord;
use crate::map::standard_layers::L1;
use crate::map::{LabelLook, LabelStyle};

fn read(path: &Path) -> Map {
    Opener::new(&Rules::built_in()).open(path).unwrap().map
}

#[test]
fn every_format_that_can_be_written_is_in_the_menu() {
    for format in FORMATS.iter().skip(1).filter(|format| !format.extensions.is_empty()) {
        assert!(
            Command::menu_items().any(|it| it.command == Command::Export(format.extensions[0])),
            "{:?}",
            format.extensions
        );
    }
}

#[test]
fn an_export_reports_what_it_left_out_and_is_repeated_by_key_and_on_saving() {
    let (mut user, folder) = (User::underground(), tempfile::tempdir().unwrap());
    let [own, engine, scenario] = ["a.map.ron", "a.tmx", "a.sav"].map(|name| folder.path().join(name));
    user.dab((3, 3)).command("export to freeciv").choose_file(&scenario);
    assert!(user.click("Show all").reads("were left out: l1") && !user.click("OK").reads("left out"));
    user.command("export to tiled").choose_file(&engine).dab((4, 4)).chord(Modifiers::COMMAND, Key::E);
    assert!(read(&engine).hex(L1, Coord::new(4, 4)).hollow && user.tab().document.is_modified());
    user.command("on every save").command("export as json").choose_file(&folder.path().join("aside.json"));
    user.dab((5, 5)).chord(Modifiers::COMMAND, Key::S).choose_file(&own);
    assert!(read(&engine).hex(L1, Coord::new(5, 5)).hollow);
    user.chord(Modifiers::COMMAND, Key::W)
        .click("a.map.ron")
        .press(Key::Num2)
        .dab((6, 6))
        .chord(Modifiers::COMMAND, Key::S);
    assert!(read(&engine).hex(L1, Coord::new(6, 6)).hollow, "it is remembered with the map");
}

#[test]
fn a_strangers_tiles_are_shown_corrected_and_kept_and_their_file_is_never_saved_over() {
    let (mut user, folder) = (User::new(), tempfile::tempdir().unwrap());
    let (path, text) =
        (folder.path().join("theirs.json"), include_str!("../../../tests/frozen/format-1.tmj"));
    std::fs::write(&path, text).unwrap();
    user.click("Open…")
        .choose_file(&path)
        .click("Meaning of mine/1")
        .click("Raw Cavern")
        .click("Apply, and keep for next time");
    assert_eq!(user.hollows(1), [Coord::new(1, 0)]);
    assert!(read(&path).hex(L1, Coord::new(1, 0)).hollow);
    assert!(
        user.chord(Modifiers::COMMAND, Key::S).reads("Save the map")
            && std::fs::read_to_string(&path).unwrap() == text
    );
    assert!(user.click("Cancel").chord(Modifiers::COMMAND, Key::Z).hollows(1).is_empty());
}

#[test]
fn a_labelled_stack_is_exported_and_a_mask_imported() {
    let (mut user, folder) = (User::underground(), tempfile::tempdir().unwrap());
    let [stack, mask] = ["stack.png", "mask.png"].map(|name| folder.path().join(name));
    user.command("export a picture")
        .click("All layers, as a stack")
        .click("Legend")
        .click("Width")
        .set("Width in pixels", 400.0);
    user.click("Export…").choose_file(&stack);
    assert!(matches!(image::image_dimensions(&stack), Ok((400, 401..))));
    image::GrayImage::from_fn(2, 1, |x, _| [255 * x as u8].into()).save(&mask).unwrap();
    user.command("import a picture").choose_file(&mask).click("Take dark for bright").click("Apply");
    assert!(user.hollows(1).len() == 32 * 48 && user.map().hex(L1, Coord::new(0, 0)).hollow);
    assert!(user.chord(Modifiers::COMMAND, Key::Z).hollows(1).is_empty());
}

#[test]
fn the_dialog_says_that_its_preview_is_out_of_date_until_the_new_one_is_ready() {
    const SIGN: &str = "Updating the preview";
    let mut user = User::underground();
    user.command("export a picture").set("Last column", 2.0).set("Last row", 1.0);
    assert!(!user.reads(SIGN));
    user.0.get_by_label("Frame").click();
    user.0.step();
    assert!(user.reads(SIGN));
    assert!(!user.wait().reads(SIGN));
}

#[test]
fn a_label_is_styled_and_undone_and_its_part_of_the_map_is_exported() {
    let (mut user, folder) = (User::underground(), tempfile::tempdir().unwrap());
    let look = |user: &User| user.map().objects.iter().next().unwrap().look;
    user.choose_ink("label").dab((3, 3)).type_in("Text", "Old Sea").click("Its style").click("Sea");
    user.set("Its angle", -20.0).set("Its curve", 45.0);
    let styled = LabelLook { style: LabelStyle::Sea, angle: -20, curve: 45, ..LabelLook::PLAIN };
    assert_eq!(look(&user), styled);
    let mut faults = std::collections::BTreeSet::new();
    user.audit(&mut faults);
    assert!(faults.is_empty(), "{faults:?}");
    assert_eq!(look(user.command("undo")), LabelLook { curve: 0, ..styled });
    user.command("export a picture").set("Last column", 2.0).set("Last row", 1.0).click("Width");
    user.set("Width in pixels", 364.0).click("Export…").choose_file(&folder.path().join("part.png"));
    // Three staggered columns are 3.5 × √3 radii wide, and two rows are 3.5 radii high.
    assert_eq!(image::image_dimensions(folder.path().join("part.png")).unwrap(), (364, 210));

    user.command("export a picture").click("The whole map").click("Units").click("Frame").click("Title");
    user.click("Export…").press(Key::Escape);
    let poster = &user.tab().import_export.poster;
    assert!(poster.frame && poster.title.is_some() && poster.crop.is_none());
    assert_eq!(Vec::from_iter(&poster.omitted), [&Omission::Units]);
}

#[test]
fn a_map_is_compared_with_a_file_and_merged_with_another() {
    let (mut user, folder) = (User::underground(), tempfile::tempdir().unwrap());
    let [base, theirs] = ["base.json", "theirs.json"].map(|name| folder.path().join(name));
    user.command("export as json")
        .choose_file(&base)
        .dab((3, 3))
        .dab((9, 9))
        .command("export as json")
        .choose_file(&theirs);
    user.chord(Modifiers::COMMAND, Key::Z).chord(Modifiers::COMMAND, Key::Z).choose_ink("rubble").dab((3, 3));
    assert!(user.command("compare with a file").choose_file(&base).reads("state: solid_rock -> rubble"));
    assert!(user.dab((5, 5)).reads("2 changes since base.json") && user.tab().heatmap(None).is_some());
    assert!(user.command("merge another").choose_file(&base).choose_file(&theirs).reads("A merge kept ours"));
    assert_eq!(user.hollows(1), [Coord::new(9, 9)]);
    assert_eq!(user.click("Take theirs").hollows(1).len(), 2);
}
