//! What all the painting tools share: cancelling, filters, symmetry, radii and owners.

use super::prelude::*;
use crate::map::Paint;

#[test]
fn a_cancelled_or_idle_stroke_leaves_no_step() {
    let mut editor = editor_on_l1(Grid::default());
    editor.point(PointerEvent::Press(editor.hex((3, 3)), HeldKeys::default()));
    assert_eq!(editor.hollows().len(), 1);
    editor.run(Command::Cancel);
    editor.point(PointerEvent::Drag(editor.hex((5, 3))));
    editor.point(PointerEvent::Release);
    editor.choose_tool_and_ink(Tool::Brush, state("solid_rock"));
    editor.drag(&[(1, 1), (9, 9)]);
    assert_eq!(
        (editor.hollows().len(), editor.tab().document.is_modified(), editor.undo_steps()),
        (0, false, 0)
    );
}

#[test]
fn a_filter_a_selection_and_a_lock_each_hold_a_stroke_back() {
    let ore = Ink::Value(Plane::Resource, "iron_ore".into());
    let painted = |prepare: &dyn Fn(&mut Editor)| {
        let mut editor = editor_on_l1(Grid::default());
        editor.drag(&[(3, 4), (5, 4)]);
        prepare(&mut editor);
        editor.choose_tool_and_ink(Tool::Brush, ore.clone());
        editor.drag(&[(1, 4), (7, 4)]);
        editor.hexes_with(&ore).iter().map(|at| at.column).collect::<Vec<_>>()
    };
    let filter = |only_on| {
        move |editor: &mut Editor| {
            editor.tools.settings.filter = Some(Filter { only_on, ink: terrain("cavern") });
        }
    };
    assert_eq!([painted(&filter(true)), painted(&filter(false))], [vec![3, 4, 5], vec![1, 2, 6, 7]]);
    let select = |editor: &mut Editor| {
        editor.run(Command::Tool(Tool::Rectangle));
        editor.drag(&[(6, 0), (9, 9)]);
    };
    assert_eq!(painted(&select), [6, 7]);
    for command in [Command::LockLayer, Command::HideLayer] {
        assert_eq!(painted(&|editor| editor.run(command)), [0; 0]);
    }
}

#[test]
fn every_tool_that_paints_works_on_every_layer_and_in_every_copy_of_a_symmetry() {
    let tools = Command::menu_items()
        .filter_map(|item| if let Command::Tool(tool) = item.command { Some(tool) } else { None });
    let rules = Rules::built_in();
    for (tool, kind) in tools
        .filter(|tool| tool.info().changes_hexes())
        .flat_map(|tool| rules.layers.iter().map(move |kind| (tool, kind)))
    {
        // Each of these two tools works in only one realm.
        if tool == Tool::Transform && kind.id != "surface" || tool == Tool::Network && kind.state.is_none() {
            continue;
        }
        let mut editor = editor_on_l1(Grid::new(40, 30, Layout::OddR, Wrap::None).unwrap());
        editor.add_layer(&kind.id);
        editor.run(Command::Symmetry(Symmetry::HalfTurn));
        editor.click((8, 8));
        editor.point(PointerEvent::Pick(editor.hex((7, 8))));
        editor.point(PointerEvent::Drag(editor.hex((9, 8))));
        editor.point(PointerEvent::Release);
        editor.run(Command::Tool(tool));
        let before = editor.map().clone();
        let grid = before.grid();
        editor.tools.options.scatter.density = 0.9;
        editor.drag(if tool == Tool::Eraser { &[(8, 8), (9, 8)] } else { &[(5, 5), (9, 6)] });
        let map = editor.map();
        let partner = |at: Coord| Coord::new(39 - at.column, 29 - at.row);
        assert!(*map != before, "{tool:?} on {}", kind.id);
        for (layer, at) in map.layer_indices().flat_map(|layer| grid.coords().map(move |at| (layer, at))) {
            let look = |at| (map.layer(layer).cell(at), map.objects.at(at).len());
            assert_eq!(look(at), look(partner(at)), "{tool:?} on {}, at {at}", kind.id);
        }
    }
}

