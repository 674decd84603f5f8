//! A plan and its file: opening, saving, undoing, and keeping its comments.

use std::path::PathBuf;

use super::prelude::*;
use super::project_folder::{Project, saved_editor};
use crate::siege::{PlanFile, PlanPart};

/// Writes the plans `a` with seed 1 and `b` with seed 2. The editor has opened `a`, and changed its seed to 7.
fn with_two_plans(folder: &Path) -> (Editor, [PathBuf; 2]) {
    let map = folder.join("m.map.ron");
    let plans = ["a.siege.ron", "b.siege.ron"].map(|name| folder.join(name));
    let mut editor = saved_editor(&map);
    for (seed, path) in (1..).zip(&plans) {
        Plan { seed, ..Plan::default() }.save(path, &map).unwrap();
    }
    editor.open(&plans[0]);
    editor.settle();
    editor.tab_mut().document.edit_plan("Seed", |plan| plan.seed = 7);
    (editor, plans)
}

fn seed_in(path: &Path) -> u64 {
    Plan::parse(&std::fs::read_to_string(path).unwrap()).unwrap().seed
}

#[test]
fn a_saved_plan_opens_with_its_map_and_techs() {
    let mut editor = editor();
    let folder = tempfile::tempdir().unwrap();
    editor.open_example(EXAMPLES[0], EXAMPLES[0].plans().remove(0).1);
    editor.request(PlanEdit::SetTech {
        players: vec!["dwarves".into(), "none".into()],
        tech: "pillar_engineering".into(),
        is_known: true,
    });
    editor.run(Command::SavePlan);
    // The map is asked for first, and then the plan.
    editor.choose_file(&folder.path().join("hold"));
    editor.choose_file(&folder.path().join("hold"));
    let mut other = super::prelude::editor();
    other.open(&folder.path().join("hold.siege.ron"));
    other.settle();
    assert_eq!(
        (other.tab().document.plan(), other.map_bytes()),
        (editor.tab().document.plan(), editor.map_bytes())
    );
    assert_eq!(other.tab().siege.timeline().losses().fallen, 1, "pillars stop the cascade");
}

#[test]
fn undoing_the_opening_of_a_plan_brings_back_the_old_one_with_its_own_file() {
    let folder = tempfile::tempdir().unwrap();
    let (mut editor, plans) = with_two_plans(folder.path());
    let tab = editor.tab().id;
    editor.open(&plans[1]);
    editor.settle();
    editor.run_and_settle(&[Command::Undo, Command::Save]);
    assert_eq!(plans.each_ref().map(|path| seed_in(path)), [7, 2]);
    editor.run_and_settle(&[Command::Redo]);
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
    editor.run_and_settle(&[Command::Save]);
    assert!(seed_in(&path) == 300 && editor.tab().document.is_modified());
    assert_eq!(editor.agree_to_replace(), [(path.clone(), true)]);
    assert!(seed_in(&path) == 7 && !editor.tab().document.is_modified());
}

#[test]
fn save_as_takes_the_plan_with_the_map_and_leaves_the_old_files_alone() {
    let folder = tempfile::tempdir().unwrap();
    let (mut editor, [old, _]) = with_two_plans(folder.path());
    editor.run(Command::SaveAs);
    editor.choose_file(&folder.path().join("new"));
    let copy = folder.path().join("new-a.siege.ron");
    assert_eq!([seed_in(&old), seed_in(&copy)], [1, 7]);
    assert!(crate::siege::PlanFile::read(&copy).unwrap().map.ends_with("new.map.ron"));
    assert!(editor.notice.as_ref().unwrap().text.ends_with("new.map.ron and new-a.siege.ron"));

    editor.tab_mut().document.edit_plan("Seed", |plan| plan.seed = 8);
    assert!(editor.tab().document.is_modified());
    editor.run_and_settle(&[Command::Save]);
    assert_eq!([seed_in(&old), seed_in(&copy)], [1, 8]);
}

#[test]
fn a_plan_for_a_map_without_a_file_is_unsaved_work() {
    let mut editor = editor();
    editor.open_example(EXAMPLES[0], EXAMPLES[0].plans().remove(0).1);
    assert!(!editor.tab().document.is_modified());
    editor.fire_at((5, 5));
    editor.run(Command::Close);
    assert_eq!(editor.dialogs.pop(), Some(Dialog::Unsaved(editor.tab().id)));
}

#[test]
fn a_plan_and_the_rules_are_written_as_json_and_the_plan_opens_again() {
    let project = Project::new();
    let mut editor = project.open("first-cave.siege.ron");
    editor.run(Command::SavePlan);
    editor.choose_file(&project.path("attack.siege.json"));
    assert!(project.text("attack.siege.json").contains("\"map\": \"first-cave.map.ron\""));
    assert_eq!(project.open("attack.siege.json").tab().document.plan(), editor.tab().document.plan());
    editor.run(Command::ExportRules);
    editor.choose_file(&project.path("game"));
    assert!(project.text("game.rules.json").contains("\"cascade_chance\": 0.25"));
}

#[test]
fn saving_a_plan_saves_its_map() {
    let project = Project::new();
    let mut editor = project.open("first-cave.siege.ron");
    editor.click((0, 0));
    editor.run(Command::SavePlan);
    editor.choose_file(&project.path("attack.ron"));
    assert!(
        editor.notice_text().contains("first-cave.map.ron and attack.siege.ron"),
        "{}",
        editor.notice_text()
    );
    assert!(!editor.tab().document.is_modified());
    assert_eq!(project.text("first-cave.map.ron").into_bytes(), editor.map_bytes());
}

