//! What a mod can add to a siege: the order and the keys of splash, the terms of support and power, and advice on
//! support. `tests/integration/support_and_splash.rs` checks their odds against exact enumeration.

use super::*;
use crate::map::standard_layers::L2;
use crate::progress::Progress;
use crate::rules::Yields;
use crate::survey::{Figures, HexValue};

const MOD: &str = r#"
    states: [(id: "finished_cavern", support: 1.5), (id: "cracked", support: 0.8)],
    extras: [(id: "piers", support: 2)],
    buildings: [(id: "buttress", support: 4)],
    weapons: [(id: "mortar", power: 2, splash: (radius: 1, share: 0.5))]"#;

/// Makes a map of one row, whose `l1` has these states.
fn row(states: &[&str]) -> Map {
    let grid = Grid::new(states.len() as u32, 1, Layout::OddR, Wrap::None).unwrap();
    let mut map = Map::new(grid, &modded(MOD));
    for (at, state) in grid.coords().zip(states) {
        map.paint(L1, [at], &Paint::put(Plane::State, *state));
    }
    map
}

fn play(map: &Map, steps: &str, rolls: Rolls) -> Timeline {
    played(map, plan(steps).steps, rolls)
}

/// Lists the beat, the column and the number of each roll for a hit.
fn shots(timeline: &Timeline) -> Vec<(usize, u32, u64)> {
    let shot = |event: Event| {
        let EventKind::Shot { number, .. } = event.kind else { return None };
        Some((event.beat, event.at.column, number))
    };
    timeline.events().iter().filter_map(shot).collect()
}

#[test]
fn splash_follows_the_shot_in_its_beat_and_takes_a_shots_key_at_each_column() {
    let map = row(&["raw_cavern"; 4]);
    let steps =
        r#"Fire(at: (1, 0), weapon: "mortar", shots: 1), Fire(at: (2, 0), weapon: "catapult", shots: 1)"#;
    // The trap is refused, but makes the plan play on a copy of the map.
    for action in ["", r#", Trap(at: (3, 0), layer: "l1")"#] {
        let timeline = play(&map, &format!("{steps}{action}"), Rolls::Never);
        assert_eq!(shots(&timeline), [(1, 1, 1), (1, 0, 1), (1, 2, 1), (2, 2, 2)]);
    }
    let values = |timeline: Timeline| -> Vec<_> {
        let events = timeline.events().iter().filter(|event| event.at == at(2, 0));
        events.filter_map(|event| event.roll()?.value).collect()
    };
    assert_eq!(
        values(play(&map, steps, Rolls::Keyed)),
        values(played(&map, vec![fire(at(2, 0), 2)], Rolls::Keyed))
    );
}

