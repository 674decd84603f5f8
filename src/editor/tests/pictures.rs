//! An exported picture shows what the view does.

use image::RgbaImage;

use super::prelude::*;
use crate::editor::tabs::compared_map::ComparedMap;
use crate::siege::{Rolls, Step, Target, Verb};

/// An editor on L1 of a small map that has a tunnel, with a camera that has been fitted to a pane.
fn editor_with_tunnel() -> Editor {
    let grid = Grid::new(12, 10, Layout::OddR, Wrap::None).unwrap();
    let mut editor = editor_on_l1(grid);
    editor.drag(&[(2, 7), (8, 7)]);
    editor.tab_mut().camera.frame(grid, crate::grid::Point::new(400.0, 400.0));
    editor
}

/// An editor in Siege, whose tunnel has fallen from its western end, one column in each beat.
fn editor_with_collapse() -> Editor {
    let mut editor = editor_with_tunnel();
    editor.tab_mut().document.edit_plan("Collapse", |plan| {
        plan.steps.push(Step::new(Verb::Collapse, Target::Hex(Coord::new(2, 7))));
        plan.rolls = Rolls::Always;
    });
    editor.run_and_settle(&[Command::Workspace(Workspace::Siege)]);
    assert_eq!(editor.tab().siege.timeline().losses().fallen, 7);
    editor
}

/// Exports a small picture to `path`, as the dialog does. Gives the dialog's preview, and the picture.
fn export_picture(editor: &mut Editor, path: &Path) -> [RgbaImage; 2] {
    editor.run(Command::ExportPicture);
    let Some(Dialog::ImportExport(
        ImportExportSetup::Picture(poster, ..) | ImportExportSetup::Picture3d(poster, ..),
    )) = editor.dialogs.last_mut()
    else {
        panic!("no picture is being set up")
    };
    poster.width = Some(400);
    editor.settle();
    let (_, preview) = editor.tab().import_export.setup_preview.value().unwrap();
    let result = Box::new(preview.map.clone());
    let preview = image::load_from_memory(&preview.picture.0.encode_png().unwrap()).unwrap().into_rgba8();
    let Some(Dialog::ImportExport(setup)) = editor.dialogs.pop() else { panic!("the dialog has closed") };
    editor.request(FileRequest::ApplySetup { setup: Box::new(setup), result });
    editor.choose_file(path);
    [preview, image::open(path).unwrap().into_rgba8()]
}

fn export_again(editor: &mut Editor, path: &Path) -> RgbaImage {
    editor.run_and_settle(&[Command::ExportAgain]);
    assert!(editor.dialogs.is_empty(), "{:?}", editor.dialogs);
    image::open(path).unwrap().into_rgba8()
}

#[test]
fn a_picture_in_generate_is_of_the_new_world_unless_the_view_shows_the_map() {
    let folder = tempfile::tempdir().unwrap();
    let mut editor = editor_with_tunnel();
    // Each case says whether the map is beside the preview, which panes are in 3D, and whether the world is pictured.
    for (number, (is_beside, in_3d, is_of_world)) in [
        (false, [false, true], true),
        (false, [false, false], true),
        (true, [true, true], true),
        (true, [true, false], false),
        (true, [false, false], false),
    ]
    .into_iter()
    .enumerate()
    {
        let path = folder.path().join(format!("{number}.png"));
        editor.run_and_settle(&[Command::Workspace(Workspace::Generate)]);
        let tab = editor.tab_mut();
        if tab.shows_map() != is_beside {
            tab.toggle_map_beside_preview();
        }
        [tab.view.in_3d.map, tab.view.in_3d.preview] = in_3d;
        let [preview, picture] = export_picture(&mut editor, &path);
        assert!(preview == picture, "case {number}");

        editor.run_and_settle(&[Command::Apply, Command::Workspace(Workspace::Paint)]);
        assert_eq!(export_again(&mut editor, &path) == picture, is_of_world, "case {number}");
        editor.run(Command::Undo);
        assert_eq!(export_again(&mut editor, &path) == picture, !is_of_world, "case {number}");
    }
}

#[test]
fn in_siege_a_picture_is_of_the_map_if_only_the_map_is_in_3d() {
    let folder = tempfile::tempdir().unwrap();
    let mut editor = editor_with_collapse();
    editor.run(Command::View3d);
    let [_, of_siege] = export_picture(&mut editor, &folder.path().join("siege.png"));
    editor.tab_mut().view.in_3d.preview = false;
    let path = folder.path().join("map.png");
    let [_, of_map] = export_picture(&mut editor, &path);
    editor.tab_mut().document.edit_plan("Clear", |plan| plan.steps.clear());
    assert!(of_map != of_siege && export_again(&mut editor, &path) == of_map);
}

#[test]
fn a_picture_in_3d_marks_the_hexes_that_differ_from_the_compared_map() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("changes.png");
    let mut editor = editor_with_tunnel();
    let compare_with = |editor: &mut Editor, map: Map| {
        let compared = ComparedMap { name: "old".into(), map };
        editor.tab_mut().import_export.compared_map = Some(Shared::new(compared));
    };
    // The floor of a narrow tunnel is hidden behind its wall.
    editor.tools.settings.radius = 2;
    editor.click((5, 4));
    let dug = editor.map().clone();
    compare_with(&mut editor, Map::new(dug.grid(), dug.rules()));
    editor.run_and_settle(&[Command::View3d, Command::Overlay(Some(Overlay::Changes))]);
    let [preview, picture] = export_picture(&mut editor, &path);
    assert!(preview == picture);
    compare_with(&mut editor, dug);
    assert!(export_again(&mut editor, &path) != picture);
}

#[test]
fn after_a_step_a_picture_in_3d_has_that_beat_at_rest_with_full_or_reduced_motion() {
    let folder = tempfile::tempdir().unwrap();
    for reduces_motion in [true, false] {
        let path = folder.path().join(format!("{reduces_motion}.png"));
        let mut editor = editor_with_collapse();
        if reduces_motion {
            editor.run_and_settle(&[Command::ReduceMotion]);
        }
        editor.run_and_settle(&[Command::View3d]);
        editor.tab_mut().siege.preview.playback.step_to(3);
        editor.settle();
        let timeline = editor.tab().siege.timeline().clone();
        assert_eq!(timeline.losses().fallen, 3);
        let [_, picture] = export_picture(&mut editor, &path);

        editor.tab_mut().document.apply("Skip the siege", timeline.map().clone(), Plan::default());
        assert!(export_again(&mut editor, &path) == picture, "with reduces_motion: {reduces_motion}");
    }
}
