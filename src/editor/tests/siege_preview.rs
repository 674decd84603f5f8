//! The siege preview plays the plan on a copy of the map.

use super::prelude::*;
use crate::siege::Rolls;

#[test]
fn the_preview_works_on_a_copy_and_applying_it_is_one_step() {
    let mut editor = editor();
    editor.run(Command::Layer("l1"));
    editor.tools.settings.radius = 1;
    editor.click((5, 5));
    let carved = editor.map_bytes();
    editor.run(Command::Workspace(Workspace::Siege));
    editor.tab_mut().document.edit_plan("Force the rolls", |plan| plan.rolls = Rolls::Always);
    editor.click_preview(Coord::new(5, 5));
    editor.settle();
    assert_eq!((editor.tab().siege.timeline().losses().fallen, editor.map_bytes() == carved), (7, true));

    // In the middle of a stroke, the preview already has the wider hall.
    editor.tools.settings.radius = 2;
    editor.point(PointerEvent::Press(editor.hex((5, 5)), HeldKeys::default()));
    editor.settle();
    assert_eq!(editor.tab().siege.timeline().losses().fallen, 19);
    editor.run(Command::Cancel);
    editor.settle();

    editor.run(Command::Apply);
    let document = &editor.tab().document;
    assert!(document.map().hex(L1, Coord::new(4, 5)).void && document.plan().steps.is_empty());
    editor.run(Command::Undo);
    assert_eq!((editor.map_bytes() == carved, editor.tab().document.plan().steps.len()), (true, 1));
}
