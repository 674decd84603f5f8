//! A map means the same after it has been reloaded or recovered under other mods.

use super::prelude::*;
use super::project_folder::{Project, wait_for_autosave};

const MUSHROOM_MOD: &str = r#"(format: 1, layers: [(id: "l1", terrain: "mushroom_forest")])"#;
const ONE_CAVERN: &str = r#"(format: 2, width: 2, height: 2, layers: [(id: "surface"), (id: "l1", state: (legend: {".": "raw_cavern"}, rows: ["..", ".."]))])"#;

fn terrain_of_l1(editor: &Editor) -> String {
    editor.tab().document.map().hex(L1, (0, 0).into()).content[Plane::Terrain].to_string()
}

#[test]
fn a_map_that_gains_a_missing_mod_on_the_disk_still_leaves_its_defaults_to_that_mod() {
    let project = Project::new();
    std::fs::write(project.path("a.map.ron"), ONE_CAVERN).unwrap();
    let mut editor = project.open("a.map.ron");
    project.rewrite("a.map.ron", "width", r#"mods: ["m.mod.ron"], width"#);
    editor.run(Command::Reload);
    editor.settle();
    editor.edit("Rename", |map| map.metadata_mut().name = "Vale".into());
    editor.run_and_settle(&[Command::Save]);
    std::fs::write(project.path("m.mod.ron"), MUSHROOM_MOD).unwrap();
    assert_eq!(terrain_of_l1(&project.open("a.map.ron")), "mushroom_forest");
}

#[test]
fn restored_work_means_the_same_without_the_mods_of_the_command_line() {
    let project = Project::new();
    std::fs::write(project.path("a.map.ron"), ONE_CAVERN).unwrap();
    std::fs::write(project.path("m.mod.ron"), MUSHROOM_MOD).unwrap();
    let rules = Rules::load(&[project.path("m.mod.ron")]).unwrap();
    let mut killed = Editor::new(rules, Some(project.path("home")), std::sync::Arc::new(|| ()));
    killed.open(&project.path("a.map.ron"));
    killed.settle();
    killed.edit("Rename", |map| map.metadata_mut().name = "Vale".into());
    wait_for_autosave(&mut killed);
    drop(killed);

    let mut editor = project.editor();
    editor.run(Command::Restore);
    editor.settle();
    assert_eq!(terrain_of_l1(&editor), "mushroom_forest");
}
