//! Tests of the properties that passes give, and of how their links are copied.

use super::*;
use crate::grid::HexSet;
use crate::map::{Class, Object, Stamp};

fn generated(recipe: Recipe) -> Map {
    let blank = Map::new(Grid::new(30, 20, Layout::OddR, Wrap::None).unwrap(), &Rules::with_fields());
    WorldSpec::new(recipe, 1).generate(&blank, &Progress::default()).unwrap()
}

fn with_fields(entries: &str) -> Recipe {
    Recipe::parse_unchecked(&format!("(format: 4, {entries})")).unwrap()
}

fn guns(map: &Map) -> Vec<&Object> {
    map.objects.iter().filter(|object| object.kind == "bombard").map(|object| &**object).collect()
}

#[test]
fn the_frozen_recipe_of_format_4_gives_each_thing_the_properties_that_it_can_have() {
    let text = include_str!("../../../tests/frozen/format-4.recipe.ron");
    let mut recipe = Recipe::parse_unchecked(text).unwrap();
    recipe.mods.clear();
    let written = recipe.clone().text();
    assert!(
        written.contains("format: 4,") && Recipe::parse(&written, &Rules::with_fields()).unwrap() == recipe
    );
    let map = generated(recipe);
    let of_guns: Vec<_> = guns(&map).iter().map(|gun| format!("{:?}", gun.properties)).collect();
    assert_eq!(of_guns, [r#"{"ammunition": 3, "wave": 7}"#; 2]);
    let of_region = format!("{:?}", map.metadata().regions[0].properties);
    assert_eq!(of_region, r#"{"generated_on": "surface", "wave": 7, "waves": [1, 2]}"#);
    let error = Recipe::parse(&written.replace("\": 3", "\": 41"), &Rules::with_fields()).unwrap_err();
    assert!(error.to_string().contains("41 is more than the maximum, 40"), "{error}");
}

#[test]
fn each_thing_refers_to_its_own_numbered_region() {
    let map = generated(with_fields(
        r#"layers: [(id: "surface", passes: [Place(unit: "bombard", count: 2, spacing: 4, region: "post", properties: {"Home": "post"})])]"#,
    ));
    assert_eq!(guns(&map).len(), 2);
    for gun in guns(&map) {
        assert!(map.region(&gun.properties["home"].as_id().unwrap()).unwrap().hexes.contains(&gun.at));
    }
}

#[test]
fn each_copy_of_a_turned_stamp_has_its_own_path_and_its_own_references() {
    let text = include_str!("../../../tests/frozen/format-4-fields.map.ron");
    let source = crate::file::parse_map(text, Syntax::Ron, &Rules::with_fields()).unwrap();
    let hexes = HexSet::of(source.grid(), [(1, 1).into(), (2, 2).into()]);
    let stamp = Stamp::copy_from(&source, vec![TOP], &hexes).unwrap();
    let mut recipe = with_fields(
        r#"settings: (symmetry: "left_right"), layers: [(id: "surface", passes: [Place(stamp: "post.stamp.ron", turn: "60",
           count: 4, spacing: 4, mask: "column > 5 and column < 24 and row > 5 and row < 14", properties: {"ammunition": 1})])]"#,
    );
    recipe
        .files
        .insert("post.stamp.ron".into(), String::from_utf8(bytes(&stamp.to_map().unwrap())).unwrap().into());
    let map = generated(recipe);
    assert_eq!(guns(&map).len(), 4);
    for gun in guns(&map) {
        let king = map.require_object(Class::Unit, &gun.properties["protects"].as_id().unwrap()).unwrap();
        let patrol = gun.properties["patrol"].as_path().unwrap();
        // In the stamp, the patrol starts on the gun, and both of its other hexes touch or pass the king.
        let distances = |from| patrol.iter().map(|at| map.grid().distance(from, *at)).collect::<Vec<_>>();
        assert_eq!((distances(gun.at), distances(king.at)), (vec![0, 2, 2], vec![1, 2, 1]));
        assert_eq!(gun.properties["ammunition"].as_integer(), Some(1));
    }
}

#[cfg(feature = "scripts")]
#[test]
fn a_script_pass_stores_a_free_number_as_text_and_its_copies_mirror_their_links() {
    let mut recipe = with_fields(
        r#"settings: (symmetry: "left_right"), layers: [(id: "surface", passes: [Script(file: "a.lua")])]"#,
    );
    let script = "map:add_object({ class = 'unit', kind = 'warrior', id = 'king', layer = layer, column = 3, row = 2 })
        map:add_object({ class = 'unit', kind = 'bombard', layer = layer, column = 2, row = 2,
            properties = { post = 1, ammunition = 2, target = { 5, 2 }, protects = 'king' } })";
    recipe.files.insert("a.lua".into(), script.into());
    let map = generated(recipe);
    assert_eq!(guns(&map).len(), 2);
    for gun in guns(&map) {
        let king = map.require_object(Class::Unit, &gun.properties["protects"].as_id().unwrap()).unwrap();
        let target = gun.properties["target"].as_hex().unwrap();
        assert_eq!([gun.at, target].map(|at| map.grid().distance(at, king.at)), [1, 2]);
        assert!(gun.properties["post"] == "1" && gun.properties["ammunition"].as_integer() == Some(2));
    }
}
