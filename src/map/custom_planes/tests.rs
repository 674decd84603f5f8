//! Tests the storage of custom planes against a plain table, and holds the helpers that other tests of them share.

use std::collections::BTreeMap;
use std::sync::{Arc, LazyLock};

use proptest::collection::vec;
use proptest::prelude::*;

use super::*;
use crate::dice::Dice;
use crate::grid::tests::seeded;
use crate::grid::{Layout, Wrap};
use crate::map::Reshape;
use crate::map::standard_layers::L1;
use crate::rules::Rules;

/// The built-in rules with the planes `danger`, `zone`, `elevation` and `moisture`.
pub(crate) fn rules_with_planes() -> Arc<Rules> {
    const MOD: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/frozen/format-4-planes.mod.ron");
    static RULES: LazyLock<Arc<Rules>> = LazyLock::new(|| Rules::load(&[MOD.into()]).unwrap());
    Arc::clone(&RULES)
}

pub(crate) fn map_with_planes(width: u32, height: u32) -> Map {
    Map::new(Grid::new(width, height, Layout::OddR, Wrap::None).unwrap(), &rules_with_planes())
}

pub(crate) fn plane_value(text: &str) -> Option<PlaneValue> {
    PlaneValue::parse(text).unwrap()
}

#[test]
fn a_number_keeps_seven_digits_as_they_were_typed() {
    for (typed, kept) in [
        ("3.0", "3"),
        ("-0", "0"),
        ("+12.50", "12.5"),
        ("0.1", "0.1"),
        ("-9999999", "-9999999"),
        ("1e3", "1000"),
        ("0.000001234567", "0.000001234567"),
        ("0.5488135039", "0.5488135"),
        ("999999.96", "1000000"),
        ("Spawn", "spawn"),
        ("nan", "nan"),
        ("NONE", "none"),
        ("-", "none"),
    ] {
        assert_eq!(PlaneValue::text_or_none(plane_value(typed).as_ref()), kept);
    }
    assert_eq!(PlaneValue::parse("10000000"), Err(UnreadableValue::TooLarge));
    assert_eq!(PlaneValue::parse("1e999"), Err(UnreadableValue::TooLarge));
    assert_eq!(PlaneValue::parse("two words"), Err(UnreadableValue::NotOneWord));
}

#[test]
fn a_plane_refuses_a_wrong_type_and_a_number_out_of_range() {
    let rules = rules_with_planes();
    let parse = |plane: &str, text| DeclaredPlane::find(&rules, &plane.into()).unwrap().parse(text);
    for (plane, text) in [("danger", "5"), ("zone", "SPAWN"), ("moisture", "0.25"), ("elevation", "-500")] {
        assert_eq!(parse(plane, text), Ok(plane_value(text)));
    }
    for (plane, text, cause) in [
        ("danger", "6", "danger is 6, but must be a whole number from 0 to 5"),
        ("danger", "2.5", "a whole number"),
        ("moisture", "wet", "a number from 0 to 1"),
        ("zone", "spwan", "the nearest is \"spawn\""),
        ("zone", "1", "there is no zone \"1\""),
    ] {
        assert!(parse(plane, text).unwrap_err().to_string().contains(cause), "{plane} {text}");
    }
}

#[test]
fn any_numbers_take_under_four_bytes_a_hex_and_no_entry_in_the_table() {
    let mut map = map_with_planes(128, 128);
    let (grid, kind_count, id) = (map.grid(), map.kinds().len(), Id::new("anything"));
    map.edit_custom_plane(L1, &id, |plane| {
        for at in grid.coords() {
            let dice = Dice::new(at.key());
            let number = (dice.roll() - 0.5) * 10_f64.powi(dice.with(1).below(13) as i32 - 5);
            plane.set_value(at, PlaneValue::number(number).ok().as_ref());
        }
    });
    let planes = map.layer(L1).custom_planes.clone();
    assert!(planes.get(&id).unwrap().counts(16_000).is_none(), "nearly every hex has a value of its own");
    assert!(planes.bytes() < 4 * grid.area(), "{} bytes", planes.bytes());
    assert_eq!(map.kinds().len(), kind_count);
    map.paint_custom(L1, &id, grid.coords(), None);
    assert_eq!(map.custom_plane_mut(L1, &id).bytes(), 0);
}

fn any_value() -> impl Strategy<Value = Option<PlaneValue>> {
    let text = prop_oneof!["-", "[0-5]", "-?[0-9]{1,7}", "-?[0-9]{1,3}\\.[0-9]{1,4}", "[a-c]"];
    text.prop_map(|text| plane_value(&text))
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn a_plane_reads_as_a_plain_table_through_writes_packing_and_a_resize(
        writes in vec((0..70_u32, 0..40_u32, 1..1500_usize, any_value(), any::<bool>()), 1..12),
        margins in prop::array::uniform4(-5..=5),
    ) {
        let mut map = map_with_planes(70, 40);
        let (grid, id) = (map.grid(), Id::new("anything"));
        let mut table = BTreeMap::new();
        for (column, row, length, value, packs) in writes {
            let (before, table_before) = (map.clone(), table.clone());
            for at in grid.coords().skip(grid.index(Coord::new(column, row))).take(length) {
                map.custom_plane_mut(L1, &id).set_value(at, value.as_ref());
                match &value {
                    Some(value) => table.insert(at, value.clone()),
                    None => table.remove(&at),
                };
            }
            if packs {
                map.pack_custom_planes();
            }
            prop_assert_eq!(map == before, table == table_before);
        }
        prop_assert!(grid.coords().all(|at| map.custom_value(L1, &id, at).as_ref() == table.get(&at)));
        prop_assert_eq!(map.custom_plane_mut(L1, &id).painted_count(), table.len());

        let reshape = Reshape { margins, ..Reshape::none(grid) };
        let moved = map.reshaped(reshape).unwrap();
        let expected: BTreeMap<_, _> =
            table.iter().filter_map(|(at, value)| Some((reshape.coord(*at, moved.grid())?, value))).collect();
        prop_assert!(moved.grid().coords().all(|at| moved.custom_value(L1, &id, at).as_ref() == expected.get(&at).copied()));
    }
}
