//! A fill, a paste and an undo of a million hexes, beside loops that only write as many cells.

use std::hint::black_box;

use doline::bench::HeadlessEditor;

use crate::support::{Bench, Result, Target, figure, heading, median, timed};

const TRIES: usize = 21;

/// The times of writing `count` cells into memory that is ready, and into new memory, as an undoable edit must.
fn plain_loops(count: usize) -> [f64; 2] {
    let write = |cells: &mut [u32]| {
        let value = black_box(7);
        for cell in black_box(cells) {
            *cell = value;
        }
    };
    // The system gives a zeroed block its pages only when they are first written.
    let mut ready = vec![1; count];
    let mut new = vec![0; TRIES * count];
    [
        median((0..TRIES).map(|_| timed(|| write(&mut ready)).0)),
        median(new.chunks_mut(count).map(|cells| timed(|| write(cells)).0)),
    ]
}

fn measure(bench: &mut Bench, work: &str, editor: &mut HeadlessEditor, at: [u32; 2]) {
    let mut hexes = 0;
    let once = |_| {
        let edit = timed(|| editor.click(at)).0;
        let edited = editor.snapshot();
        let undo = timed(|| editor.command("Undo")).0;
        hexes = hexes.max(editor.hexes_changed_since(&edited));
        // The result is kept, as the history would keep it, so that no try reuses the memory of the last.
        ([edit, undo], edited)
    };
    let tries = (0..TRIES).map(once).collect::<Vec<_>>();
    // A paste also writes the hexes that it leaves unchanged.
    let hexes = if work.starts_with("paste") { 1 << 20 } else { hexes };
    let [edit, undo] = [0, 1].map(|index| median(tries.iter().map(|times| times.0[index])));
    let [ready, new] = plain_loops(hexes);
    println!(
        "| {work} | {hexes} | {edit:.2} | {undo:.3} | {ready:.2} | {new:.2} | {} / {} |",
        figure(edit / ready),
        figure(edit / new)
    );
    bench.check_target(&format!("{work}, of a loop over new memory"), edit / new, "×", Target::AtMost(3.0));
    bench.check_target("its undo, of a loop over ready memory", undo / ready, "×", Target::AtMost(5.0));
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
    let mut editor = HeadlessEditor::open(&bench.path(&bench.world(1024)?)).ok_or("no world")?;
    for command in ["Go to L1", "Select all", "Copy", "Select nothing", "Go to L2", "Paste"] {
        editor.command(command);
    }
    measure(bench, "paste a layer", &mut editor, [512, 512]);

    let mut editor = HeadlessEditor::open(&bench.path(&bench.world(2048)?)).ok_or("no world")?;
    editor.command("Fill");
    let sea = editor.largest_sea().ok_or("no sea")?;
    measure(bench, "fill a sea", &mut editor, sea);
    Ok(())
}
