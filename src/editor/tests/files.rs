//! Opening, saving, and never losing work.

use std::path::PathBuf;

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
    editor.request(FileRequest::SaveMapAndClose(first));
    editor.answer(&folder.path().join("nowhere/first"));
    assert!(editor.failure().contains("folder does not exist"));
    editor.settle();
    assert!(!editor.is_done() && editor.dialogs.is_empty() && editor.tabs().len() == 2);

    editor.run(Command::Quit);
    editor.dialogs.pop();
    editor.request(FileRequest::SaveMapAndClose(first));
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
    editor.request(PlanEdit::SetTech {
        players: vec!["dwarves".into(), "none".into()],
        tech: "pillar_engineering".into(),
        is_known: true,
    });
    editor.run(Command::SavePlan);
    // The map is asked for first, and then the plan.
    (0..2).for_each(|_| editor.answer(&folder.path().join("hold")));
    let mut other = super::editor();
    other.open(&folder.path().join("hold.siege.ron"));
    other.settle();
    assert_eq!((other.tab().document.plan(), other.bytes()), (editor.tab().document.plan(), editor.bytes()));
    assert_eq!(other.tab().siege.timeline().losses().fallen, 1, "pillars stop the cascade");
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
    assert_eq!(
        (editor.map().metadata().name.as_str(), editor.tab().document.is_modified()),
        ("Theirs", false)
    );

    editor.dab((5, 5));
    rewrite(&mut editor, "Theirs again");
    assert!(editor.tab().conflicts && editor.map().metadata().name == "Theirs");
    editor.request(FileRequest::KeepOwnVersion);
    editor.run(Command::Save);
    editor.settle();
    assert!(matches!(editor.dialogs.pop(), Some(Dialog::Overwrite { files, .. }) if files[0].has_changed));
    assert!(std::fs::read_to_string(&path).unwrap().contains("Theirs again"));

    let mine = editor.bytes();
    editor.perform(&[Command::Reload]);
    assert_eq!(editor.map().metadata().name, "Theirs again");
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
            && editor.files.tasks.is_empty()
            && std::fs::read(&path).unwrap() == editor.bytes()
    );
    std::fs::remove_file(&path).unwrap();
    editor.look_at_files();
    assert!(editor.tab().document.is_modified());
}

pub(super) fn at_home(home: &Path) -> Editor {
    Editor::new(Rules::built_in(), Some(home.to_owned()), Arc::new(|| ()))
}

