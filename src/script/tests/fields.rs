//! Tests of typed properties and of fields in scripts.

use super::*;
use crate::file::parse_map;
use crate::text::Syntax;

fn example() -> Map {
    let text = include_str!("../../../tests/frozen/format-4-fields.map.ron");
    parse_map(text, Syntax::Ron, &Rules::with_fields()).unwrap()
}

#[test]
fn a_script_reads_and_writes_values_with_their_types_and_sees_defaults() {
    let mut map = example();
    run_on(
        &mut map,
        "local gun = map:objects({ id = 'gun' })[1]
         assert(gun.properties.ammunition == 12 and gun.properties.patrol[2][1] == 3 and gun.properties.awake)
         assert(map:value('rules').tags[2] == 1 and map:property('treasure') == '[6,4]')
         gun = map:change_object(gun, { column = 2, properties = { awake = false, morale = 1, enemy = false } })
         gun = map:change_object(gun, { properties = { loot = { gold = 2.5, gems = {} } } })
         map:change_object(map:objects({ id = 'king' })[1], { id = 'thorin' })
         map:set_property('turn_limit', nil)
         assert(map:value('turn_limit') == 50)
         map:set_property('turns', 30)",
    );
    let gun = map.objects.iter().find(|object| object.id == "gun").unwrap();
    assert_eq!(
        serde_json::json!(gun.properties),
        serde_json::json!({
            "awake": false, "home": "keep", "loot": {"gems": [], "gold": 2.5}, "morale": 1.0, "protects": "thorin",
            "patrol": [[2, 1], [4, 1], [4, 2]], "target": [5, 3], "temper": "grumpy",
        })
    );
    assert_eq!(map.metadata().regions[0].properties["guards"].to_string(), r#"["gun","thorin"]"#);
    assert_eq!(map.metadata().properties["turns"].as_integer(), Some(30));
}

#[test]
fn units_that_refer_to_each_other_are_renamed_in_any_order() {
    for order in ["1, #units", "#units, 1, -1"] {
        let mut map = example();
        let rename = "map:change_object(units[i], { id = 'a_' .. units[i].id })";
        run_on(
            &mut map,
            &format!("local units = map:objects({{ class = 'unit' }}) for i = {order} do {rename} end"),
        );
        let gun = map.objects.iter().find(|object| object.id == "a_gun").unwrap();
        assert!(gun.properties["protects"] == "a_king");
    }
}

#[test]
fn a_key_names_its_field_in_any_letter_case() {
    let mut map = example();
    run_on(
        &mut map,
        "map:set_property('Turn_Limit', 7)
         assert(map:value('TURN_LIMIT') == 7 and map:value('turn_limit') == 7)
         map:change_object(map:objects({ id = 'gun' })[1], { properties = { Ammunition = 3 } })",
    );
    let gun = map.objects.iter().find(|object| object.id == "gun").unwrap();
    assert_eq!(gun.properties["ammunition"].as_integer(), Some(3));
    assert!(
        !gun.properties.contains_key("Ammunition") && !map.metadata().properties.contains_key("Turn_Limit")
    );
}

#[test]
fn a_value_that_no_map_or_no_field_can_hold_is_refused() {
    for (text, words) in [
        (
            "map:set_property('turn_limit', 0)",
            "`turn_limit` cannot hold that value: 0 is less than the minimum, 1",
        ),
        ("map:set_player('elves', { properties = { allies = 'dwarves' } })", "is not a list"),
        ("map:change_object(map:objects({ id = 'king' })[1], { id = 'sign' })", "another object has the id"),
        ("map:set_property('a', 1 / 0)", "must be finite"),
        ("local a = {} a[1] = a map:set_property('a', a)", "at most 16 deep"),
        ("map:set_property('a', table.create(1000, ('a'):rep(60000)))", "at most 16 MiB"),
        ("map:set_property('a', { print })", "but is a function"),
    ] {
        let error = run(&script(text), &mut example(), inputs(), &Progress::default()).err().unwrap();
        assert!(error.to_string().contains(words), "{error}");
    }
}
