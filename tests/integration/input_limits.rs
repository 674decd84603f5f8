//! Input past each limit of docs/limits.md must be refused clearly, and before the memory for it is taken.

use std::io::Write;

use crate::support::{Folder, project};

const MAP: &str = r#"format: 1, width: 2, height: 2, layers: [(id: "surface"), (id: "l1")]"#;

/// Under a cap of 2 GiB, a command must be refused with each of `words`. The manual must state the first.
fn assert_refused(folder: &Folder, line: &str, words: &[&str]) {
    let said = folder.shell(&format!("ulimit -v 2097152; $DOLINE {line} 2>&1 || echo status $?"));
    assert!(said.ends_with("status 2\n") && said.len() < 600, "{line}: {said}");
    let without_commas = |text: &str| text.replace(',', "");
    for word in words {
        assert!(without_commas(&said).contains(&without_commas(word)), "{line}: {said}");
    }
    let manual = std::fs::read_to_string(project("docs/limits.md")).unwrap();
    assert!(manual.contains(words[0]), "the manual does not state {}", words[0]);
}

fn assert_file_refused(name: &str, text: String, words: &[&str]) {
    let folder = Folder::new();
    folder.write("a.map.ron", format!("({MAP})"));
    folder.write(name, text);
    let line = match name.split('.').nth(1) {
        Some("siege") => format!("siege {name}"),
        Some("recipe") => format!("generate --recipe {name} -o out.map.ron"),
        Some("mod") => format!("info a.map.ron --mod {name}"),
        _ => format!("info {name}"),
    };
    assert_refused(&folder, &line, &[words, &[name]].concat());
}

#[test]
fn a_map_past_a_limit() {
    let with = |field: &str, item: &str, count| format!("({MAP}, {field}: [{}])", item.repeat(count));
    let layers = format!("(format: 1, width: 4096, height: 4096, layers: [{}])", "(),".repeat(65));
    assert_file_refused("b.map.ron", layers, &["64", "layers"]);
    assert_file_refused(
        "b.map.ron",
        format!("({})", MAP.replace("width: 2", "width: 4097")),
        &["4096", "width"],
    );
    assert_file_refused("b.map.ron", with("players", "(),", 10_001), &["10,000", "players"]);
    // No one list is too long, but together they are.
    let objects =
        with("units", "(),", 3_000_000).replace("])", &format!("], labels: [{}])", "(),".repeat(2_000_001)));
    assert_file_refused("b.map.ron", objects, &["5,000,000", "objects"]);
    let rows =
        format!(r#"{{"format": 1, "layers": [{{"terrain": {{"rows": [{}""]}}}}]}}"#, r#""","#.repeat(4096));
    assert_file_refused("b.json", rows, &["4,096", "rows"]);
}

#[test]
fn too_many_different_hexes() {
    let symbols = ('0'..='9').chain('a'..='z').collect::<Vec<_>>();
    let legend = symbols.iter().map(|symbol| format!("\"{symbol}\": \"x{symbol}\",")).collect::<String>();
    let plane = |(place, name): (u32, &str)| {
        let row = |row: usize| {
            (0..1001)
                .map(|column| symbols[(row * 1001 + column) / 36_usize.pow(place) % 36])
                .collect::<String>()
        };
        format!("{name}: (legend: {{{legend}}}, rows: {:?}),", (0..1000).map(row).collect::<Vec<_>>())
    };
    let planes = (0..).zip(["terrain", "biome", "resource", "owner"]).map(plane).collect::<String>();
    let map = format!("(format: 1, width: 1001, height: 1000, layers: [(id: \"surface\", {planes})])");
    assert_file_refused("b.map.ron", map, &["1,000,000", "different hexes"]);
}

#[test]
fn nesting_past_the_limit() {
    for (name, open) in [("b.map.ron", "("), ("b.json", "["), ("b.tmj", "{\"layers\":["), ("b.tmx", "<map>")]
    {
        assert_file_refused(name, open.repeat(100_000), &["64", "deep"]);
    }
    for name in ["b.siege.ron", "b.recipe.ron", "b.mod.ron"] {
        assert_file_refused(name, "(a: Some([".repeat(100_000), &["64", "deep"]);
    }
}

#[test]
fn a_file_past_the_limit_before_or_after_unpacking() {
    let folder = Folder::new();
    folder.write("a.map.ron", format!("({MAP})"));
    for (name, size) in [("b.map.ron", 1 << 30), ("b.siege.ron", 16 << 20), ("b.mod.ron", 16 << 20)] {
        std::fs::File::create(folder.path(name)).unwrap().set_len(size + 1).unwrap();
    }
    assert_refused(&folder, "info b.map.ron", &["1 GiB", "b.map.ron"]);
    assert_refused(&folder, "siege b.siege.ron", &["16 MiB", "b.siege.ron"]);
    assert_refused(&folder, "info a.map.ron --mod b.mod.ron", &["16 MiB", "b.mod.ron"]);
    folder.shell("ln -s /dev/zero endless.map.ron");
    assert_refused(&folder, "info endless.map.ron", &["16 MiB"]);

    // Gzip's members follow one another, so a few megabytes stand for 3 GiB.
    let mut packer = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::default());
    packer.write_all(&vec![b' '; 3 << 20]).unwrap();
    folder.write("b.map.ron.gz", packer.finish().unwrap().repeat(1024));
    assert_refused(&folder, "info b.map.ron.gz", &["1 GiB", "once unpacked"]);
    let said = folder.shell("ulimit -v 600000; $DOLINE info b.map.ron.gz 2>&1 || true");
    assert!(said.contains("1 GiB"), "{said}");
}

