//! The brush and its kin, with filters, locks and symmetry.

use super::*;
use crate::map::standard_layers::TOP;
use crate::rules::Job;
use crate::survey::networks;

#[test]
fn a_fast_drag_gives_a_connected_line_and_one_step() {
    for layout in Layout::ALL {
        let mut editor = on_l1(Grid::new(40, 40, layout, Wrap::None).unwrap());
        editor.drag(&[(2, 3), (33, 28)]);
        let length = editor.map().grid().distance((2, 3).into(), (33, 28).into()) as usize + 1;
        assert_eq!((networks(editor.map(), L1), editor.steps()), (vec![length], 1));
    }
}

#[test]
fn a_wide_brush_covers_all_within_its_radius_of_its_way_across_seams_too() {
    for grid in every_grid(12, 10) {
        let [thin, wide] = [0, 2].map(|radius| {
            let mut editor = on_l1(grid);
            editor.tools.settings.radius = radius;
            editor.drag(&[(0, 1), (6, 4), (6, 8)]);
            editor.hollows()
        });
        assert_eq!(
            wide,
            grid.coords().filter(|at| thin.iter().any(|centre| grid.distance(*at, *centre) <= 2)).collect(),
            "{grid:?}"
        );
    }
}

#[test]
fn fill_follows_a_corridor_in_each_direction_over_the_seam_and_replace_all_takes_the_rest() {
    for (layout, step) in
        Layout::ALL.into_iter().flat_map(|layout| Hex::NEIGHBORS_COORDS.map(|step| (layout, step)))
    {
        let mut editor = on_l1(Grid::new(24, 24, layout, Wrap::Both).unwrap());
        let start = editor.hex((0, 0));
        [
            PointerEvent::Press(start - step * 3, HeldKeys::default()),
            PointerEvent::Drag(start + step * 3),
            PointerEvent::Release,
        ]
        .into_iter()
        .for_each(|it| editor.point(it));
        editor.dab((12, 12));
        editor.hold(Tool::Fill, state("rubble"));
        editor.dab((0, 0));
        assert_eq!(
            (editor.hollows(), editor.hexes_with(&state("rubble")).len()),
            ([Coord::new(12, 12)].into(), 7)
        );
        editor.run(Command::Undo);
        editor.tools.settings.replaces_all = true;
        editor.dab((0, 0));
        assert_eq!(editor.hexes_with(&state("rubble")).len(), 8);
    }
}

#[test]
fn a_line_keeps_only_its_last_shape_and_shift_draws_from_the_last_stroke() {
    let row = |columns: std::ops::RangeInclusive<u32>| columns.map(|column| Coord::new(column, 4)).collect();
    let mut editor = on_l1(Grid::default());
    editor.hold(Tool::Line, state("raw_cavern"));
    editor.drag(&[(2, 4), (9, 20), (6, 4)]);
    assert_eq!(editor.hollows(), row(2..=6));
    editor.tools.set_tool(Tool::Brush);
    editor.drag_holding(SHIFT, &[(11, 4)]);
    assert_eq!(editor.hollows(), row(2..=11));
}

#[test]
fn shapes_have_the_sizes_of_their_geometry_and_scatter_its_density() {
    for layout in Layout::ALL {
        let drawn = |tool, change: &dyn Fn(&mut Settings), to| {
            let mut editor = on_l1(Grid::new(50, 50, layout, Wrap::None).unwrap());
            editor.tools.set_tool(tool);
            change(&mut editor.tools.settings);
            editor.drag(&[(25, 25), (1, 1), to]);
            editor.hollows().len()
        };
        let shape = |figure, to| drawn(Tool::Shape, &|it| it.figure = figure, to);
        assert_eq!(
            [
                shape(ShapeKind::Hexagon, (29, 25)),
                shape(ShapeKind::Ring, (29, 25)),
                shape(ShapeKind::Rectangle, (21, 27))
            ],
            [61, 24, 15]
        );
        let scattered = drawn(Tool::Scatter, &|it| (it.radius, it.density) = (32, 0.2), (40, 40));
        let covered = drawn(Tool::Brush, &|it| it.radius = 32, (40, 40));
        assert!((0.17..0.23).contains(&(scattered as f64 / covered as f64)), "{scattered} of {covered}");
    }
}

