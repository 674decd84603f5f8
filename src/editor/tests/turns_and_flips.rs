//! Turns and flips that add up to nothing move nothing.

use proptest::prelude::*;

use super::prelude::*;
use crate::grid::tests::seeded;

const CLOCKWISE: Command = Command::Turn(Turning::Clockwise);
const ANTICLOCKWISE: Command = Command::Turn(Turning::Anticlockwise);
const ACROSS: Command = Command::Turn(Turning::LeftToRight);
const DOWN: Command = Command::Turn(Turning::TopToBottom);
const ROUND_TRIPS: [&[Command]; 6] = [
    &[ACROSS; 2],
    &[DOWN; 2],
    &[CLOCKWISE; 6],
    &[ANTICLOCKWISE; 6],
    &[CLOCKWISE, ANTICLOCKWISE],
    &[ACROSS, DOWN, CLOCKWISE, CLOCKWISE, CLOCKWISE],
];
const STATES: [&str; 4] = ["cracked", "rubble", "finished_cavern", "void"];

fn grids() -> impl Strategy<Value = Grid> {
    proptest::sample::select(every_grid(24, 24).collect::<Vec<_>>())
}

/// Up to six hexes, each so many columns and rows from a corner, and all within `side` of it.
fn shapes(side: u32) -> impl Strategy<Value = BTreeSet<(u32, u32)>> {
    proptest::collection::btree_set((0..side, 0..side), 1..=6)
}

impl Editor {
    /// Paints the hexes with different states, and adds them to the selection.
    fn paint_and_select(&mut self, hexes: impl Iterator<Item = (u32, u32)> + Clone) {
        for (at, id) in hexes.clone().zip(STATES.into_iter().cycle()) {
            self.choose_tool_and_ink(Tool::Brush, state(id));
            self.click(at);
        }
        self.run(Command::Tool(Tool::Rectangle));
        for at in hexes {
            self.drag_holding(SHIFT, &[at]);
        }
    }

    fn map_and_selection(&self) -> (String, Vec<Coord>) {
        (String::from_utf8(self.map_bytes()).unwrap(), self.tab().document.selection().iter().collect())
    }
}

proptest! {
    #![proptest_config(seeded(48))]

    /// An edit between the turns keeps them from being joined into one series.
    #[test]
    fn separate_turns_bring_a_selection_back(grid in grids(), shape in shapes(4), corner in (9..11_u32, 9..11_u32)) {
        let mut editor = editor_on_l1(grid);
        editor.paint_and_select(shape.iter().map(|(column, row)| (corner.0 + column, corner.1 + row)));
        let original = editor.map_and_selection();
        for turns in ROUND_TRIPS {
            for turn in turns {
                editor.run_and_settle(&[*turn]);
                editor.edit("Rename", |map| map.metadata_mut().name.push('x'));
                editor.edit("Rename", |map| { map.metadata_mut().name.pop(); });
            }
            prop_assert_eq!(&editor.map_and_selection(), &original, "{:?}", turns);
        }
    }

    #[test]
    fn a_stamp_lands_on_the_same_hexes_after_a_round_trip(grid in grids(), shape in shapes(4)) {
        let mut editor = editor_on_l1(grid);
        editor.paint_and_select(shape.iter().map(|(column, row)| (3 + column, 3 + row)));
        editor.run_and_settle(&[Command::Cut, Command::Paste]);
        let mut stamp_after = |turns: &[Command]| {
            editor.run_and_settle(turns);
            editor.click((14, 15));
            let bytes = editor.map_bytes();
            editor.run(Command::Undo);
            bytes
        };
        let plain = stamp_after(&[]);
        for turns in ROUND_TRIPS {
            prop_assert!(stamp_after(turns) == plain, "{:?}", turns);
        }
    }

    /// The shape may be as wide as the map, so it is turned over other caves, across seams and off the edge.
    #[test]
    fn turns_in_a_row_leave_the_whole_map_as_it_was(grid in grids(), shape in shapes(24), is_mirrored: bool) {
        let mut editor = editor_on_l1(grid);
        editor.choose_tool_and_ink(Tool::Fill, state("raw_cavern"));
        editor.click((0, 0));
        if is_mirrored {
            editor.run(Command::Symmetry(Symmetry::LeftRight));
        }
        editor.paint_and_select(shape.iter().copied());
        let original = editor.map_and_selection();
        for turns in ROUND_TRIPS {
            for turn in turns {
                editor.run(*turn);
                editor.settle();
            }
            prop_assert_eq!(&editor.map_and_selection(), &original, "{:?}", turns);
        }
    }
}

#[test]
fn a_flipped_pair_swaps_places() {
    let mut editor = editor_on_l1(Grid::new(20, 14, Layout::OddR, Wrap::None).unwrap());
    editor.paint_and_select([(9, 6), (10, 6)].into_iter());
    editor.run_and_settle(&[ACROSS]);
    assert_eq!(editor.hexes_with(&state(STATES[0])), [Coord::new(10, 6)].into());
    assert_eq!(editor.hexes_with(&state(STATES[1])), [Coord::new(9, 6)].into());
}
