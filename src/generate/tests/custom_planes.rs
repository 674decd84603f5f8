//! Tests of recipes that read and paint the planes that mods add.

use super::*;
use crate::map::{PlaneValue, Region, Stamp, map_with_planes, plane_value, rules_with_planes};

fn try_recipe(settings: &str, passes: &str) -> crate::error::Result<Recipe> {
    let text = format!("(format: 4, {settings} layers: [(id: \"surface\", passes: [\n{passes}])])");
    Recipe::parse(&text, &rules_with_planes())
}

fn generated(base: &Map, passes: &str) -> Map {
    WorldSpec::new(try_recipe("", passes).unwrap(), 1).generate(base, &Progress::default()).unwrap()
}

/// The values of the first row, with spaces between.
fn first_row(map: &Map, layer: LayerIndex, plane: &str) -> String {
    let value = |column| map.custom_value(layer, &plane.into(), Coord::new(column, 0));
    let values = (0..map.grid().width()).map(|column| PlaneValue::text_or_none(value(column).as_ref()));
    values.collect::<Vec<_>>().join(" ")
}

#[test]
fn paint_sets_a_plane_from_a_formula_and_later_formulas_read_it() {
    let map = generated(
        &map_with_planes(8, 2),
        r#"Paint(plane: "danger", value: "column - 1.4", mask: "column < 7 or row > 0"),
           Paint(plane: "zone", choice: "boss_lair", mask: "danger >= 4"),
           Paint(plane: "zone", choice: "safe", mask: "danger is none"),
           Paint(plane: "moisture", value: "surface.danger / 10", mask: "zone is not (safe, boss_lair)"),
           Paint(plane: "danger", mask: "column == 0")"#,
    );
    assert_eq!(first_row(&map, TOP, "danger"), "none 0 1 2 3 4 5 none");
    assert_eq!(first_row(&map, TOP, "zone"), "none none none none none boss_lair boss_lair safe");
    assert_eq!(first_row(&map, TOP, "moisture"), "0 0 0.1 0.2 0.3 none none none");
    assert!(map.metadata().generated.as_ref().unwrap().recipe.starts_with("( format: 4,"));
    assert!(made_again(&map) == map);
}

#[test]
fn generating_clears_only_the_planes_that_the_recipe_paints_and_spares_locked_hexes() {
    let mut base = map_with_planes(4, 2);
    base.paint_custom(TOP, &"zone".into(), [Coord::new(1, 0)], plane_value("spawn").as_ref());
    base.paint_custom(TOP, &"danger".into(), base.grid().coords(), plane_value("5").as_ref());
    let hexes = vec![Coord::new(3, 0)];
    base.metadata_mut().regions.push(Region { id: Scope::LOCKED.into(), hexes, ..Region::default() });
    let map = generated(&base, r#"Paint(plane: "danger", value: "1", mask: "zone is spawn or column == 3")"#);
    assert_eq!(first_row(&map, TOP, "danger"), "none 1 none 5");
    assert_eq!(first_row(&map, TOP, "zone"), "none spawn none none");
}

#[test]
fn a_stamp_and_a_spot_bring_their_planes_into_a_world() {
    let mut source = map_with_planes(1, 1);
    source.paint_custom(TOP, &"elevation".into(), [Coord::default()], plane_value("777").as_ref());
    let hexes = crate::grid::HexSet::of(source.grid(), [Coord::default()]);
    let mut text = Vec::new();
    let stamp = Stamp::copy_from(&source, vec![TOP], &hexes).unwrap().to_map().unwrap();
    crate::file::write_map(&stamp, Syntax::Ron, &mut text).unwrap();
    let files = format!("files: {{\"peak.stamp.ron\": {:?}}},", String::from_utf8(text).unwrap());
    let passes = r#"Place(stamp: "peak.stamp.ron", mask: "column == 2 and row == 2"),
                    Place(plane: "zone", choice: "spawn", mask: "column == 4 and row == 3")"#;
    let spec = WorldSpec::new(try_recipe(&files, passes).unwrap(), 1);
    let map = spec.generate(&map_with_planes(7, 6), &Progress::default()).unwrap();
    assert_eq!(map.custom_value(TOP, &"elevation".into(), Coord::new(2, 2)), plane_value("777"));
    assert_eq!(map.custom_value(TOP, &"zone".into(), Coord::new(4, 3)), plane_value("spawn"));
    assert!(map.layer(TOP).custom_planes.iter().all(|(_, plane)| plane.painted_count() == 1));
}

#[cfg(feature = "scripts")]
#[test]
fn a_script_pass_reads_and_paints_planes_within_its_mask() {
    let script = "for column = 0, 3 do map:set('surface', 'elevation', column, 0, map:get('surface', 'danger', column, 0) * 100) end";
    let files = format!("files: {{\"raise.lua\": {script:?}}},");
    let passes = r#"Paint(plane: "danger", value: "column"), Script(file: "raise.lua", mask: "column > 0")"#;
    let spec = WorldSpec::new(try_recipe(&files, passes).unwrap(), 1);
    let map = spec.generate(&map_with_planes(4, 2), &Progress::default()).unwrap();
    assert_eq!(first_row(&map, TOP, "elevation"), "none 100 200 300");
}

#[test]
fn a_pass_that_misuses_a_plane_is_refused_with_its_line_and_its_cause() {
    for (pass, cause) in [
        (r#"Paint(plane: "dagner", value: "1")"#, "the nearest is \"danger\""),
        (r#"Paint(plane: "danger", value: "9")"#, "from 0 to 5"),
        (r#"Paint(plane: "danger", choice: "safe")"#, "is painted with a `value`"),
        (r#"Paint(plane: "zone", value: "1")"#, "is painted with a `choice`"),
        (r#"Paint(plane: "zone", choice: "sfae")"#, "the nearest is \"safe\""),
        (r#"Paint(value: "1")"#, "needs a `plane`"),
        (r#"Paint(mask: "dagner > 1")"#, "the nearest is \"danger\""),
        (r#"Paint(mask: "zone > 1")"#, "needs `is`"),
        (r#"Paint(mask: "zone is sfae")"#, "the nearest is \"safe\""),
    ] {
        let error = try_recipe("", pass).unwrap_err();
        assert!(error.to_string().contains(cause) && error.position.unwrap().line == 2, "{pass}: {error}");
    }
}
