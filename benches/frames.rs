//! What a frame and a brush stroke cost on a small map and on a large one. `docs/performance.md` has the method.

use std::path::Path;
use std::process::Command;
use std::time::Instant;

use eframe::wgpu;
use egui::{Event, Key, Modifiers, PointerButton, vec2};
use egui_kittest::Harness;
use egui_kittest::kittest::Queryable;

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

const SIDES: [u32; 2] = [64, 2048];
const ROUNDS: usize = 8;
const FRAMES: usize = 60;

#[derive(Clone, Copy, PartialEq)]
enum Work {
    Pan,
    Stroke,
}

struct Window<App: 'static> {
    harness: Harness<'static, App>,
    gpu: Option<(wgpu::Device, wgpu::Queue)>,
}

fn open(map: &Path) -> Window<impl eframe::App + use<>> {
    let mut gpu = None;
    let builder = Harness::builder().with_size(vec2(1920.0, 1080.0)).with_accessibility_check(false).wgpu();
    let harness = builder.build_eframe(|creation| {
        gpu = creation.wgpu_render_state.as_ref().map(|state| (state.device.clone(), state.queue.clone()));
        doline::bench_app(creation, map).expect("the generated map opens")
    });
    Window { harness, gpu }
}

impl<App> Window<App> {
    /// The milliseconds of one frame that gets `events`. What it queued for the GPU is then flushed, untimed.
    fn frame(&mut self, events: impl IntoIterator<Item = Event>) -> f64 {
        self.harness.input_mut().events.extend(events);
        let start = Instant::now();
        self.harness.step();
        let time = start.elapsed().as_secs_f64() * 1000.0;
        if let Some((device, queue)) = &self.gpu {
            queue.submit([]);
            let _ = device.poll(wgpu::PollType::wait_indefinitely());
        }
        time
    }

    fn press(&mut self, modifiers: Modifiers, key: Key) {
        self.harness.key_press_modifiers(modifiers, key);
        for _ in 0..200 {
            self.frame([]);
        }
    }

    /// One gesture round a circle, with the frames that begin and end it.
    fn gesture(&mut self, work: Work, round: usize) -> Vec<f64> {
        let centre = self.harness.get_by_label("Map pane").rect().center();
        let button = if work == Work::Pan { PointerButton::Middle } else { PointerButton::Primary };
        let place = |frame: usize| {
            let angle = frame as f32 / FRAMES as f32 * std::f32::consts::TAU;
            centre + egui::Vec2::angled(angle) * (300.0 + 10.0 * round as f32)
        };
        let click =
            |pressed| Event::PointerButton { pos: place(0), button, pressed, modifiers: Modifiers::NONE };
        let mut times = vec![self.frame([Event::PointerMoved(place(0)), click(true)])];
        times.extend((1..=FRAMES).map(|frame| self.frame([Event::PointerMoved(place(frame))])));
        times.extend([self.frame([click(false)]), self.frame([])]);
        if work == Work::Stroke {
            self.press(Modifiers::COMMAND, Key::Z);
        }
        times
    }
}

fn main() -> Result<()> {
    let (folder, mut windows) = (tempfile::tempdir()?, Vec::new());
    for side in SIDES {
        let map = folder.path().join(format!("{side}.map.ron"));
        let size = format!("{side}x{side}");
        Command::new(env!("CARGO_BIN_EXE_doline"))
            .args(["generate", "--size", &size, "-o"])
            .arg(&map)
            .status()?;
        let mut window = open(&map);
        [Key::Num2, Key::CloseBracket, Key::CloseBracket]
            .into_iter()
            .for_each(|key| window.press(Modifiers::NONE, key));
        windows.push(window);
    }
    println!("| view | work | 64×64, mean / p99 ms | 2048×2048, mean / p99 ms | ratio of means |");
    println!("| --- | --- | --- | --- | --- |");
    for (view, key) in [("100%", Key::Num0), ("whole map", Key::Slash)] {
        for (name, work) in [("panning", Work::Pan), ("brush stroke", Work::Stroke)] {
            windows.iter_mut().for_each(|window| window.press(Modifiers::COMMAND, key));
            let mut times = [Vec::new(), Vec::new()];
            // The two maps take turns, so that a busy machine slows both. Round 0 draws the art, and is left out.
            for round in 0..=ROUNDS {
                for (window, times) in windows.iter_mut().zip(&mut times) {
                    times.extend(window.gesture(work, round).into_iter().filter(|_| round > 0));
                }
            }
            let [small, large] = times.map(|mut times| {
                times.sort_by(f64::total_cmp);
                (times.iter().sum::<f64>() / times.len() as f64, times[times.len() * 99 / 100])
            });
            let ratio = large.0 / small.0;
            println!(
                "| {view} | {name} | {:.2} / {:.2} | {:.2} / {:.2} | {ratio:.2} |",
                small.0, small.1, large.0, large.1
            );
        }
    }
    Ok(())
}
