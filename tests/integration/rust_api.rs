//! The public API, as a game uses it. Its answers are held to the rules, and to those of the commands.

use std::panic::RefUnwindSafe;

use doline::{Error, Map, NewObject, Plan, Recipe, Rules, Step};

use crate::support::{Folder, project};

/// A row of three caves under hills. The first has a shaft from the surface and a forge, and the last a miner.
fn three_caves() -> Result<Map, Error> {
    let mut map = Map::new((3, 1), "odd-r", "none", &Rules::built_in())?;
    map.add_player("dwarves", &["underground_movement"])?;
    for column in 0..3 {
        map.set("surface", (column, 0), "terrain", "Hills")?;
        map.set("l1", (column, 0), "state", "raw_cavern")?;
    }
    map.place("surface", (0, 0), NewObject::connection("mine_shaft"))?;
    map.place("l1", (0, 0), NewObject::building("forge").owner("dwarves"))?;
    map.place("l1", (2, 0), NewObject::unit("miner", "warrior").owner("dwarves"))?;
    Ok(map)
}

#[test]
fn the_rules_are_read_by_the_keys_of_a_mod() {
    let rules = Rules::built_in();
    let number = |rules: &Rules, key| rules.value(key).and_then(|value| value.as_f64());
    assert_eq!(number(&rules, "terrains.hills.hit_chance"), Some(0.25));
    assert_eq!(rules.value("units.warrior.moves").unwrap().as_i64(), Some(1));
    assert_eq!(number(&rules, "efforts.dig.turns.0"), Some(3.0));
    assert_eq!(number(&rules, "efforts.dig.turns.2"), None);
    assert!(rules.ids("weapons").eq(["catapult", "cannon", "bombard"]));
    for key in ["", "terrains.hils", "siege.cascade_chance.more", "techs.stone_shoring.dampening"] {
        assert_eq!(rules.value(key), None, "{key}");
    }
    let modded = rules.with_mod(project("assets/conformance/siegecraft.mod.ron")).unwrap();
    assert_eq!(number(&modded, "siege.cascade_chance"), Some(0.6));
    assert_eq!(rules.to_json(), Folder::new().run("rules --json").trim_end());
}

