//! Selections, the clipboard, stamps and resizing.

use super::*;
use crate::map::LayerIndex;
use crate::siege::Target;
use crate::survey::networks;

const CLOCKWISE: Command = Command::Turn(Turning::Clockwise);
/// No two of its distances are alike, and it has no symmetry.
const SHAPE: [Hex; 4] = [Hex::new(0, 0), Hex::new(1, 0), Hex::new(1, 2), Hex::new(-3, 2)];
const MARKS: [&str; 4] = ["cracked", "rubble", "finished_cavern", "void"];

impl Editor {
    /// Paints the shape about a hex, and selects it.
    fn draw_shape(&mut self, at: (u32, u32)) {
        let hexes = SHAPE.map(|offset| self.map().grid().coord(self.hex(at) + offset).unwrap().into());
        for (at, mark) in hexes.into_iter().zip(MARKS) {
            self.hold(Tool::Brush, state(mark));
            self.dab(at);
        }
        hexes.into_iter().for_each(|at| _ = self.use_tool(Tool::Rectangle, SHIFT, &[at]));
    }

    fn marks(&self) -> [Coord; 4] {
        MARKS.map(|mark| *self.hexes_with(&state(mark)).first().unwrap())
    }

    fn distances(&self) -> Vec<u32> {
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
            let mut editor = on_l1(grid);
            editor.draw_shape(from);
            editor.drag(&[from, (11, 12), to]);
            assert_eq!(
                (editor.marks()[0], editor.distances()),
                (to.into(), expected.clone()),
                "moved on {grid:?}"
            );
            for turn in turns {
                editor.perform(&[turn]);
                assert_eq!(
                    (editor.selected(), editor.distances()),
                    (editor.marks().into(), expected.clone()),
                    "{turn:?} on {grid:?}"
                );
            }
            editor.perform(&[Command::Cut, Command::Paste]);
            for turn in turns {
                editor.perform(&[turn]);
                editor.dab(from);
                assert_eq!(editor.distances(), expected, "pasted on {grid:?}");
                editor.perform(&[Command::Undo]);
            }
        }
    }
}

#[test]
fn six_turns_give_the_original_of_a_selection_and_of_a_stamp() {
    for (grid, row) in every_grid(24, 24).zip([10, 11].into_iter().cycle()) {
        let mut editor = on_l1(grid);
        editor.draw_shape((10, row));
        let original = editor.bytes();
        editor.perform(&[CLOCKWISE]);
        assert_ne!(editor.bytes(), original);
        editor.perform(&[CLOCKWISE; 5]);
        assert_eq!(editor.bytes(), original, "{grid:?}");
        editor.perform(&[Command::Cut, Command::Paste]);
        let [plain, turned] = [0, 6].map(|turns| {
            editor.perform(&vec![CLOCKWISE; turns]);
            editor.dab((12, 12));
            (editor.marks(), editor.run(Command::Undo)).0
        });
        assert_eq!(plain, turned);
    }
}

#[test]
fn each_way_of_selecting_takes_its_hexes_and_the_keys_combine_them() {
    for layout in Layout::ALL {
        let mut editor = on_l1(Grid::new(30, 30, layout, Wrap::None).unwrap());
        editor.drag(
            &[(2, 2), (2, 6)]
                .map(|(column, row)| if layout.is_pointy() { (row, column) } else { (column, row) }),
        );
        editor.dab((20, 20));
        editor.choose_ink(terrain("lava_tube"));
        editor.dab((2, 2));
        let along = if layout.is_pointy() { (4, 2) } else { (2, 4) };
        let [plain, subtract, both] =
            [(false, false), (false, true), (true, true)].map(|(shift, control)| HeldKeys { shift, control });
        assert_eq!(
            [Tool::Wand, Tool::Same, Tool::WholeNetwork].map(|tool| editor.use_tool(tool, plain, &[along])),
            [4, 5, 5]
        );
        let corners = Hex::NEIGHBORS_COORDS
            .map(|step| editor.map().grid().coord(editor.hex((15, 15)) + step * 4).unwrap().into());
        assert_eq!(editor.use_tool(Tool::Lasso, plain, &corners), 61);
        let rectangles = [
            (plain, (0, 0), (3, 3)),
            (SHIFT, (2, 2), (5, 5)),
            (subtract, (0, 0), (0, 9)),
            (both, (0, 0), (9, 2)),
            (plain, (9, 9), (9, 9)),
        ];
        assert_eq!(
            rectangles.map(|(held, from, to)| editor.use_tool(Tool::Rectangle, held, &[from, to])),
            [16, 28, 24, 11, 0]
        );
        editor.use_tool(Tool::Rectangle, SHIFT, &[(1, 1)]);
        editor.run(Command::InvertSelection);
        assert_eq!((editor.selected().len(), editor.steps()), (899, 3));
    }
}

