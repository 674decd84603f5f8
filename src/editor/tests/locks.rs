//! Locked layers are safe from every edit, and locked hexes from the generator.

use super::prelude::*;
use crate::generate::Scope;
use crate::map::Paint;
use crate::siege::Rolls;

#[test]
fn a_lock_holds_against_every_edit() {
    let mut editor = editor_on_l1(Grid::new(16, 12, Layout::OddR, Wrap::None).unwrap());
    editor.add_players(&["a"]);
    editor.edit("Dig", |map| {
        map.paint(L1, [Coord::new(4, 4)], &Paint::put(Plane::State, "raw_cavern"));
        map.paint(L1, [Coord::new(4, 4)], &Paint::put(Plane::Owner, "a"));
    });
    let shaft = add_object(&mut editor, Class::Connection, "mine_shaft", "surface", (4, 4));
    let unit = add_object(&mut editor, Class::Unit, "warrior", "l1", (4, 4));
    editor.tab_mut().document.edit_plan("Force the rolls", |plan| plan.rolls = Rolls::Always);
    editor.run_and_settle(&[Command::LockLayer]);
    let before = editor.map_bytes();
    let edits: [&dyn Fn(&mut Editor); 9] = [
        &|editor| editor.run(Command::RemoveLayer),
        &|editor| {
            editor.choose(ChosenItem::Object(Arc::clone(&shaft)));
            editor.run(Command::Delete);
        },
        &|editor| editor.change_object(&unit, ObjectChange::Hp(5)),
        &|editor| editor.change_object(&shaft, ObjectChange::Name("Up".into())),
        &|editor| editor.set_players(Vec::new()),
        &|editor| editor.reshape(Reshape { margins: [-6, 0, 0, 0], ..Reshape::none(editor.map().grid()) }),
        &|editor| {
            editor.edit("Mend a problem", |map| map.clear(L1, [Coord::new(4, 4)]));
        },
        &|editor| editor.run_and_settle(&[Command::Workspace(Workspace::Generate), Command::Apply]),
        &|editor| {
            editor.run(Command::Workspace(Workspace::Siege));
            editor.click_preview(Coord::new(4, 4));
            editor.settle();
            editor.run_and_settle(&[Command::Apply]);
        },
    ];
    for (number, edit) in edits.into_iter().enumerate() {
        editor.notice = None;
        edit(&mut editor);
        assert!(editor.map_bytes() == before, "edit {number} passed the lock");
        assert!(
            editor.notice.as_ref().is_some_and(|notice| notice.is_warning && notice.text.contains("locked")),
            "edit {number}"
        );
    }
    assert!(editor.edit("Paint above", |map| map.paint(
        TOP,
        [Coord::new(4, 4)],
        &Paint::put(Plane::Terrain, "hills")
    )));
}

#[test]
fn the_generator_is_locked_out_of_one_layer_or_of_all() {
    let mut editor = editor_on_l1(Grid::default());
    let locked = |editor: &Editor| {
        ["surface", "l1", "l2", "l3"].map(|layer| Scope::default().locked(editor.map(), &layer.into()).len())
    };
    let select = |editor: &mut Editor, columns: u32| {
        let hexes =
            crate::grid::HexSet::of(editor.map().grid(), (0..columns).map(|column| Coord::new(column, 0)));
        editor.tab_mut().document.select(hexes);
    };
    select(&mut editor, 2);
    editor.run_and_settle(&[Command::Layer("l2"), Command::LockHexes]);
    select(&mut editor, 3);
    editor.run_and_settle(&[Command::Layer("l3"), Command::LockHexes]);
    assert_eq!(locked(&editor), [0, 0, 2, 3]);
    select(&mut editor, 1);
    editor.run_and_settle(&[Command::ThroughAll, Command::LockHexes]);
    assert_eq!(locked(&editor), [1, 1, 2, 3]);
    editor.run_and_settle(&[Command::ThroughAll, Command::UnlockHexes]);
    assert_eq!(locked(&editor), [1, 1, 2, 2]);
    editor.run_and_settle(&[Command::SelectAll, Command::ThroughAll, Command::UnlockHexes]);
    assert_eq!(editor.map().metadata().regions, []);
}

#[test]
fn a_move_spares_labels_and_the_shafts_of_a_locked_layer_and_tells_what_it_pushes_off_the_map() {
    let mut editor = ironhold();
    let objects_on_l1 = |editor: &Editor| {
        editor
            .map()
            .objects
            .iter()
            .filter(|object| editor.map().touches(object, L1))
            .cloned()
            .collect::<Vec<_>>()
    };
    let before = objects_on_l1(&editor);
    editor.run_and_settle(&[Command::LockLayer, Command::ThroughAll]);
    editor.select_with(Tool::Rectangle, HeldKeys::default(), &[(10, 3), (21, 16)]);
    editor.drag(&[(15, 10), (15, 14)]);
    assert!(objects_on_l1(&editor) == before && editor.notice.is_some());

    editor.run_and_settle(&[Command::Undo, Command::LockLayer, Command::SelectNone]);
    editor.select_with(Tool::Rectangle, HeldKeys::default(), &[(14, 11), (18, 15)]);
    editor.drag(&[(16, 13), (21, 13)]);
    assert!(editor.map().objects.at(Coord::new(21, 13)).iter().any(|object| object.name == "Great Hall"));
    editor.drag(&[(21, 13), (29, 13)]);
    assert!(editor.notice.unwrap().text.starts_with("10 hexes went off the map"));
}

#[test]
fn an_object_on_a_locked_layer_is_not_deleted() {
    let mut editor = ironhold();
    let hall = editor.map().objects.iter().find(|object| object.name == "Great Hall").cloned().unwrap();
    editor.select_layer(editor.map().layer_index(&hall.layer).unwrap());
    for is_locked in [true, false] {
        editor.run_and_settle(&[Command::LockLayer]);
        editor.tab_mut().set_chosen(Some(ChosenItem::Object(Arc::clone(&hall))));
        editor.run_and_settle(&[Command::Delete]);
        assert_eq!(editor.map().objects.at(hall.at).contains(&hall), is_locked);
    }
}
