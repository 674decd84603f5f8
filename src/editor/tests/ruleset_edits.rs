//! Edits of the ruleset are undone, saved, recovered and packed with their map, and spare what others have written.

use super::prelude::*;
use super::project_folder::{Project, wait_for_autosave};
use crate::rules::{FormValue, Realm, RuleChange, RuleEdit, RuleList};

const PICTURE: &str = r#"<svg xmlns="http://www.w3.org/2000/svg" width="128" height="128"><circle cx="64" cy="64" r="40"/></svg>"#;
const MAP_WITH_MOD: &str =
    r#"(format: 2, width: 2, height: 2, mods: ["m.mod.ron"], layers: [(id: "surface")])"#;
const SLOW_SCOUTS: &str =
    "// Mine.\r\n(\r\n    format: 2,\r\n    units: [(id: \"scout\", moves: 1)], // Slow.\r\n)\r\n";

fn change_unit(editor: &mut Editor, id: &str, change: RuleChange) {
    let edit = RuleEdit { list: RuleList::of_key("units").unwrap(), id: id.into(), change };
    editor.request(RulesetRequest::Edit(edit));
    editor.settle();
}

fn set_moves(editor: &mut Editor, id: &str, moves: i64) {
    change_unit(editor, id, RuleChange::Set("moves", FormValue::Integer(moves)));
}

fn moves(editor: &Editor, id: &str) -> Option<u32> {
    editor.map().rules().units.find(id).map(|unit| unit.moves)
}

/// Adds a unit with a picture from outside the project's folder, and places one.
pub(super) fn add_troll(editor: &mut Editor) {
    change_unit(editor, "", RuleChange::Add { name: "Cave troll!".into(), realm: Realm::Surface });
    let elsewhere = tempfile::tempdir().unwrap();
    std::fs::write(elsewhere.path().join("My Troll.svg"), PICTURE).unwrap();
    editor.request(RulesetRequest::AskForPicture);
    editor.choose_file(&elsewhere.path().join("My Troll.svg"));
    editor.click((1, 1));
}

pub(super) fn assert_has_troll(editor: &Editor) {
    let rules = editor.map().rules();
    let troll = rules.units.find("cave_troll").unwrap();
    assert_eq!(troll.name, "Cave troll!");
    assert!(rules.pictures.find(&troll.look.pictures[0]).is_some() && !rules.lacks_mods);
    assert_eq!(editor.map().objects.iter().filter(|object| object.kind == "cave_troll").count(), 1);
}

fn project_with_mod() -> (Project, Editor) {
    let project = Project::new();
    std::fs::write(project.path("a.map.ron"), MAP_WITH_MOD).unwrap();
    std::fs::write(project.path("m.mod.ron"), SLOW_SCOUTS).unwrap();
    let editor = project.open("a.map.ron");
    (project, editor)
}

