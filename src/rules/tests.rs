//! Tests of the built-in ruleset against the game's tables, which are typed in here independently, and of applying
//! mods.

use super::*;
use crate::id::Id;

const CATALOGUE: &str = "\
Glacier   | 0/0/0 | Ivory 1/1/4, Oil 0/3/0      | 2 | 100% | impossible     | +1 P (10)   | +0 T (4)   | Tundra (24)
Desert    | 0/1/0 | Oasis 3/1/0, Oil 0/4/0      | 1 | 100% | +1 F (5)       | +1 P (5)    | +1 T (2)   | Plains (24)
Forest    | 1/2/0 | Pheasant 3/2/0, Silk 1/2/3  | 2 | 150% | Plains (5)     | Swamp (15)  | +0 T (4)   | Grassland (24)
Grassland | 2/0/0 | Resources 2/1/0             | 1 | 100% | +1 F (5)       | Forest (10) | +1 T (2)   | Hills (24)
Hills     | 1/0/0 | Coal 1/2/0, Wine 1/0/4      | 2 | 200% | +1 F (10)      | +3 P (10)   | +0 T (4)   | Plains (24)
Jungle    | 1/0/0 | Gems 1/0/4, Fruit 4/0/1     | 2 | 150% | Grassland (15) | Forest (15) | +0 T (4)   | Plains (24)
Mountains | 0/1/0 | Gold 0/1/6, Iron 0/4/0      | 3 | 300% | impossible     | +1 P (10)   | +0 T (6)   | Hills (24)
Ocean     | 1/0/2 | Fish 3/0/2, Whales 2/1/2    | 1 | 100% | impossible     | impossible  | impossible | Swamp (36)
Plains    | 1/1/0 | Buffalo 1/3/0, Wheat 3/1/0  | 1 | 100% | +1 F (5)       | Forest (15) | +1 T (2)   | Grassland (24)
Swamp     | 1/0/0 | Peat 1/4/0, Spice 3/0/4     | 2 | 150% | Grassland (15) | Forest (15) | +0 T (4)   | Ocean (36)
Tundra    | 1/0/0 | Game 3/1/0, Furs 2/0/3      | 1 | 100% | +1 F (5)       | impossible  | +0 T (2)   | Desert (24)";

#[test]
fn the_surface_is_the_freeciv_catalogue() {
    let rules = Rules::built_in();
    let yields = |yields: Yields| format!("{}/{}/{}", yields.food, yields.production, yields.trade);
    let work = |work: &Work, letter: &str, gain: i32| match work {
        Work { turns: 0, .. } => "impossible".to_owned(),
        Work { into, turns, .. } if into.is_none() => format!("+{gain} {letter} ({turns})"),
        Work { into, turns, .. } => format!("{} ({turns})", into.title()),
    };
    for line in CATALOGUE.lines() {
        let expected: Vec<_> = line.split('|').map(str::trim).collect();
        let terrain = rules.terrains.find(&expected[0].to_lowercase()).unwrap();
        let specials =
            terrain.specials.iter().map(|one| format!("{} {}", one.resource.title(), yields(one.yields)));
        let found = [
            terrain.name.clone(),
            yields(terrain.yields),
            specials.collect::<Vec<_>>().join(", "),
            terrain.move_cost.to_string(),
            format!("{}%", 100 + terrain.defence_bonus),
            work(&terrain.irrigation, "F", terrain.irrigation.gain.food),
            work(&terrain.mining, "P", terrain.mining.gain.production),
            work(&terrain.road, "T", terrain.road.gain.trade),
            work(&terrain.transform, "", 0),
        ];
        assert_eq!(found.to_vec(), expected);
    }
    for (id, neighbours) in [("ocean", 2), ("swamp", 1)] {
        assert_eq!(rules.terrains.find(id).unwrap().transform.neighbours, neighbours);
    }
    for id in ["deep_ocean", "lake"] {
        assert_eq!(yields(rules.terrains.find(id).unwrap().yields), "1/0/2");
    }
    for id in ["railroad", "fortress", "airbase"] {
        assert_eq!(rules.extras.find(id).unwrap().turns, 3);
    }
}

