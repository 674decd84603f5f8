//! Unsaved work is offered again after an editor has died.

use super::prelude::*;
use super::project_folder::{Project, at_home, keep_safe};

#[test]
fn the_work_of_two_dead_editors_is_offered_once_and_a_living_one_is_left_alone() {
    let home = tempfile::tempdir().unwrap();
    let path = home.path().join("named.map.ron");
    let (mut first, mut second) = (at_home(home.path()), at_home(home.path()));
    first.dab((1, 1));
    first.file_chosen(
        FileDialogKind::SaveMap { tab: first.tab().id, after: AfterSaving::KeepOpen },
        &path,
        true,
    );
    first.settle();
    let on_disk = first.bytes();
    first.dab((2, 2));
    second.dab((3, 3));
    [&mut first, &mut second].into_iter().for_each(keep_safe);
    assert!(at_home(home.path()).recovery_copies().is_empty());

    // Dropped without `shut_down`, as in a panic.
    let lost = BTreeSet::from([first, second].map(|editor| editor.bytes()));
    let mut next = at_home(home.path());
    assert_eq!(
        next.recovery_copies().iter().map(|it| it.name()).collect::<BTreeSet<_>>(),
        ["Untitled", "named"].into()
    );
    assert!(at_home(home.path()).recovery_copies().is_empty(), "they are spoken for");
    next.perform(&[Command::Restore]);
    let restored = [0, 1].map(|tab| (next.select_tab(tab), next.bytes(), next.tab().document.is_modified()));
    assert!(
        restored.iter().all(|(_, bytes, is_modified)| lost.contains(bytes) && *is_modified)
            && restored[0].1 != restored[1].1
    );
    assert_eq!(std::fs::read(&path).unwrap(), on_disk);

    drop(next);
    let mut last = at_home(home.path());
    assert_eq!(last.recovery_copies().len(), 2, "restored work is safe from the first moment");
    last.request(FileRequest::DiscardRecoveryCopies);
    drop(last);
    assert!(at_home(home.path()).recovery_copies().is_empty());
}

#[test]
fn work_that_is_saved_or_undone_is_not_offered_back() {
    let home = tempfile::tempdir().unwrap();
    let mut editor = at_home(home.path());
    editor.dab((1, 1));
    keep_safe(&mut editor);
    editor.run(Command::Undo);
    keep_safe(&mut editor);
    drop(editor);
    assert!(at_home(home.path()).recovery_copies().is_empty());
}

#[test]
fn restored_work_keeps_its_plans_file_and_an_import_is_still_not_saved_over() {
    let home = tempfile::tempdir().unwrap();
    let [map, plan, tiled] = ["a.map.ron", "a.siege.ron", "b.tmx"].map(|name| home.path().join(name));
    let mut editor = at_home(home.path());
    for path in [&map, &tiled] {
        crate::exchange::save(editor.tab().document.map(), path).unwrap();
    }
    crate::siege::Plan::default().save(&plan, &map).unwrap();
    for file in [&plan, &tiled] {
        editor.open(file);
        editor.settle();
        editor.run(Command::Layer("l1"));
        editor.dab((2, 2));
        keep_safe(&mut editor);
    }
    let files = |editor: &Editor| {
        let documents = editor.tabs().iter().map(|tab| &tab.document).filter(|it| it.is_modified());
        BTreeSet::from_iter(
            documents
                .map(|it| (it.path.clone(), it.is_imported, it.plan_file.clone().map(|saved| saved.path))),
        )
    };
    let before = files(&editor);
    drop(editor);
    let mut next = at_home(home.path());
    next.perform(&[Command::Restore]);
    assert_eq!((before.len(), files(&next)), (2, before));
}

#[test]
fn a_window_that_must_close_at_once_leaves_a_copy_of_the_newest_work() {
    let project = Project::new();
    let mut editor = project.editor();
    editor.select_layer(L1);
    editor.dab((1, 1));
    editor.dab((2, 2));
    editor.shut_down().unwrap();
    drop(editor);
    let mut next = project.editor();
    next.perform(&[Command::Restore]);
    assert_eq!(next.hollows().len(), 2);
}
