//! Opening, saving, and never losing work.

use super::*;

#[test]
fn undoing_back_to_the_saved_state_is_clean_and_gives_the_same_bytes() {
    let (mut editor, folder) = (editor(), tempfile::tempdir().unwrap());
    editor.dab((3, 3));
    editor.run(Command::Save);
    editor.answer(&folder.path().join("Пещера one"));
    let path = folder.path().join("Пещера one.map.ron");
    let saved = std::fs::read(&path).unwrap();
    assert_eq!(
        (editor.tab().document.name().as_str(), editor.tab().document.is_modified()),
        ("Пещера one", false)
    );
    editor.dab((9, 9));
    assert!(editor.tab().document.is_modified());
    editor.run(Command::Undo);
    assert!(!editor.tab().document.is_modified());
    editor.run(Command::Save);
    editor.settle();
    assert_eq!(std::fs::read(&path).unwrap(), saved);
    // Another edit in the same place in history is not the saved one.
    editor.run(Command::Undo);
    editor.dab((4, 4));
    assert!(editor.tab().document.is_modified());
}

#[test]
fn an_added_ending_never_overwrites_in_silence() {
    let (mut editor, folder) = (editor(), tempfile::tempdir().unwrap());
    let path = folder.path().join("old.map.ron");
    std::fs::write(&path, "precious").unwrap();
    editor.file_chosen(
        Purpose::SaveMap { tab: editor.tab().id, then_close: false },
        &folder.path().join("old"),
        true,
    );
    editor.settle();
    assert!(matches!(editor.dialogs.as_slice(), [Dialog::Overwrite { path: asked, .. }] if *asked == path));
    assert_eq!(std::fs::read_to_string(&path).unwrap(), "precious");
}

#[test]
fn a_bad_file_gets_its_line_and_cause_and_leaves_the_open_map_alone() {
    let (mut editor, folder) = (editor(), tempfile::tempdir().unwrap());
    editor.dab((3, 3));
    let (before, good) = (editor.bytes(), include_str!("../../../tests/frozen/format-1.map.ron"));
    let cut_short = good.lines().take(20).collect::<Vec<_>>().join("\n");
    for (text, line, cause) in [
        (good.replace("format: 1,\n", "format: 99,\n"), "line 2,", "newer Doline"),
        (good.replace("\"ppp \"", "\"pp\""), "line 26,", "row 1 has 2 hexes"),
        (cut_short, "line 20,", "cut short"),
    ] {
        std::fs::write(folder.path().join("bad.map.ron"), text).unwrap();
        editor.open(&folder.path().join("bad.map.ron"));
        editor.settle();
        let message = editor.failure();
        assert!([line, cause, "bad.map.ron"].iter().all(|part| message.contains(part)), "{message}");
        assert_eq!((editor.tabs().len(), editor.bytes() == before), (1, true));
    }
}

#[test]
fn quitting_asks_about_each_unsaved_map_and_a_failed_save_stops_it() {
    let (mut editor, folder) = (editor(), tempfile::tempdir().unwrap());
    editor.dab((1, 1));
    editor.new_map(Grid::default());
    editor.dab((2, 2));
    editor.run(Command::Quit);
    let Some(Dialog::Unsaved(first)) = editor.dialogs.pop() else { panic!() };
    editor.save(first, true);
    editor.answer(&folder.path().join("nowhere/first"));
    assert!(editor.failure().contains("folder does not exist"));
    editor.settle();
    assert!(!editor.is_done() && editor.dialogs.is_empty() && editor.tabs().len() == 2);

    editor.run(Command::Quit);
    editor.dialogs.pop();
    editor.save(first, true);
    editor.answer(&folder.path().join("first"));
    let Some(Dialog::Unsaved(second)) = editor.dialogs.pop() else { panic!() };
    assert!(!editor.is_done() && folder.path().join("first.map.ron").exists());
    editor.discard(second);
    assert!(editor.is_done());
}

#[test]
fn a_saved_plan_opens_with_its_map_and_techs() {
    let (mut editor, folder) = (editor(), tempfile::tempdir().unwrap());
    editor.open_example(EXAMPLES[0], EXAMPLES[0].plans().remove(0).1);
    suppose_tech(
        &mut editor.tab_mut().document,
        &["dwarves".into(), Id::NONE],
        &"pillar_engineering".into(),
        true,
    );
    editor.run(Command::SavePlan);
    // The map is asked for first, and then the plan.
    (0..2).for_each(|_| editor.answer(&folder.path().join("hold")));
    let mut other = super::editor();
    other.open(&folder.path().join("hold.siege.ron"));
    other.settle();
    assert_eq!((other.tab().document.plan(), other.bytes()), (editor.tab().document.plan(), editor.bytes()));
    assert_eq!(other.tab().siege.timeline().toll().fallen, 1, "pillars stop the cascade");
}

