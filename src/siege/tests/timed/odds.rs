//! The odds of timed plans, against chances that are worked out exactly here.

use super::*;
use crate::siege::Estimate;

const RUNS: u64 = 4000;

fn assert_near(found: Estimate, exact: f64) {
    let error = (exact * (1.0 - exact) / RUNS as f64).sqrt();
    assert!((found.mean() - exact).abs() <= 4.0 * error + 1e-12, "{found:.4} is not {exact:.4}");
}

/// Gives the chance of `wanted` successes before `allowed` failures, where each try succeeds with `chance`.
fn chance_of_streak(wanted: u32, allowed: u32, chance: f64) -> f64 {
    let mut ways = 1.0;
    let mut sum = 0.0;
    for failures in 0..allowed {
        sum += ways * chance.powi(wanted as i32) * (1.0 - chance).powi(failures as i32);
        ways *= f64::from(wanted + failures) / f64::from(failures + 1);
    }
    sum
}

#[test]
fn a_fight_is_won_as_often_as_its_rounds_say() {
    // Alpine Troops attack with 5, and a Warrior defends with 3.
    for (layer, terrain, extras, has_wall, defender_hp, defence) in [
        ("surface", "plains", &[][..], false, 100, 3.0),
        ("surface", "hills", &[], false, 100, 6.0),
        ("surface", "plains", &["river"], false, 100, 4.5),
        ("surface", "plains", &["fortress"], true, 35, 12.0),
        ("l1", "mushroom_forest", &[], false, 100, 3.75),
    ] {
        let mut map = tunnel(3..=4);
        paint(&mut map, layer, [at(4, 4)], Plane::Terrain, terrain);
        for extra in extras {
            paint(&mut map, layer, [at(4, 4)], Plane::Extras, extra);
        }
        if has_wall {
            add(&mut map, Class::Building, "wall", "blue", layer, at(4, 4));
        }
        place(&mut map, "attacker", "alpine_troops", "red", layer, at(3, 4));
        let defender = Object::new(Class::Unit, "warrior".into(), layer.into(), at(4, 4));
        map.objects.add(Object { id: "defender".into(), owner: "blue".into(), hp: defender_hp, ..defender });
        let odds = odds(&map, &timed_plan(1, r#""attacker": [Hunt(target: "defender")]"#), RUNS).timed;
        let exact = chance_of_streak(u32::from(defender_hp).div_ceil(10), 10, 5.0 / (5.0 + defence));
        assert_near(odds.chance_by(odds.contenders.start, 1), exact);
    }
}

#[test]
fn a_race_between_a_sapper_and_a_counter_miner_has_the_odds_of_two_dice() {
    // Each of two digs takes from 2 to 5 turns. The expert is beside the second from turn 7, before that turn's work.
    let mut map = tunnel_with(&modded("efforts: (dig: (turns: (2, 5)))"), 0..=10);
    paint(&mut map, "l1", row(1..=2), Plane::State, "solid_rock");
    place(&mut map, "sapper", "tunnel_sapper", "red", "l1", at(0, 4));
    place(&mut map, "expert", "demolitions_expert", "blue", "l1", at(10, 4));
    let orders = r#""expert": [March(to: (3, 4), layer: "l1")], "sapper": [Dig(at: (1, 4), layer: "l1"), Dig(at: (2, 4), layer: "l1")]"#;
    let odds = odds(&map, &timed_plan(12, orders), RUNS).timed;
    let [expert, sapper] = [odds.contenders.start, odds.contenders.start + 1];
    // Of the 16 pairs of lengths, 1 sums to 4, 2 to 5 and 3 to 6.
    for (turn, pairs) in [(3, 0.0), (4, 1.0), (5, 3.0), (6, 6.0), (12, 6.0)] {
        assert_near(odds.chance_by(sapper, turn), pairs / 16.0);
    }
    let race = odds.race(sapper, expert);
    assert_near(race.first, 6.0 / 16.0);
    assert_near(race.second, 10.0 / 16.0);
    assert_eq!((race.tie.mean(), race.neither.mean()), (0.0, 0.0));
}

#[test]
fn a_playtest_of_a_gun_against_a_runner_gives_each_side_its_exact_chance() {
    // The catapult needs 3 hits at 40%. It fires on turns 1 to 7, and the runner arrives on turn 8, before its shot.
    let mut map = tunnel(2..=2);
    place(&mut map, "gun", "catapult", "red", "surface", at(0, 4));
    place(&mut map, "runner", "warrior", "blue", "surface", at(20, 4));
    set_scenario(
        &mut map,
        r#"objectives: [(id: "fall", player: "red", when: All(of: [Falls(at: (2, 4)), Not(that: UnitAt(unit: "runner", at: (12, 4)))])),
                        (id: "home", player: "blue", when: UnitAt(unit: "runner", at: (12, 4)))],
           triggers: [(id: "late", when: Turn(at_least: 5), then: [])]"#,
    );
    let plan = timed_plan(
        20,
        r#""gun": [FireUntilFallen(at: (2, 4))], "runner": [March(to: (12, 4), layer: "surface")]"#,
    );
    let odds = odds(&map, &plan, RUNS).timed;
    let within = |shots: u32| chance_of_streak(3, shots - 2, 0.4);
    assert_near(odds.chance_to_win(&"red".into()), within(7));
    assert_near(odds.chance_to_win(&"blue".into()), 1.0 - within(7));
    assert_near(odds.chance_to_fire(&odds.firings[0]), 1.0 - within(4));
    for (ending, turns) in &odds.endings {
        let run = turns.first_run().unwrap();
        let replay = Timeline::play_uncancelled(&map, &Plan { run, ..plan.clone() });
        assert_eq!(replay.turns().unwrap().summary.ending, *ending);
    }
    assert_eq!(
        odds.endings.values().map(|turns| turns.describe_range()).collect::<Vec<_>>(),
        ["8", "3 to 7"]
    );
}
