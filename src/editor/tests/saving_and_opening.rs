//! Saving, opening, exporting and quitting never lose work or replace a file unasked.

use super::prelude::*;
use super::project_folder::Project;

#[test]
fn undoing_back_to_the_saved_state_is_clean_and_gives_the_same_bytes() {
    let mut editor = editor();
    let folder = tempfile::tempdir().unwrap();
    editor.click((3, 3));
    editor.run(Command::Save);
    editor.choose_file(&folder.path().join("Пещера one"));
    let path = folder.path().join("Пещера one.map.ron");
    let saved = std::fs::read(&path).unwrap();
    assert_eq!(
        (editor.tab().document.name().as_str(), editor.tab().document.is_modified()),
        ("Пещера one", false)
    );
    editor.click((9, 9));
    assert!(editor.tab().document.is_modified());
    editor.run(Command::Undo);
    assert!(!editor.tab().document.is_modified());
    editor.run(Command::Save);
    editor.settle();
    assert_eq!(std::fs::read(&path).unwrap(), saved);
    // Another edit in the same place in history is not the saved one.
    editor.run(Command::Undo);
    editor.click((4, 4));
    assert!(editor.tab().document.is_modified());
}

#[test]
fn an_added_extension_never_overwrites_in_silence() {
    let mut editor = editor();
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("old.map.ron");
    std::fs::write(&path, "precious").unwrap();
    editor.file_chosen(
        FileDialogKind::SaveMap { tab: editor.tab().id, after: AfterSaving::KeepOpen },
        &folder.path().join("old"),
        true,
    );
    editor.settle();
    assert!(matches!(editor.dialogs.as_slice(), [Dialog::Overwrite { files, .. }] if files[0].path == path));
    assert_eq!(std::fs::read_to_string(&path).unwrap(), "precious");
}

#[test]
fn a_bad_file_gets_its_line_and_cause_and_leaves_the_open_map_alone() {
    let mut editor = editor();
    let folder = tempfile::tempdir().unwrap();
    editor.click((3, 3));
    let before = editor.map_bytes();
    let good = include_str!("../../../tests/frozen/format-1.map.ron");
    let cut_short = good.lines().take(20).collect::<Vec<_>>().join("\n");
    for (text, line, cause) in [
        (good.replace("format: 1,\n", "format: 99,\n"), "line 2,", "newer Doline"),
        (good.replace("\"ppp \"", "\"pp\""), "line 26,", "row 1 has 2 hexes"),
        (cut_short, "line 20,", "cut short"),
    ] {
        std::fs::write(folder.path().join("bad.map.ron"), text).unwrap();
        editor.open(&folder.path().join("bad.map.ron"));
        editor.settle();
        let message = editor.take_failure();
        assert!([line, cause, "bad.map.ron"].iter().all(|part| message.contains(part)), "{message}");
        assert_eq!((editor.tabs().len(), editor.map_bytes() == before), (1, true));
    }
}

#[test]
fn quitting_asks_about_each_unsaved_map_and_a_failed_save_stops_it() {
    let mut editor = editor();
    let folder = tempfile::tempdir().unwrap();
    editor.click((1, 1));
    editor.new_map(Grid::default());
    editor.click((2, 2));
    editor.run(Command::Quit);
    let Some(Dialog::Unsaved(first)) = editor.dialogs.pop() else { panic!() };
    editor.request(FileRequest::SaveMapAndClose(first));
    editor.choose_file(&folder.path().join("nowhere/first"));
    assert!(editor.take_failure().contains("folder does not exist"));
    editor.settle();
    assert!(!editor.is_done() && editor.dialogs.is_empty() && editor.tabs().len() == 2);

    editor.run(Command::Quit);
    editor.dialogs.pop();
    editor.request(FileRequest::SaveMapAndClose(first));
    editor.choose_file(&folder.path().join("first"));
    let Some(Dialog::Unsaved(second)) = editor.dialogs.pop() else { panic!() };
    assert!(!editor.is_done() && folder.path().join("first.map.ron").exists());
    editor.discard(second);
    assert!(editor.is_done());
}

#[test]
fn an_export_asks_before_it_replaces_edits_or_an_unrelated_picture() {
    let project = Project::new();
    let [map, tiles] = ["art.tmx", "art.tiles.png"].map(|name| project.path(name));
    std::fs::write(&tiles, "a user's picture").unwrap();
    let mut editor = project.open("first-cave.map.ron");
    editor.run(Command::Export(".tmx"));
    editor.choose_file(&map);
    assert!(!map.exists() && project.text("art.tiles.png") == "a user's picture");
    assert_eq!(editor.agree_to_replace(), [(tiles, false)]);
    editor.run_and_settle(&[Command::ExportAgain]);
    editor.quit_in_order();

    let mut editor = project.open("first-cave.map.ron");
    editor.run_and_settle(&[Command::ExportAgain]);
    assert_eq!(editor.dialogs, []);
    project.rewrite("art.tmx", "</map>", "<!-- edited --></map>");
    editor.run_and_settle(&[Command::ExportAgain]);
    assert!(project.text("art.tmx").contains("edited"));
    assert_eq!(editor.agree_to_replace(), [(map, true)]);
    assert!(!project.text("art.tmx").contains("edited"));
}

#[test]
fn save_as_onto_the_file_of_another_tab_leaves_one_tab_and_loses_no_changes() {
    let project = Project::new();
    let mut editor = project.open("first-cave.map.ron");
    editor.select_layer(L1);
    editor.click((0, 0));
    editor.open(&project.path("trap.map.ron"));
    editor.settle();
    let save_as = |editor: &mut Editor| {
        editor.run(Command::SaveAs);
        editor.choose_file(&project.path("first-cave.map.ron"));
        editor.agree_to_replace();
    };
    save_as(&mut editor);
    assert!(editor.take_failure().contains("another tab has this file open"));

    editor.run_and_settle(&[Command::NextTab, Command::Undo]);
    editor.fire_at((3, 3));
    editor.run(Command::NextTab);
    save_as(&mut editor);
    assert!(editor.take_failure().contains("another tab has this file open"), "its plan is in no file");

    editor.run_and_settle(&[Command::NextTab, Command::Undo, Command::NextTab]);
    save_as(&mut editor);
    assert_eq!((editor.tabs().len(), editor.tab().document.name().as_str()), (1, "first-cave"));
    assert_eq!(project.text("first-cave.map.ron"), project.text("trap.map.ron"));
}

#[test]
fn a_part_of_an_extension_that_a_system_dialog_adds_is_completed() {
    let plan = FileDialogKind::SavePlan { tab: TabId(1) };
    let recipe = FileDialogKind::SaveRecipe { tab: TabId(1), after: AfterSaving::KeepOpen };
    for (kind, chosen, completed) in [
        (plan, "attack.ron", "attack.siege.ron"),
        (plan, "attack.siege", "attack.siege.ron"),
        (plan, "v1.2", "v1.2.siege.ron"),
        (recipe, "karst.RON", "karst.recipe.ron"),
    ] {
        assert_eq!(kind.with_extension_added(Path::new(chosen)), Path::new(completed));
    }
}
