//! Every reader takes a file as people really save it, with the same result as a clean one.

use crate::support::{Folder, project};

/// Each sample file, with a command that reads it as `FILE`.
const SAMPLES: [(&str, &str); 11] = [
    ("tests/frozen/format-1.map.ron", "info FILE --json"),
    ("tests/frozen/format-1.tmx", "info FILE --json"),
    ("tests/frozen/format-1.tmj", "info FILE --json"),
    ("tests/cases/seeds/version-2.3.sav", "info FILE --json"),
    ("tests/cases/seeds/version-3.0.sav", "info FILE --json"),
    ("tests/cases/seeds/caves.map", "info FILE --json"),
    ("tests/frozen/format-2.siege.ron", "siege FILE --json"),
    ("tests/frozen/format-2.recipe.ron", "generate --size 16x16 --recipe FILE --json"),
    ("tests/frozen/format-1.mod.ron", "info format-1.map.ron --mod FILE --json"),
    ("tests/frozen/format-1.mapping.ron", "info format-1.tmj --mapping FILE --json"),
    ("plain.json", "info FILE --json"),
];

fn prepare() -> Folder {
    let folder = Folder::new().with("tests/frozen");
    folder.run("convert format-1.map.ron plain.json");
    folder
}

/// The text of a sample, and its extension, such as `map.ron`.
fn sample(folder: &Folder, path: &'static str) -> (String, &'static str) {
    let text = std::fs::read_to_string(project(path)).unwrap_or_else(|_| folder.text(path));
    (
        text,
        path.split_once('.')
            .unwrap()
            .1
            .trim_start_matches(|letter: char| letter.is_ascii_digit() || letter == '.'),
    )
}

fn utf16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(bytes).collect()
}

#[test]
fn however_a_file_was_saved_it_reads_the_same() {
    let folder = prepare();
    for (path, line) in SAMPLES {
        let (text, extension) = sample(&folder, path);
        let read = |name: &str, bytes: &[u8]| {
            folder.write(name, bytes);
            let said = folder.shell(&format!("$DOLINE {}", line.replace("FILE", &format!("'{name}'"))));
            // Some formats name the map after its file.
            said.replace("Höhle à 2", "a")
        };
        let name = format!("a.{extension}");
        let marked = format!("\u{feff}{}", text.replace('\n', "\r\n"));
        let clean = read(&name, text.as_bytes());
        let commented = match extension {
            "tmx" => format!("{text}<!-- (a \"note -->\n"),
            "sav" => format!("; (a \"note\n{text}"),
            "map" => format!("# (a \"note\n{text}"),
            _ => format!("// (a \"note\n{text}/* and ] another */"),
        };
        for (way, bytes) in [
            ("a BOM and CRLF", marked.clone().into_bytes()),
            ("UTF-16 LE", utf16(&marked, u16::to_le_bytes)),
            ("UTF-16 BE", utf16(&marked, u16::to_be_bytes)),
            ("CR alone", text.replace('\n', "\r").into_bytes()),
            ("tabs", text.replace("\n ", "\n\t").replace("Xu, ", "Xu,\t").into_bytes()),
            ("blank lines", format!("\n\n{}\n\n", text.replace(",\n", ",  \n\n")).into_bytes()),
            ("comments", commented.into_bytes()),
        ] {
            assert_eq!(read(&name, &bytes), clean, "{path} with {way}");
        }
        assert_eq!(
            read(&format!("Höhle à 2.{}", extension.to_uppercase()), text.as_bytes()),
            clean,
            "{path}"
        );
    }
}

#[test]
fn text_in_another_encoding_is_refused_with_its_place_and_cause() {
    let folder = prepare();
    for (path, line) in SAMPLES {
        let (text, extension) = sample(&folder, path);
        let name = format!("a.{extension}");
        for (bytes, cause) in [
            (
                utf16(&text, u16::to_le_bytes),
                "line 1, column 2: the file holds NUL bytes, so it is binary, or UTF-16",
            ),
            (
                utf16(&text, u16::to_be_bytes),
                "line 1, column 1: the file holds NUL bytes, so it is binary, or UTF-16",
            ),
            ([b"\n  H\xf6hle\n", text.as_bytes()].concat(), "line 2, column 4: this is not UTF-8 text"),
            (b"\xff\xfe(\0\0\xd8)\0".to_vec(), "line 1, column 2: this is not UTF-16LE text"),
        ] {
            folder.write(&name, bytes);
            let said = folder.refusal(&line.replace("FILE", &name));
            assert!(said.contains(&format!("{name}, {cause}")), "{said}");
        }
    }
}

#[test]
fn ids_are_read_in_any_letter_case() {
    let folder = prepare();
    let clean = folder.run("siege format-2.siege.ron --json");
    for name in ["format-1.map.ron", "format-2.siege.ron"] {
        let shouted =
            ["\"surface\"", "\"l1\"", "\"raw_cavern\"", "\"odd-r\"", "\"catapult\"", "\"mountains\""]
                .iter()
                .fold(folder.text(name), |text, id| text.replace(id, &id.to_uppercase()));
        assert_ne!(shouted, folder.text(name));
        folder.write(name, shouted);
    }
    assert_eq!(folder.run("siege format-2.siege.ron --json"), clean);
}

