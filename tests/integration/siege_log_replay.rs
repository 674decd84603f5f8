//! A siege's log can be replayed from the manual alone. This is a second engine, written from "Replaying a log" in
//! `docs/rules.md`, which reads the order of the neighbours and the worked example from that page.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use crate::support::{Folder, project};

/// A column and a row.
type Hex = [i64; 2];

const WIDTH: i64 = 8;
const HEIGHT: i64 = 6;

fn manual() -> String {
    std::fs::read_to_string(project("docs/rules.md")).unwrap()
}

fn roll(key: &[u64]) -> f64 {
    let mut state = 0_u64;
    for part in key {
        state = (state ^ part).wrapping_add(0x9e37_79b9_7f4a_7c15);
        state = (state ^ (state >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        state = (state ^ (state >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        state ^= state >> 31;
    }
    (state >> 11) as f64 / 2_f64.powi(53)
}

fn number([column, row]: Hex) -> u64 {
    (row << 32 | column) as u64
}

/// The six steps of a row of the manual's table of neighbours.
fn steps_in_manual(manual: &str, row_title: &str) -> Vec<Hex> {
    let line = manual.lines().find(|line| line.starts_with(&format!("| {row_title} |"))).unwrap();
    let step = |cell: &str| {
        let (across, down) = cell.split_once(',').unwrap();
        [across, down].map(|number| number.trim().replace('−', "-").parse().unwrap())
    };
    line.split('|').skip(2).take(6).map(step).collect()
}

/// A wrapping plain over two floors. A floor is `#` for rock, `.` hollow, `c` cracked, `r` rubble or `v` void.
struct Replay {
    manual: String,
    layout: &'static str,
    columns: BTreeMap<Hex, [char; 2]>,
    shots: BTreeMap<Hex, u64>,
    dice: [u64; 2],
    /// Each roll: its kind, its hex, its chance and its value.
    rolls: Vec<(String, Hex, f64, f64)>,
}

impl Replay {
    fn new(layout: &'static str, dice: [u64; 2]) -> Self {
        let mut columns = BTreeMap::new();
        for (column, row) in (0..WIDTH).flat_map(|column| (0..HEIGHT).map(move |row| (column, row))) {
            let floor = |period| if (column * 3 + row) % period == 1 { '#' } else { '.' };
            columns.insert([column, row], [floor(7), floor(2)]);
        }
        Self { manual: manual(), layout, columns, shots: BTreeMap::new(), dice, rolls: Vec::new() }
    }

    fn map_file(&self) -> String {
        let layer = |floor: usize| {
            let row = |row| (0..WIDTH).map(|column| self.columns[&[column, row]][floor]).collect::<String>();
            let state = json!({"legend": {"#": "solid_rock", ".": "raw_cavern"}, "rows": (0..HEIGHT).map(row).collect::<Vec<_>>()});
            json!({"id": format!("l{}", floor + 1), "state": state})
        };
        let layers = json!([{"id": "surface"}, layer(0), layer(1)]);
        json!({"format": 1, "width": WIDTH, "height": HEIGHT, "layout": self.layout, "wrap": "xy", "layers": layers})
            .to_string()
    }

    fn neighbours(&self, [column, row]: Hex) -> Vec<Hex> {
        let is_pointy = self.layout.ends_with('r');
        let is_shifted = (if is_pointy { row } else { column } % 2 == 1) == self.layout.starts_with("odd");
        let title = match (is_pointy, is_shifted) {
            (true, false) => "a row that is not shifted",
            (true, true) => "a row shifted right",
            (false, false) => "a column that is not shifted",
            (false, true) => "a column shifted down",
        };
        let step =
            |[across, down]: Hex| [(column + across).rem_euclid(WIDTH), (row + down).rem_euclid(HEIGHT)];
        steps_in_manual(&self.manual, title).into_iter().map(step).collect()
    }

    fn succeeds(&mut self, kind: &str, at: Hex, chance: f64, key: [u64; 3]) -> bool {
        let value = roll(&[&self.dice[..], &key].concat());
        self.rolls.push((kind.into(), at, chance, value));
        value < chance
    }

    fn undermined(&self, at: Hex) -> [bool; 2] {
        self.columns[&at].map(|floor| ".cr".contains(floor))
    }

    fn fire_cannon(&mut self, at: Hex, shots: u64) {
        let earlier = self.shots.get(&at).copied().unwrap_or(0);
        self.shots.insert(at, earlier + shots);
        for taken in earlier..earlier + shots {
            let chance = match self.undermined(at) {
                [false, false] => return,
                [true, true] => 0.4 * 1.25,
                _ => 0.4,
            };
            if !self.succeeds("shot", at, chance, [1, number(at), taken]) {
                continue;
            }
            let is_critical = self.succeeds("critical", at, 0.1, [2, number(at), taken]);
            let floors = self.columns.get_mut(&at).unwrap();
            if is_critical || floors.contains(&'r') {
                self.cascade(at);
            } else if let Some(highest) = floors.iter_mut().find(|floor| **floor == 'c') {
                *highest = 'r';
            } else {
                *floors = floors.map(|floor| if floor == '.' { 'c' } else { floor });
            }
        }
    }

    /// Collapses a column. Returns it with the floors that were undermined just before.
    fn fall(&mut self, at: Hex) -> (Hex, [bool; 2]) {
        let undermined = self.undermined(at);
        self.columns.insert(at, self.columns[&at].map(|floor| if floor == '#' { '#' } else { 'v' }));
        (at, undermined)
    }

    fn cascade(&mut self, first: Hex) {
        let mut fallen = std::collections::VecDeque::from([self.fall(first)]);
        while let Some((from, undermined)) = fallen.pop_front() {
            for next in self.neighbours(from) {
                let is_connected =
                    (0..2).any(|floor| undermined[floor] && ".c".contains(self.columns[&next][floor]));
                let key = [3, number(from).min(number(next)), number(from).max(number(next))];
                if is_connected && self.succeeds("cascade", next, 0.25, key) {
                    fallen.push_back(self.fall(next));
                }
            }
        }
    }
}

/// The rolls of a CSV log, which holds each number exactly.
fn logged_rolls(log: &str) -> Vec<(String, Hex, f64, f64)> {
    let lines = log.lines().skip(1).filter(|line| !line.ends_with(",,"));
    let roll = |line: &str| {
        let fields: Vec<_> = line.split(',').collect();
        let [chance, value] = [3, 2].map(|from_end| fields[fields.len() - from_end].parse().unwrap());
        (fields[4].into(), [2, 3].map(|field| fields[field].parse().unwrap()), chance, value)
    };
    lines.map(roll).collect()
}

#[test]
fn the_manual_is_enough_to_replay_every_roll_of_a_log_in_order() {
    let folder = Folder::new();
    folder.write(
        "a.siege.ron",
        r#"(format: 2, map: "a.json", steps: [
            Fire(at: (0, 0), weapon: "cannon", shots: 2),
            Barrage(at: (5, 3), radius: 1, weapon: "cannon", shots: 5),
            Fire(at: (0, 0), weapon: "cannon", shots: 30),
        ])"#,
    );
    let mut cascade_rolls = 0;
    for layout in ["odd-r", "even-r", "odd-q", "even-q"] {
        for (seed, run) in [(1, 0), (2, 0), (30, 112)] {
            let mut replay = Replay::new(layout, [seed, run]);
            folder.write("a.json", replay.map_file());
            folder.run(&format!("siege a.siege.ron --seed {seed} --run {run} --log log.csv"));

            replay.fire_cannon([0, 0], 2);
            let mut area = [replay.neighbours([5, 3]), vec![[5, 3]]].concat();
            area.sort_by_key(|hex| number(*hex));
            for at in area.repeat(5) {
                if replay.undermined(at) != [false; 2] {
                    replay.fire_cannon(at, 1);
                }
            }
            replay.fire_cannon([0, 0], 30);
            assert_eq!(logged_rolls(&folder.text("log.csv")), replay.rolls, "{layout}, seed {seed}");
            cascade_rolls += replay.rolls.iter().filter(|roll| roll.0 == "cascade").count();
        }
    }
    assert!(cascade_rolls > 200, "only {cascade_rolls} rolls tested the order");
}

#[test]
fn the_manuals_example_of_a_roll_is_right() {
    let expected = roll(&[1, 0, 1, number([4, 2]), 0]);
    assert!(manual().contains(&format!("`1, 0, 1, {}, 0`, and rolls {expected:.6}", number([4, 2]))));
    let folder = Folder::new();
    folder.write("a.json", Replay::new("odd-r", [1, 0]).map_file());
    folder.write("a.siege.ron", r#"(format: 1, map: "a.json", steps: [Fire(at: (4, 2), weapon: "cannon")])"#);
    let log: Value = folder.json("siege a.siege.ron");
    assert!((log["events"][0]["roll"]["value"].as_f64().unwrap() - expected).abs() < 1e-12);
}
