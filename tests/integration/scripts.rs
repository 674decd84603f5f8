//! `doline run`, validators in `doline check`, and scripts that run without end.

use serde_json::json;

use crate::support::Folder;

const MAP: &str = r#"(format: 2, width: 3, height: 2, layers: [(id: "surface"), (id: "l1")])"#;
const DIG: &str = "-- @value columns 1 0..3 How many\n\
    for column = 0, values.columns - 1 do map:set('l1', 'state', column, 0, 'raw_cavern') end\nprint(map.width)";

fn folder() -> Folder {
    let folder = Folder::new();
    folder.write("a.map.ron", MAP);
    folder.write("b.map.ron", MAP.replace("width: 3", "width: 2"));
    folder.write("dig.lua", DIG);
    folder
}

fn caverns(folder: &Folder, map: &str) -> u64 {
    folder.json(&format!("info {map}"))["layers"][1]["counts"]["state"]["raw_cavern"].as_u64().unwrap_or(0)
}

#[test]
fn a_script_writes_only_where_it_is_told_to() {
    let folder = folder();
    assert!(folder.run("run dig.lua a.map.ron").starts_with("3\na.map.ron: would change 1 hex, 0 objects"));
    folder.run("run dig.lua a.map.ron --set columns=3 -o one.json");
    folder.run("run dig.lua a.map.ron b.map.ron --set Columns=2 -o out");
    let report = folder.json("run dig.lua a.map.ron b.map.ron -o new-{name}.map.ron");
    assert_eq!(
        report["maps"][1],
        json!({"file": "b.map.ron", "written": "new-b.map.ron", "printed": ["2"], "findings": [],
            "changed": {"hexes": 1, "objects": 0, "fields": 0}})
    );
    assert_eq!(["one.json", "out/b.map.ron", "new-a.map.ron"].map(|map| caverns(&folder, map)), [3, 2, 1]);
    assert!(folder.refusal("run dig.lua a.map.ron b.map.ron -o c.map.ron").contains("{name}"));
    assert!(folder.refusal("run dig.lua a.map.ron b.map.ron -o .").contains("--in-place"));
    assert!(folder.refusal("run dig.lua a.map.ron --set columns=4").contains("from 0 to 3"));
    assert!(folder.refusal("run dig.lua a.map.ron --set colums=1").contains("the nearest is \"columns\""));
    folder.run("run dig.lua a.map.ron --set columns=0 --in-place");
    assert_eq!(folder.text("a.map.ron"), MAP);
    folder.run("run dig.lua a.map.ron --in-place");
    assert_eq!(caverns(&folder, "a.map.ron"), 1);
}

#[test]
fn a_failure_on_one_map_changes_none() {
    let folder = folder();
    for destination in ["--in-place", "-o out"] {
        let (_, errors) =
            folder.outcome(&format!("run dig.lua a.map.ron b.map.ron --set columns=3 {destination}"), 2);
        assert!(errors.contains("dig.lua, line 2") && errors.contains("(with b.map.ron)"), "{errors}");
    }
    assert_eq!(folder.text("a.map.ron"), MAP);
    assert!(!folder.path("out/a.map.ron").exists());
}

#[test]
fn a_script_is_read_as_people_save_it() {
    let folder = folder();
    let text = format!("\u{feff}{}", DIG.replace('\n', "\r\n"));
    folder.write("marked.lua", &text);
    folder.write("wide.lua", text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>());
    for script in ["marked.lua", "wide.lua"] {
        assert!(folder.run(&format!("run {script} a.map.ron --set columns=2")).contains("2 hexes"));
    }
}

#[test]
fn a_mods_scripts_run_by_name_and_its_validators_find_problems() {
    let folder = folder();
    folder.write("m.mod.ron", r#"(format: 3, scripts: ["dig.lua", "dry.lua"])"#);
    folder.write(
        "dry.lua",
        "-- @for validator\nlocal caves = map:find('l1', 'hollow')\nif #caves > 0 then report.error('No caves here', 'l1', caves) end",
    );
    folder.write("a.map.ron", MAP.replace("width", r#"mods: ["m.mod.ron"], width"#));
    folder.run("check a.map.ron");
    folder.run("run dig a.map.ron --in-place");
    let (out, _) = folder.outcome("check a.map.ron", 1);
    assert!(out.contains("a.map.ron, l1 (0, 0): error: No caves here [script_error]"), "{out}");
    assert!(folder.outcome("run dry a.map.ron", 1).0.contains("error: No caves here"));
    assert!(folder.refusal("run digg a.map.ron").contains("the nearest is \"dig\""));

    folder.write("dry.lua", "-- @for validator\nmap:set('l1', 'state', 0, 0, 'rubble')");
    let (out, _) = folder.outcome("check a.map.ron", 1);
    assert!(out.contains("dry.lua, line 2, column 1: a validator cannot change the map"), "{out}");
}

/// The unit tests try many more ways, on a small budget. An unoptimised build may run out of time before steps.
#[cfg(target_os = "linux")]
#[test]
fn a_script_without_end_is_stopped_under_a_cap_of_two_gib() {
    let folder = folder();
    for (text, words) in [
        ("while true do pcall(function() while true do end end) end", "endless loop"),
        ("local t = {} while true do t[#t + 1] = table.create(1e5, 0) end", "128 MiB of memory"),
        ("local s = 'a' while true do s ..= s end", "128 MiB of memory"),
        ("local s = ('a'):rep(60000) while true do map:label('l1', 0, 0, s) end", "128 MiB of memory"),
        ("local function f() return 1 + f() end f()", "stack overflow"),
        ("io.open('a.map.ron', 'w')", "no files"),
        ("require('./dig')", "no files"),
    ] {
        folder.write("bad.lua", text);
        let said = folder
            .shell("ulimit -v 2097152; $DOLINE run bad.lua a.map.ron --in-place 2>&1 || echo status $?");
        assert!(said.starts_with("error: bad.lua, line 1") && said.ends_with("status 2\n"), "{text}: {said}");
        assert!(said.contains(words) && said.len() < 200, "{text}: {said}");
    }
    folder.write("bad.lua", "-".repeat((1 << 20) + 1));
    assert!(folder.refusal("run bad.lua a.map.ron").contains("1 MiB"));
    assert_eq!(folder.text("a.map.ron"), MAP);
}

#[test]
fn new_folders_are_made_for_outputs_and_other_tags_are_ignored() {
    let folder = folder();
    folder.write("origin.lua", "-- @author Ada\n---@param x number\nprint(map:get('l1', 'origin', 0, 0))");
    assert!(folder.run("run origin.lua a.map.ron b.map.ron -o new/v1.2/").starts_with("natural\n"));
    assert!(folder.path("new/v1.2/b.map.ron").is_file());

    folder.write("broken.lua", "x = = 2");
    folder.refusal("run broken.lua a.map.ron b.map.ron -o other/v1");
    assert!(!folder.path("other").exists());
    folder.write("m.mod.ron", r#"(format: 3, scripts: ["broken.lua"])"#);
    assert!(folder.outcome("pack m.mod.ron -o m.doline", 0).1.contains("broken.lua, line 1"));
}
