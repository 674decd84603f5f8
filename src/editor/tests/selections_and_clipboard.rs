//! Selecting hexes, and moving, copying and pasting them.

use super::prelude::*;
use crate::map::Paint;

const CLOCKWISE: Command = Command::Turn(Turning::Clockwise);
/// A shape with no symmetry, in which no two distances are alike.
const SHAPE: [Hex; 4] = [Hex::new(0, 0), Hex::new(1, 0), Hex::new(1, 2), Hex::new(-3, 2)];
const MARKS: [&str; 4] = ["cracked", "rubble", "finished_cavern", "void"];

impl Editor {
    /// Paints the shape about a hex, and selects object.
    pub(super) fn draw_shape(&mut self, at: (u32, u32)) {
        let hexes = SHAPE.map(|offset| self.map().grid().coord(self.hex(at) + offset).unwrap().into());
        for (at, mark) in hexes.into_iter().zip(MARKS) {
            self.choose_tool_and_ink(Tool::Brush, state(mark));
            self.click(at);
        }
        for at in hexes {
            self.select_with(Tool::Rectangle, SHIFT, &[at]);
        }
    }

    pub(super) fn marks(&self) -> [Coord; 4] {
        MARKS.map(|mark| *self.hexes_with(&state(mark)).first().unwrap())
    }

    pub(super) fn distances(&self) -> Vec<u32> {
        let marks = self.marks();
        marks.iter().flat_map(|from| marks.map(|to| self.map().grid().distance(*from, to))).collect()
    }
}

#[test]
fn paste_move_turn_and_flip_keep_all_distances_from_and_to_both_parities_and_over_seams() {
    let turns = [
        CLOCKWISE,
        Command::Turn(Turning::LeftToRight),
        Command::Turn(Turning::Anticlockwise),
        Command::Turn(Turning::TopToBottom),
    ];
    let expected: Vec<_> =
        SHAPE.iter().flat_map(|from| SHAPE.map(|to| from.unsigned_distance_to(to))).collect();
    for grid in every_grid(24, 24) {
        let places = if grid.wrap() == Wrap::Both { [(0, 23), (23, 0)] } else { [(8, 8), (13, 13)] };
        for (from, to) in places.into_iter().flat_map(|from| places.map(|to| (from, to))) {
            let mut editor = editor_on_l1(grid);
            editor.draw_shape(from);
            editor.drag(&[from, (11, 12), to]);
            assert_eq!(
                (editor.marks()[0], editor.distances()),
                (to.into(), expected.clone()),
                "moved on {grid:?}"
            );
            for turn in turns {
                editor.run_and_settle(&[turn]);
                assert_eq!(
                    (editor.selected(), editor.distances()),
                    (editor.marks().into(), expected.clone()),
                    "{turn:?} on {grid:?}"
                );
            }
            editor.run_and_settle(&[Command::Cut, Command::Paste]);
            for turn in turns {
                editor.run_and_settle(&[turn]);
                editor.click(from);
                assert_eq!(editor.distances(), expected, "pasted on {grid:?}");
                editor.run_and_settle(&[Command::Undo]);
            }
        }
    }
}

#[test]
fn six_turns_give_the_original_of_a_selection_and_of_a_stamp() {
    for (grid, row) in every_grid(24, 24).zip([10, 11].into_iter().cycle()) {
        let mut editor = editor_on_l1(grid);
        editor.draw_shape((10, row));
        let original = editor.map_bytes();
        editor.run_and_settle(&[CLOCKWISE]);
        assert_ne!(editor.map_bytes(), original);
        editor.run_and_settle(&[CLOCKWISE; 5]);
        assert_eq!(editor.map_bytes(), original, "{grid:?}");
        editor.run_and_settle(&[Command::Cut, Command::Paste]);
        let [plain, turned] = [0, 6].map(|turns| {
            editor.run_and_settle(&vec![CLOCKWISE; turns]);
            editor.click((12, 12));
            let marks = editor.marks();
            editor.run(Command::Undo);
            marks
        });
        assert_eq!(plain, turned);
    }
}

#[test]
fn each_way_of_selecting_takes_its_hexes_and_the_keys_combine_them() {
    for layout in Layout::ALL {
        let mut editor = editor_on_l1(Grid::new(30, 30, layout, Wrap::None).unwrap());
        editor.drag(
            &[(2, 2), (2, 6)]
                .map(|(column, row)| if layout.is_pointy() { (row, column) } else { (column, row) }),
        );
        editor.click((20, 20));
        editor.choose_ink(terrain("lava_tube"));
        editor.click((2, 2));
        let along = if layout.is_pointy() { (4, 2) } else { (2, 4) };
        let [plain, subtract, both] =
            [(false, false), (false, true), (true, true)].map(|(shift, control)| HeldKeys { shift, control });
        assert_eq!(
            [Tool::Wand, Tool::Same, Tool::WholeNetwork].map(|tool| editor.select_with(
                tool,
                plain,
                &[along]
            )),
            [4, 5, 5]
        );
        let corners = Hex::NEIGHBORS_COORDS
            .map(|step| editor.map().grid().coord(editor.hex((15, 15)) + step * 4).unwrap().into());
        assert_eq!(editor.select_with(Tool::Lasso, plain, &corners), 61);
        let rectangles = [
            (plain, (0, 0), (3, 3)),
            (SHIFT, (2, 2), (5, 5)),
            (subtract, (0, 0), (0, 9)),
            (both, (0, 0), (9, 2)),
            (plain, (9, 9), (9, 9)),
        ];
        assert_eq!(
            rectangles.map(|(held, from, to)| editor.select_with(Tool::Rectangle, held, &[from, to])),
            [16, 28, 24, 11, 0]
        );
        editor.select_with(Tool::Rectangle, SHIFT, &[(1, 1)]);
        editor.run(Command::InvertSelection);
        assert_eq!((editor.selected().len(), editor.undo_steps()), (899, 3));
    }
}

