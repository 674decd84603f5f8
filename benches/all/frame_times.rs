//! What a frame costs on the smallest map and the largest, and with each tool.

use std::path::Path;
use std::time::{Duration, Instant};

use eframe::egui_wgpu::{RenderState, RendererOptions};
use eframe::wgpu;
use egui::{Context, Event, Key, Modifiers, PointerButton, Pos2, RawInput, Rect, pos2, vec2};

use crate::support::{Bench, Result, Target, heading, percentile, timed};

const SIDES: [u32; 2] = [64, 4096];
const ROUNDS: usize = 5;
const FRAMES: usize = 60;
/// The bar for the 99th percentile of our time in a frame.
const MAX_FRAME_MILLISECONDS: f64 = 4.0;
/// The centre of the map's pane, when every panel is open.
const CENTRE: Pos2 = pos2(986.0, 460.0);
const PANE_HEIGHT: f32 = 770.0;

#[derive(Clone, Copy, PartialEq)]
pub enum Gesture {
    Pan,
    /// A drag with Alt held, which orbits the 3D view.
    Orbit,
    Zoom,
    Stroke,
}

/// The whole editor, driven one frame at a time without a real window.
pub struct Window<App> {
    app: App,
    context: Context,
    /// The controls of the last frame, if that was drawn for a screen reader.
    controls: Option<egui::accesskit::TreeUpdate>,
    gpu: RenderState,
    frames: u32,
    /// Whether it sleeps between frames, or keeps its core. On a virtual machine a sleeper wakes with cold caches.
    sleeps: bool,
    /// Gestures go round this point.
    centre: Pos2,
}

pub fn open(map: &Path) -> Result<Window<impl eframe::App + use<>>> {
    let context = Context::default();
    let gpu = egui_kittest::wgpu::create_render_state(
        egui_kittest::wgpu::default_wgpu_setup(),
        RendererOptions::default(),
    );
    let mut creation = eframe::CreationContext::_new_kittest(context.clone());
    creation.wgpu_render_state = Some(gpu.clone());
    Ok(Window {
        app: doline::bench::app(&creation, map).ok_or("no world")?,
        context,
        controls: None,
        gpu,
        frames: 0,
        sleeps: false,
        centre: CENTRE,
    })
}

fn key_press(modifiers: Modifiers, key: Key) -> [Event; 2] {
    [true, false].map(|pressed| Event::Key { key, physical_key: None, pressed, repeat: false, modifiers })
}

impl<App: eframe::App> Window<App> {
    /// The milliseconds of one frame that gets `events`. What it queued for the GPU is then flushed, untimed, and
    /// the rest of a sixtieth of a second goes by.
    pub fn frame(&mut self, events: impl IntoIterator<Item = Event>) -> f64 {
        self.frames += 1;
        let input = RawInput {
            screen_rect: Some(Rect::from_min_size(Pos2::ZERO, vec2(1920.0, 1080.0))),
            time: Some(f64::from(self.frames) / 60.0),
            events: events.into_iter().collect(),
            ..Default::default()
        };
        let mut frame = eframe::Frame::_new_kittest();
        let (time, mut textures) = timed(|| {
            let output = self.context.run_ui(input, |ui| self.app.ui(ui, &mut frame));
            self.context.tessellate(output.shapes, output.pixels_per_point);
            self.controls = output.platform_output.accesskit_update;
            output.textures_delta
        });
        textures.clear();
        self.gpu.queue.submit([]);
        let _ = self.gpu.device.poll(wgpu::PollType::wait_indefinitely());
        let next = Instant::now() + Duration::from_secs_f64((16.0 - time).max(0.0) / 1000.0);
        while let Some(rest) = next.checked_duration_since(Instant::now()) {
            if self.sleeps { std::thread::sleep(rest) } else { std::thread::yield_now() }
        }
        time
    }

    /// The place of the control that has this name, or of the label with this text. Finding it takes a frame of its own.
    pub fn find(&mut self, text: &str) -> Result<Rect> {
        self.context.enable_accesskit();
        self.frame([]);
        self.context.disable_accesskit();
        let nodes = self.controls.iter().flat_map(|tree| &tree.nodes).map(|(_, node)| node);
        let found = nodes.filter(|node| node.label() == Some(text) || node.value() == Some(text));
        // A control comes before any label that has the same words.
        let bounds = found.min_by_key(|node| node.label() != Some(text)).and_then(|node| node.bounds());
        let bounds = bounds.ok_or_else(|| format!("the window does not show {text:?}"))?;
        Ok(Rect::from_min_max(
            pos2(bounds.x0 as f32, bounds.y0 as f32),
            pos2(bounds.x1 as f32, bounds.y1 as f32),
        ))
    }

