//! Selecting many objects, and editing them together without their ground.

use proptest::prelude::*;
use proptest::sample::select;

use super::prelude::*;
use crate::grid::tests::seeded;
use crate::map::Paint;

const CONTROL: HeldKeys = HeldKeys { shift: false, control: true };

/// An editor with the object tool in hand, and a scout of player `a` on each of these hexes of the surface. Their ids
/// are `u0`, `u1` and so on.
fn editor_with_scouts(grid: Grid, hexes: &[(u32, u32)]) -> Editor {
    let mut editor = editor();
    editor.new_map(grid);
    editor.add_players(&["a", "b"]);
    let scout = |(number, at): (usize, &(u32, u32))| Object {
        id: Id::new(&format!("u{number}")),
        owner: "a".into(),
        ..Object::new(Class::Unit, "scout".into(), "surface".into(), (*at).into())
    };
    editor.edit("Place", |map| map.add_objects(hexes.iter().enumerate().map(scout).collect()));
    editor.run(Command::Tool(Tool::Objects));
    editor
}

impl Editor {
    fn selected_ids(&self) -> Vec<&str> {
        let mut ids: Vec<_> =
            self.tab().document.selected_objects().iter().map(|unit| unit.id.as_str()).collect();
        ids.sort_unstable();
        ids
    }

    fn unit(&self, id: &str) -> &Object {
        self.map().require_object(Class::Unit, &id.into()).unwrap()
    }

    /// The hex of every object, in reading order.
    fn object_hexes(&self) -> Vec<(u32, u32)> {
        let mut hexes: Vec<_> = self.map().objects.iter().map(|object| object.at).collect();
        hexes.sort_unstable();
        hexes.into_iter().map(Into::into).collect()
    }

    fn change_objects(&mut self, change: ObjectChange) {
        self.request(ObjectRequest::Change(change));
    }
}

#[test]
fn a_marquee_selects_and_shift_adds_and_ctrl_toggles() {
    let mut editor = editor_with_scouts(Grid::default(), &[(2, 2), (4, 3), (9, 3), (12, 8)]);
    let steps = editor.undo_steps();
    editor.drag(&[(5, 4), (1, 1)]);
    assert_eq!(editor.selected_ids(), ["u0", "u1"]);
    editor.drag_holding(SHIFT, &[(12, 8)]);
    assert_eq!(editor.selected_ids(), ["u0", "u1", "u3"]);
    editor.drag_holding(CONTROL, &[(4, 3), (9, 3)]);
    assert_eq!(editor.selected_ids(), ["u0", "u2", "u3"]);
    editor.drag_holding(SHIFT, &[(2, 2), (4, 3)]);
    editor.drag_holding(CONTROL, &[(12, 8)]);
    assert_eq!(editor.selected_ids(), ["u0", "u1", "u2"]);
    editor.run(Command::InvertSelection);
    assert_eq!(editor.selected_ids(), ["u3"]);
    editor.run(Command::SelectAll);
    editor.click((9, 3));
    assert_eq!(editor.selected_ids(), ["u2"]);
    editor.click((20, 20));
    assert_eq!((editor.selected_ids().len(), editor.undo_steps()), (0, steps));
}

#[test]
fn a_marquee_crosses_a_seam() {
    let grid = Grid::new(12, 10, Layout::OddR, Wrap::X).unwrap();
    let mut editor = editor_with_scouts(grid, &[(11, 2), (0, 3), (5, 3)]);
    editor.point(PointerEvent::Press(grid.hex_of_offset([1, 4]), HeldKeys::default()));
    editor.point(PointerEvent::Drag(grid.hex_of_offset([-2, 1])));
    editor.commit_gesture();
    assert_eq!(editor.selected_ids(), ["u0", "u1"]);
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn a_formation_keeps_its_distances_and_its_ground_stays(
        grid in select(every_grid(14, 12).collect::<Vec<_>>()),
        to in (-6..20_i32, -6..18_i32),
    ) {
        let start = [(6, 5), (7, 5), (5, 6), (7, 7)];
        let mut editor = editor_with_scouts(grid, &start);
        editor.edit("Paint", |map| map.paint(TOP, [Coord::new(6, 5)], &Paint::put(Plane::Terrain, "hills")));
        let before = editor.map_bytes();
        let steps = editor.undo_steps();
        let distances = |editor: &Editor| {
            let hexes = ["u0", "u1", "u2", "u3"].map(|id| editor.unit(id).at);
            hexes.map(|one| hexes.map(|other| grid.distance(one, other)))
        };
        let old_distances = distances(&editor);
        editor.run(Command::SelectAll);
        let target = grid.hex_of_offset([to.0, to.1]);
        editor.point(PointerEvent::Press(editor.hex(start[0]), HeldKeys::default()));
        editor.point(PointerEvent::Drag(target));
        editor.commit_gesture();
        prop_assert_eq!(distances(&editor), old_distances);
        prop_assert_eq!(editor.hexes_with(&terrain("hills")), [Coord::new(6, 5)].into());
        let shift = target - editor.hex(start[0]);
        if start.iter().all(|at| grid.coord(editor.hex(*at) + shift).is_some()) {
            prop_assert_eq!(Some(editor.unit("u0").at), grid.coord(target));
        }
        if editor.map_bytes() != before {
            prop_assert_eq!(editor.undo_steps(), steps + 1);
            editor.run(Command::Undo);
        }
        prop_assert!(editor.map_bytes() == before);
        prop_assert_eq!(editor.selected_ids().len(), 4);

        for _ in 0..6 {
            editor.run_and_settle(&[Command::Turn(Turning::Clockwise)]);
            prop_assert_eq!(distances(&editor), old_distances);
        }
        prop_assert!(editor.map_bytes() == before && editor.undo_steps() == steps + 6);
    }
}