#[test]
fn a_region_through_all_layers_moves_by_one_hex_onto_itself_in_one_step() {
    let mut editor = ironhold();
    let before = editor.map().clone();
    let bytes = editor.map_bytes();
    editor.run(Command::ThroughAll);
    editor.select_with(Tool::Rectangle, HeldKeys::default(), &[(10, 3), (21, 16)]);
    let selected = editor.selected();
    editor.drag(&[(15, 10), (16, 10)]);
    let after = editor.map();
    let moved = |at: &Coord| Coord::new(at.column + 1, at.row);
    for at in &selected {
        assert!(
            (0..4).all(|layer| before.hex(LayerIndex::new(layer), *at).content
                == after.hex(LayerIndex::new(layer), moved(at)).content),
            "{at}"
        );
        let objects = |map: &Map, at| {
            map.objects
                .at(at)
                .iter()
                .map(|object| Object { at: Coord::default(), ..(**object).clone() })
                .collect::<Vec<_>>()
        };
        assert_eq!(objects(&before, *at), objects(after, moved(at)), "{at}");
    }
    assert_eq!(
        (after.metadata().regions[0].hexes.as_slice(), editor.undo_steps()),
        (&[Coord::new(18, 13)][..], 1)
    );
    editor.run(Command::Undo);
    assert!(editor.map_bytes() == bytes && editor.selected() == selected);
}

#[test]
fn the_clipboards_text_carries_a_piece_to_another_window_with_its_objects() {
    for layout in Layout::ALL {
        let mut source = ironhold();
        source.run(Command::ThroughAll);
        source.select_with(Tool::Lasso, HeldKeys::default(), &[(11, 3), (21, 3), (20, 15), (12, 16)]);
        source.run_and_settle(&[Command::Copy]);
        let mut other = editor_on_l1(Grid::new(60, 40, layout, Wrap::None).unwrap());
        other.add_players(&["elves"]);
        other.paste_text(&source.take_clipboard_text().unwrap().replace('\n', "\r\n"));
        // The second copy takes the start away from the first, and so needs a second click.
        for at in [(15, 15), (45, 20), (45, 20)] {
            other.click(at);
        }
        let map = source.map();
        let selected = source.selected();
        for floor in map.floors() {
            let hollow = selected.iter().filter(|at| map.hex(floor, **at).hollow).count();
            assert_eq!(networks(other.map(), floor).iter().sum::<usize>(), 2 * hollow);
        }
        let count = |map: &Map, class| {
            map.objects
                .iter()
                .filter(|object| {
                    object.class == class && (map.grid().width() == 60 || selected.contains(&object.at))
                })
                .count()
        };
        for class in [Class::Building, Class::Unit, Class::Connection, Class::City] {
            assert_eq!(count(other.map(), class), 2 * count(map, class), "{class:?}");
        }
        let text = String::from_utf8(other.map_bytes()).unwrap();
        assert!(
            !text.contains("dwarves") && crate::file::parse_map(&text, Syntax::Ron, other.rules()).is_ok()
        );
        other.paste_text("a shopping list");
        assert!(other.notice.unwrap().is_warning);
    }
}

#[test]
fn the_frozen_format_1_stamp_has_its_shape_and_its_layer() {
    let mut editor = editor_on_l1(Grid::default());
    editor.open(&Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/frozen/format-1.stamp.ron"));
    editor.settle();
    editor.click((10, 10));
    assert_eq!(editor.hollows(), [9, 10, 11].map(|column| Coord::new(column, 10)).into());
}

#[test]
fn a_chosen_object_is_copied_and_cut_without_its_ground() {
    let mut editor = editor();
    editor.edit("Paint", |map| map.paint(TOP, [Coord::new(3, 3)], &Paint::put(Plane::Terrain, "hills")));
    add_object(&mut editor, Class::Unit, "warrior", "surface", (3, 3));
    editor.run(Command::Tool(Tool::Objects));
    editor.click((3, 3));
    editor.run_and_settle(&[Command::Copy]);
    let text = editor.take_clipboard_text().unwrap();
    editor.run_and_settle(&[Command::Cut, Command::Paste]);
    editor.click((8, 8));
    let units = |editor: &Editor| {
        editor.map().objects.iter().map(|unit| (unit.kind.to_string(), unit.at)).collect::<Vec<_>>()
    };
    assert_eq!(units(&editor), [("warrior".into(), Coord::new(8, 8))]);
    assert_eq!(editor.hexes_with(&terrain("hills")), [Coord::new(3, 3)].into());

    let mut other = editor_on_l1(Grid::default());
    other.click((5, 5));
    other.paste_text(&text);
    other.click((5, 5));
    assert_eq!((units(&other), other.hollows().len()), (vec![("warrior".into(), Coord::new(5, 5))], 1));
    assert_eq!(other.map().objects.at((5, 5).into())[0].layer, "l1");
}