#[test]
fn a_column_that_a_cascade_took_is_not_splashed_and_the_rest_take_a_new_beat() {
    let mut map = row(&["raw_cavern", "rubble", "solid_rock"]);
    map.paint(L2, [at(2, 0)], &Paint::put(Plane::State, "raw_cavern"));
    let volley = play(&map, r#"Fire(at: (1, 0), weapon: "mortar", shots: 9)"#, Rolls::Always);
    assert_eq!(shots(&volley), [(1, 1, 1), (3, 2, 1), (4, 2, 2), (5, 2, 3)]);
    let until_fallen = play(&map, r#"FireUntilFallen(at: (1, 0), weapon: "mortar")"#, Rolls::Always);
    assert_eq!(shots(&until_fallen), [(1, 1, 1), (3, 2, 1)]);
    let at_nothing =
        play(&row(&["solid_rock"; 3]), r#"Fire(at: (1, 0), weapon: "mortar", shots: 9)"#, Rolls::Always);
    assert_eq!(at_nothing.refusal(0), Some(&Refusal::NotUndermined));
}

#[test]
fn the_chain_of_causes_has_support_power_the_cap_and_splash() {
    let mut map = row(&["solid_rock", "cracked", "finished_cavern"]);
    map.paint(L2, [at(1, 0), at(2, 0)], &Paint::put(Plane::State, "cracked"));
    map.paint(L2, [at(1, 0), at(2, 0)], &Paint::put(Plane::Extras, "piers"));
    let timeline = play(&map, r#"Fire(at: (0, 0), weapon: "mortar", shots: 2)"#, Rolls::Always);
    let links: Vec<_> = cause_chain(&timeline, at(2, 0)).collect();
    assert_eq!(
        links.iter().map(CauseLink::calculation).collect::<Vec<_>>(),
        [
            "Cascade 25%; Support ÷ 1.5; gives way: forced, at a chance of 16.7%",
            "Under Plains 40%; 2 undermined floors × 1.25; Support on L2 ÷ 1.6; Power × 2; Splash × 0.5; \
             hit: forced, at a chance of 31.3%",
            "Under Plains 40%; 2 undermined floors × 1.25; Support on L1 ÷ 0.8; Power × 2; At most 100%; \
             Splash × 0.5; hit: forced, at a chance of 50%",
        ]
    );
    assert!(links[1].text.starts_with("Mortar splash from (0, 0) hits"), "{}", links[1].text);
}

#[test]
fn the_shots_needed_count_power_and_the_support_of_each_stage() {
    // The chances are 0.8 ÷ 1.5, then 1, then 0.8. The column falls within 3 shots in 42.7% of runs, within 4 in 71.1%,
    // within 5 in 86.1%, and within 6 in 93.4%.
    let needed =
        shots_needed(&row(&["finished_cavern"]), &plan(r#"Fire(at: (0, 0), weapon: "mortar", shots: 1)"#));
    assert_eq!(needed[0].shots, [Some(4), Some(6)]);
}

#[test]
fn advice_proposes_each_sort_of_support_with_the_gain_of_the_rules() {
    let map = row(&["raw_cavern"; 2]);
    let plan = plan("Collapse(at: (0, 0))");
    let report =
        advice(&map, &plan, &DefendedArea::of_columns(&map, [at(1, 0)]), &Progress::default()).unwrap();
    for (reinforcement, support) in [
        (Reinforcement::State("finished_cavern".into()), 1.5),
        (Reinforcement::Extra("piers".into()), 2.0),
        (Reinforcement::Building("buttress".into()), 4.0),
    ] {
        let measure = Countermeasure::Support(reinforcement, vec![at(1, 0)]);
        let listed: Vec<_> = report.advice.iter().filter(|advice| advice.measure == measure).collect();
        let [Advice { saves, .. }] = listed[..] else { panic!("{measure:?} is not listed once") };
        assert!((saves.mean() - (0.25 - 0.25 / support)).abs() < 4.0 * saves.standard_error(), "{measure:?}");

        let (after, _) = measure.applied_to(&map, &plan, &report.owner).unwrap();
        assert_eq!(survey::column_support(&after, at(1, 0)), support);
        assert!(measure.applied_to(&after, &plan, &report.owner).is_none(), "{measure:?} fits twice");
        let mut foreign = map.clone();
        foreign.paint(L1, [at(1, 0)], &Paint::put(Plane::Owner, "orcs"));
        assert!(measure.applied_to(&foreign, &plan, &report.owner).is_none());
    }
    assert!(Reinforcement::strongest_of(&Rules::built_in()).is_empty());
}

#[test]
fn a_worlds_cascade_figure_counts_support() {
    // Each pair is a cracked and a finished hex, so one fall takes 1 + (0.25 ÷ 0.8 + 0.25 ÷ 1.5) ÷ 2 on average.
    let map = row(&["cracked", "finished_cavern", "solid_rock"].repeat(300));
    let figure = Figures::of(&map, &Progress::default()).unwrap().get(&Id::NONE, "cascade").unwrap();
    assert!((figure - 1.2396).abs() < 0.015, "{figure}");
}

#[test]
fn an_ores_yields_take_the_place_of_its_veins() {
    let rules = modded(r#"resources: [(id: "gold_ore", yields: (gold: 4))]"#);
    let mut map = Map::new(Grid::default(), &rules);
    let mut yields_of = |ore: &str| {
        map.paint(L1, [AT], &Paint::put(Plane::Resource, ore));
        HexValue::at(&map, L1, AT).yields
    };
    assert_eq!(yields_of("gold_ore"), Yields { gold: 4, ..Yields::default() });
    assert_eq!(yields_of("iron_ore"), Yields { production: 3, ..Yields::default() });
}

#[test]
fn splash_counts_towards_the_limit_of_a_run() {
    // No shot can harm the one cave, and each splashes 216 columns, so the limit comes before the 10,000th.
    let fields = r#"terrains: [(id: "plains", hit_chance: 0)], weapons: [(id: "storm", splash: (radius: 8, share: 1))]"#;
    let mut map = Map::new(Grid::default(), &modded(fields));
    map.paint(L1, [AT], &Paint::put(Plane::State, "raw_cavern"));
    let timeline = play(&map, r#"Fire(at: (20, 20), weapon: "storm", shots: 10000)"#, Rolls::Keyed);
    assert_eq!(timeline.refusal(0), Some(&Refusal::RunTooLong));
    assert_eq!(shots(&timeline).len(), 2_000_000_usize.div_ceil(217));
}
