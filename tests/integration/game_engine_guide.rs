//! The programs in docs/engines.md, and the JSON schemas. `.ci/run` builds the Rust program as a crate of its own.

use crate::support::{Folder, available, have_program, project};

fn block(language: &str) -> String {
    let page = std::fs::read_to_string(project("docs/engines.md")).unwrap();
    page.split(&format!("```{language}\n")).nth(1).unwrap().split("```").next().unwrap().into()
}

#[test]
fn the_python_program_prints_what_the_page_says_and_its_changes_open_again() {
    if !have_program("python3") {
        return;
    }
    let folder = Folder::new().with("maps");
    folder.write("load.py", block("python") + "world['properties'] = {'by': 'Пётр'}\njson.dump(world, open('changed.json', 'w'), sort_keys=True)\n");
    assert_eq!(
        folder.shell("$DOLINE convert ironhold.map.ron ironhold.json; python3 load.py"),
        block("text")
    );
    assert_eq!(doline::Map::open(folder.path("changed.json")).unwrap().property("by"), Some("Пётр"));
}

#[test]
fn exported_json_fits_the_schema_and_a_stray_field_does_not() {
    const PYTHON: &str = "/usr/bin/python3";
    let has_validator = std::process::Command::new(PYTHON)
        .args(["-c", "import jsonschema"])
        .output()
        .is_ok_and(|output| output.status.success());
    if !available("Debian's python3-jsonschema", has_validator) {
        return;
    }
    let folder = Folder::new().with("tests/frozen");
    std::fs::copy(project("assets/map.schema.json"), folder.path("schema")).unwrap();
    let program = "import json, jsonschema, sys; print(jsonschema.Draft202012Validator(json.load(open('schema'))).is_valid(json.load(sys.stdin)))";
    let verdicts = folder.shell(&format!(
        "valid() {{ {PYTHON} -c \"{program}\"; }}
        for format in 5 1 2 3; do $DOLINE convert format-$format.map.ron a.json; valid <a.json; done
        sed 's/\"kind\"/\"sort\"/' a.json | valid"
    ));
    assert_eq!(verdicts, "True\nTrue\nTrue\nTrue\nFalse\n");

    std::fs::copy(project("assets/rules.schema.json"), folder.path("schema")).unwrap();
    let verdicts = folder.shell(&format!(
        "valid() {{ {PYTHON} -c \"{program}\"; }}
        $DOLINE rules --json --mod format-4-fields.mod.ron --mod format-4-planes.mod.ron --mod format-7.mod.ron >a.json
        valid <a.json; sed 's/\"hit_chance\":0.25/\"hit_chance\":null/' a.json | valid"
    ));
    assert_eq!(verdicts, "True\nFalse\n");
}
