//! The commands `doline diff` and `doline merge`, with the real git calling `merge` as its driver.

use serde_json::json;

use crate::support::{Folder, have_program, project};

/// A repository that is set up as the manual says, with two branches that each make one replacement in the map.
fn repository(name: &str, [ours, theirs]: [[&str; 2]; 2]) -> Folder {
    let folder = Folder::new();
    let manual = std::fs::read_to_string(project("docs/exchange.md")).unwrap();
    let setting_up = manual
        .split("```sh\n")
        .find(|block| block.starts_with("git config"))
        .unwrap()
        .split("```")
        .next()
        .unwrap();
    folder.shell(&format!(
        "git init -qb main; git config user.name a; git config user.email a@example.org\n{}",
        setting_up.replace("doline merge", "\"$DOLINE\" merge")
    ));
    let base = std::fs::read_to_string(project("maps/lessons/shaft.map.ron")).unwrap();
    for (command, [old, new]) in
        [("true", ["", ""]), ("git checkout -qb theirs", theirs), ("git checkout -q main", ours)]
    {
        assert!(base.contains(old));
        folder.shell(command);
        folder.write("source.ron", base.replacen(old, new, 1));
        folder.shell(&format!(
            "$DOLINE convert source.ron {name}; git add {name} .gitattributes; git commit -qm change"
        ));
    }
    folder
}

const ROW: &str = "\"ffgppphhmmmmmm\"";
const SHAFTS: &str = "connections: [";

#[test]
fn git_merges_two_changes_to_one_row_and_two_new_shafts() {
    if !have_program("git") {
        return;
    }
    for name in ["a.map.ron", "a.map.ron.gz"] {
        let folder = repository(name, [[ROW, "\"hfgppphhmmmmmm\""], [ROW, "\"fhgppphhmmmmmm\""]]);
        folder.shell(&format!("git merge -qm merge theirs; $DOLINE convert {name} after.ron"));
        assert!(
            folder.text("after.ron").contains("\"hhgppphhmmmmmm\"")
                && folder.read(name).starts_with(b"(") == name.ends_with("ron")
        );
    }
    let shaft = |column| format!("{SHAFTS}(kind: \"mine_shaft\", at: ({column}, 4)),");
    let folder = repository("a.map.ron", [[SHAFTS, &shaft(9)], [SHAFTS, &shaft(10)]]);
    assert_eq!(folder.shell("git merge -qm merge theirs >&2; grep -c mine_shaft a.map.ron"), "3\n");
}

#[test]
fn a_conflict_stops_git_keeps_ours_and_is_listed_by_check() {
    if !have_program("git") {
        return;
    }
    let folder = repository("a.map.ron", [[ROW, "\"hfgppphhmmmmmm\""], [ROW, "\"mmgppphhmmmmmm\""]]);
    assert!(folder.shell("git merge theirs || git status --short").contains("UU a.map.ron"));
    assert!(folder.text("a.map.ron").contains("\"hmgppphhmmmmmm\""));
    let (out, _) = folder.outcome("check a.map.ron", 1);
    assert!(
        out.contains(
            "surface (0, 0): error: A merge kept ours in a conflict here. Theirs has terrain mountains"
        ) && out.contains("1 error"),
        "{out}"
    );
}

#[test]
fn a_diff_is_text_json_or_a_picture_and_exits_1_for_a_difference() {
    let folder = Folder::new().with("maps/lessons");
    folder.run("siege shaft-collapsed.siege.ron -o after.json");
    assert_eq!(folder.run("diff shaft.map.ron shaft.map.ron"), "");
    let changes: serde_json::Value = serde_json::from_str(
        &folder.outcome("diff shaft.map.ron after.json --json -o a.png --width 600", 1).0,
    )
    .unwrap();
    let hex = |plane, before, after| json!({"layer": "l1", "at": [8, 4], "plane": plane, "before": before, "after": after});
    let shaft = json!({"layer": "surface", "at": [8, 4], "object": "connection mine_shaft", "before": "", "after": null});
    let hexes = [hex("state", "raw_cavern", "rubble"), hex("terrain", "cavern", "none")];
    assert_eq!(changes, json!({"same": false, "fields": [], "objects": [shaft], "hexes": hexes}));
    assert_eq!(image::open(folder.path("a.png")).unwrap().width(), 600);
}