    /// Gives the times of the frames that follow, until work in the background has had time to end and be shown.
    pub fn press(&mut self, modifiers: Modifiers, key: Key) -> Vec<f64> {
        [vec![self.frame(key_press(modifiers, key))], self.rest()].concat()
    }

    /// One gesture round a circle, with the frames that begin and end it.
    pub fn gesture(&mut self, gesture: Gesture, round: usize) -> Vec<f64> {
        let button = if gesture == Gesture::Pan { PointerButton::Middle } else { PointerButton::Primary };
        let centre = self.centre;
        let place = |frame: usize| {
            let angle = frame as f32 / FRAMES as f32 * std::f32::consts::TAU;
            centre + egui::Vec2::angled(angle) * (280.0 + 10.0 * round as f32)
        };
        if gesture == Gesture::Zoom {
            // The view zooms in sixteen times, and out again.
            let step =
                |frame| Event::Zoom(16_f32.powf(if frame < FRAMES / 2 { 2.0 } else { -2.0 } / FRAMES as f32));
            let pointer = Event::PointerMoved(place(7 * round));
            return (0..FRAMES).map(|frame| self.frame([pointer.clone(), step(frame)])).collect();
        }
        let modifiers = if gesture == Gesture::Orbit { Modifiers::ALT } else { Modifiers::NONE };
        let click = |pressed| Event::PointerButton { pos: place(0), button, pressed, modifiers };
        let mut times = vec![self.frame([Event::PointerMoved(place(0)), click(true)])];
        times.extend((1..=FRAMES).map(|frame| self.frame([Event::PointerMoved(place(frame))])));
        times.extend([self.frame([click(false)]), self.frame([]), self.frame([])]);
        times
    }

    /// Runs a command through the command search.
    fn command(&mut self, words: &str) -> Vec<f64> {
        self.frame(key_press(Modifiers::COMMAND | Modifiers::SHIFT, Key::P));
        for _ in 0..3 {
            self.frame([]);
        }
        self.frame([Event::Text(words.into())]);
        self.press(Modifiers::NONE, Key::Enter)
    }

    pub fn rest(&mut self) -> Vec<f64> {
        (0..FRAMES / 2).map(|_| self.frame([])).collect()
    }

    /// Drags from near one corner of the pane to near the other, along a curve so that a lasso encloses something.
    fn drag_across(&mut self) -> Vec<f64> {
        const STEPS: usize = 30;
        let place = |step: usize| {
            let part = step as f32 / STEPS as f32;
            CENTRE + vec2(part - 0.5, part * part - 0.5) * PANE_HEIGHT * 0.8
        };
        let click = |step, pressed| Event::PointerButton {
            pos: place(step),
            button: PointerButton::Primary,
            pressed,
            modifiers: Modifiers::NONE,
        };
        let mut times = vec![self.frame([Event::PointerMoved(place(0))]), self.frame([click(0, true)])];
        times.extend((1..=STEPS).map(|step| self.frame([Event::PointerMoved(place(step))])));
        times.push(self.frame([click(STEPS, false)]));
        times.extend(self.rest());
        times
    }
}

/// Opens a world on L1, with a brush of radius 2 and with the list of problems showing.
fn world(bench: &Bench, side: u32) -> Result<Window<impl eframe::App + use<>>> {
    let mut window = open(&bench.path(&bench.world(side)?))?;
    window.rest();
    for key in [Key::Num2, Key::CloseBracket, Key::CloseBracket] {
        window.press(Modifiers::NONE, key);
    }
    window.command("problems");
    Ok(window)
}

pub fn every_tool(bench: &mut Bench) -> Result<()> {
    let mut window = world(bench, 1024)?;
    heading(&["on 1024×1024, whole map in view", "mean ms", "longest frame, ms"]);
    let report = |name: &str, times: Vec<f64>| {
        let longest = times.iter().copied().fold(0.0, f64::max);
        println!("| {name} | {:.1} | {longest:.1} |", times.iter().sum::<f64>() / times.len() as f64);
    };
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
    window.command("through all layers");
    window.command("select all");
    report("move everything", [window.drag_across(), window.command("undo")].concat());
    report("cut everything", window.command("cut"));
    report("paste it", [window.command("paste"), window.drag_across()].concat());
    window.command("brush");
    window.command("select nothing");
    let overlays = ["networks", "ownership", "origin", "yields", "move cost", "defence", "hollow floors"];
    report(
        "each overlay, with a stroke",
        overlays
            .iter()
            .flat_map(|overlay| [window.command(overlay), window.drag_across()].concat())
            .collect(),
    );
    let tabs = ["no overlay", "objects", "section", "fairness", "history"];
    report(
        "each tab of the dock, with a stroke",
        tabs.iter().flat_map(|tab| [window.command(tab), window.drag_across()].concat()).collect(),
    );
    report("six ways, with a stroke", [window.command("six ways"), window.drag_across()].concat());
    window.command("paint a new region");
    window.frame([Event::Text("Keep".into())]);
    window.press(Modifiers::NONE, Key::Enter);
    report("painting a region, six ways", window.drag_across());
    window.command("fill");
    report("filling a region", window.drag_across());
    report("panning over its outline", window.gesture(Gesture::Pan, 0));
    window.press(Modifiers::COMMAND, Key::F);
    let typed = window.frame([Event::Text("gold".into())]);
    report("a search", [vec![typed], window.rest(), window.press(Modifiers::NONE, Key::Enter)].concat());
    window.press(Modifiers::COMMAND, Key::Slash);
    report("side by side", window.command("all layers side"));
    Ok(())
}

