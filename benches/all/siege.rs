//! The time that a siege's odds and a map's risk take.

use crate::support::{Bench, Result, Target, heading, median, project, timed};

/// The median time of `tries` runs in milliseconds, and the result of the first.
fn time(tries: usize, work: impl Fn() -> Option<f64>) -> (f64, Option<f64>) {
    let tries = (0..tries).map(|_| timed(&work)).collect::<Vec<_>>();
    (median(tries.iter().map(|(milliseconds, _)| *milliseconds)), tries[0].1)
}

/// How many times faster two threads are than one. They take turns, so that a busy machine slows both.
pub fn gain_of_two(tries: usize, work: impl Fn() + Sync) -> Result<f64> {
    let pool = |threads| rayon::ThreadPoolBuilder::new().num_threads(threads).build();
    let pools = [pool(1)?, pool(2)?];
    let tries =
        (0..tries).map(|_| pools.each_ref().map(|pool| timed(|| pool.install(&work)).0)).collect::<Vec<_>>();
    Ok(median(tries.iter().map(|[one, two]| one / two)))
}

fn risk_after_stroke(bench: &mut Bench) -> Result<()> {
    let risk = doline::bench::risk_after_stroke(1024).ok_or("no world")?;
    let (update, whole) = (time(11, || risk(true)), time(1, || risk(false)));
    assert_eq!(update.1, whole.1, "the updated risk differs from a fresh one");
    println!("| that risk after one stroke | {:.0} |", update.0);
    bench.check_target(
        "risk after a stroke, faster than all of it",
        whole.0 / update.0,
        "×",
        Target::AtLeast(50.0),
    );
    Ok(())
}

/// Support that is uneven and weak makes many links pull one way only, and lets most cascades run away.
fn risk_with_uneven_support(bench: &mut Bench) -> Result<()> {
    let path = bench.path("uneven.mod.ron");
    let extras = r#"(id: "rot", support: 0.3), (id: "damp", support: 0.6), (id: "props", support: 1.5)"#;
    std::fs::write(&path, format!("(format: 3, extras: [{extras}])"))?;
    let (small, _) = time(5, doline::bench::risk_with_extras(&path, 128).ok_or("no hall")?);
    let (large, _) = time(3, doline::bench::risk_with_extras(&path, 512).ok_or("no hall")?);
    println!("| `risk` on a hall of 512² with uneven support, 16 runs | {large:.0} |");
    bench.check_target(
        "risk with uneven support, time for 16 times the hexes",
        large / small,
        "×",
        Target::AtMost(24.0),
    );
    Ok(())
}

/// `ironhold` is the time of 10,000 runs at Ironhold, in milliseconds.
fn timed_plan(bench: &mut Bench, ironhold: f64) -> Result<()> {
    let odds = |side| doline::bench::odds(&project("maps/karak-vorn.siege.ron"), side).ok_or("no plan");
    let (alone, result) = time(7, odds(None)?);
    let (inside, result_inside) = time(7, odds(Some(2048))?);
    assert!(result.is_some() && result == result_inside);
    println!("| 1,000 runs of Karak Vorn | {alone:.0} |\n| the same, inside 2048² | {inside:.0} |");
    bench.check_target("1,000 timed runs, of Ironhold's 10,000", alone / ironhold, "×", Target::AtMost(30.0));
    bench.check_target("the timed runs inside 2048², of that time", inside / alone, "×", Target::AtMost(1.5));
    Ok(())
}

/// `ironhold` is the time of 10,000 runs at Ironhold, in milliseconds.
fn balance(bench: &mut Bench, ironhold: f64) -> Result<()> {
    let cases = doline::bench::sweep(&project("maps/deepdelve.siege.ron")).ok_or("no sweep")?;
    // The two take turns, so that a busy machine slows both.
    let tries: Vec<_> = (0..3).map(|_| [true, false].map(|as_sweep| timed(|| cases(as_sweep)))).collect();
    assert!(tries.iter().all(|[(_, swept), (_, single)]| swept.is_some() && swept == single));
    println!(
        "| a sweep of 48 cases of 10,000 runs at Deepdelve | {:.0} |",
        median(tries.iter().map(|[(swept, _), _]| *swept))
    );
    let cost = median(tries.iter().map(|[(swept, _), (single, _)]| swept / single));
    bench.check_target("a sweep, of the time of its runs", cost, "×", Target::AtMost(1.1));
    for weapon in ["catapult", "cannon", "bombard"] {
        let (search, fallen) =
            time(3, doline::bench::worst_attack(&project("maps/deepdelve.map.ron"), weapon).ok_or("no map")?);
        assert!(fallen.is_some());
        println!("| the worst three shots of a {weapon} at Deepdelve | {search:.0} |");
        let name = format!("the worst three shots of a {weapon}, of Ironhold's 10,000 runs");
        bench.check_target(&name, search / ironhold, "×", Target::AtMost(50.0));
    }
    Ok(())
}

pub fn run(bench: &mut Bench) -> Result<()> {
    let odds = |side| doline::bench::odds(&project("maps/ironhold.siege.ron"), side).ok_or("no plan");
    let usual = odds(None)?;
    let alone = time(21, odds(None)?);
    let inside = time(21, odds(Some(2048))?);
    assert!(alone.1.is_some() && alone.1 == inside.1);
    heading(&["work", "ms"]);
    println!(
        "| 10,000 runs of 10 shots at Ironhold | {:.1} |\n| the same, inside 2048² | {:.1} |",
        alone.0, inside.0
    );

    timed_plan(bench, alone.0)?;
    balance(bench, alone.0)?;

    let small = doline::bench::risk(256).ok_or("no world")?;
    let large = doline::bench::risk(1024).ok_or("no world")?;
    let at_once = time(7, || small(true));
    let each = time(1, || small(false));
    let larger = time(3, || large(true));
    assert!(
        at_once.1.zip(each.1).is_some_and(|(one, other)| (one - other).abs() < 1e-3),
        "the two ways disagree"
    );
    println!(
        "| `risk` on 256², 256 runs | {:.0} |\n| the same, each column on its own | {:.0} |",
        at_once.0, each.0
    );
    println!("| `risk` on 1024² | {:.0} |", larger.0);
    risk_after_stroke(bench)?;
    risk_with_uneven_support(bench)?;

    bench.check_target("10,000 runs of 10 shots", alone.0, " ms", Target::AtMost(100.0));
    bench.check_target("the same inside 2048², of that time", inside.0 / alone.0, "×", Target::AtMost(1.5));
    bench.check_target(
        "odds, two cores faster than one",
        gain_of_two(21, || {
            usual();
        })?,
        "×",
        Target::AtLeast(1.7),
    );
    bench.check_target(
        "risk, faster than each column on its own",
        each.0 / at_once.0,
        "×",
        Target::AtLeast(5.0),
    );
    bench.check_target("risk, time for 16 times the hexes", larger.0 / at_once.0, "×", Target::AtMost(24.0));
    bench.check_target(
        "risk, two cores faster than one",
        gain_of_two(7, || {
            small(true);
        })?,
        "×",
        Target::AtLeast(1.7),
    );
    Ok(())
}
