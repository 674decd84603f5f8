//! What odds and risk cost. `docs/performance.md` describes the method.

use std::path::Path;
use std::time::Instant;

/// The median of so many tries in milliseconds, and the result.
fn time(tries: usize, work: impl Fn() -> Option<f64>) -> (f64, f64) {
    let once = |_| {
        let start = Instant::now();
        let result = work().expect("the work failed");
        (start.elapsed().as_secs_f64() * 1000.0, result)
    };
    let mut tries: Vec<_> = (0..tries).map(once).collect();
    tries.sort_by(|one, other| one.0.total_cmp(&other.0));
    tries[tries.len() / 2]
}

fn main() {
    let plan = Path::new(env!("CARGO_MANIFEST_DIR")).join("maps/ironhold.siege.ron");
    let [alone, inside] =
        [None, Some(2048)].map(|side| time(21, doline::bench::odds(&plan, side).expect("no plan")));
    assert_eq!(alone.1, inside.1);
    println!("| work | median ms | against its baseline |\n| --- | --- | --- |");
    println!("| 10,000 runs of 10 shots at Ironhold | {:.1} | |", alone.0);
    println!("| the same, inside 2048×2048 | {:.1} | {:.2} times the time |", inside.0, inside.0 / alone.0);

    let [small, large] = [256, 1024].map(|side| doline::bench::risk(side).expect("no world"));
    let (at_once, each, larger) =
        (time(7, || small(true)), time(1, || small(false)), time(3, || large(true)));
    assert!((at_once.1 - each.1).abs() < 1e-3, "the two ways disagree");
    println!("| `risk` on 256×256, 256 runs | {:.0} | |", at_once.0);
    println!(
        "| the same, each column on its own | {:.0} | {:.0} times the time |",
        each.0,
        each.0 / at_once.0
    );
    println!(
        "| `risk` on 1024×1024 | {:.0} | {:.1} times the time, for 16 times the hexes |",
        larger.0,
        larger.0 / at_once.0
    );
}
