//! Every number of a ruleset has a range, and a mod that leaves it is refused at its line.

use std::collections::BTreeSet;

use super::*;

/// A number's type and field, a mod that gives it at `#`, values that must load, and values that must be refused.
const NUMBERS: &[(&str, &str, &[&str], &[&str])] = &[
    ("Yields.food", r#"terrains: [(id: "hills", yields: (food: #))]"#, SIGNED.0, SIGNED.1),
    ("Yields.production", r#"extras: [(id: "road", gain: (production: #))]"#, SIGNED.0, SIGNED.1),
    ("Yields.trade", r#"terrains: [(id: "hills", mining: (gain: (trade: #)))]"#, SIGNED.0, SIGNED.1),
    (
        "Yields.gold",
        r#"terrains: [(id: "hills", specials: [(resource: "coal", yields: (gold: #))])]"#,
        SIGNED.0,
        SIGNED.1,
    ),
    ("LayerKind.depth", r#"layers: [(id: "l1", depth: #)]"#, &["1", "6371000"], &["-1", "0", "2000000000"]),
    ("LayerKind.lodge_level", r#"layers: [(id: "l1", lodge_level: #)]"#, LEVEL.0, LEVEL.1),
    ("LayerKind.headroom", r#"layers: [(id: "l1", headroom: #)]"#, THICKNESS.0, THICKNESS.1),
    ("LayerKind.roof", r#"layers: [(id: "l1", roof: #)]"#, THICKNESS.0, THICKNESS.1),
    ("Look.height", r#"terrains: [(id: "hills", look: (height: #))]"#, &["-8", "0.15"], &["8.1", "NaN"]),
    ("Look.light_chance", r#"biomes: [(id: "barren", look: (light_chance: #))]"#, CHANCE.0, CHANCE.1),
    (
        "Look.sprite_size",
        r#"terrains: [(id: "hills", look: (sprite_size: #))]"#,
        &["0.1", "3"],
        &["0", "3.1"],
    ),
    (
        "Look.sprite_count",
        r#"terrains: [(id: "hills", look: (sprite_count: #))]"#,
        &["1", "16"],
        &["0", "17"],
    ),
    ("BuildingRule.One", r#"states: [(id: "raw_cavern", building: One(#))]"#, PERCENT.0, PERCENT.1),
    ("State.damage", r#"states: [(id: "cracked", damage: #)]"#, &["0", "2"], &["-1", "3"]),
    ("Work.turns", r#"terrains: [(id: "hills", irrigation: (turns: #))]"#, AMOUNT.0, AMOUNT.1),
    ("Work.turns", r#"terrains: [(id: "hills", road: (turns: #))]"#, AMOUNT.0, AMOUNT.1),
    (
        "Work.neighbours",
        r#"terrains: [(id: "hills", transform: (neighbours: #))]"#,
        &["0", "6"],
        &["-1", "7"],
    ),
    ("Terrain.move_cost", r#"terrains: [(id: "hills", move_cost: #)]"#, COST.0, COST.1),
    ("Terrain.defence_bonus", r#"terrains: [(id: "hills", defence_bonus: #)]"#, AMOUNT.0, AMOUNT.1),
    ("Terrain.heat", r#"terrains: [(id: "hills", heat: #)]"#, &["0", "200"], &["-1", "1001"]),
    ("Terrain.hit_chance", r#"terrains: [(id: "hills", hit_chance: #)]"#, CHANCE.0, CHANCE.1),
    ("Extra.turns", r#"extras: [(id: "road", turns: #)]"#, AMOUNT.0, AMOUNT.1),
    ("Extra.food_bonus", r#"extras: [(id: "road", food_bonus: #)]"#, BONUS.0, BONUS.1),
    ("Extra.production_bonus", r#"extras: [(id: "road", production_bonus: #)]"#, BONUS.0, BONUS.1),
    ("Extra.defence_bonus", r#"extras: [(id: "road", defence_bonus: #)]"#, AMOUNT.0, AMOUNT.1),
    ("Extra.move_cost", r#"extras: [(id: "road", move_cost: #)]"#, COST.0, COST.1),
    ("Extra.most", r#"extras: [(id: "road", most: #)]"#, &["0", "16777216"], &["-1", "4000000000"]),
    ("Habitat.reach", r#"extras: [(id: "moss", grows: [(), (reach: #)])]"#, &["0", "8"], &["-1", "9"]),
    ("Habitat.chance", r#"extras: [(id: "moss", grows: [(), (chance: #)])]"#, CHANCE.0, CHANCE.1),
    ("Tech.shoring", r#"techs: [(id: "props", shoring: #)]"#, FACTOR.0, FACTOR.1),
    ("Tech.dampening", r#"techs: [(id: "props", dampening: #)]"#, &["0", "0.7", "1.5"], COST.1),
    ("Tech.foundation", r#"techs: [(id: "props", foundation: #)]"#, CHANCE.0, CHANCE.1),
    ("Weapon.critical", r#"weapons: [(id: "cannon", critical: #)]"#, CHANCE.0, CHANCE.1),
    ("Weapon.power", r#"weapons: [(id: "cannon", power: #)]"#, FACTOR.0, FACTOR.1),
    (
        "Splash.radius",
        r#"weapons: [(id: "cannon", splash: (share: 1, radius: #))]"#,
        &["0", "8"],
        &["-1", "9", "1.5"],
    ),
    ("Splash.share", r#"weapons: [(id: "cannon", splash: (radius: 1, share: #))]"#, CHANCE.0, CHANCE.1),
    ("State.support", r#"states: [(id: "cracked", support: #)]"#, FACTOR.0, FACTOR.1),
    ("Terrain.support", r#"terrains: [(id: "cavern", support: #)]"#, FACTOR.0, FACTOR.1),
    ("Extra.support", r#"extras: [(id: "piers", support: #)]"#, FACTOR.0, FACTOR.1),
    ("BuildingKind.support", r#"buildings: [(id: "forge", support: #)]"#, FACTOR.0, FACTOR.1),
    ("Yields.gold", r#"resources: [(id: "gold_ore", yields: (gold: #))]"#, SIGNED.0, SIGNED.1),
    ("UnitKind.moves", r#"units: [(id: "imp", moves: #)]"#, AMOUNT.0, AMOUNT.1),
    ("UnitKind.max_surface_move_cost", r#"units: [(id: "imp", max_surface_move_cost: #)]"#, COST.0, COST.1),
    ("SiegeRules.breach_move_cost", "siege: (breach_move_cost: #)", COST.0, COST.1),
    ("SiegeRules.filled_ravine_move_cost", "siege: (filled_ravine_move_cost: #)", COST.0, COST.1),
    ("SiegeRules.drill_uses", "siege: (drill_uses: #)", AMOUNT.0, AMOUNT.1),
    ("BuildingKind.levels", r#"buildings: [(id: "hut", levels: #)]"#, LEVEL.0, LEVEL.1),
    ("SiegeRules.hollow_factors", "siege: (hollow_factors: [1, #])", FACTOR.0, FACTOR.1),
    ("SiegeRules.cascade_chance", "siege: (cascade_chance: #)", CHANCE.0, CHANCE.1),
    ("SiegeRules.crack_building_damage", "siege: (crack_building_damage: #)", PERCENT.0, PERCENT.1),
    ("SiegeRules.crack_unit_damage", "siege: (crack_unit_damage: #)", PERCENT.0, PERCENT.1),
    (
        "GeneratorRules.hill_defence_bonus",
        "generator: (hill_defence_bonus: #)",
        &["1", "1000000"],
        &["0", "1000001"],
    ),
    ("Effort.turns", "efforts: (dig: (turns: #))", TURNS.0, TURNS.1),
    ("Effort.turns", r#"layers: [(id: "l1", excavation: (turns: #))]"#, TURNS.0, TURNS.1),
    ("Effort.production", "efforts: (bridge: (production: #))", AMOUNT.0, AMOUNT.1),
    ("Field.min", r#"fields: [(id: "n", on: ["map"], kind: Float, min: #)]"#, BOUND.0, BOUND.1),
    ("Field.max", r#"fields: [(id: "n", on: ["map"], kind: Float, max: #)]"#, BOUND.0, BOUND.1),
    ("PlaneDefinition.min", r#"planes: [(id: "n", kind: Float, min: #)]"#, BOUND.0, BOUND.1),
    ("PlaneDefinition.max", r#"planes: [(id: "n", kind: Float, max: #)]"#, BOUND.0, BOUND.1),
    ("Effort.stone", "efforts: (demolish: (stone: #))", AMOUNT.0, AMOUNT.1),
    ("Effort.stone", r#"buildings: [(id: "hut", effort: (stone: #))]"#, AMOUNT.0, AMOUNT.1),
    ("BuildingKind.defence_bonus", r#"buildings: [(id: "hut", defence_bonus: #)]"#, AMOUNT.0, AMOUNT.1),
    ("Resource.loot", r#"resources: [(id: "hoard", loot: #)]"#, AMOUNT.0, AMOUNT.1),
    ("Weapon.range", r#"weapons: [(id: "cannon", range: #)]"#, &["0", "30"], &["-1", "31"]),
    ("UnitKind.attack", r#"units: [(id: "imp", attack: #)]"#, AMOUNT.0, AMOUNT.1),
    ("UnitKind.defence", r#"units: [(id: "imp", defence: #)]"#, AMOUNT.0, AMOUNT.1),
    (
        "UnitKind.surface_work",
        r#"units: [(id: "imp", surface_work: #)]"#,
        &["1", "1000000"],
        &["0", "1000001"],
    ),
    ("TimedRules.round_damage", "timed: (round_damage: #)", &["1", "100"], &["0", "101"]),
    ("TimedRules.culture_turns", "timed: (culture_turns: #)", AMOUNT.0, AMOUNT.1),
    ("TimedRules.claim_turns", "timed: (claim_turns: #)", AMOUNT.0, AMOUNT.1),
    ("TimedRules.hex_price", "timed: (hex_price: #)", AMOUNT.0, AMOUNT.1),
    ("TimedRules.stone_yield", "timed: (stone_yield: #)", AMOUNT.0, AMOUNT.1),
    ("TimedRules.loot", "timed: (loot: #)", AMOUNT.0, AMOUNT.1),
    ("Stock.food", "timed: (starting_stock: (food: #))", AMOUNT.0, AMOUNT.1),
    ("Stock.production", "timed: (starting_stock: (production: #))", AMOUNT.0, AMOUNT.1),
    ("Stock.trade", "timed: (starting_stock: (trade: #))", AMOUNT.0, AMOUNT.1),
    ("Stock.gold", "timed: (starting_stock: (gold: #))", AMOUNT.0, AMOUNT.1),
    ("Stock.stone", "timed: (starting_stock: (stone: #))", AMOUNT.0, AMOUNT.1),
    ("VillageOutcome.weight", "timed: (villages: [(weight: #)])", AMOUNT.0, AMOUNT.1),
    ("VillageOutcome.amount", "timed: (villages: [(find: Gold, amount: #)])", AMOUNT.0, AMOUNT.1),
    ("VillageOutcome.amount", "timed: (villages: [(find: Tech, amount: #)])", &["0", "6"], &["-1", "7"]),
];

/// Values that must load, and values that must be refused.
type Values = (&'static [&'static str], &'static [&'static str]);

const AMOUNT: Values = (&["0", "1000000"], &["-1", "1000001", "NaN", "1.5", "99999999999"]);
const SIGNED: Values = (&["-5", "1000000"], &["-1000001", "2147483647", "inf"]);
const BONUS: Values = (&["-100", "500"], &["-101", "2147483647"]);
const PERCENT: Values = (&["0", "100"], &["-1", "101"]);
const LEVEL: Values = (&["0", "255"], &["-1", "256"]);
const CHANCE: Values = (&["0", "1"], &["-0.1", "1.1", "NaN", "inf"]);
const COST: Values = (&["0", "0.01", "9999"], &["-5", "NaN", "inf", "-inf", "1e300"]);
const FACTOR: Values = (&["0.5", "1000"], &["0", "-1", "NaN", "inf", "1e300"]);
const THICKNESS: Values = (&["0.1", "8"], &["0", "8.1", "NaN", "inf"]);
const BOUND: Values = (&["-5", "0.5"], &["NaN", "inf"]);
const TURNS: Values = (&["(0, 0)", "(1, 9)"], &["(9, 1)", "(-1, 1)", "(1, 1000001)"]);

fn load(template: &str, value: &str) -> Result<Mod> {
    // The value has a line of its own, which is the third.
    let text = format!("(format: 2,\n{})", template.replace('#', &format!("\n{value}")));
    Rules::clone(&Rules::built_in()).apply_mod(&text, Path::new("a.mod.ron"), &mut |_| {})
}

#[test]
fn a_number_out_of_its_range_is_refused_at_its_line() {
    for (name, template, allowed, refused) in NUMBERS {
        for value in *allowed {
            assert_eq!(load(template, value).err(), None, "{name}: {value}");
        }
        for value in *refused {
            let error = load(template, value).err().unwrap_or_else(|| panic!("{name} took {value}"));
            let field = name.split('.').next_back().unwrap().replace("One", "building");
            assert!(error.cause.to_string().contains(&format!("`{field}`")), "{name}: {value}: {error}");
            assert!(error.position.is_some_and(|at| (2..=3).contains(&at.line)), "{name}: {value}: {error}");
        }
    }
}

/// The fields and variants that hold a number in a file of type definitions, as `Type.field`.
fn numbers_in(source: &str) -> Vec<String> {
    const NUMBER_TYPES: [&str; 12] =
        ["u8", "u16", "u32", "u64", "usize", "i8", "i16", "i32", "i64", "isize", "f32", "f64"];
    let mut owner = "";
    let mut numbers = Vec::new();
    for line in source.lines().map(str::trim).filter(|line| !line.starts_with("//")) {
        let words: Vec<_> = line
            .split(|letter: char| !letter.is_alphanumeric() && letter != '_')
            .filter(|word| !word.is_empty())
            .collect();
        match words[..] {
            [.., "struct" | "enum", name] => owner = name,
            // The name of a `record!` has a line to itself.
            [name] if line == format!("{name} {{") => owner = name,
            [.., name, patch] if patch.ends_with("Patch") && line.ends_with('{') => owner = name,
            ["pub", field, ref kind @ ..] | [field, ref kind @ ..]
                if line.ends_with(',')
                    && !line.contains("=>")
                    && kind.iter().any(|word| NUMBER_TYPES.contains(word)) =>
            {
                numbers.push(format!("{owner}.{field}"));
            }
            _ => {}
        }
    }
    numbers
}

#[test]
fn every_number_of_the_ruleset_has_a_range_and_the_manual_states_it() {
    let sources = [
        include_str!("data_definitions.rs"),
        include_str!("definitions.rs"),
        include_str!("effort.rs"),
        include_str!("habitat.rs"),
        include_str!("look.rs"),
        include_str!("timed_rules.rs"),
    ];
    let defined: BTreeSet<_> = sources.into_iter().flat_map(numbers_in).collect();
    let tested: BTreeSet<_> = NUMBERS.iter().map(|(name, ..)| name.to_string()).collect();
    assert_eq!(defined, tested, "give a new number a range in number_ranges.rs, and a row here");
    let (_, manual) = include_str!("../../docs/mods.md").split_once("## Ranges").unwrap();
    for name in defined {
        let field = name.split('.').next_back().unwrap();
        assert!(manual.contains(&format!("`{field}")), "docs/mods.md gives no range for {name}");
    }
}