#[test]
fn other_programs_files_past_a_limit() {
    let tmx = |side, inside: String| {
        format!(
            r#"<map orientation="hexagonal" width="{side}" height="{side}"><tileset firstgid="1"/>{inside}</map>"#
        )
    };
    let layer = r#"<layer><data encoding="base64" compression="zlib"/></layer>"#;
    assert_file_refused("b.tmx", tmx(4096, layer.repeat(9)), &["8 tile layers"]);
    assert_file_refused("b.tmx", tmx(4097, layer.into()), &["4096"]);
    assert_file_refused("b.tmx", tmx(2, "<a/>".repeat(10_000_000)), &["10,000,000", "elements"]);
    assert_file_refused("b.sav", format!("[map]\na={}", "1,".repeat(5_000_001)), &["5,000,000", "values"]);
    assert_file_refused("b.map", "Gg, Gg, Gg\n".repeat(5000), &["4096", "height"]);
    assert_file_refused(
        "b.map",
        format!("Gg, Gg, Gg\nGg, {} Gg, Gg\nGg, Gg, Gg", "a ".repeat(10_001)),
        &["10,000", "named places"],
    );
}

#[test]
fn work_past_a_limit() {
    let plan = |fields: &str| format!("(format: 2, map: \"a.map.ron\", {fields})");
    assert_file_refused("b.siege.ron", plan("runs: 100000001, steps: []"), &["100,000,000"]);
    assert_file_refused(
        "b.siege.ron",
        plan("steps: [Fire(at: (0, 0), weapon: \"cannon\", shots: 10001)]"),
        &["10,000"],
    );
    let barrage = "steps: [Barrage(at: (0, 0), weapon: \"cannon\", shots: 1, radius: 31)]";
    assert_file_refused("b.siege.ron", plan(barrage), &["30"]);
    let recipe =
        r#"(format: 2, fields: [Perlin(id: "a"), Fractal(id: "b", of: "a", octaves: 9)], layers: [])"#;
    assert_file_refused("b.recipe.ron", recipe.into(), &["8", "octaves"]);

    let folder = Folder::new().with("maps");
    for (line, word) in [
        ("generate --size 4097x10 -o a.map.ron", "4096"),
        ("generate --seeds 0..1000000 -o pack", "1,000,000"),
        ("siege ironhold.siege.ron --runs 100000001", "100,000,000"),
        ("risk ironhold.map.ron --runs 100000001", "100,000,000"),
        ("render ironhold.map.ron --width 16385 -o a.png", "16,384"),
        ("render ironhold.map.ron --sheet --width 4000000000 -o a.png", "16,384"),
    ] {
        assert_refused(&folder, line, &[word]);
    }
    let (_, note) = folder.outcome("siege lessons/trap.siege.ron --picture a.gif --width 99999", 0);
    assert!(note.contains("2048") && folder.read("a.gif")[6..8] == 2048_u16.to_le_bytes(), "{note}");
}

