//! Every tool paints, picks, selects and moves the planes that mods add.

use super::prelude::*;
use crate::map::{plane_value, rules_with_planes};

fn editor_with_planes() -> Editor {
    let mut editor = Editor::new(rules_with_planes(), None, Arc::new(|| ()));
    editor.dialogs.clear();
    editor.new_map(Grid::new(12, 8, Layout::OddR, Wrap::None).unwrap());
    editor
}

fn danger(value: &str) -> Ink {
    Ink::Custom("danger".into(), plane_value(value))
}

fn hexes(places: &[(u32, u32)]) -> BTreeSet<Coord> {
    places.iter().map(|at| Coord::from(*at)).collect()
}

#[test]
fn each_tool_with_an_ink_paints_a_mods_plane_where_it_would_paint_territory() {
    for tool in Tool::ALL.iter().copied().filter(|tool| tool.info().uses_ink()) {
        let [territory, dangerous] = [Ink::Value(Plane::Owner, "a".into()), danger("3")].map(|ink| {
            let mut editor = editor_with_planes();
            editor.add_players(&["a"]);
            editor.choose_tool_and_ink(tool, ink.clone());
            editor.drag(&[(2, 2), (8, 5)]);
            editor.commit_gesture();
            editor.hexes_with(&ink)
        });
        assert!(!dangerous.is_empty() && dangerous == territory, "{tool:?}");
    }
}

#[test]
fn a_planes_ink_shows_its_overlay_and_obeys_filters_locks_and_undo() {
    let mut editor = editor_with_planes();
    editor.choose_ink(danger("3"));
    assert_eq!(editor.tab().shown_plane(), Some(&"danger".into()));
    editor.drag(&[(2, 2), (3, 2)]);
    editor.tools.settings.filter = Some(Filter { only_on: false, ink: danger("3") });
    editor.choose_ink(danger("5"));
    editor.drag(&[(2, 2), (4, 2)]);
    assert_eq!(editor.hexes_with(&danger("5")), hexes(&[(4, 2)]));

    editor.tab_mut().view.toggle_locked("surface".into());
    editor.click((7, 7));
    editor.edit("Erase", |map| map.paint_custom(TOP, &"danger".into(), [Coord::new(4, 2)], None));
    assert_eq!(editor.hexes_with(&danger("5")), hexes(&[(4, 2)]));
    editor.run(Command::Undo);
    assert_eq!(editor.hexes_with(&danger("5")), hexes(&[]));

    editor.choose_ink(terrain("hills"));
    assert_eq!(editor.tab().shown_plane(), None);
    editor.choose_ink(danger("6"));
    assert_eq!(editor.tools.ink(editor.map(), TOP).custom_plane(), None);
}

#[test]
fn the_picker_the_wand_and_the_eraser_work_on_the_plane_that_is_shown() {
    let mut editor = editor_with_planes();
    editor.choose_ink(terrain("hills"));
    editor.click((3, 2));
    editor.choose_ink(danger("2"));
    editor.drag(&[(2, 2), (4, 2)]);
    editor.click((9, 6));
    editor.choose_ink(danger("0"));
    editor.point(PointerEvent::Pick(editor.hex((3, 2))));
    editor.point(PointerEvent::Release);
    assert_eq!(editor.tools.ink(editor.map(), TOP), danger("2"));
    assert_eq!(editor.select_with(Tool::Wand, HeldKeys::default(), &[(2, 2)]), 3);
    assert_eq!(editor.select_with(Tool::Same, HeldKeys::default(), &[(2, 2)]), 4);

    editor.run(Command::Tool(Tool::Eraser));
    editor.click((2, 2));
    editor.tools.options.eraser.target = EraseTarget::CustomPlane("danger".into());
    editor.click((3, 2));
    assert_eq!(editor.hexes_with(&danger("2")), hexes(&[(4, 2), (9, 6)]));
    assert_eq!(editor.hexes_with(&terrain("hills")), hexes(&[(3, 2)]));
}

#[test]
fn a_moved_or_pasted_selection_takes_its_planes_along_and_replaces_those_under_it() {
    let mut editor = editor_with_planes();
    let spawn = Ink::Custom("zone".into(), plane_value("spawn"));
    editor.choose_ink(spawn.clone());
    editor.click((2, 2));
    editor.choose_ink(danger("4"));
    editor.drag(&[(2, 4), (5, 4)]);
    editor.select_with(Tool::Rectangle, HeldKeys::default(), &[(2, 2), (4, 2)]);
    editor.drag(&[(3, 2), (3, 4)]);
    assert_eq!(editor.hexes_with(&spawn), hexes(&[(2, 4)]));
    assert_eq!(editor.hexes_with(&danger("4")), hexes(&[(5, 4)]));

    let stamp = crate::map::Stamp::copy_from(editor.map(), vec![TOP], editor.tab().document.selection());
    let mut text = Vec::new();
    crate::file::write_map(&stamp.unwrap().to_map().unwrap(), Syntax::Ron, &mut text).unwrap();
    editor.request(ToolRequest::PasteText(String::from_utf8(text).unwrap()));
    editor.settle();
    editor.click((8, 6));
    assert_eq!(editor.hexes_with(&spawn), hexes(&[(2, 4), (7, 6)]));
}
