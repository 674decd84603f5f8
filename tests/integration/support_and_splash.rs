//! Support, power and splash against exact enumeration.
//!
//! The enumerator here is written from docs/rules.md, and shares no code with Doline. It follows every way in which a
//! small siege can go, with its probability. The odds and the risk must agree with it within four standard errors.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use crate::support::{Folder, project};

const RUNS: u32 = 20_000;

const MOD: &str = r#"(
    format: 3,
    states: [(id: "finished_cavern", support: 1.5), (id: "cracked", support: 0.8)],
    terrains: [(id: "lava_tube", support: 1.25)],
    extras: [(id: "piers", support: 2), (id: "rot", support: 0.2)],
    buildings: [(id: "buttress", support: 1.6)],
    techs: [(id: "haste", shoring: 0.8, dampening: 1.5)],
    weapons: [
        (id: "mortar", power: 1.5, critical: 0.2, splash: (radius: 1, share: 0.5)),
        (id: "rocket", power: 0.7, critical: 0.4, splash: (radius: 2, share: 0.8)),
        (id: "great_gun", power: 4, splash: (radius: 1, share: 0.3)),
    ],
)"#;

#[derive(Clone, Copy)]
struct Weapon {
    id: &'static str,
    power: f64,
    critical: f64,
    radius: i32,
    share: f64,
}

const CANNON: Weapon = Weapon { id: "cannon", power: 1.0, critical: 0.1, radius: 0, share: 0.0 };
const MORTAR: Weapon = Weapon { id: "mortar", power: 1.5, critical: 0.2, radius: 1, share: 0.5 };
const ROCKET: Weapon = Weapon { id: "rocket", power: 0.7, critical: 0.4, radius: 2, share: 0.8 };
const GREAT_GUN: Weapon = Weapon { id: "great_gun", power: 4.0, critical: 0.0, radius: 1, share: 0.3 };

/// A map of plains in the layout `odd-r`, and the volleys that are fired at it.
///
/// Each hex of a floor is a word. Its first letter is its state: `#` rock, `.` raw, `=` finished, `x` cracked or `%`
/// rubble. Then come `p` for piers, `r` for rot, `t` for a lava tube, `b` for a buttress, and `h` if its owner has Haste.
struct Case {
    width: usize,
    wraps: bool,
    floors: &'static [&'static str],
    /// Each volley has its weapon, the index of its column in reading order, and its number of shots.
    volleys: &'static [(Weapon, usize, u32)],
}

/// The state of each floor of each column, from the top down. A space is void.
type States = Vec<[u8; 3]>;
/// Each way in which the columns can stand, with its probability.
type Outcomes = BTreeMap<States, f64>;

fn is_hollow(state: u8) -> bool {
    b".=x".contains(&state)
}

fn is_undermined(state: u8) -> bool {
    is_hollow(state) || state == b'%'
}

fn add(outcomes: &mut Outcomes, states: States, probability: f64) {
    if probability > 0.0 {
        *outcomes.entry(states).or_default() += probability;
    }
}

struct Enumerator<'a> {
    case: &'a Case,
    /// The words of each floor, in reading order.
    words: Vec<Vec<&'static str>>,
}

impl<'a> Enumerator<'a> {
    fn new(case: &'a Case) -> Self {
        let words =
            case.floors.iter().map(|floor| floor.split([' ', '/']).filter(|word| !word.is_empty()).collect());
        Self { case, words: words.collect() }
    }

    fn columns(&self) -> std::ops::Range<usize> {
        0..self.words[0].len()
    }

    fn at(&self, column: usize) -> (usize, usize) {
        (column % self.case.width, column / self.case.width)
    }

    fn start(&self) -> States {
        let state = |floor: usize, column: usize| {
            self.words.get(floor).map_or(b'#', |words| words[column].as_bytes()[0])
        };
        self.columns().map(|column| [0, 1, 2].map(|floor| state(floor, column))).collect()
    }

    fn distance(&self, one: usize, other: usize) -> i32 {
        let axial = |column| {
            let (x, y) = self.at(column);
            (x as i32 - y as i32 / 2, y as i32)
        };
        let across = axial(other).0 - axial(one).0;
        let down = axial(other).1 - axial(one).1;
        let width = if self.case.wraps { self.case.width as i32 } else { 0 };
        let copies = [across - width, across, across + width];
        copies
            .into_iter()
            .map(|across| (across.abs() + down.abs() + (across + down).abs()) / 2)
            .min()
            .unwrap()
    }

