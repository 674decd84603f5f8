//! A map comes back with all that is not in its file: its scratch plan, its recipe, its locks and the view.

use super::prelude::*;
use super::project_folder::{Project, wait_for_autosave};

/// Sets up all that is no part of a map's file, and gives a test of whether another editor has the same.
fn set_up_everything(editor: &mut Editor, project: &Project) -> impl Fn(&mut Editor) + use<> {
    let picture = project.path("sketch.png");
    image::RgbaImage::from_pixel(3, 2, image::Rgba([9, 8, 7, 255])).save(&picture).unwrap();
    editor.open(&picture);
    editor.settle();
    std::fs::remove_file(picture).unwrap();
    editor.tab_mut().view.tracing.as_mut().unwrap().place.scale = 2.0;
    editor.set_openness(0.41);
    editor.generator().toggle_pin(5);
    for column in 4..7 {
        editor.fire_at((column, 6));
    }
    let corners = crate::grid::HexSet::of(editor.map().grid(), [(2, 2).into(), (7, 7).into()]);
    editor.tab_mut().document.select(corners);
    editor.run_and_settle(&[
        Command::CentreSymmetry,
        Command::Symmetry(Symmetry::HalfTurn),
        Command::Layer("surface"),
        Command::LockLayer,
        Command::Layer("l1"),
        Command::Overlay(Some(Overlay::Ownership)),
        Command::ZoomIn,
        Command::View3d,
        Command::HideRock,
        Command::Orbit(1, 0),
    ]);
    let plan = editor.plan().clone();
    let area = editor.tab().symmetry_area();
    let camera = editor.tab().camera.chosen_place();
    assert!(plan.steps.len() == 3 && area != editor.map().grid().into() && camera.is_some());
    let angles = editor.tab().camera.angles;
    assert_ne!(angles, crate::solid::Angles::default());
    move |other: &mut Editor| {
        let tab = other.tab();
        assert!(tab.shows_3d() && tab.cutaway().hides_rock && tab.camera.angles == angles);
        assert_eq!(
            (tab.document.plan(), tab.symmetry_area(), tab.camera.chosen_place()),
            (&plan, area, camera)
        );
        assert_eq!(
            (tab.workspace(), tab.layer(), tab.view.overlay),
            (Workspace::Siege, L1, Some(Overlay::Ownership))
        );
        assert_eq!((tab.is_locked(TOP), other.tools.settings.symmetry), (true, Symmetry::HalfTurn));
        let tracing = tab.view.tracing.as_ref().unwrap();
        assert_eq!((tracing.picture.get_pixel(2, 1).0, tracing.place.scale), ([9, 8, 7, 255], 2.0));
        assert_eq!((*other.openness(), other.generator().pins.clone()), (0.41, [5].into()));
    }
}

#[test]
fn a_map_comes_back_as_it_was_left() {
    let project = Project::new();
    let before = project.text("first-cave.map.ron");
    let mut editor = project.open("first-cave.map.ron");
    let assert_the_same = set_up_everything(&mut editor, &project);
    editor.run_and_settle(&[Command::Save]);
    assert!(editor.notice_text().ends_with(
        "Its plan and its recipe have no files, and are stored with the tab in Doline’s own folder"
    ));
    editor.run_and_settle(&[Command::Close]);
    editor.run_and_settle(&[Command::Symmetry(Symmetry::Off)]);
    editor.open(&project.path("first-cave.map.ron"));
    editor.settle();
    assert_the_same(&mut editor);
    editor.quit_in_order();

    let mut next = project.open("first-cave.map.ron");
    assert_the_same(&mut next);
    assert!(next.recovery_copies().is_empty() && !next.tab().document.is_modified());
    assert_eq!(project.text("first-cave.map.ron"), before);
}

#[test]
fn all_work_on_a_map_without_a_file_is_recovered_after_a_kill() {
    let project = Project::new();
    let mut editor = project.editor();
    let assert_the_same = set_up_everything(&mut editor, &project);
    // Looking around is no work, so the copy is made again only by the next real change.
    editor.generator().spec.seed = 77;
    editor.record_recipe_changes(false);
    wait_for_autosave(&mut editor);
    drop(editor);

    let mut next = project.editor();
    next.run_and_settle(&[Command::Restore]);
    assert_the_same(&mut next);
    assert_eq!(next.generator().spec.seed, 77);
    assert!(next.map().comments.is_empty());
}

#[test]
fn a_stored_state_of_format_1_still_opens() {
    let project = Project::new();
    let mut editor = project.open("first-cave.map.ron");
    editor.run_and_settle(&[Command::LockLayer]);
    editor.quit_in_order();
    let file = std::fs::read_dir(project.path("home/maps")).unwrap().next().unwrap().unwrap().path();
    std::fs::write(file, include_str!("../../../tests/frozen/format-1.state.json")).unwrap();
    let mut next = project.open("first-cave.map.ron");
    assert_eq!((next.plan().steps.len(), next.tab().layer(), next.tab().is_locked(TOP)), (2, L1, true));
    assert_eq!((*next.openness(), next.generator().spec.seed), (0.41, 77));
    assert_eq!(
        (next.tools.settings.symmetry, next.tab().symmetry_area().origin),
        (Symmetry::HalfTurn, Hex::new(1, 2))
    );
}

#[test]
fn a_scratch_plan_outlives_a_discarded_edit_and_a_plan_from_a_file() {
    let project = Project::new();
    let mut editor = project.open("first-cave.map.ron");
    editor.fire_at((9, 6));
    let scratch = editor.plan().clone();
    editor.run_and_settle(&[Command::Apply]);
    assert!(editor.plan().steps.is_empty());
    editor.discard(editor.tab().id);
    editor.quit_in_order();

    let editor = project.open("first-cave.siege.ron");
    assert_eq!(editor.plan().seed, 148);
    editor.quit_in_order();
    let mut editor = project.open("first-cave.map.ron");
    assert_eq!(editor.plan().seed, 148, "the plan that was in use comes back from its file");
    editor.run_and_settle(&[Command::Undo]);
    assert_eq!((editor.plan(), editor.tab().document.plan_file.is_none()), (&scratch, true));
}
