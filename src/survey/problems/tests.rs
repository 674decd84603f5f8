//! Each validator finds its own kind of mistake and no other, and its fix mends it.

use std::collections::BTreeSet;

use super::*;
use crate::grid::{Grid, Layout, Wrap};
use crate::map::standard_layers::{L1, L2, TOP};
use crate::map::{LayerIndex, Plane, Player, plane_value, rules_with_planes};

const HERE: Coord = Coord::new(5, 5);

fn put(map: &mut Map, layer: LayerIndex, values: &[(Plane, &str)]) {
    for &(plane, id) in values {
        map.paint(layer, [HERE], &Paint::put(plane, id));
    }
}

fn add(map: &mut Map, layer: LayerIndex, class: Class, kind: &str, change: fn(&mut Object)) {
    let mut object = Object::new(class, kind.into(), map.layer(layer).id().clone(), HERE);
    if class != Class::Connection {
        object.owner = "dwarves".into();
    }
    change(&mut object);
    map.add_objects(vec![object]);
}

/// Makes a hold with no problems: a dwarf city over a finished, excavated hall on L1, with a Lodge beside it.
fn hold() -> Map {
    let mut map = Map::new(Grid::new(30, 20, Layout::OddR, Wrap::None).unwrap(), &Rules::built_in());
    let techs = vec!["excavation".into()];
    map.metadata_mut().players.push(Player {
        id: "dwarves".into(),
        faction: "dwarf".into(),
        techs,
        ..Player::default()
    });
    for paint in [(Plane::State, "finished_cavern"), (Plane::Origin, "excavated"), (Plane::Owner, "dwarves")]
    {
        map.paint(L1, [HERE, Coord::new(6, 5), Coord::new(7, 5)], &Paint::put(paint.0, paint.1));
    }
    map.paint(TOP, map.grid().coords(), &Paint::put(Plane::Owner, "dwarves"));
    add(&mut map, TOP, Class::City, "", |city| city.at = Coord::new(6, 5));
    add(&mut map, TOP, Class::Start, "", |start| start.at = Coord::new(1, 1));
    add(&mut map, L1, Class::Building, "mason_lodge", |lodge| lodge.at = Coord::new(6, 5));
    map
}

fn found(map: &Map) -> Vec<Problem> {
    problems(map, &Progress::default()).unwrap()
}

