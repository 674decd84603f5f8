//! What must hold of every timed plan, tried on random maps and dice.

use proptest::prelude::*;

use super::*;
use crate::dice::Dice;
use crate::grid::tests::{every_grid, seeded};
use crate::siege::tests::plan;
use crate::siege::{EventKind, Loss};

/// Shuffles the items of a top-level list or map in a file that Doline has written.
fn shuffled(text: &str, field: &str, seed: u64) -> String {
    let start = text.find(&format!("\n    {field}: ")).unwrap();
    let start = start + 1 + text[start + 1..].find('\n').unwrap();
    let end =
        start + text[start..].find("\n    ]").into_iter().chain(text[start..].find("\n    }")).min().unwrap();
    let mut items: Vec<String> = Vec::new();
    for line in text[start..end].lines().skip(1) {
        match items.last_mut().filter(|_| !line[8..].starts_with(['(', '"'])) {
            Some(item) => *item += line,
            None => items.push(line.to_owned()),
        }
    }
    items.sort_by_key(|item| Dice::new(seed).named(item).bits());
    format!("{}\n{}{}", &text[..start], items.join("\n"), &text[end..])
}

/// Makes a small map with hollows, terrains, roads and connections at random.
fn random_map(rules: &Arc<Rules>, seed: u64) -> Map {
    let grids: Vec<_> = every_grid(12, 10).collect();
    let mut map = Map::new(grids[Dice::new(seed).below(grids.len())], rules);
    map.metadata_mut().players.push(Player {
        id: "red".into(),
        techs: vec!["underground_movement".into()],
        ..Player::default()
    });
    for at in map.grid().coords() {
        let pick = |name: &str, choices: &[&'static str]| {
            choices[Dice::new(seed).named(name).with(at.key()).below(choices.len())]
        };
        paint(
            &mut map,
            "surface",
            [at],
            Plane::Terrain,
            pick("land", &["plains", "plains", "forest", "hills", "mountains", "lake"]),
        );
        paint(
            &mut map,
            "surface",
            [at],
            Plane::Extras,
            pick("way", &["none", "none", "none", "road", "river", "railroad"]),
        );
        for layer in ["l1", "l2"] {
            let state = pick(
                layer,
                &["raw_cavern", "raw_cavern", "raw_cavern", "raw_cavern", "cracked", "solid_rock", "void"],
            );
            paint(&mut map, layer, [at], Plane::State, state);
            if state == "raw_cavern" {
                paint(
                    &mut map,
                    layer,
                    [at],
                    Plane::Terrain,
                    pick("floor", &["cavern", "mushroom_forest", "ley_line"]),
                );
            }
            if Dice::new(seed).named(layer).with(at.key()).with(1).below(12) == 0 {
                let upper = if layer == "l1" { "surface" } else { "l1" };
                add(
                    &mut map,
                    Class::Connection,
                    pick("link", &["mine_shaft", "cavern_entrance", "sapper_dig"]),
                    "",
                    upper,
                    at,
                );
                // A shaft that the unit has to take on its way would open new routes.
                paint(&mut map, upper, [at], Plane::Owner, "red");
            }
        }
    }
    map
}