#[test]
fn the_states_are_those_of_the_rules() {
    use BuildingRule::{ExistingOnly, No, Occupied, One};
    let rules = Rules::built_in();
    let found: Vec<_> = rules
        .states
        .iter()
        .map(|state| (state.id.as_str(), state.hollow, state.undermined, state.damage, state.building))
        .collect();
    let expected = [
        ("solid_rock", false, false, 0, No),
        ("raw_cavern", true, true, 0, One(75)),
        ("finished_cavern", true, true, 0, One(100)),
        ("developed_chamber", true, true, 0, Occupied),
        ("cracked", true, true, 1, ExistingOnly),
        ("cracked_chamber", true, true, 1, ExistingOnly),
        ("rubble", false, true, 2, No),
        ("void", false, false, 2, No),
    ];
    assert_eq!(found, expected);
}

#[test]
fn the_underground_terrains_are_those_of_the_rules() {
    let rules = Rules::built_in();
    for (id, move_cost, [food, production, gold], heat, defence, loot) in [
        ("cavern", Some(1.0), [0, 1, 0], 0, 0, false),
        ("lava_tube", Some(0.5), [0, 0, 0], 10, 0, false),
        ("underground_river", None, [2, 0, 0], 0, 0, false),
        ("deep_ore_vein", Some(1.0), [0, 3, 0], 0, 0, false),
        ("ancient_ruins", Some(1.0), [0, 0, 2], 0, 0, true),
        ("mushroom_forest", Some(2.0), [2, 0, 0], 0, 25, false),
        ("collapsed_tunnel", None, [0, 0, 0], 0, 0, false),
        ("chasm", None, [0, 0, 0], 0, 0, false),
    ] {
        let terrain = rules.terrains.find(id).unwrap();
        assert_eq!(
            (
                (!terrain.blocked).then_some(terrain.move_cost),
                terrain.yields,
                terrain.heat,
                terrain.defence_bonus,
                terrain.loot
            ),
            (move_cost, Yields { food, production, gold, trade: 0 }, heat, defence, loot),
            "{id}"
        );
    }
}

#[test]
fn layers_connections_and_siege_numbers_are_those_of_the_rules() {
    let rules = Rules::built_in();
    let below: Vec<_> =
        rules.layers[1..].iter().map(|entry| (entry.id.as_str(), entry.depth, entry.floor)).collect();
    let floors = [("surface", 0, false), ("l1", 200, true), ("l2", 800, true), ("l3", 1400, true)];
    let deep = [("sunless_sea", 2000), ("oil_lakes", 2600), ("magma_sea", 2800), ("underworld", 3100)];
    assert_eq!(below, [floors, deep.map(|(id, depth)| (id, depth, false))].concat());

    let connections: Vec<_> =
        rules.connections.iter().map(|entry| (entry.id.as_str(), entry.users, entry.single_use)).collect();
    let expected = [
        ("mine_shaft", Users::UndergroundMovement, false),
        ("cavern_entrance", Users::Discoverers, false),
        ("sapper_dig", Users::Sappers, false),
        ("drill_breach", Users::HeavyUnits, true),
        ("city_descent", Users::CityUnits, false),
    ];
    assert_eq!(connections, expected);

    for terrain in rules.terrains.iter().filter(|terrain| terrain.realm == Realm::Surface) {
        let base = match terrain.id.as_str() {
            "hills" => 0.25,
            "mountains" => 0.10,
            "ocean" | "deep_ocean" | "lake" | "inaccessible" => 0.0,
            _ => 0.40,
        };
        assert_eq!(terrain.hit_chance, base, "{}", terrain.id);
    }
    let weapons: Vec<_> = rules.weapons.iter().map(|entry| (entry.id.as_str(), entry.critical)).collect();
    assert_eq!(weapons, [("catapult", 0.0), ("cannon", 0.10), ("bombard", 0.25)]);
    let tech = |id| rules.techs.find(id).unwrap();
    assert_eq!(tech("stone_shoring").shoring, Some(1.2));
    assert_eq!(tech("blast_dampening").dampening, Some(0.7));
    assert_eq!(tech("deep_foundation").foundation, Some(0.10));
    assert!(tech("pillar_engineering").stops_cascade && tech("sealed_warrens").seals);
    let siege = &rules.siege;
    assert_eq!((siege.cascade_chance, siege.crack_building_damage, siege.crack_unit_damage), (0.25, 20, 10));
    assert_eq!(siege.hollow_factors, [1.0, 1.25, 1.5]);
}

