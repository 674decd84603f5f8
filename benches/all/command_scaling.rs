//! How each command's time and memory grow with its map, on generated worlds and on hard shapes.

use std::fmt::Write;

use crate::support::{Bench, Cost, DOLINE, Result, figure, heading};

const SIZES: [[u32; 2]; 3] = [[96, 64], [304, 202], [2048, 2048]];
const SHAPES: [&str; 5] = ["caverns", "hall", "checkerboard", "spiral", "objects"];
/// In these commands, `a` is the map, and `b` is the same map after its plan.
const COMMANDS: [&str; 19] = [
    "siege a.siege.ron --rolls always -o b.map.ron",
    "siege a.siege.ron --runs 200",
    "siege a.siege.ron --report out.html",
    "test a.siege.ron",
    "risk a.map.ron --runs 16",
    "advise a.siege.ron --city hold",
    "route a.map.ron --city hold --attacker reds",
    "info a.map.ron",
    "check a.map.ron",
    "render a.map.ron --layer l1 --width 2048 -o out.png",
    "diff a.map.ron b.map.ron",
    "merge a.map.ron a.map.ron b.map.ron -o out.map.ron",
    "convert a.map.ron out.map.ron",
    "convert a.map.ron out.map.ron.gz",
    "convert a.map.ron out.json",
    "convert out.json out.map.ron",
    "convert a.map.ron out.tmx",
    "convert out.tmx out.map.ron",
    "convert a.map.ron out.csv",
];

fn is_hollow(shape: &str, [column, row]: [u32; 2], [width, height]: [u32; 2]) -> bool {
    let ring = column.min(row).min(width - 1 - column).min(height - 1 - row);
    match shape {
        // This has as many separate caves as a layer can hold.
        "checkerboard" => column % 3 == row % 2 * 2,
        // The rings are two apart, and each is cut just under its corner and joined there to the next.
        "spiral" => (ring % 2 == 0) != (column == ring && row == ring + 1),
        _ => true,
    }
}

/// The objects that every map gets, so that every command has something to work on.
fn common_objects(size @ [width, height]: [u32; 2], shape: &str) -> String {
    let mut units = String::new();
    let unit_count = if shape == "objects" { 100_000 } else { 0 };
    for index in (0..width * height).step_by(41).take(unit_count) {
        let owner = ["blues", "reds"][index as usize % 2];
        let at = (index % width, index / width);
        let _ = writeln!(
            units,
            "(id: \"u{index}\", kind: \"warrior\", owner: \"{owner}\", layer: \"l1\", at: {at:?}),"
        );
    }
    let [x, y] = size.map(|side| side / 2);
    format!(
        r#"players: [(id: "blues", faction: "dwarf"), (id: "reds")], units: [{units}],
        starts: [(owner: "blues", at: ({x}, {y})), (owner: "reds", at: (1, 1))],
        cities: [(id: "hold", owner: "blues", at: ({x}, {y})), (id: "camp", owner: "reds", at: (1, 1))],"#
    )
}

/// Writes the map and its plan. If the map is generated, this returns the cost of generating it.
fn prepare(bench: &Bench, shape: &str, size @ [width, height]: [u32; 2]) -> Result<Option<Cost>> {
    let mut cost = None;
    let objects = common_objects(size, shape);
    let map = if shape == "caverns" {
        cost = Some(bench.cost(
            DOLINE,
            &format!("generate --recipe classic_caverns --seed 1 --size {width}x{height} -o a.map.ron"),
        )?);
        // The generated players and their starts are replaced by the common ones.
        let mut text = std::fs::read_to_string(bench.path("a.map.ron"))?;
        for list in ["players", "starts", "cities", "units"].map(|list| format!("\n    {list}: [")) {
            if let Some(start) = text.find(&list) {
                text.replace_range(start..start + text[start..].find("\n    ],").ok_or("no end")? + 7, "");
            }
        }
        text.replacen('(', &format!("({objects}"), 1)
    } else {
        let letter = |at| if is_hollow(shape, at, size) { '.' } else { '#' };
        let row =
            |row| format!("\"{}\",\n", (0..width).map(|column| letter([column, row])).collect::<String>());
        format!(
            r##"(format: 1, width: {width}, height: {height}, {objects} connections: [(kind: "cavern_entrance", at: (0, 0))],
            layers: [(id: "surface"), (id: "l1", state: (legend: {{"#": "solid_rock", ".": "raw_cavern"}}, rows: [{}]))])"##,
            (0..height).map(row).collect::<String>()
        )
    };
    std::fs::write(bench.path("a.map.ron"), map)?;
    let (x, y) = (width / 2, height / 2);
    let plan = format!(
        r#"(format: 2, map: "a.map.ron", runs: 200, steps: [Barrage(at: ({x}, {y}), radius: 2, weapon: "cannon", shots: 3)],
        expect: [Mean(of: Columns, under: 1e9)])"#
    );
    std::fs::write(bench.path("a.siege.ron"), plan)?;
    Ok(cost)
}

pub fn run(bench: &mut Bench) -> Result<()> {
    let mut rows = vec![Vec::new(); COMMANDS.len() + 1];
    for shape in SHAPES {
        let mut costs = vec![Vec::new(); rows.len()];
        for size in SIZES {
            costs[0].extend(prepare(bench, shape, size)?);
            for (command, costs) in COMMANDS.iter().zip(&mut costs[1..]) {
                let cost = bench.cost(DOLINE, command)?;
                // The table comes only at the end, which is many minutes away.
                eprintln!(
                    "{shape} {size:?}, {command}: {:.0} ms, {:.0} MB",
                    cost.milliseconds, cost.megabytes
                );
                costs.push(cost);
            }
        }
        for (row, costs) in rows.iter_mut().zip(costs) {
            row.push(costs);
        }
    }
    let cell = |cost: &Cost| format!("{:.0} / {:.0}", cost.milliseconds, cost.megabytes);
    // The largest map has 68 times the hexes of the one before it.
    let growth = |costs: &[Cost]| {
        let ratios = |[_, small, large]: &[Cost; 3]| {
            [large.milliseconds / small.milliseconds, large.megabytes / small.megabytes]
        };
        costs.first_chunk().map(ratios).unwrap_or_default()
    };
    heading(&[&["ms / MB", "96×64", "304×202", "2048²"], &SHAPES[1..], &["steepest growth"]].concat());
    for (command, row) in ["generate"].iter().chain(&COMMANDS).zip(&rows) {
        let hard = row[1..].iter().map(|costs| costs.last().map(cell).unwrap_or_default());
        let cells = row[0].iter().map(cell).chain(hard).collect::<Vec<_>>().join(" | ");
        let [time, memory] =
            [0, 1].map(|index| figure(row.iter().map(|costs| growth(costs)[index]).fold(0.0, f64::max)));
        println!("| `{command}` | {cells} | {time} / {memory} |");
    }
    Ok(())
}