#[test]
fn a_git_conflict_gets_its_line_in_every_format() {
    let folder = prepare();
    for (path, line) in SAMPLES {
        let (text, extension) = sample(&folder, path);
        for place in [0, text.lines().count() / 2] {
            let mut lines = text.lines().collect::<Vec<_>>();
            lines.splice(place..=place, ["<<<<<<< HEAD", lines[place], "=======", ">>>>>>> theirs"]);
            folder.write(&format!("a.{extension}"), lines.join("\r\n"));
            let said = folder.refusal(&line.replace("FILE", &format!("a.{extension}")));
            assert!(
                said.contains(&format!("a.{extension}, line {}, ", place + 1))
                    && said.contains("git conflict"),
                "{said}"
            );
        }
    }
}

#[test]
fn a_key_that_is_given_twice_is_refused_with_its_line() {
    let folder = prepare();
    let twice = "properties: {\"a\": \"1\",\n\"a\": \"2\"}";
    let surface = r#"layers: [(id: "surface")]"#;
    for fields in [
        format!("{surface}, {twice}"),
        format!(r#"layers: [(id: "surface", {twice})]"#),
        format!(r#"{surface}, players: [(id: "p", {twice})]"#),
        format!(r#"{surface}, regions: [(id: "r", hexes: [], {twice})]"#),
        format!(r#"{surface}, labels: [(text: "t", at: (0, 0), {twice})]"#),
    ] {
        folder.write("a.map.ron", format!("(format: 1, width: 1, height: 1, {fields})"));
        let said = folder.refusal("info a.map.ron");
        assert!(said.contains("a.map.ron, line 2,") && said.contains("\"a\" is given twice"), "{said}");
    }
    for (name, text, line) in [
        (
            "a.json",
            r#"{"format": 1, "width": 1, "height": 1, "layers": [{"id": "surface"}], "properties": {"a": "1",|"a": "2"}}"#,
            "info a.json",
        ),
        (
            "a.siege.ron",
            r#"(format: 1, map: "format-1.map.ron", techs: {"none": [],|"NONE": []})"#,
            "siege a.siege.ron",
        ),
        (
            "a.mapping.ron",
            r#"(format: 1, tiles: {"empty": "plains",|"empty": "ocean"})"#,
            "info format-1.tmj --mapping a.mapping.ron",
        ),
        (
            "a.recipe.ron",
            r#"(format: 2, layers: [(id: "l1", passes: [Caverns(roll: 1,|roll: 2)])])"#,
            "generate --recipe a.recipe.ron --csv",
        ),
        (
            "a.mod.ron",
            r#"(format: 2, siege: (cascade_chance: 0.1,|cascade_chance: 0.2))"#,
            "info format-1.map.ron --mod a.mod.ron",
        ),
    ] {
        folder.write(name, text.replace('|', "\n"));
        let said = folder.refusal(line);
        assert!(said.contains(&format!("{name}, line 2,")), "{said}");
    }
}

#[test]
fn comments_of_a_map_a_mapping_and_a_recipe_are_kept_and_their_loss_is_announced() {
    let folder = prepare();
    let commented = |name: &str, item: &str| {
        let text = folder.text(name);
        let line = text.lines().find(|line| line.trim_start().starts_with(item)).unwrap();
        let indent = &line[..line.len() - line.trim_start().len()];
        folder.write(
            name,
            format!("// Head.\n{}", text.replacen(line, &format!("{indent}// Above.\n{line} // Beside."), 1)),
        );
    };
    folder.run("convert format-1.map.ron a.map.ron");
    commented("a.map.ron", "(kind: ");
    folder.run("convert a.map.ron b.map.ron");
    assert_eq!(folder.text("b.map.ron"), folder.text("a.map.ron"));
    let (_, notes) = folder.outcome("convert a.map.ron a.json", 0);
    assert!(notes.contains("3 comments were left out, because JSON has no comments"), "{notes}");
    assert!(!folder.text("a.json").contains("Head"));

    let save_mapping = "convert format-1.tmj c.map.ron --save-mapping a.mapping.ron";
    folder.run(save_mapping);
    commented("a.mapping.ron", "\"mine/1\"");
    let expected = folder.text("a.mapping.ron");
    folder.run(save_mapping);
    assert_eq!(folder.text("a.mapping.ron"), expected);

    folder.run("generate --save-recipe a.recipe.ron");
    commented("a.recipe.ron", "Caverns(");
    for name in ["a.recipe.ron", "b.recipe.ron"] {
        let expected = folder.text("a.recipe.ron");
        folder.run(&format!("generate --recipe a.recipe.ron --save-recipe {name}"));
        assert_eq!(folder.text(name), expected);
    }
}
