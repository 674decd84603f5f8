//! A fill, a paste and an undo of a million hexes, beside loops that only write as many cells.

use std::hint::black_box;

use doline::bench::Desk;

use crate::support::{Bar, Bench, Result, figure, heading, median, timed};

const TRIES: usize = 21;

/// Into memory that is ready, and into new memory, as an edit that can be undone must.
fn plain_loops(count: usize) -> [f64; 2] {
    let write = |cells: &mut [u32]| {
        let value = black_box(7);
        black_box(cells).iter_mut().for_each(|cell| *cell = value);
    };
    // The system gives a zeroed block its pages only when they are first written.
    let (mut ready, mut new) = (vec![1; count], vec![0; TRIES * count]);
    [
        median((0..TRIES).map(|_| timed(|| write(&mut ready)).0)),
        median(new.chunks_mut(count).map(|cells| timed(|| write(cells)).0)),
    ]
}

fn measure(bench: &mut Bench, work: &str, desk: &mut Desk, at: [u32; 2]) {
    let mut hexes = 0;
    let once = |_| {
        let edit = timed(|| desk.click(at)).0;
        let edited = desk.snapshot();
        let undo = timed(|| desk.command("Undo")).0;
        hexes = hexes.max(desk.hexes_unlike(&edited));
        // The result is kept, as the history would keep it, so that no try reuses the memory of the last.
        ([edit, undo], edited)
    };
    let tries = Vec::from_iter((0..TRIES).map(once));
    // Whatever a paste leaves as it was, it has written too.
    let hexes = if work.starts_with("paste") { 1 << 20 } else { hexes };
    let ([edit, undo], [ready, new]) =
        ([0, 1].map(|it| median(tries.iter().map(|times| times.0[it]))), plain_loops(hexes));
    println!(
        "| {work} | {hexes} | {edit:.2} | {undo:.3} | {ready:.2} | {new:.2} | {} / {} |",
        figure(edit / ready),
        figure(edit / new)
    );
    bench.hold(&format!("{work}, of a loop over ready memory"), edit / ready, "×", Bar::AtMost(5.0));
    bench.hold(&format!("{work}, of a loop over new memory"), edit / new, "×", Bar::AtMost(5.0));
    bench.hold("its undo, of a loop over ready memory", undo / ready, "×", Bar::AtMost(5.0));
}

pub fn run(bench: &mut Bench) -> Result<()> {
    heading(&[
        "work",
        "hexes",
        "ms",
        "undo, ms",
        "loop over ready memory, ms",
        "over new memory, ms",
        "ratios",
    ]);
    let mut desk = Desk::open(&bench.path(&bench.world(1024)?)).ok_or("no world")?;
    ["Go to L1", "Select all", "Copy", "Select nothing", "Go to L2", "Paste"]
        .into_iter()
        .for_each(|it| desk.command(it));
    measure(bench, "paste a layer", &mut desk, [512, 512]);

    let mut desk = Desk::open(&bench.path(&bench.world(2048)?)).ok_or("no world")?;
    desk.command("Fill");
    let sea = desk.largest_sea().ok_or("no sea")?;
    measure(bench, "fill a sea", &mut desk, sea);
    Ok(())
}
