//! Opening, saving and drawing one world, beside Tiled and its rasteriser on that world as TMX.

use crate::support::{Bench, Cost, DOLINE, Result, Target, figure, heading, median};

const TRIES: usize = 5;

/// Measures Doline and its peer, and prints a row. The two take turns, so that a busy machine slows both.
fn compare(bench: &Bench, work: &str, ours: &str, [peer, theirs]: [&str; 2]) -> Result<[Cost; 2]> {
    let tries = (0..TRIES).map(|_| Ok([bench.cost(DOLINE, ours)?, bench.cost(peer, theirs)?]));
    let tries = tries.collect::<Result<Vec<_>>>()?;
    let costs = [0, 1].map(|side| Cost {
        milliseconds: median(tries.iter().map(|costs| costs[side].milliseconds)),
        megabytes: median(tries.iter().map(|costs| costs[side].megabytes)),
    });
    let [ours, theirs] =
        costs.map(|cost| format!("{} / {}", figure(cost.milliseconds), figure(cost.megabytes)));
    println!("| {work} | {ours} | {theirs} | {} |", figure(costs[1].milliseconds / costs[0].milliseconds));
    Ok(costs)
}

pub fn run(bench: &mut Bench) -> Result<()> {
    if bench.command("tiled").arg("--version").output().is_err() {
        println!("Tiled is not installed, so there is nothing to compare with");
        return Ok(());
    }
    let world = bench.world(1024)?;
    bench.cost(DOLINE, &format!("convert {world} world.tmx"))?;
    heading(&["on 1024×1024", "Doline, ms / MB", "Tiled, ms / MB", "times faster"]);
    let resave = ["tiled", "--export-map tmx world.tmx tiled.tmx"];
    let [ours, theirs] = compare(bench, "open and save", &format!("convert {world} out.map.ron"), resave)?;
    bench.check_target(
        "open and save 1024², faster than Tiled",
        theirs.milliseconds / ours.milliseconds,
        "×",
        Target::AtLeast(20.0),
    );
    bench.check_target(
        "the same, of Tiled's peak memory",
        ours.megabytes / theirs.megabytes,
        "×",
        Target::AtMost(0.5),
    );
    // No program that saves safely can be quicker than this.
    let copy = format!("if={world} of=copy.map.ron bs=1M conv=fsync");
    let floor = (0..TRIES).map(|_| Ok(bench.cost("dd", &copy)?.milliseconds)).collect::<Result<Vec<_>>>()?;
    println!("| only copying our file, and syncing it | {} | | |", figure(median(floor)));
    let [ours, theirs] = compare(bench, "open and save, both as TMX", "convert world.tmx out.tmx", resave)?;
    let ratio = theirs.milliseconds / ours.milliseconds;
    bench.check_target("open and save 1024² as TMX, faster than Tiled", ratio, "×", Target::AtLeast(4.0));

    // Tiled scales by tiles, so its picture is made to come out as wide as ours.
    let tmx = std::fs::read_to_string(bench.path("world.tmx"))?;
    let tile =
        tmx.split("tilewidth=\"").nth(1).and_then(|rest| rest.split('"').next()).ok_or("no tile width")?;
    let theirs = format!("--scale {} world.tmx tiled.png", 2048.0 / 1024.5 / tile.parse::<f64>()?);
    let [ours, theirs] = compare(
        bench,
        "a 2048 px picture",
        &format!("render {world} --width 2048 -o out.png"),
        ["tmxrasterizer", &theirs],
    )?;
    let ratio = theirs.milliseconds / ours.milliseconds;
    bench.check_target(
        "a 2048 px picture of 1024², faster than tmxrasterizer",
        ratio,
        "×",
        Target::AtLeast(10.0),
    );
    Ok(())
}