#[test]
fn a_mod_changes_only_the_fields_that_it_names() {
    let mut rules = Rules::clone(&Rules::built_in());
    rules.apply_mod(include_str!("../../tests/frozen/format-1.mod.ron"), Path::new(""), &mut |_| {}).unwrap();
    let hills = rules.terrains.find("hills").unwrap();
    assert_eq!((hills.hit_chance, hills.move_cost), (0.5, 2.0));
    assert_eq!(rules.weapons.find("great_ram").unwrap().name, "Great Ram");
    let floors: Vec<_> = rules.floors().map(|floor| floor.id.clone()).collect();
    assert_eq!(floors, ["cellars", "l1", "l2", "l3"].map(Id::new));
    assert!(rules.warnings()[0].contains("any size"));
    assert!(Rules::built_in().warnings().is_empty());
}

#[test]
fn the_frozen_mod_of_format_5_opens_whole_and_a_new_layer_has_room() {
    let mut rules = Rules::clone(&Rules::built_in());
    rules.apply_mod(include_str!("../../tests/frozen/format-5.mod.ron"), Path::new(""), &mut |_| {}).unwrap();
    let layer = rules.layers.find("l1").unwrap();
    assert_eq!((layer.headroom, layer.roof), (2.5, 0.5));
    assert_eq!(layer.look.light.unwrap().to_string(), "#807870");
    let crags = &rules.terrains.find("crags").unwrap().look;
    assert_eq!((crags.height, crags.sprite_size, crags.sprite_count), (Some(1.75), Some(1.5), Some(3)));
    assert!(crags.rises && crags.sprites == "stone_column");
    let glimmer = &rules.biomes.find("glimmer").unwrap().look;
    assert_eq!((glimmer.light_chance, glimmer.lamp.as_str()), (Some(0.25), "glow_worms"));
    assert_eq!(rules.states.find("finished_cavern").unwrap().look.pillar, "stone_column");
    assert_eq!((LayerKind::default().headroom, LayerKind::default().roof), (1.5, 0.8));
}

#[test]
fn each_opening_suits_the_terrain_that_it_lies_on() {
    let rules = Rules::built_in();
    for (extra, terrain) in [
        ("magma_vent", "magma"),
        ("volcanic_crater", "mountains"),
        ("spring", "underground_river"),
        ("doline", "hills"),
    ] {
        assert!(rules.terrains.find(terrain).unwrap().can_take(rules.extras.find(extra).unwrap()), "{extra}");
    }
}

#[test]
fn every_number_can_be_set_by_its_key_and_no_other_changes() {
    let rules = Rules::built_in();
    let numbers = rules.numbers();
    let mut kinds = std::collections::BTreeSet::new();
    // One entry of each list stands for the others.
    let kind_of =
        |key: &str| (key.split('.').next().map(String::from), key.splitn(3, '.').last().map(String::from));
    for number in &numbers {
        if kinds.contains(&kind_of(&number.key)) {
            continue;
        }
        let usual = number.value.unwrap_or(0.0);
        let tries = if number.is_whole { [usual + 1.0, usual - 1.0] } else { [usual + 0.125, usual - 0.125] };
        let changed = tries.into_iter().find_map(|value| {
            Some((value, rules.with_settings(&RuleSettings::from([(number.key.clone(), value)])).ok()?))
        });
        // The fewest turns of an effort cannot pass its most, so another entry must then stand for this one.
        let Some((value, changed)) = changed else { continue };
        kinds.insert(kind_of(&number.key));
        let differences: Vec<_> = changed
            .numbers()
            .into_iter()
            .zip(&numbers)
            .filter(|(new, old)| new != *old)
            .map(|(new, _)| new)
            .collect();
        assert_eq!(differences.len(), 1, "{}: {differences:?}", number.key);
        assert!(
            differences[0].key == number.key && (differences[0].value.unwrap() - value).abs() < 1e-6,
            "{differences:?}"
        );
    }
    let unchanged: Vec<_> = numbers
        .iter()
        .filter(|number| !kinds.contains(&kind_of(&number.key)))
        .map(|number| &number.key)
        .collect();
    assert!(kinds.len() > 100 && unchanged.is_empty(), "{unchanged:?}");
}

