//! Editing fields, and picking their values on the map.

use proptest::prelude::*;
use proptest::sample::select;

use super::prelude::*;
use crate::editor::{FieldRequest, ObjectChange, ObjectRequest, PickOrder, PickTarget};
use crate::grid::tests::seeded;
use crate::map::{PropertyChange, Value};
use crate::siege::{Step, Target, Verb};

fn example() -> Editor {
    let mut editor = editor();
    editor.open(&Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/frozen/format-4-fields.map.ron"));
    editor.settle();
    editor
}

fn object(editor: &Editor, id: &str) -> Arc<Object> {
    Arc::clone(editor.map().objects.iter().find(|object| object.id == id).unwrap())
}

fn value(editor: &Editor, id: &str, key: &str) -> String {
    object(editor, id).properties.get(key).map_or("unset".into(), Value::to_string)
}

fn select_ids(editor: &mut Editor, ids: &[&str]) {
    let objects = ids.iter().map(|id| object(editor, id)).collect();
    editor.request(ObjectRequest::Select(objects));
}

fn pick(editor: &mut Editor, target: PickTarget, field: &str) {
    let order = PickOrder { field: field.into(), items: Vec::new(), position: 0 };
    editor.request(FieldRequest::Pick(target, order));
}

fn set(editor: &mut Editor, key: &str, value: Option<Value>) {
    let change = PropertyChange { key: key.into(), value, is_field: key != "free", is_gradual: false };
    editor.request(ObjectRequest::Change(ObjectChange::Property(change)));
}

#[test]
fn a_path_is_picked_by_clicks_and_drags_in_one_undo_step_and_escape_gives_it_up() {
    let mut editor = example();
    select_ids(&mut editor, &["king"]);
    pick(&mut editor, PickTarget::SelectedObjects, "patrol");
    editor.click((0, 3));
    editor.drag(&[(4, 3), (5, 3), (6, 3)]);
    editor.point(PointerEvent::Pick(editor.hex((0, 0))));
    editor.run(Command::Finish);
    assert_eq!((value(&editor, "king", "patrol"), editor.undo_steps()), ("[[0,3],[4,3],[5,3]]".into(), 1));
    pick(&mut editor, PickTarget::SelectedObjects, "patrol");
    editor.click((1, 1));
    editor.run(Command::Cancel);
    assert!(editor.undo_steps() == 1 && editor.tab().chosen().is_some() && editor.tab().paint.pick.is_none());
}

#[test]
fn a_picked_object_gets_an_id_and_references_and_the_plan_follow_a_new_one() {
    let mut editor = example();
    select_ids(&mut editor, &["gun"]);
    pick(&mut editor, PickTarget::SelectedObjects, "protects");
    editor.click((5, 5));
    assert!(editor.notice_text().contains("No other object"));
    editor.click((0, 0));
    let start = value(&editor, "gun", "protects");
    assert_eq!(object(&editor, &start).class, Class::Start);

    let march = Step { actor: "king".into(), ..Step::new(Verb::March, Target::Region("keep".into())) };
    editor.tab_mut().document.edit_plan("March", |plan| plan.steps.push(march));
    select_ids(&mut editor, &["king"]);
    editor.request(FieldRequest::RenameChosen("gun".into()));
    assert!(editor.notice_text().contains("The id was not changed: another object"));
    editor.request(FieldRequest::RenameChosen("thorin".into()));
    editor.choose(ChosenItem::Region("keep".into()));
    editor.request(FieldRequest::RenameChosen("hall".into()));
    assert_eq!(editor.map().metadata().regions[0].properties["guards"].to_string(), r#"["gun","thorin"]"#);
    assert_eq!(value(&editor, "gun", "home"), "hall");
    let step = &editor.plan().steps[0];
    assert_eq!((step.actor.as_str(), &step.at), ("thorin", &Target::Region("hall".into())));
}

#[test]
fn a_dialog_steps_aside_for_a_pick_and_gets_the_value() {
    let mut editor = example();
    editor.run(Command::Properties);
    pick(&mut editor, PickTarget::Map, "treasure");
    assert!(editor.dialogs.is_empty());
    editor.click((2, 5));
    let [Dialog::Properties(metadata, _)] = &editor.dialogs[..] else { panic!() };
    assert_eq!((metadata.properties["treasure"].to_string(), editor.undo_steps()), ("[2,5]".into(), 0));
}

#[test]
fn a_field_goes_only_to_the_selected_objects_that_have_it() {
    let mut editor = example();
    select_ids(&mut editor, &["gun", "king", "sign"]);
    set(&mut editor, "ammunition", Some(Value::Integer(3)));
    set(&mut editor, "free", Some(true.into()));
    let of_each = |key| ["gun", "king", "sign"].map(|id| value(&editor, id, key));
    assert_eq!([of_each("ammunition"), of_each("free")], [["3", "unset", "unset"], ["true"; 3]]);
}

#[test]
fn a_moved_object_takes_its_path_along_and_moved_ground_takes_the_hexes_on_it() {
    let mut editor = example();
    editor.run(Command::Tool(Tool::Objects));
    editor.drag(&[(1, 1), (2, 1)]);
    assert_eq!(["patrol", "target"].map(|key| value(&editor, "gun", key)), ["[[2,1],[4,1],[4,2]]", "[5,3]"]);
    editor.select_with(Tool::Rectangle, HeldKeys::default(), &[(5, 3), (6, 4)]);
    editor.drag(&[(5, 3), (5, 1)]);
    assert_eq!(["patrol", "target"].map(|key| value(&editor, "gun", key)), ["[[2,1],[4,1],[4,2]]", "[5,1]"]);
    assert_eq!(editor.map().metadata().properties["treasure"].to_string(), "[6,2]");
}

#[test]
fn under_a_symmetry_a_partner_gets_the_mirrored_hex_and_the_targets_partner() {
    let mut editor = example();
    let unit = |id: &str, kind: &str, at: (u32, u32)| Object {
        id: id.into(),
        ..Object::new(Class::Unit, kind.into(), "surface".into(), at.into())
    };
    // A half turn of this map takes (column, row) to (7 - column, 5 - row).
    editor.edit("Place", |map| {
        map.add_objects(vec![unit("gun_2", "bombard", (6, 4)), unit("king_2", "warrior", (5, 3))]);
    });
    editor.run(Command::Symmetry(Symmetry::HalfTurn));
    select_ids(&mut editor, &["gun"]);
    set(&mut editor, "target", Some(Coord::new(3, 0).into()));
    set(&mut editor, "protects", Some("king".into()));
    set(&mut editor, "enemy", Some("elves".into()));
    assert_eq!(
        ["target", "protects", "enemy"].map(|key| value(&editor, "gun_2", key)),
        ["[4,5]", "king_2", "dwarves"]
    );
}

#[derive(Clone, Debug)]
enum Action {
    SelectAll,
    Set(&'static str, Option<i64>),
    Pick(&'static str),
    Drag([(u32, u32); 2]),
    Reshape([i32; 4]),
    Rename(u8),
    Run(Command),
}

fn actions() -> impl Strategy<Value = Action> {
    let hex = || (0..8_u32, 0..6_u32);
    let commands = [
        Command::Finish,
        Command::Cancel,
        Command::Undo,
        Command::Copy,
        Command::Paste,
        Command::Duplicate,
        Command::Tool(Tool::Objects),
        Command::Tool(Tool::Rectangle),
        Command::Symmetry(Symmetry::LeftRight),
    ];
    prop_oneof![
        2 => Just(Action::SelectAll),
        2 => (select(&["ammunition", "free"][..]), prop::option::of(0..40_i64)).prop_map(|(key, value)| Action::Set(key, value)),
        3 => select(&["patrol", "target", "protects", "home"][..]).prop_map(Action::Pick),
        6 => [hex(), hex()].prop_map(Action::Drag),
        1 => prop::array::uniform4(-1..=1).prop_map(Action::Reshape),
        1 => any::<u8>().prop_map(Action::Rename),
        4 => select(commands.to_vec()).prop_map(Action::Run),
    ]
}

proptest! {
    #![proptest_config(seeded(8))]

    #[test]
    fn any_edits_of_fields_leave_values_of_the_right_types_and_can_be_undone(
        actions in prop::collection::vec(actions(), 60)
    ) {
        let mut editor = example();
        let first = editor.map_bytes();
        for action in actions {
            match action {
                Action::SelectAll => editor.request(ObjectRequest::Select(editor.map().objects.iter().cloned().collect())),
                Action::Set(key, value) => set(&mut editor, key, value.map(Value::Integer)),
                Action::Pick(field) => pick(&mut editor, PickTarget::SelectedObjects, field),
                Action::Drag(hexes) => editor.drag(&hexes),
                Action::Reshape(margins) => editor.reshape(Reshape { margins, ..Reshape::none(editor.map().grid()) }),
                Action::Rename(number) => editor.request(FieldRequest::RenameChosen(Id::new(&format!("id_{number}")))),
                Action::Run(command) => editor.run(command),
            }
        }
        editor.commit_gesture();
        while editor.tab_mut().document.redo().is_some() {}
        let (map, last) = (editor.map().clone(), editor.map_bytes());
        for (record, properties) in map.records() {
            for (field, item) in record.holder().items(map.rules(), properties) {
                prop_assert_eq!(field.check_item(item, map.rules()), Ok(()));
                prop_assert!(crate::map::hexes_of(field, item).iter().all(|at| map.grid().contains(*at)));
            }
        }
        while editor.tab_mut().document.undo().is_some() {}
        prop_assert!(editor.map_bytes() == first);
        while editor.tab_mut().document.redo().is_some() {}
        prop_assert!(editor.map_bytes() == last);
    }
}