pub(super) fn keep_safe(editor: &mut Editor) {
    editor.settle();
    let started = std::time::Instant::now();
    while editor.is_keeping_work_safe() {
        assert!(started.elapsed() < MAX_WAIT, "gave up waiting for the recovery copy after {MAX_WAIT:?}");
        editor.settle();
    }
}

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
fn keys_layout_and_stamps_are_there_at_the_next_start() {
    let (home, brush) = (tempfile::tempdir().unwrap(), Command::Tool(Tool::Brush));
    let mut editor = at_home(home.path());
    assert_eq!(
        editor.preferences.change(|preferences| preferences.bind(Command::Fit, Some("B"))),
        Some(brush)
    );
    editor.settle();
    editor.perform(&[Command::SelectAll]);
    for _ in 0..2 {
        editor.take_answer(TextPrompt::StampName, "../Зал \"1\"");
    }
    editor.settle();
    let next = at_home(home.path());
    assert_eq!((next.preferences().keys(Command::Fit), next.preferences().keys(brush)), (vec!["B"], vec![]));
    assert_eq!(next.dock(), Some(DockTab::Stamps));
    let library = next.stamp_library();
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
fn a_reload_reads_tiles_by_the_mapping_that_was_given() {
    let (mut editor, folder) = (editor(), tempfile::tempdir().unwrap());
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
    let (stranger, mapping) = editor.tab().exchanges.foreign_tiles.clone().unwrap();
    for map in [editor.tab().document.map(), &stranger.build_map(&mapping).unwrap()] {
        let terrain =
            |column| map.hex(map.surface(), Coord::new(column, 0)).content[Plane::Terrain].to_string();
        assert_eq!([0, 1].map(terrain), ["desert", "plains"]);
    }
}

/// An editor on `a`, whose seed it has changed from 1 to 7. The seed of `b` is 2.
fn with_two_plans(folder: &Path) -> (Editor, [PathBuf; 2]) {
    let (map, plans) =
        (folder.join("m.map.ron"), ["a.siege.ron", "b.siege.ron"].map(|name| folder.join(name)));
    let mut editor = saved_editor(&map);
    (1..).zip(&plans).for_each(|(seed, path)| Plan { seed, ..Plan::default() }.save(path, &map).unwrap());
    editor.open(&plans[0]);
    editor.settle();
    editor.tab_mut().document.edit_plan("Seed", |plan| plan.seed = 7);
    (editor, plans)
}

fn seed_in(path: &Path) -> u64 {
    Plan::parse(&std::fs::read_to_string(path).unwrap()).unwrap().seed
}

#[test]
fn undoing_the_opening_of_a_plan_brings_back_the_old_one_with_its_own_file() {
    let folder = tempfile::tempdir().unwrap();
    let (mut editor, plans) = with_two_plans(folder.path());
    let tab = editor.tab().id;
    editor.open(&plans[1]);
    editor.settle();
    editor.perform(&[Command::Undo, Command::Save]);
    assert_eq!(plans.each_ref().map(|path| seed_in(path)), [7, 2]);
    editor.perform(&[Command::Redo]);
    assert!(editor.tab().document.plan().seed == 2 && !editor.tab().document.is_modified());
    editor.open(&plans[0]);
    editor.settle();
    assert_eq!(
        (editor.tab().id, editor.tab().document.plan().seed),
        (tab, 7),
        "the tab and its history stay"
    );
}

#[test]
fn a_plan_that_was_changed_outside_is_not_saved_over_unasked() {
    let folder = tempfile::tempdir().unwrap();
    let (mut editor, [path, _]) = with_two_plans(folder.path());
    Plan { seed: 300, ..Plan::default() }.save(&path, &folder.path().join("m.map.ron")).unwrap();
    editor.perform(&[Command::Save]);
    assert!(seed_in(&path) == 300 && editor.tab().document.is_modified());
    assert_eq!(editor.agree_to_replace(), [(path.clone(), true)]);
    assert!(seed_in(&path) == 7 && !editor.tab().document.is_modified());
}

#[test]
fn save_as_takes_the_plan_with_the_map_and_leaves_the_old_files_alone() {
    let folder = tempfile::tempdir().unwrap();
    let (mut editor, [old, _]) = with_two_plans(folder.path());
    editor.run(Command::SaveAs);
    editor.answer(&folder.path().join("new"));
    let copy = folder.path().join("new-a.siege.ron");
    assert_eq!([seed_in(&old), seed_in(&copy)], [1, 7]);
    assert!(crate::siege::PlanFile::read(&copy).unwrap().map.ends_with("new.map.ron"));
    assert!(editor.notice.as_ref().unwrap().text.ends_with("new.map.ron and new-a.siege.ron"));

    editor.tab_mut().document.edit_plan("Seed", |plan| plan.seed = 8);
    assert!(editor.tab().document.is_modified());
    editor.perform(&[Command::Save]);
    assert_eq!([seed_in(&old), seed_in(&copy)], [1, 8]);
}

#[test]
fn a_recipe_keeps_its_own_pins_and_kept_layers_and_is_not_thrown_away_with_a_blank_map() {
    let (mut editor, folder) = (editor(), tempfile::tempdir().unwrap());
    let [one, other] = ["a.recipe.ron", "b.recipe.ron"].map(|name| folder.path().join(name));
    let text =
        |pin| format!(r#"(format: 2, pins: [{pin}], layers: [(id: "l1", kept: true, passes: [Caverns()])])"#);
    for (pin, path) in [(1, &one), (2, &other)] {
        std::fs::write(path, text(pin)).unwrap();
        editor.open(path);
    }
    assert!(editor.generator().spec.recipe.keeps(&"l1".into()));
    let tab = editor.tab().id;
    crate::editor::actions::saving::save_recipe(&mut editor, tab, other.clone(), AfterSaving::KeepOpen);
    editor.settle();
    let saved = std::fs::read_to_string(&other).unwrap();
    assert!(saved.contains("pins: [2]") && saved.contains("kept: true"), "{saved}");
    let mut fresh = super::editor();
    fresh.tabs = Tabs::new(Document::blank(&Rules::built_in()));
    fresh.open(&one);
    fresh.new_map(Grid::default());
    assert_eq!(fresh.tabs().len(), 2);
}

#[test]
fn closing_asks_about_a_recipe_that_nothing_keeps() {
    let (mut editor, folder) = (editor(), tempfile::tempdir().unwrap());
    let (tab, path) = (editor.tab().id, folder.path().join("mine.recipe.ron"));
    editor.generator().toggle_pin(5);
    editor.run(Command::Quit);
    assert_eq!((editor.is_done(), editor.dialogs.pop()), (false, Some(Dialog::UnsavedRecipe(tab))));
    editor.file_chosen(FileDialogKind::SaveRecipe { tab, after: AfterSaving::Close }, &path, true);
    editor.settle();
    assert!(editor.is_done() && std::fs::read_to_string(path).unwrap().contains("pins: [5]"));

    editor.back_out();
    let tab = editor.tab().id;
    editor.generator().spec.recipe.name = "Tuned".into();
    editor.dab((1, 1));
    editor.run(Command::Close);
    assert_eq!(editor.dialogs.pop(), Some(Dialog::UnsavedRecipe(tab)));
    editor.request(FileRequest::DropRecipeAndClose(tab));
    assert_eq!(editor.dialogs.pop(), Some(Dialog::Unsaved(tab)));
}
