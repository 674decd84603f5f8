//! What must hold on any map, checked on random ones.

use std::cell::Cell;
use std::collections::BTreeSet;

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::TestRunner;

use super::*;
use crate::grid::tests::seeded;
use crate::map::Reshape;
use crate::map::standard_layers::{L1, L2};
use crate::progress::Progress;

const FLOORS: [LayerIndex; 2] = [L1, L2];

/// One hex of one floor of a [`Jumble`].
#[derive(Clone, Debug)]
struct JumbledHex {
    state: &'static str,
    owner: &'static str,
    object: Option<(Class, &'static str)>,
}

/// Two floors of mixed states and owners, of whom one shores and one has pillars.
#[derive(Clone, Debug)]
struct Jumble {
    grid: Grid,
    seed: u64,
    hexes: Vec<[JumbledHex; 2]>,
}

fn jumbles(width: u32, height: u32) -> impl Strategy<Value = Jumble> {
    const STATES: &[&str] = &[
        "solid_rock",
        "raw_cavern",
        "raw_cavern",
        "raw_cavern",
        "finished_cavern",
        "cracked",
        "rubble",
        "void",
    ];
    const OWNERS: &[&str] = &["none", "none", "plain", "plain", "shored", "shored", "shored", "pillared"];
    const OBJECTS: &[(Class, &str)] =
        &[(Class::Unit, "warrior"), (Class::Building, "forge"), (Class::Connection, "mine_shaft")];
    let hex = (select(STATES), select(OWNERS), proptest::option::weighted(1.0 / 3.0, select(OBJECTS)))
        .prop_map(|(state, owner, object)| JumbledHex { state, owner, object });
    let hexes = proptest::collection::vec(proptest::array::uniform2(hex), (width * height) as usize);
    (select(Layout::ALL.to_vec()), any::<u64>(), hexes).prop_map(move |(layout, seed, hexes)| Jumble {
        grid: Grid::new(width, height, layout, Wrap::None).unwrap(),
        seed,
        hexes,
    })
}

impl Jumble {
    fn map(&self) -> Map {
        self.map_under(&Rules::built_in())
    }

    fn map_under(&self, rules: &Arc<Rules>) -> Map {
        let mut map = Map::new(self.grid, rules);
        for (at, column) in self.grid.coords().zip(&self.hexes) {
            for (floor, hex) in FLOORS.into_iter().zip(column) {
                map.paint(floor, [at], &Paint::put(Plane::State, hex.state));
                map.paint(floor, [at], &Paint::put(Plane::Owner, hex.owner));
                if let Some((class, kind)) = hex.object {
                    map.objects.add(Object::new(class, kind.into(), map.layer(floor).id().clone(), at));
                }
            }
        }
        map
    }

