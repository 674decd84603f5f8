//! Growing, cropping and shifting a map.

use super::prelude::*;
use crate::siege::Target;

#[test]
fn growing_any_side_keeps_every_network_and_moves_every_object_and_target() {
    for (layout, side, by) in Layout::ALL
        .into_iter()
        .flat_map(|layout| (0..8).map(move |case| (layout, case / 2, case as i32 % 2 + 1)))
    {
        let mut editor = editor_on_l1(Grid::new(30, 24, layout, Wrap::None).unwrap());
        editor.choose_tool_and_ink(Tool::Scatter, state("raw_cavern"));
        editor.tools.settings.radius = 30;
        editor.tools.options.scatter.density = 0.4;
        editor.click((15, 12));
        editor.choose_tool_and_ink(Tool::Brush, Ink::Object(Class::Unit, "scout".into()));
        editor.click((7, 9));
        editor.run(Command::Workspace(Workspace::Siege));
        editor.click_preview(Coord::new(7, 9));
        let sizes = networks(editor.map(), L1);
        let mut reshape = Reshape::none(editor.map().grid());
        reshape.margins[side] = by;
        editor.reshape(reshape);
        let at = Coord::new(7 + reshape.margins[0] as u32, 9 + reshape.margins[1] as u32);
        assert_eq!(networks(editor.map(), L1), sizes, "{layout:?} {reshape:?}");
        assert_eq!(
            (editor.map().objects.at(at).len(), &editor.tab().document.plan().steps[0].at),
            (1, &Target::Hex(at))
        );
    }
}

#[test]
fn a_shift_goes_round_a_wrapping_map_and_a_crop_lists_what_it_cuts_off() {
    for grid in every_grid(12, 10).filter(|grid| grid.wrap() == Wrap::Both) {
        let mut editor = editor_on_l1(grid);
        editor.draw_shape((10, 8));
        let distances = editor.distances();
        editor.reshape(Reshape { shift: [3, 5], ..Reshape::none(grid) });
        assert_eq!((editor.marks()[0], editor.distances()), (Coord::new(1, 3), distances));
        editor.reshape(Reshape { margins: [1, 1, 0, 0], ..Reshape::none(grid) });
        assert!(editor.notice.unwrap().text.contains("needs an even"));
    }
    let mut editor = ironhold();
    let bytes = editor.map_bytes();
    editor.reshape(Reshape { margins: [0, 0, 0, -5], ..Reshape::none(editor.map().grid()) });
    assert!(editor.notice.as_ref().unwrap().text.contains("Bombard at (16, 19) on Surface"));
    editor.run(Command::Undo);
    assert_eq!(editor.map_bytes(), bytes);
}