#[test]
fn the_arrow_keys_move_the_objects_until_they_meet_the_edge() {
    let mut editor = editor_with_scouts(Grid::default(), &[(1, 2), (3, 2)]);
    assert_eq!(editor.command_in_context(Command::Scroll(-1, 0)), Command::Scroll(-1, 0));
    editor.run(Command::SelectAll);
    let [left, down] = [(-1, 0), (0, 1)].map(|(x, y)| editor.command_in_context(Command::Scroll(x, y)));
    editor.run_and_settle(&[down, down, left, left]);
    assert_eq!(editor.object_hexes(), [(0, 4), (2, 4)]);
    assert!(editor.notice_text().contains("edge"));
}

#[test]
fn a_change_goes_to_all_that_have_the_value_in_one_step() {
    let mut editor = editor_with_scouts(Grid::default(), &[(2, 2), (3, 2), (9, 9)]);
    add_object(&mut editor, Class::Label, "none", "surface", (4, 2));
    add_object(&mut editor, Class::Start, "none", "surface", (5, 2));
    let steps = editor.undo_steps();
    editor.drag(&[(1, 1), (6, 3)]);
    editor.change_objects(ObjectChange::Owner("b".into()));
    let owners: Vec<_> = editor.map().objects.iter().map(|object| object.owner.as_str()).collect();
    assert_eq!((owners, editor.undo_steps()), (vec!["b", "b", "none", "none", "a"], steps + 1));

    // The digits of one number are one step, but the same field of other objects is another.
    for hp in [4, 40] {
        editor.change_objects(ObjectChange::Hp(hp));
    }
    editor.drag(&[(1, 1), (6, 3)]);
    editor.change_objects(ObjectChange::Hp(50));
    editor.run(Command::Undo);
    assert_eq!((editor.unit("u1").hp, editor.undo_steps()), (40, steps + 2));
    editor.run(Command::SelectAll);
    let summary = ObjectSummary::of(editor.map(), editor.tab().document.selected_objects());
    assert_eq!((summary.hp, summary.layer), (Common::Mixed(40), Common::Same("surface".into())));
}

#[test]
fn objects_of_several_layers_are_copied_pasted_and_duplicated() {
    let mut editor = editor_with_scouts(Grid::default(), &[(2, 2), (3, 3)]);
    add_object(&mut editor, Class::Building, "forge", "l2", (4, 2));
    editor.run_and_settle(&[Command::ThroughAll, Command::SelectAll, Command::Copy]);
    let text = editor.take_clipboard_text().unwrap();
    editor.run(Command::Paste);
    editor.click((13, 12));
    assert_eq!(editor.object_hexes()[3..], [(12, 12), (14, 12), (13, 13)]);
    assert_eq!(editor.map().objects.at((14, 12).into())[0].layer, "l2");
    assert_eq!((editor.tools.tool(), editor.selected_ids().len()), (Tool::Objects, 3));
    assert!(!editor.selected_ids().contains(&"u0"));

    editor.run_and_settle(&[Command::Duplicate]);
    assert_eq!(editor.object_hexes()[3..], [(12, 12), (13, 12), (14, 12), (15, 12), (13, 13), (14, 13)]);
    editor.run_and_settle(&[Command::Cut, Command::Undo, Command::Delete]);
    assert_eq!(editor.object_hexes().len(), 6);

    let mut other = editor_with_scouts(Grid::default(), &[]);
    other.paste_text(&text);
    other.click((13, 12));
    assert_eq!(other.object_hexes(), [(12, 12), (14, 12), (13, 13)]);
}