#[test]
fn a_cancelled_or_idle_stroke_leaves_no_step() {
    let mut editor = on_l1(Grid::default());
    editor.point(PointerEvent::Press(editor.hex((3, 3)), HeldKeys::default()));
    assert_eq!(editor.hollows().len(), 1);
    editor.run(Command::Cancel);
    editor.point(PointerEvent::Drag(editor.hex((5, 3))));
    editor.point(PointerEvent::Release);
    editor.hold(Tool::Brush, state("solid_rock"));
    editor.drag(&[(1, 1), (9, 9)]);
    assert_eq!((editor.hollows().len(), editor.tab().document.is_modified(), editor.steps()), (0, false, 0));
}

#[test]
fn a_filter_a_selection_and_a_lock_each_hold_a_stroke_back() {
    let ore = Ink::Value(Plane::Resource, "iron_ore".into());
    let painted = |prepare: &dyn Fn(&mut Editor)| {
        let mut editor = on_l1(Grid::default());
        editor.drag(&[(3, 4), (5, 4)]);
        prepare(&mut editor);
        editor.hold(Tool::Brush, ore.clone());
        editor.drag(&[(1, 4), (7, 4)]);
        editor.hexes_with(&ore).iter().map(|at| at.column).collect::<Vec<_>>()
    };
    let filter = |only_on| {
        move |it: &mut Editor| it.tools.settings.filter = Some(Filter { only_on, ink: terrain("cavern") })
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
    let tools = Command::listings()
        .filter_map(|it| if let Command::Tool(tool) = it.command { Some(tool) } else { None });
    let rules = Rules::built_in();
    for (tool, kind) in
        tools.filter(|tool| tool.paints()).flat_map(|tool| rules.layers.iter().map(move |kind| (tool, kind)))
    {
        // These two are for one realm, and say so.
        if tool == Tool::Transform && kind.id != "surface" || tool == Tool::Network && kind.state.is_none() {
            continue;
        }
        let mut editor = on_l1(Grid::new(40, 30, Layout::OddR, Wrap::None).unwrap());
        editor.add_layer(&kind.id);
        editor.run(Command::Symmetry(Symmetry::HalfTurn));
        editor.dab((8, 8));
        editor.point(PointerEvent::Pick(editor.hex((7, 8))));
        editor.point(PointerEvent::Drag(editor.hex((9, 8))));
        editor.point(PointerEvent::Release);
        editor.run(Command::Tool(tool));
        let (before, grid) = (editor.map().clone(), editor.map().grid());
        editor.tools.settings.density = 0.9;
        editor.drag(if tool == Tool::Eraser { &[(8, 8), (9, 8)] } else { &[(5, 5), (9, 6)] });
        let (map, partner) = (editor.map(), |at: Coord| Coord::new(39 - at.column, 29 - at.row));
        assert!(*map != before, "{tool:?} on {}", kind.id);
        for (layer, at) in map.layer_indices().flat_map(|layer| grid.coords().map(move |at| (layer, at))) {
            let look = |at| (map.layer(layer).cell(at), map.objects.at(at).len());
            assert_eq!(look(at), look(partner(at)), "{tool:?} on {}, at {at}", kind.id);
        }
    }
}

#[test]
fn each_copy_goes_to_the_next_player() {
    let mut editor = on_l1(Grid::new(21, 21, Layout::OddQ, Wrap::None).unwrap());
    editor.add_players(&["a", "b", "c"]);
    editor.run(Command::Symmetry(Symmetry::ThreeWay));
    for ink in [Ink::Object(Class::Unit, "scout".into()), Ink::Value(Plane::Owner, "b".into())] {
        editor.choose_ink(ink);
        editor.dab((10, 5));
        editor.dab((10, 10));
    }
    // From straight up, clockwise: lower right, then lower left. The centre is the user's own.
    let holders = [(10, 5), (15, 12), (5, 12), (10, 10)].map(|at| {
        let units: Vec<_> =
            editor.map().objects.at(at.into()).iter().map(|unit| unit.owner.as_str()).collect();
        format!("{} {}", editor.map().hex(L1, at.into()).owner, units.join(","))
    });
    assert_eq!(holders, ["b a", "c b", "a c", "b a"]);
}

#[test]
fn terrain_is_transformed_by_the_table_once_in_a_stroke() {
    let mut editor = editor();
    let results = |editor: &mut Editor, job| {
        editor.tools.settings.job = job;
        editor.run(Command::Tool(Tool::Transform));
        editor.drag(&[(1, 5), (30, 5), (1, 5)]);
        let found =
            [2, 10, 20, 25].map(|column| editor.map().hex(TOP, Coord::new(column, 5)).content.clone());
        editor.run(Command::Undo);
        found.map(|it| format!("{} {}", it[Plane::Terrain], it[Plane::Resource]))
    };
    for (ink, at, radius) in [
        (terrain("ocean"), (10, 5), 0),
        (terrain("ocean"), (20, 5), 1),
        (terrain("swamp"), (25, 5), 0),
        (Ink::Value(Plane::Resource, "fish".into()), (10, 5), 0),
    ] {
        editor.tools.settings.radius = radius;
        editor.choose_ink(ink);
        editor.dab(at);
    }
    // Open sea has no land beside it, and the swamp no sea.
    assert_eq!(
        results(&mut editor, Job::Other),
        ["grassland none", "swamp none", "ocean none", "swamp none"]
    );
    assert_eq!(results(&mut editor, Job::Mining), ["forest none", "ocean fish", "ocean none", "forest none"]);
}

#[test]
fn the_picker_finds_every_ink_of_every_layer() {
    let rules = Rules::built_in();
    let map = Map::with_layers(Grid::default(), &rules, rules.layers.iter().map(|layer| &layer.id));
    for layer in map.layer_indices() {
        for ink in palette(&map, layer).into_iter().flat_map(|shelf| shelf.inks) {
            let (specimen, layer, at) = ink.specimen(&map, layer);
            let is_unseen = ink == terrain("cavern") || matches!(ink, Ink::Value(Plane::Origin, _));
            assert!(ink.is_on(&specimen, layer, at), "{ink:?} on layer {layer:?}");
            assert!(
                is_unseen || Ink::found_at(&specimen, layer, at).contains(&ink),
                "{ink:?} on layer {layer:?}"
            );
        }
    }
}

#[test]
fn picking_again_takes_the_next_thing() {
    let (mut editor, ore) = (on_l1(Grid::default()), Ink::Value(Plane::Resource, "gold_ore".into()));
    editor.hold(Tool::Brush, ore.clone());
    editor.drag(&[(3, 3), (4, 3)]);
    let picks = [(); 4].map(|()| {
        editor.point(PointerEvent::Pick(editor.hex((3, 3))));
        editor.point(PointerEvent::Release);
        editor.tools.ink(editor.map(), L1)
    });
    assert_eq!(picks, [ore.clone(), terrain("deep_ore_vein"), state("solid_rock"), ore]);
}

#[test]
fn symmetry_keeps_its_centre_through_a_resize_until_it_is_centred_again() {
    for layout in Layout::ALL {
        let mut editor = on_l1(Grid::new(20, 16, layout, Wrap::None).unwrap());
        editor.run(Command::Symmetry(Symmetry::BothMirrors));
        editor.dab((4, 3));
        editor.reshape(Reshape { margins: [3, 5, 0, 0], ..Reshape::none(editor.map().grid()) });
        editor.run(Command::Tool(Tool::Eraser));
        editor.dab((7, 8));
        assert_eq!(editor.hollows(), [].into(), "{layout:?}");

        editor.run(Command::Symmetry(Symmetry::Off));
        editor.run(Command::Tool(Tool::Rectangle));
        editor.drag(&[(1, 1), (6, 4)]);
        editor.perform(&[
            Command::CentreSymmetry,
            Command::Symmetry(Symmetry::HalfTurn),
            Command::Tool(Tool::Brush),
        ]);
        editor.dab((1, 1));
        assert_eq!(editor.hollows(), [Coord::new(1, 1), Coord::new(6, 4)].into(), "{layout:?}");
    }
}

#[test]
fn an_object_on_a_mirror_moves_its_partner_once() {
    use crate::map::{Class, Object};
    let mut editor = editor();
    editor.new_map(Grid::new(9, 9, Layout::OddR, Wrap::None).unwrap());
    let unit = |column| Object::new(Class::Unit, "scout".into(), "surface".into(), Coord::new(column, 4));
    editor.edit("Place", |map| map.add_objects(vec![unit(2), unit(6)]));
    editor.run(Command::Symmetry(Symmetry::BothMirrors));
    editor.run(Command::Tool(Tool::Objects));
    editor.drag(&[(2, 4), (1, 4)]);
    assert_eq!(Vec::from_iter(editor.map().objects.iter().map(|it| it.at.column)), [1, 7]);
}
