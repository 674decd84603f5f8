//! What must hold on any map.

use std::collections::BTreeSet;

use super::*;
use crate::dice::Dice;
use crate::map::LayerIndex;
use crate::map::standard_layers::L1;
use crate::progress::Progress;

/// Two floors of mixed states and owners, of whom one shores and one has pillars.
fn jumble(seed: u64, width: u32, height: u32) -> (Map, Plan) {
    const STATES: [&str; 8] = [
        "raw_cavern",
        "raw_cavern",
        "raw_cavern",
        "finished_cavern",
        "cracked",
        "rubble",
        "solid_rock",
        "void",
    ];
    const OWNERS: [&str; 8] = ["none", "none", "plain", "plain", "shored", "shored", "shored", "pillared"];
    let layout = crate::grid::Layout::ALL[seed as usize % 4];
    let mut map = Map::new(Grid::new(width, height, layout, Default::default()).unwrap(), &Rules::built_in());
    for (layer, at) in map.grid().coords().flat_map(|at| [(1, at), (2, at)]) {
        let dice = Dice::new(seed).with(at.key()).with(layer as u64);
        map.paint(LayerIndex::new(layer), [at], &Paint::put(Plane::State, STATES[dice.with(0).below(8)]));
        map.paint(LayerIndex::new(layer), [at], &Paint::put(Plane::Owner, OWNERS[dice.with(1).below(8)]));
        let kind = [(Class::Unit, "warrior"), (Class::Building, "forge"), (Class::Connection, "mine_shaft")]
            .get(dice.with(2).below(9));
        kind.into_iter().for_each(|(class, kind)| {
            map.objects.add(Object::new(
                *class,
                Id::new(kind),
                map.layer(LayerIndex::new(layer)).id().clone(),
                at,
            ))
        });
    }
    let techs = [("shored", "stone_shoring"), ("pillared", "pillar_engineering")];
    (
        map,
        Plan {
            seed,
            techs: techs.map(|(player, tech)| (player.into(), vec![tech.into()])).into(),
            ..Plan::default()
        },
    )
}

/// From the rules alone: the chance that `from` pulls `to` down.
fn pull(map: &Map, from: Coord, to: Coord) -> f64 {
    let state = |layer, at| map.hex(layer, at).content[Plane::State].as_str();
    let is_undermined = |layer, at| !["solid_rock", "void"].contains(&state(layer, at));
    let keeper = |at| {
        (1..3)
            .find(|layer| is_undermined(LayerIndex::new(*layer), at))
            .map(|it| map.hex(LayerIndex::new(it), at).owner.as_str())
    };
    let is_joined = (1..3).any(|layer| {
        is_undermined(LayerIndex::new(layer), from)
            && is_undermined(LayerIndex::new(layer), to)
            && state(LayerIndex::new(layer), to) != "rubble"
    });
    match [keeper(from), keeper(to)] {
        keepers if !is_joined || keepers.contains(&Some("pillared")) => 0.0,
        [_, Some("shored")] => 0.25 / 1.2,
        _ => 0.25,
    }
}

#[test]
fn risk_agrees_with_exact_enumeration() {
    const RUNS: u64 = 20_000;
    /// A pair's roll is below both chances, between them, or above: the least of each span, and its width.
    const SPANS: [(f64, f64); 3] = [(0.0, 0.25 / 1.2), (0.25 / 1.2, 0.25 - 0.25 / 1.2), (0.25, 0.75)];
    let mut one_way_links = 0;
    for seed in 0..12 {
        let (map, plan) = jumble(seed, 3, 2);
        let grid = map.grid();
        let pairs = grid
            .coords()
            .flat_map(|at| grid.neighbours(at).filter(move |next| *next > at).map(move |next| (at, next)));
        let pairs: Vec<_> = pairs
            .map(|(a, b)| ([a, b].map(|at| 1_u8 << grid.index(at)), [pull(&map, a, b), pull(&map, b, a)]))
            .collect();
        one_way_links += pairs.iter().filter(|(_, [there, back])| there != back).count();
        let risk = Risk::of(&map, &plan.techs, seed, |_| RUNS, &Progress::default()).unwrap();
        for &(start, chain) in &risk.cascade_sizes {
            let (mut mean, mut square) = (0.0, 0.0);
            for case in 0..3_usize.pow(pairs.len() as u32) {
                let spans: Vec<_> =
                    (0..pairs.len() as u32).map(|pair| SPANS[case / 3_usize.pow(pair) % 3]).collect();
                let (mut fallen, mut before) = (1_u8 << grid.index(start), 0);
                while std::mem::replace(&mut before, fallen) != fallen {
                    for (([a, b], [there, back]), (roll, _)) in pairs.iter().zip(&spans) {
                        fallen |= if fallen & a != 0 && roll < there { *b } else { 0 }
                            | if fallen & b != 0 && roll < back { *a } else { 0 };
                    }
                }
                let (size, chance) =
                    (f64::from(fallen.count_ones()), spans.iter().map(|span| span.1).product::<f64>());
                (mean, square) = (mean + chance * size, square + chance * size * size);
            }
            let error = ((square - mean * mean).max(0.0) / RUNS as f64).sqrt();
            assert!(
                (chain - mean).abs() <= 4.0 * error + 1e-9,
                "seed {seed} at {start}: {chain}, not {mean}"
            );
        }
    }
    assert!(one_way_links > 20);
}

