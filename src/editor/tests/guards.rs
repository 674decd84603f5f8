//! What keeps an edit from doing more than the user meant: locks, radii, owners, and a stamp's second click.

use super::*;
use crate::generate::Scope;
use crate::map::standard_layers::TOP;
use crate::map::{Object, Paint};

#[test]
fn a_lock_holds_against_every_edit() {
    let mut editor = on_l1(Grid::new(16, 12, Layout::OddR, Wrap::None).unwrap());
    editor.add_players(&["a"]);
    editor.edit("Dig", |map| {
        map.paint(L1, [Coord::new(4, 4)], &Paint::put(Plane::State, "raw_cavern"));
        map.paint(L1, [Coord::new(4, 4)], &Paint::put(Plane::Owner, "a"));
    });
    let shaft = add_object(&mut editor, Class::Connection, "mine_shaft", "surface", (4, 4));
    let unit = add_object(&mut editor, Class::Unit, "warrior", "l1", (4, 4));
    editor.tab_mut().document.edit_plan("Force the rolls", |plan| plan.rolls = Rolls::Always);
    editor.perform(&[Command::LockLayer]);
    let before = editor.bytes();
    let edits: [&dyn Fn(&mut Editor); 9] = [
        &|editor| editor.run(Command::RemoveLayer),
        &|editor| {
            editor.choose(ChosenItem::Object(Arc::clone(&shaft)));
            editor.run(Command::Delete);
        },
        &|editor| editor.change_object(&unit, Object { hp: 5, ..Object::clone(&unit) }, "hp"),
        &|editor| editor.change_object(&shaft, Object { name: "Up".into(), ..Object::clone(&shaft) }, "name"),
        &|editor| editor.set_players(Vec::new()),
        &|editor| editor.reshape(Reshape { margins: [-6, 0, 0, 0], ..Reshape::none(editor.map().grid()) }),
        &|editor| _ = editor.edit("Mend a problem", |map| map.clear(L1, [Coord::new(4, 4)])),
        &|editor| editor.perform(&[Command::Workspace(Workspace::Generate), Command::Apply]),
        &|editor| {
            editor.run(Command::Workspace(Workspace::Siege));
            editor.click_preview(Coord::new(4, 4));
            editor.settle();
            editor.perform(&[Command::Apply]);
        },
    ];
    for (number, edit) in edits.into_iter().enumerate() {
        editor.notice = None;
        edit(&mut editor);
        assert!(editor.bytes() == before, "edit {number} passed the lock");
        assert!(
            editor.notice.as_ref().is_some_and(|it| it.is_warning && it.text.contains("locked")),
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
    let mut editor = on_l1(Grid::default());
    let locked = |editor: &Editor| {
        ["surface", "l1", "l2", "l3"].map(|layer| Scope::default().locked(editor.map(), &layer.into()).len())
    };
    let select = |editor: &mut Editor, columns: u32| {
        let hexes =
            crate::grid::HexSet::of(editor.map().grid(), (0..columns).map(|column| Coord::new(column, 0)));
        editor.tab_mut().document.select(hexes);
    };
    select(&mut editor, 2);
    editor.perform(&[Command::Layer("l2"), Command::LockHexes]);
    select(&mut editor, 3);
    editor.perform(&[Command::Layer("l3"), Command::LockHexes]);
    assert_eq!(locked(&editor), [0, 0, 2, 3]);
    select(&mut editor, 1);
    editor.perform(&[Command::ThroughAll, Command::LockHexes]);
    assert_eq!(locked(&editor), [1, 1, 2, 3]);
    editor.perform(&[Command::ThroughAll, Command::UnlockHexes]);
    assert_eq!(locked(&editor), [1, 1, 2, 2]);
    editor.perform(&[Command::SelectAll, Command::ThroughAll, Command::UnlockHexes]);
    assert_eq!(editor.map().metadata().regions, []);
}

#[test]
fn each_kind_of_ink_keeps_its_own_radius() {
    let mut editor = editor();
    editor.add_players(&["a"]);
    let (territory, road) = (Ink::Value(Plane::Owner, "a".into()), Ink::Value(Plane::Extras, "road".into()));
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
        editor.dab(at);
        assert_eq!(editor.map().objects.at(at.into())[0].owner, owner);
    }
}

#[test]
fn a_chosen_object_is_copied_and_cut_without_its_ground() {
    let mut editor = editor();
    editor.edit("Paint", |map| map.paint(TOP, [Coord::new(3, 3)], &Paint::put(Plane::Terrain, "hills")));
    add_object(&mut editor, Class::Unit, "warrior", "surface", (3, 3));
    editor.run(Command::Tool(Tool::Objects));
    editor.dab((3, 3));
    editor.perform(&[Command::Copy]);
    let text = editor.take_clipboard_text().unwrap();
    editor.perform(&[Command::Cut, Command::Paste]);
    editor.dab((8, 8));
    let units =
        |editor: &Editor| Vec::from_iter(editor.map().objects.iter().map(|it| (it.kind.to_string(), it.at)));
    assert_eq!(units(&editor), [("warrior".into(), Coord::new(8, 8))]);
    assert_eq!(editor.hexes_with(&terrain("hills")), [Coord::new(3, 3)].into());

    let mut other = on_l1(Grid::default());
    other.dab((5, 5));
    other.paste_text(&text);
    other.dab((5, 5));
    assert_eq!((units(&other), other.hollows().len()), (vec![("warrior".into(), Coord::new(5, 5))], 1));
    assert_eq!(other.map().objects.at((5, 5).into())[0].layer, "l1");
}
