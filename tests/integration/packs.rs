//! Packs: what they hold, that every command reads them, and that a faulty one is refused.

use std::io::{Cursor, Read, Write};

use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

use crate::support::Folder;

const MOD_MANIFEST: (&str, &str) = ("pack.ron", r#"(format: 1, mod: "a.mod.ron")"#);
const EMPTY_MOD: (&str, &str) = ("a.mod.ron", "(format: 3)");

/// Each file of a pack with its text.
pub fn contents(pack: &[u8]) -> Vec<(String, String)> {
    let mut archive = ZipArchive::new(Cursor::new(pack)).unwrap();
    let read = |index| {
        let mut file = archive.by_index(index).unwrap();
        let mut bytes = Vec::new();
        file.read_to_end(&mut bytes).unwrap();
        (file.name().unwrap().into_owned(), String::from_utf8_lossy(&bytes).into_owned())
    };
    (0..ZipArchive::new(Cursor::new(pack)).unwrap().len()).map(read).collect()
}

pub fn zipped(files: &[(&str, &str)]) -> Vec<u8> {
    let mut writer = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, text) in files {
        writer.start_file(name, SimpleFileOptions::default()).unwrap();
        writer.write_all(text.as_bytes()).unwrap();
    }
    writer.finish().unwrap().into_inner()
}

/// A folder that has nothing but one file of `from`.
pub fn send(from: &Folder, name: &str) -> Folder {
    let friend = Folder::new();
    friend.write(name, from.read(name));
    friend
}

