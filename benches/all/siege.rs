//! What odds and risk cost.

use crate::support::{Bar, Bench, Result, heading, median, project, timed};

/// The median of so many tries in milliseconds, and the result.
fn time(tries: usize, work: impl Fn() -> Option<f64>) -> (f64, Option<f64>) {
    let tries = Vec::from_iter((0..tries).map(|_| timed(&work)));
    (median(tries.iter().map(|it| it.0)), tries[0].1)
}

/// How many times faster two threads are than one. They take turns, so that a busy machine slows both.
pub fn gain_of_two(tries: usize, work: impl Fn() + Sync) -> Result<f64> {
    let pool = |threads| rayon::ThreadPoolBuilder::new().num_threads(threads).build();
    let pools = [pool(1)?, pool(2)?];
    let tries =
        Vec::from_iter((0..tries).map(|_| pools.each_ref().map(|pool| timed(|| pool.install(&work)).0)));
    Ok(median(tries.iter().map(|[one, two]| one / two)))
}

pub fn run(bench: &mut Bench) -> Result<()> {
    let odds = |side| doline::bench::odds(&project("maps/ironhold.siege.ron"), side).ok_or("no plan");
    let (usual, [alone, inside]) = (odds(None)?, [time(21, odds(None)?), time(21, odds(Some(2048))?)]);
    assert!(alone.1.is_some() && alone.1 == inside.1);
    heading(&["work", "ms"]);
    println!(
        "| 10,000 runs of 10 shots at Ironhold | {:.1} |\n| the same, inside 2048² | {:.1} |",
        alone.0, inside.0
    );

    let (small, large) =
        (doline::bench::risk(256).ok_or("no world")?, doline::bench::risk(1024).ok_or("no world")?);
    let (at_once, each, larger) =
        (time(7, || small(true)), time(1, || small(false)), time(3, || large(true)));
    assert!(
        at_once.1.zip(each.1).is_some_and(|(one, other)| (one - other).abs() < 1e-3),
        "the two ways disagree"
    );
    println!(
        "| `risk` on 256², 256 runs | {:.0} |\n| the same, each column on its own | {:.0} |",
        at_once.0, each.0
    );
    println!("| `risk` on 1024² | {:.0} |", larger.0);

    bench.hold("10,000 runs of 10 shots", alone.0, " ms", Bar::AtMost(100.0));
    bench.hold("the same inside 2048², of that time", inside.0 / alone.0, "×", Bar::AtMost(1.5));
    bench.hold("odds, two cores faster than one", gain_of_two(21, || _ = usual())?, "×", Bar::AtLeast(1.7));
    bench.hold("risk, faster than each column on its own", each.0 / at_once.0, "×", Bar::AtLeast(5.0));
    bench.hold("risk, time for 16 times the hexes", larger.0 / at_once.0, "×", Bar::AtMost(24.0));
    bench.hold(
        "risk, two cores faster than one",
        gain_of_two(7, || _ = small(true))?,
        "×",
        Bar::AtLeast(1.7),
    );
    Ok(())
}
