//! Refusals, hints and terms call things what the ruleset calls them.

use super::*;
use crate::map::Player;
use crate::map::standard_layers::TOP;

#[test]
fn messages_follow_a_mod_that_renames_things() {
    let rules = modded(
        r#"buildings: [(id: "mason_lodge", name: "Delvers' Hall")], units: [(id: "siege_drill", name: "Auger")],
        techs: [(id: "deep_foundation", name: "Bedrock")]"#,
    );
    let mut map = Map::new(Grid::default(), &rules);
    let techs = vec!["excavation".into(), "deep_foundation".into()];
    map.metadata_mut().players.push(Player { id: "dwarves".into(), techs, ..Player::default() });
    map.paint(TOP, [AT], &Paint::put(Plane::Owner, "dwarves"));
    let timeline = Timeline::play_uncancelled(&map, &plan(r#"Excavate(at: (20, 20), layer: "l1")"#));
    assert_eq!(refusal_text(&timeline, 0), "excavating L1 needs a Delvers' Hall of level 1");

    assert_eq!(Verb::Drill.help(&rules), "Click a hex beside an Auger, to breach the layer below");
    assert_eq!(AttackVector::Drill.name(&rules), "Auger breach");

    map.paint(L1, [AT], &Paint::put(Plane::State, "developed_chamber"));
    map.paint(L1, [AT], &Paint::put(Plane::Owner, "dwarves"));
    let terms = hit_chance(&map, &TechOverrides::new(), AT).unwrap().terms(&map, AT, Impact::PLAIN);
    assert_eq!(terms[1].name, "Capped by Bedrock");
}

#[test]
fn no_hint_is_left_with_a_placeholder() {
    let rules = Rules::built_in();
    for verb in Verb::ALL {
        assert!(!verb.help(&rules).contains('{'), "{verb:?}");
    }
}
