//! Loading a mod whose sheet has thousands of tiles, and drawing a map that shows them all.

use crate::support::{Bench, DOLINE, Result, Target, figure, heading};

const COLUMNS: u32 = 32;
const TILE_SIDE: u32 = 64;

/// Writes `tiles.map.ron`, in which each hex shows another tile, with its mod and its sheet.
fn write_map(bench: &Bench, count: u32) -> Result<()> {
    let rows = count / COLUMNS;
    let pixel = |x: u32, y: u32| image::Rgb([(x / 8) as u8, (y / 8) as u8, (x + y) as u8]);
    image::RgbImage::from_fn(COLUMNS * TILE_SIDE, rows * TILE_SIDE, pixel).save(bench.path("tiles.png"))?;
    let (mut terrains, mut legend, mut lines) =
        (String::new(), String::new(), vec![String::new(); rows as usize]);
    for tile in 0..count {
        let symbol = char::from_u32(0x4e00 + tile).ok_or("there are too many tiles")?;
        terrains += &format!(r#"(id: "t{tile}", realm: Surface, look: (pictures: ["a:{tile}"])),"#);
        legend += &format!(r#""{symbol}": "t{tile}","#);
        lines[(tile / COLUMNS) as usize].push(symbol);
    }
    let sheet = format!(r#"(id: "a", file: "tiles.png", tile_width: {TILE_SIDE})"#);
    std::fs::write(
        bench.path("tiles.mod.ron"),
        format!("(format: 3, sheets: [{sheet}], terrains: [{terrains}])"),
    )?;
    let layer =
        format!(r#"(id: "surface", terrain: (legend: {{{legend}}}, rows: ["{}"]))"#, lines.join(r#"", ""#));
    let map = format!(
        r#"(format: 2, mods: ["tiles.mod.ron"], width: {COLUMNS}, height: {rows}, layers: [{layer}])"#
    );
    Ok(std::fs::write(bench.path("tiles.map.ron"), map)?)
}

pub fn run(bench: &mut Bench) -> Result<()> {
    heading(&["tiles", "load, ms", "MB", "load and draw, ms", "MB"]);
    let mut loading_times = Vec::new();
    for count in [512, 2048, 8192] {
        write_map(bench, count)?;
        let load = bench.cost(DOLINE, "info tiles.map.ron")?;
        let draw = bench.cost(DOLINE, "render tiles.map.ron --width 512 -o drawn-tiles.png")?;
        let cells = [load.milliseconds, load.megabytes, draw.milliseconds, draw.megabytes].map(figure);
        println!("| {count} | {} |", cells.join(" | "));
        loading_times.push(load.milliseconds);
    }
    bench.check_target(
        "load 16 times the tiles",
        loading_times[2] / loading_times[0],
        "×",
        Target::AtMost(24.0),
    );
    Ok(())
}
