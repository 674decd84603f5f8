//! A ticket holds the document as it is, and opens paused at its beat in an editor that has none of its files.

use base64::Engine;

use super::prelude::*;
use super::project_folder::Project;
use super::ruleset_edits::{add_troll, assert_has_troll};
use crate::siege::Rolls;

/// The beat and the layer in view, and every event of the run with its roll.
fn watched(editor: &Editor) -> (usize, Id, Vec<String>) {
    let timeline = editor.tab().siege.timeline();
    let lines = timeline.events().iter().map(|event| event.line(timeline.start())).collect();
    (timeline.beat(), editor.tab().previewed_layer().clone(), lines)
}

fn is_paused_in_siege(editor: &Editor) -> bool {
    editor.tab().workspace == Workspace::Siege && !editor.tab().siege.preview.playback.is_moving()
}

fn example(project: &Project, name: &str) -> Editor {
    let example = EXAMPLES.into_iter().find(|example| example.name == name).unwrap();
    let mut editor = project.editor();
    editor.open_example(example, Plan { seed: 9, run: 3, runs: 10, ..example.plans().remove(0).1 });
    editor.settle();
    editor
}

#[test]
fn a_ticket_of_an_example_with_an_unsaved_mod_opens_where_it_was_saved() {
    for (name, beat) in [("First Cave", 2), ("Karak Vorn", 12), ("Karak Vorn", 0)] {
        let project = Project::new();
        let mut author = example(&project, name);
        author.select_layer(TOP);
        add_troll(&mut author);
        author.select_layer(L1);
        author.settle();
        author.request(SiegeRequest::Seek(beat));
        author.run(Command::SaveTicket);
        author.choose_file(&project.path("a"));
        let notice = author.notice_text();
        assert!(notice.ends_with(&format!("a.doline, which opens at beat {beat}")), "{name}: {notice}");
        assert!(is_paused_in_siege(&author) && author.tab().document.is_modified());

        let friend = project.open("a.doline");
        assert_eq!(watched(&friend), (beat, "l1".into(), watched(&author).2));
        assert!(is_paused_in_siege(&friend) && friend.plan() == author.plan());
        assert_has_troll(&friend);
    }
}

#[test]
fn the_ticket_in_a_report_has_the_unsaved_map_and_goes_to_its_beat_each_time_it_is_opened() {
    let project = Project::new();
    let mut author = project.open("first-cave.siege.ron");
    author.click((0, 0));
    author.tab_to_set_up().document.edit_plan("Force", |plan| plan.rolls = Rolls::Always);
    author.select_layer(TOP);
    author.settle();
    author.request(SiegeRequest::Seek(3));
    author.run(Command::ExportReport);
    author.choose_file(&project.path("report"));
    let report = project.text("report.html");
    let link = report.split("octet-stream;base64,").nth(1).unwrap().split('"').next().unwrap();
    std::fs::write(project.path("a.doline"), base64::prelude::BASE64_STANDARD.decode(link).unwrap()).unwrap();

    let mut friend = project.open("a.doline");
    assert_eq!(watched(&friend), (3, "surface".into(), watched(&author).2));
    assert!(friend.map_bytes() == author.map_bytes() && friend.plan() == author.plan());
    for paints in [false, true] {
        friend.run_and_settle(&[Command::SkipToEnd, Command::Workspace(Workspace::Paint)]);
        friend.select_layer(L1);
        if paints {
            friend.click((1, 0));
        }
        friend.open(&project.path("a.doline"));
        friend.settle();
        assert!(watched(&friend) == watched(&author) && is_paused_in_siege(&friend));
        assert_eq!(friend.notice_text().contains("your changes may alter its run"), paints);
    }
}

#[test]
fn a_ticket_of_a_run_that_is_not_in_view_plays_from_the_start() {
    let project = Project::new();
    let mut author = example(&project, "First Cave");
    author.run(Command::Workspace(Workspace::Paint));
    author.click((0, 0));
    author.run(Command::SaveTicket);
    author.choose_file(&project.path("a.doline"));
    assert!(author.notice_text().ends_with("which plays from the start"), "{}", author.notice_text());
    // Opening waits until the run has played out.
    let friend = project.open("a.doline");
    assert!(friend.tab().siege.timeline().losses().fallen == 1 && friend.map_bytes() == author.map_bytes());
}
