//! The order in which passes run follows from what they read.

use super::*;

/// A recipe with one further pass on l1 and one on l2, each before its `Links`.
fn two_floors(on_l1: &str, on_l2: &str) -> String {
    format!(
        "(format: 3, layers: [(id: \"surface\", passes: [Seas(masses: 1), Ranges(), Starts()]),
        (id: \"l1\", passes: [Caverns(), {on_l1}, Links()]),
        (id: \"l2\", passes: [LavaTubes(density: 1), Caverns(), {on_l2}, Links()])])"
    )
}

#[test]
fn a_pass_sees_the_layers_above_it_and_below_it() {
    let text = two_floors(r#"Paint(resource: "gold_ore", mask: "l2.hot and surface.passable")"#, "Ore()");
    let map = world(Grid::default(), &Recipe::parse(&text, &Rules::built_in()).unwrap(), 1);
    let expected = &having(&map, L2, &["lava_tube"]) & &walkable(&map, TOP);
    assert!(expected.len() > 10);
    assert_eq!(having(&map, L1, &["gold_ore"]), expected);
}

#[test]
fn a_circle_is_refused_with_its_path_and_a_late_pass_breaks_it() {
    let text = two_floors(r#"Paint(resource: "gold_ore", mask: "l2.hot")"#, r#"Ore(mask: "l1.hollow")"#);
    let error = Recipe::parse(&text, &Rules::built_in()).unwrap_err();
    assert!(
        error.to_string().contains("Paint (pass 2 on l1) reads l2; Ore (pass 3 on l2) reads l1"),
        "{error}"
    );
    assert_eq!(error.position.unwrap().line, 2);
    let late =
        Recipe::parse(&text.replace("\"l2.hot\"", "\"l2.hot\", late: true"), &Rules::built_in()).unwrap();
    let map = world(Grid::default(), &late, 1);
    assert_eq!(having(&map, L1, &["gold_ore"]), having(&map, L2, &["lava_tube"]));

    let fields = r#"(format: 3, layers: [], fields: [Blur(id: "a", of: "b"), Grow(id: "b", of: "c + 1"), Distance(id: "c", to: "b")])"#;
    assert!(Recipe::parse(fields, &Rules::built_in()).unwrap_err().to_string().contains("b → c → b"));
}

#[test]
fn only_a_late_pass_can_lay_roads_to_the_entrances_below() {
    let roads = |late| {
        let road =
            format!(r#"Starts(), Path(from: "starts", to: "l1.entrances", extras: ["road"], late: {late})"#);
        Recipe::parse(&two_floors("Ore()", "Ore()").replace("Starts()", &road), &Rules::built_in())
    };
    assert!(roads(false).unwrap_err().to_string().contains("late: true"));
    let map = world(Grid::default(), &roads(true).unwrap(), 1);
    let networks = groups(map.grid(), having(&map, TOP, &["road"]));
    let entrances = places_of(&map, Class::Connection, TOP);
    for start in places_of(&map, Class::Start, TOP) {
        assert!(networks.iter().any(|roads| roads.contains(&start) && !roads.is_disjoint(&entrances)));
    }
    assert_playable(&map, "roads");
}

#[test]
fn a_shape_is_the_same_on_every_layer_even_after_its_ground_has_changed() {
    let recipe = parsed(
        r#"fields: [Points(id: "spots", count: 5, within: "surface.terrain is plains")], layers: [
            (id: "surface", passes: [Seas(), Paint(terrain: "desert", mask: "spots")]),
            (id: "l2", passes: [Paint(resource: "gold_ore", mask: "spots", through: ["l1"])]),
            (id: "l1", passes: [])]"#,
    );
    let map = world(Grid::default(), &recipe, 1);
    let spots = having(&map, TOP, &["desert"]);
    assert_eq!(spots.len(), 5);
    assert_eq!([L1, L2].map(|layer| having(&map, layer, &["gold_ore"])), [spots.clone(), spots]);
}

#[test]
fn a_named_pass_keeps_its_dice_when_another_is_put_before_it() {
    let gold = r#"Place(name: "gold", resource: "gold_ore", count: 9)"#;
    let places = |passes: &str| {
        let mut recipe = parsed(&format!("layers: [(id: \"l1\", passes: [{passes}])]"));
        recipe.set("l1.gold.count", "7").unwrap();
        having(&world(Grid::default(), &recipe, 1), L1, &["gold_ore"])
    };
    assert_eq!(places(gold).len(), 7);
    assert_eq!(places(gold), places(&format!("Place(label: \"x\"), {gold}")));
}
