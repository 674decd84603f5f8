//! Sound files, damaged at random. A reader may refuse one but never panic, and what it takes can be used and saved.
//! `MUTATIONS` asks for another number of them.

use super::importing::{FREECIV_2_3, TMX, WESNOTH};
use super::*;
use crate::siege::{Plan, PlanFile, verdicts};

const MAP: &str = include_str!("../../../tests/frozen/format-1.map.ron");
const TMJ: &str = include_str!("../../../tests/frozen/format-1.tmj");
const ODDITIES: [&str; 20] = [
    "0",
    "1",
    "-1",
    "2",
    "255",
    "256",
    "4097",
    "2147483647",
    "-2147483648",
    "4294967295",
    "18446744073709551615",
    "1e39",
    "NaN",
    "",
    "none",
    "洞",
    "\"",
    "\n",
    "surface",
    "l1",
];

/// Works on words and single signs, so that most results still parse.
fn mutated(sound: &str, dice: Dice) -> String {
    let is_word = |letter: char| letter.is_alphanumeric() || letter == '_';
    let mut parts: Vec<_> = Vec::from_iter(sound.chars())
        .chunk_by(|a, b| is_word(*a) && is_word(*b))
        .map(String::from_iter)
        .collect();
    let words: Vec<_> = (0..parts.len()).filter(|place| parts[*place].starts_with(is_word)).collect();
    let numbers: Vec<_> =
        words.iter().copied().filter(|place| parts[*place].parse::<u64>().is_ok()).collect();
    for dice in (0..1 + dice.below(3) as u64).map(|change| dice.with(change)) {
        let among = |places: &[usize], part| {
            places.get(dice.with(part).below(places.len())).copied().unwrap_or_default()
        };
        let (anywhere, oddity) =
            (dice.with(1).below(parts.len()), ODDITIES[dice.with(2).below(ODDITIES.len())].to_owned());
        let line = anywhere
            ..anywhere + parts[anywhere..].iter().position(|part| part == "\n").map_or(1, |end| end + 1);
        match dice.below(8) {
            0..3 => parts[among(&numbers, 3)] = oddity,
            3 => parts[anywhere] = oddity,
            4 | 5 => parts[among(&words, 3)] = parts[among(&words, 4)].clone(),
            6 => parts[line].fill(String::new()),
            _ => parts[anywhere] = parts[line].concat() + &parts[anywhere],
        }
    }
    parts.concat()
}

/// The first file is the one that is damaged.
fn survive(files: &[(&str, &str)], read: impl Fn(&Path) -> Result<()>) {
    let (folder, count) = (
        tempfile::tempdir().unwrap(),
        std::env::var("MUTATIONS").map_or(150, |count| count.parse().unwrap()),
    );
    files.iter().for_each(|(name, text)| std::fs::write(folder.path().join(name), text).unwrap());
    let (path, sound) = (folder.path().join(files[0].0), files[0].1);
    read(&path).unwrap();
    for seed in 0..count {
        let text = mutated(sound, Dice::new(seed));
        std::fs::write(&path, &text).unwrap();
        let outcome = std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| read(&path)));
        let changed = || Vec::from_iter(text.lines().filter(|line| !sound.contains(line)).take(6));
        assert!(outcome.is_ok(), "{} with seed {seed}: {:?}", files[0].0, changed());
    }
}

fn use_map(path: &Path, rules: &Arc<Rules>) -> Result<()> {
    let map = Opener::new(rules).open(path)?.map;
    // Damage can make a map huge, and that is no fault.
    if map.grid().area() < 2000 {
        survey::problems(&map, &Default::default())?;
        assert_eq!(bytes(&file::parse_map(&bytes(&map), Syntax::Ron, map.rules()).unwrap()), bytes(&map));
    }
    Ok(())
}

#[test]
fn damaged_maps_of_every_format() {
    let (rules, folder) = (Rules::built_in(), tempfile::tempdir().unwrap());
    let map = file::parse_map(MAP, Syntax::Ron, &rules).unwrap();
    save(&map, &folder.path().join("a.sav")).unwrap();
    let scenario = std::fs::read_to_string(folder.path().join("a.sav")).unwrap();
    let own_tmx = include_str!("../../../tests/frozen/format-1.tmx");
    let infinite = TMX
        .replace("<map", "<map infinite=\"1\"")
        .replace("1,2,3", "<chunk x=\"-3\" y=\"-1\" width=\"3\" height=\"2\">1,2,3")
        .replace("</data>", "</chunk></data>");
    for file in [
        ("a.ron", MAP),
        ("a.tmx", own_tmx),
        ("a.tmx", TMX),
        ("a.tmx", &infinite),
        ("a.tmj", TMJ),
        ("a.sav", &scenario),
        ("a.sav", FREECIV_2_3),
        ("a.map", WESNOTH),
    ] {
        survive(&[file], |path| use_map(path, &rules));
    }
    let mapping = ("a.mapping.ron", include_str!("../../../tests/frozen/format-1.mapping.ron"));
    survive(&[mapping, ("a.tmj", TMJ)], |path| use_map(&path.with_file_name("a.tmj"), &rules));
}

#[test]
fn damaged_plans() {
    let works = [
        include_str!("../../../maps/lessons/works.siege.ron"),
        include_str!("../../../maps/lessons/works.map.ron"),
    ];
    for (name, [plan, map]) in [
        ("format-1.map.ron", [include_str!("../../../tests/frozen/format-2.siege.ron"), MAP]),
        ("works.map.ron", works),
    ] {
        let parsed = file::parse_map(map, Syntax::Ron, &Rules::built_in()).unwrap();
        survive(&[("a.siege.ron", plan), (name, map)], |path| {
            let plan = Plan { runs: 2, ..PlanFile::read(path)?.for_map(&parsed)? };
            assert!(Plan::parse(&plan.text("a")?).unwrap() == plan);
            verdicts(&parsed, &plan, &Default::default()).map(drop)
        });
    }
}

#[test]
fn damaged_recipes_and_mods() {
    let (grid, rules) = (Grid::new(14, 12, Layout::OddR, Wrap::X).unwrap(), Rules::built_in());
    let generate = |recipe, rules: &Arc<Rules>| {
        WorldSpec::new(recipe, 1).generate(&Map::new(grid, rules), &Default::default())
    };
    let recipe = include_str!("../../../assets/recipes/df_caverns.recipe.ron");
    survive(&[("a.recipe.ron", recipe)], |path| generate(Recipe::load(path, &rules)?, &rules).map(drop));
    let works = include_str!("../../../maps/lessons/works.siege.ron")
        .replace("steps: [", "steps: [Barrage(at: (11, 4), radius: 1, weapon: \"cannon\", shots: 4),");
    let (works, recipe) =
        (Plan::parse(&works).unwrap(), Recipe::load(Recipe::DEFAULT.as_ref(), &rules).unwrap());
    survive(&[("a.mod.ron", include_str!("../../../assets/default.mod.ron"))], |path| {
        let rules = Rules::load(&[path.to_owned()])?;
        let map = file::parse_map(include_str!("../../../maps/lessons/works.map.ron"), Syntax::Ron, &rules)?;
        verdicts(&map, &works, &Default::default())?;
        survey::fairness(&generate(recipe.clone(), &rules)?, &Default::default()).map(drop)
    });
}