#[test]
fn the_frozen_mod_of_format_7_opens_whole() {
    let mut rules = Rules::clone(&Rules::built_in());
    rules.apply_mod(include_str!("../../tests/frozen/format-7.mod.ron"), Path::new(""), &mut |_| {}).unwrap();
    assert_eq!(rules.resources.find("hoard").unwrap().loot, 300);
    assert!(rules.extras.find("hamlet").unwrap().village);
    let gate = rules.extras.find("marsh_gate").unwrap();
    assert!(
        gate.tech == "construction" && gate.bridging_tech == "ferries" && gate.not_built_by == ["settler"]
    );
    let tower = rules.units.find("war_tower").unwrap();
    assert_eq!((tower.attack, tower.defence, rules.weapon_of(tower).unwrap().range), (7, 4, 6));
    let colonist = rules.units.find("colonist").unwrap();
    assert!(colonist.improves && colonist.transforms && colonist.claims && colonist.surface_work == 3);
    let keep = rules.buildings.find("keep").unwrap();
    assert_eq!((keep.defence_bonus, keep.effort.turns, keep.effort.stone), (200, (6, 8), 40));
    let timed = &rules.timed;
    assert_eq!((timed.round_damage, timed.culture_turns, timed.claim_turns), (20, 5, 2));
    assert_eq!((timed.hex_price, timed.stone_yield, timed.loot), (40, 5, 10));
    assert_eq!(timed.starting_stock, Stock { food: 1, production: 2, trade: 3, gold: 4, stone: 5 });
    assert_eq!(
        timed.villages.iter().map(|row| (row.weight, row.amount)).collect::<Vec<_>>(),
        [(3, 25), (1, 2)]
    );
}

#[test]
fn the_frozen_mod_of_format_6_opens_whole() {
    let mut rules = Rules::clone(&Rules::built_in());
    rules.apply_mod(include_str!("../../tests/frozen/format-6.mod.ron"), Path::new(""), &mut |_| {}).unwrap();
    let openings =
        ["ponor", "cascade", "fumarole", "spring"].map(|id| rules.extras.find(id).unwrap().look.opening);
    assert_eq!(openings, [Opening::Sink, Opening::Spring, Opening::Vent, Opening::Closed]);
}

#[test]
fn the_frozen_mod_of_format_3_opens_whole() {
    let mut rules = Rules::clone(&Rules::built_in());
    rules.apply_mod(include_str!("../../tests/frozen/format-3.mod.ron"), Path::new(""), &mut |_| {}).unwrap();
    assert!(!rules.extras.find("road").unwrap().in_cities && rules.extras.find("watchtower").unwrap().stands);
    assert_eq!(rules.units.find("ranger").unwrap().max_surface_move_cost, Some(0.5));
    let siege = &rules.siege;
    assert_eq!((siege.breach_move_cost, siege.filled_ravine_move_cost, siege.drill_uses), (4.0, 2.0, 3));
    assert_eq!(rules.generator.hill_defence_bonus, 50);

    assert!(rules.has_support && !Rules::built_in().has_support);
    assert_eq!(rules.states.find("finished_cavern").unwrap().support, Some(1.25));
    assert_eq!(rules.terrains.find("lava_tube").unwrap().support, Some(1.5));
    assert_eq!(rules.extras.find("stone_piers").unwrap().support, Some(2.0));
    assert_eq!(rules.buildings.find("buttress").unwrap().support, Some(3.0));
    let mortar = rules.weapons.find("mortar").unwrap();
    assert_eq!((mortar.power, mortar.splash), (Some(1.2), Splash { radius: 1, share: 0.5 }));
    let tech = rules.techs.find("thin_roofs").unwrap();
    assert_eq!((tech.shoring, tech.dampening), (Some(0.8), Some(1.5)));
    let gold = Yields { production: 1, gold: 4, ..Yields::default() };
    assert_eq!(rules.resources.find("gold_ore").unwrap().yields, Some(gold));
}

/// The built-in rules, changed by a mod with these fields, and that mod's own warnings.
fn with_fields(fields: &str) -> (Rules, Vec<String>) {
    let mut rules = Rules::clone(&Rules::built_in());
    let text = format!("(format: 3,\n{fields})");
    let warnings = rules.apply_mod(&text, Path::new("a.mod.ron"), &mut |_| {}).unwrap().warnings;
    (rules, warnings)
}