#[test]
fn the_mod_of_an_untitled_map_is_saved_beside_it_and_can_still_be_undone() {
    let project = Project::new();
    std::fs::write(project.path("vale.mod.ron"), "Not ours.").unwrap();
    let mut editor = project.editor();
    add_troll(&mut editor);
    editor.run(Command::Save);
    editor.choose_file(&project.path("vale.map.ron"));
    assert!(!editor.tab().document.is_modified() && editor.dialogs.is_empty());
    assert!(project.text("vale.map.ron").contains(r#"mods: ["vale-2.mod.ron"]"#));
    assert_eq!([project.text("vale.mod.ron"), project.text("art/my_troll.svg")], ["Not ours.", PICTURE]);
    assert_has_troll(&project.open("vale.map.ron"));

    editor.run_and_settle(&[Command::Undo, Command::Undo, Command::Undo]);
    assert!(moves(&editor, "cave_troll").is_none() && editor.map().metadata().mods.is_empty());
    editor.run_and_settle(&[Command::Redo, Command::Redo, Command::Redo]);
    assert_has_troll(&editor);
    assert_eq!(editor.map().metadata().mods, [project.path("vale-2.mod.ron")]);
    assert!(!editor.tab().document.is_modified());
}

#[test]
fn an_edit_reaches_the_file_only_by_saving_and_closing_asks_first() {
    let (project, mut editor) = project_with_mod();
    set_moves(&mut editor, "scout", 5);
    assert_eq!((moves(&editor, "scout"), project.text("m.mod.ron").as_str()), (Some(5), SLOW_SCOUTS));
    editor.run(Command::Close);
    assert_eq!(editor.dialogs.pop(), Some(Dialog::Unsaved(editor.tab().id)));

    editor.run_and_settle(&[Command::Save]);
    assert_eq!(project.text("m.mod.ron"), SLOW_SCOUTS.replace("moves: 1", "moves: 5"));
    editor.run_and_settle(&[Command::Undo]);
    assert!(moves(&editor, "scout") == Some(1) && editor.tab().document.is_modified());
    editor.run_and_settle(&[Command::Save]);
    assert_eq!(project.text("m.mod.ron"), SLOW_SCOUTS);
}

#[test]
fn a_change_on_the_disk_is_built_on_or_asked_about_and_never_lost() {
    let (project, mut editor) = project_with_mod();
    set_moves(&mut editor, "scout", 5);
    editor.run_and_settle(&[Command::Save]);
    project.rewrite("m.mod.ron", "Mine.", "Mine alone.");
    set_moves(&mut editor, "scout", 6);
    editor.run_and_settle(&[Command::Save]);
    assert!(editor.dialogs.is_empty() && project.text("m.mod.ron").contains("Mine alone."));
    assert_eq!(editor.tab().document.history().name(1), Some("Read the mod again"));

    set_moves(&mut editor, "scout", 7);
    project.rewrite("m.mod.ron", "moves: 6", "moves: 88");
    editor.look_at_files();
    assert!(
        editor.notice_text().contains("has changed on the disk, and you have unsaved changes to it"),
        "{}",
        editor.notice_text()
    );
    set_moves(&mut editor, "worker", 7);
    editor.run_and_settle(&[Command::Save]);
    assert!(
        matches!(editor.dialogs.pop(), Some(Dialog::Overwrite { .. }))
            && project.text("m.mod.ron").contains("88")
    );

    editor.request(RulesetRequest::RevertMod(project.path("m.mod.ron")));
    editor.settle();
    assert!(moves(&editor, "scout") == Some(88) && !editor.tab().document.is_modified());
    editor.run_and_settle(&[Command::Undo]);
    assert_eq!(moves(&editor, "scout"), Some(7));
}

#[test]
fn unsaved_mods_are_recovered_after_a_crash_and_still_know_their_files() {
    let (project, mut killed) = project_with_mod();
    add_troll(&mut killed);
    wait_for_autosave(&mut killed);
    drop(killed);
    project.rewrite("m.mod.ron", "Mine.", "Mine alone.");

    let mut editor = project.editor();
    editor.run_and_settle(&[Command::Restore]);
    assert_has_troll(&editor);
    editor.run_and_settle(&[Command::Save]);
    assert_eq!(editor.agree_to_replace(), [(project.path("m.mod.ron"), true)]);
    assert_has_troll(&project.open("a.map.ron"));
}

#[test]
fn a_pack_takes_unsaved_mods_and_is_itself_never_edited() {
    let project = Project::new();
    let mut editor = project.editor();
    add_troll(&mut editor);
    editor.file_chosen(
        FileDialogKind::Pack { tab: editor.tab().id, only_mod: None },
        &project.path("p.doline"),
        false,
    );
    editor.settle();
    let packed = std::fs::read(project.path("p.doline")).unwrap();

    let mut editor = project.open("p.doline");
    assert_has_troll(&editor);
    set_moves(&mut editor, "cave_troll", 4);
    editor.run(Command::Save);
    editor.choose_file(&project.path("mine.map.ron"));
    assert!(project.text("mine.mod.ron").contains(r#"(id: "cave_troll", moves: 4)"#));
    assert_eq!(std::fs::read(project.path("p.doline")).unwrap(), packed);
    assert_eq!(moves(&project.open("mine.map.ron"), "cave_troll"), Some(4));
}

#[test]
fn a_refused_edit_or_picture_leaves_no_step_and_no_mod() {
    let project = Project::new();
    std::fs::write(project.path("bad.png"), "No picture.").unwrap();
    let mut editor = project.editor();
    set_moves(&mut editor, "scout", 2_000_000);
    assert!(editor.notice_text().ends_with(": `moves` is 2000000, but must be from 0 to 1,000,000"));
    for name in ["bad.png", "missing.png", "ironhold.map.ron"] {
        editor.tab_mut().ruleset_form.refused = None;
        editor.file_chosen(FileDialogKind::EntryPicture, &project.path(name), false);
        assert!(editor.tab().ruleset_form.refused.is_some(), "{name}");
    }
    assert!(editor.undo_steps() == 0 && !editor.tab().document.is_modified());
}
