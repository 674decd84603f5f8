//! The results of `siege::analysis`, on maps small enough to work them out exactly.

use super::*;
use crate::map::standard_layers::{L1, TOP};
use crate::progress::Progress;

const MOUTH: Coord = Coord::new(7, 4);

fn worst_case(steps: &str) -> Plan {
    Plan { rolls: Rolls::Always, ..plan(steps) }
}

#[test]
fn a_chain_leads_back_to_the_shot_with_each_term() {
    let mut plan = worst_case(r#"FireUntilFallen(at: "mouth", weapon: "catapult")"#);
    plan.techs.insert("dwarves".into(), vec!["stone_shoring".into(), "blast_dampening".into()]);
    let timeline = Timeline::play_uncancelled(&lesson("offence"), &plan);
    let links: Vec<_> = cause_chain(&timeline, Coord::new(9, 4)).collect();
    let path = links.iter().map(|link| (link.at.column, link.parent.map(|parent| parent.column)));
    assert_eq!(path.collect::<Vec<_>>(), [(9, Some(8)), (8, Some(7)), (7, None), (7, None), (7, None)]);
    assert_eq!([0, 2].map(|link| links[link].rolls[0].1.chance), [0.25 / 1.2, 0.4 * 0.7 / 1.2]);
    assert!(links[0].calculation().starts_with("Cascade 25%; Shoring ÷ 1.2"), "{}", links[0].calculation());
    assert!(
        links[2]
            .calculation()
            .starts_with("Under Plains 40%; 1 undermined floor × 1; Dampening × 0.7; Shoring ÷ 1.2")
    );
    assert!(links[4].text.contains("shot 1 hits. Crack"));
    assert_eq!(cause_chain(&timeline, Coord::new(0, 0)).count(), 0);
}

#[test]
fn the_aftermath_lists_what_is_lost_cut_off_and_opened() {
    let texts = |name: &str, plan: &Plan| {
        let aftermath = Aftermath::of(&Timeline::play_uncancelled(&lesson(name), plan));
        aftermath.sections().map(|(.., findings)| {
            findings.iter().map(|finding| (finding.text.clone(), finding.hexes.len())).collect::<Vec<_>>()
        })
    };
    let [lost, _, cut_off, ways_in] = texts("defence", &plan(r#"Demolish(at: (7, 4), layer: "l1")"#));
    assert!(
        lost.len() == 1 && lost[0].0.contains("Iron") && cut_off.is_empty() && ways_in.is_empty(),
        "{lost:?}"
    );
    let [lost, _, cut_off, _] = texts("shaft", &plan(r#"Demolish(at: (8, 4), layer: "l1")"#));
    assert!(lost[0].0.starts_with("Mine Shaft"), "{lost:?}");
    assert_eq!(
        cut_off.iter().map(|(_, size)| *size).collect::<Vec<_>>(),
        [1, 1],
        "the two galleries of the mine"
    );
    let [lost, ..] = texts("trap", &plan(r#"Demolish(at: (11, 4), layer: "l1")"#));
    assert_eq!(lost[1].0, "The descent of Greyhold, from L1 down");
    let [.., ways_in] = texts("offence", &Plan { rolls: Rolls::Never, ..plan("Collapse(at: (8, 4))") });
    assert_eq!(ways_in, [("A ravine of 1 hex at (8, 4) opens L1".into(), 1)]);
}

#[test]
fn the_aftermath_lists_once_what_stood_on_a_hex_when_it_was_breached() {
    let mut map = hall(&[1], 0);
    map.paint(TOP, [AT], &Paint::put(Plane::Extras, "fortress"));
    map.paint(TOP, [AT], &Paint::put(Plane::Extras, "road"));
    map.objects.add(Object { id: "keep".into(), ..Object::new(Class::City, Id::NONE, "surface".into(), AT) });
    for (id, kind, column) in
        [("leaves_first", "scout", 20), ("leaves_later", "cannon", 20), ("comes", "worker", 19)]
    {
        place(&mut map, id, kind, "none", "surface", at(column, 20));
    }
    let steps = r#"March(to: (22, 20), layer: "surface", unit: "leaves_first"), Collapse(at: (20, 20)),
        March(to: (22, 20), layer: "surface", unit: "leaves_later"), March(to: (20, 20), layer: "surface", unit: "comes")"#;
    let timeline = Timeline::play_uncancelled(&map, &plan(steps));
    let sunk: Vec<_> = Aftermath::of(&timeline).sunk.into_iter().map(|finding| finding.text).collect();
    assert_eq!(sunk, ["Fortress", "Keep", "Cannon"].map(|name| format!("{name}, at (20, 20) on Surface")));
    assert!(timeline.map().objects.iter().all(|object| object.hp == 100) && timeline.losses().units == 0);
}

#[test]
fn the_shots_needed_are_those_of_the_binomial() {
    // The chance of three hits at 40% is 45.6% in 6 shots, 58.0% in 7, 88.1% in 11 and 91.7% in 12.
    let needed = |terrain: &str| {
        let mut map = hall(&[1], 0);
        map.paint(TOP, [AT], &Paint::put(Plane::Terrain, terrain));
        shots_needed(&map, &Plan::default().with_steps(vec![fire(AT, 1)]))[0].shots
    };
    assert_eq!([needed("plains"), needed("lake")], [[Some(7), Some(12)], [None; 2]]);
}

#[test]
fn a_barrage_goes_round_by_round_and_firing_until_it_falls_stops_there() {
    let shots = |steps: &str| {
        let timeline = Timeline::play_uncancelled(
            &hall(&[1], 1),
            &Plan { techs: [("none".into(), vec!["pillar_engineering".into()])].into(), ..worst_case(steps) },
        );
        let mut numbers = Vec::new();
        for event in timeline.events().iter() {
            if let EventKind::Shot { number, .. } = event.kind {
                numbers.push(number);
            }
        }
        numbers
    };
    assert_eq!(
        shots(r#"Barrage(at: (20, 20), radius: 2, weapon: "catapult", shots: 5)"#),
        [[1; 7], [2; 7], [3; 7]].concat()
    );
    assert_eq!(shots(r#"FireUntilFallen(at: (20, 20), weapon: "catapult")"#), [1, 2, 3]);
}

#[test]
fn a_comparison_is_on_the_same_dice() {
    let map = lesson("offence");
    let before = plan(r#"Collapse(at: "mouth")"#);
    let comparison = |after: &Plan| {
        OddsComparison::of(Some((&map, &before)), (&map, after), 0..2000, &Progress::default()).unwrap()
    };
    let same = comparison(&Plan { seed: 9, ..before.clone() });
    assert_eq!((same.changes[0].mean(), same.changes[0].standard_error()), (0.0, 0.0));
    let pillars = comparison(&Plan {
        techs: [("dwarves".into(), vec!["pillar_engineering".into()])].into(),
        ..before.clone()
    });
    assert!(
        (pillars.changes[0].mean() - (1.0 - pillars.before.histogram(Loss::Columns).mean.mean())).abs()
            < 1e-9
    );
    assert_eq!(pillars.after.hexes().into_keys().collect::<Vec<_>>(), [MOUTH]);
}

#[test]
fn advice_finds_the_tunnel_and_its_gain_is_that_of_the_rules() {
    let map = lesson("offence");
    let plan = plan(r#"Collapse(at: "mouth")"#);
    let area = DefendedArea::of_columns(&map, [Coord::new(9, 4), Coord::new(10, 4)]);
    let report = advice(&map, &plan, &area, &Progress::default()).unwrap();
    let saves = |measure: Countermeasure| {
        report.advice.iter().find(|advice| advice.measure == measure).map(|advice| advice.saves).unwrap()
    };
    let [bare, shored] = [0.25_f64, 0.25 / 1.2].map(|chance| chance.powi(2) + chance.powi(3));
    for (gain, exact) in [
        (report.loses, bare),
        (saves(Countermeasure::Tech("pillar_engineering".into())), bare),
        (saves(Countermeasure::Tech("stone_shoring".into())), bare - shored),
    ] {
        assert!((gain.mean() - exact).abs() < 4.0 * gain.standard_error(), "{gain:.4}, not {exact}");
    }
    let firebreak =
        report.advice.iter().find(|advice| matches!(advice.measure, Countermeasure::Columns(..))).unwrap();
    assert_eq!(firebreak.measure, Countermeasure::Columns(Verb::Demolish, vec![Coord::new(8, 4)]));
    let (after, _) = firebreak.measure.applied_to(&map, &plan, &report.owner).unwrap();
    assert_eq!(
        Timeline::play_uncancelled(&after, &worst_case(r#"Collapse(at: "mouth")"#)).losses().buildings,
        0
    );
}

#[test]
fn a_citys_weak_point_is_under_its_softest_ground() {
    let mut map = lesson("sapper");
    map.paint(TOP, map.grid().coords(), &Paint::put(Plane::Terrain, "mountains"));
    map.paint(TOP, [Coord::new(10, 5)], &Paint::put(Plane::Terrain, "plains"));
    let found = weaknesses(&map, &TechOverrides::new(), 1, 256, &Progress::default()).unwrap();
    assert_eq!((found[0].at, found[0].shots), (Coord::new(10, 5), 3.0 / 0.4));
}

#[test]
fn what_is_pinned_holds_until_the_map_changes() {
    let mut map = lesson("offence");
    let mut plan = Plan { runs: 2000, ..worst_case(r#"Collapse(at: "mouth")"#) };
    plan.expect = [
        pin_result(&map, &plan, &Progress::default()).unwrap(),
        pin_odds(&map, &Odds::of(&map, &plan.for_odds(), &Progress::default()).unwrap()),
    ]
    .concat();
    let failures = |map: &Map| {
        let verdicts = verdicts(map, &plan, &Progress::default()).unwrap();
        verdicts
            .into_iter()
            .filter(|verdict| !verdict.holds)
            .map(|verdict| verdict.expected)
            .collect::<Vec<_>>()
    };
    assert_eq!(failures(&map), [""; 0]);
    map.paint(L1, [Coord::new(8, 4)], &Paint::put(Plane::State, "solid_rock"));
    let failures = failures(&map);
    assert!(
        failures.contains(&"1 unit lost".into())
            && failures.iter().any(|failure| failure.ends_with("pinned in the plan"))
            && failures.iter().any(|failure| failure.ends_with("columns lost on average")),
        "{failures:?}"
    );
}

#[test]
fn expectations_follow_their_steps() {
    let mut plan = plan("Collapse(at: (0, 0)), Collapse(at: (1, 0)), Collapse(at: (2, 0))");
    plan.expect = vec![Expectation::Done { step: 1 }, Expectation::Refused { step: 3 }];
    plan.move_step(2, 0);
    plan.remove_step(1);
    assert_eq!(
        (plan.steps[0].at.to_string(), plan.expect),
        ("(2, 0)".into(), vec![Expectation::Refused { step: 1 }])
    );
}

#[test]
fn odds_count_the_steps_before_the_first_shot_in_every_run() {
    let map = lesson("offence");
    let plan = Plan {
        runs: 200,
        ..plan(
            r#"Demolish(at: (9, 4), layer: "l1"), CaveIn(at: (7, 4)), Fire(at: (7, 4), weapon: "catapult", shots: 6)"#,
        )
    };
    let odds = Odds::of(&map, &plan, &Progress::default()).unwrap();
    for loss in Loss::ALL {
        let lost = (0..200)
            .map(|run| Timeline::play_uncancelled(&map, &Plan { run, ..plan.clone() }).losses().of(loss));
        assert!((odds.histogram(loss).mean.mean() - lost.sum::<usize>() as f64 / 200.0).abs() < 1e-9);
    }
    assert!(odds.histogram(Loss::Columns).mean.mean() > 0.0);
}
