//! Tests the readers with valid files that are damaged at random.
//!
//! A reader may refuse such a file but must never panic, and what it accepts can be used and saved. The environment
//! variable `MUTATIONS` sets the number of damaged copies of each file.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::{Config, RngSeed, TestError, TestRunner};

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

/// One change to a file. It works on words and single signs, so that most results still parse.
#[derive(Clone, Debug)]
enum Mutation {
    ReplaceNumber { number: Index, oddity: &'static str },
    ReplaceToken { token: Index, oddity: &'static str },
    CopyWord { from: Index, to: Index },
    DeleteRestOfLine { token: Index },
    RepeatRestOfLine { token: Index },
}

fn mutation() -> impl Strategy<Value = Mutation> {
    let oddity = || select(&ODDITIES[..]);
    prop_oneof![
        3 => (any::<Index>(), oddity()).prop_map(|(number, oddity)| Mutation::ReplaceNumber { number, oddity }),
        1 => (any::<Index>(), oddity()).prop_map(|(token, oddity)| Mutation::ReplaceToken { token, oddity }),
        2 => any::<(Index, Index)>().prop_map(|(from, to)| Mutation::CopyWord { from, to }),
        1 => any::<Index>().prop_map(|token| Mutation::DeleteRestOfLine { token }),
        1 => any::<Index>().prop_map(|token| Mutation::RepeatRestOfLine { token }),
    ]
}

fn mutated(valid: &str, mutations: &[Mutation]) -> String {
    let is_word = |letter: char| letter.is_alphanumeric() || letter == '_';
    let letters: Vec<_> = valid.chars().collect();
    let mut tokens: Vec<String> = letters
        .chunk_by(|one, next| is_word(*one) && is_word(*next))
        .map(|token| token.iter().collect())
        .collect();
    let words: Vec<_> = (0..tokens.len()).filter(|index| tokens[*index].starts_with(is_word)).collect();
    let numbers: Vec<_> =
        words.iter().copied().filter(|index| tokens[*index].parse::<u64>().is_ok()).collect();
    let pick = |among: &[usize], index: &Index| if among.is_empty() { 0 } else { *index.get(among) };
    let rest_of_line = |tokens: &[String], token: &Index| {
        let start = token.index(tokens.len());
        start..start + tokens[start..].iter().position(|token| token == "\n").map_or(1, |end| end + 1)
    };
    for mutation in mutations {
        match mutation {
            Mutation::ReplaceNumber { number, oddity } => tokens[pick(&numbers, number)] = (*oddity).into(),
            Mutation::ReplaceToken { token, oddity } => *token.get_mut(&mut tokens) = (*oddity).into(),
            Mutation::CopyWord { from, to } => tokens[pick(&words, to)] = tokens[pick(&words, from)].clone(),
            Mutation::DeleteRestOfLine { token } => {
                let line = rest_of_line(&tokens, token);
                tokens[line].fill(String::new());
            }
            Mutation::RepeatRestOfLine { token } => {
                let line = rest_of_line(&tokens, token);
                let copy = tokens[line.clone()].concat();
                tokens[line.start].insert_str(0, &copy);
            }
        }
    }
    tokens.concat()
}

/// Writes `files` into a folder, and checks that `read` does not panic however the first of them is damaged.
fn assert_survives_damage(files: &[(&str, &str)], read: impl Fn(&Path) -> Result<()>) {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in files {
        std::fs::write(folder.path().join(name), text).unwrap();
    }
    let (name, valid) = files[0];
    let path = folder.path().join(name);
    read(&path).unwrap();
    let cases = std::env::var("MUTATIONS").map_or(150, |cases| cases.parse().unwrap());
    let config =
        Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() };
    let outcome = TestRunner::new(config).run(&vec(mutation(), 1..=3), |mutations| {
        std::fs::write(&path, mutated(valid, &mutations)).unwrap();
        // An error is allowed. Only a panic fails the case.
        let _ = read(&path);
        Ok(())
    });
    if let Err(TestError::Fail(reason, mutations)) = &outcome {
        let text = mutated(valid, mutations);
        let changed: Vec<_> = text.lines().filter(|line| !valid.contains(line)).take(6).collect();
        panic!("{name}: {reason}, after {mutations:?} gave the lines {changed:?}");
    }
    outcome.unwrap();
}

fn use_map(path: &Path, rules: &Arc<Rules>) -> Result<()> {
    let map = Opener::new(rules).open(path)?.map;
    // Damage may make a map huge, which is allowed, and too slow to check.
    if map.grid().area() < 2000 {
        survey::problems(&map, &Progress::default())?;
        assert_eq!(bytes(&file::parse_map(&bytes(&map), Syntax::Ron, map.rules()).unwrap()), bytes(&map));
    }
    Ok(())
}

#[test]
fn damaged_maps_of_every_format() {
    let rules = Rules::built_in();
    let folder = tempfile::tempdir().unwrap();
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
        assert_survives_damage(&[file], |path| use_map(path, &rules));
    }
    let mapping = ("a.mapping.ron", include_str!("../../../tests/frozen/format-1.mapping.ron"));
    assert_survives_damage(&[mapping, ("a.tmj", TMJ)], |path| use_map(&path.with_file_name("a.tmj"), &rules));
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
        assert_survives_damage(&[("a.siege.ron", plan), (name, map)], |path| {
            let plan = Plan { runs: 2, ..PlanFile::read(path)?.for_map(&mut parsed.clone())? };
            assert!(Plan::parse(&plan.text("a")?).unwrap() == plan);
            verdicts(&parsed, &plan, &Progress::default()).map(drop)
        });
    }
}

#[test]
fn damaged_recipes_and_mods() {
    let grid = Grid::new(14, 12, Layout::OddR, Wrap::X).unwrap();
    let rules = Rules::built_in();
    let generate = |recipe, rules: &Arc<Rules>| {
        WorldSpec::new(recipe, 1).generate(&Map::new(grid, rules), &Progress::default())
    };
    let recipe = include_str!("../../../assets/recipes/df_caverns.recipe.ron");
    assert_survives_damage(&[("a.recipe.ron", recipe)], |path| {
        generate(Recipe::load(path, &rules)?, &rules).map(drop)
    });
    let works = include_str!("../../../maps/lessons/works.siege.ron")
        .replace("steps: [", "steps: [Barrage(at: (11, 4), radius: 1, weapon: \"cannon\", shots: 4),");
    let works = Plan::parse(&works).unwrap();
    let recipe = Recipe::load(Recipe::DEFAULT.as_ref(), &rules).unwrap();
    assert_survives_damage(&[("a.mod.ron", include_str!("../../../assets/default.mod.ron"))], |path| {
        let rules = Rules::load(&[path.to_owned()])?;
        let map = file::parse_map(include_str!("../../../maps/lessons/works.map.ron"), Syntax::Ron, &rules)?;
        verdicts(&map, &works, &Progress::default())?;
        survey::fairness(&generate(recipe.clone(), &rules)?, &Progress::default()).map(drop)
    });
}