#[test]
fn the_warning_of_a_runaway_counts_support_and_techs() {
    let warning = |fields: &str| with_fields(fields).0.warnings().concat();
    let cracked = r#"states: [(id: "cracked", support: 0.8)]"#;
    assert_eq!(warning(cracked), "");
    let both = warning(&format!(r#"{cracked}, techs: [(id: "haste", shoring: 0.625)]"#));
    assert!(both.starts_with("with Cracked and Haste, the cascade chance 0.25 rises to 0.5,"), "{both}");
    for list in ["terrains", "extras", "buildings"] {
        assert!(
            warning(&format!(r#"{list}: [(id: "rot", support: 0.1)]"#)).contains("rises to 1,"),
            "{list}"
        );
    }

    // A high chance is safe only if every hollow state holds it down.
    let strong = |ids: &[&str]| {
        let states: String = ids.iter().map(|id| format!("(id: {id:?}, support: 2),")).collect();
        warning(&format!("siege: (cascade_chance: 0.5), states: [{states}]"))
    };
    let hollow = ["raw_cavern", "finished_cavern", "developed_chamber", "cracked", "cracked_chamber"];
    assert_eq!(strong(&hollow), "");
    assert!(strong(&hollow[1..]).starts_with("the cascade chance 0.5 is above"));
}

#[test]
fn support_that_is_never_on_a_hollow_floor_gets_a_warning() {
    for (list, id) in [("states", "rubble"), ("terrains", "hills"), ("extras", "fortress")] {
        let (_, warnings) = with_fields(&format!("{list}: [(id: {id:?}, support: 2)]"));
        assert!(
            warnings.concat().contains(&format!("the `support` of {id:?} has no effect")),
            "{warnings:?}"
        );
    }
    assert!(with_fields(r#"extras: [(id: "piers", support: 2)]"#).1.is_empty());
}

#[test]
fn an_id_twice_in_one_list_gets_a_warning_at_its_line() {
    let apply = |body: &str| {
        let mut rules = Rules::clone(&Rules::built_in());
        let text = format!("(format: 2,\n{body})");
        let warnings = rules.apply_mod(&text, Path::new("a.mod.ron"), &mut |_| {}).unwrap().warnings;
        (rules, warnings)
    };
    let (rules, warnings) =
        apply("terrains: [(id: \"plains\", hit_chance: 0.9),\n(id: \"plains\", hit_chance: 0.5)]");
    assert_eq!(rules.terrains.find("plains").unwrap().hit_chance, 0.5);
    assert_eq!(warnings.len(), 1);
    assert!(warnings[0].starts_with("a.mod.ron") && warnings[0].contains("line 3,"), "{warnings:?}");
    assert!(warnings[0].contains("\"plains\" is already in `terrains`"), "{warnings:?}");

    let (_, warnings) =
        apply(r#"techs: [(id: "a")], units: [(id: "a"), (id: "warrior", remove: true), (id: "warrior")]"#);
    assert!(warnings.is_empty(), "{warnings:?}");
}

#[test]
fn a_bad_mod_is_refused_at_its_line() {
    for (body, cause) in [
        ("weapons: [(id: \"cannon\", critical: 2)]", "from 0 to 1"),
        ("terrains: [(id: \"hills\", transform: (into: \"lawn\"))]", "no terrain \"lawn\""),
        ("terrains: [(id: \"hills\", bounce: 1)]", "bounce"),
        ("techs: [(shoring: 2)]", "needs an `id`"),
        ("techs: [(id: \"x\", shoring: NaN)]", "above 0"),
        ("siege: (void_state: \"raw_cavern\")", "cannot be undermined"),
        ("layers: [(id: \"attic\")]", "depth"),
        ("biomes: [(id: \"fern\", layers: [\"sunles_see\"])]", "the nearest is \"sunless_sea\""),
        ("extras: [(id: \"fern\", grows: [(near: [\"irn_ore\"])])]", "the nearest is \"iron_ore\""),
        ("units: [(id: \"warior\", remove: true)]", "the nearest is \"warrior\""),
        ("terrains: [(id: \"cavern\", remove: true)]", "while the `terrain` of \"l1\" names it"),
        ("states: [(id: \"void\", remove: true)]", "while the siege's `void_state` names it"),
        ("layers: [(id: \"surface\", remove: true)]", "cannot be removed"),
        ("units: [(id: \"imp\", look: (pictures: [\"../imp.svg\"]))]", "outside the mod's folder"),
        ("units: [(id: \"imp\", look: (pictures: [\"/imp.png\"]))]", "outside the mod's folder"),
        ("units: [(id: \"imp\", look: (pictures: [\"imp.png\"]))]", "cannot read the picture"),
    ] {
        let error = Rules::clone(&Rules::built_in())
            .apply_mod(&format!("(\nformat: 2,\n{body}\n)"), Path::new("/nowhere/a.mod.ron"), &mut |_| {})
            .unwrap_err();
        assert!(error.cause.to_string().contains(cause) && error.position.unwrap().line == 3, "{error}");
    }
}