fn fallen(map: &Map, plan: &Plan) -> BTreeSet<Coord> {
    let timeline = Timeline::new(map, plan);
    timeline.events().iter().filter(|it| matches!(it.kind, EventKind::Fall { .. })).map(|it| it.at).collect()
}

fn collapse(plan: &Plan, at: Coord, run: u64) -> Plan {
    Plan { run, ..plan.with_steps(vec![Step::new(Verb::Collapse, Target::Hex(at))]) }
}

#[test]
fn risk_agrees_with_the_engine_run_for_run_and_across_the_seam() {
    for seed in 0..4 {
        let (map, plan) = jumble(seed, 8, 6);
        let map = map
            .reshaped(crate::map::Reshape {
                wrap: crate::grid::Wrap::Both,
                ..crate::map::Reshape::none(map.grid())
            })
            .unwrap();
        for (at, chain) in
            Risk::of(&map, &plan.techs, seed, |_| 16, &Progress::default()).unwrap().cascade_sizes
        {
            let total: usize = (0..16).map(|run| fallen(&map, &collapse(&plan, at, run)).len()).sum();
            assert_eq!(chain * 16.0, total as f64, "seed {seed} at {at}");
        }
    }
}

const MIXED: &str = r#"Barrage(at: (4, 4), radius: 1, weapon: "cannon", shots: 2), Demolish(at: (2, 2), layer: "l1"),
    CaveIn(at: (6, 2)), Fire(at: (6, 2), weapon: "bombard", shots: 3), FireUntilFallen(at: (1, 6), weapon: "catapult")"#;

#[test]
fn the_odds_agree_with_the_event_log_run_for_run() {
    for (seed, work) in (0..6).zip(["", r#", Trap(at: (3, 3), layer: "l1")"#].into_iter().cycle()) {
        let (map, base) = jumble(seed, 9, 9);
        let plan = Plan { runs: 60, ..base.with_steps(plan(&format!("{MIXED}{work}")).steps) };
        let progress = Progress::default();
        let (odds, mut runner) =
            (Odds::of(&map, &plan, &progress).unwrap(), Runner::new(&map, &plan, &progress));
        let logs: Vec<_> = (0..plan.runs)
            .map(|run| Timeline::play_uncancelled(&map, &Plan { run, ..plan.clone() }))
            .collect();
        for (run, log) in (0..).zip(&logs) {
            assert_eq!(runner.run(run).losses, log.losses());
            assert_eq!(
                BTreeSet::from_iter(runner.fallen.iter().copied()),
                fallen(&map, &Plan { run, ..plan.clone() })
            );
        }
        for (loss, (size, bin)) in Loss::ALL
            .into_iter()
            .flat_map(|loss| odds.histogram(loss).bins.iter().map(move |bin| (loss, bin)))
        {
            let runs: Vec<_> = (0..)
                .zip(&logs)
                .filter(|(_, log)| log.losses().of(loss) == *size)
                .map(|(run, _)| run)
                .collect();
            assert_eq!((runs.len() as u64, runs[0]), (bin.runs, bin.first_run));
        }
    }
}

#[test]
fn one_thread_and_eight_give_the_same_log_odds_and_risk() {
    let (map, base) = jumble(1, 12, 12);
    let (plan, progress) = (Plan { runs: 999, ..base.with_steps(plan(MIXED).steps) }, Progress::default());
    let [one, eight] = [1, 8].map(|threads| {
        rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(|| {
            let risk = Risk::of(&map, &plan.techs, 1, |_| 99, &progress).unwrap();
            (
                Timeline::new(&map, &plan).events().to_vec(),
                Odds::of(&map, &plan, &progress).unwrap(),
                risk.cascade_sizes,
            )
        })
    });
    assert!(one == eight && one.0.len() > 20);
}

#[test]
fn an_edit_far_away_changes_no_roll() {
    for seed in 0..20 {
        let (mut map, base) = jumble(seed, 20, 10);
        for layer in [1, 2] {
            map.paint(
                LayerIndex::new(layer),
                (0..10).map(|row| Coord::new(12, row)),
                &Paint::put(Plane::State, "solid_rock"),
            );
        }
        let plan = base.with_steps(plan(MIXED).steps);
        let before = Timeline::new(&map, &plan);
        map.paint(L1, map.grid().coords().filter(|at| at.column > 12), &Paint::put(Plane::State, "cracked"));
        assert!(before.events() == Timeline::new(&map, &plan).events(), "seed {seed}");
    }
}

#[test]
fn shoring_and_pillars_never_enlarge_a_cascade() {
    let mut smaller = 0;
    for seed in 0..300 {
        let (map, base) = jumble(seed, 7, 7);
        let plan = collapse(&base, Coord::new(3, 3), 0);
        let before = fallen(&map, &plan);
        for (player, tech) in ["none", "plain", "shored"]
            .into_iter()
            .flat_map(|it| [(it, "stone_shoring"), (it, "pillar_engineering")])
        {
            let mut plan = plan.clone();
            plan.techs.entry(player.into()).or_default().push(tech.into());
            let after = fallen(&map, &plan);
            assert!(after.is_subset(&before), "seed {seed}: {tech} for {player}");
            smaller += usize::from(after != before);
        }
    }
    assert!(smaller > 100);
}
