//! Unsaved work is offered again after an editor has died.

use super::prelude::*;
use super::project_folder::{Project, editor_with_home, wait_for_autosave};

#[test]
fn the_work_of_two_dead_editors_is_offered_once_and_a_living_one_is_left_alone() {
    let home = tempfile::tempdir().unwrap();
    let path = home.path().join("named.map.ron");
    let mut first = editor_with_home(home.path());
    let mut second = editor_with_home(home.path());
    first.click((1, 1));
    first.file_chosen(
        FileDialogKind::SaveMap { tab: first.tab().id, after: AfterSaving::KeepOpen },
        &path,
        true,
    );
    first.settle();
    let on_disk = first.map_bytes();
    first.click((2, 2));
    second.click((3, 3));
    wait_for_autosave(&mut first);
    wait_for_autosave(&mut second);
    assert!(editor_with_home(home.path()).recovery_copies().is_empty());

    // Both editors are dropped without `shut_down`, as in a panic.
    let lost = BTreeSet::from([first, second].map(|editor| editor.map_bytes()));
    let mut next = editor_with_home(home.path());
    assert_eq!(
        next.recovery_copies().iter().map(|copy| copy.name()).collect::<BTreeSet<_>>(),
        ["Untitled", "named"].into()
    );
    assert!(
        editor_with_home(home.path()).recovery_copies().is_empty(),
        "another editor has locked the copies"
    );
    next.run_and_settle(&[Command::Restore]);
    let restored = [0, 1].map(|tab| {
        next.select_tab(tab);
        assert!(next.tab().document.is_modified());
        next.map_bytes()
    });
    assert_eq!(BTreeSet::from(restored), lost);
    assert_eq!(lost.len(), 2);
    assert_eq!(std::fs::read(&path).unwrap(), on_disk);

    drop(next);
    let mut last = editor_with_home(home.path());
    assert_eq!(last.recovery_copies().len(), 2, "restored work is safe from the first moment");
    last.request(FileRequest::DiscardRecoveryCopies);
    drop(last);
    assert!(editor_with_home(home.path()).recovery_copies().is_empty());
}

#[test]
fn work_that_is_saved_or_undone_is_not_offered_back() {
    let home = tempfile::tempdir().unwrap();
    let mut editor = editor_with_home(home.path());
    editor.click((1, 1));
    wait_for_autosave(&mut editor);
    editor.run(Command::Undo);
    wait_for_autosave(&mut editor);
    drop(editor);
    assert!(editor_with_home(home.path()).recovery_copies().is_empty());
}

#[test]
fn restored_work_keeps_its_plans_file_and_an_import_is_still_not_saved_over() {
    let home = tempfile::tempdir().unwrap();
    let [map, plan, tiled] = ["a.map.ron", "a.siege.ron", "b.tmx"].map(|name| home.path().join(name));
    let mut editor = editor_with_home(home.path());
    for path in [&map, &tiled] {
        crate::exchange::save(editor.tab().document.map(), path).unwrap();
    }
    crate::siege::Plan::default().save(&plan, &map).unwrap();
    for file in [&plan, &tiled] {
        editor.open(file);
        editor.settle();
        editor.run(Command::Layer("l1"));
        editor.click((2, 2));
        wait_for_autosave(&mut editor);
    }
    let files = |editor: &Editor| {
        let documents =
            editor.tabs().iter().map(|tab| &tab.document).filter(|document| document.is_modified());
        documents
            .map(|document| {
                let plan_file = document.plan_file.as_ref().map(|saved| saved.path.clone());
                (document.path.clone(), document.is_imported, plan_file)
            })
            .collect::<BTreeSet<_>>()
    };
    let before = files(&editor);
    drop(editor);
    let mut next = editor_with_home(home.path());
    next.run_and_settle(&[Command::Restore]);
    assert_eq!((before.len(), files(&next)), (2, before));
}

#[test]
fn a_window_that_must_close_at_once_leaves_a_copy_of_the_newest_work() {
    let project = Project::new();
    let mut editor = project.editor();
    editor.select_layer(L1);
    editor.click((1, 1));
    editor.click((2, 2));
    editor.shut_down().unwrap();
    drop(editor);
    let mut next = project.editor();
    next.run_and_settle(&[Command::Restore]);
    assert_eq!(next.hollows().len(), 2);
}