    fn support(&self, states: &States, column: usize) -> f64 {
        let factor = |letter| match letter {
            b'=' => 1.5,
            b'x' => 0.8,
            b't' => 1.25,
            b'p' => 2.0,
            b'r' => 0.2,
            b'b' => 1.6,
            _ => 1.0,
        };
        let of_floor = |floor: usize| {
            let things = self.words[floor][column].bytes().skip(1);
            things.chain([states[column][floor]]).map(factor).product::<f64>()
        };
        (0..3).filter(|floor| is_hollow(states[column][*floor])).map(of_floor).reduce(f64::min).unwrap_or(1.0)
    }

    /// Gives the dampening and the shoring of a column's keeper.
    fn techs(&self, states: &States, column: usize) -> (f64, f64) {
        let top = states[column].into_iter().position(is_undermined).unwrap();
        if self.words[top][column].contains('h') { (1.5, 0.8) } else { (1.0, 1.0) }
    }

    /// Makes a column fall, and adds each neighbour that it is connected to to the `tests` that are still to be rolled.
    fn fall(
        &self,
        mut states: States,
        column: usize,
        mut tests: Vec<usize>,
        probability: f64,
        outcomes: &mut Outcomes,
    ) {
        let is_connected = |other: &usize| {
            self.distance(column, *other) == 1
                && (0..3)
                    .any(|floor| is_undermined(states[column][floor]) && is_hollow(states[*other][floor]))
        };
        tests.extend(self.columns().filter(is_connected));
        states[column] = states[column].map(|state| if is_undermined(state) { b' ' } else { state });
        tests.retain(|other| *other != column);
        let mut all_hold = probability;
        while let Some(other) = tests.pop() {
            let (_, shoring) = self.techs(&states, other);
            let chance = (0.25 / (shoring * self.support(&states, other))).min(1.0);
            self.fall(states.clone(), other, tests.clone(), all_hold * chance, outcomes);
            all_hold *= 1.0 - chance;
        }
        add(outcomes, states, all_hold);
    }

    /// Gives the outcomes after one roll for a hit at `column`.
    fn roll(&self, before: Outcomes, column: usize, weapon: Weapon, share: f64) -> Outcomes {
        let mut after = Outcomes::new();
        for (mut states, probability) in before {
            let floors = states[column];
            let undermined = floors.into_iter().filter(|state| is_undermined(*state)).count();
            if undermined == 0 {
                add(&mut after, states, probability);
                continue;
            }
            let (dampening, shoring) = self.techs(&states, column);
            let chance = weapon.power * 0.4 * [1.0, 1.25, 1.5][undermined - 1] * dampening
                / (shoring * self.support(&states, column));
            let hit = probability * share * chance.min(1.0);
            add(&mut after, states.clone(), probability - hit);
            let falls = if floors.contains(&b'%') { hit } else { hit * weapon.critical };
            if falls > 0.0 {
                self.fall(states.clone(), column, Vec::new(), falls, &mut after);
            }
            if floors.contains(&b'x') {
                states[column][floors.into_iter().position(is_hollow).unwrap()] = b'%';
            } else {
                states[column] = floors.map(|state| if is_hollow(state) { b'x' } else { state });
            }
            add(&mut after, states, hit - falls);
        }
        after
    }

    fn after_volleys(&self) -> Outcomes {
        let mut outcomes = Outcomes::from([(self.start(), 1.0)]);
        for &(weapon, target, shots) in self.case.volleys {
            for _ in 0..shots {
                outcomes = self.roll(outcomes, target, weapon, 1.0);
                for column in self
                    .columns()
                    .filter(|column| (1..=weapon.radius).contains(&self.distance(target, *column)))
                {
                    outcomes = self.roll(outcomes, column, weapon, weapon.share);
                }
            }
        }
        outcomes
    }

    fn after_collapse(&self, column: usize) -> Outcomes {
        let mut outcomes = Outcomes::new();
        self.fall(self.start(), column, Vec::new(), 1.0, &mut outcomes);
        outcomes
    }