#[test]
fn a_read_only_plan_is_named_and_the_map_is_saved_without_a_false_conflict() {
    let project = Project::new();
    let mut editor = project.open("first-cave.siege.ron");
    let mut permissions = project.path("first-cave.siege.ron").metadata().unwrap().permissions();
    permissions.set_readonly(true);
    std::fs::set_permissions(project.path("first-cave.siege.ron"), permissions).unwrap();
    editor.click((0, 0));
    editor.fire_at((3, 3));
    editor.run_and_settle(&[Command::Save]);
    let message = editor.take_failure();
    assert!(
        message.contains("first-cave.map.ron, but these files were not saved")
            && message.contains("siege.ron: cannot save: the file is read-only")
    );
    editor.look_at_files();
    let document = &editor.tab().document;
    assert!(!document.is_map_modified() && document.is_modified() && !editor.tab().conflicts_with_file);
}

#[test]
fn comments_stay_with_a_plans_steps_and_a_loss_is_announced_once() {
    let project = Project::new();
    let before = project.text("first-cave.siege.ron");
    let mut editor = project.open("first-cave.siege.ron");
    editor.fire_at((3, 3));
    editor.run_and_settle(&[Command::Save]);
    let after = project.text("first-cave.siege.ron");
    assert_eq!(after.lines().filter(|line| !line.contains("(3, 3)")).count(), before.lines().count());
    assert!(after.contains("40%: 0.917.\n        Chance(at: \"target\""), "{after}");

    for is_announced in [true, false] {
        editor.tab_mut().document.edit_plan("Remove an expectation", |plan| {
            plan.expect.pop();
        });
        editor.run_and_settle(&[Command::Save]);
        let report = editor.tab_mut().import_export.report.take();
        assert_eq!(
            report.is_some_and(|(_, notes)| notes[0].contains("“// Three hits or more")),
            is_announced
        );
    }
}

#[test]
fn a_plan_opens_with_what_its_map_lacks_listed_as_problems() {
    let project = Project::new();
    let mut editor = project.open("works.siege.ron");
    let mason = editor.map().require_object(Class::Unit, &"mason".into()).unwrap().clone();
    editor.choose(ChosenItem::Object(mason));
    editor.run_and_settle(&[Command::Delete, Command::Save]);
    editor.quit_in_order();
    let editor = project.open("works.siege.ron");
    let parts: Vec<_> =
        editor.tab().current_plan_problems().iter().map(|problem| problem.part.clone()).collect();
    let marches = [0, 8, 10, 12].map(PlanPart::Step);
    assert_eq!(parts, [&marches[..], &[PlanPart::Expectation(3)]].concat());

    let mut editor = project.open("ironhold.siege.ron");
    assert_eq!(editor.tab().current_plan_problems(), []);
    editor.choose(ChosenItem::Region("hall_end".into()));
    editor.delete_chosen();
    editor.settle();
    assert!(
        editor.tab().current_plan_problems()[0].cause.to_string().contains("there is no region \"hall_end\"")
    );

    project.rewrite("first-cave.siege.ron", "shots: 12", "shots: 4000000000");
    assert!(project.open("first-cave.siege.ron").take_failure().contains("line 8"));
    assert!(
        PlanFile::read(&project.path("works.siege.ron")).unwrap().for_map(&mut editor.map().clone()).is_err()
    );
}

#[test]
fn clearing_or_applying_a_plan_takes_its_description_too() {
    for command in [Command::ClearPlan, Command::Apply] {
        let mut editor = Project::new().open("first-cave.siege.ron");
        editor.run_and_settle(&[command]);
        assert_eq!((editor.plan().description.as_str(), editor.plan().seed), ("", 148));
    }
}

#[cfg(unix)]
#[test]
fn save_as_through_a_linked_folder_keeps_the_plan_in_its_file() {
    let project = Project::new();
    std::os::unix::fs::symlink(project.path(""), project.path("link")).unwrap();
    let mut editor = project.open("first-cave.siege.ron");
    editor.run(Command::SaveAs);
    editor.choose_file(&project.path("link/copy.map.ron"));
    editor.tab_mut().document.edit_plan("Seed", |plan| plan.seed = 808);
    editor.run_and_settle(&[Command::Save]);
    assert!(project.text("copy.siege.ron").contains("seed: 808"));
}

#[test]
fn undoing_to_a_plan_that_its_file_no_longer_holds_leaves_it_unsaved() {
    let project = Project::new();
    let mut editor = project.open("first-cave.siege.ron");
    editor.tab_mut().document.edit_plan("Seed", |plan| plan.seed = 707);
    editor.tab_mut().document.edit_plan("Seed", |plan| plan.seed = 808);
    let first = Plan::parse(&project.text("first-cave.siege.ron")).unwrap();
    let file = editor.tab().document.plan_file.clone();
    editor.tab_mut().document.open_plan(first.clone(), file);
    editor.tab_mut().document.edit_plan("Seed", |plan| plan.seed = 909);
    editor.run_and_settle(&[Command::Save]);
    editor.run_and_settle(&[Command::Undo; 4]);
    assert_eq!(editor.plan().seed, first.seed);
    assert!(editor.tab().document.is_modified());
}

#[test]
fn a_comment_that_is_lost_by_saving_on_closing_is_announced() {
    let project = Project::new();
    project.rewrite("first-cave.siege.ron", "steps: [", "steps: [\n// Aim well.");
    let mut editor = project.open("first-cave.siege.ron");
    editor.tab_mut().document.edit_plan("Delete", |plan| plan.steps.clear());
    editor.request(FileRequest::SaveMapAndClose(editor.tab().id));
    editor.settle();
    let announces = |dialog: &Dialog| matches!(dialog, Dialog::Failure { error, .. } if error.cause.to_string().contains("Aim well"));
    assert!(editor.dialogs.iter().any(announces), "{:?}", editor.dialogs);
}
