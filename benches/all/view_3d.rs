//! What a frame costs in 3D, beside the flat view and on a small map and a large one, and the memory that the view takes.

use egui::{Key, Modifiers};

use crate::frame_times::{Gesture, Window, open};
use crate::support::{Bench, Result, Target, heading, percentile};

const ROUNDS: usize = 3;

/// The memory of this process in megabytes, which with a software driver includes the driver's buffers and textures.
#[cfg(target_os = "linux")]
fn resident_megabytes() -> Result<f64> {
    let status = std::fs::read_to_string("/proc/self/status")?;
    let line = status.lines().find_map(|line| line.strip_prefix("VmRSS:")).ok_or("no VmRSS")?;
    Ok(line.trim().trim_end_matches("kB").trim().parse::<f64>()? / 1000.0)
}

/// The mean and the 99th percentile of a gesture in each window. The windows take turns, so that a busy machine slows all.
fn measure<App: eframe::App>(windows: &mut [Window<App>], gesture: Gesture) -> Vec<[f64; 2]> {
    let mut times = vec![Vec::new(); windows.len()];
    // Round 0 draws the art, and is left out.
    for round in 0..=ROUNDS {
        for (window, times) in windows.iter_mut().zip(&mut times) {
            let frame_times = window.gesture(gesture, round);
            if round > 0 {
                times.extend(frame_times);
            }
        }
    }
    times
        .into_iter()
        .map(|times| [times.iter().sum::<f64>() / times.len() as f64, percentile(times, 99)])
        .collect()
}

pub fn run(bench: &mut Bench) -> Result<()> {
    let mut windows = Vec::new();
    for (width, height) in [(96, 64), (2048, 2048)] {
        let mut window = open(&bench.path(&bench.oblong_world(width, height)?))?;
        window.rest();
        for key in [Key::Num2, Key::CloseBracket, Key::CloseBracket] {
            window.press(Modifiers::NONE, key);
        }
        window.press(Modifiers::COMMAND, Key::Num0);
        windows.push(window);
    }
    heading(&["at 100%", "96×64, mean / p99 ms", "2048², mean / p99 ms"]);
    let report = |name: &str, windows: &mut [_], gesture| {
        let figures = measure(windows, gesture);
        println!(
            "| {name} | {:.2} / {:.2} | {:.2} / {:.2} |",
            figures[0][0], figures[0][1], figures[1][0], figures[1][1]
        );
        [figures[0][0], figures[1][0]]
    };
    let flat_pan = report("flat, panning", &mut windows, Gesture::Pan);
    let flat_stroke = report("flat, painting", &mut windows, Gesture::Stroke);
    for window in &mut windows {
        window.press(Modifiers::COMMAND, Key::T);
    }
    let pan = report("3D, panning", &mut windows, Gesture::Pan);
    let stroke = report("3D, painting", &mut windows, Gesture::Stroke);
    let orbit = report("3D, orbiting", &mut windows, Gesture::Orbit);
    let of_flat =
        [0, 1].map(|map| (pan[map].max(orbit[map]) / flat_pan[map]).max(stroke[map] / flat_stroke[map]));
    bench.check_target(
        "our time in a 3D frame, of a flat one",
        of_flat[0].max(of_flat[1]),
        "×",
        Target::AtMost(2.0),
    );
    bench.check_target("orbiting on 2048², of 96×64", orbit[1] / orbit[0], "×", Target::AtMost(1.5));
    bench.check_target("a stroke in 3D on 2048², of 96×64", stroke[1] / stroke[0], "×", Target::AtMost(1.5));
    Ok(())
}

/// Zooms out over a large map in steps, first flat and then in 3D, and compares the most memory that each took.
#[cfg(target_os = "linux")]
pub fn memory(bench: &mut Bench) -> Result<()> {
    let mut window = open(&bench.path(&bench.world(2048)?))?;
    let mut most = [0.0_f64; 2];
    for most in &mut most {
        window.press(Modifiers::COMMAND, Key::Num0);
        for _ in 0..14 {
            window.press(Modifiers::NONE, Key::Minus);
            window.press(Modifiers::NONE, Key::ArrowRight);
            *most = most.max(resident_megabytes()?);
        }
        window.press(Modifiers::COMMAND, Key::T);
    }
    bench.check_target("more memory in 3D, on 2048²", most[1] - most[0], " MB", Target::AtMost(300.0));
    Ok(())
}