/// A validator's id, and a way to spoil the hold so that only that validator objects.
type Mistake = (&'static str, fn(&mut Map));

const MISTAKES: &[Mistake] = {
    use Class::{Building, Conflict, Connection, Unit};
    use Plane::{Biome, Discovered, Extras, Origin, Owner, Resource, State, Terrain};
    &[
        ("merge_conflict", |map| {
            add(map, L1, Conflict, "hex", |mark| {
                mark.properties = [("state".into(), "raw_cavern".into())].into();
            });
        }),
        ("unknown_id", |map| put(map, TOP, &[(Terrain, "moon_dust")])),
        ("blocked_connection", |map| add(map, L1, Connection, "mine_shaft", |_| ())),
        ("blocked_connection", |map| {
            put(map, L1, &[(Terrain, "underground_river")]);
            add(map, TOP, Connection, "mine_shaft", |_| ());
        }),
        ("blocked_connection", |map| {
            put(map, TOP, &[(Terrain, "ocean")]);
            add(map, TOP, Connection, "cavern_entrance", |_| ());
        }),
        ("building_without_room", |map| {
            add(map, L1, Building, "forge", |forge| {
                forge.at = Coord::new(4, 5);
                forge.hp = 75;
            });
        }),
        ("building_without_slot", |map| {
            add(map, L1, Building, "temple", |object| object.at = Coord::new(6, 5));
        }),
        ("building_without_tech", |map| {
            map.paint(L2, [Coord::new(6, 5)], &Paint::put(State, "finished_cavern"));
            add(map, L2, Building, "forge", |object| object.at = Coord::new(6, 5));
        }),
        ("building_level", |map| add(map, L1, Building, "mason_lodge", |object| object.level = 5)),
        ("city_site", |map| map.paint(TOP, [Coord::new(6, 5)], &Paint::put(Terrain, "glacier"))),
        ("stranded", |map| add(map, L1, Unit, "scout", |object| object.at = Coord::new(9, 9))),
        ("foreign_excavation", |map| put(map, TOP, &[(Owner, "none")])),
        ("excavation_under_rock", |map| {
            map.paint(L2, [Coord::new(6, 5), Coord::new(6, 6)], &Paint::put(State, "raw_cavern"));
            map.paint(L2, [Coord::new(6, 6)], &Paint::put(Origin, "excavated"));
        }),
        ("misplaced_terrain", |map| put(map, TOP, &[(Terrain, "lava_tube")])),
        ("clashing_extras", |map| {
            put(map, TOP, &[(Terrain, "hills"), (Extras, "river"), (Extras, "mine"), (Extras, "irrigation")]);
        }),
        ("too_many", |map| map.paint(TOP, map.grid().coords().take(501), &Paint::put(Extras, "village"))),
        ("field_value", |map| {
            *map = map.with_rules(&Rules::with_fields());
            map.metadata_mut().properties.insert("turn_limit".into(), "30".into());
        }),
        ("field_required", |map| {
            *map = map.with_rules(&Rules::with_fields());
            add(map, TOP, Unit, "cannon", |_| ());
        }),
        ("dangling_link", |map| {
            *map = map.with_rules(&Rules::with_fields());
            add(map, TOP, Unit, "scout", |scout| {
                scout.properties = [("protects".into(), "king".into())].into();
            });
        }),
        ("shared_id", |map| {
            *map = map.with_rules(&Rules::with_fields());
            add(map, TOP, Unit, "scout", |scout| {
                scout.properties = [("protects".into(), "sign".into())].into();
            });
            for name in ["Gate", "Door"] {
                let label = Object::new(Class::Label, Id::NONE, "surface".into(), HERE);
                map.objects.add(Object { id: "sign".into(), name: name.into(), ..label });
            }
        }),
        ("unreachable", |map| map.paint(L1, [Coord::new(20, 10)], &Paint::put(State, "raw_cavern"))),
        ("unprotected", |map| {
            put(map, L1, &[(Owner, "none")]);
            map.paint(L2, [HERE, Coord::new(6, 5)], &Paint::put(State, "raw_cavern"));
            put(map, L2, &[(Owner, "dwarves")]);
        }),
        ("excavation_without_means", |map| {
            map.metadata_mut().players[0].techs.push("deep_warrens".into());
            map.paint(L2, [HERE, Coord::new(6, 5)], &Paint::put(State, "raw_cavern"));
            put(map, L2, &[(Owner, "dwarves"), (Origin, "excavated")]);
        }),
        ("no_start", |map| map.remove_objects(TOP, Coord::new(1, 1))),
        ("unknown_player", |map| put(map, L1, &[(Discovered, "orcs")])),
        ("building_outside_city", |map| add(map, TOP, Building, "forge", |_| ())),
        ("building_too_sound", |map| {
            put(map, L1, &[(State, "raw_cavern")]);
            add(map, L1, Building, "forge", |object| object.hp = 76);
        }),
        ("stray_descent", |map| add(map, TOP, Connection, "city_descent", |_| ())),
        ("dry_irrigation", |map| put(map, TOP, &[(Extras, "irrigation")])),
        ("misplaced_extra", |map| put(map, TOP, &[(Extras, "mine")])),
        ("misplaced_extra", |map| put(map, TOP, &[(Extras, "farmland")])),
        ("misplaced_extra", |map| put(map, L1, &[(Extras, "bridge")])),
        ("unknown_id", |map| map.paint_custom(L1, &"danger".into(), [HERE], plane_value("2").as_ref())),
        ("wrong_plane_value", |map| {
            *map = map.with_rules(&rules_with_planes());
            map.paint_custom(L1, &"danger".into(), [HERE], plane_value("6").as_ref());
        }),
        ("misplaced_fill", |map| put(map, TOP, &[(Extras, "rubble_fill")])),
        ("misplaced_resource", |map| put(map, TOP, &[(Resource, "fish")])),
        ("misplaced_biome", |map| put(map, L1, &[(Biome, "nethercap")])),
    ]
};

#[test]
fn each_mistake_is_found_alone_and_its_fix_mends_it() {
    assert!(found(&hold()).is_empty());
    for (rule, spoil) in MISTAKES {
        let mut map = hold();
        spoil(&mut map);
        let problems = found(&map);
        assert_eq!(problems.iter().map(|problem| problem.validator.id).collect::<Vec<_>>(), [*rule]);
        problems[0].apply_fix(&mut map);
        let left: &[_] = match *rule {
            "unknown_id" => &["unknown_id"],
            "field_required" => &["field_required"],
            "unknown_player" => &["no_start"],
            _ => &[],
        };
        assert_eq!(
            found(&map).iter().map(|problem| problem.validator.id).collect::<Vec<_>>(),
            left,
            "{rule}"
        );
    }
    // These need a siege to find, and have their cases in `siege::tests::timed::scenarios`.
    let of_scenarios = ["scenario_reference", "objective_at_start", "goal_without_route"];
    let tested: BTreeSet<_> = MISTAKES.iter().map(|(rule, _)| *rule).chain(of_scenarios).collect();
    assert_eq!(tested, VALIDATORS.iter().map(|validator| validator.id).collect());
}

#[test]
fn what_the_rules_allow_is_no_problem() {
    let mut map = hold();
    // The map gets 500 villages, a chain of fields, and a natural cave under foreign land and solid rock, which is
    // entered by a breach.
    map.paint(TOP, map.grid().coords().skip(100), &Paint::put(Plane::Extras, "village"));
    map.paint(TOP, [Coord::new(20, 2), Coord::new(21, 2)], &Paint::Reset(Plane::Owner));
    for floor in [L1, L2] {
        map.paint(floor, [Coord::new(20, 2)], &Paint::put(Plane::State, "void"));
    }
    map.paint(L2, [Coord::new(21, 2)], &Paint::put(Plane::State, "raw_cavern"));
    map.paint(TOP, [Coord::new(10, 0)], &Paint::put(Plane::Terrain, "lake"));
    map.paint(TOP, (11..15).map(|column| Coord::new(column, 0)), &Paint::put(Plane::Extras, "irrigation"));
    assert_eq!(found(&map).into_iter().map(|problem| problem.message).collect::<Vec<_>>(), [""; 0]);
    map.paint(TOP, [Coord::new(20, 2)], &Paint::put(Plane::Terrain, "lake"));
    assert_eq!(found(&map)[0].validator.id, "unreachable", "nobody passes a breach under water");
}

#[test]
fn any_problem_but_a_conflict_can_be_marked_as_intended_and_unmarked() {
    for (rule, spoil) in &MISTAKES[1..] {
        let mut map = hold();
        spoil(&mut map);
        let spoiled = map.clone();
        found(&spoiled)[0].toggle_intended(&mut map);
        let [marked] = &found(&map)[..] else { panic!("{rule}") };
        assert!(marked.intended.is_some(), "{rule}");
        marked.toggle_intended(&mut map);
        assert!(map == spoiled);
    }
}

#[test]
fn the_manual_lists_every_validator() {
    let mut page = include_str!("../../../docs/problems.md")
        .split_inclusive("| --- | --- | --- |\n")
        .next()
        .unwrap()
        .to_owned();
    let rules = Rules::built_in();
    page.extend(VALIDATORS.iter().map(|validator| {
        format!("| `{}` | {} | {} |\n", validator.id, validator.severity.id(), validator.describe(&rules))
    }));
    crate::text::assert_generated("docs/problems.md", &page);
}

#[test]
fn a_river_that_lies_in_a_breach_waters_nothing() {
    let mut map = hold();
    let river = Coord::new(4, 5);
    let is_dry = |map: &Map| found(map).iter().any(|problem| problem.validator.id == "dry_irrigation");
    put(&mut map, TOP, &[(Plane::Extras, "irrigation")]);
    map.paint(TOP, [river], &Paint::put(Plane::Extras, "river"));
    assert!(!is_dry(&map));
    map.paint(L1, [river], &Paint::put(Plane::State, "void"));
    assert!(is_dry(&map));
}