fn saved_editor(path: &Path) -> Editor {
    let mut editor = editor();
    editor.dab((1, 1));
    editor.run(Command::Save);
    editor.answer(path);
    editor
}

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
    assert_eq!((editor.map().about().name.as_str(), editor.tab().document.is_modified()), ("Theirs", false));

    editor.dab((5, 5));
    rewrite(&mut editor, "Theirs again");
    assert!(editor.tab().conflicts && editor.map().about().name == "Theirs");
    editor.keep_own_version(editor.tab().id);
    editor.run(Command::Save);
    editor.settle();
    assert!(matches!(editor.dialogs.pop(), Some(Dialog::Overwrite { changed: true, .. })));
    assert!(std::fs::read_to_string(&path).unwrap().contains("Theirs again"));

    let mine = editor.bytes();
    editor.perform(&[Command::Reload]);
    assert_eq!(editor.map().about().name, "Theirs again");
    editor.run(Command::Undo);
    assert!(editor.bytes() == mine && editor.tab().document.is_modified());
}

#[test]
fn a_file_that_vanishes_leaves_its_map_unsaved_and_our_own_saves_raise_no_alarm() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("gone.map.ron");
    let mut editor = saved_editor(&path);
    for column in 2..6 {
        editor.dab((column, 2));
        editor.run(Command::Save);
    }
    editor.settle();
    editor.look_at_files();
    assert!(
        editor.dialogs.is_empty()
            && editor.tasks.is_empty()
            && std::fs::read(&path).unwrap() == editor.bytes()
    );
    std::fs::remove_file(&path).unwrap();
    editor.look_at_files();
    assert!(editor.tab().document.is_modified());
}

fn at_home(home: &Path) -> Editor {
    Editor::new(Rules::built_in(), Some(home.to_owned()), Arc::new(|| ()))
}

fn keep_safe(editor: &mut Editor) {
    editor.settle();
    while editor.is_keeping_work_safe() {
        editor.settle();
    }
}

#[test]
fn the_work_of_two_dead_editors_is_offered_once_and_a_living_one_is_left_alone() {
    let home = tempfile::tempdir().unwrap();
    let path = home.path().join("named.map.ron");
    let (mut first, mut second) = (at_home(home.path()), at_home(home.path()));
    first.dab((1, 1));
    first.file_chosen(Purpose::SaveMap { tab: first.tab().id, then_close: false }, &path, true);
    first.settle();
    let on_disk = first.bytes();
    first.dab((2, 2));
    second.dab((3, 3));
    [&mut first, &mut second].into_iter().for_each(keep_safe);
    assert!(at_home(home.path()).orphans().is_empty());

    // Dropped without `shut_down`, as in a panic.
    let lost = BTreeSet::from([first, second].map(|editor| editor.bytes()));
    let mut next = at_home(home.path());
    assert_eq!(
        next.orphans().iter().map(|it| it.name()).collect::<BTreeSet<_>>(),
        ["Untitled", "named"].into()
    );
    assert!(at_home(home.path()).orphans().is_empty(), "they are spoken for");
    next.perform(&[Command::Restore]);
    let restored = [0, 1].map(|tab| (next.select_tab(tab), next.bytes(), next.tab().document.is_modified()));
    assert!(
        restored.iter().all(|(_, bytes, is_modified)| lost.contains(bytes) && *is_modified)
            && restored[0].1 != restored[1].1
    );
    assert_eq!(std::fs::read(&path).unwrap(), on_disk);

    drop(next);
    let mut last = at_home(home.path());
    assert_eq!(last.orphans().len(), 2, "restored work is safe from the first moment");
    last.discard_orphans();
    drop(last);
    assert!(at_home(home.path()).orphans().is_empty());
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
    assert!(at_home(home.path()).orphans().is_empty());
}

#[test]
fn keys_layout_and_stamps_are_there_at_the_next_start() {
    let (home, brush) = (tempfile::tempdir().unwrap(), Command::Tool(Tool::Brush));
    let mut editor = at_home(home.path());
    editor.change_preferences(|it| assert_eq!(it.bind(Command::Fit, Some("B")), Some(brush)));
    editor.perform(&[Command::SelectAll]);
    (0..2).for_each(|_| editor.take_answer(Question::StampName, "../Зал \"1\""));
    let mut next = at_home(home.path());
    assert_eq!((next.preferences().keys(Command::Fit), next.preferences().keys(brush)), (vec!["B"], vec![]));
    assert_eq!(next.dock(), Some(DockTab::Stamps));
    let library = next.library();
    let own: Vec<_> = library
        .stamps
        .iter()
        .filter(|it| it.file.as_ref().is_some_and(|file| file.parent() == Some(&home.path().join("stamps"))))
        .collect();
    assert_eq!(
        own.iter().map(|it| (it.stamp.name.as_str(), it.stamp.hex_count())).collect::<Vec<_>>(),
        [("../Зал \"1\"", 64 * 48); 2]
    );
    assert!(library.unreadable.is_empty() && library.stamps.len() > own.len());
}
