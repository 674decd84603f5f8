//! The memory and the time that a mod's plane of numbers takes on the largest map.
//!
//! The memory is counted by the plane, and checked against the growth of the whole process where Linux gives that.

use doline::bench::{PlanePattern, painted_plane};

use crate::support::{Bench, Result, Target, heading, timed};

const SIDE: u32 = 4096;

/// The memory that this process holds, in bytes.
fn resident_bytes() -> Option<f64> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let line = status.lines().find_map(|line| line.strip_prefix("RssAnon:"))?;
    Some(line.split_whitespace().next()?.parse::<f64>().ok()? * 1024.0)
}

pub fn run(bench: &mut Bench) -> Result<()> {
    heading(&[
        "plane on 4096²",
        "painted hexes",
        "bytes",
        "a painted hex",
        "the process grew by",
        "paint, ms",
        "save, ms",
    ]);
    // Every map is kept to the end, so that none reuses the memory of an earlier one.
    let mut kept = Vec::new();
    for (name, pattern) in [
        ("random floats of every size", PlanePattern::AnyFloats),
        ("elevation, 0 to 9000", PlanePattern::Elevation),
        ("elevation, on a tenth of the hexes at random", PlanePattern::ScatteredElevation),
        ("elevation, on a square of 256", PlanePattern::Corner),
        ("danger, 0 to 5 at random", PlanePattern::Danger),
        ("painted, then erased", PlanePattern::Erased),
    ] {
        let before = resident_bytes();
        let (painting, plane) = timed(|| painted_plane(SIDE, pattern));
        let plane = plane.ok_or("no map")?;
        let growth = resident_bytes()
            .zip(before)
            .map_or("?".to_owned(), |(after, before)| format!("{:.0}", after - before));
        let (saving, is_saved) = timed(|| plane.save());
        if !is_saved {
            return Err(format!("{name}: it cannot be saved").into());
        }
        let (hexes, bytes) = (plane.painted_hexes(), plane.bytes());
        let each = bytes as f64 / hexes.max(1) as f64;
        println!("| {name} | {hexes} | {bytes} | {each:.2} | {growth} | {painting:.0} | {saving:.0} |");
        let (unit, max) = if hexes == 0 { (" bytes", 0.0) } else { (" bytes a painted hex", 4.0) };
        bench.check_target(&format!("a plane: {name}"), each, unit, Target::AtMost(max));
        kept.push(plane);
    }
    Ok(())
}