#[test]
fn a_region_through_all_layers_moves_by_one_hex_onto_itself_in_one_step() {
    let mut editor = ironhold();
    let (before, bytes) = (editor.map().clone(), editor.bytes());
    editor.run(Command::ThroughAll);
    editor.use_tool(Tool::Rectangle, HeldKeys::default(), &[(10, 3), (21, 16)]);
    let selected = editor.selected();
    editor.drag(&[(15, 10), (16, 10)]);
    let (after, moved) = (editor.map(), |at: &Coord| Coord::new(at.column + 1, at.row));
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
                .map(|it| crate::map::Object { at: Coord::default(), ..(**it).clone() })
                .collect::<Vec<_>>()
        };
        assert_eq!(objects(&before, *at), objects(after, moved(at)), "{at}");
    }
    assert_eq!(
        (after.metadata().regions[0].hexes.as_slice(), editor.steps()),
        (&[Coord::new(18, 13)][..], 1)
    );
    editor.run(Command::Undo);
    assert!(editor.bytes() == bytes && editor.selected() == selected);
}

#[test]
fn the_clipboards_text_carries_a_piece_to_another_window_with_its_objects() {
    for layout in Layout::ALL {
        let mut source = ironhold();
        source.run(Command::ThroughAll);
        source.use_tool(Tool::Lasso, HeldKeys::default(), &[(11, 3), (21, 3), (20, 15), (12, 16)]);
        source.perform(&[Command::Copy]);
        let mut other = on_l1(Grid::new(60, 40, layout, Wrap::None).unwrap());
        other.add_players(&["elves"]);
        other.paste_text(&source.take_clipboard_text().unwrap().replace('\n', "\r\n"));
        // The second copy takes the start away from the first, and so needs a second click.
        for at in [(15, 15), (45, 20), (45, 20)] {
            other.dab(at);
        }
        let (map, selected) = (source.map(), source.selected());
        for floor in map.floors() {
            let hollow = selected.iter().filter(|at| map.hex(floor, **at).hollow).count();
            assert_eq!(networks(other.map(), floor).iter().sum::<usize>(), 2 * hollow);
        }
        let count = |map: &Map, class| {
            map.objects
                .iter()
                .filter(|it| it.class == class && (map.grid().width() == 60 || selected.contains(&it.at)))
                .count()
        };
        for class in [Class::Building, Class::Unit, Class::Connection, Class::City] {
            assert_eq!(count(other.map(), class), 2 * count(map, class), "{class:?}");
        }
        let text = String::from_utf8(other.bytes()).unwrap();
        assert!(
            !text.contains("dwarves") && crate::file::parse_map(&text, Syntax::Ron, other.rules()).is_ok()
        );
        other.paste_text("a shopping list");
        assert!(other.notice.unwrap().is_warning);
    }
}