pub fn run(bench: &mut Bench) -> Result<()> {
    for sleeps in [false, true] {
        small_and_large(bench, sleeps)?;
    }
    Ok(())
}

/// Generate and Siege show two panes. The gestures go round in the left one, and the right one follows.
pub fn other_workspaces(bench: &mut Bench) -> Result<()> {
    const LEFT_PANE: Pos2 = pos2(620.0, 460.0);
    heading(&["workspace, at 100%", "work", "64², mean / p99 ms", "1024², mean / p99 ms"]);
    for workspace in ["Generate", "Siege"] {
        let mut windows = [world(bench, 64)?, world(bench, 1024)?];
        for window in &mut windows {
            window.centre = LEFT_PANE;
            window.command(workspace);
            window.press(Modifiers::COMMAND, Key::Num0);
            // The first preview is made meanwhile.
            for _ in 0..8 {
                window.rest();
            }
        }
        let mut slowest = 0.0_f64;
        for (name, gesture) in
            [("panning", Gesture::Pan), ("zooming", Gesture::Zoom), ("painting", Gesture::Stroke)]
        {
            let cells = windows.each_mut().map(|window| {
                window.gesture(gesture, 0);
                let times: Vec<_> = (1..=ROUNDS).flat_map(|round| window.gesture(gesture, round)).collect();
                let (mean, p99) = (times.iter().sum::<f64>() / times.len() as f64, percentile(times, 99));
                slowest = slowest.max(p99);
                format!("{mean:.2} / {p99:.2}")
            });
            println!("| {workspace} | {name} | {} |", cells.join(" | "));
        }
        let work = format!("our time in a frame of {workspace}, worst 99th percentile");
        bench.check_target(&work, slowest, " ms", Target::AtMost(MAX_FRAME_MILLISECONDS));
    }
    Ok(())
}

fn small_and_large(bench: &mut Bench, sleeps: bool) -> Result<()> {
    let manner = if sleeps { "asleep between frames" } else { "awake between frames" };
    let mut windows = SIDES.into_iter().map(|side| world(bench, side)).collect::<Result<Vec<_>>>()?;
    for window in &mut windows {
        window.sleeps = sleeps;
    }
    heading(&[manner, "work", "64², mean / p99 ms", "4096², mean / p99 ms", "ratios"]);
    let mut slowest = 0.0_f64;
    let mut steepest = [0.0_f64; 2];
    for (name, gesture) in
        [("panning", Gesture::Pan), ("zooming", Gesture::Zoom), ("painting", Gesture::Stroke)]
    {
        for (view, key) in [("100%", Key::Num0), ("whole map", Key::Slash)] {
            for window in &mut windows {
                window.press(Modifiers::COMMAND, key);
            }
            let mut times = [Vec::new(), Vec::new()];
            // The two maps take turns, so that a busy machine slows both. Round 0 draws the art, and is left out.
            for round in 0..=ROUNDS {
                for (window, times) in windows.iter_mut().zip(&mut times) {
                    let frame_times = window.gesture(gesture, round);
                    if round > 0 {
                        times.extend(frame_times);
                    }
                }
            }
            let [small, large] =
                times.map(|times| [times.iter().sum::<f64>() / times.len() as f64, percentile(times, 99)]);
            let ratios = [0, 1].map(|index| large[index] / small[index]);
            let [small_text, large_text, ratio_text] =
                [small, large, ratios].map(|[mean, p99]| format!("{mean:.2} / {p99:.2}"));
            println!("| {view} | {name} | {small_text} | {large_text} | {ratio_text} |");
            slowest = slowest.max(small[1]).max(large[1]);
            steepest = [0, 1].map(|index| steepest[index].max(ratios[index]));
        }
    }
    bench.check_target(
        &format!("our time in a frame, worst 99th percentile, {manner}"),
        slowest,
        " ms",
        Target::AtMost(MAX_FRAME_MILLISECONDS),
    );
    bench.check_target("the same on 4096², of 64²", steepest[1], "×", Target::AtMost(1.5));
    bench.check_target("its mean on 4096², of 64²", steepest[0], "×", Target::AtMost(1.5));
    println!();
    Ok(())
}
