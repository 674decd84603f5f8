//! Painting and erasing regions, and their outlines.

use super::prelude::*;

fn editor_with_keep() -> Editor {
    let mut editor = editor_on_l1(Grid::new(20, 16, Layout::OddR, Wrap::None).unwrap());
    editor.choose_ink(Ink::Region(Id::NONE));
    assert!(matches!(editor.dialogs.pop(), Some(Dialog::Prompt(TextPrompt::NewRegionName, _))));
    editor.take_answer(TextPrompt::NewRegionName, "The Keep");
    editor
}

fn keep(editor: &Editor) -> Vec<(u32, u32)> {
    editor.map().region(&"the_keep".into()).unwrap().hexes.iter().map(|at| (*at).into()).collect()
}

#[test]
fn a_region_is_painted_and_erased_in_single_steps_and_the_ground_stays() {
    let mut editor = editor_with_keep();
    editor.drag(&[(5, 3), (2, 3)]);
    assert_eq!((keep(&editor), editor.undo_steps()), (vec![(2, 3), (3, 3), (4, 3), (5, 3)], 2));
    editor.click((3, 3));
    assert_eq!(editor.undo_steps(), 2);
    let outlined =
        |editor: &Editor| editor.tab().outlines.for_map(editor.map()).unwrap().on_layer(&"l1".into()).len();
    assert_eq!((outlined(&editor), editor.hollows().len()), (4, 0));

    editor.choose_ink(state("raw_cavern"));
    editor.drag(&[(2, 3), (5, 3)]);
    editor.choose_ink(Ink::Region("the_keep".into()));
    editor.run(Command::Tool(Tool::Eraser));
    editor.click((2, 3));
    assert_eq!(
        (keep(&editor), editor.hollows().len(), outlined(&editor)),
        (vec![(3, 3), (4, 3), (5, 3)], 4, 3)
    );

    editor.choose_tool_and_ink(Tool::Eraser, state("raw_cavern"));
    editor.click((3, 3));
    assert_eq!((keep(&editor).len(), editor.hollows().len()), (3, 3));
    editor.tools.options.eraser.target = EraseTarget::Regions;
    editor.drag(&[(3, 3), (5, 3)]);
    assert_eq!((keep(&editor).len(), editor.hollows().len()), (0, 3));
    editor.run(Command::Undo);
    assert_eq!(keep(&editor).len(), 3);
}

#[test]
fn a_fill_stops_at_the_regions_own_hexes_and_a_filter_keeps_the_brush_inside_it() {
    let mut editor = editor_with_keep();
    editor.drag(&[(0, 2), (19, 2)]);
    editor.run(Command::Tool(Tool::Fill));
    editor.click((4, 0));
    assert_eq!(keep(&editor).len(), 3 * 20);
    editor.tools.settings.filter = Some(Filter { only_on: true, ink: Ink::Region("the_keep".into()) });
    editor.choose_tool_and_ink(Tool::Brush, state("raw_cavern"));
    editor.drag(&[(4, 0), (4, 10)]);
    assert_eq!(editor.hollows().iter().map(|at| at.row).collect::<Vec<_>>(), [0, 1, 2]);
}

#[test]
fn a_region_is_in_hand_only_on_its_layer_and_obeys_symmetry_and_locks() {
    let mut editor = editor_with_keep();
    let ink = Ink::Region("the_keep".into());
    assert!(editor.tools.ink(editor.map(), L1) == ink && editor.tools.ink(editor.map(), L2) != ink);
    let is_offered = |layer| palette(editor.map(), layer).iter().any(|section| section.inks.contains(&ink));
    assert_eq!([L1, L2].map(is_offered), [true, false]);
    editor.run(Command::Symmetry(Symmetry::BothMirrors));
    editor.click((4, 3));
    assert_eq!(keep(&editor).len(), 4);

    editor.choose(ChosenItem::Region("the_keep".into()));
    editor.choose_ink(ink);
    editor.click((6, 5));
    assert_eq!(keep(&editor).len(), 8, "the selection that choosing the region made is in the way");
    editor.run(Command::LockLayer);
    editor.click((2, 5));
    assert_eq!(keep(&editor).len(), 8);
}

#[test]
fn a_region_stays_in_hand_when_its_id_changes() {
    let mut editor = editor_with_keep();
    crate::editor::actions::renaming::rename_chosen(&mut editor, &"hold".into());
    editor.click((3, 3));
    assert_eq!((editor.map().region(&"hold".into()).unwrap().hexes.len(), editor.hollows().len()), (1, 0));
}

#[test]
fn the_region_of_a_generated_name_is_outlined_only_while_it_is_chosen() {
    let mut editor = editor_on_l1(Grid::default());
    editor.run_and_settle(&[Command::Workspace(Workspace::Generate), Command::Apply]);
    let outlined = |editor: &Editor| editor.tab().outlines.for_map(editor.map()).unwrap().regions.len();
    let regions = &editor.map().metadata().regions;
    let first = regions[0].id.clone();
    assert!(regions.len() > 1 && outlined(&editor) == 0);
    editor.tab_mut().set_chosen(Some(ChosenItem::Region(first)));
    editor.settle();
    assert_eq!(outlined(&editor), 1);
}