#[test]
fn each_copy_goes_to_the_next_player() {
    let mut editor = editor_on_l1(Grid::new(21, 21, Layout::OddQ, Wrap::None).unwrap());
    editor.add_players(&["a", "b", "c"]);
    editor.run(Command::Symmetry(Symmetry::ThreeWay));
    for ink in [Ink::Object(Class::Unit, "scout".into()), Ink::Value(Plane::Owner, "b".into())] {
        editor.choose_ink(ink);
        editor.click((10, 5));
        editor.click((10, 10));
    }
    // The copies go clockwise from the top, to the lower right and the lower left. The centre keeps the user's choice.
    let holders = [(10, 5), (15, 12), (5, 12), (10, 10)].map(|at| {
        let units: Vec<_> =
            editor.map().objects.at(at.into()).iter().map(|unit| unit.owner.as_str()).collect();
        format!("{} {}", editor.map().hex(L1, at.into()).owner, units.join(","))
    });
    assert_eq!(holders, ["b a", "c b", "a c", "b a"]);
}

#[test]
fn symmetry_keeps_its_centre_through_a_resize_until_it_is_centred_again() {
    for layout in Layout::ALL {
        let mut editor = editor_on_l1(Grid::new(20, 16, layout, Wrap::None).unwrap());
        editor.run(Command::Symmetry(Symmetry::BothMirrors));
        editor.click((4, 3));
        editor.reshape(Reshape { margins: [3, 5, 0, 0], ..Reshape::none(editor.map().grid()) });
        editor.run(Command::Tool(Tool::Eraser));
        editor.click((7, 8));
        assert_eq!(editor.hollows(), [].into(), "{layout:?}");

        editor.run(Command::Symmetry(Symmetry::Off));
        editor.run(Command::Tool(Tool::Rectangle));
        editor.drag(&[(1, 1), (6, 4)]);
        editor.run_and_settle(&[
            Command::CentreSymmetry,
            Command::Symmetry(Symmetry::HalfTurn),
            Command::Tool(Tool::Brush),
        ]);
        editor.click((1, 1));
        assert_eq!(editor.hollows(), [Coord::new(1, 1), Coord::new(6, 4)].into(), "{layout:?}");
    }
}

#[test]
fn each_kind_of_ink_keeps_its_own_radius() {
    let mut editor = editor();
    editor.add_players(&["a"]);
    let territory = Ink::Value(Plane::Owner, "a".into());
    let road = Ink::Value(Plane::Extras, "road".into());
    editor.tools.settings.radius = 2;
    editor.choose_ink(territory.clone());
    editor.tools.settings.radius = 7;
    editor.choose_ink(road.clone());
    editor.drag(&[(10, 20), (19, 20)]);
    assert_eq!(editor.hexes_with(&road).len(), 10);
    editor.select_layer(L1);
    assert_eq!(editor.tools.settings.radius, 2);
    editor.choose_ink(territory);
    assert_eq!(editor.tools.settings.radius, 7);
}

#[test]
fn an_object_goes_to_the_owner_of_its_hex_before_the_nearest_start() {
    let mut editor = editor();
    editor.add_players(&["near", "landlord"]);
    editor.edit("Set up", |map| {
        map.objects.add(Object {
            owner: "near".into(),
            ..Object::new(Class::Start, Id::NONE, "surface".into(), (5, 5).into())
        });
        map.paint(TOP, [Coord::new(6, 5)], &Paint::put(Plane::Owner, "landlord"));
    });
    editor.choose_ink(Ink::Object(Class::Unit, "warrior".into()));
    for (at, owner) in [((6, 5), "landlord"), ((7, 5), "near")] {
        editor.click(at);
        assert_eq!(editor.map().objects.at(at.into())[0].owner, owner);
    }
}