proptest! {
    #![proptest_config(seeded(12))]

    #[test]
    fn any_order_of_units_players_triggers_and_queues_gives_the_same_log(seed: u64, run in 0..1000_u64) {
        let log_of = |map: &str, plan: &str| log(&Timeline::play_uncancelled(&parse(map), &Plan { run, ..Plan::parse(plan).unwrap() }));
        let mut map = KARAK_VORN_MAP.to_owned();
        for field in ["units", "players", "buildings", "triggers", "objectives"] {
            map = shuffled(&map, field, seed);
        }
        let plan = shuffled(KARAK_VORN_PLAN, "orders", seed);
        prop_assert!(map != KARAK_VORN_MAP && plan != KARAK_VORN_PLAN);
        prop_assert_eq!(log_of(&map, &plan), log_of(KARAK_VORN_MAP, KARAK_VORN_PLAN));
    }
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn one_gun_brings_down_what_the_same_shots_do_in_a_plan_of_steps(
        seed: u64,
        weapon in prop::sample::select(vec!["catapult", "bombard", "mortar"]),
        volleys in prop::collection::vec((0..12_u32, 0..10_u32, 1..9_u32, 0..3_usize), 1..5),
    ) {
        static RULES: std::sync::LazyLock<Arc<Rules>> = std::sync::LazyLock::new(|| {
            let weapons = r#"(id: "catapult", range: 30), (id: "bombard", range: 30), (id: "mortar", range: 30, splash: (radius: 1, share: 0.5))"#;
            modded(&format!(r#"weapons: [{weapons}], units: [(id: "mortar")]"#))
        });
        let mut map = random_map(&RULES, seed);
        place(&mut map, "gun", weapon, "red", "surface", at(0, 0));
        let text = |with_weapon: &str| -> String {
            let volley = |&(column, row, shots, kind): &(u32, u32, u32, usize)| match kind {
                0 => format!("Fire(at: ({column}, {row}), shots: {shots}, {with_weapon}),"),
                1 => format!("Barrage(at: ({column}, {row}), radius: 1, shots: {shots}, {with_weapon}),"),
                _ => format!("FireUntilFallen(at: ({column}, {row}), {with_weapon}),"),
            };
            volleys.iter().map(volley).collect()
        };
        let in_steps = Timeline::play_uncancelled(&map, &Plan { seed, ..plan(&text(&format!("weapon: {weapon:?}"))) });
        let in_turns = Timeline::play_uncancelled(&map, &Plan { seed, ..timed_plan(1000, &format!("\"gun\": [{}]", text(""))) });
        let rolls = |timeline: &Timeline| -> Vec<_> { timeline.events().iter().filter_map(|event| Some((event.at, event.roll()?))).collect() };
        prop_assert_eq!(rolls(&in_turns), rolls(&in_steps));
        prop_assert!(in_turns.map() == in_steps.map());
    }

    #[test]
    fn a_lone_march_takes_the_same_route_and_turns_in_both_kinds_of_plan(
        seed: u64,
        kind in prop::sample::select(vec!["warrior", "engineer", "partisan", "tunnel_sapper", "cannon"]),
        (column, row, layer) in (0..12_u32, 0..10_u32, prop::sample::select(vec!["surface", "l1", "l2"])),
    ) {
        let mut map = random_map(&Rules::built_in(), seed);
        place(&mut map, "walker", kind, "red", "surface", at(5, 5));
        let goal = format!("to: ({column}, {row}), layer: {layer:?}");
        let in_steps = Timeline::play_uncancelled(&map, &plan(&format!("March({goal}, unit: \"walker\")")));
        let in_turns = play(&map, 200, &format!("\"walker\": [March({goal})]"));
        let result = in_steps.events().at(0).kind;
        if let EventKind::Done(march) = &result {
            prop_assert_eq!(ends(&in_turns, "walker"), [march.effort.turns.0.max(1) as i32]);
            let done = events(&in_turns, "done").next().unwrap();
            prop_assert_eq!(done.route(), &march.route[..]);
        } else {
            prop_assert_eq!(events(&in_turns, "refused").next().unwrap().kind, result);
        }
    }
}

#[test]
fn one_thread_and_eight_agree_and_each_run_is_the_one_that_is_played_alone() {
    let map = parse(KARAK_VORN_MAP);
    let plan = Plan::parse(KARAK_VORN_PLAN).unwrap();
    let [one, eight] = [1, 8].map(|threads| {
        rayon::ThreadPoolBuilder::new()
            .num_threads(threads)
            .build()
            .unwrap()
            .install(|| odds(&map, &plan, 64))
    });
    assert_eq!(one, eight);
    let alone: Vec<_> =
        (0..64).map(|run| Timeline::play_uncancelled(&map, &Plan { run, ..plan.clone() })).collect();
    for loss in Loss::ALL {
        let total: usize = alone.iter().map(|timeline| timeline.losses().of(loss)).sum();
        assert_eq!(one.histogram(loss).mean.mean(), total as f64 / 64.0);
    }
    let last_turns: u32 = alone.iter().map(Timeline::turn).sum();
    let counted: f64 = one.timed.endings.values().map(|turns| turns.mean.mean() * turns.runs() as f64).sum();
    assert_eq!(counted.round() as u32, last_turns);
}
