//! The log says when a column passes to another keeper, whichever action does it.

use super::*;
use crate::map::Player;
use crate::map::standard_layers::{L1, L2, TOP};

/// Makes a hall of the dwarves on L2 under a plain, with rock between. Nobody owns the surface.
fn hold(rules: &Arc<Rules>) -> Map {
    let mut map = Map::new(Grid::default(), rules);
    map.paint(L2, [AT], &Paint::put(Plane::State, "raw_cavern"));
    map.paint(L2, [AT], &Paint::put(Plane::Owner, "dwarves"));
    let techs = [
        ("dwarves", &["stone_shoring", "pillar_engineering", "deep_foundation", "sealed_warrens"][..]),
        ("orcs", &["blast_dampening", "sealed_warrens", "excavation"]),
    ];
    for (id, techs) in techs {
        let techs = techs.iter().map(|tech| Id::new(tech)).collect();
        map.metadata_mut().players.push(Player { id: id.into(), techs, ..Player::default() });
    }
    map
}

fn with_cave_above(mut map: Map, owner: &str) -> Map {
    map.paint(L1, [AT], &Paint::put(Plane::State, "raw_cavern"));
    map.paint(L1, [AT], &Paint::put(Plane::Owner, owner));
    map
}

fn keeper_lines(map: &Map, steps: &str) -> Vec<String> {
    let timeline = Timeline::play_uncancelled(map, &Plan { rolls: Rolls::Never, ..plan(steps) });
    assert_eq!(timeline.refusal(0), None, "{steps}");
    let logged = timeline.log().iter().map(|index| timeline.events().at(*index));
    logged.filter(|event| event.kind_name() == "keeper").map(|event| event.describe(map)).collect()
}

#[test]
fn a_tunnel_over_a_hold_is_logged_with_the_techs_that_it_switches_off() {
    // One floor under a plain is hit at 40% ÷ 1.2, and two at 40% × 1.25.
    let expected = "The owner whose techs protect the column changes from Dwarves to nobody, on L1: \
                    the column loses Stone Shoring, Pillar Engineering; the chance of a hit goes from 33.3% to 50%";
    let mut map = hold(&Rules::built_in());
    map.paint(L1, [at(19, 20)], &Paint::put(Plane::State, "raw_cavern"));
    place(&mut map, "below", "tunnel_sapper", "orcs", "l1", at(19, 20));
    place(&mut map, "above", "tunnel_sapper", "orcs", "surface", AT);
    assert_eq!(keeper_lines(&map, r#"Dig(at: (20, 20), layer: "l1")"#), [expected]);
    assert_eq!(keeper_lines(&map, r#"DigDown(at: (20, 20), layer: "surface")"#), [expected]);
    assert_eq!(keeper_lines(&map, r#"Dig(at: (18, 20), layer: "l1")"#), [""; 0], "nothing lies under it");
}

#[test]
fn excavating_sealing_claiming_and_seizing_log_a_new_keeper_too() {
    let rules = Rules::built_in();
    let says = |map: &Map, steps: &str, words: &str| {
        let lines = keeper_lines(map, steps);
        assert!(lines.len() == 1 && lines[0].contains(words), "{steps}: {lines:?}");
    };
    let mut map = hold(&rules);
    map.paint(TOP, [AT], &Paint::put(Plane::Owner, "orcs"));
    let lodge = Object::new(Class::Building, "mason_lodge".into(), "surface".into(), at(0, 0));
    map.objects.add(Object { owner: "orcs".into(), ..lodge });
    says(&map, r#"Excavate(at: (20, 20), layer: "l1")"#, "Pillar Engineering and gains Blast Dampening");

    let map = with_cave_above(hold(&rules), "orcs");
    says(&map, r#"Seal(at: (20, 20), layer: "l1")"#, "from Orcs to Dwarves, on L2");
    for steps in [r#"Demolish(at: (20, 20), layer: "l1")"#, "Collapse(at: (20, 20))"] {
        assert_eq!(keeper_lines(&map, steps), [""; 0], "{steps}");
    }

    let mut map = with_cave_above(hold(&rules), "none");
    map.paint(L1, [AT], &Paint::put(Plane::Discovered, "dwarves"));
    says(&map, r#"Claim(at: (20, 20), layer: "l1", by: "dwarves")"#, "from nobody to Dwarves");

    let mut map = with_cave_above(hold(&rules), "dwarves");
    map.paint(L1, [at(19, 20)], &Paint::put(Plane::State, "raw_cavern"));
    map.objects.add(Object::new(Class::Connection, "mine_shaft".into(), "l1".into(), AT));
    place(&mut map, "raider", "warrior", "orcs", "l1", at(19, 20));
    says(&map, r#"Seize(at: (20, 20), layer: "l1", unit: "raider")"#, "from Dwarves to Orcs, on L1");
}

#[test]
fn a_demolition_changes_the_keeper_where_a_mod_makes_rubble_solid() {
    let map = with_cave_above(hold(&modded(r#"states: [(id: "rubble", undermined: false)]"#)), "orcs");
    let lines = keeper_lines(&map, r#"Demolish(at: (20, 20), layer: "l1")"#);
    assert!(lines.len() == 1 && lines[0].contains("from Orcs to Dwarves, on L2"), "{lines:?}");
}