#[test]
fn the_frozen_format_1_stamp_has_its_shape_and_its_layer() {
    let mut editor = on_l1(Grid::default());
    editor.open(&Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/frozen/format-1.stamp.ron"));
    editor.settle();
    editor.dab((10, 10));
    assert_eq!(editor.hollows(), [9, 10, 11].map(|column| Coord::new(column, 10)).into());
}

#[test]
fn growing_any_side_keeps_every_network_and_moves_every_object_and_target() {
    for (layout, side, by) in Layout::ALL
        .into_iter()
        .flat_map(|layout| (0..8).map(move |case| (layout, case / 2, case as i32 % 2 + 1)))
    {
        let mut editor = on_l1(Grid::new(30, 24, layout, Wrap::None).unwrap());
        editor.hold(Tool::Scatter, state("raw_cavern"));
        (editor.tools.settings.radius, editor.tools.options.scatter.density) = (30, 0.4);
        editor.dab((15, 12));
        editor.hold(Tool::Brush, Ink::Object(Class::Unit, "scout".into()));
        editor.dab((7, 9));
        editor.run(Command::Workspace(Workspace::Siege));
        editor.click_preview(Coord::new(7, 9));
        let (sizes, mut reshape) = (networks(editor.map(), L1), Reshape::none(editor.map().grid()));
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
        let mut editor = on_l1(grid);
        editor.draw_shape((10, 8));
        let distances = editor.distances();
        editor.reshape(Reshape { shift: [3, 5], ..Reshape::none(grid) });
        assert_eq!((editor.marks()[0], editor.distances()), (Coord::new(1, 3), distances));
        editor.reshape(Reshape { margins: [1, 1, 0, 0], ..Reshape::none(grid) });
        assert!(editor.notice.unwrap().text.contains("needs an even"));
    }
    let mut editor = ironhold();
    let bytes = editor.bytes();
    editor.reshape(Reshape { margins: [0, 0, 0, -5], ..Reshape::none(editor.map().grid()) });
    assert!(editor.notice.as_ref().unwrap().text.contains("Bombard at (16, 19) on Surface"));
    editor.run(Command::Undo);
    assert_eq!(editor.bytes(), bytes);
}

#[test]
fn a_move_spares_labels_and_the_shafts_of_a_locked_layer_and_tells_what_it_pushes_off_the_map() {
    let mut editor = ironhold();
    let on_l1 = |editor: &Editor| {
        editor.map().objects.iter().filter(|it| editor.map().touches(it, L1)).cloned().collect::<Vec<_>>()
    };
    let before = on_l1(&editor);
    editor.perform(&[Command::LockLayer, Command::ThroughAll]);
    editor.use_tool(Tool::Rectangle, HeldKeys::default(), &[(10, 3), (21, 16)]);
    editor.drag(&[(15, 10), (15, 14)]);
    assert!(on_l1(&editor) == before && editor.notice.is_some());

    editor.perform(&[Command::Undo, Command::LockLayer, Command::SelectNone]);
    editor.use_tool(Tool::Rectangle, HeldKeys::default(), &[(14, 11), (18, 15)]);
    editor.drag(&[(16, 13), (21, 13)]);
    assert!(editor.map().objects.at(Coord::new(21, 13)).iter().any(|it| it.name == "Great Hall"));
    editor.drag(&[(21, 13), (29, 13)]);
    assert!(editor.notice.unwrap().text.starts_with("10 hexes went off the map"));
}

#[test]
fn an_object_on_a_locked_layer_is_not_deleted() {
    let mut editor = ironhold();
    let hall = editor.map().objects.iter().find(|it| it.name == "Great Hall").cloned().unwrap();
    editor.select_layer(editor.map().layer_index(&hall.layer).unwrap());
    for is_locked in [true, false] {
        editor.perform(&[Command::LockLayer]);
        editor.tab_mut().paint.chosen = Some(ChosenItem::Object(Arc::clone(&hall)));
        editor.perform(&[Command::Delete]);
        assert_eq!(editor.map().objects.at(hall.at).contains(&hall), is_locked);
    }
}