#[test]
fn a_locked_layer_keeps_its_objects_while_the_others_are_edited() {
    let mut editor = editor_with_scouts(Grid::default(), &[(2, 2)]);
    add_object(&mut editor, Class::Unit, "warrior", "l1", (3, 2));
    editor.run_and_settle(&[Command::ThroughAll, Command::SelectAll]);
    editor.request(ViewRequest::ToggleLayerLock("l1".into()));
    editor.drag(&[(2, 2), (8, 2)]);
    assert_eq!(editor.object_hexes(), [(3, 2), (8, 2)]);
    assert!(editor.notice_text().starts_with("1 object was not changed, because it is on a locked"));
    editor.change_objects(ObjectChange::Layer("l1".into()));
    assert_eq!(editor.unit("u0").layer, "surface");
    editor.run_and_settle(&[Command::SelectAll]);
    assert_eq!(editor.selected_ids(), ["u0"]);
}

#[test]
fn partners_move_change_and_go_with_the_selected_objects() {
    let grid = Grid::new(13, 9, Layout::OddR, Wrap::None).unwrap();
    let mut editor = editor_with_scouts(grid, &[(2, 4), (3, 4), (10, 4), (9, 4)]);
    editor.run(Command::Symmetry(Symmetry::LeftRight));
    // One of the partners is selected too.
    editor.drag(&[(0, 3), (9, 5)]);
    editor.drag(&[(2, 4), (1, 4)]);
    assert_eq!(editor.object_hexes(), [(1, 4), (2, 4), (10, 4), (11, 4)]);
    assert_eq!(editor.selected_ids(), ["u0", "u1", "u3"]);
    editor.change_objects(ObjectChange::Owner("b".into()));
    assert_eq!(["u0", "u1", "u2", "u3"].map(|id| editor.unit(id).owner.as_str()), ["b", "b", "a", "a"]);
    editor.run_and_settle(&[Command::Turn(Turning::Clockwise)]);
    let mirror = Symmetry::LeftRight.motions(grid.into())[1];
    assert_ne!(editor.unit("u0").at.row, editor.unit("u1").at.row);
    for (own, partner) in [("u0", "u2"), ("u1", "u3")] {
        assert_eq!(mirror.coord(grid, editor.unit(own).at), Some(editor.unit(partner).at));
    }
    editor.run_and_settle(&[Command::Delete]);
    assert_eq!(editor.object_hexes(), []);
}

#[test]
fn units_stack_and_clicks_go_down_a_stack() {
    let mut editor = editor_with_scouts(Grid::default(), &[(2, 2), (2, 2)]);
    let clicks = [(); 3].map(|()| {
        editor.click((2, 2));
        editor.selected_ids().concat()
    });
    assert_eq!(clicks, ["u1", "u0", "u1"]);
    editor.drag(&[(2, 2), (5, 2)]);
    assert_eq!(editor.object_hexes(), [(2, 2), (5, 2)]);

    editor.choose_ink(Ink::Object(Class::Unit, "scout".into()));
    editor.click((5, 2));
    let selected = editor.selected_ids().concat();
    assert!(selected.starts_with("scout_"), "the new unit is the selected one");
    for (count, units) in [(12, 13), (3, 4)] {
        editor.change_objects(ObjectChange::Count(count));
        let ids: BTreeSet<_> = editor.map().objects.iter().map(|unit| unit.id.as_str()).collect();
        assert!(ids.len() == units && ids.contains(&*selected));
    }
    editor.run_and_settle(&[Command::Duplicate]);
    assert_eq!(editor.map().objects.at((5, 2).into()).len(), 4);
}

#[test]
fn a_change_of_more_objects_than_fit_in_a_frame_is_one_step_too() {
    let mut editor = editor_on_l1(Grid::new(40, 30, Layout::OddR, Wrap::None).unwrap());
    let mut map = editor.map().clone();
    map.add_objects(
        map.grid().coords().map(|at| Object::new(Class::Unit, "scout".into(), "l1".into(), at)).collect(),
    );
    editor.tab_mut().document.edit_objects(
        "Place",
        map.clone(),
        map.objects.iter().cloned().collect(),
        false,
    );
    editor.send(ObjectRequest::Change(ObjectChange::Kind(Class::Unit, "warrior".into())));
    editor.run_requests();
    editor.settle();
    let selected = editor.tab().document.selected_objects();
    assert_eq!(selected.iter().filter(|unit| unit.kind == "warrior").count(), 1200);
    assert!(editor.map().objects.iter().all(|unit| selected.contains(unit)));
    assert_eq!(editor.undo_steps(), 2);
}
