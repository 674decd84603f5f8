//! The cave tools, and connections.

use super::*;
use crate::map::LayerIndex;
use crate::map::standard_layers::L2;
use crate::survey::{areas, networks};

#[test]
fn a_network_is_shown_before_the_click_can_be_rolled_again_and_is_committed_as_shown() {
    let mut editor = on_l1(Grid::default());
    editor.run(Command::Tool(Tool::Network));
    let hover = |editor: &mut Editor| {
        editor.point(PointerEvent::Hover(Some(editor.hex((30, 24)))));
        editor.settle();
        editor.hollows()
    };
    let first = hover(&mut editor);
    assert!(first.len() > 30 && editor.steps() == 0);
    editor.run(Command::NewSeed);
    let second = hover(&mut editor);
    assert_ne!(first, second);
    editor.dab((30, 24));
    assert_eq!((hover(&mut editor), networks(editor.map(), L1).len(), editor.steps()), (second, 1, 1));
}

#[test]
fn a_path_goes_through_its_points_and_escape_takes_it_back() {
    let (mut editor, points) = (on_l1(Grid::default()), [(5, 5), (30, 10), (20, 40)]);
    editor.hold(Tool::Path, terrain("lava_tube"));
    for ending in [Command::Cancel, Command::Finish] {
        points.into_iter().for_each(|at| editor.dab(at));
        assert!(editor.hollows().len() > 50 && editor.steps() == 0);
        editor.perform(&[ending]);
        assert_eq!(editor.steps(), usize::from(ending == Command::Finish));
    }
    assert!(
        networks(editor.map(), L1).len() == 1
            && points.iter().all(|at| editor.hollows().contains(&(*at).into()))
    );
}

#[test]
fn a_river_and_a_way_that_cross_are_bridged_on_request_whichever_came_first() {
    for (seed, bridges, river_first) in
        (0..10).flat_map(|seed| [(seed, true, true), (seed, true, false), (seed, false, false)])
    {
        let mut editor = on_l1(Grid::default());
        (editor.tools.settings.bridges, editor.tools.settings.roll) = (bridges, seed);
        let mut paths =
            [(state("raw_cavern"), [(5, 24), (58, 24)]), (terrain("underground_river"), [(32, 2), (32, 45)])];
        paths.rotate_left(river_first.into());
        for (ink, ends) in paths {
            editor.hold(Tool::Path, ink);
            editor.drag(&ends);
        }
        let mut ways = areas(editor.map().grid(), |at| editor.map().hex(L1, at).passable);
        let joins_ends =
            ways.any(|way| way.contains(&Coord::new(5, 24)) && way.contains(&Coord::new(58, 24)));
        assert_eq!(joins_ends, bridges, "seed {seed}");
    }
}

#[test]
fn a_shaft_goes_through_several_floors_and_tells_at_once_of_a_river() {
    let mut editor = on_l1(Grid::default());
    editor.select_layer(L2);
    editor.choose_ink(terrain("underground_river"));
    editor.dab((9, 9));
    editor.perform(&[Command::Layer("surface"), Command::Tool(Tool::Shaft)]);
    editor.tools.settings.shaft_end = "l2".into();
    editor.dab((4, 4));
    let shafts: Vec<_> = editor.map().objects.iter().map(|it| format!("{} {}", it.kind, it.layer)).collect();
    assert_eq!(
        (shafts, &editor.notice),
        (vec!["mine_shaft l1".to_owned(), "mine_shaft surface".into()], &None)
    );
    assert_eq!(
        [1, 2, 3].map(|floor| editor.map().hex(LayerIndex::new(floor), Coord::new(4, 4)).hollow),
        [true, true, false]
    );
    editor.dab((9, 9));
    assert!(editor.notice.unwrap().text.ends_with("it ends in Underground River on L2"));
}

#[test]
fn a_connection_lands_where_it_is_let_go_hollows_its_ends_and_is_erased_from_either() {
    for (upwards, upper, lower) in [(false, "l1", 2), (true, "surface", 1)] {
        let mut editor = on_l1(Grid::default());
        editor.hold(Tool::Brush, Ink::Object(Class::Connection, "mine_shaft".into()));
        editor.tools.settings.placing.upwards = upwards;
        editor.drag(&[(3, 3), (4, 3)]);
        let placed: Vec<_> = editor.map().objects.iter().map(|it| (it.layer.as_str(), it.at)).collect();
        assert_eq!(placed, [(upper, Coord::new(4, 3))]);
        assert!(editor.map().hex(LayerIndex::new(lower), Coord::new(4, 3)).hollow);
        editor.tools.settings.erases = EraseTarget::Objects;
        editor.run(Command::Tool(Tool::Eraser));
        editor.dab((4, 3));
        assert_eq!((editor.map().objects.iter().count(), editor.hollows().len()), (0, 1));
    }
}

#[test]
fn a_player_sees_what_they_own_or_have_found_and_every_breach() {
    let mut editor = on_l1(Grid::default());
    editor.add_players(&["a", "b"]);
    editor.drag(&[(1, 1), (4, 1)]);
    for (ink, column) in [
        (Ink::Value(Plane::Owner, "a".into()), 1),
        (Ink::Value(Plane::Discovered, "a".into()), 2),
        (Ink::Value(Plane::Owner, "b".into()), 3),
        (state("void"), 4),
    ] {
        editor.choose_ink(ink);
        editor.dab((column, 1));
    }
    let known = |player: &str| {
        [1, 2, 3, 4].map(|column| editor.map().is_known_to(&player.into(), L1, Coord::new(column, 1)))
    };
    assert_eq!([known("a"), known("b")], [[true, true, false, true], [false, false, true, true]]);
}
