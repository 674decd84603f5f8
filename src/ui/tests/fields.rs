//! Fields and typed properties in the inspector and in the dialogs.

use super::*;
use crate::editor::ObjectRequest;
use crate::map::{Class, Value};

fn example() -> User {
    let mut user = User::new();
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/frozen/format-4-fields.map.ron");
    user.press(Key::Escape).chord(Modifiers::COMMAND, Key::O).choose_file(&path).press(Key::O);
    user
}

fn value(user: &User, id: &str, key: &str) -> String {
    let unit = user.map().require_object(Class::Unit, &id.into()).unwrap();
    unit.properties.get(key).map_or("unset".into(), Value::to_json)
}

#[test]
fn each_field_has_its_control_and_a_value_out_of_range_is_refused() {
    let mut user = example();
    user.dab((1, 1)).type_in("Ammunition", "30");
    assert_eq!(value(&user, "gun", "ammunition"), "30");
    user.type_in("Ammunition", "41");
    assert!(user.reads("41 is more than the maximum, 40") && value(&user, "gun", "ammunition") == "30");
    user.click("Reset Ammunition").click("Awake").click("Temper").click("Berserk");
    assert_eq!(
        ["ammunition", "awake", "temper"].map(|key| value(&user, "gun", key)),
        ["unset", "false", "\"berserk\""]
    );
    user.click("Draw Patrol").dab((0, 4)).dab((2, 4)).press(Key::Enter).click("Pick Protects").dab((4, 4));
    assert_eq!(["patrol", "protects"].map(|key| value(&user, "gun", key)), ["[[0,4],[2,4]]", "\"sign\""]);
}

#[test]
fn a_mixed_value_is_replaced_for_all_at_once() {
    let mut user = example();
    let units = user.map().objects.iter().filter(|object| object.class == Class::Unit).cloned().collect();
    user.0.state_mut().editor.send(ObjectRequest::Select(units));
    user.wait();
    assert_eq!(user.0.get_by_role_and_label(Role::ComboBox, "Temper").value().as_deref(), Some("Mixed"));
    user.type_in("Morale", "0.25");
    assert_eq!(["gun", "king"].map(|id| value(&user, id, "morale")), ["0.25"; 2]);
}

#[test]
fn a_turn_limit_typed_in_the_maps_dialog_is_a_number_and_a_hex_is_picked_from_there() {
    let mut user = example();
    user.command("name and properties").0.get_by_label("Pick Treasure").click_accesskit();
    assert!(user.wait().editor().dialogs.is_empty(), "the dialog steps aside");
    user.dab((3, 3)).type_in("Value of seed", "30");
    assert!(user.editor().dialogs.is_empty(), "Enter confirms the dialog");
    let properties = &user.map().metadata().properties;
    assert_eq!(
        [&properties["seed"], &properties["treasure"]],
        [&Value::Integer(30), &Coord::new(3, 3).into()]
    );
}