/// A map with `count` units, whose mod declares `fields` fields for them with the further `keys`.
fn with_fields(fields: usize, keys: &str, count: usize) -> Folder {
    let folder = Folder::new();
    let fields: String =
        (0..fields).map(|number| format!(r#"(id: "f{number}", on: ["units"], {keys}),"#)).collect();
    folder.write("a.mod.ron", format!("(format: 4, fields: [{fields}])"));
    let unit = |number| format!(r#"(id: "u{number}", kind: "scout", layer: "surface", at: (0, 0)),"#);
    let units: String = (0..count).map(unit).collect();
    folder.write("a.map.ron", format!(r#"({MAP}, mods: ["a.mod.ron"], units: [{units}])"#));
    folder
}

#[test]
fn fields_that_multiply_with_the_objects() {
    let folder = with_fields(1, &format!("default: {:?}", "a".repeat(1 << 20)), 769);
    assert_refused(&folder, "convert a.map.ron b.json --defaults", &["768 MiB", "b.json"]);

    let folder = with_fields(1000, "required: true", 110);
    assert_eq!(folder.shell("$DOLINE check a.map.ron | grep -c 'is required'"), "100000\n");
}

#[test]
fn a_place_pass_stops_before_its_objects_fill_the_memory() {
    let folder = Folder::new();
    let place = format!(r#"Place(city: true, count: 1000, properties: {{"a": {:?}}})"#, "a".repeat(4 << 20));
    folder.write("a.recipe.ron", format!(r#"(format: 4, layers: [(id: "surface", passes: [{place}])])"#));
    let said = folder
        .shell("ulimit -v 2097152; $DOLINE generate --recipe a.recipe.ron --size 200x200 --report 2>&1");
    // The properties are counted for the city, and once more for a label or a region.
    assert!(said.contains("limit of 32 placements"), "{said}");
}

#[test]
fn plans_packs_scripts_and_exports_past_a_limit() {
    let plan = |fields: String| format!("(format: 5, map: \"a.map.ron\", {fields})");
    let entries =
        |count: usize, value: &str| (0..count).map(|key| format!("\"k{key}\": {value},")).collect::<String>();
    let timed = |key: &str, entries: String| plan(format!("turns: 5, {key}: {{{entries}}}"));
    for (text, words) in [
        (plan("turns: 1001".into()), ["1000", "turns"]),
        (timed("orders", entries(2001, "[]")), ["2,000", "queues"]),
        (timed("orders", entries(1, &format!("[{}]", "Guard,".repeat(1001)))), ["1000", "items"]),
        (timed("milestones", entries(17, "Turn(at_least: 1)")), ["16", "milestones"]),
        (timed("set", entries(201, "1")), ["200", "line 1"]),
    ] {
        assert_file_refused("b.siege.ron", text, &words);
    }
    let list = |key: &str, count: usize, rest: &str| {
        let items: String = (0..count).map(|id| format!("(id: \"k{id}\", {rest}),")).collect();
        format!("{key}: [{items}]")
    };
    let triggers = list("triggers", 1001, "when: Turn(at_least: 1), then: []");
    assert_file_refused("b.map.ron", format!("({MAP}, {triggers})"), &["1000", "triggers"]);
    let fields = list("fields", 1001, "on: [\"map\"]");
    assert_file_refused("b.mod.ron", format!("(format: 4, {fields})"), &["1000", "fields"]);
    assert_file_refused("b.mod.ron", format!("(format: 4, {})", list("planes", 33, "")), &["32", "planes"]);

    let folder = with_fields(0, "", 0);
    folder.write("big.map.ron", format!("({})", MAP.replace(": 2", ": 363")));
    folder.write("a.siege.ron", plan("steps: [Fire(at: (0, 0), weapon: \"cannon\")]".into()));
    folder.write("a.lua", " ".repeat((1 << 20) + 1));
    std::fs::File::create(folder.path("a.doline")).unwrap().set_len((256 << 20) + 1).unwrap();
    for (line, word) in [
        ("convert big.map.ron a.glb", "262,144"),
        ("sweep a.siege.ron --vary shots=1..10001", "10,000"),
        ("sweep a.siege.ron --vary world=1..100 --size 512x512", "20,000,000"),
        ("attack a.map.ron --weapon cannon --shots 101", "100"),
        ("run a.lua a.map.ron", "1 MiB"),
        ("info a.doline", "256 MiB"),
    ] {
        assert_refused(&folder, line, &[word]);
    }
}
