//! What a frame costs on a small map and a large one, and with each tool. `docs/performance.md` has the method.

use std::path::Path;
use std::process::Command;
use std::time::{Duration, Instant};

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
        doline::bench::app(creation, map).expect("the generated map opens")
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

impl<App> Window<App> {
    /// Runs a command through the command search. Gives the times of the frames that follow, at 60 a second,
    /// until work in the background has had time to end and be shown.
    fn command(&mut self, words: &str) -> Vec<f64> {
        self.harness.key_press_modifiers(Modifiers::COMMAND | Modifiers::SHIFT, Key::P);
        self.harness.run_steps(3);
        self.frame([Event::Text(words.into())]);
        let enter = |pressed| Event::Key {
            key: Key::Enter,
            physical_key: None,
            pressed,
            repeat: false,
            modifiers: Modifiers::NONE,
        };
        let mut times = vec![self.frame([enter(true), enter(false)])];
        times.extend(self.rest());
        times
    }

    fn paced(&mut self, events: impl IntoIterator<Item = Event>) -> f64 {
        let time = self.frame(events);
        std::thread::sleep(Duration::from_secs_f64((16.0 - time).max(0.0) / 1000.0));
        time
    }

    fn rest(&mut self) -> Vec<f64> {
        (0..FRAMES).map(|_| self.paced([])).collect()
    }

    /// From near one corner of the pane to near the other, bowed so that a lasso encloses something.
    fn drag_across(&mut self) -> Vec<f64> {
        const STEPS: usize = 30;
        let pane = self.harness.get_by_label("Map pane").rect();
        let place = |step: usize| {
            let part = step as f32 / STEPS as f32;
            pane.center() + vec2(part - 0.5, part * part - 0.5) * pane.height() * 0.8
        };
        let click = |step, pressed| Event::PointerButton {
            pos: place(step),
            button: PointerButton::Primary,
            pressed,
            modifiers: Modifiers::NONE,
        };
        let mut times = vec![self.paced([Event::PointerMoved(place(0))]), self.paced([click(0, true)])];
        times.extend((1..=STEPS).map(|step| self.paced([Event::PointerMoved(place(step))])));
        times.push(self.paced([click(STEPS, false)]));
        times.extend(self.rest());
        times
    }
}

fn world(folder: &Path, side: u32) -> Result<Window<impl eframe::App + use<>>> {
    let (map, size) = (folder.join(format!("{side}.map.ron")), format!("{side}x{side}"));
    Command::new(env!("CARGO_BIN_EXE_doline"))
        .args(["generate", "--size", &size, "-o"])
        .arg(&map)
        .status()?;
    let mut window = open(&map);
    [Key::Num2, Key::CloseBracket, Key::CloseBracket]
        .into_iter()
        .for_each(|key| window.press(Modifiers::NONE, key));
    Ok(window)
}

fn every_tool(folder: &Path) -> Result<()> {
    let mut window = world(folder, 1024)?;
    println!("| on 1024×1024, whole map in view | mean ms | longest frame, ms |\n| --- | --- | --- |");
    let report = |name: &str, times: Vec<f64>| {
        let longest = times.iter().copied().fold(0.0, f64::max);
        println!("| {name} | {:.1} | {longest:.1} |", times.iter().sum::<f64>() / times.len() as f64);
    };
    // Each tool's edit sets the validators going, and the open tab lists what they find.
    window.command("problems");
    for tool in
        ["brush", "scatter", "line", "shape", "fill", "eraser", "cavern network", "winding path", "shaft"]
    {
        window.command(tool);
        report(tool, [window.drag_across(), window.command("undo")].concat());
    }
    for tool in ["lasso", "wand", "select same", "select a network", "rectangle select"] {
        window.command(tool);
        report(tool, window.drag_across());
        window.command("select nothing");
    }
    ["through all layers", "select all"].into_iter().for_each(|command| _ = window.command(command));
    report("move everything", [window.drag_across(), window.command("undo")].concat());
    report("cut everything", window.command("cut"));
    report("paste it", [window.command("paste"), window.drag_across()].concat());
    window.command("brush");
    window.command("select nothing");
    let overlays = ["networks", "ownership", "origin", "yields", "move cost", "defence", "hollow floors"];
    report(
        "each overlay, with a stroke",
        overlays.iter().flat_map(|it| [window.command(it), window.drag_across()].concat()).collect(),
    );
    let tabs = ["no overlay", "objects", "section", "fairness", "history"];
    report(
        "each tab of the dock, with a stroke",
        tabs.iter().flat_map(|it| [window.command(it), window.drag_across()].concat()).collect(),
    );
    report("six ways, with a stroke", [window.command("six ways"), window.drag_across()].concat());
    report("side by side", window.command("all layers side"));
    Ok(())
}

fn main() -> Result<()> {
    let folder = tempfile::tempdir()?;
    small_and_large(folder.path())?;
    println!();
    every_tool(folder.path())
}

fn small_and_large(folder: &Path) -> Result<()> {
    let mut windows = SIDES.into_iter().map(|side| world(folder, side)).collect::<Result<Vec<_>>>()?;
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
