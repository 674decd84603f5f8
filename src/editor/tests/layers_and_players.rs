//! Adding and removing layers and players, and what each player knows.

use super::prelude::*;

#[test]
fn layers_come_and_go_without_retargeting_a_connection_in_silence() {
    let mut editor = editor();
    let shaft_on = |editor: &mut Editor, layer| {
        editor.run(Command::Layer(layer));
        editor.choose_ink(Ink::Object(Class::Connection, "mine_shaft".into()));
        editor.click((2, 2));
    };
    shaft_on(&mut editor, "l1");
    editor.run(Command::LayerDown);
    editor.run(Command::RemoveLayer);
    assert_eq!(editor.tab().document.map().objects.iter().count(), 0);
    shaft_on(&mut editor, "l1");
    editor.add_layer(&"l2".into());
    assert_eq!(
        editor.notice.unwrap().text,
        "The new layer lies between two others, so 1 connection from the layer above will now end on it"
    );
}

#[test]
fn a_removed_player_leaves_nothing_behind() {
    let mut editor = editor();
    editor.open_example(EXAMPLES[0], EXAMPLES[0].plans().remove(0).1);
    let map = editor.map().clone();
    let dwarves = Id::new("dwarves");
    editor
        .set_players(map.metadata().players.iter().filter(|player| *player.id != dwarves).cloned().collect());
    assert!(!String::from_utf8(editor.map_bytes()).unwrap().contains("\"dwarves\""));
    let hall = editor.tab().document.map().hex(L1, Coord::new(17, 13));
    assert_eq!(hall.content[Plane::State], "developed_chamber");
}

#[test]
fn a_player_sees_what_they_own_or_have_found_and_every_breach() {
    let mut editor = editor_on_l1(Grid::default());
    editor.add_players(&["a", "b"]);
    editor.drag(&[(1, 1), (4, 1)]);
    for (ink, column) in [
        (Ink::Value(Plane::Owner, "a".into()), 1),
        (Ink::Value(Plane::Discovered, "a".into()), 2),
        (Ink::Value(Plane::Owner, "b".into()), 3),
        (state("void"), 4),
    ] {
        editor.choose_ink(ink);
        editor.click((column, 1));
    }
    let known = |player: &str| {
        [1, 2, 3, 4].map(|column| editor.map().is_known_to(&player.into(), L1, Coord::new(column, 1)))
    };
    assert_eq!([known("a"), known("b")], [[true, true, false, true], [false, false, true, true]]);
}