#[test]
fn a_packed_mod_works_alone_and_the_maps_that_it_makes_name_the_pack() {
    let author = Folder::new().with("maps/mods");
    author.run("pack frostdeep/frostdeep.mod.ron -o frost.doline");
    author.run("pack frostdeep/frostdeep.recipe.ron -o world.doline");
    author.run("generate --size 16x12 --recipe frostdeep/frostdeep.recipe.ron -o a.map.ron");
    author.run("render a.map.ron --layer frostdeep --width 200 -o a.png");

    let friend = send(&author, "world.doline");
    friend.run("generate --size 16x12 --recipe world.doline -o a.map.ron");
    let expected = author.text("a.map.ron").replace("\"frostdeep/", "\"world.doline/frostdeep/");
    assert_eq!(friend.text("a.map.ron"), expected);
    friend.run("render a.map.ron --layer frostdeep --width 200 -o a.png");
    assert!(friend.read("a.png") == author.read("a.png"));

    let friend = send(&author, "frost.doline");
    friend.run("generate --size 8x8 --mod frost.doline -o b.map.ron");
    assert!(friend.text("b.map.ron").contains(r#"mods: ["frost.doline"]"#));
    assert!(friend.refusal("info frost.doline").contains("holds a mod, and no map"));
    assert!(friend.refusal("generate --recipe frost.doline -o b.map.ron").contains("brings no recipe"));
    assert!(friend.refusal("pack b.map.ron -o frost.doline").contains("would be lost"));
    assert!(
        friend
            .refusal("convert b.map.ron frost.doline/b.map.ron")
            .contains("a file inside a pack cannot be changed")
    );
}

#[test]
fn a_pack_is_the_same_wherever_its_files_lie_and_says_nothing_of_that() {
    let tidy = Folder::new().with("tests/frozen");
    tidy.run("pack format-3-kit/kit.mod.ron -o a.doline");
    let absolute = Folder::new().with("tests/frozen");
    let far_mod = absolute.path("format-1.mod.ron").to_string_lossy().replace('\\', "/");
    let text = absolute.text("format-3-kit/kit.mod.ron").replace("../format-1.mod.ron", &far_mod);
    absolute.write("format-3-kit/kit.mod.ron", text.replace('\n', "\r\n"));
    absolute.run("pack format-3-kit/kit.mod.ron -o a.doline");
    assert!(tidy.read("a.doline") == absolute.read("a.doline"));
    assert_eq!(contents(&tidy.read("a.doline")), contents(&tidy.read("format-1.doline")));

    tidy.run("pack a.doline -o again.doline");
    tidy.run("unpack a.doline -o out");
    tidy.run("pack out/kit/kit.mod.ron -o unpacked.doline");
    for name in ["again.doline", "unpacked.doline"] {
        assert!(tidy.read(name) == tidy.read("a.doline"), "{name}");
    }
}

#[test]
fn the_frozen_pack_makes_a_world_from_its_first_recipe() {
    let friend = send(&Folder::new().with("tests/frozen"), "format-1.doline");
    assert_eq!(friend.run("check format-1.doline").lines().count(), 6);
    friend.run("generate --size 4x3 --recipe format-1.doline -o a.map.ron");
    assert!(friend.text("a.map.ron").contains(r#"mods: ["format-1.doline"]"#));
    let layers = &friend.json("info a.map.ron")["layers"];
    assert_eq!(layers[0]["counts"]["terrain"]["hills"], 1);
    assert_eq!(layers[1]["counts"]["resource"]["brass"], 12);
}

#[test]
fn a_packed_plan_plays_as_it_did_and_its_map_can_be_taken_out() {
    let author = Folder::new().with("tests/frozen");
    author.run("pack format-3-kit/kit.siege.ron --mod format-1.mod.ron -o ticket.doline");
    let friend = send(&author, "ticket.doline");
    let played = author.json("siege format-3-kit/kit.siege.ron --mod format-1.mod.ron");
    assert_eq!(friend.json("siege ticket.doline"), played);
    for line in ["test ticket.doline", "risk ticket.doline", "convert ticket.doline a.map.ron"] {
        friend.run(line);
    }
    assert!(friend.text("a.map.ron").contains(r#"mods: ["ticket.doline/base/base.mod.ron", "#));
    assert!(!friend.outcome("diff a.map.ron ticket.doline", 0).1.contains("the map's mod"));

    assert!(friend.run("unpack ticket.doline -o out").contains("format-1.siege.ron"));
    assert_eq!(friend.json("siege out/format-1.siege.ron"), played);
    friend.run("unpack ticket.doline -o out");
    friend.write("out/format-1.map.ron", "my work");
    assert!(friend.refusal("unpack ticket.doline -o out").contains("would be lost"));
    assert_eq!(friend.text("out/format-1.map.ron"), "my work");
}

#[test]
fn a_faulty_pack_is_refused_and_nothing_of_it_is_unpacked() {
    let with = |name| zipped(&[MOD_MANIFEST, EMPTY_MOD, (name, "")]);
    let mut with_link = ZipWriter::new_append(Cursor::new(with("b"))).unwrap();
    with_link.add_symlink("link", "..", SimpleFileOptions::default()).unwrap();
    let mut repeated = with("b.mod.ron");
    while let Some(at) = memchr::memmem::find(&repeated, b"b.mod.ron") {
        repeated[at] = b'a';
    }
    // The last entry of the directory states its file's size 24 bytes after its signature.
    let stating = |size: u32| {
        let mut bytes = zipped(&[MOD_MANIFEST, EMPTY_MOD]);
        let at = memchr::memmem::rfind(&bytes, b"PK\x01\x02").unwrap() + 24;
        bytes[at..at + 4].copy_from_slice(&size.to_le_bytes());
        bytes
    };
    let folder = Folder::new();
    for (bytes, cause) in [
        (with("../escaped"), "down from the top"),
        (with("b/../../escaped"), "down from the top"),
        (with(&folder.path("escaped").to_string_lossy()), "cannot hold"),
        (with("b\\..\\escaped"), "one of \\"),
        (with("c:escaped"), "one of \\"),
        (with(".git/config"), "begins with a dot"),
        (with("b/NUL.txt"), "device"),
        (with("A.mod.ron"), "the same name on some systems"),
        (with("a.mod.ron/b"), "the same name on some systems"),
        (repeated, "have the same name"),
        (with_link.finish().unwrap().into_inner(), "is a link"),
        (stating(1 << 30), "more than the 256 MiB"),
        (stating(3), "damaged"),
        (b"PK\x01\x02".repeat(30_000), "at most 10,000 files"),
        (with("b")[..100].to_vec(), "cut short"),
        (zipped(&[EMPTY_MOD]), "no pack.ron"),
        (zipped(&[MOD_MANIFEST]), "pack.ron, line 1, column 18: its `mod` must name"),
        (zipped(&[("pack.ron", "(format: 3, sound: 1)")]), "newer Doline"),
        (zipped(&[("pack.ron", r#"(format: 2, mod: "a.mod.ron", beat: 1)"#), EMPTY_MOD]), "needs a `plan`"),
        (
            zipped(&[("pack.ron", r#"(format: 2, mod: "a.mod.ron", layer: "l1")"#), EMPTY_MOD]),
            "needs a `beat`",
        ),
    ] {
        folder.write("a.doline", bytes);
        let message = folder.refusal("unpack a.doline -o out");
        assert!(message.contains("a.doline") && message.contains(cause), "{cause}: {message}");
        assert_eq!(std::fs::read_dir(folder.path("")).unwrap().count(), 1);
    }
}

#[cfg(unix)]
#[test]
fn unpacking_follows_no_link_in_its_folder() {
    let folder = Folder::new();
    folder.write("a.doline", zipped(&[MOD_MANIFEST, EMPTY_MOD, ("art/escaped", "")]));
    folder.shell("mkdir out && ln -s .. out/art");
    assert!(folder.refusal("unpack a.doline -o out").contains("never unpacks through one"));
    assert!(!folder.path("escaped").exists() && !folder.path("out/a.mod.ron").exists());
}

#[test]
fn a_pack_reaches_nothing_outside_itself() {
    let folder = Folder::new();
    folder.write("outside.mod.ron", "(format: 3)");
    folder.write("outside.map.ron", r#"(format: 1, width: 1, height: 1, layers: [(id: "surface")])"#);
    for start in ["../".to_owned(), folder.path("").to_string_lossy().replace('\\', "/")] {
        let map = format!(
            r#"(format: 2, width: 1, height: 1, mods: ["{start}outside.mod.ron"], layers: [(id: "surface")])"#
        );
        for (field, name, text, status, cause) in [
            (
                "mod",
                "a.mod.ron",
                format!(r#"(format: 3, needs: ["{start}outside.mod.ron"])"#),
                2,
                "not in its pack",
            ),
            (
                "recipe",
                "a.recipe.ron",
                format!(r#"(format: 3, mods: ["{start}outside.mod.ron"], layers: [])"#),
                2,
                "missing",
            ),
            ("plan", "a.siege.ron", format!(r#"(format: 1, map: "{start}outside.map.ron")"#), 2, "no map at"),
            ("map", "a.map.ron", map, 0, "outside.mod.ron is missing"),
        ] {
            let manifest = format!("(format: 1, {field}: \"{name}\")");
            folder.write("a.doline", zipped(&[("pack.ron", &manifest), (name, &text)]));
            let (_, errors) = folder.outcome("check a.doline", status);
            assert!(errors.contains(cause), "{text}: {errors}");
        }
    }
}