    /// Writes one plane of a floor, in which each hex has the value that `value_of` gives for its word.
    fn plane(&self, floor: usize, value_of: impl Fn(&str) -> &'static str) -> String {
        let symbols: Vec<_> = ('a'..='z').take(self.columns().len()).collect();
        let legend: BTreeMap<_, _> = symbols
            .iter()
            .zip(&self.words[floor])
            .map(|(symbol, word)| (symbol.to_string(), value_of(word)))
            .collect();
        let rows: Vec<_> = symbols.chunks(self.case.width).map(String::from_iter).collect();
        format!("(legend: {legend:?}, rows: {rows:?})")
    }

    fn map_file(&self) -> String {
        let mut layers = String::new();
        let mut buildings = String::new();
        for (floor, words) in self.words.iter().enumerate() {
            let layer = format!("l{}", floor + 1);
            let state = self.plane(floor, |word| match &word[..1] {
                "." => "raw_cavern",
                "=" => "finished_cavern",
                "x" => "cracked",
                "%" => "rubble",
                _ => "solid_rock",
            });
            let terrain = self.plane(floor, |word| if word.contains('t') { "lava_tube" } else { "none" });
            let extras = self.plane(floor, |word| match (word.contains('p'), word.contains('r')) {
                (true, true) => "piers rot",
                (true, false) => "piers",
                (false, true) => "rot",
                (false, false) => "none",
            });
            let owner = self.plane(floor, |word| if word.contains('h') { "goblins" } else { "none" });
            layers += &format!(
                "(id: {layer:?}, state: {state}, terrain: {terrain}, extras: {extras}, owner: {owner}),\n"
            );
            for column in self.columns().filter(|column| words[*column].contains('b')) {
                buildings += &format!("(kind: \"buttress\", layer: {layer:?}, at: {:?}),", self.at(column));
            }
        }
        format!(
            r#"(format: 2, mods: ["a.mod.ron"], width: {}, height: {}, layout: "odd-r", wrap: {:?},
            players: [(id: "goblins", techs: ["haste"])], layers: [(id: "surface"), {layers}], buildings: [{buildings}])"#,
            self.case.width,
            self.columns().len() / self.case.width,
            if self.case.wraps { "x" } else { "none" },
        )
    }

    fn folder(&self) -> Folder {
        let fire = |(weapon, column, shots): &(Weapon, usize, u32)| {
            format!("Fire(at: {:?}, weapon: {:?}, shots: {shots}),", self.at(*column), weapon.id)
        };
        let steps: String = self.case.volleys.iter().map(fire).collect();
        let folder = Folder::new();
        folder.write("a.mod.ron", MOD);
        folder.write("a.map.ron", self.map_file());
        folder.write("a.siege.ron", format!(r#"(format: 1, map: "a.map.ron", seed: 1, steps: [{steps}])"#));
        folder
    }
}

/// Checks that `measured` is within four standard errors of the exact mean of `value_of`.
fn assert_agrees(what: &str, measured: f64, outcomes: &Outcomes, value_of: impl Fn(&States) -> f64) {
    let moment =
        |power| outcomes.iter().map(|(states, chance)| chance * value_of(states).powi(power)).sum::<f64>();
    assert!((moment(0) - 1.0).abs() < 1e-9, "the probabilities add up to {}", moment(0));
    let mean = moment(1);
    let error = ((moment(2) - mean * mean).max(0.0) / f64::from(RUNS)).sqrt();
    assert!((measured - mean).abs() <= 4.0 * error + 1e-9, "{what}: {measured}, not {mean} ± {error}");
}

fn check(case: &Case) {
    let enumerator = Enumerator::new(case);
    let folder = enumerator.folder();
    let fallen = |states: &States| states.iter().filter(|floors| floors.contains(&b' ')).count() as f64;
    let figure = |result: &Value, column, key: &str| {
        let hex =
            result["hexes"].as_array().unwrap().iter().find(|hex| hex["at"] == json!(enumerator.at(column)));
        hex.map_or(0.0, |hex| hex[key].as_f64().unwrap())
    };

    let odds = folder.json(&format!("siege a.siege.ron --runs {RUNS}"));
    let outcomes = enumerator.after_volleys();
    let mean = odds["fallen"]["mean"].as_f64().unwrap();
    assert!(mean > 0.3, "too little falls to show anything: {mean}");
    assert_agrees("fallen", mean, &outcomes, fallen);
    for column in enumerator.columns() {
        let has_fallen = |states: &States| f64::from(u8::from(states[column].contains(&b' ')));
        assert_agrees(&format!("the fall of {column}"), figure(&odds, column, "fall"), &outcomes, has_fallen);
    }

    let risk = folder.json(&format!("risk a.map.ron --top 0 --runs {RUNS}"));
    for column in
        enumerator.columns().filter(|column| enumerator.start()[*column].into_iter().any(is_undermined))
    {
        let outcomes = enumerator.after_collapse(column);
        assert_agrees(&format!("the chain of {column}"), figure(&risk, column, "chain"), &outcomes, fallen);
    }
}

#[test]
fn uneven_support_and_products_on_one_floor() {
    check(&Case {
        width: 3,
        wraps: false,
        floors: &[". =ptb x / .pr .t =b"],
        volleys: &[(CANNON, 0, 4), (CANNON, 1, 5), (CANNON, 5, 4)],
    });
}

/// The first column loses its weak top floor and is then stronger. The second has only rubble, and so no support.
#[test]
fn the_weakest_of_several_floors_as_they_crack_and_collapse() {
    check(&Case {
        width: 2,
        wraps: false,
        floors: &[".pr % / % =b", "=p # / .t .p", ".pb % / # =pt"],
        volleys: &[(CANNON, 0, 4), (MORTAR, 3, 2)],
    });
}

#[test]
fn splash_crosses_a_seam_and_goes_on_after_its_column_has_fallen() {
    check(&Case { width: 5, wraps: true, floors: &["% .p # . x / # # # =t %"], volleys: &[(MORTAR, 0, 3)] });
}

/// The map is so narrow that a radius of 2 goes round it, and the first volley is aimed at solid rock.
#[test]
fn a_weak_weapon_with_a_wide_splash_reaches_each_column_once() {
    check(&Case {
        width: 3,
        wraps: true,
        floors: &["# x .b / . # #", "# # . / # =p #"],
        volleys: &[(ROCKET, 0, 2), (ROCKET, 3, 1)],
    });
}

/// The gun's chance passes 1 before its share is taken, and so does the chance of a cascade into rot.
#[test]
fn no_chance_passes_one_with_power_rot_or_a_harmful_tech() {
    check(&Case {
        width: 3,
        wraps: false,
        floors: &["% .h .r / =ph %h .pb"],
        volleys: &[(GREAT_GUN, 1, 2), (CANNON, 3, 3)],
    });
}

#[test]
fn the_json_log_names_support_power_and_splash() {
    let case = Case { width: 2, wraps: false, floors: &["% =p"], volleys: &[(GREAT_GUN, 0, 1)] };
    let run = Enumerator::new(&case).folder().json("siege a.siege.ron --rolls never");
    let [shot, splash] = &run["events"].as_array().unwrap()[..] else { panic!("{run}") };
    assert_eq!([&shot["power"], &shot["roll"]["chance"]], [4.0, 1.0]);
    assert!(shot.get("splash").is_none() && shot.get("support").is_none());
    assert_eq!(
        (&splash["splash"], &splash["support"]),
        (&json!({"from": [0, 0], "share": 0.3}), &json!(3.0))
    );
    assert!((splash["roll"]["chance"].as_f64().unwrap() - 0.16).abs() < 1e-12);
}

#[test]
fn the_manuals_mortar_splashes_and_advice_offers_its_piers() {
    let manual = std::fs::read_to_string(project("docs/mods.md")).unwrap();
    let example = manual.split("```").find(|block| block.contains("name: \"Siegecraft\"")).unwrap();
    let case = Case { width: 2, wraps: false, floors: &["% ."], volleys: &[(MORTAR, 0, 1)] };
    let folder = Enumerator::new(&case).folder();
    folder.write("a.mod.ron", example.trim_start_matches("ron"));
    folder.write("a.map.ron", folder.text("a.map.ron").replace(r#"["haste"]"#, "[]"));
    let (log, warnings) = folder.outcome("siege a.siege.ron --rolls never", 0);
    assert!(log.contains("Mortar splash from (0, 0) does no harm, and counts as shot 1 at this column (forced, at a chance of 24%)"), "{log}");
    assert_eq!(warnings, "");

    let map = folder.text("a.map.ron").replacen(
        "buildings:",
        r#"regions: [(id: "hall", hexes: [(1, 0)])], buildings:"#,
        1,
    );
    folder.write("a.map.ron", map);
    let report = folder.json("advise a.siege.ron --region hall");
    let piers = report["advice"].as_array().unwrap().iter().find(|advice| advice["extra"] == "stone_piers");
    assert_eq!(piers.unwrap()["support"], json!([[1, 0]]));
}
