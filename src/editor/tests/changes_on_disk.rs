//! What the editor does when another program changes or removes an open map's file.

use super::prelude::*;
use super::project_folder::saved_editor;

#[test]
fn a_change_on_disk_reloads_an_unchanged_map_and_asks_about_a_changed_one() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("shared.map.ron");
    let mut editor = saved_editor(&path);
    let rewrite = |editor: &mut Editor, name: &str| {
        let text = std::fs::read_to_string(&path).unwrap();
        let kept = text.lines().filter(|line| !line.contains("name:")).collect::<Vec<_>>().join("\n");
        std::fs::write(&path, kept.replace("format: 1,", &format!("format: 1,\nname: {name:?},"))).unwrap();
        editor.look_at_files();
        editor.settle();
    };
    rewrite(&mut editor, "Theirs");
    assert_eq!(
        (editor.map().metadata().name.as_str(), editor.tab().document.is_modified()),
        ("Theirs", false)
    );

    editor.click((5, 5));
    rewrite(&mut editor, "Theirs again");
    assert!(editor.tab().conflicts_with_file && editor.map().metadata().name == "Theirs");
    editor.request(FileRequest::KeepOwnVersion);
    editor.run(Command::Save);
    editor.settle();
    assert!(matches!(editor.dialogs.pop(), Some(Dialog::Overwrite { files, .. }) if files[0].has_changed));
    assert!(std::fs::read_to_string(&path).unwrap().contains("Theirs again"));

    let mine = editor.map_bytes();
    editor.run_and_settle(&[Command::Reload]);
    assert_eq!(editor.map().metadata().name, "Theirs again");
    editor.run(Command::Undo);
    assert!(editor.map_bytes() == mine && editor.tab().document.is_modified());
}

#[test]
fn a_file_that_vanishes_leaves_its_map_unsaved_and_our_own_saves_raise_no_alarm() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("gone.map.ron");
    let mut editor = saved_editor(&path);
    for column in 2..6 {
        editor.click((column, 2));
        editor.run(Command::Save);
    }
    editor.settle();
    editor.look_at_files();
    assert!(
        editor.dialogs.is_empty()
            && editor.files.tasks.is_empty()
            && std::fs::read(&path).unwrap() == editor.map_bytes()
    );
    std::fs::remove_file(&path).unwrap();
    editor.look_at_files();
    assert!(editor.tab().document.is_modified());
}

#[test]
fn a_reload_reads_tiles_by_the_mapping_that_was_given() {
    let mut editor = editor();
    let folder = tempfile::tempdir().unwrap();
    let [path, mapping] = ["theirs.tmj", "given.mapping.ron"].map(|name| folder.path().join(name));
    let text = include_str!("../../../tests/frozen/format-1.tmj");
    std::fs::write(&path, text).unwrap();
    std::fs::write(
        &mapping,
        r#"(format: 1, tiles: {"mine/0": "plains", "mine/1": "desert", "empty": "plains"})"#,
    )
    .unwrap();
    let opener = crate::exchange::Opener { rules: Rules::built_in(), mapping: Some(mapping) };
    editor.request(FileRequest::ShowLoaded(Box::new(crate::editor::LoadedMap::read(&path, &opener))));
    std::fs::write(&path, text.replace("[1, 2, 0]", "[2, 1, 0]")).unwrap();
    editor.run(Command::Reload);
    editor.settle();
    let (tiles, mapping) = editor.tab().import_export.foreign_tiles.clone().unwrap();
    for map in [editor.tab().document.map(), &tiles.build_map(&mapping).unwrap()] {
        let terrain =
            |column| map.hex(map.surface(), Coord::new(column, 0)).content[Plane::Terrain].to_string();
        assert_eq!([0, 1].map(terrain), ["desert", "plains"]);
    }
}