    /// Makes a plan with these steps, as a file has them, and with the owners' techs.
    fn plan(&self, steps: &str) -> Plan {
        let techs = [("shored", "stone_shoring"), ("pillared", "pillar_engineering")];
        let techs = techs.map(|(player, tech)| (player.into(), vec![tech.into()])).into();
        Plan { seed: self.seed, techs, ..plan(steps) }
    }
}

/// Works out from the rules alone the chance that `from` pulls `to` down.
fn pull_chance(map: &Map, from: Coord, to: Coord) -> f64 {
    let state = |floor, at| map.hex(floor, at).content[Plane::State].as_str();
    let is_undermined = |floor, at| !["solid_rock", "void"].contains(&state(floor, at));
    let keeper = |at| {
        let top_floor = FLOORS.into_iter().find(|floor| is_undermined(*floor, at))?;
        Some(map.hex(top_floor, at).owner.as_str())
    };
    let is_joined = FLOORS
        .into_iter()
        .any(|floor| is_undermined(floor, from) && is_undermined(floor, to) && state(floor, to) != "rubble");
    if !is_joined || [keeper(from), keeper(to)].contains(&Some("pillared")) {
        0.0
    } else if keeper(to) == Some("shored") {
        0.25 / 1.2
    } else {
        0.25
    }
}

/// Two neighbours of a map with at most eight columns. Each is one bit of a set of columns.
struct Pair {
    one: u8,
    other: u8,
    one_pulls: f64,
    other_pulls: f64,
}

fn pairs_of(map: &Map) -> Vec<Pair> {
    let grid = map.grid();
    let mut pairs = Vec::new();
    for one in grid.coords() {
        for other in grid.neighbours(one).filter(|other| *other > one) {
            pairs.push(Pair {
                one: 1 << grid.index(one),
                other: 1 << grid.index(other),
                one_pulls: pull_chance(map, one, other),
                other_pulls: pull_chance(map, other, one),
            });
        }
    }
    pairs
}

/// Gives the mean and the variance of the size of a cascade from `start`, over every way in which the pairs can roll.
fn exact_cascade_size(pairs: &[Pair], start: u8) -> (f64, f64) {
    /// A pair's roll is below both chances, between them, or above both. Each range has its least roll and its width.
    const RANGES: [(f64, f64); 3] = [(0.0, 0.25 / 1.2), (0.25 / 1.2, 0.25 - 0.25 / 1.2), (0.25, 0.75)];
    let mut mean = 0.0;
    let mut mean_square = 0.0;
    for case in 0..3_usize.pow(pairs.len() as u32) {
        let ranges: Vec<_> =
            (0..pairs.len() as u32).map(|pair| RANGES[case / 3_usize.pow(pair) % 3]).collect();
        let mut fallen = start;
        let mut fallen_before = 0;
        while fallen != fallen_before {
            fallen_before = fallen;
            for (pair, &(roll, _)) in pairs.iter().zip(&ranges) {
                if fallen & pair.one != 0 && roll < pair.one_pulls {
                    fallen |= pair.other;
                }
                if fallen & pair.other != 0 && roll < pair.other_pulls {
                    fallen |= pair.one;
                }
            }
        }
        let size = f64::from(fallen.count_ones());
        let chance: f64 = ranges.iter().map(|(_, width)| width).product();
        mean += chance * size;
        mean_square += chance * size * size;
    }
    (mean, (mean_square - mean * mean).max(0.0))
}

#[test]
fn risk_agrees_with_exact_enumeration() {
    const RUNS: u64 = 20_000;
    let one_way_links = Cell::new(0);
    let agrees = |jumble: Jumble| {
        let map = jumble.map();
        let pairs = pairs_of(&map);
        one_way_links
            .update(|count| count + pairs.iter().filter(|pair| pair.one_pulls != pair.other_pulls).count());
        let risk =
            Risk::of(&map, &jumble.plan("").techs, jumble.seed, |_| RUNS, &Progress::default()).unwrap();
        for (start, size) in risk.cascade_sizes() {
            let (mean, variance) = exact_cascade_size(&pairs, 1 << map.grid().index(start));
            let error = (variance / RUNS as f64).sqrt();
            prop_assert!((size - mean).abs() <= 4.0 * error + 1e-9, "at {start}: {size}, not {mean}");
        }
        Ok(())
    };
    TestRunner::new(seeded(12)).run(&jumbles(3, 2), agrees).unwrap();
    assert!(one_way_links.get() > 20);
}

fn fallen(map: &Map, plan: &Plan) -> BTreeSet<Coord> {
    let timeline = Timeline::at_start(map, plan);
    let falls = timeline.events().iter().filter(|event| matches!(event.kind, EventKind::Fall { .. }));
    falls.map(|event| event.at).collect()
}

/// Support of all sorts, with cracked floors so weak that a cascade runs far, and often one way only.
const UNEVEN_SUPPORT: &str = r#"
    states: [(id: "finished_cavern", support: 1.5), (id: "raw_cavern", support: 0.7), (id: "cracked", support: 0.2)],
    buildings: [(id: "forge", support: 3)],
    weapons: [(id: "cannon", power: 1.5, splash: (radius: 1, share: 0.5))]"#;

const STRIKES: &str = r#"Barrage(at: (4, 4), radius: 1, weapon: "cannon", shots: 2), Demolish(at: (2, 2), layer: "l1"),
    CaveIn(at: (6, 2)), Fire(at: (6, 2), weapon: "bombard", shots: 3), FireUntilFallen(at: (1, 6), weapon: "catapult")"#;

proptest! {
    #![proptest_config(seeded(4))]

    #[test]
    fn risk_agrees_with_the_engine_run_for_run_and_across_the_seam(jumble in jumbles(8, 6)) {
        for rules in [Rules::built_in(), modded(UNEVEN_SUPPORT)] {
            let map = jumble.map_under(&rules).reshaped(Reshape { wrap: Wrap::Both, ..Reshape::none(jumble.grid) }).unwrap();
            let plan = jumble.plan("");
            let risk = Risk::of(&map, &plan.techs, plan.seed, |_| 16, &Progress::default()).unwrap();
            for (at, size) in risk.cascade_sizes() {
                let collapse = plan.with_steps(vec![Step::new(Verb::Collapse, Target::Hex(at))]);
                let total: usize = (0..16).map(|run| fallen(&map, &Plan { run, ..collapse.clone() }).len()).sum();
                prop_assert_eq!(size * 16.0, total as f64, "at {}", at);
            }
        }
    }

    #[test]
    fn risk_that_follows_edits_has_the_figures_of_a_fresh_survey(jumble in jumbles(48, 40)) {
        for rules in [Rules::built_in(), modded(r#"buildings: [(id: "forge", support: 0.2)]"#)] {
            let mut map = jumble.map_under(&rules).reshaped(Reshape { wrap: Wrap::Both, ..Reshape::none(jumble.grid) }).unwrap();
            let (techs, progress) = (jumble.plan("").techs, Progress::default());
            let fresh = |map: &Map| Risk::of(map, &techs, jumble.seed, |_| 8, &progress).unwrap();
            let mut risk = fresh(&map);
            for (edit, state) in (0..).zip(["solid_rock", "raw_cavern", "rubble", "raw_cavern"]) {
                let at = Coord::new(edit * 15, edit * 13);
                let floors: Vec<_> = map.floors().collect();
                for floor in floors {
                    map.paint(floor, map.grid().neighbours(at).chain([at]), &Paint::put(Plane::State, state));
                }
                map.objects.add(Object::new(Class::Building, "forge".into(), "l1".into(), Coord::new(7, 5 + edit * 9)));
                risk = risk.updated(&map, &techs, jumble.seed, |_| 8, &progress).unwrap();
                let figures = |risk: &Risk| -> Vec<_> {
                    risk.cascade_sizes().map(|(at, size)| (at, size, risk.standard_error(at))).collect()
                };
                prop_assert!(figures(&risk) == figures(&fresh(&map)), "after edit {}", edit);
            }
        }
    }

    /// A plan of strikes alone works out support from its own record of the damage, and any other from a copy of the map.
    #[test]
    fn support_and_splash_give_the_same_events_on_a_copy_of_the_map(jumble in jumbles(9, 9)) {
        let map = jumble.map_under(&modded(UNEVEN_SUPPORT));
        let events = |steps: &str| Timeline::at_start(&map, &jumble.plan(steps)).events().iter().collect::<Vec<_>>();
        let alone = events(STRIKES);
        let on_a_copy = events(&format!(r#"{STRIKES}, Trap(at: (3, 3), layer: "l1")"#));
        prop_assert!(alone.len() > 20 && on_a_copy.starts_with(&alone));
    }

    /// A plan with an action in it is played on a copy of the map, and a plan of strikes alone is not.
    #[test]
    fn the_odds_agree_with_the_event_log_run_for_run(jumble in jumbles(9, 9)) {
        let map = jumble.map();
        let progress = Progress::default();
        for action in ["", r#", Trap(at: (3, 3), layer: "l1")"#] {
            let plan = Plan { runs: 60, ..jumble.plan(&format!("{STRIKES}{action}")) };
            let mut runner = Runner::new(&map, &plan, &progress);
            let mut losses_by_run = Vec::new();
            for run in 0..plan.runs {
                let one_run = Plan { run, ..plan.clone() };
                let losses = Timeline::play_uncancelled(&map, &one_run).losses();
                prop_assert_eq!(runner.run(run).losses, losses);
                prop_assert_eq!(runner.fallen.iter().copied().collect::<BTreeSet<_>>(), fallen(&map, &one_run));
                losses_by_run.push(losses);
            }
            let odds = Odds::of(&map, &plan, &progress).unwrap();
            for loss in Loss::ALL {
                for (size, bin) in &odds.histogram(loss).bins {
                    let runs: Vec<_> = (0..plan.runs).filter(|run| losses_by_run[*run as usize].of(loss) == *size).collect();
                    prop_assert_eq!((runs.len() as u64, runs[0]), (bin.runs, bin.first_run));
                }
            }
        }
    }
}

proptest! {
    #![proptest_config(seeded(1))]

    #[test]
    fn one_thread_and_eight_give_the_same_log_odds_and_risk(jumble in jumbles(12, 12)) {
        let map = jumble.map();
        let plan = Plan { runs: 999, ..jumble.plan(STRIKES) };
        let progress = Progress::default();
        let [one, eight] = [1, 8].map(|threads| {
            rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(|| {
                let events = Timeline::at_start(&map, &plan).events().iter().collect::<Vec<_>>();
                let odds = Odds::of(&map, &plan, &progress).unwrap();
                let risk = Risk::of(&map, &plan.techs, 1, |_| 99, &progress).unwrap();
                (events, odds, risk.cascade_sizes().collect::<Vec<_>>())
            })
        });
        prop_assert!(one == eight && one.0.len() > 20);
    }
}

proptest! {
    #![proptest_config(seeded(20))]

    #[test]
    fn an_edit_far_away_changes_no_roll(jumble in jumbles(20, 10)) {
        let mut map = jumble.map();
        for floor in FLOORS {
            map.paint(floor, (0..10).map(|row| Coord::new(12, row)), &Paint::put(Plane::State, "solid_rock"));
        }
        let plan = jumble.plan(STRIKES);
        let before = Timeline::at_start(&map, &plan);
        map.paint(L1, map.grid().coords().filter(|at| at.column > 12), &Paint::put(Plane::State, "cracked"));
        let after = Timeline::at_start(&map, &plan);
        prop_assert!(before.events().iter().eq(after.events().iter()));
    }
}

#[test]
fn shoring_and_pillars_never_enlarge_a_cascade() {
    let smaller_cascades = Cell::new(0);
    let never_enlarges = |jumble: Jumble| {
        let map = jumble.map();
        let plan = jumble.plan("Collapse(at: (3, 3))");
        let before = fallen(&map, &plan);
        for player in ["none", "plain", "shored"] {
            for tech in ["stone_shoring", "pillar_engineering"] {
                let mut plan = plan.clone();
                plan.techs.entry(player.into()).or_default().push(tech.into());
                let after = fallen(&map, &plan);
                prop_assert!(after.is_subset(&before), "{tech} for {player}");
                if after != before {
                    smaller_cascades.update(|count| count + 1);
                }
            }
        }
        Ok(())
    };
    TestRunner::new(seeded(300)).run(&jumbles(7, 7), never_enlarges).unwrap();
    assert!(smaller_cascades.get() > 100);
}