#[test]
fn a_further_mod_keeps_the_numbers_that_a_plan_has_set() {
    let folder = Folder::new();
    folder.write("a.map.ron", r#"(format: 1, width: 1, height: 1, layers: [(id: "surface")])"#);
    folder.write("a.siege.ron", r#"(format: 5, map: "a.map.ron", set: {"siege.cascade_chance": 0.125})"#);
    folder.write("a.mod.ron", "(format: 1, siege: (cascade_chance: 0.5, crack_unit_damage: 7))");
    let plan = Plan::open(folder.path("a.siege.ron")).unwrap();
    let rules = plan.map().rules().with_mod(folder.path("a.mod.ron")).unwrap();
    assert_eq!(rules.value("siege.cascade_chance").unwrap().as_f64(), Some(0.125));
    assert_eq!(rules.value("siege.crack_unit_damage").unwrap().as_i64(), Some(7));
}

#[test]
fn a_map_that_a_game_makes_is_saved_whole_with_its_mods() {
    let folder = Folder::new();
    folder.write("a.mod.ron", r#"(format: 4, planes: [(id: "danger", min: 0, max: 5)])"#);
    let rules = Rules::built_in().with_mod(folder.path("a.mod.ron")).unwrap();
    let mut map = Map::new((4, 2), "even-q", "x", &rules).unwrap();
    map.set_name("Vale");
    map.add_layer("magma_sea").unwrap();
    map.add_player("elves", &[]).unwrap();
    for (plane, value) in
        [("extras", "mine"), ("extras", "road river"), ("danger", "3"), ("owner", "elves"), ("owner", "none")]
    {
        map.set("surface", (3, 1), plane, value).unwrap();
    }
    assert!(map.set("surface", (3, 1), "danger", "6").is_err());
    for column in 0..2 {
        map.place("surface", (column, 0), NewObject::start("elves")).unwrap();
        map.place("surface", (column, 1), NewObject::city(&format!("town{column}"))).unwrap();
    }
    map.remove_objects("surface", (0, 1)).unwrap();
    assert_eq!(map.save(folder.path("a.json")).unwrap(), [""; 0]);

    let map = Map::open(folder.path("a.json")).unwrap();
    let hex = map.hex("surface", (3, 1)).unwrap();
    assert_eq!(
        (hex.value("extras"), hex.number("danger"), hex.value("owner")),
        (Some("river road"), Some(3.0), None)
    );
    assert_eq!((map.name(), map.layout(), map.layers().last()), ("Vale", "even-q", Some("magma_sea")));
    assert!(
        map.objects().map(|object| (object.list(), object.at())).eq([("starts", (1, 0)), ("cities", (1, 1))])
    );
    assert!(map.rules().ids("planes").eq(["danger"]));
}

#[test]
fn a_recipe_makes_the_world_of_the_command() {
    let folder = Folder::new();
    let mut recipe = Recipe::open("karst", &Rules::built_in()).unwrap();
    recipe.set("water", "0.8").unwrap();
    assert!(recipe.set("water", "80").is_err() && recipe.generate((0, 9), 1).is_err());
    recipe.generate((24, 16), 7).unwrap().save(folder.path("api.map.ron")).unwrap();
    folder.run("generate --recipe karst --seed 7 --size 24x16 --set water=0.8 -o command.map.ron");
    assert_eq!(folder.text("api.map.ron"), folder.text("command.map.ron"));
}

#[test]
fn events_odds_and_routes_follow_the_rules() {
    let map = three_caves().unwrap();
    let route = map.route("miner", "surface", (0, 0)).unwrap().unwrap();
    assert!(route.hexes().eq([("l1", (2, 0)), ("l1", (1, 0)), ("l1", (0, 0)), ("surface", (0, 0))]));
    assert_eq!((route.turns(), route.heat()), (4, 0));

    let mut plan = Plan::new(&map);
    plan.push(Step::cave_in((0, 0))).unwrap();
    plan.push(Step::demolish("l1", (0, 0))).unwrap();
    let run = plan.play().unwrap();
    assert!(run.events().map(|event| event.kind()).eq(["crack", "hurt", "demolition", "lost", "lost"]));
    let hurt = run.events().nth(1).unwrap();
    assert_eq!((hurt.object().unwrap().hit_points(), hurt.hit_points()), (75, Some(55)));
    assert_eq!(run.events().find_map(|event| Some((event.layer()?, event.beat()))), Some(("l1", 2)));
    assert!(run.map().route("miner", "surface", (0, 0)).unwrap().is_none());
    assert_eq!(plan.map().hex("l1", (0, 0)).unwrap().value("state"), Some("raw_cavern"));

    // A quarter of the falls take the second cave, and a quarter of those the third, with the miner.
    let mut plan = Plan::new(&map);
    plan.push(Step::collapse((0, 0))).unwrap();
    let odds = plan.odds(4000).unwrap();
    assert!((odds.fallen().mean - 1.3125).abs() < 4.0 * odds.fallen().standard_error);
    assert!((odds.chance_to_fall((1, 0)) - 0.25).abs() < 0.03);
    assert_eq!((odds.units_lost().mean, odds.buildings_lost().mean), (odds.chance_to_fall((2, 0)), 1.0));
    assert_eq!(plan.play().unwrap().events().find_map(|event| event.tested_by()), Some((0, 0)));
}

#[test]
fn a_plan_from_a_file_plays_as_in_the_command() {
    let folder = Folder::new().with("maps");
    for name in ["ironhold.siege.ron", "karak-vorn.siege.ron"] {
        let mut plan = Plan::open(folder.path(name)).unwrap();
        plan.set_dice(5, 2);
        let run = plan.play().unwrap();
        let printed = folder.json(&format!("siege {name} --seed 5 --run 2"));
        let events = printed["events"].as_array().unwrap();
        assert_eq!((run.events().count(), &printed["fallen"]), (events.len(), &run.fallen().into()));
        for (event, printed) in run.events().zip(events) {
            assert_eq!(printed["text"], event.to_string());
            assert_eq!(printed["at"], serde_json::json!(event.at()));
            assert_eq!(printed["turn"].as_u64(), event.turn().map(u64::from));
            assert_eq!(printed["roll"]["value"].as_f64(), event.roll().and_then(|roll| roll.value));
        }
        assert!(
            run.winners().eq(printed["winners"]
                .as_array()
                .into_iter()
                .flatten()
                .filter_map(|side| side.as_str()))
        );
        if let Some(winner) = run.winners().next() {
            assert!(plan.odds(3).unwrap().chance_to_win(winner) > 0.3);
        }
        assert_eq!(plan.push(Step::collapse((0, 0))).is_err(), printed["turns"].is_number());
    }
}

#[test]
fn a_bad_argument_is_an_error_that_names_it_and_changes_nothing() {
    let folder = Folder::new();
    let rules = Rules::built_in();
    let mut map = three_caves().unwrap();
    let mut plan = Plan::new(&map);
    let far = (u32::MAX, u32::MAX);
    map.save(folder.path("before.map.ron")).unwrap();
    for (error, words) in [
        (Map::new((0, 4), "odd-r", "none", &rules).err(), "width"),
        (Map::new((4, 4), "odd", "none", &rules).err(), "odd-r"),
        (rules.with_mod("absent.mod.ron").err(), "absent.mod.ron"),
        (Recipe::open("carst", &rules).err(), "karst"),
        (Plan::open(folder.path("before.map.ron")).err(), "not a siege plan"),
        (map.save(folder.path("a.siege.ron")).err(), "not a map"),
        (map.add_layer("l4").err(), "l4"),
        (map.add_player("dwarves", &[]).err(), "taken"),
        (map.add_player("", &[]).err(), "one word"),
        (map.add_player("orcs", &["stone_shorring"]).err(), "stone_shoring"),
        (map.set("l1", far, "state", "void").err(), "4294967295"),
        (map.set("l9", (0, 0), "state", "void").err(), "l9"),
        (map.set("l1", (0, 0), "stat", "void").err(), "\"state\""),
        (map.set("l1", (0, 0), "state", "void rubble").err(), "one id"),
        (map.set("surface", (0, 0), "extras", "road rivver").err(), "river"),
        (map.place("l1", (0, 0), NewObject::unit("miner", "scout")).err(), "taken"),
        (map.place("l1", (0, 0), NewObject::building("")).err(), "building"),
        (map.place("l1", (0, 0), NewObject::start("orcs")).err(), "orcs"),
        (map.place("l3", (0, 0), NewObject::connection("mine_shaft")).err(), "no layer below"),
        (map.remove_objects("l1", far).err(), "4294967295"),
        (map.route("minor", "l1", (0, 0)).err(), "miner"),
        (map.route("miner", "l1", far).err(), "4294967295"),
        (plan.push(Step::collapse(far)).err(), "4294967295"),
        (plan.push(Step::fire((0, 0), "canon", 1)).err(), "cannon"),
        (plan.push(Step::fire((0, 0), "cannon", u32::MAX)).err(), "at most"),
        (plan.odds(0).err(), "from 1"),
    ] {
        assert!(error.as_ref().is_some_and(|error| error.to_string().contains(words)), "{words}: {error:?}");
    }
    map.save(folder.path("after.map.ron")).unwrap();
    assert_eq!(folder.text("after.map.ron"), folder.text("before.map.ron"));
    assert_eq!(plan.play().unwrap().events().count(), 0);
}

/// A game may share these between threads. This compiles only while that is so.
const _: fn() = || {
    fn shareable<T: Send + Sync + RefUnwindSafe>() {}
    shareable::<(Map, Rules, Recipe, Plan, doline::Run, doline::Odds, doline::Route, Error, doline::OpenError)>(
    );
};
